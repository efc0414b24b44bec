"""Swaps that balance a crew that is already seated, by any agent, judged against the optimum."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from dbpartition.agents.exact import ExactAgent
from dbpartition.coach.crew import Crew
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.units import DEFAULT_TOLERANCE, Unit, convert, parse_quantity
from dbpartition.core.boats import MAX_WEIGHT
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent
from dbpartition.core.replay import checked_swaps
from dbpartition.core.rules import NOISE, Rules, gaps, on_wrong_side
from dbpartition.core.swaps import Swaps


@dataclass(frozen=True)
class Balancing:
    """An agent's swaps, beside the optimum's."""

    crew: Crew
    rules: Rules
    swaps: Swaps
    best_swaps: Swaps

    @property
    def steps(self) -> list[Crew]:
        """The crew before any swap, and after each."""
        return list(accumulate(self.swaps, Crew.swapped, initial=self.crew))

    @property
    def least_error(self) -> float:
        """The optimum's error, in the crew's unit."""
        return self.figures(Balancing(self.crew, self.rules, self.best_swaps, []).steps[-1])["error"]

    @property
    def best_balance(self) -> bool:
        ours, best = (
            self.rules.standing(self.crew.boat.after([s]))[0] for s in (self.swaps, self.best_swaps)
        )
        return bool(ours <= best + NOISE)

    @property
    def best(self) -> bool:
        return self.best_balance and len(self.swaps) <= len(self.best_swaps)

    def figures(self, crew: Crew) -> dict[str, Any]:
        """The gaps and the error of a seating, in the crew's unit."""
        boat = crew.boat
        pounds = (*gaps(boat)[0], self.rules.errors(boat).sum())
        left_right, front_back, error = (self.in_unit(figure) for figure in pounds)
        return {
            "left_right": left_right,
            "front_back": front_back,
            "error": error,
            "within_tolerance": not pounds[-1],
        }

    def in_unit(self, pounds: float) -> float:
        return round(convert(float(pounds), "lb", self.crew.unit), 4) + 0.0


def rules_for(unit: Unit, trim: str | None = None, tolerance: str | None = None) -> Rules:
    """The rules for options as typed. By default, a level boat within 1 kg or 2 lb."""
    target = parse_quantity(trim, unit, "trim") if trim is not None else 0.0
    slack = parse_quantity(tolerance, unit, "tolerance") if tolerance is not None else DEFAULT_TOLERANCE[unit]
    if not 0 <= convert(slack, unit, "lb") <= MAX_WEIGHT:
        raise InputError(f'The tolerance "{tolerance}" must be from 0 to {MAX_WEIGHT:g} lb.')
    # Rounded, so that "30lb" is 30 again after its way through kilograms.
    return Rules(trim=round(convert(target, unit, "lb"), 9), relaxation=round(convert(slack, unit, "lb"), 9))


def balance(crew: Crew, agent: Agent, rules: Rules) -> Balancing:
    """Ask ``agent`` for swaps. An answer that leaves anyone on a wrong side is an ``InputError``."""
    boat = crew.boat
    answers = agent.solve(boat, rules)
    if not isinstance(answers, list | tuple) or len(answers) != 1:
        raise InputError("The agent did not return one list of swaps for the one boat.")
    swaps = checked_swaps(answers[0], boat.paddlers)
    best_swaps = swaps if type(agent) is ExactAgent else ExactAgent().solve(boat, rules)[0]
    result = Balancing(crew, rules, swaps, best_swaps)
    if stranded := wrong_sided(result.steps[-1]):
        raise InputError(
            f"The agent left {listed(stranded)} on the wrong side, which is no result. Use --agent exact."
        )
    return result


def wrong_sided(crew: Crew) -> list[str]:
    sides = crew.boat.sides[0]
    return [person.name for seat, person in enumerate(crew.paddlers) if on_wrong_side(sides[seat], seat)]
