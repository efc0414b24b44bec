"""What each person can do: a side, the drum, the oar, the stroke. Clubs spread these over any columns."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from dbpartition.coach.model.people import most_have_sides
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.cells import ENDS, PLACES, SIDES, WAYS, ZONES, parse_skills
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import meaning_of, topics
from dbpartition.coach.roster.meaning.judging import is_weighty, remark_columns
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import (
    SKILLS,
    is_label,
    phrases,
    plain,
    words_for,
)
from dbpartition.core.errors import InputError

_LISTING = ("side", "role", "preferred_side", "barred_side", "notes")
_TICKED = ("left", "right", "either", "drum", "steer", "stroke", "paddles", "non_paddler")


class Skills:
    """Reads a line as a set of: left, right, either, none, only, drum, steer, stroke, a zone, prefers a side."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.words = {
            column: words_for("skills", [table.header[column], *table.values(column)])
            for meaning in _LISTING
            for column in table.columns.get(meaning, [])
        }
        self.remarks = remark_columns(table)
        self.unknown: dict[str, None] = {}
        self._listed = cache(self._parsed)  # A column mostly repeats a few cells.
        # Under "Left only" and "Right only", no tick means either side.
        self.exclusive = any("only" in plain(table.heading(side)) for side in SIDES & table.columns.keys())
        # Where the sheet says of everyone that they paddle, or where, someone with a role alone does not.
        self.roles = {line: self._roles(line) for line in table.lines}
        roles = self.roles.values()
        places = sum(bool(role & {"paddles", *PLACES, *ENDS}) for role in roles)
        if "side" in table.columns:
            self.paddlers_are_marked = 2 * places > len(roles) and any(role - ENDS for role in roles)
            self.paddlers_are_marked |= most_have_sides(
                not cells.is_blank(table.cell(line, "side"))
                for line in table.lines
                if not self.roles[line] & ENDS
            )
            # "Role" and "Skills" say what someone can do. Any other heading says what they are.
            self.paddlers_are_marked |= any(not meaning_of(table.header[c]) for c in table.guessed("role"))
        else:
            self.paddlers_are_marked = any(role & SIDES for role in roles)
        self.paddlers_are_marked |= bool(table.columns.keys() & {*SIDES, "paddles"}) and not self.exclusive

    def of(self, line: Line) -> set[str]:
        table = self.table
        ticks = {
            meaning: any(self._ticked(line, column, meaning) for column in columns)
            for meaning in _TICKED
            if (columns := [c for c in table.columns.get(meaning, []) if not cells.is_blank(line[c])])
        }
        skills = (
            self._side(line) | self.roles[line] | {meaning for meaning, ticked in ticks.items() if ticked}
        )
        skills |= self._remarks(line) - {meaning for meaning, ticked in ticks.items() if not ticked}
        implied = self._implied(line)
        skills |= implied & ENDS if skills & {*SIDES, "none"} else implied
        side = table.cell(line, "side")
        struck_out = side in ("-", "–", "—") or is_label(side, "not_applicable")
        if skills & ENDS and skills.isdisjoint({*SIDES, *PLACES, "paddles"}):
            skills |= {"none"} if self.paddlers_are_marked or struck_out or "no wish" in skills else set()
        if "no wish" in skills and "none" not in skills:
            skills.add("either")
        if ticks.get("paddles") is False or ticks.get("non_paddler"):
            return skills - SIDES | {"none"}
        if not self.exclusive and (unticked := {way for way in WAYS if ticks.get(way) is False}):
            if unticked == WAYS:
                skills.add("none")
            elif not skills & {*SIDES, "none"}:
                skills |= WAYS - unticked
        if (barred := self._barred(line)) and (skills & SIDES or "none" not in skills):
            able = WAYS if "either" in skills else skills & WAYS or WAYS
            skills = skills - SIDES | (able - barred or {"none"})
        for column in table.columns.get("preferred_side", []):
            preferred = {word.removeprefix("prefers ") for word in self._listed(line[column], column)} & WAYS
            skills |= {f"prefers {way}" for way in preferred}
        is_ticked_only = any(ticks.get(way) and has_only(table.heading(way)) for way in WAYS)
        return skills | {"only"} if barred or is_ticked_only or self._keeps_side(line) else skills

    def notes(self) -> Iterator[str]:
        if self.unknown:
            words = ", ".join(f'"{word[:30]}"' for word in list(self.unknown)[:10])
            yield f"Not understood, or only in part, as a side or a role: {words}."

    def _keeps_side(self, line: Line) -> bool:
        """Tell whether a cell says "only" of a side, or has a remark that may be a reason not to cross."""
        columns = [column for meaning in ("side", "role") for column in self.table.columns.get(meaning, [])]
        parts = ((part, self.words[column]) for column in columns for part in re.split("[,;]", line[column]))
        says_only = any(has_only(part) and parse_skills(part, words)[0] <= WAYS for part, words in parts)
        return says_only or any(is_weighty(line[column]) for column in self.remarks)

    def _roles(self, line: Line) -> set[str]:
        return set().union(
            *(self._listed(line[column], column) for column in self.table.columns.get("role", []))
        )

    def _remarks(self, line: Line) -> set[str]:
        """Of free text, only a part that is all about a role counts."""
        parts = (
            parse_skills(part, self.words[column])
            for column in self.table.columns.get("notes", [])
            for part in re.split("[,;]", line[column])
            if len(part.strip()) > 2 or not part.isascii()
        )
        return set().union(*(skills for skills, unknown in parts if not unknown)) & (ENDS | PLACES)

    def _implied(self, line: Line) -> set[str]:
        """What the label over someone's group says, or a name such as "Ann (drummer)"."""
        bracket = re.search(r"\(([^()]{4,})\)$", self.table.cell(line, "name"))
        meanings = line.label, bracket and SKILLS.get(plain(bracket[1]))
        skills = {meaning for meaning in meanings if meaning and meaning in SIDES | ENDS}
        return skills | {"none"} if skills and not skills & SIDES else skills

    def _side(self, line: Line) -> set[str]:
        for column in self.table.columns.get("side", []):
            if not cells.is_blank(line[column]):
                skills = self._strictly(line, column)
                if skills == {"none"} and "wish" in topics(self.table.header[column]):
                    return {"no wish"}
                return skills | {"none"} if skills & ENDS and not skills & {*SIDES, "paddles"} else skills
        return set()

    def _barred(self, line: Line) -> set[str]:
        """Return the sides that someone cannot paddle: the one in the cell, or for a tick, the one in the heading."""
        barred: set[str] = set()
        for column in self.table.columns.get("barred_side", []):
            ways = WAYS.intersection(plain(self.table.header[column]).split())
            if len(ways) == 1 and cells.understood(line[column]):
                barred |= ways if cells.flag(line[column]) else set()
            elif not cells.is_blank(line[column]):
                barred |= self._barred_by(line, column)
        return barred

    def _barred_by(self, line: Line, column: int) -> frozenset[str]:
        """Return the sides that a cell bars. Each of "left", "not left" and "right only" bars the left."""
        words = list(phrases(line[column], self.words[column]))
        named = WAYS.intersection(self.words[column].get(word) for word in words)
        if len(named) == 1:
            return WAYS - named if has_only(line[column]) else named
        return WAYS if self._strictly(line, column) & SIDES else frozenset()

    def _strictly(self, line: Line, column: int) -> set[str]:
        skills, unknown = parse_skills(line[column], self.words[column])
        if unknown:
            raise self.table.error(line, f'the side "{line[column]}" is not left, right, either or none.')
        return skills

    def _parsed(self, cell: str, column: int) -> set[str]:
        if cells.is_blank(cell):
            return set()
        skills: set[str] = set()
        for part in re.split(r"[,;]", cell):
            found, unknown = parse_skills(part, self.words[column])
            if unknown and not any(map(str.isdigit, part)):
                self.unknown[part.strip()] = None
            if " " not in plain(part):  # The role "none" is no role, unlike "non-paddler".
                found.discard("none")
            # Amid other words, "a" is an article and "no" may be about anything.
            skills |= found & {"drum", "steer", "stroke", "left", "right", *ZONES} if unknown else found
        return skills

    def _ticked(self, line: Line, column: int, meaning: str) -> bool:
        cell = line[column]
        named, _ = parse_skills(cell, SKILLS)
        if meaning in named or (meaning == "paddles" and named & SIDES):
            return True
        with suppress(InputError):
            return cells.flag(cell)
        fault = Problem(
            f'"{cell}" under {self.table.quoted(column)} is not yes or no.', self.table.way_out(column)
        )
        raise self.table.error(line, fault)


def has_only(text: str) -> bool:
    """Tell whether a text has the word "only", in any language."""
    return any(is_label(word, "only") for word in phrases(text, ()))


def as_fields(skills: set[str]) -> dict[str, Any]:
    """The fields of a ``Person``."""
    sides = skills & SIDES
    side = "none" if "none" in skills and not sides else next(iter(sides)) if len(sides) == 1 else "either"
    preferred = [way for way in ("left", "right") if f"prefers {way}" in skills]
    return {
        "side": side,
        "side_given": bool(sides) or side == "none",
        "keeps_side": "only" in skills and side in WAYS,
        "can_drum": "drum" in skills,
        "can_steer": "steer" in skills,
        "stroke": "stroke" in skills,
        "zone": next((zone for zone in ZONES if zone in skills), None),
        "preferred_side": preferred[0] if len(preferred) == 1 and side == "either" else None,
    }
