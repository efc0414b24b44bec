"""An invented club and its spreadsheet."""

from tests.editor.hands import Hands

ROWS = {
    "Ada Fenwold": "61.5,left,",
    "Bram Ostrel": "78,right,",
    "Cleo Marwen": "57,right,",
    "Dario Velmont": "88,left,",
    "Edda Roskel": "66,either,",
    "Finn Halvorne": "93,either,",
    "Gita Lorne": ",left,",
    "Hugo Tarrant": "84,none,steer",
}


def sheet(heading="name,weight (kg),side,role", without=(), **changed):
    rows = ROWS | {name.replace("_", " "): row for name, row in changed.items()}
    return "\n".join([heading, *(f"{name},{row}" for name, row in rows.items() if name not in without)])


def change(hands, who, **typed):
    hands.do("person", name=who)
    hands.answer("Save", **typed)


def worked_on():
    """With seats, a lock, a rule, a typed weight, a corrected one and a guest."""
    hands = Hands()
    hands.open("club.csv", sheet())
    hands.do("weigh", name="Gita Lorne", value="64")
    change(hands, "Edda Roskel", weight="67")
    change(hands, None, name="Ola Brenn", weight="72")
    hands.do("rules")
    hands.answer("Save", trim="3")
    hands.do("seat")
    hands.do("lock", name="Ada Fenwold")
    return hands


def answered(no):
    rows = {name.replace(" ", "_"): f"{row},{'no' if name in no else 'yes'}" for name, row in ROWS.items()}
    return sheet("name,weight (kg),side,role,coming", **rows)


def not_coming(hands):
    return [name for name, said in hands.people("attendance").items() if said == "no"]
