"""What a coach could do about a boat that is short, out of trim, or without its drummer or steer."""

from collections.abc import Iterator

from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.hints import Concede, NameForEnd, SitOut
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.seats import DRUMMER, STEER, format_numbers
from dbpartition.coach.rules.rulebook import places_for, why_out

MOST_NAMED = 8


def advice_notes(lineup: Lineup) -> list[Note]:
    """The planner's checked advice, after what can be said of the ends without it. It gives weights away."""
    return [*end_notes(lineup), *(concession_note(advice, lineup) for advice in lineup.advice)]


def concession_note(advice: Advice, lineup: Lineup) -> Note:
    outcome = [counted(advice.paddlers, "paddler")]
    if advice.within_tolerance:
        outcome.append("in trim")
    elif not advice.balance.left_right_error:
        outcome.append("level from left to right")
    else:
        outcome.append("still out of trim")
    if advice.strokes:
        outcome.append(f"stroked by {listed(advice.strokes)}")
    changes = []
    if seated := [name for name in advice.seated if name not in advice.names]:
        changes.append(f"{listed(seated)} in")
    if unseated := [name for name in advice.unseated if name not in advice.names]:
        changes.append(f"{listed(unseated)} out")
    fact = f"With {_concession(advice)}: {'; '.join([', '.join(outcome), *changes])}."
    if advice.others_helped:
        fact += f" It helps {counted(advice.others_helped, 'other boat')} too."
    if advice.kind == "replace" and advice.heat:
        others = tuple((name, other_heats(lineup.find(name), advice.heat)) for name in advice.names)
        return Note(fact, SitOut(advice.heat, others))
    return Note(fact, Concede(advice.kind, advice.names, advice.side, advice.heat))


def other_heats(person: Person, heat: int | None) -> str:
    """Return the heats left to someone who steps out of one, as text. Told to rest, they would lose those too."""
    if heat is None:
        return ""
    if person.heats is None:
        return f"not {heat}"
    others = set(person.heats) - {heat}
    return format_numbers(others) if others else ""


def _concession(advice: Advice) -> str:
    names = listed(advice.names)
    return {
        "cross": f"{names} on {'either side' if advice.side == 'either' else f'the {advice.side}'}",
        "drum": f"{names} on the drum",
        "steer": f"{names} at the oar",
        "no drummer": "no drummer",
        "maybe": f"{names}, who has not confirmed",
        "reserve": f"{names}, who is set aside",
        "replace": f"{names} stepping out",
        "exempt": f"{names} allowed to drum or steer",
    }[advice.kind]


def end_notes(lineup: Lineup) -> Iterator[Note]:
    """Who could take an empty oar, or the drum in a race. None of it depends on a weight."""
    advised = any(advice.kind == "drum" for advice in lineup.advice)
    for end in (STEER,) if lineup.is_practice else (STEER, DRUMMER):
        if end in lineup.seating or end in lineup.rules.empty or not lineup.paddlers:
            continue
        if absent := lineup.stand_ins.get(end):
            yield Note(f"The paddlers are seated for a {end} as heavy as {absent}.")
        if not (end == DRUMMER and advised) and (note := _who_could(lineup, end)):
            yield note


def _who_could(lineup: Lineup, end: str) -> Note | None:
    verb = "drum" if end == DRUMMER else "steer"
    people = lineup.by_name
    ashore = [people[name] for name in lineup.bench if not why_out(lineup, people[name])]
    if able := [person.name for person in ashore if end in places_for(lineup, person)]:
        return Note(f"{listed(able, MOST_NAMED)} can {verb}.", NameForEnd(end, able[0]))
    if untried := [person.name for person in ashore if end in places_for(lineup, _trained(person))]:
        names = listed(untried, MOST_NAMED, last="or")
        fact = f"From the bench, {names} could drum." if end == DRUMMER else f"Ask whether {names} can steer."
        return Note(fact, NameForEnd(end, untried[0]))
    return None


def _trained(person: Person) -> Person:
    return person.model_copy(update={"can_drum": True, "can_steer": True})
