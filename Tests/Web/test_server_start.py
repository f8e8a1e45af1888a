"""The command line, the addresses and the tokens."""

import os
import pty
import re
import socket
import subprocess

import pytest

from programs import PATIENCE, PROGRAMS, PROJECT, ask, sliderweb


def test_tokens_are_private_and_outlast_a_restart(folder, server):
    assert re.fullmatch(rf"http://127\.0\.0\.1:{server.port}/#token=[0-9a-f]{{32}}", server.control)
    file = folder / f"sliderd/web-tokens-{server.port}"
    assert (file.stat().st_mode & 0o777, file.read_text().split()) == (0o600, [server.token, server.watch_token])
    first = (server.control, server.watch)
    assert server.log().endswith("controls the sliders, and the second only watches\n")
    server.start()
    assert (server.control, server.watch) == first
    assert tuple(sliderweb(folder, f"--listen=127.0.0.1:{server.port}", "--print-addresses").stdout.split()) == first


def test_new_tokens_shut_out_the_old(folder, server):
    old = server.token
    refused = sliderweb(folder, "--listen", f"127.0.0.1:{server.port}", "--new-tokens")
    assert (refused.returncode, "Address already in use" in refused.stderr) == (1, True)
    assert old in (folder / f"sliderd/web-tokens-{server.port}").read_text()

    server.stop()
    server.flags = ["--new-tokens"]
    server.start()
    assert ask(server.connect(), f"auth {old}")[0].startswith("ERR denied")
    server.admitted()


def test_new_tokens_beside_a_running_server_ask_for_a_restart(folder, server):
    flags = ["--listen", f"127.0.0.1:{server.port}", "--print-addresses"]
    assert "restart" not in sliderweb(folder, *flags).stderr
    result = sliderweb(folder, *flags, "--new-tokens")
    assert (result.returncode, server.token in result.stdout) == (0, False)
    assert "still takes the old addresses, and not these; restart it" in result.stderr


@pytest.mark.parametrize("text", ["{a}\n{b}\n", "\ufeff{a}\r\n{b}\r\n", " {a}\n\n{b}"])
def test_a_token_file_of_ones_own(folder, serve, text):
    file = folder / "mine"
    file.write_text(text.format(a="a" * 22, b="B-_" * 9))
    file.chmod(0o644)
    server = serve("--token-file", file)
    assert (server.token, server.watch_token, file.stat().st_mode & 0o777) == ("a" * 22, "B-_" * 9, 0o600)
    assert "others could read the tokens" in server.log()


@pytest.mark.parametrize("text", ["", "a" * 32, "short\nwords", f"{'a' * 32}\n" * 2, f"{'a' * 32}\n{'&' * 32}"])
def test_a_faulty_token_file_is_refused_and_kept(folder, text):
    file = folder / "mine"
    file.write_text(text)
    result = sliderweb(folder, "--token-file", file, "--print-addresses")
    assert (result.returncode, result.stdout, file.read_text()) == (1, "", text)
    assert "--new-tokens replaces it" in result.stderr


@pytest.mark.parametrize("flags, complaint", [
    ("--listen 7531", "ADDRESS:PORT"), ("--listen ::1:7531", "ADDRESS:PORT"), ("--listen a:70000", "ADDRESS:PORT"),
    ("--access some", "read|move|all"), ("--origin example.org", "https://example.org"),
    ("--origin http://:80", "https://example.org"),
    ("--origin http://a/page", "no path"), ("--tls-cert a", "go together"), ("--socket a --system", "not both"),
    ("--lisen a:1", '"--listen"'), ("a=b", "pattern"),
])
def test_wrong_usage(folder, flags, complaint):
    result = sliderweb(folder, *flags.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_every_interface_gets_a_pair_of_addresses(folder):
    lines = sliderweb(folder, "--listen", "0.0.0.0:7531", "--print-addresses").stdout.split()
    hosts = [re.fullmatch(r"http://([\d.]+):7531/#token=\w+", line)[1] for line in lines]
    own = subprocess.run(["hostname", "-I"], capture_output=True, text=True, check=True).stdout.split()
    assert hosts[::2] == hosts[1::2]
    assert (hosts[-1], "0.0.0.0" in hosts, set(hosts[:-2]) <= set(own)) == ("127.0.0.1", False, True)


def test_a_terminal_gets_a_qr_code_of_the_first_address(folder):
    ours, theirs = pty.openpty()
    sliderweb(folder, "--print-addresses", stdout=theirs)
    output = ""
    with os.fdopen(ours) as terminal:
        while "Watch:" not in output:
            output += terminal.readline()
    os.close(theirs)

    rows = re.findall(r"\x1b\[[\d;]+m([ ▀▄█]+)\x1b", output)
    modules = [[cell in dark for cell in row] for row in rows for dark in ("▀█", "▄█")]
    pixels = bytes(0 if dark else 255 for row in modules for _ in range(4) for dark in row for _ in range(4))
    (folder / "code.pgm").write_bytes(f"P5 {len(modules[0]) * 4} {len(modules) * 4} 255\n".encode() + pixels)
    read = subprocess.run(["ZXingReader", "-bytes", folder / "code.pgm"], capture_output=True, text=True).stdout
    assert read == re.search(r"Control: (\S+)", output)[1]


def test_with_read_access_no_address_is_said_to_control(folder):
    assert sliderweb(folder, "--access", "read", "--print-addresses").stderr.endswith("both addresses only watch\n")


def test_under_systemd_the_tokens_stay_out_of_the_log(folder):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"{folder}/notify")
        manager.settimeout(PATIENCE)
        environment = {"NOTIFY_SOCKET": f"{folder}/notify"}
        process = sliderweb(folder, "--listen", "127.0.0.1:0", start=subprocess.Popen, environment=environment)
        try:
            assert manager.recv(100) == b"READY=1"
        finally:
            process.terminate()
            output, log = process.communicate()
    assert (process.returncode, output, "token=" in log, "--print-addresses" in log) == (0, "", False, True)


def test_the_demo_has_its_sliders_and_scenes_and_leaves_nothing(folder, visit):
    demo = subprocess.Popen(
        [PROJECT / "packaging/demo", PROGRAMS, "--listen", "127.0.0.1:0"], stdout=subprocess.PIPE, text=True,
        env={"PATH": os.environ["PATH"], "TMPDIR": folder})
    try:
        page = visit(demo.stdout.readline())
        assert page.locator(".tab").all_text_contents() == ["All", "climate", "demo", "light", "mixer"]
        assert page.locator(".scene .name").all_text_contents() == ["Soundcheck", "Day", "Evening", "Film"]
        assert page.locator(".pair").count() == 1
    finally:
        demo.terminate()
    assert (demo.wait(PATIENCE), list(folder.iterdir())) == (0, [])


def test_it_stops_cleanly_with_a_page_connected(server):
    with server.admitted():
        assert "Fatal" not in server.log()
