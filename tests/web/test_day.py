"""The Day screen on a phone."""

import pytest
from playwright.sync_api import expect

from dbpartition.coach import edits
from tests.browser import browser  # noqa: F401
from tests.coach.planner.crews import club
from tests.coach.planner.test_regatta import STEER, aboard, day
from tests.web.running import coaching, serving

LONG = "Breast Cancer Survivors' <b>Invitational</b> Challenge Cup, 200 m, heat 1"


@pytest.fixture(scope="module")
def regatta():
    races = [{"name": LONG, "time": "09:00"}, {"name": "Open heat", "time": "10:00"}, "11:00"]
    return edits.mark_told(day(club(8, P6=STEER, P7=STEER), *races))


def test_a_day_is_delayed_in_three_taps_raced_and_given_a_final(browser, tmp_path, regatta):  # noqa: F811
    with serving(tmp_path) as server, coaching(browser, server, 360) as coach:
        page = coach.page
        coach.start_with(regatta)
        page.evaluate("window.taps = 0; addEventListener('click', () => window.taps++)")
        coach.press("Day")
        coach.press("Delay")
        coach.answer("40 min")
        expect(page.locator(".race-start")).to_have_text(["Next09:40", "10:40", "11:40"])
        assert page.evaluate("window.taps") == 3
        assert aboard(coach.saved) == aboard(regatta)
        expect(page.locator(".to-tell p")).to_contain_text([f"Every race from {LONG} on is 40 minutes later"])
        assert coach.fits()
        coach.press("Everyone knows")
        expect(page.locator(".to-tell, .day mark")).to_have_count(0)

        coach.press("Raced")
        coach.dialog.get_by_label("Time").fill("2.14.3")
        coach.dialog.get_by_label("Place").fill("2")
        coach.answer("Raced")
        expect(page.locator(".next-race b")).to_have_text("Open heat")
        expect(page.locator(".race-result")).to_have_text("2:14.3, 2nd")

        coach.press("Change Open heat")
        coach.press("Add the next round")
        expect(coach.dialog.get_by_label("Name")).to_have_value("Open final")
        coach.dialog.get_by_label("Starts at").fill("11.10")
        coach.answer("Add the race")
        expect(page.locator(".to-tell p")).to_have_text("Open final is added, at 11:10.")
        coach.tap(page.locator(".race-open", has_text="Open final"))
        expect(page.locator(".hull")).to_be_visible()
        assert coach.seating() == regatta.lineup(2).seating
