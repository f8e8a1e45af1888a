"""The element in someone else's page, as the manual has it."""

import functools
import http.server
import re
import threading

import pytest
from playwright.sync_api import expect

from programs import PROJECT
from screen import Finger, Slider


@pytest.fixture
def site(folder):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def write_example(folder, server):
    example = re.search(r"```html\n(.*?)```", (PROJECT / "docs/embedding.md").read_text(), re.DOTALL)[1]
    (folder / "index.html").write_text(example.replace("http://127.0.0.1:7531/", server.base))
    (folder / "frame.html").write_text(f'<iframe src="{server.control}" width="380" height="500"></iframe>')


def test_a_named_origin_has_the_element_and_may_frame_the_page(folder, site, daemon, serve, visit):
    daemon.define("volume max=100 step=10")
    server = serve("--origin", site)
    write_example(folder, server)
    page = visit(f"{site}/#token={server.token}", status=None)
    slider, finger = Slider(page, "volume"), Finger(page)
    expect(slider.part("thumb")).to_have_css("width", "44px")
    expect(slider.part("fill")).to_have_css("background-color", "rgb(255, 99, 71)")
    expect(slider.part("mute")).to_be_hidden()
    at = slider.points()
    finger.pull(at(0), at(0.7))
    finger.release()
    expect(page.locator("output")).to_have_text("70")
    page.get_by_role("button", name="Quiet").click()
    expect(slider.value).to_have_text("10")

    page.goto(f"{site}/frame.html")
    expect(page.frame_locator("iframe").locator(".value")).to_have_text("10")


def test_any_other_origin_has_neither(folder, site, daemon, server, visit):
    daemon.define("volume")
    write_example(folder, server)
    page = visit(f"{site}/#token={server.token}", status=None)
    assert page.evaluate("customElements.get('sliderd-slider') === undefined")
    page.goto(f"{site}/frame.html")
    assert page.frames[1].url.startswith("chrome-error:")
