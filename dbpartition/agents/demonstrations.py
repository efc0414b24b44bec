"""Sets of seatings with a teacher's swap for each, as in section 4.3.6 of the thesis."""

from typing import NamedTuple

import numpy as np

from dbpartition.agents.exact import least_standings
from dbpartition.agents.rollout import phase_span
from dbpartition.core.boats import Boats, Ints
from dbpartition.core.errors import InputError, blamed_on
from dbpartition.core.generators import DEMONSTRATION, Draw, stream
from dbpartition.core.measures import NOISE
from dbpartition.core.protocols import Agent
from dbpartition.core.replay import checked_answers
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Swaps

TRAINING_SHARE = 0.7
_BARREN_ROUNDS = 20


class Demonstrations(NamedTuple):
    """Seatings, and the teacher's action (among the phase's) in each."""

    boats: Boats
    actions: Ints


def shown_swaps(teacher: Agent, boats: Boats, rules: Rules) -> list[Swaps]:
    """Any agent's answers, checked, as swaps that are all actions of the rules' phase.

    A swap that changes nothing is left out, and the later ones follow the two people to where they still sit.
    """
    name = type(teacher).__name__
    with blamed_on(f"The agent {name} failed"):
        given = teacher.solve(boats, rules)
    actions, span = rules.layout(boats).actions, phase_span(boats, rules)
    answers = []
    for answer in checked_answers(name, given, boats, rules):
        places = list(range(boats.places))
        answers.append(swaps := Swaps())
        for first, second in answer:
            if (action := actions[places[first], places[second]]) < 0:
                places[first], places[second] = places[second], places[first]
            elif span.start <= action < span.stop:
                swaps.append((places[first], places[second]))
            else:
                raise InputError(
                    f"The agent {name} swaps {first} and {second}, which {rules.phase} has no action for."
                )
    return answers


def demonstrations(
    teacher: Agent, generator: Draw, rules: Rules, per_class: int, seed: int = 0, goal: str = "solved"
) -> tuple[Demonstrations, Demonstrations]:
    """``per_class`` examples of every action, split 70/30 for training and testing.

    They come from episodes that reach the ``goal``: ``solved``, or each crew's ``best`` balance.
    """
    rng = stream(DEMONSTRATION, seed)
    span = phase_span(generator(np.random.default_rng(0), 1, rules), rules)
    counts = np.zeros(span.stop - span.start, np.int64)
    kept, barren = [], 0
    while counts.min() < per_class:
        boats = generator(rng, min(2000, 200 + per_class * len(counts)), rules)
        before = counts.sum()
        answers = shown_swaps(teacher, boats, rules)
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
                f"The teacher hardly ever solves such boats with action {counts.argmin()}."
                + " Give them a relaxation, or the goal best." * (goal != "best")
                + " With episodes in place of per_class, the actions need not be balanced."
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
