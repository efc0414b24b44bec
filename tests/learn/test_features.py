"""Each group of features, against what plain Python finds on the seating that the swap leads to."""

import itertools

import gymnasium
import numpy as np
import pytest
import torch as th

from dbpartition import Boats, Rules
from dbpartition.core.layout import Shape, layout_of
from dbpartition.core.swaps import swap_table
from dbpartition.core.trail import Trail
from dbpartition.envs.observations import frame_for, goals, pad, seats_in_frame
from dbpartition.learn import SwapScorer
from dbpartition.learn.networks.features import CREW_COLUMNS, DETAIL, SWAP_COLUMNS, describe
from tests.oracle import crew_of, draw, offsets, swapped

RULES = Rules(trim=10, relaxation=3)


def features(boat, rules=RULES, shown=None, memory=None):
    """For each open swap its named features, and the crew's."""
    shown = shown or boat
    table = swap_table(shown.paddlers)
    memory = Trail.at_start(shown.sides) if memory is None else memory
    wanted = memory[:, :, 0] > 0
    swaps, crews = describe(shown.weights, shown.sides, goals(boat, rules), memory, table, wanted)
    rows = [dict(zip(SWAP_COLUMNS, row, strict=True)) for row in swaps.tolist()]
    return dict(zip(map(tuple, table[wanted[0]].tolist()), rows, strict=True)), dict(
        zip(CREW_COLUMNS, crews[0].tolist(), strict=True)
    )


def squashed(size, half):
    return pytest.approx(size / (size + half), abs=2e-3)


@pytest.mark.parametrize("paddlers", [4, 8, 10, 20])
def test_errors_and_sides_are_those_after_the_swap(paddlers):
    boats = draw(6, paddlers, rules=RULES)
    for index in range(len(boats)):
        crew = crew_of(boats, index)
        for (first, second), found in features(boats[index])[0].items():
            after = swapped(crew, [(first, second)])
            heel, trim = (max(0, abs(offset) - 3) for offset in offsets(after, trim=10))
            wrong = [[side for _, side in after[start::2]].count(letter) for start, letter in enumerate("RL")]
            assert found["heel_near"] == squashed(heel, 20)
            assert found["heel_close"] == squashed(heel, 3)
            assert found["trim_far"] == squashed(trim, 200)
            assert found["heel_met"] == (heel == 0)
            assert found["trim_met"] == (trim == 0)
            assert found["to_mend"] == pytest.approx(max(wrong) / 3)
            assert found["mend_in_pairs"] == pytest.approx(min(wrong) / 3)
            assert found["solved"] == (heel + trim + sum(wrong) == 0)
            assert found["crosses"] == (first % 2 != second % 2)
            assert found["difference"] == squashed(abs(crew[first][0] - crew[second][0]), 30)


@pytest.mark.parametrize("paddlers", [8, 10])
def test_a_match_is_the_nearest_of_todays_swaps_along_the_boat(paddlers):
    boat = draw(1, paddlers, "unplanted")
    crew = crew_of(boat, 0)
    along = [swap for swap in swap_table(paddlers).tolist() if swap[0] % 2 == swap[1] % 2]
    shifts = [offsets(swapped(crew, [swap]))[1] - offsets(crew)[1] for swap in along]
    for swap, found in features(boat, Rules(relaxation=1))[0].items():
        left = offsets(swapped(crew, [swap]))[1]
        miss = max(0, min(abs(left + shift) for shift in shifts) - 1)
        assert 25 * found["along_near"] / (1 - found["along_near"]) == pytest.approx(miss, abs=1.01)


def test_the_forced_heel_is_the_least_that_sides_allow_when_they_keep_the_boat_far_from_level():
    boat = Boats.one([260, 120, 250, 130, 150, 160, 170, 180], "LRLREEEE")
    least = min(abs(2 * (510 + sum(pair)) - 1420) for pair in itertools.combinations([150, 160, 170, 180], 2))
    swaps, crew = features(boat)
    assert crew["forced_heel"] == squashed(least, 10)
    assert {swap for swap, found in swaps.items() if found["split_at_limit"]} == {(6, 5)}


def test_the_recall_tells_a_split_that_has_been_seen():
    boat, trail, only = Boats.one(range(150, 230, 10), "E" * 8), Trail(1, layout_of(Shape(8))), np.array([0])
    trail.record(only, np.array([0]))
    boat = boat.after([[(0, 1)]])
    swaps, _ = features(boat, memory=trail.recall(only, boat.bars()))
    assert (0, 1) not in swaps
    assert {swap for swap, found in swaps.items() if found["split_seen"]} == {
        swap for swap in swaps if swap[0] % 2 == swap[1] % 2
    }


@pytest.mark.parametrize(("paddlers", "beside"), [(8, 20), (8, 10), (10, 50)])
def test_padding_changes_nothing(paddlers, beside):
    boat, frame = draw(1, paddlers, "realistic"), frame_for([paddlers, beside])
    seats = seats_in_frame(paddlers, frame).tolist()
    (plain, crew), (padded, padded_crew) = features(boat), features(boat, shown=pad(boat, frame))
    assert padded_crew == pytest.approx(crew)
    assert len(padded) == len(plain)
    for (first, second), found in plain.items():
        assert padded[seats[first], seats[second]] == pytest.approx(found, abs=1e-5)


def test_stored_networks_keep_their_columns():
    assert DETAIL["coarse"] == (34, 10)


def test_the_best_sides_odds_come_first_and_each_keeps_its_own_spread():
    """The odds are high where a difference of weights between front and back is typically the one wanted."""
    boats, rules = draw(5, kind="unplanted"), Rules()
    for index in range(len(boats)):
        for swap, found in features(boats[index], rules)[0].items():
            after = swapped(crew_of(boats, index), [swap])
            weights, sides = np.array([weight for weight, _ in after]), []
            for side in (0, 1):
                front, back = weights[side:4:2], weights[4 + side :: 2]
                variance = front.var() + back.var() + 4
                miss = offsets(after)[1] / 2 - (front.mean() - back.mean())
                sides.append((variance / (variance + miss**2), variance / (variance + 2500)))
            (other_odds, other_spread), (best_odds, best_spread) = sorted(sides)
            assert [found["best_side_odds"], found["other_side_odds"]] == pytest.approx(
                [best_odds, other_odds], abs=1e-4
            )
            if best_odds - other_odds > 1e-4:
                assert found["best_side_spread"] == pytest.approx(best_spread, abs=1e-4)
                assert found["other_side_spread"] == pytest.approx(other_spread, abs=1e-4)


def test_the_values_loss_does_not_move_the_scores():
    env = gymnasium.make_vec("DragonBoatAnySize-v0", 4)
    scorer = SwapScorer(env.single_observation_space)
    scorer(th.as_tensor(env.reset(seed=0)[0]))[:, -1].sum().backward()
    of_scores, of_values = scorer.body[-1].weight.grad
    assert (of_scores.abs().sum(), of_values.abs().sum() > 0) == (0, True)
