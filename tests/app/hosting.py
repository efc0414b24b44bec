"""The built app on a plain static host, in a folder of it, with no special headers."""

import pickle
import threading
import time
from base64 import b64decode, b64encode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from app.build import build, write_service_worker
from app.dependencies import CACHE
from dbpartition.editor.history import History
from tests.web.running import PATIENCE

SITE = CACHE / "tested"
FOLDER = "/club/boats/"

VERSIONS_KEPT = """window.caches.keys()
  .then(([name]) => window.caches.open(name))
  .then((cache) => cache.keys("shell.css", { ignoreSearch: true }))
  .then((found) => found.length)"""
_INSTALL = """async () => {
  navigator.serviceWorker.register("service-worker.js");
  await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
}"""
_RUN = """async (task) => {
  window.helper ??= new (await import("./helper.js")).Helper();
  const bytes = Uint8Array.from(atob(task), (letter) => letter.charCodeAt(0));
  const answer = await helper.run(bytes, "reading", false, () => {});
  return btoa(Array.from(answer, (byte) => String.fromCharCode(byte)).join(""));
}"""


def turn_to_build():
    """Test processes share one ``node_modules`` and one cache."""
    CACHE.mkdir(parents=True, exist_ok=True)
    return FileLock(CACHE / "testing.lock")


def built(run):
    """The site as the sources are now, built once for all the processes of a test ``run``."""
    with turn_to_build():
        stamp = CACHE / "tested-for"
        if not (stamp.exists() and stamp.read_text() == run):
            build(SITE)
            stamp.write_text(run)
    return SITE


class Host:
    """``asked`` lists what it was asked for. While it is not ``online``, it hangs up on every request.

    The files that ``delays`` names trickle for that many seconds, and each in ``cuts`` breaks off once.
    """

    def __init__(self, site, folder):
        self.site = site
        self.folder = folder
        self.online = True
        self.asked = []
        self.delays = {}
        self.cuts = set()
        self.url = ""

    def prepare(self, page):
        """The phone has never seen the app."""

    def visited(self, page):
        """One visit is all that the app gets."""
        self.connect(page, False)

    def connect(self, page, online):
        self.online = online
        page.context.set_offline(not online)

    def publish_update(self):
        """A version whose body has the ``order`` 7."""
        with (self.site / "shell.css").open("a") as style:
            style.write("body { order: 7; }")
        write_service_worker(self.site)

    def stored(self, page):
        text = page.evaluate(
            "import('./database.js').then(db => db.read(-1)).then(read => read.pieces.join(''))"
        )
        return History.from_json(text.encode(), "the browser")


def install(page, host):
    """The app's files are kept, and it is not started."""
    page.goto(f"{host.url}licences.txt")
    page.evaluate(_INSTALL)


def run_in_app(page, job, *arguments):
    """The result of ``job(progress, *arguments)`` in a worker of the app's, or the error that it raised."""
    task = b64encode(pickle.dumps((job, arguments))).decode()
    result, error = pickle.loads(b64decode(page.evaluate(_RUN, task)))
    return error or result


def wait_for_snapshot(page):
    """The first start of a version leaves one for the next."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not page.evaluate("caches.match('snapshot', { ignoreSearch: true }).then(Boolean)"):
        assert time.monotonic() < deadline, "The app has left no snapshot."
        time.sleep(0.1)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.site)

    def parse_request(self):
        if not (self.host.online and super().parse_request()):
            return False
        self.name = self.path.partition("?")[0].removeprefix(FOLDER)
        self.host.asked.append((self.command, self.name))
        return True

    def copyfile(self, source, target):
        if self.name in self.host.cuts:
            self.host.cuts.remove(self.name)
            return
        for _ in range(self.host.delays.get(self.name, 0)):
            target.write(source.read(1000))
            time.sleep(1)
        super().copyfile(source, target)

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(FOLDER) if path.startswith(FOLDER) else "missing")

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def hosting(site: Path, folder: Path, kind: type[Host] = Host):
    host = kind(site, folder)
    with _Server(("127.0.0.1", 0), partial(_Handler, host)) as server:
        host.url = f"http://127.0.0.1:{server.server_port}{FOLDER}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()
