"""The agents for any puzzle, against brute force on random gauges and bars."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

from dbpartition import Boats, Gauge, InputError, Rules, load_policy
from dbpartition.agents import cpsat
from dbpartition.agents.baselines import HandGuide, RandomAgent, greedy_agent
from dbpartition.agents.exact import ExactAgent, least_standings
from dbpartition.agents.exact.shortest import shortest
from dbpartition.agents.heuristic import HeuristicAgent
from dbpartition.agents.lookahead import LookaheadAgent
from dbpartition.agents.search.beam import BeamSearch
from dbpartition.agents.search.mcts import TreeSearch
from dbpartition.core.generators import VALIDATION, stream
from dbpartition.core.race import RaceGenerator, race_rules
from tests.oracle import draw
from tests.puzzles import best_outcome, order_after, outcome, posed, race_line, random_line, strands, verdict

AGENTS = {
    "random": RandomAgent(),
    "greedy": greedy_agent(),
    "lookahead": LookaheadAgent(),
    "beam": BeamSearch(HandGuide(), 64),
    "mcts": TreeSearch(HandGuide(), 16),
}


@cache
def small_puzzles():
    """Each line with its best outcome, and the package's view of it."""
    sizes = [(4, 0), (4, 1), (4, 2), (6, 0)] * 40 + [(4, 3), (6, 1)] * 3
    lines = [random_line(seed, *size) for seed, size in enumerate(sizes)]
    return [(line, best_outcome(line), posed(line)) for line in lines]


def playable():
    return [(line, best, *puzzle) for line, best, puzzle in small_puzzles() if best[0] == 0]


def test_the_random_puzzles_cover_every_kind_of_answer():
    bests = [best for _, best, _ in small_puzzles()]
    assert sum(faults > 0 for faults, _, _ in bests) > 15
    assert sum(faults == 0 and error > 0 for faults, error, _ in bests) > 40
    assert sum(faults == 0 and error == 0 and swaps > 1 for faults, error, swaps in bests) > 15


def test_exact_matches_brute_force_and_refuses_just_the_impossible():
    for line, best, puzzle in small_puzzles():
        if best[0] == 0:
            assert outcome(line, ExactAgent().solve(*puzzle)[0]) == best
            assert least_standings(*puzzle)[0] == pytest.approx(best[1] / 10_000, abs=1e-9)
        elif puzzle:
            with pytest.raises(InputError, match="no legal seating"):
                ExactAgent().solve(*puzzle)


def test_cpsat_finds_and_proves_the_least_error():
    proven = []
    for line, best, boat, rules in playable()[::2]:
        found = cpsat.search(boat, rules, work=5)
        assert outcome(line, found.swaps)[:2] == best[:2]
        proven.append(found.least_error_proven)
    assert np.mean(proven) > 0.9


def test_the_search_for_the_fewest_swaps_matches_brute_force_and_claims_no_more_when_cut_short():
    floors = []
    for line, best, boat, rules in playable():
        question = rules.layout(boat), rules.board(boat), 0, best[1] / 10_000, boat.places
        assert outcome(line, shortest(*question, budget=10**6).swaps) == best
        floors.append(shortest(*question, budget=8).at_least - best[2])
    assert min(floors) < max(floors) == 0


@pytest.mark.parametrize("size", [(8, 2), (10, 0)])
def test_at_ten_places_the_three_solvers_agree(size):
    lines = [line for seed in range(8) if posed(line := random_line(seed, *size))][:4]
    for line in lines:
        boat, rules = posed(line)
        faults, error, swaps = outcome(line, ExactAgent().solve(boat, rules)[0])
        assert shortest(rules.layout(boat), rules.board(boat), 0, error / 10_000, 10, 10**8).at_least == swaps
        found = cpsat.search(boat, rules, work=0.2)
        assert (faults, error) <= (theirs := outcome(line, found.swaps or [])[:2])
        assert (faults, error) == theirs or not found.least_error_proven


@pytest.mark.parametrize("paddlers", [6, 8, 10])
def test_the_two_exact_solvers_agree_on_the_thesiss_puzzle_written_as_gauges(paddlers):
    boats, half = draw(15, paddlers, "unplanted"), paddlers // 4 * 2
    halves = [1] * half + [0] * (paddlers % 4) + [-1] * half
    written = [Gauge("heel", [1, -1] * (paddlers // 2), tolerance=1), Gauge("trim", halves, "weight", 30, 4)]
    found = []
    for rules in (Rules(relaxation=(1, 4)), Rules(gauges=written)):
        answers = ExactAgent().solve(boats, rules)
        found.append((rules.standing(boats.after(answers)).tolist(), list(map(len, answers))))
    assert found[0] == found[1]


@pytest.mark.parametrize("name", AGENTS)
def test_answers_are_unmasked_and_end_at_their_best_seating(name):
    races = RaceGenerator(locks=2)(stream(VALIDATION, 1), 4, race_rules())
    puzzles = [(line, boat, rules) for line, _, boat, rules in playable()[:25]]
    for line, boat, rules in puzzles + [(race_line(races, i), races[i], race_rules()) for i in range(4)]:
        [swaps] = AGENTS[name].solve(boat, rules)
        orders = [order_after(line, swaps[:count]) for count in range(len(swaps) + 1)]
        assert not any(strands(line, order, *swap) for order, swap in zip(orders, swaps, strict=False))
        assert name == "random" or len(set(map(tuple, orders))) == len(orders)
        verdicts = [verdict(line, order) for order in orders]
        assert verdicts.index(min(verdicts)) == len(swaps)


def test_lookahead_begins_with_the_swap_after_which_one_more_gets_nearest():
    boats = RaceGenerator(6, 2, "shuffled")(stream(VALIDATION, 2), 25, race_rules(6))
    pairs = [pair for pair in combinations(range(8), 2) if pair != (6, 7)]
    for index, swaps in enumerate(LookaheadAgent().solve(boats, race_rules(6))):
        line, reach = race_line(boats, index), {}
        for first in (pair for pair in pairs if not strands(line, range(8), *pair)):
            order = order_after(line, [first])
            seconds = [[pair] for pair in pairs if pair != first and not strands(line, order, *pair)]
            reach[first] = min(outcome(line, [first, *second])[:2] for second in [[], *seconds])
        assert not swaps or reach[tuple(sorted(swaps[0]))] == min(reach.values())


def test_looking_further_ahead_solves_more_repairs_in_ten_swaps():
    boats, rules = RaceGenerator()(stream(VALIDATION, 3), 60, race_rules()), race_rules()
    solved = [
        rules.solved(boats.after([swaps[:10] for swaps in AGENTS[name].solve(boats, rules)])).sum()
        for name in ("random", "greedy", "lookahead")
    ]
    assert solved[0] < 3 < solved[1] < solved[2] - 10


def test_the_hand_made_score_makes_way_for_a_no_show_whom_no_reserve_can_replace():
    """The reserve can sit only in row 2, so someone from there has to take the no-show's seat."""
    barred = [[0, 1, 2, 3], [], [], [], [0, 1]]
    boat = Boats.one([150, 150, 190, 190, 190], "EEEEE", paddlers=4, barred=barred)
    rules = Rules(trim=-80, relaxation=1)
    scores = dict(zip(map(tuple, rules.swaps(boat).tolist()), HandGuide().score(boat, rules)[0], strict=True))
    assert (scores[2, 4], scores[0, 1]) == (-1 - 3, -1 - 3 - 2)


@pytest.mark.parametrize("name", ["heuristic", "dqn", "prl", "scalable", "mcts"])
def test_an_agent_for_the_thesiss_puzzle_refuses_any_other(name):
    agent = HeuristicAgent() if name == "heuristic" else load_policy(name)
    plain = Boats.one(range(150, 158), "E" * 8)
    barred = Boats.one(range(150, 158), "E" * 8, barred=[[1], *[[]] * 7])
    for boat, rules, word in ((barred, Rules(), "bars"), (plain, Rules(balance="moments"), "moments")):
        with pytest.raises(InputError, match=f"knows only the thesis's puzzle, and this one has {word};"):
            agent.solve(boat, rules)


def test_exact_refuses_eleven_places():
    with pytest.raises(InputError, match="up to 10 places, and this boat has 11"):
        ExactAgent().solve(Boats.one(range(150, 161), "E" * 11, paddlers=10), Rules())
