"""A list that was typed or pasted, such as "1. Ada Fenwold 61.5 left", as a table for the reader."""

import csv
import io
import re
from dataclasses import dataclass

from dbpartition.coach.model.people import MAX_PEOPLE
from dbpartition.coach.model.units import UNIT_WORDS
from dbpartition.coach.roster.grids import HEADER_ROWS, MAX_CELL, MAX_TEXT_BYTES
from dbpartition.coach.roster.headings import header_score
from dbpartition.coach.roster.vocabulary import SKILLS, plain, words_for
from dbpartition.core.errors import InputError

_BULLET = re.compile(r"^\s*(\d{1,3}(?:[.):]|\s|\t)|[-*•])\s*")
_SEPARATORS = " \t,;:|=()–—-"
_WEIGHT = re.compile(rf"(?<![\w.])\d{{2,3}}(?:[.,]\d\d?)?(?: ?(?:{'|'.join(UNIT_WORDS)}))?(?!\w)", re.I)
_WORD = re.compile(r"[^\s,;:|=()]+")
_SIDES = ("left", "right", "either", "none")
_GENDERS = words_for("gender", ())
_NO_NAMES = ("left", "right", "either", "both", "drummer", "steer", "helm", "stroke", "female", "male")
"""Words that end a name. Any other could be a surname or an initial."""


@dataclass
class _Line:
    typed: str
    name: str
    weight: str
    words: list[str]


def typed_table(text: str, names_only: bool = False) -> str:
    """Text with headings is a table already. In any other, a line is a name, and then whatever is known.

    With ``names_only`` it is a list of answers, which the reader takes as it is, once each name has a line.
    """
    typed = [line for line in text.splitlines() if line.strip()]
    if len(text) > MAX_TEXT_BYTES or len(typed) > 2 * MAX_PEOPLE:
        raise InputError(f"That is too long for a list of people, of whom a club has at most {MAX_PEOPLE:,}.")
    if names_only:
        return re.sub("[,;]", "\n", text) if len(typed) == 1 else text
    if any(header_score(re.split(r"\s*[\t,;|]\s*", line.strip())) for line in typed[:HEADER_ROWS]):
        return text
    if len(typed) == 1 and (parts := _people_in(typed[0])):
        typed = parts
    lines = [_split(line) for line in typed]
    _take_letters_for_sides(lines)
    rows = [_row(line) for line in lines]
    headings = [key for key in ("name", "weight", "side", "gender", "role") if any(row[key] for row in rows)]
    table = io.StringIO()
    writer = csv.DictWriter(table, headings, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return table.getvalue()


def _people_in(line: str) -> list[str]:
    """The parts of "Ada 61, Bram 78, Cleo", if each begins with a name. Two bare words may be "Fenwold, Ada"."""
    parts = [part for part in re.split(r";|,(?!\d)", line) if part.strip()]
    are_names = all(plain(_split(part).name) not in ("", *SKILLS, *_GENDERS) for part in parts)
    return parts if are_names and (len(parts) > 2 or _WEIGHT.search(parts[0])) else []


def _split(typed: str) -> _Line:
    line = _BULLET.sub("", typed[:MAX_CELL]).strip()
    weight = _WEIGHT.search(line)
    name = line[: weight.start()] if weight else line
    rest = line[weight.end() :] if weight else ""
    if cell := re.search(r"[\t;|]", name):
        name, rest = name[: cell.start()], f"{name[cell.start() :]} {rest}"
    if word := next((word for word in _WORD.finditer(name) if plain(word[0]) in _NO_NAMES), None):
        name, rest = name[: word.start()], f"{name[word.start() :]} {rest}"
    words = [word for word in _WORD.findall(rest) if plain(word)]
    return _Line(typed.strip(), name.rstrip(_SEPARATORS.replace(")", "")), weight[0] if weight else "", words)


def _take_letters_for_sides(lines: list[_Line]) -> None:
    """An L or an R after a name is an initial, unless most names have one."""
    found = [(line, re.fullmatch(r"(.+?)[\s,(-]+(l|r|e|b|l/r)\)?", line.name, re.I)) for line in lines]
    lettered = [(line, match) for line, match in found if match and not _cells(line)["side"]]
    if 2 * sum(match[2].lower() in ("l", "r") for _, match in lettered) > max(len(lines), 2):
        for line, match in lettered:
            line.name = match[1]
            line.words.append(match[2])


def _cells(line: _Line) -> dict[str, list[str]]:
    cells: dict[str, list[str]] = {"side": [], "gender": [], "role": []}
    for word in line.words:
        parts = [plain(part) for part in word.split("/")]
        if all(SKILLS.get(part) in _SIDES for part in parts):
            cells["side"].append(word)
        elif _GENDERS.get(plain(word)) and SKILLS.get(plain(word)) is None:
            cells["gender"].append(word)
        elif all(part in SKILLS for part in parts):
            cells["role"].append(word)
        else:
            raise InputError(
                f'In the line "{line.typed[:80]}", "{word[:30]}" is not a side, a gender or a role.'
            )
    return cells


def _row(line: _Line) -> dict[str, str]:
    if not line.name:
        raise InputError(f'The line "{line.typed[:80]}" does not begin with a name.')
    cells = {heading: ", ".join(words) for heading, words in _cells(line).items()}
    return {"name": line.name, "weight": line.weight, **cells}
