"""What a sweep keeps of a cell's evaluation."""

from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from dbpartition.core.boats import Flags
from dbpartition.harness.report import Report

_Bits = Annotated[str, Field(pattern="^[01]+$")]


class Outcome(BaseModel):
    """``solved`` and ``within_two`` have a 0 or a 1 for each boat."""

    format: Literal[1] = 1
    suite: dict[str, Any]
    figures: dict[str, Any]
    baselines: dict[str, dict[str, Any]]
    solved: _Bits
    within_two: _Bits
    best_by_swaps: list[float]
    baselines_by_swaps: dict[str, list[float]]

    @classmethod
    def of(cls, report: Report, agent: str) -> "Outcome":
        played = report.episodes[agent]
        by_swaps = {name: curve["shares"] for name, curve in report.best_by_swaps.items()}
        return cls(
            suite=report.suite,
            figures=report.rows[agent],
            baselines=report.baselines,
            solved=_as_bits(played.solved),
            within_two=_as_bits(report.reference.within_two(played)),
            best_by_swaps=by_swaps[agent],
            baselines_by_swaps={name: by_swaps[name] for name in report.baselines},
        )


def read_outcome(path: Path) -> Outcome | None:
    """None if it is missing, cut short or lacks a figure: the cell's zips can give it again."""
    try:
        return Outcome.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def as_flags(bits: str) -> Flags:
    return np.array(list(bits)) == "1"


def _as_bits(flags: Flags) -> str:
    return "".join(map(str, flags.astype(int)))
