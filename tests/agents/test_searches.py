import numpy as np
import pytest

from dbpartition import Boats, Phase, Rules
from dbpartition.agents.baselines import HandGuide, RandomAgent, greedy_agent
from dbpartition.agents.exact import ExactAgent
from dbpartition.agents.rollout import Rollout
from dbpartition.agents.search.beam import BeamSearch
from dbpartition.agents.search.mcts import TreeSearch
from dbpartition.core.swaps import swap_table
from tests.oracle import crew_of, draw, judge, revisits, swapped, takes_masked_swap

RULES = Rules()


class Contrary:
    """A guide that gives the worst advice."""

    def score(self, boats, rules):
        return -20 - HandGuide().score(boats, rules)


class AllKnowing:
    def score(self, boats, rules):
        table = swap_table(boats.paddlers)
        after = boats[np.arange(len(boats)).repeat(len(table))].swapped(np.tile(table, (len(boats), 1)))
        return -1.0 - np.reshape([len(swaps) for swaps in ExactAgent().solve(after, rules)], (len(boats), -1))


AGENTS = {
    "random": RandomAgent(),
    "greedy": greedy_agent(),
    "beam": BeamSearch(HandGuide(), 32),
    "beam, misled": BeamSearch(Contrary(), 8),
    "mcts": TreeSearch(HandGuide(), 12),
    "mcts, misled": TreeSearch(Contrary(), 6),
}


@pytest.mark.parametrize("name", AGENTS)
@pytest.mark.parametrize(
    ("paddlers", "kind"), [(8, "planted"), (20, "unplanted"), (10, "planted"), (50, "planted")]
)
def test_answers_are_unmasked_and_end_at_their_best_seating(name, paddlers, kind):
    boats = draw(10 if paddlers < 50 else 2, paddlers, kind)
    for index, swaps in enumerate(AGENTS[name].solve(boats, RULES)):
        crew = crew_of(boats, index)
        assert not takes_masked_swap(crew, swaps)
        assert name == "random" or not revisits(crew, swaps)
        standings = [judge(swapped(crew, swaps[:count])) for count in range(len(swaps) + 1)]
        assert standings.index(min(standings)) == len(swaps)


@pytest.mark.parametrize("name", AGENTS)
def test_a_solved_boat_is_left_alone_and_a_phase_keeps_to_its_swaps(name):
    assert AGENTS[name].solve(Boats.one([150] * 8, "LRLRLRLR"), Rules(trim=0)) == [[]]
    rules = Rules(phase=Phase.FRONT_BACK)
    assert {
        a % 2 == b % 2 for swaps in AGENTS[name].solve(draw(10, rules=rules), rules) for a, b in swaps
    } == {True}
    assert AGENTS[name].solve(Boats.one(range(150, 158), "LRLRLRLR"), Rules(phase=Phase.LEFT_RIGHT)) == [[]]


@pytest.mark.parametrize(
    ("paddlers", "kind", "relaxation"),
    [
        (8, "planted", 0),
        (8, "odd", 0),
        (8, "unplanted", 0),
        (8, "unplanted", 15),
        (6, "planted", 0),
        (6, "unplanted", 15),
    ],
)
def test_a_beam_that_holds_every_seating_is_exact(paddlers, kind, relaxation):
    boats, rules = draw(40, paddlers, kind), Rules(relaxation=relaxation)
    ours, best = BeamSearch(Contrary(), 2520).solve(boats, rules), ExactAgent().solve(boats, rules)
    assert np.array_equal(rules.standing(boats.after(ours)), rules.standing(boats.after(best)))
    assert list(map(len, ours)) == list(map(len, best))


@pytest.mark.parametrize("search", [BeamSearch(AllKnowing(), 1), TreeSearch(AllKnowing(), 16)])
def test_a_perfect_guide_makes_a_small_search_optimal(search):
    boats = draw(12)
    assert list(map(len, search.solve(boats, RULES))) == list(map(len, ExactAgent().solve(boats, RULES)))


def test_the_hand_made_score_leaves_nobody_on_a_wrong_side():
    boats = draw(100, 20, "realistic")
    answers = AGENTS["greedy"].solve(boats, RULES)
    assert not any(judge(swapped(crew_of(boats, index), swaps))[0] for index, swaps in enumerate(answers))


@pytest.mark.parametrize(
    "agent", [Rollout(lambda boats, rules, memory: Contrary().score(boats, rules)), AGENTS["mcts, misled"]]
)
def test_even_the_worst_guide_ends_with_nobody_on_a_wrong_side(agent):
    boats = draw(10, 20, "realistic")
    for index, swaps in enumerate(agent.solve(boats, RULES)):
        assert judge(swapped(crew_of(boats, index), swaps))[0] == 0


def test_looking_further_ahead_takes_fewer_swaps():
    boats = draw(100)
    means = [
        np.mean(list(map(len, AGENTS[name].solve(boats, RULES))))
        for name in ("beam", "mcts", "greedy", "random")
    ]
    assert means == sorted(means)
