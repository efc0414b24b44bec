"""The thesis's supervised pre-training, as a callback for stock ``DQN``."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch as th
from stable_baselines3.common.callbacks import BaseCallback
from torch.nn.functional import cross_entropy

from dbpartition.agents.demonstrations import Demonstrations, demonstrations
from dbpartition.envs.observations import pictures


class WarmStart(BaseCallback):
    """Before reinforcement learning, fits the Q-network as a classifier of a teacher's swaps.

    The epochs done are saved with the model, so a resumed run does not repeat them. A run that is
    shorter than ``for_timesteps``, such as a trial with ``-n``, shortens the warm start in proportion.
    """

    def __init__(
        self,
        teacher: str = "heuristic",
        per_class: int = 25_000,
        epochs: int = 120,
        learning_rate: float = 1e-3,
        batch_size: int = 512,
        for_timesteps: float = 1,
    ) -> None:
        super().__init__()
        self.teacher = teacher
        self.per_class = per_class
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.for_timesteps = for_timesteps
        self.go_on: Callable[[str], bool] = lambda status: True

    def _on_training_start(self) -> None:
        model: Any = self.model
        share = min(1.0, model._total_timesteps / self.for_timesteps) ** 0.5
        epochs, per_class = max(1, round(self.epochs * share)), max(10, round(self.per_class * share))
        if getattr(model, "warm_started", False):
            return
        self.go_on(f"collecting demonstrations from the {self.teacher} teacher")
        puzzle = model.env.get_attr("puzzle", 0)[0]
        generator = puzzle.generator_of(puzzle.kinds[0], puzzle.seats)
        training, testing = demonstrations(
            self.teacher, generator, puzzle.rules, per_class, model.seed or 0, puzzle.goal
        )
        # Its own optimiser: moments gathered on this loss would misdirect the first Q-learning steps.
        optimiser = model.policy.optimizer_class(model.q_net.parameters(), lr=self.learning_rate)
        for epoch in range(getattr(model, "warm_start_epochs", 0), epochs):
            status = f"warm start, epoch {epoch + 1} of {epochs}"
            if not (self._pass("train", training, status, optimiser) and self._pass("test", testing, status)):
                return
            model.warm_start_epochs = epoch + 1
            model.q_net_target.load_state_dict(model.q_net.state_dict())
            self.logger.record("warm_start/epoch", epoch + 1)
            self.logger.dump(epoch + 1)
        model.warm_started = True

    def _pass(
        self, name: str, examples: Demonstrations, status: str, optimiser: th.optim.Optimizer | None = None
    ) -> bool:
        model: Any = self.model
        order = np.random.permutation(len(examples.actions))
        losses, hits = 0.0, 0
        for at in range(0, len(order), self.batch_size):
            if not self.go_on(status):
                return False
            rows = order[at : at + self.batch_size]
            labels = th.as_tensor(examples.actions[rows], device=model.device)
            with th.set_grad_enabled(optimiser is not None):
                logits = model.q_net(th.as_tensor(pictures(examples.boats[rows]), device=model.device))
                loss = cross_entropy(logits, labels)
            if optimiser:
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
            losses += loss.item() * len(rows)
            hits += int((logits.argmax(dim=1) == labels).sum())
        self.logger.record(f"warm_start/{name}_loss", losses / len(order))
        self.logger.record(f"warm_start/{name}_accuracy", hits / len(order))
        return True

    def _on_step(self) -> bool:
        return True
