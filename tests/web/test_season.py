"""A club from its first name to its first regatta, and the slips of a race day. Everyone is invented."""

import re

import pytest
from playwright.sync_api import expect

from dbpartition.coach import edits, planner
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.plan import Plan
from tests.browser import WIDTHS, browser  # noqa: F401
from tests.editor.boats import eight, mixed
from tests.editor.club import sheet
from tests.homes import home, site  # noqa: F401
from tests.web.running import coaching


@pytest.fixture(scope="module")
def coach(browser, home):  # noqa: F811
    with coaching(browser, home, WIDTHS["phone"]) as coach:
        yield coach


def fill(coach, **boxes):
    for label, text in boxes.items():
        coach.dialog.get_by_role("textbox", name=label).fill(text)


def new(coach, kind, **boxes):
    coach.press("Events")
    coach.tap(coach.page.get_by_role("button", name=f"New {kind}"))
    fill(coach, **boxes)
    coach.answer("Make it")
    coach.did(f"Make {boxes['Name']}")


def edit(coach, name):
    coach.tap(coach.page.locator(".people button").filter(has_text=name))


def weights(coach):
    return {person.name: person.weight for person in coach.stored.document.plan.people}


def test_a_season(coach):
    for step in (typed_in, newer_spreadsheets, a_chart, a_practice, a_regatta):
        step(coach)
        assert coach.fits()


def typed_in(coach):
    coach.press("Type people in")
    coach.press("Add someone")
    fill(coach, Name="Ola Bren")
    coach.answer("Save")
    coach.press("Use pounds")
    coach.press("Use kilograms")
    coach.page.locator(".wanted").get_by_label("Ola Bren").fill("165")
    coach.page.keyboard.press("Enter")
    coach.answer("165 lb")
    coach.press("Paste a list")
    coach.pick("New people")
    fill(coach, Names="1. Ada Fenwold 61 L\n2. Bram Ostrel 78 R\n3. Zed 90")
    coach.answer("Use the list")
    coach.apply("the pasted list")
    edit(coach, "Ola Bren")
    fill(coach, Name="Ola Brenn")
    coach.answer("Save")
    edit(coach, "Zed")
    coach.answer("Remove")
    coach.did("Remove Zed")
    assert weights(coach) == {"Ola Brenn": 74.84, "Ada Fenwold": 61, "Bram Ostrel": 78}


def newer_spreadsheets(coach):
    coach.open("club.csv", sheet().encode())
    coach.page.locator(".wanted").get_by_label("Gita Lorne").fill("64")
    coach.page.keyboard.press("Enter")
    coach.did("Weigh Gita Lorne")
    coach.press("Seat the boat")
    coach.did("Seat the boat")
    coach.choose(coach.person("Ada Fenwold"), "Lock")
    coach.did("Lock Ada Fenwold")
    before = coach.saved
    coach.upload("newer.csv", sheet(Bram_Ostrel="80,right,").encode())
    ticked = coach.page.locator(".proposal .tick:has(:checked)")
    expect(ticked).to_have_text(["Bram Ostrel: 78 kg → 80 kg"])
    coach.press("Read differently")
    coach.dialog.locator("select").last.select_option(label="Not used")
    coach.answer("Read the file")
    expect(ticked).to_have_text(["Bram Ostrel: 78 kg → 80 kg", "Hugo Tarrant: no longer “can steer”"])
    coach.tick(coach.page.get_by_label("Hugo Tarrant: no longer"), checked=False)
    assert coach.saved == before
    coach.apply("newer.csv")
    assert coach.saved == edits.set_weight(before, "Bram Ostrel", 80)


def a_chart(coach):
    known = weights(coach)
    coach.open("chart.csv", b"seat,name\n1L,Ada Fenwold\n1R,Zoe Hart\n2L,Ola Brenn\n2R,Bram Ostrel\n")
    assert coach.seating() == {"1L": "Ada Fenwold", "2L": "Ola Brenn", "2R": "Bram Ostrel"}
    assert weights(coach) == known


def a_practice(coach):
    new(coach, "practice", Name="Tuesday")
    here = ["Ada Fenwold", "Bram Ostrel", "Cleo Marwen", "Ola Brenn", "Hugo Tarrant"]
    for name in here:
        coach.tap(coach.page.get_by_label(f"{name} is coming"))
        coach.did(f"Tick {name}")
    coach.press("Plan")
    coach.did("Plan the practice")
    assert sorted(coach.seating().values()) == sorted(here)


def a_regatta(coach):
    new(coach, "regatta", Name="Autumn", Races="race,time,boat\nHeat,9:00,3 rows\nFinal,11:00,3 rows")
    coach.press("Plan")
    coach.did("Plan the regatta")
    plan = coach.saved
    assert ([len(lineup.seating) for _, _, lineup in plan.lineups()], broken_rules(plan)) == ([7, 7], [])
    coach.press("Events")
    expect(coach.page.locator(".events b")).to_have_text(["Autumn", "Tuesday", "One boat", "One boat"])
    coach.tap(coach.page.locator(".events button").filter(has_text="Tuesday"))
    expect(coach.page.locator(".hull .seat:not(.vacant)")).to_have_count(5)


def test_a_late_arrival_is_asked_her_gender_and_offered_a_seat(coach):
    coach.start_with(mixed())
    coach.press("Add someone")
    fill(coach, Name="Ola", Weight="72")
    coach.pick("Must race")
    coach.press("Save")
    expect(coach.dialog).to_contain_text("Give the gender of Ola")
    coach.pick("As needed")
    coach.pick("Woman")
    coach.answer("Save")
    coach.press("Repair")
    coach.did("Repair")
    expect(coach.page.locator(".arrival")).to_contain_text("Ola is here, and has no seat")
    coach.press("Give a seat")
    coach.did_if_nothing_was_called("Give Ola a seat")
    assert "Ola" in coach.saved.paddlers
    assert (len(coach.saved.paddlers), broken_rules(coach.saved)) == (8, [])


def test_heats_are_raced_when_the_coach_says_so_and_then_stay(coach):
    coach.start_with(Plan.of([[eight()]] * 3))
    coach.heat(3)
    for name in ("Bob", "Cat"):
        coach.choose(coach.person(name), "Missing")
        coach.press("Repair the boat")
        coach.did_if_nothing_was_called(f"Repair without {name}")
    expect(coach.page.locator(".calls h2")).to_have_text("Without Bob and Cat, call out")
    expect(coach.page.locator(".calls").get_by_text("eserve Ivy")).to_have_count(1)
    assert coach.saved.raced == 0

    coach.heat(2)
    coach.press("Raced")
    coach.answer("Mark them all")
    coach.did("Mark Heat 2 raced")
    raced = coach.saved.heats[:2]
    coach.heat(2)
    coach.choose(coach.person("Dan"), "Missing")
    coach.answer("Only mark")
    coach.press("Add someone")
    fill(coach, Name="Ola")
    coach.pick("Must race")
    coach.answer("Save")
    coach.did("Add Ola")
    assert coach.saved.heats[:2] == raced
    expect(coach.page.locator(".faulty")).to_have_count(0)

    coach.heat(3)
    coach.choose(coach.person("Eve"), "Missing")
    coach.answer("Repair the boat")
    expect(coach.message).to_contain_text("Ola must race, but has no weight")
    expect(coach.person("Eve")).to_contain_text("missing")


def test_backups_use_the_boats_tolerance(coach):
    boat = edits.update_person(eight(), "Ivy", weight=84)
    boat = edits.mark_told(edits.update_rules(boat, trim=110))
    lines = {kg: planner.backups(edits.update_rules(boat, tolerance=kg))["Bob"].lines for kg in (2, 5)}
    assert lines[2] != lines[5]
    coach.start_with(boat)
    coach.press("Rules")
    fill(coach, tolerance="2")
    coach.answer("Save")
    coach.share_more()
    coach.tick(coach.page.get_by_label("If someone is missing"))
    expect(coach.page.locator(".sharing")).to_contain_text("Weights can be worked out")
    page = coach.download("html").decode()
    bob = page.partition("Without <bdi>Bob</bdi>")[2].partition("</div>")[0]
    assert re.findall("<p>([^<]+)</p>", bob) == lines[2]


def test_a_long_message_covers_no_button(coach):
    coach.start_with(eight())
    coach.page.set_viewport_size({"width": WIDTHS["desktop"], "height": 740})
    coach.upload(f"{'long ' * 40}.csv", b"name,weight (kg)\nAnn,7o\n")
    expect(coach.message).to_contain_text("is not a number")
    message = coach.message.bounding_box()
    assert message["y"] + message["height"] <= coach.page.locator(".board").bounding_box()["y"]
    coach.page.set_viewport_size({"width": WIDTHS["phone"], "height": 740})
