import pytest

from benchmarks import lineup_checker as checker
from benchmarks.clubs import blank_lineup
from dbpartition.coach import edits
from dbpartition.coach.calls import call_lines
from dbpartition.coach.instructions import Instructions, charted_lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner import backups, plan_heats, repair, repair_plan, seat
from dbpartition.coach.roster import read_roster
from tests.coach.planner.crews import blank, club, crew, dump


def in_order(people, **rules):
    """A small boat with P0 at 1L, P1 at 1R and so on, in which no weight matters."""
    lineup = blank(people, boat="small", **rules)
    return lineup.reseated(dict(zip(lineup.seats, lineup.by_name, strict=False)))


def test_one_hole_may_stay_but_not_in_the_stroke_row():
    lineup = in_order(crew("70E " * 10))
    assert repair(lineup, ["P4"], tolerance=200).changed == ["3L"]
    assert len(first_row := repair(lineup, ["P0"], tolerance=200).changed) == 2
    assert first_row[0] == "1L"


def test_a_second_hole_is_closed_with_one_move():
    repaired = repair(in_order(crew("70E " * 10)), ["P2", "P5"], tolerance=200)
    assert checker.shape(dump(repaired), repaired=True) == (0, None)
    assert len(repaired.changed) == 3


@pytest.mark.parametrize("method", [None, "auto", "sums"])
def test_a_boat_with_no_reserve_stays_in_trim_by_moments_through_three_no_shows(method):
    people = club(22, P0={"can_steer": True, "side": "none"}, P1={"can_drum": True, "side": "none"})
    lineup = seat(blank(people, balance=method))
    assert lineup.balance.method == ("sums" if method == "sums" else "moments")
    for _ in range(3):
        lineup = repair(lineup, lineup.paddlers[-1:])
        assert dump(lineup)["verdict"] == "ready"
        assert abs(checker.gaps(dump(lineup))[2]) <= 5


def test_sums_hold_again_once_every_seat_is_taken():
    short = repair(in_order(crew("70E " * 10), balance="sums"), ["P9"])
    assert short.balance.method == "moments"
    assert repair(edits.mark_present(short, "P9")).balance.method == "sums"


def test_of_two_boats_by_sums_the_short_one_is_mended_by_moments():
    day = plan_heats(blank(club(12, 2), 2, boat="3 rows", balance="sums"), 1, 2)
    for name in day.lineup(1, 2).paddlers:
        boats = repair_plan(day, 1, [name]).heats[0].boats
        assert {len(boat.paddlers): boat.balance.method for boat in boats} == {6: "sums", 5: "moments"}
        assert [checker.error(dump(boat)) for boat in boats] == [0, 0]


@pytest.mark.parametrize(("paddlers", "method"), [(10, "sums"), (9, "moments")])
def test_a_chart_is_judged_by_sums_only_on_request_and_while_it_is_full(paddlers, method):
    rows = [f"P{index},70,{index // 2 + 1}{'LR'[index % 2]}" for index in range(paddlers)]
    chart = read_roster("chart.csv", data="\n".join(["name,weight (kg),seat", *rows]).encode())
    assert charted_lineup(chart).balance.method == "moments"
    assert charted_lineup(chart, Instructions(balance="sums")).balance.method == method


def test_a_side_with_two_more_loses_one_and_hears_who_could_cross():
    repaired = repair(in_order(crew("70L 70R " * 5)), ["P6", "P8"], tolerance=200)
    assert len(repaired.paddlers) == 7
    [advice] = [one for one in repaired.advice if one.kind == "cross"]
    assert advice.seated == tuple(repaired.bench)


@pytest.mark.parametrize("tolerance", [2, 10])
def test_a_repair_and_its_backups_keep_the_tolerance(tolerance):
    lineup = in_order(crew("70E " * 4), tolerance=tolerance)
    assert repair(lineup, ["P0"]).rules.tolerance == tolerance
    assert backups(lineup)["P0"].lineup.rules.tolerance == tolerance


def test_people_change_boats_for_a_steer_and_not_for_a_seat():
    steers = {name: {"can_steer": True} for name in ("P4", "P5", "P9")}
    empty = blank(crew("70E " * 10, **steers), 2, boat="2 rows")
    places = [*empty.seats, "steer"]
    names = list(empty.by_name)
    plan = Plan.of(
        [[empty.reseated(dict(zip(places, part, strict=True))) for part in (names[:5], names[5:])]]
    )
    borrowed = repair_plan(plan, 1, ["P4"], tolerance=200)
    assert borrowed.lineup(1, 1).steer in ("P5", "P9")
    assert borrowed.lineup(1, 2).steer
    assert "(boat 2, " in call_lines(borrowed.lineup(1, 1))[0]
    assert not repair_plan(plan, 1, ["P2", "P3"], tolerance=900).lineup(1, 2).changed


def test_someone_who_arrives_before_the_crew_is_told_gets_their_seat_back():
    lineup = in_order(crew("70E " * 12))
    repaired = repair(repair(lineup, ["P3"]), ["P6"])
    assert repair(edits.mark_present(repaired, "P3")).changed == ["4L"]
    assert repair(edits.mark_present(edits.mark_told(repaired), "P3")).place_of("P3") is None


def test_a_boat_without_its_drummer_still_gets_advice_on_its_sides():
    people = crew("70L 70R 70L 70R 90R 70L 50N 90L", P6={"can_drum": True})
    seating = {"1L": "P0", "1R": "P1", "2L": "P2", "2R": "P3", "drummer": "P6"}
    lineup = blank(people, boat="2 rows", trim="50kg").reseated(seating)
    repaired = repair(lineup, ["P6", "P1"])
    assert repaired.balance.left_right_error
    [advice] = [advice for advice in repaired.advice if advice.kind == "replace"]
    assert advice.seated == ("P7",)
    assert advice.balance.left_right == 0


@pytest.mark.parametrize("marked_first", [False, True])
def test_a_stroke_from_further_back_takes_over_though_that_is_a_move_more(marked_first):
    strokes = {name: {"stroke": True} for name in ("P0", "P6")}
    lineup = in_order(crew("70E " * 11, **strokes), tolerance=200)
    repaired = repair(edits.mark_missing(lineup, "P0")) if marked_first else repair(lineup, ["P0"])
    assert repaired.changed == ["1L", "4L"]
    assert repaired.seats["1L"] == "P6"
    assert "P1 strokes, and is not marked as a stroke." in dump(repaired)["notes"]


def test_nobody_moves_for_a_stroke_that_the_boat_did_not_have():
    lineup = in_order(crew("70E " * 11, P6={"stroke": True}), tolerance=200)
    assert repair(lineup, ["P0"]).changed == ["1L"]


def test_people_change_boats_where_that_brings_one_within_tolerance_and_nowhere_else():
    def repaired(reserve):
        people = crew(f"80L 60R 60L 80R 80L 60R 80L 80R {reserve}L")
        empty = blank(people, 2, boat="2 rows", balance="sums")
        boats = [
            empty.reseated(dict(zip(empty.seats, (f"P{n}" for n in range(at, at + 4)), strict=True)))
            for at in (0, 4)
        ]
        return repair_plan(Plan.of([boats]), 1, ["P0"]).heats[0].boats

    assert [checker.error(dump(boat)) for boat in repaired(60)] == [0, 0]
    assert set(repaired(110)[1].paddlers) == {"P4", "P5", "P6", "P7"}


def test_a_club_with_hundreds_of_reserves_is_repaired_in_trim_with_few_moves():
    """No stroke is as heavy as the one who goes missing, so the search must move people."""
    lineup = seat(blank_lineup(1500, 500))
    heaviest = max(lineup.strokes, key=lambda name: lineup.by_name[name].weight)
    repaired = repair(lineup, [heaviest])
    assert not checker.error(dump(repaired))
    assert len(repaired.strokes) == 2
    assert 1 < len(repaired.changed) <= 4
