"""The viewer in Chromium. With DANWA_SCREENSHOT=docs/viewer.png the tests also take the README's picture."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from ..server.conftest import serve, server  # noqa: F401

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def tab(server):  # noqa: F811
    """One page for all tests, and its faults: exceptions, blocked content and requests to other hosts."""
    with sync_playwright() as playwright:
        # Without a Chromium on the path, this takes the one of `playwright install chromium`.
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
        page.on("request", lambda request: server.url in request.url or faults.append(request.url))
        yield page, faults
        browser.close()


@pytest.fixture
def page(tab, server):  # noqa: F811
    page, faults = tab
    faults.clear()
    page.mouse.move(0, 0)
    page.goto(server.url)
    yield page
    assert faults == []
