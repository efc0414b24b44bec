"""Gauges, bars, and the rules that are made of them."""

from itertools import permutations

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dbpartition import Boats, Gauge, InputError, Rules
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.trim import balance_of
from dbpartition.core.bars import crowded
from dbpartition.core.layout import Shape, _cells, layout_of
from dbpartition.core.swaps import SIZES, swap_table, swaps_between
from tests.oracle import draw
from tests.puzzles import order_after, posed, random_line, verdict

WEIGHTS = [182, 140, 201, 166, 155, 190, 173, 149]
ACROSS = [1, -1] * 4


def test_standings_match_the_oracle_and_only_the_actions_change_them():
    idle = 0
    for line in (line for seed in range(60) if posed(line := random_line(seed, 4, seed % 4))):
        boat, rules = posed(line)
        orders = list(permutations(range(boat.places)))[::37]
        expected = [100_000 * faults + error / 10_000 for faults, error in (verdict(line, o) for o in orders)]
        assert rules.standing(boat.arrangements(np.array(orders))) == pytest.approx(expected, abs=1e-7)
        for first, second in np.argwhere(np.triu(rules.layout(boat).actions < 0, 1)):
            idle += 1
            for order in orders:
                swapped = [order[place] for place in order_after(line, [(first, second)])]
                assert verdict(line, swapped) == verdict(line, order)
    assert idle


@pytest.mark.parametrize("paddlers", SIZES)
def test_the_thesiss_actions_are_what_its_two_gauges_give(paddlers):
    cells = _cells(Shape(paddlers), layout_of(Shape(paddlers)).levers)
    assert np.array_equal(swaps_between(cells, paddlers), swap_table(paddlers))


@pytest.mark.parametrize("paddlers", [4, 10, 20, 22])
def test_moments_are_the_coachs(paddlers):
    boat, theirs = draw(1, paddlers, "realistic"), BoatRules(rows=paddlers // 2, tolerance=0, drum=0, oar=0)
    loads = dict(zip(theirs.seats, boat.weights[0], strict=True)) | {
        "drummer": boat.drummer[0],
        "steer": boat.steer[0],
    }
    balance = balance_of(loads, theirs)
    assert Rules(balance="moments").readings(boat)[0] == pytest.approx(
        [balance.left_right, balance.front_back_by_moments]
    )


def test_errors_are_rounded_to_a_ten_thousandth():
    boats = Boats.join([Boats.one([150 + extra, 150, 150, 150], "EEEE") for extra in (4e-5, 5e-5, 0.12344)])
    assert Rules(gauges=[Gauge("heel", [1, -1, 1, -1])]).standing(boats).tolist() == [0, 0.0001, 0.1234]


def test_heel_and_trim_have_their_own_tolerances_and_parity():
    boat = Boats.one([151, *[150] * 7], "E" * 8)
    assert Rules(0, (0, 0.5)).tolerances(boat).tolist() == [[1, 0.5]]
    assert Rules(0, [0.25, 0]).errors(boat).tolist() == [[0.75, 0]]
    assert Rules(relaxation=(5, 5)) == Rules(relaxation=5)
    with_a_reserve = Boats.one([151, *[150] * 8], "E" * 9, paddlers=8)
    assert Rules(0).tolerances(with_a_reserve).tolist() == [[0, 0]]


@pytest.mark.parametrize("env_id", ["DragonBoat-v0", "DragonBoatAnySize-v1"])
def test_an_environment_takes_the_two_tolerances(env_id):
    boat = {"weights": [150, 150, 167, 167, 150, 150, 150, 150], "sides": "E" * 8}
    solved = [
        gymnasium.make(env_id, relaxation=pair).reset(options=boat)[1]["is_success"]
        for pair in ((0, 5), (5, 0))
    ]
    assert solved == [True, False]


@given(st.lists(st.integers(0, 31), min_size=5, max_size=5))
def test_a_crowd_is_found_just_when_no_order_meets_the_bars(bars):
    can_be_met = any(
        not any(bars[p] >> place & 1 for place, p in enumerate(o)) for o in permutations(range(5))
    )
    assert (crowded(bars) is None) == can_be_met
    if not can_be_met:
        people, places = crowded(bars)
        assert len(people) > len(places)
        assert {place for person in people for place in range(5) if not bars[person] >> place & 1} == set(
            places
        )


def test_a_subclass_cannot_hide_a_rule_from_the_solvers():
    with pytest.raises(InputError, match=r"Mine overrides Rules\.offsets.*Gauge"):

        class Mine(Rules):
            def offsets(self, boats):
                return super().offsets(boats) + 1


@pytest.mark.parametrize(
    ("gauge", "message"),
    [
        ({"name": ""}, "name is a text"),
        ({"levers": "abc"}, "list of levers"),
        ({"levers": [np.nan] * 8}, "list of levers"),
        ({"levers": [0] * 8}, "reads nothing"),
        ({"levers": [1] * 63}, "at most 62 places"),
        ({"levers": [1] * 6}, "6 levers, and the boat has 8 seats"),
        ({"levers": [1000, -1000] * 4}, "take the error to 100,000"),
        ({"levers": [1e6] * 8}, "read more than"),
        ({"quantity": "power"}, 'reads "power", and these people have only: weight'),
        ({"tolerance": -1}, "tolerance -1"),
        ({"target": float("inf")}, "target inf"),
        ({"hard": "no"}, "true or false"),
        ({"hard": True, "target": 500}, "needs 500 ± 0, and these people give from -136 to 136"),
        ({"tolerence": 1}, 'no "tolerence"'),
    ],
)
def test_a_bad_gauge_is_named(gauge, message):
    with pytest.raises(InputError, match=message):
        Rules(gauges=[{"name": "mine", "levers": ACROSS} | gauge]).check_playable(Boats.one(WEIGHTS, "E" * 8))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"gauges": []}, "from 1 to 16 gauges"),
        ({"gauges": Gauge("a", ACROSS)}, "come in a list"),
        ({"gauges": [Gauge("a", ACROSS)], "relaxation": 2}, "relaxation would do nothing"),
        ({"extra_gauges": [Gauge("heel", ACROSS)]}, 'Two gauges are called "heel"'),
        ({"balance": "moments", "phase": "left_right"}, "has phases"),
        ({"balance": "torque"}, "sums or moments"),
        ({"relaxation": (1, 2, 3)}, "two for heel and trim"),
        ({"relaxation": (1, -2)}, "relaxation is -2"),
    ],
)
def test_bad_rules_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        Rules(**settings)


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"barred": [[]] * 7}, "7 lists for 8 people"),
        ({"barred": [[8]] + [[]] * 7}, "1L is barred from 8, and the places are 0 to 7"),
        ({"barred": [[]] * 7 + [range(8)]}, "4R is barred from every place"),
        (
            {"barred": [range(6)] * 3 + [[]] * 5, "paddlers": 6},
            r"3 people at 1L, 1R, 2L have only 2 between them \(reserve 1",
        ),
        ({"paddlers": 10}, "only 8 people"),
        ({"traits": {"power": [1] * 7}}, "each of the 8 people"),
        ({"traits": {"weight": [1] * 8}}, "cannot be called"),
    ],
)
def test_bad_bars_and_traits_are_named(extra, message):
    with pytest.raises(InputError, match=message):
        Boats.one(WEIGHTS, "E" * 8, **extra)


def test_a_generator_may_give_its_bars_as_truth_values():
    barred = np.zeros((1, 8, 8), bool)
    barred[0, 2, [0, 5]] = True
    boats = Boats(np.array([WEIGHTS]), np.full((1, 8), 2), np.zeros(1), np.zeros(1), barred=barred).checked()
    assert boats.barred.tolist() == [[0, 0, 0b100001, 0, 0, 0, 0, 0]]
