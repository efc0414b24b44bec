"""Recalling earlier files for a proposal, and remembering this one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id
from dbpartition.editor.document import Document
from dbpartition.editor.habits import Cells, Habit
from dbpartition.editor.reading import Opened
from dbpartition.editor.season import Season


def habits_for(opened: Opened, season: Season, club: Club) -> list[Habit]:
    """The club's, with the one that is most like this file first."""

    def likeness(habit: Habit) -> tuple[bool, bool, int]:
        return (
            set(habit.headings) <= set(opened.headings),
            habit.purpose == opened.purpose,
            len(habit.headings),
        )

    return sorted(season.habits_of(club.id), key=likeness, reverse=True)


def remembering_schedule(season: Season, opened: Opened) -> Season:
    """The work with what was said of the schedule of the regatta on show. Rows have other numbers in the next."""
    habit = Habit(
        club=season.find(season.shown).club,
        event=season.shown,
        headings=opened.headings,
        purpose=opened.purpose,
        settings=replace(opened.upload.settings, rows=()),
    )
    return season.remembering(habit)


def remembering(
    season: Season,
    opened: Opened,
    document: Document,
    said: Mapping[Id, Cells],
    passed_over: Iterable[str] = (),
) -> Season:
    """The work with ``document`` on show. A pasted list and a plan have no headings to be known by."""
    season = season.showing(document)
    if opened.upload.is_pasted or opened.upload.is_saved:
        return season
    habit = Habit(
        club=document.club.id,
        headings=opened.headings,
        purpose=opened.purpose,
        is_chosen=opened.upload.purpose is not None,
        settings=opened.upload.settings,
        said=dict(said),
        passed_over=tuple(passed_over),
    )
    return season.remembering(habit)
