import pytest

from dbpartition.coach.model.people import Person
from dbpartition.core.errors import InputError
from tests.editor.boats import eight
from tests.editor.hands import Hands


def choose(hands, label):
    [field] = hands.form.fields
    [key] = [key for key, words in field.options.items() if words.startswith(label)]
    hands.answer("Read the file", answer=key)


def test_each_question_is_a_choice_and_the_answers_add_up():
    hands = Hands()
    hands.open("club.csv", b"name,weight,Injured side\nAl,105,left\nBo,110,\n")
    assert "--" not in hands.form.hint
    with pytest.raises(InputError, match="Choose one"):
        hands.answer("Read the file")
    choose(hands, "The side that they cannot paddle")
    choose(hands, "Pounds")
    hands.apply()
    assert hands.people("side") == {"Al": "right", "Bo": "either"}
    assert hands.window.document.latest.unit == "lb"


def test_a_column_gets_another_meaning_from_its_menu():
    hands = Hands()
    hands.offer("club.csv", b"name,weight (kg),Race day\nAl,70,68\nBo,80,79\n")
    hands.do("reread")
    [key] = [field.key for field in hands.form.fields if field.label == "Race day"]
    hands.answer("Read the file", **{key: "weight"})
    assert hands.lines() == ["Al: 68 kg", "Bo: 79 kg"]
    hands.do("reread")
    hands.answer("Start afresh")
    hands.apply()
    assert hands.people("weight") == {"Al": 70, "Bo": 80}


def test_answers_join_the_open_roster_and_leave_its_seats_and_weights():
    hands = Hands(eight())
    poll = b",Sat 6,Sun 7\nAnn,OK,\nBob,,OK\nZoe,OK,OK\n"
    hands.open("poll.csv", poll)
    choose(hands, "Sat 6")
    assert "Ann" not in hands.lines()
    assert "so not seated: Zoe" in hands.page("proposal")
    hands.do("reread")
    hands.answer("Start afresh")
    choose(hands, "Sun 7")
    hands.apply()
    assert [name for name, said in hands.people("attendance").items() if said != "no"] == ["Bob"]
    assert hands.people("weight") == {person.name: person.weight for person in eight().people}
    assert hands.plan.lineup(1).seating == eight().seating


def test_a_chart_of_several_races_opens_with_the_seat_of_someone_who_has_left_empty():
    hands = Hands(eight())
    hands.open("day.csv", b"Seat,Heat 1,Heat 2\n1L,Ann,Ann\n1R,Bob,Zoe Hart\n2L,Cat,Cat\n2R,Dan,Bob\n")
    choose(hands, "Heat 2")
    hands.apply()
    assert hands.plan.lineup(1).seating == {"1L": "Ann", "2L": "Cat", "2R": "Bob"}
    assert hands.people("weight")["Ann"] == 92


@pytest.mark.parametrize(
    ("content", "weights"),
    [(b"name,side\nAnn,left\n", eight().people), (b"name\nZoe\n", [Person(name="Zoe")])],
)
def test_a_roster_without_weights_is_no_list_of_answers(content, weights):
    hands = Hands(eight())
    hands.offer("new.csv", content)
    if hands.proposal.open_questions:
        hands.tick("Most of its people", "It is another club")
    hands.apply()
    assert hands.people("weight") == {person.name: person.weight for person in weights}
    assert set(hands.people("attendance").values()) == {"confirmed"}
