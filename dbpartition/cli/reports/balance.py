"""What ``balance`` prints."""

from typing import Any

from dbpartition.cli.reports.drawing import draw_boat
from dbpartition.coach.balance import Balancing, wrong_sided
from dbpartition.coach.crew import Crew
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.units import format_weight
from dbpartition.core.swaps import Swaps, seat_name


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
    if stranded := wrong_sided(crew):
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
