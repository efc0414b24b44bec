"""A repair as lines to call out on the dock."""

from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.lineup import Call, Lineup, Move, Seating


def with_calls(before: Lineup, after: Lineup) -> Lineup:
    """``after``, with the way there from ``before``.

    Each line is a whole swap or chain, so nobody moves twice or waits on a wrong side. The next line is
    the one that leaves the fewest broken rules, then the fullest boat, then the least error.
    """
    people = after.by_name
    seating = {place: name for place, name in before.seating.items() if not _gone(after, name)}
    chains, calls = _chains(seating, after.seating), []
    while chains:
        boats = [after.reseated(_made(seating, chain)) for chain in chains]
        ranks = [(len(broken_rules(boat)), -len(boat.seating), boat.balance.error) for boat in boats]
        best = ranks.index(min(ranks))
        chain, boat = chains.pop(best), boats[best]
        seating = boat.seating
        calls.append(
            Call(
                text=_spoken(chain, set(people) - set(before.elsewhere)),
                moves=tuple(chain),
                legal=not ranks[best][0],
                within_tolerance=boat.within_tolerance,
                balance=boat.balance,
            )
        )
    return after.replace(previous=before.seating, calls=tuple(calls))


def call_lines(lineup: Lineup) -> list[str]:
    """The last repair in words that give no weight away."""
    lines = [call.text for call in lineup.calls]
    if emptied := [place for place in lineup.changed if place not in lineup.seating]:
        lines.append(f"Leave {' and '.join(emptied)} empty.")
    return [*lines, "Everyone else stays." if lines else "Nobody moves."]


def _gone(lineup: Lineup, name: str) -> bool:
    return name not in lineup.elsewhere and bool(lineup.why_absent(lineup.by_name[name]))


def _chains(before: Seating, after: Seating) -> list[list[Move]]:
    """Moves in groups that stand alone. In each, a move frees the place that the next one takes."""
    sources, targets = ({name: place for place, name in seating.items()} for seating in (before, after))
    moves = {
        name: Move(name=name, source=sources.get(name), target=targets.get(name))
        for name in sources | targets
        if sources.get(name) != targets.get(name)
    }
    heads = [name for name, move in moves.items() if move.target not in before]
    chains = []
    for head in (*heads, *moves):
        chain, name = [], head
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


def _spoken(chain: list[Move], ours: set[str]) -> str:
    first, last = chain[0], chain[-1]
    if len(chain) == 2 and first.target and first.target == last.source:
        return f"Swap {first.name} ({first.source}) with {last.name} ({last.source})."
    parts: list[str] = []
    for move in chain:
        if move.source is None:
            reserve = "reserve" if parts else "Reserve"
            who = f"{reserve} {move.name}" if move.name in ours else f"{move.name}, from another boat,"
            parts.append(f"{who} in at {move.target}")
        else:
            parts.append(
                f"{move.name} ({move.source}) " + (f"to {move.target}" if move.target else "steps out")
            )
    return "; ".join(parts) + "."
