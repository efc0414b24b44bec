"""Q(λ) for a network whose weights suit any puzzle."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import gymnasium
import numpy as np
import torch as th
from torch.nn.functional import binary_cross_entropy_with_logits

from dbpartition.core.errors import InputError
from dbpartition.envs.dealing import goal_standings
from dbpartition.envs.puzzle import Puzzle
from dbpartition.learn.iterative import Hand, IterativeAlgorithm, deal_hands
from dbpartition.learn.networks.swap_network import Tensors
from dbpartition.learn.networks.swap_policy import SwapNetworkPolicy
from dbpartition.learn.q_lambda.episodes import play_hand, returns

_WIDEST_TOLERANCE = 90
_DRAWS = 12
"""How often an iteration picks a size, a generator and rules. With few, the network follows the latest picks."""


class QLambda(IterativeAlgorithm):
    """Each iteration plays ``boats`` boats, then fits batches from the last ``window`` iterations.

    The boats come in turn from the environment's puzzle and from ``more_puzzles``, each an ``env`` id with its
    settings and, if wanted, its own number of ``boats``. Each swap is fitted about ``reuse`` times. During the
    first share ``easing`` of training, iterations are short, exploring is keener, and tolerances of up to
    90 lb give early rewards. ``num_timesteps`` counts swaps.
    """

    policy: SwapNetworkPolicy  # type: ignore[assignment]
    needs = SwapNetworkPolicy  # type: ignore[assignment]

    def __init__(
        self,
        policy: Any,
        env: Any,
        learning_rate: Any = 5e-3,
        more_puzzles: Sequence[dict[str, Any]] = (),
        boats: int = 256,
        window: int = 30,
        reuse: float = 8,
        batch_size: int = 256,
        gamma: float = 0.8,
        trace: float = 0.5,
        epsilon: float = 0.05,
        easing: float = 0.1,
        _init_setup_model: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(policy, env, learning_rate, support_multi_env=True, **kwargs)
        self.more_puzzles = list(more_puzzles)
        self.boats = boats
        self.window = window
        self.reuse = reuse
        self.batch_size = batch_size
        self.gamma = gamma
        self.trace = trace
        self.epsilon = epsilon
        self.easing = easing
        self.buffer_size = 10_000  # It is unused here, and spares ``DQN.load`` of this zip gigabytes.
        self.turns = 0
        if _init_setup_model:
            self._setup_model()

    def _setup_model(self) -> None:
        super()._setup_model()
        self._others = [_puzzle_of(settings, self.boats) for settings in self.more_puzzles]
        self._memory: deque[list[Tensors]] = deque(maxlen=self.window)

    def _excluded_save_params(self) -> list[str]:
        return [*super()._excluded_save_params(), "_others", "_memory"]

    def _get_torch_save_params(self) -> tuple[list[str], list[str]]:
        return ["policy", "policy.optimizer"], []

    def iterate(self, rng: np.random.Generator) -> int:
        puzzles = [(self.puzzle, self.boats), *self._others]
        puzzle, count = puzzles[self.turns % len(puzzles)]
        self.turns += 1
        warmth = min(1.0, (1 - self._current_progress_remaining) / self.easing) if self.easing else 1.0
        count = math.ceil(count * max(warmth, 0.125))
        max_swaps = math.ceil(puzzle.max_swaps * max(warmth, 0.3))
        network, played = self.policy.features_extractor, []
        for hand in deal_hands(puzzle, rng, count, max(16, count // _DRAWS)):
            network.check_plays(type(self.policy).__name__, hand.boats, hand.rules)
            dealt = _eased(puzzle, hand, rng) if rng.random() < 2 - 2 * warmth else hand
            steps = play_hand(network, dealt, max_swaps, self.epsilon * (4 - 3 * warmth), rng)
            if len(steps) > 1:
                kept = zip(*(step.kept for step in steps[:-1]), strict=True)
                targets = np.concatenate(returns(steps, self.gamma, self.trace))
                played.append((*map(th.cat, kept), *network.tensors(targets)))
        self._memory.append(played)
        swaps = sum(len(hand[0]) for hand in played)
        if swaps:
            self._fit(math.ceil(swaps * self.reuse / self.batch_size), rng)
        return swaps

    def _fit(self, batches: int, rng: np.random.Generator) -> None:
        """A batch has one shape, which is that of one size or of one number of gauges."""
        by_shape = defaultdict(list)
        for hand in chain.from_iterable(self._memory):
            by_shape[hand[0].shape[1:]].append(hand)
        pools = [list(map(th.cat, zip(*hands, strict=True))) for hands in by_shape.values()]
        sizes = np.array([len(pool[0]) for pool in pools])
        self._update_learning_rate(self.policy.optimizer)
        for pool in rng.choice(len(pools), batches, p=sizes / sizes.sum()):
            rows = th.as_tensor(rng.integers(sizes[pool], size=self.batch_size), device=self.device)
            *kept, targets = (part.index_select(0, rows) for part in pools[pool])
            loss = binary_cross_entropy_with_logits(self.policy.features_extractor.judge(*kept), targets)
            self.policy.optimizer.zero_grad()
            loss.backward()
            self.policy.optimizer.step()
        self.logger.record_mean("train/loss", loss.item())


def _puzzle_of(settings: dict[str, Any], boats: int) -> tuple[Puzzle, int]:
    if not isinstance(settings, dict) or not str(settings.get("env")).startswith("DragonBoat"):
        raise InputError(
            f"Each of more_puzzles names an env, such as DragonBoat-v0, and this is {settings!r:.60}."
        )
    given = dict(settings)
    env_id, count = given.pop("env"), given.pop("boats", boats)
    if given.get("reward", "sparse") != "sparse":
        raise InputError("q_lambda works with the sparse reward only, and one of more_puzzles has another.")
    return Puzzle.of(gymnasium.spec(env_id).kwargs | given), count


def _eased(puzzle: Puzzle, hand: Hand, rng: np.random.Generator) -> Hand:
    if hand.rules.gauges is not None:
        return hand
    rules = replace(hand.rules, relaxation=float(int(_WIDEST_TOLERANCE * rng.random() ** 2)))
    return Hand(hand.boats, rules, goal_standings(puzzle, hand.boats, rules))
