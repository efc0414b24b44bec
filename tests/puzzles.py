"""Random puzzles as the lines of a boats file, and their answers in plain Python, apart from the package."""

import random
from itertools import combinations

from dbpartition import Boats, Gauge, InputError, Rules


def random_line(seed, paddlers=4, reserves=2):
    """Levers and traits may be whole or not, gauges hard or not, and bars cover any places, the reserves' too."""
    rng, places = random.Random(seed), paddlers + reserves
    decimals, bar_share = rng.choice([0, 0, 1, 5]), rng.choice([0, 0.15, 0.4])
    line = {
        "weights": [round(rng.uniform(120, 140), decimals) for _ in range(places)],
        "sides": "".join(rng.choice("EEEELR") for _ in range(places)),
        "paddlers": paddlers,
        "barred": [[place for place in range(places) if rng.random() < bar_share] for _ in range(places)],
        "traits": {"woman": [rng.randrange(2) for _ in range(places)]},
        "gauges": [],
    }
    for number in range(rng.randint(1, 3)):
        counted = rng.choice([paddlers, places])
        levers = [round(rng.uniform(-2, 2), min(decimals, 2)) for _ in range(counted)] + [0] * (
            places - counted
        )
        levers[0] = levers[0] or 1
        gauge = {
            "name": f"g{number}",
            "levers": levers,
            "quantity": rng.choice(["weight", "weight", "woman"]),
        }
        near = reading(line, gauge, rng.sample(range(places), places)) + rng.choice([0, 0, 0.5, 9])
        gauge |= {"target": near, "tolerance": rng.choice([0, 0, 1, 4]), "hard": rng.random() < 0.3}
        line["gauges"].append(gauge)
    return line


def posed(line):
    """The package's boat and rules, or None if it refuses the line."""
    try:
        boat = Boats.one(**{key: value for key, value in line.items() if key != "gauges"})
        rules = Rules(gauges=[Gauge(**gauge) for gauge in line["gauges"]])
        rules.check_playable(boat)
    except InputError:
        return None
    return boat, rules


def reading(line, gauge, order):
    quantity = gauge.get("quantity", "weight")
    values = line["weights"] if quantity == "weight" else line["traits"][quantity]
    return sum(lever * values[person] for lever, person in zip(gauge["levers"], order, strict=False))


def may_have(line, person, place):
    wrong_side = place < line["paddlers"] and line["sides"][person] == "RL"[place % 2]
    return not wrong_side and place not in line["barred"][person]


def verdict(line, order):
    """The faults, and the error in ten-thousandths."""
    faults, total = sum(not may_have(line, person, place) for place, person in enumerate(order)), 0
    for gauge in line["gauges"]:
        excess = abs(reading(line, gauge, order) - gauge.get("target", 0)) - gauge.get("tolerance", 0)
        error = int(max(0, excess) * 10_000 + 0.5001)
        faults, total = faults + (gauge.get("hard", False) and error > 0), total + error
    return faults, total


def order_after(line, swaps):
    order = list(range(len(line["weights"])))
    for first, second in swaps:
        order[first], order[second] = order[second], order[first]
    return order


def outcome(line, swaps):
    return (*verdict(line, order_after(line, swaps)), len(swaps))


def strands(line, order, first, second):
    moves = (order[first], first, second), (order[second], second, first)
    return any(
        may_have(line, person, here) and not may_have(line, person, there) for person, here, there in moves
    )


def best_outcome(line):
    """The least (faults, error, swaps) over every order, by breadth-first search with any swaps at all."""
    places = range(len(line["weights"]))
    level, seen, outcomes = {tuple(places)}, set(), []
    for depth in places:
        outcomes += [(*verdict(line, order), depth) for order in level]
        seen |= level
        level = {
            (*order[:a], order[b], *order[a + 1 : b], order[a], *order[b + 1 :])
            for order in level
            for a, b in combinations(places, 2)
        } - seen
    return min(outcomes)


def race_line(boats, index, women=1):
    """A race boat's line, with heel, moments and the mixed crew written out from their definitions."""
    seats, rows = boats.paddlers, boats.paddlers // 2
    middle_of_front = (rows + 1) // 2
    ends = (boats.drummer[index] - boats.steer[index]) * (rows + 2) / middle_of_front
    moments = [(rows - 1 - 2 * (seat // 2)) / middle_of_front for seat in range(seats)]
    crew = {"name": "women", "levers": [1] * seats, "quantity": "woman", "target": rows, "hard": True}
    return {
        "weights": boats.weights[index].tolist(),
        "sides": boats.side_letters(index),
        "paddlers": seats,
        "barred": [
            [p for p in range(boats.places) if bits >> p & 1] for bits in boats.barred[index].tolist()
        ],
        "traits": {name: values[index].tolist() for name, values in boats.traits.items()},
        "gauges": [
            {"name": "heel", "levers": [1, -1] * rows, "tolerance": 2},
            {"name": "trim", "levers": moments, "target": -ends, "tolerance": 2},
            crew | {"tolerance": women},
        ],
    }
