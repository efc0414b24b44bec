"""One snapshot of Python for all the browsers of a test run. The app then starts as on most days, and sooner."""

import json

from app.dependencies import CACHE
from tests.app.hosting import Host, install, turn_to_build

SNAPSHOT = CACHE / "tested-snapshot"
ABOUT = CACHE / "tested-snapshot.json"

_VERSION = "fetch('version').then(({ headers }) => headers.get('App-Version') + navigator.userAgent)"
_MAKE = """async () => {
  await (await import("./snapshot.js")).makeIfMissing();
  const cache = await caches.open((await caches.keys())[0]);
  const [where] = await cache.keys("snapshot", { ignoreSearch: true });
  const made = await cache.match(where);
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(await made.blob()), download: "" }).click();
  return { query: new URL(where.url).search, headers: [...made.headers] };
}"""
_ASK_FOR_FILE = "document.body.innerHTML = '<input type=file>'"
_KEEP = """async ({ query, headers }) => {
  const cache = await caches.open((await caches.keys())[0]);
  await cache.put(`snapshot${query}`, new Response(document.querySelector("input").files[0], { headers }));
}"""


class HostWithSnapshot(Host):
    def prepare(self, page):
        install(page, self)
        version = page.evaluate(_VERSION)
        with turn_to_build():
            about = json.loads(ABOUT.read_text()) if ABOUT.exists() else {}
            if about.get("version") == version:
                page.evaluate(_ASK_FOR_FILE)
                page.locator("input").set_input_files(SNAPSHOT)
                page.evaluate(_KEEP, about)
                return
            ABOUT.unlink(missing_ok=True)
            with page.expect_download() as download:
                about = page.evaluate(_MAKE)
            download.value.save_as(SNAPSHOT)
            ABOUT.write_text(json.dumps(about | {"version": version}))
