"""Whoever has no result is picked after all who have one, but only where the strongest are chosen."""

from dbpartition.coach.instructions import Instructions
from dbpartition.coach.model.people import Roster
from dbpartition.coach.model.race import Entry
from dbpartition.coach.planner import plan_day, plan_heats, plan_practice, repair, seat
from dbpartition.coach.regatta import empty_regatta
from tests.coach.planner.crews import blank, crew, dump

LOOSE = {"boat": "2 rows", "tolerance": "900"}
STEER = {"can_steer": True}


def club(*times, steers=0):
    """P0 has no result, and the last with one is far slower than the middle one."""
    timed = {f"P{index}": {"strength": -float(time)} for index, time in enumerate(times, 1)}
    ends = {f"P{len(times) + 1 + index}": STEER for index in range(steers)}
    return crew("70E " * (len(times) + 1) + "70N " * steers, **timed, **ends)


def test_one_boat_takes_the_slowest_first_and_names_whoever_has_no_result():
    lineup = seat(blank(club(60, 61, 62, 99), **LOOSE))
    assert lineup.bench == ["P0"]
    assert "With no result, and so picked after all who have one: P0." in dump(lineup)["notes"]


def test_it_holds_where_all_the_results_are_equal():
    assert seat(blank(club(60, 60, 60, 60), **LOOSE)).bench == ["P0"]


def test_a_repair_calls_up_the_reserve_who_has_a_result():
    assert repair(seat(blank(club(60, 61, 62, 63, 99), **LOOSE)), ["P1"]).bench == ["P0"]


def test_a_final_leaves_them_out_and_fair_heats_do_not():
    people = club(60, 61, 62, 99, steers=1)
    entries = [Entry(name="Heat", time="09:00"), Entry(name="Final", time="12:00", goal="strongest")]
    day = plan_day(empty_regatta(Roster(unit="kg", people=tuple(people)), entries, Instructions(**LOOSE)))
    assert [bool(day.lineup(heat).place_of("P0")) for heat in (1, 2)] == [True, False]
    assert plan_heats(blank(people, **LOOSE), 5).races["P0"] == 4


def test_ranked_boats_have_them_in_the_last():
    plan = plan_practice(blank(club(*range(60, 70), 99, steers=3), **LOOSE), ranked=True)
    assert plan.lineup(1, 3).place_of("P0")
