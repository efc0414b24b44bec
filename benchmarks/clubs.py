"""Invented clubs, each made from a seed."""

import csv
import random
import tempfile
from pathlib import Path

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
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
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
