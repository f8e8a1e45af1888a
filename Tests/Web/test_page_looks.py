"""What is drawn where, in both themes and at any width."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from programs import PROJECT, until
from screen import Slider, centre, expect_status


@pytest.fixture
def everything(daemon):
    """The demo, with a slider in each state."""
    requests = (PROJECT / "Config/demo-requests.txt").read_text().splitlines()
    long = "Wordy " * 40
    for request in [line for line in requests if line and not line.startswith("#")] + [
        f'define more/long label="{long}" unit="{long}" min-label="{long}" max-label="{long}"',
        f"define {'w' * 100}/count style=stepper max=1e12 step=1 default=1e12",
        "define more/upright style=stepper direction=top-to-bottom", "define more/many style=ticks step=0.00001",
        "mute light/reading", "set light/warmth max over=24h", "drag-begin light/ceiling",
    ]:
        daemon.peer.ask(request)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(everything, serve, visit, theme):
    server = serve("--access", "all")
    page = visit(server.control, color_scheme=theme, reduced_motion="reduce")

    def check():
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()

    check()
    # axe cannot judge text over a gradient, so each of its colours gets a turn as the whole background.
    for color in ["--base", "--glow-1", "--glow-2", "--glow-3"]:
        page.evaluate(
            """(color) => {
                const plain = new CSSStyleSheet();
                plain.replaceSync(`body::before { display: none } :root { background: var(${color}) }`);
                document.adoptedStyleSheets = [plain];
            }""", color)
        results = Axe().run(page, options={"runOnly": ["color-contrast"]})
        assert results.response["passes"] and results.violations_count == 0, results.generate_report()
    page.get_by_role("button", name="Save scene").click()
    check()
    page.keyboard.press("Escape")
    page.goto(f"{server.base}#token=wrong")
    expect_status(page, "denied")
    check()


@pytest.mark.parametrize("width", [320, 820, 2560])
def test_it_fits_and_every_touch_area_is_44_px(everything, serve, visit, width):
    page = visit(serve("--access", "all").control, viewport={"width": width, "height": 800})
    expect(page.locator(".mark").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    small = page.locator("button:visible, select, #search, .rail").evaluate_all(
        "(all) => all.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.outerHTML)")
    assert small == []
    cards = [card.bounding_box() for card in page.locator(".card").all()]
    for index, a in enumerate(cards):
        for b in cards[:index]:
            assert any(abs(a[at] - b[at] + (a[size] - b[size]) / 2) > (a[size] + b[size]) / 2
                       for at, size in [("x", "width"), ("y", "height")]), "two cards overlap"


def test_ticks_lie_under_the_thumb_and_passed_ones_have_the_colour(daemon, server, visit):
    daemon.define("a style=ticks max=100 step=25 default=50 color=#112233 track-color=#ddeeff")
    slider = Slider(visit(server.control), "a")
    ticks, at = slider.part("tick"), slider.points()
    expect(slider.part("mark")).to_have_text(["0", "100", "25", "50", "75"])
    for index, tick in enumerate(ticks.all()):
        box = tick.bounding_box()
        assert (box["width"], box["height"]) == (2, 12)
        assert centre(tick) == pytest.approx(at(index / 4), abs=0.1)
        is_coloured = tick.evaluate("(tick) => getComputedStyle(tick).backgroundColor") == "rgb(17, 34, 51)"
        assert is_coloured == (index <= 2)
    assert centre(slider.thumb) == pytest.approx(centre(ticks.nth(2)), abs=0.1)
    assert (ticks.count(), slider.part("track").bounding_box()["height"]) == (5, 4)
    expect(slider.part("track")).to_have_css("background-color", "rgb(221, 238, 255)")


@pytest.mark.parametrize("direction, swelling", [("left-to-right", (1.05, 1.15)), ("bottom-to-top", (1.15, 1.05))])
def test_a_bar_swells_while_anyone_edits_it(daemon, server, visit, direction, swelling):
    daemon.define(f"a style=thumbless direction={direction}")
    track = Slider(visit(server.control, reduced_motion="reduce"), "a").part("track")
    expect(track).to_have_css("transition-property", "none")
    before = track.bounding_box()
    daemon.peer.ask("drag-begin a")
    until(lambda: track.bounding_box() != before)
    assert tuple(track.bounding_box()[side] / before[side] for side in ["width", "height"]) == pytest.approx(swelling)


def test_floor_ceiling_and_a_fades_target_are_in_their_places(daemon, server, visit):
    daemon.define("a max=100 step=1 default=30 floor=20 ceiling=80")
    daemon.peer.ask("set a 60 over=24h")
    slider = Slider(visit(server.control), "a")
    at, floor, ceiling = slider.points(), slider.part("floor").bounding_box(), slider.part("ceiling").bounding_box()
    places = [floor["x"] + floor["width"], centre(slider.part("target"))[0], ceiling["x"]]
    assert places == pytest.approx([at(position)[0] for position in (0.2, 0.6, 0.8)], abs=0.5)


@pytest.mark.parametrize("definition, text", [
    ("step=0 default=0.123456789", "0.123"), ("max=30 step=0.5 default=21 unit=°C", "21.0 °C"),
    ("max=100 step=0 default=33.333 unit=%", "33.3%"), ("min=-1 step=0 default=-0.0001", "0.00"),
    ("min=20 max=20000 step=0 scale=log default=440.25 unit=Hz", "440 Hz"), ("marks=0:Off", "Off"),
])
def test_values_are_shown_with_the_digits_that_matter(daemon, server, visit, definition, text):
    daemon.define(f"a {definition}")
    expect(Slider(visit(server.control), "a").value).to_have_text(text)
