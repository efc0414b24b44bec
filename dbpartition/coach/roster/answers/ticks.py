"""Reading a poll's own ways to say yes and no as plain answers."""

from dbpartition.coach.roster import cells
from dbpartition.coach.roster.headings import ANSWER_LABELS, group_of, topics
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import NEGATIONS, SKILLS, plain


def with_plain_answers(table: Table) -> Table:
    """Return the table with one column for each question of a poll, and a yes or a no for its own words."""
    for column, heading in enumerate(table.header.cells):
        is_asked = not heading or topics(heading) & {"coming", "date", "event", "occasion"}
        if is_asked or table.meanings.get(column) == "attendance":
            table = _without_own_words(table, column)
    return _with_ticks_joined(table)


def _without_own_words(table: Table, column: int) -> Table:
    """Where a column's only unknown words are such as "Paddling" and "Not paddling", make those yes and no."""
    unknown = {
        plain(cell) for cell in table.values(column) if not (cells.is_blank(cell) or cells.understood(cell))
    }
    for refusal in unknown:
        negation, _, verb = refusal.partition(" ")
        if (
            negation in NEGATIONS
            and verb
            and unknown <= {refusal, verb}
            and SKILLS.get(verb) not in cells.SIDES
        ):
            meant = {verb: "yes", refusal: "no"}
            return table.with_cells(
                column, [meant.get(plain(line[column]), line[column]) for line in table.lines]
            )
    return table


def _with_ticks_joined(table: Table) -> Table:
    """Columns of ticks headed "Yes", "No" and "Maybe" are one answer, which the first of them then holds."""
    ticked = {
        column: label
        for column, heading in enumerate(table.header.cells)
        if (label := group_of(heading)) in ANSWER_LABELS
        and column not in table.chosen
        and all(map(cells.understood, table.values(column)))
    }
    if len(set(ticked.values())) < 2 or "yes" not in ticked.values():
        return table
    said = ({ticked[c] for c in ticked if cells.understood(line[c]) == "yes"} for line in table.lines)
    joined = table.with_cells(min(ticked), [own.pop() if len(own) == 1 else "maybe" for own in said])
    return joined.settling(dict.fromkeys(ticked, "answer") | {min(ticked): "attendance"})
