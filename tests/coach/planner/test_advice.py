"""Each piece of advice is what the coach gets by taking it."""

import pytest

from dbpartition.coach.instructions import Instructions, instructed
from dbpartition.coach.planner import backups, plan_heats, repair, repair_plan, seat
from dbpartition.coach.rules.notes import lineup_notes
from tests.coach.planner import crews
from tests.coach.planner.crews import crew, dump


def blank(people, **rules):
    """By sums, which can be checked by eye. A short boat is judged by moments all the same."""
    return crews.blank(people, balance="sums", **rules)


def only(lineup, kind):
    [advice] = [one for one in lineup.advice if one.kind == kind]
    return advice


def check_taken(advice, taken):
    assert taken.balance == advice.balance
    assert taken.within_tolerance == advice.within_tolerance
    assert len(taken.paddlers) == advice.paddlers


def test_a_full_boat_in_trim_gets_none():
    assert not seat(blank(crew("70L 70L 70R 70R 70L"), boat="2 rows")).advice


def test_none_is_given_where_nothing_works():
    lineup = seat(blank(crew("90L 90L 60R 60R"), boat="2 rows"))
    assert not lineup.within_tolerance
    assert not lineup.advice


def test_one_person_crosses():
    start = blank(crew("90L 90L 70R 70E"), boat="2 rows")
    advice = only(seat(start), "cross")
    assert advice.within_tolerance
    assert advice.side == "right"
    check_taken(advice, seat(instructed(start, Instructions(side={advice.names[0]: "right"}))))


@pytest.mark.parametrize(("lefties", "crossing"), [(4, 1), (6, 2)])
def test_those_ashore_for_the_side_count_are_named_with_the_crossing_that_seats_them(lefties, crossing):
    lineup = seat(blank(crew("70L " * lefties + "70R 70R"), boat="small"))
    assert len(lineup.paddlers) == 5
    assert any(all(name in note for name in lineup.bench) for note in dump(lineup)["notes"])
    advice = only(lineup, "cross")
    assert len(advice.names) == crossing
    assert sorted(advice.seated) == sorted(lineup.bench)


def test_a_maybe_races():
    start = blank(crew("90L 70L 70R 70R 70L 99L"), boat="2 rows", maybe=["P4", "P5"])
    advice = only(seat(start), "maybe")
    assert advice.names == ("P4",)
    assert advice.unseated == ("P0",)
    check_taken(advice, seat(instructed(start, Instructions(race=["P4"]))))


def test_someone_who_was_set_aside_races():
    advice = only(seat(blank(crew("90L 70L 70R 70R 70L"), boat="2 rows", bench=["P4"])), "reserve")
    assert advice.seated == ("P4",)
    assert advice.within_tolerance


def test_a_repair_keeps_everyone_and_offers_the_other_answer():
    start = blank(crew("90L 70L 90R 70R 70R 70L"), boat="2 rows")
    lineup = start.reseated({"1L": "P0", "2L": "P1", "2R": "P2", "1R": "P3"})
    repaired = repair(lineup, ["P2"])
    assert repaired.place_of("P0")
    assert not repaired.within_tolerance
    advice = only(repaired, "replace")
    assert advice.names == ("P0",)
    assert advice.seated == ("P5",)
    check_taken(advice, repair(instructed(lineup, Instructions(rest=["P0"])), ["P2"]))
    check_taken(advice, backups(lineup)["P2"].other)


def test_a_womens_crew_without_a_woman_to_steer_hears_of_the_exemption():
    people = crew("70L 70L 70R 70R 80N", P4={"gender": "male", "can_steer": True}, gender="female")
    lineup = seat(blank(people, boat="2 rows", crew="women"))
    assert lineup.steer is None
    assert only(lineup, "exempt").names == ("P4",)
    assert seat(blank(people, boat="2 rows", crew="women", exempt_ends=True)).steer == "P4"


def test_advice_on_a_plan_is_a_repair_of_that_heat():
    plan = plan_heats(blank(crew("90L 90L 70R 70E"), boat="2 rows"), 2)
    advice = only(plan.lineup(2), "cross")
    crossed = instructed(plan, Instructions(side={advice.names[0]: "right"}), 2)
    check_taken(advice, repair_plan(crossed, 2).lineup(2))


def test_a_change_by_hand_withdraws_it():
    lineup = seat(blank(crew("90L 90L 70R 70E"), boat="2 rows"))
    assert lineup.advice
    assert not instructed(lineup, Instructions(weight={"P0": "70"})).advice


def test_men_are_not_said_to_be_ashore_for_the_side_count_of_a_womens_crew():
    people = crew("60L 60L 60R 80L", gender="female", P3={"gender": "male"})
    notes = lineup_notes(seat(blank(people, boat="3 rows", crew="women")))
    assert not [note for note in notes if "P3" in str(note)]
