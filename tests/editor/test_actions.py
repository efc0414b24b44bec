"""Opening files and filling in forms, with no browser."""

import pickle
from dataclasses import fields
from pathlib import Path

import pytest

from dbpartition.coach import edits
from dbpartition.coach.model import hints
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.problems import Hint, Problem
from dbpartition.coach.planner import Conflict
from dbpartition.editor.committing import commit_plan
from dbpartition.editor.views.gauges import gauges
from dbpartition.editor.wording import worded
from tests.editor.boats import eight
from tests.editor.hands import Hands

SAMPLES = Path(__file__).parents[1] / "coach" / "roster" / "samples"
HINTS = [kind for kind in vars(hints).values() if isinstance(kind, type) and issubclass(kind, Hint)]


def opening(*samples, saved=None):
    hands = Hands(saved)
    for name in samples:
        hands.open(name, (SAMPLES / name).read_bytes())
    return hands


def test_a_roster_without_weights_opens_with_none_invented():
    lineup = opening("federation-export.csv").plan.lineup(1)
    assert {person.weight for person in lineup.people} == {None}
    assert lineup.rules.rows == 10


def test_a_chart_without_weights_joins_the_open_roster_or_is_of_another_club():
    joined = opening("role-column-lb.csv", "seat-chart.csv").plan
    assert joined.lineup(1).seating == opening("seat-chart.csv").plan.lineup(1).seating
    assert [p.weight for p in joined.people] == [p.weight for p in opening("role-column-lb.csv").plan.people]
    apart = opening("seat-chart.csv", saved=eight()).history.season
    assert [len(club.members) for club in apart.clubs] == [len(opening("seat-chart.csv").plan.people), 9]


@pytest.mark.parametrize("kind", HINTS)
def test_every_hint_has_words_for_the_editor_and_survives_a_pickle(kind):
    problem = Conflict(
        "A fact.", kind(*([("x", "x")] if field.name == "others" else "x" for field in fields(kind)))
    )
    assert "--" not in worded(problem)
    assert "dbpartition" not in worded(problem)
    copy = pickle.loads(pickle.dumps(problem))
    assert type(copy) is Conflict
    assert copy.hint == problem.hint
    assert str(copy) == str(problem)


def test_a_name_that_looks_like_an_option_is_left_as_it_is():
    assert worded(Problem("--unit kg is odd.", hints.UseRepair())).startswith("--unit kg is odd. To")
    hands = Hands()
    hands.open("club.csv", b"name,weight (kg)\nAl,--sheet\n")
    assert hands.form is None
    assert '"--sheet" is not a number' in hands.window.message


@pytest.mark.parametrize(
    ("data", "answer"),
    [
        (b"name,weight\nAl,105\nBo,110\n", "2"),
        (b"colour,shape\nAl,round\n", "1"),
        (b"Al,70\nBo,80\n", "1"),
        (b"name,must race\nAl,perhaps not\n", "1"),
        (b"name,seat,heat\nAl,1L,1\nAl,1R,2\n", "2"),
    ],
)
def test_a_file_that_is_unclear_is_asked_about(data, answer):
    hands = Hands()
    hands.open("club.csv", data)
    assert "--" not in hands.form.hint
    hands.answer("Read the file", answer=answer)
    hands.apply()
    assert hands.plan.people[0].name == "Al"


def test_a_persons_form_changes_only_what_was_touched():
    hands = Hands(edits.update_person(eight(), "Bob", allowed_rows=(1, 2, 9), max_races=2, gender="male"))
    hands.do("details", name="Bob")
    commit_plan(hands.window, "Elsewhere", edits.set_weight(hands.plan, "Bob", 90))
    hands.answer("Save", allowed_rows=[2, 3], max_races=" ", gender="", duty="rest", preferred_rows="1-2")
    changes = {"allowed_rows": (2, 3, 9), "weight": 90, "must_rest": True, "preferred_rows": (1, 2)}
    assert hands.plan.lineup(1).find("Bob") == edits.changed_person(eight().find("Bob"), **changes)


def test_the_boats_form_sets_the_rules():
    hands = Hands(eight())
    hands.do("rules")
    hands.answer("Save", tolerance="2", trim="-22lb", mixed="2-6")
    rules = hands.plan.lineup(1).rules
    assert rules.tolerance == 2
    assert rules.trim == pytest.approx(-9.979, abs=1e-3)
    assert rules.mixed == (2, 6)


def test_repairing_a_later_heat_asks_before_earlier_ones_count_as_raced():
    hands = Hands(Plan.of([[eight()]] * 2))
    hands.do("heat", heat="2")
    hands.do("repair")
    hands.answer("Repair", heat=1)
    assert hands.plan.raced == 0
    assert hands.plan.lineup(1).within_tolerance


def test_an_answer_to_a_boat_that_has_changed_since_is_dropped():
    hands = Hands(eight())
    moved = hands.document.replace(plan=edits.swap(hands.plan, "1R", "2R"))

    async def overtaken(label, job, before, *arguments):
        hands.history.commit("Move", moved)
        return edits.bench(before, "Ann")

    hands.run = overtaken
    hands.do("seat")
    assert "overtaken" in hands.window.message
    assert hands.history.document == moved


@pytest.mark.parametrize(
    ("trim", "towards_bow", "inside"), [(0, True, False), (110.9, False, True), (112, False, False)]
)
def test_a_needle_is_in_the_band_just_when_its_axis_is_within_tolerance(trim, towards_bow, inside):
    gauge = gauges(edits.update_rules(eight(), trim=trim, tolerance=1))[1]
    assert (gauge.needle < 50) == towards_bow
    assert (abs(gauge.needle - 50) <= gauge.band / 2) == inside
    assert gauge.good == inside
