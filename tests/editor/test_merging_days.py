"""Copies of a day that is under way: heats are raced, and races are moved and scratched."""

import random

import pytest

from dbpartition.coach import edits
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import Race
from dbpartition.coach.regatta import rescheduled
from dbpartition.coach.viewing import plan_of
from dbpartition.editor.committing import commit, commit_plan
from dbpartition.editor.history import History
from tests.editor.boats import eight
from tests.editor.club import change
from tests.editor.crew import start_lines_on
from tests.editor.test_merging import ORDERS, gist, mark_missing, pair, take


def regatta(letters="ABCD"):
    races = (
        Race(name=name, time=f"{10 + hour}:00", team="Crew", rest=0) for hour, name in enumerate(letters)
    )
    return Plan.of([[eight().replace(race=race)] for race in races])


def names(hands):
    return [heat.race.name if heat.race else heat.title for heat in hands.plan.heats]


def number_of(hands, name):
    return names(hands).index(name) + 1


def move(hands, name, start):
    plan = rescheduled(hands.plan, hands.document.next_heat, {number_of(hands, name): start})
    commit_plan(hands.window, "Move", plan)


def scratch(hands, name):
    commit_plan(
        hands.window,
        "Scratch",
        rescheduled(hands.plan, hands.document.next_heat, {}, [number_of(hands, name)]),
    )


def day(hands):
    """The races in order, with those that have been raced in lower case."""
    heats = hands.document.event.heats
    return "".join(heat.race.name.lower() if heat.raced_with else heat.race.name for heat in heats)


def questions(hands):
    return [(line.text, *line.options.values()) for line in hands.proposal.open_questions]


@pytest.mark.parametrize("swap", ORDERS)
def test_a_race_that_is_moved_before_a_raced_one_is_not_taken_for_raced(swap):
    coach, assistant = pair(regatta())
    coach.mark_raced(2)
    move(assistant, "D", "10:30")
    swap(coach, assistant)
    assert day(coach) == day(assistant) == "abDC"


@pytest.mark.parametrize(("whose", "races"), [("Yours", "abCD"), ("The copy's", "aCD")])
def test_to_scratch_a_race_that_the_other_side_has_raced_is_a_question(whose, races):
    coach, assistant = pair(regatta())
    coach.mark_raced(2)
    scratch(assistant, "B")
    coach.offer("copy.json", copy := assistant.send())
    assert questions(coach) == [("B", "Yours: raced at 11:00", "The copy's: scratched")]
    take(coach, copy, whose)
    assert day(coach) == races


def test_to_move_a_race_that_the_other_side_has_raced_is_a_question():
    coach, assistant = pair(regatta())
    coach.mark_raced(1)
    move(assistant, "A", "14:00")
    coach.offer("copy.json", copy := assistant.send())
    assert questions(coach) == [("A", "Yours: 10:00, as raced", "The copy's: 14:00")]
    take(coach, copy)
    assert (day(coach), coach.plan.heats[0].race.time) == ("aBCD", "10:00")


@pytest.mark.parametrize("swap", ORDERS)
def test_scratches_and_moves_of_different_races_all_hold_and_people_keep_their_races(swap):
    coach, assistant = pair(regatta("ABCDE"))
    scratch(coach, "A")
    move(coach, "B", "11:50")
    scratch(assistant, "D")
    move(assistant, "C", "11:10")
    ivy = assistant.document.id_of("Ivy")
    commit(
        assistant.window, "Limit", assistant.document.with_own({ivy: {"heats": (number_of(assistant, "B"),)}})
    )
    swap(coach, assistant)
    assert day(coach) == day(assistant) == "CBE"
    assert coach.people("heats")["Ivy"] == assistant.people("heats")["Ivy"] == (2,)


@pytest.mark.parametrize("swap", ORDERS)
def test_results_starts_what_was_told_and_the_rest_merge_as_separate_facts(swap):
    coach, assistant = pair(regatta("ABCDE"))
    coach.mark_raced(1)
    move(coach, "B", "11:10")
    scratch(coach, "E")
    commit_plan(coach.window, "Rest", rescheduled(coach.plan, 2, {}, rest_minutes=5))
    assistant.do("raced", heat="1")
    assistant.answer("Raced", time1="2:14.3")
    move(assistant, "C", "12:20")
    assistant.do("told_starts")
    move(assistant, "D", "13:30")
    swap(coach, assistant)
    for hands in (coach, assistant):
        assert (day(hands), str(hands.plan.lineup(1).result)) == ("aBCD", "2:14.3")
        assert [heat.race.rest for heat in hands.plan.heats] == [0, 5, 5, 5]
        assert start_lines_on(hands.page("day")) == [
            "B starts at 11:10, not 11:00.",
            "D starts at 13:30, not 13:00.",
            "E (14:00) is scratched.",
        ]
    coach.do("told_starts")
    take(assistant, coach.send())
    assert start_lines_on(assistant.page("day")) == []


@pytest.mark.parametrize(("whose", "minutes"), [("Yours", 20), ("The copy's", 40)])
def test_two_delays_are_one_question(whose, minutes):
    coach, assistant = pair(regatta())
    for hands, heat, by in ((coach, "1", 20), (assistant, "2", 40)):
        hands.do("delay", heat=heat)
        hands.answer(f"{by} min")
    coach.offer("copy.json", copy := assistant.send())
    assert questions(coach) == [
        ("The starts of B, C and D", "Yours: 11:20 to 13:20", "The copy's: 11:40 to 13:40")
    ]
    take(coach, copy, whose)
    times = [heat.race.time for heat in coach.plan.heats]
    assert times == ["10:20", *(f"{hour}:{minutes}" for hour in (11, 12, 13))]


def test_two_results_for_one_race_are_a_question_and_two_told_starts_are_called_again():
    coach, assistant = pair(regatta())
    for hands, place, start in ((coach, "1", "11:10"), (assistant, "2", "11:20")):
        hands.do("raced", heat="1")
        hands.answer("Raced", place1=place)
        move(hands, "B", start)
        hands.do("told_starts")
    coach.offer("copy.json", assistant.send())
    assert questions(coach) == [
        ("B", "Yours: 11:10", "The copy's: 11:20"),
        ("The result of A", "Yours: 1st", "The copy's: 2nd"),
    ]
    coach.tick("B", "Yours")
    coach.tick("The result of A", "The copy's")
    coach.apply()
    assert coach.plan.lineup(1).result.place == 2
    assert start_lines_on(coach.page("day")) == ["B starts at 11:10, not 11:20."]


def test_a_race_that_the_other_side_added_comes_with_its_news():
    coach, assistant = pair(regatta("AB"))
    assistant.do("add_race", heat="1")
    assistant.answer("Add the race", name="X", start="10:30")
    move(coach, "B", "11:10")
    take(coach, assistant.send())
    assert coach.plan.lineup(2).seating == assistant.plan.lineup(2).seating
    assert start_lines_on(coach.page("day")) == ["X is added, at 10:30.", "B starts at 11:10, not 11:00."]


def test_a_day_whose_last_race_to_come_is_scratched_is_over():
    coach, assistant = pair(regatta("AB"))
    coach.mark_raced(1)
    scratch(assistant, "B")
    take(coach, assistant.send())
    assert (day(coach), coach.document.event.over) == ("a", True)


@pytest.mark.parametrize("whose", ["Yours", "The copy's"])
@pytest.mark.parametrize("done", ["raced", "finished"])
def test_a_change_to_what_the_other_side_has_raced_or_finished_is_a_question_that_says_so(done, whose):
    coach, assistant = pair(Plan.of([[eight()]] * 3))
    coach.mark_raced(1) if done == "raced" else coach.do("finish")
    commit_plan(assistant.window, "Swap", edits.swap(assistant.plan, "1R", "2L", 1))
    expected = (coach if whose == "Yours" else assistant).plan.lineup(1).seating
    coach.offer("copy.json", copy := assistant.send())
    assert questions(coach) == [
        (
            f"A change to what was {done} here, in Heat 1",
            "Yours: as raced, with 1R Bob and 2L Cat",
            "The copy's: 1R Cat and 2L Bob",
        )
    ]
    take(coach, copy, whose)
    assert coach.plan.lineup(1).seating == expected
    assert coach.document.event.heats[0].raced_with


def test_someone_who_joins_or_leaves_on_one_side_is_no_change_to_a_heat_that_the_other_has_raced():
    coach, assistant = pair(Plan.of([[eight()]] * 3))
    coach.mark_raced(1)
    raced = coach.plan.lineup(1)
    assistant.do("person", name="Bob")
    assistant.answer("Remove")
    change(assistant, None, name="Ola", weight="70")
    coach.open("copy.json", assistant.send())
    assert (coach.plan.lineup(1), coach.plan.lineup(2).place_of("Bob")) == (raced, None)


@pytest.mark.parametrize("edit", ["weight", "removal"])
def test_a_heat_that_both_have_raced_with_other_people_or_facts_is_a_question(edit):
    coach, assistant = pair(Plan.of([[eight()]] * 3))
    if edit == "weight":
        change(assistant, "Bob", weight="55")
    else:
        assistant.do("person", name="Bob")
        assistant.answer("Remove")
    for hands in (coach, assistant):
        hands.mark_raced(1)
    raced = coach.plan.lineup(1)
    coach.offer("copy.json", copy := assistant.send())
    [(subject, ours, _)] = questions(coach)
    assert subject == "A change to what was raced, in Heat 1"
    assert ours == "Yours: as raced, with " + {"weight": "Bob 85 kg", "removal": "1R Bob"}[edit]
    take(coach, copy)
    assert coach.plan.lineup(1) == raced


def test_to_plan_fewer_heats_than_the_other_side_has_raced_is_a_question():
    coach, assistant = pair(Plan.of([[eight()]] * 4))
    coach.mark_raced(3)
    commit_plan(assistant.window, "Plan", Plan.of(assistant.plan.grid[:2]))
    coach.offer("copy.json", assistant.send())
    assert questions(coach) == [("The heats", "Yours: 4 heats, with 3 raced", "The copy's: 2 heats")]


EDITS = ["weight", "own", "name", "missing", "tick", "swap", "lock", "add", "remove", "rule", "undo"]
EDITS += ["raced", "move", "scratch"] * 2
KEPT = "YZ"
"""The last races are never raced, moved or scratched, so that the day goes on."""


def random_edit(hands, other, whose, rng, people, expected):
    """One change by hand to one of ``people``. ``expected`` gets what must be true of them afterwards.

    ``whose`` is the answer of the ``other`` side to any question.
    """
    members = hands.document.club.members
    if (member := rng.choice(people)) not in members:
        return
    name = members[member].name
    hands.do("heat", heat=str(rng.randint(hands.document.next_heat, len(hands.plan.heats))))
    seats = hands.plan.lineup(hands.window.heat).seating
    race = hands.plan.heats[hands.window.heat - 1].race
    is_spare = race and race.name not in KEPT
    match rng.choice(EDITS):
        case "weight":
            change(hands, name, weight=str(weight := rng.randint(100, 119)))
            expected[member, "weight"] = weight
        case "own":
            change(hands, name, holds_for="event", side=rng.choice(["left", "right"]))
        case "name":
            change(hands, name, name=(called := f"Name {rng.random()}"))
            expected[member, "name"] = called
        case "missing":
            mark_missing(hands, name)
            expected[member, "missing"] = True
        case "tick":
            hands.do("tick", name=name, value=False)
            expected[member, "attendance"] = "no"
        case "swap":
            commit_plan(
                hands.window,
                "Swap",
                edits.swap(hands.plan, *rng.sample(eight().rules.seats, 2), hands.window.heat),
            )
        case "lock" if name in seats.values():
            hands.do("lock", name=name)
        case "add":
            change(hands, None, name=(called := f"{rng.getrandbits(64):x}"), weight="70")
            expected[hands.document.id_of(called), "name"] = called
        case "remove":
            hands.do("person", name=name)
            hands.answer("Remove")
        case "rule":
            hands.do("rules")
            hands.answer("Save", **{rng.choice(["trim", "tolerance"]): str(rng.randint(1, 9))})
        case "raced" if hands.document.next_heat < len(hands.plan.heats) - (len(KEPT) - 1 if race else 0):
            hands.mark_raced(hands.document.next_heat)
            expected[names(hands)[hands.plan.raced - 1], "raced"] = hands
        case "move" if is_spare:
            earliest = max(
                [10, *(int(heat.race.time[:2]) + 1 for heat in hands.plan.heats[: hands.plan.raced])]
            )
            if earliest < 15:
                move(hands, race.name, f"{rng.randint(earliest, 14)}:{rng.choice(['00', '30'])}")
        case "scratch" if is_spare:
            scratch(hands, race.name)
        case "undo":
            # The other side takes a change, which is then undone here.
            change(hands, name, weight="120")
            take(other, hands.send(), whose)
            hands.do("undo")
            expected[member, "weight"] = members[member].weight
    hands.say_not_called()
    assert (hands.window.message, hands.form) == ("", None)
    assert hands.plan == plan_of(hands.document.club, hands.document.event)


@pytest.mark.parametrize("seed", range(45))
def test_after_random_edits_on_both_sides_and_a_swap_in_any_order_both_have_one_event_with_all(seed):
    rng = random.Random(seed)
    coach, assistant = pair([None, Plan.of([[eight()]] * 3), regatta("ABCDEYZ")][min(seed % 4, 2)])
    members = list(coach.document.club.members)
    # In every third run both edit the same people, so that only agreement can be asked for.
    is_shared = seed % 3 == 0
    expected = {}
    sides = [(coach, assistant, "The copy's", members[::2]), (assistant, coach, "Yours", members[1::2])]
    for _ in range(3):
        for hands, other, whose, people in sides:
            for _ in range(rng.randint(0, 4)):
                random_edit(hands, other, whose, rng, members if is_shared else people, expected)
        rng.choice(ORDERS)(coach, assistant)
        assert gist(coach) == gist(assistant)
        assert len(coach.history.season.events) == len(assistant.history.season.events) == 1
        raced = names(coach)[: coach.plan.raced]
        assert all((name, "raced") in expected for name in raced)
        assert all(name in raced for (name, key), by in expected.items() if key == "raced" and by is coach)
        starts = [heat.race.time for heat in coach.plan.heats[coach.plan.raced :] if heat.race]
        assert starts == sorted(starts)
        latest = coach.document.latest
        for (member, key), value in {} if is_shared else expected.items():
            if person := coach.document.club.members.get(member):
                found = (
                    person.name in latest.missing
                    if key == "missing"
                    else getattr(latest.by_name[person.name], key)
                )
                assert found == value
    assert History.from_json(coach.history.to_json().encode(), "stored").document == coach.document
