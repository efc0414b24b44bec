"""What the crew has been told, and heats that have been raced."""

import pytest

from dbpartition.coach import edits
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.editor import views
from dbpartition.editor.committing import commit_plan
from tests.editor.boats import eight
from tests.editor.hands import Hands


def swap(hands, first, second):
    for place in (first, second):
        hands.do("tap", place=place, boat="1", name=hands.plan.lineup(hands.window.heat).seats[place])


def test_a_draft_has_no_marks_until_it_is_shared_and_keeps_them_until_it_is_handed_out():
    hands = Hands(eight())
    commit_plan(hands.window, "A draft", as_plan(eight()))
    swap(hands, "2L", "3L")
    assert hands.plan.lineup(1).changed == []
    hands.do("export", kind="txt")
    swap(hands, "1R", "4R")
    for _ in range(2):
        hands.do("export", kind="txt")
        assert b"Swap" in hands.downloaded
    hands.do("handed_out")
    hands.do("export", kind="txt")
    assert b"Swap" not in hands.downloaded


def test_hand_moves_repairs_and_planning_again_all_run_from_what_was_told():
    hands = Hands(Plan.of([[eight()]] * 2))
    swap(hands, "2L", "3L")
    hands.do("missing", name="Bob")
    hands.answer("Repair the boat")
    hands.do("repair")
    hands.do("heats")
    hands.answer("Plan")
    assert [lineup.previous for _, _, lineup in hands.plan.lineups()] == [eight().seating] * 2
    hands.do("told")
    assert hands.plan.lineup(1).changed == []
    assert hands.plan.lineup(2).changed != []


@pytest.mark.parametrize(
    "change",
    [
        lambda hands: swap(hands, "2L", "3L"),
        lambda hands: hands.do("bench", name="Bob"),
        lambda hands: (hands.do("repair"), hands.answer("Repair", heat=1)),
    ],
)
def test_a_raced_heat_changes_only_when_the_coach_says_so(change):
    hands = Hands(Plan.of([[eight()]] * 2, raced=1))
    before = hands.plan
    hands.do("heat", heat="1")
    change(hands)
    assert hands.plan == before
    assert hands.form.title == "Heat 1 has been raced"
    hands.answer("Change it")
    assert hands.plan.heats[0] != before.heats[0]


def test_someone_added_on_a_raced_heats_tab_joins_the_heats_to_come():
    hands = Hands(Plan.of([[eight()]] * 2, raced=1))
    raced = hands.plan.heats[0]
    hands.do("heat", heat="1")
    hands.do("details")
    hands.answer("Save", name="Ola", weight="70", duty="race")
    assert hands.plan.heats[0] == raced
    assert hands.plan.lineup(2).find("Ola").must_race


def test_the_board_names_who_could_steer_in_its_own_words():
    [boat] = views.board.values(Hands(edits.update_person(eight(), "Ivy", can_steer=True)).window)["boats"]
    assert boat.reasons == ("There is no steer.",)
    assert boat.end_notes[0] == "Ivy can steer. Put one in the steer's place, and press Lock."
