"""Lists as people type them into a phone. Everyone is invented."""

import pytest

from dbpartition.coach.roster import read_roster, typed_answers, typed_fields, typed_table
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
        "61.5 Ada Fenwold left\n78 Bram Ostrel right\n57 Cleo",
        "@Ada Fenwold 168cm 61.5kg L\nBram Ostrel78kg R\nCleo 57\n4.",
        "Saturday:\nCleo 57\nLeft:\nAda Fenwold 61.5\nRight side:\nBram Ostrel 78",
        "Paddlers:\nAda Fenwold 61.5 L\nBram Ostrel 78 R\nCleo 57",
        "Names\nAda Fenwold 61.5 L\nBram Ostrel 78 R\nCleo 57",
        "Our club\n\nSide\tName\tkg\nleft\tAda Fenwold\t61.5\nright\tBram Ostrel\t78\n\tCleo\t57",
    ],
)
def test_every_way_of_writing_gives_the_same_people(text):
    assert sorted((person.name, person.weight, person.side) for person in read(text)) == THREE


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann L 60\nBo 70\nCy 80", ["Ann L", "Bo", "Cy"]),
        ("Fenwold, Ada", ["Fenwold, Ada"]),
        ("Ann Lee, Bo Ray", ["Ann Lee", "Bo Ray"]),
        ("Fenwold, Ada 61, both", ["Fenwold, Ada"]),
        ("Ann, Bo and Cy", ["Ann", "Bo", "Cy"]),
        ("Jo Helm 60\nAda F. 70\nBo M. 80", ["Jo Helm", "Ada F.", "Bo M."]),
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
        ("Ada 61 left\n70 right", "is not a name"),
        ("Ada 07700900123", "is not a name"),
        ("Ada 61\nAda 62", "Ada"),
        ("Dan cannot steer 90", '"cannot" is not'),
        ("Dan 90 no steer", '"no" is not'),
        ("Ada 36", "unusual weight"),
        ("Ada 500kg checked", "not a person"),
        ("Ada\n" * 5000, "too long"),
    ],
    ids=["word", "nameless", "phone", "twice", "cannot", "no", "unusual", "impossible", "long"],
)
def test_what_is_not_understood_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("text", ["Ada 61 L F\nBram 78 R M cox\nCleo R F", "Ada L F\nBram R M cox\nCleo R F"])
def test_letters_and_roles_need_no_weight_before_them(text):
    found = [(person.name, person.side, person.gender, person.can_steer) for person in read(text)]
    assert found == [
        ("Ada", "left", "female", False),
        ("Bram", "right", "male", True),
        ("Cleo", "right", "female", False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ada yes\nBram No\nCleo ?",
        "1. Ada +1\n2. Bram - can't make it\n3. Cleo (maybe)\n4.",
        "✅ Ada\n❌ Bram\nCleo: maybe",
        "Ada (late)\nBram not coming\nCleo?",
        "Tuesday:\nAda 61\nNot coming:\nBram\nMaybe\nCleo",
        "Ada (L)\n~Bram~\nCleo maybe",
        "Ada\tx\nBram\t\nCleo\tmaybe",
        "Going (1)\nAda\nOut: Bram\nMaybe: Cleo",
        "Ada, Bram no and Cleo maybe",
    ],
)
def test_every_way_of_answering_gives_the_same_answers(text):
    assert typed_answers(text).split() == ["name,coming", "Ada,yes", "Bram,no", "Cleo,maybe"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ada\nBram (in Paris)", '"in Paris" is not yes, no or maybe'),
        ("Ada\nNot this week:\nBram", '"Not this week:" is not understood'),
        ("Bram no", "Nobody in that list is coming"),
    ],
)
def test_what_may_be_a_no_is_not_taken_for_a_yes(text, message):
    with pytest.raises(InputError, match=message):
        typed_answers(text)


def test_labels_give_genders_and_roles():
    found = read("Drummer:\nYuna 50\nSteer:\nHugo 84 R\nWomen\nAda 61 L\nMen:\nBram 78 R")
    assert [(p.name, p.side, p.gender, p.can_drum, p.can_steer) for p in found] == [
        ("Yuna", "none", None, True, False),
        ("Hugo", "right", None, False, True),
        ("Ada", "left", "female", False, False),
        ("Bram", "right", "male", False, False),
    ]


@pytest.mark.parametrize(
    ("details", "fields"),
    [
        ("72kg both", {"weight": 72, "side": "either"}),
        ("port 72,5", {"weight": 72.5, "side": "left"}),
        ("72 W", {"weight": 72, "gender": "female"}),
        ("72 helm", {"weight": 72, "can_steer": True}),
        ("80 L can steer", {"weight": 80, "side": "left", "can_steer": True}),
        ("can steer 80", {"weight": 80, "can_steer": True}),
        ("1:27.0", {"strength": -87}),
        ("1:27 61 168cm", {"strength": -87, "weight": 61, "height": 168}),
        ("36 kg checked, right", {"weight": 36, "side": "right"}),
        ("61 prefers left", {"weight": 61, "side": "either", "preferred_side": "left"}),
    ],
)
def test_a_pasted_line_and_an_option_say_the_same_of_a_person(details, fields):
    fields = fields | ({"side_given": True} if "side" in fields else {})
    assert typed_fields("Chloe Dunn", details, "kg") == fields
    [pasted] = read(f"Chloe Dunn {details}")
    assert pasted == type(pasted)(**{"name": "Chloe Dunn", "side_given": False} | fields)


@pytest.mark.parametrize(
    "text",
    [
        "Tuesday 6pm who's in?\n1. Fiona\n2. Nick\n3. Sarah H",
        "Who's paddling on Sunday?\nFiona\nNick\nSarah H",
        "Sat 6 June 09:00\nFiona\nNick\nSarah H",
        "Fiona\nNick\nSarah H",
    ],
)
def test_a_title_is_nobody_and_nick_is_somebody(text):
    assert typed_answers(text).splitlines() == ["name,coming", "Fiona,yes", "Nick,yes", "Sarah H,yes"]
    assert [person.name for person in read(text)] == ["Fiona", "Nick", "Sarah H"]


def test_a_title_that_may_list_the_absent_is_not_passed_over():
    with pytest.raises(InputError, match="is not understood"):
        typed_answers("Can't make Tuesday\n1. Fiona\n2. Nick")
