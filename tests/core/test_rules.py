import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dbpartition import Boats, InputError, Rules
from dbpartition.core.measures import seat_name
from dbpartition.core.moves import action_masks
from dbpartition.core.swaps import SIZES, swap_table
from tests.oracle import crew_of, draw, judge, takes_masked_swap

WEIGHTS = [182, 140, 201, 166, 155, 190, 173, 149]


def test_gaps_by_hand():
    boat = Boats.one(WEIGHTS, "LEEREERL", drummer=110, steer=150)
    assert Rules().readings(boat).tolist() == [[711 - 645, 689 + 110 - 667 - 150]]
    assert boat.misplaced().sum(axis=1).tolist() == [2]
    assert Rules(relaxation=5).errors(boat).tolist() == [[61, 43]]


@given(
    st.lists(st.integers(1100, 1130), min_size=8, max_size=8),
    st.sampled_from([1, 10]),
    st.integers(-3, 3),
    st.sampled_from([0, 0.5, 1, 2]),
    st.integers(0, 3),
)
def test_error_matches_the_oracle(tenths, grain, trim, relaxation, drummer):
    boat = Boats.one([weight // grain * grain / 10 for weight in tenths], "EEEELREE", drummer)
    _, error = judge(crew_of(boat, 0), trim, relaxation, drummer)
    rules = Rules(trim, relaxation)
    assert rules.errors(boat).sum() == pytest.approx(error, abs=1e-5)
    assert rules.solved(boat)[0] == (error == 0)


def test_parity_gives_a_pound_only_to_the_axis_that_needs_it():
    boat = Boats.one([150] * 8, "E" * 8, drummer=101, steer=100)
    assert Rules(trim=0).tolerances(boat).tolist() == [[0, 1]]
    assert Rules(trim=0).solved(boat)[0]
    assert not Rules(trim=0, relaxation=0.5).solved(boat)[0]


@pytest.mark.parametrize("paddlers", SIZES)
def test_actions_are_all_the_swaps_between_sides_and_sections(paddlers):
    table, half = swap_table(paddlers).tolist(), paddlers // 2
    place = [(seat % 2, seat // 2 < half // 2, seat // 2 >= half - half // 2) for seat in range(paddlers)]
    expected = {(a, b) for b in range(paddlers) for a in range(b) if place[a] != place[b]}
    assert sorted(tuple(sorted(pair)) for pair in table) == sorted(expected)
    assert [a % 2 != b % 2 for a, b in table] == [True] * half**2 + [False] * (len(table) - half**2)
    assert [seat_name(0), seat_name(paddlers - 1)] == ["1L", f"{half}R"]


def test_masks_hide_exactly_the_swaps_onto_a_wrong_side():
    boats = draw(50)
    expected = [
        [not takes_masked_swap(crew_of(boats, i), [swap]) for swap in swap_table(8)] for i in range(50)
    ]
    assert action_masks(boats.bars(), swap_table(8)).tolist() == expected
    env = gymnasium.make("DragonBoatLeftRight-v0").unwrapped
    env.reset(options={"weights": WEIGHTS, "sides": "LRLRLRLR"})
    assert env.action_masks().sum() == 1


@pytest.mark.parametrize(
    ("weights", "sides", "message"),
    [
        ([*WEIGHTS, 150], "E" * 9, "9 paddlers is not supported"),
        (WEIGHTS, "LLLLLEEE", "5 people paddle only left, and there are 4 left seats"),
        (WEIGHTS, "EEEEEEEX", 'side at 4R is "X"'),
        ([np.nan, *WEIGHTS[1:]], "E" * 8, "weight at 1L"),
        (WEIGHTS, "EEE", "8 weights and 3 sides"),
    ],
)
def test_bad_boats_are_named(weights, sides, message):
    with pytest.raises(InputError, match=message):
        Boats.one(weights, sides)
