"""Judges lineups and plans from their JSON alone. It imports nothing from dbpartition, so shares no mistake."""

from collections import Counter
from itertools import pairwise

ENDS = ("drummer", "steer")


def places(lineup):
    every = {**lineup["seats"], "drummer": lineup["drummer"], "steer": lineup["steer"]}
    return {place: name for place, name in every.items() if name is not None}


def present(person, lineup):
    heats = person.get("heats")
    return (
        person.get("active", True)
        and person.get("attendance") != "no"
        and person["name"] not in lineup["missing"]
        and (lineup["heat"] is None or heats is None or lineup["heat"] in heats)
    )


def objections(person, place, lineup):
    """Why ``person`` may not be at ``place``."""
    rules = lineup["rules"]
    lock = person.get("locked_seat")
    checks = {
        "absent": not present(person, lineup),
        "resting": person.get("must_rest") or person["name"] in rules["bench"],
        "unweighed": person["weight"] is None,
        "in a seat to be kept empty": place in rules["empty"],
        "off their lock": lock not in (None, place),
        "cannot drum": place == "drummer" and lock != place and not person.get("can_drum"),
        "cannot steer": place == "steer" and lock != place and not person.get("can_steer"),
    }
    if place not in ENDS:
        checks["wrong side"] = person["side"] not in ("either", {"L": "left", "R": "right"}[place[-1]])
        checks["wrong row"] = int(place[:-1]) not in person.get("allowed_rows", range(99))
        checks["not a woman"] = rules["crew"] == "women" and person.get("gender") != "female"
    return [fault for fault, failed in checks.items() if failed]


def must_race(person, lineup):
    locked = "locked_seat" in person and not (lineup["heat"] and "max_races" in person)
    return bool((person.get("must_race") or locked) and present(person, lineup))


def race_limits(person, lineup):
    away = person["name"] in lineup["missing"] or not present(person | {"heats": None}, lineup)
    return 0 if away else person.get("min_races", 0), person.get("max_races", 99)


def gender_limits(rules):
    if rules["crew"] != "mixed":
        return {}
    return dict.fromkeys(("female", "male"), rules["mixed"] or {10: (8, 10), 5: (4, 6)}[rules["rows"]])


def faults(lineup, seating=None, others=()):
    """The hard rules that ``seating`` (by default the lineup's own) breaks. ``others`` are in other boats."""
    seating = places(lineup) if seating is None else seating
    people, rules = {person["name"]: person for person in lineup["people"]}, lineup["rules"]
    aboard = Counter([*seating.values(), *others])
    found = [f"{name} twice" for name, count in aboard.items() if count > 1]
    for place, name in seating.items():
        found += [f"{name} {fault}" for fault in objections(people[name], place, lineup)]
    found += [f"{name} left out" for name in people if must_race(people[name], lineup) and name not in aboard]
    genders = Counter(people[name].get("gender") for place, name in seating.items() if place not in ENDS)
    if genders.total() > (rules["paddlers"] or 99):
        found.append("too many paddlers")
    for gender, (least, most) in gender_limits(rules).items():
        if genders[gender] < least or genders[gender] + genders[None] > most:
            found.append(gender)
    return found


def gaps(lineup, seating=None):
    """Left minus right, and front minus back by sums and by moments."""
    seating = places(lineup) if seating is None else seating
    weights, rules = {person["name"]: person["weight"] for person in lineup["people"]}, lineup["rules"]
    middle, end = (rules["rows"] + 1) / 2, rules["rows"] / 2 + 1
    sideways, sums, moment = 0.0, 0.0, end * (rules["drum"] - rules["oar"])
    for place, name in seating.items():
        arm = {"drummer": end, "steer": -end}.get(place) or middle - int(place[:-1])
        sideways += {"L": 1, "R": -1}.get(place[-1], 0) * weights[name]
        sums += weights[name] * (1 if arm > 0 else -1 if arm < 0 else 0)
        moment += weights[name] * arm
    front = [middle - row for row in range(1, rules["rows"] + 1) if row < middle]
    return sideways, sums, moment / (sum(front) / len(front))


def error(lineup, seating=None):
    rules = lineup["rules"]
    sideways, sums, moments = gaps(lineup, seating)
    offsets = sideways, (sums if rules["balance"] == "sums" else moments) - rules["trim"]
    return round(sum(max(0.0, abs(offset) - rules["tolerance"]) for offset in offsets), 4)


def moved(before, after):
    """How many people changed place between two seatings, coming in and going out included."""
    return len({name for _, name in before.items() ^ after.items()})


def races(plan):
    return Counter(name for heat in plan["heats"] for boat in heat["boats"] for name in places(boat).values())


def plan_faults(plan):
    found = []
    for heat in plan["heats"]:
        for boat in heat["boats"]:
            others = [name for other in heat["boats"] if other is not boat for name in places(other).values()]
            found += faults(boat, others=others)
    counts, last = races(plan), plan["heats"][-1]["boats"][0]
    for person in last["people"]:
        least, most = race_limits(person, last)
        if not least <= counts[person["name"]] <= most:
            found.append(f"{person['name']} has {counts[person['name']]} races")
    return found


def seat_changes(plan):
    """How often someone races two heats running in different places, and how often they race two running."""
    heats = [
        {
            name: (index, place)
            for index, boat in enumerate(heat["boats"])
            for place, name in places(boat).items()
        }
        for heat in plan["heats"]
    ]
    running = [
        first[name] != second[name] for first, second in pairwise(heats) for name in first.keys() & second
    ]
    return sum(running), len(running)
