import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dbpartition import Boats, InputError, Phase, Rules
from dbpartition.agents.exact import ExactAgent, least_standings
from dbpartition.agents.exact.routes import fewest_swaps
from tests.oracle import best_by_breadth_first, crew_of, draw, judge, swapped, takes_masked_swap


@settings(max_examples=25)
@given(
    st.lists(st.integers(1100, 1700), min_size=8, max_size=8),
    st.sampled_from([1, 10, 100]),
    st.permutations("LLLRRREEEEEEEE"),
    st.sampled_from([0, 30, -11, 400]),
    st.sampled_from([0, 1, 2.5, 20]),
    st.sampled_from([0, 7]),
)
def test_it_matches_breadth_first_search(tenths, grain, sides, trim, relaxation, drummer):
    boat = Boats.one([weight // grain * grain / 10 for weight in tenths], sides[:8], drummer)
    crew, rules = crew_of(boat, 0), {"trim": trim, "relaxation": relaxation, "ends": drummer}
    (swaps,) = ExactAgent().solve(boat, Rules(trim, relaxation))
    assert (*judge(swapped(crew, swaps), **rules), len(swaps)) == best_by_breadth_first(crew, **rules)


def test_it_finds_the_least_error_of_twelve_unplanted_paddlers():
    boats = draw(4, 12, "unplanted")
    for index, swaps in enumerate(ExactAgent().solve(boats, Rules())):
        crew, errors = crew_of(boats, index), []
        for left in itertools.combinations(range(12), 6):
            right = [seat for seat in range(12) if seat not in left]
            if any(crew[seat][1] == "R" for seat in left) or any(crew[seat][1] == "L" for seat in right):
                continue
            for fronts in itertools.product(
                itertools.combinations(left, 3), itertools.combinations(right, 3)
            ):
                lines = [
                    [*front, *(s for s in side if s not in front)]
                    for front, side in zip(fronts, (left, right), strict=True)
                ]
                errors.append(judge([crew[seat] for row in zip(*lines, strict=True) for seat in row]))
        assert judge(swapped(crew, swaps)) == min(errors)


def test_the_swap_count_matches_a_search_over_every_table_of_moves():
    start = tuple((3 * np.eye(4, dtype=int)).ravel())
    distances, queue = {start: 0}, [start]
    for table in queue:
        for one, other in itertools.combinations(np.flatnonzero(table).tolist(), 2):
            after = list(table)
            for source, target in ((one, other), (other, one)):
                after[source] -= 1
                after[target // 4 * 4 + source % 4] += 1
            if (after := tuple(after)) not in distances:
                distances[after] = distances[table] + 1
                queue.append(after)
    assert len(distances) == 2008
    assert all(fewest_swaps(np.reshape(table, (4, 4))) == swaps for table, swaps in distances.items())


@pytest.mark.parametrize(
    ("paddlers", "count", "known", "within"),
    [(8, 5000, 3.5, 0.05), (12, 500, 4.6, 0.2), (16, 500, 5.1, 0.2), (20, 500, 5.4, 0.2)],
)
def test_it_solves_planted_boats_in_the_known_mean_and_by_unmasked_swaps(paddlers, count, known, within):
    boats = draw(count, paddlers)
    answers = ExactAgent().solve(boats, Rules())
    assert np.mean([len(swaps) for swaps in answers]) == pytest.approx(known, abs=within)
    for index, swaps in enumerate(answers):
        assert judge(swapped(crew := crew_of(boats, index), swaps)) == (0, 0)
        assert not takes_masked_swap(crew, swaps)


@pytest.mark.parametrize(("phase", "crosses"), [(Phase.LEFT_RIGHT, True), (Phase.FRONT_BACK, False)])
def test_a_phase_is_solved_with_its_own_swaps(phase, crosses):
    rules = Rules(phase=phase)
    boats = draw(200, 12, rules=rules)
    answers = ExactAgent().solve(boats, rules)
    assert rules.solved(boats.after(answers)).all()
    assert {a % 2 != b % 2 for swaps in answers for a, b in swaps} == {crosses}


@pytest.fixture(scope="module")
def seatings_of_ten():
    """Every way to put ten people into the six cells, and its distance from the start by breadth-first search."""
    start = np.array([[0, 1, 0, 1, 4, 5, 2, 3, 2, 3]])
    powers = 6 ** np.arange(10)
    levels, seen = [start], start @ powers
    while len(levels[-1]):
        cells = levels[-1]
        after = [
            cells @ powers + (cells[:, b] - cells[:, a]) * (powers[a] - powers[b])
            for a, b in itertools.combinations(range(10), 2)
        ]
        fresh = np.setdiff1d(np.concatenate(after), seen)
        seen = np.concatenate([seen, fresh])
        levels.append(fresh[:, None] // powers % 6)
    return np.concatenate(levels), np.repeat(np.arange(len(levels)), list(map(len, levels)))


@pytest.mark.parametrize(("kind", "relaxation"), [("planted", 0), ("realistic", 0), ("unplanted", 4)])
def test_ten_paddlers_match_breadth_first_search(kind, relaxation, seatings_of_ten):
    cells, distances = seatings_of_ten
    assert len(cells) == 226_800
    across, along = 1.0 - 2 * (cells % 2), np.array([1.0, 1, -1, -1, 0, 0])[cells]
    boats, rules = draw(25, 10, kind), Rules(relaxation=relaxation)
    answers, least = ExactAgent().solve(boats, rules), least_standings(boats, rules)
    for index, swaps in enumerate(answers):
        weights, sides, ends = (
            boats.weights[index],
            boats.sides[index],
            boats.drummer[index] - boats.steer[index],
        )
        errors = (abs(across @ weights) - (relaxation or weights.sum() % 2)).clip(0)
        errors += (abs(along @ weights + ends - 30) - relaxation).clip(0)
        errors[across @ np.array([1, -1, 0])[sides] < (sides < 2).sum()] = np.inf
        crew = crew_of(boats, index)
        assert judge(swapped(crew, swaps), relaxation=relaxation, ends=ends) == (0, errors.min())
        assert least[index] == errors.min()
        assert len(swaps) == distances[errors == errors.min()].min()
        assert not takes_masked_swap(crew, swaps)


def test_the_swap_count_holds_for_seatings_of_ten_at_every_distance(seatings_of_ten):
    cells, distances = seatings_of_ten
    for goal, distance in zip(cells[::37], distances[::37], strict=True):
        moves = np.zeros((6, 6), np.int64)
        np.add.at(moves, (cells[0], goal), 1)
        assert fewest_swaps(moves) == distance


@pytest.mark.parametrize("paddlers", [4, 6])
def test_the_smallest_boats_match_breadth_first_search(paddlers):
    boats = draw(15, paddlers, "unplanted")
    for index, swaps in enumerate(ExactAgent().solve(boats, Rules())):
        crew = crew_of(boats, index)
        assert (*judge(swapped(crew, swaps)), len(swaps)) == best_by_breadth_first(crew)


@pytest.mark.parametrize("kind", ["planted", "odd"])
@pytest.mark.parametrize("paddlers", [4, 6, 14, 18, 22, 24])
def test_planted_boats_of_every_size_have_a_perfect_seating(paddlers, kind):
    boats = draw(12, paddlers, kind, Rules(trim=25))
    assert (boats.weights % 1 == 0).all()
    for index, swaps in enumerate(ExactAgent().solve(boats, Rules(trim=25))):
        assert judge(swapped(crew_of(boats, index), swaps), trim=25) == (0, 0)


def test_a_boat_past_the_limit_is_refused():
    with pytest.raises(InputError, match="up to 24 paddlers, and this boat has 26"):
        ExactAgent().solve(draw(1, 26), Rules())


def test_equal_weights_and_an_unreachable_trim_need_no_swaps():
    assert ExactAgent().solve(Boats.one([150] * 20, "E" * 20), Rules(trim=500)) == [[]]
