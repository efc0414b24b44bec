"""A newer schedule for the regatta on show."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.clock import clock
from dbpartition.coach.model.race import Entry
from dbpartition.core.errors import InputError
from dbpartition.editor.proposals.races.matching import matched
from dbpartition.editor.uploads import Upload
from tests.coach.planner.test_regatta import shared_too_soon
from tests.editor.hands import Hands

CLUB = "name,kg,gender,side,role\n" + "".join(
    f"P{n},{60 + n},{'FM'[n % 2]},{'none,steer' if n < 2 else 'none,drummer' if n < 4 else 'either,'}\n"
    for n in range(18)
)
HEAT = "3,9:00,Open 200m heat 1,3 rows,2"
WOMEN = "8,10:00,Women 200m heat 1,2 rows,1"
FINAL = "20,13:00,Open 200m final,3 rows,4"


def schedule(*lines):
    return "\n".join(["Race #,Time,Event,Boat,Lane", *lines])


def planned(text):
    hands = Hands()
    hands.open("club.csv", CLUB)
    hands.open("first.csv", text)
    hands.answer("Make it", title="Lake Cup")
    hands.do("heats")
    hands.do("told_all")
    return hands


@pytest.fixture(scope="module")
def season():
    return planned(schedule(HEAT, WOMEN, FINAL)).history.season


def seats(hands):
    return [lineup.seating for _, _, lineup in hands.plan.lineups()]


def titles(hands):
    return [heat.title for heat in hands.plan.heats]


def test_the_same_schedule_changes_nothing(hands):
    before = hands.history.season
    hands.offer("again.csv", schedule(HEAT, WOMEN, FINAL))
    assert hands.lines() == hands.lines(False) == []
    page = hands.page("proposal")
    assert "No race has changed." in page
    assert "13:00 Open 200m final #20: open, 3 rows; race 20, lane 4, 200 m" in page
    hands.apply()
    assert hands.history.season == before


def test_starts_lanes_and_numbers_change_and_seats_do_not(hands):
    before = seats(hands)
    hands.offer(
        "new.csv",
        schedule("4,9:40,Open 200m heat 2,3 rows,5", WOMEN.replace("10:00", "10:40"), FINAL[:-1] + "1"),
    )
    assert hands.lines() == [
        "Open 200m heat 1 #3: 09:00 → 09:40",
        "09:00 Open 200m heat 1 #3: now Open 200m heat 2 #4, race 3 → race 4, lane 2 → lane 5",
        "Women 200m heat 1 #8: 10:00 → 10:40",
        "13:00 Open 200m final #20: lane 4 → lane 1",
    ]
    hands.tick("10:00 → 10:40", False)
    hands.tick("lane 4 → lane 1", False)
    hands.apply()
    assert titles(hands) == [
        "Open 200m heat 2 #4 (09:40)",
        "Women 200m heat 1 #8 (10:00)",
        "Open 200m final #20 (13:00)",
    ]
    assert [heat.race.lane for heat in hands.plan.heats] == ["5", "1", "4"]
    assert seats(hands) == before
    assert hands.plan.heats[0].race.as_told == "09:00"
    assert len(hands.history.season.events) == 2


def test_a_clash_is_ended_and_an_added_race_is_seated_in_one_step(hands):
    before = hands.history.season
    final = seats(hands)[2]
    hands.open(
        "new.csv", schedule(HEAT, WOMEN.replace("10:00", "9:05"), "14,11:00,Open 200m semi,3 rows,3", FINAL)
    )
    assert [heat.race.time for heat in hands.plan.heats] == ["09:00", "09:05", "11:00", "13:00"]
    assert not shared_too_soon(hands.plan)
    assert [len(lineup.paddlers) for _, _, lineup in hands.plan.lineups()] == [6, 4, 6, 6]
    assert seats(hands)[3] == final
    hands.do("undo")
    hands.say_not_called()
    assert hands.history.season.events == before.events


def test_a_race_that_is_left_out_is_scratched_only_on_a_tick(hands):
    hands.offer("new.csv", schedule(HEAT, FINAL))
    assert (hands.lines(), hands.lines(False)) == ([], ["10:00 Women 200m heat 1 #8"])
    hands.apply()
    assert len(titles(hands)) == 3
    hands.offer("new.csv", schedule(HEAT, FINAL))
    hands.tick("Women")
    hands.apply()
    assert [heat.race.number for heat in hands.plan.heats] == ["3", "20"]
    assert [one.race.number for one in hands.plan.scratched] == ["8"]


def test_a_race_that_is_called_off_is_ticked(hands):
    hands.open("new.csv", schedule(HEAT, WOMEN.replace("heat 1", "heat 1 (cancelled)"), FINAL))
    assert [heat.race.number for heat in hands.plan.heats] == ["3", "20"]


@pytest.mark.parametrize(
    ("words", "crew", "rows"),
    [
        ("Mixed 200m final,3", "mixed", 3),
        ("Women 200m final,2", "women", 2),
        ("Open 200m final,4", "open", 4),
    ],
)
def test_another_class_or_boat_holds_for_that_race_alone(hands, words, crew, rows):
    before = seats(hands)
    hands.open("new.csv", schedule(HEAT, WOMEN, FINAL.replace("Open 200m final,3", words)))
    heat, _, final = (lineup for _, _, lineup in hands.plan.lineups())
    assert [(one.rules.crew, one.rules.rows) for one in (heat, final)] == [("open", 3), (crew, rows)]
    assert (len(final.paddlers), list(broken_rules(final))) == (2 * rows, [])
    assert seats(hands)[:2] == before[:2]


def test_raced_races_stay(hands):
    hands.do("raced", heat="1")
    hands.answer("Raced")
    raced = hands.document.event.heats[0]
    hands.offer(
        "new.csv",
        schedule(
            "1,8:00,Mixed 200m heat,2 rows,1",
            "3,9:20,Open 200m heat 1,2 rows,6",
            WOMEN,
            FINAL.replace("13:", "14:"),
        ),
    )
    assert hands.lines() == ["Open 200m final #20: 13:00 → 14:00"]
    assert "Not added, since a later race has been raced: 08:00" in hands.page("proposal")
    hands.apply()
    assert (hands.document.event.heats[0], hands.plan.raced, len(titles(hands))) == (raced, 1, 3)


def test_a_race_for_an_age_that_nobody_is_known_to_have_is_not_ticked(hands):
    hands.offer("new.csv", schedule(HEAT, WOMEN, FINAL, "30,15:00,Senior B Open 500m,2 rows,1"))
    assert (hands.lines(), len(hands.lines(False))) == ([], 1)
    assert "nobody is known to be 50+" in hands.page("proposal")


def test_it_is_a_new_regatta_if_it_is_unlike_or_the_coach_says_so(hands):
    def is_new():
        return hands.proposal.revision is None and bool(hands.proposal.races)

    hands.offer("other.csv", "race,time\nMixed 2000m,11:11")
    assert is_new()
    hands.offer("other.csv", "race,time\nMixed 2000m,11:11\nMixed 100m,12:12\nOpen 200m final,15:00")
    assert [line.text for line in hands.proposal.open_questions] == ["The schedule is for"]
    hands.do("schedule", upload=Upload("next year.csv", schedule(HEAT, FINAL).encode()))
    assert is_new()
    hands.tick("The schedule is for", "Changes to Lake Cup")
    assert not is_new()


def test_which_of_two_crews_has_reached_the_final_is_asked():
    own = "race,time,boat,team\nOpen heat 1,9:00,2 rows,A\nOpen heat 2,9:30,2 rows,B\n"
    hands = planned(own)
    hands.offer("new.csv", own + "Open final,12:00,2 rows,")
    assert [line.text for line in hands.proposal.open_questions] == ["Which crew races Open final?"]
    hands.tick("Which crew", "B")
    hands.apply()
    assert (hands.plan.lineup(3).team, seats(hands)[2]) == ("B", seats(hands)[1])


def test_two_of_our_crews_may_reach_one_final():
    own = "race,time,boat,team\nOpen heat 1,9:00,2 rows,A\nOpen heat 2,9:30,2 rows,B\n"
    hands = planned(own)
    hands.open("new.csv", own + "Open final,12:00,2 rows,A\nOpen final,12:00,2 rows,B")
    assert [(lineup.team, len(lineup.paddlers)) for _, _, lineup in hands.plan.lineups()][2:] == [
        ("A", 4),
        ("B", 4),
    ]
    assert not shared_too_soon(hands.plan)


def races(*times, start=0):
    return {place: Entry(name="Mixed", time=time) for place, time in enumerate(times, start)}


def test_races_of_one_name_go_by_their_order_or_their_starts():
    day = races("09:00", "10:00", "11:00", start=1)
    assert matched(day, races("10:00", "11:00", "12:00"), raced=0) == {1: 0, 2: 1, 3: 2}
    assert matched(day, races("09:05", "11:05"), raced=0) == {1: 0, 3: 1}
    assert matched(day, races("10:10", "11:10", "15:00"), raced=1) == {2: 0, 3: 1}


DAY = [
    Entry(name=f"{crew} {metres}m {stage}", crew=crew, distance=metres)
    for metres in (200, 500)
    for stage in ("heat", "semi", "final")
    for crew in ("mixed", "women")
]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.permutations(range(len(DAY))), st.integers(1, len(DAY)), st.integers(0, 90))
def test_races_are_found_again_when_all_are_renumbered_moved_and_redrawn(order, count, delay):
    def listed(race, place, late, heat):
        return DAY[race].replace(
            name=f"{DAY[race].name} {heat}", number=str(place), time=clock(540 + 30 * place + late)
        )

    old = {race + 1: listed(race, race, 0, 1) for race in range(len(DAY))}
    new = {place: listed(race, place, delay, 2) for place, race in enumerate(order[:count])}
    assert matched(old, new, raced=0) == {race + 1: place for place, race in enumerate(order[:count])}


DRAW = """Day,Time,Event,Boat,Lane 1,Lane 2
Saturday,9:00,Open heat 1,2 rows,Reed,Koi
Saturday,9:30,Open heat 2,2 rows,Tide,Pike
Saturday,10:00,Women heat 1,2 rows,Koi,Reed
Saturday,13:00,Open final,2 rows,Reed,Tide
Sunday,11:00,Open final,2 rows,Pike,Reed
"""


def choose(hands, label):
    [field] = hands.form.fields
    hands.answer("Read the file", answer=next(key for key, words in field.options.items() if words == label))


def drawn():
    hands = Hands()
    hands.open("club.csv", CLUB)
    hands.offer("draw.csv", DRAW)
    choose(hands, "Saturday")
    choose(hands, "Reed")
    hands.do("apply")
    hands.answer("Make it", title="Lake Cup")
    return hands


def test_the_team_and_the_day_are_remembered_for_a_newer_draw():
    hands = drawn()
    hands.offer("newer.csv", DRAW.replace("13:00", "13:20"))
    assert hands.lines() == ["Open final: 13:00 → 13:20"]
    assert "As you said of the last such file: Reed and Saturday." in hands.page("proposal")
    hands.do("reread")
    hands.answer("Start afresh")
    assert "Which day" in hands.form.hint


def test_another_regatta_keeps_the_team_and_asks_for_the_day():
    hands = drawn()
    hands.do("schedule", upload=Upload("draw.csv", DRAW.encode()))
    choose(hands, "Sunday")
    assert [(race.time, race.lane) for race in hands.proposal.races] == [("11:00", "2")]


def test_a_further_round_under_the_clubs_name_goes_to_the_crew_of_its_class():
    hands = drawn()
    heading, _, _, women, *_ = DRAW.splitlines()
    hands.open("women.csv", f"{heading}\n{women}\nSaturday,15:00,Women final,2 rows,Reed,Koi")
    teams = [lineup.team for _, _, lineup in hands.plan.lineups()]
    assert teams == ["Open (2 rows)", "Women (2 rows)"] * 2


def test_a_column_of_a_schedule_is_read_differently_and_stays_so():
    text = "Race,Time,Put back to\nOpen heat,9:00,9:30\nOpen final,13:00,13:30\n"
    hands = Hands()
    hands.open("club.csv", CLUB)
    hands.offer("races.csv", text)
    assert "Read differently" in hands.page("proposal")
    hands.do("reread")
    keys = {field.label: field.key for field in hands.form.fields}
    hands.answer("Read the file", **{keys["Time"]: "ignore", keys["Put back to"]: "time"})
    hands.do("apply")
    hands.answer("Make it")
    assert titles(hands) == ["Open heat (09:30)", "Open final (13:30)"]
    hands.offer("newer.csv", text.replace("13:30", "13:45"))
    assert hands.lines() == ["Open final: 13:30 → 13:45"]


def test_the_spreadsheet_says_who_is_in_an_age_class_that_a_newer_schedule_adds(hands):
    heading, *people = CLUB.splitlines()
    born = [f"{line},{1950 if n >= 12 else 2005}" for n, line in enumerate(people)]
    hands.offer("new.csv", schedule(HEAT, WOMEN, FINAL, "30,15:00,Senior B Open 500m,2 rows,1"))
    assert 'data-pick="enrol"' in hands.page("proposal")
    hands.do("enrol", upload=Upload("club.csv", "\n".join([f"{heading},born", *born]).encode()))
    assert hands.lines() == [f"P{n}: now in 50+" for n in range(12, 18)]
    hands.do("apply")
    assert 'data-pick="enrol"' not in hands.page("proposal")
    hands.apply()
    paddlers = set(hands.plan.lineup(4).paddlers)
    assert len(paddlers) == 4
    assert paddlers <= {f"P{n}" for n in range(12, 18)}


def test_shorthand_is_explained_by_a_tap_or_in_words_and_once_for_a_regatta():
    text = schedule("3,9:00,LX 200m heat,3 rows,2", "8,10:00,Open YY heat,3 rows,1")
    hands = Hands()
    hands.open("club.csv", CLUB)
    hands.offer("first.csv", text)
    assert '"LX" in "LX 200m heat #3"' in hands.form.hint
    with pytest.raises(InputError, match="Tap a meaning"):
        hands.answer("Read the file", meaning="women, elderly")
    hands.answer("Read the file", meaning="ladies, any age")
    hands.answer("Nothing")
    hands.apply()
    hands.answer("Make it")
    assert [lineup.rules.crew for _, _, lineup in hands.plan.lineups()] == ["women", "open"]
    hands.offer("again.csv", text)
    assert "No race has changed." in hands.page("proposal")


def own_list(heat, final):
    return f"race,time,boat,goal,steer,drummer\nHeat,9:00,2 rows,{heat}\nFinal,13:00,2 rows,{final}"


def test_another_steer_or_drummer_is_proposed_for_that_race_alone():
    hands = planned(own_list(",P0,P2", ",P0,P2"))
    heat = seats(hands)[0]
    hands.offer("new.csv", own_list(",p0,", ",P1,Zed"))
    assert hands.lines() == ["13:00 Final: steer P0 → P1"]
    assert hands.lines(False) == ["09:00 Heat: drummer P2 → anyone"]
    assert "The drummer of 13:00 Final stays" in hands.page("proposal")
    hands.apply()
    final = hands.plan.lineup(2)
    assert (seats(hands)[0], final.steer, final.drummer) == (heat, "P1", "P2")
    assert not broken_rules(hands.plan)
    hands.offer("new.csv", own_list(",P0,P2", ",P1,P2"))
    assert hands.lines() == hands.lines(False) == []


def test_a_race_that_becomes_the_strongest_is_chosen_afresh_and_only_a_column_says_so():
    hands = planned(own_list(",,", ",,"))
    hands.do("rules")
    hands.answer("Save", tolerance="50")
    before = seats(hands)
    ashore = [name for name in hands.plan.lineup(2).bench if int(name[1:]) > 3][:4]
    others = [f"P{n}" for n in range(4, 18) if f"P{n}" not in ashore]
    hands.open(
        "trial.csv", "name,rank\n" + "".join(f"{who},{n}\n" for n, who in enumerate(ashore + others, 1))
    )
    hands.offer("new.csv", own_list(",,", "strongest,,"))
    assert hands.lines() == ["13:00 Final: fair → strongest"]
    hands.apply()
    final = hands.plan.lineup(2)
    assert (seats(hands)[0], set(final.paddlers), final.previous) == (before[0], set(ashore), before[1])
    hands.offer("new.csv", "race,time\nHeat,9:00\nFinal,13:00")
    assert hands.lines() == hands.lines(False) == []
    hands.open("new.csv", own_list(",,", ",,"))
    assert (hands.plan.lineup(2).race.goal, seats(hands)[1]) == ("fair", final.seating)
