"""``heats``, and ``repair`` on its plan, for a club of 26 and one of 70."""

import argparse
import statistics
import tempfile
from pathlib import Path

import lineup_checker as checker
from clubs import PAGE, succeeded, write_club

from dbpartition.harness.pages import fill, machine, markdown_table


def plan_and_repair(folder, seed, people, heats, boats):
    roster, saved = folder / "club.csv", folder / "plan.json"
    options = write_club(roster, seed, people)
    planned = succeeded("heats", roster, "--heats", heats, "--boats", boats, *options, "--out", saved)
    missing = planned.result["heats"][1]["boats"][0]["seats"]["5L"]
    return planned, succeeded("repair", saved, "--heat", 2, "--missing", missing)


def seated_apart(plan):
    """The baseline: the plan's crews, each seated by ``seat`` with no thought of the other heats."""
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.planner import seat

    def alone(boat):
        others = [*boat["elsewhere"], *boat["bench"]]
        return seat(Lineup.model_validate(boat | {"elsewhere": others})).model_dump()

    return {"heats": [{"boats": [alone(boat) for boat in heat["boats"]]} for heat in plan["heats"]]}


def share_kept(plans):
    changes, running = map(sum, zip(*map(checker.seat_changes, plans), strict=True))
    return f"{1 - changes / running:.0%}"


def column(pairs):
    planned, repaired = zip(*pairs, strict=True)
    plans = [one.result for one in planned]
    boats = [boat for plan in plans for heat in plan["heats"] for boat in heat["boats"]]
    shares = [
        [checker.races(plan)[p["name"]] for p in plan["heats"][0]["boats"][0]["people"]] for plan in plans
    ]

    def seconds(runs):
        times = [one.seconds for one in runs]
        return f"{statistics.median(times):.1f}, {max(times):.1f}"

    return {
        "Clubs": len(plans),
        "Hard rules broken, before and after repair": sum(
            len(checker.plan_faults(one.result)) for one in planned + repaired
        ),
        "Boats within tolerance": f"{sum(checker.error(boat) == 0 for boat in boats)} of {len(boats)}",
        "Plans with races shared to within one": sum(max(share) - min(share) <= 1 for share in shares),
        "Same seat in the next heat": share_kept(plans),
        "Same seat in the next heat, baseline": share_kept(map(seated_apart, plans)),
        "heats, seconds: median, slowest": seconds(planned),
        "repair from heat 2, seconds: median, slowest": seconds(repaired),
        "Peak memory, MB": round(max(one.megabytes for one in planned + repaired)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=12, help="clubs of 26")
    parser.add_argument("--large", type=int, default=5, help="clubs of 70")
    parser.add_argument("--record", action="store_true", help=f"write the table into {PAGE.name}")
    options = parser.parse_args()
    days = {
        "26 people, 3 heats": (options.small, 26, 3, 1),
        "70 people, 3 boats, 4 heats": (options.large, 70, 4, 3),
    }
    # All commands run before the baseline imports OR-Tools: a child's peak memory starts at its parent's.
    with tempfile.TemporaryDirectory() as name:
        runs = {
            label: [plan_and_repair(Path(name), seed, *day) for seed in range(clubs)]
            for label, (clubs, *day) in days.items()
        }
    small, large = map(column, runs.values())
    table = (
        markdown_table(["", *runs], [(key, small[key], large[key]) for key in small]) + f"\n\n{machine()}."
    )
    print(table)
    if options.record:
        fill(PAGE, "heats", table)


if __name__ == "__main__":
    main()
