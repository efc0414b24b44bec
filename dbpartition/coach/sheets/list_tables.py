"""The lists as chat text, CSV and XLSX."""

import io
from collections.abc import Iterator

from dbpartition.coach.sheets.content import Listing, Sheets, Table
from dbpartition.coach.sheets.layout import HULL
from dbpartition.coach.sheets.tables import EXCEL_PAPERS, as_csv, as_message, new_workbook

WIDEST_COLUMN = 40
FOR_THE_COACH = ("Class", "Boat")
"""The columns of the day at a glance that a message to the crew leaves out."""


def chat_text(sheets: Sheets, listing: Listing) -> bytes:
    """A grid is left out, since chat apps keep no columns."""

    def paragraph(table: Table) -> str:
        rows = table.rows if listing.as_cards else (table.headings, *table.rows)
        shown = [column for column, heading in enumerate(table.headings) if heading not in FOR_THE_COACH]
        lines = (" | ".join(row[column] or "–" for column in shown) for row in rows)
        return "\n".join(filter(None, [table.title, *lines, table.note.strip()]))

    paragraphs = [paragraph(table) for table in listing.tables if not table.centred]
    return as_message([sheets.caution, _title(sheets, listing), *paragraphs])


def spreadsheet(listing: Listing) -> bytes:
    rows = [row for table in _joined(listing) for row in ((), table.headings, *table.rows)]
    return as_csv(rows[1:])


def workbook(sheets: Sheets, listing: Listing, paper: str) -> bytes:
    """A sheet for each crew, or for each table of the day; one for all the people."""
    with new_workbook(buffer := io.BytesIO()) as book:
        cell = book.add_format({"border": 1, "text_wrap": True, "valign": "top"})
        label = book.add_format({"border": 1, "bold": True, "bg_color": HULL})
        title = book.add_format({"bold": True, "font_size": 14})
        for number, table in enumerate(_joined(listing) if listing.as_cards else listing.tables, 1):
            words = "".join(c if c.isalnum() or c in "+-()" else " " for c in table.title).split()
            sheet = book.add_worksheet(f"{number} {' '.join(words)}"[:31])
            sheet.set_paper(EXCEL_PAPERS[paper])
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
            sheet.write_string(0, 0, ": ".join(dict.fromkeys([_title(sheets, listing), table.title])), title)
            sheet.write_string(1, 0, " ".join(filter(None, [sheets.caution, table.note])))
            sheet.freeze_panes(3, 0)
            sheet.repeat_rows(2)
            for column, texts in enumerate(zip(table.headings, *table.rows, strict=True)):
                sheet.set_column(column, column, min(WIDEST_COLUMN, 3 + max(map(len, texts))))
                for row, text in enumerate(texts):
                    sheet.write_string(2 + row, column, text, cell if row else label)
    return buffer.getvalue()


def _title(sheets: Sheets, listing: Listing) -> str:
    return ": ".join(filter(None, [sheets.title, listing.heading]))


def _joined(listing: Listing) -> Iterator[Table]:
    """Tables of one kind as one, with their titles in a first column."""
    if not listing.subject:
        yield from listing.tables
    elif listing.tables:
        rows = tuple((table.title, *row) for table in listing.tables for row in table.rows)
        yield Table(listing.heading, (listing.subject, *listing.tables[0].headings), rows)
