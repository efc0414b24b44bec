"""What a suggestion changes, and whether the boats are better for it."""

from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.instructions import Instructions, instructed
from dbpartition.coach.model.advice import Suggestion
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.seats import DRUMMER
from dbpartition.coach.rules.advice import other_heats


def conceded(saved: edits.Saved, suggestion: Suggestion, boats: int = 1) -> edits.Saved:
    """Return a lineup or a plan with the options that the suggestion names, and everyone still in their seat."""
    heat = suggestion.heat or 1
    if suggestion.kind == "reserve":
        saved = edits.keep_on_bench(saved, suggestion.names[0], kept=False, heat=heat)
    options = _options(suggestion, edits.lineup_at(saved, heat))
    return instructed(saved, Instructions(**options), heat, boats)


def helps(before: Lineup, after: Lineup) -> bool:
    """Tell whether a boat gains a steer, or else ends level and has gained that, a person or a stroke.

    It is also a help to seat someone who was ashore, if that levels the sides and lessens the error.
    """
    if bool(after.steer) != bool(before.steer):
        return bool(after.steer)
    if len(after.paddlers) > len(before.paddlers) and after.balance.error < before.balance.error:
        return not after.balance.left_right_error
    if before.within_tolerance and not after.within_tolerance:
        return False
    gains = (
        not is_level(before),
        after.within_tolerance and not before.within_tolerance,
        len(after.seating) > len(before.seating),
        len(after.strokes) > len(before.strokes),
    )
    return is_level(after) and any(gains)


def harms(before: Lineup, after: Lineup) -> bool:
    """Tell whether a boat loses its steer, a person or a stroke, or ends further out of trim."""
    losses = (
        before.steer and not after.steer,
        len(after.seating) < len(before.seating),
        len(after.strokes) < len(before.strokes),
        after.balance.error > before.balance.error,
    )
    return any(losses)


def is_level(lineup: Lineup) -> bool:
    """A boat that waits for a drummer or a steer is out from front to back only until they come."""
    return not lineup.balance.left_right_error if lineup.stand_ins else lineup.within_tolerance


def _options(suggestion: Suggestion, lineup: Lineup) -> dict[str, Any]:
    names = list(suggestion.names)
    match suggestion.kind:
        case "cross":
            return {"side": dict.fromkeys(names, suggestion.side)}
        case "drum":
            return {"drummer": names[0]}
        case "steer":
            return {"steer": names[0]}
        case "no drummer":
            return {"empty": [DRUMMER]}
        case "exempt":
            return {"exempt_ends": True}
        case "replace":
            left = {name: other_heats(lineup.find(name), suggestion.heat) for name in names}
            available = {name: heats for name, heats in left.items() if heats}
            return {"available": available, "rest": [name for name in names if name not in available]}
    return {"race": names}
