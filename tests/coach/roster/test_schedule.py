import datetime
import io

import pytest
import xlsxwriter

from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.clock import parse_time
from dbpartition.coach.model.people import Member
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.model.race import Entry
from dbpartition.coach.roster import (
    File,
    enrolled,
    read_entrants,
    read_members,
    read_schedule,
)
from dbpartition.coach.roster.membership import birth_year
from dbpartition.core.errors import InputError

ENTRIES = (
    Entry(name="Mixed heat", time="09:00", rows=10, crew="mixed", squad="Mixed"),
    Entry(name="Senior women", time="09:10", rows=5, crew="women", age="40+"),
    Entry(name="Open final", time="14:30", rows=10, crew="open", squad="Open", goal="strongest"),
)


def schedule(text):
    return read_schedule("races.csv", data=text.encode())


def entrants(text, entries=ENTRIES):
    club = read_entrants(File("club.csv", text.encode()), None, Settings(), entries)
    return enrolled(club, entries, 2026)


@pytest.mark.parametrize(
    "text",
    [
        "race,time,boat,crew,age,squad,goal\nMixed heat,09:00,standard,mixed,,Mixed,fair\n"
        "Senior women,09:10,small,women,40+,,fair\nOpen final,14:30,standard,open,,Open,strongest\n",
        "Spring regatta\n\nGoal;Event;Round;Start time;Boat size;Class;Age group;Squad\n"
        ";Mixed;heat;9.00;DB22;MIXED;Premier;Mixed\n;;;;;;;\n;Senior women;;9h10;Small boat;Women's;Senior A;-\n"
        ";Lunch;;12:00;;;;\nStrongest;Open;final;2:30;Standard;Open;;Open\n```\n",
    ],
)
def test_a_schedule_as_it_is_typed(text):
    assert schedule(text).entries == ENTRIES


def test_a_workbook_whose_afternoon_was_typed_without_pm():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Race", "Heat", "Semi", "Final"])
        sheet.write(0, 1, "Time")
        for row, time in enumerate([(11, 40), (2, 30), (3, 0)], 1):
            sheet.write_datetime(row, 1, datetime.time(*time), book.add_format({"num_format": "h:mm"}))
    read = read_schedule("races.xlsx", data=data.getvalue())
    assert [entry.time for entry in read.entries] == ["11:40", "14:30", "15:00"]
    assert "was taken to be 14:30" in str(read.notes[0])


def test_the_organisers_number_follows_the_name():
    assert schedule("race #,event,heat\n14,Mixed,2").entries[0].name == "Mixed 2 #14"


def test_only_the_race_is_required():
    assert schedule("race\nFirst\nSecond\n").entries == (Entry(name="First"), Entry(name="Second"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("race,time\nA,9:00\nB,25:00", 'races.csv, row 3: "25:00" is not a time of day'),
        ("race,time\nA,9.5", '"9.5" is not a time of day'),
        ("race,time\n,9:00", "row 2: the race has no name"),
        ("race,crew\nA,men", 'the crew "men" is not open, mixed or women'),
        ("race,boat\nA,10", 'The boat "10" is not known'),
        ("race,goal\nA,medal", 'the goal "medal" is not fair or strongest'),
        ("race,age\nA,masters", '"masters" is not an age class'),
        ("race,time\nA,Sat 9:00\nB,Sun 9:00", "has races on Sat and Sun"),
        (
            "race,date,time\nA,2026-06-06,9:00\nB,2026-06-07,9:00",
            "Which day is to be planned. Add --day 2026-06-06 or",
        ),
        ("race,time", "lists no race"),
        ("race\n" + "A\n" * 151, "has 151 races, and the limit is 150"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(InputError, match=message):
        schedule(text)


@pytest.mark.parametrize(
    ("time", "spellings"),
    [
        ("09:00", ["9:00", "09.00", "9", "9h", "0900", "9 AM", "09:00:00", "0.375", "9,00 Uhr", "９：００"]),
        ("14:30", ["2:30 pm", "2.30p.m.", "2:30", "1430", "14h30", "14.3", "2:30:00 PM"]),
        ("12:05", ["12:05 pm", "12:05"]),
        ("00:05", ["12:05 am", "00:05", "0:05"]),
    ],
)
def test_times(time, spellings):
    assert {parse_time(spelling) for spelling in spellings} == {time}


def test_age_classes():
    ages = range(15, 70)
    assert {
        str(parse_age_class(text)) for text in ["40+", "40", "Over 40s", "O40", "40 and over", "Sr A"]
    } == {"40+"}
    assert max(age for age in ages if age in parse_age_class("U24")) == 23
    assert max(age for age in ages if age in parse_age_class("24U")) == 24
    assert [age for age in ages if age in parse_age_class("18 to 20")] == [18, 19, 20]


def test_years_of_birth():
    spellings = [
        "1986",
        "1986.0",
        "1986-03-02",
        "2/3/1986",
        "02.03.86",
        "2 Mar 86",
        "19860302",
        "31473",
        "86-03-02",
    ]
    assert {birth_year(cell, 2026) for cell in [*spellings, "1986-03-02 00:00:00"]} == {1986}
    assert birth_year("02/03/09", 2026) == 2009
    assert birth_year("", 2026) is None
    for cell in ("2 March", "2086-03-02", "40", "02/03"):
        with pytest.raises(InputError, match="not a date or year of birth"):
            birth_year(cell, 2026)


def test_the_age_is_the_one_reached_in_the_year_and_only_its_class_is_kept():
    club = entrants(
        "name,kg,DOB,Member #,gender,mixed,OPEN\nAda,60,1986-12-31,A-17,F,x,\nBo,80,1987-01-01,,M,yes,yes\nCy,70,,,,,"
    )
    assert [(person.squads, person.age_classes) for person in club.people] == [
        (("Mixed",), ("40+",)),
        (("Mixed", "Open"), ()),
        ((), ()),
    ]
    assert "In no age class, for want of a birth date: Cy." in map(str, club.reading.notes)
    assert not [secret for secret in ("1986", "A-17") if secret in club.model_dump_json()]
    assert read_members(club)["ada"] == Member("female", 1986, "A-17")


def test_a_squad_may_be_listed_in_one_column_or_be_called_like_another():
    listed = entrants('name,kg,squad\nAda,60,"Open, mixed"\nBo,80,Open', ENTRIES[::2])
    assert [person.squads for person in listed.people] == [("Mixed", "Open"), ("Open",)]
    ticks = entrants("name,kg,Active\nAda,60,x\nBo,80,", [Entry(name="Heat", squad="Active")])
    assert [(person.squads, person.available) for person in ticks.people] == [(("Active",), True), ((), True)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,kg,Mixed,Open\nAda,60,x,x", "no column of birth dates or years, and a race is for 40"),
        ("name,kg,born,Mixed\nAda,60,1980,x", 'no column "Open"'),
        ("name,kg,born,Mixed,Open\nAda,60,198,x,x", 'row 2, under "born": "198" is not a date'),
    ],
)
def test_a_roster_that_lacks_what_the_races_need(text, message):
    with pytest.raises(InputError, match=message):
        entrants(text)
