"""What only fingers do."""

import pytest
from playwright.sync_api import expect

from programs import until
from screen import Finger, Mouse, Slider, centre, settle


@pytest.mark.parametrize("definition, part", [
    ("tracking=location", "rail"), ("style=ticks", "thumb"), ("style=thumbless tracking=location", "rail"),
    ("style=stepper", "up"), ("direction=bottom-to-top tracking=location", "rail"),
])
def test_a_swipe_that_starts_on_a_slider_scrolls_and_changes_nothing(daemon, server, visit, definition, part):
    daemon.define(*(f"{group}/other" for group in "abcefghij"), f"d/it max=10 step=1 default=1 {definition}")
    daemon.peer.subscribe()
    page = visit(server.control)
    slider, finger = Slider(page, "d/it"), Finger(page)
    slider.points()
    x, y = centre(slider.part(part))
    finger.press((x, y))
    finger.glide((x, y), (x + 40, y - 200), steps=25)
    finger.release()
    until(lambda: page.evaluate("scrollY") > 100)
    settle(page)
    assert daemon.peer.heard() == []


def test_a_fader_is_dragged_by_its_thumb_on_a_page_that_scrolls(daemon, server, visit):
    daemon.define("a/it max=10 step=1 default=2 direction=bottom-to-top", *(f"{group}/other" for group in "bcdefghi"))
    page = visit(server.control)
    at, finger = Slider(page, "a/it").points("up"), Finger(page)
    finger.pull(at(0.2), at(0.8))
    finger.release()
    settle(page)
    assert (daemon.peer.value("a/it"), page.evaluate("scrollY")) == (8, 0)


def test_a_touch_sends_nothing_until_it_moves_or_lifts(daemon, server, visit):
    daemon.define("a max=10 step=1 tracking=location")
    daemon.peer.subscribe()
    page = visit(server.control)
    at, finger = Slider(page, "a").points(), Finger(page)
    finger.pull(at(0.6), at(0.61))
    settle(page)
    assert daemon.peer.heard() == []
    finger.release()
    assert daemon.peer.heard_through("a end") == ["a begin", "a drag 6", "a end"]


def test_two_fingers_move_two_sliders(daemon, server, visit):
    daemon.define("a max=10 step=1 default=1", "b max=10 step=1 default=9")
    page = visit(server.control)
    a, b, fingers = Slider(page, "a").points(), Slider(page, "b").points(), Finger(page)
    fingers.press(a(0.1))
    fingers.press(a(0.1), b(0.9))
    for step in range(1, 7):
        fingers.move(a(0.1 + step / 10), b(0.9 - step / 10))
    settle(page)
    assert [(daemon.peer.value(name), daemon.peer.is_editing(name)) for name in "ab"] == [(7, True), (3, True)]
    fingers.release()
    until(lambda: not any(map(daemon.peer.is_editing, "ab")))


@pytest.mark.parametrize("pointer_kind", [Finger, Mouse])
def test_a_cancelled_touch_or_escape_puts_the_value_back(daemon, server, visit, pointer_kind):
    daemon.define("a max=10 step=1 default=2")
    daemon.peer.subscribe()
    page = visit(server.control)
    slider, pointer = Slider(page, "a"), pointer_kind(page)
    at = slider.points()
    pointer.pull(at(0.2), at(0.8))
    daemon.peer.heard_through("a drag 8")
    pointer.cancel() if pointer_kind is Finger else page.keyboard.press("Escape")
    assert daemon.peer.heard_through("a cancel") == ["a cancel 2", "a cancel"]
    expect(slider.value).to_have_text("2")


def test_a_resting_finger_keeps_its_drag_beyond_the_timeout(daemon, server, visit):
    daemon.define("a max=10 step=1")
    daemon.peer.subscribe()
    page = visit(server.control)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.reload()
    at, finger = Slider(page, "a").points(), Finger(page)
    finger.pull(at(0), at(0.5))
    settle(page)
    moves = len(sent)
    until(lambda: page.evaluate("1") and len(sent) > moves + 5)
    finger.release()
    assert daemon.peer.heard_through("a end")[-2:] == ["a drag 5", "a end"]
    assert any(line.startswith("drag-begin a track=") and line.endswith("timeout=3s") for line in sent)


def test_moves_are_sent_at_most_once_a_frame(daemon, server, visit):
    daemon.define("a max=100 step=1")
    daemon.peer.subscribe()
    page = visit(server.control)
    at = Slider(page, "a").points()
    page.evaluate("addEventListener('pointerdown', ({pointerId}) => (window.pointerId = pointerId))")
    Mouse(page).press(at(0))
    page.evaluate(
        """(places) => places.forEach((clientX) =>
            dispatchEvent(new PointerEvent("pointermove", {clientX, pointerId, buttons: 1})))""",
        [at(step / 100)[0] for step in range(51)])
    assert daemon.peer.heard_through("a drag 50") == ["a begin", "a drag 50"]
