"""The sheets that are lists: the day at a glance, each person's races, and each crew for the officials."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from dbpartition.coach.model.names import counted, listed, name_key
from dbpartition.coach.model.people import Member
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER
from dbpartition.coach.sheets.content import BoatSheet, Listing, Sheets, Table, Turn

MOST_HEATS_ACROSS = 14

_GENDERS = {"female": "F", "male": "M", "other": "X", None: ""}
_SHORT = {DRUMMER: "Drum", STEER: "Steer"}


def day_at_a_glance(sheets: Sheets) -> Listing:
    """The races, and then a grid of who is where in each."""
    headings = ("No.", "Start", "Race", "Lane", "Class", "Strokes", "Drummer", "Steer", "Boat", "Result")
    races = _table("Races", headings, [_race_line(boat) for boat in sheets.boats])
    races = replace(races, note=" ".join(sheets.news))
    heats = list({boat.heat: boat for boat in sheets.boats}.values())
    people = sheets.people
    grids = []
    for first in range(0, len(heats), MOST_HEATS_ACROSS):
        shown = slice(first, first + MOST_HEATS_ACROSS)
        across = [f"{boat.heat or 1} {boat.start}".strip() for boat in heats[shown]]
        rows = [
            (name, *map(_grid_cell, turns[shown]), str(sum(turn.is_aboard for turn in turns)))
            for name, turns in people.items()
        ]
        key = "Rows count from the bow."
        if any(turn.changed for turns in people.values() for turn in turns):
            key += " * has changed."
        grids.append(Table("Who races when", ("Name", *across, "Races"), tuple(rows), key, centred=True))
    return Listing("The day at a glance", (races, *grids))


def own_races(sheets: Sheets) -> Listing:
    """A card for each person."""
    cards = []
    for name, turns in sheets.people.items():
        rows = [
            (turn.sheet.marked_start, _with_lane(turn.sheet), str(turn))
            for turn in turns
            if turn.is_aboard or turn.changed
        ]
        spare = [t.sheet.start or t.sheet.race for t in turns if t.place and not (t.is_aboard or t.changed)]
        note = f"Reserve: {listed(spare, most=None)}." if spare else ""
        note = " ".join([*sheets.scratched_for(name), note]).strip()
        cards.append(
            Table(name, ("Start", "Race", "Seat"), tuple(rows), note if rows else f"No race. {note}")
        )
    if not any(boat.start for boat in sheets.boats):
        cards = [
            replace(card, headings=card.headings[1:], rows=tuple(r[1:] for r in card.rows)) for card in cards
        ]
    return Listing("Your races", tuple(cards), subject="Name", as_cards=True)


def crew_lists(sheets: Sheets, members: Mapping[str, Member]) -> Listing:
    """Each crew on a page of its own. ``members`` are by the keys of their names."""
    crews: dict[str, list[BoatSheet]] = defaultdict(list)
    for boat in sheets.boats:
        crews[boat.team or (f"Boat {boat.boat}" if boat.boat else "Crew")].append(boat)
    headings = ("No.", "Name", "Role", "Gender", "Year of birth", "Member number", "Races")
    tables = []
    for team, boats in crews.items():
        rows = [(str(number), *line) for number, line in enumerate(_crew_lines(boats, members), 1)]
        races = [f"{boat.heat}: {boat.title}" if boat.team else boat.title for boat in boats]
        note = f"Class: {boats[-1].entry}. Races: {'; '.join(races)}."
        tables.append(Table(team, headings, tuple(rows), note))
    return Listing("Crew list", tuple(tables), subject="Crew", page_each=True)


def gaps_in(sheets: Sheets, members: Mapping[str, Member]) -> Iterator[str]:
    """What the officials' lists will lack."""
    aboard = [name for name, turns in sheets.people.items() if any(turn.is_aboard for turn in turns)]
    found = {name: members[name_key(name)] for name in aboard if name_key(name) in members}
    if unknown := [name for name in aboard if name not in found]:
        yield f"Not in the roster, so their lines are blank: {listed(unknown)}."
    for field, words in (("gender", "gender"), ("born", "year of birth"), ("number", "member number")):
        if lacking := [name for name, member in found.items() if not getattr(member, field)]:
            yield f"The roster gives no {words} for {'anyone' if len(lacking) == len(found) else listed(lacking)}."


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    """Without the columns that are empty."""
    used = [column for column in range(len(headings)) if any(row[column] for row in rows)]
    lines = [tuple(line[column] for column in used) for line in (headings, *rows)]
    return Table(title, lines[0], tuple(lines[1:]))


def _with_lane(boat: BoatSheet) -> str:
    return f"{boat.race}, lane {boat.lane}" if boat.lane else boat.race


def _race_line(boat: BoatSheet) -> tuple[str, ...]:
    rows = ([place.name for place in row if place.name] for row in boat.rows)
    paddlers = sum(place.name is not None for row in boat.rows for place in row)
    status = "Raced" if boat.raced else boat.verdict.status.capitalize()
    return (
        str(boat.heat or ""),
        boat.marked_start,
        f"{boat.race}, boat {boat.boat}" if boat.boat else boat.race,
        boat.lane,
        boat.entry,
        listed(next(filter(None, rows), [])),
        boat.drummer.name or "none",
        boat.steer.name or "none",
        f"{status}: {counted(paddlers, 'paddler')}",
        boat.result,
    )


def _grid_cell(turn: Turn) -> str:
    if turn.place is None or not turn.is_aboard:
        return "Out*" if turn.changed else ""
    boat = f"Boat {turn.boat}: " if turn.boat else ""
    return f"{boat}{_SHORT.get(turn.place.seat, turn.place.seat)}{'*' if turn.changed else ''}"


def _crew_lines(boats: Sequence[BoatSheet], members: Mapping[str, Member]) -> Iterator[tuple[str, ...]]:
    """Everyone who is aboard in any of a crew's races: the drummers and steers, and then the paddlers."""
    roles: dict[str, dict[str, None]] = defaultdict(dict)
    races = defaultdict(list)
    for boat in boats:
        for place in boat.places:
            if place.name:
                roles[place.name][place.seat if place.seat in ENDS else "paddler"] = None
                races[place.name].append(str(boat.heat or 1))
    for name in sorted(roles, key=lambda n: (DRUMMER not in roles[n], STEER not in roles[n], name_key(n))):
        member = members.get(name_key(name), Member())
        details = (_GENDERS[member.gender], str(member.born or ""), member.number)
        yield name, ", ".join(roles[name]).capitalize(), *details, ", ".join(races[name])
