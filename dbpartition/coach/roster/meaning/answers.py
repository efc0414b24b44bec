"""What a column of answers is about: who is coming, a skill, or nothing that matters."""

from dbpartition.coach.roster import cells
from dbpartition.coach.roster.cells import ENDS, WAYS
from dbpartition.coach.roster.headings import ANSWER_LABELS, WARNINGS, group_of, says_only, topics
from dbpartition.coach.roster.meaning.kinds import Column
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import SKILLS, phrases, plain

_ASKING = frozenset({"you", "du", "attend", "attending", "coming", "rsvp"})

# How likely a column is to say who is coming, where that is not certain.
LIKELY = "likely attendance"
POSSIBLE = "possible attendance"


def says_coming(cell: str) -> bool:
    return cells.is_reply(cell) and cells.understood(cell) == "yes"


def is_about_coming(heading: str) -> bool:
    """A question to each person, or about a date or an event, unlike "Available for the committee"."""
    about = topics(heading)
    is_direct = not _ASKING.isdisjoint(plain(heading).split())
    if "coming" in about and (is_direct or about & {"date", "event", "occasion"}):
        return True
    return bool(about & {"coming", "date"}) and says_only(heading, "coming", "event", "occasion", "when")


def answers_meaning(column: Column, answers_only: bool) -> str | None:
    about = column.about
    heading = column.heading
    said = {cells.understood(cell) for cell in column.values}
    if any(map(cells.is_reply, column.values)):
        return _replies_meaning(column, said)
    if "other" in about:
        return None
    if "inactive" in said and "active" in map(plain, column.values):
        return "status"
    if (group := group_of(heading)) in ("no", "inactive"):
        return "absent" if group == "no" else "inactive"
    skills = {SKILLS.get(word) for word in phrases(heading, SKILLS) if len(word) > 2}
    if skills & {*ENDS, *WAYS}:
        if "yes" in said and not answers_only:
            _ask_about_skill(column, skills)
        return None
    is_event = bool(about & {"coming", "date", "event", "occasion"})
    if "missing" in about or ("negation" in about and (is_event or "side" in about)):
        if "yes" in said:
            raise column.question("yes or no", absent="yes means not coming", attendance="yes means coming")
        return None
    if is_about_coming(heading):
        return "attendance"
    is_occasion = "occasion" in about and says_only(heading, "occasion", "when")
    if is_occasion or about & {"coming", "date", "event"} or "maybe" in said or not heading:
        return LIKELY
    return None if about & {"squad", "weight"} else POSSIBLE


def _replies_meaning(column: Column, said: set[str | None]) -> str | None:
    """Words such as "declined" speak for themselves, unless they stand amid others, as "racing" beside "social"."""
    refusals = [cell for cell in column.values if cells.is_reply(cell) and cells.understood(cell) != "yes"]
    if "other" in column.about:
        return LIKELY if "no" in map(cells.understood, refusals) else None
    if said == {"yes", None} and not is_about_coming(column.heading):
        return None
    if any(map(says_coming, column.values)) or (said & {"yes", "maybe"} and "inactive" not in said):
        return "attendance"
    # "Injured" here and there says nothing of those whose cell is empty. "Out of date" says nothing at all.
    if any(group_of(cell) for cell in refusals):
        return "status"
    return LIKELY if column.about & {"coming", "date", "event"} else None


def _ask_about_skill(column: Column, skills: set[str | None]) -> None:
    """Ticks under a heading that mentions a side or an end of the boat, and more."""
    is_warned = bool(column.about & WARNINGS)
    for way in WAYS & skills:
        if is_warned:
            raise column.question(
                "ticks", barred_side=f"they cannot paddle {way}", **{way: f"they paddle {way}"}
            )
        if not column.table.columns.keys() & {"side", "preferred_side"}:
            raise column.question("ticks", **{way: f"they paddle {way}"})
    for end in sorted(ENDS & skills):
        if not is_warned and end not in column.table.columns:
            raise column.question("ticks", **{end: f"they can {end}"})


def join_tick_columns(table: Table) -> None:
    """Columns of ticks headed "Yes", "No" and "Maybe" are one answer, which is written into the first."""
    labels = {place: group_of(table.header[place]) for place in range(len(table.header.cells))}
    ticked = {
        place: label
        for place, label in labels.items()
        if label in ANSWER_LABELS
        and place not in table.chosen
        and all(map(cells.understood, table.values(place)))
    }
    if len(set(ticked.values())) < 2 or "yes" not in ticked.values():
        return
    first = min(ticked)
    for number, line in enumerate(table.lines):
        said = {label for place, label in ticked.items() if cells.understood(line[place]) == "yes"}
        table.lines[number] = line.changed({first: str(said.pop()) if len(said) == 1 else "maybe"})
    for place in ticked:
        table.assign(place, "attendance" if place == first else "answer")
    table.chosen |= set(ticked)
