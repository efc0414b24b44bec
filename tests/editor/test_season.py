"""Several events of one club."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dbpartition.coach import planner, sheets
from dbpartition.coach.instructions import Instructions, empty_lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.regatta import empty_regatta
from dbpartition.coach.roster import enrolled, read_roster, read_schedule
from dbpartition.core.errors import InputError
from dbpartition.editor import history as histories
from dbpartition.editor import views
from dbpartition.editor.history import History
from dbpartition.editor.uploads import Upload
from dbpartition.editor.views import VIEWS
from tests.editor.boats import eight
from tests.editor.club import change
from tests.editor.hands import Hands

EXAMPLES = Path(__file__).parents[2] / "examples"
MEMBERS = (EXAMPLES / "members.csv").read_bytes()
RACES = "race,time,boat,crew,age,squad\nSenior,9:00,small,mixed,40+,\nOpen,9:10,small,open,,Open\n"


def make(hands, kind, title, **typed):
    hands.do(f"new_{kind}")
    hands.answer("Make it", title=title, **typed)


def two_events():
    hands = Hands(Plan.of([[eight()]] * 2, raced=1))
    hands.do("title", value="Spring")
    make(hands, "race_day", "Summer")
    return hands


def test_people_are_the_clubs_and_seats_locks_and_ticks_are_one_events():
    hands = two_events()
    hands.go_to("Spring")
    hands.do("lock", name="Ann")
    spring = hands.plan
    hands.go_to("Summer")
    assert hands.people("locked_seat")["Ann"] is None
    change(hands, "Bob", name="Rob", weight="86")
    change(hands, None, name="Ola", weight="70")
    hands.do("tick", name="Cat", value=False)
    hands.do("person", name="Dan")
    hands.answer("Remove")

    hands.go_to("Spring")
    raced, to_come = (hands.plan.lineup(heat) for heat in (1, 2))
    assert hands.people("attendance")["Ola"] == "no"
    assert raced.seating == spring.lineup(1).seating | {"1R": "Rob"}
    assert raced.balance == spring.lineup(1).balance
    assert to_come.seats == spring.lineup(2).seats | {"1R": "Rob", "2R": None}
    assert (to_come.find("Ann").locked_seat, to_come.find("Cat").attendance) == ("1L", "confirmed")
    hands.do("repair")
    assert hands.plan.lineup(2).place_of("Ivy")
    for show in ("boats", "day", "people"):
        assert b"Rob" in sheets.render(hands.plan, "txt", sheets.Options(show=show))


def test_an_event_that_is_over_stays_as_it_was_until_it_is_reopened():
    hands = two_events()
    hands.go_to("Spring")
    hands.do("finish")
    spring = hands.plan
    make(hands, "practice", "Tuesday")
    change(hands, "Bob", weight="90")
    hands.do("person", name="Dan")
    hands.answer("Remove")
    hands.go_to("Spring")
    hands.do("bench", name="Bob")
    assert (hands.plan, "is over" in hands.window.message) == (spring, True)
    hands.do("reopen")
    assert ("Dan" in hands.people("name"), hands.people("weight")["Bob"]) == (False, 90)
    assert hands.plan.heats[0] == spring.heats[0]


def test_deleting_the_event_on_show_changes_no_other():
    hands = two_events()
    spring = hands.history.season.events[1]
    change(hands, "Bob", weight="90")
    hands.with_event("Delete")
    assert hands.history.season.events == (spring,)
    assert not hands.document.event.over


def test_whoever_raced_and_has_left_is_told_apart_from_a_member_who_is_given_their_name():
    hands = two_events()
    hands.do("person", name="Dan")
    hands.answer("Remove")
    change(hands, "Bob", name="Dan")
    hands.go_to("Spring")
    assert hands.plan.lineup(1).seating == eight().seating | {"1R": "Dan", "2R": "Dan (2)"}
    assert hands.plan.races["Dan"] == 2
    assert (hands.plan.lineup(2).seats["1R"], hands.plan.lineup(2).seats["2R"]) == ("Dan", None)


def test_each_person_is_stored_once_however_many_events_and_heats_there_are():
    hands = two_events()
    for number in range(5):
        make(hands, "regatta", f"Cup {number}", races="A, 9:00, 4 rows\nB, 10:00, 4 rows")
        hands.do("finish")
    stored = History(hands.history.steps[-1:]).to_json()
    assert stored.count('"Gus"') == 1
    before = set(hands.history.pieces())
    make(hands, "practice", "Tuesday")
    change(hands, "Bob", name="Rob")
    assert not any('"Cup' in piece for piece in set(hands.history.pieces()) - before)


def test_a_file_that_is_opened_after_an_event_is_over_changes_no_earlier_event():
    hands = two_events()
    hands.do("seat")
    hands.do("finish")
    earlier = hands.history.season.events
    hands.open("answers.csv", "name,coming\nAnn,yes\nBob,no")
    assert hands.people("attendance")["Bob"] == "no"
    assert hands.history.season.events[1:] == earlier


def test_a_copy_of_an_event_has_its_seats_and_none_of_its_no_shows():
    hands = Hands(eight())
    hands.do("missing", name="Bob")
    hands.answer("Repair the boat")
    seating = hands.plan.lineup(1).seating
    hands.do("finish")
    hands.with_event("Copy")
    copy = hands.plan.lineup(1)
    assert (copy.seating, copy.missing, copy.changed, hands.document.event.over) == (seating, (), [], False)


def test_an_event_has_a_date_and_a_name_that_says_only_that_follows_it():
    hands = Hands(eight())
    for title, day in (("", "2031-05-03"), ("Cup", "2031-04-02"), ("Old", "2001-01-01")):
        hands.do("new_practice")
        hands.answer("Make it", title=title, date=day)
    groups = views.events.values(hands.window)["groups"]
    assert [event.name for event in groups["Coming up"]] == ["One boat", "Cup", "Practice, 3 May"]
    assert [event.name for event in groups["Past"]] == ["Old"]
    for event in groups["Coming up"][1:]:
        hands.do("event_details", event=event.id)
        hands.answer("Save", date="2031-06-09")
    assert {event.name for event in hands.history.season.events[:2]} == {"Cup", "Practice, 9 Jun"}
    hands.do("new_race_day")
    with pytest.raises(InputError, match="Choose a date"):
        hands.answer("Make it", date="")


@pytest.mark.parametrize(
    ("order", "key"),
    [("name", lambda person: person.name.lower()), ("weight", lambda person: -person.weight)],
)
def test_the_roster_is_sorted_and_searched(order, key):
    hands = Hands(eight())
    hands.do("sort", value=order)
    assert views.roster.values(hands.window)["names"] == [p.name for p in sorted(hands.plan.people, key=key)]
    hands.do("search", value="AN")
    assert {"Ann", "Dan"} <= set(views.roster.values(hands.window)["names"])
    assert "Bob" not in views.roster.values(hands.window)["names"]


def three_races():
    hands = Hands(eight())
    make(hands, "regatta", "Cup", races="A, 9:00, 4 rows\nB, 10:00, 4 rows\nC, 11:00, 4 rows")
    hands.do("heats")
    return hands


def test_a_raced_race_that_is_repaired_has_todays_people():
    hands = three_races()
    hands.mark_raced(1)
    hands.do("person", name="Dan")
    hands.answer("Remove")
    change(hands, "Eve", weight="80")
    hands.do("heat", heat="1")
    hands.do("repair")
    hands.answer("Repair", heat=1)
    hands.answer("Change it")
    assert hands.plan.lineup(1).people == hands.plan.people
    assert "Dan" not in hands.people("name")


def test_planning_a_regatta_again_leaves_the_raced_race():
    hands = three_races()
    hands.mark_raced(1)
    raced = hands.document.event.heats[0]
    hands.do("heat", heat="2")
    hands.do("bench", name=(name := hands.plan.lineup(2).paddlers[0]))
    hands.do("heats")
    hands.answer("Plan")
    assert (hands.form, hands.plan.raced, hands.document.event.heats[0]) == (None, 1, raced)
    assert hands.history.steps[-1].label == "Plan the regatta"
    assert not hands.plan.lineup(2).place_of(name)


def test_scratching_the_last_race_loses_no_change_to_the_club():
    hands = three_races()
    hands.do("heat", heat="3")
    for name, typed in ((None, {"name": "Ola", "weight": "70"}), ("Bob", {"side": "right"})):
        hands.do("details", name=name)
        hands.answer("Save", **typed)
    hands.do("start")
    hands.answer("Scratch the race")
    assert (hands.people("weight")["Ola"], hands.people("side")["Bob"]) == (70, "right")


def test_deleting_an_event_keeps_what_it_knew_of_the_club():
    hands = two_events()
    change(hands, "Bob", weight="86")
    hands.with_event("Delete")
    assert (hands.document.event.title, hands.people("weight")["Bob"]) == ("Spring", 86)
    hands.with_event("Delete")
    assert "they go too" in hands.form.hint
    hands.answer("Delete")
    assert hands.history.document is None


def test_there_is_a_limit_to_the_events_but_never_to_a_change(monkeypatch):
    hands = two_events()
    monkeypatch.setattr(histories, "MAX_SEASON_BYTES", 100)
    with pytest.raises(InputError, match="delete some old ones"):
        hands.with_event("Copy")
    change(hands, "Bob", weight="86")
    assert hands.people("weight")["Bob"] == 86


def test_a_form_closes_when_another_tab_opens_another_event():
    hands = two_events()
    hands.do("rules")
    hands.go_to("Spring")
    assert hands.form is None


def test_a_practice_seats_who_is_ticked_as_the_command_does_and_the_next_keeps_its_seats():
    hands = Hands()
    hands.open("members.csv", MEMBERS)
    make(hands, "practice", "Tuesday")
    here = list(hands.people("name"))[:14]
    for name in here:
        hands.do("tick", name=name, value=True)
    hands.do("heats")
    hands.answer("Plan", boats="standard")
    roster = read_roster(EXAMPLES / "members.csv")
    people = [
        p.model_copy(update={"attendance": "confirmed" if p.name in here else "no"}) for p in roster.people
    ]
    blank = empty_lineup(roster.model_copy(update={"people": people}), Instructions(boat="standard"))
    tuesday = hands.document
    assert tuesday.plan == planner.plan_practice(blank, [10])

    make(hands, "practice", "Thursday")
    for name in here:
        hands.do("tick", name=name, value=True)
    hands.do("heats")
    assert hands.form.fields[0].value == "standard"
    hands.answer("Plan", last=tuesday.event.id)
    assert hands.plan.lineup(1).seating == tuesday.plan.lineup(1).seating
    hands.do("heats")
    hands.answer("Plan", change_over=True)
    assert hands.plan.lineup(1).seating != tuesday.plan.lineup(1).seating
    assert hands.plan.people == tuesday.plan.people


def test_a_regatta_is_planned_as_the_command_does_and_keeps_no_birth_date():
    hands = Hands()
    hands.open("members.csv", MEMBERS)
    hands.do("schedule", upload=Upload("races.csv", RACES.encode()))
    hands.apply()
    hands.answer("Make it")
    hands.apply()
    hands.do("heats")
    entries = read_schedule("races.csv", data=RACES.encode()).entries
    blank = empty_regatta(enrolled(read_roster(EXAMPLES / "members.csv"), entries), entries)
    assert hands.plan == planner.plan_day(blank)
    assert "1966-" not in hands.history.to_json()


def test_a_regatta_asks_for_the_spreadsheet_if_that_is_no_longer_at_hand():
    hands = Hands()
    hands.open("members.csv", MEMBERS)
    hands.window.editor.spreadsheet = None
    make(hands, "regatta", "Autumn", races=RACES, coming=False)
    hands.do("heats")
    assert "Open the club's spreadsheet" in hands.window.message
    hands.open("members.csv", MEMBERS)
    assert "Open the spreadsheet" not in hands.page("roster")
    assert hands.people("age_classes")["Alba Calddane"] == ("40+",)
    assert hands.people("squads")["Arlo Thornwick"] == ("Open",)
    assert set(hands.people("attendance").values()) == {"no"}


def test_typed_races_come_back_with_what_is_wrong():
    hands = Hands(eight())
    make(hands, "regatta", "Autumn", races="race,time\nFinal,soon")
    assert "row 2" in hands.form.problem
    hands.answer("Make it", races="race,time\nFinal,9:00")
    assert (hands.document.event.title, hands.plan.heats[0].title) == ("Autumn", "Final (09:00)")


NAMES = st.sampled_from(["Ann", "Bob", "Cat", "Ola"])
MOVES = st.one_of(
    st.tuples(st.just("weigh"), NAMES, st.integers(50, 99)),
    st.tuples(st.just("rename"), NAMES, NAMES),
    st.tuples(st.sampled_from(["add", "remove", "finish"]), NAMES, st.none()),
    st.tuples(st.sampled_from(["event", "Copy", "Delete"]), st.integers(0, 3), st.none()),
)


@settings(max_examples=40)
@given(st.lists(MOVES, max_size=10))
def test_after_any_changes_every_event_has_the_clubs_people(moves):
    hands = two_events()
    weights = hands.people("weight")
    for move, who, value in moves:
        events = hands.history.season.events
        if move == "weigh" and who in weights:
            change(hands, who, weight=str(value))
            weights[who] = value
        elif move == "rename" and who in weights:
            with suppress(InputError):
                change(hands, who, name=value)
                weights[value] = weights.pop(who)
            hands.form = None
        elif move == "add" and who not in weights:
            change(hands, None, name=who, weight="70")
            weights[who] = 70
        elif move == "remove" and who in weights:
            hands.do("person", name=who)
            hands.answer("Remove")
            del weights[who]
        elif isinstance(who, int) and len(events) > 1:
            event = events[who % len(events)]
            hands.do("event", event=event.id) if move == "event" else hands.with_event(move, event)
        elif move == "finish":
            hands.do("finish")
        if hands.document.event.over:
            make(hands, "race_day", "Next")
    hands.history.adopt(History.from_json(hands.history.to_json().encode(), "stored"))
    for event in hands.history.season.events:
        hands.do("event", event=event.id)
        hands.do("reopen")
        assert (hands.people("weight"), hands.window.message) == (weights, "")
    assert all(hands.page(view) for view in VIEWS)
