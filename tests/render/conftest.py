"""The pages are tried in real browsers, with a real pointer and keyboard."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import csolve


@pytest.fixture(scope="module", params=["chromium", "firefox-esr"])
def browser(request, program):
    """An unpatched Firefox is driven through WebDriver BiDi, which this channel selects."""
    path = program(request.param)
    with sync_playwright() as driver:
        if request.param == "chromium":
            browser = driver.chromium.launch(executable_path=path, args=["--disable-quic"])
        else:
            browser = driver.firefox.launch(executable_path=path, channel="moz-firefox")
        yield browser
        browser.close()


@pytest.fixture
def browse(browser):
    """Opens a puzzle's or an answer's page. No script may fail, and no page may be too wide."""
    errors = []
    page = browser.new_page()
    page.on("pageerror", lambda error: errors.append(error))

    def browse(subject, width=390, height=720, name="page.html"):
        csolve.draw(subject, name)
        page.set_viewport_size({"width": width, "height": height})
        page.goto("about:blank")
        page.goto(Path(name).absolute().as_uri())
        return page

    yield browse
    is_too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    page.close()
    assert not is_too_wide
    assert errors == []
