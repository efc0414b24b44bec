"""No-shows and late arrivals, and which heats count as raced."""

import pytest

from dbpartition.cli.catalogue import ANY_SIZE_AGENTS
from dbpartition.coach import edits
from dbpartition.coach.legality import broken_rules, verdict_for_coach
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.core.errors import InputError
from tests.editor.boats import eight, mixed
from tests.editor.hands import Hands

OFFER = "is here, and has no seat"


def day(heats=3, raced=0):
    return Hands(Plan.of([[eight()]] * heats, raced=raced))


@pytest.mark.parametrize("button", ["Only mark", "Repair the boat"])
@pytest.mark.parametrize(("ticked", "raced"), [(False, 0), (True, 2)])
def test_earlier_heats_count_as_raced_only_when_the_coach_says_so(button, ticked, raced):
    hands = day()
    before = hands.plan
    hands.do("heat", heat="3")
    hands.do("missing", name="Bob")
    hands.answer(button, **{"raced": True} if ticked else {})
    assert hands.plan.raced == raced
    assert hands.plan.heats[:2] == before.heats[:2]
    assert hands.plan.lineup(3).missing == ("Bob",)


@pytest.mark.parametrize("button", ["Only mark", "Repair the boat"])
def test_a_no_show_on_a_raced_heats_tab_is_missing_from_the_next(button):
    hands = day()
    hands.mark_raced(1)
    raced = hands.plan.heats[0]
    hands.do("heat", heat="1")
    hands.do("missing", name="Bob")
    hands.answer(button)
    assert (hands.plan.raced, hands.plan.heats[0], hands.form) == (1, raced, None)
    assert hands.plan.lineup(2).missing == ("Bob",)


def test_someone_is_missing_even_if_the_repair_is_refused():
    hands = Hands(edits.add_person(eight(), Person(name="Ola", must_race=True)))
    hands.do("missing", name="Bob")
    hands.answer("Repair the boat")
    assert "Ola must race, but has no weight" in hands.window.message
    assert hands.plan.lineup(1).missing == ("Bob",)


def test_a_late_arrival_is_offered_a_seat_in_a_full_boat_for_one_heat():
    hands = day()
    hands.do("details")
    hands.answer("Save", name="Ola", weight="72")
    hands.do("repair")
    assert hands.plan.races["Ola"] == 0
    assert OFFER in hands.page("boat")
    hands.do("told")
    hands.do("give_seat", name="Ola")
    assert hands.plan.lineup(1).place_of("Ola")
    assert len(hands.plan.lineup(1).paddlers) == 8
    assert not any(lineup.find("Ola").must_race for _, _, lineup in hands.plan.lineups())
    assert OFFER not in hands.page("boat")


def test_in_a_mixed_crew_an_arrival_is_asked_her_gender_before_she_is_seated():
    hands = Hands(mixed())
    hands.do("details")
    with pytest.raises(InputError, match="gender of Ola"):
        hands.answer("Save", name="Ola", weight="72", duty="race")
    hands.answer("Save", name="Ola", weight="72")
    hands.do("give_seat", name="Ola")
    hands.answer("Give a seat", gender="female")
    lineup = hands.plan.lineup(1)
    assert (len(lineup.paddlers), broken_rules(lineup)) == (8, [])
    assert lineup.place_of("Ola")


def test_a_window_opens_on_the_heat_that_was_changed_last():
    hands = day()
    hands.do("heat", heat="2")
    hands.do("bench", name="Bob")
    assert type(hands.window)(hands.window.editor, hands).heat == 2


def test_a_boat_that_is_changed_by_hand_is_judged_by_sums_only_while_it_is_full():
    hands = Hands(edits.update_rules(eight(), balance="sums"))
    hands.do("bench", name="Bob")
    assert hands.plan.lineup(1).balance.method == "moments"
    hands.do("drop", source={"name": "Ivy"}, target={"place": "1R", "boat": "1"})
    assert hands.plan.lineup(1).balance.method == "sums"


def test_an_agent_plays_by_sums_and_the_verdict_is_the_one_that_keeping_gives():
    hands = Hands(edits.put(edits.update_person(eight(), "Ivy", can_steer=True), "Ivy", "steer"))
    hands.do("watch")
    hands.answer("Watch")
    hands.do("step", by=99)
    assert hands.window.playback.lineup.within_tolerance
    watched = hands.page("boat")
    assert "best possible by sums" in watched
    hands.do("keep")
    assert hands.plan.lineup(1).rules.balance == "moments"
    assert "Out of trim" in verdict_for_coach(hands.plan.lineup(1))
    assert "Out of trim</b>" in watched


def test_the_gauges_say_nothing_while_someone_aboard_has_no_weight():
    assert "Left +" in Hands(eight()).page("boat")
    assert "gauge idle" in Hands(edits.set_weight(eight(), "Bob", None)).page("boat")


def test_no_agent_is_offered_a_boat_whose_rules_it_does_not_know():
    hands = Hands(edits.lock(eight(), "Bob"))
    hands.do("watch")
    assert (hands.form, "where Bob may sit" in hands.window.message) == (None, True)


@pytest.mark.parametrize("agent", ANY_SIZE_AGENTS)
def test_every_agent_that_is_offered_plays_a_boat_of_five_rows(agent):
    five = edits.add_person(edits.update_rules(eight(), rows=5), Person(name="Joy", weight=58, side="right"))
    hands = Hands(edits.put(edits.put(five, "Ivy", "5L"), "Joy", "5R"))
    hands.do("watch")
    assert list(hands.form.fields[0].options) == list(ANY_SIZE_AGENTS)
    hands.answer("Watch", agent=agent, shuffle=True)
    assert (hands.window.message, hands.window.playback.agent) == ("", agent)
