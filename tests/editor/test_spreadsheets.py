"""Newer copies of the club's spreadsheet."""

import pytest

from dbpartition.coach import edits
from dbpartition.editor.document import Club
from dbpartition.editor.history import History
from dbpartition.editor.season import Season
from dbpartition.editor.work_format import Step
from tests.editor.club import ROWS, answered, change, not_coming, sheet
from tests.editor.hands import Hands


def test_a_newer_spreadsheet_updates_weights_and_members_and_leaves_the_rest(hands):
    before = hands.plan.lineup(1)
    newer = sheet(without=["Cleo Marwen"], Bram_Ostrel="80.5,either,drummer", Ivo_Senn="75,right,")
    hands.open("club (1).csv", newer)
    after = hands.plan.lineup(1)
    assert hands.document.changes == (
        "New: Ivo Senn.",
        "Removed, which leaves a seat empty: Cleo Marwen.",
        "Bram Ostrel: 78 kg → 80.5 kg; right → either side; now “can drum”.",
    )
    assert after.seating == {place: name for place, name in before.seating.items() if name != "Cleo Marwen"}
    assert after.rules == before.rules
    for name in ("Ada Fenwold", "Edda Roskel", "Gita Lorne", "Ola Brenn"):
        assert after.find(name) == before.find(name)
    assert "80.5 kg; right" in hands.page("roster")
    assert len(hands.history.season.events) == 1


def test_the_same_spreadsheet_changes_nothing(hands):
    before = hands.plan
    hands.open("club.csv", sheet())
    assert hands.plan == before
    assert "nobody has changed" in hands.window.news


def test_what_the_spreadsheet_changes_wins_over_what_was_typed(hands):
    hands.open("club.csv", sheet(Edda_Roskel="65,either,", Gita_Lorne="63,left,", Ola_Brenn="71,left,"))
    weights = hands.people("weight")
    assert [weights[name] for name in ("Edda Roskel", "Gita Lorne", "Ola Brenn")] == [65, 63, 71]


def test_an_empty_cell_or_a_column_that_is_left_out_takes_nothing_away(hands):
    change(hands, "Edda Roskel", weight="66")
    before = hands.plan.people
    hands.open("club.csv", sheet(Bram_Ostrel=",right,"))
    weigh_in = "name,kg\n" + "\n".join(f"{name.split()[0]},{row.split(',')[0]}" for name, row in ROWS.items())
    for name in ("weigh-in.csv", "weigh-in (1).csv"):
        hands.open(name, weigh_in)
    hands.do("reread")
    hands.answer("Read the file")
    assert hands.plan.people == before
    hands.open("club.csv", sheet())
    assert hands.plan.people == before


def test_a_role_that_the_spreadsheet_no_longer_gives_to_anyone_is_gone(hands):
    hands.open("club.csv", sheet(Hugo_Tarrant="84,none,"))
    assert hands.document.changes == ("Hugo Tarrant: no longer “can steer”.",)


def test_people_who_were_renamed_or_removed_here_stay_so(hands):
    place = hands.plan.lineup(1).place_of("Ada Fenwold")
    change(hands, "Ada Fenwold", name="Addie")
    hands.do("person", name="Dario Velmont")
    hands.answer("Remove")
    hands.open("club.csv", sheet(Ada_Fenwold="60,left,"))
    assert hands.document.changes == ("Addie: 61.5 kg → 60 kg.",)
    assert hands.plan.lineup(1).seating[place] == "Addie"
    assert "Dario Velmont" not in hands.people("name")


@pytest.mark.parametrize("name", ["Ada Fenwold-Marsh", "Ada Fenwolde", "ADA FENWOLD"])
def test_a_name_that_the_spreadsheet_mends_keeps_its_seat_and_lock(hands, name):
    ada = hands.plan.lineup(1).find("Ada")
    hands.open("club.csv", sheet().replace(ada.name, name))
    assert hands.plan.lineup(1).seating[ada.locked_seat] == name
    assert hands.document.changes == (f"{name}: was called Ada Fenwold.",)


@pytest.mark.parametrize(("button", "left"), [("Keep them", 9), ("Remove them", 5)])
def test_a_file_that_lacks_many_is_asked_about(hands, button, left):
    hands.open("women.csv", sheet(without=["Bram Ostrel", "Dario Velmont", "Finn Halvorne", "Hugo Tarrant"]))
    assert "lacks 4 of the 8" in hands.form.hint
    hands.answer(button)
    hands.do("reread")
    hands.answer("Read the file")
    assert (len(hands.plan.people), hands.form) == (left, None)


def test_a_new_member_with_the_name_that_someone_was_given_here_is_not_merged_with_them(hands):
    change(hands, "Ada Fenwold", name="Addie")
    hands.open("club.csv", sheet(Addie="90,right,"))
    assert "has both Ada Fenwold and Addie" in hands.window.message
    assert hands.people("weight")["Addie"] == 61.5


def test_a_guest_is_not_taken_for_a_new_member_of_quite_another_weight(hands):
    change(hands, None, name="Ivo", weight="55")
    hands.open("club.csv", sheet(Ivo_Senn="98,right,"))
    assert hands.document.changes == ("New: Ivo Senn.",)


def test_someone_who_is_added_again_takes_what_the_spreadsheet_says(hands):
    hugo = hands.plan.lineup(1).find("Hugo")
    hands.do("person", name=hugo.name)
    hands.answer("Remove")
    change(hands, None, name=hugo.name)
    hands.open("club.csv", sheet())
    assert hands.plan.lineup(1).find("Hugo") == hugo


def test_work_with_no_record_of_its_spreadsheet_asks_about_what_differs_and_who_is_gone(hands):
    without_record = hands.document.replace(club=Club())
    hands.history.adopt(History([Step("", Season().showing(without_record))]))
    hands.open("club.csv", sheet())
    hands.answer("Keep them")
    assert "Edda Roskel: 67 kg → 66 kg." in hands.form.hint
    hands.answer("Keep the club's")
    assert hands.plan == without_record.plan
    hands.history.undo()
    hands.open("club.csv", sheet(without=["Cleo Marwen"]))
    assert "Cleo Marwen and Ola Brenn" in hands.form.hint


def test_a_spreadsheets_answers_reach_another_event_only_if_that_has_no_ticks_or_the_coach_says_so():
    hands = Hands()
    hands.open("club.csv", answered(["Ada Fenwold"]))
    hands.do("tick", name="Ada Fenwold", value=True)
    hands.open("club.csv", answered(["Ada Fenwold", "Bram Ostrel"]))
    assert not_coming(hands) == ["Bram Ostrel"]
    for kind, button, away in (
        ("race_day", "Keep the ticks", 0),
        ("race_day", "Take its answers", 2),
        ("practice", None, 2),
    ):
        hands.do(f"new_{kind}")
        hands.answer("Make it")
        hands.open("club.csv", answered(["Ada Fenwold", "Bram Ostrel"]))
        if button:
            hands.answer(button)
        assert (len(not_coming(hands)), hands.form) == (away, None)


def test_each_event_is_asked_for_its_own_date():
    hands = Hands()
    days = []
    dated = "name,kg,5 Jan,12 Jan\nAl,70,yes,no\nBo,80,no,yes\n"
    for answer, away in (("1", ["Bo"]), ("2", ["Al"])):
        hands.open("club.csv", dated)
        hands.answer("Read the file", answer=answer)
        assert not_coming(hands) == away
        days.append(hands.document)
        hands.do("new_practice")
        hands.answer("Make it")
    hands.open_event(days[0].id)
    hands.open("club.csv", dated)
    assert not_coming(hands) == ["Bo"]


def test_reading_differently_changes_only_the_reading(hands):
    change(hands, "Bram Ostrel", name="Bram O")
    hands.open("club.csv", sheet("name,weight (kg),side,role,Race day", Bram_Ostrel="78,right,,77"))
    before = hands.plan
    hands.do("reread")
    [key] = [field.key for field in hands.form.fields if field.label == "side"]
    hands.answer("Read the file", **{key: "ignore"})
    assert hands.people("side")["Ada Fenwold"] == "either"
    assert hands.plan.lineup(1).seating == before.lineup(1).seating
    hands.do("reread")
    hands.answer("Start afresh")
    assert hands.plan.people == before.people


def test_another_encoding_mends_the_names_and_keeps_their_seats():
    hands = Hands()
    hands.open("club.csv", "name,kg\nŁuk,70\nBo,80\n".encode("cp1250"))
    garbled = hands.plan.people[0].name
    hands.window.change("Move", edits.put(hands.plan, garbled, "1L"))
    for encoding in ("latin-1", "cp1250"):
        hands.do("reread")
        hands.answer("Read the file", encoding=encoding)
    assert hands.plan.lineup(1).seating == {"1L": "Łuk"}


def test_answers_about_a_spreadsheet_hold_for_its_newer_copy():
    hands = Hands()
    hands.open("club.csv", "name,weight\nAl,105\nBo,110\n")
    hands.answer("Read the file", answer="2")
    hands.open("club (1).csv", "name,weight\nAl,104\nBo,110\n")
    assert hands.document.changes == ("Al: 105 lb → 104 lb.",)


def test_the_other_unit_converts_people_and_targets_and_outlasts_a_newer_spreadsheet(hands):
    hands.do("unit", unit="lb")
    hands.open("club.csv", sheet(Bram_Ostrel="80,right,"))
    lineup = hands.plan.lineup(1)
    assert hands.document.changes == ("Bram Ostrel: 171.96 lb → 176.37 lb.",)
    assert (lineup.unit, lineup.find("Ola").weight) == ("lb", 158.73)
    assert (lineup.rules.trim, lineup.rules.tolerance) == (6.61, 11)


def test_whoever_the_spreadsheet_marks_as_injured_is_seated_in_no_event_until_it_says_otherwise():
    hands = Hands()
    heading = "name,weight (kg),side,role,injured"
    hands.open("club.csv", sheet(heading, Ada_Fenwold="61.5,left,,yes"))
    hands.do("new_race_day")
    hands.answer("Make it")
    hands.open("answers.csv", "name,coming\n" + "".join(f"{name},yes\n" for name in ROWS))
    hands.do("seat")
    assert hands.plan.lineup(1).place_of("Ada Fenwold") is None
    hands.open("club.csv", sheet(heading))
    assert (hands.form, hands.document.changes) == (None, ("Ada Fenwold: no longer “inactive”.",))


def test_an_injury_among_answers_lasts_and_an_absence_in_another_list_does_not():
    hands = Hands()
    rows = {name.replace(" ", "_"): f"{row},available" for name, row in ROWS.items()}
    hands.open("club.csv", sheet("name,kg,side,role,status", **rows | {"Ada_Fenwold": "61.5,left,,injured"}))
    hands.open("tuesday.csv", "name,kg,absent\nBram Ostrel,78,x\nCleo Marwen,57,\n")
    assert [name for name, active in hands.people("active").items() if not active] == ["Ada Fenwold"]
    assert not_coming(hands) == ["Bram Ostrel"]


def test_a_lock_that_the_spreadsheet_changes_reaches_every_event():
    hands = Hands()
    heading = "name,kg,side,role,seat lock"
    hands.open("club.csv", sheet(heading, Ada_Fenwold="61.5,left,,1L"))
    first = hands.document
    hands.do("new_practice")
    hands.answer("Make it")
    hands.open("club.csv", sheet(heading, Gita_Lorne="64,left,,1L"))
    hands.open_event(first.id)
    assert {name: seat for name, seat in hands.people("locked_seat").items() if seat} == {"Gita Lorne": "1L"}


def test_only_a_copy_of_the_same_file_removes_anyone_unasked(hands):
    hands.open("signup.csv", sheet(without=["Cleo Marwen"]))
    hands.answer("Keep them")
    hands.open("Club 2027-03 (1).csv", sheet(without=["Dario Velmont"]))
    assert hands.document.changes == ("Removed, which leaves a seat empty: Dario Velmont.",)
