"""The sheets as chat text, CSV and XLSX. The roster reader takes the last two back as seat charts."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from dbpartition.coach.sheets.content import Audience, BoatSheet, Place, Sheets
from dbpartition.coach.sheets.layout import HIGHLIGHT, HULL

if TYPE_CHECKING:
    from xlsxwriter import Workbook

EXCEL_PAPERS = {"a4": 9, "letter": 1}


def chat_text(sheets: Sheets) -> bytes:
    """No alignment by spaces and no asterisks, which chat apps would undo or turn into bold."""
    paragraphs = ("\n".join(filter(None, _chat_lines(boat, sheets.audience))) for boat in sheets.boats)
    return as_message([sheets.caution, sheets.title, "\n".join(sheets.news), *paragraphs])


def as_message(paragraphs: Iterable[str]) -> bytes:
    return ("\n\n".join(filter(None, paragraphs)) + "\n").encode()


def _chat_lines(boat: BoatSheet, audience: Audience) -> Iterator[str]:
    """Nothing is said of a row or an end that is empty."""

    def label(place: Place) -> str:
        if not place.name:
            return "–"
        return f"{boat.label(place)} (changed)" if place.changed else boat.label(place)

    yield f"{boat.heading}: bow first, left | right"
    yield boat.note if audience == "crew" else f"{boat.verdict} {boat.details}"
    rows = {f"Row {number}": row for number, row in enumerate(boat.rows, 1)}
    for words, places in {"Drummer": (boat.drummer,), **rows, "Steer": (boat.steer,)}.items():
        if any(place.name for place in places):
            yield f"{words}: {' | '.join(map(label, places))}"
    if boat.reserves:
        yield boat.reserve_line
    if boat.changes:
        yield from ("Changes:", *boat.changes)


def seat_chart(sheets: Sheets) -> bytes:
    records = [
        {
            "name": place.name or "",
            "seat": place.seat,
            "heat": boat.heat,
            "boat": boat.boat,
            f"weight ({boat.unit})": place.weight,
            "side": place.side,
            "changed": "yes" if place.changed else None,
            "verdict": boat.verdict.status,
            "race name": boat.race if boat.team else None,
            "race start": boat.start or None,
        }
        for boat in sheets.boats
        for place in (*boat.places, *boat.reserves)
    ]
    headings = [key for key in records[0] if any(record[key] is not None for record in records)]
    return as_csv([headings, *([record[key] for key in headings] for record in records)])


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    # The apostrophe keeps a spreadsheet from running a name as a formula.
    safe = (
        [re.sub(r"^(?=[=+@-])", "'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    csv.writer(text := io.StringIO()).writerows(safe)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def new_workbook(buffer: io.BytesIO) -> "Workbook":
    """One in which text stays text."""
    from xlsxwriter import Workbook

    return Workbook(buffer, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False})


def workbook(sheets: Sheets, paper: str) -> bytes:
    with new_workbook(buffer := io.BytesIO()) as book:
        cell = {"border": 1, "font_size": 14, "valign": "vcenter", "shrink": True}
        seat_styles = {
            False: book.add_format(cell),
            True: book.add_format(cell | {"bg_color": HIGHLIGHT, "bold": True}),
        }
        label = book.add_format(cell | {"bold": True, "bg_color": HULL, "align": "center"})
        title = book.add_format({"bold": True, "font_size": 16})
        for boat in sheets.boats:
            sheet = book.add_worksheet(boat.tab)
            sheet.set_paper(EXCEL_PAPERS[paper])
            sheet.fit_to_pages(1, 1)
            sheet.hide_gridlines(2)
            sheet.set_default_row(24)
            sheet.write_string(0, 0, ": ".join(filter(None, [sheets.title, boat.heading])), title)
            remarks = [
                *filter(
                    None, [sheets.caution, f"{boat.verdict} {boat.details}", *boat.changes, *boat.scratched]
                ),
                "▲ The bow is at the top.",
            ]
            for number, remark in enumerate(remarks, 1):
                sheet.write_string(number, 0, remark)
            weighed = any(place.weight for place in boat.places)
            weight = [f"Weight ({boat.unit})"] if weighed else []
            top = len(remarks) + 1
            for column, heading in enumerate(["Row", "Left", *weight, "Right", *weight]):
                sheet.write_string(top, column, heading, label)
                sheet.set_column(column, column, 32 if heading in ("Left", "Right") else 16)
            lines = [("Drummer", [boat.drummer]), *enumerate(boat.rows, 1), ("Steer", [boat.steer])]
            # Even with no reserve the line is there, so that a repair of the sheet calls on nobody else.
            bench = [("Reserve", [place]) for place in boat.reserves] or [("Reserve", [])]
            for number, (row, places) in enumerate([*lines, *bench], top + 1):
                sheet.write(number, 0, row, label)
                for side, place in enumerate(places):
                    column = 1 + side * (1 + len(weight))
                    sheet.write_string(number, column, place.name or "Empty", seat_styles[place.changed])
                    if weighed:
                        sheet.write(number, column + 1, place.weight, seat_styles[place.changed])
    return buffer.getvalue()
