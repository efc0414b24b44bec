"""A season that 0.2.0 stored opens whole: three events, two clubs, and every step to undo and redo."""

import gzip
import json
from pathlib import Path

import pytest

from dbpartition.editor.history import History
from tests.editor.club import change
from tests.editor.hands import Hands

FILES = Path(__file__).with_name("files")
OLD_WORK = gzip.decompress((FILES / "season-2.json.gz").read_bytes())
AS_SHOWN = json.loads(gzip.decompress((FILES / "season-2-as-shown.json.gz").read_bytes()))


def shown(document):
    if document is None:
        return None
    boats = [
        {
            "title": boat.title,
            "seating": boat.seating,
            "told": boat.previous,
            "missing": list(boat.missing),
            "rows": boat.rules.rows,
            "people": {
                p.name: [p.weight, p.side, p.strength, p.locked_seat]
                for p in boat.people
                if p.attendance != "no"
            },
        }
        for _, _, boat in document.plan.lineups()
    ]
    event = document.event
    return {
        "title": event.title,
        "over": event.over,
        "raced": event.raced,
        "unit": document.club.unit,
        "boats": boats,
    }


@pytest.fixture
def hands():
    hands = Hands()
    converted = History.from_json(OLD_WORK, "old")
    hands.history.adopt(History.from_json(converted.to_json().encode(), "stored"))
    return hands


def test_every_step_is_as_the_release_showed_it(hands):
    hands.do("redo")
    for label, expected in reversed(AS_SHOWN["steps"]):
        assert (hands.history.steps[-1].label, shown(hands.history.document)) == (label, expected)
        hands.do("undo")
        hands.say_not_called()


def test_an_event_that_had_not_caught_up_stays_open_with_the_facts_that_it_was_seated_by(hands):
    last_shown = dict(AS_SHOWN["steps"])["Change Cleo Marwen"]
    hands.go_to("Spring")
    now = shown(hands.document)
    raced = json.dumps(last_shown["boats"][0])
    # Since then Bram has been renamed, Edda has left, and Gita has been given her name.
    for old, new in (
        ("Bram Ostrel", "Bram Senn"),
        ("Edda Roskel", "Edda Roskel (2)"),
        ("Gita Lorne", "Edda Roskel"),
    ):
        raced = raced.replace(old, new)
    assert (now["over"], now["boats"][0]) == (False, json.loads(raced))
    for boat, old in zip(now["boats"], last_shown["boats"], strict=True):
        for place, name in boat["seating"].items():
            assert boat["people"][name] == old["people"][old["seating"][place]]
    bram = hands.document.id_of("Bram Senn")
    assert hands.document.own_facts(bram, 2) == {"weight": 78}


def test_its_events_share_one_club_whose_people_were_followed_through_their_renamings(hands):
    season = hands.history.season
    assert [event.title for event in season.events] == [event["title"] for event in AS_SHOWN["events"]]
    assert [len(club.members) for club in season.clubs] == [8, 2]
    assert hands.people("together")["Bram Senn"] == ("Dario Velmont",)
    change(hands, "Bram Senn", gender="male")
    hands.go_to("Spring")
    assert hands.people("gender")["Bram Senn"] == "male"


def test_its_spreadsheet_is_still_known(hands):
    heading = "name,weight (kg),side,role,time,seat lock,together"
    rows = [
        "Ada Fenwold,62,left,,1:10,1L,",
        "Bram Ostrel,78,right,,1:11,,Dario",
        "Dario Velmont,88,left,,1:13,,",
    ]
    hands.offer("club.csv", "\n".join([heading, *rows]))
    assert hands.lines() == ["Ada Fenwold: 61.5 kg → 62 kg"]


def test_it_merges_as_a_copy_on_a_second_device_that_has_it_too(hands):
    change(hands, "Ada Fenwold", gender="female")
    hands.open("copy.json", OLD_WORK)
    assert (len(hands.history.season.events), hands.people("gender")["Ada Fenwold"]) == (4, "female")


def test_a_step_that_is_damaged_costs_only_its_own_undo():
    history = History.from_json(OLD_WORK.replace(b"61.5", b"16.5", 1), "old")
    assert len(history.steps) + len(history.undone) == len(AS_SHOWN["steps"]) - 1
