"""The board offers one next step, and doing it each time takes a coach through her day."""

from dbpartition.coach import edits
from dbpartition.coach.model.plan import Plan
from dbpartition.editor import views
from tests.editor.boats import eight, two_boats
from tests.editor.hands import Hands, quiet


def tools(hands):
    return views.board.values(hands.window)["tools"]


def labels(hands):
    return [tool.label for tool in tools(hands).steps]


def step(hands):
    return labels(hands)[0]


def test_a_boat_is_mended_then_told_then_raced():
    hands = Hands(Plan.of([edits.mark_told(two_boats()).grid[0]] * 2))
    assert step(hands) == "Raced"
    hands.do("missing", name="B2")
    hands.answer("Only mark")
    assert "Repair" in labels(hands)
    hands.do("repair")
    hands.say_not_called()
    assert (step(hands), hands.window.boat, hands.window.panel) == ("Call out", 2, "calls")
    hands.do("told", boat="2")
    assert (step(hands), hands.window.panel) == ("Still to tell", "")
    hands.do("told_all")
    assert step(hands) == "Raced"
    hands.do("finish")
    assert labels(hands) == ["Next event", "Reopen"]


def test_finish_is_never_under_the_thumb():
    for saved in (two_boats(), edits.mark_told(two_boats()), edits.mark_told(eight())):
        hands = Hands(saved)
        assert "Finish" not in labels(hands)
        assert "Finish" in [tool.label for tool in tools(hands).more]


def test_a_race_of_another_day_is_shared_and_not_yet_raced():
    hands = Hands(Plan.of([edits.mark_told(two_boats()).grid[0]] * 2))
    hands.do("event_details", event=hands.document.event.id)
    hands.answer("Save", date="2999-01-01")
    assert labels(hands) == ["Share", "Raced"]


def test_a_repair_without_a_proof_does_not_ask_for_itself_again():
    async def unproven(label, job, *arguments):
        return edits.each_boat(job(quiet, *arguments), lambda boat: boat.replace(proven=False, advice=()), 1)

    hands = Hands(edits.mark_told(two_boats(reserves=0)))
    hands.do("missing", name="B2")
    hands.answer("Only mark")
    assert step(hands) == "Repair"
    hands.run = unproven
    hands.do("repair")
    hands.say_not_called()
    assert labels(hands) == ["Call out", "Share"]


def test_a_heat_with_no_steer_is_mended_before_anything_is_called():
    hands = Hands(Plan.of([edits.mark_told(two_boats()).grid[0]] * 2))
    hands.do("bench", name="A0")
    assert labels(hands) == ["Repair", "Call out"]


def test_whoever_is_benched_is_listed_before_those_who_never_came():
    hands = Hands(edits.update_people(two_boats(), {"A1": {"attendance": "no"}}))
    hands.do("bench", name="A1")
    hands.do("bench", name="B6")
    assert views.board.values(hands.window)["names"] == ["B6", "R0", "R1", "A1"]


def test_advice_leads_to_the_boat_that_needs_it():
    hands = Hands(edits.sit_out(two_boats(), "B0", heat=1))
    [advice] = [tool for tool in tools(hands).steps if tool.label == "Advice"]
    hands.do(advice.act, **advice.arguments)
    assert (hands.window.boat, hands.window.panel) == (2, "advice")


def test_another_heat_that_cannot_launch_marks_the_day():
    plan = Plan.of(two_boats().grid * 2)
    assert "Another race cannot launch" not in Hands(plan).page("boat")
    assert "Another race cannot launch" in Hands(edits.sit_out(plan, "B0", heat=2)).page("boat")


def test_a_practice_asks_who_is_coming_and_then_names_those_with_no_seat():
    hands = Hands()
    hands.open("club.csv", "name,weight (kg),role\nAnn,60,steer\nBob,70,\nCat,70,\nDan,,")
    hands.do("new_practice")
    hands.answer("Make it")
    assert step(hands) == "Who is coming"
    hands.do("tick_all", ticked="yes")
    hands.do("plan_practice")
    assert "1 with no seat:</b> <bdi>Dan" in hands.page("boat")


def test_a_broken_rule_asks_for_a_repair_and_an_empty_boat_for_seats():
    assert step(Hands(edits.put(eight(), "Ann", "4R"))) == "Repair"
    hands = Hands()
    hands.open("club.csv", "name,weight (kg)\nAnn,60\nBob,70")
    assert step(hands) == "Seat the boat"


def test_no_tool_is_offered_twice():
    found = tools(Hands(two_boats()))
    offered = [tool.label for tool in (*found.steps, *found.more)]
    assert len(offered) == len(set(offered))
    assert {"Repair", "Rules", "Plan again"} <= set(offered)
