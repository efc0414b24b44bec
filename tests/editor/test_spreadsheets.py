"""What lists of members propose: the club's spreadsheet, its newer copies, and other lists."""

from pathlib import Path

import pytest

from dbpartition.editor.committing import commit_plan
from tests.editor.club import ROWS, answered, change, not_coming, sheet
from tests.editor.hands import Hands

FILES = Path(__file__).with_name("files")


def test_a_file_changes_nothing_until_it_is_applied_and_then_only_what_is_ticked(hands):
    before = hands.history.to_json()
    hands.offer("club.csv", sheet(Bram_Ostrel="80,left,", Ivo_Senn="75,right,"))
    hands.tick("right → left", False)
    hands.tick("Ivo Senn: 75 kg", False)
    assert hands.history.to_json() == before
    hands.apply()
    bram = hands.plan.lineup(1).find("Bram")
    assert (bram.weight, bram.side, "Ivo Senn" in hands.people("name")) == (80, "right", False)
    hands.offer("club.csv", sheet(Bram_Ostrel="80,left,", Ivo_Senn="75,right,"))
    assert hands.lines() == []
    hands.do("discard")
    assert hands.window.editor.pending is None


def test_a_newer_spreadsheet_updates_weights_and_members_and_leaves_the_rest(hands):
    before = hands.plan.lineup(1)
    hands.offer(
        "any.csv", sheet(without=["Cleo Marwen"], Bram_Ostrel="80.5,either,drummer", Ivo_Senn="75,right,")
    )
    assert hands.lines() == [
        "Ivo Senn: 75 kg, right",
        "Bram Ostrel: 78 kg → 80.5 kg",
        "Bram Ostrel: right → either side",
        "Bram Ostrel: now “can drum”",
    ]
    assert hands.lines(ticked=False) == ["Edda Roskel: 67 kg → 66 kg", "Cleo Marwen", "Ola Brenn"]
    hands.tick("Cleo Marwen")
    hands.apply()
    after = hands.plan.lineup(1)
    assert after.seating == {place: name for place, name in before.seating.items() if name != "Cleo Marwen"}
    assert after.rules == before.rules
    for name in ("Ada Fenwold", "Edda Roskel", "Gita Lorne", "Ola Brenn"):
        assert after.find(name) == before.find(name)
    assert len(hands.history.season.events) == 1


def test_the_same_spreadsheet_changes_nothing(hands):
    before = hands.plan
    hands.open("club.csv", sheet())
    assert hands.plan == before


def test_what_the_spreadsheet_changes_wins_over_what_was_typed(hands):
    hands.open("club.csv", sheet(Edda_Roskel="65,either,", Gita_Lorne="63,left,", Ola_Brenn="71,left,"))
    weights = hands.people("weight")
    assert [weights[name] for name in ("Edda Roskel", "Gita Lorne", "Ola Brenn")] == [65, 63, 71]


def test_an_empty_weight_or_a_column_that_is_left_out_takes_nothing_away(hands):
    before = hands.plan.people
    hands.open("club.csv", sheet(Bram_Ostrel=",right,"))
    hands.open(
        "weigh-in.csv", "name,kg\n" + "\n".join(f"{name},{row.split(',')[0]}" for name, row in ROWS.items())
    )
    hands.open("club.csv", sheet())
    assert hands.plan.people == before


def test_a_role_that_the_spreadsheet_no_longer_gives_to_anyone_is_gone(hands):
    hands.offer("club.csv", sheet(Hugo_Tarrant="84,none,"))
    assert hands.lines() == ["Hugo Tarrant: no longer “can steer”"]


def test_a_weigh_in_removes_nobody_and_outlasts_a_newer_spreadsheet(hands):
    hands.open("weigh-in.csv", "name,kg\nAda Fenwold,63\nCleo Marwen,57\n")
    hands.offer("club.csv", sheet(Bram_Ostrel="80,right,"))
    assert hands.lines() == ["Bram Ostrel: 78 kg → 80 kg"]
    hands.apply()
    assert (hands.people("weight")["Ada Fenwold"], len(hands.plan.people)) == (63, 9)


def test_overlapping_squads_remove_nobody():
    hands = Hands()
    rows = [f"Paddler {letter},{60 + number},left" for number, letter in enumerate("ABCDEFGHIJKL")]
    hands.open("U24.csv", "\n".join(["name,kg,side", *rows[:10]]))
    hands.open("U18.csv", "\n".join(["name,kg,side", *rows[2:]]))
    assert len(hands.plan.people) == 12


def test_people_who_were_renamed_or_removed_here_stay_so(hands):
    place = hands.plan.lineup(1).place_of("Ada Fenwold")
    change(hands, "Ada Fenwold", name="Addie")
    hands.do("person", name="Dario Velmont")
    hands.answer("Remove")
    for weight in (60, 59):
        hands.open("club.csv", sheet(Ada_Fenwold=f"{weight},left,"))
        assert hands.people("weight")["Addie"] == weight
    assert hands.plan.lineup(1).seating[place] == "Addie"
    assert "Dario Velmont" not in hands.people("name")
    hands.offer("club.csv", sheet())
    hands.tick("Dario Velmont: 88 kg, left (was removed)")
    hands.apply()
    assert hands.people("weight")["Dario Velmont"] == 88


def locked(name):
    hands = Hands()
    hands.open("club.xlsx", (FILES / "before.xlsx").read_bytes())
    commit_plan(hands.window, "Seat", hands.plan.with_boats([[hands.document.latest.reseated({"3L": name})]]))
    hands.do("lock", name=name)
    return hands


@pytest.mark.parametrize("is_ticked", [True, False])
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("married", "Katie Smith", "Katie Walker"),
        ("full-name", "Katie Smith", "Katherine Smith"),
        ("jon-and-jan", "Jon Berg", "Jan Berg"),
    ],
)
def test_someone_gone_and_someone_new_are_one_person_only_if_that_is_ticked(file, old, new, is_ticked):
    hands = locked(old)
    hands.offer("club.xlsx", (FILES / f"{file}.xlsx").read_bytes())
    assert f"{new} is {old}" in hands.lines(ticked=False)
    hands.tick(f"{new} is {old}", is_ticked)
    hands.apply()
    name = new if is_ticked else old
    assert (hands.plan.lineup(1).seating, hands.people("locked_seat")[name]) == ({"3L": name}, "3L")
    assert hands.people("name").keys() & {old, new} == ({new} if is_ticked else {old, new})


def test_the_coach_can_say_that_two_unlike_names_are_one_person(hands):
    seat = hands.people("locked_seat")["Ada Fenwold"]
    hands.offer("club.csv", sheet().replace("Ada Fenwold", "Zoe Hart"))
    hands.tick("Zoe Hart", "Ada Fenwold")
    hands.apply()
    assert (hands.plan.lineup(1).seating[seat], len(hands.plan.people)) == ("Zoe Hart", 9)


def test_a_new_member_with_the_name_that_someone_was_given_here_is_not_merged_with_them(hands):
    change(hands, "Ada Fenwold", name="Addie")
    hands.offer("club.csv", sheet(Addie="90,right,"))
    hands.tick("Who is Ada Fenwold in this file?", "Addie")
    assert "Its Addie cannot join" in hands.page("proposal")
    hands.apply()
    assert hands.people("weight")["Addie"] == 61.5


def test_someone_who_is_added_again_takes_what_the_spreadsheet_says(hands):
    hugo = hands.plan.lineup(1).find("Hugo")
    hands.do("person", name=hugo.name)
    hands.answer("Remove")
    change(hands, None, name=hugo.name)
    hands.open("club.csv", sheet())
    assert hands.plan.lineup(1).find("Hugo") == hugo


def test_partners_in_a_spreadsheet_follow_a_new_name():
    hands = Hands()
    listed = "name,kg,together\nAda Fenwold,61,Bram\nBram Ostrel,78,\n"
    hands.open("club.csv", listed)
    change(hands, "Bram Ostrel", name="Bramwell O")
    hands.offer("club.csv", listed)
    assert (hands.people("together")["Ada Fenwold"], hands.lines()) == (("Bramwell O",), [])


@pytest.mark.parametrize(("answer", "clubs"), [("They are of my club", [11]), ("It is another club", [2, 9])])
def test_a_file_of_strangers_waits_until_the_coach_says_whose_they_are(hands, answer, clubs):
    hands.offer("other.csv", "name,kg\nZoe,60\nYan,70")
    hands.do("apply")
    assert ("To decide" in hands.window.message, len(hands.plan.people)) == (True, 9)
    hands.tick("Most of its people", answer)
    hands.apply()
    assert [len(club.members) for club in hands.history.season.clubs] == clubs
    hands.open("club.csv", sheet(Bram_Ostrel="79,right,"))
    assert hands.people("weight")["Bram Ostrel"] == 79
    assert len(hands.history.season.clubs) == len(clubs)


def test_a_later_spreadsheets_answers_wait_until_it_is_opened_for_them_which_is_remembered():
    hands = Hands()
    hands.open("club.csv", answered(["Ada Fenwold"]))
    assert not_coming(hands) == ["Ada Fenwold"]
    hands.offer("club.csv", answered(["Ada Fenwold"]))
    assert hands.proposal.notes == []
    hands.offer("club.csv", answered(["Bram Ostrel"]))
    assert (hands.proposal.lines, "open it as Who is coming" in hands.page("proposal")) == ({}, True)
    hands.do("purpose", value="coming")
    hands.apply()
    assert not_coming(hands) == ["Bram Ostrel"]
    hands.open("club.csv", answered(["Cleo Marwen"]))
    assert not_coming(hands) == ["Cleo Marwen"]


def test_each_event_is_asked_for_its_own_date():
    hands = Hands()
    for answer, away in (("1", ["Bo"]), ("2", ["Al"])):
        hands.offer("club.csv", "name,kg,5 Jan,12 Jan\nAl,70,yes,no\nBo,80,no,yes\n")
        hands.answer("Read the file", answer=answer)
        if hands.history.document:
            hands.do("purpose", value="coming")
        hands.apply()
        assert not_coming(hands) == away
        hands.do("new_practice")
        hands.answer("Make it")


def test_another_encoding_mends_the_names():
    hands = Hands()
    hands.offer("club.csv", "name,kg\nŁuk,70\nBo,80\n".encode("cp1250"))
    for encoding, name in (("latin-1", "£uk"), ("cp1250", "Łuk")):
        hands.do("reread")
        hands.answer("Read the file", encoding=encoding)
        assert hands.lines()[0] == f"{name}: 70 kg"


def test_answers_about_a_file_hold_for_the_next_with_its_headings_whatever_it_is_called():
    hands = Hands()
    hands.offer("club.csv", "name,weight\nAl,105\nBo,110\n")
    hands.answer("Read the file", answer="2")
    hands.apply()
    hands.offer("export.csv", "name,weight\nAl,104\nBo,110\n")
    assert hands.lines() == ["Al: 105 lb → 104 lb"]
    hands.offer("club.csv", "name,weight,side\nAl,104,left\nBo,110,right\n")
    assert "kilograms or pounds" in hands.form.hint


def test_a_meaning_that_was_given_to_a_heading_with_a_year_is_remembered():
    hands = Hands()
    hands.offer("club.csv", "name,kg,Scales 2027\nAl,70,68\nBo,80,79\n")
    hands.do("reread")
    [key] = [field.key for field in hands.form.fields if field.label == "Scales 2027"]
    hands.answer("Read the file", **{key: "weight"})
    hands.apply()
    hands.offer("club.csv", "name,kg,Scales 2027\nAl,70,67\nBo,80,79\n")
    assert hands.lines() == ["Al: 68 kg → 67 kg"]


def test_the_other_unit_converts_people_and_targets_and_outlasts_a_newer_spreadsheet(hands):
    hands.do("unit", unit="lb")
    hands.offer("club.csv", sheet(Bram_Ostrel="80,right,"))
    assert hands.lines() == ["Bram Ostrel: 171.96 lb → 176.37 lb"]
    hands.apply()
    lineup = hands.plan.lineup(1)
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
    hands.offer("club.csv", sheet(heading))
    assert hands.lines() == ["Ada Fenwold: no longer “inactive”"]


def test_an_injury_among_a_spreadsheets_answers_lasts():
    hands = Hands()
    rows = {name.replace(" ", "_"): f"{row},available" for name, row in ROWS.items()}
    hands.open("club.csv", sheet("name,kg,side,role,status", **rows | {"Ada_Fenwold": "61.5,left,,injured"}))
    assert [name for name, active in hands.people("active").items() if not active] == ["Ada Fenwold"]


def test_a_lock_that_the_spreadsheet_changes_reaches_every_event():
    hands = Hands()
    heading = "name,kg,side,role,seat lock"
    hands.open("club.csv", sheet(heading, Ada_Fenwold="61.5,left,,1L"))
    first = hands.document.event
    hands.do("new_practice")
    hands.answer("Make it")
    hands.open("club.csv", sheet(heading, Gita_Lorne="64,left,,1L"))
    hands.do("event", event=first.id)
    assert {name: seat for name, seat in hands.people("locked_seat").items() if seat} == {"Gita Lorne": "1L"}


def test_a_proposal_follows_a_change_that_another_tab_makes(hands):
    hands.offer("club.csv", sheet(Bram_Ostrel="80,right,"))
    document = hands.document
    hands.history.commit("Elsewhere", document.with_facts({document.id_of("Cleo Marwen"): {"name": "Clea"}}))
    hands.apply()
    assert (hands.people("weight")["Bram Ostrel"], hands.people("weight")["Clea"]) == (80, 57)


def renamed_and_replaced(hands):
    change(hands, "Bram Ostrel", name="Bram Senior")
    change(hands, None, name="Bram Ostrel", weight="50")


def weights_of_the_brams(hands):
    return [hands.people("weight")[name] for name in ("Bram Senior", "Bram Ostrel")]


def test_a_name_that_has_passed_to_another_member_is_theirs_in_a_file_that_has_both(hands):
    renamed_and_replaced(hands)
    hands.open("club.csv", sheet(Bram_Senior="79,right,", Bram_Ostrel="51,left,"))
    assert weights_of_the_brams(hands) == [79, 51]
    hands.open("trial.csv", "name,time\nBram Ostrel,1:10.5\nBram Senior,1:30.5\n")
    assert hands.people("strength")["Bram Ostrel"] > hands.people("strength")["Bram Senior"]


@pytest.mark.parametrize(("answer", "weights"), [("Bram Senior", [60, 50]), ("The member", [78, 60])])
def test_a_name_that_may_be_either_members_is_asked_about(hands, answer, weights):
    renamed_and_replaced(hands)
    hands.offer("club.csv", sheet(Bram_Ostrel="60,right,"))
    assert [line.text for line in hands.proposal.open_questions] == ["Who is Bram Ostrel in this file?"]
    hands.tick("Who is Bram Ostrel", answer)
    hands.apply()
    assert weights_of_the_brams(hands) == weights


@pytest.mark.parametrize("is_pasted", [False, True])
@pytest.mark.parametrize(
    ("answer", "coming"), [("Bram Senior", "Bram Senior"), ("The member", "Bram Ostrel")]
)
def test_answers_with_a_name_that_may_be_either_members_are_asked_about(hands, answer, coming, is_pasted):
    hands.open("last week.csv", "name,coming\nAda Fenwold,yes\nBram Ostrel,no\n")
    renamed_and_replaced(hands)
    if is_pasted:
        hands.do("paste")
        hands.answer("Use the list", says="coming", list="Bram Ostrel yes")
    else:
        hands.offer("answers.csv", "name,coming\nBram Ostrel,yes\n")
    assert [line.text for line in hands.proposal.open_questions] == ["Who is Bram Ostrel in this file?"]
    hands.tick("Who is Bram Ostrel", answer)
    hands.apply()
    assert hands.people("name").keys() - not_coming(hands) == {coming}
    hands.offer("answers.csv", "name,coming\nBram Ostrel,no\n")
    assert bool(hands.proposal.open_questions) == (is_pasted or coming == "Bram Senior")


def test_answers_that_have_both_of_those_members_ask_nothing(hands):
    renamed_and_replaced(hands)
    hands.open("answers.csv", "name,coming\nBram Ostrel,yes\nBram Senior,no\n")
    assert hands.people("name").keys() - not_coming(hands) == {"Bram Ostrel"}


def test_a_spreadsheet_with_nothing_new_starts_no_event_after_one_that_is_over(hands):
    hands.do("finish")
    listed = "name,kg\n" + "".join(f"{name},{kg}\n" for name, kg in hands.people("weight").items())
    hands.offer("all.csv", listed)
    assert "It has nothing new" in hands.page("proposal")
    hands.apply()
    assert len(hands.history.season.events) == 1


@pytest.mark.parametrize(("is_ticked", "events"), [(True, 2), (False, 1)])
def test_the_event_after_one_that_is_over_is_a_line_of_its_own(hands, is_ticked, events):
    hands.do("finish")
    hands.offer("club.csv", sheet(Bram_Ostrel="80,right,"))
    hands.tick("A new event", is_ticked)
    hands.apply()
    document = hands.document
    assert (len(hands.history.season.events), document.event.over) == (events, not is_ticked)
    assert document.club.members[document.id_of("Bram Ostrel")].weight == 80
