"""A list that was typed or pasted, such as "1. Ada Fenwold 61.5 left", as a table for the reader.

Text with headings is a table already. In any other, a line is a name and then whatever is known.
"""

import csv
import io
import re
from collections.abc import Iterator
from itertools import takewhile

from dbpartition.coach.model.people import MAX_PEOPLE
from dbpartition.coach.model.problems import located
from dbpartition.coach.model.units import Unit
from dbpartition.coach.model.weighing import parse_weight
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.grids import HEADER_ROWS, MAX_CELL, MAX_TEXT_BYTES
from dbpartition.coach.roster.headings import ANSWER_LABELS, group_of, header_score, list_of, topics
from dbpartition.coach.roster.people.skills import as_fields, has_only
from dbpartition.coach.roster.typed_line import (
    BETWEEN,
    WORD,
    TypedPerson,
    answer_in,
    names_and_remarks,
    typed_person,
)
from dbpartition.coach.roster.vocabulary import SKILLS, is_label, meanings_in, plain
from dbpartition.coach.rules.rule import Fields
from dbpartition.core.errors import InputError

_LISTING = re.compile(r"[;&]|,(?!\d)|\band\b")
_GENDERS = meanings_in("gender")


def typed_table(text: str) -> str:
    """Return a list of people as CSV. Each may have a weight, a side, a gender, roles, a height and a time."""
    if (typed := _typed_lines(text)) is None:
        return text
    if len(typed) == 1:
        typed = _people_in(typed[0]) or typed
    lines = []
    label = None
    for line in typed:
        if _is_label(line):
            label = list_of(line)
        else:
            lines.append((line, label))
    people = _without_letters([typed_person(line) for line, _ in lines])
    return _table([_row(person, line, label) for person, (line, label) in zip(people, lines, strict=True)])


def typed_fields(name: str, details: str, unit: Unit) -> Fields:
    """Return the fields of a ``Person`` that ``details`` such as "72kg both F" give, and no others."""
    try:
        given = typed_person(details, name).cells()
    except InputError as problem:
        raise located(f"For {name}", problem) from None
    only = {"only"} if has_only(details) else set()
    skills = as_fields(cells.parse_skills(f"{given['side']} {given['role']}", SKILLS)[0] | only)
    fields = skills | {
        "side": skills["side_given"] and skills["side"],
        "gender": _GENDERS.get(plain(given["gender"])),
        "weight": given["weight"] and parse_weight(given["weight"], unit, name),
        "height": given["height"] and cells.height(given["height"]),
        "strength": given["time trial"] and -cells.seconds(given["time trial"]),
    }
    return {field: value for field, value in fields.items() if value}


def typed_answers(text: str) -> str:
    """Return who is coming as CSV, from names that each have an answer or stand under a label such as "Out:"."""
    if (typed := _typed_lines(text)) is None:
        return text
    # Beside a column of answers, an empty cell is no yes.
    usual = "no" if any("\t" in line for line in typed) else "yes"
    rows: list[dict[str, str]] = []
    for line in _answer_lines(typed):
        if _is_label(line):
            usual = _answer_under(line, is_first=not rows) or usual
            continue
        name, remark = next(names_and_remarks(line), (line, ""))
        is_letter_in_a_cell = "\t" in line and len(remark) == 1  # There M is a maybe, and not a man.
        if (answer := (is_letter_in_a_cell and cells.understood(remark)) or answer_in(remark)) is None:
            raise InputError(f'In the line "{line[:80]}", "{remark[:30]}" is not yes, no or maybe.')
        rows.append({"name": name, "coming": "no" if answer == "inactive" else answer or usual})
    if {row["coming"] for row in rows} == {"no"}:
        raise InputError("Nobody in that list is coming. To take a few ticks away, tap them.")
    return _table(rows)


def _typed_lines(text: str) -> list[str] | None:
    """Return the lines without bullets or numbers, and a title as a label. Return None for a table."""
    lines = [line.strip()[:MAX_CELL] for line in text.splitlines() if line.strip()]
    if len(text) > MAX_TEXT_BYTES or len(lines) > 2 * MAX_PEOPLE:
        raise InputError(f"That is too long for a list of people, of whom a club has at most {MAX_PEOPLE:,}.")
    top = (re.split(r"\s*[\t,;|]\s*", line) for line in lines[:HEADER_ROWS])
    if any(len(row) > 1 and header_score(row) for row in top):
        return None
    # A bare number in front is a weight, unless the list counts from 1.
    is_counted = any(re.match(r"1\s", line) for line in lines[:3])
    after_number = r"[.):](?!\d)|\s|$" if is_counted else r"[.):](?!\d)"
    bullet = re.compile(rf"^(?:\d{{1,3}}(?:{after_number})|[-*•])?\s*@?")
    bare = [bullet.sub("", line) for line in lines]
    if lines[1:] and bare[0] == lines[0] and _is_title(lines[0], over_bullets=bare[1] != lines[1]):
        bare[0] += ":"
    return list(filter(None, bare))


def _is_title(line: str, over_bullets: bool) -> bool:
    """Tell whether a list's first line is such as "Tuesday 6pm, who's in?", and not such as "Sun Li 61"."""
    is_about_a_day = bool(topics(line) & {"date", "event", "occasion"})
    is_question = line.endswith("?") and len(line.split()) > 2
    is_start = dates.is_date(line) and bool(re.search(r"(?i)\d ?[ap]m\b|\d\d:\d\d", line))
    return is_about_a_day and (over_bullets or is_question or is_start)


def _is_label(line: str) -> bool:
    """Tell whether a line is such as "Going (2)" or "Names", and not such as "Bram not going"."""
    bare = re.sub(r"\(\d+\)$", "", line).strip()
    is_group = group_of(bare) is not None and not any(names_and_remarks(bare))
    return line.endswith(":") or is_group or (len(bare.split()) == 1 and header_score([bare]) > 0)


def _answer_lines(typed: list[str]) -> Iterator[str]:
    """Yield a label or a name at a time. A line such as "Yes: Ada, Bram" is a label and two names."""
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
    """Return the answer that a label gives to the names under it, or None for a title."""
    if (answer := _answer_of(label)) in ANSWER_LABELS:
        return answer
    if is_first and topics(label).isdisjoint({"negation", "missing"}):
        return None
    raise InputError(f'The label "{label[:40]}" is not understood. Write "Yes:", "No:" or "Maybe:".')


def _people_in(line: str) -> list[str]:
    """The parts of "Ada 61, Bram 78 and Cleo", if each begins with a name. Two words may be "Fenwold, Ada"."""
    parts = [part.strip() for part in _LISTING.split(line) if part.strip()]
    are_names = all(plain(typed_person(part).name) not in ("", *SKILLS, *_GENDERS) for part in parts)
    is_one_name = len(parts) == 2 and "," in line and len(parts[0].split()) == 1
    return parts if are_names and not is_one_name else []


def _without_letters(people: list[TypedPerson]) -> Iterator[TypedPerson]:
    """A letter after a name is an initial, unless most of the lines have such a letter: then it is a detail."""
    tails = [_letters_after(person.name) for person in people]
    after_names = sum(map(bool, tails))
    anywhere = sum(bool(tail or person.words) for person, tail in zip(people, tails, strict=True))
    for (name, figures, words), tail in zip(people, tails, strict=True):
        if tail and 2 * (after_names if figures["weight"] else anywhere) > max(len(people), 2):
            name, words = name[: tail[0].start()].rstrip(BETWEEN), [*words, *(word[0] for word in tail)]
        yield TypedPerson(name, figures, words)


def _letters_after(name: str) -> list[re.Match[str]]:
    last_first = reversed(list(WORD.finditer(name))[1:])
    return [*takewhile(lambda word: is_label(word[0], "letter") and "." not in word[0], last_first)][::-1]


def _row(person: TypedPerson, line: str, label: str | None) -> dict[str, str]:
    """Return a person's cells. The ``label`` above them, such as "Left:", gives what their own line does not."""
    if not person.name or is_label(person.name, "no_name") or re.search(r"\d{3}", person.name):
        raise InputError(f'The line "{line[:80]}" is not a name, and then a weight or a side.')
    try:
        row = {"name": person.name, **person.cells()}
    except InputError as problem:
        raise InputError(f'In the line "{line[:80]}", {problem}') from None
    if label in cells.ENDS:
        return row | {"role": f"{row['role']}, {label}".lstrip(", "), "side": row["side"] or "none"}
    heading = "side" if label in cells.SIDES else "gender" if label in ("female", "male") else None
    return row | {heading: row[heading] or label} if heading and label else row


def _table(rows: list[dict[str, str]]) -> str:
    if not rows:
        raise InputError("There is no name in that.")
    table = io.StringIO()
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    writer = csv.DictWriter(table, headings, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return table.getvalue()
