"""The clues by which the columns of a schedule are scored. ``scoring.py`` says how they are weighed.

| Score | The meaning rests on |
|---|---|
| Over 40 | The heading, which the cells bear out |
| 21 to 40 | The cells, under any heading |
| 10 to 20 | The heading alone, so that a cell which cannot be read is refused and not overlooked |
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from dbpartition.coach.model.questions import Answer
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.cells import mostly
from dbpartition.coach.roster.schedule import words
from dbpartition.coach.roster.schedule.words import is_number, is_start, said_in
from dbpartition.coach.roster.scoring import Clue, Column, judged
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import meanings_in, phrases, plain, without_aside, words_in

_HEADINGS = {meaning: meaning for meaning in words_in("race_headings")} | meanings_in("race_headings")
_TOPICS = meanings_in("race_topics")

LANES = "lanes"
"""One of several columns, each of which holds the teams in one lane."""
LISTS = "lists"
"""A column that has all the teams of a race in one cell."""
MEANINGS = (
    *("race", "time", "day", "boat", "crew", "age", "division", "squad", "goal", "team", "steer", "drummer"),
    *("number", "lane", "distance", IGNORE),
)
"""What the coach can say that a column holds."""


def named_by(heading: str) -> str | None:
    """Return the meaning of a heading that is in the vocabulary as it stands."""
    return _HEADINGS.get(plain(heading)) or _HEADINGS.get(plain(without_aside(heading)))


def topics_in(heading: str) -> set[str]:
    """Return what the words of a heading are about."""
    found = {
        _TOPICS.get(word) or _HEADINGS.get(word, "") for word in phrases(heading, {*_TOPICS, *_HEADINGS})
    }
    return (found | ({"number"} if "#" in heading else set())) - {""}


def lane_in(heading: str) -> str:
    """Return the lane in a heading such as "Lane 3", "Lane C" or "3", or ""."""
    word, _, letter = plain(heading).rpartition(" ")
    return words.lane_of(heading) or (letter.upper() if len(letter) == 1 and named_by(word) == "lane" else "")


def heading_score(cells: Sequence[str]) -> int:
    """How much some cells look like the headings of a schedule."""
    if any(map(is_start, cells)):
        return 0
    wordy = [cell for cell in cells if cell and not re.search(r"\d", cell) and not said_in(cell).crews]
    named = {named_by(cell) for cell in cells} - {None}
    mentions = sum(bool(topics_in(cell)) for cell in wordy if not named_by(cell))
    return 2 * len(named) + mentions + sum(bool(lane_in(cell)) and not is_number(cell) for cell in cells)


class Evidence(Column):
    """What the clues ask of a column of a schedule."""

    @cached_property
    def named(self) -> str | None:
        return named_by(self.heading)

    @cached_property
    def topics(self) -> set[str]:
        return topics_in(self.heading)

    def mentions(self, *topics: str) -> bool:
        return self.named in topics or not self.topics.isdisjoint(topics)

    @cached_property
    def cells(self) -> list[str]:
        """The values, but for those of a line such as "Lunch" that has no other."""
        full = [line[self.place] for line in self.table.lines if len(line.filled) > 1]
        return list(filter(set(self.values).__contains__, full)) or self.values

    def holds(self, test: Callable[[str], object]) -> bool:
        return mostly(test, self.cells)

    @cached_property
    def holds_starts(self) -> bool:
        return self.holds(is_start)

    @cached_property
    def holds_text(self) -> bool:
        has_letters = self.holds(lambda cell: re.search(r"[^\W\d]", cell))
        return has_letters and not self.holds_starts and not self.holds(dates.is_date)

    @cached_property
    def may_be_results(self) -> bool:
        """A bare 2:19 could be a start in the afternoon, or a result."""
        return self.holds(lambda cell: re.fullmatch(r"0?[0-5]:\d\d(:\d\d)?", cell))

    @cached_property
    def is_beside_places(self) -> bool:
        """Whether it could be the winner's time, by its heading and by those of other columns."""
        has_places = any("result" in topics_in(heading) for heading in self.table.header.cells)
        return has_places and not self.mentions("start")

    @cached_property
    def may_hold_starts(self) -> bool:
        is_explained = self.mentions("other_time", "result", "next", "aside") or self.may_be_results
        return not (is_explained or self.holds_results) and self.holds(
            lambda cell: re.search(r"\d:\d\d", cell)
        )

    @cached_property
    def holds_results(self) -> bool:
        is_unordered = any(one.lstrip("0") > other.lstrip("0") for one, other in pairwise(self.cells))
        return self.holds(words.is_duration) or (
            self.may_be_results and is_unordered and self.is_beside_places
        )

    @cached_property
    def holds_descriptions(self) -> bool:
        """Cells such as "Small Boat, Ladies", which say who may enter and little else."""
        said = map(said_in, self.cells)
        return not self.holds(lambda cell: said_in(cell).others[1:] or not said_in(cell).describes) and any(
            one.describes and not one.others for one in said
        )

    @cached_property
    def differs_within_a_start(self) -> bool:
        """Whether lines with one start, or with none, differ here as the teams of a draw do."""
        starts = [next(filter(is_start, line.cells), "") for line in self.table.lines]
        cells = zip(pairwise(starts), pairwise(line[self.place] for line in self.table.lines), strict=True)
        pairs = [
            (one, other) for (start, then), (one, other) in cells if then in (start, "") and one and other
        ]
        return any(starts) and 2 * sum(one != other for one, other in pairs) > len(pairs)

    @cached_property
    def holds_teams(self) -> bool:
        return self.holds_text and self.holds(words.names_a_team)

    @cached_property
    def may_be_a_lane(self) -> bool:
        is_explained = self.named or self.mentions("aside", "next", "result", "club", "division", "race")
        return not is_explained and self.holds_teams

    @cached_property
    def lists_teams(self) -> bool:
        """Cells such as "Koi, Reed, Tide" or "Koi vs Reed"."""
        lists = [words.teams_in(cell) for cell in self.cells]
        names = [team for teams in lists for team in teams]
        is_so = self.mentions("team") or len(set(names)) < len(names) or self.holds(words.VERSUS.search)
        return is_so and self.holds(lambda cell: words.teams_in(cell)[1:]) and self.holds_teams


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


def _has_rounds(c: Evidence) -> bool:
    return _is_a_name(c) and c.holds(lambda cell: "round" in said_in(cell).kinds and not said_in(cell).others)


def _headed(meaning: str) -> Callable[[Evidence], bool]:
    return lambda c: c.named == meaning


CLUES: list[Clue[Evidence]] = [
    *(Clue(meaning, 80, _headed(meaning)) for meaning in ("team", "squad", "goal", "steer", "drummer")),
    Clue(LANES, 79, lambda c: lane_in(c.heading) and (c.holds_text or not is_number(c.heading))),
    Clue("paddlers", 79, _counts_paddlers),
    Clue("lane", 78, _headed("lane"), unless=["lane"]),
    Clue(IGNORE, 75, lambda c: c.holds_results or _is_another_time(c)),
    Clue(IGNORE, 74, lambda c: c.topics == {"boat", "number"} and c.holds(is_number)),
    Clue(
        "time", 70, lambda c: c.mentions("start") and c.holds_starts and not c.may_be_results, unless=["time"]
    ),
    Clue("time", 69, lambda c: c.named == "start" and c.values and not c.holds_text, unless=["time"]),
    Clue(
        "time", 65, lambda c: c.named == "time" and c.holds_starts and not c.may_be_results, unless=["time"]
    ),
    Clue(
        "time", 64, lambda c: c.mentions("time") and c.holds_starts and not c.may_be_results, unless=["time"]
    ),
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
    Clue(
        "time", 40, lambda c: c.holds_starts and not c.may_be_results and c.holds(_has_clock), unless=["time"]
    ),
    Clue("day", 38, lambda c: c.holds(dates.is_date) and not c.holds_starts and not c.topics, unless=["day"]),
    Clue("distance", 37, lambda c: c.holds(_is_a_distance), unless=["distance"]),
    Clue("race", 36, lambda c: c.mentions("race") and _is_a_name(c) and c.holds(words.names_a_race)),
    Clue("race", 35, _has_rounds),
    Clue(
        "division", 34, lambda c: c.holds_descriptions and not c.mentions("next") and not _is_mostly_a_name(c)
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
    Clue("time", 24, lambda c: c.holds_starts and c.holds(_has_clock), unless=["time"]),
    Clue("time", 20, lambda c: c.named in ("start", "time"), unless=["time"]),
    Clue("time", 19, lambda c: c.holds_starts and not c.topics, unless=["time"]),
    Clue("race", 15, lambda c: c.mentions("race") and c.holds_text, unless=["race"]),
]


def _has_clock(cell: str) -> bool:
    return bool(words.split_clock(cell)[0])


def _is_a_distance(cell: str) -> bool:
    said = said_in(cell)
    return bool(said.distance) and not (said.describes or said.kinds or said.others)


def _is_mostly_a_name(c: Evidence) -> bool:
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
