"""A table of text, as Markdown, LaTeX or CSV."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from dbpartition.harness.pages import markdown_table

TRACK = "Track"
"""The heading of the first column of a table whose rows are grouped by it."""

LATEX_MARK = rb"\A% Written by dbpartition"

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "*": "{*}", "–": "--", "\n": " "}
)


class Table(NamedTuple):
    """The first ``labels`` columns say what a row is, and the others hold its figures."""

    title: str
    header: list[str]
    cells: list[list[str]]
    notes: str
    labels: int = 2

    def markdown(self) -> str:
        return f"{self.title}.\n\n{markdown_table(self.header, self.cells)}\n\n{self.notes}".rstrip() + "\n"

    def latex(self) -> str:
        """A float with its caption. It shrinks to the width of the text where it would be wider."""
        body = []
        for track, rows in self.groups():
            body += [r"\midrule", _latex_row([track] * self.is_grouped + rows[0])]
            body += [_latex_row([""] * self.is_grouped + row) for row in rows[1:]]
        lines = [
            "% Written by dbpartition. It needs \\usepackage{booktabs,graphicx}.",
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{f'{self.title}. {self.notes}'.rstrip().translate(_LATEX)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{'l' * self.labels}{'r' * (len(self.header) - self.labels)}}}",
            r"\toprule",
            _latex_row(self.header),
            *body,
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"

    @property
    def is_grouped(self) -> bool:
        return self.header[0] == TRACK

    def groups(self) -> list[tuple[str, list[list[str]]]]:
        """Each track, with its rows less that column. A table with no tracks is one group with no name."""
        if not self.is_grouped:
            return [("", self.cells)]
        tracks = dict.fromkeys(row[0] for row in self.cells)
        return [(track, [row[1:] for row in self.cells if row[0] == track]) for track in tracks]


def _latex_row(cells: Sequence[str]) -> str:
    return " & ".join(re.sub(r"(?<![^ (])-(?=\d)", "$-$", cell.translate(_LATEX)) for cell in cells) + r" \\"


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
