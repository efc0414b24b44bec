"""Results as tables, with one figure in a cell and the agents grouped by track."""

from collections.abc import Callable

from dbpartition.harness import thesis
from dbpartition.harness.formats import TRACK, Table
from dbpartition.harness.results import Results, Row, track_rank

TRACKS_NOTE = "Tracks: the observation alone; the rules as a model, up to two swaps ahead; or search."

Line = dict[str, str]
"""A table's row, by its headings."""


def agents_table(results: Results) -> Table:
    """The score and what it cost. Where some boats have no perfect seating, the best balance stands for solved."""

    def figures(row: Row) -> Line:
        reached = ("Solved %", "solved") if results.solvable == 1 else ("Best balance %", "best_balance")
        return {
            "Within two %": percent(row["within_two"]),
            "95% interval": interval(row, "within_two"),
            reached[0]: percent(row[reached[1]]),
            "Swaps, all": number(row["swaps_all"]),
            "Fewest %": percent(row["fewest_swaps"]),
            "ms a boat": milliseconds(row),
        }

    return _by_agent(results, figures, _notes(results))


def details_table(results: Results) -> Table:
    """Which of the rules each agent met, and the rest of its figures."""
    excess = "lb over best" if results.is_thesis else "Error over best"

    def figures(row: Row) -> Line:
        if results.is_thesis:
            shares = {"Left-right %": row["left_right"], "Front-back %": row["front_back"]}
        else:
            shares = {"Legal %": row["legal"]}
            shares |= {f"{key.removeprefix('met_')} met %": row[key] for key in row if key.startswith("met_")}
        line = {name: percent(share) for name, share in shares.items() if share is not None}
        if results.solvable < 1:
            line |= {"Solved %": percent(row["solved"]), excess: number(row["excess_error"])}
        return line | {
            "Swaps, solved": number(row["swaps_solved"]),
            "Swaps, most": number(row["swaps_most"], 0),
            "States": number(row["examined"], 0),
        }

    illegal = [
        f"{agent} on {1 - row['legal']:.1%}" for agent, row in results.everyone.items() if row["legal"] < 1
    ]
    notes = "States: the seatings scored a boat, by the agent's own count."
    if illegal and results.solvable < 1:
        reason = "someone ended on a wrong side" if results.is_thesis else "the seating was not legal"
        notes += f" Left out of '{excess}', as {reason}: {', '.join(illegal)}."
    return _by_agent(results, figures, notes)


def groups_table(results: Results) -> Table:
    cells = [
        [
            *(row["track"], row["group"], str(len(row["runs"]))),
            *(percent(row["within_two"]), interval(row, "within_two")),
            *(percent(row["best_balance"]), percent(row["solved"]), number(row["swaps_all"])),
        ]
        for row in sorted(results.groups, key=track_rank)
    ]
    header = [
        TRACK,
        "Config",
        "Seeds",
        "Within two %",
        "95% interval",
        "Best balance %",
        "Solved %",
        "Swaps, all",
    ]
    notes = "Interquartile means, with a bootstrap interval over the seeds."
    return Table(f"Runs that differ only in their seed, on: {results.title()}", header, cells, notes)


def pairs_table(results: Results) -> Table:
    """Each agent's rivals in its own track come first."""
    rows = sorted(results.pairs, key=lambda row: (track_rank(row), row["over_track"] != row["track"]))
    cells = [
        [
            row["track"],
            row["agent"],
            row["over"],
            row["over_track"],
            gain(row["gain"]),
            interval(row, "gain", gain),
        ]
        for row in rows
    ]
    header = [TRACK, "Agent", "Over", "Its track", "Gain", "95% interval"]
    notes = "Points of within two. Bootstrap intervals over the boats, the same for both, and over any seeds."
    return Table(f"In pairs, on: {results.title()}", header, cells, notes, labels=4)


def _by_agent(results: Results, figures: Callable[[Row], Line], notes: str) -> Table:
    """Under an agent's line is the thesis's, where it ran the same experiment."""
    lines = []
    for agent, row in results.everyone.items():
        lines.append({TRACK: row["track"], "Agent": results.label(agent), **figures(row)})
        if theirs := results.published(agent):
            lines.append({TRACK: row["track"], "Agent": f"{agent} (thesis)", **_published(theirs)})
    header = list(lines[0])
    return Table(results.title(), header, [[line.get(name, "-") for name in header] for line in lines], notes)


def _published(row: thesis.Row) -> Line:
    figures = {
        "Left-right %": row.left_right,
        "Front-back %": row.front_back,
        "Solved %": row.solved,
        "Swaps, all": row.swaps,
        "ms a boat": row.ms_per_boat,
    }
    return {name: number(figure) for name, figure in figures.items()}


def _notes(results: Results) -> str:
    notes = [
        "Within two: at the best balance, in at most two swaps more than the fewest.",
        TRACKS_NOTE,
        "* Batched: a batch's time, shared among its boats.",
    ]
    reference = results.reference
    if not reference.proven:
        notes.append(
            f"The least error is proven on {reference.error_proven.mean():.1%} of the boats, and with it the "
            f"fewest swaps on {reference.wholly_proven.mean():.1%}. Elsewhere, best and fewest mean the best known."
        )
    elif not results.is_thesis:
        notes.append("The least error and the fewest swaps are proven on 100% of the boats.")
    return " ".join(notes)


def milliseconds(row: Row, name: str = "ms_per_boat") -> str:
    if (value := row[name]) is None:
        return "-"
    return number(value, 3 if value < 0.1 else 2 if value < 10 else 0) + ("*" if row["batched"] else "")


def number(value: float | None, decimals: int = 2) -> str:
    return "-" if value is None else f"{value:,.{decimals}f}"


def percent(share: float | None, decimals: int = 1) -> str:
    """A share is shown as none or all only if it is."""
    if share is None:
        return "-"
    step = 10**-decimals
    return number(min(max(100 * share, step), 100 - step) if 0 < share < 1 else 100 * share, decimals)


def gain(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:+.1f}"


def interval(row: Row, name: str, worded: Callable[[float], str] = percent) -> str:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return "-" if low is None else f"{worded(low)} to {worded(high)}"
