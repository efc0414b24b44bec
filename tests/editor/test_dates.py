"""An event's date, and what goes by it."""

from datetime import date

import pytest

from dbpartition.editor import rankings
from tests.editor.hands import Hands


@pytest.fixture
def hands():
    found = Hands()
    found.open("club.csv", "name,weight (kg),role\nAnn,60,steer\nBob,70,\nCat,70,")
    found.do("new_practice")
    found.answer("Make it", coming=True, date="2999-03-04")
    return found


def change(hands, button, **typed):
    hands.do("event_details", event=hands.document.event.id)
    hands.answer(button, **typed)
    return hands.document.event.title, hands.document.event.date


def test_a_copy_takes_what_was_typed_and_is_never_named_for_the_old_date(hands):
    today = date.today()
    assert change(hands, "Copy", date="2999-03-11") == ("Practice, 11 Mar", "2999-03-11")
    assert change(hands, "Copy", title="Sprints") == ("Sprints", today.isoformat())
    assert change(hands, "Copy") == ("Copy of Sprints", today.isoformat())
    assert "Practice, 4 Mar" in [event.title for event in hands.history.season.events]


def test_nobody_has_come_to_a_practice_that_is_planned_ahead(hands):
    hands.do("plan_practice")
    hands.do("record", member=hands.document.id_of("Bob"))
    assert rankings.record(hands.window)["came"] == ""
    change(hands, "Save", date=date.today().isoformat())
    assert rankings.record(hands.window)["came"] == "came to 1 of 1"
