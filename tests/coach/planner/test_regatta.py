"""Regattas for boats of two rows, which are quick to plan and few enough to list."""

from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import lineup_checker as checker
from dbpartition.coach import edits, storage
from dbpartition.coach.instructions import Instructions, instructed
from dbpartition.coach.legality import verdict
from dbpartition.coach.model.clock import clock, minutes_of
from dbpartition.coach.model.people import Roster
from dbpartition.coach.model.race import Entry
from dbpartition.coach.planner import Conflict, backups, plan_day, repair_plan
from dbpartition.coach.planner.search import counts
from dbpartition.coach.regatta import empty_regatta, rescheduled
from dbpartition.coach.rules import reserves
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import club, crew, dump, first_row

STEER = {"side": "none", "can_steer": True}


def blank_day(people, *races, rest=20, **rules):
    """A race is its time, or a dictionary of an entry's fields. They are called R1, R2, ..."""
    fields = [{"time": race} if isinstance(race, str) else race for race in races]
    entries = [Entry(**{"name": f"R{number}"} | own) for number, own in enumerate(fields, 1)]
    instructions = Instructions(**{"boat": "2 rows", "tolerance": "900"} | rules)
    return empty_regatta(Roster(unit="kg", people=tuple(people)), entries, instructions, rest)


def day(people, *races, **rules):
    return plan_day(blank_day(people, *races, **rules), time_limit=2)


def aboard(plan):
    return [set(lineup.seating.values()) for _, _, lineup in plan.lineups()]


def shared_too_soon(plan, rest=20):
    races = [(minutes_of(heat.race.time), own) for heat, own in zip(plan.heats, aboard(plan), strict=True)]
    return {
        name
        for (start, own), (other_start, other) in combinations(races, 2)
        if abs(start - other_start) < max(rest, 1)
        for name in own & other
    }


@pytest.fixture(scope="module")
def two_crews():
    """A and B each have five paddlers and a steer, and race twice. P4 is in both."""
    people = club(
        11,
        **{f"P{index}": {"squads": ("A",)} for index in range(4)},
        P4={"squads": ("A", "B")},
        **{f"P{index}": {"squads": ("B",)} for index in range(5, 9)},
        P9=STEER | {"squads": ("A",)},
        P10=STEER | {"squads": ("B",)},
    )
    times = {"09:00": "A", "09:30": "B", "11:00": "A", "11:30": "B"}
    return day(people, *({"time": time, "squad": squad} for time, squad in times.items()))


@settings(max_examples=10)
@given(
    starts=st.lists(st.sampled_from([0, 5, 10, 20, 25, 60]), min_size=2, max_size=3),
    paddlers=st.integers(6, 9),
    limit=st.sampled_from([1, 2, 3]),
    rest=st.sampled_from([0, 20]),
)
def test_as_many_race_as_brute_force_allows_and_nobody_too_soon_or_too_often(starts, paddlers, limit, rest):
    starts = sorted(starts)
    plan = day(club(paddlers), *(clock(540 + start) for start in starts), rest=rest, max_races={"all": limit})
    assert not shared_too_soon(plan, rest)
    assert max(plan.races.values()) <= limit

    choices = [
        choice
        for choice in product([0, 1], repeat=len(starts))
        if sum(choice) <= limit
        and all(
            b - a >= max(rest, 1)
            for a, b in combinations([s for s, c in zip(starts, choice, strict=True) if c], 2)
        )
    ]
    sizes = {(0,) * len(starts)}
    for _ in range(paddlers):
        sizes = {tuple(map(sum, zip(size, choice, strict=True))) for size in sizes for choice in choices}
    assert sum(plan.races.values()) == max(sum(size) for size in sizes if min(size) >= 2 and max(size) <= 4)


def test_each_race_has_its_own_boat_class_and_people():
    people = club(14, **{f"P{i}": {"age_classes": ("40+",)} for i in (0, 1, 2, 3)}, P12=STEER, P13=STEER)
    plan = day(people, {"time": "10:00", "rows": 3, "crew": "women"}, {"time": "09:00", "age": "over 40"})
    senior, women = (lineup for _, _, lineup in plan.lineups())
    assert [(heat["name"], heat["time"]) for heat in dump(plan)["heats"]] == [
        ("R2", "09:00"),
        ("R1", "10:00"),
    ]
    assert sorted(senior.paddlers) == ["P0", "P1", "P2", "P3"]
    assert set(women.seating.values()) == {f"P{index}" for index in range(1, 14, 2)}


def test_an_age_class_binds_the_steer_only_on_request():
    people = club(5, **{f"P{i}": {"age_classes": ("40+",)} for i in range(4)}, P4=STEER)
    assert day(people, {"age": "40+"}).lineup(1).steer == "P4"
    bound = day(people, {"age": "40+"}, age_ends=True)
    assert bound.lineup(1).steer is None
    assert bound.shortfalls[0].startswith("Nobody who is there may steer R1.")


def test_the_final_takes_the_strongest_and_the_heats_even_that_out():
    people = club(8, **{f"P{index}": {"strength": -120.0 - index} for index in range(8)})
    plan = day(people, "09:00", {"time": "14:00", "goal": "strongest"}, max_races={"all": 1})
    assert aboard(plan) == [{"P4", "P5", "P6", "P7"}, {"P0", "P1", "P2", "P3"}]
    assert aboard(day(people, "09:00", {"time": "14:00", "goal": "strongest"})) == aboard(plan)


def test_a_limit_for_all_counts_those_who_only_steer_and_raises_nobodys_own():
    plan = day(
        club(8, P0={"max_races": 1}, P6=STEER, P7=STEER), "09:00", "10:00", "11:00", max_races={"all": 2}
    )
    assert sorted([plan.races["P6"], plan.races["P7"]]) == [1, 2]
    assert plan.races["P0"] == 1


def test_a_race_between_two_others_is_not_emptied_to_fill_them():
    plan = day(club(12), *({"time": time, "rows": 4} for time in ("09:00", "09:15", "09:30")))
    assert [len(own) for own in aboard(plan)] == [6, 6, 6]


def test_a_crew_keeps_its_own_steer_its_strokes_and_its_seats(two_crews):
    lineups = [lineup for _, _, lineup in two_crews.lineups()]
    assert [lineup.steer for lineup in lineups] == ["P9", "P10", "P9", "P10"]
    for first, second in (lineups[::2], lineups[1::2]):
        assert first_row(first) == first_row(second)
        assert all(second.place_of(name) in (None, place) for place, name in first.seating.items())
    assert not checker.plan_faults(dump(two_crews))


def test_a_steer_is_kept_although_another_then_has_no_race():
    plan = day(club(6, P4=STEER, P5=STEER), "09:00", "10:00", "11:00")
    assert len({lineup.steer for _, _, lineup in plan.lineups()}) == 1


def test_two_entries_that_start_together_are_two_crews():
    names = {"A heat": "09:00", "B heat": "09:05", "B semi": "11:00", "A semi": "11:05"}
    plan = day(club(8), *({"name": name, "time": time} for name, time in names.items()))
    crews = aboard(plan)
    assert (crews[0], crews[1]) == (crews[3], crews[2])


def test_one_repair_carries_a_missing_steer_through_the_day_by_borrowing(two_crews):
    repaired = repair_plan(two_crews, 2, ["P10"], time_limit=2)
    assert dump(repaired)["heats"][0] == dump(two_crews)["heats"][0]
    assert [lineup.steer for _, _, lineup in repaired.lineups()] == ["P9"] * 4
    assert [lineup.changed for _, _, lineup in repaired.to_race()] == [["steer"], [], ["steer"]]


def test_a_steer_is_taken_from_a_seat_in_a_race_that_is_too_close():
    a = {"squads": ("A",)}
    people = club(11, P0=a | {"can_steer": True}, P1=a, P2=a, P3=a, P9=STEER, P10=STEER)
    plan = day(people, {"time": "09:00", "squad": "A"}, "09:10")
    repaired = repair_plan(plan, 1, [plan.lineup(2).steer], time_limit=2)
    assert {lineup.steer for _, _, lineup in repaired.lineups()} == {plan.lineup(1).steer, "P0"}
    assert not shared_too_soon(repaired)


def test_a_changed_start_reorders_the_day_and_ends_the_clashes_that_it_makes():
    plan = day(club(10, P7={"heats": (1, 3)}, P8=STEER, P9=STEER), "09:00", "10:00", "11:00", race=["P0"])
    plan = instructed(plan, Instructions(unlock=["P0"]))
    moved = rescheduled(plan, 2, {2: "11.10"})
    assert [heat.title for heat in moved.heats] == ["R1 (09:00)", "R3 (11:00)", "R2 (11:10)"]
    assert moved.people[7].heats == (1, 2)
    assert "P0 also races in R2 (11:10)" in str(verdict(moved.lineup(2)))

    repaired = repair_plan(moved, 2, time_limit=2)
    assert not shared_too_soon(repaired)
    assert [len(own) for own in aboard(repaired)] == [5, 5, 5]
    assert dump(repaired)["can_launch"]


def test_a_race_that_has_been_raced_still_needs_its_rest(two_crews):
    repaired = repair_plan(rescheduled(two_crews, 2, {2: "09:10"}), 2, time_limit=2)
    assert not shared_too_soon(repaired)
    with pytest.raises(InputError, match=r"cannot start at 08:50, before R1 \(09:00\)"):
        rescheduled(two_crews, 2, {2: "8:50"})
    with pytest.raises(InputError, match="stays as raced"):
        rescheduled(two_crews, 2, {}, [1])


def test_nobody_is_a_reserve_or_a_backup_for_a_race_too_close_to_their_own():
    plan = day(club(9), "09:00", "09:10")
    [spare] = (name for name, races in plan.races.items() if not races)
    assert reserves(plan.lineup(1)) == [spare]
    assert all(spare in backup.lineup.paddlers for backup in backups(plan, 1, time_limit=1).values())
    clashing = edits.put(plan, plan.lineup(2).paddlers[0], "1L")
    assert not any(verdict(lineup).can_launch for _, _, lineup in clashing.lineups())


def test_a_lock_or_a_class_given_in_a_repair_is_for_that_crew_alone(two_crews):
    changed = instructed(two_crews, Instructions(lock={"P4": "1L"}, crew="mixed", side={"P4": "left"}), 2)
    found = [
        (one.find("P4").locked_seat, one.rules.crew, one.find("P4").side) for _, _, one in changed.lineups()
    ]
    assert found == [
        (None, "open", "either"),
        ("1L", "mixed", "left"),
        (None, "open", "left"),
        ("1L", "mixed", "left"),
    ]


def test_a_lock_lapses_in_races_that_someone_may_not_enter():
    plan = day(club(10), {"time": "09:00", "crew": "women"}, "10:00", lock={"P0": "2R"})
    assert [lineup.place_of("P0") for _, _, lineup in plan.lineups()] == [None, "2R"]


def test_a_schedule_that_breaks_a_rule_is_refused_with_the_races_and_a_fix_that_works():
    people = club(6)
    mixed = {"crew": "mixed", "mixed": "2-2"}
    with pytest.raises(Conflict) as refused:
        day(people, "08:00", "09:00", "09:12", "09:40", **mixed)
    message = str(refused.value)
    assert "R2 (09:00) and R3 (09:12) start less than 20 minutes apart" in message
    assert "Smallest fix: start R3 (09:12) at 09:20." in message
    assert "a rest of only 12 minutes" in message
    assert "R1" not in message
    day(people, "08:00", "09:00", "09:20", "09:40", **mixed)
    day(people, "08:00", "09:00", "09:12", "09:40", rest=12, **mixed)


def test_a_fix_makes_no_other_clash():
    with pytest.raises(Conflict, match=r"start R1 \(09:00\) at 08:52"):
        day(club(6), "09:00", "09:12", "09:32", crew="mixed", mixed="2-2")


def test_too_few_steers_is_an_answer_that_names_the_races_and_is_saved():
    plan = day(club(9, P8=STEER), "09:00", "09:10")
    assert not dump(plan)["can_launch"]
    assert "R1 (09:00) and R2 (09:10)" in plan.shortfalls[0]
    assert plan.shortfalls[0].endswith("too few steers for both. Smallest fix: start R2 (09:10) at 09:20.")
    assert storage.from_dict(dump(edits.mark_told(plan))).shortfalls == plan.shortfalls
    assert "Smallest fix" not in edits.bench(plan, plan.lineup(1).paddlers[0]).shortfalls[0]


def test_a_race_that_is_short_because_of_its_drummer_or_has_nobody_is_named():
    plan = day(club(5, P0={"can_drum": True}, P1={"can_drum": True}), "09:00", "09:10")
    assert plan.shortfalls[1].endswith(
        "to race with 2 and 2 paddlers. Smallest fix: start R2 (09:10) at 09:20."
    )
    with pytest.raises(Conflict, match=r"R1 \(09:00\) and R2 \(09:10\).*Smallest fix"):
        day(club(4), {"time": "09:00", "crew": "mixed"}, {"time": "09:10", "crew": "women"}, mixed="2-2")


def test_a_race_is_found_by_its_number_name_or_start(two_crews):
    assert [two_crews.find_heat(typed) for typed in ("2", "r2", "9.30", "R2 (09:30)")] == [2] * 4


def test_a_limit_that_leaves_a_race_without_its_steer_is_named():
    plan = day(club(5, P4=STEER | {"max_races": 1}), "09:00", "10:00")
    [shortfall] = plan.shortfalls
    assert shortfall.endswith("Smallest fix: allow 1 more race to P4.")


def test_least_races_that_the_starts_forbid_are_named():
    with pytest.raises(
        Conflict, match=r"R1 \(09:00\) and R2 \(09:10\).*P0 must race in at least 3.*at 09:20"
    ):
        day(club(8), "09:00", "09:10", "12:00", min_races={"P0": 3})


def test_a_squad_too_small_for_its_boat_is_named():
    plan = day(club(8, **{f"P{i}": {"squads": ("A",)} for i in range(3)}), {"squad": "A", "rows": 4})
    assert (
        "R1 can have only 3 paddlers, and that boat races with 6. Smallest fix: find 3 more"
        in plan.shortfalls[-1]
    )


def test_a_long_day_is_counted_in_stretches_that_spare_the_afternoon(monkeypatch):
    monkeypatch.setattr(counts, "MOST_HEATS_AT_ONCE", 2)
    monkeypatch.setattr(counts, "STRETCH", 2)
    monkeypatch.setattr(counts, "LOOK_AHEAD", 0)
    plan = day(club(8), *(clock(540 + 60 * hour) for hour in range(6)), max_races={"all": 2})
    assert sum(plan.races.values()) == 16
    assert min(map(len, aboard(plan))) >= 2


def test_too_large_a_day_is_refused_before_any_search():
    with pytest.raises(InputError, match="1 to 150 races, not 151"):
        blank_day(club(4), *["09:00"] * 151)
    with pytest.raises(InputError, match="40 races x 300 people is 12000, and the limit is 10000"):
        day(club(300), *["09:00"] * 40)


def final_and_reserves(goal, reserves):
    """A boat of two rows, in trim, whose left stroke P0 weighs 60. The ``reserves`` follow as P4, P5, ..."""
    people = crew(f"60L 60R 60L 60R {reserves}", P0={"stroke": True}, P4={"stroke": True})
    blank = blank_day(people, {"goal": goal}, tolerance="5", trim="0", drum="0", oar="0")
    return blank.with_boats([[blank.lineup(1).reseated({"1L": "P0", "1R": "P1", "2L": "P2", "2R": "P3"})]])


@pytest.mark.parametrize(
    ("goal", "reserves", "paddlers"),
    [
        ("strongest", "75L 60L 75R", {"P4", "P1", "P2", "P6"}),
        ("strongest", "62L 60L 75R", {"P4", "P1", "P2", "P3"}),
        ("strongest", "75L 60L 95R", {"P5", "P1", "P2", "P3"}),
        ("fair", "75L 60L 75R", {"P5", "P1", "P2", "P3"}),
    ],
    ids=["one steps out", "nobody need", "no way in trim", "a fair race keeps everyone"],
)
def test_a_paddler_steps_out_of_a_final_only_so_that_a_stroke_comes_in_with_the_boat_in_trim(
    goal, reserves, paddlers
):
    repaired = repair_plan(final_and_reserves(goal, reserves), 1, ["P0"], time_limit=2).lineup(1)
    weights = {name: person.weight for name, person in repaired.by_name.items()}
    assert sorted(map(weights.get, repaired.paddlers)) == sorted(map(weights.get, paddlers))
    assert ("P4" in first_row(repaired)) == ("P4" in paddlers)
    assert not checker.error(dump(repaired))


@pytest.mark.parametrize("squads", ["AB", "BA"])
def test_the_race_that_goes_short_is_the_one_that_is_the_more_level_for_it(squads):
    """P0 and P1 can be in only one of two races. Crew A is level with them, and crew B only without."""
    members = {"A": (0, 1, 2, 3), "B": (0, 1, 4, 5)}
    own = {f"P{i}": {"squads": tuple(squad for squad in members if i in members[squad])} for i in range(6)}
    races = ({"time": time, "squad": squad} for time, squad in zip(("09:00", "09:10"), squads, strict=True))
    people = crew("80L 60R 60L 80R 70L 70R", **own)
    plan = day(people, *races, tolerance="5")
    assert {one.rules.squad: len(one.paddlers) for _, _, one in plan.lineups()} == {"A": 4, "B": 2}
    assert [lineup.balance.left_right for _, _, lineup in plan.lineups()] == [0, 0]


def test_a_no_show_changes_no_race_that_they_were_not_in_and_a_plain_repair_trims_them_all():
    blank = blank_day(crew("60E 60E 80E 80E 70E"), "09:00", "10:00", tolerance="5", drum="0", oar="0")
    lopsided = {"1L": "P0", "1R": "P2", "2L": "P1", "2R": "P3"}
    plan = blank.with_boats(
        [[blank.lineup(1).reseated(lopsided | {"1L": "P4"})], [blank.lineup(2).reseated(lopsided)]]
    )
    repaired = repair_plan(plan, 1, ["P4"], time_limit=2)
    assert [checker.error(dump(one)) > 0 for _, _, one in repaired.lineups()] == [False, True]
    assert repaired.lineup(2).seating == lopsided
    assert repair_plan(repaired, 1, time_limit=2).lineup(2).within_tolerance
