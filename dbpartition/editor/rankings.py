"""What the pages on trials show: the ranking, and each member's results and attendance over the season."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import Event
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import format_strength, measure_of
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.model.trials import Figure, Link, Trial, figures
from dbpartition.editor.window import Window

_GENDERS = {"female": "Women", "male": "Men", "other": "Another gender", None: "Gender not given"}
_SIDES = {"left": "left", "right": "right", "either": "either side"}
_HOW = {Link.AS_IT_STANDS: "", Link.SCALED: ", scaled", Link.BY_STANDING: ", by standing"}


@dataclass(frozen=True)
class Ranked:
    """One line of the ranking. ``place`` is None for someone with no result."""

    member: Id
    name: str
    place: int | None
    result: str
    remarks: tuple[str, ...]


@remembered
def _figures(club: Club) -> dict[Id, Figure]:
    return figures(club.in_order_of_use)


@remembered
def _results(club: Club) -> dict[Id, str]:
    """Each member's strength in words, with a mark where it is not a figure that they set."""
    measure = measure_of(club.members.values())
    return {
        member: f"{'≈' if figure.link else ''}{format_strength(figure.strength, measure)}"
        for member, figure in _figures(club).items()
    }


def on_the_board(window: Window, lineup: Lineup) -> dict[str, str]:
    """Each paddler's result by their name, if the coach has asked for them. A raced heat has those of its day."""
    club = window.document.club
    if not (window.shows_results and club.trials):
        return {}
    if window.document.event.heats[window.heat - 1].raced_with is None:
        results = {person.name: _results(club).get(member) for member, person in club.members.items()}
    else:
        measure = measure_of(lineup.people)
        results = {
            p.name: format_strength(p.strength, measure) for p in lineup.people if p.strength is not None
        }
    return {p.name: results.get(p.name) or "no result" for p in lineup.people if p.can_paddle}


def trials(window: Window) -> dict[str, Any]:
    """The club's trials, the newest first, and its active paddlers by gender and side."""
    club = window.document.club
    held = [_attendance(event) for event in _held(window)]
    paddlers = {one: person for one, person in club.members.items() if person.active and person.can_paddle}
    has_genders = any(person.gender for person in paddlers.values())
    groups = {}
    for gender, who in _GENDERS.items():
        for side, where in _SIDES.items():
            if group := {one: p for one, p in paddlers.items() if (p.gender, p.side) == (gender, side)}:
                title = f"{who}, {where}" if has_genders else where.capitalize()
                groups[title] = list(_ranked(group, club, held))
    return {"trials": club.trials[::-1], "in_use": club.in_use, "groups": groups}


def _ranked(group: dict[Id, Person], club: Club, held: list[dict[Id, str]]) -> Iterator[Ranked]:
    """Equals share a place."""
    strengths = sorted((p.strength for p in group.values() if p.strength is not None), reverse=True)
    places = {strength: place for place, strength in reversed(list(enumerate(strengths, 1)))}
    lines = []
    for member, person in group.items():
        place = None if person.strength is None else places[person.strength]
        remarks = tuple(filter(None, [_source(member, club), _came(member, held)]))
        lines.append(Ranked(member, person.name, place, _results(club).get(member, "no result"), remarks))
    yield from sorted(lines, key=lambda line: (line.place is None, line.place, line.name))


def _source(member: Id, club: Club) -> str:
    """Where someone's figure comes from, unless it is simply their result in the trial in use."""
    figure = _figures(club).get(member)
    if figure is None or (figure.trial is club.in_use and not figure.link):
        return ""
    return f"{figure.trial.name}{_HOW[figure.link]}"


def record(window: Window) -> dict[str, Any]:
    """One member's results, and the events that they came to or missed."""
    club = window.document.club
    member = window.member
    held = [(event, _attendance(event)) for event in _held(window)]
    return {
        "name": club.names.get(member, ""),
        "result": _results(club).get(member, ""),
        "source": _source(member, club),
        "results": [(trial, *_result_in(trial, member)) for trial in reversed(club.trials)],
        "came": _came(member, [said for _, said in held]),
        "events": [(event, said[member]) for event, said in held if member in said],
    }


def _result_in(trial: Trial, member: Id) -> tuple[str, str]:
    """Someone's result, and their place among all who took part."""
    if (own := trial.results.get(member)) is None:
        return "missed", ""
    place = 1 + sum(other > own for other in trial.results.values())
    return format_strength(own, trial.measure), f"{place} of {len(trial.results)}"


def _held(window: Window) -> list[Event]:
    """The club's events that have taken place. A practice has once it is seated and its day has come."""
    today = date.today().isoformat()
    events = (event for event in window.history.season.events if event.club == window.document.club.id)
    return [
        one
        for one in events
        if one.over or one.raced or (one.kind == "practice" and one.seated and one.date <= today)
    ]


_CAME = "came"


@remembered
def _attendance(event: Event) -> dict[Id, str]:
    """What each person did. Whoever joined after the event was made, and did not come, missed nothing."""
    said = dict.fromkeys(event.members, "away")
    for heat in event.heats:
        seated = {member for boat in heat.boats for member in boat.seats.values()}
        for member in heat.coming:
            is_unsure = heat.own.get(member, {}).get("attendance") == "maybe" and member not in seated
            if said.get(member) != _CAME:
                said[member] = "did not show" if member in heat.missing else "maybe" if is_unsure else _CAME
    return said


def _came(member: Id, held: list[dict[Id, str]]) -> str:
    answers = [said[member] for said in held if member in said]
    return f"came to {answers.count(_CAME)} of {len(answers)}" if answers else ""
