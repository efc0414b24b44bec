"""Copies that go to a second device and back."""

import random

import pytest

from dbpartition.coach import edits, storage
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.viewing import plan_of
from dbpartition.editor.history import History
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


def test_a_rename_to_a_name_that_is_taken_here_is_refused_until_it_is_unticked():
    coach, assistant = pair()
    change(coach, "Ann", name="Zed")
    change(assistant, "Bob", name="Zed")
    coach.offer("copy.json", assistant.send())
    coach.do("apply")
    assert "called Zed already" in coach.window.message
    coach.tick("Bob → Zed", False)
    coach.apply()


def test_heats_that_one_side_planned_get_the_others_no_show():
    coach, assistant = pair()
    coach.window.change("Plan", Plan.of([[eight()]] * 3))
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
    assistant.do("bench", name="Cat")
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
    coach.do("delete_event", event=coach.document.event.id)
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


def random_edit(hands, rng, people, expected):
    """One change by hand to one of ``people``. ``expected`` gets what must be true of them afterwards."""
    members = hands.document.club.members
    if (member := rng.choice(people)) not in members:
        return
    name = members[member].name
    hands.do("heat", heat=str(rng.randint(hands.document.next_heat, len(hands.plan.heats))))
    seats = hands.plan.lineup(hands.window.heat).seating
    match rng.choice(
        ["weight", "own", "name", "missing", "tick", "swap", "lock", "add", "remove", "rule", "raced"]
    ):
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
            hands.window.change(
                "Swap", edits.swap(hands.plan, *rng.sample(eight().rules.seats, 2), hands.window.heat)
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
        case "raced" if hands.document.next_heat < len(hands.plan.heats):
            hands.do("raced", heat=str(hands.document.next_heat))
    assert (hands.window.message, hands.form) == ("", None)
    assert hands.plan == plan_of(hands.document.club, hands.document.event)


@pytest.mark.parametrize("seed", range(36))
def test_after_random_edits_on_both_sides_and_a_swap_in_any_order_both_have_one_event_with_all(seed):
    rng = random.Random(seed)
    coach, assistant = pair(Plan.of([[eight()]] * 3) if seed % 2 else None)
    members = list(coach.document.club.members)
    # In every third run both edit the same people, so that only agreement can be asked for.
    is_shared = seed % 3 == 0
    expected = {}
    for _ in range(3):
        for hands, people in ((coach, members[::2]), (assistant, members[1::2])):
            for _ in range(rng.randint(0, 4)):
                random_edit(hands, rng, members if is_shared else people, expected)
        rng.choice(ORDERS)(coach, assistant)
        assert gist(coach) == gist(assistant)
        assert len(coach.history.season.events) == len(assistant.history.season.events) == 1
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
