"""A newer schedule as changes to the regatta on show, each with a tick. Raced races stay as they are."""

from collections.abc import Iterable
from dataclasses import replace

from dbpartition.coach import regatta
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.seats import ENDS, STANDARD_ROWS
from dbpartition.coach.regatta import rounds
from dbpartition.coach.roster import Schedule, bare_name
from dbpartition.coach.rules.entry import entry_line
from dbpartition.core.errors import InputError
from dbpartition.editor.document import Document
from dbpartition.editor.proposals.lines import Group, Proposal, Revision
from dbpartition.editor.proposals.races.matching import SURE, matched
from dbpartition.editor.wording import worded

_LISTING = {"number": "race {}", "lane": "lane {}", "distance": "{} m"}
_CLASS = ("crew", "rows", "age", "squad")


class Changes:
    """What the file does not say stays as it is, so a race that it lacks is scratched only if the coach ticks that."""

    def __init__(self, proposal: Proposal, document: Document, schedule: Schedule) -> None:
        self._proposal = proposal
        self._plan = document.plan
        self._is_seated = document.event.seated
        self._races = {heat: _entry_of(lineup) for heat, _, lineup in self._plan.lineups()}
        self._schedule = schedule = _in_our_terms(schedule, self._races.values())
        self._lines = dict(enumerate((*schedule.entries, *schedule.doubtful)))
        listed_races = dict(enumerate(schedule.entries))
        self._found = matched(self._races, listed_races, self._plan.raced)
        # A row that was passed over may be a race that the coach has added herself.
        self._found |= matched(
            {heat: race for heat, race in self._races.items() if heat not in self._found},
            {key: line for key, line in self._lines.items() if key not in listed_races},
            self._plan.raced,
            SURE,
        )

    @property
    def likeness(self) -> float:
        """The share of races that the plan and the file have in common, of whichever has fewer."""
        return len(self._found) / min(len(self._races), len(self._schedule.entries))

    def proposed(self) -> Revision:
        """Put each change to the coach, and return the plan with those that are ticked."""
        plan = self._plan
        starts: dict[int, str] = {}
        scratched = []
        reentered = []
        for heat, _, lineup in self._plan.to_race():
            line = self._lines.get(self._found.get(heat, -1))
            if line is None or line in self._schedule.cancelled:
                if self._proposal.tick(
                    Group.SCRATCHED if line else Group.UNLISTED, heat, _title(lineup), bool(line)
                ):
                    scratched.append(heat)
                continue
            if line.time and self._is_moved(heat, line.time):
                starts[heat] = line.time
            before = plan
            if entry := self._in_another_class(heat, line):
                plan = regatta.reentered(plan, heat, entry)
            plan = self._with_ends(self._with_goal(plan, heat, line), heat, line)
            if plan is not before:
                reentered.append(heat)
            if listing := self._listing(heat, line):
                plan = regatta.relisted(plan, heat, **listing)
        added = self._added()
        self._note_unchanged()
        if plan is self._plan and not (starts or scratched or added):
            return Revision(plan)
        keys = [plan.keys[heat - 1] for heat in reentered]
        plan = regatta.rescheduled(plan, plan.raced + 1, starts, scratched, added)
        return Revision(
            plan, tuple(plan.keys.index(key) + 1 for key in keys), frees_people=bool(scratched or starts)
        )

    def _is_moved(self, heat: int, time: str) -> bool:
        old = self._races[heat]
        if time == old.time:
            return False
        text = f"{_name(old)}: {old.time or 'no start'} → {time}"
        is_past = self._is_past(time)
        return self._proposal.tick(Group.MOVED, heat, text + ", before a raced race" * is_past, not is_past)

    def _is_past(self, time: str | None) -> bool:
        return any(time and (self._races[heat].time or "") > time for heat in range(1, self._plan.raced + 1))

    def _in_another_class(self, heat: int, line: Entry) -> Entry | None:
        """A file that gives no age may just be silent on it, so that alone is not ticked beforehand."""
        old = self._races[heat]
        stated = old.replace(**{fact: value for fact in _CLASS if (value := getattr(line, fact))})
        new = stated.replace(age=line.age)
        if new == old:
            return None
        names_boat = new.rows != old.rows
        text = f"{self._title(heat)}: {_class_line(old, names_boat)} → {_class_line(new, names_boat)}"
        is_ticked = stated != old and self._has_members(new)
        return new if self._proposal.tick(Group.CHANGED, heat, text, is_ticked) else None

    def _with_goal(self, plan: Plan, heat: int, line: Entry) -> Plan:
        old = self._races[heat].goal
        if line.goal == old or "goal" not in self._schedule.reading.columns.values():
            return plan
        is_ticked = self._proposal.tick(Group.CHANGED, heat, f"{self._title(heat)}: {old} → {line.goal}")
        return regatta.with_goal(plan, heat, line.goal) if is_ticked else plan

    def _with_ends(self, plan: Plan, heat: int, line: Entry) -> Plan:
        """Propose the drummer and the steer that the line names.

        The coach may have locked someone there herself, so an empty cell is not ticked beforehand.
        """
        for end in ENDS:
            if end not in self._schedule.reading.columns.values():
                continue
            try:
                changed = regatta.with_end(plan, heat, end, getattr(line, end))
            except InputError as problem:
                self._proposal.notes.append(f"The {end} of {self._title(heat)} stays: {worded(problem)}")
                continue
            old, new = (_locked_at(one.lineup(heat), end) for one in (plan, changed))
            was = old or plan.lineup(heat).seating.get(end)
            text = f"{self._title(heat)}: {end} {f'{was} → ' if was and was != new else ''}{new or 'anyone'}"
            if new != old and self._proposal.tick(Group.CHANGED, heat, text, bool(new)):
                plan = changed
        return plan

    def _listing(self, heat: int, line: Entry) -> dict[str, object]:
        """Return the ticked changes to what the organiser calls a race."""
        old = self._races[heat]
        changes: dict[str, object] = {
            fact: value for fact in _LISTING if (value := getattr(line, fact)) and value != getattr(old, fact)
        }
        words = [
            " → ".join(_LISTING[fact].format(value) for value in (getattr(old, fact), new) if value)
            for fact, new in changes.items()
        ]
        is_renamed = bare_name(line.name) != bare_name(old.name)
        if is_renamed or ("number" in changes and old.number):
            changes["name"] = line.name
        if is_renamed:
            words.insert(0, f"now {line.name}")
        text = f"{self._title(heat)}: {', '.join(words)}"
        return changes if words and self._proposal.tick(Group.CHANGED, heat, text) else {}

    def _added(self) -> list[Entry]:
        """A line that fits a raced race, with a later start, may yet be a further race of that name."""
        heats = {key: heat for heat, key in self._found.items()}
        added: list[Entry | None] = []
        for key, line in self._lines.items():
            text = regatta.schedule_line(line)
            raced = self._races[heats[key]] if 0 < heats.get(key, 0) <= self._plan.raced else None
            is_listed = key < len(self._schedule.entries)
            if key in heats and not (raced and line.time != raced.time):
                continue
            if self._is_past(line.time):
                if is_listed and not raced:
                    self._proposal.notes.append(f"Not added, since a later race has been raced: {text}.")
            elif raced or not is_listed:
                was = f" (raced at {raced.time})" if raced and raced.time else ""
                if self._proposal.tick(Group.NO_RACES, key, text + was, False):
                    added.append(self._with_crew(key, line))
            elif self._proposal.tick(Group.ADDED, key, text, self._has_members(line)):
                added.append(self._with_crew(key, line))
        return [entry for entry in added if entry]

    def _with_crew(self, key: int, line: Entry) -> Entry | None:
        """Ask which crew a further round is for, if several could race it. Return None until that is said."""
        teams = rounds.crews_for(self._plan, line)
        if len(teams) < 2:
            return line
        text = f"Which crew races {line.name}?"
        team = self._proposal.choose(Group.QUESTIONS, key, text, {team: team for team in teams})
        return line.replace(team=team) if team else None

    def _has_members(self, entry: Entry) -> bool:
        """A seated regatta cannot take a race for an age or a squad that nobody is known to be in."""
        try:
            if self._is_seated:
                rounds.check_members(self._plan.heats[-1].boats[0], entry)
        except InputError as problem:
            self._proposal.notes.append(f"For {entry.name}, {worded(problem)}")
            self._proposal.needs_spreadsheet = True
            return False
        return True

    def _note_unchanged(self) -> None:
        if all(line.options for line in self._proposal.lines.values()):
            self._proposal.notes.insert(0, "No race has changed.")
        if raced := [heat.title for heat in self._plan.heats[: self._plan.raced]]:
            self._proposal.notes.insert(0, f"Raced, and so left as they are: {listed(raced)}.")
        self._proposal.as_read = [regatta.schedule_line(entry) for entry in self._schedule.entries]

    def _title(self, heat: int) -> str:
        return _title(self._plan.lineup(heat))


def _in_our_terms(schedule: Schedule, races: Iterable[Entry]) -> Schedule:
    """Drop a file's only team where the plan names none: it is the organiser's name for all of the club's crews."""
    if any(race.team for race in races) or len({entry.team for entry in schedule.entries}) > 1:
        return schedule

    def unnamed(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(entry.replace(team=None) for entry in entries)

    return replace(
        schedule,
        entries=unnamed(schedule.entries),
        doubtful=unnamed(schedule.doubtful),
        cancelled=unnamed(schedule.cancelled),
    )


def _entry_of(lineup: Lineup) -> Entry:
    """Return a race of the plan as a schedule would list it."""
    race = lineup.race
    assert race is not None, "Every boat of a regatta has its race."
    return Entry(
        **race.model_dump(include={"name", "time", "goal", *_LISTING}),
        **{fact: getattr(lineup.rules, fact) for fact in _CLASS},
        team=race.team if race.team_is_named else None,
    )


def _locked_at(lineup: Lineup, end: str) -> str | None:
    return next((person.name for person in lineup.people if person.locked_seat == end), None)


def _name(race: Entry) -> str:
    return f"{race.name} ({race.team})" if race.team else race.name


def _title(lineup: Lineup) -> str:
    race = _entry_of(lineup)
    return f"{race.time or ''} {_name(race)}".strip()


def _class_line(race: Entry, names_boat: bool) -> str:
    """A standard boat otherwise goes without saying."""
    line = entry_line(BoatRules.model_construct(**{fact: getattr(race, fact) for fact in _CLASS}))
    return f"{line}, standard boat" if names_boat and race.rows == STANDARD_ROWS else line
