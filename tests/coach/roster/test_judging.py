import pytest

from dbpartition.coach.roster import read_schedule, ticked
from dbpartition.core.errors import InputError
from tests.coach.roster.files import coming, file_of, outcomes, read, said, sides

YES_NO = "Yes|No|Yes|Yes"
PLAIN = read("name,kg,side / Ann,60,L / Bo,80,R / Cy,70,both / Di,65,both")


def beside(heading, cells):
    """The plain roster with one more column."""
    lines = zip(["Ann,60,L", "Bo,80,R", "Cy,70,both", "Di,65,both"], (cells.split("|") * 4)[:4], strict=True)
    return " / ".join([f'name,kg,side,"{heading}"', *(f'{line},"{cell}"' for line, cell in lines)])


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *((heading, YES_NO) for heading in (
            "Paid", "Paid 1 June", "First aid", "Vegetarian?", "Own paddle", "Safety training", "Race licence", "Mixed",
            "Left handed", "Dinner on Saturday", "Available to drive", "Steering course", "Have you raced before?",
        )),
        ("T-shirt", "S|M|L"), ("Vest", "L|S"), ("Vest", "M"), ("Joined", "2020-01-02|2021-03-04"),
        ("Start date", "2020-01-02|2021-03-04"), ("Ability", "Novice|Advanced"), ("Status", "Full member|Student"),
        ("Payment", "Confirmed|Pending"), ("Attendance", "85%|90%"), ("Attendance", "12|1|0"),
        ("Availability", "Weekends|Mon, Wed"), ("Paddle", "48|50"), ("Squad", "Open|Women"), ("Grade", "A|B|D|S"),
        ("Emergency contact", "Cox|Al Stern"), ("Allergies", "No|None|Nuts"), ("Arrival", "08:30|09:00"),
        ("Dominant hand", "Right|Left"), ("Section", "Bow|Middle|Stern"), ("Bench press", "80kg"),
        ("Wants to learn", "steering|"), ("Employment", "Retired|Working|Retired"), ("Seasons", "0|1|2"),
        ("Partner name", "Al Fox|Jo Li|Li Do|Mo Re"), ("Weight class", "Light|Heavy"), ("verdict", "Out of trim"),
        ("Category", "Racing|Racing|Racing|Social"),
    ],
)  # fmt: skip
def test_a_harmless_column_changes_nothing_and_is_named(heading, cells):
    roster = read(beside(heading, cells))
    assert roster.people == PLAIN.people
    assert str(roster.reading.remarks[-1]) == f"Columns not used: {heading}."


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        *((heading, YES_NO, "cncc") for heading in (
            "Sat 6 June", "06/06", "2026-06-06", "In?", "Are you coming to Henley?", "Kommst du am Samstag?",
            "Can you paddle on Sunday?", "Racing this weekend?", "Attending? (need to know by Friday)",
        )),
        ("Declined", "x|", "ncnc"),
        ("Anything", "accepted|declined|waiting list|unanswered", "cnmm"),
        ("Anything", "I'll be there|I won't be there|Can't wait!|Not sure yet", "cncm"),
        ("Anything", "In|Out", "cncn"),
        ("Status", "Going|Can't go|", "cnmc"),
        ("Membership", "Active|Lapsed", "cici"),
        ("Medical", "|Injured||", "cncc"),
        ("RSVP", "x|-|?|+", "cnmc"),
    ],
)  # fmt: skip
def test_answers_are_found_by_their_cells(heading, cells, expected):
    assert coming(read(beside(heading, cells))) == expected


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("Lake regatta", YES_NO, ["cncc", "cccc"]),
        ("Henley", "Yes|No|Maybe", ["cnmc", "cccc"]),
        ("Waiver", "accepted|declined", ["cncn", "cccc"]),
        ("Not available on Saturday", "|x||", ["cncc", "ncnn", "cccc"]),
    ],
)
def test_what_may_be_answers_is_asked_about(heading, cells, expected):
    assert [*map(coming, outcomes(read, beside(heading, cells)).values())] == expected


@pytest.mark.parametrize(
    "heading",
    ["Cannot paddle side", "Side (injured)", "Weak side", "Cannot paddle", "Injured", "Hand", "Shoulder", ""],
)
def test_left_and_right_under_a_heading_that_is_not_plain_are_asked_about(heading):
    found = outcomes(read, f"name,{heading},kg / Ann,left,60 / Bo,right,80 / Cy,,70")
    assert [*map(sides, found.values())] == ["lre", "rle", "eee", "eee"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Injured side", "||left|"),
        ("Limits", "||not left|"),
        ("Limits", "||right only|"),
        ("Cannot paddle left", "||x|"),
    ],
)
def test_a_barred_side_narrows_the_one_that_is_given(heading, cells):
    assert sides(read(beside(heading, cells), columns=(f"barred_side={heading}",))) == "lrre"
    with pytest.raises(InputError, match="barred_side"):
        read(beside(heading, cells))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Spot", "||Drummer|Helm"),
        ("Aufgabe", "||Trommlerin|Steuermann"),
        ("Notes", "learning to steer||drums|new, can steer"),
    ],
)
def test_drum_and_steer_words_are_roles_under_any_heading(heading, cells):
    people = read(beside(heading, cells)).people
    assert [(p.can_drum, p.can_steer) for p in people] == [(False, False)] * 2 + [
        (True, False),
        (False, True),
    ]


def test_one_letter_is_a_side_under_a_heading_about_sides():
    assert [*map(sides, outcomes(read, "name,Side to avoid / Ann,L / Bo,").values())][:2] == ["le", "re"]


@pytest.mark.parametrize("heading", ["Role", "Skills", "Spot"])
def test_a_drummer_or_steer_with_no_side_does_not_paddle_where_the_others_have_sides(heading):
    club = f"name,side,{heading} / Ann,L, / Bo,R, / Cy,, / Ed,,steer / Flo,,drummer / Gus,L,steer"
    assert sides(read(club)) == "lrennl"


def test_a_steer_with_no_side_paddles_where_few_have_one():
    assert sides(read("name,side,Skills / Ann,L, / Bo,, / Cy,, / Ed,,steer")) == "leee"


def test_sentences_about_sides_are_asked_about_where_nothing_else_gives_any():
    found = outcomes(read, "name,Strengths / Ann,strong on the left / Bo,right side please")
    assert [*map(sides, found.values())] == ["lr", "ee"]


def test_a_remark_that_may_matter_is_pointed_out():
    assert 'What "Notes" says of Bo and Cy may matter' in said(
        read(beside("Notes", "new|out until May|right only|"))
    )


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Erg 500m", "2:14|1:58"), ("Best", "2:14|1:58"), ("500m (s)", "134|118"), ("TT", "2:14:00|0:01:58")],
)
def test_times_are_found_and_read_as_minutes(heading, cells):
    assert [person.strength for person in read(beside(heading, cells)).people] == [-134, -118] * 2


def test_a_time_typed_in_another_way_than_the_rest_is_named():
    roster = read(beside("Time trial", "2:14|2.20|2:01|2:30"))
    assert [person.strength for person in roster.people] == [-134, None, -121, -150]
    assert '"2.20" in D3' in said(roster)
    long = read(beside("Time trial", "58:30|1:02:00|59:10|57:00"))
    assert long.people[1].strength == -3720


@pytest.mark.parametrize(
    ("heading", "weights", "units"),
    [
        ("weight", (85, 92, 101), ["kilograms", "pounds"]),
        ("体重", (120, 140, 150), ["kilograms", "pounds", "jin"]),
    ],
)
def test_weights_that_fit_several_units_are_asked_about(heading, weights, units):
    found = outcomes(read, " / ".join([f"name,{heading}", *(f"P{w},{w}" for w in weights)]))
    assert list(found) == units
    expected = [("kg", weights[0]), ("lb", weights[0]), ("kg", weights[0] / 2)]
    assert [(roster.unit, roster.people[0].weight) for roster in found.values()] == expected[: len(units)]


def test_further_columns_can_be_had_by_heading_and_are_never_written_out():
    roster = read("name,kg,Born,Open / Ann,60,1969-04-24,x / Bo,80,1990-01-02, / Cy,70,,soon")
    assert roster.cells["Born"] == {"Ann": "1969-04-24", "Bo": "1990-01-02", "Cy": ""}
    assert "1969" not in roster.model_dump_json() + repr(roster)
    assert roster.using("Open", "squad").reading.ignored == ("Born",)
    with pytest.raises(InputError, match='row 4: "soon" under "Open"'):
        ticked(roster, "open")
    assert ticked(read("name,Open / Ann,x / Bo, / Cy,no"), "OPEN") == {"Ann"}


@pytest.mark.parametrize(
    "content",
    [
        "Our day /  / Event;Start (24h);Lane / Final;9:10;3",
        {"Cover": "Hello", "Day": "Start,Event,Lane / 9:10,Final,3"},
    ],
)
def test_a_schedule_is_found_under_a_title_or_on_a_later_sheet(content):
    file = file_of(content)
    [race] = read_schedule(file.name, data=file.data).entries
    assert (race.name, race.time, race.lane) == ("Final", "09:10", "3")


@pytest.mark.parametrize("heading", ["Henley", "Hafencup", "Q3"])
def test_nobody_who_said_no_under_an_unknown_heading_is_seated_unasked(heading):
    with pytest.raises(InputError, match=f"--column attendance={heading}"):
        read(beside(heading, YES_NO))
    assert read(beside(heading, YES_NO), columns=(f"ignore={heading}",)).people == PLAIN.people
    assert read(beside(heading, "x||x|x")).people == PLAIN.people


@pytest.mark.parametrize(
    "heading",
    [
        "archived_at",
        "deletedAt",
        "Date left",
        "Left",
        "Left club on",
        "Inactive since",
        "Archived",
        "Austritt",
        "Cancellation Date",
    ],
)
@pytest.mark.parametrize("left", ["2024-03-03 10:15:00+00", "3/3/24", "3 March 2024", "2024"])
def test_whoever_has_a_past_date_of_leaving_is_inactive(heading, left):
    assert coming(read(beside(heading, f"|{left}||2099-12-31"))) == "cicc"


@pytest.mark.parametrize("heading", ["Ceased on", "Date of termination"])
def test_a_few_past_dates_after_those_of_joining_are_asked_about(heading):
    text = f"Name,kg,Joined,{heading} / Al,70,2020-01-05, / Bo,80,2021-02-01,2024-03-03 / Cy,60,2021-03-01,"
    assert [*map(coming, outcomes(read, text).values())] == ["cic", "ccc"]


def test_a_few_past_dates_that_may_be_of_leaving_are_asked_about():
    assert [*map(coming, outcomes(read, beside("End date", "|2024-03-03||")).values())] == ["cicc", "cccc"]


@pytest.mark.parametrize(
    "heading", ["Joined", "Tested on", "Left shoulder injury", "Certificate until", "Away until"]
)
def test_other_dates_keep_nobody_out(heading):
    assert read(beside(heading, "|2024-03-03||")).people == PLAIN.people
