"""What the XML of an XLSX or ODS sheet says, and the workbook library does not pass on."""

import io
import re
from collections.abc import Iterator
from typing import Any, TypedDict
from zipfile import ZipFile

UNCALCULATED = "#UNCALCULATED!"


class Markup(TypedDict):
    """Rows and columns count from 0."""

    hidden: list[int]
    faults: dict[tuple[int, int], str]
    """Errors, and formulas that no spreadsheet has worked out."""
    merges: list[tuple[tuple[int, int], tuple[int, int]]]
    formats: dict[int, str]
    """For a column, a number format of its own, which may show a unit."""


def read_markup(data: bytes, sheet: str) -> Markup:
    markup = Markup(hidden=[], faults={}, merges=[], formats={})
    if data.startswith(b"PK"):
        with ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" in archive.namelist():
                _xlsx(archive, sheet, markup)
            elif "content.xml" in archive.namelist():
                _ods(archive, sheet, markup)
    return markup


def _elements(archive: ZipFile, path: str, *tags: str) -> Iterator[Any]:
    """Yield each element with one of these tags as it ends, without namespaces. It is emptied afterwards."""
    from xml.etree.ElementTree import iterparse

    for member in (name for name in archive.namelist() if name.lower() == path.lower()):
        for _, element in iterparse(archive.open(member)):
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
            if element.tag in tags:
                yield element
                element.clear()


def _xlsx(archive: ZipFile, sheet: str, markup: Markup) -> None:
    [book] = (_xlsx_book(root, sheet) for root in _elements(archive, "xl/workbook.xml", "workbook"))
    link, stale = book
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    target = next(found.get("Target") for found in links if found.get("Id") == link)
    formats = {}
    for styles in _elements(archive, "xl/styles.xml", "styleSheet"):
        codes = {found.get("numFmtId"): found.get("formatCode") for found in styles.iterfind("numFmts/*")}
        formats = {str(n): codes.get(xf.get("numFmtId")) for n, xf in enumerate(styles.iterfind("cellXfs/*"))}
    row = -1
    for line in _elements(archive, target[1:] if target.startswith("/") else f"xl/{target}", "row"):
        row = int(line.get("r", row + 2)) - 1
        if line.get("hidden") in ("1", "true"):
            markup["hidden"].append(row)
        column = -1
        for cell in line:
            column = _column(cell.get("r")) if cell.get("r") else column + 1
            value = cell.findtext("v")
            # A program that writes formulas leaves no result, or 0 and a request to calculate.
            missing = (stale and value == "0") or not (value or cell.get("t") in ("str", "inlineStr"))
            if missing and cell.find("f") is not None:
                markup["faults"][row, column] = UNCALCULATED
            elif value and (code := formats.get(cell.get("s"))):
                markup["formats"][column] = code


def _xlsx_book(root: Any, sheet: str) -> tuple[str, bool]:
    """The link to a sheet, and whether the workbook asks to be calculated when it is opened."""
    link = next(found.get("id") for found in root.iterfind("sheets/*") if found.get("name") == sheet)
    return link, any(found.get("fullCalcOnLoad") in ("1", "true") for found in root.iterfind("calcPr"))


def _column(reference: str) -> int:
    number = 0
    for letter in re.sub(r"[^A-Z]", "", reference.upper()):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _ods(archive: ZipFile, sheet: str, markup: Markup) -> None:
    table = next(found for found in _elements(archive, "content.xml", "table") if found.get("name") == sheet)
    row = 0
    for line in table.iter("table-row"):
        if line.get("visibility") in ("collapse", "filter"):
            markup["hidden"].append(row)
        column = 0
        for cell in line:
            shown = "".join(text for part in cell.iterfind("p") for text in part.itertext())
            if cell.get("value-type") == "error" or (cell.get("formula") and not cell.get("value-type")):
                markup["faults"][row, column] = shown or ("" if len(cell) else UNCALCULATED)
            rows = int(cell.get("number-rows-spanned", 1))
            columns = int(cell.get("number-columns-spanned", 1))
            if rows * columns > 1:
                markup["merges"].append(((row, column), (row + rows - 1, column + columns - 1)))
            column += int(cell.get("number-columns-repeated", 1))
        row += int(line.get("number-rows-repeated", 1))
