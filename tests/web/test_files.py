"""What files propose, in both homes and by touch. Everyone is invented."""

import pytest
from playwright.sync_api import expect

from dbpartition.coach.legality import broken_rules
from tests.browser import WIDTHS, browser  # noqa: F401
from tests.editor.boats import eight
from tests.editor.club import change
from tests.editor.hands import Hands
from tests.editor.test_other_files import FILES
from tests.homes import home, site  # noqa: F401
from tests.web.running import coaching


@pytest.fixture(scope="module")
def coach(browser, home):  # noqa: F811
    with coaching(browser, home, WIDTHS["phone"]) as coach:
        yield coach


def choose_file(coach, button, name):
    """Two taps: the button, and the file."""
    with coach.page.expect_file_chooser() as chooser:
        coach.press(button)
    chooser.value.set_files(FILES / name)
    expect(coach.page.locator(".proposal h1")).to_have_text(name)
    expect(coach.page.get_by_role("button", name="Apply")).to_be_in_viewport()
    assert coach.fits()


def test_a_club_from_its_files(coach):
    for step in (a_boat_in_four_taps, answers_in_three_taps, a_marriage, a_leaver_and_a_joiner, a_trial):
        step(coach)


def a_boat_in_four_taps(coach):
    choose_file(coach, "Open a roster", "before.xlsx")
    coach.press("Apply")
    coach.press("Seat the boat")
    coach.did("Seat the boat")
    assert (len(coach.saved.paddlers), broken_rules(coach.saved)) == (20, [])


def answers_in_three_taps(coach):
    club = coach.stored.document.club
    coach.press("Roster")
    choose_file(coach, "Open a file", "answers-with-sides.csv")
    coach.press("Apply")
    expect(coach.page.locator(".roll h2").first).to_contain_text("18 of ")
    assert coach.stored.document.club == club
    coach.press("Undo")


def a_marriage(coach):
    seat = lock(coach, "Katie Smith")
    coach.upload("club.xlsx", (FILES / "married.xlsx").read_bytes())
    coach.tick(coach.page.get_by_label("Katie Walker is Katie Smith"))
    expect(coach.page.get_by_label("Katie Smith is now called Katie Walker")).to_be_checked()
    coach.apply("club.xlsx")
    assert coach.saved.seating[seat] == "Katie Walker"
    assert coach.saved.find("Katie").locked_seat == seat
    coach.press("Undo")


def a_leaver_and_a_joiner(coach):
    seat = lock(coach, "Jon Berg")
    coach.upload("newer.xlsx", (FILES / "jon-and-jan.xlsx").read_bytes())
    expect(coach.page.get_by_label("Jan Berg is Jon Berg")).not_to_be_checked()
    coach.tick(coach.page.get_by_label("Jon Berg", exact=True))
    coach.apply("newer.xlsx")
    assert (seat in coach.saved.seating, coach.saved.find("Berg").locked_seat) == (False, None)


def a_trial(coach):
    coach.tick(coach.page.get_by_label("Sam Lee is coming"), checked=False)
    coach.did("Untick Sam Lee")
    coach.upload("may.csv", b"Name,OC1 200m May\nSam Lee,1:23.2\nBen Carter,1:13.2\n")
    expect(coach.page.get_by_role("radio", name="A trial")).to_be_checked()
    coach.apply("may.csv")
    assert [(person.name, person.strength) for person in coach.saved.people if not person.available] == [
        ("Sam Lee", -83.2)
    ]


def lock(coach, name):
    coach.press("Boat")
    if not coach.saved.place_of(name):
        coach.tap(coach.person(name))
        coach.tap(coach.seat("5R"))
    coach.choose(coach.person(name), "Lock")
    coach.did(f"Lock {name}")
    return coach.saved.place_of(name)


def test_an_event_goes_to_a_second_phone_and_back(coach):
    coach.start_with(eight())
    coach.share_more()
    assistant = Hands()
    assistant.open("copy.json", coach.download("json"))
    change(assistant, "Ann", weight="91")
    assistant.do("absent", name="Dan")
    coach.press("Boat")
    coach.choose(coach.person("Ann"), "Details")
    coach.dialog.get_by_label("Weight").fill("90")
    coach.answer("Save")
    coach.choose(coach.person("Cat"), "Missing")
    coach.answer("Only mark")
    coach.upload("back.json", assistant.send())
    coach.pick("The copy's: 91 kg")
    coach.apply("back.json")
    expect(coach.page.locator(".remark")).to_be_in_viewport()
    coach.press("Repair")
    coach.did("Repair")
    assert len(coach.stored.season.events) == 1
    assert (set(coach.saved.missing), coach.saved.find("Ann").weight) == ({"Cat", "Dan"}, 91)
    assert coach.saved.place_of("Ivy")
