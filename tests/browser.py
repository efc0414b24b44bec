"""Headless Chromium for the tests of pages. Import ``browser`` into a test module to use it."""

import os
import shutil
from contextlib import contextmanager

import pytest

WIDTHS = {"phone": 360, "desktop": 1280}


def find_chromium():
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    for found in filter(None, map(shutil.which, filter(None, names))):
        return found
    raise RuntimeError(
        "There is no Chromium: `make test` installs it, or set CHROMIUM to a Chrome's program."
    )


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright holds an event loop, and a second copy could not start beside it.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=find_chromium())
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
