"""Judges a regatta's JSON against the club's own two files. It imports nothing from dbpartition.

Who may race where is taken from the roster and the schedule, never from the rules that the plan carries.
"""

import csv
from collections import Counter, defaultdict
from itertools import combinations, pairwise

from benchmarks.lineup_checker import ENDS, USUAL_MIX, places, rows_of

ROWS = {"standard": 10, "small": 5}


def read(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def minutes(time):
    hour, minute = time.split(":")
    return 60 * int(hour) + int(minute)


def seatings(plan):
    """Each race's seating, by its name."""
    return {heat["name"]: places(heat["boats"][0]) for heat in plan["heats"]}


def clashes(seated, races, rest):
    """Each time that someone has two starts too close together."""
    return [
        f"{name} in {one['race']} and {other['race']}"
        for one, other in combinations(races, 2)
        if abs(minutes(one["time"]) - minutes(other["time"])) < max(rest, 1)
        for name in set(seated[one["race"]].values()) & set(seated[other["race"]].values())
    ]


def in_two_crews(seated, races):
    """Each paddler of two teams that the schedule names for one boat, class and age."""
    teams = defaultdict(set)
    for race in (race for race in races if race.get("team")):
        for name in rows_of(seated[race["race"]]):
            teams[name, race["boat"], race["crew"], race["age"]].add(race["team"])
    return [f"{name} paddles for {sorted(own)}" for (name, *_), own in teams.items() if len(own) > 1]


def over_limit(seated, club, limit=None):
    counts = Counter(name for seating in seated.values() for name in seating.values())
    return [
        f"{person['name']} has {counts[person['name']]} races"
        for person in club
        if any(most and counts[person["name"]] > int(most) for most in (limit, person["max races"]))
    ]


def objections(person, place, race, year):
    """Why someone may not have a place in a race."""
    checks = {"is no woman": race["crew"] == "women" and person["gender"] != "F"}
    if place in ENDS:
        checks[f"is no {place}"] = person["role"] != place
    else:
        checks["is on the wrong side"] = person["side"] not in (
            "either",
            {"L": "left", "R": "right"}[place[-1]],
        )
        checks["is not in the squad"] = race["squad"] and person[race["squad"]] in ("", "N")
        checks["is too young"] = race["age"] and year - int(person["born"][:4]) < int(race["age"].rstrip("+"))
    return [fault for fault, failed in checks.items() if failed]


def ineligible(seated, club, races, year):
    """Everyone in a place that they may not have, and every boat that is not of its race's size or class."""
    people = {person["name"]: person for person in club}
    found = []
    for race in races:
        seating = seated[race["race"]]
        rows = rows_of(seating)
        faults = [
            f"{name} {fault}"
            for place, name in seating.items()
            for fault in objections(people[name], place, race, year)
        ]
        if len(set(seating.values())) < len(seating):
            faults.append("someone has two places")
        if max(rows.values(), default=0) > ROWS[race["boat"]]:
            faults.append("the boat is too long")
        least, most = USUAL_MIX[ROWS[race["boat"]]]
        genders = Counter(people[name]["gender"] for name in rows)
        if race["crew"] == "mixed" and not all(least <= genders[gender] <= most for gender in "FM"):
            faults.append("the crew is not mixed")
        found += [f"{race['race']}: {fault}" for fault in faults]
    return found


def misplaced(plan, races):
    """Where the plan's races are not those of the schedule, in the order of their starts."""
    planned = [(heat["time"], heat["name"], len(heat["boats"])) for heat in plan["heats"]]
    wanted = [(race["time"], race["race"], 1) for race in sorted(races, key=lambda race: race["time"])]
    return [f"{one} for {other}" for one, other in zip(planned, wanted, strict=True) if one != other]


def leaks(text, club):
    """The birth dates and member numbers that a saved file holds."""
    return [person[column] for person in club for column in ("born", "member no") if person[column] in text]


def faults(plan, club, races, rest, year, limit=None):
    seated = seatings(plan)
    return [
        *misplaced(plan, races),
        *clashes(seated, races, rest),
        *in_two_crews(seated, races),
        *over_limit(seated, club, limit),
        *ineligible(seated, club, races, year),
    ]


def needless(before, after, club, races, rest, raced=(), missing=()):
    """The changes that nothing called for, from the seatings ``before`` to those ``after``, at the starts of ``races``.

    A race may change only if it has not been raced, and takes in or loses someone. It may lose someone only for a
    cause: see :func:`_has_cause`.
    """
    people = {person["name"]: person for person in club}
    found = []
    for race in races:
        title = race["race"]
        old, new = before.get(title), after[title]
        if old is None or old == new:
            continue
        leaving = set(old.values()) - set(new.values())
        if title in raced:
            found.append(f"{title} was raced, and has changed")
        elif set(old.values()) == set(new.values()):
            found.append(f"{title} has the same people in other seats")
        unexplained = [
            name
            for name in sorted(leaving - set(missing))
            if not _has_cause(people[name], race, races, rest, before, after)
        ]
        strokes_in = first_row(new) - set(old.values()) if race["goal"] == "strongest" else ()
        if len(unexplained) > sum(bool(people[name].get("stroke")) for name in strokes_in):
            found += [f"{title} loses {name}" for name in unexplained]
    return found


def _has_cause(person, race, races, rest, before, after):
    """Whether someone now has a start too close, has been given another race, or would put their side two ahead."""
    for other in races:
        if other is not race and person["name"] in after[other["race"]].values():
            is_new = person["name"] not in before.get(other["race"], {}).values()
            if is_new or abs(minutes(race["time"]) - minutes(other["time"])) < max(rest, 1):
                return True
    sides = Counter(
        {"L": "left", "R": "right"}[place[-1]] for place in after[race["race"]] if place not in ENDS
    )
    return 2 * sides[person["side"]] > sides.total()


def touched(before, races, rest, missing=()):
    """The races whose seatings ``before`` have someone who is missing, or who has another start too close."""
    found = {title for title, seating in before.items() if set(missing) & set(seating.values())}
    for pair in combinations((race for race in races if race["race"] in before), 2):
        if clashes(before, pair, rest):
            found.update(race["race"] for race in pair)
    return found


def kept(seated, races):
    """Over each two races running of a crew: how many steers, stroke seats and paddlers could stay, and did."""
    crews = defaultdict(list)
    for race in sorted(races, key=lambda race: race["time"]):
        crews[race["boat"], race["crew"], race["age"], race["squad"], race.get("team")].append(
            seated[race["race"]]
        )
    found = Counter()
    for before, after in (pair for own in crews.values() for pair in pairwise(own)):
        found["steers"] += 1
        found["same steer"] += before.get("steer") == after.get("steer")
        found["strokes"] += len(first_row(after))
        found["same stroke"] += len(first_row(before) & first_row(after))
        for name in rows_of(before).keys() & rows_of(after):
            found["paddlers"] += 1
            found["same seat"] += any(after.get(seat) == name for seat in before if before[seat] == name)
    return found


def first_row(seating):
    rows = rows_of(seating)
    return {name for name, row in rows.items() if row == min(rows.values())}
