"""Trials, reasons, advice and crossing, in both homes and by touch. Everyone is invented."""

import pytest
from playwright.sync_api import expect

from tests.browser import WIDTHS, browser  # noqa: F401
from tests.editor.test_reasons_and_offers import LOPSIDED
from tests.homes import home, site  # noqa: F401
from tests.web.running import coaching


@pytest.fixture(scope="module")
def coach(browser, home):  # noqa: F811
    with coaching(browser, home, WIDTHS["phone"]) as coach:
        yield coach


def test_from_a_trial_to_a_practice(coach):
    coach.open("club.csv", LOPSIDED.encode())
    for step in (a_typed_trial, a_reason_and_the_results, advice_in_one_tap, someone_who_cannot_cross):
        step(coach)
        assert coach.fits()


def a_typed_trial(coach):
    coach.press("Trials")
    coach.press("Type results")
    lines = (f"Left {letter} 1:{10 + place}" for place, letter in enumerate("FEDCBA"))
    coach.dialog.locator("textarea").fill("\n".join(lines))
    coach.answer("Save")
    fastest = coach.page.locator(".rankings button").first
    expect(fastest).to_contain_text("1:10.0")
    assert coach.fits()
    coach.tap(fastest)
    expect(coach.page.locator(".record")).to_contain_text("1 of 6")


def a_reason_and_the_results(coach):
    coach.press("Roster")
    coach.press("Seat the boat")
    coach.did("Seat the boat")
    coach.press("Show results")
    expect(coach.person("Left A")).to_contain_text("1:15.0")
    coach.choose(coach.person("Left A"), "Why")
    expect(coach.page.locator(".dock .reason")).to_contain_text("With Left A ")
    coach.press("Close")
    expect(coach.page.locator(".dock")).to_have_count(0)


def advice_in_one_tap(coach):
    coach.tap(coach.page.locator(".advice").get_by_role("button", name="Apply", include_hidden=True).first)
    coach.did("Apply the advice")
    assert len(coach.seating()) == 12


def someone_who_cannot_cross(coach):
    coach.press("Events")
    coach.tap(coach.page.locator('[data-act="new_practice"]'))
    coach.pick("Everyone")
    coach.answer("Make it")
    coach.press("Plan")
    asked = coach.page.locator(".banner bdi")
    expect(asked).to_be_in_viewport()
    first = asked.inner_text()
    coach.press("Not tonight")
    coach.did(f"Repair with {first} on their side")
    assert asked.inner_text() != first
