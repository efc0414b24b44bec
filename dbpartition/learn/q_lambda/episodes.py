"""Playing a hand of boats to the end, and what each swap that was taken turned out to be worth."""

from typing import NamedTuple

import numpy as np
import torch as th
from scipy.special import expit

from dbpartition.agents.rollout import Turn
from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.measures import NOISE
from dbpartition.learn.iterative import Hand
from dbpartition.learn.networks.swap_network import SwapNetwork, Tensors
from dbpartition.learn.players.network import play_with_records, survey

_HOPELESS = -25.0
"""Exploring leaves out the swaps with a logit below this, among them those that the network has not looked at."""


class Step(NamedTuple):
    """One swap by each boat that was ``playing``. ``best`` is the highest value that it had to choose from."""

    playing: Ints
    best: Floats
    greedy: Flags
    succeeded: Flags
    kept: Tensors


def play_hand(
    network: SwapNetwork, hand: Hand, max_swaps: int, epsilon: float, rng: np.random.Generator
) -> list[Step]:
    """A share ``epsilon`` of the swaps is drawn. There is one step more than ``max_swaps``, for its values."""
    boats, rules, enough = hand
    steps = []

    def score(turn: Turn, records: Floats) -> Floats:
        found = survey(network, turn.seatings, rules, turn.fresh, records)
        logits = found.outputs[..., 0].cpu().numpy()
        scores = _explored(logits, epsilon, rng)
        chosen, best = scores.argmax(axis=1), logits.max(axis=1)
        standings = rules.standing(turn.seatings.swapped(rules.swaps(boats)[chosen]))
        steps.append(
            Step(
                turn.playing,
                expit(best),
                logits[np.arange(len(chosen)), chosen] == best,
                turn.fresh.any(axis=1) & (standings <= enough[turn.playing] + NOISE),
                found.keep(th.as_tensor(chosen, device=found.outputs.device)),
            )
        )
        return scores

    play_with_records(boats, rules, score, max_swaps + 1, enough)
    return steps


def _explored(logits: Floats, epsilon: float, rng: np.random.Generator) -> Floats:
    """Scores whose highest, in a share of the rows, is a draw: mostly by the logits' softmax, or else even."""
    scores, drawn = logits.copy(), rng.random(len(logits)) < epsilon
    spreads = np.where(rng.random((drawn.sum(), 1)) < 0.3, 100, 1)
    scores[drawn] += spreads * (10 + rng.gumbel(size=logits[drawn].shape)) * (logits[drawn] > _HOPELESS)
    return scores


def returns(steps: list[Step], gamma: float, trace: float) -> list[Floats]:
    """Watkins's Q(λ), as shares of the reward, for every step but the last."""
    worth = np.zeros(steps[0].playing.max() + 1)
    worth[steps[-1].playing] = steps[-1].best
    targets = []
    for step in reversed(steps[:-1]):
        target = np.where(step.succeeded, 1.0, gamma * worth[step.playing])
        worth[step.playing] = step.best + trace * step.greedy * (target - step.best)
        targets.append(target)
    return targets[::-1]
