import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from programs import Daemon, Server
from screen import PHONE, expect_status, launch


@pytest.fixture
def folder():
    # pytest's own folders can be too long for a socket's path.
    with tempfile.TemporaryDirectory(prefix="sliderweb-") as path:
        yield Path(path)


@pytest.fixture
def daemon(folder):
    daemon = Daemon(folder)
    yield daemon
    daemon.stop()


@pytest.fixture
def serve(folder):
    servers = []

    def serve(*flags, **options):
        servers.append(Server(folder, *flags, **options))
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture
def server(daemon, serve):
    return serve()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens an address on a phone of its own. An exception in the page fails the test."""
    contexts, errors = [], []

    def visit(address, status="live", **options):
        contexts.append(browser.new_context(**{"viewport": PHONE, "has_touch": True, "locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(address)
        if status:
            expect_status(page, status)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
