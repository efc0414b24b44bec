"""Giving every column of a list of people its meaning, or asking the coach for it."""

from collections.abc import Iterator

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.questions import Question
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.cells import ENDS, WAYS, parse_skills
from dbpartition.coach.roster.headings import NAMES, PRESENCE, meaning_of, topics
from dbpartition.coach.roster.meaning.clues import BY_CELLS, by_heading
from dbpartition.coach.roster.meaning.evidence import Evidence, IsMember, Kind
from dbpartition.coach.roster.scoring import Column, judged
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import SKILLS, phrases, plain

_HOLDS = {
    Kind.SIDES: "left and right",
    Kind.TICKS: "yes or no",
    Kind.SIDE_REMARKS: "remarks on sides",
    Kind.OTHER: "dates",
}


def with_meanings(table: Table, is_member: IsMember | None = None) -> tuple[Table, dict[int, int]]:
    """Score the columns of a table whose lines are all people, but for those that the coach or the layout settled.

    Return the table, and the score of each column that only may say who is coming. Any other doubt is asked about,
    though of a file that is joined to a roster only the answers matter.
    """
    kept = (*NAMES, "seat", "heat", "boat") if "seat" in table.columns else NAMES
    table = table.having(
        {c: None for c, own in table.meanings.items() if own not in kept and c not in table.chosen}
    )
    columns = [Evidence(table, place, is_member) for place in table.free]
    table, doubts = judged(table, {c: [*by_heading(c, are_people=True), *BY_CELLS[c.kind]] for c in columns})
    for column, clues in doubts.items():
        if clues[0].label and (not is_member or clues[0].meaning in PRESENCE):
            raise column.question(_HOLDS[column.kind], {clue.meaning: clue.label for clue in clues})
    table = table.noting(*(note for column in columns for note in _notes_on(column, table)))
    if not is_member:
        table = _with_sides(table)
        table = table.noting(*_unheeded_remarks(table))
    return table, {column.place: clues[0].score for column, clues in doubts.items() if not clues[0].label}


def _notes_on(column: Evidence, table: Table) -> Iterator[str]:
    meaning = table.meanings.get(column.place)
    if meaning in ("status", "absent", "inactive") and meaning != column.named:
        yield f"Who cannot race was taken from {table.quoted(column.place)}."
    if (
        not meaning
        and column.values
        and all(map(cells.is_error, column.values))
        and not column.mentions("other")
    ):
        first = next(line for line in table.lines if line[column.place])
        yield f"A column could not be judged, as {table.faults([(first, column.place)])}"


def _with_sides(table: Table) -> Table:
    """Take a preferred side for the side, if no other column gives one."""
    if table.columns.keys().isdisjoint({"side", *WAYS}) and (wishes := table.guessed("preferred_side")):
        column = wishes[0]
        wish = Question(
            (table.answer(table.title(column), "preferred_side", column),), "To make it a mere wish, add"
        )
        fact = f"{table.quoted(column)} is the only word on sides, so nobody is seated against it."
        table = table.having({column: "side"}).noting(Note(fact, wish))
    for column in table.guessed("paddles"):
        sided = (line for line in table.lines if SKILLS.get(plain(table.cell(line, "side"))) in WAYS)
        # "Paddle" may ask whether they own one.
        if plain(table.header[column]) == "paddle" and "no" in (
            cells.understood(line[column]) for line in sided
        ):
            raise Column(table, column).question("yes or no", {"paddles": "whether they paddle"})
    return table


def _unheeded_remarks(table: Table) -> Iterator[str]:
    """Point out the weighty remarks, since they are not understood."""
    for column in remark_columns(table):
        if names := [table.name(line) for line in table.lines if is_weighty(line[column])]:
            yield (
                f"What {table.quoted(column)} says of {listed(names, most=8)} may matter, but was not acted on, "
                "except that they are never asked to cross sides."
            )


def remark_columns(table: Table) -> list[int]:
    """Return the columns of free text, whether or not any role is read from them."""
    unused = [column for column in table.free if meaning_of(table.header[column]) == "notes"]
    return [*unused, *table.columns.get("notes", ())]


def is_weighty(remark: str) -> bool:
    """Tell whether free text speaks of a side, an end of the boat or an absence."""
    _, unknown = parse_skills(remark, SKILLS)
    words = {SKILLS.get(word) for word in phrases(remark, SKILLS) if len(word) > 3}
    return bool(words & WAYS or (unknown and words & ENDS) or "missing" in topics(remark))
