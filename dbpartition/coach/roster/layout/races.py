"""The boats of a chart that has several: on sheets, in panels, down one list, or in a column each."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.roster.cells import seat_of, whole_number
from dbpartition.coach.roster.layout.columns import is_chart
from dbpartition.coach.roster.meaning.clues import NAMES_BY_RACE, SEATS_BY_RACE
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import end_of_boat, plain

_BOAT = re.compile(r"(?i)\W*\b(?:boat|boot) ?(?:\d{1,3}|[a-h])\b")
_NUMBER = re.compile(r"\b(?:heat|race|lauf|rennen|h|boat|boot) ?(\d{1,3})\b")
_MOST_RACES = 2000


@dataclass(frozen=True)
class Race:
    """One boat, with what the chart calls its heat and its boat."""

    table: Table
    heat: str = ""
    boat: str = ""


def races_in(sheets: list[list[Table]]) -> list[Race]:
    races: list[Race] = []
    for tables in sheets:
        sheet = tables[0].grid.sheet or ""
        heat, sheets_boat = _labels([sheet] if len(sheets) > 1 or _NUMBER.search(plain(sheet)) else [])
        for place, table in enumerate(tables, start=1):
            own, boat = _labels(_titles(table) if len(tables) > 1 else [])
            if own or (len(tables) > 1 and not boat):  # Boats side by side share the title of their heat.
                heat = own or f"chart {place}"
            races += _split(Race(table, heat, boat or sheets_boat))
    seen: Counter[tuple[str, str]] = Counter()
    for place, race in enumerate(races):
        seen[race.heat, race.boat] += 1
        if (times := seen[race.heat, race.boat]) > 1:
            races[place] = replace(race, heat=f"{race.heat} ({times})")
    return races


def _titles(table: Table) -> list[str]:
    """Return the titles over a table, nearest first, since the first table also has the sheet's above it."""
    corner = [cell for cell in table.header.cells if _NUMBER.search(plain(cell))]
    lines = [line for line in reversed(table.above) if not any(map(end_of_boat, line.cells))]
    return [*corner, *(line[line.filled[0]][:60] for line in lines)]


def _labels(titles: list[str]) -> tuple[str, str]:
    boat = next((found[0].strip(" ,:-(") for title in titles if (found := _BOAT.search(title))), "")
    heats = [rest for title in titles if (rest := _BOAT.sub("", title).strip(" ,:-"))]
    return min(heats, key=lambda heat: _number(heat) is None, default=""), boat


def _number(label: str) -> int | None:
    match = _NUMBER.search(plain(label))
    return int(match[1]) if match else whole_number(label)


def _split(race: Race) -> Iterator[Race]:
    table = race.table
    for by_race, meaning in ((SEATS_BY_RACE, "seat"), (NAMES_BY_RACE, "name")):
        if by_race in table.columns:
            for column in table.columns[by_race]:
                own = table.settling(dict.fromkeys(table.columns[by_race])).having({column: meaning})
                yield replace(race, table=own, heat=table.title(column))
            return
    if not is_chart(table):
        yield race
        return
    table = _with_heat_column(table)
    boats: dict[tuple[str, str], list[int]] = {}
    ashore: dict[tuple[str, str], list[int]] = {}
    heat, boat = race.heat, race.boat
    for place, line in enumerate(table.lines):
        if line.cells == table.header.cells:
            continue
        named = " ".join(filter(None, (line[column] for column in table.columns.get("heat", []))))
        seat = table.cell(line, "seat")
        if "seat" not in table.columns or seat_of(seat) or whole_number(seat):
            # A race may be named on its first line only.
            heat, boat = named or heat, table.cell(line, "boat") or boat
            boats.setdefault((heat, boat), []).append(place)
        else:
            ashore.setdefault((named, table.cell(line, "boat")), []).append(place)
    if not 0 < len(boats) <= _MOST_RACES:
        yield replace(race, table=table)
        return
    for (heat, boat), places in boats.items():
        keys = {(heat, boat), (heat, ""), ("", boat), ("", "")}
        reserves = [place for key in keys for place in ashore.get(key, [])]
        yield Race(
            replace(table, lines=[table.lines[place] for place in sorted(places + reserves)]), heat, boat
        )


def _with_heat_column(table: Table) -> Table:
    """Where seats come up again, the first column that tells them apart names the races, whatever its heading."""
    seated = [(seat, line) for line in table.lines if (seat := seat_of(table.cell(line, "seat")))]
    are_repeated = 3 * len({seat for seat, _ in seated}) <= 2 * len(seated)
    if are_repeated and not table.columns.keys() & {"heat", "boat"}:
        for column in table.free:
            is_apart = len({(seat, line[column]) for seat, line in seated}) == len(seated)
            if is_apart and 0 < 3 * len(set(table.values(column))) <= len(seated):
                return table.having({column: "heat"})
    return table


def pick_race(races: list[Race], heat: int | None, boat: int | None) -> tuple[Table, list[Table]]:
    """The boat that was asked for, and the others of its heat."""
    in_heat = _pick(races, "heat", heat)
    [chosen] = _pick(in_heat, "boat", boat)
    is_counted = chosen.heat and _number(chosen.heat) != heat and len(in_heat) < len(races)
    table = (
        chosen.table.noting(f'Heat {heat} was taken to be "{chosen.heat}".') if is_counted else chosen.table
    )
    return table, [race.table for race in in_heat if race is not chosen]


def _pick(races: list[Race], by: Literal["heat", "boat"], wanted: int | None) -> list[Race]:
    labels = list(dict.fromkeys(getattr(race, by) for race in races))
    if len(labels) == 1 and (wanted is None or _number(labels[0]) is None):
        return races
    # A label keeps its own number, if no other has it. The others are counted.
    own = Counter(map(_number, labels))
    numbered = {number: label for label in labels if (number := _number(label)) and own[number] == 1}
    spare = (number for number in count(1) if own[number] != 1)
    numbered |= {next(spare): label for label in labels if label not in numbered.values()}
    if wanted in numbered:
        return [race for race in races if getattr(race, by) == numbered[wanted]]
    source = races[0].table.grid.source
    fact = f"{source} has no {by} {wanted}." if wanted else f"{source} has {len(labels)} {by}s."
    answers = (Answer(label or f"{by} {number}", by, number) for number, label in sorted(numbered.items()))
    raise Problem(fact, Question(tuple(answers), "Use" if wanted else "Add"))
