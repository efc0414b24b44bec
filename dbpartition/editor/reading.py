"""Reading a file for the editor. It changes nothing, and may run in another Python: ``proposals`` goes on from here."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

from dbpartition.coach.instructions import charted_lineup, empty_lineup
from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Member, Person, Reading, Replies, Roster
from dbpartition.coach.model.problems import Problem, as_note
from dbpartition.coach.model.questions import Question, Settings
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.weighing import looks_like_other_unit
from dbpartition.coach.roster import (
    Mismatch,
    Schedule,
    enrolled,
    is_schedule,
    needs_roster,
    read_club,
    read_crew,
    read_entrants,
    read_members,
    read_schedule,
    schedule_headings,
)
from dbpartition.coach.viewing import Translation, as_if_weighed
from dbpartition.core.errors import InputError
from dbpartition.editor.copies import Copy, SavedPlan, read_saved
from dbpartition.editor.habits import Habit, headings_in
from dbpartition.editor.uploads import Purpose, Upload

_ABSENCES = {"absent", "status"}
_INJURED = re.compile("injur|verletzt", re.I)
_HAS_WEIGHTS = "It also has weights. For those, open it as Members."
_RECALLED = ("teams", "date", "sheets")
_ALIAS = "(known as)"
"""Heads the columns in which a joined file finds members by the names that earlier files had for them."""


@dataclass(frozen=True)
class Known:
    """What the work says about how to read a file: the club on show, its habits, and its regatta's races.

    ``schedules`` are the habits of its regattas, and ``event`` is the one on show unless that is over.
    """

    club: Club | None = None
    habits: Sequence[Habit] = ()
    entries: Sequence[Entry] = ()
    schedules: Sequence[Habit] = ()
    event: Id = ""


@dataclass(frozen=True)
class People:
    """A file's own people. They are known to be in or out of the squads and ages of the races ``enrolled_for``."""

    roster: Roster
    enrolled_for: Sequence[Entry] = ()


@dataclass(frozen=True)
class Answers:
    """``ids`` says who each name that fits a member is."""

    replies: Replies
    ids: dict[str, Id]


@dataclass(frozen=True)
class Opened:
    """A file that has been read, and has changed nothing yet. ``upload`` has the settings that were used."""

    upload: Upload
    purpose: Purpose
    contents: People | Answers | Schedule | SavedPlan | Copy
    reading: Reading | None = None
    headings: tuple[str, ...] = ()


def read_upload(upload: Upload, known: Known = Known()) -> Opened:
    upload.check_size()
    if upload.is_saved:
        saved = read_saved(upload)
        return Opened(upload, Purpose.MERGE if isinstance(saved, Copy) else Purpose.SEATS, saved)
    if upload.purpose == Purpose.RACES:
        return _schedule(upload, known)
    upload, listing = _as_before(upload, known.habits)
    has_weights = listing and any(person.weight for person in listing.people)
    if not (upload.purpose or has_weights) and is_schedule(upload.file, upload.settings.encoding):
        return _schedule(upload, known)
    if upload.purpose:
        opened = _READERS[upload.purpose](upload, known)
    elif known.club and known.club.members:
        opened = _as_suggested(upload, listing, known)
    else:
        opened = _own(upload, known)
    if upload.is_pasted or not (listing and opened.reading):
        return opened
    has_more = listing.unit and opened.purpose in (Purpose.COMING, Purpose.TRIAL)
    reading = opened.reading.noting(_HAS_WEIGHTS) if has_more else opened.reading
    return replace(opened, reading=reading, headings=headings_in(listing.reading))


def members_in(upload: Upload) -> dict[str, Member]:
    """What officials ask of each person in a roster."""
    return read_members(read_club(upload.file, upload.settings))


def schedule_in(upload: Upload) -> Schedule:
    upload.check_size()
    said = upload.settings
    return read_schedule(
        upload.name,
        sheet=next(iter(said.sheets), None),
        encoding=said.encoding,
        data=upload.data,
        columns=said.columns,
        rows=said.rows,
        words=said.words,
        teams=said.teams,
        day=said.date,
    )


def lineup_of(roster: Roster) -> Lineup:
    """The boat is sized as if everyone had a weight, since the coach is about to give the missing ones."""
    stand_in = Roster(
        unit=roster.unit or "kg", people=tuple(map(as_if_weighed, roster.people)), reading=roster.reading
    )
    lineup = charted_lineup(stand_in) if roster.is_chart else empty_lineup(stand_in)
    weights = {person.name: person.weight for person in roster.people}
    people = (person.replace(weight=weights[person.name]) for person in lineup.people)
    return lineup.replace(people=tuple(people))


def _schedule(upload: Upload, known: Known) -> Opened:
    """Read a schedule with what was said of an earlier one with its headings.

    The club's teams and the columns' meanings last. A day, a sheet or a word's meaning holds for its own regatta alone.
    """
    headings = schedule_headings(upload.file, upload.settings.encoding)
    alike = [habit for habit in known.schedules if habit.headings == headings and not upload.is_afresh]
    own = [habit for habit in alike if habit.event == known.event and not upload.purpose]
    earlier = own[0].settings if own else alike[0].for_another_regatta if alike else Settings()
    said = upload.settings
    said = replace(
        said,
        columns=tuple(dict.fromkeys((*earlier.columns, *said.columns))),
        words=tuple(dict.fromkeys((*earlier.words, *said.words))),
    )
    try:
        read, schedule = _answered_as(earlier, replace(upload, settings=said))
    except InputError as error:
        if not alike or isinstance(as_note(error).hint, Question):
            raise
        return _schedule(replace(upload, is_afresh=True), known)
    now = read.settings
    recalled = [*(() if said.teams else now.teams), *(() if said.sheets else now.sheets)]
    recalled += [now.date] if now.date and not said.date else []
    if recalled:
        note = as_note(f"As you said of the last such file: {listed(recalled)}.")
        schedule = replace(schedule, notes=(note, *schedule.notes))
    return Opened(read, Purpose.RACES, schedule, schedule.reading, headings)


def _answered_as(earlier: Settings, upload: Upload) -> tuple[Upload, Schedule]:
    """Give the ``earlier`` team, day or sheet where the reader asks for one, and only there."""
    try:
        return upload, schedule_in(upload)
    except InputError as error:
        hint = as_note(error).hint
        asked = hint.answers[0].setting if isinstance(hint, Question) else ""
        if asked not in _RECALLED or getattr(upload.settings, asked) or not getattr(earlier, asked):
            raise
    settings = replace(upload.settings, **{asked: getattr(earlier, asked)})
    return _answered_as(earlier, replace(upload, settings=settings))


def _as_before(upload: Upload, habits: Sequence[Habit]) -> tuple[Upload, Roster | None]:
    """With what was said of the last file that had its headings. Also its list of people, if it has one."""
    listing = cache(partial(_listing, upload))
    for habit in () if upload.is_afresh or upload.is_pasted else habits:
        settings, found = listing(habit.settings_for(upload), habit.settings.weights)
        if found and headings_in(found.reading) == habit.headings:
            purpose = upload.purpose or (habit.purpose if habit.is_chosen else None)
            return replace(upload, settings=settings, purpose=purpose), found
    return upload, listing(upload.settings, ())[1]


def _listing(upload: Upload, settings: Settings, weights: tuple[str, ...]) -> tuple[Settings, Roster | None]:
    """The file's people, if it can be read so. Of earlier answers about ``weights``, those offered again hold."""
    try:
        return settings, read_club(upload.file, settings)
    except InputError as error:
        hint = as_note(error).hint
        for answer in hint.answers if isinstance(hint, Question) else ():
            if answer.setting == "weights" and answer.value[0] in weights:
                rest = tuple(other for other in weights if other not in answer.value)
                return _listing(upload, settings.answered(answer), rest)
    return settings, None


def _as_suggested(upload: Upload, listing: Roster | None, known: Known) -> Opened:
    """By what it holds: weights, a trial's results, or answers."""
    people = listing.people if listing else ()
    if any(person.weight for person in people):
        return _own(upload, known)
    if listing and not listing.is_chart and any(person.strength is not None for person in people):
        return _trial(upload, known)
    only_names_people = needs_roster(upload.file, upload.settings)
    if only_names_people or listing:
        with suppress(Mismatch):
            joined = _joined(upload, known)
            assert joined.reading
            if only_names_people or "attendance" in joined.reading.columns.values():
                return joined
    return _own(upload, known)


def _own(upload: Upload, known: Known, seated: bool = True) -> Opened:
    """A list of members, or with ``seated`` a chart that describes its people itself."""
    if upload.is_pasted:
        roster = _typed(upload, known.club)
    elif known.entries:
        roster = read_entrants(upload.file, None, upload.settings, known.entries)
    else:
        roster = read_crew(upload.file, settings=upload.settings, seated=seated)
    lineup_of(roster)  # It refuses what no boat could be made of.
    if seated and roster.is_chart:
        return Opened(upload, Purpose.SEATS, People(roster), roster.reading)
    roster = _with_injuries(roster, upload)
    if not known.entries or upload.is_pasted:
        return Opened(upload, Purpose.MEMBERS, People(roster), roster.reading)
    try:
        roster = enrolled(roster, known.entries)
    except InputError as problem:
        return Opened(upload, Purpose.MEMBERS, People(roster), roster.reading.noting(problem))
    return Opened(upload, Purpose.MEMBERS, People(roster, known.entries), roster.reading)


def _typed(upload: Upload, club: Club | None) -> Roster:
    """A bare number is in the club's unit, unless it is odd for that."""
    if club and upload.settings.unit is None and any(person.weight for person in club.members.values()):
        with suppress(InputError):
            roster = read_crew(upload.file, settings=replace(upload.settings, unit=club.unit))
            if not any(looks_like_other_unit(str(person.weight), club.unit) for person in roster.people):
                return roster.replace(reading=roster.reading.replace(unit_from=None))
    return read_crew(upload.file, settings=upload.settings)


def _with_injuries(roster: Roster, upload: Upload) -> Roster:
    """Whoever a list of members marks as injured or away is inactive, so that no tick or answer seats them."""
    columns = roster.reading.columns
    answers = (roster.cells.get(heading, {}) for heading in columns if columns[heading] == "attendance")
    away = {name for cells in answers for name, cell in cells.items() if _INJURED.search(cell)}
    if not _ABSENCES.isdisjoint(columns.values()):
        away |= {p.name for p in read_club(upload.file, upload.settings).people if p.attendance == "no"}
    inactive = {"active": False, "attendance": "confirmed"}
    people = (p.replace(**inactive) if p.name in away and p.attendance == "no" else p for p in roster.people)
    return roster.replace(people=tuple(people))


def _trial(upload: Upload, known: Known) -> Opened:
    roster = read_club(upload.file, upload.settings)
    if all(person.strength is None for person in roster.people):
        raise Problem(f"{upload.name} has no column of times, scores or ranks.")
    return Opened(upload, Purpose.TRIAL, People(roster), roster.reading)


def _chart(upload: Upload, known: Known) -> Opened:
    opened = None
    if known.club and known.club.members and needs_roster(upload.file, upload.settings):
        with suppress(Mismatch):
            opened = _joined(upload, known)
    opened = opened or _own(upload, replace(known, entries=()))
    if opened.purpose != Purpose.SEATS:
        raise InputError(f"{upload.name} gives nobody a seat.")
    return opened


def _joined(upload: Upload, known: Known, seated: bool = True) -> Opened:
    """Answers, or with ``seated`` a chart, for the members of the club on show."""
    if not (known.club and known.club.members):
        raise InputError("Add some people first, under Roster.")
    club = known.club
    joined = read_crew(upload.file, _as_roster(club, known.habits), upload.settings, seated)
    if not (joined.replies or joined.is_chart):
        return _joined(upload, known, seated=False)
    suffix = f" ({upload.name})"
    reading = joined.reading.replace(
        source=upload.name,
        columns={h.removesuffix(suffix): m for h, m in joined.reading.columns.items() if _ALIAS not in h},
        ignored=tuple(heading.removesuffix(suffix) for heading in joined.reading.ignored),
    )
    if joined.replies is None:
        people = tuple(Person(name=p.name, seat=p.seat, side_given=False) for p in joined.people if p.seat)
        return Opened(
            upload, Purpose.SEATS, People(Roster(unit=None, people=people, reading=reading)), reading
        )
    ids = Translation(club.roll.ids).placed(joined.replies.matched)
    return Opened(upload, Purpose.COMING, Answers(joined.replies, ids), reading)


def _as_roster(club: Club, habits: Sequence[Habit]) -> Roster:
    columns = {
        f"{_ALIAS} {number}": {
            person.name: habit.said[one]["name"] for one, person in club.members.items() if one in habit.said
        }
        for number, habit in enumerate(habits)
    }
    reading = Reading(source="your club", columns=dict.fromkeys(columns, "nickname"))
    return Roster(unit=club.unit, people=tuple(club.members.values()), reading=reading, cells=columns)


_READERS = {
    Purpose.MEMBERS: lambda upload, known: _own(upload, known, seated=False),
    Purpose.COMING: lambda upload, known: _joined(upload, known, seated=False),
    Purpose.TRIAL: _trial,
    Purpose.SEATS: _chart,
}
