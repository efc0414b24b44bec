"""Edits, calls, rules files and storage, none of which need the solver."""

import json
from pathlib import Path

import pytest

from dbpartition.cli.arrivals import arrived
from dbpartition.coach import edits, storage
from dbpartition.coach.calls import call_lines, calls, with_calls
from dbpartition.coach.instructions import Instructions, read_instructions
from dbpartition.coach.legality import broken_rules, verdict_for_coach
from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.makeup import power_line
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.rules import reserves
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import blank, club, dump

STORED = Path(__file__).parent / "stored"
SEATS = ("1L", "1R", "2L", "2R")


def boat(*names, **people):
    return blank(club(10, **people), boat="2 rows").reseated(dict(zip(SEATS, names, strict=False)))


@pytest.fixture
def plan():
    return Plan.of([[boat("P0", "P1", "P2", "P3"), boat("P4", "P5", "P6", "P7")]] * 2)


def test_balance_by_sums_and_by_moments():
    people = [Person(name=name, weight=weight) for name, weight in zip("ABCD", (80, 60, 50, 90), strict=True)]
    lineup = blank(people, boat="standard").reseated({"1L": "A", "6R": "B", "drummer": "C", "steer": "D"})
    moment = 4.5 * 80 - 0.5 * 60 + 6 * (50 + 14) - 6 * (90 + 7)
    balance = lineup.balance
    assert balance.left_right == 20
    assert balance.front_back == -20
    assert balance.error == pytest.approx(15 + moment / 2.5 - 5)
    assert balance.front_back_by_moments == pytest.approx(moment / 2.5)
    assert blank(people).reseated({"3L": "A", "5R": "B"}).balance.front_back == -60


@pytest.mark.parametrize(
    ("size", "ends", "rows"), [(8, 0, 5), (10, 0, 5), (11, 0, 10), (11, 1, 5), (12, 2, 5), (13, 2, 10)]
)
def test_the_small_boat_is_chosen_when_it_holds_every_paddler(size, ends, rows):
    roles = {"P0": {"can_steer": ends > 0}, "P1": {"can_drum": ends > 1}}
    assert blank(club(size, **roles)).rules.rows == rows


def test_edits_in_a_plan_keep_boats_and_bench_in_step(plan):
    edited = edits.put(edits.swap(plan, "1L", "2R", heat=2, boat=1, second_boat=2), "P9", "1R", heat=2)
    assert edited.heats[0] == plan.heats[0]
    assert [lineup.paddlers for lineup in edited.heats[1].boats] == [
        ["P7", "P9", "P2", "P3"],
        ["P4", "P5", "P6", "P0"],
    ]
    assert reserves(edited.lineup(2, 2)) == ["P1", "P8"]
    assert edits.put(plan, "P4", "1L").lineup(1, 2).seats["1L"] == "P0"


def test_a_change_to_a_person_holds_from_its_heat_on(plan):
    edited = edits.set_weight(edits.mark_missing(plan, "P5", heat=2), "P8", 61.5, heat=2)
    assert edited.heats[0] == plan.heats[0]
    assert edited.lineup(2, 2).seats["1R"] is None
    assert edited.lineup(2, 1).bench == ["P8", "P9"]
    assert edited.lineup(2, 2).by_name["P8"].weight == 61.5
    assert "P5" in reserves(edits.mark_present(edited, "P5", heat=2).lineup(2))


@pytest.mark.parametrize(
    "change",
    [
        lambda plan: edits.mark_missing(plan, "P8"),
        lambda plan: edits.put(plan, "P8", "1L", boat=2),
        lambda plan: edits.set_weight(plan, "P8", 99),
    ],
)
def test_advice_lapses_when_the_reserve_that_it_names_is_changed(plan, change):
    first, second = plan.heats[0].boats
    advice = Advice(kind="drum", names=("P8",), paddlers=4, balance=first.balance, within_tolerance=True)
    advised = Plan.of([[first.replace(advice=(advice,)), second]])
    assert edits.mark_told(advised).lineup(1).advice == (advice,)
    assert change(advised).lineup(1).advice == ()


def test_broken_rules_are_shown_at_their_place():
    lineup = edits.lock(boat("P0", "P1", "P2", "P3", P3={"side": "right"}), "P0")
    assert not broken_rules(lineup)
    assert [(b.place, b.text) for b in broken_rules(edits.swap(lineup, "1L", "2R"))] == [
        ("1L", "P3 paddles only right."),
        ("2R", "P0 is locked to 1L."),
    ]
    assert broken_rules(edits.bench(lineup, "P0"))[0].text == "P0 is locked to 1L, and is on the bench."
    assert not broken_rules(edits.bench(edits.unlock(lineup, "P0"), "P0"))
    with pytest.raises(InputError, match="For P0, weight"):
        edits.set_weight(lineup, "P0", -3)


def test_the_call_that_makes_the_boat_legal_comes_first():
    before = boat("P0", "P1", "P2", "P3", P2={"side": "right"})
    after = with_calls(before, before.reseated({"1L": "P8", "1R": "P1", "2L": "P3", "2R": "P2"}))
    assert call_lines(after) == [
        "Swap P2 (2L) with P3 (2R).",
        "P0 (1L) steps out; reserve P8 in at 1L.",
        "Everyone else stays.",
    ]
    assert [call.legal for call in calls(after)] == [True, True]


def test_late_arrivals():
    lineup = boat("P0", P8={"attendance": "no"}, P1={"name": "Ada Fen"})
    assert "P8" in reserves(arrived(lineup, "p8"))
    ola = arrived(lineup, "Ola Brenn=154 lb, left female").by_name["Ola Brenn"]
    assert ola.weight == 69.85
    assert ola.side == "left"
    assert ola.gender == "female"
    for typed, message in {
        "Ola": "For someone new",
        "Ola=70 tired": 'For Ola: "tired" is not',
        "Ola=0": "weight",
    }.items():
        with pytest.raises(InputError, match=message):
            arrived(lineup, typed)
    with pytest.raises(InputError, match="Ada Fen is in a boat already"):
        arrived(edits.put(lineup, "Ada", "2L"), "Ada=70")


def test_options_replace_what_the_roster_says():
    people = club(10, P0={"locked_seat": "steer"}, P1={"locked_seat": "1L"})
    lineup = blank(people, steer="P2", rest=["P1"], max_races={"P3": 1, "all": 2})
    assert {p.name: p.locked_seat for p in lineup.people if p.locked_seat} == {"P2": "steer"}
    assert [lineup.by_name[name].max_races for name in ("P3", "P4")] == [1, 2]


def test_a_stored_rules_file_and_its_toml_twin_read_alike(tmp_path):
    (toml := tmp_path / "rules.toml").write_text(
        'crew = "mixed"\ntrim = "30lb"\ntolerance = 2\nbench = ["No"]\n'
        '[lock]\nAda = "1L"\n[rows]\nFinn = [3, 4]\n[max-races]\nall = 2\n'
    )
    stored = read_instructions(STORED / "rules-1.yaml")
    assert stored == read_instructions(toml)
    merged = stored.then(Instructions(trim="0", bench=["Leo"], lock={"Bram": "1R"}))
    assert merged.crew == "mixed"
    assert merged.trim == "0"
    assert merged.bench == ["No", "Leo"]
    assert len(merged.lock) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("locks: {Ada: 1L}", "locks: there is no such rule"),
        ("crew: [", "cannot be read"),
        ("- a", "one a line"),
        ("format: 2", "later format"),
    ],
)
def test_a_bad_rules_file_is_named(tmp_path, text, message):
    (path := tmp_path / "rules.yaml").write_text(text)
    with pytest.raises(InputError, match=f"rules.yaml.*{message}"):
        read_instructions(path)


@pytest.mark.parametrize(
    ("strengths", "line"),
    [
        ((-119.9, -130, -120.04, -131), "mean time: left 2:00.0, right 2:10.5"),
        ((-1, -2, -4, None), "mean rank of the 3 who have one: left 2.5, right 2.0"),
        ((7, 9, 8, 5), "mean score: left 7.5, right 7.0"),
        ((7, None, 8, None), None),
    ],
)
def test_each_sides_power_is_shown_in_the_clubs_own_measure(strengths, line):
    lineup = boat(
        "P0", "P1", "P2", "P3", **{f"P{n}": {"strength": figure} for n, figure in enumerate(strengths)}
    )
    assert power_line(lineup) == (f"Power, as the {line}." if line else "")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({}, "Out of trim. It is 20 kg heavy on the left and 10 kg too heavy at the stern."),
        (
            {"trim": -30, "tolerance": 19},
            "Out of trim. It is 20 kg heavy on the left and 20 kg too heavy at the bow.",
        ),
        ({"tolerance": 20}, "Ready."),
        ({"tolerance": 20, "empty": ("1L",)}, "Cannot launch. P0 is at 1L, which is to stay empty."),
    ],
)
def test_the_verdict_says_what_is_wrong(rules, words):
    people = {f"P{n}": {"weight": weight} for n, weight in enumerate((100, 90, 70, 60, 70))}
    people["P4"]["can_steer"] = True
    lineup = edits.put(boat("P0", "P1", "P2", "P3", **people), "P4", "steer")
    assert verdict_for_coach(edits.update_rules(lineup, balance="sums", **rules)) == words


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "has format 2"),
        ({"drummer": "P0"}, "P0 has two places"),
        ({"steer": "Nobody"}, '"Nobody" is not among its people'),
        ({"seats": {"1L": None}}, "has the seats 1L to 2R"),
        ({"unit": "stone"}, "unit: input should be"),
    ],
)
def test_a_damaged_file_gets_one_clear_message(change, message):
    with pytest.raises(InputError, match=f"saved.json.*{message}"):
        storage.load("saved.json", json.dumps(dump(boat("P0")) | change).encode())


@pytest.mark.parametrize("data", [b"", b"{", b"[1]", b"\xff\xfe\x00", b"[" * 100_000], ids=len)
def test_other_files_are_not_lineups(data):
    with pytest.raises(InputError, match="not a saved lineup or plan"):
        storage.load("saved.json", data)
