"""Headless Chromium for the tests of pages. Import ``browser`` into a test module to use it."""

import shutil
from contextlib import contextmanager

import pytest

WIDTHS = {"phone": 360, "desktop": 1280}


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright holds an event loop, and a second copy could not start beside it.
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@contextmanager
def open_page(browser, width, **options):
    """A page in a fresh profile. ``options`` are those of Playwright's ``new_context``."""
    context = browser.new_context(viewport={"width": width, "height": 740}, has_touch=width < 600, **options)
    try:
        yield context.new_page()
    finally:
        context.close()
