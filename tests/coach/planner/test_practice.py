from itertools import combinations
from statistics import fmean

import pytest

from benchmarks import lineup_checker as checker
from dbpartition.coach.planner import change_over_notes, plan_practice, repair_plan
from tests.coach.planner.crews import blank, club, dump

STEER = {"side": "none", "can_steer": True}
BOTH = {"can_steer": True}
TIMES = [118, 121, 125, 126, 131, 134, 140, 149]


def practice(people, boats=None, boat="2 rows", **more):
    return plan_practice(blank(people, boat=boat, tolerance="900"), boats, time_limit=2, **more)


def sizes(plan):
    return [len(lineup.paddlers) for _, _, lineup in plan.lineups()]


def seatings(plan):
    return [lineup.seating for _, _, lineup in plan.lineups()]


def keeping_sides(people):
    return [person.model_copy(update={"keeps_side": True}) for person in people]


def timed():
    return club(
        10, **{f"P{i}": {"strength": -float(time)} for i, time in enumerate(TIMES)}, P8=STEER, P9=STEER
    )


@pytest.mark.parametrize(
    ("people", "most", "expected"),
    [
        (club(5, P0=BOTH, P1=BOTH), None, [4]),
        (club(6, P0=BOTH, P1=BOTH), None, [2, 2]),
        (club(6, P0=STEER, P1=BOTH), None, [2, 2]),
        (club(6, P0=STEER, P1=STEER), None, [4]),
        (club(6, P0=BOTH, P1=BOTH, P5={"attendance": "maybe"}), None, [4]),
        (club(13, P0=BOTH, P1=BOTH, P2=BOTH), None, [4, 4, 2]),
        (club(13, P0=BOTH, P1=BOTH, P2=BOTH), 2, [4, 4]),
        (club(13, P0=BOTH), None, [4]),
        (club(6, sides=["left"] * 3 + ["right"] * 3, P4=STEER, P5=STEER), None, [4]),
        (keeping_sides(club(6, sides=["left"] * 3 + ["right"] * 3, P4=STEER, P5=STEER)), None, [3, 1]),
        (club(10, P0=BOTH, P1=BOTH), [3, 2, 3], [4, 4]),
    ],
)
def test_as_few_boats_as_hold_everyone_each_with_a_steer(people, most, expected):
    plan = practice(people, most)
    assert sizes(plan) == expected
    assert all(lineup.steer for _, _, lineup in plan.lineups())
    assert not checker.plan_faults(dump(plan))


def test_the_last_of_a_fleet_is_the_smallest_that_holds_the_rest():
    plan = practice(club(12, P0=BOTH, P1=BOTH), [3, 2, 3])
    assert [lineup.rules.rows for _, _, lineup in plan.lineups()] == [3, 2]


def test_whoever_has_no_seat_is_named_with_the_reason():
    assert dump(practice(club(4)))["notes"][0].startswith("Nobody who has come is marked as able to steer.")
    assert dump(practice(club(6, P0=BOTH)))["notes"][0].endswith("Another boat would need another steer.")
    assert dump(practice(club(6, P0=BOTH, P1=BOTH), 1))["notes"][0].endswith("That would take another boat.")


def test_only_someone_who_cannot_paddle_drums_even_after_a_repair():
    people = club(7, P0=STEER, P1={"can_drum": True}, P2={"can_drum": True, "side": "none"})
    plan = practice(people, boat="3 rows")
    assert plan.lineup(1).drummer == "P2"
    repaired = repair_plan(plan, 1, ["P2"], time_limit=1).lineup(1)
    assert repaired.drummer is None
    assert "P1" in repaired.paddlers


def test_boats_are_matched_as_closely_as_any_split():
    def gap(first):
        return abs(fmean(first) - fmean(set(TIMES) - set(first)))

    boat = practice(timed()).lineup(1)
    assert gap([TIMES[int(name[1:])] for name in boat.paddlers]) <= max(
        0.5, min(map(gap, combinations(TIMES, 4)))
    )


def test_ranked_boats_are_first_second_and_third():
    people = club(15, **{f"P{i}": {"strength": float(i)} for i in range(12)}, P12=STEER, P13=STEER, P14=STEER)
    crews = [
        {int(name[1:]) for name in boat.paddlers} for boat in practice(people, ranked=True).heats[0].boats
    ]
    assert crews == [{8, 9, 10, 11}, {4, 5, 6, 7}, {0, 1, 2, 3}]


def test_people_keep_last_weeks_seats_and_a_newcomer_takes_the_free_one():
    last = [
        {"1L": "P7", "1R": "P0", "2L": "P2", "2R": "Gone", "steer": "P9"},
        {"1L": "P1", "1R": "p6", "2L": "P5", "2R": "P4", "steer": "P8"},
    ]
    plan = practice(club(10, P8=STEER, P9=STEER), last=last)
    assert seatings(plan) == [last[0] | {"2R": "P3"}, last[1] | {"1R": "P6"}]


def test_those_who_paddle_both_sides_change_over_where_there_is_room():
    people = club(5, P0={"side": "left"}, P4=STEER)
    last = [{"1L": "P0", "1R": "P1", "2L": "P2", "2R": "P3", "steer": "P4"}]
    plan = practice(people, last=last, change_over=True)
    lineup = plan.lineup(1)
    assert (lineup.seats["1L"], lineup.seats["2R"], lineup.seats["2L"]) == ("P0", "P2", "P3")
    assert [str(note) for note in change_over_notes(plan, last)] == [
        "Changing over to the left: P3.",
        "Changing over to the right: P2.",
        "Needed on the same side as last time: P1.",
    ]
