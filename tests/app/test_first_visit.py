"""A first visit from an old phone and from an iPhone, for which Chromium stands in."""

import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from app.build import write_service_worker
from dbpartition.coach.legality import broken_rules
from tests.app.hosting import hosting, wait_for_snapshot
from tests.browser import WIDTHS, browser, open_page  # noqa: F401
from tests.homes import site  # noqa: F401
from tests.web.running import CLUB, Coach

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
AS_IOS_18 = """
delete WebAssembly.Suspending;
delete WebAssembly.promising;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, values) {
    const instance = new Instance(...values);
    if (instance.exports.trampoline_call) throw new Error("Here iOS 18 would crash.");
    return instance;
  },
});
"""
AS_ON_THE_HOME_SCREEN = """() => {
  navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => (window.shared = await file.text());
}"""


def large_files(host):
    return Counter(name for _, name in host.asked if name.endswith((".wasm", ".pack", ".xz")))


@pytest.mark.parametrize(
    ("script", "options"),
    [
        ("delete window.DecompressionStream", {}),
        ("delete window.WebAssembly", {}),
        ("", {"user_agent": "Mozilla/5.0 (Linux; Android 10) Chrome/111.0.0.0 Mobile Safari/537.36"}),
    ],
    ids=["iOS 16.3", "Lockdown Mode", "Chrome 111"],
)
def test_an_old_browser_is_told_the_floor_before_the_download(browser, site, tmp_path, script, options):  # noqa: F811
    with hosting(site, tmp_path) as host, open_page(browser, WIDTHS["phone"], **options) as page:
        page.add_init_script(script)
        page.goto(host.url, wait_until="networkidle")
        expect(page.get_by_role("alert")).to_contain_text("iOS or Safari 16.4, Chrome 112")
        expect(page.locator("#starting")).to_be_hidden()
        assert "service-worker.js" not in {name for _, name in host.asked}


def test_an_ipad_from_its_first_visit_over_a_broken_signal_to_a_rescue(browser, site, tmp_path):  # noqa: F811
    copy = shutil.copytree(site, tmp_path / "site")
    with (copy / "files.js").open("a") as in_each_worker:
        in_each_worker.write(AS_IOS_18)
    write_service_worker(copy)
    with hosting(copy, tmp_path) as host, open_page(browser, WIDTHS["phone"], user_agent=IPAD) as page:
        page.add_init_script("navigator.standalone = false")
        page.goto(host.url, wait_until="networkidle")
        expect(page.locator("#install-first")).to_contain_text("Add to Home Screen", use_inner_text=True)
        assert not large_files(host)

        host.cuts = {"highs.wasm", "stdlib.pack"}
        page.get_by_role("button", name="Use it here instead").tap()
        expect(page.get_by_text("Ready for offline use")).to_be_visible()
        assert {name for name, times in large_files(host).items() if times > 1} == {
            "highs.wasm",
            "stdlib.pack",
        }
        host.visited(page)
        wait_for_snapshot(page)

        coach = Coach(page, host)
        coach.open("club.csv", CLUB.read_bytes())
        coach.press("Boat")
        coach.press("Seat the boat")
        coach.did("Seat the boat")
        assert (len(coach.seating()), broken_rules(coach.saved)) == (22, [])

        page.evaluate(AS_ON_THE_HOME_SCREEN)
        [editor] = [worker for worker in page.workers if worker.url.endswith("editor-worker.js")]
        editor.evaluate("void setTimeout(() => { throw new Error('Out of memory'); })")
        coach.tap(page.locator("#failed").get_by_role("button", name="Save a copy"))
        expect(page.locator("#handover").get_by_role("button", name="Save", exact=True)).to_have_count(0)
        coach.press("Share or save")
        assert page.wait_for_function("() => window.shared").json_value() == coach.stored.to_json()
