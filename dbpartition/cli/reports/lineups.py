"""Lineups and plans as text for the coach's own terminal. It shows weights."""

from collections import defaultdict

from dbpartition.cli.reports.drawing import draw_boat
from dbpartition.coach.calls import calls, closing_lines, start_calls
from dbpartition.coach.legality import Status, broken_rules, verdict, verdict_for_coach
from dbpartition.coach.model.advice import Advice, Suggestion
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import mean_strength, paddlers_line, power_line
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.starts import start_changes
from dbpartition.coach.model.trim import Balance
from dbpartition.coach.model.units import format_weight
from dbpartition.coach.rules import may_paddle, reserves, spare_ends, why_out
from dbpartition.coach.rules.advice import concession_note, end_notes
from dbpartition.coach.rules.entry import race_line
from dbpartition.coach.rules.notes import crossing_line, lineup_notes, plan_notes
from dbpartition.coach.rules.places import NO_WEIGHT

MOST_ON_BENCH = 40


def report(saved: Lineup | Plan) -> str:
    """Heats that were raced are left out, and a note for every boat, or advice for several, is given once."""
    plan = as_plan(saved)
    to_race = [found for found in plan.to_race() if _is_news(found[2])]
    notes = [lineup_notes(lineup) for _, _, lineup in to_race]
    common = [note for note in (notes[0] if notes else ()) if all(note in others for others in notes)]
    crossing = crossing_line(plan.heats[0].boats)
    parts = [[crossing] if crossing else [], _summary(plan), _starts(plan)]
    offered: set[Suggestion] = set()
    for (heat, boat, lineup), own in zip(to_race, notes, strict=True):
        advice = [one for one in lineup.advice if one.suggestion not in offered]
        offered.update(one.suggestion for one in advice)
        parts += [_title(plan, heat, boat), _verdict(lineup, advice)]
        parts += [_moves(lineup), _boat(lineup), _balance(lineup)]
        parts.append([str(note) for note in own if note not in common])
        if boat == len(plan.heats[heat - 1].boats):
            parts.append(_bench(lineup))
    last_notes = [str(note) for note in (*plan_notes(plan), *common) if str(note) != crossing]
    return _paragraphs(*parts, _tally(plan), last_notes)


def alternatives_report(lineups: list[Lineup]) -> str:
    return _paragraphs(
        *([f"Seating {number}", "=========", "", report(one)] for number, one in enumerate(lineups, 1))
    )


def _is_news(lineup: Lineup) -> bool:
    """A regatta is long, so a race that is ready, and that its crew knows, is in the summary alone."""
    known = lineup.previous is not None and not lineup.changed
    return lineup.is_added or not (lineup.team and known and verdict(lineup).status == Status.READY)


def _name(plan: Plan, heat: int, boat: int) -> str:
    """A race has its number too, which is what options call it."""
    return f"{heat}. {plan.name_of(heat, boat)}" if plan.is_regatta else plan.name_of(heat, boat)


def _outline(plan: Plan, lineup: Lineup) -> str:
    """The verdict, and what else tells the boats of a practice or the races of a regatta apart."""
    if not lineup.race:
        return verdict_for_coach(lineup)
    facts = [counted(len(lineup.paddlers), "paddler")]
    if plan.is_practice:
        facts.append(mean_strength(lineup))
    facts.append(f"{lineup.steer} steers" if lineup.steer else "")
    changed = " Changed." if lineup.changed else ""
    return f"{verdict_for_coach(lineup)} {', '.join(filter(None, facts))}.{changed}"


def _summary(plan: Plan) -> list[str]:
    if plan.lone:
        return [f"Result: {result}."] if (result := plan.lineup(1).result) else []
    marks = {change.heat: f" Start: {change.mark}." for change in start_changes(plan)}
    return [
        *(
            ["The schedule cannot be met in full: the short races are named at the end."]
            if plan.shortfalls
            else []
        ),
        *(_as_raced(plan, heat) for heat in range(1, plan.finished + 1)),
        *(
            f"{_name(plan, heat, boat)}: {_outline(plan, lineup)}{marks.get(heat, '')}"
            for heat, boat, lineup in plan.to_race()
        ),
        *(broken.text for broken in broken_rules(plan) if broken.heat is None),
    ]


def _as_raced(plan: Plan, heat: int) -> str:
    boats = plan.heats[heat - 1].boats
    results = (
        f" {f'Boat {number}' if boats[1:] else 'Result'}: {boat.result}."
        for number, boat in enumerate(boats, 1)
        if boat.result
    )
    name = _name(plan, heat, 1) if plan.is_regatta else plan.heats[heat - 1].title
    return f"{name} stays as raced.{''.join(results)}"


def _starts(plan: Plan) -> list[str]:
    """The starts to call out. A line for one race says whom it is for."""
    lines = []
    for call in start_calls(plan):
        lines.append(f"- {call.text}")
        if call.people and not call.changes[1:]:
            lines.append(f"  Tell {listed(call.people, MOST_ON_BENCH)}.")
    return ["Starts to call out:", *lines] if lines else []


def _title(plan: Plan, heat: int, boat: int) -> list[str]:
    title = _name(plan, heat, boat)
    lineup = plan.lineup(heat, boat)
    goal = "the strongest crew" if lineup.race and lineup.race.goal == "strongest" else "a fair share"
    entry = [f"Class: {race_line(lineup.rules, lineup.race)}. Goal: {goal}."] if lineup.team else []
    return [] if plan.lone else [title, "=" * len(title), *entry]


def _verdict(lineup: Lineup, advice: list[Advice]) -> list[str]:
    notes = [*end_notes(lineup), *(concession_note(one, lineup) for one in advice)]
    return [verdict_for_coach(lineup), *(f"- {note}" for note in notes)]


def _tally(plan: Plan) -> list[str]:
    if plan.lone or plan.is_practice:
        return []
    shares = defaultdict(list)
    away = {person.name for person in plan.people if plan.is_regatta and not person.available}
    for name, races in plan.races.items():
        if races or name not in away:
            shares[races].append(name)
    return [
        f"{counted(races, 'race')} ({len(names)}): {listed(names, MOST_ON_BENCH)}"
        for races, names in sorted(shares.items(), reverse=True)
    ]


def _paragraphs(*parts: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _moves(lineup: Lineup) -> list[str]:
    if lineup.previous is None or (lineup.is_added and not lineup.changed):
        return []
    lines = []
    made = calls(lineup)
    for number, call in enumerate(made, 1):
        trim = "within tolerance" if call.within_tolerance else "outside tolerance"
        caution = "" if call.legal else "; a rule is still broken, so go on"
        lines += [f"{number}. {call.text}", f"   Then: {_gaps(call.balance, lineup)}; {trim}{caution}."]
    return lines + closing_lines(lineup, made)


def _gaps(balance: Balance, lineup: Lineup) -> str:
    sideways = format_weight(balance.left_right, lineup.unit, signed=True)
    lengthways = format_weight(balance.trim, lineup.unit, signed=True)
    return f"left-right {sideways}, front-back {lengthways}"


def _boat(lineup: Lineup) -> list[str]:
    people = lineup.by_name
    across = lineup.across() if lineup.rules.people_cross else {}
    labels = {place: _label(people[name], name in across) for place, name in lineup.seating.items()}
    seats = {seat: labels.get(seat) for seat in lineup.seats}
    return [draw_boat(seats, labels.get("drummer"), labels.get("steer"), lineup.changed)]


def _label(person: Person, crosses: bool) -> str:
    label = f"{person.name} {round(person.weight or 0, 1):g}{' (crosses)' if crosses else ''}"
    return f"{label} (locked)" if person.locked_seat else label


def _balance(lineup: Lineup) -> list[str]:
    balance = lineup.balance
    rules = lineup.rules
    unit = lineup.unit

    def line(label: str, gap: float, ends: tuple[str, str], target: float) -> str:
        leaning = "level" if round(gap, 2) == 0 else f"{ends[gap < 0]} heavy"
        goal = f"target {format_weight(target, unit, True)} ± {format_weight(rules.tolerance, unit)}"
        return f"{label:<23}{format_weight(gap, unit, True):>10}  {leaning:<13}{goal}"

    return [
        line("Left-right", balance.left_right, ("left", "right"), 0),
        line(f"Front-back, by {balance.method}", balance.trim, ("bow", "stern"), rules.trim),
        *filter(None, [power_line(lineup)]),
        " ".join([paddlers_line(lineup), *_standing(lineup)]),
    ]


def _standing(lineup: Lineup) -> list[str]:
    """Nothing good is said of a boat that cannot launch, or whose seats wait for a stand-in."""
    outside = f"OUTSIDE TOLERANCE by {format_weight(max(lineup.balance.error, 0.01), lineup.unit)}."
    if lineup.stand_ins or not verdict(lineup).can_launch:
        return [] if lineup.within_tolerance else [outside]
    return ["Within tolerance." if lineup.within_tolerance else outside, _proof(lineup)]


def _proof(lineup: Lineup) -> str:
    if lineup.is_practice and not lineup.proven:  # Its search is in steps, which no time would make a proof.
        return "Unproven: the best that was found."
    if not lineup.proven:
        return "Unproven: the best that was found. A higher --time-limit may find a better one."
    moves = "" if lineup.previous is None else "moves, "
    return f"Proven best for rules, crew, shape, trim, {moves}strokes and who races."


def _is_concerned(lineup: Lineup, person: Person) -> bool:
    """Most of a club have nothing to do with any one race or practice."""
    return person.available and (may_paddle(lineup, person) or not lineup.team)


def _bench(lineup: Lineup) -> list[str]:
    """Those without a weight are left to the notes, which say how to give one."""
    people = lineup.by_name
    ready = reserves(lineup)
    groups = defaultdict(list)
    for name in (*lineup.missing, *lineup.bench):
        if lineup.race and not _is_concerned(lineup, people[name]):
            continue
        if name not in ready and (reason := why_out(lineup, people[name])) is not NO_WEIGHT:
            groups[reason.label if reason else "no place under these rules"].append(name)
    out = [f"Out ({label}): {listed(names, MOST_ON_BENCH)}" for label, names in groups.items()]
    ends = spare_ends(lineup)
    paddlers = [name for name in ready if name not in ends]
    free = [f"Free to drum or steer: {listed(ends, MOST_ON_BENCH)}"] if ends else []
    return [f"Reserves: {listed(paddlers, MOST_ON_BENCH) or 'none'}", *free, *out]
