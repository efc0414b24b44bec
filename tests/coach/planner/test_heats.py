from collections import Counter
from itertools import pairwise

import pytest

from benchmarks import lineup_checker as checker
from dbpartition.coach import edits
from dbpartition.coach.calls import calls
from dbpartition.coach.planner import Conflict, backups, plan_heats, repair, repair_plan, seat
from dbpartition.coach.rules import reserves
from tests.coach.planner.crews import blank, club, dump, first_row


@pytest.fixture(scope="module")
def two_boats():
    return plan_heats(
        blank(club(22, sides=("left", "right", "either")), 2, boat="small", tolerance="3"), 2, 2, 1
    )


def test_twenty_four_share_sixty_seats_and_keep_them():
    steps = []
    plan = plan_heats(
        blank(club(24, sides=("left", "right", "either"))), 3, progress=lambda *step: steps.append(step)
    )
    assert Counter(plan.races.values()) == {3: 12, 2: 12}
    assert all(lineup.within_tolerance and lineup.proven for _, _, lineup in plan.lineups())
    assert checker.seat_changes(dump(plan))[0] <= 6
    assert steps == [(done, 5) for done in range(6)]
    assert not dump(plan)["notes"]


def test_uneven_shares_are_the_evenest_possible_and_said():
    plan = plan_heats(blank(club(8, sides=["left"] * 6 + ["right"] * 2), boat="2 rows", tolerance="200"), 3)
    assert sorted(plan.races.values()) == [1] * 6 + [3] * 2
    assert "could not be shared evenly" in dump(plan)["notes"][0]


def test_nobody_races_twice_running_if_two_crews_can_take_turns():
    plan = plan_heats(blank(club(8), boat="2 rows", tolerance="200"), 4)
    assert checker.seat_changes(dump(plan))[1] == 0


def test_a_long_day_is_shared_evenly_too():
    plan = plan_heats(blank(club(10), 2, boat="2 rows", tolerance="200"), 7, 2, time_limit=1)
    assert not checker.plan_faults(dump(plan))
    assert Counter(plan.races.values()) == {6: 6, 5: 4}


def test_people_keep_their_boat_when_limits_decide_who_races():
    people = club(30, sides=("left", "right", "either"))
    plan = plan_heats(blank(people, 2, boat="small", max_races={"all": 2}), 3, 2)
    boats = [
        {name: boat for boat, one in enumerate(heat.boats) for name in one.paddlers} for heat in plan.heats
    ]
    assert set(plan.races.values()) == {2}
    assert not [
        name
        for first, second in pairwise(boats)
        for name in first
        if second.get(name, first[name]) != first[name]
    ]


def test_too_few_people_are_shared_between_the_boats():
    plan = plan_heats(blank(club(16), 2, tolerance="200"), 1, 2)
    assert [(len(boat.paddlers), boat.rules.rows) for boat in plan.heats[0].boats] == [(8, 5), (8, 5)]


def test_thirty_four_paddlers_go_eighteen_and_sixteen():
    plan = plan_heats(blank(club(34), 2, tolerance="200"), 1, 2, time_limit=1)
    assert [len(boat.paddlers) for boat in plan.heats[0].boats] == [18, 16]


def test_a_stroke_pair_shares_a_boat():
    plan = plan_heats(blank(club(9), 2, boat="2 rows", stroke_pair=["P0+P1"]), 2, 2, time_limit=1)
    for heat in plan.heats:
        assert {"P0", "P1"} in [first_row(boat) for boat in heat.boats]


def test_availability_and_limits_on_races_hold():
    rules = {"available": {"P0": "2"}, "min_races": {"P1": 3}, "max_races": {"P2": 1, "P3": 0}}
    plan = plan_heats(blank(club(7), boat="2 rows", tolerance="200", **rules), 3)
    assert [bool(lineup.place_of("P0")) for _, _, lineup in plan.lineups()] == [False, True, False]
    assert [plan.races[name] for name in ("P1", "P2", "P3")] == [3, 1, 0]


def test_a_conflict_across_heats_is_named():
    with pytest.raises(
        Conflict, match=r"(?s)P0 must race in at least 3 heats.*P0 is available for heats 1-2"
    ):
        plan_heats(blank(club(6), boat="2 rows", available={"P0": "1-2"}, min_races={"P0": 3}), 3)


def test_backups_never_borrow_from_the_other_boat(two_boats):
    first, second = two_boats.heats[0].boats
    found = backups(two_boats, 1, 1)
    assert list(found) == list(first.seating.values())
    for name, backup in found.items():
        assert not checker.faults(dump(backup.lineup), others=second.seating.values())
        assert name in backup.lineup.missing
        assert len(backup.lineup.paddlers) >= 9
        assert "kg" not in " ".join(backup.lines)


def test_a_reserve_who_has_had_their_races_is_not_called(two_boats):
    for name in reserves(two_boats.lineup(2)):
        two_boats = edits.update_person(two_boats, name, max_races=1)
    missing = two_boats.lineup(2).paddlers[0]
    boats = repair_plan(two_boats, 2, [missing], time_limit=1).heats[1].boats
    assert sorted(len(boat.paddlers) for boat in boats) == [9, 10]


def test_a_repair_leaves_the_other_boat_alone_and_can_end_after_one_heat(two_boats):
    missing = next(name for name in two_boats.lineup(1).paddlers if two_boats.races[name] == 2)
    repaired = repair_plan(two_boats, 1, [missing], tolerance=100, time_limit=1, last=1)
    assert not checker.plan_faults(dump(repaired))
    assert repaired.lineup(1, 2).seating == two_boats.lineup(1, 2).seating
    assert repaired.races[missing] == 1


def test_a_backup_says_when_no_legal_boat_is_left():
    lineup = seat(blank(club(8), crew="mixed"), time_limit=1)
    assert "at least 4 women, and 3 can paddle" in backups(lineup)["P1"].lines[0]


def test_someone_set_aside_is_a_reserve_and_comes_straight_in():
    lineup = seat(
        blank(club(11, P10={"weight": 70}, P0={"weight": 70}), boat="small", bench=["P10"], tolerance="4")
    )
    place = lineup.place_of("P0")
    assert reserves(lineup) == ["P10"]
    repaired = repair(lineup, ["P0"])
    assert [call.text for call in calls(repaired)] == [f"Reserve P10 in at {place}."]
    assert (repaired.changed, repaired.rules.tolerance) == ([place], 4)
