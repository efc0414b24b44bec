"""What each person can do: a side, the drum, the oar, the stroke. Clubs spread these over any columns."""

import re
from contextlib import suppress
from typing import Any

from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.table import Table
from dbpartition.coach.roster.vocabulary import NEGATIONS, SKILLS, is_label, plain, words_for
from dbpartition.core.errors import InputError

SIDES = frozenset({"left", "right", "either"})
ZONES = ("pacer", "engine", "rocket")
_WAYS = SIDES - {"either"}
_LONGEST_PHRASE = 3
_MOST_SPELLINGS = 30


def find_side_column(table: Table) -> None:
    """Sides under an unknown heading still count, or people would be seated on the wrong one."""
    if table.columns.keys() & {"side", "preferred_side", *SIDES}:
        return
    taken = {column for meaning, found in table.columns.items() if meaning != "paddles" for column in found}
    for column in sorted(set(range(len(table.header.cells))) - taken - table.set_aside):
        values = {line[column] for line in table.lines if not cells.is_blank(line[column])}
        if len(values) > _MOST_SPELLINGS:
            continue
        meanings = words_for("skills", [table.header[column], *values])
        parsed = [parse_skills(value, meanings) for value in values]
        named = [skills for skills, unknown in parsed if not unknown]
        if 2 * len(named) > len(parsed) and set().union(*named) >= {"left", "right"}:
            if table.column("paddles") == column:
                del table.columns["paddles"]
            table.columns["side"] = [column]
            return


class Skills:
    """Reads a line as a set of: left, right, either, none, drum, steer, stroke, prefers left or right."""

    def __init__(self, table: Table) -> None:
        self.table = table
        listing = [
            c for meaning in ("side", "role", "preferred_side") for c in table.columns.get(meaning, [])
        ]
        self.words = {
            c: words_for("skills", (line[c] for line in (table.header, *table.lines))) for c in listing
        }
        self.unknown: dict[str, None] = {}
        # Where sides are listed with the roles, or ticked, someone with a role alone does not paddle.
        self.roles_list_sides = "side" not in table.columns and any(
            self._listed(line, column) & SIDES
            for column in table.columns.get("role", [])
            for line in table.lines
        )
        # Under "Left only" and "Right only", no tick means either side.
        self.exclusive = any("only" in plain(table.heading(side)) for side in SIDES & table.columns.keys())
        self.sides_ticked = bool(table.columns.keys() & {*SIDES, "paddles"}) and not self.exclusive

    def of(self, line: Line) -> set[str]:
        table = self.table
        skills = self._side(line)
        roles = set().union(*(self._listed(line, column) for column in table.columns.get("role", [])))
        ticks = {
            meaning: self._ticked(line, meaning)
            for meaning in ("left", "right", "either", "drum", "steer", "stroke", "paddles")
            if not cells.is_blank(table.cell(line, meaning))
        }
        skills |= roles | {meaning for meaning, ticked in ticks.items() if ticked}
        implied = self._implied(line)
        skills |= implied & {"drum", "steer"} if skills & {*SIDES, "none"} else implied
        ends_only = skills & {"drum", "steer"} and not skills & {*SIDES, "paddles"}
        side = table.cell(line, "side")
        struck_out = side in ("-", "–", "—") or is_label(side, "not_applicable")
        if ends_only and (self.roles_list_sides or self.sides_ticked or struck_out):
            skills.add("none")
        if ticks.get("paddles") is False:
            skills = skills - SIDES | {"none"}
        elif not self.exclusive and (barred := {side for side in _WAYS if ticks.get(side) is False}):
            if barred == _WAYS:
                skills.add("none")
            elif not skills & {*SIDES, "none"}:
                skills |= _WAYS - barred
        if (column := table.column("preferred_side")) is not None:
            preferred = {word.removeprefix("prefers ") for word in self._listed(line, column)} & _WAYS
            skills |= {f"prefers {side}" for side in preferred}
        if plain(table.cell(line, "notes")) in ("stroke", *ZONES):
            skills.add(plain(table.cell(line, "notes")))
        return skills

    def _implied(self, line: Line) -> set[str]:
        """What the label over someone's group says, or a name such as "Ann (drummer)"."""
        bracket = re.search(r"\(([^()]{4,})\)$", self.table.cell(line, "name"))
        meanings = self.table.sections.get(line.number), bracket and SKILLS.get(plain(bracket[1]))
        skills = {meaning for meaning in meanings if meaning and meaning in (*SIDES, "drum", "steer")}
        return skills | {"none"} if skills and not skills & SIDES else skills

    def _side(self, line: Line) -> set[str]:
        column = self.table.column("side")
        if column is None or cells.is_blank(line[column]):
            return set()
        skills, unknown = parse_skills(line[column], self.words[column])
        if unknown:
            raise self.table.grid.error(
                line, f'the side "{line[column]}" is not left, right, either or none.'
            )
        if skills & {"drum", "steer"} and not skills & {*SIDES, "paddles"}:
            skills.add("none")
        return skills

    def _listed(self, line: Line, column: int) -> set[str]:
        if cells.is_blank(line[column]):
            return set()
        skills: set[str] = set()
        for part in re.split(r"[,;]", line[column]):
            found, unknown = parse_skills(part, self.words[column])
            if unknown:
                self.unknown[part.strip()] = None
            if " " not in plain(part):  # The role "none" is no role, unlike "non-paddler".
                found.discard("none")
            # Amid other words, "a" is an article and "no" may be about anything.
            skills |= found & {"drum", "steer", "stroke", "left", "right", *ZONES} if unknown else found
        return skills

    def _ticked(self, line: Line, meaning: str) -> bool:
        cell = self.table.cell(line, meaning)
        named, _ = parse_skills(cell, words_for("skills", ()))
        if meaning in named or (meaning == "paddles" and named & SIDES):
            return True
        with suppress(InputError):
            return cells.flag(cell)
        raise self.table.grid.error(line, f'"{cell}" under "{self.table.heading(meaning)}" is not yes or no.')


def parse_skills(text: str, meanings: dict[str, str]) -> tuple[set[str], bool]:
    """The skills that a text names, and whether it has words that are not understood."""
    words = plain(text).split()
    found = []
    unknown = False
    alone = len(words) == 1
    while words:
        size = next((n for n in range(_LONGEST_PHRASE, 0, -1) if " ".join(words[:n]) in meanings), 1)
        phrase = " ".join(words[:size])
        words = words[size:]
        if phrase in NEGATIONS and not alone:
            return set(), True
        unknown |= phrase not in meanings
        found.append((meanings.get(phrase), phrase))
    # Beside unknown words, a single letter is no abbreviation.
    order = [meaning for meaning, phrase in found if meaning and not (unknown and len(phrase) == 1)]
    order = [meaning for meaning in order if meaning != "other"]
    skills = set(order) - {"prefer"}
    if "prefer" in order:
        at = order.index("prefer")
        side = next((word for word in (*order[at:], *order[at::-1]) if word in ("left", "right")), None)
        skills |= {"either", f"prefers {side}"} if side else set()
    return skills, unknown


def as_fields(skills: set[str]) -> dict[str, Any]:
    """The fields of a ``Person``."""
    sides = skills & SIDES
    side = "none" if "none" in skills and not sides else next(iter(sides)) if len(sides) == 1 else "either"
    preferred = [way for way in ("left", "right") if f"prefers {way}" in skills]
    return {
        "side": side,
        "side_given": bool(sides) or side == "none",
        "can_drum": "drum" in skills,
        "can_steer": "steer" in skills,
        "stroke": "stroke" in skills,
        "zone": next((zone for zone in ZONES if zone in skills), None),
        "preferred_side": preferred[0] if len(preferred) == 1 and side == "either" else None,
    }
