"""Picking our own lanes from a whole draw."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.seats import STANDARD_ROWS
from dbpartition.coach.roster.cells import is_blank
from dbpartition.coach.roster.schedule.clues import LANES, LISTS, column_answer, has_lanes
from dbpartition.coach.roster.schedule.evidence import lane_in, named_by
from dbpartition.coach.roster.schedule.rows import Row
from dbpartition.coach.roster.schedule.words import VERSUS, names_a_team, said_in, teams_in, without_lane
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import is_label, plain
from dbpartition.coach.rules.entry import entry_line

OTHER_TEAM = "for other teams"
NOT_DRAWN = "it names no team yet"

_ALL = "all"
_LETTERED_CREW = re.compile(r"\b(?:(?<![Ss]enior )(?<![Ff]inal )[A-D] (?i:crew|team)|(?i:crew|team) [A-D])\b")
_MOST_OWN_TEAMS = 5


def of_our_teams(table: Table, rows: list[Row], typed: Sequence[str]) -> list[Row]:
    """Return a row for each team in each race, and pass over those of other clubs."""
    rows = [lane for row in _with_lettered_crews(table, rows) for lane in _lanes(table, row)]
    races = [row for row in rows if not row.reason]
    teams = list(dict.fromkeys(row.team for row in races if row.team))
    if [plain(name) for name in typed] == [_ALL]:
        return rows
    if not teams:
        return _mentioning(table, rows, typed) if typed else rows
    if not typed:
        if _is_a_draw(table, races):
            raise _which_team(table, teams, "lists other teams' lanes too.")
        return rows
    ours = {team for name in typed for team in _meant(table, races, teams, name)}
    return [
        row if row.reason or row.team in ours else replace(row, reason=OTHER_TEAM if row.team else NOT_DRAWN)
        for row in rows
    ]


def as_crews(table: Table, entries: Sequence[Entry], typed: Sequence[str]) -> list[Entry]:
    """Make each team one crew, where an organiser has one name for a club's entries in several classes.

    Such a name stays only where it tells two crews of one class apart. A coach's own teams stay as she has them.
    """
    if not (typed or has_lanes(table) or ("team" in table.columns and not _is_headed_team(table))):
        return list(entries)
    drawn = {(entry.team, _class_of(entry)) for entry in entries if entry.team}
    stated = {(e.team, _class_of(e)) for e in entries if e.crew or e.rows or e.age}
    classes_of = Counter(team for team, _ in stated)
    crews_in = Counter(class_ for _, class_ in drawn)
    contested = Counter(team for team, class_ in drawn if crews_in[class_] > 1)

    def crew(entry: Entry) -> str | None:
        if not entry.team or classes_of[entry.team] < 2:
            return entry.team
        if crews_in[_class_of(entry)] < 2:
            return None
        return (
            f"{entry.team[: MAX_NAME // 2]}, {_class_of(entry)}" if contested[entry.team] > 1 else entry.team
        )

    return [entry.replace(team=crew(entry)) for entry in entries]


def _class_of(entry: Entry) -> str:
    rows = entry.rows or STANDARD_ROWS
    return entry_line(BoatRules.model_construct(rows=rows, crew=entry.crew or "open", age=entry.age))


def _is_headed_team(table: Table) -> bool:
    return named_by(table.heading("team")) == "team"


def _with_lettered_crews(table: Table, rows: list[Row]) -> list[Row]:
    """With no column of teams, a club's crews may go by one name and a letter, as "Mixed A" and "Mixed B" do."""
    if not table.columns.keys().isdisjoint({"team", LANES, LISTS}):
        return rows
    is_headed_crew = "crew" in table.columns and plain(table.heading("crew")) in ("crew", "crews")
    cells = [table.cell(row.line, "crew") if is_headed_crew else "" for row in rows]
    named = [found[0] if (found := _LETTERED_CREW.search(row.name)) else "" for row in rows]
    leading = [re.split(r" [-–] |: ", row.name)[0] for row in rows]
    if not all(
        names_a_team(one) and _stem(one) for one, row in zip(leading, rows, strict=True) if not row.reason
    ):
        leading = []
    for names in (cells, named, leading):
        crews = Counter(map(_stem, set(names)))
        if any(count > 1 for stem, count in crews.items() if stem):
            pairs = zip(rows, names, strict=True)
            return [replace(row, team=name) if _stem(name) else row for row, name in pairs]
    return rows


def _stem(name: str) -> str:
    """Return "Mixed" for "Mixed A", and "crew" for "B crew". It is "" without a letter, and for "Senior A"."""
    stem = re.sub(r"^[A-D] | [A-D1-4]$", "", name)
    return stem if stem != name and said_in(stem).ages == said_in(name).ages else ""


def _mentioning(table: Table, rows: list[Row], typed: Sequence[str]) -> list[Row]:
    """Where no column has the teams, ours may still be named in any cell."""

    def team(row: Row) -> str:
        text = f" {plain(' '.join(row.line.cells))} "
        return next((name for name in typed if plain(name) and f" {plain(name)} " in text), "")

    if not any(team(row) for row in rows if not row.reason):
        fact = f'{table.grid.place} has no lanes or teams, and no race in it names "{typed[0]}".'
        raise Problem(fact, Question((Answer("every race is ours", "teams", (_ALL,)),), "Instead, give"))
    return [
        row if row.reason else replace(row, team=team(row), reason="" if team(row) else OTHER_TEAM)
        for row in rows
    ]


def _lanes(table: Table, row: Row) -> Iterator[Row]:
    drawn = [(lane_in(table.header[c]), row.line[c]) for c in table.columns.get(LANES, ())]
    drawn += map(without_lane, teams_in(table.cell(row.line, LISTS)))
    if VERSUS.search(row.name) and not row.team and not table.cell(row.line, LISTS):
        drawn += (("", team) for team in teams_in(re.split(r": | [-–] ", row.name)[-1]))
    drawn = [(lane, team) for lane, cell in drawn if (team := _team(cell))]
    if row.reason or not drawn:
        yield replace(row, team=_team(row.team) if "lane" in table.columns else row.team)
    else:
        yield from (replace(row, team=team, lane=lane) for lane, team in drawn)


def _team(cell: str) -> str:
    """Return a team's name without its seeding, or "" for a lane such as "Winner heat 2" or "R1-3rd"."""
    words = said_in(cell).others
    is_ranked = any(is_label(word, "undrawn") or re.fullmatch(r"\d+(st|nd|rd|th)", word) for word in words)
    is_open = is_ranked and all(is_label(word, "undrawn") or re.search(r"\d|^..$", word) for word in words)
    return "" if is_open or is_blank(cell) else re.sub(r" ?[(\[]#?\d+[)\]]$", "", cell) or cell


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
    is_drawn = has_lanes(table) or any(VERSUS.search(row.name) for row in races)
    if len(clubs) < 2 or (
        not is_drawn and len({club.removeprefix("team ").split()[0] for club in clubs}) < 2
    ):
        return False
    most_at_once = max(Counter((row.start, row.name) for row in races if row.team).values())
    if is_drawn:
        return most_at_once > 1 or len(clubs) > 2
    may_be_own = most_at_once == 1 and _is_headed_team(table)
    return most_at_once > 2 or len(clubs) > (_MOST_OWN_TEAMS if may_be_own else 2)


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
    for _, group in groupby(names, key=lambda name: plain(name).removeprefix("the ").partition(" ")[0]):
        if 1 < len(alike := tuple(group)) <= _MOST_OWN_TEAMS:  # Such as "Reed Blue" and "Reed Red".
            answers.append(Answer(listed(alike), "teams", alike))
    answers.append(Answer("they are all ours", "teams", (_ALL,)))
    if guessed := [c for c in (*table.guessed(LANES), *table.guessed(LISTS)) if not lane_in(table.header[c])]:
        answers.append(column_answer(table, "these are no teams", IGNORE, *guessed))
    return Problem(f"{table.grid.place} {fact} Which team is yours?", Question(tuple(answers)))
