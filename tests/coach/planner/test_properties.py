"""Any roster and any rules: the answer is legal by the independent checker, and the best by brute force."""

import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import lineup_checker as checker
from benchmarks.lineup_model import best_seating, can_be_seated
from dbpartition.coach import edits
from dbpartition.coach.calls import calls
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.people import Person
from dbpartition.coach.planner import Conflict, plan_heats, repair, repair_plan, seat
from dbpartition.coach.rules import places_for, why_out
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import blank, club, dump, legal_seatings


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def lineups(rows, sizes, boats=1):
    """Hypothesis picks only the seed: its own draws favour empty rules and equal weights."""
    return st.integers(0, 10**6).map(lambda seed: random_lineup(random.Random(seed), rows, sizes, boats))


def random_lineup(rng, rows, sizes, boats):
    rows, size = rng.choice(rows), rng.choice(sizes)
    seats = [f"{row}{side}" for row in range(1, rows + 1) for side in "LR"]

    def sometimes(times, **fields):
        return fields if rng.random() < times / size else {}

    people = [
        Person(
            **{
                "name": f"P{index}",
                "weight": round(rng.uniform(50, 100), rng.choice([0, 0, 1])),
                "side": rng.choice(["left", "right", "either", "either"]),
                "gender": ("female", "male")[index % 2],
                "strength": rng.choice([None, round(rng.random(), 3)]),
            }
            | sometimes(0.4, weight=None)
            | sometimes(0.4, side="none")
            | sometimes(0.4, gender=None)
            | sometimes(1, can_drum=True)
            | sometimes(1, can_steer=True)
            | sometimes(0.5, locked_seat=rng.choice([*seats, "steer"]))
            | sometimes(1, allowed_rows=rng.sample(range(1, rows + 1), rows // 2))
            | sometimes(1, must_race=True)
            | sometimes(0.3, must_rest=True)
            | sometimes(0.3, active=False)
            | sometimes(1, attendance="maybe", height=195, preferred_side="left")
            | sometimes(1.5, stroke=True)
            | sometimes(1, zone=rng.choice(["pacer", "engine", "rocket"]))
            | sometimes(0.3, stroke_pair=True)
            | sometimes(0.4, together=(f"P{(index + 1) % size}",))
            | sometimes(0.4, apart=(f"P{(index + 2) % size}",))
            | sometimes(1, heats=(1, 3))
            | sometimes(1, max_races=rng.randint(1, 2))
            | sometimes(1, min_races=2)
        )
        for index in range(size)
    ]
    crew = rng.choice(
        [
            {},
            {},
            {},
            {},
            {"mixed": f"{rows - 1}-{rows}"},
            {"women": f"2-{2 * rows}"},
            {"crew": "women", "exempt_ends": size % 2},
        ]
    )
    return blank(
        people,
        boats,
        boat=f"{rows} rows",
        balance=rng.choice([None, None, "sums", "moments"]),
        trim=rng.choice(["0", "30lb", "-15"]),
        tolerance=rng.choice(["0", "1", None, "40"]),
        empty=rng.sample(seats, rng.choice([0, 0, 1])),
        paddlers=rng.choice([None, None, None, 2 * rows - 1]),
        **crew,
    )


def best_by_brute_force(lineup, before=None):
    found = dump(lineup)
    standings = (checker.standing(found, seating, before) for seating in legal_seatings(lineup))
    return min(standings, key=lambda standing: list(standing.values()), default=None)


@quick(30)
@given(lineups(rows=[2, 3], sizes=[5, 6]))
def test_seat_is_the_best_by_every_priority_or_a_true_conflict(lineup):
    best = best_by_brute_force(lineup)
    if best is None:
        with pytest.raises(Conflict, match=r"Smallest fix|To begin with"):
            seat(lineup)
        return
    if best["aboard"] == best["no steer"] + best["no drummer"] - 2:
        with pytest.raises(InputError, match="nobody to paddle"):
            seat(lineup)
        return
    seated = seat(lineup)
    assert not checker.faults(dump(seated))
    assert checker.first_difference(checker.standing(dump(seated)), best) is None
    assert seated.balance.method == checker.method_for(dump(lineup)["rules"], len(seated.paddlers))
    assert seated.proven


@quick(3)
@given(st.integers(0, 10**6).map(random.Random))
def test_a_short_crew_has_the_best_shape_by_a_model_of_every_seat(rng):
    """These boats are too long for brute force, and long enough for an empty row."""
    size = rng.randint(7, 9)
    strokes = {f"P{index}": {"stroke": True} for index in (1, 2)}
    people = club(size, rng.random(), ("left", "right", "either"), P0={"can_steer": True}, **strokes)
    seated = seat(blank(people, boat="6 rows"))
    found = dump(seated)
    assert (
        checker.first_difference(checker.standing(found), checker.standing(found, best_seating(found)))
        is None
    )
    found = dump(repair(seated, [rng.choice(seated.paddlers)]))
    best = checker.standing(found, best_seating(found, seated.seating), seated.seating)
    assert checker.first_difference(checker.standing(found, before=seated.seating), best) is None


@quick(30)
@given(lineups(rows=[2, 3], sizes=[6]), st.integers(0, 10**6).map(random.Random))
def test_repair_is_the_best_by_every_priority_or_a_true_conflict(lineup, rng):
    seatings = [seating for seating in legal_seatings(lineup) if len(seating) >= 3]
    if not seatings:
        return
    start = lineup.reseated(rng.choice(sorted(seatings, key=len, reverse=True)[:200]))
    missing = rng.choice(list(start.seating.values()))
    short = edits.mark_missing(start, missing)
    best = best_by_brute_force(short, start.seating)
    if best is None:
        with pytest.raises(Conflict):
            repair(start, [missing])
        return
    repaired = repair(start, [missing])
    assert not checker.faults(dump(repaired))
    assert checker.first_difference(checker.standing(dump(repaired), before=start.seating), best) is None
    assert repaired.proven

    replayed = dict(short.seating)
    for call in calls(repaired):
        replayed = {
            place: name for place, name in replayed.items() if name not in {m.name for m in call.moves}
        }
        assert not {move.target for move in call.moves} & replayed.keys()
        replayed |= {move.target: move.name for move in call.moves if move.target}
        assert call.balance.error == pytest.approx(checker.error(dump(repaired), replayed), abs=1e-3)
        assert call.legal == (not checker.faults(dump(repaired), replayed))
    assert replayed == repaired.seating


@quick(5)
@given(lineups(rows=[5, 10], sizes=range(12, 31)))
def test_every_lineup_of_a_real_size_passes_the_checker(lineup):
    try:
        seated = seat(lineup, time_limit=0.3)
    except Conflict:
        assert not can_be_seated([[dump(lineup)]])
        return
    short = edits.mark_missing(seated, seated.paddlers[0])
    try:
        repaired = repair(short, time_limit=0.3)
    except Conflict:
        assert not can_be_seated([[dump(short)]])
        return
    for found in (seated, repaired):
        assert not checker.faults(dump(found))
        balance = found.balance
        gaps = balance.left_right, balance.front_back, balance.front_back_by_moments
        assert gaps == pytest.approx(checker.gaps(dump(found)), abs=1e-5)
        assert found.within_tolerance == (checker.error(dump(found)) == 0)


@quick(5)
@given(lineups(rows=[3], sizes=range(13, 18), boats=2), st.integers(1, 2))
def test_every_plan_passes_the_checker_before_and_after_a_repair(lineup, boats):
    try:
        plan = plan_heats(lineup, 3, boats, time_limit=0.3)
    except Conflict:
        assert not can_be_seated([[dump(lineup) | {"heat": heat}] * boats for heat in (1, 2, 3)])
        return
    assert not checker.plan_faults(dump(plan))
    assert not checker.heats_worse_than_before(dump(plan))
    short = edits.mark_missing(plan, plan.lineup(2).paddlers[0], 2)
    try:
        repaired = repair_plan(short, 2, time_limit=0.3)
    except Conflict:
        raced, *to_come = (heat["boats"] for heat in dump(short)["heats"])
        assert not can_be_seated(to_come, [raced])
        return
    assert not checker.plan_faults(dump(repaired))
    assert not broken_rules(repaired)
    assert repaired.heats[0] == plan.heats[0]


@quick(150)
@given(lineups(rows=[3], sizes=[7]), st.integers(0, 10**6).map(random.Random))
def test_broken_rules_agrees_with_the_checker_on_any_seating(lineup, rng):
    seating = {}
    for person in lineup.people:
        places = places_for(lineup, person) if rng.random() < 0.95 else lineup.rules.places
        if places and (not why_out(lineup, person) or rng.random() < 0.1):
            seating[rng.choice(places)] = person.name
    edited = lineup.reseated(seating)
    assert bool(broken_rules(edited)) == bool(checker.faults(dump(edited)))


@quick(6)
@given(st.integers(0, 10**6).map(random.Random))
def test_a_proven_day_is_the_best_by_brute_force(rng):
    people = club(5, rng.random(), ("left", "right", "either"), P0={"stroke": rng.random() < 0.5})
    lineup = blank(people, boat="2 rows", tolerance=str(rng.randint(3, 20)))
    found = dump(lineup)

    def day_standing(seatings):
        standings = [checker.standing(found, seating) for seating in seatings]
        errors = [standing["error"] for standing in standings]
        races = Counter(name for seating in seatings for name in seating.values())
        strokes = sum(standing["strokes"] for standing in standings)
        return [max(errors), sum(errors), strokes, sum(count**2 for count in races.values())]

    full = [seating for seating in legal_seatings(lineup) if len(seating) == 4]
    full.sort(key=lambda seating: day_standing([seating]), reverse=True)
    best_of_each_crew = {frozenset(seating.values()): seating for seating in full}.values()
    plan = plan_heats(lineup, 3)
    assert plan.lineup(1).proven
    best = min(map(day_standing, product(best_of_each_crew, repeat=3)))
    assert day_standing([boat.seating for _, _, boat in plan.lineups()]) == best
