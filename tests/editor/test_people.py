"""People who are typed, pasted, renamed and ticked."""

import pytest

from dbpartition.coach.legality import broken_rules
from dbpartition.core.errors import InputError
from tests.editor.boats import club
from tests.editor.club import change, sheet
from tests.editor.hands import Hands


@pytest.mark.parametrize(("is_the_same", "weights"), [(True, [60]), (False, [61.5, 60])])
def test_a_pasted_first_name_is_a_member_only_if_that_is_ticked(hands, is_the_same, weights):
    hands.do("paste")
    hands.answer("Use the list", says="members", list="Ada 60")
    assert hands.lines(ticked=False) == ["Ada is Ada Fenwold"]
    hands.tick("Ada is Ada Fenwold", is_the_same)
    hands.apply()
    assert [weight for name, weight in hands.people("weight").items() if "Ada" in name] == weights
    assert "Ada Fenwold" in hands.people("name")


def test_the_boat_fits_the_people_who_are_typed_in_until_its_size_is_chosen():
    hands = Hands()
    hands.do("start_club")
    rows = []
    for number in range(13):
        change(hands, None, name=f"P{number}", weight="70", can_steer=number == 0, can_drum=number == 1)
        rows.append(hands.plan.lineup(1).rules.rows)
    assert rows[-2:] == [5, 10]
    hands.do("rules")
    hands.answer("Save", rows="4")
    change(hands, None, name="Ola", weight="70")
    assert hands.plan.lineup(1).rules.rows == 4


def test_a_change_holds_for_the_club_or_for_one_event_as_the_form_says(hands):
    first = hands.document.event.id
    change(hands, "Bram Ostrel", holds_for="event", side="left", weight="81")
    change(hands, "Cleo Marwen", weight="58", duty="rest")
    assert "this event&#39;s own weight and side" in hands.page("roster")
    hands.do("new_race_day")
    hands.answer("Make it")
    bram, cleo = map(hands.plan.lineup(1).find, ("Bram", "Cleo"))
    assert (bram.side, bram.weight, cleo.weight, cleo.must_rest) == ("right", 78, 58, False)
    change(hands, "Bram Ostrel", weight="79", gender="male")
    hands.do("event", event=first)
    bram, cleo = map(hands.plan.lineup(1).find, ("Bram", "Cleo"))
    assert (bram.side, bram.weight, bram.gender, cleo.must_rest) == ("left", 81, "male", True)
    change(hands, "Bram Ostrel", weight="82")
    assert hands.people("weight")["Bram Ostrel"] == 82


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
    hands.apply()
    hands.do("paste")
    hands.answer("Use the list", says="members", list="Di 88\nCy 150")
    hands.apply()
    assert hands.people("weight") == {"Ann": 140, "Bo": 180, "Cy": 150, "Di": 88}
    hands.do("paste")
    hands.answer("Use the list", says="coming", list="ann; Di")
    hands.apply()
    assert hands.people("attendance") == {"Ann": "confirmed", "Bo": "no", "Cy": "no", "Di": "confirmed"}


def test_a_list_that_cannot_be_read_comes_back_with_the_reason(hands):
    hands.do("paste")
    hands.answer("Use the list", says="members", list="Ivo 70\nIvo 71")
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
    assert hands.people("attendance")["Ivo Senn"] == "no"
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


def test_twelve_who_are_typed_in_get_the_small_boat_before_anyone_is_said_to_drum_or_steer():
    hands = Hands()
    hands.do("start_club")
    rows = []
    for number in range(13):
        change(hands, None, name=f"P{number}", weight="70")
        rows.append(hands.plan.lineup(1).rules.rows)
    assert rows[-2:] == [5, 10]


def test_twelve_paddlers_in_a_spreadsheet_get_the_boat_that_the_commands_give_them():
    hands = Hands()
    hands.open("club.csv", club(12))
    assert hands.plan.lineup(1).rules.rows == 10


def test_an_events_own_fact_becomes_the_clubs_only_if_that_is_ticked(hands):
    bram = hands.document.id_of("Bram Ostrel")
    change(hands, "Bram Ostrel", holds_for="event", side="left")
    change(hands, "Bram Ostrel", weight="80")
    hands.open("club.csv", sheet(Bram_Ostrel="78,either,"))
    assert (hands.document.club.members[bram].side, hands.people("side")["Bram Ostrel"]) == ("either", "left")
    change(hands, "Bram Ostrel", promote=True)
    assert (hands.document.club.members[bram].side, hands.document.own_facts(bram, 1)) == ("left", {})


def test_a_pasted_guest_joins_with_no_question_about_clubs(hands):
    hands.do("paste")
    hands.answer("Use the list", says="members", list="Zoe Guest 70 L F")
    assert "Most of its people" not in hands.page("proposal")


def test_someone_who_is_renamed_and_then_removed_keeps_the_new_name_in_a_finished_event(hands):
    finished = hands.document.event.id
    place = hands.plan.lineup(1).place_of("Bram Ostrel")
    hands.do("finish")
    hands.do("new_practice")
    hands.answer("Make it")
    change(hands, "Bram Ostrel", name="Zed")
    hands.do("person", name="Zed")
    hands.answer("Remove")
    hands.do("event", event=finished)
    assert hands.plan.lineup(1).seating[place] == "Zed"


def test_a_pasted_drummer_with_no_side_does_not_paddle_where_the_others_have_sides():
    hands = Hands()
    hands.open("club.csv", "name,weight (kg),side\nAnn,60,L\nBo,70,R\nCy,80,L")
    hands.do("paste")
    hands.answer("Use the list", says="members", list="Yuna 49 drummer\nZed 75")
    hands.apply()
    assert [hands.people("side")[name] for name in ("Yuna", "Zed")] == ["none", "either"]
