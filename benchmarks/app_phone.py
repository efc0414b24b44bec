"""What the app's benchmarks share: Chromium as a phone, on a processor that can be slowed, and a call in its worker."""

import os
import signal
import tempfile
import threading
import time
import timeit
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.build import build
from app.dependencies import CACHE
from dbpartition.web.worker import quietly
from tests.app.hosting import hosting, run_in_app
from tests.browser import WIDTHS, find_chromium

SLOWDOWN = 4
RUNNING_SECONDS = 0.01
"""Each pause wakes every thread twice, so shorter turns slow the browser by more than was asked."""
SETTLING_SECONDS = 1


class Phone:
    """One profile on disk, which outlives each start of the browser."""

    def __init__(self, playwright, host):
        self.playwright = playwright
        self.host = host
        self.version = ""

    @contextmanager
    def opened(self, slowdown=1):
        """A blank page in a new browser, which has nothing of the app in its memory."""
        context = self.playwright.chromium.launch_persistent_context(
            self.host.folder / "profile",
            executable_path=find_chromium(),
            viewport={"width": WIDTHS["phone"], "height": 740},
            has_touch=True,
            offline=not self.host.online,
        )
        with context:
            self.version = context.browser.version
            time.sleep(SETTLING_SECONDS)  # The browser's own start is not the app's.
            with _slowed(context.browser, slowdown):
                yield context.pages[0]


@contextmanager
def phone_with_app():
    build(site := CACHE / "measured")
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        hosting(site, Path(folder)) as host,
    ):
        yield Phone(playwright, host)


def in_worker(page, function, *arguments):
    """The result of a call in a jobs' worker of the app's."""
    result = run_in_app(page, quietly, function, *arguments)
    if isinstance(result, Exception):
        raise result
    return result


def seconds_to_count(page):
    """How long a fixed sum takes in the jobs' worker, which shows whether a slowdown reaches it."""
    return min(timeit.repeat(lambda: in_worker(page, sum, range(5_000_000)), number=1, repeat=3))


@contextmanager
def _slowed(browser, factor):
    """Pause all of the browser's processes for most of the time. Chromium's own throttling spares workers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    [group] = [process["id"] for process in processes if process["type"] == "browser"]
    assert os.getpgid(group) == group != os.getpgrp()
    done = threading.Event()

    def pause_again_and_again():
        while factor > 1 and not done.is_set():
            os.killpg(group, signal.SIGCONT)
            time.sleep(RUNNING_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((factor - 1) * RUNNING_SECONDS)
        os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=pause_again_and_again)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
