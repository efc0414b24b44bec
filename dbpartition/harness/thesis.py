"""The figures published by Brett Regnier (2021), for 10,000 eight-paddler boats."""

from typing import NamedTuple

from dbpartition.core.swaps import Phase

RELAXATIONS = (0, 1, 2, 5)
SEARCH_SIZES = (0, 10, 50, 100, 150, 200)


class Row(NamedTuple):
    ms_per_boat: float
    swaps: float
    left_right: float | None
    front_back: float | None
    solved: float


COMPARISON = {
    "heuristic": Row(1.84, 7.39, 98.63, 89.16, 90.15),
    "supervised": Row(1.46, 8.89, 82.02, 60.43, 55.30),
    "srl": Row(1.26, 5.62, 94.21, 89.53, 87.17),
    "prl": Row(1.23, 4.65, 98.00, 95.13, 94.28),
}
"""Table 4.4."""

MODELS = {
    "supervised": (
        Row(1.48, 8.89, 82.02, 60.43, 55.30),
        Row(1.41, 7.98, 86.34, 66.42, 61.10),
        Row(1.39, 7.94, 85.92, 67.21, 61.62),
        Row(1.30, 6.51, 92.30, 76.03, 71.77),
    ),
    "srl": (
        COMPARISON["srl"],
        Row(1.23, 5.14, 96.29, 91.64, 89.93),
        Row(1.22, 5.09, 96.57, 91.55, 89.88),
        Row(1.20, 4.65, 97.65, 93.99, 92.68),
    ),
    "prl": (
        COMPARISON["prl"],
        Row(1.21, 4.27, 99.30, 96.37, 96.16),
        Row(1.22, 4.31, 99.17, 96.10, 95.75),
        Row(1.21, 4.15, 99.32, 96.48, 96.16),
    ),
}
"""Tables 4.1 to 4.3, a row for each relaxation."""

HEURISTIC = {
    (Phase.LEFT_RIGHT, "solved"): (
        (86.65, 91.48, 98.31, 98.71, 98.63, 98.79),
        (89.48, 93.33, 98.73, 99.09, 99.08, 99.00),
        (89.30, 93.04, 98.55, 98.93, 99.00, 98.89),
        (92.56, 95.66, 99.29, 99.47, 99.45, 99.65),
    ),
    (Phase.LEFT_RIGHT, "ms_per_boat"): (
        (0.85, 0.86, 0.90, 0.92, 0.93, 0.93),
        (0.84, 0.85, 0.88, 0.90, 0.91, 0.91),
        (0.84, 0.86, 0.91, 0.94, 0.91, 0.92),
        (0.84, 0.85, 0.87, 0.87, 0.88, 0.88),
    ),
    (Phase.LEFT_RIGHT, "swaps"): (
        (2.76, 2.89, 3.14, 3.17, 3.21, 3.14),
        (2.60, 2.70, 2.89, 2.91, 2.97, 2.92),
        (2.62, 2.70, 2.92, 2.93, 2.90, 2.94),
        (2.41, 2.43, 2.55, 2.58, 2.59, 2.54),
    ),
    (Phase.FRONT_BACK, "solved"): (
        (55.85, 62.80, 81.36, 88.78, 89.16, 88.92),
        (59.99, 65.80, 83.73, 90.40, 90.41, 90.54),
        (63.63, 69.09, 86.25, 91.84, 92.47, 92.07),
        (72.06, 77.50, 90.43, 95.34, 94.96, 95.00),
    ),
    (Phase.FRONT_BACK, "ms_per_boat"): (
        (0.28, 0.34, 0.59, 0.72, 0.77, 0.83),
        (0.28, 0.33, 0.54, 0.66, 0.71, 0.75),
        (0.27, 0.32, 0.50, 0.62, 0.65, 0.69),
        (0.27, 0.30, 0.42, 0.47, 0.52, 0.54),
    ),
    (Phase.FRONT_BACK, "swaps"): (
        (3.00, 3.52, 5.18, 5.42, 5.45, 5.50),
        (2.83, 3.36, 4.64, 4.92, 5.01, 5.03),
        (2.70, 3.11, 4.30, 4.55, 4.45, 4.55),
        (2.37, 2.61, 3.39, 3.42, 3.55, 3.56),
    ),
    (Phase.FULL, "solved"): (
        (59.53, 67.28, 84.55, 89.95, 90.15, 89.29),
        (63.19, 69.15, 86.10, 90.99, 90.13, 90.63),
        (65.78, 72.69, 87.81, 92.05, 92.14, 92.66),
        (73.28, 78.93, 91.24, 94.44, 94.66, 94.62),
    ),
    (Phase.FULL, "ms_per_boat"): (
        (1.38, 1.43, 1.66, 1.80, 1.84, 1.92),
        (1.37, 1.42, 1.62, 1.74, 1.83, 1.86),
        (1.37, 1.42, 1.60, 1.72, 1.76, 1.80),
        (1.37, 1.41, 1.53, 1.61, 1.63, 1.65),
    ),
    (Phase.FULL, "swaps"): (
        (5.25, 5.76, 7.14, 7.42, 7.39, 7.51),
        (4.99, 5.47, 6.64, 6.95, 7.12, 7.10),
        (4.81, 5.22, 6.22, 6.59, 6.53, 6.57),
        (4.37, 4.66, 5.41, 5.63, 5.56, 5.60),
    ),
}
"""Tables 3.2 to 3.10 in order, a row for each relaxation and a column for each search size."""

STEPS = {Phase.LEFT_RIGHT: (1, 50), Phase.FRONT_BACK: (1, 64), Phase.FULL: (1, 68)}
"""The heuristic's best and worst case, at search size 150 and no relaxation, from the text of chapter 3."""


def heuristic_row(phase: Phase, row: int) -> Row:
    """The heuristic at search size 150. As in Table 4.4, each axis's accuracy is from that phase's own boats."""

    def figure(table: Phase, name: str) -> float:
        return HEURISTIC[table, name][row][SEARCH_SIZES.index(150)]

    across, along = (figure(own, "solved") if phase in (own, Phase.FULL) else None for own in list(Phase)[1:])
    return Row(figure(phase, "ms_per_boat"), figure(phase, "swaps"), across, along, figure(phase, "solved"))
