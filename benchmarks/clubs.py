"""Invented clubs, each made from a seed."""

import math
import random
import tempfile
from pathlib import Path

from benchmarks.regatta_days import write

ROLES = {0: "steer", 1: "drummer", 2: "steer", 3: "drummer", 5: "steer"}
FEWEST_FOR_MIXED = 24


def write_club(path, seed, size, boats=1):
    """Write a roster, and return the rules that go with it, by the names of their options."""
    rng = random.Random(seed)
    unit, per_kg = rng.choice([("kg", 1), ("kg", 1), ("lb", 2.2046)])
    decimals = rng.choice([0, 1])
    one_sided = rng.choice([0.3, 0.6, 0.8])
    detailed = rng.random() < 0.5
    rows = []
    for index in range(size):
        woman = index % 2 == 1
        weight = max(45, rng.gauss(64, 9) if woman else rng.gauss(84, 12)) * per_kg
        row = {
            "name": f"Paddler {index + 1}",
            f"weight ({unit})": round(weight, decimals),
            "side": rng.choice(["left", "right"]) if rng.random() < one_sided else "either",
            "role": ROLES.get(index % 22, ""),
            "gender": "F" if woman else "M",
        }
        if detailed:
            row |= _details(rng, woman, weight / per_kg)
        rows.append(row)
    write(path, rows)
    rules = {}
    if seed % 3 == 0 and size >= FEWEST_FOR_MIXED * boats:
        rules["crew"] = "mixed"
    if seed % 4 == 0:
        rules["trim"] = "30lb"
    return rules


def _details(rng, woman, kilograms):
    seconds = round(rng.gauss(140 if woman else 130, 9))
    return {
        "height (cm)": round(rng.gauss(166 if woman else 180, 7)),
        "time trial": f"{seconds // 60}:{seconds % 60:02}",
        "stroke": "yes" if rng.random() < 0.12 else "",
        "zone": "engine" if kilograms > 78 else rng.choice(["pacer", "rocket", ""]),
        "rsvp": "maybe" if rng.random() < 0.1 else "yes",
    }


def club_size(seed):
    return random.Random(seed).randint(10, 30)


def blank_lineup(seed, size, boats=1):
    """The club as the commands would read it, with nobody seated."""
    from dbpartition.coach.instructions import Instructions, empty_lineup
    from dbpartition.coach.roster import read_roster

    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder, "club.csv")
        rules = write_club(roster, seed, size, boats)
        return empty_lineup(read_roster(roster), Instructions(**rules), boats)


def write_leaning_club(path, seed, size=None):
    """Write who has come to a practice: 12 to 60 people, most of whom paddle one side, and more of them the same."""
    rng = random.Random(f"leaning {seed}")
    size = size or rng.randint(12, 60)
    women = rng.choice([0.5, 0.5, 0.7, 1])
    ends = ["steer"] * (size // 20 + rng.randint(1, 2)) + ["drummer"] * rng.randint(0, 2)
    roles = [(end, end == "steer" and rng.random() < 0.5) for end in ends]
    roles += [("", True)] * (size - len(roles))
    sides = _leaning_sides(rng, sum(paddles for _, paddles in roles))
    rows = []
    for index, (role, paddles) in enumerate(roles):
        woman = rng.random() < women
        weight = max(45, rng.gauss(64, 9) if woman else rng.gauss(84, 12))
        seconds = round(rng.gauss(140 if woman else 130, 9))
        rows.append(
            {
                "name": f"Paddler {index + 1}",
                "weight (kg)": round(min(weight, 60) if role == "drummer" else weight, seed % 2),
                "side": sides.pop() if paddles else "none",
                "role": role,
                "gender": "F" if woman else "M",
                "time trial": f"{seconds // 60}:{seconds % 60:02}" if rng.random() < 0.9 else "",
                "stroke": "yes" if not role and rng.random() < 0.15 else "",
            }
        )
    write(path, rows)


def _leaning_sides(rng, count):
    """80 to 95% are one-sided, and 55 to 75% of those take the same side. About a tenth never cross."""
    one_sided = rng.randint(math.ceil(0.8 * count), max(math.ceil(0.8 * count), int(0.95 * count)))
    leaning = math.ceil(rng.uniform(0.55, 0.75) * one_sided)
    usual, other = rng.sample(["left", "right"], 2)
    sides = [usual] * leaning + [other] * (one_sided - leaning)
    sides = [f"{side} only" if rng.random() < 0.1 else side for side in sides]
    return rng.sample(sides + ["either"] * (count - one_sided), count)
