import numpy as np
import pytest

from dbpartition import InputError, Phase, Rules
from dbpartition.agents.exact import ExactAgent
from dbpartition.core.boats import LEFT
from dbpartition.core.generators import EVALUATION, VALIDATION, stream
from dbpartition.core.measures import LB_PER_KG
from tests.oracle import draw


def solvable(boats, rules):
    return rules.solved(boats.after(ExactAgent().solve(boats, rules)))


@pytest.mark.parametrize(("kind", "parity"), [("planted", 0), ("odd", 1)])
@pytest.mark.parametrize("paddlers", [8, 20])
def test_planted_boats_follow_the_thesis(kind, parity, paddlers):
    boats = draw(300, paddlers, kind)
    assert (boats.weights % 1 == 0).all()
    assert (boats.weights.min(), boats.weights.max()) == (110, 270)
    assert (boats.weights.sum(axis=1) % 2 == parity).all()
    assert set((boats.sides == LEFT).sum(axis=1)) == set(range(paddlers // 2 + 1))
    assert solvable(boats, Rules()).all()


@pytest.mark.parametrize("unit", ["lb", "kg"])
@pytest.mark.parametrize("rules", [Rules(-41), Rules(12.5), Rules(0, heel=7)])
def test_planting_meets_any_target(unit, rules):
    assert solvable(draw(60, 12, rules=rules, drummer=117, steer=160, unit=unit), rules).all()


@pytest.mark.parametrize("rules", [Rules(31), Rules(heel=1)])
def test_odd_boats_are_solvable_at_odd_targets(rules):
    assert solvable(draw(200, kind="odd", rules=rules), rules).all()


def test_the_shuffle_leaves_no_trace_of_the_planting():
    boats = draw(20_000)
    assert np.ptp((boats.sides == LEFT).mean(axis=0)) < 0.02
    assert np.ptp(boats.weights.mean(axis=0)) < 2


def test_front_back_boats_keep_their_sides():
    boats = draw(200, rules=Rules(phase=Phase.FRONT_BACK))
    assert not boats.misplaced().any()
    assert not Rules().readings(boats)[:, 0].any()
    assert (Rules().readings(boats)[:, 1] != 30).mean() > 0.9


def test_real_crews_seldom_have_a_perfect_seating():
    boats = draw(300, kind="realistic", unit="kg")
    assert solvable(boats, Rules()).mean() < 0.1
    assert solvable(draw(300, kind="unplanted"), Rules()).mean() < 0.1
    assert np.allclose(np.round(boats.weights / LB_PER_KG), boats.weights / LB_PER_KG)
    assert boats.drummer.min() > 0
    assert boats.steer.mean() > boats.drummer.mean()


def test_an_unreachable_trim_is_refused():
    with pytest.raises(InputError, match="smaller targets"):
        draw(1, rules=Rules(900))


def test_evaluation_shares_no_random_numbers_with_training():
    firsts = [
        stream(EVALUATION, 0).random(),
        stream(VALIDATION, 0).random(),
        np.random.default_rng(0).random(),
    ]
    assert len(set(firsts)) == 3
