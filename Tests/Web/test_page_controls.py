"""Groups, search, muting, typing, undo and scenes."""

import pytest
from playwright.sync_api import expect

from screen import Slider, expect_status, settle

MARKUP = "<img src=x onerror=alert(1)>"


def test_groups_are_in_natural_order_and_follow_the_daemon(daemon, server, visit):
    page = visit(server.control)
    expect(page.locator("#notice")).to_contain_text("No sliders yet")
    daemon.define("ch/10", "ch/2", "room10/a", "room9/left/a", "volume")
    expect(page.locator(".label")).to_have_text(["volume", "2", "10", "a", "a"])
    expect(page.locator(".card h2")).to_have_text(["ch", "room9 / left", "room10"])
    daemon.peer.ask("remove room10/a")
    daemon.define("ch/2 label=Bass style=stepper")
    expect(page.locator(".label")).to_have_text(["volume", "Bass", "10", "a"])
    expect(page.get_by_role("button", name="Increase Bass")).to_be_visible()


def test_search_comes_with_many_sliders(daemon, server, visit):
    daemon.define(*(f"ch/{number}" for number in range(12)))
    page = visit(server.control)
    search = page.get_by_role("searchbox")
    expect(search).to_be_hidden()
    daemon.define('light/desk label="Reading lamp"')
    search.fill("LAMP light")
    expect(page.locator(".label")).to_have_text(["Reading lamp"])
    search.fill("nothing")
    expect(page.locator("#notice")).to_contain_text("Nothing found")
    search.fill("")
    expect(page.locator(".label")).to_have_count(13)


def test_markup_stays_text(daemon, server, visit):
    texts = " ".join(f'{key}="{MARKUP}"' for key in ["label", "unit", "min-label", "max-label"])
    daemon.define(f'a {texts} marks="1:<b>on</b>"', r'b label="say \"a=b\" \\ ok"')
    page = visit(server.control)
    expect(page.locator(".label")).to_have_text([MARKUP, r'say "a=b" \ ok'])
    expect(page.locator(".end")).to_have_text([MARKUP] * 2)
    expect(page.locator(".mark")).to_have_text("<b>on</b>")
    Slider(page, "a").part("mute").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#toast")).to_have_text(f"Put back {MARKUP}")
    expect(page.locator("img[src=x], b")).to_have_count(0)


def test_mute_and_undo(daemon, server, visit):
    daemon.define("volume label=Volume max=100 step=1 default=40")
    page = visit(server.control)
    mute, undo = page.get_by_role("button", name="Mute Volume"), page.get_by_role("button", name="Undo")
    undo.tap()
    expect(page.locator("#toast")).to_have_text("Nothing to undo")
    for control, is_muted in [(mute, True), (undo, False), (mute, True), (mute, False)]:
        control.tap()
        expect(mute).to_have_attribute("aria-pressed", str(is_muted).lower())
        expect(Slider(page, "volume").value).to_have_text("Muted" if is_muted else "40")
        assert daemon.peer.value("volume") == (0 if is_muted else 40)


@pytest.mark.parametrize("style", ["thumb", "stepper"])
def test_typing_a_value(daemon, server, visit, style):
    daemon.define(f"gain min=-60 max=0 step=0.25 unit=dB marks=-60:Silent style={style}")
    page = visit(server.control, locale="de")
    slider = Slider(page, "gain")
    for typed, key, value in [
        ("-6.25", "Enter", -6.25), ("−12 dB", "Tab", -12), ("-3,5", "Enter", -3.5), ("-9", "Escape", -3.5),
        ("silent", "Enter", -60), ("50%", "Enter", -30), ('a"b', "Enter", -30),
    ]:
        slider.value.click()
        page.keyboard.type(typed)
        page.keyboard.press(key)
        settle(page)
        assert (daemon.peer.value("gain"), page.get_by_role("textbox").count()) == (value, 0)
    expect(page.locator("#toast")).to_contain_text("Silent")


def test_scenes_are_recalled_with_a_fade_and_leave_held_sliders(daemon, server, visit):
    daemon.define("a max=10 step=1", "b label=Bass max=10 step=1")
    page = visit(server.control)
    expect(page.locator("#scenes")).to_be_hidden()
    for line in ["scene-put loud a 9", "scene-put loud b 9", "scene-put quiet a 1", "drag-begin b"]:
        daemon.peer.ask(line)
    expect(page.locator("#save")).to_be_hidden()

    page.get_by_label("Fade").select_option("None")
    page.get_by_role("button", name="loud").tap()
    expect(page.locator("#toast")).to_have_text("Left alone while held: Bass")
    assert (daemon.peer.value("a"), daemon.peer.value("b")) == (9, 0)
    page.get_by_label("Fade").select_option("10 min")
    page.get_by_role("button", name="quiet").tap()
    expect(Slider(page, "a").part("note")).to_have_text("to 1")


def test_scenes_are_saved_and_removed_with_all_access(daemon, serve, visit):
    daemon.define(*(f"ch/{number}" for number in range(12)), "light/desk")
    page = visit(serve("--access", "all").control)

    def answer(name, button):
        page.get_by_role("button", name="Save scene").click()
        page.get_by_role("textbox", name="Name").fill(name)
        page.get_by_role("dialog").get_by_role("button", name=button).click()
        expect(page.get_by_role("dialog")).to_be_hidden()

    answer("late show", "Save")
    assert daemon.peer.ask("scene-show late-show")["count"] == "13"
    page.get_by_role("searchbox").fill("light")
    answer("late show", "Replace")
    assert daemon.peer.ask("scene-show late-show")["count"] == "1"
    expect(page.locator(".scene")).to_have_text(["late-show"])
    answer("late-show", "Remove")
    expect(page.locator(".scene")).to_have_count(0)


def test_the_second_address_only_watches(daemon, server, visit):
    daemon.define("a max=10 step=1 tracking=location")
    page = visit(server.watch)
    slider = Slider(page, "a")
    expect(page.locator("#status")).to_have_text("Watching")
    expect(page.locator("#undo")).to_be_hidden()
    slider.rail.click()
    slider.input.press("End")
    settle(page)
    assert (slider.value.text_content(), page.locator("#toast").text_content()) == ("0", "")
    daemon.peer.ask("set a 4")
    expect(slider.value).to_have_text("4")


@pytest.mark.parametrize("fragment", ["", "#token=wrong"])
def test_the_token_lives_in_the_address_alone(server, visit, fragment):
    page = visit(server.base + fragment, status="denied")
    expect(page.locator("#notice")).to_contain_text("This link does not open the sliders")
    page.goto(server.control)
    expect_status(page, "live")
    assert page.url == server.control
    assert page.context.storage_state() == {"cookies": [], "origins": []}
    assert page.evaluate("sessionStorage.length") == 0
