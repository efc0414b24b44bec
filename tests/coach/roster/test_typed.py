"""Lists as people type them into a phone. Everyone is invented."""

import pytest

from dbpartition.coach.roster import read_roster, typed_table
from dbpartition.core.errors import InputError

THREE = [("Ada Fenwold", 61.5, "left"), ("Bram Ostrel", 78, "right"), ("Cleo", 57, "either")]


def read(text):
    return read_roster("list", data=typed_table(text).encode()).people


@pytest.mark.parametrize(
    "text",
    [
        "Ada Fenwold 61.5 left\nBram Ostrel 78 right\nCleo 57",
        "1. Ada Fenwold - 61,5kg - L\n\n2. Bram Ostrel - 78 kg - R\n3) Cleo - 57kg - L/R\n",
        "Ada Fenwold, left, 61.5\r\nBram Ostrel, right, 78\r\nCleo, both, 57",
        "Ada Fenwold\tL\t61.5\nBram Ostrel\tR\t78\nCleo\t\t57",
        "1\tAda Fenwold\t61.5\tL\n2\tBram Ostrel\t78\tR\n3\tCleo\t57\tE",
        "• Ada Fenwold (L) 61.5\n• Bram Ostrel (R) 78\n• Cleo 57",
        "Ada Fenwold: 61.5 (left)\nBram Ostrel: 78 (RIGHT)\nCleo: 57",
        "Ada Fenwold 61,5 left, Bram Ostrel 78 right, Cleo 57",
        "Our club\n\nSide\tName\tkg\nleft\tAda Fenwold\t61.5\nright\tBram Ostrel\t78\n\tCleo\t57",
    ],
)
def test_every_way_of_writing_gives_the_same_people(text):
    assert [(person.name, person.weight, person.side) for person in read(text)] == THREE


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann L 60\nBo 70\nCy 80", ["Ann L", "Bo", "Cy"]),
        ("Fenwold, Ada", ["Fenwold, Ada"]),
        ("Fenwold, Ada 61, both", ["Fenwold, Ada"]),
        ("Ann, Bo, Cy", ["Ann", "Bo", "Cy"]),
        ("Ann Stern\nBo Port\n王小明", ["Ann Stern", "Bo Port", "王小明"]),
        ("Ann (new) 60\nBo-Ra 70", ["Ann (new)", "Bo-Ra"]),
    ],
)
def test_what_could_be_part_of_a_name_is(text, names):
    assert [(person.name, person.side) for person in read(text)] == [(name, "either") for name in names]


def test_genders_and_roles_are_read():
    ada, hugo, yuna = read("Ada 61 L F stroke\nHugo 84 R male steer\nYuna 49 drummer")
    assert (ada.gender, ada.stroke, ada.side) == ("female", True, "left")
    assert (hugo.gender, hugo.can_steer, hugo.side) == ("male", True, "right")
    assert (yuna.can_drum, yuna.side) == (True, "none")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ada 61 left\nBo 70 injured", '"Bo 70 injured", "injured" is not'),
        ("Ada 61 left\n70 right", "does not begin with a name"),
        ("Ada 61\nAda 62", "Ada"),
        ("Ada\n" * 5000, "too long"),
    ],
    ids=["word", "nameless", "twice", "long"],
)
def test_what_is_not_understood_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
