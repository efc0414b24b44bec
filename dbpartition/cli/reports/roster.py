"""Showing a coach what was understood of a file."""

from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Roster
from dbpartition.coach.model.units import format_weight
from dbpartition.coach.rules import remarks

_UNIT_FROM = {
    "option": "as you said",
    "heading": "from the heading",
    "cells": "as written in the cells",
    "weights": "judged from the weights",
}


def as_json(roster: Roster) -> dict[str, Any]:
    return roster.model_dump(mode="json") | {"missing_weight": _unweighed(roster)}


def as_text(roster: Roster) -> str:
    reading = roster.reading
    people = roster.people
    sheet = f', sheet "{reading.sheet}"' if reading.sheet else ""
    sides = [person.side for person in people if person.available]
    facts = {
        "Columns": "; ".join(
            f"{heading} = {meaning.replace('_', ' ')}" for heading, meaning in reading.columns.items()
        ),
        "Not used": "; ".join(reading.ignored),
        "Unit": f"{roster.unit}, {_UNIT_FROM[reading.unit_from]}" if reading.unit_from else "",
        "Sides": ", ".join(f"{sides.count(side)} {side}" for side in ("left", "right", "either", "none")),
        "Can drum": listed([p.name for p in people if p.can_drum], None) or "nobody",
        "Can steer": listed([p.name for p in people if p.can_steer], None) or "nobody",
        "Maybe": listed([p.name for p in people if p.available and p.attendance == "maybe"], None),
        "Not racing": listed([p.name for p in people if not p.available], None),
        "No weight": _weights_wanted(roster),
    }
    return "\n".join(
        [
            f"{reading.source}{sheet}: {len(people)} {'person' if len(people) == 1 else 'people'}",
            "",
            *_table(roster),
            "",
            *(f"{label + ':':<12}{fact}" for label, fact in facts.items() if fact),
            *(f"{'Note:':<12}{note}" for note in reading.notes),
        ]
    )


def _unweighed(roster: Roster) -> list[str]:
    return [person.name for person in roster.people if person.weight is None]


def _weights_wanted(roster: Roster) -> str:
    names = _unweighed(roster)
    if len(names) == len(roster.people):
        return "everyone. Add a weight column, point to one with --column, or name the club's roster with --roster."
    return f"{listed(names, None)}. Fill it in to have them seated." if names else ""


def _table(roster: Roster) -> Iterator[str]:
    rows = [["Name", "Weight", "Side", "Gender", "Seat", "Also"]] + [
        [
            person.name,
            format_weight(person.weight, roster.unit) if person.weight and roster.unit else "?",
            person.side if person.side_given else "either?",
            person.gender or "",
            person.seat or "",
            ", ".join(remarks(person)),
        ]
        for person in roster.people
    ]
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    widths = [max(map(cell_len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        yield "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
