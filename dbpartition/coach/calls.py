"""Changes as lines to call out on the dock."""

from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER
from dbpartition.coach.model.trim import Balance

EVERYONE_ELSE_STAYS = "Everyone else stays."
_NOBODY_AT = {DRUMMER: "Nobody is on the drum.", STEER: "Wait for a steer."}


class Move(Record):
    """One person's change of place. None is the bench."""

    name: str
    source: str | None
    target: str | None


class Call(Record):
    """One line to call out, and the boat after it. Of its fields, ``balance`` alone gives weights away."""

    text: str
    moves: tuple[Move, ...]
    legal: bool
    within_tolerance: bool
    balance: Balance


def with_calls(before: Lineup, after: Lineup) -> Lineup:
    """``after``, with calls that lead there from what the crew of ``before`` was last told."""
    return after.told(before.seating if before.previous is None else before.previous)


def calls(lineup: Lineup, for_crew: bool = False) -> list[Call]:
    """The way from the seating that the crew was last told to the present one.

    Each line is a whole swap or chain, so nobody moves twice or waits on a wrong side. The next line is
    the one that leaves the fewest broken rules, then the fullest boat, then the least error. That last
    choice says something of weights, so ``for_crew`` leaves it out.
    """
    if lineup.previous is None:
        return []
    seating = {place: name for place, name in lineup.previous.items() if not is_gone(lineup, name)}
    chains = _chains(seating, lineup.seating)
    found = []
    while chains:
        boats = [lineup.reseated(_made(seating, chain)) for chain in chains]
        faults = [len(broken_rules(boat)) for boat in boats]
        errors = [0.0 if for_crew else boat.balance.error for boat in boats]
        ranks = list(zip(faults, (-len(boat.seating) for boat in boats), errors, strict=True))
        best = ranks.index(min(ranks))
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


def call_lines(lineup: Lineup, for_crew: bool = False) -> list[str]:
    """The calls in words that hold no figure."""
    made = calls(lineup, for_crew)
    return [*(call.text for call in made), *closing_lines(lineup, made)]


def closing_lines(lineup: Lineup, made: list[Call]) -> list[str]:
    """What is left to say after the calls ``made``."""
    emptied = [place for place in lineup.changed if place not in lineup.seating]
    seats = [place for place in emptied if place not in ENDS]
    lines = [f"Leave {' and '.join(seats)} empty."] if seats else []
    lines += [_NOBODY_AT[place] for place in emptied if place in ENDS]
    return [*lines, EVERYONE_ELSE_STAYS if made or lines else "Nobody moves."]


def without_call_for(lineup: Lineup, name: str) -> Seating:
    """The seating, less the line that moves ``name``, which the crew has not yet heard."""
    for chain in _chains(lineup.previous or {}, lineup.seating):
        if any(move.name == name and move.source for move in chain):
            back = [Move(name=move.name, source=move.target, target=move.source) for move in chain]
            return _made(lineup.seating, back)
    return lineup.seating


def is_gone(lineup: Lineup, name: str) -> bool:
    """Nobody is called who has not come. Someone who only sits this heat out is told so."""
    return name in lineup.missing or not lineup.by_name[name].available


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
