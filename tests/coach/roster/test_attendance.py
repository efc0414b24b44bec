# ruff: noqa: E501  (each file is one line)
import pytest

from dbpartition.coach.roster import Mismatch
from dbpartition.core.errors import InputError
from tests.coach.roster.files import CLUB, coming, join, outcomes, read, said

POLL = "Poll: June,, /  / ,June 2026, / ,Sat 6,Sun 7 / ,08:00 – 10:00,09:00 – 11:00 / Ann Lee,, / Bo Ström,OK,(OK) / Cy Dunn,,OK / Count,1:0:2,1:1:1"
EVENTS = (
    "Start,End,Description,Name,Answer / "
    "2026-06-06T08:00:00Z,2026-06-06T16:00:00Z,Regatta,Ann Lee,accepted / "
    "2026-06-06T08:00:00Z,2026-06-06T16:00:00Z,Regatta,Bo Ström,declined / "
    "2026-06-13T08:00:00Z,2026-06-13T10:00:00Z,Practice,Ann Lee,declined / "
    "2026-06-13T08:00:00Z,2026-06-13T10:00:00Z,Practice,Bo Ström,unanswered"
)
BOXES = 'Timestamp,Name,Which days can you come? / 6/1/2026 9:00,Ann Lee,"Sat 6, Sun 7" / 6/1/2026 9:05,Bo Ström,Sun 7 / 6/1/2026 9:09,Cy Dunn,None'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Name,Status,Email / Ann Lee,Going,a@x.test / Bo Ström,Not going, / Cy Dunn,Unanswered,", "cnmnnn"),
        ("Vorname;Nachname;Rückmeldung / Ann;Lee;Zugesagt / Bo;Ström;Abgesagt / Cy;Dunn;Unsicher", "cnmnnn"),
        ("Sign Up,Name / Practice,Ann Lee / Practice,Bo Ström / Practice,Cy Dunn", "cccnnn"),
        ("Navn,Svar / Ann Lee,Deltar / Bo Ström,Deltar ikke", "cnnnnn"),
        ("Who,Hafencup / Ann Lee,yes / Bo Ström,no / Cy Dunn,maybe", "cnmnnn"),
        ("Name,Regatta,Needs a lift / Ann Lee,x, / Bo Ström,,x", "cnnnnn"),
        ("Ann Lee / Guest Gil / Di Marsh", "cnncnn"),
        ("Guest Gil / Ann Lee / Di Marsh", "cnncnn"),
        ("1. Ann / 2. Di M. / 3) Bo 🐉", "ccncnn"),
        ("Ann Lee,yes / Bo Ström,no", "cnnnnn"),
        ('Name / "LEE, Ann" / bo strom / Digger / Marsh Di / Ed J. Fox', "cccccn"),
        ("Going (2) / Name / Ann Lee / Cy Dunn /  / Can't go (1) / Name / Bo Ström /  / Unanswered / Name / Di Marsh", "cncmnn"),
        ("Declined / Bo Ström / Accepted / Ann Lee", "cnnnnn"),
        ("Going,Not going,Maybe / Ann Lee,Bo Ström,Di Marsh / Cy Dunn,,", "cncmnn"),
        ("Lake regatta / ,,Jun 2026 / ,,Sat 6 / Name,Email,8:00 AM – 4:00 PM / Ann Lee,,YES / Bo Ström,,NO / Cy Dunn,,If need be", "cnmnnn"),
        ("Id,Start time,Completion time,Email,Name,Your name,Will you be there? / 1,6/1/26 9:00:00,6/1/26 9:01:00,anonymous,,Ann Lee,Yes / 2,6/1/26 9:02:00,6/1/26 9:03:00,anonymous,,Bo Ström,Yes / 3,6/2/26 9:02:00,6/2/26 9:03:00,anonymous,,Bo Ström,\"Sorry, I can't\"", "cnnnnn"),
        ("Timestamp,Name,Coming? / 6/1/2026 9:00,Ann Lee,Yes / 6/2/2026 9:00,ann,No / 6/3/2026 9:00,Bo,Yes", "ncnnnn"),
        ("Name,Date,Answer / Ann Lee,2026-06-06,yes / Ann Lee,2026-06-06,yes / Bo Ström,2026-06-06,no", "cnnnnn"),
        ("Event,Lake regatta / Place,Lake /  / Ann Lee,Yes / Bo Ström,No / Cy Dunn,Yes", "cncnnn"),
        ("Saturday: / - Ann / - Bo (maybe) / - Cy ❌ / - Di ✅ / Ed - can't make it / Flo: no", "cmncnn"),
        ("Ann Lee, Bo Ström, Di Marsh", "ccncnn"),
        ("Name,Yes,No,Maybe / Ann Lee,x,, / Bo Ström,,x, / Cy Dunn,,,x", "cnmnnn"),
        ("Name,Status / Ann Lee,Yes / Bo Ström,No / Cy Dunn,", "cnmnnn"),
        ("Name,Attendance,Response / Ann Lee,Required Attendee,Accepted / Bo Ström,Optional Attendee,Declined", "cnnnnn"),
        ("Absent / Ann Lee / Bo Ström", "nncccc"),
        ({"Going": "Name / Ann Lee / Cy Dunn", "Not going": "Name / Bo Ström"}, "cncnnn"),
        ({"Club": CLUB, "Saturday": "Name,Answer / Ann Lee,yes / Bo Ström,no"}, "cnnnnn"),
    ],
)  # fmt: skip
def test_answers_in_any_shape_are_joined_to_the_roster(content, expected):
    joined = join(content)
    assert coming(joined) == expected
    assert [person.weight for person in joined.people] == [60, 80, 70, 65, 90, 50]


def test_whoever_does_not_match_is_listed_and_not_seated():
    joined = join(
        "Name,Answer / Ann Lee,yes / Di Marhs,yes / Gil Hart,yes / Bo,yes", CLUB + " / Bo Tan,,77,L"
    )
    assert coming(joined) == "cnnnnnn"
    assert joined.reading.unmatched == ("Di Marhs", "Gil Hart", "Bo")
    assert "Di Marhs (perhaps Di Marsh), Gil Hart and Bo (perhaps Bo Ström or Bo Tan)" in said(joined)
    assert "not coming: Bo Ström, Cy Dunn, Di Marsh, Ed Fox, Flo Katz and Bo Tan" in said(joined)


def test_a_guest_with_a_members_first_name_does_not_answer_for_her():
    joined = join("Name,Answer / Ann Lee,no / Ann,yes / Cy,yes")
    assert coming(joined) == "nncnnn"
    assert '"Cy" as Cy Dunn' in said(joined)


def test_a_yes_does_not_seat_someone_whom_the_roster_rules_out():
    joined = join(
        "Name,Answer / Ann,yes / Bo,yes / Cy,yes", "name,active,injured / Ann,no, / Bo,yes,x / Cy,yes,"
    )
    assert coming(joined) == "inc"
    assert "so not seated: Ann and Bo" in said(joined)


def test_a_list_of_strangers_or_of_clashing_answers_is_refused():
    with pytest.raises(Mismatch, match="does not fit"):
        join("Name,Answer / Gil Hart,yes")
    with pytest.raises(InputError, match="row 3: Ann Lee has another answer in row 2"):
        join("Name,Answer / Ann Lee,yes / Ann Lee,no")


@pytest.mark.parametrize(
    ("content", "first", "second"),
    [
        (POLL, "ncnnnn", "nmcnnn"),
        (EVENTS, "cnnnnn", "nmnnnn"),
        (BOXES, "cnnnnn", "ccnnnn"),
        ("Name,6/6,13/6 / Ann Lee,x, / Bo Ström,,", "cnnnnn", "nnnnnn"),
        ("Name,Can you come? [Saturday],Can you come? [Sunday] / Ann Lee,Yes,No / Bo Ström,No,Yes", "cnnnnn", "ncnnnn"),
        ("Date,Name / 2026-06-06,Ann Lee / 2026-06-13,Ann Lee / 2026-06-13,Bo Ström", "cnnnnn", "ccnnnn"),
        ("Name,June, / ,6,13 / Ann Lee,x, / Bo Ström,,x", "cnnnnn", "ncnnnn"),
        (",June, / Name,6,13 / Ann Lee,x, / Bo Ström,,x", "cnnnnn", "ncnnnn"),
        ("Date,Ann Lee,Bo Ström,Cy Dunn / 6 June,x,,x / 13 June,,x,", "cncnnn", "ncnnnn"),
        ("Name,Event,Answer / Ann Lee,Henley,yes / Bo Ström,Marlow,yes", "cnnnnn", "ncnnnn"),
        ("Start,Name,Answer / 2026-06-06 08:00,Ann,yes / 2026-06-13 08:00,Ann,no / 2026-06-06 08:00,Bo,yes", "ccnnnn", "nnnnnn"),
        ("Date,Name,Answer / 6 June,Ann Lee,yes / 13 June,Bo Ström,yes", "cnnnnn", "ncnnnn"),
    ],
)  # fmt: skip
def test_of_several_dates_the_coach_is_asked_which(content, first, second):
    with pytest.raises(InputError) as asked:
        join(content)
    answers = asked.value.hint.answers[:2]
    assert [answer.setting for answer in answers] == ["date", "date"]
    assert [coming(join(content, date=answer.value)) for answer in answers] == [first, second]


@pytest.mark.parametrize("date", ["6 June", "2026-06-06", "jun 6th", "6.6."])
def test_a_date_is_typed_as_one_likes(date):
    assert coming(join(POLL, date=date)) == "ncnnnn"
    assert coming(join(EVENTS, date=date)) == "cnnnnn"


@pytest.mark.parametrize("content", [POLL, EVENTS, "Name,Sat 6 June / Ann Lee,x", "Name,RSVP / Ann Lee,x"])
def test_a_date_that_is_not_there_is_never_passed_over(content):
    with pytest.raises(InputError, match='"20 June"'):
        join(content, date="20 June")


def test_a_register_beside_the_weights_can_be_disregarded():
    found = outcomes(read, "name,kg,Sat 6,Sat 13 / Ann,60,x, / Bo,70,,x")
    assert [*map(coming, found.values())] == ["cn", "nc", "cc"]


def test_answers_in_unknown_words_or_under_an_unknown_heading_are_asked_about():
    assert [*map(coming, outcomes(join, "Name,Henley / Ann Lee,yes / Bo Ström,no").values())] == [
        "cnnnnn",
        "ccnnnn",
    ]
    with pytest.raises(InputError, match='"Vastaus" say who is coming'):
        join("Nimi,Vastaus / Ann Lee,Tulen / Bo Ström,En tule / Cy Dunn,Tulen / Di Marsh,Tulen")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("6/9/2026 9:10:00", "6/13/2026 8:00:00"),
        ("13/05/2026 09:10", "02/06/2026 08:00"),
        ("30.05.2026 09:10", "01.06.2026 08:00"),
        ("2026/06/01 11:10:00 AM GMT+2", "2026/06/01 1:00:00 PM GMT+2"),
        ("2026-05-12T09:10:00Z", "2026-06-01T08:00:00Z"),
        ('"May 30, 2026"', '"Jun 1, 2026"'),
    ],
)
def test_the_later_answer_counts_wherever_it_stands(earlier, later):
    lines = [f"{earlier},Ann,60,Yes", f"{later},Ann,,No"]
    for order in (lines, lines[::-1]):
        [ann] = read(" / ".join(["Timestamp,Name,kg,Coming?", *order])).people
        assert (ann.weight, ann.attendance) == (60, "no")


def test_timestamps_that_could_be_in_either_order_are_refused():
    with pytest.raises(InputError, match="Ann answers in rows 2 and 3"):
        read("Timestamp,Name,Coming? / 5/6/2026 9:00,Ann,Yes / 6/5/2026 9:00,Ann,No")


@pytest.mark.parametrize("form", ["{} ({})", "{} - {}", "{}: {}", "{} {}", "{},{}"])
@pytest.mark.parametrize("names", [("Ann Lee", "Bo Ström", "Cy Dunn"), ("Ann", "Bo", "Cy")])
@pytest.mark.parametrize("sides", [("Left", "Right", "Both"), ("left", "left", "left")])
def test_a_side_after_a_name_is_no_answer(form, names, sides):
    assert coming(join(" / ".join(map(form.format, names, sides)))) == "cccnnn"


def test_an_answer_after_a_name_counts_with_or_without_a_side():
    content = "Ann (Left) ❌ / Bo (R) / Cy Dunn (left the club) / Di Marsh not coming / Ed Fox? / ~Flo Katz~"
    assert coming(join(content)) == "ncnnmn"


def test_a_comma_in_an_aside_makes_no_column_of_answers():
    assert coming(join("Ann (Left) / Bo (Right) / Cy Dunn (left, maybe)")) == "ccmnnn"


def test_a_name_that_ends_like_an_answer_or_is_like_a_heading_is_a_name():
    club = "name,kg / Jo No,60 / Nick Ray,80 / Lane 12,70 / Lane 13,70"
    assert coming(join("Jo No / Nick (left) / Lane 12", club)) == "cccn"
    assert coming(join("Jo No,yes / Nick,yes / Lane 12,no", club)) == "ccnn"
    assert [person.name for person in read("Nick,kg / Ann,60").people] == ["Ann"]


@pytest.mark.parametrize("heading", ["12 Sep Training 9:00 - 11:00 @ North Pontoon", "Sat 6", "RSVP"])
@pytest.mark.parametrize(("yes", "no"), [("Join", "Not join"), ("Join", ""), ("Paddling", "Not paddling")])
def test_a_poll_may_have_its_own_word_and_its_negation(heading, yes, no):
    assert coming(join(f"Name,{heading} / Ann Lee,{yes} / Bo Ström,{no} / Cy Dunn,{yes}")) == "cncnnn"
