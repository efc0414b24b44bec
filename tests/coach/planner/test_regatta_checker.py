"""The benchmark's checks of a changing day can each fail, and pass what had a cause."""

import pytest

from benchmarks import regatta_checker as checker

CLUB = [{"name": name, "side": "left" if name in "AC" else "right", "stroke": ""} for name in "ABCDE"]
CLUB += [{"name": "S", "side": "left", "stroke": "yes"}]
BEFORE = {"One": {"1L": "A", "1R": "B"}, "Two": {"1L": "C", "1R": "B"}}


def races(second="10:00", goal="fair", teams=("", "")):
    usual = {"boat": "small", "crew": "open", "age": "", "goal": goal}
    starts = {"One": "09:00", "Two": second}
    return [
        usual | {"race": race, "time": starts[race], "team": team}
        for race, team in zip(starts, teams, strict=True)
    ]


@pytest.mark.parametrize(
    ("two", "schedule", "facts", "faults"),
    [
        ({"1L": "C", "1R": "B"}, {}, {}, []),
        ({"2L": "C", "2R": "B"}, {}, {}, ["Two has the same people in other seats"]),
        ({"1L": "C", "1R": "D"}, {}, {}, ["Two loses B"]),
        ({"1L": "C", "1R": "D"}, {}, {"missing": ["B"]}, []),
        ({"1L": "C", "1R": "D"}, {"second": "09:10"}, {}, []),
        ({"1L": "C", "1R": "D"}, {"second": "09:10"}, {"raced": ["Two"]}, ["Two was raced, and has changed"]),
        ({"1L": "S", "1R": "D"}, {"goal": "strongest"}, {"missing": ["C"]}, []),
        ({"1L": "S", "1R": "D"}, {}, {"missing": ["C"]}, ["Two loses B"]),
    ],
)
def test_a_change_is_needless_unless_something_called_for_it(two, schedule, facts, faults):
    assert checker.needless(BEFORE, BEFORE | {"Two": two}, CLUB, races(**schedule), 20, **facts) == faults


def test_a_race_is_touched_by_a_clash_or_by_an_absence():
    assert checker.touched(BEFORE, races(), 20) == set()
    assert checker.touched(BEFORE, races(), 20, ["C"]) == {"Two"}
    assert checker.touched(BEFORE, races("09:10"), 20) == {"One", "Two"}


def test_a_paddler_of_two_named_teams_of_one_class_is_found():
    assert checker.in_two_crews(BEFORE, races(teams="XY")) == ["B paddles for ['X', 'Y']"]
    assert not checker.in_two_crews(BEFORE, races(teams="XX"))
    assert not checker.in_two_crews(BEFORE, races())
