import pytest
from rich.cells import cell_len

from dbpartition.cli.reports.drawing import draw_boat
from dbpartition.coach.model.names import NameMatcher, find_name, listed
from dbpartition.coach.model.seats import format_numbers, parse_numbers, parse_seat
from dbpartition.coach.model.units import parse_quantity
from dbpartition.core.errors import InputError

NAMES = ["Lee, Ann", "Ann Ray", "Zoë Marsh", "Bo", "Bo Tan"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" ann  LEE", "Lee, Ann"),
        ("Ray, Ann", "Ann Ray"),
        ("Zoe\u0308 Marsh", "Zoë Marsh"),
        ("zoe", "Zoë Marsh"),
        ("bo", "Bo"),
        ("Ann R.", "Ann Ray"),
    ],
)
def test_a_name_is_found_as_typed(typed, name):
    assert find_name(typed, NAMES) == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Ann", 'could be "Lee, Ann" or "Ann Ray"'),
        ("Zoe Mash", 'Did you mean "Zoë Marsh"'),
        ("", "Nobody"),
        ("Bo Fox", "Nobody"),
    ],
)
def test_a_doubtful_name_is_never_guessed(typed, message):
    with pytest.raises(InputError, match=message):
        find_name(typed, NAMES)


def test_a_name_fits_exactly_or_loosely():
    matcher = NameMatcher(NAMES, [("Ann Ray", "Sunny")])
    found = matcher.match(["marsh zoe", "Sunny", "Ann J. Lee", "Cy"])
    assert found == {"marsh zoe": "Zoë Marsh", "Sunny": "Ann Ray", "Ann J. Lee": "Lee, Ann"}
    assert [matcher.is_exact(*pair) for pair in found.items()] == [True, False, False]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Jan Berg", "Jon Berg"), ("Katie Walker", "Katie Smith"), ("Katherine Smith", "Katie Smith")],
)
def test_a_like_name_is_suggested_and_never_matched(typed, name):
    matcher = NameMatcher(["Jon Berg", "Katie Smith", "Raj Rao"])
    assert matcher.match([typed]) == {}
    assert matcher.suggestions(typed) == [name]


def test_lists_of_names_stay_readable():
    assert listed(NAMES[:3]) == "Lee, Ann; Ann Ray and Zoë Marsh"
    assert listed(NAMES[1:], most=2) == "Ann Ray, Zoë Marsh and 2 others"


def test_quantities_seats_and_rows():
    assert parse_quantity("30lb", "kg") == pytest.approx(13.6077711)
    assert parse_quantity("-2,5", "kg") == -2.5
    assert [parse_seat(text) for text in ("10r", "L 5", "Helm")] == ["10R", "5L", "steer"]
    assert format_numbers(parse_numbers("rows 1 to 3 and 7")) == "1-3, 7"
    assert parse_numbers("not 1", most=3) == (2, 3)


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_seat, "0L"),
        (parse_seat, "5"),
        (parse_numbers, "3-1"),
        (parse_numbers, ""),
        (lambda t: parse_quantity(t, "kg"), "nan"),
    ],
)
def test_nonsense_is_refused(parse, text):
    with pytest.raises(InputError):
        parse(text)


def test_the_hull_is_straight_whatever_the_script():
    lines = draw_boat(
        {"1L": "陈伟", "1R": "Zoë", "2R": None}, "王小明", "A steer with a very long name"
    ).splitlines()
    assert len({cell_len(line[: line.rindex("│")]) for line in lines if "│" in line}) == 1
