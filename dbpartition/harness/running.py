"""Running agents on a suite. Nothing an agent says is believed: the harness replays its swaps.

It also cuts every answer at its best seating, so that no agent needs to know when to stop.
"""

import copy
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace

import numpy as np

from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.errors import InputError, blamed_on
from dbpartition.core.protocols import Agent
from dbpartition.core.replay import check_one_each, checked_answers
from dbpartition.core.swaps import Swaps
from dbpartition.core.tracks import Track, track_of
from dbpartition.harness.suites import Batch, Suite
from dbpartition.runtime.workers import Workers


@dataclass(frozen=True)
class Episodes:
    """One agent's judged answers, in the suite's order.

    ``errors`` is (boats, gauges), named by ``gauges``, and NaN where a boat lacks that gauge.
    A batch's time, by the clock and of the CPU, and its ``examined`` count are shared evenly among its boats;
    ``examined`` is NaN for an agent that keeps no count.
    """

    swaps: list[Swaps]
    standings: Floats
    legal: Flags
    gauges: tuple[str, ...]
    errors: Floats
    solved: Flags
    seconds: Floats
    cpu_seconds: Floats
    examined: Floats
    batched: bool
    track: Track

    @property
    def lengths(self) -> Ints:
        return np.array([len(swaps) for swaps in self.swaps])


def run_agents(
    agents: Mapping[str, Agent],
    suite: Suite,
    workers: Workers | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> dict[str, Episodes]:
    batches = suite.batches()
    tasks = [(name, agent, batch) for name, agent in agents.items() for batch in batches]
    parts: dict[int, Episodes] = {}
    for place, outcome in (workers or Workers()).outcomes(run_batch, tasks):
        if isinstance(outcome, InputError):
            raise outcome
        if isinstance(outcome, Exception):
            raise InputError(f"The agent {tasks[place][0]} failed: {outcome!r}") from outcome
        parts[place] = outcome
        progress(len(parts) / len(tasks))
    order = np.concatenate([batch.places for batch in batches]).argsort()
    return {
        name: _joined([parts[number * len(batches) + index] for index in range(len(batches))], order)
        for number, name in enumerate(agents)
    }


def run_batch(name: str, agent: Agent, batch: Batch) -> Episodes:
    places, boats, rules = batch
    batched, track = bool(getattr(agent, "batched", True)), track_of(agent)
    with _one_thread(), redirect_stdout(sys.stderr), blamed_on(f"The agent {name} failed"):
        if hasattr(agent, "examined"):
            agent.solve(boats[0], rules)  # Loads compiled code, which is no part of a boat's time.
        before = getattr(agent, "examined", np.nan)
        times, answers = [], []
        # The agent gets copies, so that nothing it does to them reaches the judging.
        for share in [copy.deepcopy(boats)] if batched else [boats[index] for index in range(len(boats))]:
            start, cpu_start = time.perf_counter(), time.process_time()
            given = agent.solve(share, rules)
            spent = time.perf_counter() - start, time.process_time() - cpu_start
            times += [np.divide(spent, len(share))] * len(share)
            check_one_each(name, given, share)
            answers += list(given)
    seconds, cpu_seconds = np.transpose(times)
    return replace(
        _judged(batch, checked_answers(name, answers, boats, rules, places)),
        seconds=seconds,
        cpu_seconds=cpu_seconds,
        examined=np.full(len(boats), (getattr(agent, "examined", np.nan) - before) / len(boats)),
        batched=batched,
        track=track,
    )


def replayed(suite: Suite, answers: list[Swaps]) -> Episodes:
    """Answers that were found earlier, in the suite's order."""
    parts = [_judged(group, [answers[place] for place in group.places]) for group in suite.groups]
    return _joined(parts, np.concatenate([group.places for group in suite.groups]).argsort())


def _judged(batch: Batch, swaps: list[Swaps]) -> Episodes:
    """Knowing nothing of how the answers were found."""
    final, rules = batch.boats.after(swaps), batch.rules
    return Episodes(
        swaps=swaps,
        standings=rules.standing(final),
        legal=rules.legal(final),
        gauges=rules.names,
        errors=rules.errors(final),
        solved=rules.solved(final),
        seconds=np.zeros(len(final)),
        cpu_seconds=np.zeros(len(final)),
        examined=np.full(len(final), np.nan),
        batched=False,
        track=Track.SEARCH,
    )


@contextmanager
def _one_thread() -> Iterator[None]:
    """Times are for one core, and sums come out the same here as on a worker."""
    if (torch := sys.modules.get("torch")) is None:
        yield
        return
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _joined(parts: list[Episodes], order: Ints) -> Episodes:
    swaps = [swaps for part in parts for swaps in part.swaps]
    arrays = {
        name: np.concatenate([getattr(part, name) for part in parts])[order]
        for name in ("standings", "legal", "solved", "seconds", "cpu_seconds", "examined")
    }
    gauges = tuple(dict.fromkeys(name for part in parts for name in part.gauges))
    errors = [np.full((len(part.swaps), len(gauges)), np.nan) for part in parts]
    for own, part in zip(errors, parts, strict=True):
        own[:, [gauges.index(name) for name in part.gauges]] = part.errors
    return Episodes(
        [swaps[place] for place in order],
        gauges=gauges,
        errors=np.concatenate(errors)[order],
        batched=parts[0].batched,
        track=parts[0].track,
        **arrays,
    )
