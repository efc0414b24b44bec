import io

import pytest
from odf import opendocument, table, text

from dbpartition.coach.roster import File
from dbpartition.core.errors import InputError
from tests.coach.roster.files import coming, outcomes, read, said, sides, workbook

HEADINGS = ["name", "kg", "side", "coming"]


def sheet_with(change):
    def write(book):
        sheet = book.add_worksheet("Crew")
        for row, cells in enumerate([HEADINGS, ["Ann", 60, "left", "yes"], ["Bo", 80, "right", "yes"]]):
            sheet.write_row(row, 0, cells)
        change(book, sheet)

    return workbook(write)


def test_a_formula_counts_only_with_its_result():
    assert coming(read(sheet_with(lambda _, sheet: sheet.write_formula("D3", '="no"', None, "no")))) == "cn"
    with pytest.raises(InputError, match=r"cell D3 \(a formula with no result"):
        read(sheet_with(lambda _, sheet: sheet.write_formula("D3", '="yes"')))


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#BEZUG!", "#NV", "Err:502"])
def test_an_error_stops_the_reading_only_where_it_could_break_a_rule(error):
    with pytest.raises(InputError, match="cell C3"):
        read(f"name,kg,side / Ann,60,L / Bo,80,{error}")
    with pytest.raises(InputError, match="cell A3"):
        read(f"name,kg / Ann,60 / {error},")
    assert f'"{error}" in C2' in said(read(f"name,kg,height,Fee / Ann,60,{error},{error} / Average,{error}"))


def test_a_sheet_that_is_not_read_is_never_the_reason_for_a_refusal():
    def others(book, _):
        book.add_worksheet("Stray").write_row(0, 0, ["x"])
        book.get_worksheet_by_name("Stray").write(1_000_000, 16_000, "far")
        old = book.add_worksheet("Last year")
        old.write_row(0, 0, ["name", "kg", "kg"])
        old.write_row(1, 0, ["Ann", "heavy", 61])

    roster = read(sheet_with(others))
    assert [person.weight for person in roster.people] == [60, 80]
    assert "Sheets not read: Stray and Last year." in said(roster)


def test_people_on_several_sheets_are_read_together_if_the_coach_says_so():
    book = {
        "Women": "name,kg / Ann,60 / Di,65",
        "Men": "Paddler,lb,side / Bo,176.37,R",
        "Former members": "name,kg / Gil,70",
    }
    found = outcomes(read, book)
    assert list(found) == ["all of them", "Women", "Men"]
    people = [(p.name, p.weight, p.gender) for p in found["all of them"].people]
    assert people == [("Ann", 60, "female"), ("Di", 65, "female"), ("Bo", 80, "male")]


def ods(*rows):
    """A row is its cells and its attributes. A cell is its text and its attributes, or None if a merge covers it."""
    document = opendocument.OpenDocumentSpreadsheet()
    document.spreadsheet.addElement(sheet := table.Table(name="Crew"))
    for cells, about in rows:
        sheet.addElement(line := table.TableRow(**about))
        for cell in cells:
            shown, more = (cell, {"valuetype": "string"}) if isinstance(cell, str) else cell or ("", None)
            line.addElement(element := table.CoveredTableCell() if more is None else table.TableCell(**more))
            if shown:
                element.addElement(text.P(text=shown))
    document.write(buffer := io.BytesIO())
    return File("club.ods", buffer.getvalue())


def test_merges_hidden_rows_and_formulas_are_seen_in_an_ods_file_too():
    merged = ("left", {"valuetype": "string", "numberrowsspanned": 2})
    rows = [(["name", "side"], {}), (["Ann", merged], {}), (["Bo", None], {"visibility": "collapse"})]
    roster = read(ods(*rows))
    assert sides(roster) == "ll"
    assert "Hidden rows were read like any others: Bo" in said(roster)
    with pytest.raises(InputError, match="cell B4"):
        read(ods(*rows, (["Cy", ("", {"formula": "of:=B2"})], {})))


def test_a_title_or_a_heading_may_be_merged_as_well():
    def write(book):
        sheet = book.add_worksheet()
        for cells, value in (
            ("A1:D1", "Crew list"),
            ("A2:A3", "Name"),
            ("B2:B3", "kg"),
            ("C2:D2", "Side"),
            ("C5:D5", "x"),
        ):
            sheet.merge_range(cells, value)
        sheet.write_row("C3", ["Left", "Right"])
        sheet.write_row("A4", ["Ann", 60, "", "x"])
        sheet.write_row("A5", ["Bo", 80])

    roster = read(workbook(write))
    assert [(p.name, p.weight, p.side) for p in roster.people] == [("Ann", 60, "right"), ("Bo", 80, "either")]


def test_light_weights_that_are_formatted_as_pounds_are_not_taken_as_kilograms():
    pounds = sheet_with(
        lambda book, sheet: (
            sheet.write("B1", "weight"),
            sheet.write("B2", 80, book.add_format({"num_format": '0 "lb"'})),
        )
    )
    with pytest.raises(InputError, match="--unit lb"):
        read(pounds)


@pytest.mark.parametrize(
    ("cells", "value", "note"),
    [("C3:D3", "steer", 'C3 covers "coming"'), ("B2:B3", 130, "B2 was taken for each")],
)
def test_a_merge_that_may_hide_a_value_is_named(cells, value, note):
    assert note in said(
        read(sheet_with(lambda book, sheet: sheet.merge_range(cells, value, book.add_format())))
    )
