"""Why someone is where they are, who crosses at a practice, and the advice that can be applied."""

import random

import pytest

from dbpartition.coach import planner
from dbpartition.coach.legality import Status, verdict
from dbpartition.editor import views
from dbpartition.editor.history import History
from dbpartition.editor.offers import Prospect
from tests.editor.club import change
from tests.editor.hands import Hands
from tests.editor.test_other_files import FILES, with_files

LOPSIDED = "\n".join(
    [
        "name,kg,side,role",
        *(f"Left {letter},{66 + place},left," for place, letter in enumerate("ABCDEF")),
        *(f"Right {letter},{68 + place},right," for place, letter in enumerate("ABCD")),
        "Steer,70,none,steer",
        "Drummer,62,none,drum",
    ]
)
"""An invented club, which fills a small boat if one of them crosses."""


def lopsided(practice):
    hands = Hands()
    hands.open("club.csv", LOPSIDED)
    if practice:
        new_practice(hands)
    return hands


def new_practice(hands):
    hands.do("new_practice")
    hands.answer("Make it", coming=True)


def plan_practice(hands):
    hands.do("heats")
    hands.answer("Plan")
    return views.board.values(hands.window)["crossing"]


def is_ready(hands):
    return all(verdict(boat).status == Status.READY for _, _, boat in hands.plan.lineups())


def test_why_is_the_planners_sentence_for_as_long_as_the_boat_stays():
    hands = with_files("club55.csv")
    hands.do("seat")
    lineup = hands.plan.lineup(1)
    steps = len(hands.history.steps)
    said = []
    for name, place in ((lineup.bench[0], ""), (lineup.seats["3L"], "3L")):
        hands.do("release")
        hands.do("tap", name=name, place=place, boat="1" if place else "")
        assert views.board.values(hands.window)["reason"] == ""
        hands.do("why", name=name)
        said.append(views.board.values(hands.window)["reason"])
        assert said[-1] == planner.why(hands.plan, name).text
    assert ('class="reason"' in hands.page("boat"), len(hands.history.steps)) == (True, steps)
    hands.do("lock", name=name)
    hands.do("tap", name=name, place="3L", boat="1")
    assert 'class="reason"' not in hands.page("boat")


def test_a_real_night_shows_who_crosses_first_and_leaves_the_club_as_it_was():
    hands = with_files("club55.csv")
    hands.do("new_practice")
    hands.answer("Make it")
    hands.do("paste")
    hands.answer("Use the list", says="coming", list=(FILES / "tuesday.txt").read_text())
    hands.apply()
    club = hands.document.club
    assert plan_practice(hands)
    page = hands.page("boat")
    assert page.index("Crossing, for this practice only") < page.index("gauges")
    assert (page.count("Crossing for this practice"), hands.document.club) == (0, club)


@pytest.mark.parametrize(("scope", "lasts"), [("event", False), ("club", True)])
def test_one_tap_says_that_someone_cannot_cross_and_the_next_best_is_asked(scope, lasts):
    hands = lopsided(practice=True)
    [first] = plan_practice(hands)
    steps = len(hands.history.steps)
    hands.do("cannot_cross", name=first, scope=scope)
    assert len(hands.history.steps) == steps + 1
    [second] = views.board.values(hands.window)["crossing"]
    assert (second != first, len(hands.plan.lineup(1).paddlers), hands.form) == (True, 10, None)
    new_practice(hands)
    assert hands.people("keeps_side")[first] is lasts


def test_a_stored_club_is_asked_once_who_never_crosses_and_a_copy_carries_the_answer():
    hands = lopsided(practice=True)
    unasked = {member: {"keeps_side": None} for member in hands.document.club.members}
    hands.history.commit("As a release stored it", hands.document.with_facts(unasked))
    other = Hands()
    other.open("copy.json", hands.send(whole=True))
    hands.do("heats")
    assert (hands.form.title, len(hands.form.fields)) == ("Who never crosses sides?", 10)
    hands.answer("Save and go on", **{hands.document.id_of(f"Left {letter}"): True for letter in "ABCDE"})
    hands.answer("Plan")
    assert views.board.values(hands.window)["crossing"] == {"Left F": "right"}
    hands.history.adopt(History.from_json(hands.history.to_json().encode(), "stored"))
    hands.do("heats")
    assert hands.form.title == "Plan the practice"
    other.offer("copy.json", hands.send(whole=True))
    assert "Left F: not yet asked about crossing → may cross" in other.lines()
    other.apply()
    assert other.people("keeps_side") == hands.people("keeps_side")
    change(hands, "Left A", keeps_side=False)
    assert hands.people("keeps_side")["Left A"] is False


def test_a_practice_keeps_the_last_ones_seats_unless_told_otherwise():
    hands = lopsided(practice=False)
    change(hands, "Left A", side="either")
    new_practice(hands)
    plan_practice(hands)
    last = hands.document.event.id
    seating = hands.plan.lineup(1).seating
    new_practice(hands)
    hands.do("heats")
    assert {field.key: field.value for field in hands.form.fields}["last"] == last
    hands.answer("Plan")
    assert hands.plan.lineup(1).seating == seating


def test_advice_is_applied_in_one_tap_to_this_event_alone():
    hands = lopsided(practice=False)
    hands.do("seat")
    club = hands.document.club
    [boat] = views.board.values(hands.window)["boats"]
    offer = next(offer for offer in boat.advice if offer.advice.kind == "cross")
    assert f'data-advice="{offer.key}"' in hands.page("boat")
    steps = len(hands.history.steps)
    hands.do("advice", advice=offer.key)
    assert (len(boat.lineup.paddlers), len(hands.plan.lineup(1).paddlers)) == (9, 10)
    assert is_ready(hands) == offer.advice.within_tolerance
    assert (hands.document.club, len(hands.history.steps)) == (club, steps + 1)
    hands.do("advice", advice=offer.key)
    assert "as it was before" in hands.window.message
    hands.do("new_race_day")
    hands.answer("Make it")
    assert hands.people("side")[offer.advice.names[0]] == "left"


def mends(hands):
    return views.board.values(hands.window)["boats"][0].prospect is Prospect.MENDS


def test_repair_is_said_to_mend_only_what_it_does():
    hands = lopsided(practice=False)
    change(hands, "Left A", side="either")
    hands.do("seat")
    chance = random.Random(0)
    offers = 0
    for _ in range(10):
        assert is_ready(hands)
        assert not mends(hands)
        one, other = chance.sample(hands.plan.lineup(1).rules.seats, 2)
        source = {"name": hands.plan.lineup(1).seats[one], "place": one, "boat": "1"}
        hands.do("drop", source=source, target={"place": other, "boat": "1"})
        hands.say_not_called()
        if mends(hands):
            offers += 1
            hands.do("repair")
            hands.say_not_called()
    assert offers >= 3
    change(hands, "Right A", weight="120")
    assert (is_ready(hands), mends(hands)) == (False, False)
