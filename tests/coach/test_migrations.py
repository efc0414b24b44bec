"""Files that releases wrote keep their seats. Those named -1 are from 0.1.0, and -2 from 0.2.0."""

import json
from pathlib import Path

import pytest

from benchmarks import lineup_checker as checker
from dbpartition.coach import storage
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.plan import as_plan
from dbpartition.coach.planner import repair_plan
from dbpartition.core.errors import InputError
from dbpartition.editor.history import History
from tests.editor.hands import Hands

STORED = Path(__file__).parent / "stored"
JUDGEMENTS = {
    *("notes", "proven", "advice", "editor", "verdict", "within_tolerance", "error"),
    *("left_right_error", "front_back_error", "balance_by_crew", "tolerance"),
}


def stored(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def boats(name):
    return [lineup for _, _, lineup in as_plan(storage.load(STORED / name)).lineups()]


def only_keys_of(old, found):
    """Keys may be added within a format, and a boat may be judged anew."""
    if isinstance(old, dict):
        return {
            key: value if key in JUDGEMENTS or value == "sums" else only_keys_of(value, found[key])
            for key, value in old.items()
        }
    if isinstance(old, list):
        return [only_keys_of(*pair) for pair in zip(old, found, strict=True)]
    return found


@pytest.mark.parametrize("name", sorted(path.name for path in STORED.glob("*.json")))
def test_a_file_opens_whole_and_breaks_no_new_rule(name):
    loaded = storage.load(STORED / name)
    assert only_keys_of(stored(name), storage.to_dict(loaded)) == stored(name)
    assert broken_rules(loaded) == []
    assert storage.load("again", storage.to_json(loaded).encode()) == loaded


@pytest.mark.parametrize("name", ["lineup-1.json", "plan-1.json", "women-repaired-1.json", "repaired-2.json"])
def test_a_boat_yet_to_race_is_judged_by_moments_and_is_not_proven(name):
    lineup = boats(name)[-1]
    assert (lineup.rules.balance, lineup.proven) == ("moments", False)
    assert lineup.balance.error == pytest.approx(checker.error(storage.to_dict(lineup)))


@pytest.mark.parametrize(("unit", "before", "after"), [("kg", 1, 5), ("lb", 2, 11), ("kg", 2, 2)])
def test_the_first_releases_default_tolerance_becomes_todays(unit, before, after):
    lineup = stored("lineup-1.json") | {"unit": unit}
    lineup["rules"]["tolerance"] = before
    assert storage.from_dict(lineup).rules.tolerance == after


def test_a_raced_heat_stays_by_sums_until_it_is_opened_again():
    assert [boat.rules.balance for boat in boats("repaired-2.json")] == ["sums", "moments"]
    reopened = repair_plan(storage.load(STORED / "repaired-2.json"), 1)
    assert reopened.lineup(1).rules.balance == "moments"


def test_sums_that_the_coach_chose_stay_with_their_proof_and_advice():
    [lineup] = boats("sums-2.json")
    assert (lineup.balance.method, lineup.proven) == ("sums", True)
    assert [advice.balance.method for advice in lineup.advice] == ["sums"]


def test_a_copy_from_the_editor_gets_the_coachs_tolerance_back():
    assert stored("from-editor-2.json")["rules"]["tolerance"] == 5
    assert boats("from-editor-2.json")[0].rules.tolerance == 2


@pytest.mark.parametrize(
    "damage", [{"rules": 3}, {"unit": []}, {"seats": None}, {"heats": [1]}, {"advice": [1]}]
)
def test_an_old_file_that_is_damaged_is_named(damage):
    with pytest.raises(InputError, match=r"old\.json is damaged"):
        storage.load("old.json", json.dumps(stored("lineup-1.json") | damage).encode())


def test_a_tolerance_that_was_set_for_the_last_heat_stays_out_of_the_others():
    day = stored("repaired-2.json") | {
        "raced": 0,
        "editor": {"settings": {"tolerance": 50, "repair_tolerance": 5}},
    }
    day["heats"][1]["boats"][0]["rules"]["tolerance"] = 50
    assert [boat.rules.tolerance for _, _, boat in storage.from_dict(day).lineups()] == [5, 50]


def test_a_finished_event_stays_as_it_was_until_it_is_reopened():
    work = {"saved": stored("repaired-2.json"), "reading": {}, "digest": "", "over": True}
    step = {"label": "Finish", "work": work | {"tolerance": 2, "repair_tolerance": 5}}
    old = History.from_json(json.dumps({"format": 1, "undone": [], "steps": [step]}).encode(), "old")
    hands = Hands()
    hands.history.adopt(History.from_json(old.to_json().encode(), "stored"))
    assert hands.document.latest.balance.method == "sums"
    assert storage.load("copy", hands.send()).lineup(2).balance.method == "moments"
    hands.do("reopen")
    assert hands.document.latest.balance.method == "moments"
