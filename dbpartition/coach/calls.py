"""Changes as lines to call out on the dock.

A line is a whole swap or chain. One that leads from boat to boat is the same line in each of them, and names the boats.
A regatta's starts have lines of their own, in which races that move alike share one.
"""

from collections import defaultdict
from dataclasses import dataclass

from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.lineup import Lineup, Neighbours, Seating
from dbpartition.coach.model.moves import Berth, Chain, berths_of, boats_of, chains_between
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import NO_RACE, NO_START
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER
from dbpartition.coach.model.starts import StartChange, name_in, start_changes
from dbpartition.coach.model.trim import Balance

EVERYONE_ELSE_STAYS = "Everyone else stays."
_NOBODY_AT = {DRUMMER: "Nobody is on the drum.", STEER: "Wait for a steer."}
_MOST_EXCEPTIONS = 3
_MOST_TO_ORDER = 8
"""With more lines than this, the crew is as good as seated afresh, and their order is not worth a search."""


class Move(Record):
    """One person's change of place in one boat. None is the bench, or another boat."""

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


@dataclass(frozen=True)
class StartCall:
    """One line to call out about the starts of one race or of many."""

    text: str
    changes: tuple[StartChange, ...]

    @property
    def people(self) -> list[str]:
        """Those whom it touches."""
        return sorted({name for change in self.changes for name in change.people})


def with_calls(before: Lineup, after: Lineup) -> Lineup:
    """``after``, with calls that lead there from what the crew of ``before`` was last told.

    A race that has just been added is told whole, so its calls start from its first crew.
    """
    return after.told(after.seating if before.awaits_crew else before.as_told)


def calls(lineup: Lineup, for_crew: bool = False) -> list[Call]:
    """The way from the seating that the crew was last told to the present one.

    Nobody moves twice or waits on a wrong side. The next line is
    the one that leaves the fewest broken rules, then the fullest boat, then the least error. That last
    choice says something of weights, so ``for_crew`` leaves it out.
    """
    if lineup.previous is None:
        return []
    heat = _heat_of(lineup)
    chains = [
        (spoken, _within(spoken, heat.number))
        for chain in chains_between(berths_of(heat.told), berths_of(heat.seated))
        if heat.number in boats_of(spoken := spoken_part(chain, lineup), len(heat.seated))
    ]
    aboard = set(lineup.seating.values())
    seating = {
        place: name for place, name in lineup.previous.items() if name in aboard or not is_gone(lineup, name)
    }
    choices = len(chains) if len(chains) <= _MOST_TO_ORDER else 1
    found = []
    while chains:
        boats = [lineup.reseated(_made(seating, moves)) for _, moves in chains[:choices]]
        faults = [len(broken_rules(boat)) for boat in boats]
        errors = [0.0 if for_crew else boat.balance.error for boat in boats]
        ranks = list(zip(faults, (-len(boat.seating) for boat in boats), errors, strict=True))
        best = ranks.index(min(ranks))
        chain, moves = chains.pop(best)
        seating = boats[best].seating
        found.append(
            Call(
                text=words_for(chain, lineup, heat.number),
                moves=moves,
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
    empty = set(lineup.rules.places) - set(lineup.seating)
    emptied = [place for place in lineup.changed if place in empty]
    seats = [place for place in emptied if place not in ENDS]
    lines = [f"Leave {' and '.join(seats)} empty."] if seats else []
    lines += [_NOBODY_AT[place] for place in emptied if place in ENDS]
    return [*lines, EVERYONE_ELSE_STAYS if made or lines else "Nobody moves."]


def start_calls(plan: Plan) -> list[StartCall]:
    """The lines that lead from the starts that were last told to the present ones, in any order."""
    alike: dict[object, list[StartChange]] = defaultdict(list)
    for change in start_changes(plan):
        alike[change.delay or change.key].append(change)
    return [
        StartCall(_delay_words(plan, group) if group[1:] else start_words(group[0]), tuple(group))
        for group in alike.values()
    ]


def start_words(change: StartChange) -> str:
    """Return the line for one race alone."""
    name = change.name
    if change.new == NO_RACE:
        return f"{name}{'' if change.old == NO_START else f' ({change.old})'} is scratched."
    if change.old == NO_RACE:
        return f"{name} is added{'' if change.new == NO_START else f', at {change.new}'}."
    if change.new == NO_START:
        return f"{name} ({change.old}) has no start yet."
    return f"{name} starts at {change.new}{'' if change.old == NO_START else f', not {change.old}'}."


def _delay_words(plan: Plan, group: list[StartChange]) -> str:
    """Return the line for races that all move by the same minutes. It gives a time too, so that it can be repeated."""
    first = group[0]
    minutes = first.delay or 0
    by = f"{counted(abs(minutes), 'minute')} {'later' if minutes > 0 else 'earlier'}"
    moved = {change.heat for change in group}
    others = [
        name_in(plan, race, timed=True)
        for heat, _, lineup in plan.to_race()
        if heat not in moved and (race := lineup.race)
        if any(start >= first.old for start in {race.called, race.as_told} - {NO_RACE, NO_START})
    ]
    names = [name_in(plan, change.race, timed=True) for change in group]
    if len(others) > min(_MOST_EXCEPTIONS, len(group) - 2):
        starts = [f"{name} at {change.new}" for name, change in zip(names, group, strict=True)]
        return f"{by}: {listed(starts, most=None)}."
    but = f", but for {listed(others)}," if others else ""
    return f"Every race from {names[0]} on{but} is {by}: {names[0]} starts at {first.new}."


def is_gone(lineup: Lineup, name: str) -> bool:
    """Nobody is called who has not come. Someone who only sits this heat out is told so."""
    return name in lineup.missing or not lineup.by_name[name].available


def spoken_part(chain: Chain, lineup: Lineup) -> Chain:
    """Return the shifts of a chain that are called out: all but the going of someone who has not come."""
    return tuple(shift for shift in chain if shift.target or not is_gone(lineup, shift.who))


def words_for(chain: Chain, lineup: Lineup, boat: int) -> str:
    """Return a chain as the line that is called in ``boat``."""
    berths = [berth for shift in chain for berth in (shift.source, shift.target) if berth]
    is_within = all(berth.boat == boat for berth in berths)

    def said(berth: Berth) -> str:
        return berth.place if is_within else str(berth)

    first = chain[0]
    last = chain[-1]
    if is_within and len(chain) == 2 and first.source and last.source and first.target == last.source:
        return f"Swap {first.who} ({said(first.source)}) with {last.who} ({said(last.source)})."
    parts: list[str] = []
    for who, source, target in chain:
        if source and target:
            parts.append(f"{who} ({said(source)}) to {said(target)}")
        elif source:
            # A boat that was taken from its day knows who is in the others, and not where.
            parts.append(
                f"{who} ({said(source)}) {'to another boat' if who in lineup.elsewhere else 'steps out'}"
            )
        elif target:
            parts.append(f"{'reserve' if parts else 'Reserve'} {who} in at {said(target)}")
    return "; ".join(parts) + "."


def _heat_of(lineup: Lineup) -> Neighbours:
    """The boats of a lineup's heat. It may have been changed on its own, so its own seats come from itself."""
    if lineup.neighbours is None:
        return Neighbours(number=1, told=(lineup.as_told,), seated=(lineup.seating,))
    number = lineup.neighbours.number

    def with_own(seatings: tuple[Seating, ...], own: Seating) -> tuple[Seating, ...]:
        names = set(own.values())
        return tuple(
            own if boat == number else {place: name for place, name in seating.items() if name not in names}
            for boat, seating in enumerate(seatings, 1)
        )

    told = with_own(lineup.neighbours.told, lineup.as_told)
    return Neighbours(number=number, told=told, seated=with_own(lineup.neighbours.seated, lineup.seating))


def _within(chain: Chain, boat: int) -> tuple[Move, ...]:
    def place(berth: Berth | None) -> str | None:
        return berth.place if berth and berth.boat == boat else None

    moves = (Move(name=who, source=place(source), target=place(target)) for who, source, target in chain)
    return tuple(move for move in moves if move.source or move.target)


def _made(seating: Seating, moves: tuple[Move, ...]) -> Seating:
    movers = {move.name for move in moves}
    stayed = {place: name for place, name in seating.items() if name not in movers}
    return stayed | {move.target: move.name for move in moves if move.target}
