"""A regatta's plan in the editor."""

import pypdfium2
import pytest

from dbpartition.coach import edits
from dbpartition.coach.legality import broken_rules
from dbpartition.editor.uploads import Upload
from tests.coach.planner.crews import club
from tests.coach.planner.test_regatta import STEER, day, shared_too_soon
from tests.editor.hands import Hands


@pytest.fixture(scope="module")
def regatta():
    races = [
        {"name": "Women", "time": "09:00", "crew": "women"},
        {"name": "Open", "time": "10:00", "rows": 3},
    ]
    return day(club(14, P12=STEER, P13=STEER), *races)


def entries(plan):
    return [(lineup.title, lineup.rules.rows, lineup.rules.crew) for _, _, lineup in plan.lineups()]


def test_races_are_shown_by_name_and_planned_again_as_they_are(regatta):
    hands = Hands(regatta)
    page = hands.page("boat")
    assert "Women (09:00)</bdi>: women, 2 rows" in page
    assert "Heat 1" not in page

    hands.do("rules")
    hands.answer("Save", paddlers="2")
    hands.do("heats")
    hands.answer("Plan")
    assert entries(hands.plan) == entries(regatta)
    assert [len(lineup.paddlers) for _, _, lineup in hands.plan.lineups()] == [2, 6]


def test_a_changed_start_is_repaired_and_a_race_can_be_scratched(regatta):
    hands = Hands(regatta)
    hands.do("start")
    hands.answer("Move the race", start="10.05")
    assert entries(hands.plan) == [("Open (10:00)", 3, "open"), ("Women (10:05)", 2, "women")]
    assert not shared_too_soon(hands.plan)

    hands.do("start")
    hands.answer("Scratch the race")
    hands.say_not_called()
    assert entries(hands.plan) == [("Open (10:00)", 3, "open")]


def test_the_officials_list_reads_the_roster_and_keeps_none_of_it(regatta):
    hands = Hands(regatta)
    roster = "name,kg,born,member no\n" + "".join(
        f"P{index},70,1961-02-03,DB-{index}\n" for index in range(14)
    )
    hands.do("officials", upload=Upload("club.csv", roster.encode()))
    with pypdfium2.PdfDocument(hands.downloaded) as pdf:
        assert "1961 DB-13" in pdf[0].get_textpage().get_text_range()
    assert "DB-13" not in hands.history.to_json()


def test_a_new_regatta_takes_the_events_rules_and_a_move_between_two_teams_turns_red(regatta):
    hands = Hands(regatta)
    races = "race,time,boat,crew,team\nOne,9:00,2 rows,mixed,A\nTwo,10:00,2 rows,mixed,B"
    hands.do("new_regatta")
    hands.answer("Make it", races=races, women="2 rows=3-3")
    hands.do("heats")
    one, two = (lineup for _, _, lineup in hands.plan.lineups())
    assert not set(one.paddlers) & set(two.paddlers)
    assert one.rules.gender_ranges == {"female": (3, 3)}

    hands = Hands(edits.put(hands.plan, two.paddlers[0], "1L"))
    assert "also paddles for B" in hands.page("boat")
    hands.do("rules")
    hands.answer("Save", share_paddlers=True, women="2 rows=0-4")
    assert not broken_rules(hands.plan)


def test_a_delay_keeps_the_fix_for_a_race_without_a_steer():
    hands = Hands(day(club(9, P8=STEER), "08:00", "09:00", "09:10"))
    hands.mark_raced(1)
    hands.do("delay")
    hands.answer("40 min")
    assert "Smallest fix: start R3 (09:50) at 10:00." in hands.page("day")


def test_a_new_regatta_is_given_no_rule_unasked():
    hands = Hands()
    hands.open("club.csv", "name,weight (kg)\nAnn,60\nBob,70")
    hands.do("new_regatta")
    rules = {field.key: field.value for field in hands.form.fields if field.folded}
    assert rules == {"mixed": "", "women": "", "men": "", "share_paddlers": False}
