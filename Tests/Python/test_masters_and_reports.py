"""Masters, reports, dumps, and scenes' own settings."""

import os
import socket
from datetime import timedelta

import sliderd
from programs import PATIENCE
from stand_ins import snapshot


def test_a_member_has_an_output(client):
    client.define("left", max=100, step=1, default=50, master="volume", fades="resume", order=2)
    left = client.describe("left")
    assert (left.value, left.output, left.master, left.fades, left.order) == (50, 20, "volume", "resume", 2)
    assert client.get("volume").output == 40
    assert client.set("left", 30, output=True).value in (74, 75, 76)
    watcher = client.watch("left")
    watcher.next(PATIENCE)
    client.mute("volume")
    state = watcher.next(PATIENCE)
    assert (state.output, state.cause) == (0, "master")


def test_any_text_can_be_reported_and_a_report_ends_with_the_daemon(daemon, connect):
    client = connect(daemon.socket, name="hall")
    events = client.events(reports=True)
    snapshot(events)
    client.report("volume", "fault", 'no "answer"\n\tfrom ' + "é" * 300)
    text = 'no "answer" from ' + "é" * 119
    (report,) = client.reports()
    assert (report.name, report.status, report.by, report.text) == ("volume", "fault", "hall", text)
    assert client.get("volume").fault == events.next(PATIENCE).fault == text
    client.report("volume", "ok")
    assert events.next(PATIENCE).working == 1
    daemon.stop()
    ended = events.next(PATIENCE)
    assert (type(ended), ended.status, ended.by, ended.working) == (sliderd.Reported, "none", "hall", 0)


def test_a_client_shows_its_own_fault(daemon, connect):
    with socket.socket(socket.AF_UNIX) as hall:
        hall.connect(str(daemon.socket))
        hall.sendall(b'hello client=hall fault="no broker"\n')
        assert hall.recv(2) == b"OK"
        faults = {peer.name: peer.fault for peer in connect(daemon.socket, name="me").clients()}
    assert (faults["hall"], faults["me"]) == ("no broker", None)


def test_clients_are_listed(daemon, connect):
    (peer,) = [peer for peer in connect(daemon.socket, name="me").clients() if peer.name == "me"]
    assert (peer.pid, peer.uid, peer.access, peer.subscribed, peer.editing) == (
        os.getpid(),
        os.getuid(),
        "all",
        False,
        0,
    )
    assert peer.id > 0


def test_a_scene_keeps_its_settings(client):
    client.put_in_scene("night", "volume", 0)
    client.define_scene("night", label="Good night", over=timedelta(hours=10), order=2)
    client.define_scene("night", order=None)
    (scene,) = client.scenes()
    assert (scene.label, scene.order) == ("Good night", None)
    assert scene.over == timedelta(hours=10)
    assert client.set("volume", 100, over=scene.over).target == 100
    assert client.recall_scene("night").changed[0].target == 0
    assert client.recall_scene("night", over=0).changed[0].value == 0
    assert [entry.after for entry in client.history(undoable=True)] == [0]


def test_a_dump_has_every_slider_and_scene(client):
    client.define("left", max=100, master="volume")
    client.save_scene("all")
    client.put_in_scene("quiet", "volume", 5)
    client.part("volume", members=True)
    dump = client.dump()
    assert [(it.name, it.value, it.master) for it in dump.sliders] == [("left", 0, None), ("volume", 40, None)]
    scenes = {scene.name: [it.level for it in levels] for scene, levels in dump.scenes.items()}
    assert scenes == {"all": [0, 40], "quiet": [5]}
