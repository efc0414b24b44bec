"""Asking a guide, which may be the user's own."""

import numpy as np

from dbpartition.core.boats import Boats, Floats
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Guide
from dbpartition.core.rules import Rules


def scores_of(guide: Guide, boats: Boats, rules: Rules) -> Floats:
    """The guide's score for each action of each boat, (boats, actions)."""
    scores = guide.score(boats, rules)
    if np.shape(scores) != (wanted := (len(boats), len(rules.swaps(boats)))):
        raise InputError(
            f"The guide {type(guide).__name__} gave scores of the shape {np.shape(scores)}, not {wanted}: "
            "score each of rules.swaps(boats) for each boat."
        )
    return scores
