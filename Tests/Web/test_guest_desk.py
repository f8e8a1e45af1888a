"""A Mackie fader, the page and a sound output, together. The fader and its bridge are in the guest."""

import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import pytest

from programs import PROGRAMS, PROJECT
from programs import until as until_within
from screen import Mouse, Slider, expect_status

pytestmark = pytest.mark.skipif("SLIDERD_WITH_GUEST" not in os.environ, reason="make test-devices runs it")

# The first port leads to the daemon. The second leads to a surface's firmware, which plugs it in by saying its name.
GUEST = r"""
printf '[mackie desk]\ndevice = X-Touch\nsliders = music\nmain = main\n' >/tmp/bridges.conf
socat -t 0 UNIX-LISTEN:/tmp/daemon,fork TCP:10.0.2.100:1,nodelay &
"$1" --config /tmp/bridges.conf --socket /tmp/daemon &
while exec 3<>/dev/tcp/10.0.2.100/2 && read -r name <&3; do
    exec 4<>"$("$2" make midi "$name")"
    read -r -t 0 <&4
    "$2" plug
    socat -t 0 FD:3 FD:4
    exec 4<&-
    "$2" remove
done
"""
# The guest's processor is emulated, and at the start its kernel may have yet to be fetched.
PATIENCE, PATIENCE_AT_START = 60, 300


def until(condition):
    return until_within(condition, PATIENCE)


class Desk:
    """A surface whose faders go where they are sent."""

    def __init__(self, port):
        self.wire, self.heard = port.accept()[0], b""
        self.wire.sendall(b"X-Touch\n")

    def unplug(self):
        self.wire.close()

    def percent(self, strip):
        with suppress(BlockingIOError):
            self.heard += self.wire.recv(4096, socket.MSG_DONTWAIT)
        places = re.findall(bytes([0xE0 + strip]) + b"(.)(.)", self.heard, re.DOTALL)
        return round((ord(places[-1][1]) << 7 | ord(places[-1][0])) / 163.83) if places else None

    def touch(self, strip, percent):
        place = round(percent * 163.83)
        self.wire.sendall(bytes([0x90, 104 + strip, 127, 0xE0 + strip, place & 0x7F, place >> 7]))

    def release(self, strip):
        self.wire.sendall(bytes([0x90, 104 + strip, 0]))


@contextmanager
def running(command, environment):
    with subprocess.Popen(command, env=os.environ | environment, start_new_session=True) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def test_they_follow_each_other_under_a_master_through_a_restart_and_an_unplugging(folder, daemon, server, visit):
    environment = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME", "TMPDIR"], str(folder))
    environment["GUEST_SOCKETS"] = f"{daemon.socket} {folder}/port"
    environment["PULSE_SERVER"] = f"unix:{folder}/sound"
    for bus in ["SESSION", "SYSTEM"]:
        environment[f"DBUS_{bus}_BUS_ADDRESS"] = f"unix:path={folder}/none"
    sound = ["pulseaudio", "-n", "--exit-idle-time=-1", "--log-level=error", "--load=module-null-sink"]
    sound.append(f"--load=module-native-protocol-unix auth-anonymous=1 socket={folder}/sound")
    (folder / "bridges.conf").write_text("[pulse music]\n")
    bridge = [PROGRAMS / "sliderbridge", "--config", folder / "bridges.conf", "--socket", daemon.socket]
    guest = [PROJECT / "Tests/Guest/run", "bash", "-c", GUEST, "-", bridge[0], PROJECT / "Tests/Guest/usb"]

    def pactl(*words):
        return subprocess.run(["pactl", *words], env=os.environ | environment, capture_output=True, text=True)

    def plays_at(percent):
        return f" {percent}% /" in pactl("get-sink-volume", "0").stdout

    def all_show(level, output):
        until(lambda: daemon.peer.value("music") == level and not daemon.peer.is_editing("music"))
        until(lambda: desk.percent(0) == level)
        until(lambda: slider.value.inner_text().startswith(str(level)))
        until(lambda: plays_at(output))

    def move(strip, percent):
        desk.touch(strip, percent)
        desk.release(strip)

    daemon.define("main max=100 step=1 default=100", "music max=100 step=1 default=40 master=main")
    page = visit(server.control)
    slider = Slider(page, "music")
    with ExitStack() as stack:
        port = stack.enter_context(socket.create_server(f"{folder}/port", family=socket.AF_UNIX))
        port.settimeout(PATIENCE_AT_START)
        for command in [sound, guest]:
            stack.enter_context(running(command, environment))
        until(lambda: pactl("set-sink-volume", "0", "40%").returncode == 0)
        stack.enter_context(running(bridge, environment))
        desk = Desk(port)
        all_show(40, 40)

        move(0, 80)
        all_show(80, 80)
        move(8, 50)
        all_show(80, 40)
        at, mouse = slider.points(), Mouse(page)
        mouse.pull(at(0.8), at(0.6))
        mouse.release()
        all_show(60, 30)

        daemon.peer.ask("sync")
        daemon.stop()
        daemon.start()
        daemon.peer.ask("set music 50")
        expect_status(page, "live")
        all_show(50, 25)
        move(0, 90)
        all_show(90, 45)

        desk.touch(0, 70)
        until(lambda: daemon.peer.value("music") == 70)
        desk.unplug()
        until(lambda: not daemon.peer.is_editing("music") and plays_at(35))
        pactl("set-sink-volume", "0", "10%")
        until(lambda: daemon.peer.value("music") == 20)
        desk = Desk(port)
        all_show(20, 10)
        until(lambda: desk.percent(8) == 50)
        desk.unplug()
