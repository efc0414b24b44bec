"""What a regatta says of its short races. The planner's findings can lapse, but a short race is always named."""

import re
from collections.abc import Collection, Sequence

from dbpartition.coach.model.clock import MINUTES_A_DAY, clock, minutes_of
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed

_SHORT = "Short of paddlers or of a steer: "
_FIXED_START = re.compile(r"(?<=\) at )\d\d:\d\d(?=\.$)")
"""The time that ends ``"Smallest fix: start Final (09:10) at 09:20."``"""


def is_short(lineup: Lineup) -> bool:
    """Tell whether a race lacks its steer, or has more than one row empty."""
    return not lineup.steer or len(lineup.paddlers) < lineup.rules.fewest_to_race


def naming_every_race(shortfalls: Sequence[str], to_race: Sequence[Lineup]) -> tuple[str, ...]:
    """Return ``shortfalls`` with a line for the short races that they leave out, or nothing if no race is short."""
    short = [lineup for lineup in to_race if lineup.team and is_short(lineup)]
    if not short:
        return ()
    findings = _findings(shortfalls)
    named = races_named(findings, [lineup.title for lineup in to_race])
    seated = (lineup for lineup in short if lineup.paddlers or lineup.previous)
    others = [lineup.title for lineup in seated if not lineup.awaits_crew and lineup.title not in named]
    if not others:
        return findings
    next_step = "" if findings else " A repair fills what it can, and names the smallest fix for the rest."
    return (*findings, f"{_SHORT}{listed(others, most=None)}.{next_step}")


def after_delay(
    shortfalls: Sequence[str], races: Sequence[Lineup], heat: int, minutes: int
) -> tuple[str, ...]:
    """Return the findings with their new times, once ``races`` from ``heat`` on start so much later.

    Those races keep their gaps, so a fix among them still works. None is kept if an earlier race may bear on it.
    """
    findings = _findings(shortfalls)
    titles = [lineup.title for lineup in races]
    earlier = titles[: heat - 1]
    starts = [minutes_of(time) + minutes for line in findings for time in _FIXED_START.findall(line)]
    is_in_the_day = all(0 <= start < MINUTES_A_DAY for start in starts)
    if races_named(findings, titles).intersection(earlier) or (earlier and minutes < 0) or not is_in_the_day:
        return ()
    retitled = {
        race.title: race.replace(time=clock(race.start + minutes)).title
        for race in (lineup.race for lineup in races[heat - 1 :])
        if race and race.start is not None
    }

    def later(line: str) -> str:
        line = _FIXED_START.sub(lambda time: clock(minutes_of(time[0]) + minutes), line)
        return _any_of(titles).sub(lambda title: retitled.get(title[0], title[0]), line)

    return tuple(map(later, findings))


def _findings(shortfalls: Sequence[str]) -> tuple[str, ...]:
    """Return the lines that took the planner to find."""
    return tuple(line for line in shortfalls if not line.startswith(_SHORT))


def races_named(lines: Sequence[str], titles: Collection[str]) -> set[str]:
    """Return those of ``titles`` that stand in any of ``lines``."""
    return {title for line in lines for title in _any_of(titles).findall(line)}


def _any_of(titles: Collection[str]) -> re.Pattern[str]:
    longest_first = sorted(titles, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
