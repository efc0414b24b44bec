"""Who takes their other side at practice, and who never does."""

import pytest

from benchmarks import lineup_checker as checker
from benchmarks import practices
from benchmarks.clubs import write_leaning_club
from benchmarks.regatta_checker import read
from dbpartition.coach import edits, storage
from dbpartition.coach.instructions import Instructions, instructed
from dbpartition.coach.model.people import Person
from dbpartition.coach.planner import plan_practice, repair_plan, seat
from dbpartition.coach.roster import typed_fields
from tests.coach.planner.crews import blank, crew, dump
from tests.coach.roster import files
from tests.coach.test_migrations import STORED

STEER = {"can_steer": True}


def leaning(text="70L 70L 70L 70R 50N", **rules):
    """The last steers. The trim is the one that equal paddlers give, so that only their sides matter."""
    people = crew(text, **{f"P{len(text.split()) - 1}": STEER})
    return blank(people, boat="2 rows", trim="-172", tolerance="5", **rules)


def crossers(plan):
    return {name for boat in dump(plan)["heats"][0]["boats"] for name in checker.crossers(boat)}


def seatings(plan):
    return [boat.seating for boat in plan.heats[0].boats]


@pytest.mark.parametrize("seed", range(7000, 7006))
def test_no_more_cross_than_an_independent_model_needs(seed, tmp_path):
    write_leaning_club(path := tmp_path / "club.csv", seed, 14 + 3 * (seed % 6))
    plan = practices.planned(path)
    found = practices.tally(plan, read(path))
    assert found["Practices with everyone afloat"]
    assert found["Practices in the fewest boats"]
    assert not found["Hard rules broken, or holes in a crew"]
    assert not found['Crossings by someone marked "only"']
    judged = practices.against_model(plan, read(path))
    assert not judged["More cross than the model needs"]
    assert not judged["Not so, though the model finds one"]


def test_a_crossing_is_for_that_practice_alone_and_in_a_race_only_advice():
    plan = plan_practice(leaning())
    assert len(crossers(plan)) == 1
    assert [person.side for person in plan.people] == ["left", "left", "left", "right", "none"]
    race = seat(leaning())
    assert not checker.crossers(dump(race))
    assert [advice.kind for advice in race.advice] == ["cross"]


def test_two_trade_sides_where_that_levels_the_boat_but_nobody_crosses_in_vain():
    assert len(crossers(plan_practice(leaning("80L 80L 60R 60R 50N")))) == 2
    assert not crossers(plan_practice(leaning("120L 80L 60R 60R 50N")))


@pytest.mark.parametrize(
    "rules",
    [
        {"keep_side": ["P0", "P2"]},
        {"side": {"P0": "left", "P2": "left"}},
        {"lock": {"P0": "1L"}, "keep_side": ["P2"]},
    ],
)
def test_whoever_keeps_their_side_never_crosses(rules):
    assert crossers(plan_practice(leaning(**rules))) == {"P1"}


def test_with_all_keeping_their_sides_nobody_crosses_or_is_advised_to():
    plan = plan_practice(leaning(keep_side=["all"]))
    assert not crossers(plan)
    assert not plan.lineup(1).advice
    assert not seat(leaning(keep_side=["all"])).advice


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        ("name,weight (kg),side / Ann,60,Left only / Bo,70,left", {}),
        ("name,weight (kg),side / Ann,60,nur links / Bo,70,links", {}),
        ("name,weight (kg),side,role / Ann,60,L,left only / Bo,70,L,steer only", {}),
        ("name,weight (kg),left only,right only / Ann,60,x, / Bo,70,,", {}),
        ("name,weight (kg),side,notes / Ann,60,L,right shoulder is sore / Bo,70,L,novice", {}),
        ("name,weight (kg),side,never / Ann,60,L,right / Bo,70,L,", {"columns": ("barred_side=never",)}),
    ],
)
def test_a_roster_says_who_keeps_their_side(content, settings):
    assert [person.keeps_side for person in files.read(content, **settings).people] == [True, False]


def test_a_typed_person_may_keep_their_side():
    assert typed_fields("Ola", "72kg left only", "kg")["keeps_side"]
    assert "keeps_side" not in typed_fields("Ola", "72kg left", "kg")


def test_people_stored_by_a_release_were_never_asked_and_so_do_not_cross():
    saved = [storage.from_dict(dump(storage.load(path))) for path in STORED.glob("*.json")]
    assert {person.keeps_side for one in saved for person in one.people if person.other_side} == {None}
    unasked = edits.update_people(leaning(), {name: {"keeps_side": None} for name in ("P0", "P1", "P2")})
    plan = plan_practice(unasked)
    assert not crossers(plan)
    assert [advice.kind for advice in plan.lineup(1).advice] == ["cross"]


def test_last_times_crossers_are_spared_but_tonights_stay_across():
    first = plan_practice(leaning())
    assert crossers(plan_practice(leaning(), last=seatings(first))).isdisjoint(crossers(first))
    assert seatings(plan_practice(leaning(), last=seatings(first), same_night=True)) == seatings(first)


def test_if_one_cannot_cross_the_next_best_is_asked_and_last_times_is_still_spared():
    first = plan_practice(leaning())
    second = plan_practice(leaning(), last=seatings(first))
    third = repair_plan(instructed(second, Instructions(keep_side=list(crossers(second)))), 1)
    assert crossers(third) == {"P0", "P1", "P2"} - crossers(first) - crossers(second)
    assert third.lineup(1).within_tolerance


def test_whoever_is_across_already_counts_as_none():
    start = plan_practice(leaning("70L 70L 70R 70R 50N"))
    swapped = edits.swap(start, "1L", "1R")
    assert len(crossers(swapped)) == 2
    assert seatings(repair_plan(swapped, 1)) == seatings(swapped)


@pytest.mark.parametrize(("most", "launched"), [(None, 2), (1, 1)])
def test_a_late_arrival_brings_out_another_boat_if_the_club_has_one(most, launched):
    people = crew("70E " * 8 + "50N 50N", P8=STEER, P9=STEER)
    early = blank([*people[:4], *people[8:]], boat="2 rows", trim="-172")
    saved = storage.from_dict(dump(plan_practice(early, most)))
    late = repair_plan(edits.add_people(saved, people[4:8]), 1)
    assert [len(boat.paddlers) for boat in late.heats[0].boats] == [4] * launched
    assert all(boat.within_tolerance and boat.steer for boat in late.heats[0].boats)
    assert late.lineup(1).seating == saved.lineup(1).seating


def test_a_practice_is_trimmed_without_the_drummer_who_has_left():
    paddlers = [Person(name=f"Q{index}", weight=50 + 4 * index) for index in range(12)]
    ends = crew("50N 70N", P0={"can_drum": True}, P1=STEER)
    lineup = repair_plan(plan_practice(blank([*ends, *paddlers], boat="standard")), 1, ["P0"]).lineup(1)
    assert not lineup.stand_ins
    assert checker.error(dump(lineup)) == 0
