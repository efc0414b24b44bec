"""The targets that a picture does not show, and the label by which its array carries them all the same.

A network that reads pictures plays for the targets of its training. So that it can tell when it is given
another puzzle's, an environment labels its observations' dtype, which equals float32 in all else. The
label survives copies, slices, stacking and the buffers of a vector environment.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from dbpartition.core.boats import Boats
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules, as_relaxation
from dbpartition.core.swaps import Phase

_LABEL = "dbpartition"


class Targets(NamedTuple):
    """``trim`` is what the paddlers alone must reach, net of drummer and steer; NaN if it differs by boat."""

    trim: float
    heel: float
    relaxation: float | tuple[float, float]

    @classmethod
    def of(cls, boats: Boats, rules: Rules) -> "Targets":
        trims = rules.trim - boats.drummer + boats.steer
        trim = float(trims[0]) if np.ptp(trims) <= NOISE else math.nan
        return cls(trim, float(rules.heel), rules.relaxation)

    @classmethod
    def of_rules(cls, rules: Rules) -> "Targets":
        return cls(float(rules.trim), float(rules.heel), rules.relaxation)

    @classmethod
    def labelled_on(cls, observation: Any) -> "Targets | None":
        metadata = np.asarray(observation).dtype.metadata
        return cls(*metadata[_LABEL]) if metadata and _LABEL in metadata else None

    @classmethod
    def named_in(cls, puzzle: dict[str, Any]) -> "Targets":
        return cls(puzzle["trim"], puzzle["heel"], as_relaxation(puzzle["relaxation"]))

    def named(self) -> dict[str, Any]:
        """For a policy's description. Only a policy that ignores the trim can train where it varies."""
        return self._asdict() | {"trim": 0.0 if math.isnan(self.trim) else self.trim}

    def dtype(self) -> np.dtype:
        return np.dtype(np.float32, metadata={_LABEL: tuple(self)})

    def rules(self, phase: Phase = Phase.FULL) -> Rules:
        """For boats without drummer and steer. An axis that the phase does not judge may have any target."""
        return Rules(0.0 if phase == Phase.LEFT_RIGHT else self.trim, self.relaxation, self.heel, phase)

    def misfit(self, needed: "Targets", phase: Phase) -> str | None:
        """Why a network trained for these targets cannot play this phase of ``needed``, to follow its name."""
        if phase != Phase.FRONT_BACK and abs(needed.heel - self.heel) > NOISE:
            return f"was trained for a heel of {self.heel:g} lb, not {needed.heel:g}"
        if phase != Phase.LEFT_RIGHT and not abs(needed.trim - self.trim) <= NOISE:
            need = (
                "these boats each need their own"
                if math.isnan(needed.trim)
                else f"this boat needs {needed.trim:.4g} lb"
            )
            return f"was trained for a trim of {self.trim:g} lb between the paddlers, and {need}"
        return None
