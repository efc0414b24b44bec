"""The Share screen."""

import re

import pytest

from dbpartition.coach import edits
from dbpartition.editor.committing import commit_plan
from tests.editor.boats import eight
from tests.editor.hands import Hands


@pytest.fixture
def hands():
    hands = Hands()
    hands.do("demo")
    hands.do("address")
    hands.answer("Save", address="club.example")
    return hands


def test_with_no_address_there_is_no_link_and_the_phone_page_leads():
    page = Hands(eight()).page("share").partition("<details")[0]
    assert ("crew/#" in page, "Save the phone page" in page, "Set up links" in page) == (False, True, True)


@pytest.mark.parametrize(
    ("how", "is_told"), [("menu", True), ("clipboard", True), ("", False), ("refused", False)]
)
def test_a_link_that_has_gone_out_ends_the_draft(hands, how, is_told):
    hands.do("shared", what="link", how=how)
    assert (hands.plan.lineup(1).previous is not None) == is_told


def test_the_code_ends_the_draft_and_goes_when_the_boat_changes(hands):
    hands.do("code")
    assert hands.plan.lineup(1).previous
    assert "QR code of the link" in hands.page("share")
    commit_plan(hands.window, "Swap", edits.swap(hands.plan, "1L", "2L"))
    assert "QR code of the link" not in hands.page("share")


def test_no_choice_puts_a_weight_into_the_message(hands):
    before = re.findall(r'data-copy="([^"#]*)', hands.page("share"))
    hands.do("sheets", choice="weights", value=True)
    assert re.findall(r'data-copy="([^"#]*)', hands.page("share")) == before
    assert len(before) == 2


def test_a_warning_shows_once():
    boat = eight()
    hands = Hands(boat.reseated({place: name for place, name in boat.seating.items() if place != "steer"}))
    hands.do("export", kind="csv")
    assert re.sub(r"(?s)data-copy=\".*?\"|<pre.*</pre>", "", hands.page("share")).count("no steer") == 1
