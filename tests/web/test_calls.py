"""Calls and hurried taps on a phone's screen, in both homes."""

from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from dbpartition.coach import edits
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.editor.events import copy_of
from dbpartition.editor.season import Season
from tests.browser import browser  # noqa: F401
from tests.editor.boats import eight, two_boats
from tests.editor.crew import Crew, boats_on, lines_on
from tests.editor.hands import document_of
from tests.homes import home, site  # noqa: F401
from tests.web.running import DOUBLE_TAP, Server, coaching

_HOLD = """() => {
  const [answer, held] = [onmessage, []];
  onmessage = (task) => held.push(task);
  self.release = () => { onmessage = answer; held.forEach(answer); };
}"""


@pytest.fixture(scope="module")
def coach(browser, home):  # noqa: F811
    with coaching(browser, home, 390, is_mobile=True) as hands:
        yield hands


@contextmanager
def slow_jobs(coach):
    """No job ends inside this block."""
    if isinstance(coach.home, Server):
        workers = psutil.Process(coach.home.process.pid).children()
        for worker in workers:
            worker.suspend()
        try:
            yield
        finally:
            for worker in workers:
                worker.resume()
    else:
        [worker] = [worker for worker in coach.page.workers if worker.url.endswith("job-worker.js")]
        worker.evaluate(_HOLD)
        yield
        if worker in coach.page.workers:
            worker.evaluate("release()")


def without(coach, name):
    coach.choose(coach.person(name), "Missing")
    coach.press("Repair the boat")


def tap_twice(coach, target, then):
    """The second tap comes as soon as ``then`` has seen the page change, and no later than a finger's would."""
    coach.page.evaluate("scrollTo(0, 0)")
    coach.page.wait_for_timeout(DOUBLE_TAP)
    box = target.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    devtools = coach.page.context.new_cdp_session(coach.page)
    start = coach.page.evaluate("Date.now()") / 1000

    def tap(after):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + after}
            devtools.send("Input.dispatchTouchEvent", touch)

    tap(0)
    then()
    under = coach.page.evaluate(
        "({x, y}) => document.elementFromPoint(x, y).closest('[data-act]')?.dataset.act", point
    )
    tap(0.25)
    coach.page.wait_for_timeout(DOUBLE_TAP)
    return under


def test_each_boat_has_its_own_calls_and_the_page_goes_to_them(coach):
    coach.start_with(two_boats())
    first, second = (coach.page.locator(".boat").nth(number).locator(".calls") for number in range(2))
    without(coach, "B2")
    coach.did("Repair without B2")
    expect(second).to_be_in_viewport(ratio=1)
    without(coach, "A2")
    coach.did("Repair without A2")
    coach.tap(first.get_by_role("button", name="The crew knows", include_hidden=True))
    expect(first).to_have_count(0)
    expect(second).to_contain_text("Without B2")
    expect(second).to_be_in_viewport(ratio=1)


def test_a_second_repair_asks_whether_the_first_was_called(coach):
    coach.start_with(two_boats(tolerance=4))
    crew = Crew(boats_on(coach.page.content()))
    for absent in ("A1", "A4"):
        without(coach, absent)
        if absent == "A4":
            expect(coach.dialog).to_contain_text("called?")
            coach.answer("Called")
        coach.did(f"Repair without {absent}")
        crew.seats.pop(absent)
        for boat, lines in lines_on(coach.page.content()).items():
            for line in lines:
                crew.hear(line, boat)
    assert crew.seats == boats_on(coach.page.content())


def test_a_second_no_show_who_is_tapped_during_a_repair_is_only_chosen(coach):
    coach.start_with(two_boats())
    with slow_jobs(coach):
        without(coach, "A2")
        expect(coach.page.locator("#page .busy")).to_be_visible()
        coach.tap(coach.person("A5"))
        expect(coach.page.locator(".dock b")).to_have_text("A5")
    coach.did("Repair without A2")
    expect(coach.page.locator(".dock b")).to_have_text("A5")
    assert coach.saved.lineup(1).place_of("A5") == "3L"


def test_a_second_no_show_joins_the_repair_that_is_under_way(coach):
    coach.start_with(two_boats())
    with slow_jobs(coach):
        without(coach, "A2")
        expect(coach.page.locator("#page .busy")).to_be_visible()
        without(coach, "A5")
        coach.did("Mark A5 missing")
    coach.did("Repair without A5")
    assert {coach.saved.lineup(1).place_of(name) for name in ("R0", "R1")} == {"1R", "3L"}
    expect(coach.message).to_have_count(0)


def test_a_double_tap_does_not_press_what_comes_under_the_finger(coach):
    coach.start_with(two_boats())
    missing = coach.page.locator(".dock").get_by_role("button", name="Missing")
    coach.tap(coach.person("A3"))
    assert tap_twice(coach, missing, lambda: expect(coach.dialog).to_be_visible()) == "cancel"
    coach.answer("Cancel")


def test_a_double_tap_deletes_one_event(coach):
    season = Season()
    first = document_of(eight())
    for number in range(3):
        season = season.showing(copy_of(first, f"Event {number}"))
    coach.start_with_season(season)
    coach.press("Events")
    pencils = coach.page.locator('[data-act="event_details"]')
    coach.tap(pencils.first)
    delete = coach.dialog.get_by_role("button", name="Delete")
    assert tap_twice(coach, delete, lambda: expect(pencils).to_have_count(2)) == "view"
    assert (pencils.count(), len(coach.stored.season.events)) == (2, 2)


def test_a_late_arrival_is_offered_a_seat_where_she_was_ticked_or_added(coach):
    others = [Person(name=f"Away {number}", weight=70, attendance="no") for number in range(25)]
    coach.start_with(edits.add_people(Plan.of([[eight()]]), others))
    offer = coach.page.locator(".arrival")
    coach.press("Add someone")
    coach.dialog.get_by_label("Name").fill("Ola")
    coach.dialog.get_by_label("Weight").fill("72")
    coach.answer("Save")
    expect(offer).to_be_in_viewport(ratio=1)
    coach.press("Keep in reserve")
    coach.press("Roster")
    coach.tap(coach.page.get_by_label("Away 24 is coming"))
    expect(offer).to_contain_text("Away 24 is here, and has no seat")
    expect(offer).to_be_in_viewport(ratio=1)
    coach.press("Give a seat")
    coach.did("Give Away 24 a seat")
    expect(coach.page.locator(".calls")).to_contain_text("Away 24 in at")


def test_someone_is_still_missing_if_the_page_is_closed_during_their_repair(coach):
    coach.start_with(eight())
    with slow_jobs(coach):
        without(coach, "Bob")
        expect(coach.page.locator("#page .busy")).to_be_visible()
        coach.load()
        expect(coach.person("Bob")).to_contain_text("missing")
        assert coach.saved.missing == ("Bob",)
