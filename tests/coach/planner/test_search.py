"""Steps of the search that the planner's answers alone would not miss on a small club."""

import pytest

from dbpartition.coach.planner import plan_practice
from dbpartition.coach.planner.search.goal_solver import GoalSolver
from dbpartition.coach.rules import rulebook
from dbpartition.coach.rules.rule import Rule
from dbpartition.solver.linear import Model
from tests.coach.planner.crews import blank, club


def test_a_seating_that_the_next_model_refuses_is_named_as_a_fault_of_a_rule():
    model = Model()
    seated = model.boolean()
    model.require(seated <= 0)
    with pytest.raises(RuntimeError, match="pairs"):
        GoalSolver(model).start_from([seated >= 1], [seated])


def test_any_rule_with_pairs_has_its_peoples_seats_told_apart(monkeypatch):
    class Buddies(Rule):
        def pairs(self, lineup):
            return [("P0", "P2")]

    monkeypatch.setattr(rulebook, "RULES", (*rulebook.RULES, Buddies()))
    assert rulebook.paired(blank(club(4))) == {"P0", "P2"}


def test_three_boats_at_practice_trade_people_to_come_within_tolerance():
    """Crews that are chosen for heel alone leave one of these boats too heavy in the bow."""
    steer = {"side": "none", "can_steer": True, "weight": 70}
    people = club(15, seed=2, P12=steer, P13=steer, P14=steer)
    plan = plan_practice(blank(people, boat="2 rows", tolerance="215"), time_limit=2)
    assert [lineup.within_tolerance for _, _, lineup in plan.lineups()] == [True] * 3
