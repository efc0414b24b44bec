"""One hand on a phone: the whole boat in view, swipes, drags, and weights out of sight."""

import pytest
from playwright.sync_api import expect

from dbpartition.coach.model.plan import Plan
from tests.browser import browser  # noqa: F401
from tests.editor.boats import eight, two_boats
from tests.web.running import coaching, middle, serving

SCREEN = {"width": 390, "height": 720}
_COVERED = """(parts) => parts.filter((part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  const middle = (left + right) / 2;
  return [top + 2, bottom - 2].some((y) => !part.contains(document.elementFromPoint(middle, y)));
}).map((part) => part.textContent)"""


@pytest.fixture(scope="module")
def coach(browser, tmp_path_factory):  # noqa: F811
    with serving(tmp_path_factory.mktemp("phone")) as server, coaching(browser, server, 390) as hands:
        hands.page.set_viewport_size(SCREEN)
        yield hands


def assert_whole_boat_is_in_view(coach):
    seats = coach.page.locator(".shown .hull .seat")
    expect(seats).to_have_count(22)
    assert coach.page.evaluate("document.documentElement.scrollHeight") == SCREEN["height"]
    assert coach.page.locator(".shown :is(.hull .seat, .ruling, .gauge)").evaluate_all(_COVERED) == []
    assert min(seats.evaluate_all("seats => seats.map(seat => seat.offsetHeight)")) >= 30


def test_the_whole_boat_fits_also_with_someone_chosen_or_a_rule_broken(coach):
    coach.press("Try a demo club")
    assert_whole_boat_is_in_view(coach)
    coach.tap(coach.seat("steer"))
    expect(coach.page.locator(".dock")).to_be_visible()
    assert_whole_boat_is_in_view(coach)
    coach.tap(coach.seat("1L"))
    expect(coach.page.locator(".shown .wrong")).to_be_visible()
    assert_whole_boat_is_in_view(coach)
    expect(coach.page.locator(".shown").get_by_label("Stroke").first).to_be_visible()
    expect(coach.page.locator(".gender")).to_have_count(0)

    coach.press("Events")
    coach.tap(coach.page.locator("[data-act=event]").filter(has_text="Demo regatta"))
    coach.press("Boat")
    expect(coach.page.locator(".hull .gender")).to_have_count(20)
    assert_whole_boat_is_in_view(coach)
    coach.press("Leave the demo")


def test_a_swipe_goes_through_the_boats_and_then_the_heats_and_moves_nobody(coach):
    coach.start_with(Plan.of(two_boats().grid * 2))
    before = coach.saved
    chosen = coach.page.locator("[role=tab][aria-selected=true]")
    for pixels, heat, boat in ((-150, 1, 2), (-150, 2, 1), (150, 1, 2), (20, 1, 2), (150, 1, 1), (150, 1, 1)):
        coach.swipe(pixels)
        expect(chosen).to_have_text([f"Heat {heat}", f"Boat {boat}"], use_inner_text=True)
    assert coach.saved == before


def test_someone_stays_chosen_across_a_swipe_and_swaps_with_the_other_boat(coach):
    coach.start_with(two_boats())
    coach.tap(coach.person("A1"))
    coach.swipe(-150)
    coach.tap(coach.person("B1"))
    expect(coach.page.locator(".boat").last).to_contain_text("A1")


def test_a_finger_drags_between_seats_to_the_bench_and_from_it(coach):
    coach.start_with(eight())
    coach.drag(coach.seat("2L"), coach.seat("2R"))
    coach.did("Move Cat to 2R")
    coach.drag(coach.seat("3L"), coach.page.locator(".steps .to-bench"))
    coach.did_if_nothing_was_called("Bench Eve")
    coach.drag(coach.person("Ivy"), coach.seat("3L"))
    coach.did_if_nothing_was_called("Move Ivy to 3L")
    expect(coach.page.locator(".carried, .lifted, .landing, .dock")).to_have_count(0)


def test_a_flick_moves_nobody_and_an_unhurried_drag_needs_no_hold(coach):
    coach.start_with(eight())
    start, end = middle(coach.seat("2L")), middle(coach.seat("4L"))
    coach.slide(start, end)
    coach.slide(middle(coach.seat("2R")), middle(coach.seat("4R")), pace=100)
    coach.did("Move Dan to 4R")
    assert coach.seating()["2L"] == "Cat"


def test_a_panel_takes_the_focus_and_gives_it_back_and_a_tap_beside_it_closes_it(coach):
    coach.start_with(eight())
    more = coach.page.locator(".to-more")
    menu = coach.page.locator(".menu")
    more.press("Enter")
    expect(menu).to_be_focused()
    coach.page.keyboard.press("Escape")
    expect(more).to_be_focused()
    coach.tap(more)
    expect(menu).to_be_visible()
    coach.touch(coach.page.locator(".ruling"))
    expect(menu).to_be_hidden()


def test_one_tap_hides_every_weight_until_they_are_asked_for_again(coach):
    coach.start_with(eight())
    page = coach.page.locator("#page")
    expect(page).to_contain_text("92 kg", use_inner_text=True)
    coach.press("Hide weights")
    for view, part in (("Roster", ".people"), ("Boat", ".hull")):
        coach.load()
        coach.press(view)
        expect(page.locator(part)).to_contain_text("Ann")
        assert " kg" not in page.locator(part).inner_text()
    coach.reach(coach.person("Ivy"))
    assert " kg" not in page.locator(".bench").inner_text()
    coach.press("Show weights again")
    expect(page).to_contain_text("92 kg", use_inner_text=True)
