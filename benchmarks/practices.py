"""Practices of clubs that lean to one side, against an independent model, and with nobody crossing."""

import statistics
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks import lineup_checker as checker
from benchmarks import practice_model, recording
from benchmarks.clubs import write_leaning_club
from benchmarks.lineup_model import Unfinished
from benchmarks.regatta_checker import read
from dbpartition.coach import planner
from dbpartition.coach.instructions import Instructions, empty_lineup
from dbpartition.coach.roster import read_roster
from dbpartition.coach.storage import to_dict
from dbpartition.harness.pages import markdown_table

ROWS = (
    "Practices",
    "Boats",
    "Hard rules broken, or holes in a crew",
    'Crossings by someone marked "only"',
    "Practices with everyone afloat",
    "Practices in the fewest boats",
    "Boats in trim",
    "Practices with every boat in trim",
    "Not so, and the model finds no way either",
    "Not so, though the model finds one",
    "More cross than the model needs",
    "The model did not finish",
    "Boats with no drummer",
    "Practices proven best by the planner",
)


def tally(plan, roster):
    """Count what can be seen in the plan and the roster."""
    boats = plan["heats"][0]["boats"]
    aboard = {name for boat in boats for name in checker.places(boat).values()}
    keepers = {person["name"] for person in roster if person["side"].endswith("only")}
    return {
        "Practices": 1,
        "Boats": len(boats),
        "Hard rules broken, or holes in a crew": len(checker.plan_faults(plan))
        + sum(checker.shape(boat)[0] for boat in boats),
        'Crossings by someone marked "only"': len(keepers & crossers(plan)),
        "Practices with everyone afloat": all(
            p["name"] in aboard for p in roster if practice_model.paddles(p)
        ),
        "Practices in the fewest boats": len(boats) == practice_model.fewest_boats(roster),
        "Boats in trim": sum(not checker.error(boat) for boat in boats),
        "Practices with every boat in trim": not any(map(checker.error, boats)),
        "Boats with no drummer": sum(boat["drummer"] is None for boat in boats),
        "Practices proven best by the planner": all(boat["proven"] for boat in boats),
    }


def against_model(plan, roster):
    """A plan in trim that meets the bound from heel alone is the best. Only for any other are seats modelled."""
    in_trim = not any(map(checker.error, plan["heats"][0]["boats"]))
    boats = practice_model.fewest_boats(roster)
    try:
        least = practice_model.fewest_crossing(roster, boats, with_trim=False)
        if least is not None and not (in_trim and least == len(crossers(plan))):
            least = practice_model.fewest_crossing(roster, boats, with_trim=True)
    except Unfinished:
        return {"The model did not finish": 1}
    return {
        "Not so, and the model finds no way either": not in_trim and least is None,
        "Not so, though the model finds one": not in_trim and least is not None,
        "More cross than the model needs": least is not None and len(crossers(plan)) > least,
    }


def crossers(plan):
    return {name for boat in plan["heats"][0]["boats"] for name in checker.crossers(boat)}


def planned(path, **rules):
    return to_dict(
        planner.plan_practice(empty_lineup(read_roster(path), Instructions(boat="standard", **rules)))
    )


def one_practice(seed):
    """The counts with crossing and without, and how many cross."""
    with tempfile.TemporaryDirectory() as folder:
        write_leaning_club(path := Path(folder, "club.csv"), seed)
        roster = read(path)
        plan = planned(path)
        keeping = planned(path, keep_side="all")
    judged = against_model(plan, roster)
    if any(judged.values()):
        print(f"Seed {seed}: {[row for row in judged if judged[row]]}", flush=True)
    return tally(plan, roster) | judged, tally(keeping, roster), len(crossers(plan))


def added_up(tallies):
    found = Counter()
    for one in tallies:
        found.update({row: int(count) for row, count in one.items()})
    return found


def main():
    arguments = recording.untimed_parser(__doc__, "practices", 100).parse_args()
    *tallies, counts = zip(*recording.each_seed(arguments, one_practice), strict=True)
    crossing, keeping = map(added_up, tallies)
    rows = [(row, crossing[row], keeping.get(row, "")) for row in ROWS]
    rows.append(("People crossing: median, most", f"{statistics.median(counts):g}, {max(counts)}", ""))
    table = markdown_table(["", "practice", "With nobody crossing"], rows)
    recording.publish(arguments, "coach-benchmarks.md", "practices", table, timed=False)


if __name__ == "__main__":
    main()
