"""Two crews of one class share no paddler, and gender limits may differ by the size of the boat."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import lineup_checker as checker
from dbpartition.coach import edits, storage
from dbpartition.coach.instructions import Instructions, instructed, read_instructions
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.clock import clock
from dbpartition.coach.model.race import Entry
from dbpartition.coach.planner import Conflict, adjust_plan, backups, plan_day, repair_plan, seat, why
from dbpartition.coach.planner.search import counts
from dbpartition.coach.regatta import rescheduled
from dbpartition.coach.rules import reserves
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import blank, club, dump
from tests.coach.planner.test_regatta import STEER, blank_day, day


def races(teams, **fields):
    """A race an hour for each letter, which is its team."""
    return [{"time": clock(540 + 60 * hour), "team": team} | fields for hour, team in enumerate(teams)]


def paddlers_of(plan, team):
    return {name for _, _, lineup in plan.lineups() if lineup.team == team for name in lineup.paddlers}


def in_both(plan):
    return paddlers_of(plan, "A") & paddlers_of(plan, "B")


@pytest.fixture(scope="module")
def two_teams():
    """Eight paddlers just fill two crews, which have one steer between them."""
    return day(club(9, P8=STEER), *races("ABAB"))


@settings(max_examples=8)
@given(paddlers=st.integers(4, 10), later=st.text("AB", max_size=3))
def test_as_many_race_as_any_split_of_the_paddlers_allows(paddlers, later):
    teams = "AB" + later
    plan = day(club(paddlers), *races(teams))
    assert not in_both(plan)
    splits = [(a, b) for a, b in product(range(2, 5), repeat=2) if a + b <= paddlers]
    assert sum(plan.races.values()) == max(a * teams.count("A") + b * teams.count("B") for a, b in splits)


def test_they_may_share_a_steer(two_teams):
    assert not in_both(two_teams)
    assert [(len(one.paddlers), one.steer) for _, _, one in two_teams.lineups()] == [(4, "P8")] * 4


@pytest.mark.parametrize(
    ("other", "rules"),
    [
        ({"team": "B"}, {"share_paddlers": True}),
        ({"team": "B", "crew": "mixed"}, {}),
        ({"team": "B", "rows": 3}, {}),
        ({"team": "B", "age": "40+"}, {}),
        ({"squad": "B"}, {}),
    ],
)
def test_crews_share_on_request_in_other_classes_and_where_the_schedule_names_no_team(other, rules):
    people = [person.replace(age_classes=("40+",), squads=("B",)) for person in club(4)]
    plan = day(people, {"time": "09:00", "team": "A"}, {"time": "10:00"} | other, **rules)
    assert set(plan.races.values()) == {2}


def test_a_stored_plan_keeps_sharing():
    stored = dump(day(club(5), *races("AB"), share_paddlers=True))
    for heat in stored["heats"]:
        [boat] = heat["boats"]
        del boat["rules"]["share_paddlers"], boat["race"]["team_is_named"], boat["pledged"]
    plan = storage.from_dict(stored)
    assert not broken_rules(plan)
    assert len(in_both(repair_plan(plan, 1, ["P0"], time_limit=2))) == 4


@pytest.mark.parametrize("heat", [1, 4])
def test_a_repair_takes_no_reserve_from_the_other_crew_even_once_that_has_raced(two_teams, heat):
    gone = two_teams.lineup(4).paddlers[0]
    repaired = repair_plan(two_teams, heat, [gone], time_limit=2)
    assert not in_both(repaired)
    assert len(repaired.lineup(4).paddlers) == 3
    sharing = instructed(repaired, Instructions(share_paddlers=True), heat)
    assert len(repair_plan(sharing, heat, time_limit=2).lineup(4).paddlers) == 4


@pytest.mark.parametrize("team", ["B", "C", None])
def test_an_added_race_is_bound_as_its_crew_is(team):
    plan = day(club(11, P10=STEER), *races("AB"))
    added = rescheduled(plan, 3, {}, added=[Entry(name="Extra", time="15:00", team=team, goal="strongest")])
    lineups = [lineup for _, _, lineup in adjust_plan(added, 3, time_limit=2).lineups()]
    others = {name for one in lineups if one.team != lineups[2].team for name in one.paddlers}
    assert lineups[2].paddlers
    assert not others.intersection(lineups[2].paddlers)


def test_the_other_crew_are_no_reserves_and_why_says_so(two_teams):
    theirs = two_teams.lineup(2).paddlers[0]
    assert not reserves(two_teams.lineup(1))
    assert "also paddles for B, and two crews of one class" in why(two_teams, theirs, 1).text
    for backup in backups(two_teams, 1, time_limit=1).values():
        assert not paddlers_of(two_teams, "B").intersection(backup.lineup.paddlers)


def test_a_move_by_hand_breaks_the_rule_at_that_seat_and_a_repair_mends_it(two_teams):
    theirs = two_teams.lineup(2).paddlers[0]
    moved = edits.put(two_teams, theirs, "1L", 3)
    [fault] = (one for one in broken_rules(moved) if one.heat == 3)
    assert fault.place == "1L"
    assert fault.text.startswith(f"{theirs} also paddles for B")
    repaired = repair_plan(moved, 1, time_limit=2)
    assert not in_both(repaired)
    assert not broken_rules(repaired)


def test_too_few_for_both_is_named_with_a_fix_that_works():
    with pytest.raises(Conflict) as refused:
        day(club(6), *races("ABA"), crew="mixed", mixed="2-2")
    assert "A and B are crews of one class, so they can share no paddler" in str(refused.value)
    assert "2 to 2 of each gender. Smallest fix: let the crews share paddlers" in str(refused.value)
    day(club(6), *races("ABA"), crew="mixed", mixed="2-2", share_paddlers=True)

    [shortfall] = day(club(8, P7=STEER), *races("AB", rows=3)).shortfalls
    assert "too few people for R1 (09:00) and R2 (10:00). Smallest fix: let the crews share" in shortfall


@pytest.mark.parametrize("duty", [{"lock": {"P0": "1L"}}, {"race": ["P0"]}, {"stroke_pair": ["P0", "P1"]}])
def test_a_paddlers_duty_holds_in_the_first_crew_of_a_class_and_in_other_classes(duty):
    plan = day(club(10), *races("ABAB"), {"time": "15:00", "team": "C", "rows": 3}, **duty)
    assert [heat for heat, _, one in plan.lineups() if "P0" in one.paddlers] == [1, 3, 5]
    assert not broken_rules(plan)


def test_two_who_are_locked_to_one_seat_have_a_crew_each():
    plan = day(club(9, P8=STEER), *races("ABAB"), lock={"P0": "1L", "P1": "1L", "P8": "steer"})
    assert [one.seating["1L"] for _, _, one in plan.lineups()] == ["P0", "P1", "P0", "P1"]
    assert all(one.by_name["P8"].locked_seat for _, _, one in plan.lineups())


def test_a_crew_that_is_added_does_without_whoever_is_locked_in_another_of_its_class():
    plan = day(club(8), *races("A"), lock={"P0": "1L"})
    added = rescheduled(plan, 2, {}, added=[Entry(name="Extra", time="15:00", team="B")])
    adjusted = adjust_plan(added, 2, time_limit=2)
    assert len(adjusted.lineup(2).paddlers) == 4
    assert not in_both(adjusted)


def test_a_least_for_all_asks_for_no_more_than_one_crew_of_a_class_has():
    plan = day(club(8), *races("ABAB"), min_races={"all": 3})
    assert set(plan.races.values()) == {2}
    plan = day(club(8), *races("ABA"), min_races={"all": 2})
    assert sorted(plan.races.values()) == [1] * 4 + [2] * 4


def test_a_long_day_leaves_paddlers_for_a_crew_that_starts_late(monkeypatch):
    monkeypatch.setattr(counts, "MOST_HEATS_AT_ONCE", 2)
    monkeypatch.setattr(counts, "STRETCH", 2)
    monkeypatch.setattr(counts, "LOOK_AHEAD", 0)
    plan = day(club(6), *races("AAAB"))
    assert not in_both(plan)
    assert [len(lineup.paddlers) for _, _, lineup in plan.lineups()] == [4, 4, 4, 2]


def women_in(lineup):
    return sum(lineup.by_name[name].gender == "female" for name in lineup.paddlers)


@pytest.mark.parametrize(
    "women", ["3-3, 3 rows=1-1", ["2 rows=3-3", "3 Rows = 1-1"], {"2 rows": "3-3", "3 rows": "1-1"}]
)
def test_each_size_of_boat_has_its_own_gender_limits(women):
    entries = [{"crew": "mixed"}, {"crew": "mixed", "rows": 3}, {"crew": "women", "rows": 3}]
    plan = plan_day(blank_day(club(12), *entries, women=women), time_limit=2)
    assert [women_in(lineup) for _, _, lineup in plan.lineups()] == [3, 1, 6]
    assert not checker.plan_faults(dump(plan))


def test_a_repair_gives_limits_to_a_size_for_the_whole_day_and_changes_no_class():
    plan = day(club(12), {"crew": "open"}, {"crew": "mixed", "rows": 3}, women="3 rows=1-1")
    sized = repair_plan(instructed(plan, Instructions(women="3 rows=5-5")), 1, time_limit=2)
    assert (sized.lineup(1).rules.crew, women_in(sized.lineup(2))) == ("open", 5)
    bare = repair_plan(instructed(sized, Instructions(women="2-2"), 2), 2, time_limit=2)
    assert women_in(bare.lineup(2)) == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rules.yml", "women:\n  standard: 8-20\n  small: 3-3\n"),
        ("rules.yml", "women: [8-20, small=3-3]"),
        ("rules.toml", 'women = "8-20, small=3-3"'),
    ],
)
def test_a_boat_whose_size_follows_its_people_takes_the_limits_of_that_size(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    rules = read_instructions(tmp_path / name).then(Instructions(women="6 rows=1-1"))
    assert women_in(seat(blank(club(10), **rules.model_dump()), time_limit=1)) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tiny=4-6", '"tiny" is not known'),
        ("small=4", "not a range"),
        ("small=6-4", "least and then the most"),
        ("small=4-6, 5 rows=3-7", "two ranges for 5 rows"),
    ],
)
def test_a_bad_range_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        blank(club(10), mixed=text)
