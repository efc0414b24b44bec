"""The scoring of columns, with clues of another kind of file than a roster."""

from itertools import permutations

import pytest

from dbpartition.coach.roster.grids import Grid, Line
from dbpartition.coach.roster.scoring import THRESHOLD, Clue, Column, judged
from dbpartition.coach.roster.tables import IGNORE, Table
from tests.coach.roster.files import read

CELLS = {"Scheduled": "09:10", "Time": "2:19", "Bus": "07:00", "Lane": "3"}


def has_clock(column):
    return ":" in column.values[0]


CLUES = [
    Clue(IGNORE, THRESHOLD + 9, lambda column: column.heading == "Bus"),
    Clue("start", THRESHOLD + 2, lambda column: column.heading == "Scheduled" and has_clock(column)),
    Clue("start", THRESHOLD + 1, has_clock, unless=["start"]),
    Clue("result", THRESHOLD, has_clock, beside=["start"]),
    Clue("lane", THRESHOLD - 1, label="the lane"),
    Clue("race", THRESHOLD - 1, label="the race"),
    Clue("place", THRESHOLD - 2, label="the place"),
]


def scored(headings):
    table = Table(Grid("day.csv", []), Line(1, headings), [Line(2, tuple(map(CELLS.get, headings)))])
    found, doubts = judged(table, {Column(table, place): CLUES for place in table.free})
    assert not table.columns
    taken = {headings[place]: meaning for place, meaning in found.meanings.items()}
    return taken, {column.heading: [clue.meaning for clue in clues] for column, clues in doubts.items()}


def test_the_best_score_wins_in_any_order_of_columns_and_a_low_one_is_in_doubt():
    for headings in permutations(CELLS):
        assert scored(headings) == ({"Scheduled": "start", "Time": "result"}, {"Lane": ["lane", "race"]})


def test_a_weaker_clue_counts_where_no_column_has_a_stronger():
    assert scored(("Time", "Bus")) == ({"Time": "start"}, {})


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_rosters_columns_mean_the_same_in_any_order(order):
    columns = [
        ["Which side do you paddle on?", "both", "right"],
        ["Dominant hand", "right", "left"],
        ["Where do you prefer it?", "left", "right"],
    ]
    rows = zip(["name", "Ann", "Bo"], *(columns[place] for place in order), strict=True)
    people = read(" / ".join(map(",".join, rows))).people
    assert [(person.side, person.preferred_side) for person in people] == [
        ("either", "left"),
        ("right", None),
    ]
