"""A regatta's squads and age classes. They come from columns of the spreadsheet that are not kept."""

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import Entry
from dbpartition.coach.rules.entry import in_squad
from dbpartition.editor.document import Document
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Purpose


def entries_of(plan: Plan) -> list[Entry]:
    """The races that are for a squad or an age class."""
    boats = [lineup for _, _, lineup in plan.to_race() if lineup.rules.squad or lineup.rules.age]
    return [Entry(name="Race", squad=lineup.rules.squad, age=lineup.rules.age) for lineup in boats]


def wanted(document: Document, season: Season) -> str:
    """What the coach has yet to do about them, if anything."""
    entries = entries_of(document.plan)
    has_sheet = any(habit.purpose == Purpose.MEMBERS for habit in season.habits_of(document.club.id))
    if entries and has_sheet and not document.event.enrolled:
        return (
            "Some races are for a squad or an age class. Open the club's spreadsheet to read who is in them."
        )
    people = document.plan.people
    empty = [one.squad for one in entries if one.squad and not any(in_squad(p, one.squad) for p in people)]
    empty += [one.age for one in entries if one.age and not any(one.age in p.age_classes for p in people)]
    if empty:
        groups = listed(list(dict.fromkeys(empty)), last="or")
        return (
            f"Nobody is known to be in {groups}. Open a spreadsheet that says so, or set it for each person."
        )
    return ""
