"""The HTTP API: what it does, and for whom."""

import http.client
import json
import sqlite3
import ssl
import subprocess
from contextlib import closing

import pytest

from api import call, refusal
from programs import PROGRAMS, until
from test_server_transport import make_certificate


@pytest.fixture(autouse=True)
def sliders(daemon):
    daemon.define("volume max=100 step=1 default=40", r'light/desk max=9 step=1 label="12 \"é\"" marks="9:Very high"')


def test_reading_gives_the_json_of_sliderctl(daemon, server):
    def printed(*words):
        lines = subprocess.check_output([PROGRAMS / "sliderctl", "--socket", daemon.socket, *words, "--json"])
        return [json.loads(line) for line in lines.splitlines()]

    assert call(server, "GET", "sliders", token=server.watch_token) == (200, printed("list"))
    for name in ["light/desk", "light%2Fdesk", "light/desk?_=1"]:
        assert call(server, "GET", f"sliders/{name}") == (200, *printed("describe", "light/desk"))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("60", {"value": 60}),
        ("\ufeff 5+\r\n", {"value": 45}),
        ("10%- if=40", {"value": 30}),
        ("60,4 over=0,0s", {"value": 60}),
        ({"value": "5,2+"}, {"value": 45}),
        ('"5+"', {"value": 45}),
        ("300", {"value": 100, "clamped": True}),
        ("max over=10h", {"value": 40, "target": 100}),
        ({"value": 60.4}, {"value": 60}),
        ({"value": "5+", "over": "10h", "since": 9, "if": 40}, {"target": 45}),
        ({"value": 30, "muted": True}, {"value": 0, "restore": 30}),
        ({"muted": "toggle"}, {"muted": True}),
        ({"muted": True, "over": "10h"}, {"target": 0, "target-restore": 40}),
        ({"muted": False}, {"value": 40, "seq": 1}),
        ('\ufeff{\r\n\t"value": 1e1\r\n}\r\n', {"value": 10}),
    ],
)
def test_a_body_is_words_or_json(daemon, server, body, expected):
    status, state = call(server, "POST", "sliders/volume", body)
    assert (status, {key: state.get(key) for key in expected}) == (200, expected)
    assert daemon.peer.value("volume") == state["value"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "empty"),
        ("5\nset light/desk 5", "one line"),
        ("5\rset light/desk 5", "control character"),
        ("5 light/desk", "too many"),
        ("value=5", '"value"'),
        ("+5", "5+"),
        ("1,000", "ambiguous"),
        ("loud", "loud"),
        (b"5 \xff", "UTF-8"),
        ("5".encode("utf-16"), "UTF-8"),
        ({}, '"value" or "muted"'),
        ({"value": "5\nset light/desk 5"}, "5?set"),
        ({"value": "5 force=true"}, "a key of its own"),
        ({"value": 5, "over": "0\nset light/desk 5"}, "over"),
        ({"value": 5, "over=0 force": True}, "over"),
        ({"value": 5, "ovre": "1s"}, '"over"'),
        ({"value": 5, "over": 1}, "ms"),
        ({"value": 5, "muted": "toggle"}, "flag"),
        ({"value": None}, "must be"),
        ({"value": [5]}, "must be"),
        ({"value": 1e300}, "too large"),
        ('{"value": 5, "value": 6}', "duplicate"),
        ('{"value": 5} {"value": 6}', "bad JSON"),
        ("{value: 5}", "bad JSON"),
    ],
)
def test_a_bad_body_is_explained_and_changes_nothing(daemon, server, body, cause):
    daemon.peer.subscribe()
    status, answer = call(server, "POST", "sliders/volume", body)
    assert (status, cause in answer["message"]) == (400, True), answer
    assert daemon.peer.heard() == []


def test_a_change_is_on_disk_when_it_is_answered(folder, serve):
    (folder / "relaxed").mkdir()
    flags = ["--socket", folder / "relaxed/socket", "--database", folder / "relaxed/db", "--config", folder / "conf"]
    (folder / "conf").write_text("[daemon]\ndurability = relaxed\n[slider a]\nmax = 9\n")
    with subprocess.Popen([PROGRAMS / "sliderd", *flags]) as relaxed:
        try:
            server = serve("--socket", folder / "relaxed/socket")
            until(lambda: call(server, "POST", "sliders/a", "1")[0] == 200)
            assert call(server, "POST", "sliders/a", "7")[0] == 200
        finally:
            relaxed.kill()
    with closing(sqlite3.connect(folder / "relaxed/db")) as database:
        assert database.execute("SELECT value FROM sliders").fetchall() == [("7",)]


def test_a_scene_is_recalled(daemon, server):
    for request in ["scene-put a/b volume 5", "scene-put a/b light/desk 9", "scene-put a/b gone 1 exact=true"]:
        daemon.peer.ask(request)
    daemon.peer.ask("drag-begin volume")
    assert refusal(server, "POST", "scenes/a/b") == (409, "busy")
    status, changes = call(server, "POST", "scenes/a/b", {"skip-held": True})
    assert (status, [state["mark"] for state in changes["changed"]]) == (200, ["Very high"])
    assert changes["skipped"] == [{"name": "gone", "reason": "missing"}, {"name": "volume", "reason": "held"}]
    changes = call(server, "POST", "scenes/a/b", "vol* over=10h force=true")[1]
    assert ([state["target"] for state in changes["changed"]], changes["skipped"]) == ([5], [])


def test_refusals_have_their_statuses(daemon, server):
    daemon.peer.ask("drag-begin light/desk")
    daemon.peer.subscribe()
    for request, expected in [
        (("GET", "sliders/nothing"), (404, "unknown-slider")),
        (("POST", "sliders/nothing", "1"), (404, "unknown-slider")),
        (("POST", "scenes/nothing"), (404, "unknown-scene")),
        (("GET", "other"), (404, "unknown-command")),
        (("POST", "sliders/light/desk", "1"), (409, "busy")),
        (("POST", "sliders/volume", "1 if=2"), (409, "stale")),
        (("POST", "sliders/volume%205", "force=true"), (400, "invalid")),
        (("POST", "sliders/force=true", "volume 5"), (400, "invalid")),
        (("POST", "sliders/volume?over=1s", "5"), (400, "syntax")),
        (("POST", "sliders", "5"), (405, "unknown-command")),
        (("PUT", "sliders/volume", "5"), (405, "unknown-command")),
        (("DELETE", "sliders/volume"), (405, "unknown-command")),
        (("GET", "scenes/any"), (405, "unknown-command")),
        (("GET", "sliders/volume?value=5", "5"), (200, None)),
    ]:
        assert refusal(server, *request) == expected, request
    assert daemon.peer.heard() == []


def test_only_the_header_carries_a_token(daemon, server):
    for header in ["", "Bearer", f"Bearer {server.token[:-1]}", f"Basic {server.token}", server.token]:
        for request in [("GET", f"sliders?token={server.token}"), ("POST", "sliders/volume", "5")]:
            assert refusal(server, *request, Authorization=header) == (401, "denied")
    assert refusal(server, "POST", "sliders/volume", "5", token=server.watch_token) == (403, "denied")
    assert daemon.peer.value("volume") == 40
    assert call(server, "POST", "sliders/volume", "6", Authorization=f"bearer  {server.token}")[0] == 200


def test_the_servers_patterns_and_access_hold(daemon, serve):
    daemon.peer.ask("scene-put all volume 1")
    daemon.peer.ask("scene-put all light/desk 1")
    server = serve("light/*")
    assert [slider["name"] for slider in call(server, "GET", "sliders")[1]] == ["light/desk"]
    assert refusal(server, "POST", "sliders/volume", "5") == (404, "unknown-slider")
    assert [state["name"] for state in call(server, "POST", "scenes/all")[1]["changed"]] == ["light/desk"]
    assert call(serve("nothing*"), "GET", "sliders") == (200, [])
    assert refusal(serve("--access", "read"), "POST", "scenes/all") == (403, "denied")
    assert daemon.peer.value("volume") == 40


def test_a_page_on_a_named_site_may_call_it(daemon, serve, visit):
    friend, stranger = serve(), serve()
    server = serve("--origin", friend.base)
    post = """([url, token]) => fetch(url, {method: "POST", body: '{"value": "1+"}', headers: {
        "Authorization": `Bearer ${token}`, "Content-Type": "application/json"}}).then((r) => r.json(), () => null)"""
    target = [f"{server.base}api/sliders/volume", server.token]
    # The last reuses the connection that brought its page.
    answers = [visit(site.control, bypass_csp=True).evaluate(post, target) for site in (friend, stranger, server)]
    assert [answer and answer["value"] for answer in answers] == [41, None, 42]
    assert refusal(server, "POST", "sliders/volume", "5", Origin=stranger.base) == (403, "denied")


def test_over_tls(folder, serve):
    certificate, key = make_certificate(folder, "server")
    server = serve("--tls-cert", certificate, "--tls-key", key)
    trusting = ssl.create_default_context(cafile=certificate)
    connection = http.client.HTTPSConnection("127.0.0.1", server.port, context=trusting)
    connection.request("POST", "/api/sliders/volume", " " * 40_000 + "7", {"Authorization": f"Bearer {server.token}"})
    assert json.load(connection.getresponse())["value"] == 7


def test_a_missing_daemon_is_a_503_until_it_is_back(daemon, server):
    daemon.stop()
    assert [refusal(server, "GET", "sliders") for _ in range(2)] == [(503, "unavailable")] * 2
    daemon.start()
    daemon.peer.subscribe()
    assert call(server, "POST", "sliders/volume", "1+")[1]["value"] == 41
    daemon.peer.ask("ping")
    assert [event["by"] for event in daemon.peer.events] == ["http"]
    assert server.log().count("cannot reach sliderd") == 1
