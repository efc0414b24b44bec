"""The demo club and the crew's link, in both homes."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser import browser, open_page  # noqa: F401
from tests.homes import home, site  # noqa: F401
from tests.web.running import CLUB, Server, coaching

_SHARE_MENU = """() => {
  navigator.share = async ({ url }) => void (window.shared = navigator.userActivation.isActive && url);
}"""
_KEPT = """async () => [
  ...(await navigator.serviceWorker.getRegistrations()), ...(await indexedDB.databases()), ...(await caches.keys())
].length"""


@pytest.fixture(scope="module")
def coach(browser, home):  # noqa: F811
    with coaching(browser, home, 360, device_scale_factor=2) as coach:
        yield coach


def test_the_demo_is_never_stored_and_her_own_file_is(coach):
    mark = coach.page.locator(".demo")
    coach.press("Try a demo club")
    expect(mark).to_contain_text("Invented")
    coach.tap(coach.seat("2L"))
    coach.tap(coach.seat("3L"))
    expect(coach.page.get_by_label("Undo")).to_be_enabled()
    with coach.page.expect_download() as download:
        coach.press("Events")
        coach.page.locator('[data-act="copy_all"]').dispatch_event("click")
    assert download.value.suggested_filename.startswith("demo-")
    if not isinstance(coach.home, Server):
        last_screen = coach.page.evaluate("import('./database.js').then(database => database.preview())")
        assert "Invented" not in (last_screen or "")
    coach.press("Leave the demo")
    expect(coach.page.get_by_role("button", name="Open a roster")).to_be_visible()

    coach.press("Try a demo club")
    expect(mark).to_be_visible()
    coach.open("club.csv", CLUB.read_bytes())
    expect(mark).to_have_count(0)
    assert [step.label for step in coach.stored.steps] == ["", "Open club.csv"]
    assert "Demo" not in coach.stored.to_json()


def test_one_tap_shares_a_link_that_opens_with_nothing_of_the_app(browser, home, coach):  # noqa: F811
    page = coach.page
    if page.locator("nav button").count():
        coach.press("Events")
    coach.tap(page.locator('[data-act="demo"]'))
    name = coach.seat("2L").get_attribute("data-name")
    coach.press("Share")
    address = home.url
    if isinstance(home, Server):
        address = "https://club.example/"
        coach.press("Set up links")
        page.get_by_label("The app's address").fill("club.example")
        coach.answer("Save")
    page.evaluate(_SHARE_MENU)
    coach.press("Share the link")
    link = page.wait_for_function("() => window.shared").json_value()
    assert link.startswith(f"{address}crew/#1.")
    coach.did("Share the seats")

    coach.press("QR code")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.locator(".code").screenshot())))
    assert code.text.startswith(f"{address}crew/#1.")
    if isinstance(home, Server):
        return

    home.connect(page, True)
    with open_page(browser, 360) as paddlers:
        for phone, kept in ((paddlers, 0), (page.context.new_page(), page.evaluate(_KEPT))):
            asked = []
            phone.on("request", lambda request, asked=asked: asked.append(request.url))
            phone.goto(code.text)
            phone.get_by_role("button", name=name).tap()
            expect(phone.locator(".race")).to_contain_text("Boat 1, row 2, left")
            assert [url for url in asked if not url.endswith(".woff2")] == [f"{address}crew/"]
            assert phone.evaluate(_KEPT) == kept
