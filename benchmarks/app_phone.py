"""What the app's benchmarks share: Chromium as a phone, on a processor that can be slowed, and a call in its worker."""

import os
import queue
import shutil
import signal
import tempfile
import threading
import time
import timeit
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.build import build
from app.dependencies import CACHE
from dbpartition.web.worker import quietly
from tests.app.hosting import hosting, run_in_app, wait_for_snapshot
from tests.browser import WIDTHS, find_chromium
from tests.web.running import Coach

SLOWDOWN = 4
RUNNING_SECONDS = 0.01
"""Each pause wakes every thread twice, so shorter turns slow the browser by more than was asked."""
SETTLING_SECONDS = 1


class Phone:
    """One profile on disk, which outlives each start of the browser."""

    def __init__(self, playwright, host):
        self.playwright = playwright
        self.host = host
        self.profile = host.folder / "profile"
        self.version = ""

    @contextmanager
    def put_back_afterwards(self):
        before = shutil.copytree(self.profile, self.profile.with_name("before"), symlinks=True)
        yield
        shutil.rmtree(self.profile)
        before.rename(self.profile)

    @contextmanager
    def opened(self, slowdown=1):
        """A blank page in a new browser, which has nothing of the app in its memory."""
        context = self.playwright.chromium.launch_persistent_context(
            self.profile,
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


def built_site():
    build(site := CACHE / "measured")
    return site


@contextmanager
def phone_with(site):
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        hosting(site, Path(folder)) as host,
    ):
        yield Phone(playwright, host)


class Phones:
    """Phones with the app open, for what is not timed. Each call goes to the first that is free."""

    def __init__(self, site, count, slowdown=1):
        self._calls = queue.SimpleQueue()
        self._threads = ThreadPoolExecutor(count)
        self._started = [threading.Event() for _ in range(count)]
        self._serving = [self._threads.submit(self._serve, site, slowdown, one) for one in self._started]

    def wait_until_started(self):
        for started, serving in zip(self._started, self._serving, strict=True):
            while not started.wait(0.1):
                if serving.done():
                    serving.result()

    def submit(self, function, *arguments):
        """The future of ``function(page, *arguments)``."""
        self._calls.put((future := Future(), function, arguments))
        return future

    def close(self):
        with suppress(queue.Empty):
            while True:
                self._calls.get_nowait()
        for _ in self._serving:
            self._calls.put(None)
        self._threads.shutdown()

    def _serve(self, site, slowdown, started):
        with phone_with(site) as phone, phone.opened() as page:
            Coach(page, phone.host)
            wait_for_snapshot(page)
            with _slowed(page.context.browser, slowdown):
                started.set()
                for future, function, arguments in iter(self._calls.get, None):
                    try:
                        future.set_result(function(page, *arguments))
                    except Exception as error:
                        future.set_exception(error)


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
