import csv
import io
import json
from pathlib import Path

import pytest
import xlsxwriter
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text
from typer.testing import CliRunner

from dbpartition.cli.main import app
from dbpartition.coach.roster import File, read_crew, read_roster
from dbpartition.core.errors import InputError
from tests.coach.roster.files import far_cells

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
ROWS = [
    ["Name", "Weight", "Side", "Role"],
    ["Zoë O'Neil", 61.5, "left", "drummer"],
    ["Núñez, João", 78, "right", ""],
    ["Søren Åberg", "", "both", "steer"],
    ["Ann Lee", 70.25, "none", "steer"],
]
PEOPLE = [
    ("Zoë O'Neil", 61.5, "left", True, False),
    ("Núñez, João", 78, "right", False, False),
    ("Søren Åberg", None, "either", False, True),
    ("Ann Lee", 70.25, "none", False, True),
]


def summary(roster):
    return [(p.name, p.weight, p.side, p.can_drum, p.can_steer) for p in roster.people]


def shown(*arguments):
    result = CliRunner().invoke(app, ["roster", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.parametrize("file", EXPECTED)
def test_each_sample_gives_its_true_content(file):
    joined = ["--roster", SAMPLES / "role-column-lb.csv"] if file == "seat-chart.csv" else []
    found = json.loads(shown(SAMPLES / file, *joined, "--format", "json"))
    people = found["people"]
    sides = [person["side"] if person["side_given"] else None for person in people]
    missing = [person["name"] for person in people if person["weight"] is None]
    expected = EXPECTED[file]
    if file == "club-workbook.xlsx":  # Its roles are on the second sheet, which is not read.
        expected = expected | {"drummer": [], "steer": []}
    assert expected == {
        "people": len(people),
        "can_paddle": len(people) - sides.count("none"),
        "unit": found["unit"],
        "total_weight": pytest.approx(sum(person["weight"] or 0 for person in people)),
        "missing_weight": "all" if len(missing) == len(people) else missing,
        **{side: sides.count(side) for side in ("left", "right", "either")},
        "side_not_given": sides.count(None),
        "non_paddling": sides.count("none"),
        "drummer": [person["name"] for person in people if person["can_drum"]],
        "steer": [person["name"] for person in people if person["can_steer"]],
    }


def test_text_names_the_unweighed_and_says_what_was_assumed():
    output = shown(SAMPLES / "signup-export.csv")
    assert "Ivesby, Fern and Rilsted, Cedar" in output
    assert "No side is given for anyone" in output
    assert "taken as pounds" in shown(SAMPLES / "role-column-lb.csv")


def test_birth_dates_and_documents_are_not_kept():
    output = shown(SAMPLES / "federation-export.csv", "--format", "json")
    assert not any(secret in output for secret in ("1969", "X0000", "9000"))


def test_a_chart_seats_people_of_the_roster_and_leaves_the_rest_in_reserve():
    joined = read_crew(SAMPLES / "seat-chart.csv", SAMPLES / "role-column-lb.csv", seated=True)
    assert [joined.find(name).seat for name in ("Thorn", "Ember", "Cedar")] == ["drummer", "5L", "steer"]
    assert [person.name for person in joined.people if not person.seat] == [
        "Alder",
        "Brook",
        "Birch",
        "Aspen",
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Zinia,1L\nOak,1R", r'row 2: Nobody .* "Zinia". Did you mean "Zinnia"'),
        ("Oak,1L\noak,2L", "row 3: Oak is in the chart twice"),
        ("Oak,1L\nElm,1l", "row 3: the seat 1L is in the chart twice"),
    ],
)
def test_a_chart_that_does_not_fit_the_roster_is_refused(lines, message):
    roster = read_roster(SAMPLES / "role-column-lb.csv")
    with pytest.raises(InputError, match=message):
        read_crew(File("chart.csv", f"name,seat\n{lines}".encode()), roster, seated=True)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    order=st.permutations(range(4)),
    case=st.sampled_from([str, str.upper, str.lower]),
    point=st.sampled_from(".,"),
    above=st.sampled_from([[], [["Spring regatta, 2; final"], []], [["Name", "Example club"], ["", ""]]]),
    below=st.sampled_from([[], [["", "", "", ""]], [["Total", "209.75", "", ""]]]),
)
def test_the_way_a_file_is_saved_changes_nothing(
    separator, ending, encoding, quoting, order, case, point, above, below
):
    header, *people = ROWS
    rows = [
        [*map(case, header)],
        *([n, str(w).replace(".", point), case(s), case(r)] for n, w, s, r in people),
    ]
    writer = csv.writer(file := io.StringIO(), delimiter=separator, lineterminator=ending, quoting=quoting)
    writer.writerows(above + [[row[column] for column in order] for row in rows + below])
    roster = read_roster("club.csv", data=file.getvalue().encode(encoding))
    assert roster.unit == "kg"
    assert summary(roster) == PEOPLE


def write_workbook(path, sheets):
    if path.suffix == ".ods":
        document = opendocument.OpenDocumentSpreadsheet()
        for name, rows in sheets.items():
            document.spreadsheet.addElement(sheet := table.Table(name=name))
            for row in rows:
                sheet.addElement(line := table.TableRow())
                for value in row:
                    kind = (
                        {"valuetype": "string"}
                        if isinstance(value, str)
                        else {"valuetype": "float", "value": value}
                    )
                    line.addElement(cell := table.TableCell(**kind))
                    cell.addElement(text.P(text=str(value)))
        return document.save(path)
    old = path.suffix == ".xls"
    book = xlwt.Workbook() if old else xlsxwriter.Workbook(path)
    for name, rows in sheets.items():
        sheet = book.add_sheet(name) if old else book.add_worksheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(number, column, value)
    return book.save(path) if old else book.close()


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_a_workbook_is_read_past_its_help_sheets(tmp_path, suffix):
    path = tmp_path / f"club{suffix}"
    write_workbook(
        path, {"Cover": [["Our club"]], "Help": [["Name", "Weight"], ["An Example", 70]], "Crew": ROWS}
    )
    assert summary(read_roster(path)) == PEOPLE
    assert [person.name for person in read_roster(path, sheet="help").people] == ["An Example"]
    with pytest.raises(InputError, match="--sheet Cover\n  --sheet Help\n  --sheet Crew"):
        read_roster(path, sheet="Men")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ["陈伟", "王小明", "李华"]),
        ("big5", ["陳偉", "王小明", "李華"]),
        ("cp1251", ["Иван Петров", "Анна Смирнова", "Ольга Орлова"]),
        ("cp1252", ["Inès Belcourt", "Ana Muñoz", "Søren Holm", "João Gonçalves"]),
        ("cp932", ["山田太郎", "髙橋さくら", "田中花子"]),
        ("cp874", ["สมหญิง ใจดี", "สมชาย รักไทย", "วิชัย แสงทอง"]),
        ("cp1254", ["Şule Yılmaz", "Çağrı Öztürk", "İbrahim Doğan"]),
        ("cp949", ["김민수", "이서연", "박지훈"]),
        ("utf-8", ["A ✓✗✗✗", "B ✓✓✗✗", "C ✗✓✓✓"]),
        ("utf-8", ["Ann ✓", "Bo ✓", "Cy ✓"]),
    ],
)
def test_names_survive_their_encoding(encoding, names):
    content = "姓名,体重\n" if encoding == "gbk" else "name,weight\n"
    content += "".join(f"{name},70\n" for name in names)
    assert [person.name for person in read_roster("a.csv", data=content.encode(encoding)).people] == names


def test_a_workbook_with_one_far_cell_is_refused_before_it_fills_memory():
    with pytest.raises(InputError, match="too large"):
        read_roster("far.xlsx", data=far_cells(1, 900_000))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"name,weight\n", "lists nobody"),
        (b"PK\x03\x04 and no more", "damaged"),
        ((SAMPLES / "club-workbook.xlsx").read_bytes()[:3000], "damaged"),
        (b"%PDF-1.4 name", "not a table"),
        ("name,weight\nAnn,70".encode("utf-16-le"), "--encoding utf-16-le"),
        (b"x" * (2 * 2**20 + 1), "larger than 2 MB"),
        (b"PK\x03\x04" * (3 * 2**20), "larger than 10 MB"),
        (b"name\n" + b"Ann\n" * 20_000, "too large"),
        (b"name\n" + b"".join(b"P%d\n" % n for n in range(2001)), "limit is 2,000"),
    ],
    ids=range(10),
)
def test_what_is_no_roster_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        read_roster("club.csv", data=data)
