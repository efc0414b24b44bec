"""The thesis's supervised pre-training, as a callback for stock ``DQN`` and other models with discrete actions."""

import pkgutil
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
import torch as th
from gymnasium import spaces
from stable_baselines3.common.callbacks import BaseCallback
from torch.nn.functional import cross_entropy

from dbpartition.agents.demonstrations import TRAINING_SHARE, demonstrations
from dbpartition.core.boats import Ints
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent
from dbpartition.envs.episodes import shown_episodes
from dbpartition.envs.observations import Observations, pictures
from dbpartition.envs.puzzle import Puzzle
from dbpartition.learn.networks.description import MASKED
from dbpartition.learn.networks.outputs import action_logits, has_values

USUAL_EPISODES = 2000


class Examples(NamedTuple):
    observations: Observations
    actions: Ints


class WarmStart(BaseCallback):
    """Before reinforcement learning, fits the network as a classifier of a teacher's swaps.

    ``teacher`` is any agent, or what ``--agent`` would call one. On the thesis's picture it gives ``per_class``
    examples of every action. Elsewhere, or if ``episodes`` is given, it plays so many boats. A Minari
    ``dataset``, or its id or folder, takes the teacher's place.

    The epochs done are saved with the model, so a resumed run does not repeat them. A run that is
    shorter than ``for_timesteps``, such as a trial with ``-n``, shortens the warm start in proportion.
    """

    def __init__(
        self,
        teacher: str | Agent | None = None,
        per_class: int = 25_000,
        epochs: int = 120,
        learning_rate: float = 1e-3,
        batch_size: int = 512,
        for_timesteps: float = 1,
        episodes: int | None = None,
        dataset: Any = None,
        trust: bool = False,
    ) -> None:
        super().__init__()
        if dataset is not None and (teacher is not None or episodes is not None):
            raise InputError("A warm start from a dataset takes no teacher and no episodes.")
        if not (teacher is None or isinstance(teacher, str | Agent)):
            raise InputError(
                f"A teacher is an agent or its name, not {teacher!r:.60}. Put a model in an SB3Agent."
            )
        sizes = (
            per_class,
            epochs,
            learning_rate,
            batch_size,
            for_timesteps,
            1 if episodes is None else episodes,
        )
        if not all(isinstance(size, int | float) and size > 0 for size in sizes):
            raise InputError("Every number of a warm start must be above 0.")
        self.teacher = "heuristic" if teacher is None else teacher
        self.per_class = per_class
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.for_timesteps = for_timesteps
        self.episodes = episodes
        self.dataset = dataset
        self.trust = trust
        self.go_on: Callable[[str], bool] = lambda status: True

    def _on_training_start(self) -> None:
        model: Any = self.model
        if getattr(model, "warm_started", False):
            return
        share = min(1.0, model._total_timesteps / self.for_timesteps) ** 0.5
        epochs, puzzle = max(1, round(self.epochs * share)), model.env.get_attr("puzzle", 0)[0]
        self._check_model(puzzle)
        self.go_on("collecting demonstrations")
        training, testing = self._examples(puzzle, share)
        normaliser = model.get_vec_normalize_env()
        if normaliser and normaliser.norm_obs:
            normaliser.obs_rms.update(training.observations)
        # Its own optimiser: moments gathered on this loss would misdirect the first Q-learning steps.
        optimiser = model.policy.optimizer_class(model.policy.parameters(), lr=self.learning_rate)
        for epoch in range(getattr(model, "warm_start_epochs", 0), epochs):
            status = f"warm start, epoch {epoch + 1} of {epochs}"
            if not (self._pass("train", training, status, optimiser) and self._pass("test", testing, status)):
                return
            model.warm_start_epochs = epoch + 1
            for name in ("q_net", "quantile_net"):
                if hasattr(model, f"{name}_target"):
                    getattr(model, f"{name}_target").load_state_dict(getattr(model, name).state_dict())
            self.logger.record("warm_start/epoch", epoch + 1)
            self.logger.dump(epoch + 1)
        model.warm_started = True

    def _check_model(self, puzzle: Puzzle) -> None:
        policy = self.model.policy
        is_actor = hasattr(policy, "get_distribution") and not hasattr(policy, "lstm_actor")
        if not (has_values(policy) or is_actor):
            raise InputError(
                f"A warm start fits a Q-network or an actor with no memory, not {type(policy).__name__}."
            )
        own = puzzle.observation_space().shape, spaces.Discrete(len(puzzle.swaps))
        if (self.model.observation_space.shape, self.model.action_space) != own:
            raise InputError(
                "A warm start shows the environment's own observations and actions, which a wrapper changes."
            )

    def _examples(self, puzzle: Puzzle, share: float) -> tuple[Examples, Examples]:
        """For training and for testing. A shortened run asks its teacher for a ``share`` of them."""
        if self.dataset is not None:
            from dbpartition.envs.datasets import read_dataset  # Minari is slow to import.

            return _split(read_dataset(self.dataset, puzzle), "The data set has fewer than two episodes.")
        teacher: Any = self.teacher
        if isinstance(teacher, str):
            teacher = pkgutil.resolve_name("dbpartition.cli.catalogue:load_agent")(teacher, self.trust)
        seed = self.model.seed or 0
        if self.episodes or puzzle.race or puzzle.any_size:
            count = max(10, round((self.episodes or USUAL_EPISODES) * share))
            episodes = shown_episodes(teacher, puzzle, count, seed)
            return _split(
                ((episode.observations[:-1], episode.actions) for episode in episodes if episode.succeeded),
                "The teacher hardly ever solves such boats. Give them a relaxation, or the goal best.",
            )
        generator, per_class = (
            puzzle.generator_of(puzzle.kinds[0], puzzle.seats),
            max(10, round(self.per_class * share)),
        )
        training, testing = demonstrations(teacher, generator, puzzle.rules, per_class, seed, puzzle.goal)
        return Examples(pictures(training.boats), training.actions), Examples(
            pictures(testing.boats), testing.actions
        )

    def _pass(
        self, name: str, examples: Examples, status: str, optimiser: th.optim.Optimizer | None = None
    ) -> bool:
        model: Any = self.model
        normaliser = model.get_vec_normalize_env()
        order = np.random.permutation(len(examples.actions))
        losses, hits = 0.0, 0
        for at in range(0, len(order), self.batch_size):
            if not self.go_on(status):
                return False
            rows = order[at : at + self.batch_size]
            shown = (
                normaliser.normalize_obs(examples.observations[rows])
                if normaliser
                else examples.observations[rows]
            )
            labels = th.as_tensor(examples.actions[rows], device=model.device)
            with th.set_grad_enabled(optimiser is not None):
                logits = action_logits(model.policy, th.as_tensor(shown, device=model.device))
                # A swap that the network masks can teach it nothing.
                is_open = logits.gather(1, labels[:, None])[:, 0] > MASKED / 2
                loss = (cross_entropy(logits, labels, reduction="none") * is_open).mean()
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


def _split(episodes: Iterable[tuple[Observations, Ints]], too_few: str) -> tuple[Examples, Examples]:
    """70/30 by episode, so that no boat is on both sides."""
    kept = [episode for episode in episodes if len(episode[1])]
    if len(kept) < 2:
        raise InputError(too_few)
    order = np.random.default_rng(0).permutation(len(kept))
    training, testing = (
        Examples(*(np.concatenate([kept[episode][part] for episode in own]) for part in (0, 1)))
        for own in np.split(order, [int(TRAINING_SHARE * len(kept))])
    )
    return training, testing
