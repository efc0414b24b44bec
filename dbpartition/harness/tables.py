"""Results as tables of text."""

import csv
import io
from typing import Any, NamedTuple

from dbpartition.harness import thesis
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.results import Results, Row


class Table(NamedTuple):
    title: str
    header: list[str]
    cells: list[list[str]]
    notes: str

    def markdown(self) -> str:
        return f"{self.title}.\n\n{markdown_table(self.header, self.cells)}\n\n{self.notes}\n"


def agents_table(results: Results) -> Table:
    """Where some boats have no perfect seating, with the distance from the best."""
    lines = []
    for agent, row in results.everyone.items():
        lines.append(
            {
                "Agent": agent if agent in results.rows else f"{agent} (baseline)",
                **_cells(row, results.is_thesis),
            }
        )
        if theirs := results.published(agent):
            lines.append({"Agent": f"{agent} (thesis)", **_published_cells(theirs)})
    of_the_best = "Best balance %", _excess_heading(results.is_thesis)
    header = [name for name in lines[0] if results.solvable < 1 or name not in of_the_best]
    return Table(
        results.title(), header, [[line.get(name, "-") for name in header] for line in lines], _notes(results)
    )


def groups_table(results: Results) -> Table:
    cells = [
        [row["group"], str(len(row["runs"]))]
        + [estimate(row, name) for name in ("within_two", "best_balance", "solved")]
        + [estimate(row, "swaps_all", 1, ".2f")]
        for row in results.groups
    ]
    header = ["Config", "Seeds", "Within two %", "Best balance %", "Solved %", "Swaps, all"]
    return Table(
        "Runs that differ only in their seed",
        header,
        cells,
        "Interquartile means, with 95% bootstrap intervals over the seeds.",
    )


def pairs_table(results: Results) -> Table:
    cells = [[row["agent"], row["over"], estimate(row, "gain", spec="+.1f")] for row in results.pairs]
    notes = "95% bootstrap intervals over the boats, the same for both, and over any seeds."
    return Table("In pairs", ["Agent", "Over", "Gain in within two, points"], cells, notes)


def _cells(row: Row, is_thesis: bool) -> dict[str, str]:
    if is_thesis:
        parts = {"Left-right %": _interval(row, "left_right"), "Front-back %": _interval(row, "front_back")}
    else:
        met = {f"{key.removeprefix('met_')} met %": row[key] for key in row if key.startswith("met_")}
        parts = {name: number(100 * share, 1) for name, share in ({"Legal %": row["legal"]} | met).items()}
    return {
        "Within two %": _interval(row, "within_two"),
        **parts,
        "Solved %": _interval(row, "solved"),
        "Swaps, solved": number(row["swaps_solved"]),
        "Swaps, all": number(row["swaps_all"]),
        "Fewest %": number(100 * row["fewest_swaps"], 1),
        "Best balance %": number(100 * row["best_balance"], 1),
        _excess_heading(is_thesis): number(row["excess_error"]),
        "States": number(row["examined"], 0),
        "ms a boat": milliseconds(row),
    }


def _excess_heading(is_thesis: bool) -> str:
    return "lb over best" if is_thesis else "Error over best"


def _published_cells(row: thesis.Row) -> dict[str, str]:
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
        "95% intervals in brackets. * Batched: a batch's time, shared among its boats.",
    ]
    reference = results.reference
    if not reference.proven:
        notes.append(
            f"The least error is proven on {reference.error_proven.mean():.1%} of the boats, and with it the "
            f"fewest swaps on {reference.wholly_proven.mean():.1%}. Elsewhere, best and fewest mean the best known."
        )
    elif not results.is_thesis:
        notes.append("The least error and the fewest swaps are proven on 100% of the boats.")
    illegal = [
        f"{agent} on {1 - row['legal']:.1%}" for agent, row in results.everyone.items() if row["legal"] < 1
    ]
    if illegal and results.solvable < 1:
        reason = "someone ended on a wrong side" if results.is_thesis else "the seating was not legal"
        notes.append(
            f"Left out of '{_excess_heading(results.is_thesis)}', as {reason}: {', '.join(illegal)}."
        )
    return " ".join(notes)


def as_csv(rows: list[dict[str, Any]]) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {
                key: f"'{cell}" if isinstance(cell, str) and cell[:1] in "=+-@\t\r" else cell
                for key, cell in row.items()
            }
        )
    return text.getvalue()


def milliseconds(row: Row) -> str:
    value = row["ms_per_boat"]
    return number(value, 3 if value < 0.1 else 2 if value < 10 else 0) + ("*" if row["batched"] else "")


def number(value: float | None, decimals: int = 2) -> str:
    return "-" if value is None else f"{value:,.{decimals}f}"


def estimate(row: Row, name: str, scale: float = 100, spec: str = ".1f") -> str:
    if row[name] is None:
        return "-"
    value, low, high = (format(scale * row[name + end], spec) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"


def _interval(row: dict[str, Any], name: str) -> str:
    if row[name] is None:
        return "-"
    return f"{100 * row[name]:.2f} ({100 * row[f'{name}_low']:.1f}–{100 * row[f'{name}_high']:.1f})"
