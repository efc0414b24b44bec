"""Debian's WebKit and Firefox at a phone's width. Playwright drives only its own builds of them.

Firefox runs under Mozilla's Marionette, since Selenium would need geckodriver, which Debian lacks.
"""

import json
import os
import re
import shutil
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import psutil
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.utils import free_port
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.browser import WIDTHS
from tests.web.running import PATIENCE

SECONDS = PATIENCE / 1000
WIDTH = WIDTHS["phone"]
HEIGHT = 900
INSPECTOR_SECONDS = 20

_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; }"
_CATCH_DOWNLOADS = """
HTMLAnchorElement.prototype.click = function () {};
window.caught = {};
URL.createObjectURL = (file) => {
  const reader = new FileReader();
  reader.onload = () => (window.caught = { [file.name.split(".").pop()]: reader.result.split(",")[1] });
  reader.readAsDataURL(file);
};
"""


class WebKit:
    def __init__(self, folder, stack):
        options = webdriver.WebKitGTKOptions()
        options.page_load_strategy = "none"  # Its driver's own wait for a reload can hang.
        service = webdriver.WebKitGTKService(env=_desktop(folder, stack))
        self.driver = webdriver.WebKitGTK(options, service)
        self.driver.command_executor.client_config.timeout = SECONDS
        self.driver.set_window_size(WIDTH, HEIGHT)
        self.version = self.driver.capabilities["browserVersion"]

    def restart(self):
        """Under its driver it stores nothing on disk, so it cannot be closed between visits."""

    def other_tab(self):
        others = set(self.driver.window_handles) - {self.driver.current_window_handle}
        if others:
            self.driver.switch_to.window(*others)
        else:
            self.driver.switch_to.new_window("tab")

    def visit(self, url):
        self.driver.get(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def drag(self, source, target):
        hand = webdriver.ActionChains(self.driver).click_and_hold(source)
        hand.move_by_offset(0, 12).move_to_element(target).release().perform()

    def screenshot(self):
        return self.driver.get_screenshot_as_png()

    def expect_download(self):
        """Its test browser would ask where to save each, so they are caught in the page."""
        self.run(_CATCH_DOWNLOADS)

    def downloaded(self, kind):
        return b64decode(self.run("return window.caught[arguments[0]]", kind) or "")


class InspectedWebKit:
    """WebKit with its storage on disk, under its inspector. Its driver would end with the network process."""

    def __init__(self, folder, stack):
        self.desktop = _desktop(folder, stack)
        self._start()

    def _start(self):
        self.address = f"127.0.0.1:{free_port()}"
        [program] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        self.process = psutil.Popen(
            [program, "--enable-developer-extras=true", f"--geometry={WIDTH}x{HEIGHT}", "about:blank"],
            env=self.desktop | {"WEBKIT_INSPECTOR_HTTP_SERVER": self.address},
            stderr=subprocess.DEVNULL,
        )

    def restart(self):
        """It is killed, and keeps its storage."""
        for process in (*self.process.children(recursive=True), self.process):
            process.kill()
        self.process.wait()
        self._start()

    def visit(self, url):
        self.run("location = arguments[0]", url)

    def run(self, script, *arguments):
        """It tries again while the browser starts, the page is between two documents, or the inspector hangs up."""
        expression = f"(function () {{ {script} }})(...{json.dumps(arguments)})"
        deadline = time.monotonic() + SECONDS
        while True:
            try:
                return self._evaluate(expression)
            except (OSError, LookupError, ConnectionClosed):
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.2)

    def _evaluate(self, expression):
        with urlopen(f"http://{self.address}/") as pages:
            path = re.findall(r"/socket/\d+/\d+/WebPage", pages.read().decode())[0]
        with connect(f"ws://{self.address}{path}", max_size=None, close_timeout=0) as socket:

            def heard(method):
                while (message := json.loads(socket.recv(INSPECTOR_SECONDS))).get("method") != method:
                    pass
                return message["params"]

            target = heard("Target.targetCreated")["targetInfo"]["targetId"]
            question = _call("Runtime.evaluate", expression=expression, returnByValue=True)
            socket.send(_call("Target.sendMessageToTarget", targetId=target, message=question))
            answer = json.loads(heard("Target.dispatchMessageFromTarget")["message"])["result"]
        assert not answer.get("wasThrown"), answer
        return answer["result"].get("value")

    def lose_network_process(self):
        """As iOS ends it while the app sleeps. It holds the connections to IndexedDB."""
        [network] = [child for child in self.process.children(recursive=True) if "Network" in child.name()]
        network.kill()


def _call(method, **parameters):
    return json.dumps({"id": 1, "method": method, "params": parameters})


class Firefox:
    def __init__(self, folder, stack):
        self.downloads = folder / "downloads"
        settings = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "browser.download.alwaysOpenPanel": False,
            "pdfjs.disabled": True,
        }
        self.driver = Marionette(
            bin=shutil.which("firefox-esr"),
            app="fxdesktop",
            port=0,
            headless=True,
            prefs=settings,
            workspace=str(folder),
            gecko_log=str(folder),
            socket_timeout=SECONDS,
        )
        stack.callback(self.driver.cleanup)
        self.version = self.driver.start_session({"strictFileInteractability": False})["browserVersion"]
        self._narrow()

    def _narrow(self):
        with self.driver.using_context("chrome"):
            self.run("document.documentElement.style.minWidth = 0")
        self.driver.set_window_rect(width=WIDTH, height=HEIGHT)

    def restart(self):
        """It is killed, and keeps its profile."""
        self.driver.restart(in_app=False)
        self._narrow()

    def other_tab(self):
        others = set(self.driver.window_handles) - {self.driver.current_window_handle}
        self.driver.switch_to_window(others.pop() if others else self.driver.open("tab")["handle"])

    def visit(self, url):
        self.driver.navigate(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments)

    def drag(self, source, target):
        hand = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        hand.pointer_move(0, 0, origin=source).pointer_down().pointer_move(0, 12, origin=source)
        hand.pointer_move(0, 0, origin=target).pointer_up().perform()

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)

    def expect_download(self):
        for earlier in self.downloads.glob("*"):
            earlier.unlink()

    def downloaded(self, kind):
        return b"".join(file.read_bytes() for file in self.downloads.glob(f"*.{kind}"))


def _desktop(folder, stack):
    """The environment for a GTK program with a screen and settings of its own."""
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text(_NARROW_TOOLBAR)
    homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")}
    return os.environ | homes | {"DISPLAY": stack.enter_context(_screen())}


@contextmanager
def _screen():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def started(kind, folder):
    """A browser, of which no process is left afterwards, even if it hangs."""
    with ExitStack() as stack:
        try:
            yield kind(folder, stack)
        finally:
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
