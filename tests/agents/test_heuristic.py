import gymnasium as gym
import numpy as np
import pytest

from dbpartition import Phase, Rules
from dbpartition.agents.demonstrations import demonstrations
from dbpartition.agents.exact import ExactAgent
from dbpartition.agents.heuristic import HeuristicAgent
from dbpartition.core.generators import Generator
from dbpartition.core.swaps import action_table, swap_table
from dbpartition.envs.observations import pictures
from tests.oracle import crew_of, draw, judge, revisits, swapped

RULES = Rules()


def play(agent, boats):
    answers = agent.solve(boats, RULES)
    return RULES.solved(boats.after(answers)).mean(), np.mean([len(swaps) for swaps in answers])


def test_it_lands_near_the_thesis_and_each_option_helps():
    boats = draw(1500)
    solved, swaps = play(HeuristicAgent(), boats)
    assert 0.85 <= solved <= 0.93
    assert swaps <= 10
    assert 0.45 < play(HeuristicAgent(search_size=0), boats)[0] < 0.62
    assert play(HeuristicAgent(restarts=3), boats)[0] > 0.97
    assert play(HeuristicAgent(never_revisit=True), boats)[0] > 0.99


@pytest.mark.parametrize("paddlers", [8, 10])
def test_the_stronger_memory_never_revisits(paddlers):
    boats = draw(100, paddlers)
    answers = HeuristicAgent(never_revisit=True).solve(boats, RULES)
    assert RULES.solved(boats.after(answers)).mean() > 0.9
    assert not any(revisits(range(paddlers), swaps) for swaps in answers)


def test_step_by_step_it_reverts_to_the_seating_that_solve_gives():
    boats, agent, env = draw(40, kind="unplanted"), HeuristicAgent(), gym.make("DragonBoat-v0").unwrapped
    reverted = 0
    for index, answer in enumerate(agent.solve(boats, RULES)):
        env.reset(options={"boats": boats[index]})
        steps = list(agent.steps(boats[index], RULES))
        for swap in steps:
            env.step(action_table(8)[swap])
        assert np.array_equal(env.boat.weights, boats[index].after([answer]).weights)
        assert not env.boat.misplaced().any()
        reverted += len(steps) > len(answer)
    assert reverted > 20


def test_the_sorter_puts_the_heavy_in_the_middle_and_keeps_the_balance():
    boats, agent = draw(30, 20), HeuristicAgent()
    result = agent.sort(boats, RULES)
    rows = result.weights.reshape(30, 10, 2)
    assert (np.diff(rows[:, :5], axis=1) >= 0).all()
    assert (np.diff(rows[:, 5:], axis=1) <= 0).all()
    assert np.array_equal(Rules().readings(result), Rules().readings(boats.after(agent.solve(boats, RULES))))
    assert not result.misplaced().any()


@pytest.mark.parametrize("teacher", [HeuristicAgent, ExactAgent])
@pytest.mark.parametrize(("phase", "classes"), [(Phase.LEFT_RIGHT, 16), (Phase.FRONT_BACK, 8)])
def test_demonstrations_are_balanced_and_split_70_30(teacher, phase, classes):
    rules = Rules(phase=phase)
    training, testing = demonstrations(teacher(), Generator(), rules, per_class=20)
    assert np.bincount(training.actions).tolist() == [14] * classes
    assert np.bincount(testing.actions).tolist() == [6] * classes
    assert not set(map(bytes, pictures(training.boats))) & set(map(bytes, pictures(testing.boats)))
    if teacher is ExactAgent:
        after = training.boats.swapped(swap_table(8, phase)[training.actions])
        before, later = (
            np.array(list(map(len, ExactAgent().solve(b, rules)))) for b in (training.boats, after)
        )
        assert (later == before - 1).all()


@pytest.mark.parametrize("kind", ["planted", "unplanted"])
def test_near_best_answers_are_legal_distinct_and_in_order_from_one_as_good_as_its_own(kind):
    boats, agent = draw(15, kind=kind), HeuristicAgent()
    for index, own in enumerate(agent.solve(boats, RULES)):
        crew, answers = crew_of(boats, index), agent.near_best(boats[index], RULES, count=4)
        outcomes = [(*judge(swapped(crew, answer)), len(answer)) for answer in answers]
        orders = [swapped(range(8), answer) for answer in answers]
        quadrants = {tuple(frozenset(order[at : at + 3 : 2]) for at in (0, 1, 4, 5)) for order in orders}
        assert len(quadrants) == 4
        assert outcomes == sorted(outcomes)
        assert outcomes[-1][0] == 0
        assert outcomes[0] <= (*judge(swapped(crew, own)), len(own))
