"""Who paddles in a boat: how many women and men, and how strong each side is."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.people import Gender, Person
from dbpartition.coach.model.seats import side_of
from dbpartition.coach.model.trials import Measure, as_strength

SHORTEST_TRIAL = 15
"""Ranks and times are both kept as negative strengths. Ranks start near 1, and no trial takes so few seconds."""


@dataclass(frozen=True)
class Power:
    """Each side's mean, over the ``known`` paddlers who have a figure. A time is in seconds."""

    measure: Measure
    left: float
    right: float
    known: int


def genders_in(lineup: Lineup) -> Counter[Gender | None]:
    people = lineup.by_name
    return Counter(people[name].gender for name in lineup.paddlers)


def power(lineup: Lineup) -> Power | None:
    people = lineup.by_name
    sides: dict[str, list[float]] = {"left": [], "right": []}
    for seat, name in lineup.seats.items():
        if name and (strength := people[name].strength) is not None:
            sides[side_of(seat)].append(strength)
    if not all(sides.values()):
        return None
    left = round(fmean(sides["left"]), 2)
    right = round(fmean(sides["right"]), 2)
    known = len(sides["left"]) + len(sides["right"])
    measure = measure_of(lineup.people)
    return Power(measure, left, right, known) if measure == "score" else Power(measure, -left, -right, known)


def measure_of(people: Iterable[Person]) -> Measure:
    """What the club's strengths are."""
    best = max((person.strength for person in people if person.strength is not None), default=0)
    if best >= 0:
        return "score"
    return "time" if -best >= SHORTEST_TRIAL else "rank"


def mean_strength(lineup: Lineup) -> str:
    """Over the paddlers who have a figure, as in ``"mean time 2:14.3"``. Empty if none has."""
    people = lineup.by_name
    known = [strength for name in lineup.paddlers if (strength := people[name].strength) is not None]
    if not known:
        return ""
    measure = measure_of(lineup.people)
    return f"mean {measure} {format_strength(fmean(known), measure)}"


def format_strength(strength: float, measure: Measure) -> str:
    """As the coach wrote it: a time or a rank is kept as its negative."""
    figure = as_strength(strength, measure)
    return _shown(measure, figure).removesuffix(".0") if measure == "rank" else _shown(measure, figure)


def paddlers_line(lineup: Lineup) -> str:
    """Women and men are counted where a rule asks for some of each."""
    paddlers = counted(len(lineup.paddlers), "paddler")
    if not lineup.rules.gender_ranges:
        return f"{paddlers}."
    genders = genders_in(lineup)
    women, men = genders["female"], genders["male"]
    counts = ["1 woman" if women == 1 else f"{women} women", "1 man" if men == 1 else f"{men} men"]
    if other := genders["other"]:
        counts.append(f"{other} of another gender")
    if unknown := genders[None]:
        counts.append(f"{unknown} not given")
    return f"{paddlers}: {listed(counts)}."


def paddlers_in_brief(lineup: Lineup) -> str:
    """As ``paddlers_line`` has it, in a few letters: ``"10 W + 10 M"``, or else ``"20 paddlers"``."""
    genders = genders_in(lineup)
    if lineup.rules.gender_ranges and genders and genders.keys() <= {"female", "male"}:
        return f"{genders['female']} W + {genders['male']} M"
    return counted(len(lineup.paddlers), "paddler")


def power_line(lineup: Lineup) -> str:
    """Empty where a side's strength is not known."""
    found = power(lineup)
    if found is None:
        return ""
    left = _shown(found.measure, found.left)
    right = _shown(found.measure, found.right)
    among = "" if found.known == len(lineup.paddlers) else f" of the {found.known} who have one"
    return f"Power, as the mean {found.measure}{among}: left {left}, right {right}."


def _shown(measure: Measure, figure: float) -> str:
    if measure != "time":
        return f"{figure:.1f}"
    minutes, tenths = divmod(round(10 * figure), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
