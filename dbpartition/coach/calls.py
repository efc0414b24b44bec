"""A repair as lines to call out on the dock."""

from pydantic import BaseModel, ConfigDict

from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.trim import Balance
from dbpartition.coach.rules import why_absent

EVERYONE_ELSE_STAYS = "Everyone else stays."


class Move(BaseModel):
    """One person's change of place. None is the bench."""

    model_config = ConfigDict(frozen=True)

    name: str
    source: str | None
    target: str | None


class Call(BaseModel):
    """One line to call out, and the boat after it. Of its fields, ``balance`` alone gives weights away."""

    model_config = ConfigDict(frozen=True)

    text: str
    moves: tuple[Move, ...]
    legal: bool
    within_tolerance: bool
    balance: Balance


def with_calls(before: Lineup, after: Lineup) -> Lineup:
    """``after``, with calls that lead there from ``before``."""
    return after.replace(previous=before.seating)


def calls(lineup: Lineup) -> list[Call]:
    """The way from the lineup's previous seating to its present one.

    Each line is a whole swap or chain, so nobody moves twice or waits on a wrong side. The next line is
    the one that leaves the fewest broken rules, then the fullest boat, then the least error.
    """
    if lineup.previous is None:
        return []
    seating = {place: name for place, name in lineup.previous.items() if not _gone(lineup, name)}
    chains = _chains(seating, lineup.seating)
    found = []
    while chains:
        boats = [lineup.reseated(_made(seating, chain)) for chain in chains]
        faults = [len(broken_rules(boat)) for boat in boats]
        best = min(
            range(len(boats)), key=lambda n: (faults[n], -len(boats[n].seating), boats[n].balance.error)
        )
        chain = chains.pop(best)
        seating = boats[best].seating
        found.append(
            Call(
                text=_spoken(chain, lineup.previous_elsewhere),
                moves=tuple(chain),
                legal=not faults[best],
                within_tolerance=boats[best].within_tolerance,
                balance=boats[best].balance,
            )
        )
    return found


def call_lines(lineup: Lineup) -> list[str]:
    """The calls in words that give no weight away."""
    made = calls(lineup)
    return [*(call.text for call in made), *closing_lines(lineup, made)]


def closing_lines(lineup: Lineup, made: list[Call]) -> list[str]:
    """What is left to say after the calls ``made``."""
    if emptied := [place for place in lineup.changed if place not in lineup.seating]:
        return [f"Leave {' and '.join(emptied)} empty.", EVERYONE_ELSE_STAYS]
    return [EVERYONE_ELSE_STAYS if made else "Nobody moves."]


def _gone(lineup: Lineup, name: str) -> bool:
    return name not in lineup.elsewhere and bool(why_absent(lineup, lineup.by_name[name]))


def _chains(before: Seating, after: Seating) -> list[list[Move]]:
    """Moves in groups that stand alone. In each, a move frees the place that the next one takes."""
    sources = {name: place for place, name in before.items()}
    targets = {name: place for place, name in after.items()}
    moves = {
        name: Move(name=name, source=sources.get(name), target=targets.get(name))
        for name in sources | targets
        if sources.get(name) != targets.get(name)
    }
    heads = [name for name, move in moves.items() if move.target not in before]
    chains = []
    for head in (*heads, *moves):
        chain = []
        name = head
        while name in moves:
            chain.append(moves.pop(name))
            name = after.get(chain[-1].source or "", "")
        if chain:
            chains.append(chain)
    return chains


def _made(seating: Seating, chain: list[Move]) -> Seating:
    movers = {move.name for move in chain}
    stayed = {place: name for place, name in seating.items() if name not in movers}
    return stayed | {move.target: move.name for move in chain if move.target}


def _spoken(chain: list[Move], from_other_boats: tuple[str, ...]) -> str:
    first = chain[0]
    last = chain[-1]
    if len(chain) == 2 and first.target and first.target == last.source:
        return f"Swap {first.name} ({first.source}) with {last.name} ({last.source})."
    parts: list[str] = []
    for move in chain:
        if move.source is None:
            reserve = "reserve" if parts else "Reserve"
            who = (
                f"{move.name}, from another boat,"
                if move.name in from_other_boats
                else f"{reserve} {move.name}"
            )
            parts.append(f"{who} in at {move.target}")
        else:
            parts.append(
                f"{move.name} ({move.source}) " + (f"to {move.target}" if move.target else "steps out")
            )
    return "; ".join(parts) + "."
