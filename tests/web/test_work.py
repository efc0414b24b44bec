"""Opening files, and the slow jobs, without a browser."""

import asyncio
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from dbpartition.cli.catalogue import load_agent
from dbpartition.coach import edits, planner, storage
from dbpartition.coach.instructions import empty_lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.roster import read_roster
from dbpartition.core.errors import InputError
from dbpartition.web import jobs
from dbpartition.web.desk import Desk
from dbpartition.web.markup import gauges
from dbpartition.web.tab import Editor, Tab
from dbpartition.web.wording import for_editor
from dbpartition.web.work import Upload, opened
from dbpartition.web.worker import Worker
from tests.web.boats import club, eight

SAMPLES = Path(__file__).parents[1] / "coach" / "roster" / "samples"


def sample(name, current=None):
    return opened(Upload(name, (SAMPLES / name).read_bytes()), current)


def work_on(saved):
    return opened(Upload("saved.json", storage.to_json(saved).encode()))


def quiet(done, total):
    pass


def test_a_roster_without_weights_opens_with_none_invented():
    lineup = sample("federation-export.csv").saved
    assert {person.weight for person in lineup.people} == {None}
    assert lineup.rules.rows == 10


def test_a_chart_without_weights_joins_the_open_roster_or_says_why_not():
    roster = sample("role-column-lb.csv")
    joined = sample("seat-chart.csv", roster).saved
    assert joined.seating == sample("seat-chart.csv").saved.seating
    assert [p.weight for p in joined.people] == [p.weight for p in roster.saved.people]
    assert "does not fit" in sample("seat-chart.csv", work_on(eight())).reading.notes[0]


def test_seating_gives_what_the_command_line_gives():
    expected = planner.seat(empty_lineup(read_roster("club.csv", data=club(9))))
    assert jobs.seat(quiet, opened(Upload("club.csv", club(9))), 1, 1) == expected


def test_seating_after_a_repair_goes_back_to_the_tight_tolerance():
    work = work_on(eight())
    repaired = jobs.repair(quiet, work, 1, ["Bob"], None)
    seated = jobs.seat(quiet, work.replace(saved=repaired), 1, 1)
    assert (repaired.rules.tolerance, seated.rules.tolerance, seated.missing) == (5, 1, ("Bob",))


def test_planning_again_keeps_people_out_of_the_heats_that_they_miss():
    plan = edits.mark_missing(Plan.of([[eight()]] * 2), "Bob", heat=1, last=1)
    again = jobs.seat(quiet, work_on(edits.mark_missing(plan, "Cat", heat=2)), 3, 1)
    racing = {name: [h for h, _, boat in again.lineups() if boat.place_of(name)] for name in ("Bob", "Cat")}
    assert racing == {"Bob": [2, 3], "Cat": [1]}


@pytest.mark.parametrize("agent", ["exact", "greedy"])
def test_each_frame_of_a_show_is_one_swap_on(agent):
    show = jobs.watch(quiet, edits.lock(eight(), "Bob"), load_agent, agent, False)
    assert show.frames[0].seating == eight().seating
    for swap, before, after in zip(show.swaps, show.frames, show.frames[1:], strict=False):
        assert {place for place, _ in after.seating.items() - before.seating.items()} == set(swap)
    assert eight().balance.error > show.frames[-1].balance.error >= show.least_error


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda boat: edits.bench(boat, "Bob"), "nobody sits at 1R"),
        (lambda boat: edits.update_rules(boat, rows=5), "4, 6, 8 or 10 rows"),
        (lambda boat: edits.set_weight(boat, "Bob", None), "no weight for Bob"),
    ],
)
def test_a_boat_that_no_agent_can_play_gets_the_reason(change, message):
    with pytest.raises(InputError, match=message):
        jobs.watch(quiet, change(eight()), load_agent, "exact", False)


@pytest.mark.parametrize(
    ("trim", "towards_bow", "inside"), [(0, True, False), (70.9, False, True), (72, False, False)]
)
def test_a_needle_is_in_the_band_just_when_its_axis_is_within_tolerance(trim, towards_bow, inside):
    gauge = gauges(edits.update_rules(eight(), trim=trim))[1]
    assert (gauge.needle < 50, abs(gauge.needle - 50) <= gauge.band / 2, gauge.good) == (
        towards_bow,
        inside,
        inside,
    )


@pytest.mark.parametrize(
    ("data", "answers"),
    [
        (b"name,weight\nAl,105\nBo,110\n", {}),
        (b"name,weight (kg)\nAl,70\n", {"unit": "lb"}),
        (b"name,weight (kg)\nAl,70\n", {"sheet": "2"}),
        (b"name,weight (kg)\nAl,70\n", {"columns": ("side",)}),
        (b"colour,shape\nred,round\n", {}),
        (b"Al,70\nBo,80\n", {}),
        (b"name,seat,heat\nAl,1L,1\nAl,1R,2\n", {}),
    ],
)
def test_advice_names_controls_and_not_options(data, answers):
    with pytest.raises(InputError, match="--") as raised:
        opened(Upload("club.csv", data, **answers))
    assert "--" not in for_editor(raised.value)


def test_an_answer_to_a_boat_that_has_changed_since_is_dropped(tmp_path, monkeypatch):
    desk, moved = Desk(tmp_path / "work.json"), edits.swap(eight(), "1R", "2R")
    desk.commit("Open", work_on(eight()))

    async def run(*arguments):
        desk.commit("Move", desk.work.replace(saved=moved))
        return edits.bench(eight(), "Ann")

    monkeypatch.setattr("dbpartition.web.tab.ui", SimpleNamespace(context=SimpleNamespace(client=None)))
    tab = Tab(Editor(desk, SimpleNamespace(run=run), None), lambda: None)
    with pytest.raises(InputError, match="overtaken"):
        asyncio.run(tab.solve("Seating", "Seat", jobs.seat))
    assert desk.work.saved == moved


def test_a_worker_that_dies_is_reported_and_replaced():
    async def jobs_in_turn(worker):
        first = asyncio.create_task(worker.run("Seating", lambda progress: os._exit(1)))
        await asyncio.sleep(0)
        with pytest.raises(InputError, match="Seating is still under way"):
            await worker.run("Repairing", jobs.repair)
        with pytest.raises(InputError, match="ended unexpectedly"):
            await first
        return await worker.run("Repairing", jobs.repair, work_on(eight()), 1, ["Bob"], None)

    worker = Worker()
    try:
        assert asyncio.run(jobs_in_turn(worker)) == planner.repair(eight(), ["Bob"])
    finally:
        worker.close()
