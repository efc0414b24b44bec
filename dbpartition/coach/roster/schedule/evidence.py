"""What a schedule's headings name, and what its columns hold. ``clues`` draws conclusions from that."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from dbpartition.coach.roster import dates
from dbpartition.coach.roster.cells import mostly
from dbpartition.coach.roster.schedule import words
from dbpartition.coach.roster.schedule.words import is_number, is_start, said_in
from dbpartition.coach.roster.scoring import Column
from dbpartition.coach.roster.vocabulary import meanings_in, phrases, plain, without_aside, words_in

_HEADINGS = {meaning: meaning for meaning in words_in("race_headings")} | meanings_in("race_headings")
_TOPICS = meanings_in("race_topics")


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

    @property
    def holds_clear_starts(self) -> bool:
        return self.holds_starts and not self.may_be_results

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
