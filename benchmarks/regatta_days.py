"""Invented regattas, each made from a seed: a club of sixty, and the races of its four crews."""

import csv
import random
from dataclasses import dataclass
from pathlib import Path

YEAR = 2026
REST = 20
PEOPLE = 60
AT_PRACTICE = 45
CREWS = [
    {"name": "Mixed", "boat": "standard", "crew": "mixed", "age": "", "squad": "Mixed"},
    {"name": "Senior", "boat": "small", "crew": "mixed", "age": "40+", "squad": ""},
    {"name": "Women", "boat": "standard", "crew": "women", "age": "", "squad": ""},
    {"name": "Open", "boat": "standard", "crew": "open", "age": "", "squad": "Open"},
]
WITH_TWO_TEAMS = [
    *(crew | {"team": ""} for crew in CREWS if not crew["age"]),
    *(crew | {"name": team, "team": team} for team in ("Reed", "Rush") for crew in CREWS if crew["age"]),
]
"""The same, but with two crews in the class for those of 40 or more."""
ENDS = [("steer", "none"), ("drummer", "none"), ("steer", ""), ("drummer", "")]
"""The roles of the first four women and the first four men. Half of them do not paddle."""


@dataclass(frozen=True)
class Day:
    """``limit`` is the most races for everyone, if there is one."""

    roster: Path
    races: Path
    limit: int | None

    @property
    def options(self):
        return ["--year", YEAR, *(["--max-races", f"all={self.limit}"] if self.limit else [])]


def write_day(folder, seed, rounds=3, crews=CREWS):
    """Each crew races once a round. On two days of three, everyone has a limit."""
    rng = random.Random(seed)
    day = Day(
        folder / f"club-{seed}.csv",
        folder / f"races-{seed}.csv",
        [None, 2 * rounds, 5 * rounds // 3][seed % 3],
    )
    write(day.roster, club(rng, rounds))
    write(day.races, schedule(rng, rounds, crews))
    return day


def write(path, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def club(rng, rounds):
    one_sided = rng.choice([0.3, 0.6, 0.8])
    people = []
    for index in range(PEOPLE):
        woman = index % 2 == 1
        turn = index // 2
        role, side = ENDS[turn] if turn < len(ENDS) else ("", "")
        seconds = round(rng.gauss(140 if woman else 130, 9))
        age = rng.randint(40, 66) if turn % 2 else rng.randint(18, 44)
        people.append(
            {
                "name": f"Paddler {index + 1}",
                "weight (kg)": round(max(45, rng.gauss(64, 9) if woman else rng.gauss(84, 12)), 1),
                "side": side or (rng.choice(["left", "right"]) if rng.random() < one_sided else "either"),
                "role": role,
                "gender": "F" if woman else "M",
                "time trial": f"{seconds // 60}:{seconds % 60:02}",
                "stroke": "yes" if not role and rng.random() < 0.15 else "",
                "max races": rounds if not role and rng.random() < 0.1 else "",
                "born": f"{YEAR - age}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
                "member no": f"DB-{rng.randint(10000, 99999)}",
                "Mixed": "",
                "Open": "",
            }
        )
    men, women = ([p for p in people if p["gender"] == gender and p["side"] != "none"] for gender in "MF")
    for person in (*rng.sample(men, 13), *rng.sample(women, 13)):
        person["Mixed"] = "x"
    for person in (*rng.sample(men, 24), *rng.sample(women, 3)):
        person["Open"] = "x"
    return people


def schedule(rng, rounds, crews):
    """Starts in a round are 10 to 25 minutes apart. A longer day has to be a tighter one."""
    gaps, pause, start = ([10, 10, 15, 25], 60, 9 * 60) if rounds <= 6 else ([10], 0, 0)
    races = []
    for number in range(1, rounds + 1):
        final = number % 3 == 0
        for crew in rng.sample(crews, len(crews)) if pause else crews:
            races.append(
                {
                    "race": f"{crew['name']} {'final' if final else 'heat'} {number}",
                    "time": f"{start // 60:02}:{start % 60:02}",
                    **{key: crew[key] for key in crew if key != "name"},
                    "goal": "strongest" if final else "fair",
                }
            )
            start += rng.choice(gaps)
        start += pause
    return races
