"""From Thursday's spreadsheet to Saturday's no-show, as a coach would do it."""

from collections import Counter

import pypdfium2
from playwright.sync_api import expect

from dbpartition.coach import storage
from dbpartition.coach.calls import call_lines
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.sheets import MEDIA_TYPES, Options, render
from tests.browser import WIDTHS, browser  # noqa: F401
from tests.homes import home, site  # noqa: F401
from tests.web.running import CLUB, DOUBLE_TAP, coaching

STROKES = {"1L": "Ada Fenwold", "1R": "Bram Ostrel"}
TALL = "Finn Halvorne"


def test_the_weekend(browser, home):  # noqa: F811
    """By touch, at a phone's width, and in the app with the network off."""
    with coaching(browser, home, WIDTHS["phone"]) as coach:
        for day in (thursday, friday, saturday):
            day(coach)
            assert coach.fits()


def thursday(coach):
    page = coach.page
    with page.expect_file_chooser() as chooser:
        coach.press("Open a roster")
    chooser.value.set_files(CLUB)
    expect(page.locator("dl")).to_contain_text("kg, from the heading")
    expect(page.locator(".proposal .tick").filter(has_text="can steer")).to_have_count(3)
    assert coach.fits()
    coach.apply("club.csv")
    expect(page.locator(".people .line")).to_have_count(26)
    assert coach.fits()

    page.locator(".wanted").get_by_label("Willa Norcott").fill("6")
    page.keyboard.press("Enter")
    expect(page.locator(".wanted")).to_contain_text("6 kg is not a person's weight")
    page.locator(".wanted").get_by_label("Willa Norcott").fill("65,5")
    page.locator(".wanted").get_by_label("Xavi Montrel").fill("176 lb")
    page.wait_for_timeout(DOUBLE_TAP)  # Apply was at the same spot.
    # The press saves that weight, which redraws the very bar that is being pressed.
    page.get_by_role("button", name="Boat", exact=True).click(delay=300)
    coach.press("Plan heats")
    coach.answer("Plan")
    coach.did("Plan the heats")

    plan = coach.saved
    assert [plan.lineup(1).find(name).weight for name in ("Willa", "Xavi")] == [65.5, 79.83]
    assert Counter(plan.races.values()) == {3: 14, 2: 12}
    for heat in (3, 2, 1):
        coach.heat(heat)
        expect(page.locator(".ruling")).to_have_text("Ready 20 paddlers")
        assert coach.seating() == plan.lineup(heat).seating


def friday(coach):
    page = coach.page
    for place, name in STROKES.items():
        if coach.seating()[place] != name:
            coach.tap(coach.person(name))
            coach.tap(coach.seat(place))
            coach.did(f"Move {name} to {place}")
        coach.choose(coach.seat(place), "Lock")
        coach.did(f"Lock {name}")
    coach.choose(coach.person(TALL), "Details")
    coach.dialog.get_by_role("checkbox", name="1", exact=True).click()
    coach.answer("Save")
    coach.press("Plan again")
    coach.answer("Plan")
    coach.did("Plan the heats")

    plan = coach.saved
    assert broken_rules(plan) == []
    for _, _, lineup in plan.lineups():
        assert STROKES.items() <= lineup.seating.items()
        assert 1 not in lineup.find(TALL).allowed_rows

    coach.share_more()
    page.get_by_label("Title").fill("Spring regatta")
    page.keyboard.press("Enter")
    expect(page.locator(".chat")).to_contain_text("Spring regatta")
    pages = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(coach.download("pdf"))]
    assert len(pages) == 3
    coach.did("Share the seats")
    assert all("Spring regatta" in text and "Ada Fenwold" in text and "61.5" not in text for text in pages)
    assert coach.fits()


def saturday(coach):
    page, before = coach.page, coach.saved
    heat = before.lineup(2)
    absent = max((p for p in map(heat.find, heat.paddlers) if p.side == "left"), key=lambda p: p.weight).name
    coach.load()
    coach.heat(2)
    coach.choose(coach.person(absent), "Missing")
    coach.tick(coach.dialog.get_by_label("All before Heat 2 has been raced"))
    coach.answer("Repair the boat")
    coach.did(f"Repair without {absent}")

    after = coach.saved
    assert after.lineup(1) == before.lineup(1)
    assert [after.lineup(number).place_of(absent) for number in (2, 3)] == [None, None]
    assert broken_rules(after) == []
    assert coach.seating() == after.lineup(2).seating
    expect(page.locator(".calls b")).to_have_text(call_lines(after.lineup(2)))
    expect(page.locator(".calls")).to_be_in_viewport()
    expect(page.locator(".hull .changed")).to_have_count(len(after.lineup(2).changed))
    expect(page.get_by_role("tab", name="Heat 1")).to_contain_text("raced")

    coach.press("The crew knows")
    expect(page.locator(".hull .changed")).to_have_count(0)
    coach.press("Undo")
    coach.did(f"Repair without {absent}")

    # A second no-show, and the first one back after all.
    second = after.lineup(2).paddlers[5]
    coach.choose(coach.person(second), "Missing")
    coach.press("Repair the boat")
    coach.did_if_nothing_was_called(f"Repair without {second}")
    seated = list(coach.seating().values())
    assert len(set(seated) - {absent, second}) == len(heat.seating)
    coach.choose(coach.person(absent), "Is here")
    coach.did_if_nothing_was_called(f"Mark {absent} here")
    after = coach.saved
    assert (after.lineup(2).missing, broken_rules(after)) == ((second,), [])

    coach.share_more()
    assert storage.load("copy.json", coach.download("json")) == after
    assert coach.download("csv") == render(after, "csv", Options(title="Spring regatta"))
    offered = page.locator("[data-show=boats]").evaluate_all("cards => cards.map(card => card.dataset.kind)")
    assert set(offered) == {*MEDIA_TYPES, "json"}
