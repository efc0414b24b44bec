import json
import random
from itertools import permutations
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dbpartition.agents.exact import ExactAgent
from dbpartition.cli.main import app
from dbpartition.cli.reports.balance import as_text
from dbpartition.coach.balance import assumptions, balance, full_boat
from dbpartition.coach.roster import read_roster
from dbpartition.core.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "examples" / "crew.csv"
SEATS = [f"{row}{side}" for row in range(1, 5) for side in "LR"]
EIGHT = "name,weight,side,seat\n" + "".join(
    f"P{n},{60 + 3 * n},{'left' if n == 0 else 'either'},{seat}\n" for n, seat in enumerate(SEATS)
)


class Scripted:
    def __init__(self, swaps):
        self.swaps = swaps

    def solve(self, boats, rules):
        return [self.swaps]


def crew_of(content):
    return full_boat(read_roster("crew.csv", data=content.encode()))


def notes_on(content):
    return " ".join(assumptions(read_roster("crew.csv", data=content.encode()), crew_of(content)))


def run(*arguments):
    return CliRunner().invoke(app, ["balance", *map(str, arguments)], catch_exceptions=False).stdout


def error_of(weights, ends, trim, tolerance):
    half = len(weights) // 2
    offsets = sum(weights[::2]) - sum(weights[1::2]), sum(weights[:half]) - sum(weights[half:]) + ends - trim
    return sum(max(abs(offset) - tolerance, 0) for offset in offsets)


@pytest.mark.parametrize(
    ("unit", "scale", "trim", "tolerance"), [("kg", 1, 13.6077711, 1), ("lb", 2.2, 30, 2)]
)
def test_the_swaps_lead_to_the_least_error_that_any_seating_has(tmp_path, unit, scale, trim, tolerance):
    rng = random.Random(unit)
    weights = {f"P{n}": round(rng.uniform(50, 100) * scale, 1) for n in range(10)}
    sides = ["right", "left", *["either"] * 6, "none", "none"]
    lines = zip(weights, weights.values(), sides, [*SEATS, "drummer", "steer"], strict=True)
    (path := tmp_path / "crew.csv").write_text(
        f"name,weight ({unit}),side,seat\n" + "".join(f"{n},{w},{s},{t}\n" for n, w, s, t in lines)
    )
    found = json.loads(run(path, "--trim", "30lb", "--format", "json"))

    seats = dict(zip(SEATS, weights, strict=False))
    for swap in found["swaps"]:
        assert swap["names"] == [seats[seat] for seat in swap["seats"]]
        seats.update(zip(swap["seats"], reversed(swap["names"]), strict=True))
    assert seats == found["seats"]

    def judged(order):
        legal = order.index("P0") % 2 == 1 and order.index("P1") % 2 == 0
        return (
            error_of([weights[name] for name in order], weights["P8"] - weights["P9"], trim, tolerance)
            if legal
            else 1e9
        )

    least = min(map(judged, permutations(seats.values())))
    assert judged(list(seats.values())) == pytest.approx(least, abs=1e-4) == found["error"]
    assert found["best"]


def test_the_example_is_drawn_before_and_after_and_comes_within_tolerance():
    output = run(EXAMPLE)
    assert output.count("BOW") == 2
    assert "38.8 kg left-heavy" in output
    assert "within tolerance, after 3 swaps. This is the best possible" in output


def test_a_worse_or_longer_answer_is_not_called_best():
    crew = crew_of(EIGHT)
    best = [tuple(map(SEATS.index, swap)) for swap in balance(crew, ExactAgent()).swaps]
    assert balance(crew, Scripted(best)).best
    for swaps in ([], [*best, (2, 3), (2, 3)]):
        assert "not the best possible" in as_text(balance(crew, Scripted(swaps)), [])


def test_a_pound_that_parity_leaves_is_an_error_as_it_is_for_seat(tmp_path):
    rows = "".join(f"P{n},{150 if n else 151}\n" for n in range(8))
    (path := tmp_path / "crew.csv").write_text(f"name,weight (lb)\n{rows}")
    found = json.loads(run(path, "--tolerance", "0", "--format", "json"))
    assert found["error"] == found["least_error"] == 2
    assert found["best"]


@pytest.mark.parametrize(
    ("swaps", "message"), [([(0, 1)], "left P0 on the wrong side"), ([(0, 8)], "not a swap")]
)
def test_an_illegal_answer_is_no_result(swaps, message):
    with pytest.raises(InputError, match=message):
        balance(crew_of(EIGHT), Scripted(swaps))


def test_without_seats_the_order_counts_and_roles_fill_the_ends():
    paddlers = "".join(f"P{n},70,either,\n" for n in range(8))
    content = f"name,weight,side,role\nDi,50,,drummer\n{paddlers}Sam,80,none,steer\n"
    assert crew_of(content).seating.items() >= {"drummer": "Di", "1R": "P1", "steer": "Sam"}.items()
    assert "order" in notes_on(content)
    content = "name,weight,side,role\n" + paddlers.replace("P3,70,either,", "P3,70,either,steer")
    assert crew_of(content).steer is None
    assert "no drummer and no steer" in notes_on(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (EIGHT.replace("2L", ""), "nobody sits at 2L.*dbpartition seat"),
        ("name,weight (kg)\n" + "".join(f"P{n},70\n" for n in range(9)), "has 9 paddlers.*dbpartition seat"),
        (EIGHT.replace("63", ""), "no weight for P1"),
        (EIGHT.replace("left", "none"), "P0, who cannot paddle"),
        (EIGHT.replace("either", "left"), "8 people paddle only left"),
        (EIGHT.replace("seat", "seat,locked").replace("1L", "1L,yes"), "locked seat or rows of P0"),
    ],
)
def test_a_crew_that_cannot_be_balanced_is_told_why(content, message):
    with pytest.raises(InputError, match=message):
        balance(crew_of(content), ExactAgent())


@pytest.mark.parametrize("paddlers", [4, 10, 26, 50])
def test_every_even_boat_is_balanced_and_only_the_provable_are_called_the_best_possible(paddlers, command):
    weights = {f"P{n}": 55 + n * 37 % 41 for n in range(paddlers)}
    lines = [
        f"{name},{weight},{n // 2 + 1}{'LR'[n % 2]}\n" for n, (name, weight) in enumerate(weights.items())
    ]
    Path("boat.csv").write_text("name,weight (kg),seat\n" + "".join(lines))
    found = json.loads(command("balance", "boat.csv", "--trim", "20", "--format", "json")[1])
    seated = [weights[name] for name in found["seats"].values()]
    half = paddlers // 4 * 2
    assert found["left_right"] == sum(seated[::2]) - sum(seated[1::2])
    assert found["front_back"] == sum(seated[:half]) - sum(seated[-half:])
    assert found["within_tolerance"] == (paddlers > 10)  # The sides of ten are 3 kg apart at best.
    assert found["proven"] == (paddlers <= 24)
    assert ("best possible" in command("balance", "boat.csv", "--trim", "20")[1]) == (paddlers <= 24)


@pytest.mark.parametrize(
    ("people", "roles", "paddlers"),
    [(22, "drummer steer", 20), (20, "drummer steer", 20), (10, "steer", 10), (11, "steer", 10)],
)
def test_who_can_drum_or_steer_paddles_if_the_boat_is_full_as_it_is(people, roles, paddlers, command):
    role_of = dict(enumerate(roles.split()))
    Path("boat.csv").write_text(
        "name,weight (kg),side,role\n"
        + "".join(f"P{n},70,either,{role_of.get(n, '')}\n" for n in range(people))
    )
    assert len(json.loads(command("balance", "boat.csv", "--format", "json")[1])["seats"]) == paddlers
