"""Schedules in the shapes that organisers hand out. Every name is invented. " / " ends a line."""

import io
import tomllib
from pathlib import Path

import pytest
import xlsxwriter

from dbpartition.coach.model.race import Entry
from dbpartition.coach.roster import File, is_schedule, read_race, read_schedule
from dbpartition.coach.roster.schedule.words import said_in
from dbpartition.core.errors import InputError


def data_of(text):
    return text.replace(" / ", "\n").encode()


def read(text, **said):
    return read_schedule("races.csv", data=data_of(text), **said)


def races(text, **said):
    """Each race's start, with whatever else was read of it."""
    facts = ((e.time, e.crew, e.rows, e.age, e.lane and f"lane {e.lane}") for e in read(text, **said).entries)
    return " / ".join(" ".join(str(fact) for fact in race if fact) for race in facts)


SHAPES = {
    "all in the name": (
        ",Order of racing / Race #,Event,Time, / 5,Senior B Open Small Boat 200m Heat 1,8:20:00 AM,0.04 / ,Break,, / "
        "12,Premier Open Standard Boat 200m,9:15:00 AM,0.04",
        "08:20 open 5 50+ / 09:15 open 10",
    ),
    "one cell for all": (
        "Race,Time,Division / Heat 1,09:00,Small Boat - Ladies / Cup,9:48,Senior A Mixed DB22",
        "09:00 women 5 / 09:48 mixed 10 40+",
    ),
    "no column of names": (
        "Time,Gender,Boat,Distance,Phase / 8:45,Women,small,500m,Heat / 10:05,Mixed,standard,500m,Semi",
        "08:45 women 5 / 10:05 mixed 10",
    ),
    "open as an age": (
        ",Age,Gender,Boat,Final,Time / 1,Senior B (Grand Masters),Women,10's,Final 1,8:00 AM / ,,15' Course Break / "
        "14,Open,Mixed,DB22,Final 2,11:06 AM",
        "08:00 women 5 50+ / 11:06 mixed 10",
    ),
    "a result under Time": (
        "Heat,Race type,Lane,Time,Placement,Next Heat,Est. Start Time / 3,Open 500m seeding,2,2:19.40,1,14,9:10 AM / "
        "14,Open 500m semi,4,,,,11:20 AM",
        "09:10 open lane 2 / 11:20 open lane 4",
    ),
    "a bare result": (
        "Event,Time,Off / Mixed heat,2:19,9:10 / Mixed final,,14:00",
        "09:10 mixed / 14:00 mixed",
    ),
    "a kind of line": (
        "day,time,kind,name,boat_class / 2026-06-13,7:00,logistics,Collect the paddles, / "
        "2026-06-13,08:30,race,Open 200m,DB22",
        "08:30 open 10",
    ),
    "a programme": (
        "Time,Event / 7:00,Car park opens / 7:30,Food stalls open / 7:45,Final briefing / "
        "8:10,Marshalling for heat 1 / "
        "8:30,Open heat 1 / 12:00,Awakening the dragon / 1:30 PM,Open final (after lunch) / 15:00,Mixed team photo",
        "08:30 open / 13:30 open",
    ),
    "lunch among the starts": ("Time,Event / 8:30,Heat 1 / LUNCH BREAK, / 13:20,FINAL", "08:30 / 13:20"),
    "no headings": (
        "9:00,Mixed heat 1,small / 12:00,Lunch / 14:00,Ladies final,standard",
        "09:00 mixed 5 / 14:00 women 10",
    ),
    "a line of text for each": (
        "Heron Lake Regatta / 8:00 Captains meeting / 9:00 Mixed 200m heat 1 / 2:30 pm - Women U24 final",
        "09:00 mixed / 14:30 women 23 and under",
    ),
    "unknown headings": (
        "Tijdstip;Onderdeel;Soort / 09.30;Mixed 250m;DB12 / 11.15;Open 250m finale;DB22",
        "09:30 mixed 5 / 11:15 open 10",
    ),
    "German": (
        "Nr.;Uhrzeit;Lauf;Wertung / ;8:00 Uhr;Teamleiterbesprechung; / 3;9:20 Uhr;Vorlauf 3;Damen Ü40 Smallboat",
        "09:20 women 5 40+",
    ),
    "marshalling before the start": (
        "Marshalling time,Race time,Race,Cat. / 8:40,9:00,Heat 1,Mixed 50+ / 10:40,11:00,Final,Mixed 50+",
        "09:00 mixed 50+ / 11:00 mixed 50+",
    ),
    "spans of time": ("Slot,Activity / 8:00 - 8:30,Sign in / 9:00 - 9:10,Women 500m heat", "09:00 women"),
    "sections": (
        "Time,Race / Women small boat / 9:00,Heat 1 / 9:30,Final / Mixed 40+ / 11:00,Heat 1",
        "09:00 women 5 / 09:30 women 5 / 11:00 mixed 40+",
    ),
    "a heading among the names": ("Race,Time / 200m heats, / Heat 1,9:00 / Final,", "09:00 / "),
    "a date with each start": (
        "Starts at,Title / 2026-06-13T09:00:00,Mixed heat / 2026-06-13T13:00:00,Final",
        "09:00 mixed / 13:00",
    ),
    "the next race is not this one": (
        "Race,Start,Progression,Notes / Heat 1,9:00,Women final,bring the small boat's drum / "
        "Heat 2,10:00,Women final,",
        "09:00 / 10:00",
    ),
    "a column wins over the name": (
        "race,time,crew,boat,age / Women Senior A small,9:00,mixed,standard,any",
        "09:00 mixed 10",
    ),
    "a name of the coach's own": (
        "race,time / Heat 1,9:00 / Guts and Glory,11:00 / Lunch,12:00",
        "09:00 / 11:00",
    ),
    "two crews of one club": (
        "race,time,team,lane / Heat,9:00,Reed A,1 / Heat,9:00,Reed B,2 / Final,11:00,Reed A,",
        "09:00 lane 1 / 09:00 lane 2 / 11:00",
    ),
    "a total under the lanes": ("Race,Time,Lane / Heat,9:00,2 / Total,,2", "09:00 lane 2"),
    "a race with no number": (
        "Race #,Time,Event / n/a,9:00,Mixed heat / 2,10:00,Final",
        "09:00 mixed / 10:00",
    ),
    "two headings alike": (
        "Race #,Time,Race,Lane / 1,9:00,Mixed heat,2 / 2,10:00,Open heat,3",
        "09:00 mixed lane 2 / 10:00 open lane 3",
    ),
    "a start and a result, both under Time": ("Time,Event,Time,Place / 9:00,Heat,2:14.3,1", "09:00"),
    "footnotes": (
        "Time,Event / 9:00,Mixed heat / ,Top two in each heat go to the final / ,Note: Mixed 500m / ,GM = Masters",
        "09:00 mixed",
    ),
    "a race with no start yet": (
        "Time,Event / 9:00,Mixed heat / ,Acme Bank Open final",
        "09:00 mixed / open",
    ),
    "limits in words": (
        "Time,Event / 9:00,Mixed heat (min 8 women) / 10:00,Open 50 and above / 11:00,男女子混合標準龍初賽",
        "09:00 mixed / 10:00 open 50+ / 11:00 mixed 10",
    ),
    "the headings again": ("Race,Time / Heat,9:00 / Race,Time / Final,11:00", "09:00 / 11:00"),
    "the class in the title": (
        "Reed Senior B Women - Small Boat, / Nationals 2026, / Time,Round / 9:45,Heat 2 / 15:10,Final",
        "09:45 women 5 50+ / 15:10 women 5 50+",
    ),
    "a title gives way to the races": (
        "Pink Ladies Regatta, / Time,Round / 9:45,Mixed heat / 15:10,Final",
        "09:45 mixed / 15:10",
    ),
    "a meal among the classes": (
        "Course;Heure;Catégorie / 2;8h10;Mixte Sport / ;12h00;Dîner / 30;13h50;Femmes",
        "08:10 mixed / 13:50 women",
    ),
    "only races have numbers": (
        "Time,Race,Event / 7:30,,Practice on the 500m course / 8:30,1,Women 500m / 12:15,,Medals: Women 500m",
        "08:30 women",
    ),
    "shorthand in columns": (
        "Start,Class,Boat,Rnd / 8:55,Sen A MX,STD,H1 / 9:40,Sen B W,SM,H2",
        "08:55 mixed 10 40+ / 09:40 women 5 50+",
    ),
    "a letter after the age": (
        "Time,Class / 9:00,Senior A X / 10:00,Premier O",
        "09:00 mixed 40+ / 10:00 open",
    ),
    "a footnote under the teams": (
        "Team,Race,Time / Red,Heat 1,9:00 / Blue,Heat 2,9:40 / Times are approximate,,",
        "09:00 / 09:40",
    ),
    "shorthand in names": (
        "Time,Event / 9:00,Senior-B Mixed D10 / 10:00,Women Over-60 Sm. Boat / 11:00,Open 10 Final / "
        "12:00,Mixed 24 & U 10P / 13:00,Mixed 10",
        "09:00 mixed 5 50+ / 10:00 women 5 60+ / 11:00 open 5 / 12:00 mixed 5 24 and under / 13:00 mixed",
    ),
    "empty cells under our own headings": (
        "race,time,boat / Heat,9:00,small / Fun paddle,10:00,",
        "09:00 5 / 10:00",
    ),
    "every line is numbered": (
        "No,Time,Item / 1,8:00,Captains' meeting / 2,8:30,Flag raising / 3,9:00,Mixed heat",
        "09:00 mixed",
    ),
}
DRAWS = {
    "a line for each lane": "Startzeit;Rennen;Bahn;Team;Firma / 9:00;Mixed V1;1;Koi;Werft / "
    "9:00;Mixed V1;2;Reed;Mühle / "
    "10:00;Mixed V2;1;Tide;Hof / 10:00;Mixed V2;2;Koi;Werft / 11:00;Damen F;1;Reed;Mühle / 11:00;Damen F;2;Tide;Hof",
    "a column for each lane": "Race,Time,Event,Lane 1,Lane 2 / 1,9:00,Mixed heat,Koi,Reed / "
    "2,10:00,Mixed heat,Tide,Koi / "
    "3,11:00,Women heat,Reed (3),Tide / 4,12:00,Final,Winner heat 1,Winner heat 2",
    "bare numbers over lanes": "Time,Race,1,2 / 9:00,Mixed heat,Koi,Reed / 10:00,Open heat,Tide,Koi / "
    "11:00,Women heat,Reed,Tide",
    "the start on the first lane": "Time,Event,Lane,Crew / 9:00,Mixed heat,1,Koi / ,,2,Reed / "
    "10:00,Open heat,1,Tide / ,,2,Koi / "
    "11:00,Women heat,1,Reed / ,,2,Tide",
    "the start above the lanes": "Time,Event,Lane,Team / 9:00,Mixed heat / ,,1,Koi / ,,2,Reed / "
    "11:00,Women heat / ,,1,Reed / ,,2,Tide",
    "blocks with the name among the headings": ",,,Heron Lake Festival / "
    "RACE,LN,,MIXED 200M SEEDING,PLC,TIME / 1,1,,Koi (2),, / "
    "9:00 AM,2,,Reed (4),, / RACE,LN,,WOMEN 200M SEEDING,PLC,TIME / 2,1,,Reed (4),, / 11:00 AM,2,,Tide (7),,",
    "blocks under titles": "Race 1 - 9:00 - Mixed 200m / Lane,Team,Time / 1,Koi,0:58.10 / 2,Reed,0:59.31 / "
    "Race 2 - 11:00 - Women 200m / Lane,Team,Time / 1,Reed, / 2,Tide,",
}
DAYS = {
    "dividers": "Lakes Cup / Race #,Event,Time / Day 1,, / 3,Open heat,9:00 / Day 2,, / 41,Mixed heat,8:30",
    "the first is in the title": "Day 1: Saturday / Event,Time / Open heat,9:00 / Day 2: Sunday, / Mixed heat,8:30",
    "a column, filled once": "Day,Time,Event / 1,9:00,Open heat / ,10:00,Open final / 2,8:30,Mixed heat",
    "dates": "Time,Event / Sat 1 May / 9:00,Open heat / Sun 2 May / 8:30,Mixed heat",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_schedule_is_read_by_its_headings_and_its_cells(shape):
    text, expected = SHAPES[shape]
    assert races(text) == expected
    assert is_schedule(File("any.csv", data_of(text)))


@pytest.mark.parametrize("shape", DRAWS)
def test_of_a_whole_draw_only_our_lanes_are_taken(shape):
    with pytest.raises(InputError, match=r"(?s)Which team is yours.*--team Reed\n"):
        read(DRAWS[shape])
    assert races(DRAWS[shape], teams=["reed"]) == "09:00 mixed lane 2 / 11:00 women lane 1"
    assert is_schedule(File("any.csv", data_of(DRAWS[shape])))


INVENTED = tomllib.loads(Path(__file__).with_name("schedules.toml").read_text(encoding="utf-8"))


def in_brief(schedule):
    """As ``schedules.toml`` has the races."""
    entries = schedule.entries
    entries = sorted(entries, key=lambda e: e.time) if all(e.time for e in entries) else entries
    facts = (
        (e.time, e.crew != "open" and e.crew, e.rows != 10 and e.rows, e.age, e.lane and f"L{e.lane}")
        for e in entries
    )
    return " / ".join(" ".join(str(fact) for fact in race if fact) for race in facts)


@pytest.mark.parametrize("name", INVENTED)
def test_a_schedule_is_read_rightly_or_asked_about(name):
    case = INVENTED[name]
    data = case["text"].encode()
    if "asks" in case:
        with pytest.raises(InputError, match=case["asks"]):
            read_schedule("races.csv", data=data)
    if "races" in case:
        assert in_brief(read_schedule("races.csv", data=data, **case.get("said", {}))) == case["races"]
    assert is_schedule(File("any.csv", data)) != case.get("may_be_people", False)


def workbook(merges=(), **sheets):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for name, text in sheets.items():
            sheet = book.add_worksheet(name)
            for cells in merges:
                sheet.merge_range(cells, "")
            for row, line in enumerate(text.split(" / ")):
                sheet.write_row(row, 0, line.split(","))
    return data.getvalue()


@pytest.mark.parametrize(
    ("text", "merges"),
    [
        (
            "Time,Category,Lane,Crew / 9:00,Mixed,1,Koi / ,,2,Reed / LUNCH / 13:00,Women,1,Reed / ,,2,Tide",
            ["A2:A3", "B2:B3", "A4:D4", "A5:A6", "B5:B6"],
        ),
        (
            "Time,Race,Lanes / ,,1,2 / 9:00,Mixed heat,Koi,Reed / 12:00,Lion dance / 13:00,Women heat,Reed,Koi",
            ["A1:A2", "B1:B2", "C1:D1", "B4:D4"],
        ),
        (
            "RACE 1 | 9:00 AM | Mixed / Lane,Team / 1,Koi / 2,Reed / RACE 2 | 1:00 PM | Women / Lane,Team / 1,Reed",
            ["A1:B1", "A5:B5"],
        ),
    ],
)
def test_merged_cells(text, merges):
    schedule = read_schedule("draw.xlsx", data=workbook(merges, Draw=text), teams=["Reed"])
    assert in_brief(schedule) == "09:00 mixed L2 / 13:00 women L1"


def test_of_several_sheets_with_races_none_is_dropped_in_silence():
    data = workbook(
        Info="Parking,Field 2", Short="Time,Event / 9:00,Mixed heat", Long="Time,Event / 13:00,Women heat"
    )
    with pytest.raises(InputError, match="--races-sheet Short or --races-sheet Long"):
        read_schedule("races.xlsx", data=data)
    assert in_brief(read_schedule("races.xlsx", data=data, sheet="Long")) == "13:00 women"


def test_an_age_with_no_limit_is_asked_for_word_by_word():
    text = "Time,Race / 9:00,Masters heat / 10:00,Grand Masters heat"
    with pytest.raises(InputError, match='"grand masters" has no age limit'):
        read(text, words=["Masters=40+"])
    assert races(text, words=["Masters=40+", "grand masters=any age"]) == "09:00 40+ / 10:00"
    with pytest.raises(InputError, match="not WORD=MEANING"):
        read(text, words=["Masters=old"])


def test_a_team_is_looked_for_in_any_cell_and_a_wrong_one_takes_no_race():
    text = "Time,Race,Notes / 9:00,Heat 1,Reed and Koi / 9:10,Heat 2,Tide alone"
    assert races(text, teams=["Reed"]) == "09:00"
    with pytest.raises(InputError, match='no race in it names "Otters"'):
        read(text, teams=["Otters"])


def test_a_name_takes_all_of_a_clubs_crews_and_no_rival():
    draw = (
        "Time,Race,Lane 1,Lane 2,Lane 3,Lane 4 / 9:00,Heat,Reed A,Reed Warblers,Reed B,Red Dragons / "
        "9:30,Heat,Sea Dragons"
    )
    assert [entry.team for entry in read(draw, teams=["Reed"]).entries] == ["Reed A", "Reed B"]
    assert "Passed over, as for other teams: row 3." in map(str, read(draw, teams=["Reed"]).notes)
    for typed, message in {"Dragons": "several teams like", "Koi": 'no team "Koi"'}.items():
        with pytest.raises(InputError, match=message):
            read(draw, teams=[typed])


@pytest.mark.parametrize("shape", DAYS)
def test_of_several_days_one_is_asked_for(shape):
    with pytest.raises(InputError, match="Which day"):
        read(DAYS[shape])
    assert races(DAYS[shape], day="2") == "08:30 mixed"


def test_a_workbook_may_have_a_sheet_for_each_day():
    data = workbook(Saturday="Race,Time / Heat,9:00", Sunday="Race,Time / Final,9:00")
    with pytest.raises(InputError, match="--day Saturday or --day Sunday"):
        read_schedule("races.xlsx", data=data)
    assert read_schedule("races.xlsx", data=data, day="sun").entries[0].name == "Final"


@pytest.mark.parametrize(
    ("text", "question", "answer", "expected"),
    [
        (
            "Race,Start,Revised start / Heat,9:00,9:40",
            "time=Start",
            {"columns": ["time=Revised start"]},
            "09:40",
        ),
        (
            "Race,Time,Crew / Heat,9:00,mixed / Big One,10:00,",
            "race=3",
            {"rows": ["race=3"]},
            "09:00 mixed / 10:00",
        ),
        (
            "Race,Time,Crew / Heat,9:00,mixed / Big One,10:00,",
            "ignore=3",
            {"rows": ["ignore=3"]},
            "09:00 mixed",
        ),
        ("race,time,boat / Heat,9:00,7", "is not known", {"columns": ["lane=boat"]}, "09:00 lane 7"),
    ],
)
def test_what_is_unclear_is_asked(text, question, answer, expected):
    with pytest.raises(InputError, match=question):
        read(text)
    assert races(text, **answer) == expected


def test_every_line_that_is_passed_over_is_named():
    schedule = read(SHAPES["a programme"][0])
    assert [str(note).split()[1] for note in schedule.notes] == ["2", "3", "4", "5", "7", "9"]
    assert len(schedule.doubtful) == 6


def test_the_days_class_and_boat_win_over_a_name_but_not_over_a_column():
    named, stated = read("race,crew,boat / Women small heat,, / Heat,women,small").entries
    assert [(race.crew, race.rows) for race in (named.under("mixed", 10), stated.under("mixed", 10))] == [
        ("mixed", 10),
        ("women", 5),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Time / Ada Fenwold,2:19 / Bram Ostrel,2:07",
        "Name,Heat,Time,Gender / Ada Fenwold,Heat 1,2:19,Women / Bram Ostrel,Heat 2,2:27,Open",
        "Name,Arrives,Crew / Ada Fenwold,8:00,Mixed / Bram Ostrel,8:30,Open",
        "Name,Time,Event / Ada Fenwold,8:00,Mixed heat / Bram Ostrel,8:30,Open heat",
        "Timestamp,Your name,Which race? / 2026-06-01 18:02:11,Ada Fenwold,Mixed 200m",
        "Name,Mixed heat 9:00,Final 14:00 / Ada Fenwold,yes,no / Bram Ostrel,yes,yes",
        "Mixed heat 1 09:00 / seat,name / 1L,Ada Fenwold / 1R,Bram Ostrel",
        "race,time,seat,name / Mixed heat,9:00,1L,Ada Fenwold / Mixed heat,9:00,1R,Bram Ostrel",
    ],
)
def test_a_list_of_people_is_no_schedule(text):
    assert not is_schedule(File("any.csv", data_of(text)))


def test_a_large_file_is_judged_by_its_corner_and_refused_by_its_size():
    data = data_of(" / ".join(",".join(f"w{row}x{column}" for column in range(200)) for row in range(200)))
    said_in.cache_clear()
    assert not is_schedule(File("any.csv", data))
    with pytest.raises(InputError, match="40000 filled cells"):
        read_schedule("any.csv", data=data)
    assert said_in.cache_info().misses < 2000


def test_a_single_race_is_read_as_a_line_is():
    assert read_race("Mixed final", "13:00 mixed") == Entry(name="Mixed final", time="13:00", crew="mixed")
    assert read_race("Mixed final", "13:00") == read("race,time / Mixed final,13:00").entries[0]
    assert read_race("Open final", "2:30 pm ladies Senior A small boat 500m lane 3 #14 strongest") == Entry(
        name="Open final",
        time="14:30",
        crew="women",
        age="40+",
        rows=5,
        distance=500,
        lane="3",
        number="14",
        goal="strongest",
    )
    for words, named in {"13:00 mixd": "mixd", "25:00": "25:00", "13:00 mixed women": "two classes"}.items():
        with pytest.raises(InputError, match=named):
            read_race("Final", words)


@pytest.mark.parametrize(
    ("text", "teams"),
    [
        ("Crew,Time,Category / Reed Red,9:00,Mixed / Reed Blue,9:40,Mixed", ["Reed Red", "Reed Blue"]),
        ("Crew,Race,Time / Mixed A,Heat 1,9:00 / Mixed B,Heat 2,9:30", ["Mixed A", "Mixed B"]),
        ("Time,Race / 9:00,Reed A - Mixed heat / 9:30,Reed B - Mixed heat", ["Reed A", "Reed B"]),
        ("Time,Race / 9:00,Mixed heat (A crew) / 9:30,Mixed heat (B crew)", ["A crew", "B crew"]),
        ("Crew,Race,Time / Mixed Senior A,Heat 1,9:00 / Mixed Senior B,Heat 2,9:30", [None, None]),
        ("Time,Race / 9:00,Mixed heat / 13:00,Rec A - final / 13:10,Rec B - final", [None, None, None]),
        ("race,time,crew,team / Heat,9:00,mixed,Red / Heat,10:00,open,Red", ["Red", "Red"]),
        ("Time,Event,Lane,Club / 9:00,Mixed heat,1,Reed / 10:00,Women heat,2,Reed", [None, None]),
        (
            "Time,Event,Lane 1,Lane 2 / 9:00,Mixed heat,Reed A,Reed B / 10:00,Women heat,Reed A,Reed B",
            ["Reed A, mixed", "Reed B, mixed", "Reed A, women", "Reed B, women"],
        ),
    ],
)
def test_a_team_is_one_crew(text, teams):
    assert [entry.team for entry in read(text, words=["Rec=nothing"]).entries] == teams


def test_each_kind_of_masters_is_asked_about():
    with pytest.raises(InputError, match="great grand masters"):
        read("Time,Event / 9:00,Grand Masters / 10:00,Great Grand Masters", words=["Grand Masters=50+"])


@pytest.mark.parametrize(
    ("name", "word", "meaning", "expected"),
    [
        ("GM 200m heat 1", "GM", "50+", "50+"),
        ("SBW 500m SF", "SBW", "women 50+", "women 50+"),
        ("Mixed HB final", "HB", "small boat", "mixed 5"),
        ("Heat 2 (J18)", "J18", "U18", "17 and under"),
        ("W40 final", "W40", "40+", "women 40+"),
        ("Open 55 heat", "Open 55", "55+", "open 55+"),
        ("X 200m heat", "X", "mixed", "mixed"),
        ("F 200m heat", "F", "women", "women"),
        ("Jnr Mixed 500m", "Jnr", "U18", "mixed 17 and under"),
        ("Mast. Open final", "Mast", "40+", "open 40+"),
        ("GrM Women heat", "GrM", "60+", "women 60+"),
        ("MIXED GM 200M FINAL", "GM", "50+", "mixed 50+"),
        ("OPM H1", "OPM", "open 40+", "open 40+"),
        ("M50 Cup", "M50", "mixed 50+", "mixed 50+"),
        ("ACME Mixed heat", "ACME", "nothing", "mixed"),
    ],
)
def test_unknown_shorthand_in_a_name_is_asked_about(name, word, meaning, expected):
    text = f"Race,Time / {name},9:00"
    with pytest.raises(InputError, match=f'(?s)row 2: "{word}" in .*Without it.*{word}=nothing'):
        read(text)
    assert races(text, words=[f"{word}={meaning}"]) == f"09:00 {expected}"


@pytest.mark.parametrize(
    "text",
    [
        "Time,Race,Category / 9:00,Heat 1,Mixed GM",
        "Time,Race,Division / 9:00,Heat 1,GM Mixed",
        "Time,Race / GM Mixed heats / 9:00,Heat 1",
    ],
)
def test_so_is_shorthand_beside_a_class_in_a_cell_or_a_heading(text):
    with pytest.raises(InputError, match=r'"GM" in .* the race is mixed, any age, with the usual boat'):
        read(text)
    assert races(text, words=["gm=50+"]) == "09:00 mixed 50+"


def test_a_word_that_stands_where_other_races_have_their_class_is_asked_about():
    assert races("Race,Time / Heat 1,9:00 / Pinks heat 1,10:00") == "09:00 / 10:00"
    text = "Race,Time / Mixed heat 1,9:00 / Pinks heat 1,10:00 / Pinks Cup,11:00"
    with pytest.raises(InputError, match='row 3: "Pinks"'):
        read(text)
    assert races(text, words=["Pinks=women"]) == "09:00 mixed / 10:00 women / 11:00 women"


ORDINARY_NAMES = (
    "Heat 2 / Grand Final / HSBC Cup / RBC Harbour Trophy final / 500m / 2K pursuit / 4x100m relay / Final B / "
    "Final E / Heat III / Mixed SF2 / Open QF / Women 200M TT / R12 Mixed / Mixed H1 / Mixed 10 / Race 40 Mixed / "
    "THE BIG ONE / MIXED 200M FUN FINAL / Guts and Glory / Mayor's Dash / Sunday final / 2nd semi / Sr B Women / "
    "Final (TBC) / Open final presented by KPMG / St. Anne's Shield / Women 500m - top 2 to final / Mixed 500 M / "
    "Mixed 40-49 heat / Open 50+ / Women 24 & U / MX200 / Heat 1 L3 / Mixed Division E / Race-off / Heat 14 / "
    "Heat 12B / 13 Jun Mixed heat / CLUB OPEN 200m - TOP 2 TO FINAL"
)


@pytest.mark.parametrize("name", ORDINARY_NAMES.split(" / "))
def test_an_ordinary_name_asks_nothing(name):
    assert len(read(f"race,time / Mixed heat,9:00 / {name},10:00").entries) == 2


def test_shorthand_is_not_asked_about_where_it_could_add_nothing():
    assert races("race,crew,boat,age / GM heat,mixed,small,any") == "mixed 5"
    assert read("race,squad / BCS heat,BCS").entries[0].squad == "BCS"


@pytest.mark.parametrize("heading", ["Div", "Grade"])
def test_a_column_of_codes_is_asked_about_where_nothing_else_gives_the_class(heading):
    text = f"Race,Time,{heading} / 1,9:00,PM / 2,10:00,PW"
    with pytest.raises(InputError, match='row 2: "PM"'):
        read(text)
    assert races(text, words=["PM=mixed", "PW=women"]) == "09:00 mixed / 10:00 women"
    assert races("Race,Time,Starter / Mixed heat,9:00,JB / Open heat,10:00,PW") == "09:00 mixed / 10:00 open"


@pytest.mark.parametrize(
    ("heading", "word"),
    [("Event", "Masters"), ("Event", "Veteranos"), ("Age", "Vets"), ("Boat", "HB"), ("Class", "PINK Ducks")],
)
def test_every_part_of_a_meaning_counts_wherever_the_word_stands(heading, word):
    text = f"Time,Race,{heading} / 9:00,Heat 1,{word}"
    with pytest.raises(InputError, match="What does it mean"):
        read(text)
    assert races(text, words=[f"{word}=women 50+ small boat"]) == "09:00 women 5 50+"


def test_a_race_that_has_only_a_round_and_a_number_is_named_for_its_class():
    [entry] = read("Category,Round,Race,Start / Women Small,Heat,6,9:50").entries
    assert entry.name == "Women Small Heat #6"


def test_nobody_both_steers_and_drums():
    with pytest.raises(InputError, match='row 2: "Ada" is both the steer and the drummer'):
        read("race,steer,drummer / Heat,Ada,ada")
