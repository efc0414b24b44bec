"""A list that was typed or pasted, such as "1. Ada Fenwold 61.5 left", as a table for the reader.

Text with headings is a table already. In any other, a line is a name and then whatever is known.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from dbpartition.coach.model.people import MAX_PEOPLE
from dbpartition.coach.model.units import UNIT_WORDS
from dbpartition.coach.roster.cells import understood
from dbpartition.coach.roster.grids import HEADER_ROWS, MAX_CELL, MAX_TEXT_BYTES
from dbpartition.coach.roster.headings import (
    ANSWER_LABELS,
    NAMES,
    group_of,
    header_score,
    list_of,
    meaning_of,
)
from dbpartition.coach.roster.vocabulary import ANSWERS, NEGATIONS, SKILLS, TICKS, plain, words_for
from dbpartition.core.errors import InputError

_UNITS = "|".join(UNIT_WORDS)
_NUMBER = r"\d{2,3}(?:[.,]\d\d?)?"
_WEIGHT = re.compile(rf"(?<![\d.+]){_NUMBER} ?(?:{_UNITS})(?!\w)|(?<![\w.+]){_NUMBER}(?!\w)", re.I)
_HEIGHT = re.compile(r"\b\d{3} ?cm\b", re.I)
_WORD = re.compile(r"[^\s,;:|=()]+")
_BETWEEN = " \t,;:|=(–—-"
_LISTING = re.compile(r"[;&]|,(?!\d)|\band\b")
_SIDES = ("left", "right", "either", "none")
_GENDERS = words_for("gender", ())
_LETTERS = ("l", "r", "e", "b", "l r", "f", "m", "w")
_NO_NAMES = ("left", "right", "either", "both", "drummer", "steer", "stroke", "female", "male")
_COMING_ANYWAY = re.compile(r"\+ ?\d|late|[lr]|l/r|left|right", re.I)


@dataclass
class _Line:
    typed: str
    name: str
    weight: str
    height: str
    words: list[str]


def typed_table(text: str) -> str:
    """People, each with a weight, a side, a gender or roles, in any order or under a label such as "Left:"."""
    if (typed := _typed_lines(text)) is None:
        return text
    if len(typed) == 1:
        typed = _people_in(typed[0]) or typed
    lines = []
    label = None
    for one in typed:
        if _is_label(one):
            label = list_of(one)
        else:
            lines.append(_under(label, _split(one)))
    _take_letters(lines)
    return _table([_row(line) for line in lines])


def typed_answers(text: str) -> str:
    """Who is coming: names, each with its answer or under a label such as "Not coming:"."""
    if (typed := _typed_lines(text)) is None:
        return text
    # Beside a column of answers, an empty cell is no yes.
    usual = "no" if any("\t" in one for one in typed) else "yes"
    rows: list[dict[str, str]] = []
    for one in _answer_lines(typed):
        if _is_label(one):
            usual = _answer_under(one, is_first=not rows) or usual
        elif struck := re.fullmatch("~+(.+?)~+", one):
            rows.append({"name": struck[1], "coming": "no"})
        else:
            name, remark = _name_and_remark(one)
            rows.append({"name": name, "coming": _answer(one, remark) or usual})
    if {row["coming"] for row in rows} == {"no"}:
        raise InputError("Nobody in that list is coming. To take a few ticks away, tap them.")
    return _table(rows)


def _typed_lines(text: str) -> list[str] | None:
    """Without bullets or numbers. None for a table."""
    lines = [line.strip()[:MAX_CELL] for line in text.splitlines() if line.strip()]
    if len(text) > MAX_TEXT_BYTES or len(lines) > 2 * MAX_PEOPLE:
        raise InputError(f"That is too long for a list of people, of whom a club has at most {MAX_PEOPLE:,}.")
    top = (re.split(r"\s*[\t,;|]\s*", line) for line in lines[:HEADER_ROWS])
    if any(len(cells) > 1 and header_score(cells) for cells in top):
        return None
    # A bare number in front is a weight, unless the list counts from 1.
    is_counted = any(re.match(r"1\s", line) for line in lines[:3])
    after_number = r"[.):](?!\d)|\s|$" if is_counted else r"[.):](?!\d)"
    bullet = re.compile(rf"^(?:\d{{1,3}}(?:{after_number})|[-*•])?\s*@?")
    return [bare for line in lines if (bare := bullet.sub("", line))]


def _is_label(line: str) -> bool:
    """A line such as "Going (2)" is one, and "Bram not going" is not."""
    bare = re.sub(r"\(\d+\)$", "", line).strip()
    is_group = group_of(bare) is not None and not _name_and_remark(bare)[1]
    return line.endswith(":") or is_group or (meaning_of(bare) in NAMES and len(bare.split()) == 1)


def _under(label: str | None, line: _Line) -> _Line:
    """A label gives what the line itself does not."""
    cells = _cells(line)
    if (label in _SIDES and not cells["side"]) or (label in ("female", "male") and not cells["gender"]):
        line.words.append(label)
    elif label in ("drum", "steer"):
        line.words += [label] if cells["side"] else [label, "none"]
    return line


def _answer_lines(typed: list[str]) -> Iterator[str]:
    """A line such as "Yes: Ada, Bram" is a label and two names."""
    for line in typed:
        label, _, names = line.partition(":")
        if names.strip() and _answer_of(label) in ANSWER_LABELS:
            yield f"{label}:"
        elif len(typed) == 1:
            names = line
        else:
            yield line
            continue
        yield from filter(None, map(str.strip, _LISTING.split(names)))


def _answer_of(label: str) -> str | None:
    return {"in": "yes", "out": "no"}.get(plain(label)) or group_of(label)


def _answer_under(label: str, is_first: bool) -> str | None:
    """None for a title."""
    if (answer := _answer_of(label)) in ANSWER_LABELS:
        return answer
    if is_first and NEGATIONS.isdisjoint(plain(label).split()):
        return None
    raise InputError(f'The label "{label[:40]}" is not understood. Write "Yes:", "No:" or "Maybe:".')


def _people_in(line: str) -> list[str]:
    """The parts of "Ada 61, Bram 78 and Cleo", if each begins with a name. Two words may be "Fenwold, Ada"."""
    parts = [part.strip() for part in _LISTING.split(line) if part.strip()]
    are_names = all(plain(_split(part).name) not in ("", *SKILLS, *_GENDERS) for part in parts)
    is_one_name = len(parts) == 2 and "," in line and len(parts[0].split()) == 1
    return parts if are_names and not is_one_name else []


def _split(typed: str) -> _Line:
    height = _HEIGHT.search(typed)
    line = _HEIGHT.sub("", typed)
    weight = _WEIGHT.search(line)
    name, rest = (line[: weight.start()], line[weight.end() :]) if weight else (line, "")
    if not name.strip(_BETWEEN):
        name, rest = rest.lstrip(_BETWEEN), ""
    ends = [word.start() for word in _WORD.finditer(name) if _ends_name(word[0], name)]
    end = min([*ends, *(cell.start() for cell in re.finditer(r"[\t;|]", name)), len(name)])
    words = [word for word in _WORD.findall(f"{name[end:]} {rest}") if plain(word)]
    return _Line(
        typed, name[:end].rstrip(_BETWEEN), weight[0] if weight else "", height[0] if height else "", words
    )


def _ends_name(word: str, name: str) -> bool:
    """In "Jo Helm" it is a surname, and in "Jo helm" a role."""
    is_role = SKILLS.get(word) in ("drum", "steer") and len(word) > 2 and name[:1].isupper()
    return is_role or plain(word) in _NO_NAMES


def _take_letters(lines: list[_Line]) -> None:
    """A letter after a name is an initial, unless most of the lines have such a letter."""
    tails = [_letters_after(line.name) for line in lines]
    after_names = sum(map(bool, tails))
    anywhere = sum(bool(tail or line.words) for line, tail in zip(lines, tails, strict=True))
    for line, tail in zip(lines, tails, strict=True):
        if tail and 2 * (after_names if line.weight else anywhere) > max(len(lines), 2):
            line.words += [word[0] for word in tail]
            line.name = line.name[: tail[0].start()].rstrip(_BETWEEN)


def _letters_after(name: str) -> list[re.Match[str]]:
    words = list(_WORD.finditer(name))
    count = 0
    while (
        count < len(words) - 1 and plain(words[-1 - count][0]) in _LETTERS and "." not in words[-1 - count][0]
    ):
        count += 1
    return words[len(words) - count :]


def _cells(line: _Line) -> dict[str, list[str]]:
    cells: dict[str, list[str]] = {"side": [], "gender": [], "role": []}
    for word in line.words:
        parts = [plain(part) for part in word.split("/")]
        if all(SKILLS.get(part) in _SIDES for part in parts):
            cells["side"].append(word)
        elif plain(word) in _GENDERS and plain(word) not in SKILLS:
            cells["gender"].append(word)
        elif all(part in SKILLS for part in parts):
            cells["role"].append(word)
        else:
            raise InputError(
                f'In the line "{line.typed[:80]}", "{word[:30]}" is not a side, a gender or a role.'
            )
    return cells


def _row(line: _Line) -> dict[str, str]:
    if not line.name or plain(line.name) in _NO_NAMES or re.search(r"\d{3}", line.name):
        raise InputError(f'The line "{line.typed[:80]}" is not a name, and then a weight or a side.')
    cells = {heading: ", ".join(words) for heading, words in _cells(line).items()}
    return {"name": line.name, "weight": line.weight, "height": line.height, **cells}


def _name_and_remark(line: str) -> tuple[str, str]:
    """A remark follows a mark, or is the answer at the end, as in "Ada yes" and "Ada not coming"."""
    line = line.lstrip(f"{TICKS} ") + "".join(f" {tick}" for tick in line[:1] if tick in TICKS)
    ends = [mark.start() for mark in re.finditer(rf"[\t:(?+{TICKS}]| [-–—] |\d{{2}}", line)]
    for word in list(_WORD.finditer(line))[1:]:
        is_plain = word[0].islower() or word[0].isupper() or plain(word[0]) in ANSWER_LABELS
        rest = line[word.start() :]
        is_answer = plain(rest) in ANSWERS or (plain(word[0]) in NEGATIONS and understood(rest))
        if is_plain and len(word[0]) > 1 and is_answer:
            ends.append(word.start())
    end = min([*ends, len(line)])
    return line[:end].rstrip(_BETWEEN), line[end:].strip(f"{_BETWEEN})")


def _answer(line: str, remark: str) -> str | None:
    """None where the remark does not bear on it."""
    if remark == "?":
        return "maybe"
    if not remark or _COMING_ANYWAY.fullmatch(remark) or _WEIGHT.match(remark):
        return None
    if found := understood(remark):
        return "no" if found == "inactive" else found
    raise InputError(f'In the line "{line[:80]}", "{remark[:30]}" is not yes, no or maybe.')


def _table(rows: list[dict[str, str]]) -> str:
    if not rows:
        raise InputError("There is no name in that.")
    table = io.StringIO()
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    writer = csv.DictWriter(table, headings, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return table.getvalue()
