"""Each sentence is true of a boat that the planner found, and that boat is the one that the option gives."""

import random

import pytest

from benchmarks import lineup_checker as checker
from benchmarks.clubs import blank_lineup
from dbpartition.coach import edits
from dbpartition.coach.planner import plan_heats, plan_practice, repair, repair_plan, seat, why
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import blank, crew, dump


def boat(text, rules=None, **by_name):
    return seat(blank(crew(text, **by_name), boat="2 rows", balance="sums", **(rules or {})))


def timed(*seconds):
    return {f"P{index}": {"strength": -float(time)} for index, time in enumerate(seconds)}


@pytest.mark.parametrize(
    ("text", "by_name", "ending"),
    [
        (
            "70L 70L 70R 70R 79L",
            timed(60, 61, 60, 60, 59),
            "P1 would go out, and the boat would be 9 kg heavy on the left",
        ),
        (
            "70L 70L 70R 70R 70L",
            timed(60, 61, 60, 60, 63),
            "P1 would go out, and the crew's times would add up to 2 s more",
        ),
        (
            "70L 70L 70R 70R 70L",
            timed(60, 61, 60, 60),
            "P1 would go out, and P4 would paddle without a result",
        ),
        ("70L 70L 70R 70R 70L", {"P4": {"attendance": "maybe"}}, "P4 would race without having confirmed"),
    ],
)
def test_someone_on_the_bench_hears_who_would_go_out_and_what_would_get_worse(text, by_name, ending):
    found = why(boat(text, **by_name), "P4").text
    assert found.startswith("With P4 in, ")
    assert ending in found


@pytest.mark.parametrize(
    ("rules", "fields", "sentence"),
    [
        ({}, {"attendance": "no"}, "P4 is not coming."),
        ({}, {"weight": None}, "P4 has no weight."),
        ({}, {"side": "none"}, "P4 does not paddle."),
        ({"bench": ["P4"]}, {}, "P4 was set aside as a reserve, whom only a repair seats."),
        ({"lock": {"P4": "2L"}}, {}, "P4 is locked to 2L."),
    ],
)
def test_a_rule_that_settles_it_is_named(rules, fields, sentence):
    assert why(boat("70L 70L 70R 70R 70L", rules, P4=fields), "P4").text == sentence


def test_the_rules_that_keep_someone_out_are_named():
    found = why(boat("70L 70L 70R 70R 70L", {"lock": {"P0": "1L", "P1": "2L"}}), "P4").text
    assert found.startswith("P4 cannot come in, since ")
    assert "P0 is locked to 1L" in found


def test_a_stroke_and_a_steer_hear_what_the_boat_would_lose():
    stroked = boat("70L 70L 70R 70R", P0={"stroke": True})
    assert (
        why(stroked, "P0").text == "With P0 at 2L, P1 would be at 1L, and the first row would have no stroke."
    )
    steered = boat("70L 70L 70R 70R 70N", P4={"can_steer": True})
    assert why(steered, "P4").text.endswith("nobody would be at the oar, and the boat would have no steer.")


def test_someone_who_crosses_hears_who_would_have_to_instead():
    people = crew("70L 70L 70L 70R 50N", P1={"keeps_side": True}, P4={"can_steer": True})
    plan = plan_practice(blank(people, boat="2 rows", tolerance="900"))
    [crosser] = plan.lineup(1).across()
    [other] = {"P0", "P2"} - {crosser}
    assert why(plan, crosser).text.endswith(f"{other} would have to cross.")


def test_in_a_day_of_heats_the_share_of_races_is_the_reason():
    plan = plan_heats(blank(crew("70E " * 6), boat="2 rows", balance="sums"), 3)
    name = plan.lineup(2).bench[0]
    assert f"{name} would have 3 races and " in why(plan, name, heat=2).text


def test_a_boat_that_was_spoilt_by_hand_is_not_defended():
    spoilt = edits.put(boat("70L 70L 70R 70R 99L"), "P4", "1L")
    assert why(spoilt, spoilt.bench[0]).text.endswith("P4 would go out, and the boat would be in trim.")


def test_after_a_repair_the_reason_is_a_repairs():
    repaired = repair(boat("70L 70L 70R 70R 70L 70L", **timed(60, 60, 60, 60, 61, 62)), ["P0"])
    assert repaired.place_of("P4")
    assert len(set(repaired.paddlers) - set(why(repaired, "P5").lineup.paddlers)) == 1


def test_an_empty_boat_has_no_reasons():
    with pytest.raises(InputError, match="Nobody has been seated"):
        why(blank(crew("70L 70R")), "P0")


@pytest.mark.parametrize("seed", range(8000, 8004))
def test_the_boat_of_the_sentence_is_as_good_as_the_one_that_must_race_gives(seed):
    start = blank_lineup(seed, 27)
    lineup = seat(start)
    name = random.Random(seed).choice(lineup.bench)
    reason = why(lineup, name)
    compelled = seat(edits.update_person(start, name, must_race=True))
    assert not checker.faults(dump(reason.lineup))
    assert (
        checker.first_difference(*(checker.standing(dump(one)) for one in (reason.lineup, compelled))) is None
    )
    assert all(out in reason.text for out in lineup.seating.values() if not reason.lineup.place_of(out))


def test_no_seat_of_a_proven_boat_is_beaten_by_a_hole_that_only_a_repair_may_leave():
    people = crew(
        "66L 67L 68L 69L 71L 68R 69R 70R 71R 70N 62N", P9={"can_steer": True}, P10={"can_drum": True}
    )
    lineup = seat(blank(people, boat="small"))
    assert (lineup.proven, lineup.within_tolerance) == (True, False)
    for name in ("P0", "P4", "P5"):
        assert why(lineup, name).lineup.balance.error >= lineup.balance.error
    holed = repair(lineup)
    assert holed.balance.error < lineup.balance.error
    assert why(holed, "P0").lineup.balance.error == holed.balance.error


def test_a_late_arrival_at_a_full_practice_hears_of_another_boat_and_not_of_someone_who_would_go_out():
    steers = {name: {"can_steer": True} for name in ("P5", "P6")}
    people = crew("70E 70E 70E 70E 70E 70N 70N", P4={"attendance": "no"}, **steers)
    plan = edits.mark_present(plan_practice(blank(people, boat="2 rows")), "P4")
    assert (
        why(plan, "P4").text == "With P4 in, the practice would need another boat, which a repair brings out."
    )
    assert len(repair_plan(plan, 1).heats[0].boats) == 2


def test_a_reserve_whom_the_move_would_bring_in_is_named():
    short = edits.bench(boat("70L 70L 70R 70R"), "P3")
    assert "P3 would come in, and the boat would have 4 paddlers and not 3" in why(short, "P0").text
