"""Files besides the club's spreadsheet: plans, charts, polls and other lists."""

import pytest

from dbpartition.coach import edits, storage
from tests.editor.club import ROWS, change, not_coming, sheet
from tests.editor.hands import Hands


def test_another_clubs_file_has_its_own_event_and_each_spreadsheet_finds_its_club(hands):
    before = hands.document
    hands.open("other.csv", "name,kg\nZoe,60\nYan,70")
    hands.answer("It is another club")
    assert list(hands.people("name")) == ["Zoe", "Yan"]
    hands.open("club.csv", sheet(Bram_Ostrel="79,right,"))
    assert hands.document.changes == ("Bram Ostrel: 78 kg → 79 kg.",)
    hands.open_event(before.id)
    assert hands.plan == edits.set_weight(before.plan, "Bram Ostrel", 79)


def test_a_file_of_new_members_can_join_the_club(hands):
    hands.open("new.csv", "name,kg\nZoe,60\nYan,70")
    hands.answer("Add them to the club")
    hands.open("club.csv", sheet(Zoe="61,left,"))
    assert hands.document.changes == ("Zoe: 60 kg → 61 kg; either side → left.",)
    assert "Yan" in hands.people("name")


@pytest.mark.parametrize(("button", "is_back"), [("Keep the club's", False), ("Take the file's", True)])
def test_an_older_plan_follows_new_names_and_brings_nobody_back_unasked(hands, button, is_back):
    hands.do("title", value="Spring cup")
    hands.do("export", kind="json")
    change(hands, "Ola Brenn", name="Olivia")
    hands.do("person", name="Cleo Marwen")
    hands.answer("Remove")
    hands.open("plan.json", hands.downloaded)
    hands.answer(button)
    seated = set(hands.plan.lineup(1).seating.values())
    assert seated == set(hands.people("name")) == {*ROWS, "Olivia"} - (set() if is_back else {"Cleo Marwen"})
    assert hands.document.title == "Spring cup"


def test_new_names_and_removals_come_back_from_another_device(hands):
    phone = Hands(hands.plan)
    change(phone, "Dario Velmont", name="Dario Newname")
    phone.do("person", name="Cleo Marwen")
    phone.answer("Remove")
    phone.do("export", kind="json")
    hands.open("plan.json", phone.downloaded)
    hands.answer("Take the file's")
    assert hands.people("name") == phone.people("name")


def test_a_weigh_in_removes_nobody_and_outlasts_a_newer_spreadsheet(hands):
    hands.open("weigh-in.csv", "name,kg\nAda Fenwold,63\n" + "\n".join(f"{name}," for name in list(ROWS)[2:]))
    hands.open("club.csv", sheet(Bram_Ostrel="80,right,"))
    assert hands.document.changes == ("Bram Ostrel: 78 kg → 80 kg.",)
    assert hands.people("weight")["Ada Fenwold"] == 63


def test_an_old_chart_with_weights_brings_nobody_back_and_asks_about_its_weights(hands):
    hands.do("sheets", choice="weights", value=True)
    hands.do("export", kind="csv")
    seating = hands.plan.lineup(1).seating
    hands.open("club.csv", sheet(without=["Dario Velmont"], Ada_Fenwold="66,left,"))
    weights = hands.people("weight")
    hands.open("chart.csv", hands.downloaded)
    hands.answer("Keep the club's")
    assert hands.people("weight") == weights
    assert hands.plan.lineup(1).seating == {place: name for place, name in seating.items() if name in weights}


def test_a_plan_that_comes_back_brings_only_what_was_changed_meanwhile(hands):
    phone = Hands(hands.plan)
    hands.open("club.csv", sheet(without=["Cleo Marwen"], Bram_Ostrel="85,right,"))
    expected = hands.people("weight") | {"Ola Brenn": 70}
    change(phone, "Ola Brenn", weight="70")
    phone.do("export", kind="json")
    hands.open("plan.json", phone.downloaded)
    hands.answer("Take the file's")
    assert hands.people("weight") == expected


def test_a_poll_finds_someone_by_the_spreadsheets_name_and_a_list_of_absentees_leaves_the_others(hands):
    change(hands, "Ada Fenwold", name="Addie")
    hands.open("away.csv", "name,absent\nAda Fenwold,x\nBram Ostrel,x\n")
    assert not_coming(hands) == ["Addie", "Bram Ostrel"]


def test_a_chart_is_a_further_event_and_reading_it_again_keeps_what_was_moved(hands):
    first = hands.document
    hands.open("chart.csv", "seat,name,colour\n1L,Ada,red\n1R,Bram,red\n2L,Zoe Hart,blue\n2R,Cleo,red\n")
    assert hands.plan.lineup(1).seating == {"1L": "Ada Fenwold", "1R": "Bram Ostrel", "2R": "Cleo Marwen"}
    assert hands.people("weight") == {person.name: person.weight for person in first.plan.people}
    hands.window.change("Move", moved := edits.put(hands.plan, "Ola Brenn", "2L"))
    hands.do("reread")
    hands.answer("Read the file")
    assert hands.plan == moved
    hands.do("event", event=first.id)
    assert hands.plan == first.plan


@pytest.mark.parametrize(("button", "weight"), [("Keep the club's", 80), ("Take the file's", 78)])
def test_a_plan_that_differs_from_the_club_is_asked_about(hands, button, weight):
    old = hands.plan
    change(hands, "Bram Ostrel", weight="80")
    hands.open("plan.json", storage.to_json(old))
    assert "Bram Ostrel: 80 kg → 78 kg." in hands.form.hint
    hands.answer(button)
    assert hands.plan.lineup(1).seating == old.lineup(1).seating
    for event in hands.history.season.events:
        hands.open_event(event.id)
        assert hands.people("weight")["Bram Ostrel"] == weight
