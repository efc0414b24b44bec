"""Naming the races of a regatta that cannot all be crewed, and the smallest change to the schedule."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

from dbpartition.coach.model.clock import MINUTES_A_DAY, clock
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.people import MAX_RACES
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import minutes_apart, too_close
from dbpartition.coach.model.seats import DRUMMER, STEER
from dbpartition.coach.model.shortfalls import races_named
from dbpartition.coach.planner.encoding import goals
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.day import DayModel, close_groups, rival_groups
from dbpartition.coach.planner.explain.rule_conflicts import (
    Conflict,
    conflicting_rules,
    rule_conflict,
    smallest_conflict,
)
from dbpartition.coach.planner.limits import MOST_HEATS_AT_ONCE, SECONDS
from dbpartition.coach.planner.search.goal_solver import GoalSolver, is_possible
from dbpartition.coach.rules.entry import SHARE, entry_line
from dbpartition.solver.linear import Linear, total

CANNOT_BE_MET = "The schedule cannot be met."
MOST_CONFLICTS = 4
MOST_STARTS_TRIED = 24


@dataclass(frozen=True)
class Need:
    """What a race must have, beyond its hard rules, for the schedule to count as met."""

    paddlers: int = 0
    steer: bool = False
    drummer: bool = False

    @classmethod
    def of(cls, lineup: Lineup) -> Self:
        """Return the need for no more than ``lineup`` has."""
        return cls(len(lineup.paddlers), bool(lineup.steer), bool(lineup.drummer))

    def is_met(self, lineup: Lineup) -> bool:
        return len(lineup.paddlers) >= self.paddlers and bool(lineup.steer or not self.steer)


def schedule_conflict(
    specs: Sequence[BoatSpec], day: Sequence[BoatSpec], raced: Sequence[Lineup] | None
) -> Conflict:
    """Say why some races have no seating. A fix must also suit the others of the ``day`` that are still to race."""
    for spec in specs:
        if not is_possible(DayModel([spec], None, Detail.CREW).model):
            return rule_conflict([spec], None)
    near = _stretch(day, specs[0].heat, len(specs))
    findings = list(_findings(_Schedule.of(near, raced or (), {})))
    return Conflict("\n".join([CANNOT_BE_MET, *findings])) if findings else rule_conflict(specs, raced)


def with_shortfalls(plan: Plan, specs: Sequence[BoatSpec]) -> Plan:
    """Say where other races leave one too short to race, or without a steer. Only ``specs`` may change for that."""
    if plan.lone or not plan.is_regatta:
        return plan
    needs = {spec.heat: _need(spec, plan.lineup(spec.heat)) for spec in specs}
    short = [heat for heat, need in needs.items() if not need.is_met(plan.lineup(heat))]
    findings: list[str] = []
    if short:
        # In a long day, the fix is sought for the first stretch that falls short, with the rest as it is seated.
        stretch = {spec.heat: spec for spec in _stretch(specs, short[0])}
        others = [lineup for heat, _, lineup in plan.lineups() if heat not in stretch]
        schedule = _Schedule.of(list(stretch.values()), others, needs)
        within = [heat for heat in short if heat in stretch]
        findings = list(_findings(schedule, within))
        named = races_named(findings, [heat.title for heat in plan.heats])
        if unexplained := [heat for heat in within if plan.lineup(heat).title not in named]:
            as_seated = {heat: Need.of(plan.lineup(heat)) for heat in within if heat not in unexplained}
            findings += _lent(replace(schedule, needs=needs | as_seated), plan, unexplained)
    shortfalls = (*_too_few_alone(plan, needs), *findings)
    return Plan.of(plan.grid, plan.raced, shortfalls, plan.scratched, plan.over)


def _stretch(day: Sequence[BoatSpec], heat: int, length: int = 1) -> Sequence[BoatSpec]:
    """As much of the day as is searched at once, around the ``length`` races from ``heat`` on."""
    size = max(MOST_HEATS_AT_ONCE, length)
    place = sum(spec.heat < heat for spec in day)
    first = max(0, min(place - min(2, size - length), len(day) - size))
    return day[first : first + size]


def _too_few_alone(plan: Plan, needs: Mapping[int, Need]) -> Iterator[str]:
    """The races that no other start or limit would fill, or give a steer."""
    if unsteered := [plan.lineup(heat).title for heat, need in needs.items() if not need.steer]:
        yield f"Nobody who is there may steer {listed(unsteered)}. Smallest fix: name a steer who may."
    alike = defaultdict(list)
    for heat, need in needs.items():
        lineup = plan.lineup(heat)
        if need.paddlers < lineup.rules.fewest_to_race:
            alike[entry_line(lineup.rules), need.paddlers, lineup.rules.fewest_to_race].append(lineup.title)
    for (entry, paddlers, fewest), titles in alike.items():
        yield (
            f"{listed(titles)} can have only {counted(paddlers, 'paddler')}, and that boat races with {fewest}. "
            f"Smallest fix: find {fewest - paddlers} more who may enter ({entry})."
        )


def _need(spec: BoatSpec, seated: Lineup) -> Need:
    """Ask for a steer and enough paddlers, as far as the race could have them if it were the only one.

    It keeps the drummer that it has, since the planner gives up no drummer for a paddler.
    """
    usual = Need(seated.rules.fewest_to_race, steer=True, drummer=bool(seated.drummer))
    if usual.is_met(seated):
        return usual
    day = DayModel([spec], None, Detail.CREW)
    [boat] = day.boats
    day.model.require(boat.filled[DRUMMER] >= int(usual.drummer))
    search = GoalSolver(day.model)
    search.begin([goals.no_steer(day), goals.empty_seats(day)], SECONDS)
    paddlers = min(usual.paddlers, search.value(boat.paddlers))
    return replace(usual, paddlers=paddlers, steer=bool(search.value(boat.filled[STEER])))


@dataclass(frozen=True)
class _Schedule:
    """A regatta to try changes on. Of its ``races``, those in ``specs`` are still to be seated, and the rest stay."""

    races: Mapping[int, Lineup]
    specs: Mapping[int, BoatSpec]
    needs: Mapping[int, Need]

    @classmethod
    def of(cls, specs: Sequence[BoatSpec], settled: Sequence[Lineup], needs: Mapping[int, Need]) -> Self:
        races = {lineup.heat or 1: lineup for lineup in (*settled, *(spec.lineup for spec in specs))}
        return cls(dict(sorted(races.items())), {spec.heat: spec for spec in specs}, needs)

    def boats(self, heats: Collection[int]) -> tuple[list[BoatSpec], list[Lineup]]:
        """What a model of these races is made from. Someone's least races can only be judged on the whole day."""
        day = self
        if any(person.min_races for lineup in self.races.values() for person in lineup.people):
            day = self.changed(self.races.keys() - set(heats), time=None)
            heats = self.races
        specs = [replace(self.specs[heat], lineup=day.races[heat]) for heat in heats if heat in self.specs]
        return specs, [day.races[heat] for heat in heats if heat not in self.specs]

    def model(self, heats: Collection[int]) -> DayModel:
        day = DayModel(*self.boats(heats), Detail.CREW)
        for boat in day.boats:
            need = self.needs.get(boat.spec.heat, Need())
            day.model.require(boat.paddlers >= need.paddlers, boat.filled[STEER] >= int(need.steer))
            day.model.require(boat.filled[DRUMMER] >= int(need.drummer))
        return day

    def holds(self, heats: Collection[int]) -> bool:
        """Whether these races can all be crewed, however many races the others give anyone."""
        return not self.boats(heats)[0] or is_possible(self.model(heats).model, SECONDS)

    def changed(self, heats: Collection[int], **fields: Any) -> Self:
        """Return the schedule with these values for the fields of ``Race`` in ``heats``."""
        races = {
            heat: lineup.model_copy(update={"race": lineup.race.model_copy(update=fields)})
            for heat, lineup in self.races.items()
            if heat in heats and lineup.race
        }
        return replace(self, races={**self.races, **races})

    def sharing(self, heats: Collection[int]) -> Self:
        """Return the schedule in which the crews of ``heats`` may share paddlers."""
        return self.changed(heats, team_is_named=False)

    def without_limits(self) -> Self:
        def freed(lineup: Lineup) -> Lineup:
            people = (
                p.model_copy(update={"max_races": MAX_RACES}) if p.max_races else p for p in lineup.people
            )
            return lineup.model_copy(update={"people": tuple(people)})

        return replace(self, races={heat: freed(lineup) for heat, lineup in self.races.items()})

    def titles(self, heats: Collection[int]) -> str:
        return listed([self.races[heat].title for heat in sorted(heats)])


def _findings(given: _Schedule, short: Sequence[int] = ()) -> Iterator[str]:
    """Name each conflict and its fix, as if those before were made. Then say what the limits on races leave undone."""
    schedule = given.without_limits()
    for rivals in rival_groups(list(schedule.races.values())):
        if finding := _too_few_for_each(schedule, rivals):
            yield finding
            schedule = schedule.sharing(rivals)
    free = schedule
    if not schedule.holds(()):  # The least races are too many, whenever the races start.
        return
    for found in range(MOST_CONFLICTS + 1):
        heats = _conflicting_races(schedule)
        if not heats:
            break
        cause = _cause(schedule, heats)
        move = _smallest_move(schedule, heats) if found < MOST_CONFLICTS else None
        if move is None:
            yield f"{cause} Those need more people, or other starts."
            break
        heat, time = move
        yield f"{cause} Smallest fix: start {schedule.titles([heat])} at {time}."
        schedule = schedule.changed([heat], time=time)
    if (schedule is not free or heats) and (rest := _longest_rest(free)):
        yield f"Or keep every start, and allow a rest of only {counted(rest, 'minute')}."
    if not heats:
        yield from _over_the_limits(given, schedule, short)


def _too_few_for_each(schedule: _Schedule, rivals: Sequence[int]) -> str | None:
    """Say why the crews of one class cannot each have paddlers of their own, whenever their races start."""
    untimed = schedule.changed(schedule.races, time=None)
    if untimed.holds(rivals) or not untimed.sharing(rivals).holds(rivals):
        return None
    heats = sorted(smallest_conflict(untimed.holds, [], list(rivals)))
    teams = listed(list(dict.fromkeys(schedule.races[heat].team or "" for heat in heats)))
    opening = f"{teams} are crews of one class, so they can share no paddler"
    titles = schedule.titles(heats)
    if replace(untimed, needs={}).holds(heats):
        cause = f"there are too few people for {titles}"
    else:
        rules = [rule.text for rule in conflicting_rules(*untimed.boats(heats)) if rule.fix != SHARE]
        cause = f"these cannot hold in {titles}: {'; '.join(rules)}"
    return f"{opening}, and {cause}. Smallest fix: {SHARE}."


def _lent(schedule: _Schedule, plan: Plan, short: Sequence[int]) -> list[str]:
    """Name the fewest people whom the coach could take from one race to fill another, which no repair does."""
    seated = {heat: replace(spec, homes=plan.lineup(heat).seating) for heat, spec in schedule.specs.items()}
    day = replace(schedule, specs=seated).model(schedule.races)
    search = GoalSolver(day.model)
    if search.begin([goals.dropped(day), goals.empty_seats(day)], SECONDS) is None:
        return []
    fixes = [
        f"{name} unavailable for race {heat}, {spec.lineup.title}"
        for heat, spec in seated.items()
        for name in spec.homes.values()
        if not search.value(day.in_heat(name, heat))
    ]
    if not fixes:
        return [f"There are people free to fill {schedule.titles(short)}. Smallest fix: repair again."]
    fact = f"Those who could fill {schedule.titles(short)} have other races."
    return [f"{fact} Smallest fix: make {listed(fixes)}, and repair again."]


def _conflicting_races(schedule: _Schedule) -> list[int]:
    """Races that cannot all be crewed, though any fewer of them can. Mostly they start close together."""
    groups = close_groups(list(schedule.races.values()))
    chained = sorted({heat for group in groups for heat in group})
    with_rivals = sorted({*chained, *chain(*rival_groups(list(schedule.races.values())))}) if groups else []
    for heats in dict.fromkeys(map(tuple, filter(None, (*groups, chained, with_rivals)))):
        if not schedule.holds(heats):
            return sorted(smallest_conflict(schedule.holds, [], list(heats)))
    return []


def _cause(schedule: _Schedule, heats: Sequence[int]) -> str:
    races = [schedule.races[heat] for heat in heats]
    rest = [lineup.race.rest for lineup in races if lineup.race][-1]
    apart = f"less than {counted(rest, 'minute')} apart" if rest else "together"
    both = "both" if len(heats) == 2 else "all"
    close = {heat for group in close_groups(races) for heat in group} or heats
    opening = f"{schedule.titles(close)} start {apart}, so they can share nobody"
    if rivals := set(heats) - set(close):
        opening += f"; {schedule.titles(rivals)} can share no paddler with another crew of its class"
    steers_only = {heat: Need(steer=need.steer) for heat, need in schedule.needs.items()}
    if replace(schedule, needs=steers_only).holds(heats):
        sizes = [str(schedule.needs[heat].paddlers) for heat in heats if heat in schedule.needs]
        return f"{opening}, and there are too few people to race with {listed(sizes)} paddlers."
    if replace(schedule, needs={}).holds(heats):
        return f"{opening}, and there are too few steers for {both}."
    rules = [rule.text for rule in conflicting_rules(*schedule.boats(heats))]
    return f"{opening}, and these cannot hold in {both}: {'; '.join(rules)}." if rules else f"{opening}."


def _smallest_move(schedule: _Schedule, heats: Sequence[int]) -> tuple[int, str] | None:
    """The nearest start for one of the races that ends their conflict, and makes no other. Later beats earlier."""
    races = {heat: lineup.race for heat, lineup in schedule.races.items() if lineup.race}
    starts = {heat: race.start for heat, race in races.items() if race.start is not None}
    earliest = max((start for heat, start in starts.items() if heat < min(schedule.specs)), default=0)
    moves = {
        (heat, start + way * races[heat].least_gap)
        for heat in heats
        for other, start in starts.items()
        for way in (1, -1)
        if heat in schedule.specs and other != heat
    }
    nearest = sorted(moves, key=lambda move: (abs(move[1] - starts[move[0]]), -move[1], -move[0]))
    for heat, start in [move for move in nearest if earliest <= move[1] < MINUTES_A_DAY][:MOST_STARTS_TRIED]:
        moved = schedule.changed([heat], time=clock(start))
        near = [other for other, race in races.items() if too_close(race, moved.races[heat].race)]
        if moved.holds(sorted({*heats, *near})):
            return heat, clock(start)
    return None


def _longest_rest(schedule: _Schedule) -> int | None:
    races = [lineup.race for lineup in schedule.races.values()]
    gaps = {minutes_apart(one, other) for one in races for other in races if too_close(one, other)}
    for rest in sorted(filter(None, gaps), reverse=True):
        if not _conflicting_races(schedule.changed(schedule.races, rest=rest)):
            return rest
    return None


def _over_the_limits(given: _Schedule, free: _Schedule, short: Sequence[int]) -> Iterator[str]:
    """The fewest further races to allow, shared between as many people as it takes to keep each one's few."""
    limits = {
        person.name: person.max_races for person in given.races[max(given.races)].people if person.max_races
    }
    if not limits:
        return
    day = free.model(free.races)
    extra = {
        name: day.model.greatest_of([Linear(), day.race_counts.get(name, Linear()) - limit])
        for name, limit in limits.items()
    }
    search = GoalSolver(day.model)
    if search.begin([total(extra.values()), day.model.greatest_of(list(extra.values()))], SECONDS) is None:
        return
    over = {name: count for name, more in extra.items() if (count := search.value(more))}
    if not over:
        return
    heats = short or {heat for name in over for heat, races in day.races[name].items() if search.value(races)}
    fixes = [
        f"{counted(count, 'more race')} to {listed([name for name in over if over[name] == count], most=None)}"
        for count in sorted(set(over.values()))
    ]
    yield (
        f"The limits on races leave too few people for {given.titles(heats)}. "
        f"Smallest fix: allow {'; and '.join(fixes)}."
    )
