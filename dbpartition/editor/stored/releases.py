"""The work of earlier releases as seasons of today's.

In format 1, each step held one whole event. In format 2, it named several. In both, each boat had its own copy of the
people, by name, and an event caught up with its club's log of renamings when it was opened.
"""

import hashlib
from dataclasses import dataclass
from typing import Any

from dbpartition.coach import storage
from dbpartition.coach.model.club import DUTIES, FACTS, Club, Roll, fields_of, weighed_in
from dbpartition.coach.model.event import Event, EventHeat
from dbpartition.coach.model.ids import Id, id_from, new_id
from dbpartition.coach.model.makeup import measure_of
from dbpartition.coach.model.people import Person, Reading
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.model.trials import EARLIER, Trial
from dbpartition.coach.recording import new_event, with_partners
from dbpartition.editor.habits import Habit, filled_cells, headings_in
from dbpartition.editor.season import Memory, Season
from dbpartition.editor.uploads import Purpose

_ROUNDING = 0.05
_SEATED_BY = FACTS - {"strength", "active"}
"""A newer trial and an injury hold in every event to come."""

Json = dict[str, Any]
Renamed = list[list[Any]]
"""Each old name, with the new one, or with None for someone who was removed."""


@dataclass(frozen=True)
class _Stored:
    """One stored event, with its club and the club's spreadsheet as that event knew them."""

    club: Club
    event: Event
    habit: Habit | None
    made: str
    heat: int


class OldWork:
    """Each version of an event is converted once, however many steps share it."""

    def __init__(self, content: Json) -> None:
        self.content = content
        self._converted: dict[str, _Stored] = {}
        self._settled: dict[tuple[int, int], Event] = {}
        self._unnamed = new_id()
        """0.1.0 had no ids, and 0.2.0 left them empty in what it took over."""
        self._headings: dict[str, tuple[str, ...]] = {}
        """Those of each club's spreadsheet."""

    def season(self, step: Json) -> Season:
        if self.content["format"] == 1:
            events = [self._convert(step["work"])] if step["work"] else []
            clubs = []
        else:
            keys = step["events"]
            events = [self._event(key) for key in keys if not self.content["events"][key]["is_club"]]
            clubs = [self._event(key) for key in keys if self.content["events"][key]["is_club"]]
        if not events:
            return Season()
        # The event on show had its club's latest people, unless it was over.
        shown = events[0]
        latest: dict[Id, _Stored] = {}
        for one in (*([] if shown.event.over else [shown]), *clubs, *events):
            latest.setdefault(one.club.id, one)
        return Season(
            clubs=tuple(one.club for one in latest.values()),
            events=tuple(
                self._as_it_was(one, latest[one.club.id])
                for one in sorted(events, key=lambda one: one.made, reverse=True)
            ),
            shown=shown.event.id,
            heat=shown.heat,
            memory=Memory(habits=tuple(self._with_headings(one) for one in latest.values() if one.habit)),
        )

    def _as_it_was(self, stored: _Stored, latest: _Stored) -> Event:
        """0.2.0 asked before it brought an event up to date, so no later change to the club is taken here."""
        if stored is latest:
            return stored.event
        key = (id(stored), id(latest))
        if key not in self._settled:
            heats = (_with_own_facts(heat, stored.club, latest.club) for heat in stored.event.heats)
            self._settled[key] = stored.event.replace(heats=tuple(heats))
        return self._settled[key]

    def _event(self, key: str) -> _Stored:
        if key not in self._converted:
            text = self.content["events"][key]["work"].encode()
            if hashlib.sha256(text).hexdigest()[:16] != key:
                raise ValueError("an event is not as it was written")
            self._converted[key] = self._convert(storage.parse_json(text))
        return self._converted[key]

    def _convert(self, old: Json) -> _Stored:
        plan = as_plan(storage.from_dict(old["saved"], old))
        old_club = old.get("club", {})
        club_id = id_from("club", old_club.get("id") or self._unnamed)
        renamed = old_club.get("renamed", [])
        sheet = old_club.get("sheet", {})
        in_sheet = {name: Person(**person) for name, person in sheet.get("people", {}).items()}
        names = {person.name for _, _, lineup in plan.lineups() for person in lineup.people}
        ids = {name: _member(club_id, name, renamed) for name in (*names, *in_sheet)}
        gone = {
            _member(club_id, name, renamed[:at]): name for at, (name, new) in enumerate(renamed) if not new
        }
        # A raced heat and the spreadsheet may still name someone who has left.
        ids |= {name: member for member, name in gone.items() if name not in plan.heats[-1].boats[0].by_name}
        club = _club(club_id, plan, ids, in_sheet).replace(gone=gone)
        event = new_event(
            plan,
            club,
            ids,
            id=id_from("event", old.get("id") or self._unnamed),
            date=old.get("made", "")[:10],
            arrivals=tuple(ids[name] for name in old.get("arrivals", ()) if name in ids),
            enrolled=bool(old.get("enrolled")),
            **{key: old[key] for key in ("title", "over", "fleet", "origin") if key in old},
        )
        if old["digest"] == sheet.get("digest"):
            self._headings[club_id] = headings_in(Reading(**old["reading"]))
        habit = Habit(
            club=club_id,
            headings=(),
            purpose=Purpose.MEMBERS,
            settings=sheet.get("settings", Settings()),
            said={ids[name]: filled_cells(person) for name, person in in_sheet.items()},
        )
        return _Stored(club, event, habit if in_sheet else None, old.get("made", ""), old.get("heat", 0))

    def _with_headings(self, stored: _Stored) -> Habit:
        """Only the event into which the spreadsheet was read knew its headings."""
        assert stored.habit
        return stored.habit.replace(headings=self._headings.get(stored.club.id, ()))


def _with_own_facts(heat: EventHeat, then: Club, now: Club) -> EventHeat:
    """In a heat to come, whoever has a seat keeps the facts that the club has changed since, as the event's own."""
    seated = [one for boat in heat.boats for one in boat.seats.values() if not heat.raced_with]
    own = {}
    for member in seated:
        if member in then.members and member in now.members:
            old = then.members[member]
            new = weighed_in(now.members[member], now.unit, then.unit)
            if keys := {key for key in _SEATED_BY if _differs(getattr(old, key), getattr(new, key))}:
                own[member] = old.model_dump(mode="json", include=keys) | heat.own.get(member, {})
    return heat.replace(own=heat.own | own) if own else heat


def _differs(old: object, new: object) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return abs(old - new) > _ROUNDING
    return old != new


def _club(club_id: Id, plan: Plan, ids: dict[str, Id], in_sheet: dict[str, Person]) -> Club:
    """Of locks and duties, only those that the spreadsheet gave outlasted an event."""
    latest = plan.heats[-1].boats[0]
    members = {}
    for person in latest.people:
        duties = fields_of(in_sheet[person.name], DUTIES) if person.name in in_sheet else {}
        facts = fields_of(with_partners(person, latest, ids), FACTS)
        members[ids[person.name]] = Person(name=person.name, **facts, **duties)
    results = {member: person.strength for member, person in members.items() if person.strength is not None}
    measure = measure_of(latest.people)
    earlier = Trial(id=id_from("trial", club_id), name=EARLIER, measure=measure, results=results)
    trials = [earlier] if results else []
    return Club(id=club_id, roll=Roll(unit=latest.unit, members=members), trials=tuple(trials))


def _member(club_id: Id, name: str, renamed: Renamed) -> Id:
    """The id of whoever has a name after these renamings. It comes from their first name, and when that fell free."""
    for place in reversed(range(len(renamed))):
        old, new = renamed[place]
        if new == name:
            name = old
        elif old == name:
            return id_from(club_id, name, place)
    return id_from(club_id, name)
