"""Lineups and plans as text for the coach's own terminal. It shows weights."""

from collections import defaultdict

from dbpartition.cli.reports.drawing import draw_boat
from dbpartition.coach.calls import call_lines
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.trim import Balance
from dbpartition.coach.model.units import format_weight

MOST_ON_BENCH = 40


def report(saved: Lineup | Plan) -> str:
    return _lineup_report(saved) if isinstance(saved, Lineup) else _plan_report(saved)


def alternatives_report(lineups: list[Lineup]) -> str:
    return _paragraphs(
        *([f"Seating {number}", "=========", "", report(one)] for number, one in enumerate(lineups, 1))
    )


def _lineup_report(lineup: Lineup) -> str:
    return _paragraphs(_moves(lineup), _boat(lineup), _balance(lineup), _bench(lineup), lineup.notes)


def _plan_report(plan: Plan) -> str:
    """Heats that were raced are left out, and a note that holds for every boat is given once."""
    lineups = [item for item in plan.lineups() if item[0] > plan.raced]
    common = [note for note in lineups[0][2].notes if all(note in lineup.notes for _, _, lineup in lineups)]
    parts = [[f"Heat {heat} stays as raced." for heat in range(1, plan.raced + 1)]]
    for heat, boat, lineup in lineups:
        boats = len(plan.heats[heat - 1].boats)
        title = f"Heat {heat}" + (f", boat {boat}" if boats > 1 else "")
        parts += [[title, "=" * len(title)], _moves(lineup), _boat(lineup), _balance(lineup)]
        parts += [
            [note for note in lineup.notes if note not in common],
            _bench(lineup) if boat == boats else [],
        ]
    shares = defaultdict(list)
    for name, races in plan.races.items():
        shares[races].append(name)
    tally = [
        f"{races} race{'s' * (races != 1)} ({len(names)}): {listed(names, MOST_ON_BENCH)}"
        for races, names in sorted(shares.items(), reverse=True)
    ]
    return _paragraphs(*parts, tally, [*plan.notes, *common])


def _paragraphs(*parts: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _moves(lineup: Lineup) -> list[str]:
    if lineup.previous is None:
        return []
    lines = []
    for number, call in enumerate(lineup.calls, 1):
        verdict = "within tolerance" if call.within_tolerance else "outside tolerance"
        caution = "" if call.legal else "; a rule is still broken, so go on"
        lines += [f"{number}. {call.text}", f"   Then: {_gaps(call.balance, lineup)}; {verdict}{caution}."]
    return lines + call_lines(lineup)[len(lineup.calls) :]


def _gaps(balance: Balance, lineup: Lineup) -> str:
    gaps = balance.left_right, balance.trim(lineup.rules.balance)
    sideways, lengthways = (format_weight(gap, lineup.unit, True) for gap in gaps)
    return f"left-right {sideways}, front-back {lengthways}"


def _boat(lineup: Lineup) -> list[str]:
    people = lineup.by_name
    labels = {
        place: f"{name} {round(people[name].weight or 0, 1):g}" + " (locked)" * bool(people[name].locked_seat)
        for place, name in lineup.seating.items()
    }
    seats = {seat: labels.get(seat) for seat in lineup.seats}
    return [draw_boat(seats, labels.get("drummer"), labels.get("steer"), lineup.changed)]


def _balance(lineup: Lineup) -> list[str]:
    balance, rules, unit = lineup.balance, lineup.rules, lineup.unit

    def line(label: str, gap: float, ends: tuple[str, str], target: float | None) -> str:
        leaning = "level" if round(gap, 2) == 0 else f"{ends[gap < 0]} heavy"
        goal = (
            ""
            if target is None
            else f"target {format_weight(target, unit, True)} ± {format_weight(rules.tolerance, unit)}"
        )
        return f"{label:<23}{format_weight(gap, unit, True):>10}  {leaning:<13}{goal}".rstrip()

    gaps = {"sums": balance.front_back, "moments": balance.front_back_by_moments}
    lines = [line("Left-right", balance.left_right, ("left", "right"), 0)]
    for method, gap in gaps.items():
        lines.append(
            line(
                f"Front-back, by {method}",
                gap,
                ("bow", "stern"),
                rules.trim if method == rules.balance else None,
            )
        )
    if lineup.within_tolerance:
        verdict = "Within tolerance"
    else:
        verdict = f"OUTSIDE TOLERANCE by {format_weight(max(balance.error, 0.01), unit)}"
    if lineup.proven:
        proof = "Proven best: no legal seating has less error."
    else:
        proof = "Unproven: the best found in the time limit, which --time-limit raises."
    return [*lines, f"{len(lineup.paddlers)} paddlers. {verdict}. {proof}"]


def _bench(lineup: Lineup) -> list[str]:
    """Those without a weight are left to the notes, which say how to give one."""
    people, reserves = lineup.by_name, lineup.reserves
    groups, ready = defaultdict(list), set(reserves)
    for name in (*lineup.missing, *lineup.bench):
        if name not in ready and (reason := lineup.why_out(people[name])) != "has no weight":
            groups[reason or "has no place under these rules"].append(name)
    out = [
        f"Out ({reason.removeprefix('is ').removeprefix('has ')}): {listed(names, MOST_ON_BENCH)}"
        for reason, names in groups.items()
    ]
    return [f"Reserves: {listed(reserves, MOST_ON_BENCH) or 'none'}", *out]
