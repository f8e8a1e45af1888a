"""The real daemon and server, on private sockets and loopback."""

import os
import shlex
import socket
import subprocess
import time
from pathlib import Path

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PROJECT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("SLIDERD_PROGRAMS", PROJECT / ".build/debug"))
PATIENCE = 20


def until(condition, patience=PATIENCE):
    """Waits for the condition to give something true, and returns that."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return result


def accepts(family, address):
    with socket.socket(family) as probe:
        return probe.connect_ex(address) == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Line(dict):
    """A line from the daemon: its options, and its other `words`."""

    def __init__(self, text):
        parts = text.split() if text.startswith("ERR") else shlex.split(text)
        super().__init__(part.split("=", 1) for part in parts if "=" in part)
        self.words = [part for part in parts if "=" not in part]


class Peer:
    """A client of the daemon."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(path)
        self.lines = self.socket.makefile(encoding="utf-8")
        self.events = []

    def ask(self, request):
        self.socket.sendall(f"{request}\n".encode())
        while not (text := self.lines.readline()).startswith("OK"):
            assert text and not text.startswith("ERR"), f"{request}: {text}"
            if text.startswith("EVENT"):
                self.events.append(Line(text))
        return Line(text)

    def value(self, name):
        return float(self.ask(f"get {name}").words[2])

    def is_editing(self, name):
        return self.ask(f"get {name}")["editing"] == "true"

    def subscribe(self):
        self.ask("subscribe")
        self.events.clear()

    def heard(self):
        """The events since the last call, each as `NAME begin`, `NAME REASON` or `NAME CAUSE VALUE`."""
        self.ask("ping")
        events, self.events = self.events, []
        return [
            f"{name} {event['cause']} {value}" if kind == "value" else f"{name} {event.get('reason', 'begin')}"
            for event in events
            for _, kind, name, value in [event.words]
        ]

    def heard_through(self, *endings):
        """The events up to the moment when each of `endings` has come."""
        heard = []
        until(lambda: heard.extend(self.heard()) or set(endings) <= set(heard))
        return heard


class Program:
    process = None

    def stop(self):
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()


class Daemon(Program):
    def __init__(self, folder):
        self.folder = folder
        self.socket = f"{folder}/socket"
        self.start()

    def start(self):
        flags = ["--socket", self.socket, "--database", f"{self.folder}/sliders.db", "--config", "/dev/null"]
        self.process = subprocess.Popen([PROGRAMS / "sliderd", *flags, "--log-level", "error"])
        until(lambda: accepts(socket.AF_UNIX, self.socket))
        self.peer = Peer(self.socket)

    def define(self, *definitions):
        for definition in definitions:
            self.peer.ask(f"define {definition}")


def sliderweb(folder, *flags, start=subprocess.run, environment={}, **options):
    """Runs sliderweb with all of its paths in the folder."""
    paths = {"XDG_STATE_HOME": str(folder), "XDG_CONFIG_HOME": str(folder), "SLIDERD_SOCKET": f"{folder}/socket"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    return start([PROGRAMS / "sliderweb", *flags], env=paths | environment, **options)


class Server(Program):
    def __init__(self, folder, *flags, host="127.0.0.1"):
        self.folder, self.flags, self.host, self.port = folder, flags, host, 0
        self.start()

    def start(self):
        flags = ["--listen", f"{self.host}:{self.port}", *self.flags]
        self.process = sliderweb(self.folder, *flags, start=subprocess.Popen)
        self.control, self.watch = (self.process.stdout.readline().strip() for _ in range(2))
        assert self.watch, self.process.stderr.read()
        self.base, self.token = self.control.split("#token=")
        self.watch_token = self.watch.split("#token=")[1]
        self.port = int(self.base.rstrip("/").rsplit(":", 1)[1])

    def connect(self, base=None, **options):
        url = f"ws{(base or self.base).removeprefix('http')}socket"
        return connect(url, legacy=True, proxy=None, ping_interval=None, open_timeout=PATIENCE, **options)

    def admitted(self, token=None, **options):
        peer = self.connect(**options)
        assert ask(peer, f"auth {token or self.token}")[0].startswith("OK access=")
        return peer

    def memory(self):
        """The most that it has had resident, in MiB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def processor_seconds(self):
        ticks = Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def log(self):
        """Stops it as systemd would, and returns what it has logged."""
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0
        return self.process.stderr.read()


def ask(websocket, message, replies=1):
    """Sends a message, and returns the lines up to its last reply."""
    websocket.send(message)
    lines = []
    while sum(line.startswith(("OK", "ERR")) for line in lines) < replies:
        lines += websocket.recv(PATIENCE).splitlines()
    return lines


def farewell(websocket, patience=PATIENCE):
    """The lines that a socket gets until it is closed, and the status of the close."""
    lines = []
    try:
        while True:
            lines += websocket.recv(patience).splitlines()
    except ConnectionClosed as closed:
        return lines, closed.rcvd and closed.rcvd.code
