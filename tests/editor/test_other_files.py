"""What answers, trials, schedules, charts and plans propose."""

from pathlib import Path

import pytest

from dbpartition.coach import storage
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.roster import read_club
from dbpartition.editor.committing import commit_plan
from tests.editor.club import ROWS, change, not_coming, sheet
from tests.editor.hands import Hands

FILES = Path(__file__).with_name("files")


def with_files(*names):
    hands = Hands()
    for name in names:
        hands.open(name, (FILES / name).read_bytes())
    return hands


@pytest.mark.parametrize(("name", "said_yes"), [("answers-with-sides.csv", 18), ("sign-up-form.csv", 11)])
def test_answers_change_only_ticks_whatever_else_they_hold(name, said_yes):
    hands = with_files("before.xlsx")
    club = hands.document.club
    hands.offer(name, (FILES / name).read_bytes())
    assert hands.purpose == "coming"
    hands.apply()
    assert hands.document.club == club
    assert len(club.members) - len(not_coming(hands)) == said_yes


def test_a_misspelt_name_among_answers_is_a_member_once_that_is_ticked():
    hands = with_files("before.xlsx")
    form = (FILES / "sign-up-form.csv").read_bytes()
    hands.offer("form.csv", form)
    assert hands.lines(ticked=False) == ["Kate Smith is Katie Smith"]
    hands.tick("Kate Smith is Katie Smith")
    hands.apply()
    assert "Katie Smith" not in not_coming(hands)
    hands.do("new_practice")
    hands.answer("Make it")
    hands.open("next week.csv", form)
    assert "Katie Smith" not in not_coming(hands)


def test_answers_with_genders_untick_whom_a_corrected_copy_omits_from_a_typed_club():
    hands = Hands()
    hands.do("paste")
    hands.answer("Use the list", list="Ann 60\nBo 80\nCy 70")
    hands.apply()
    answers = "name,coming,gender\nAnn,yes,F\nBo,yes,M\n"
    hands.open("answers.csv", answers + "Cy,yes,M\n")
    hands.open("answers.csv", answers)
    assert hands.people("attendance") == {"Ann": "confirmed", "Bo": "confirmed", "Cy": "no"}


def test_a_poll_finds_someone_by_the_spreadsheets_name_and_a_list_of_absentees_leaves_the_others(hands):
    change(hands, "Ada Fenwold", name="Addie")
    hands.open("away.csv", "name,absent\nAda Fenwold,x\nBram Ostrel,x\n")
    assert not_coming(hands) == ["Addie", "Bram Ostrel"]


def test_the_coach_can_say_what_a_file_is_for_and_that_is_remembered(hands):
    listed = "name,kg,coming\nAda Fenwold,99,yes\nBram Ostrel,98,no\n"
    hands.offer("tuesday.csv", listed)
    assert hands.purpose == "members"
    hands.do("purpose", value="trial")
    assert ("no column of times" in hands.window.message, hands.purpose) == (True, "members")
    hands.do("purpose", value="coming")
    hands.apply()
    assert (hands.people("weight")["Ada Fenwold"], len(not_coming(hands))) == (61.5, 8)
    hands.offer("thursday.csv", listed)
    assert hands.purpose == "coming"


def test_a_sheet_of_times_is_a_trial_and_changes_no_tick(in_july):
    hands = with_files("club55.csv")
    hands.do("tick", name="Sarah Chen", value=False)
    ticks = hands.people("attendance")
    hands.offer("may.csv", (FILES / "may-trial.csv").read_bytes())
    assert (hands.purpose, hands.lines()[0]) == ("trial", "Sarah Chen: 1:23.2")
    hands.apply()
    may = {
        person.name: person.strength
        for person in read_club(FILES / "may-trial.csv").people
        if person.strength
    }
    assert may.items() <= hands.people("strength").items()
    assert hands.people("attendance") == ticks
    for name in ("club55.csv", "may-trial.csv"):
        hands.open(name, (FILES / name).read_bytes())
        assert [trial.name for trial in hands.document.club.trials] == ["OC1 200m March", "OC1 200m May"]


def test_what_one_file_was_taken_for_says_nothing_of_the_next(hands):
    for content, purpose in (
        ("Name,Sat 6 Feb\nAda Fenwold,yes\nBram Ostrel,no\n", "coming"),
        ("Name,OC1 200m May\nAda Fenwold,1:10\nBram Ostrel,1:12\n", "trial"),
        ("Name\nAda Fenwold\nBram Ostrel\n", "coming"),
    ):
        hands.offer("list.csv", content)
        assert hands.purpose == purpose
        hands.apply()


def test_many_kinds_of_answers_leave_the_spreadsheet_remembered(hands):
    for letter in "abcdefghij":
        hands.open("answers.csv", f"name,coming,remark {letter}\nAda Fenwold,yes,\nBram Ostrel,no,\n")
    hands.offer("club.csv", sheet())
    assert hands.lines() == []


def timed():
    hands = Hands()
    hands.open("club.csv", "name,kg,200m time\nAl,70,1:10\nBo,71,1:11\nCy,72,1:12\n")
    return hands


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_result_can_be_set_back(is_pasted):
    hands = timed()
    for time, strength in (("1:50", -110), ("1:10", -70), ("1:50", -110)):
        if is_pasted:
            hands.do("paste")
            hands.answer("Use the list", says="members", list=f"Al {time}")
        else:
            hands.offer("trial.csv", f"name,200m time\nAl,{time}\n")
            hands.tick(f"Al: {time}")
        hands.apply()
        assert hands.people("strength") == {"Al": strength, "Bo": -71, "Cy": -72}


def test_a_column_of_times_corrects_its_trial_unless_most_are_new():
    hands = Hands()
    for times, trials in (("1:10,1:11,1:12", 1), ("1:10,1:11,1:15", 1), ("1:20,1:21,1:15", 2)):
        rows = [f"{name},70,{time}" for name, time in zip(("Al", "Bo", "Cy"), times.split(","), strict=True)]
        hands.offer("club.csv", "\n".join(["name,kg,time", *rows]))
        if times == "1:10,1:11,1:15":
            assert (hands.lines(), "open it as A trial" in hands.page("proposal")) == ([], True)
            hands.do("purpose", value="trial")
            assert "It also has weights" in hands.page("proposal")
        hands.apply()
        assert len(hands.document.club.trials) == trials
    assert hands.people("strength") == {"Al": -80, "Bo": -81, "Cy": -75}


def test_a_list_of_members_brings_the_result_and_the_answer_of_a_newcomer_alone():
    hands = Hands()
    heading = "name,kg,time,coming\n"
    hands.open("club.csv", heading + "Al,70,1:10,yes\nBo,71,1:11,no\nCy,72,1:12,yes")
    hands.offer("club.csv", heading + "Al,70,1:10,no\nBo,71,1:11,yes\nCy,72,1:19,yes\nDi,73,1:13,no")
    assert hands.lines() == ["Di: 73 kg, not coming", "time: 1 result"]
    hands.apply()
    assert hands.people("strength") == {"Al": -70, "Bo": -71, "Cy": -72, "Di": -73}
    assert (not_coming(hands), len(hands.document.club.trials)) == (["Bo", "Di"], 1)


def test_a_list_that_is_pasted_is_taken_as_meant():
    hands = with_files("club55.csv")
    hands.do("paste")
    hands.answer("Use the list", says="members", list="Chloe Dunn 1:27.0\nDan 90 L can steer")
    hands.apply()
    assert hands.people("strength")["Chloe Dunn"] == -87
    assert (hands.people("weight")["Dan"], hands.people("can_steer")["Dan"]) == (90, True)
    assert hands.people("strength")["Sarah Chen"] == -83.1


def test_a_schedule_is_for_races_wherever_it_is_opened(hands):
    hands.offer("day.csv", "race,time,boat\nHeat,9:00,3 rows\nMeeting,10:00,\nFinal,11:00,3 rows")
    assert "Row 3 (&#34;Meeting&#34;) was passed over" in hands.page("proposal")
    hands.apply()
    hands.answer("Make it")
    assert [heat.title for heat in hands.plan.heats] == ["Heat (09:00)", "Final (11:00)"]


def test_a_draw_of_two_days_is_asked_about_and_shown_race_by_race(hands):
    hands.offer(
        "draw.csv",
        "Off,What,Lane 1,Lane 2\nSaturday\n9:00,Heat 1,Reed,Koi\nSunday\n8:00,Guts and Glory\n"
        "9:30,Open 200m final (3 rows),Koi,Reed\n10:30,Plate final,Koi,Tide",
    )
    assert "Which day" in hands.form.hint
    hands.answer("Read the file", answer="2")
    assert "Which team" in hands.form.hint
    hands.answer("Read the file", answer="2")
    assert "09:30 Open 200m final (3 rows) (Reed): open, 3 rows; lane 2, 200 m" in hands.page("proposal")
    hands.tick("08:00 Guts and Glory: open", True)
    hands.apply()
    hands.answer("Make it")
    assert [(heat.race.time, heat.race.lane) for heat in hands.plan.heats] == [
        ("08:00", None),
        ("09:30", "2"),
    ]
    hands.do("heat", heat="2")
    assert "lane 2, 200 m" in hands.page("boat")


def test_a_chart_is_a_further_event(hands):
    first = hands.document
    hands.open("chart.csv", "seat,name,colour\n1L,Ada,red\n1R,Bram,red\n2L,Zoe Hart,blue\n2R,Cleo,red\n")
    assert hands.plan.lineup(1).seating == {"1L": "Ada Fenwold", "1R": "Bram Ostrel", "2R": "Cleo Marwen"}
    assert hands.history.season.clubs == (first.club,)
    assert hands.history.season.events[1] == first.event


def test_an_old_chart_with_weights_brings_nobody_back_and_changes_no_weight_unless_ticked(hands):
    hands.do("sheets", choice="weights", value=True)
    hands.do("export", kind="csv")
    seating = hands.plan.lineup(1).seating
    change(hands, "Ada Fenwold", weight="66")
    hands.do("person", name="Dario Velmont")
    hands.answer("Remove")
    weights = hands.people("weight")
    hands.offer("chart.csv", hands.downloaded)
    assert "Ada Fenwold: 66 kg → 61.5 kg" in hands.lines(ticked=False)
    hands.apply()
    assert hands.people("weight") == weights
    assert hands.plan.lineup(1).seating == {place: name for place, name in seating.items() if name in weights}


@pytest.mark.parametrize(("is_ticked", "weight"), [(False, 80), (True, 78)])
def test_an_older_plan_changes_the_club_only_where_that_is_ticked(hands, is_ticked, weight):
    old = hands.plan
    change(hands, "Bram Ostrel", weight="80")
    change(hands, "Ada Fenwold", name="Addie")
    hands.offer("plan.json", storage.to_json(old))
    assert hands.lines(ticked=False) == ["Bram Ostrel: 80 kg → 78 kg"]
    hands.tick("Bram Ostrel: 80", is_ticked)
    hands.apply()
    lineup = hands.plan.lineup(1)
    assert lineup.seating == old.lineup(1).seating | {lineup.find("Addie").locked_seat: "Addie"}
    assert len(hands.plan.people) == len(ROWS) + 1
    for event in hands.history.season.events:
        hands.do("event", event=event.id)
        assert hands.people("weight")["Bram Ostrel"] == weight


def test_a_plans_locks_stay_in_its_event(hands):
    other = Hands()
    other.open("club.csv", sheet())
    other.open("plan.json", storage.to_json(hands.plan))
    assert other.people("locked_seat") == hands.people("locked_seat")
    other.do("new_race_day")
    other.answer("Make it")
    assert set(other.people("locked_seat").values()) == {None}


def test_answers_for_some_heats_say_which(hands):
    commit_plan(hands.window, "Plan", Plan.of([[hands.plan.lineup(1)]] * 2))
    hands.offer("answers.csv", "name,heat 1,heat 2\nAda Fenwold,yes,no\nBram Ostrel,yes,yes\n")
    assert "Ada Fenwold, for heats 1" in hands.lines()
