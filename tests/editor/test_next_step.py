"""The board offers one next step, and doing it each time takes a coach through her day."""

from dbpartition.coach import edits
from dbpartition.coach.model.plan import Plan
from dbpartition.editor import views
from tests.editor.boats import eight, two_boats
from tests.editor.hands import Hands


def tools(hands):
    return views.board.values(hands.window)["tools"]


def step(hands):
    return tools(hands).steps[0].label


def test_a_boat_is_mended_then_told_then_raced():
    hands = Hands(Plan.of([edits.mark_told(two_boats()).grid[0]] * 2))
    assert step(hands) == "Raced"
    hands.do("missing", name="B2")
    hands.answer("Only mark")
    assert "Repair" in [tool.label for tool in tools(hands).steps]
    hands.do("repair")
    hands.say_not_called()
    assert (step(hands), hands.window.boat, hands.window.panel) == ("Call out", 2, "calls")
    hands.do("told", boat="2")
    assert (step(hands), hands.window.panel) == ("Raced", "")
    hands.do("finish")
    assert step(hands) == "Reopen"


def test_a_broken_rule_asks_for_a_repair_and_an_empty_boat_for_seats():
    assert step(Hands(edits.put(eight(), "Ann", "4R"))) == "Repair"
    hands = Hands()
    hands.open("club.csv", "name,weight (kg)\nAnn,60\nBob,70")
    assert step(hands) == "Seat the boat"


def test_no_tool_is_offered_twice():
    found = tools(Hands(two_boats()))
    labels = [tool.label for tool in (*found.steps, *found.more)]
    assert len(labels) == len(set(labels))
    assert {"Repair", "Rules", "Plan again"} <= set(labels)
