"""No-shows and late arrivals, and which heats count as raced."""

import pytest

from dbpartition.cli.catalogue import ANY_SIZE_AGENTS
from dbpartition.coach import edits
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan, as_plan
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
    hands.do("raced", heat="1")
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


def test_a_draft_that_is_seated_by_hand_is_judged_by_its_number_of_paddlers():
    hands = Hands(eight())
    hands.window.change("A draft", as_plan(eight()))
    methods = []
    for name in ("Bob", "Cat"):
        hands.do("bench", name=name)
        methods.append(hands.plan.lineup(1).rules.balance)
    hands.do("drop", source={"name": "Ivy"}, target={"place": "1R", "boat": "1"})
    assert [*methods, hands.plan.lineup(1).rules.balance] == ["sums", "moments", "sums"]


def test_the_gauges_say_nothing_while_someone_aboard_has_no_weight():
    assert "Left +" in Hands(eight()).page("boat")
    assert "gauge idle" in Hands(edits.set_weight(eight(), "Bob", None)).page("boat")


@pytest.mark.parametrize(
    ("boat", "message"),
    [
        (edits.lock(eight(), "Bob"), "where Bob may sit"),
        (edits.update_rules(eight(), balance="moments"), "moments"),
    ],
)
def test_no_agent_is_offered_a_boat_whose_rules_it_does_not_know(boat, message):
    hands = Hands(boat)
    hands.do("watch")
    assert (hands.form, message in hands.window.message) == (None, True)


@pytest.mark.parametrize("agent", ANY_SIZE_AGENTS)
def test_every_agent_that_is_offered_plays_a_boat_of_five_rows(agent):
    five = edits.add_person(edits.update_rules(eight(), rows=5), Person(name="Joy", weight=58, side="right"))
    hands = Hands(edits.put(edits.put(five, "Ivy", "5L"), "Joy", "5R"))
    hands.do("watch")
    assert list(hands.form.fields[0].options) == list(ANY_SIZE_AGENTS)
    hands.answer("Watch", agent=agent, shuffle=True)
    assert (hands.window.message, hands.window.playback.agent) == ("", agent)
