"""The demo club, and that the coach's own work never mixes with it."""

from datetime import date

import pytest

from dbpartition.coach.legality import Status, broken_rules, verdict
from dbpartition.editor import demo, enrolment, views
from tests.editor.club import ROWS, sheet
from tests.editor.hands import Hands


def in_demo(hands):
    hands.do("demo")
    assert "Invented" in hands.page("boat")
    return hands


def test_every_boat_is_legal_and_in_trim():
    season = demo.demo_season(date.today())
    plans = {event.title: season.document(event.id).plan for event in season.events}
    assert len(plans["Demo practice"].heats[0].boats) == 2
    assert len({lineup.team for _, _, lineup in plans["Demo regatta"].lineups()}) == 4
    for plan in plans.values():
        assert (broken_rules(plan), plan.shortfalls) == ([], ())
        assert {verdict(lineup).status for _, _, lineup in plan.lineups()} == {Status.READY}


def test_it_is_dated_around_today():
    season = demo.demo_season(date(2031, 12, 30))
    assert [event.date for event in season.events] == ["2032-01-03", "2031-12-30", "2031-12-23"]
    assert [trial.date for trial in season.clubs[0].trials] == ["2031-11-04", "2031-12-16"]
    assert season.document().event.title == "Demo practice"


def test_every_screen_of_every_event_opens_and_can_be_left():
    for event in demo.demo_season(date.today()).events:
        hands = in_demo(Hands())
        hands.go_to(event.title)
        hands.window.member = next(iter(hands.document.club.members))
        assert all("Leave the demo" in hands.page(view) for view in views.VIEWS)
        hands.do("leave_demo")
        assert "Open a roster" in hands.page("boat")


def test_work_in_it_leaves_no_trace_and_it_starts_afresh(hands):
    own = hands.history
    before = own.to_json()
    heard = []
    own.listeners.append(lambda: heard.append("a change"))
    in_demo(hands).do("undo")
    first = hands.plan
    hands.do("missing", name=first.lineup(1).seating["3L"])
    hands.answer(hands.form.buttons[-1].label)
    assert hands.plan != first
    assert b"Ada Fenwold" not in hands.send(whole=True)

    hands.do("leave_demo")
    assert (hands.history, own.to_json(), heard) == (own, before, [])
    assert in_demo(hands).plan == first


@pytest.mark.parametrize("is_pasted", [False, True])
def test_her_own_list_is_opened_in_her_own_work(is_pasted):
    hands = Hands()
    own = hands.history
    in_demo(hands)
    if is_pasted:
        hands.do("paste")
        hands.answer("Use the list", says="members", list="\n".join(f"{name} 70" for name in ROWS))
    else:
        hands.offer("club.csv", sheet())
    assert "You have left the demo" in hands.page("proposal")
    hands.apply()
    assert [person.name for person in own.document.plan.people] == list(ROWS)


def test_it_does_not_hide_that_her_own_work_is_unsaved(hands):
    hands.history.unsaved = "Your changes are not being saved."
    hands.do("demo")
    assert not demo.is_on(hands.window)
    assert "being saved again" in hands.window.message


def test_its_regatta_needs_no_spreadsheet_to_be_planned_again_or_repaired():
    hands = in_demo(Hands())
    hands.go_to("Demo regatta")
    assert not enrolment.wanted(hands.document, hands.history.season)
    name = hands.plan.lineup(1).seating["5L"]
    hands.do("missing", name=name)
    hands.answer(hands.form.buttons[-1].label)
    assert (hands.window.message, hands.plan.lineup(1).place_of(name)) == ("", None)
    assert len(hands.plan.lineup(1).paddlers) == 20
