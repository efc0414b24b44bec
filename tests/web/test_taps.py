"""How many taps and scrolls ten common jobs take on a phone of 390 by 720, each from the Boat screen.

Beside each job stand the counts of release 0.2.0, which were taken by the same steps where it had them.
"""

from math import ceil

import pytest
from playwright.sync_api import expect

from dbpartition.coach import edits, planner
from dbpartition.coach.instructions import empty_lineup
from dbpartition.coach.roster import read_roster
from tests.browser import browser  # noqa: F401
from tests.coach.planner.crews import club
from tests.coach.planner.test_regatta import STEER, day
from tests.web.running import CLUB, coaching, serving

SCREEN = {"width": 390, "height": 720}
A_SCROLL = 500
"""The pixels that one flick of a thumb is taken to cover."""


class Thumb:
    """It counts what a coach does. Typing is not counted, but the tap on its box is."""

    def __init__(self, coach):
        self.coach = coach
        self.taps = self.scrolls = 0
        self._touch = coach.touch

    def touch(self, target, **options):
        self.see(target)
        self.taps += 1
        self._touch(target, **options)

    def see(self, target):
        top = target.bounding_box()["y"]
        target.scroll_into_view_if_needed()
        self.scrolls += ceil(round(abs(target.bounding_box()["y"] - top)) / A_SCROLL)


def look_over_the_boat(coach, thumb):
    for place in ("drummer", "steer"):
        thumb.see(coach.seat(place))


def look_at_the_second_boat(coach, thumb):
    for place in ("1L", "steer"):
        thumb.see(coach.reach(coach.seat(place, boat=2)))


def swap_bow_and_stern(coach, thumb):
    name = coach.seating()["1L"]
    coach.tap(coach.seat("1L"))
    coach.tap(coach.seat("10L"))
    expect(coach.seat("10L")).to_contain_text(name)


def bring_in_a_reserve(coach, thumb):
    reserve = coach.page.locator(".bench .seat").first
    name = reserve.get_attribute("data-name")
    coach.tap(reserve)
    coach.tap(coach.seat("2L"))
    expect(coach.seat("2L")).to_contain_text(name)


def repair_and_call_out(coach, thumb):
    coach.choose(coach.seat("9L"), "Missing")
    coach.answer("Repair the boat")
    expect(coach.page.locator(".calls")).to_be_visible()
    coach.press("The crew knows")
    coach.did("Tell the crew")


def change_a_weight(coach, thumb):
    coach.choose(coach.seat("8R"), "Details")
    coach.tap(weight := coach.dialog.get_by_label("Weight"))
    weight.fill("77.7")
    coach.answer("Save")
    expect(coach.seat("8R")).to_contain_text("77.7 kg")


def plan_a_practice(coach, thumb):
    coach.press("Events")
    coach.tap(coach.page.locator("[data-act=new_practice]"))
    coach.pick("Everyone")
    coach.answer("Make it")
    coach.press("Plan")
    coach.did("Plan the practice")


def send_the_seats_to_the_chat(coach, thumb):
    coach.press("Share")
    coach.press("Message")
    expect(coach.page.locator("#page .notice")).to_be_visible()


def go_on_to_the_next_race(coach, thumb):
    coach.press("Raced")
    coach.answer("Raced")
    expect(coach.page.get_by_role("tab").nth(1)).to_have_attribute("aria-selected", "true")


def delay_twelve_races(coach, thumb):
    coach.press("Day")
    coach.press("Delay")
    coach.answer("40 min")
    expect(coach.page.locator(".race-start").last).to_have_text("20:40")


JOBS = [
    # The job, its event, the release's taps and scrolls, and today's.
    (look_over_the_boat, "boat", (0, 1), (0, 0)),
    (look_at_the_second_boat, "practice", (0, 4), (1, 0)),
    (swap_bow_and_stern, "boat", (2, 1), (2, 0)),
    (bring_in_a_reserve, "boat", (2, 4), (3, 0)),
    (repair_and_call_out, "boat", (4, 1), (4, 0)),
    (change_a_weight, "boat", (4, 1), (4, 0)),
    (plan_a_practice, "boat", (6, 0), (5, 0)),
    (send_the_seats_to_the_chat, "boat", (2, 2), (2, 0)),
    (go_on_to_the_next_race, "regatta", (2, 0), (2, 0)),
    (delay_twelve_races, "regatta", (47, 0), (3, 0)),
]


@pytest.fixture(scope="module")
def events():
    members = empty_lineup(read_roster(CLUB.with_name("members.csv")))
    starts = [f"{hour:02}:00" for hour in range(9, 21)]
    return {
        "boat": planner.seat(empty_lineup(read_roster(CLUB))),
        "practice": planner.plan_practice(members),
        "regatta": edits.mark_told(day(club(8, P6=STEER, P7=STEER), *starts)),
    }


@pytest.fixture(scope="module")
def coach(browser, tmp_path_factory):  # noqa: F811
    with (
        serving(tmp_path_factory.mktemp("taps")) as server,
        coaching(browser, server, SCREEN["width"], permissions=["clipboard-write"]) as hands,
    ):
        hands.page.set_viewport_size(SCREEN)
        yield hands


@pytest.mark.parametrize(("job", "event", "before", "now"), JOBS, ids=[row[0].__name__ for row in JOBS])
def test_a_job_takes_no_more_than_it_did(coach, events, monkeypatch, job, event, before, now):
    coach.start_with(events[event])
    thumb = Thumb(coach)
    monkeypatch.setattr(coach, "touch", thumb.touch)
    job(coach, thumb)
    assert (thumb.taps, thumb.scrolls) == now
    assert thumb.taps + thumb.scrolls <= sum(before)
