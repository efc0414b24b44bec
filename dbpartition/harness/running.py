"""Running agents on a suite. Nothing an agent says is believed: the harness replays its swaps."""

import copy
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dbpartition.agents.exact import ExactAgent
from dbpartition.core.boats import Floats
from dbpartition.core.errors import InputError, blamed_on
from dbpartition.core.protocols import Agent
from dbpartition.core.replay import checked_swaps
from dbpartition.core.rules import wrong_sided
from dbpartition.core.swaps import Phase, Swaps
from dbpartition.harness.suites import Batch, Suite
from dbpartition.runtime.workers import Workers


@dataclass(frozen=True)
class Episodes:
    """One agent's judged answers, in the suite's order.

    ``errors`` is (boats, 2), left-right then front-back. A batch's time and ``examined`` count are
    shared evenly among its boats; ``examined`` is NaN for an agent that keeps no count.
    """

    swaps: list[Swaps]
    legal: NDArray[np.bool_]
    errors: Floats
    solved: NDArray[np.bool_]
    seconds: Floats
    examined: Floats
    batched: bool

    @property
    def lengths(self) -> NDArray[np.int64]:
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


def optimum(suite: Suite, workers: Workers | None = None) -> Episodes:
    return run_agents({"exact": ExactAgent()}, suite, workers)["exact"]


def run_batch(name: str, agent: Agent, batch: Batch) -> Episodes:
    places, boats, rules = batch
    batched = bool(getattr(agent, "batched", True))
    with _one_thread(), redirect_stdout(sys.stderr), blamed_on(f"The agent {name} failed"):
        if hasattr(agent, "examined"):
            agent.solve(boats[0], rules)  # Loads compiled code, which is no part of a boat's time.
        before, seconds, answers = getattr(agent, "examined", np.nan), [], []
        # The agent gets copies, so that nothing it does to them reaches the judging.
        for share in [copy.deepcopy(boats)] if batched else [boats[index] for index in range(len(boats))]:
            start = time.perf_counter()
            given = agent.solve(share, rules)
            seconds += [(time.perf_counter() - start) / len(share)] * len(share)
            if not hasattr(given, "__len__") or len(given) != len(share):
                raise InputError(
                    f"The agent {name} must return a list of swaps for each of the {len(share)} boats."
                )
            answers += list(given)
    swaps = []
    for place, answer in zip(places, answers, strict=True):
        try:
            swaps.append(checked_swaps(answer, boats.paddlers))
            if rules.phase == Phase.FRONT_BACK and any(
                first % 2 != second % 2 for first, second in swaps[-1]
            ):
                raise InputError("The front-back phase has no swaps across the boat.")
        except InputError as error:
            raise InputError(f"The agent {name}, on boat {place}: {error}") from None
    final = boats.after(swaps)
    examined = np.full(len(boats), (getattr(agent, "examined", np.nan) - before) / len(boats))
    return Episodes(
        swaps,
        wrong_sided(final) == 0,
        rules.errors(final),
        rules.solved(final),
        np.array(seconds),
        examined,
        batched,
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


def _joined(parts: list[Episodes], order: NDArray[np.int64]) -> Episodes:
    swaps = [swaps for part in parts for swaps in part.swaps]
    arrays = {
        name: np.concatenate([getattr(part, name) for part in parts])[order]
        for name in ("legal", "errors", "solved", "seconds", "examined")
    }
    return Episodes([swaps[place] for place in order], batched=parts[0].batched, **arrays)
