"""What ``balance`` prints."""

from typing import Any

from dbpartition.cli.reports.drawing import draw_boat
from dbpartition.coach.balance import Solution, wrong_sided
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.units import Unit, format_weight


def as_json(solution: Solution, notes: list[str]) -> dict[str, Any]:
    first = solution.steps[0]
    last = solution.steps[-1]
    return {
        "unit": first.unit,
        "seats": last.seats,
        **_figures(last),
        "drummer": first.drummer,
        "steer": first.steer,
        "swaps": [
            {"seats": list(swap), "names": [before.seats[seat] for seat in swap], **_figures(after)}
            for swap, before, after in zip(solution.swaps, solution.steps, solution.steps[1:], strict=False)
        ],
        "before": {"seats": first.seats, **_figures(first)},
        "trim": _rounded(first.rules.trim),
        "tolerance": _rounded(first.rules.tolerance),
        "proven": solution.proven,
        "best": solution.best,
        "least_error": _rounded(solution.least_error),
        "fewest_swaps": solution.fewest_swaps,
        "notes": notes,
    }


def _figures(lineup: Lineup) -> dict[str, Any]:
    balance = lineup.balance
    return {
        "left_right": _rounded(balance.left_right),
        "front_back": _rounded(balance.front_back),
        "error": _rounded(balance.error),
        "within_tolerance": lineup.within_tolerance,
    }


def _rounded(figure: float) -> float:
    return round(figure, 4) + 0.0


def as_text(solution: Solution, notes: list[str]) -> str:
    first = solution.steps[0]
    unit = first.unit
    lines = [f"Before (weights in {unit})", _drawn(first, first)]
    if stranded := wrong_sided(first):
        lines.append(f"On the wrong side: {listed(stranded)}.")
    if solution.swaps:
        lines += ["", "Swaps"]
        for number, (swap, before) in enumerate(zip(solution.swaps, solution.steps, strict=False), start=1):
            pair = " with ".join(f"{before.seats[seat]} ({seat})" for seat in swap)
            lines.append(f"{number:>3}. Swap {pair}.")
        lines += ["", "After (* has moved)", _drawn(solution.steps[-1], first)]
    trim = _leaning(first.rules.trim, unit, "bow", "stern")
    tolerance = format_weight(first.rules.tolerance, unit)
    lines += ["", f"Target: sides even and trim {trim} by sums, each within {tolerance}.", _verdict(solution)]
    return "\n".join([*lines, *(f"Note: {note}" for note in notes)])


def _drawn(lineup: Lineup, start: Lineup) -> str:
    people = lineup.by_name
    labels = {place: f"{name}  {people[name].weight:g}" for place, name in lineup.seating.items()}
    moved = [seat for seat, name in lineup.seats.items() if name != start.seats[seat]]
    seats = {seat: labels[seat] for seat in lineup.seats}
    boat = draw_boat(seats, labels.get("drummer"), labels.get("steer"), moved)
    sideways = _leaning(lineup.balance.left_right, lineup.unit, "left", "right")
    lengthways = _leaning(lineup.balance.front_back, lineup.unit, "bow", "stern")
    return f"{boat}\nLeft-right: {sideways}. Front-back: {lengthways}."


def _leaning(gap: float, unit: Unit, positive: str, negative: str) -> str:
    if not round(gap, 2):
        return "level"
    return f"{format_weight(abs(gap), unit)} {positive if gap > 0 else negative}-heavy"


def _verdict(solution: Solution) -> str:
    last = solution.steps[-1]
    error = last.balance.error
    ours = f"The boat is {_outcome(error, last.unit)}, after {_swaps(len(solution.swaps))}."
    if not solution.best:
        better = f"{_outcome(solution.least_error, last.unit)} in {_swaps(solution.fewest_swaps)}"
        rival = "--agent exact" if solution.proven else "the default agent"
        return f"{ours} This is not the best possible: {rival} gets it {better}."
    if not solution.proven:
        return f"{ours} This is the best found: the boat is too large for a proof."
    if error:
        return f"{ours} This is the best possible: no seating of this crew comes closer."
    if solution.swaps:
        return f"{ours} This is the best possible: it cannot be done in fewer."
    return f"{ours} This is the best possible."


def _outcome(error: float, unit: Unit) -> str:
    return f"{format_weight(max(error, 0.01), unit)} outside the tolerance" if error else "within tolerance"


def _swaps(count: int) -> str:
    return counted(count, "swap") if count else "no swaps"
