"""Rosters on which a planner that minds only the last kilogram seats boats that no coach would launch."""

from functools import cache
from pathlib import Path

import pytest

from benchmarks import lineup_checker as checker
from dbpartition.coach import edits
from dbpartition.coach.instructions import Instructions, empty_lineup, instructed
from dbpartition.coach.planner import backups, plan_heats, repair, seat
from dbpartition.coach.roster import read_roster
from dbpartition.coach.rules import reserves
from tests.coach.planner.crews import dump, first_row

ROSTERS = Path(__file__).parent / "rosters"


def roster(name, boats=1, columns=(), **rules):
    return empty_lineup(read_roster(ROSTERS / f"{name}.csv", columns=columns), Instructions(**rules), boats)


@cache
def mixed():
    return seat(roster("mixed", crew="mixed"))


def boats_of(plan):
    return [lineup for _, _, lineup in plan.lineups()]


@pytest.mark.parametrize("end", ["steer", "drummer"])
def test_the_paddlers_stay_put_while_an_end_waits_for_a_stand_in(end):
    gone = mixed().seating[end]
    repaired = repair(mixed(), [gone])
    assert repaired.seats == mixed().seats
    assert repaired.stand_ins == {end: gone}
    assert repair(repaired).seats == mixed().seats
    assert repair(edits.mark_missing(mixed(), gone)).seats == mixed().seats


def test_reserves_are_named_for_an_empty_drum_but_never_for_the_oar():
    advice = repair(mixed(), [mixed().drummer]).advice
    assert {one.kind for one in advice} == {"drum"}
    assert sorted(one.names[0] for one in advice) == sorted(reserves(mixed()))
    assert not repair(mixed(), [mixed().steer]).advice


def test_no_backup_costs_anyone_their_place():
    for name, backup in backups(mixed()).items():
        assert set(mixed().seating.values()) - set(backup.lineup.seating.values()) == {name}


@pytest.mark.parametrize("name", ["practice13", "practice17"])
def test_a_short_crew_sits_in_full_rows_and_is_judged_by_moments(name):
    lineup = seat(roster(name))
    holes, _ = checker.shape(dump(lineup))
    assert holes == 0
    assert {lineup.by_name[name].zone for name in first_row(lineup)} == {"pacer"}
    assert lineup.rules.balance == "moments"
    assert lineup.balance.front_back_error == 0


def test_advice_names_who_should_drum_and_is_what_the_option_gives():
    blank = roster("practice13")
    [advice] = seat(blank).advice
    assert advice.kind == "drum"
    assert advice.names == ("Quyen Le",)
    taken = seat(instructed(blank, Instructions(drummer="Quyen")))
    assert taken.within_tolerance
    assert taken.balance == advice.balance


def test_the_worst_boat_comes_first():
    boats = boats_of(plan_heats(roster("practice27", 2), 1, 2, time_limit=1))
    assert [boat.rules.balance for boat in boats] == ["moments", "moments"]
    # The left-siders outweigh the others by 78 kg, whoever is in which boat.
    assert [boat.balance.left_right for boat in boats] == [39, 39]


def test_a_boat_that_races_short_is_level_by_moments_unless_the_coach_asks_for_sums():
    lineup = seat(roster("open", paddlers=18))
    assert abs(lineup.balance.front_back_by_moments) <= 5
    assert seat(roster("open", paddlers=18, balance="sums")).rules.balance == "sums"


def test_women_steer_and_drum_a_womens_crew():
    plan = plan_heats(roster("women-and-steers", crew="women", boat="small"), 3)
    for boat in boats_of(plan):
        assert boat.by_name[boat.steer].gender == "female"
        assert boat.by_name[boat.drummer].gender == "female"


def test_the_fastest_race_whatever_the_last_kilograms():
    lineup = seat(roster("club55"))
    assert lineup.within_tolerance
    people = lineup.by_name
    for reserve in (people[name] for name in reserves(lineup) if people[name].can_paddle):
        for name in lineup.paddlers:
            if people[name].strength < reserve.strength:
                swapped = edits.put(lineup, reserve.name, lineup.place_of(name))
                assert (
                    checker.faults(dump(swapped)) or not swapped.within_tolerance or name in first_row(lineup)
                )


def test_fourteen_women_have_two_or_three_races_each():
    plan = plan_heats(roster("women14", crew="women", boat="small"), 3)
    assert set(plan.races.values()) == {2, 3}


def test_strokes_stroke_every_heat():
    plan = plan_heats(roster("club55-squads", columns=["active=Open"]), 4)
    assert [first_row(boat) for boat in boats_of(plan)] == [{"Alan Fox", "Ben Cole"}] * 4


def test_a_maybe_takes_no_confirmed_paddlers_seat():
    lineup = seat(roster("maybe-over-confirmed"))
    assert [lineup.by_name[name].attendance for name in lineup.paddlers] == ["confirmed"] * 20


def test_a_range_for_the_women_leaves_the_men_free():
    lineup = seat(roster("mixed-minimum-women", crew="mixed", women="8-20"))
    assert len(lineup.paddlers) == 20
    assert sum(lineup.by_name[name].gender == "female" for name in lineup.paddlers) > 10


def test_a_good_heat_is_repeated_when_nobody_rests():
    plan = plan_heats(roster("club41", 2), 6, 2, time_limit=1)
    assert all(boat.within_tolerance for boat in boats_of(plan))
    assert checker.seat_changes(dump(plan))[0] == 0


def test_many_boats_are_equally_full_in_no_time_and_an_unfinished_search_proves_nothing():
    boats = boats_of(plan_heats(roster("club55", 3), 3, 3, time_limit=0))
    sizes = [len(boat.paddlers) for boat in boats]
    assert max(sizes) - min(sizes) <= 2
    assert sum(size % 2 for size in sizes[:3]) <= 1
    assert not any(boat.proven for boat in boats)
