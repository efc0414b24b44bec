"""Swaps that balance a full boat, by any agent, judged against the optimum."""

from dataclasses import dataclass
from itertools import accumulate

from dbpartition.agents.best_known import BestKnown, is_provable
from dbpartition.agents.exact import ExactAgent
from dbpartition.coach import edits
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.hints import JoinRoster, UseExactAgent, UseRepair
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.model.problems import Problem, located
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER, row_of, seat_names, side_of
from dbpartition.coach.model.units import Unit, convert, parse_quantity
from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.core.measures import MAX_WEIGHT, NOISE, seat_name
from dbpartition.core.protocols import Agent
from dbpartition.core.replay import checked_swaps
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import SIZES, Swaps

TOLERANCE: dict[Unit, float] = {"kg": 1.0, "lb": 2.0}
"""Tighter than the planner's, since here nothing competes with the balance."""

_USE_SEAT = "To choose and seat any other crew, use `dbpartition seat`."
_USUAL_CREWS = (8, 12, 16, 20)


@dataclass(frozen=True)
class Solution:
    """An agent's swaps, and the boat before the first and after each. All are judged by sums.

    Unless it is ``proven``, the boat is too large for the exact solver, and the last three mean the best known.
    """

    swaps: list[tuple[str, str]]
    steps: list[Lineup]
    proven: bool
    best: bool
    least_error: float
    fewest_swaps: int


def balance(lineup: Lineup, agent: Agent) -> Solution:
    """Ask ``agent`` for swaps. It knows weights and sides alone, and may leave nobody on a wrong side."""
    if empty := [seat for seat in lineup.rules.seats if seat not in lineup.seating]:
        raise InputError(f"Agents balance a full boat, and nobody sits at {listed(empty, most=6)}.")
    _check_people(lineup)
    lineup = edits.update_rules(lineup, balance="sums")
    boat, rules = _as_puzzle(lineup)
    answers = agent.solve(boat, rules)
    if not isinstance(answers, list | tuple) or len(answers) != 1:
        raise InputError("The agent did not return one list of swaps for the one boat.")
    swaps = _named(checked_swaps(answers[0], boat.paddlers))
    steps = _steps(lineup, swaps)
    if stranded := wrong_sided(steps[-1]):
        fact = f"The agent left {listed(stranded)} on the wrong side, which is no result."
        raise Problem(fact, UseExactAgent())
    error = steps[-1].balance.error
    rival = swaps if type(agent) in (ExactAgent, BestKnown) else _named(BestKnown().solve(boat, rules)[0])
    rival_error = _steps(lineup, rival)[-1].balance.error
    tied = abs(error - rival_error) <= 2 * NOISE
    best = len(swaps) <= len(rival) if tied else error < rival_error
    least_error, fewest_swaps = (error, len(swaps)) if best else (rival_error, len(rival))
    return Solution(swaps, steps, is_provable(boat.paddlers), best, least_error, fewest_swaps)


def wrong_sided(lineup: Lineup) -> list[str]:
    people = lineup.by_name
    seated = [(seat, name) for seat, name in lineup.seats.items() if name]
    return [name for seat, name in seated if people[name].side not in ("either", side_of(seat))]


def _named(swaps: Swaps) -> list[tuple[str, str]]:
    return [(seat_name(first), seat_name(second)) for first, second in swaps]


def _steps(lineup: Lineup, swaps: list[tuple[str, str]]) -> list[Lineup]:
    return list(accumulate(swaps, lambda boat, swap: edits.swap(boat, *swap), initial=lineup))


def _as_puzzle(lineup: Lineup) -> tuple[Boats, Rules]:
    people = lineup.by_name
    aboard = {place: people[name] for place, name in lineup.seating.items()}
    pounds = {place: convert(person.weight or 0.0, lineup.unit, "lb") for place, person in aboard.items()}
    seats = lineup.rules.seats
    boat = Boats.one(
        [pounds[seat] for seat in seats],
        [aboard[seat].side[0] for seat in seats],
        pounds.get(DRUMMER, 0.0),
        pounds.get(STEER, 0.0),
    )
    # Rounded, so that "30lb" is 30 again after its way through kilograms.
    trim = round(convert(lineup.rules.trim, lineup.unit, "lb"), 9)
    relaxation = round(convert(lineup.rules.tolerance, lineup.unit, "lb"), 9)
    return boat, Rules(trim=trim, relaxation=relaxation)


def _check_people(lineup: Lineup) -> None:
    people = lineup.by_name
    aboard = [people[name] for name in lineup.seating.values()]
    if unweighed := [person.name for person in aboard if person.weight is None]:
        raise Problem(f"There is no weight for {listed(unweighed, most=5)}.", JoinRoster())
    if unable := [name for name in lineup.paddlers if not people[name].can_paddle]:
        raise Problem(f"A paddler's seat is given to {listed(unable, most=5)}, who cannot paddle.")
    if away := [person.name for person in aboard if not person.available or person.must_rest]:
        raise Problem(f"A place is given to {listed(away, most=5)}, who will not race.", UseRepair())


def full_boat(roster: Roster, trim: str | None = None, tolerance: str | None = None) -> Lineup:
    """The crew in a roster's seats, under targets as typed. With no paddler's seat given, the order counts."""
    source = roster.reading.source
    seating = _seating(roster)
    paddlers = len(seating.keys() - set(ENDS))
    if paddlers not in SIZES:
        raise InputError(
            f"{source} has {paddlers} paddlers, and `balance` takes an even number "
            f"from {SIZES[0]} to {SIZES[-1]}. {_USE_SEAT}"
        )
    rules = _targets(paddlers // 2, roster.unit or "kg", trim, tolerance)
    blank = Lineup(
        unit=roster.unit or "kg", seats=dict.fromkeys(rules.seats), rules=rules, people=roster.people
    )
    lineup = blank.reseated(seating)
    try:
        _check_people(lineup)
    except Problem as problem:
        raise located(source, problem) from None
    people = lineup.by_name
    if bound := [n for n in lineup.paddlers if people[n].locked_seat or people[n].allowed_rows is not None]:
        raise InputError(
            f"{source}: `balance` would ignore the locked seat or rows of {listed(bound, most=5)}. "
            "Use `dbpartition repair`."
        )
    return lineup


def assumptions(roster: Roster, lineup: Lineup) -> list[str]:
    """What was taken for granted on the way from a file to its full boat."""
    notes = [str(note) for note in roster.reading.remarks]
    if not roster.is_chart:
        notes.append(
            "No seats are given, so the file's order was taken as the seat order: 1L, 1R, 2L and so on."
        )
    if lineup.bench:
        notes.append(f"Not in the boat: {listed(lineup.bench, most=10)}.")
    if absent := [end for end in ENDS if end not in lineup.seating]:
        notes.append(f"There is no {' and no '.join(absent)}, so the trim leaves them out.")
    return notes


def _targets(rows: int, unit: Unit, trim: str | None, tolerance: str | None) -> BoatRules:
    target = 0.0 if trim is None else parse_quantity(trim, unit, "trim")
    slack = TOLERANCE[unit] if tolerance is None else parse_quantity(tolerance, unit, "tolerance")
    if not 0 <= convert(slack, unit, "lb") <= MAX_WEIGHT:
        raise InputError(f'The tolerance "{tolerance}" must be from 0 to {MAX_WEIGHT:g} lb.')
    if abs(convert(target, unit, "lb")) > MAX_WEIGHT:
        raise InputError(f'The trim "{trim}" must be from -{MAX_WEIGHT:g} to {MAX_WEIGHT:g} lb.')
    return BoatRules(rows=rows, balance="sums", trim=target, tolerance=slack, drum=0, oar=0)


def _seating(roster: Roster) -> dict[str, str]:
    source = roster.reading.source
    seating = {person.seat: person.name for person in roster.people if person.seat}
    spare = [person for person in roster.people if not person.seat and person.available]
    for end in ENDS:
        candidates = [] if end in seating else _candidates(end, spare, roster.is_chart)
        if len(candidates) > 1:
            names = listed([person.name for person in candidates])
            raise InputError(
                f'{source}: {names} could each be the {end}. Give one the seat "{end}". {_USE_SEAT}'
            )
        for person in candidates:
            seating[end] = person.name
            spare.remove(person)
    if not roster.is_chart:
        paddlers = [person.name for person in spare if person.can_paddle]
        return seating | {seat_name(seat): name for seat, name in enumerate(paddlers)}
    rows = max(row_of(place) for place in seating if place not in ENDS)
    if empty := [seat for seat in seat_names(rows) if seat not in seating]:
        raise InputError(
            f"{source}: nobody sits at {listed(empty)}, and `balance` needs a full boat. {_USE_SEAT}"
        )
    return seating


def _candidates(end: str, spare: list[Person], is_chart: bool) -> list[Person]:
    able = [person for person in spare if (person.can_drum if end == DRUMMER else person.can_steer)]
    if ashore := [person for person in able if not person.can_paddle]:
        return ashore
    # A role means "can": in a boat that is full without taking anyone out, those who paddle do. Any even
    # number could be full, though, so an unusual one gives up a drummer and a steer if it has both.
    paddlers = sum(person.can_paddle for person in spare)
    steers = [person for person in spare if person.can_steer and person not in able]
    has_both = end == DRUMMER and bool(steers) and all(person.can_paddle for person in steers)
    is_full = not is_chart and paddlers in SIZES and (paddlers in _USUAL_CREWS or not has_both)
    return [] if is_full else able
