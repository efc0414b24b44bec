"""The slow jobs, with no worker."""

import pytest

from dbpartition.cli.catalogue import load_agent
from dbpartition.coach import edits, planner
from dbpartition.coach.instructions import empty_lineup
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.roster import read_roster
from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.editor.uploads import Upload
from tests.editor.boats import club, eight
from tests.editor.hands import first_opened, quiet


def test_seating_gives_what_the_command_line_gives():
    expected = planner.seat(empty_lineup(read_roster("club.csv", data=club(9))))
    assert jobs.seat(quiet, first_opened(Upload("club.csv", club(9))).document().plan, 1, 1).saved == expected


def test_one_tolerance_holds_for_repairing_and_seating():
    work = as_plan(edits.update_rules(eight(), tolerance=1))
    repaired = jobs.repair(quiet, work, 1, ["Bob"], None)
    seated = jobs.seat(quiet, repaired, 1, 1).lineup(1)
    assert repaired.lineup(1).rules.tolerance == 1
    assert seated.rules.tolerance == 1
    assert seated.missing == ("Bob",)


def test_planning_again_keeps_people_out_of_the_heats_that_they_miss():
    plan = edits.mark_missing(Plan.of([[eight()]] * 2), "Bob", heat=1, last=1)
    again = jobs.seat(quiet, edits.mark_missing(plan, "Cat", heat=2), 3, 1)
    racing = {name: [h for h, _, boat in again.lineups() if boat.place_of(name)] for name in ("Bob", "Cat")}
    assert racing == {"Bob": [2, 3], "Cat": [1]}


@pytest.mark.parametrize("agent", ["exact", "greedy"])
def test_each_step_of_a_solution_is_one_swap_on(agent):
    solution = jobs.watch(quiet, edits.lock(eight(), "Bob"), load_agent, agent, False)
    assert solution.steps[0].seating == eight().seating
    for swap, before, after in zip(solution.swaps, solution.steps, solution.steps[1:], strict=False):
        assert {place for place, _ in after.seating.items() - before.seating.items()} == set(swap)
    assert eight().balance.error > solution.steps[-1].balance.error >= solution.least_error


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda boat: edits.bench(boat, "Bob"), "nobody sits at 1R"),
        (lambda boat: edits.update_rules(boat, rows=5), "nobody sits at 5L and 5R"),
        (lambda boat: edits.set_weight(boat, "Bob", None), "no weight for Bob"),
    ],
)
def test_a_boat_that_no_agent_can_play_gets_the_reason(change, message):
    with pytest.raises(InputError, match=message):
        jobs.watch(quiet, change(eight()), load_agent, "exact", False)
