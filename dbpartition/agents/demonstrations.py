"""Sets of seatings with a teacher's swap for each, as in section 4.3.6 of the thesis."""

from typing import NamedTuple

import numpy as np

from dbpartition.agents.exact import ExactAgent, least_standings
from dbpartition.agents.heuristic import HeuristicAgent
from dbpartition.agents.lookahead import LookaheadAgent
from dbpartition.agents.rollout import phase_span
from dbpartition.core.boats import Boats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.generators import DEMONSTRATION, Draw, stream
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Swaps

TEACHERS = {"heuristic": HeuristicAgent, "lookahead": LookaheadAgent, "exact": ExactAgent}
TRAINING_SHARE = 0.7
_BARREN_ROUNDS = 20


class Demonstrations(NamedTuple):
    """Seatings, and the teacher's action (among the phase's) in each."""

    boats: Boats
    actions: Ints


def demonstrations(
    teacher: str, generator: Draw, rules: Rules, per_class: int, seed: int = 0, goal: str = "solved"
) -> tuple[Demonstrations, Demonstrations]:
    """``per_class`` examples of every action, split 70/30 for training and testing.

    They come from episodes that reach the ``goal``: ``solved``, or each crew's ``best`` balance.
    """
    if teacher not in TEACHERS:
        raise InputError(f'There is no teacher "{teacher}": use {", ".join(TEACHERS)}.')
    agent, rng = TEACHERS[teacher](), stream(DEMONSTRATION, seed)
    span = phase_span(generator(np.random.default_rng(0), 1, rules), rules)
    counts = np.zeros(span.stop - span.start, np.int64)
    kept, barren = [], 0
    while counts.min() < per_class:
        boats = generator(rng, min(2000, 200 + per_class * len(counts)), rules)
        before = counts.sum()
        answers = agent.solve(boats, rules)
        enough = least_standings(boats, rules) if goal == "best" else 0
        reached = rules.standing(boats.after(answers)) <= enough + NOISE
        for step in _steps(
            boats, [swaps * hit for swaps, hit in zip(answers, reached.tolist(), strict=True)], rules
        ):
            rank = np.zeros(len(step.actions), np.int64)
            for action in np.unique(step.actions):
                rank[step.actions == action] = np.arange((step.actions == action).sum())
            wanted = counts[step.actions] + rank < per_class
            counts += np.bincount(step.actions[wanted], minlength=len(counts))
            kept.append(Demonstrations(step.boats[wanted], step.actions[wanted]))
        if (barren := 0 if counts.sum() > before else barren + 1) == _BARREN_ROUNDS:
            raise InputError(
                f"The {teacher} teacher hardly ever solves such boats with action {counts.argmin()}."
                + " Give them a relaxation, or the goal best." * (goal != "best")
            )
    boats, actions = (
        Boats.join([step.boats for step in kept]),
        np.concatenate([step.actions for step in kept]),
    )
    by_class = rng.permuted(actions.argsort(kind="stable").reshape(len(counts), per_class), axis=1)
    training, testing = (
        rng.permutation(part.ravel()) for part in np.hsplit(by_class, [round(TRAINING_SHARE * per_class)])
    )
    return Demonstrations(boats[training], actions[training]), Demonstrations(
        boats[testing], actions[testing]
    )


def _steps(boats: Boats, answers: list[Swaps], rules: Rules) -> list[Demonstrations]:
    """The episodes' first swaps, their second swaps, and so on."""
    table, steps = rules.layout(boats).actions - phase_span(boats, rules).start, []
    lengths = np.array([len(answer) for answer in answers])
    playing, seatings = np.arange(len(boats)), boats
    for step in range(lengths.max()):
        going = lengths[playing] > step
        playing, seatings = playing[going], seatings[going]
        seats = np.array([answers[boat][step] for boat in playing])
        steps.append(Demonstrations(seatings, table[seats[:, 0], seats[:, 1]]))
        seatings = seatings.swapped(seats)
    return steps
