"""The roster's columns that a regatta needs: squads, birth dates and member numbers.

Of a birth date, a plan learns only which of its races' age classes someone is in.
"""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dbpartition.coach.model.ages import OLDEST, parse_age_class
from dbpartition.coach.model.hints import NameBirthColumn
from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.people import Member, Roster
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.model.race import Entry
from dbpartition.coach.roster.cells import is_blank
from dbpartition.coach.roster.grids import File
from dbpartition.coach.roster.reader import read_crew, ticked
from dbpartition.coach.roster.vocabulary import PATTERNS, plain, without_aside
from dbpartition.core.errors import InputError

YOUNGEST = 5

_FIRST_SERIAL_DAY = datetime.date(1899, 12, 30)


def read_entrants(
    file: str | Path | File, roster: str | Path | None, settings: Settings, entries: Sequence[Entry]
) -> Roster:
    """As ``read_crew``, but a column that a race names is a squad, whatever else its heading could mean."""
    squads = [entry.squad for entry in entries if entry.squad]
    try:
        club = read_crew(file, roster, settings)
    except Problem:
        if not squads:
            raise
    else:
        squads = [squad for squad in squads if plain(squad) in map(plain, club.reading.columns)]
        if not squads:
            return club
    ignored = dict.fromkeys(f"ignore={squad}" for squad in squads)
    return read_crew(file, roster, replace(settings, columns=(*settings.columns, *ignored)))


def enrolled(
    roster: Roster, entries: Sequence[Entry], year: int | None = None, born: str | None = None
) -> Roster:
    """``roster`` with each person's squads and age classes, of those that the races name.

    An age is the one reached in ``year``, by default this one. ``born`` is the heading of the birth dates.
    """
    year = datetime.date.today().year if year is None else year
    squads = {plain(entry.squad): entry.squad for entry in entries if entry.squad}.values()
    members = {}
    for squad in squads:
        column, members[squad] = _squad(roster, squad)
        roster = roster.using(column, "squad")
    classes = sorted({parse_age_class(entry.age) for entry in entries if entry.age}, key=str)
    ages: dict[str, int] = {}
    if classes:
        heading = _heading(roster, "birth", born)
        if heading is None:
            fact = f"{roster.reading.source} has no column of birth dates or years, and a race is for {classes[0]}."
            raise Problem(fact, NameBirthColumn())
        ages = {name: year - birth for name, birth in _birth_years(roster, heading, year).items()}
        roster = _noted(roster.using(heading, "birth"), ages)
    people = tuple(
        person.replace(
            squads=tuple(squad for squad, names in members.items() if person.name in names),
            age_classes=tuple(str(one) for one in classes if ages.get(person.name, -1) in one),
        )
        for person in roster.people
    )
    return roster.replace(people=people)


def read_members(roster: Roster, born: str | None = None, number: str | None = None) -> dict[str, Member]:
    """What officials ask of each person, by the key of their name. ``born`` and ``number`` are headings."""
    births = _heading(roster, "birth", born)
    years = _birth_years(roster, births, datetime.date.today().year) if births else {}
    numbers = roster.cells.get(_heading(roster, "member_number", number) or "", {})
    return {
        name_key(person.name): Member(
            person.gender, years.get(person.name), _number(numbers.get(person.name, ""))
        )
        for person in roster.people
    }


def birth_year(cell: str, now: int) -> int | None:
    """Read the year of a birth date, for which it does not matter whether the day or the month comes first."""
    if not cell or is_blank(cell):
        return None
    date = re.sub(r"[ T]\d\d?:\d\d.*|(?<=^\d{4})\.0+$|(?<=^\d{5})\.0+$", "", cell)
    numbers = re.findall(r"\d+", date)
    lengths = [len(number) for number in numbers]
    year = 0
    if 4 in lengths:
        year = int(numbers[lengths.index(4)])
    elif lengths == [8]:
        year = next((int(part) for part in (numbers[0][:4], numbers[0][4:]) if _is_living(int(part), now)), 0)
    elif lengths == [5]:  # A spreadsheet's count of days.
        year = (_FIRST_SERIAL_DAY + datetime.timedelta(int(numbers[0]))).year
    elif len(numbers) + bool(re.search(r"[^\W\d]{3}", date)) == 3 and max(lengths) == lengths[-1] == 2:
        short = int(numbers[0] if int(numbers[0]) > 31 else numbers[-1])
        year = now - YOUNGEST - (now - YOUNGEST - short) % 100
    if not _is_living(year, now):
        raise InputError(f'"{cell}" is not a date or year of birth.')
    return year


def _squad(roster: Roster, squad: str) -> tuple[str, set[str]]:
    """Return a squad's column and its members. It has a column of ticks, or one column lists everyone's squads."""
    own = next((heading for heading in roster.cells if plain(heading) == plain(squad)), None)
    if own is None and (heading := _heading(roster, "squads", None)):
        cells = roster.cells[heading].items()
        if names := {name for name, cell in cells if plain(squad) in map(plain, re.split("[,;/+&|]", cell))}:
            return heading, names
    return own or squad, ticked(roster, squad)


def _is_living(year: int, now: int) -> bool:
    return now - OLDEST < year <= now - YOUNGEST


def _birth_years(roster: Roster, heading: str, now: int) -> dict[str, int]:
    years = {}
    for name, cell in roster.cells[heading].items():
        try:
            if year := birth_year(cell, now):
                years[name] = year
        except InputError as problem:
            raise InputError(f'{roster.rows[name]}, under "{heading}": {problem}') from None
    return years


def _heading(roster: Roster, usual: str, given: str | None) -> str | None:
    if given is None:
        bare = {heading: plain(without_aside(heading).replace("#", " no")) for heading in roster.cells}
        return next(
            (heading for heading, words in bare.items() if re.fullmatch(PATTERNS[usual], words)), None
        )
    for heading in roster.cells:
        if plain(heading) == plain(given):
            return heading
    raise InputError(
        f'{roster.reading.source} has no column "{given}". It has {listed(list(roster.cells), most=30)}.'
    )


def _noted(roster: Roster, ages: dict[str, int]) -> Roster:
    unknown = [person.name for person in roster.people if person.available and person.name not in ages]
    note = f"In no age class, for want of a birth date: {listed(unknown)}."
    return roster.replace(reading=roster.reading.noting(note)) if unknown else roster


def _number(cell: str) -> str:
    return "" if is_blank(cell) else re.sub(r"^(\d+)\.0+$", r"\1", cell)
