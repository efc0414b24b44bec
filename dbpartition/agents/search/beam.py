"""Beam search on any guide's scores."""

import numpy as np

from dbpartition.agents.search.children import children, swaps_needed
from dbpartition.agents.search.guiding import scores_of
from dbpartition.core.boats import Boats, Ints
from dbpartition.core.compiled import compiled
from dbpartition.core.errors import InputError
from dbpartition.core.keys import seating_keys, swapped_people
from dbpartition.core.measures import NOISE
from dbpartition.core.protocols import Guide
from dbpartition.core.rules import FAULT_COST, Rules
from dbpartition.core.swaps import MAX_SWAPS, Swaps, as_swaps
from dbpartition.core.tracks import Track

MAX_WIDTH = 20_000


class BeamSearch:
    """Keeps the ``width`` best-scored new seatings at each depth, scored in one batch.

    Two narrow scouts go first. Once the boat is solved, the wider beams look only for shorter ways, and
    drop the seatings that could not be solved in time. The search gives up on
    a perfect seating ``patience`` depths after it last improved.
    """

    batched = False
    track = Track.SEARCH

    def __init__(self, guide: Guide, width: int = 1280, patience: int = 6) -> None:
        if not (isinstance(width, int) and 1 <= width <= MAX_WIDTH):
            raise InputError(f"The beam's width is {width}: give a whole number from 1 to {MAX_WIDTH}.")
        self.guide, self.width, self.patience, self.examined = guide, width, patience, 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        answers = []
        for index, standing in enumerate(rules.standing(boats)):
            best: tuple[float, list[int]] = standing, []
            for width in sorted({max(1, self.width // share) for share in (128, 12, 1)}):
                best = self._search(boats[index], rules, width, *best)
            answers.append(as_swaps(np.array(best[1], np.int64), rules.swaps(boats)))
        return answers

    def _search(
        self, boat: Boats, rules: Rules, width: int, best: float, path: list[int]
    ) -> tuple[float, list[int]]:
        """Improve on the ``best`` standing, or on the length of its ``path``."""
        table, people = rules.swaps(boat), np.arange(boat.places)[None]
        seen = keys = seating_keys(people, rules.layout(boat))
        paths, lowest, improved = np.empty((1, 0), np.int64), np.inf, 0
        for depth in range(1, len(path) if best == 0 else MAX_SWAPS + 1):
            seatings = boat.arrangements(people)
            after = children(seatings, people, keys, rules)
            promising = np.isfinite(after.standings)
            self.examined += int(promising.sum())
            parent, action = np.unravel_index(after.standings.argmin(), promising.shape)
            found = after.standings[parent, action]
            if found < best - NOISE or (found < best + NOISE and depth < len(path)):
                best, path = found, [*paths[parent].tolist(), int(action)]
            if found < lowest - NOISE or (FAULT_COST <= found < np.inf and depth < boat.places):
                lowest, improved = found, depth
            if best == 0:
                promising &= depth + swaps_needed(seatings, after, rules) < len(path)
            places = np.flatnonzero(promising)
            if not len(places) or (best > 0 and depth >= improved + self.patience):
                break
            if len(places) <= width:
                places = _first_new(places, after.keys.ravel(), seen, width)
            else:
                alive = promising.any(axis=1)
                scores = scores_of(self.guide, seatings[alive], rules)[promising[alive]]
                places = _best_new(places, scores, after.keys.ravel(), seen, width)
            if not len(places):
                break
            parents, actions = np.divmod(places, len(table))
            people, keys = swapped_people(people[parents], table[actions]), after.keys.ravel()[places]
            paths, seen = np.column_stack([paths[parents], actions]), np.concatenate([seen, keys])
        return best, path


def _best_new(places: Ints, scores: np.ndarray, keys: Ints, seen: Ints, width: int) -> Ints:
    """The ``width`` best-scored places whose keys are new and distinct."""
    # A seating is reached by many orders of the same swaps, so look well beyond the width.
    if len(places) > (enough := 8 * width):
        kept = np.argpartition(-scores, enough)[:enough]
        kept = kept[np.argsort(-scores[kept], kind="stable")]
        if len(chosen := _first_new(places[kept], keys, seen, width)) == width:
            return chosen
    return _first_new(places[np.argsort(-scores, kind="stable")], keys, seen, width)


@compiled
def _first_new(places: Ints, keys: Ints, seen: Ints, count: int) -> Ints:
    known, chosen, taken = set(seen), np.empty(count, np.int64), 0
    for place in places:
        if taken < count and keys[place] not in known:
            known.add(keys[place])
            chosen[taken], taken = place, taken + 1
    return chosen[:taken]
