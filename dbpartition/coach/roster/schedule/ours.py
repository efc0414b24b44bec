"""The races that are ours to plan: those of one day, and in a whole draw, those of our team."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.cells import is_blank
from dbpartition.coach.roster.schedule.clues import LANES, lane_in
from dbpartition.coach.roster.schedule.rows import Row
from dbpartition.coach.roster.schedule.words import said_in
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import plain

OTHER_DAY = "on another day"
OTHER_TEAM = "for other teams"
NOT_DRAWN = "it names no team yet"
_EVERY_TEAM = "all"
_FIRST_DAY = "the first day"
_MOST_OWN_TEAMS = 5
_PLACEHOLDER = re.compile(
    r"(?:winner|loser|sieger|fastest|next fastest|\d+(?:st|nd|rd|th))\b.*\b(?:\w?\d+|\w|heats?)"
)


def chosen_day(place: str, days: Sequence[str], typed: str | None) -> str:
    """Return the day that the coach means, or ask."""
    found = [day for day in days if typed and plain(typed) == plain(day)]
    found = found or [day for day in days if typed and plain(typed) and dates.fits(typed, day)]
    if len(found) == 1:
        return found[0]
    unclear = f' "{typed}" is not just one of them.' if typed else ""
    fact = f"{place} has races on {listed(days, most=4)}.{unclear} Which day is to be planned?"
    raise Problem(fact, Question(tuple(Answer(day, "date", day, "day") for day in days[:31])))


def of_one_day(table: Table, rows: list[Row], typed: str | None) -> list[Row]:
    """Pass over the races of all days but one."""
    days = {plain(row.day): row.day or _FIRST_DAY for row in rows if not row.reason}
    if len(days) < 2 and not (typed and any(days) and not table.grid.sheet):
        return rows
    day = chosen_day(table.grid.place, list(days.values()), typed)
    return [row if days.get(plain(row.day), day) == day else replace(row, reason=OTHER_DAY) for row in rows]


def of_our_teams(table: Table, rows: list[Row], typed: Sequence[str]) -> list[Row]:
    """Return a row for each team in each race, and pass over those of other clubs."""
    rows = [lane for row in rows for lane in _lanes(table, row)]
    races = [row for row in rows if not row.reason]
    teams = list(dict.fromkeys(row.team for row in races if row.team))
    if not teams or [plain(name) for name in typed] == [_EVERY_TEAM]:
        return rows
    if not typed:
        if _is_a_draw(table, races):
            raise _which_team(table, teams, "lists other teams' lanes too.")
        return rows
    ours = {team for name in typed for team in _meant(table, races, teams, name)}
    return [
        row if row.reason or row.team in ours else replace(row, reason=OTHER_TEAM if row.team else NOT_DRAWN)
        for row in rows
    ]


def _lanes(table: Table, row: Row) -> Iterator[Row]:
    drawn = [(_team(row.line[c]), lane_in(table.header[c])) for c in table.columns.get(LANES, ())]
    if row.reason or not any(team for team, _ in drawn):
        is_drawn = "lane" in table.columns
        yield replace(row, team=_team(row.team) if is_drawn else row.team)
    else:
        yield from (replace(row, team=team, lane=lane) for team, lane in drawn if team)


def _team(cell: str) -> str:
    """Return a team's name without its seeding, or "" for a lane such as "Winner heat 2"."""
    is_open = is_blank(cell) or _PLACEHOLDER.fullmatch(plain(cell))
    return "" if is_open else re.sub(r" ?[(\[]#?\d+[)\]]$", "", cell) or cell


def _club(team: str) -> str:
    """Return "Reed" for "Reed A", "Reed 2" and "Reed Women"."""
    words = team.split()
    while words and (not said_in(words[-1]).others or plain(words[-1]) in ("ii", "iii", "iv")):
        words.pop()
    return " ".join(words).rstrip(" -–,")


def _is_a_draw(table: Table, races: Sequence[Row]) -> bool:
    """A club's own list names its crews too, but they are few, or named alike, and seldom meet."""
    clubs = {plain(_club(row.team)) for row in races} - {""}
    if len({plain(table.cell(row.line, "club")) for row in races} - {""}) > 1:
        return True
    is_drawn = not table.columns.keys().isdisjoint({"lane", LANES})
    if len(clubs) < 2 or (
        not is_drawn and len({club.removeprefix("team ").split()[0] for club in clubs}) < 2
    ):
        return False
    most_at_once = max(Counter((row.start, row.name) for row in races if row.team).values())
    if is_drawn:
        return most_at_once > 1 or len(clubs) > 2
    return most_at_once > 2 or len(clubs) > (2 if most_at_once > 1 else _MOST_OWN_TEAMS)


def _meant(table: Table, races: Sequence[Row], teams: Sequence[str], typed: str) -> list[str]:
    """A name stands for all of a club's crews. Part of a name must fit one club alone."""
    key = plain(typed)
    found = [team for team in teams if key in (plain(team), plain(_club(team)))]
    found = found or [row.team for row in races if key == plain(table.cell(row.line, "club"))]
    if key and found:
        return found
    found = [team for team in teams if f" {key} " in f" {plain(team)} "]
    if len({plain(_club(team)) for team in found}) != 1:
        raise _which_team(
            table, found or teams, f'has {"several teams like" if found else "no team"} "{typed}".'
        )
    return found


def _which_team(table: Table, teams: Sequence[str], fact: str) -> Problem:
    clubs: dict[str, list[str]] = {}
    for team in teams:
        clubs.setdefault(plain(_club(team) or team), []).append(team)
    names = sorted((_club(own[0]) or own[0] if own[1:] else own[0] for own in clubs.values()), key=plain)
    answers = [Answer(name, "teams", (name,)) for name in names]
    answers.append(Answer("they are all ours", "teams", (_EVERY_TEAM,)))
    return Problem(f"{table.grid.place} {fact} Which team is yours?", Question(tuple(answers)))
