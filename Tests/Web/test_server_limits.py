"""Whatever one socket does, it gets a clear refusal, memory stays bounded, and the others do not notice."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.frames import Frame, Opcode

from programs import PATIENCE, Line, ask, farewell, until

MESSAGE_LIMIT = 65536


@pytest.fixture(autouse=True)
def bystander(daemon, server):
    daemon.define("volume max=1000000 step=1")
    peer = server.admitted()
    before = server.memory()
    yield peer
    assert ask(peer, "get volume")[0].startswith("OK volume")
    assert server.memory() - before < 12


@pytest.mark.parametrize("is_admitted", [False, True])
@pytest.mark.parametrize("frames, refusal, status", [
    ([Frame(Opcode.TEXT, b"#" * (MESSAGE_LIMIT + 1))], "ERR limit", 1009),
    ([Frame(Opcode.TEXT, b"#" * MESSAGE_LIMIT, fin=False), Frame(Opcode.CONT, b"#", fin=False)], "ERR limit", 1009),
    ([Frame(Opcode.BINARY, b"ping")], "ERR syntax", 1003),
], ids=["long", "endless", "binary"])
def test_a_message_that_is_too_long_or_not_text(server, is_admitted, frames, refusal, status):
    peer = server.admitted() if is_admitted else server.connect()
    peer.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))
    (line,), closed_with = farewell(peer)
    assert (line.startswith(refusal), closed_with) == (True, status)


def test_the_longest_message_is_taken(server):
    assert ask(server.admitted(), "#" * (MESSAGE_LIMIT - 5) + "\nping") == ["OK"]


def test_bad_utf_8_is_refused(server):
    peer = server.admitted()
    peer.send(b"ping \xff", text=True)
    assert farewell(peer) == ([], 1007)


def test_a_browser_that_stops_reading_catches_up_later(daemon, server):
    slow = server.admitted(max_queue=1)
    ask(slow, "subscribe")
    daemon.peer.ask("drag-begin volume")
    last = 100_000
    for start in range(0, last, 1000):
        daemon.peer.socket.sendall("".join(f"set volume {start + step + 1}\n" for step in range(1000)).encode())
        assert all(daemon.peer.lines.readline().startswith("OK") for _ in range(1000))

    lines = []
    while not lines or f"volume {last} " not in lines[-1]:
        lines += slow.recv(PATIENCE).splitlines()
    assert Line(lines[-1])["cause"] == "catch-up"
    assert len(lines) < last / 2


def test_a_browser_that_sends_without_reading_loses_no_reply(server):
    peer = server.admitted(max_queue=1)
    messages, requests = 60, 1000
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(lambda: [peer.send("describe volume\n" * requests) for _ in range(messages)])
        replies = 0
        while replies < messages * requests:
            lines = peer.recv(PATIENCE).splitlines()
            assert all(line.startswith("OK volume") for line in lines)
            replies += len(lines)
        sending.result()


def test_a_silent_peer_is_dropped_and_a_quiet_one_is_not(daemon, server):
    silent = server.admitted(max_queue=1)
    ask(silent, "subscribe\ndrag-begin volume", replies=2)
    # With messages that nobody takes, the client stops reading, and so answers no ping.
    for count in range(3):
        daemon.define(f"other{count}")
        silent.send("ping")
    until(lambda: not daemon.peer.is_editing("volume"), patience=30)


def test_sockets_that_never_authenticate_keep_nobody_out(server):
    before = server.descriptors()
    mute = [socket.create_connection(("127.0.0.1", server.port), PATIENCE) for _ in range(100)]
    tokenless = server.connect()
    with server.admitted():
        assert server.descriptors() - before < 40
    assert farewell(tokenless) == (["ERR denied no token came in time"], 1008)
    assert all(peer.recv(1) == b"" for peer in mute)
    until(lambda: server.descriptors() == before)


def test_a_crowd_gets_in_at_once_up_to_the_limit(server):
    with ThreadPoolExecutor(64) as pool:
        crowd = list(pool.map(lambda _: server.admitted(), range(255)))
    late = server.connect()
    late.send(f"auth {server.token}")
    assert farewell(late) == (["ERR limit 256 pages are connected already"], 1013)
    crowd.pop().close()
    until(lambda: ask(server.connect(), f"auth {server.token}") == ["OK access=move"])


def test_a_client_that_asks_for_files_without_reading_is_closed_and_causes_no_spin(server):
    before = server.descriptors()
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as peer:
        peer.sendall(b"GET /face.js HTTP/1.1\r\nHost: a\r\n\r\n" * 1000)
        assert peer.recv(12) == b"HTTP/1.1 200"
        until(lambda: server.descriptors() == before)
    assert server.processor_seconds() < 1


@pytest.mark.parametrize("bytes_sent, answers", [
    (b"GET /icon.svg HTTP/1.1\r\nHost: a\r\n\r\n" * 3, 3),
    (b"GET / HTTP/1.1\r\nCookie: " + b"a" * 100_000, 0),
    (b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n\r\nbody", 0),
    (b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03", 0),
], ids=["pipelined", "long header", "post", "tls"])
def test_unusual_http_is_answered_or_closed(server, bytes_sent, answers):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as peer:
        peer.sendall(bytes_sent)
        try:
            answer = peer.makefile("rb").read()
        except ConnectionResetError:
            answer = b""
    assert answer.count(b"HTTP/1.1 200") == answers
