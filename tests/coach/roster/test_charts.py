# ruff: noqa: E501  (each file is one line)
import pytest

from dbpartition.coach.roster import read_crew
from dbpartition.core.errors import InputError
from tests.coach.roster.files import file_of, join, outcomes, read, said, seats, sides

FIRST = "Ann:1L Bo:1R Cy:2L Di:2R Ed:steer Flo:drummer"
SECOND = "Ann:2L Bo:2R Cy:1L Di:1R Ed:steer Flo:drummer"
ONE = "Drummer,Flo, / Row,Left,Right / 1,Ann,Bo / 2,Cy,Di / Steer,Ed,"
TWO = "Drummer,Flo, / Row,Left,Right / 1,Cy,Di / 2,Ann,Bo / Steer,Ed,"
LIST_ONE = "1L,Ann / 1R,Bo / 2L,Cy / 2R,Di / Steer,Ed / Drum,Flo"
LIST_TWO = "1L,Cy / 1R,Di / 2L,Ann / 2R,Bo / Steer,Ed / Drum,Flo"


def beside(left, right, gap=",,"):
    return " / ".join(gap.join(pair) for pair in zip(left.split(" / "), right.split(" / "), strict=True))


def prefixed(first, others, lines):
    return f"{first}," + lines.replace(" / ", f" / {others},")


@pytest.mark.parametrize(
    "content",
    [
        beside(f"Heat 1,, / {ONE}", f"Heat 2,, / {TWO}"),
        beside(f"Race 2,, / {TWO}", f"Race 1,, / {ONE}", gap=","),
        beside(f"Mixed 500m,, / {ONE}", f"Open 200m,, / {TWO}"),
        beside(ONE, TWO),
        f"Lake regatta /  / Heat 1 / {ONE} /  / Heat 2 / {TWO}",
        f"Mixed 500m / {ONE} / Open 200m / {TWO}",
        f"Final / {TWO} /  / Heat 1 / {ONE}",
        "Row,Left,Right / Heat 1 / Drum,Flo / 1,Ann,Bo / 2,Cy,Di / Steer,Ed / Heat 2 / Drum,Flo / 1,Cy,Di / 2,Ann,Bo / Steer,Ed",
        ",Heat 1,,Heat 2, / Row,Left,Right,Left,Right / Drum,Flo,,Flo, / 1,Ann,Bo,Cy,Di / 2,Cy,Di,Ann,Bo / Steer,Ed,,Ed,",
        "Row,Heat 1 Left,Heat 1 Right,Heat 2 Left,Heat 2 Right / Drum,Flo,,Flo, / 1,Ann,Bo,Cy,Di / 2,Cy,Di,Ann,Bo / Steer,Ed,,Ed,",
        "Race,Row,Left,Right / 1,Drum,Flo / 1,1,Ann,Bo / 1,2,Cy,Di / 1,Steer,Ed / 2,Drum,Flo / 2,1,Cy,Di / 2,2,Ann,Bo / 2,Steer,Ed",
        f"Seat,Name / Heat 1 / {LIST_ONE} / Heat 2 / {LIST_TWO}",
        f"Heat 1 / Seat,Name / {LIST_ONE} /  / Heat 2 / Seat,Name / {LIST_TWO}",
        beside(f"Heat 1, / Seat,Name / {LIST_ONE}", f"Heat 2, / Seat,Name / {LIST_TWO}"),
        f"Race,Seat,Name / {prefixed('Semi', 'Semi', LIST_ONE)} / {prefixed('Final', 'Final', LIST_TWO)}",
        f"Race,Seat,Name / {prefixed('1', '', LIST_ONE)} / {prefixed('2', '', LIST_TWO)}",
        f"Round,Seat,Name / {prefixed('200m', '200m', LIST_ONE)} / {prefixed('500m', '500m', LIST_TWO)}",
        "Seat,Heat 1,Heat 2 / 1L,Ann,Cy / 1R,Bo,Di / 2L,Cy,Ann / 2R,Di,Bo / Steer,Ed,Ed / Drum,Flo,Flo",
        "Position,Mixed,Open / 1L,Ann,Cy / 1R,Bo,Di / 2L,Cy,Ann / 2R,Di,Bo / Steer,Ed,Ed / Drum,Flo,Flo",
        "Name,Race 1,Race 2 / Ann,1L,2L / Bo,1R,2R / Cy,2L,1L / Di,2R,1R / Ed,steer,steer / Flo,drum,drum",
        {"Mixed": ONE, "Open": TWO},
    ],
)  # fmt: skip
def test_one_race_is_chosen_of_several_however_they_are_laid_out(content):
    assert [*map(seats, outcomes(join, content).values())] == [FIRST, SECOND]
    assert sorted(seats(read(content, heat=2)).split()) == SECOND.split()
    assert len(read_crew(file_of(content)).people) == 6


def test_boats_side_by_side_share_their_heat():
    boats = "Boat A,,,Boat B / Left,Right,,Left,Right / {},,{}"
    day = f"Heat 1 / {boats.format('Ann,Bo', 'Cy,Di')} /  / Heat 2 / {boats.format('Cy,Bo', 'Ann,Di')}"
    joined = join(day, heat=2, boat=2)
    assert seats(joined) == "Ann:1L Di:1R"
    assert joined.reading.elsewhere == ("Cy Dunn", "Bo Ström")
    with pytest.raises(InputError, match="no heat 3"):
        join(day, heat=3)


def test_a_name_that_has_left_the_club_leaves_its_seat_empty():
    joined = join(ONE.replace("Cy", "Gil Hart").replace("Ed", "Ivo"))
    assert seats(joined) == "Ann:1L Bo:1R Di:2R Flo:drummer"
    assert "Gil Hart is not in file.csv, so 2L is empty" in said(joined)
    assert "the steer's place is empty" in said(joined)


@pytest.mark.parametrize(
    ("content", "expected", "seated"),
    [
        ("Left,Right,Cox,Drummer / Ann,Bo,Ed,Flo / Cy,Di,,", "lrlrnn", FIRST),
        ("Left,Right,Both,Steer / Ann,Bo,Cy,Ed / ,Di,,", "lrenr", ""),
        ("Left (2),Right (1),Cox / Ann,Bo,Ed / Cy,,Flo / Total 2,Total 1,", "lrnln", ""),
        ("Port,Starboard / Ann,Bo / Cy,Ann", "erl", ""),
        ("Left,Right,Reserves / Ann,Bo,Cy / ,,Di", "lree", "Ann:1L Bo:1R"),
        ("Left,Right / " + " / ".join(f"A{n},B{n}" for n in range(14)), "lr" * 14, ""),
        ("Left side,,,Right side / Name,kg,,Name,kg / Ann,60,,Bo,80 / Cy,70", "llr", ""),
    ],
)
def test_lists_under_labels_lose_nobody(content, expected, seated):
    roster = read(content)
    assert sides(roster) == expected
    assert seats(roster) == seated


def test_each_list_has_its_own_weights():
    roster = read("Left,kg,Right,kg,Cox,kg / Ann,60,Bo,80,Ed,90 / Cy,70,,,,")
    assert {p.name: p.weight for p in roster.people} == {"Ann": 60, "Bo": 80, "Cy": 70, "Ed": 90}
    assert roster.find("Ed").can_steer


def test_a_drummers_weight_may_stand_on_either_side():
    assert read("Row,Left,kg,Right,kg / Drummer,Flo,,,50 / 1,Ann,60,Bo,80").find("Flo").weight == 50


def test_whoever_sits_out_is_a_reserve():
    assert seats(read("Seat,Name / 1L,Ann / SIT-OUT,Bo / Not racing,Cy / DNS,Di")) == "Ann:1L"
