"""Calls in the editor: each boat's own, across boats, and never withdrawn behind the coach's back."""

import pytest

from dbpartition.coach import edits, sheets, storage
from dbpartition.coach.calls import call_lines
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.sheets.gathering import gather
from dbpartition.editor.uploads import Purpose
from tests.editor.boats import eight, two_boats
from tests.editor.crew import Crew, boats_on, lines_on
from tests.editor.hands import Hands

OFFER = "is here, and has no seat"


def lines(hands):
    return lines_on(hands.page("boat"))


def without(hands, name):
    hands.do("missing", name=name)
    hands.answer("Repair the boat")


def move(hands, name, place, boat=1):
    hands.do("drop", source={"name": name}, target={"place": place, "boat": str(boat)})


def followed(crew, hands):
    for boat, called in lines(hands).items():
        for line in called:
            crew.hear(line, boat)
    return crew.seats


def practice(coming, size=12):
    """In boats of three rows, and told to the crew. P0 and P1 can steer."""
    rows = (f"P{n},{70 + n % 3},either,{'steer' if n < 2 else ''}" for n in range(size))
    hands = Hands()
    hands.open("club.csv", "\n".join(["name,weight (kg),side,role", *rows]))
    hands.do("new_practice")
    hands.answer("Make it", coming=False)
    hands.do("rules")
    hands.answer("Save", rows=3, tolerance="100")
    for number in range(coming):
        hands.do("tick", name=f"P{number}", value=True)
    hands.do("heats")
    hands.answer("Plan")
    hands.do("export", kind="txt")
    return hands


def test_each_boat_is_told_on_its_own():
    hands = Hands(two_boats())
    without(hands, "A2")
    without(hands, "B2")
    assert hands.form is None
    before = lines(hands)
    assert before.keys() == {1, 2}
    hands.do("told", boat="1")
    assert lines(hands) == {2: before[2]}


def test_a_line_across_boats_is_in_both_and_is_told_once():
    hands = Hands(two_boats())
    move(hands, "A1", "2R", boat=2)
    move(hands, "B1", "1R", boat=2)
    across = "A1 (boat 1, 1L) to boat 2, 2R; B4 (boat 2, 2R) to boat 1, 1L."
    own = "Swap B1 (1L) with B2 (1R)."
    assert {boat: sorted(called) for boat, called in lines(hands).items()} == {1: [across], 2: [across, own]}
    hands.do("told", boat="1")
    assert lines(hands) == {2: [own]}


@pytest.mark.parametrize(
    "change",
    [
        lambda hands: without(hands, "Gus"),
        lambda hands: hands.do("seat"),
        lambda hands: hands.do("undo"),
        lambda hands: move(hands, "Cat", "2L"),
        lambda hands: hands.do("bench", name="Cat"),
    ],
    ids=["repair", "seat", "undo", "swap back", "bench"],
)
@pytest.mark.parametrize("is_called", [True, False])
def test_a_change_to_a_line_asks_whether_it_was_called(change, is_called):
    hands = Hands(eight())
    move(hands, "Cat", "4R")
    swapped = hands.plan.lineup(1).seating
    change(hands)
    assert hands.form.title == "Was this line called?"
    assert "Swap Cat (2L) with Hal (4R)." in hands.form.hint
    hands.answer("Called" if is_called else "Not called")
    assert hands.plan.lineup(1).previous == (swapped if is_called else eight().seating)


def test_only_the_ticked_lines_count_as_called():
    hands = Hands(eight())
    move(hands, "Cat", "4R")
    move(hands, "Bob", "2R")
    assert hands.form is None
    hands.do("seat")
    [key] = [field.key for field in hands.form.fields if "Bob" in field.label]
    hands.answer("Called", **{key: False})
    assert hands.plan.lineup(1).previous == edits.put(eight(), "Cat", "4R").seating


def test_a_rename_and_filling_an_emptied_seat_ask_nothing():
    hands = Hands(eight())
    hands.do("bench", name="Bob")
    move(hands, "Ivy", "1R")
    hands.do("person", name="Ivy")
    hands.answer("Save", name="Iva")
    assert (hands.form, lines(hands)) == (None, {1: ["Bob (1R) steps out; reserve Iva in at 1R."]})


@pytest.mark.parametrize("has_looked", [True, False])
def test_lines_of_a_later_heat_are_asked_about_only_if_they_have_been_on_show(has_looked):
    hands = Hands(Plan.of([[eight()]] * 2))
    without(hands, "Bob")
    hands.do("told", boat="1")
    if has_looked:
        hands.do("view", view="share")
        hands.do("view", view="boat")
    without(hands, "Gus")
    assert bool(hands.form) == has_looked


def test_a_merge_that_would_withdraw_a_line_asks_too():
    ours = Hands(eight())
    copy = ours.send(whole=True)
    move(ours, "Cat", "4R")
    ours.offer("copy.json", copy)
    ours.do("purpose", value=Purpose.REPLACE)
    ours.do("apply")
    ours.answer("Called")
    assert ours.plan.lineup(1).seating == eight().seating
    assert lines(ours) == {1: ["Swap Cat (4R) with Hal (2L)."]}


@pytest.mark.parametrize("saved", [eight(), Plan.of([[eight()]] * 2)], ids=["one boat", "a day"])
def test_a_reserve_takes_the_place_of_whoever_is_benched(saved):
    hands = Hands(saved)
    hands.do("bench", name="Bob")
    hands.do("repair")
    assert hands.plan.lineup(1).place_of("Ivy")
    assert [bool(boat.place_of("Bob")) for _, _, boat in hands.plan.lineups()][1:] in ([], [True])
    assert "Bob" not in hands.plan.lineup(1).seating.values()
    hands.do("back", name="Bob")
    assert not hands.plan.lineup(1).find("Bob").must_rest


@pytest.mark.parametrize("answer", ["Not called", "Called"])
def test_a_borrowed_steer_goes_back_when_the_other_turns_up(answer):
    planned = edits.update_person(two_boats(tolerance=12, reserves=0), "B3", can_steer=True)
    hands = Hands(planned)
    seats = boats_on(hands.page("boat"))
    without(hands, "A0")
    assert hands.plan.lineup(1).steer in ("B0", "B3")
    hands.do("present", name="A0")
    hands.answer(answer)
    assert boats_on(hands.page("boat")) == seats
    assert bool(lines(hands)) == (answer == "Called")


def test_everyone_is_told_where_to_go_as_a_practice_grows_and_shrinks():
    hands = practice(coming=7)
    crew = Crew(boats_on(hands.page("boat")))
    for name in ("P7", "P8", "P9"):
        hands.do("tick", name=name, value=True)
    hands.do("give_seat", name="P9")
    assert {boat for boat, _ in boats_on(hands.page("boat")).values()} == {1, 2}
    assert "steps out" not in hands.page("boat")
    assert followed(crew, hands) == boats_on(hands.page("boat"))

    hands.do("handed_out")
    hands.do("heats")
    hands.answer("Plan", boats="1")
    assert "(boat 2, " in hands.page("boat")
    assert storage.load("copy.json", storage.to_json(hands.plan).encode()) == hands.plan
    assert followed(crew, hands) == boats_on(hands.page("boat"))


def test_those_in_the_rows_that_a_smaller_boat_lacks_are_called():
    hands = Hands(eight())
    hands.do("rules")
    hands.answer("Save", rows=3)
    assert sorted(lines(hands)[1]) == ["Gus (4L) steps out.", "Hal (4R) steps out."]
    assert call_lines(hands.plan.lineup(1))[2:] == ["Everyone else stays."]


def test_a_no_show_is_stored_before_the_repair_starts_and_is_one_step_with_it():
    hands = Hands(eight())
    run, stored = hands.run, []

    async def watched(*arguments):
        stored.append(type(hands.history).from_json(hands.history.to_json().encode(), "work").document.plan)
        return await run(*arguments)

    hands.run = watched
    without(hands, "Bob")
    assert stored[0].lineup(1).missing == ("Bob",)
    assert [step.label for step in hands.history.steps[-2:]] == ["Open", "Repair without Bob"]


def test_whoever_is_ticked_late_is_offered_a_seat_in_the_roster_and_is_not_blamed_on_their_side():
    hands = practice(coming=5)
    hands.do("tick", name="P5", value=True)
    assert OFFER in hands.page("roster")
    assert "Sides or rules" not in hands.page("boat")
    hands.do("view", view="roster")
    hands.do("give_seat", name="P5")
    assert (hands.window.view, OFFER in hands.page("roster")) == ("boat", False)
    assert hands.plan.lineup(1).place_of("P5")


def test_to_mark_a_later_heat_as_raced_asks_about_those_before_it():
    hands = Hands(Plan.of([[eight()]] * 5, raced=1))
    hands.do("raced", heat="4")
    assert (hands.plan.raced, "Heat 2 and Heat 3" in hands.form.hint) == (1, True)
    hands.answer("Mark them all")
    assert hands.plan.raced == 4


@pytest.mark.parametrize("raced", [0, 1])
def test_planning_again_leaves_the_heats_before_the_one_on_show(raced):
    hands = Hands(Plan.of([[eight()]] * 3, raced=raced))
    first = hands.plan.heats[0]
    hands.do("heat", heat="2")
    hands.do("lock", name="Hal")
    hands.do("heats")
    hands.answer("Plan")
    assert (hands.form, hands.plan.raced, hands.plan.heats[0]) == (None, raced, first)
    assert [hands.plan.lineup(heat).place_of("Hal") for heat in (2, 3)] == ["4R", "4R"]
    # Ivy has sat out the first heat, which counts.
    assert hands.plan.races["Ivy"] == 2


def test_a_lock_in_a_later_heat_does_not_bind_the_first_when_that_is_planned_again():
    hands = Hands(Plan.of([[eight()]] * 2))
    hands.do("heat", heat="2")
    hands.do("lock", name="Hal")
    hands.do("heats")
    hands.answer("Plan", first=1)
    assert [hands.plan.lineup(heat).find("Hal").locked_seat for heat in (1, 2)] == [None, "4R"]


@pytest.mark.parametrize(("drop", "words"), [(edits.bench, "reserve"), (edits.sit_out, "not racing")])
def test_whoever_is_dropped_from_a_heat_is_marked_on_their_own_page(drop, words):
    plan = drop(edits.mark_told(Plan.of([[eight()]] * 2)), "Bob", heat=2)
    people = gather(plan).people
    assert [str(turn) for turn in people["Bob"]] == ["row 1, right", f"{words} (changed)"]
    assert [str(turn) for turn in people["Ivy"]] == ["reserve", "reserve"]
    assert f"Heat 2: {words} (changed)" in sheets.render(plan, "html", sheets.Options()).decode()
    assert f"{words} (changed)" in sheets.render(plan, "csv", sheets.Options(show="people")).decode()
    assert "Out*" in sheets.render(plan, "csv", sheets.Options(show="day")).decode()


def test_a_boat_is_repaired_while_the_people_of_one_that_was_taken_off_have_yet_to_be_told():
    hands = Hands(edits.mark_told(two_boats()))
    hands.do("heats")
    hands.answer("Plan", heats="2", boats="1")
    absent = hands.plan.lineup(1).paddlers[0]
    hands.do("missing", name=absent)
    hands.answer("Repair the boat")
    hands.say_not_called()
    assert (hands.window.message, len(hands.plan.lineup(1).paddlers)) == ("", 6)
    assert not hands.plan.lineup(1).place_of(absent)
