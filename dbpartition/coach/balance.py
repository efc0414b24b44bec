"""Swaps that balance a crew that is already seated, by any agent, judged against the optimum."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from dbpartition.agents.exact import ExactAgent
from dbpartition.coach.crew import Crew
from dbpartition.coach.drawing import draw_boat
from dbpartition.coach.names import listed
from dbpartition.coach.people import Person
from dbpartition.coach.units import DEFAULT_TOLERANCE, Unit, convert, format_weight, parse_quantity
from dbpartition.core.boats import MAX_WEIGHT
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent
from dbpartition.core.replay import checked_swaps
from dbpartition.core.rules import NOISE, Rules, gaps, on_wrong_side
from dbpartition.core.swaps import Swaps, seat_name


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
    if stranded := _wrong_sided(result.steps[-1]):
        raise InputError(
            f"The agent left {listed(stranded)} on the wrong side, which is no result. Use --agent exact."
        )
    return result


def _wrong_sided(crew: Crew) -> list[str]:
    sides = crew.boat.sides[0]
    return [person.name for seat, person in enumerate(crew.paddlers) if on_wrong_side(sides[seat], seat)]


def as_json(result: Balancing) -> dict[str, Any]:
    crew, steps = result.crew, result.steps

    def seating(step: Crew) -> dict[str, Any]:
        return {"seats": {seat: person.name for seat, person in step.seats.items()}, **result.figures(step)}

    return {
        "unit": crew.unit,
        **seating(steps[-1]),
        "drummer": crew.drummer and crew.drummer.name,
        "steer": crew.steer and crew.steer.name,
        "swaps": [
            {
                "seats": [*map(seat_name, swap)],
                "names": [before.paddlers[seat].name for seat in swap],
                **result.figures(after),
            }
            for swap, before, after in zip(result.swaps, steps, steps[1:], strict=False)
        ],
        "before": seating(crew),
        "trim": result.in_unit(result.rules.trim),
        "tolerance": result.in_unit(result.rules.relaxation),
        "best": result.best,
        "least_error": result.least_error,
        "fewest_swaps": len(result.best_swaps),
        "notes": crew.notes,
    }


def as_text(result: Balancing) -> str:
    crew, steps, unit = result.crew, result.steps, result.crew.unit

    def heavier(gap: float, positive: str, negative: str) -> str:
        return (
            f"{format_weight(abs(gap), unit)} {positive if gap > 0 else negative}-heavy"
            if round(gap, 2)
            else "level"
        )

    def state(step: Crew) -> str:
        figures = result.figures(step)
        sideways = heavier(figures["left_right"], "left", "right")
        return f"Left-right: {sideways}. Front-back: {heavier(figures['front_back'], 'bow', 'stern')}."

    def label(person: Person | None) -> str | None:
        return f"{person.name}  {person.weight:g}" if person else None

    def drawn(step: Crew) -> str:
        moved = [seat for seat, person in step.seats.items() if person != crew.seats[seat]]
        seats = {seat: label(person) for seat, person in step.seats.items()}
        return f"{draw_boat(seats, label(crew.drummer), label(crew.steer), moved)}\n{state(step)}"

    lines = [f"Before (weights in {unit})", drawn(crew)]
    if stranded := _wrong_sided(crew):
        lines.append(f"On the wrong side: {listed(stranded)}.")
    if result.swaps:
        lines += ["", "Swaps"]
        for number, (swap, before) in enumerate(zip(result.swaps, steps, strict=False), start=1):
            first, second = (f"{before.paddlers[seat].name} ({seat_name(seat)})" for seat in swap)
            lines.append(f"{number:>3}. Swap {first} with {second}.")
        lines += ["", "After (* has moved)", drawn(steps[-1])]
    trim = heavier(result.in_unit(result.rules.trim), "bow", "stern")
    tolerance = format_weight(result.in_unit(result.rules.relaxation), unit)
    lines += ["", f"Target: sides even and trim {trim}, each within {tolerance}.", _verdict(result)]
    return "\n".join([*lines, *(f"Note: {note}" for note in crew.notes)])


def _verdict(result: Balancing) -> str:
    def outcome(error: float) -> str:
        return (
            f"{format_weight(max(error, 0.01), result.crew.unit)} outside the tolerance"
            if error
            else "within tolerance"
        )

    def count(swaps: Swaps) -> str:
        return f"{len(swaps) or 'no'} swap{'' if len(swaps) == 1 else 's'}"

    error = result.figures(result.steps[-1])["error"]
    ours = f"The boat is {outcome(error)}, after {count(result.swaps)}."
    if result.best:
        why = "no seating of this crew comes closer" if error else "it cannot be done in fewer"
        return (
            f"{ours} This is the best possible: {why}."
            if error or result.swaps
            else f"{ours} This is the best possible."
        )
    exact = f"{outcome(result.least_error)} in {count(result.best_swaps)}"
    return f"{ours} This is not the best possible: --agent exact gets it {exact}."
