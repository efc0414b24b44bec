"""People who are typed, pasted, renamed and ticked."""

import pytest

from dbpartition.coach.legality import broken_rules
from dbpartition.core.errors import InputError
from tests.editor.club import change, sheet
from tests.editor.hands import Hands


@pytest.mark.parametrize(("button", "weights"), [("Yes, the same", [60]), ("No, someone new", [61.5, 60])])
def test_a_pasted_first_name_is_asked_about(hands, button, weights):
    hands.do("paste")
    hands.answer("Use the list", says="people", list="Ada 60")
    hands.answer(button)
    assert [weight for name, weight in hands.people("weight").items() if "Ada" in name] == weights


def test_pounds_can_be_chosen_with_no_file_and_lose_nothing():
    hands = Hands()
    hands.do("start_club")
    change(hands, None, name="Ann", side="left")
    hands.do("unit", unit="lb")
    hands.do("weigh", name="Ann", value="140")
    [ann] = hands.plan.people
    assert (hands.plan.lineup(1).unit, ann.weight, ann.side) == ("lb", 140, "left")


def test_a_list_starts_a_club_adds_to_it_and_says_who_is_coming():
    hands = Hands()
    hands.do("paste")
    hands.answer("Use the list", list="Ann 140 lb left\nBo 180 lb right\nCy")
    hands.do("paste")
    hands.answer("Use the list", says="people", list="Di 88\nCy 150")
    assert hands.people("weight") == {"Ann": 140, "Bo": 180, "Cy": 150, "Di": 88}
    hands.do("paste")
    hands.answer("Use the list", says="answers", list="ann; Di")
    assert hands.people("attendance") == {"Ann": "confirmed", "Bo": "no", "Cy": "no", "Di": "confirmed"}


def test_a_list_that_cannot_be_read_comes_back_with_the_reason(hands):
    hands.do("paste")
    hands.answer("Use the list", says="people", list="Ivo 70\nIvo 71")
    assert "Ivo" in hands.form.problem
    assert hands.form.fields[-1].value == "Ivo 70\nIvo 71"


def test_a_roll_call_undoes_no_lineup(hands):
    before = hands.plan.lineup(1).seating
    hands.do("tick_all", ticked="")
    for name in hands.people("name"):
        hands.do("tick", name=name, value=name != "Bram Ostrel")
    assert hands.plan.lineup(1).seating == before
    assert [broken.text for broken in broken_rules(hands.plan)] == ["Bram Ostrel is not coming."]
    hands.open("club.csv", sheet(Ivo_Senn="75,right,"))
    assert hands.document.changes == ("New, and not ticked as coming: Ivo Senn.",)
    hands.do("repair")
    assert "Without Bram Ostrel" in hands.page("boat")


def test_a_new_name_reaches_every_rule_and_may_not_be_somebody_elses(hands):
    change(hands, "Bram Ostrel", together="Ada", apart="Finn")
    change(hands, "Ada Fenwold", name="Addie")
    hands.do("person", name="Finn Halvorne")
    hands.answer("Remove")
    bram = hands.plan.lineup(1).find("Bram")
    assert (bram.together, bram.apart) == (("Addie",), ())
    with pytest.raises(InputError, match="called addie already"):
        change(hands, "Bram Ostrel", name="addie")


@pytest.mark.parametrize(("button", "weight"), [("165 lb", 74.84), ("165 kg", 165)])
def test_a_weight_that_looks_like_pounds_is_queried(hands, button, weight):
    hands.do("weigh", name="Gita Lorne", value="165")
    assert hands.people("weight")["Gita Lorne"] == 64
    hands.answer(button)
    change(hands, None, name="Ivo", weight="165", side="left")
    hands.answer(button)
    assert hands.people("weight")["Gita Lorne"] == hands.people("weight")["Ivo"] == weight
    assert hands.people("side")["Ivo"] == "left"
