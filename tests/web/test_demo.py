"""The demo club in both homes."""

from playwright.sync_api import expect

from tests.browser import browser  # noqa: F401
from tests.homes import home, site  # noqa: F401
from tests.web.running import CLUB, coaching


def test_the_demo_is_never_stored_and_her_own_file_is(browser, home):  # noqa: F811
    with coaching(browser, home, 360) as coach:
        mark = coach.page.locator(".demo")
        coach.press("Try a demo club")
        expect(mark).to_contain_text("Invented")
        coach.tap(coach.seat("2L"))
        coach.tap(coach.seat("3L"))
        expect(coach.page.get_by_label("Undo")).to_be_enabled()
        coach.press("Leave the demo")
        expect(coach.page.get_by_role("button", name="Open a roster")).to_be_visible()

        coach.press("Try a demo club")
        expect(mark).to_be_visible()
        coach.open("club.csv", CLUB.read_bytes())
        expect(mark).to_have_count(0)
        assert [step.label for step in coach.stored.steps] == ["", "Open club.csv"]
        assert "Demo" not in coach.stored.to_json()
