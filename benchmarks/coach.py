"""``seat`` and ``repair`` on invented rosters of 20 to 30: rules, error, time and memory."""

import argparse
import random
import statistics
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lineup_checker as checker
from clubs import PAGE, command, run, succeeded, write_club

from dbpartition.harness.pages import fill, machine, markdown_table


def seat_and_repair(folder, seed, size=None):
    rng, roster, saved = random.Random(seed), folder / f"{seed}.csv", folder / f"{seed}.json"
    options = write_club(roster, seed, size or rng.randint(20, 30))
    seated = succeeded("seat", roster, *options, "--out", saved)
    missing = rng.choice([name for name in seated.result["seats"].values() if name])
    return seated, succeeded("repair", saved, "--missing", missing)


def left_right_bound(lineup):
    """The least left-right error of any legal crew this full. Each set of gaps is the bits of an integer."""
    rules, seating, zero = lineup["rules"], checker.places(lineup), 40_000
    mixed = rules["crew"] == "mixed"
    reach = {(0, 0, 0, 0, 0): 1 << zero}  # left, right, women, drummers, steers
    for person in lineup["people"]:
        tenths, woman = round(10 * person["weight"]), int(mixed and person["gender"] == "female")
        options = [((1, 0, woman, 0, 0), tenths)] * (person["side"] != "right")
        options += [((0, 1, woman, 0, 0), -tenths)] * (person["side"] != "left")
        options += [((0, 0, 0, 1, 0), 0)] * ("can_drum" in person) + [((0, 0, 0, 0, 1), 0)] * (
            "can_steer" in person
        )
        grown = defaultdict(int, reach)
        for counts, gaps in reach.items() if checker.present(person, lineup) else ():
            for step, shift in options:
                after = tuple(map(sum, zip(counts, step, strict=True)))
                if max(after[:3]) <= 10 and max(after[3:]) <= 1:
                    grown[after] |= gaps << shift if shift > 0 else gaps >> -shift
        reach = grown
    gaps = 0
    for (left, right, women, *ends), found in reach.items():
        legal = not mixed or (women >= 8 and 8 <= left + right - women <= 10)
        if (
            legal
            and left + right + sum(ends) >= len(seating)
            and sum(ends) >= len(seating.keys() & checker.ENDS)
        ):
            gaps |= found
    least = next(gap for gap in range(zero) if gaps >> (zero + gap) & 1 or gaps >> (zero - gap) & 1)
    return round(max(0.0, least / 10 - rules["tolerance"]), 4)


def exact_error(lineup):
    """The exact solver's error for the same crew, in the lineup's unit; None for a boat that is not full."""
    from dbpartition.agents.exact import ExactAgent
    from dbpartition.core.boats import LB_PER_KG, Boats
    from dbpartition.core.rules import Rules

    if None in lineup["seats"].values():
        return None
    people, rules = {person["name"]: person for person in lineup["people"]}, lineup["rules"]
    pounds = LB_PER_KG if lineup["unit"] == "kg" else 1
    crew = [people[name] for name in lineup["seats"].values()]
    ends = [people[lineup[end]]["weight"] * pounds if lineup[end] else 0 for end in checker.ENDS]
    boat = Boats.one([p["weight"] * pounds for p in crew], [p["side"][0] for p in crew], *ends)
    targets = Rules(trim=rules["trim"] * pounds, relaxation=rules["tolerance"] * pounds)
    return targets.errors(boat.after(ExactAgent().solve(boat, targets))).sum() / pounds


def greedy(lineup):
    """The same crew, one-sided people first and then the heaviest, each put in the lightest open quadrant."""
    people, seating = {person["name"]: person for person in lineup["people"]}, checker.places(lineup)
    free, loads = [seat for seat in seating if seat not in checker.ENDS], defaultdict(float)
    crew = [people[seating.pop(seat)] for seat in free]
    for person in sorted(crew, key=lambda p: (p["side"] == "either", -p["weight"])):
        legal = [seat for seat in free if person["side"][0].upper() in ("E", seat[-1])]
        seat = min(legal, key=lambda seat: loads[seat[-1], int(seat[:-1]) > 5])
        loads[seat[-1], int(seat[:-1]) > 5] += person["weight"]
        seating[seat] = person["name"]
        free.remove(seat)
    return seating


def substituted(lineup):
    """The seating before the repair, with the best legal reserve, if any, in the missing person's seat."""
    stayed = {place: name for place, name in lineup["previous"].items() if name not in lineup["missing"]}
    [seat] = lineup["previous"].keys() - stayed.keys()
    options = [stayed | {seat: person["name"]} for person in lineup["people"]]
    legal = [seating for seating in options if not checker.faults(lineup, seating)]
    return min(legal, key=lambda seating: checker.error(lineup, seating), default=stayed)


def column(runs, baseline):
    lineups, seconds = [one.result for one in runs], sorted(one.seconds for one in runs)
    errors = [checker.error(lineup) for lineup in lineups]
    exact = [(ours, exact_error(lineup)) for ours, lineup in zip(errors, lineups, strict=True)]
    agreed = [abs(ours - theirs) < 1e-3 for ours, theirs in exact if theirs is not None]
    bounded = sum(
        ours == left_right_bound(lineup) for ours, lineup in zip(errors, lineups, strict=True) if ours
    )
    moves = [
        len({name for place, name in lineup["previous"].items() - checker.places(lineup).items()}) - 1
        for lineup in lineups
        if lineup["previous"]
    ]
    return {
        "Lineups": len(lineups),
        "Hard rules broken": sum(len(checker.faults(lineup)) for lineup in lineups),
        "Proven best by the planner": sum(lineup["proven"] for lineup in lineups),
        "Within tolerance": errors.count(0),
        "Within tolerance, baseline": sum(checker.error(one, baseline(one)) == 0 for one in lineups),
        "Outside tolerance, and at the left-right bound": f"{bounded} of {len(errors) - errors.count(0)}",
        "Full boats with the exact solver's error": f"{sum(agreed)} of {len(agreed)}",
        "Others moved: median, most": f"{statistics.median(moves):g}, {max(moves)}" if moves else "",
        "Seconds, median": f"{statistics.median(seconds):.2f}",
        "Seconds, 95th percentile": f"{seconds[int(0.95 * (len(seconds) - 1))]:.2f}",
        "Seconds, slowest": f"{seconds[-1]:.2f}",
        "Peak memory, MB": round(max(one.megabytes for one in runs)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rosters", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2, help="commands run at once")
    parser.add_argument("--record", action="store_true", help=f"write the tables into {PAGE.name}")
    options = parser.parse_args()
    # All commands run before the exact solver is imported: a child's peak memory starts at its parent's.
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(options.jobs) as pool:
        folder = Path(name)
        seated, repaired = zip(
            *pool.map(lambda seed: seat_and_repair(folder, seed), range(options.rosters)), strict=True
        )
        sizes = {"Starting Python and importing OR-Tools": run("-c", "import ortools.sat.python.cp_model")}
        for size in (300, 500):
            sizes[f"seat, {size} people"], sizes[f"repair, {size} people"] = seat_and_repair(
                folder, 1000 + size, size
            )
        write_club(folder / "over.csv", 1, 501)
        sizes["seat, 501 people"] = command("seat", folder / "over.csv")

    def outcome(one):
        if not one.result:
            return "refused" if one.status else ""
        proof = "proven" if one.result["proven"] else "unproven"
        return f"{len(checker.faults(one.result))} rules broken, error {checker.error(one.result):g}, {proof}"

    first, second = column(seated, greedy), column(repaired, substituted)
    tables = {
        "seat-and-repair": markdown_table(["", "seat", "repair"], [(k, first[k], second[k]) for k in first])
        + f"\n\n{machine()}; {options.jobs} commands at a time.",
        "large-rosters": markdown_table(
            ["Command", "Seconds", "Peak memory, MB", "Result"],
            [
                (label, f"{one.seconds:.2f}", round(one.megabytes), outcome(one))
                for label, one in sizes.items()
            ],
        ),
    }
    for slot, table in tables.items():
        print(table, end="\n\n")
        if options.record:
            fill(PAGE, slot, table)


if __name__ == "__main__":
    main()
