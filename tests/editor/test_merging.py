"""Copies that go to a second device and back."""

import pytest

from dbpartition.coach import edits, storage
from dbpartition.coach.model.plan import Plan
from dbpartition.editor import copies
from dbpartition.editor.committing import commit_plan
from tests.editor.boats import eight
from tests.editor.club import change, sheet
from tests.editor.hands import Hands
from tests.editor.test_season import make, two_events

OFFER = "leave a boat to mend"


def second_phone(coach, whole=False):
    phone = Hands()
    phone.open("copy.json", coach.send(whole))
    assert phone.plan == coach.plan
    return phone


def pair(saved=None):
    coach = Hands(saved or eight())
    return coach, second_phone(coach)


def take(hands, copy, whose="Yours"):
    """Every question gets the same side's answer."""
    hands.offer("copy.json", copy)
    while questions := hands.proposal.open_questions:
        key = {"Yours": "ours", "The copy's": "theirs"}[whose]
        hands.do("line", key=questions[0].key, value=key if key in questions[0].options else "keep")
    hands.apply()


def at_once(coach, assistant):
    ours, theirs = coach.send(), assistant.send()
    take(coach, theirs)
    take(assistant, ours, "The copy's")


def coach_first(coach, assistant):
    take(coach, assistant.send())
    take(assistant, coach.send(), "The copy's")


def assistant_first(coach, assistant):
    take(assistant, coach.send(), "The copy's")
    take(coach, assistant.send())


ORDERS = [at_once, coach_first, assistant_first]


def mark_missing(hands, name, button="Only mark"):
    hands.do("missing", name=name)
    hands.answer(button)


def gist(hands):
    """All but the order of lists, and what the planner found."""
    return (
        hands.document.event.title,
        hands.plan.raced,
        [
            (
                boat.race,
                boat.seating,
                boat.by_name,
                set(boat.missing),
                boat.previous,
                boat.rules.model_copy(
                    update={"bench": set(boat.rules.bench), "empty": set(boat.rules.empty)}
                ),
            )
            for _, _, boat in hands.plan.lineups()
        ],
    )


@pytest.mark.parametrize("swap", ORDERS)
def test_two_weights_and_two_no_shows_end_in_one_event_with_all_four_and_an_offer_of_repair(swap):
    coach, assistant = pair()
    change(coach, "Ann", weight="90")
    change(assistant, "Bob", weight="86")
    mark_missing(coach, "Cat")
    mark_missing(assistant, "Dan")
    swap(coach, assistant)
    expected = edits.mark_told(eight())
    for name, weight, missing in (("Ann", 90, "Cat"), ("Bob", 86, "Dan")):
        expected = edits.mark_missing(edits.set_weight(expected, name, weight), missing)
    for hands in (coach, assistant):
        assert len(hands.history.season.events) == 1
        lineup = hands.plan.lineup(1)
        assert lineup.replace(missing=tuple(sorted(lineup.missing))) == expected
        assert OFFER in hands.page("boat")
    coach.do("repair")
    assert (coach.plan.lineup(1).place_of("Ivy") is not None, OFFER in coach.page("boat")) == (True, False)


@pytest.mark.parametrize("whose", ["Yours", "The copy's"])
def test_two_repairs_are_a_question_and_either_answer_keeps_both_no_shows(whose):
    coach, assistant = pair()
    mark_missing(coach, "Cat", "Repair the boat")
    mark_missing(assistant, "Dan", "Repair the boat")
    chosen = (coach if whose == "Yours" else assistant).plan.lineup(1).seating
    coach.offer("copy.json", copy := assistant.send())
    assert [line.text for line in coach.proposal.open_questions] == ["The boat"]
    take(coach, copy, whose)
    lineup = coach.plan.lineup(1)
    assert lineup.seating == {place: name for place, name in chosen.items() if name not in ("Cat", "Dan")}
    assert (set(lineup.missing), OFFER in coach.page("boat")) == ({"Cat", "Dan"}, True)


def test_she_chooses_only_where_both_changed_the_same_fact_and_is_not_asked_again():
    coach, assistant = pair()
    change(coach, "Ann", weight="90", side="either")
    change(assistant, "Ann", weight="91", gender="female", name="Anna")
    coach.offer("copy.json", copy := assistant.send())
    [question] = coach.proposal.open_questions
    assert list(question.options.values()) == ["Yours: 90 kg", "The copy's: 91 kg"]
    take(coach, copy)
    anna = coach.plan.lineup(1).find("Anna")
    assert (anna.weight, anna.side, anna.gender, coach.plan.lineup(1).seats["1L"]) == (
        90,
        "either",
        "female",
        "Anna",
    )
    coach.offer("copy.json", copy)
    assert coach.proposal.lines == {}
    assistant.open("copy.json", coach.send())
    assert assistant.plan == coach.plan


def test_an_old_copy_undoes_nothing_unless_it_is_to_replace_the_event():
    coach = Hands(eight())
    old = coach.send()
    change(coach, "Ann", weight="90")
    coach.do("bench", name="Bob")
    now = coach.plan
    coach.open("old.json", old)
    assert coach.plan == now
    coach.offer("old.json", old)
    coach.do("purpose", value="replace")
    coach.apply()
    assert (coach.plan.lineup(1).seating, coach.people("weight")["Ann"]) == (eight().seating, 90)


def test_a_copy_brings_its_base_to_a_device_that_has_undone_sending_it():
    coach = Hands(eight())
    coach.do("lock", name="Ann")
    assistant = second_phone(coach)
    coach.do("undo")
    change(assistant, "Bob", weight="86")
    coach.open("copy.json", assistant.send())
    assert (coach.people("locked_seat")["Ann"], coach.people("weight")["Bob"]) == (None, 86)


def test_two_assistants_each_bring_their_own_change():
    coach, first = pair()
    change(coach, "Ann", weight="90")
    second = second_phone(coach)
    change(first, "Bob", weight="86")
    change(second, "Cat", weight="77")
    for assistant in (second, first):
        coach.open("copy.json", assistant.send())
    assert list(coach.people("weight").values())[:3] == [90, 86, 77]


def test_someone_who_was_removed_on_one_side_and_changed_on_the_other_is_asked_about():
    coach, assistant = pair()
    for name in ("Bob", "Cat"):
        assistant.do("person", name=name)
        assistant.answer("Remove")
    change(coach, "Cat", weight="77")
    coach.offer("copy.json", assistant.send())
    assert coach.lines() == ["Bob"]
    coach.tick("Cat was removed", "A member")
    coach.apply()
    assert ("Bob" in coach.people("name"), coach.people("weight")["Cat"]) == (False, 77)


def test_people_with_unknown_ids_go_by_name_and_are_known_from_then_on():
    coach = Hands()
    assistant = Hands()
    for hands in (coach, assistant):
        hands.open("club.csv", sheet())
    change(assistant, "Ada Fenwold", name="Ada Fenwolde")
    coach.do("seat")
    assistant.offer("copy.json", coach.send())
    assistant.tick("Ada Fenwold is Ada Fenwolde")
    assistant.tick("Ada Fenwolde", "The copy's")
    assistant.apply()
    assert (len(assistant.history.season.clubs), assistant.plan.saved.seating) == (
        1,
        coach.plan.saved.seating,
    )
    change(assistant, "Bram Ostrel", name="Zed", weight="80")
    coach.open("copy.json", assistant.send())
    assert coach.people("weight") == assistant.people("weight")
    assert coach.plan.saved.seating == assistant.plan.saved.seating


@pytest.mark.parametrize("swap", ORDERS)
def test_a_guest_whom_both_have_added_is_one_person(swap):
    coach, assistant = pair()
    change(coach, None, name="Ola", weight="70")
    change(assistant, None, name="Ola", gender="female")
    swap(coach, assistant)
    assert gist(coach) == gist(assistant)
    assert (coach.people("weight")["Ola"], coach.people("gender")["Ola"]) == (70, "female")


@pytest.mark.parametrize("swap", ORDERS)
@pytest.mark.parametrize("who", ["Bob", None])
def test_two_people_who_have_come_to_one_name_are_told_apart_and_block_nothing(who, swap):
    coach, assistant = pair()
    change(coach, "Ann", name="Zed")
    change(assistant, who, name="Zed", weight="77")
    coach.offer("copy.json", assistant.send())
    assert "Two people would be called Zed" in coach.page("proposal")
    swap(coach, assistant)
    weights = coach.people("weight")
    assert {weights["Zed"], weights["Zed (2)"]} == {eight().find("Ann").weight, 77}
    assert gist(coach) == gist(assistant)


@pytest.mark.parametrize("what", ["weight", "seat"])
def test_copies_that_crossed_ask_again_for_as_long_as_each_coach_keeps_her_own(what):
    coach, assistant = pair()
    for hands, weight, place in ((coach, "90", "2L"), (assistant, "91", "3L")):
        if what == "weight":
            change(hands, "Ann", weight=weight)
        else:
            commit_plan(hands.window, "Move", edits.put(hands.plan, "Ann", place))
    change(assistant, "Bob", weight="86")
    for weight in range(87, 90):
        for hands, copy in ((assistant, coach.send()), (coach, assistant.send())):
            hands.offer("copy.json", copy)
            assert len(hands.proposal.open_questions) == 1
            take(hands, copy)
        assert coach.people("weight")["Bob"] == weight - 1
        change(assistant, "Bob", weight=str(weight))
    at_once(coach, assistant)
    assert gist(coach) == gist(assistant)


def test_to_refuse_a_removal_keeps_her_seat_her_tick_and_her_lock():
    coach = Hands(eight())
    coach.do("lock", name="Ann")
    assistant = second_phone(coach)
    before = coach.plan.lineup(1)
    assistant.do("person", name="Ann")
    assistant.answer("Remove")
    assistant.do("lock", name="Bob")
    coach.offer("copy.json", assistant.send())
    coach.tick("Ann", False)
    assert coach.lines() == ["Bob: as usual → locked at 1R"]
    coach.apply()
    after = coach.plan.lineup(1)
    assert (after.seating, after.previous, after.find("Ann")) == (
        before.seating,
        before.previous,
        before.find("Ann"),
    )
    assistant.open("copy.json", coach.send())
    assert gist(assistant) == gist(coach)


def test_a_repair_is_offered_in_each_event_that_a_merge_leaves_short_whichever_was_on_show():
    coach = two_events()
    assistant = second_phone(coach)
    assistant.do("person", name="Ann")
    assistant.answer("Remove")
    make(coach, "practice", "Tuesday")
    coach.open("copy.json", assistant.send())
    for title, is_offered in (("Spring", True), ("Tuesday", False)):
        coach.go_to(title)
        assert (OFFER in coach.page("boat")) == is_offered


def test_heats_that_one_side_planned_get_the_others_rules():
    coach, assistant = pair()
    commit_plan(coach.window, "Plan", Plan.of([[eight()]] * 3))
    commit_plan(assistant.window, "Rules", edits.update_rules(assistant.plan, trim=10))
    assistant.do("aside", name="Bob")
    coach_first(coach, assistant)
    assert gist(coach) == gist(assistant)
    boats = [(boat.rules.trim, boat.rules.bench, boat.place_of("Bob")) for _, _, boat in coach.plan.lineups()]
    assert boats == [(10, ("Bob",), None)] * 3


def test_heats_that_one_side_planned_get_the_others_no_show():
    coach, assistant = pair()
    commit_plan(coach.window, "Plan", Plan.of([[eight()]] * 3))
    mark_missing(assistant, "Bob")
    coach_first(coach, assistant)
    assert gist(coach) == gist(assistant)
    assert [(boat.missing, boat.place_of("Bob")) for _, _, boat in coach.plan.lineups()] == [
        (("Bob",), None)
    ] * 3


def test_another_unit_is_no_change():
    coach, assistant = pair()
    assistant.do("unit", unit="lb")
    change(assistant, "Bob", weight="190")
    assistant.do("aside", name="Cat")
    coach.offer("copy.json", assistant.send())
    assert coach.lines() == [
        "Bob: 85 kg → 86.18 kg",
        "Cat: may race → set aside",
        "The boat: 2L Cat → 2L empty",
    ]
    coach.apply()
    assistant.offer("copy.json", coach.send())
    assert assistant.proposal.lines == {}


def test_a_copy_of_all_the_work_merges_each_event_or_replaces_everything():
    coach = two_events()
    assistant = second_phone(coach, whole=True)
    make(assistant, "practice", "Tuesday")
    assistant.go_to("Spring")
    assistant.do("bench", name="Bob")
    coach.with_event("Delete")
    change(coach, "Ann", weight="90")
    coach.offer("copy.json", copy := assistant.send(whole=True))
    assert coach.lines(ticked=False) == ["A new event: Summer (was deleted here)"]
    coach.apply()
    assert [event.title for event in coach.history.season.events] == ["Tuesday", "Spring"]
    assert (coach.plan.lineup(2).place_of("Bob"), coach.people("weight")["Ann"]) == (None, 90)
    assistant.offer("copy.json", coach.send(whole=True))
    assert assistant.lines(ticked=False) == ["Delete Summer"]
    coach.offer("copy.json", copy)
    coach.do("purpose", value="replace")
    coach.apply()
    assert (coach.history.season.events, coach.plan) == (assistant.history.season.events, assistant.plan)


def test_an_events_copy_is_a_plan_for_the_commands_and_holds_no_other_event():
    coach = two_events()
    coach.send(whole=True)
    assert storage.load("copy.json", coach.send()) == coach.plan.saved
    assert b"Spring" not in coach.send()


@pytest.mark.parametrize(
    ("whole", "damage", "message"),
    [
        (True, lambda data: data[:-50], "damaged or cut short"),
        (True, lambda data: data.replace(b"92.0", b"29.0"), "damaged or cut short"),
        (False, lambda data: data.replace(b"92.0", b"29.0"), "has been changed"),
        (False, lambda data: data[:-50], "not valid JSON"),
        (True, lambda data: data.replace(b'"format": 3', b'"format": 4'), "upgrade"),
    ],
)
def test_a_damaged_copy_is_said_to_be(whole, damage, message):
    coach = two_events()
    coach.offer("copy.json", damage(coach.send(whole)))
    assert message in coach.window.message
    assert coach.window.message.endswith("Your work is unchanged.")


def test_an_undo_after_sending_a_copy_is_a_change_that_the_returned_copy_does_not_revert():
    coach, assistant = pair()
    mark_missing(coach, "Cat")
    take(assistant, coach.send())
    coach.do("undo")
    change(assistant, "Bob", weight="86")
    coach.offer("copy.json", assistant.send())
    assert coach.lines() == ["Bob: 85 kg → 86 kg"]
    assistant.open("copy.json", coach.send())
    assert assistant.plan.lineup(1).missing == ()


def test_a_merge_that_is_undone_can_be_made_again():
    coach, assistant = pair()
    change(assistant, "Bob", weight="86")
    coach.open("copy.json", copy := assistant.send())
    coach.do("undo")
    coach.offer("copy.json", copy)
    assert coach.lines() == ["Bob: 85 kg → 86 kg"]


def back_up_often(hands):
    for number in range(copies.MOST_VERSIONS + 1):
        change(hands, "Ivy", weight=str(76 + number))
        hands.send(whole=True)


def test_many_backups_on_both_sides_lose_no_base():
    coach, assistant = pair()
    change(coach, "Ann", weight="90")
    take(assistant, coach.send())
    change(coach, "Ann", weight="92")
    for hands in (coach, assistant):
        back_up_often(hands)
    coach.offer("copy.json", assistant.send())
    assert coach.proposal.lines == {}


def test_an_events_copy_holds_no_weight_of_someone_who_was_removed():
    coach, assistant = pair()
    change(coach, "Ivy", weight="77.31")
    change(coach, "Ivy", holds_for="event", weight="78.31")
    assert b"77.31" in coach.send()
    coach.do("person", name="Ivy")
    coach.answer("Remove")
    copy = coach.send()
    assert (b"77.31" in copy, b"78.31" in copy) == (False, False)
    assistant.offer("copy.json", copy)
    assert assistant.lines() == ["Ivy"]


@pytest.mark.parametrize(("is_the_same", "events"), [(True, 1), (False, 2)])
def test_an_event_that_both_made_by_one_name_is_offered_as_one_and_known_from_then_on(is_the_same, events):
    coach, assistant = Hands(eight()), Hands(eight())
    for hands in (coach, assistant):
        hands.do("title", value="Sat")
    coach.offer("copy.json", assistant.send())
    coach.tick("Sat is your Sat", is_the_same)
    coach.apply()
    assistant.do("aside", name="Ivy")
    coach.offer("copy.json", assistant.send())
    assert (coach.lines(), len(coach.history.season.events)) == (["Ivy: may race → set aside"], events)


@pytest.mark.parametrize("whose", ["Yours", "The copy's"])
def test_boats_between_which_someone_has_moved_are_one_question(whose):
    seats = eight().seating
    fronts = {place: name for place, name in seats.items() if place < "3"}
    backs = {place: name for place, name in seats.items() if place > "3"}
    coach, assistant = pair(Plan.of([[eight().reseated(fronts), eight().reseated(backs)]]))
    ann = {"name": "Ann", "place": "1L", "boat": "1"}
    coach.do("drop", source=ann, target={"name": "Eve", "place": "3L", "boat": "2"})
    assistant.do("drop", source=ann, target={"name": "Cat", "place": "2L", "boat": "1"})
    chosen = [boat.seating for boat in (coach if whose == "Yours" else assistant).plan.grid[0]]
    coach.offer("copy.json", copy := assistant.send())
    assert [line.text for line in coach.proposal.lines.values()] == ["Heat 1, boats 1 and 2"]
    take(coach, copy, whose)
    assert [boat.seating for boat in coach.plan.grid[0]] == chosen


def test_a_second_boat_in_the_copy_is_one_line():
    coach, assistant = pair(Plan.of([[eight()]]))
    seats = eight().seating
    halves = [
        {place: name for place, name in seats.items() if (place < "3") == is_front}
        for is_front in (True, False)
    ]
    commit_plan(assistant.window, "Plan", Plan.of([[eight().reseated(half) for half in halves]]))
    coach.offer("copy.json", assistant.send())
    assert coach.lines() == ["Heat 1: 1 boat → 2 boats"]
    coach.apply()
    assert [boat.seating for boat in coach.plan.grid[0]] == halves


def test_a_heat_that_both_have_added_with_other_seats_is_a_question():
    coach, assistant = pair(Plan.of([[eight()]]))
    for hands, second in ((coach, eight()), (assistant, edits.swap(eight(), "1L", "2L"))):
        commit_plan(hands.window, "Plan", Plan.of([[hands.plan.lineup(1)], [second]]))
    coach.offer("copy.json", assistant.send())
    assert [line.text for line in coach.proposal.open_questions] == ["Heat 2"]
