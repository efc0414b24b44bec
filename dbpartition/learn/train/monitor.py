"""Watching over a training: learning curves, checkpoints, progress, and stopping when asked."""

import json
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import KVWriter, Logger, TensorBoardOutputFormat

from dbpartition.agents.proofs import Effort, prove
from dbpartition.agents.rollout import Rollout
from dbpartition.core.boats import Boats, Floats, Ints
from dbpartition.core.generators import VALIDATION, stream
from dbpartition.core.measures import NOISE
from dbpartition.core.scores import within_two
from dbpartition.core.swaps import Swaps
from dbpartition.envs.dealing import goal_standings
from dbpartition.envs.puzzle import Puzzle
from dbpartition.learn.load.trusted import player_for
from dbpartition.learn.networks.swap_scorer import ScorerPolicy
from dbpartition.learn.players.swaps import SwapPlayer
from dbpartition.learn.players.wrappers import Wrappers

CHECKPOINT_SECONDS = 60
CURVE_POINTS = 40
LEAST_SPACING = 5000  # Steps between points, so that a short run is not mostly validation.
VALIDATION_BOATS = 1000
_QUICK = Effort(width=32, work=0.1, tries=300_000)


def score_in_words(puzzle: Puzzle, scored: float, solved: float) -> str:
    return f"{scored:.1%} within two, {solved:.1%} {'solved' if puzzle.goal == 'solved' else 'at their best'}"


class _CurveWriter(KVWriter):
    """Appends a JSON line a point, so that a resumed run adds to its curves."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def write(self, key_values: dict[str, Any], key_excluded: dict[str, Any], step: int = 0) -> None:
        numbers = {
            key: float(value)
            for key, value in key_values.items()
            if isinstance(value, int | float | np.number)
        }
        with self._path.open("a") as curves:
            curves.write(json.dumps({"step": step, **numbers}) + "\n")

    def close(self) -> None:
        pass


class _Validation(NamedTuple):
    """Boats, the standing at which each episode succeeds, and the best known standing and swaps to it."""

    boats: Boats
    enough: Floats
    best: Floats
    fewest: Ints

    @classmethod
    def of(cls, puzzle: Puzzle, boats: Boats) -> "_Validation":
        answers = [proof.swaps for proof in prove(boats, puzzle.rules, _QUICK)]
        best, fewest = puzzle.rules.standing(boats.after(answers)), np.array(list(map(len, answers)))
        return cls(boats, goal_standings(puzzle, boats, puzzle.rules), best, fewest)


class Monitor(BaseCallback):
    """Plays validation boats at even steps, and saves a checkpoint every minute."""

    def __init__(
        self,
        workplace: Path,
        puzzle: Puzzle,
        wrappers: Wrappers | None,
        save: Callable[[], None],
        report: Callable[[float, str], bool],
    ) -> None:
        super().__init__()
        self.stopped = False
        self._workplace = workplace
        self._puzzle = puzzle
        self._wrappers = wrappers
        self._save = save
        self._report = report
        self._status = ""
        self._rewarded: int | None = None
        """Steps with a reward since the last point. It stays None under an algorithm that plays in its own way."""
        self._saved = time.monotonic()
        self._clocks = self._read_clocks()
        kinds = list(product(sorted(set(puzzle.sizes)), dict.fromkeys(puzzle.kinds)))
        costliness = 8 if puzzle.race else 2 if puzzle.any_size else 1
        count = max(1, VALIDATION_BOATS // len(kinds) // costliness)
        hands = [
            puzzle.generator_of(kind, size)(stream(VALIDATION, 0), count, puzzle.rules)
            for size, kind in kinds
        ]
        self._validation = [_Validation.of(puzzle, boats) for boats in hands]

    def make_logger(self) -> Logger:
        folder = str(self._workplace)
        return Logger(
            folder, [TensorBoardOutputFormat(folder), _CurveWriter(self._workplace / "curves.jsonl")]
        )

    def go_on(self, status: str = "") -> bool:
        """Do what is due, and say whether training should continue."""
        before, self._clocks = self._clocks, self._read_clocks()
        for name, reading in self._clocks.items():
            vars(self.model)[name] = getattr(self.model, name, 0.0) + reading - before[name]
        if time.monotonic() - self._saved > CHECKPOINT_SECONDS:
            self._save()
            self._saved = time.monotonic()
        self.stopped = self.stopped or not self._report(self._share(), status or self._status)
        return not self.stopped

    def _read_clocks(self) -> dict[str, float]:
        return {"seconds": time.monotonic(), "cpu_seconds": time.process_time()}

    def _share(self) -> float:
        return min(1.0, self.model.num_timesteps / self.model._total_timesteps)

    def _on_training_start(self) -> None:
        self._spacing = max(LEAST_SPACING, self.model._total_timesteps // CURVE_POINTS)
        self._point = self.model.num_timesteps // self._spacing

    def _on_rollout_start(self) -> None:
        if (point := self.model.num_timesteps // self._spacing) > self._point:
            self._point = point
            self._record()

    def _on_step(self) -> bool:
        if (rewards := self.locals.get("rewards")) is not None:
            self._rewarded = (self._rewarded or 0) + int(np.count_nonzero(rewards))
        return self.go_on()

    def _on_training_end(self) -> None:
        if not self.stopped:
            self.go_on()
            self._record()
            self.go_on()  # The bar ends on the final score.
            self.stopped = False

    def _record(self) -> None:
        self._validate()
        for key, name in (("r", "score"), ("l", "swaps")):
            if episodes := self.model.ep_info_buffer:
                self.logger.record(f"train/{name}", np.mean([episode[key] for episode in episodes]))
        if self._rewarded is not None:
            self.logger.record("train/rewarded", self._rewarded)
            self._rewarded = 0
        for name in self._clocks:
            self.logger.record(f"time/{name}", getattr(self.model, name, 0.0))
        self.logger.dump(self.model.num_timesteps)

    def _validate(self) -> None:
        rules = self._puzzle.rules
        solved, scored, solvable, swaps = [], [], [], []
        for boats, enough, best, fewest in self._validation:
            answers = self._play(boats, enough)
            standings, lengths = rules.standing(boats.after(answers)), np.array(list(map(len, answers)))
            hits = standings <= enough + NOISE
            solved += hits.tolist()
            scored += within_two(standings, lengths, best, fewest).tolist()
            solvable += (best <= enough + NOISE).tolist()
            swaps += lengths[hits].tolist()
        shares = {"solved": np.mean(solved), "within_two": np.mean(scored), "solvable": np.mean(solvable)}
        for name, share in shares.items():
            self.logger.record(f"test/{name}", share)
        if swaps:
            self.logger.record("test/swaps", np.mean(swaps))
        self._status = score_in_words(self._puzzle, float(shares["within_two"]), float(shares["solved"]))

    def _play(self, boats: Boats, enough: Floats) -> list[Swaps]:
        policy, rules = self.model.policy, self._puzzle.rules
        if isinstance(policy, ScorerPolicy) and not self._wrappers:
            # Without any search, and no further than the goal, or watching would outlast the training.
            return Rollout(SwapPlayer(policy).score).play(boats, rules, enough)
        return player_for(policy, self._wrappers, "The policy").solve(boats, rules)
