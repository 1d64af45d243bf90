"""The viewer in Chromium. With DANWA_SCREENSHOT=docs/viewer.png the tests also take the README's picture."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from ..server.conftest import serve, server  # noqa: F401

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # Without a Chromium on the path, this takes the one of `playwright install chromium`.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, server):  # noqa: F811
    """Fails the test if the page throws, breaks its content policy, or loads anything from elsewhere."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
    page.on("request", lambda request: server.url in request.url or faults.append(request.url))
    page.goto(server.url)
    yield page
    page.close()
    assert faults == []
