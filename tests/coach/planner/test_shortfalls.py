"""A short race stays named, whatever happens to the day, and with its fix wherever that still holds."""

import pytest

from dbpartition.coach import edits, storage
from dbpartition.coach.model.race import Entry
from dbpartition.coach.planner import adjust_plan, repair_plan
from dbpartition.coach.regatta import delayed, rescheduled
from tests.coach.planner.crews import club, dump
from tests.coach.planner.test_regatta import STEER, day


@pytest.fixture(scope="module")
def one_steer():
    """R2 and R3 are too close to share the only steer."""
    return day(club(9, P8=STEER), "08:00", "09:00", "09:10", "11:00")


def unsteered(plan):
    [title] = (lineup.title for _, _, lineup in plan.to_race() if not lineup.steer)
    return title


@pytest.mark.parametrize(
    ("heat", "minutes", "starts"),
    [(1, 10, "09:10 09:20 09:30"), (2, 40, "09:40 09:50 10:00"), (1, -10, "08:50 09:00 09:10")],
)
def test_a_delay_moves_the_fix_with_the_races(one_steer, heat, minutes, starts):
    late = delayed(one_steer, heat, minutes)
    second, third, fixed = starts.split()
    assert late.shortfalls[0].startswith(f"R2 ({second}) and R3 ({third}) start less than")
    assert late.shortfalls[0].endswith(f"Smallest fix: start R3 ({third}) at {fixed}.")
    assert late.shortfalls == repair_plan(late, heat, time_limit=2).shortfalls


@pytest.mark.parametrize(
    "change",
    [
        lambda plan: delayed(plan, 3, 5),
        lambda plan: delayed(plan, 2, -10),
        lambda plan: rescheduled(plan, 1, {2: "09:05"}),
        lambda plan: rescheduled(plan, 1, {}, scratched=[4]),
        lambda plan: edits.bench(plan, plan.lineup(1).paddlers[0]),
    ],
)
def test_a_race_is_still_named_when_its_fix_lapses(one_steer, change):
    changed = change(one_steer)
    [line] = changed.shortfalls
    assert line.startswith(f"Short of paddlers or of a steer: {unsteered(changed)}. A repair")
    assert storage.from_dict(dump(changed)).shortfalls == (line,)


def test_a_race_added_elsewhere_leaves_the_fix(one_steer):
    added = rescheduled(one_steer, 1, {}, added=[Entry(name="Extra", time="15:00")])
    assert adjust_plan(added, 1, time_limit=2).shortfalls == one_steer.shortfalls


def test_a_race_that_a_repair_would_now_fill_says_so(one_steer):
    apart = rescheduled(one_steer, 1, {3: "10:00"}, added=[Entry(name="Extra", time="15:00")])
    adjusted = adjust_plan(apart, 1, time_limit=2)
    [line] = adjusted.shortfalls
    assert line.endswith(f"free to fill {unsteered(adjusted)}. Smallest fix: repair again.")
    assert not repair_plan(adjusted, 1, time_limit=2).shortfalls


def test_a_race_that_has_been_raced_needs_no_fix(one_steer):
    assert not one_steer.with_boats(one_steer.grid, 3).shortfalls


def test_a_race_that_is_short_for_another_reason_has_its_own_fix():
    races = [{"time": "09:00", "team": "A"}, {"time": "09:10", "team": "B"}]
    plan = day(club(9, P8=STEER), *races)
    added = rescheduled(plan, 1, {}, added=[Entry(name="Extra", time="15:00", team="C")])
    *_, lent = repair_plan(added, 1, time_limit=2).shortfalls
    assert lent.startswith("Those who could fill Extra (15:00) have other races. Smallest fix: make P")


def test_an_added_race_is_not_said_to_lack_people_whom_its_neighbour_could_lend():
    plan = day(club(10, P8=STEER, P9=STEER), {"time": "12:00", "rows": 3})
    added = rescheduled(plan, 1, {}, added=[Entry(name="Cup", time="12:05", rows=3, team="B")])
    adjusted = adjust_plan(added, 1, time_limit=2)
    assert adjusted.lineup(1).seating == plan.lineup(1).seating
    [lent] = adjusted.shortfalls
    assert lent.startswith("Those who could fill Cup (12:05) have other races. Smallest fix: make P")
