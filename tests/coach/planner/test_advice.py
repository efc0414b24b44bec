"""Each piece of advice is what the coach gets by taking it."""

import pytest

from dbpartition.cli.reports.lineups import report
from dbpartition.coach import edits
from dbpartition.coach.instructions import Instructions, instructed
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.planner import backups, plan_heats, repair, repair_plan, seat, take_advice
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


def test_none_is_given_that_leaves_the_boat_out_of_trim():
    lineup = seat(blank(crew("120L 70L 70L 70R"), boat="2 rows"))
    assert len(lineup.paddlers) == 3
    assert not lineup.advice


def test_one_piece_is_for_all_the_heats_that_it_helps_and_taking_it_marks_none_as_raced():
    plan = plan_heats(blank(crew("90L 90L 70R 70E"), boat="2 rows"), 3)
    advice = only(plan.lineup(3), "cross")
    assert (advice.heat, advice.side, advice.others_helped) == (1, "either", 2)
    assert report(plan).count("--side") == 1
    taken = take_advice(plan, advice)
    assert taken.raced == 0
    assert all(boat.within_tolerance and not boat.advice for _, _, boat in taken.lineups())


def test_what_would_harm_another_heat_is_not_offered():
    """In heat 2, the maybe would take the place of someone who keeps the boat level."""
    people = crew(
        "90L 70L 70R 70R 70L 90R", P2={"heats": (1,)}, P4={"attendance": "maybe"}, P5={"heats": (2,)}
    )
    people[1] = people[1].model_copy(update={"must_race": True})
    plan = plan_heats(blank(people, boat="2 rows"), 2)
    assert [boat.within_tolerance for _, _, boat in plan.lineups()] == [False, True]
    assert only(seat(blank(people[:5], boat="2 rows")), "maybe")
    assert "maybe" not in {advice.kind for advice in plan.lineup(1).advice}


def without_a_drummer(*more, steer=95):
    """A full small boat with a heavy steer, whose two strokes are its lightest."""
    strokes = {name: {"stroke": True} for name in ("P0", "P1")}
    text = " ".join(["50L 50R 60L 60R 70L 70R 80L 80R 110L 110R", f"{steer}N", *more])
    return crew(text, P10={"can_steer": True}, **strokes)


@pytest.mark.parametrize("steer", [75, 110])
def test_a_full_boat_that_loses_its_strokes_or_its_trim_is_named_the_lightest_drummer(steer):
    start = crews.blank(without_a_drummer("105N", "48N", steer=steer), boat="small")
    lineup = seat(start)
    assert not (lineup.within_tolerance and lineup.strokes)
    advice = only(lineup, "drum")
    assert advice.names == ("P12",)
    taken = take_advice(as_plan(lineup), advice).lineup(1)
    check_taken(advice, taken)
    assert taken.within_tolerance
    assert taken.drummer == "P12"


def test_nobody_heavier_than_the_paddlers_is_named_to_drum():
    assert not seat(crews.blank(without_a_drummer("105N", steer=140), boat="small")).advice


def test_a_lighter_steer_is_named_only_if_marked_as_one():
    people = without_a_drummer("50N", steer=140)
    rules = {"boat": "small", "empty": ["drummer"], "steer": "P10"}
    assert not seat(crews.blank(people, **rules)).advice
    people[11] = people[11].model_copy(update={"can_steer": True})
    lineup = seat(crews.blank(people, **rules))
    taken = take_advice(as_plan(lineup), only(lineup, "steer")).lineup(1)
    assert (taken.steer, taken.within_tolerance) == ("P11", True)


def test_with_nobody_to_stand_in_a_race_is_offered_going_without_its_drummer():
    people = crew(
        "50L 50R 60L 60R 70L 70R 80L 80R 110L 110R 50N 50N", P10={"can_steer": True}, P11={"can_drum": True}
    )
    repaired = repair(seat(crews.blank(people, boat="small")), ["P11"])
    assert not repaired.within_tolerance
    assert take_advice(as_plan(repaired), only(repaired, "no drummer")).lineup(1).within_tolerance


@pytest.mark.parametrize("in_a_day", [False, True])
def test_a_repair_that_loses_its_stroke_to_the_trim_says_who_could_step_out_for_another(in_a_day):
    strokes = {name: {"stroke": True} for name in ("P0", "P4")}
    empty = blank(crew("60L 80R 80L 60R 80L 60L", **strokes), boat="2 rows")
    boat = empty.reseated({"1L": "P0", "1R": "P1", "2L": "P2", "2R": "P3"})
    repaired = repair_plan(Plan.of([[boat]] * 2) if in_a_day else as_plan(boat), 1, ["P0"])
    assert repaired.lineup(1).seats["1L"] == "P5"
    advice = only(repaired.lineup(1), "replace")
    assert (advice.names, advice.strokes) == (("P2",), ("P4",))
    taken = take_advice(repaired, advice).lineup(1)
    assert (taken.strokes, taken.within_tolerance) == (["P4"], True)


def test_advice_about_someone_who_comes_for_a_later_heat_starts_there_and_stops_no_repair():
    roles = {"P4": {"can_drum": True}, "P5": {"can_steer": True}, "P6": {"attendance": "no"}}
    plan = plan_heats(blank(crew("70L 70L 70R 70R 50N 70N 51L", **roles), boat="2 rows", tolerance="70"), 2)
    repaired = repair_plan(edits.mark_present(plan, "P6", heat=2), 1, ["P4"])
    advice = only(repaired.lineup(2), "drum")
    assert (advice.names, advice.heat) == (("P6",), 2)
    assert take_advice(repaired, advice).lineup(2).drummer == "P6"
