from itertools import combinations

import pytest

from benchmarks import lineup_checker as checker
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import row_of
from dbpartition.coach.planner import Conflict, alternatives, plan_heats, seat
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import blank, club, crew, dump, first_row, legal_seatings


def test_parity_proves_that_a_target_is_out_of_reach():
    people = club(20)
    people[0] = people[0].model_copy(
        update={"weight": people[0].weight + 1 - sum(p.weight for p in people) % 2}
    )
    lineup = seat(blank(people, balance="sums", tolerance="0"), time_limit=2)
    assert (lineup.balance.error, lineup.proven) == (2, True)


@pytest.mark.parametrize("weight", [70, 71])
def test_a_steer_on_an_even_lever_does_not_change_the_parity(weight):
    people = club(3, P0={"weight": weight, "side": "none", "can_steer": True})
    lineup = blank(people, boat="2 rows", balance="moments", tolerance="0")
    least = min(
        checker.error(dump(lineup), seating) for seating in legal_seatings(lineup) if len(seating) == 3
    )
    seated = seat(lineup)
    assert (seated.steer, seated.balance.error) == ("P0", least)


def test_partners_weigh_alike_and_the_heavy_sit_in_the_middle():
    lineup = seat(blank(crew("100E 60E 80E 80E 100E 60E 80E 80E 60E 60E"), balance="sums"))
    weights = [lineup.by_name[name].weight for name in lineup.seats.values()]
    assert weights[::2] == weights[1::2]
    assert 100 in weights[2:-2]
    assert weights[0] == 60


def test_the_last_kilograms_are_levelled_and_sums_stay_near_moments():
    people = club(24, sides=("left", "right", "either"))
    balance = seat(blank(people)).balance
    assert abs(balance.left_right) <= 1
    assert abs(balance.front_back_by_moments) <= 1
    balance = seat(blank(people, balance="sums")).balance
    assert abs(balance.left_right) <= 1
    assert abs(balance.front_back) <= 1
    assert abs(balance.front_back_by_moments) <= 25


def test_the_sides_have_like_power():
    strong = {f"P{index}": {"strength": int(index < 4)} for index in range(8)}
    lineup = seat(blank(crew("70E " * 8, **strong), boat="4 rows"))
    assert sum(lineup.place_of(f"P{index}").endswith("L") for index in range(4)) == 2


def test_a_stroke_races_ahead_of_a_stronger_paddler():
    strengths = {f"P{index}": {"strength": index, "stroke": index == 0} for index in range(5)}
    lineup = seat(blank(crew("70E " * 5, **strengths), boat="2 rows"))
    assert "P0" in first_row(lineup)
    assert lineup.bench == ["P1"]


def test_a_tight_tolerance_puts_the_last_kilograms_above_strength():
    people = crew("70L 70L 70R 70R 74R", P0={"strength": 1}, P1={"strength": 1}, P4={"strength": 9})
    assert seat(blank(people, boat="2 rows", balance="sums")).place_of("P4")
    assert not seat(blank(people, boat="2 rows", balance="sums", tolerance="1kg")).place_of("P4")


@pytest.mark.parametrize(("size", "pacers", "rockets"), [(20, 6, 6), (12, 4, 4)])
def test_zones_count_from_the_crews_first_row(size, pacers, rockets):
    zones = ["pacer"] * pacers + ["engine"] * (size - pacers - rockets) + ["rocket"] * rockets
    zone = {f"P{index}": zones[7 * index % size] for index in range(size)}
    lineup = seat(blank(crew("70E " * size), boat="standard", zone=zone, balance="sums"))
    assert [zone[name] for name in lineup.paddlers] == zones
    assert lineup.seats["1L"] is None or size == 20


def test_a_named_stroke_pair_leads_a_short_crew_from_wherever_it_starts():
    lineup = seat(blank(club(12), boat="standard", stroke_pair=["P3 + P8"], stroke=["P0", "P1"]))
    assert first_row(lineup) == {"P3", "P8"}
    assert lineup.seats["1L"] is None


def test_those_kept_together_share_a_row_and_those_kept_apart_have_one_between():
    lineup = seat(blank(club(10), together={"P0": "P5"}, apart={"P1": "P2, P3"}))
    rows = checker.rows_of(lineup.seating)
    assert rows["P0"] == rows["P5"]
    assert abs(rows["P1"] - rows["P2"]) > 1
    assert abs(rows["P1"] - rows["P3"]) > 1


def test_a_name_that_fits_nobody_in_a_rosters_pair_is_refused():
    with pytest.raises(InputError, match=r"P0 is kept apart from Zed\. Nobody"):
        blank(club(4, P0={"apart": ("Zed",)}))


def test_the_same_question_has_the_same_answer():
    lineup = blank(club(13, sides=("left", "right", "either")), tolerance="0")
    assert seat(lineup, time_limit=0.2) == seat(lineup, time_limit=0.2)


def test_preferences_are_met_where_balance_allows():
    wishes = {
        "P0": {"stroke": True, "weight": 90},
        "P1": {"preferred_side": "right", "preferred_rows": (9,)},
        "P2": {"height": 198, "weight": 50},
        "P3": {"attendance": "maybe", "strength": 99},
    }
    people = club(23, **{f"P{i}": {"strength": -i} | wishes.get(f"P{i}", {}) for i in range(23)})
    lineup = seat(blank(people))
    assert lineup.within_tolerance
    assert (row_of(lineup.place_of("P0")), lineup.place_of("P1")) == (1, "9R")
    assert row_of(lineup.place_of("P2")) not in (1, 10)
    assert lineup.bench == ["P3", "P21", "P22"]


def test_a_boat_one_short_keeps_its_steer():
    lineup = seat(blank(club(10, P4={"can_steer": True})), time_limit=1)
    assert (lineup.steer, len(lineup.paddlers)) == ("P4", 9)
    assert "There is no drummer, so the trim leaves them out." in dump(lineup)["notes"]


def test_a_side_too_few_leaves_a_seat_empty_and_says_why():
    lineup = seat(blank(club(20, sides=["left"] * 11 + ["right"] * 9)), time_limit=1)
    assert len(lineup.paddlers) == 19
    assert "11 people paddle only left, and there are 10 left seats." in dump(lineup)["notes"]


def test_no_time_gives_a_legal_lineup_marked_unproven():
    lineup = seat(
        blank(club(24, sides=("left", "right", "either")), crew="mixed", tolerance="0"), time_limit=0
    )
    assert not checker.faults(dump(lineup))
    assert len(lineup.paddlers) == 20
    assert lineup.balance.error > 0
    assert not lineup.proven


def test_alternatives_differ_in_a_third_of_the_paddlers_even_in_a_mirror():
    found = alternatives(blank(club(20)), 3, time_limit=2)
    assert [lineup.within_tolerance for lineup in found] == [True] * 3
    quadrants = [{name: (p[-1] == "L", row_of(p) <= 5) for p, name in one.seating.items()} for one in found]
    for first, second in combinations(quadrants, 2):
        for across, along in ((0, 0), (0, 1), (1, 0), (1, 1)):
            assert (
                sum(second[name] != (left ^ across, front ^ along) for name, (left, front) in first.items())
                >= 6
            )


def test_there_are_only_as_many_alternatives_as_exist():
    lock = {f"P{index}": place for index, place in enumerate(["1L", "1R", "2L", "2R"])}
    assert len(alternatives(blank(club(4), boat="2 rows", lock=lock), 3)) == 1


@pytest.mark.parametrize(
    ("people", "rules", "message"),
    [
        (
            club(20, sides=["left"] * 11 + ["right"] * 9),
            {"race": [f"P{index}" for index in range(20)]},
            "11 people paddle only left, and there are 10 left seats.*let 1 of them",
        ),
        (
            club(23),
            {"race": [f"P{index}" for index in range(23)]},
            "23 paddlers must race.*let 3 of them rest",
        ),
        (club(14), {"crew": "mixed"}, "at least 8 women, and 7 can paddle.*find 1 more"),
        (
            club(8, sides=["left", "right"]),
            {"lock": {"P0": "1R"}},
            "P0 is locked to 1R, but paddles only left",
        ),
        (club(8, P0={"weight": None}), {"steer": "P0"}, 'has no weight.*--weight "P0='),
        (club(8), {"lock": {"P0": "1L"}, "empty": ["1L"]}, "P0 is locked to 1L, which is to stay empty"),
        (club(8), {"crew": "women", "steer": "P0"}, "P0 is locked to steer, but is not .* add --exempt-ends"),
        (club(8), {"race": ["P0"], "rest": ["P0"]}, "P0 must race, but must rest"),
        (club(8), {"race": ["P0"], "bench": ["P0"]}, "P0 must race, but is set aside"),
        (club(8), {"boat": "small", "lock": {"P0": "7L"}}, "the boat has 5 rows"),
    ],
)
def test_a_conflict_is_named_with_its_fix(people, rules, message):
    with pytest.raises(Conflict, match=message):
        seat(blank(people, **rules))


def test_a_conflict_names_only_the_rules_in_it():
    rules = {"lock": {"P0": "1L", "P2": "4R"}, "rows": {"P4": "1", "P5": "2-9"}, "race": ["P4", "P7"]}
    with pytest.raises(Conflict) as caught:
        seat(blank(club(24, P4={"side": "left"}, P9={"side": "left"}), **rules))
    assert str(caught.value).splitlines() == [
        "These rules cannot all hold:",
        "  - P0 is locked to 1L",
        "  - P4 must race",
        "  - P4 may sit only in rows 1",
        "  - P4 paddles only left",
        "Smallest fix: unlock P0.",
    ]


def test_a_conflict_names_the_side_count_when_that_is_part_of_it():
    with pytest.raises(Conflict, match="neither side may have two paddlers more"):
        seat(blank(crew("70L 70L 70L 70R"), race=["P0", "P1", "P2"]))


def test_limits_are_refused():
    crowd = blank([Person(name=f"P{index}", weight=70) for index in range(501)])
    with pytest.raises(InputError, match="501 people could race, and the limit is 500"):
        seat(crowd)
    with pytest.raises(InputError, match="limit is 4000"):
        plan_heats(blank(club(100)), 12, 4)
    with pytest.raises(InputError, match="nobody to paddle"):
        seat(blank(club(3, sides=["none"])))
