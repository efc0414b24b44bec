"""The clues by which the columns of a schedule are scored. ``scoring.py`` says how they are weighed.

| Score | The meaning rests on |
|---|---|
| Over 40 | The heading, which the cells bear out |
| 21 to 40 | The cells, under any heading |
| 10 to 20 | The heading alone, so that a cell which cannot be read is refused and not overlooked |
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dbpartition.coach.model.questions import Answer
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.schedule import words
from dbpartition.coach.roster.schedule.evidence import Evidence, lane_in, named_by
from dbpartition.coach.roster.schedule.shorthand import shorthand_in
from dbpartition.coach.roster.schedule.words import is_number, said_in
from dbpartition.coach.roster.scoring import Clue, judged
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import plain

LANES = "lanes"
"""One of several columns, each of which holds the teams in one lane."""
LISTS = "lists"
"""A column that has all the teams of a race in one cell."""
MEANINGS = (
    *("race", "time", "day", "boat", "crew", "age", "division", "squad", "goal", "team", "steer", "drummer"),
    *("number", "lane", "distance", IGNORE),
)
"""What the coach can say that a column holds."""


def _is_another_time(c: Evidence) -> bool:
    return c.named != "start" and c.mentions("other_time", "result", "next") and not c.holds_text


def _is_a_number(c: Evidence) -> bool:
    is_of_the_race = c.mentions("race") or c.topics == {"number"} or (not c.heading and c.place == 0)
    return is_of_the_race and not c.mentions("lane", "team", "next", "result") and c.holds(is_number)


def _is_the_team(c: Evidence) -> bool:
    """Under "Crew" or "Boat" may stand a class, a size, or else a team's name."""
    is_headed_so = c.mentions("team") or plain(c.heading) in ("crew", "crews", "boat", "name")
    is_drawn = c.differs_within_a_start or any(named_by(cell) == "lane" for cell in c.table.header.cells)
    is_a_race = c.holds(lambda cell: said_in(cell).distance) or (
        c.named == "race" and not c.differs_within_a_start
    )
    is_no_class = is_drawn or c.mentions("team") or _names_crews(c)
    return is_headed_so and c.holds_teams and not is_a_race and is_no_class


def _names_crews(c: Evidence) -> bool:
    """Under "Crew", two unknown words may be misspelt classes, unless another column has the classes."""
    if c.named != "crew" or any(said_in(cell).only_describes for cell in c.cells):
        return False
    others = (line[column] for line in c.table.lines for column in line.filled if column != c.place)
    return len(set(c.cells)) > (1 if any(said_in(cell).crews for cell in (*others, *c.cells)) else 2)


def _is_one_of_the_lanes(c: Evidence, rivals: Sequence[Evidence]) -> bool:
    """Under any headings, lanes are columns of teams that share names or words of their headings, or are many."""
    others = [other for other in rivals if other.place != c.place]
    heading = set(plain(c.heading).split())
    return c in rivals and (
        (len(others) > 1 and any(abs(other.place - c.place) == 1 for other in others))
        or any(set(c.cells) & set(other.cells) for other in others)
        or any(
            heading & set(plain(other.heading).split()) for other in others if not c.differs_within_a_start
        )
    )


def _counts_lanes(c: Evidence) -> bool:
    return (
        not c.topics
        and c.holds(lambda cell: words.lane_of(cell) and int(words.lane_of(cell)) <= 12)
        and c.differs_within_a_start
    )


def _counts_paddlers(c: Evidence) -> bool:
    """A bare 10 under "Boat" could be rows, unless there is a 20 too."""
    sizes = set(map(words.whole, c.cells))
    is_clear = c.mentions("seats") or (c.mentions("boat") and not sizes.isdisjoint({"20", "22"}))
    return bool(sizes) and sizes <= {"10", "12", "20", "22"} and is_clear


def _says_what_a_line_is(c: Evidence) -> bool:
    """A column such as "race, race, logistics"."""
    return c.named != "race" and any(plain(cell) in ("race", "racing", "rennen") for cell in c.values)


def _is_a_name(c: Evidence) -> bool:
    return c.holds_text and not c.mentions("aside", "next") and any(map(words.names_a_race, c.cells))


def _holds_only_rounds(c: Evidence) -> bool:
    return _is_a_name(c) and c.holds(lambda cell: "round" in said_in(cell).kinds and not said_in(cell).others)


def _may_hold_coded_classes(c: Evidence) -> bool:
    """Where no cell names a class, a column such as "PM, PW, SAM" may have them."""
    cells = (cell for line in c.table.lines if line.filled[1:] for cell in line.cells)
    is_coded = c.holds(lambda cell: cell[1:] and shorthand_in(cell))
    return is_coded and not any(said_in(cell).crews for cell in cells)


def _headed(meaning: str) -> Callable[[Evidence], bool]:
    return lambda c: c.named == meaning


CLUES: list[Clue[Evidence]] = [
    *(Clue(meaning, 80, _headed(meaning)) for meaning in ("team", "squad", "goal", "steer", "drummer")),
    Clue(LANES, 79, lambda c: lane_in(c.heading) and (c.holds_text or not is_number(c.heading))),
    Clue("paddlers", 79, _counts_paddlers),
    Clue("lane", 78, _headed("lane"), unless=["lane"]),
    Clue(IGNORE, 75, lambda c: c.holds_results or _is_another_time(c)),
    Clue(IGNORE, 74, lambda c: c.topics == {"boat", "number"} and c.holds(is_number)),
    Clue("time", 70, lambda c: c.mentions("start") and c.holds_clear_starts, unless=["time"]),
    Clue("time", 69, lambda c: c.named == "start" and c.values and not c.holds_text, unless=["time"]),
    Clue("time", 65, lambda c: c.named == "time" and c.holds_clear_starts, unless=["time"]),
    Clue("time", 64, lambda c: c.mentions("time") and c.holds_clear_starts, unless=["time"]),
    Clue("day", 62, lambda c: c.named == "day" and not c.holds_starts),
    Clue(LISTS, 61, lambda c: c.lists_teams and not c.mentions("aside", "next"), unless=["team", LANES]),
    Clue("team", 60, _is_the_team, unless=["team", LANES, LISTS]),
    Clue("club", 59, lambda c: c.mentions("club") and c.holds_teams),
    Clue("race", 55, lambda c: c.named == "race" and not c.holds_starts),
    Clue("kind", 54, _says_what_a_line_is),
    Clue("number", 53, _is_a_number, unless=["number"]),
    Clue("lane", 52, lambda c: c.mentions("lane") and c.holds(is_number), unless=["lane"]),
    *(Clue(meaning, 51, _headed(meaning)) for meaning in ("boat", "crew", "age", "distance")),
    Clue("age", 50, lambda c: c.mentions("age") and c.holds(lambda cell: said_in(cell).ages)),
    Clue("division", 45, lambda c: c.mentions("division", "crew", "boat", "age") and _is_a_name(c)),
    Clue("time", 40, lambda c: c.holds_clear_starts and c.holds(words.has_clock), unless=["time"]),
    Clue("day", 38, lambda c: c.holds(dates.is_date) and not c.holds_starts and not c.topics, unless=["day"]),
    Clue("distance", 37, lambda c: c.holds(_is_a_distance), unless=["distance"]),
    Clue("race", 36, lambda c: c.mentions("race") and _is_a_name(c) and c.holds(words.names_a_race)),
    Clue("race", 35, _holds_only_rounds),
    Clue(
        "division", 34, lambda c: c.holds_descriptions and not c.mentions("next") and not _mentions_rounds(c)
    ),
    Clue("race", 33, lambda c: _is_a_name(c) and c.holds(words.names_a_race) and not c.holds_teams),
    Clue(
        "team",
        32,
        lambda c: _is_unexplained(c) and c.differs_within_a_start,
        unless=["team", "club", LANES, LISTS],
    ),
    Clue("lane", 31, _counts_lanes, beside=["team"], unless=["lane", LANES]),
    Clue("race", 31, lambda c: _is_a_name(c) and c.holds(words.names_a_race)),
    Clue("race", 30, lambda c: _is_a_name(c) and c.mentions("race")),
    Clue("race", 29, _is_a_name, unless=["race"]),
    Clue("time", 25, lambda c: c.holds_starts and c.mentions("time"), unless=["time"]),
    Clue("time", 24, lambda c: c.holds_starts and c.holds(words.has_clock), unless=["time"]),
    Clue("time", 20, lambda c: c.named in ("start", "time"), unless=["time"]),
    Clue("time", 19, lambda c: c.holds_starts and not c.topics, unless=["time"]),
    Clue("race", 15, lambda c: c.mentions("race") and c.holds_text, unless=["race"]),
    Clue("division", 14, lambda c: c.mentions("division") and c.holds_text),
    Clue("division", 13, _may_hold_coded_classes, unless=["crew", "division"]),
]


def _is_a_distance(cell: str) -> bool:
    said = said_in(cell)
    return bool(said.distance) and not (said.describes or said.kinds or said.others)


def _mentions_rounds(c: Evidence) -> bool:
    return c.holds(lambda cell: "round" in said_in(cell).kinds)


def _is_unexplained(c: Evidence) -> bool:
    return c.holds_teams and not c.mentions("aside", "next", "result")


def has_lanes(table: Table) -> bool:
    return not table.columns.keys().isdisjoint({"lane", LANES, LISTS})


def column_answer(table: Table, label: str, meaning: str, *columns: int) -> Answer:
    return replace(table.answer(label, meaning, *columns), option="races-column")


def with_meanings(table: Table) -> Table:
    """Judge every column whose meaning the coach has not given."""
    columns = [Evidence(table, place) for place in table.free]
    rivals = [column for column in columns if column.may_be_a_lane]
    lanes = Clue[Evidence](LANES, 63, lambda c: _is_one_of_the_lanes(c, rivals), unless=[LANES, "team"])
    table, _ = judged(table, dict.fromkeys(columns, (*CLUES, lanes)))
    if "team" not in table.columns and "club" in table.columns:
        return table.having(dict.fromkeys(table.columns["club"], "team"))
    return table
