"""The Day screen, and changing a regatta by tapping."""

import re

import pytest

from dbpartition.coach import edits
from dbpartition.coach.model.plan import Plan
from dbpartition.core.errors import InputError
from dbpartition.editor import views
from dbpartition.editor.history import History
from tests.coach.planner.crews import club
from tests.coach.planner.test_regatta import STEER, aboard, day, shared_too_soon
from tests.editor.boats import eight
from tests.editor.crew import start_lines_on, starts_on
from tests.editor.hands import Hands
from tests.editor.test_merging import ORDERS, pair

RACES = [
    {"name": "Women heat", "time": "09:00", "crew": "women"},
    {"name": "Open heat", "time": "10:00", "rows": 3},
    {"name": "Open final", "time": "12:00", "rows": 3},
]


@pytest.fixture(scope="module")
def regatta():
    return edits.mark_told(day(club(16, P14=STEER, P15=STEER), *RACES))


@pytest.fixture
def hands(regatta):
    return Hands(regatta)


def on_show(hands):
    return hands.plan.lineup(hands.window.heat).race.name


def test_a_delay_needs_no_planner_and_is_one_line_until_it_is_told(hands, regatta):
    hands.run = None
    hands.do("delay", heat="2")
    hands.answer("40 min")
    page = hands.page("day")
    assert starts_on(page) == {"Women heat": "09:00", "Open heat": "10:40", "Open final": "12:40"}
    line = "Every race from Open heat on is 40 minutes later: Open heat starts at 10:40."
    assert start_lines_on(page) == start_lines_on(hands.page("boat")) == [line]
    assert "<mark>was 12:00</mark>" in page
    assert ">2 races are 40 minutes later.<" in hands.page("boat")
    assert (aboard(hands.plan), hands.plan.raced) == (aboard(regatta), 0)

    hands.do("delay", heat="2")
    hands.answer("10 min")
    assert hands.form.hint.startswith(line)
    hands.answer("Called")
    assert "is 10 minutes later" in start_lines_on(hands.page("day"))[0]
    hands.do("told_all")
    assert "<mark>" not in hands.page("day")


def test_a_delay_that_makes_a_clash_is_mended(hands):
    hands.do("delay", heat="3")
    with pytest.raises(InputError, match="past midnight"):
        hands.answer("Delay", minutes="720")
    with pytest.raises(InputError, match="Give a number of minutes"):
        hands.answer("Delay", minutes="")
    hands.answer("Delay", minutes="−110")
    assert starts_on(hands.page("day"))["Open final"] == "10:10"
    assert not shared_too_soon(hands.plan)


def test_a_race_that_loses_people_to_another_is_named_with_them(hands, regatta):
    hands.do("start", heat="3")
    hands.answer("Move the race", start="10:05")
    crews = zip(aboard(regatta), aboard(hands.plan), hands.plan.heats, strict=True)
    lost = {heat.title: set(before) - set(after) for before, after, heat in crews if set(before) - set(after)}
    told = re.findall(
        r"(.+) is too close to .+ \(10:0[05]\) to share anyone. It loses (.+)", hands.window.news
    )
    assert {title: set(re.findall(r"P\d+", names)) for title, names in told} == lost != {}
    assert "is too close to" in hands.page("boat")


def test_the_race_on_show_stays_on_show_when_the_order_changes(hands):
    hands.do("heat", heat="1")
    hands.do("start")
    hands.answer("Move the race", start="11:00")
    assert (hands.window.heat, on_show(hands), hands.history.season.heat) == (2, "Women heat", 2)
    hands.do("undo")
    hands.say_not_called()
    assert (hands.window.heat, on_show(hands)) == (1, "Women heat")


def test_raced_takes_a_result_and_moves_on_and_a_final_can_follow_the_last_race(hands):
    hands.do("raced", heat="1")
    with pytest.raises(InputError, match="is not a result"):
        hands.answer("Raced", time1="2.14")
    hands.answer("Raced", time1="2.14.3", place1="2")
    assert on_show(hands) == "Open heat"
    hands.do("raced", heat="3")
    hands.answer("Mark them all")
    assert hands.document.event.over
    hands.do("result", heat="1")
    hands.answer("Save", place1="1st")
    assert (hands.form, "2:14.3, 1st" in hands.page("day")) == (None, True)

    raced = aboard(hands.plan)
    hands.do("add_race", heat="1")
    with pytest.raises(InputError, match="not a race for"):
        hands.answer("Add the race", name="Mixed final", start="14:00")
    hands.answer("Add the race", start="2 pm")
    assert (hands.window.message, hands.document.event.over, hands.plan.raced) == ("", False, 3)
    assert starts_on(hands.page("day")) == {"Women final": "14:00"}
    assert aboard(hands.plan) == [*raced, raced[0]]
    stored = History.from_json(hands.history.to_json().encode(), "work").document.plan
    assert (stored, str(stored.lineup(1).result)) == (hands.plan, "2:14.3, 1st")

    hands.with_event("Copy")
    assert (hands.plan.lineup(1).result, start_lines_on(hands.page("day"))) == (None, [])


def test_a_crew_that_misses_the_final_scratches_the_last_race_and_tells_its_people(hands):
    hands.mark_raced(2)
    raced = hands.document.event.heats[:2]
    hands.do("start", heat="3")
    hands.answer("Scratch the race")
    line = "Open final (12:00) is scratched."
    assert (hands.document.event.over, start_lines_on(hands.page("day"))) == (True, [line])
    hands.do("undo")
    hands.say_not_called()
    assert starts_on(hands.page("day")) == {"Open final": "12:00"}
    hands.do("redo")
    hands.do("told_all")
    event = hands.document.event
    assert (start_lines_on(hands.page("day")), event.over, event.heats) == ([], True, raced)


def test_a_scratch_is_still_to_tell_once_the_race_before_it_is_raced(hands):
    hands.do("start", heat="3")
    hands.answer("Scratch the race")
    hands.mark_raced(2)
    assert start_lines_on(hands.page("day")) == ["Open final (12:00) is scratched."]
    assert Hands(hands.plan).document.event.over


@pytest.mark.parametrize("end", [lambda hands: hands.mark_raced(3), lambda hands: hands.do("finish")])
def test_a_race_that_is_added_after_the_end_is_for_the_club_of_today_and_alters_no_other(hands, end):
    end(hands)
    raced = hands.document.event.heats
    name = hands.plan.lineup(3).paddlers[0]
    club = hands.document.with_facts({hands.document.id_of(name): {"weight": 99.0}})
    hands.history.commit("Weigh", club)
    hands.do("add_race", heat="3")
    hands.answer("Add the race", start="14:00")
    assert (hands.document.event.heats[:3], hands.plan.finished) == (raced, 3)
    assert hands.plan.lineup(4).by_name[name].weight == 99


@pytest.mark.parametrize("swap", ORDERS)
def test_a_race_that_was_added_on_another_phone_is_to_come_though_this_one_ended_the_day(regatta, swap):
    coach, assistant = pair(regatta)
    coach.mark_raced(3)
    assistant.do("add_race", heat="1")
    assistant.answer("Add the race", start="14:00")
    swap(coach, assistant)
    assert starts_on(coach.page("day")) == starts_on(assistant.page("day")) == {"Women final": "14:00"}


def test_a_scratched_race_is_told_to_its_people_by_their_present_names(hands):
    name = hands.plan.lineup(2).paddlers[0]
    hands.do("start", heat="2")
    hands.answer("Scratch the race")
    hands.do("person", name=name)
    hands.answer("Save", name="<Zed>")
    page = hands.page("day")
    assert (start_lines_on(page), "&lt;Zed&gt;" in page) == (["Open heat (10:00) is scratched."], True)


def test_a_race_that_is_left_short_says_so_and_what_would_help():
    hands = Hands(day(club(7, P5=STEER, P6=STEER), "09:00"))
    hands.do("add_race")
    hands.answer("Add the race", name="Relay", start="9:05", team="")
    page = hands.page("day")
    assert "Short, 3 seats empty" in page
    assert "Those who could fill Relay (09:05) have other races. Smallest fix: make P" in page


@pytest.mark.parametrize("action", ["raced", "result", "delay", "start", "add_race"])
def test_a_tap_on_a_race_that_has_just_gone_gets_a_message(hands, action):
    hands.do(action, heat="4")
    assert hands.window.message == "There is no heat 4: the plan has 3."


def test_a_race_is_for_the_strongest_if_its_words_say_so(hands):
    hands.do("add_race", heat="1")
    hands.answer("Add the race", start="14:00", words="strongest")
    assert hands.plan.lineup(4).race.goal == "strongest"


def test_a_longer_rest_is_kept(hands):
    assert shared_too_soon(hands.plan, 121)
    hands.do("rest")
    with pytest.raises(InputError, match="Give the minutes"):
        hands.answer("Save", rest="")
    hands.answer("Save", rest="121")
    assert not shared_too_soon(hands.plan, 121)
    assert "Rest: 121 min" in hands.page("day")


def test_a_race_day_has_its_heats_lines_and_results_on_one_screen():
    hands = Hands(edits.swap(edits.mark_told(Plan.of([[eight()]] * 3)), "1L", "2L", 3))
    page = hands.page("day")
    assert ("Swap " in page, "new seats" in page, "Delay" in page) == (True, True, False)
    hands.do("told_race", heat="3", boat="1")
    assert "Still to tell" not in hands.page("day")
    hands.do("raced", heat="1")
    hands.answer("Raced", place1="3")
    assert ">3rd</button>" in hands.page("day")
    assert 'class="day"' not in Hands(eight()).page("day")


def test_an_added_race_with_unknown_shorthand_needs_a_crew_or_a_class(hands):
    hands.do("add_race")
    with pytest.raises(InputError, match='"GM" may be a class'):
        hands.answer("Add the race", name="GM final", start="14:00", team="")
    hands.answer("Add the race", name="GM final", start="14:00", team="", words="women")
    hands.do("add_race", heat="2")
    hands.answer("Add the race", name="XL final", start="15:00")
    assert [hands.plan.lineup(heat).rules.crew for heat in (4, 5)] == ["women", "open"]


def test_a_boat_that_has_no_finish_is_tapped_or_typed_and_can_be_corrected(hands):
    hands.do("raced", heat="1")
    hands.answer("Raced", outcome1="DNF")
    hands.do("raced", heat="2")
    hands.answer("Raced", time1="2.14.3", place1="dq")
    stored = History.from_json(hands.history.to_json().encode(), "work").document.plan
    assert [str(stored.lineup(heat).result) for heat in (1, 2)] == ["DNF", "DQ, 2:14.3"]
    assert ">DNF</button>" in hands.page("day")
    assert "<small>09:00 · DNF</small>" in hands.page("boat")
    hands.do("result", heat="2")
    assert hands.form.fields[-1].value == "DQ"
    hands.answer("Save", outcome1="", place1="3")
    assert str(hands.plan.lineup(2).result) == "2:14.3, 3rd"


@pytest.mark.parametrize("is_whole", [False, True])
def test_a_clash_that_only_the_merge_makes_is_shown_first_and_then_offered_a_repair(regatta, is_whole):
    coach, assistant = pair(regatta)
    coach.do("delay", heat="2")
    coach.answer("60 min")
    assistant.do("add_race", heat="2")
    assistant.answer("Add the race", start="11:05", name="Open semi")
    assert not any(shared_too_soon(one.plan) for one in (coach, assistant))
    coach.offer("copy.json", assistant.send(is_whole))
    [note] = coach.proposal.notes
    assert "Open heat (11:00) and Open semi (11:05) would share 7 people" in note
    coach.tick("Open semi", False)
    assert coach.proposal.notes == []
    coach.tick("Open semi")
    coach.apply()
    assert views.page(coach.window)["tools"].steps[0].label == "Repair"
    coach.do("repair")
    coach.say_not_called()
    assert not shared_too_soon(coach.plan)
    assistant.offer("copy.json", coach.send(is_whole))
    assert assistant.proposal.notes == []
