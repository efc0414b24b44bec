"""A slip in a weight is asked about wherever it is typed, and a true one can be confirmed."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest

from tests.editor.boats import eight
from tests.editor.hands import Hands


def roster(cell, heading="weight (kg)", others=(60, 66, 70, 75, 81)):
    rows = [f"P{number},{weight}" for number, weight in enumerate(others)]
    return "\n".join([f"name,{heading}", *rows, f"Ada Fenwold,{cell}"])


@pytest.fixture
def weight(command):
    def of_ada(line):
        status, out, error = command(*shlex.split(line), "--format", "json")
        return error if status else json.loads(out)["people"][-1]["weight"]

    return of_ada


@pytest.mark.parametrize(
    ("content", "answers"),
    [
        (roster("16.5"), [61.5, 16.5]),
        (roster("16.5 kg", "weight"), [61.5, 16.5]),
        (roster("37", others=(60, 70, 72, 75, 81)), [73, 37]),
        (roster("165"), [74.84, 165]),
        (roster("135", others=(58, 60, 62, 66, 70)), [61.23, 135]),
        (roster("61", "weight (lb)", (130, 150, 170)), [134.48, 61]),
    ],
)
@pytest.mark.parametrize("line", ["roster club.csv", "seat club.csv", "seat names.csv --roster club.csv"])
def test_a_cell_stops_the_command_and_each_answer_is_taken(weight, content, answers, line):
    Path("club.csv").write_text(content)
    Path("names.csv").write_text("name\nP0\nAda Fenwold")
    asked = weight(line)
    assert re.search(r"club.csv, row \d: .* unusual weight for Ada Fenwold", asked)
    assert [weight(f"{line} {option}") for option in re.findall(r'--weight ".*?"', asked)] == answers


def test_juniors_are_usual_among_juniors(weight):
    Path("club.csv").write_text(roster("28", others=(31, 35, 38, 42, 50)))
    assert weight("roster club.csv") == 28


def test_a_rules_file_answers_for_good_and_a_first_name_will_do(weight):
    Path("club.csv").write_text(roster("155"))
    Path("rules.yml").write_text("weight: {ada: 155 checked}")
    assert weight("seat club.csv --rules rules.yml") == 155


@pytest.mark.parametrize(
    "line",
    [
        "roster club.csv --weight 'Ada={}'",
        "seat club.csv --weight 'Ada={}'",
        "practice club.csv --arrive 'Ola={} left'",
    ],
)
def test_an_option_is_asked_about_too(command, line):
    Path("club.csv").write_text(roster("61.5"))
    assert 'write "16.5kg checked"' in command(*shlex.split(line.format("16.5kg")))[2]
    status, out, _ = command(*shlex.split(line.format("16.5kg checked")))
    assert (status, "16.5" in out) == (0, True)


@pytest.mark.parametrize("typed", ["16.5", "16,5 kg"])
@pytest.mark.parametrize("answer", [61.5, 16.5])
def test_the_editor_asks_before_it_takes_a_typed_one(typed, answer):
    hands = Hands(eight())
    hands.do("weigh", name="Ivy", value=typed)
    assert hands.people("weight")["Ivy"] == 75
    hands.answer(f"{answer} kg")
    assert hands.people("weight")["Ivy"] == answer


def test_the_editor_asks_about_a_pasted_one():
    hands = Hands(eight())
    hands.do("paste")
    hands.answer("Use the list", says="members", list="Ola 16.5 left")
    assert "Ola" not in hands.people("weight")
    hands.answer("Read the file", answer="1")
    hands.apply()
    assert hands.people("weight")["Ola"] == 61.5


def test_the_editor_remembers_an_answer_until_the_cell_is_usual():
    hands = Hands()
    hands.open("club.csv", roster("155"))
    hands.answer("Read the file", answer="2")
    hands.apply()
    for cell in (155, 118):
        hands.open("club.csv", roster(cell) + "\nNew,70")
        assert (hands.form, hands.people("weight")["Ada Fenwold"]) == (None, cell)


def test_the_editor_asks_again_about_another_unusual_cell():
    hands = Hands()
    for cell, meant in ((33, 33), (34, 43)):
        hands.open("club.csv", roster(cell))
        hands.answer("Read the file", answer="1")
        hands.apply()
        assert hands.people("weight")["Ada Fenwold"] == meant


def test_a_bare_option_that_looks_like_pounds_needs_its_unit(weight):
    Path("club.csv").write_text(roster("61.5"))
    assert "write its unit" in weight("seat club.csv --weight Ada=137")
    assert weight("seat club.csv --weight Ada=137kg") == 137


def test_rules_from_a_pipe_reach_both_the_reader_and_the_boat(command):
    Path("club.csv").write_text(roster("155"))
    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as pipe:
        pipe.write("{weight: {ada: 155 checked}, trim: 7}")
        pipe.close()
        out = command("seat", "club.csv", "--rules", f"/dev/fd/{reader}", "--format", "json")[1]
    assert json.loads(out)["rules"]["trim"] == 7
