"""Delays, added races and another rest, in regattas for boats of two rows."""

import re

import pypdfium2
import pytest

from dbpartition.coach import edits, sheets, storage
from dbpartition.coach.calls import start_calls
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.results import parse_result
from dbpartition.coach.planner import adjust_plan, repair_plan
from dbpartition.coach.planner.search import request
from dbpartition.coach.regatta import delayed, rescheduled, unsettled
from dbpartition.coach.regatta.rounds import next_round
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import club, crew, dump
from tests.coach.planner.test_regatta import STEER, aboard, blank_day, day, shared_too_soon

PEOPLE = club(
    14,
    **{f"P{index}": {"squads": ("A",), "strength": index} for index in range(6)},
    P12=STEER,
    P13=STEER,
)
RACES = [
    {"name": "A heat", "time": "09:00", "squad": "A"},
    {"name": "Open heat", "time": "09:30"},
    {"name": "Open semi", "time": "10:30"},
    {"name": "Open final", "time": "11:30"},
]


@pytest.fixture(scope="module")
def plan():
    """The first two races share a steer."""
    planned = day(PEOPLE, *RACES)
    return edits.mark_told(edits.put(planned, planned.lineup(1).steer, "steer", 2))


def starts(plan):
    return [heat.race.time for heat in plan.heats]


def seats(plan):
    return {lineup.race.name: lineup.seating for _, _, lineup in plan.lineups()}


def lines(plan):
    return [call.text for call in start_calls(plan)]


def added(plan, heat, **fields):
    return adjust_plan(rescheduled(plan, heat, {}, added=[Entry(**fields)]), heat, time_limit=2)


def test_a_delay_is_one_line_and_changes_no_seat(plan):
    late = delayed(edits.bench(plan, plan.lineup(3).paddlers[0], 3), 2, 40)
    assert starts(late) == ["09:00", "10:10", "11:10", "12:10"]
    assert lines(late) == ["Every race from Open heat on is 40 minutes later: Open heat starts at 10:10."]
    assert unsettled(late, 1) == []
    assert len(adjust_plan(late, 1).lineup(3).paddlers) == 3
    assert lines(storage.from_dict(dump(late))) == lines(late)
    assert lines(delayed(late, 2, -40)) == lines(edits.mark_told(late)) == []
    assert lines(edits.mark_told(late, 2)) == [
        "Every race from Open semi on is 40 minutes later: Open semi starts at 11:10."
    ]


def test_an_earlier_start_changes_only_the_race_that_then_clashes(plan):
    early = delayed(plan, 2, -20)
    assert shared_too_soon(early)
    mended = adjust_plan(early, 2, time_limit=2)
    assert not shared_too_soon(mended)
    assert [name for name in seats(plan) if seats(plan)[name] != seats(mended)[name]] == ["Open heat"]


@pytest.mark.parametrize(
    ("heat", "minutes", "words"),
    [(2, 750, "Open final .* past midnight"), (1, -541, "past midnight"), (2, -31, "before A heat")],
)
def test_a_delay_stays_within_the_day_and_behind_what_was_raced(plan, heat, minutes, words):
    with pytest.raises(InputError, match=words):
        delayed(plan, heat, minutes)


def test_a_race_with_no_start_keeps_none_and_an_unseated_day_has_no_news():
    blank = blank_day(PEOPLE, "05:00", {"time": None}, "06:00", {"time": None})
    assert starts(delayed(blank, 1, 10)) == ["05:10", None, "06:10", None]
    assert lines(delayed(blank, 1, 10)) == []
    with pytest.raises(InputError, match="No race from there on has a start"):
        delayed(blank, 4, 10)


def test_a_next_round_has_its_crews_rules_and_seats(plan):
    assert (next_round(plan, 1), next_round(plan, 2)) == ("A final", "Open semi-final")
    more = added(plan, 2, name="A final", time="11:00")
    final = more.lineup(4)
    assert (final.rules.squad, final.team, final.seating) == (
        "A",
        plan.lineup(1).team,
        plan.lineup(1).seating,
    )
    assert (seats(more), final.changed) == (seats(plan) | {"A final": final.seating}, [])
    assert lines(more) == ["A final is added, at 11:00."]
    assert lines(rescheduled(more, 2, {}, [4])) == []


def test_an_added_race_gives_way_to_those_that_were_there(plan):
    more = added(plan, 2, name="Open round 2", time="10:35")
    assert not shared_too_soon(more)
    assert seats(more).items() > seats(plan).items()
    assert len(more.lineup(4).paddlers) == 4
    assert more.lineup(4).steer


@pytest.mark.parametrize("seat", [adjust_plan, repair_plan])
def test_a_race_for_the_strongest_can_be_added_when_all_have_been_raced(plan, seat):
    entry = Entry(name="A final", time="13:00", goal="strongest")
    more = seat(rescheduled(edits.mark_missing(plan, "P5", 4), 5, {}, added=[entry]), 5)
    assert (more.raced, set(more.lineup(5).paddlers)) == (4, {"P1", "P2", "P3", "P4"})


def test_an_added_race_is_for_those_who_are_there_then(plan):
    sits_out, leaves = plan.lineup(3).paddlers[:2]
    limited = edits.update_person(edits.sit_out(plan, sits_out, 3), leaves, 2, heats=(1, 2))
    race = rescheduled(limited, 2, {}, added=[Entry(name="Fun", time="10:00")]).lineup(3)
    assert (race.by_name[sits_out].must_rest, race.by_name[leaves].heats) == (False, (1, 2))
    assert (race.rules.squad, race.rules.rows) == (None, 2)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"age": "50+"}, r'nobody is known to be 50\+.*--age-classes "NAME=50\+"'),
        ({"squad": "B"}, "nobody is known to be in the squad B"),
        ({"time": "08:00"}, "before A heat"),
        ({"name": "Open final", "time": "11:30"}, "has that race already"),
    ],
)
def test_a_race_that_cannot_be_added_is_refused(plan, fields, words):
    with pytest.raises(InputError, match=words):
        added(plan, 2, **{"name": "Extra", "time": "13:00"} | fields)


def test_another_race_gives_way_where_an_added_one_would_have_no_steer():
    one = day(club(10, P8={"can_steer": True}, P9=STEER), "09:00")
    one = edits.put(edits.put(one, "P9", "steer"), "P8", "1L")
    more = added(one, 1, name="Extra", time="09:05")
    assert ([lineup.steer for _, _, lineup in more.lineups()], more.raced) == (["P9", "P8"], 0)


def test_each_person_finds_their_own_changed_starts_on_the_sheets(plan):
    changed = rescheduled(plan, 1, {1: "09:05"}, [3])
    crews = aboard(plan)
    cards = sheets.render(changed, "txt", sheets.Options(show="people")).decode().split("\n\n")[1:]
    page = sheets.render(changed, "html").decode()
    for own in (
        {card.split()[0]: card for card in cards},
        dict(re.findall(r'<div class="answer">\s*<p><b><bdi>(\w+)(.*?)</div>', page, re.DOTALL)),
    ):
        assert {name for name in own if "Open semi (10:30) is scratched." in own[name]} == crews[2]
        assert {name for name in own if "was 09:00" in own[name]} >= crews[0]
    with pypdfium2.PdfDocument(sheets.render(changed, "pdf")) as pdf:
        text = pdf[0].get_textpage().get_text_range()
    assert ("was 09:00" in text, "is scratched" in text) == (True, True)


def test_races_of_one_name_are_told_apart_in_any_order(plan):
    more = added(plan, 2, name="Open final", time="11:00")
    assert more.keys[3:] == [("Open final", 1), ("Open final", 0)]


def test_the_rest_changes_for_the_races_to_come(plan):
    longer = adjust_plan(rescheduled(plan, 2, {}, rest_minutes=45), 2, time_limit=2)
    assert shared_too_soon(plan, 45)
    assert not shared_too_soon(longer, 45)
    assert longer.heats[0].race == plan.heats[0].race
    shorter = rescheduled(delayed(plan, 2, -20), 2, {}, rest_minutes=10)
    assert unsettled(shorter, 2) == []
    assert aboard(repair_plan(shorter, 2, time_limit=2)) == aboard(plan)


def test_a_scratched_race_is_news_for_its_people_until_they_are_told(plan):
    fewer = repair_plan(rescheduled(plan, 2, {}, [3]), 2, time_limit=2)
    [call] = start_calls(storage.from_dict(dump(fewer)))
    assert (call.text, set(call.people)) == ("Open semi (10:30) is scratched.", aboard(plan)[2])
    assert lines(edits.mark_told(fewer, 2)) == [call.text]
    assert lines(edits.mark_told(fewer)) == []


def test_the_day_is_over_once_all_that_was_left_is_scratched(plan):
    over = storage.from_dict(dump(adjust_plan(rescheduled(plan, 3, {}, [3, 4]), 3)))
    assert (over.finished, aboard(over)) == (2, aboard(plan)[:2])
    assert lines(over) == ["Open semi (10:30) is scratched.", "Open final (11:30) is scratched."]
    assert "Open heat (09:30) (raced)" in sheets.render(over, "txt").decode()
    assert (lines(told := edits.mark_told(over)), told.finished) == ([], 2)
    with pytest.raises(InputError, match="no race at all"):
        rescheduled(plan, 1, {}, [1, 2, 3, 4])


@pytest.mark.parametrize(
    ("time", "news"), [("10:30", []), ("10:40", ["Open semi starts at 10:40, not 10:30."])]
)
def test_a_scratch_that_nobody_was_told_is_taken_back_by_adding_the_race_again(plan, time, news):
    gone = plan.lineup(3).paddlers[0]
    fewer = storage.from_dict(dump(rescheduled(plan, 2, {}, [3])))
    back = added(fewer, 2, name="Open semi", time=time)
    assert (lines(back), seats(back)) == (news, seats(plan))
    short = added(edits.mark_missing(fewer, gone, 2), 2, name="Open semi", time=time).lineup(3)
    assert (short.previous, len(short.paddlers), gone in short.paddlers) == (plan.lineup(3).seating, 4, False)


def test_a_race_that_is_moved_to_when_someone_is_missing_goes_without_them(plan):
    late = plan.lineup(4).paddlers[0]
    away = repair_plan(plan, 1, [late], time_limit=2, last=2)
    assert late in away.lineup(4).paddlers
    for time, heat, is_there in (("08:00", 1, False), ("10:00", 3, True)):
        final = adjust_plan(rescheduled(away, 1, {4: time}), 1, time_limit=2).lineup(heat)
        assert (final.race.name, len(final.paddlers), late in final.paddlers) == ("Open final", 4, is_there)


def test_a_line_says_which_of_the_races_of_one_name_it_is_for():
    races = [("09:00", "A"), ("10:00", "B"), ("11:00", "A"), ("12:00", "A")]
    two = day(PEOPLE, *({"name": "Heat", "time": time, "team": team} for time, team in races))
    assert lines(rescheduled(two, 1, {}, [2])) == ["Heat for B (10:00) is scratched."]
    assert lines(delayed(two, 3, 10)) == [
        "Every race from Heat for A (11:00) on is 10 minutes later: Heat for A (11:00) starts at 11:10."
    ]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2:14.3 2nd", "2:14.3, 2nd"),
        ("2ND, 02:14,30", "2:14.30, 2nd"),
        ("2.14.3", "2:14.3"),
        ("134.3 #11", "2:14.3, 11th"),
        ("54.21s 1st place", "0:54.21, 1st"),
        ("2'14\"3", "2:14.3"),
        ("0:10:02.5", "10:02.5"),
        ("2:14:30", "2:14.30"),
        ("0:54:21 (3rd)", "0:54.21, 3rd"),
        ("0:02:14", "2:14"),
        ("2:14.3,2nd", "2:14.3, 2nd"),
        ("2.14.3 #2.", "2:14.3, 2nd"),
        ("23rd", "23rd"),
        ("dnf", "DNF"),
        ("D.N.S.", "DNS"),
        ("Didn’t finish, 6th", "DNF, 6th"),
        ("did not start", "DNS"),
        ("2:14.3 (DSQ)", "DQ, 2:14.3"),
        ("DQ'd", "DQ"),
        ("Disqualified", "DQ"),
        (" ", "None"),
    ],
)
def test_a_result_is_read_as_people_type_it(typed, shown):
    assert str(parse_result(typed)) == shown


@pytest.mark.parametrize(
    "typed",
    [
        "2",
        "214",
        "2.14",
        "#2.14",
        "15.30",
        "2:74",
        "2:4",
        "1st 2nd",
        "0th",
        "fast",
        "DNF DQ",
        "DNS 2:14.3",
        "2:14 2:15",
        "9" * 5000,
    ],
)
def test_what_is_no_result_is_refused(typed):
    with pytest.raises(InputError, match="is not a result"):
        parse_result(typed)


def test_a_race_that_is_given_back_its_own_people_keeps_their_seats(monkeypatch):
    """The counts are blind to weights, so they may part P0 from P1. Only with both is R1 level from left to right."""

    def counts_that_part_them(draft, *_):
        for index, gone, reserve in ((0, "P0", "P6"), (1, "P1", "P7")):
            homes = draft.specs[index].homes.items()
            draft.keep([index], [{seat: reserve if name == gone else name for seat, name in homes}])

    races = [{"time": "09:00", "team": "A"}, {"time": "10:00", "team": "B"}]
    people = crew("60E 60E 80E 80E 120E 150E 120E 150E")
    blank = blank_day(people, *races, tolerance="5", share_paddlers=True)
    first, second = (
        blank.lineup(heat).reseated({"1L": left, "1R": right, "2L": "P0", "2R": "P1"})
        for heat, left, right in ((1, "P2", "P3"), (2, "P4", "P5"))
    )
    assert not first.within_tolerance
    clashing = rescheduled(blank.with_boats([[first], [second]]), 1, {2: "09:10"})
    monkeypatch.setattr(request, "settle_counts", counts_that_part_them)
    repair = request.repair_request(clashing, clashing, [1, 2], time_limit=2, untouched=[1, 2])
    kept, mended = repair.lineups()
    assert kept.seating == first.seating
    assert sorted(mended.paddlers) == ["P4", "P5", "P6", "P7"]
