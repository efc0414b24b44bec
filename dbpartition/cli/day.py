"""What ``repair`` is told of a day as it goes: the next race, results, and changes to the schedule."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from dbpartition.coach import edits, regatta
from dbpartition.coach.model.names import is_part_of
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.results import parse_result
from dbpartition.coach.regatta.rounds import races_around
from dbpartition.core.errors import InputError


@dataclass(frozen=True)
class DayChanges:
    """The options that change a regatta's schedule, as they were typed."""

    starts: Sequence[str]
    scratched: Sequence[str]
    added: Sequence[str]
    delay: int | None
    rest_minutes: int | None

    def __bool__(self) -> bool:
        return bool(self.may_free_people or self.added or self.delay is not None)

    @property
    def may_free_people(self) -> bool:
        """Whether a boat that is short should be filled. These are the fixes that a shortfall names."""
        return bool(self.starts or self.scratched or self.rest_minutes is not None)

    @cached_property
    def entries(self) -> list[Entry]:
        return [_entry(typed) for typed in self.added]

    def made(self, plan: Plan, heat: int, with_people: Callable[[Plan, int], Plan]) -> Plan:
        """Return the plan with these changes from ``heat`` on, and with those that ``with_people`` makes.

        Those come first, since they go by the old numbers and may fill a squad, unless only added races are to come.
        """
        if not self:
            return with_people(plan, heat)
        starts = {} if self.delay is None else regatta.later_starts(plan, heat, self.delay)
        for typed in self.starts:
            race, time = _pair(typed, "--start", "RACE=TIME")
            starts[plan.find_heat(race)] = time
        scratched = [plan.find_heat(race) for race in self.scratched]
        changes = (heat, starts, scratched, self.entries, self.rest_minutes)
        changed = regatta.rescheduled(with_people(plan, min(heat, len(plan.heats))), *changes)
        if heat <= len(plan.heats):
            return changed
        # The last race has been raced, and was changed only to pass that on.
        return changed.with_boats([*plan.grid, *changed.grid[heat - 1 :]])

    @staticmethod
    def followed(plan: Plan, heat: int, time_limit: float, progress: Callable[[int, int], None]) -> Plan:
        """Return the plan as a repair from ``heat`` leaves it, but with no seat changed that need not be."""
        plan = plan.with_boats(plan.grid, heat - 1)
        if regatta.unsettled(plan, heat):
            from dbpartition.coach import planner

            plan = planner.adjust_plan(plan, heat, time_limit, progress)
        return edits.set_told(plan, {(number, boat): one.as_told for number, boat, one in plan.to_race()})


def with_results(plan: Plan, typed: Sequence[str]) -> tuple[Plan, int]:
    """Return the plan with each ``RACE=RESULT``, and the last heat that was given one. All up to that are raced."""
    timed = 0
    for one in typed:
        race, words = _pair(one, "--result", "RACE=RESULT")
        heat, boat = _boat_named(plan, race)
        result = parse_result(words)
        plan = edits.set_result(plan, result, heat, boat)
        timed = max(timed, heat if result else 0)
    return (plan.with_boats(plan.grid, timed) if timed > plan.finished else plan), timed


def last_missed(before: Plan, after: Plan, typed: str) -> int:
    """Return the heat of ``after`` that ``--until`` means, by the numbers and the starts of ``before``.

    One that has been scratched gives way to the race before it.
    """
    try:
        keys = before.keys[: before.find_heat(typed)]
    except InputError:  # It may have been added.
        return after.find_heat(typed)
    return next((after.keys.index(key) + 1 for key in reversed(keys) if key in after.keys), 1)


def next_heat(plan: Plan, given: str | None, force: bool, day: DayChanges, timed: int) -> int:
    """Return the heat to repair. It is never guessed: too early a one would rewrite what has been raced.

    It follows the one that was ``timed`` last, and is past the last of the plan where only added races are to come.
    """
    if plan.lone:  # A number has already chosen it from a chart.
        return 1
    heats = len(plan.heats)
    if given is not None:
        heat = _heat_named(plan, given, day)
    elif plan.finished + 1 >= heats or timed == plan.finished > 0:
        heat = min(plan.finished + 1, heats + bool(day.added))
    else:
        raise InputError(
            f"The plan has {heats} heats. Say which is next to race, as in --heat {plan.raced + 1}: "
            "earlier ones stay as they are."
        )
    if heat <= plan.finished and not force:
        raise InputError(
            f"{has_been_raced(plan, heat)} "
            f"To open heat {heat} again, and change it and those after it, add --force."
        )
    return heat


def has_been_raced(plan: Plan, heat: int) -> str:
    then = "none is left" if plan.over else f"heat {plan.raced + 1} is next"
    return f"Heat {heat} has been raced, and {then}."


def _heat_named(plan: Plan, typed: str, day: DayChanges) -> int:
    """The next race may be one that is being added."""
    if day.added and typed.strip() == str(len(plan.heats) + 1):
        return len(plan.heats) + 1
    try:
        return plan.find_heat(typed)
    except InputError:
        for entry in day.entries:
            if not typed.strip().isdecimal() and is_part_of(typed, [entry.name]):
                after = races_around(plan, entry.time)[-1]
                race = plan.heats[after - 1].race
                return after + (not (entry.time and race and entry.time < (race.time or "")))
        raise


def _boat_named(plan: Plan, typed: str) -> tuple[int, int]:
    """Return the heat and the boat of ``"Open final"``, ``"2"`` or ``"Heat 2, boat 1"``."""
    if plan.lone:
        return 1, 1
    with suppress(InputError):
        if len(plan.heats[(heat := plan.find_heat(typed)) - 1].boats) == 1:
            return heat, 1
    match = re.fullmatch(
        r"(?:heat (?=\d))?(.*?)(?:,? boat (\d{1,3}))?", typed.strip(), re.IGNORECASE | re.DOTALL
    )
    assert match is not None
    heat = plan.find_heat(match[1])
    if len(plan.heats[heat - 1].boats) > 1 and not match[2]:
        raise InputError(f'Heat {heat} has several boats. Say which, as in --result "{heat}, boat 1=2:14.3".')
    return heat, int(match[2] or 1)


def _entry(typed: str) -> Entry:
    from dbpartition.coach.roster.schedule import read_race  # The reader is slow to import.

    name, words = _pair(typed, "--add-race", "RACE=TIME")
    try:
        return read_race(name, words)
    except InputError as problem:
        raise InputError(f'In --add-race "{name.strip()[:40]}": {problem}') from None


def _pair(typed: str, option: str, form: str) -> tuple[str, str]:
    race, _, value = typed.rpartition("=")
    if not race.strip():
        raise InputError(f'{option} takes {form}, not "{typed}".')
    return race, value
