"""Joining a seat chart or a list of answers to the roster, which has everything else about a person."""

import re
from collections.abc import Collection, Iterable

from dbpartition.coach.model.names import SIMILAR, NameMatcher, listed
from dbpartition.coach.model.people import Person, Replies, Roster
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.seats import DRUMMER, STEER
from dbpartition.coach.roster.headings import ANSWER_LABELS, PRESENCE
from dbpartition.coach.roster.people.presence import read_presence
from dbpartition.coach.roster.people.seating import read_seats
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.typed_line import member_and_answer
from dbpartition.coach.roster.vocabulary import is_label
from dbpartition.coach.rules.rule import Fields
from dbpartition.core.errors import InputError

_MISTYPED = 0.87
"""So like a member's name that a chart is more likely mistyped than out of date."""
_MOST_GUESSES = 60


class Mismatch(InputError):
    """A file is not about this roster's people."""


class Members(NameMatcher):
    """Matches names to a roster's people, by the nicknames in its file too."""

    def __init__(self, roster: Roster) -> None:
        headings = [heading for heading, meaning in roster.reading.columns.items() if meaning == "nickname"]
        nicknames = (pair for heading in headings for pair in roster.cells.get(heading, {}).items())
        super().__init__((person.name for person in roster.people), nicknames)

    def __call__(self, typed: str) -> bool:
        """Tell whether a cell names a member, with or without a remark."""
        return bool(self.candidates(typed) or self.candidates(member_and_answer(typed, self)[0]))


class Join:
    """Collects what is to be said of one join."""

    def __init__(self, club: Roster) -> None:
        self.club = club
        self.members = Members(club)
        self.notes: list[Note] = []
        self.unmatched: list[str] = []
        self.guesses = 0

    def seats(self, table: Table) -> dict[str, str | None]:
        """Each member of a chart, and their seat. Someone who has left the club leaves theirs empty."""
        matched = self._match([table])
        seats: dict[str, str | None] = {}
        taken = set()
        for line, seat in zip(table.lines, read_seats(table), strict=True):
            typed = table.name(line)
            name = matched.get(typed)
            if name in seats or (seat and seat in taken):
                raise table.error(
                    line, f"{name if name in seats else f'the seat {seat}'} is in the chart twice."
                )
            taken.add(seat)
            if name:
                seats[name] = seat
            elif fits := self.members.candidates(typed):
                raise table.error(
                    line, f'"{typed}" could be {listed(fits, last="or")}: give the full name, once.'
                )
            elif close := self._closest(typed, matched.values(), _MISTYPED):
                raise table.error(
                    line,
                    f'Nobody in {self.club.reading.source} is called "{typed}". Did you mean "{close}"? '
                    "Mend the name, or clear it if they have left.",
                )
            else:
                self.unmatched.append(typed)
                place = f"the {seat}'s place" if seat in (DRUMMER, STEER) else seat
                empty = f", so {place} is empty" if seat else ""
                who = self._with_guess(typed, matched.values())
                self.notes.append(Note(f"{who} is not in {self.club.reading.source}{empty}."))
        return seats

    def with_reserves(self, table: Table, listed_names: Collection[str]) -> tuple[Person, ...]:
        """Return the whole club. A chart with a place for reserves, as ours have, names all who can stand in."""
        written = (cell for line in table.grid.lines for cell in line.cells)
        if not any(cell == "verdict" or is_label(cell, "reserve") for cell in written):
            return self.club.people
        others = [
            person.name for person in self.club.people if person.available and person.name not in listed_names
        ]
        self._list(f"Not among the reserves of {table.grid.source}, so taken as not coming", others, 30)
        return tuple(
            _answered(p, {} if p.name in listed_names else {"attendance": "no"}) for p in self.club.people
        )

    def answers(self, tables: list[Table]) -> tuple[tuple[Person, ...], Replies]:
        """Return the whole club with its answers. Whoever is not listed is not coming, unless absentees are."""
        matched = self._match(tables)
        by_typed = self._said(tables, matched)
        said = {name: by_typed[typed] for typed, name in matched.items()}
        self.unmatched = [typed for typed in by_typed if typed not in matched]
        source = tables[0].grid.source
        roster = self.club.reading.source
        labels = {line.label for table in tables for line in table.lines}
        columns = {meaning for table in tables for meaning in table.columns if meaning in PRESENCE}
        all_away = all(fields["attendance"] == "no" for fields in said.values())
        of_absentees = labels == {"no"} or (columns == {"absent"} and all_away)
        if not labels & set(ANSWER_LABELS) and not columns:
            self.notes.append(Note(f"{source} has no answers, so everyone in it is taken as coming."))
        strangers = [self._with_guess(typed, said) for typed in self.unmatched]
        self._list(f"In {source} but not in {roster}, so not seated", strangers)
        silent = [person.name for person in self.club.people if person.active and person.name not in said]
        self._list(
            f"In {roster} but not in {source}, so taken as {'' if of_absentees else 'not '}coming", silent, 30
        )
        coming = {name for name, fields in said.items() if fields["attendance"] == "confirmed"}
        held = [person.name for person in self.club.people if not person.available and person.name in coming]
        self._list(f"Coming, but inactive or absent in {roster}, so not seated", held)
        unlisted: Fields = {} if of_absentees else {"attendance": "no"}
        people = (_answered(person, said.get(person.name, unlisted)) for person in self.club.people)
        return tuple(seated(person, None) for person in people), Replies(by_typed, matched, unlisted)

    def _said(self, tables: list[Table], matched: dict[str, str]) -> dict[str, Fields]:
        """Return the answer beside each name. All those of one member must agree."""
        said: dict[str, Fields] = {}
        firsts: dict[str, tuple[int, Fields]] = {}
        for table in tables:
            for line, fields in zip(table.lines, read_presence(table), strict=True):
                fields.setdefault("attendance", "confirmed" if fields.pop("active", True) else "no")
                typed = table.name(line)
                said[typed] = fields
                if name := matched.get(typed):
                    row, first = firsts.setdefault(name, (line.number, fields))
                    if first != fields:
                        raise table.error(
                            line, f"{typed} has another answer in row {row}. Delete the older one."
                        )
                elif len(line.filled) == 1 and re.search(r"\(\d+\)$", typed):
                    raise table.error(
                        line, f'the label "{typed}" is not understood. Write "Yes", "No" or "Maybe".'
                    )
        return said

    def _list(self, fact: str, names: list[str], most: int | None = None) -> None:
        if names:
            self.notes.append(Note(f"{fact}: {listed(names, most)}."))

    def _match(self, tables: list[Table]) -> dict[str, str]:
        typed = list(dict.fromkeys(table.name(line) for table in tables for line in table.lines))
        matched = self.members.match(typed)
        is_chart = "seat" in tables[0].columns
        if not matched or (is_chart and 2 * len(matched) < len(typed)):
            strangers = [name for name in typed if name not in matched]
            raise Mismatch(
                f"{tables[0].grid.place} does not fit {self.club.reading.source}, which lacks {listed(strangers, 3)}."
            )
        loose = [
            f'"{name}" as {matched[name]}'
            for name in typed
            if name in matched and not self.members.is_exact(name, matched[name])
        ]
        self._list("Names taken to match", loose)
        return matched

    def _closest(self, typed: str, taken: Iterable[str], likeness: float) -> str | None:
        """Suggest a member for a name. Each guess compares it with the whole club, so only so many are made."""
        self.guesses += 1
        return self.members.closest(typed, taken, likeness) if self.guesses <= _MOST_GUESSES else None

    def _with_guess(self, typed: str, taken: Iterable[str]) -> str:
        fits = self.members.candidates(typed) or [*filter(None, [self._closest(typed, taken, SIMILAR)])]
        return f"{typed} (perhaps {listed(fits, most=3, last='or')})" if fits else typed


def seated(person: Person, seat: str | None) -> Person:
    can = {"can_drum": person.can_drum or seat == DRUMMER, "can_steer": person.can_steer or seat == STEER}
    return person.replace(seat=seat, **can)


def _answered(person: Person, fields: Fields) -> Person:
    """Return a person with their answer, which does not undo what the roster says against them."""
    changes = {
        key: value for key, value in fields.items() if key != "attendance" or person.attendance != "no"
    }
    if person.heats is not None and "heats" in changes:
        changes["heats"] = tuple(heat for heat in person.heats if heat in changes["heats"])
    return person.replace(**changes)
