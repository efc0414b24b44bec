"""Watching over a training: learning curves, checkpoints, progress, and stopping when asked."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import KVWriter, Logger, TensorBoardOutputFormat

from dbpartition.core.generators import VALIDATION, Generator, stream
from dbpartition.learn.description import Described
from dbpartition.learn.players import PicturePlayer
from dbpartition.learn.swap_player import SwapPlayer

CHECKPOINT_SECONDS = 60
CURVE_POINTS = 40
LEAST_SPACING = 5000  # Steps between points, so that a short run is not mostly validation.
VALIDATION_BOATS = 1000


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


class Supervisor(BaseCallback):
    """Plays validation boats at even steps, and saves a checkpoint every minute."""

    def __init__(
        self, workplace: Path, save: Callable[[], None], report: Callable[[float, str], bool]
    ) -> None:
        super().__init__()
        self._workplace, self._save, self._report = workplace, save, report
        self._status, self.stopped = "", False
        self._seen = self._saved = time.monotonic()

    def make_logger(self) -> Logger:
        folder = str(self._workplace)
        return Logger(
            folder, [TensorBoardOutputFormat(folder), _CurveWriter(self._workplace / "curves.jsonl")]
        )

    def go_on(self, status: str = "") -> bool:
        """Do what is due, and say whether training should continue."""
        now, model = time.monotonic(), vars(self.model)
        model["seconds"], self._seen = model.get("seconds", 0.0) + now - self._seen, now
        if now - self._saved > CHECKPOINT_SECONDS:
            self._save()
            self._saved = time.monotonic()
        self.stopped = self.stopped or not self._report(self._share(), status or self._status)
        return not self.stopped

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
        return self.go_on()

    def _on_training_end(self) -> None:
        if not self.stopped:
            self.go_on()
            self.stopped = False
            self._record()

    def _record(self) -> None:
        if isinstance(policy := self.model.policy, Described):
            self._validate(policy)
        for key, name in (("r", "score"), ("l", "swaps")):
            if episodes := self.model.ep_info_buffer:
                self.logger.record(f"train/{name}", np.mean([episode[key] for episode in episodes]))
        self.logger.record("time/seconds", vars(self.model)["seconds"])
        self.logger.dump(self.model.num_timesteps)

    def _validate(self, policy: Any) -> None:
        puzzle = self.training_env.get_attr("puzzle", 0)[0]
        player = SwapPlayer(policy) if puzzle.any_size else PicturePlayer([policy])
        solved, swaps = [], []
        for size in (sizes := sorted(set(puzzle.sizes))):
            draw = Generator(puzzle.generator, size, puzzle.drummer, puzzle.steer)
            boats = draw(
                stream(VALIDATION, 0), VALIDATION_BOATS // len(sizes) // (1 + puzzle.any_size), puzzle.rules
            )
            answers = player.solve(boats, puzzle.rules)
            solved += (hits := puzzle.rules.solved(boats.after(answers)).tolist())
            swaps += [len(answer) for answer, hit in zip(answers, hits, strict=True) if hit]
        self.logger.record("test/solved", np.mean(solved))
        if swaps:
            self.logger.record("test/swaps", np.mean(swaps))
        self._status = f"{np.mean(solved):.1%} solved"
