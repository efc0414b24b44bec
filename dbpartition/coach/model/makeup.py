"""Who paddles in a boat: how many women and men, and how strong each side is."""

from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.people import Gender
from dbpartition.coach.model.seats import side_of

SHORTEST_TRIAL = 15
"""Ranks and times are both kept as negative strengths. Ranks start near 1, and no trial takes so few seconds."""


@dataclass(frozen=True)
class Power:
    """Each side's mean, over the ``known`` paddlers who have a figure. A time is in seconds."""

    measure: Literal["time", "rank", "score"]
    left: float
    right: float
    known: int


def count_of(lineup: Lineup, gender: Gender | None) -> int:
    people = lineup.by_name
    return sum(people[name].gender == gender for name in lineup.paddlers)


def power(lineup: Lineup) -> Power | None:
    people = lineup.by_name
    sides: dict[str, list[float]] = {"left": [], "right": []}
    for seat, name in lineup.seats.items():
        if name and (strength := people[name].strength) is not None:
            sides[side_of(seat)].append(strength)
    if not all(sides.values()):
        return None
    best = max(person.strength for person in lineup.people if person.strength is not None)
    left = round(fmean(sides["left"]), 2)
    right = round(fmean(sides["right"]), 2)
    known = len(sides["left"]) + len(sides["right"])
    if best >= 0:
        return Power("score", left, right, known)
    return Power("time" if -best >= SHORTEST_TRIAL else "rank", -left, -right, known)


def paddlers_line(lineup: Lineup) -> str:
    """Women and men are counted where a rule asks for some of each."""
    paddlers = counted(len(lineup.paddlers), "paddler")
    if not lineup.rules.gender_ranges:
        return f"{paddlers}."
    women = count_of(lineup, "female")
    men = count_of(lineup, "male")
    counts = ["1 woman" if women == 1 else f"{women} women", "1 man" if men == 1 else f"{men} men"]
    if other := count_of(lineup, "other"):
        counts.append(f"{other} of another gender")
    if unknown := count_of(lineup, None):
        counts.append(f"{unknown} not given")
    return f"{paddlers}: {listed(counts)}."


def power_line(lineup: Lineup) -> str:
    """Empty where a side's strength is not known."""
    found = power(lineup)
    if found is None:
        return ""
    shown = _clock if found.measure == "time" else "{:.1f}".format
    among = "" if found.known == len(lineup.paddlers) else f" of the {found.known} who have one"
    return f"Power, as the mean {found.measure}{among}: left {shown(found.left)}, right {shown(found.right)}."


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(10 * seconds), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
