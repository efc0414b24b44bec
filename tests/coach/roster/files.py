"""Small invented files. In their text, " / " stands between the lines."""

import io

import pytest
import xlsxwriter

from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.roster import File, read_crew

CLUB = (
    "name,nickname,weight (kg),side / Ann Lee,,60,L / Bo Ström,,80,R / Cy Dunn,Digger,70,L / "
    "Di Marsh,,65,R / Ed Fox,,90,steer / Flo Katz,,50,drummer"
)


def file_of(content, name="file.csv"):
    """Text, or for a workbook, the text of each sheet by its name."""
    if isinstance(content, File):
        return content
    if isinstance(content, str):
        return File(name, content.replace(" / ", "\n").encode())

    def write(book):
        for title, text in content.items():
            sheet = book.add_worksheet(title)
            for row, line in enumerate(text.split(" / ")):
                sheet.write_row(row, 0, line.split(","))

    return workbook(write)


def workbook(write):
    with xlsxwriter.Workbook(buffer := io.BytesIO(), {"in_memory": True}) as book:
        write(book)
    return File("file.xlsx", buffer.getvalue())


def read(content, **settings):
    return read_crew(file_of(content), settings=Settings(**settings), seated=True)


def join(content, club=CLUB, **settings):
    return read_crew(file_of(content), read(club), Settings(**settings), seated=True)


def outcomes(reader, content, **settings):
    """What each answer to a file's question gives, by its label."""
    with pytest.raises(Problem) as asked:
        reader(content, **settings)
    answers = asked.value.hint.answers
    return {a.label: reader(content, **vars(Settings(**settings).answered(a))) for a in answers}


def coming(roster):
    """A letter for each person: confirmed, maybe, no or inactive."""
    return "".join(person.attendance[0] if person.active else "i" for person in roster.people)


def sides(roster):
    return "".join(person.side[0] for person in roster.people)


def seats(roster):
    """Each first name with its seat, as in "Ann:1L Bo:1R"."""
    return " ".join(f"{p.name.split()[0]}:{p.seat}" for p in roster.people if p.seat)


def said(roster):
    return " ".join(map(str, roster.reading.remarks))


def far_cells(sheets, row):
    """A few kilobytes, whose every sheet spans ``row`` rows and a hundred columns."""
    with xlsxwriter.Workbook(buffer := io.BytesIO(), {"in_memory": True}) as book:
        for _ in range(sheets):
            sheet = book.add_worksheet()
            sheet.write(0, 0, "name")
            sheet.write(row, 100, "stray")
    return buffer.getvalue()
