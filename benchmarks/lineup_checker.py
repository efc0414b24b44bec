"""Judges lineups and plans from their JSON alone. It imports nothing from dbpartition, so shares no mistake."""

from collections import Counter
from itertools import pairwise
from statistics import median_high

ENDS = ("drummer", "steer")
SIDES = {"L": "left", "R": "right"}
USUAL_MIX = {10: (8, 10), 5: (4, 6)}


def places(lineup):
    every = {**lineup["seats"], "drummer": lineup["drummer"], "steer": lineup["steer"]}
    return {place: name for place, name in every.items() if name is not None}


def people_of(lineup):
    return {person["name"]: person for person in lineup["people"]}


def rows_of(seating):
    """Each paddler's row."""
    return {name: int(place[:-1]) for place, name in seating.items() if place not in ENDS}


def present(person, lineup):
    heats = person.get("heats")
    return (
        person.get("active", True)
        and person.get("attendance") != "no"
        and person["name"] not in lineup["missing"]
        and (lineup["heat"] is None or heats is None or lineup["heat"] in heats)
    )


def may_cross(person):
    return person["side"] in SIDES.values() and person.get("keeps_side", False) is False


def crossers(lineup, seating=None):
    """Those who paddle one side, and sit on the other."""
    seating = places(lineup) if seating is None else seating
    people = people_of(lineup)
    seats = {name: place for place, name in seating.items() if place not in ENDS}
    return {name for name, seat in seats.items() if people[name]["side"] not in ("either", SIDES[seat[-1]])}


def objections(person, place, lineup):
    """Why ``person`` may not be at ``place``."""
    rules = lineup["rules"]
    lock = person.get("locked_seat")
    women_only = rules["crew"] == "women" and not (place in ENDS and rules["exempt_ends"])
    checks = {
        "absent": not present(person, lineup),
        "resting": person.get("must_rest") or person.get("max_races") == 0,
        "set aside": person["name"] in rules["bench"],
        "unweighed": person["weight"] is None,
        "in a seat to be kept empty": place in rules["empty"],
        "off their lock": lock not in (None, place),
        "cannot drum": place == "drummer" and lock != place and not person.get("can_drum"),
        "cannot steer": place == "steer" and lock != place and not person.get("can_steer"),
        "not a woman": women_only and person.get("gender") != "female",
        "should stroke": place in ENDS and person.get("stroke_pair"),
    }
    if place not in ENDS:
        crosses = rules.get("people_cross") and may_cross(person)
        checks["wrong side"] = not crosses and person["side"] not in ("either", SIDES[place[-1]])
        checks["wrong row"] = int(place[:-1]) not in person.get("allowed_rows", range(99))
    return [fault for fault, failed in checks.items() if failed]


def must_race(person, lineup):
    tied = "locked_seat" in person or person.get("stroke_pair")
    limited = lineup["heat"] and "max_races" in person
    return bool((person.get("must_race") or (tied and not limited)) and present(person, lineup))


def race_limits(person, lineup):
    away = person["name"] in lineup["missing"] or not present(person | {"heats": None}, lineup)
    return 0 if away else person.get("min_races", 0), person.get("max_races", 99)


def gender_limits(rules):
    for key in ("mixed", "women", "men") if rules["crew"] == "mixed" else ():
        rules = rules | {key: dict(rules.get(f"{key}_by_size", ())).get(rules["rows"], rules[key])}
    limits = {"female": rules["women"], "male": rules["men"]}
    if rules["crew"] == "mixed" and (rules["mixed"] or not any(limits.values())):
        return {gender: own or rules["mixed"] or USUAL_MIX[rules["rows"]] for gender, own in limits.items()}
    return {gender: own for gender, own in limits.items() if own}


def pairs(lineup, rule):
    """Those kept ``"together"`` or ``"apart"``, of whom both could be in a boat."""
    named = [(person["name"], other) for person in lineup["people"] for other in person.get(rule, ())]

    def could_race(name):
        person = people_of(lineup)[name]
        return any(not objections(person, place, lineup) for place in (*lineup["seats"], *ENDS))

    strokes = [p["name"] for p in lineup["people"] if p.get("stroke_pair") and "max_races" not in p]
    strokes = tuple(filter(could_race, strokes))
    if rule == "together" and len(strokes) == 2:
        named.append(strokes)
    return [pair for pair in named if all(map(could_race, pair))]


def faults(lineup, seating=None, others=()):
    """The hard rules that ``seating`` (by default the lineup's own) breaks. ``others`` are in other boats."""
    seating = places(lineup) if seating is None else seating
    people = people_of(lineup)
    rules = lineup["rules"]
    rows = rows_of(seating)
    aboard = Counter([*seating.values(), *others])
    found = [f"{name} twice" for name, count in aboard.items() if count > 1]
    for place, name in seating.items():
        found += [f"{name} {fault}" for fault in objections(people[name], place, lineup)]
    found += [f"{name} left out" for name in people if must_race(people[name], lineup) and name not in aboard]
    if len(rows) > (rules["paddlers"] or 99):
        found.append("too many paddlers")
    sides = Counter(place[-1] for place in seating)
    if abs(sides["L"] - sides["R"]) > 1:
        found.append("two more on one side")
    genders = Counter(people[name].get("gender") for name in rows)
    for gender, (least, most) in gender_limits(rules).items():
        if genders[gender] < least or genders[gender] + genders[None] > most:
            found.append(gender)
    for name, row in rows.items():
        if people[name].get("stroke_pair") and row > min(rows.values()):
            found.append(f"{name} behind the first row")
    for one, other in pairs(lineup, "together"):
        parted = one in rows and other in rows and abs(rows[one] - rows[other]) > 1
        if parted or (one in seating.values()) != (other in seating.values()):
            found.append(f"{one} without {other}")
    for one, other in pairs(lineup, "apart"):
        if one in rows and other in rows and abs(rows[one] - rows[other]) <= 1:
            found.append(f"{one} near {other}")
    return found


def shape(lineup, seating=None, repaired=False):
    """How many empty seats inside the crew are not allowed, and the whole row that is left empty, if any."""
    seating = places(lineup) if seating is None else seating
    used = sorted(set(rows_of(seating).values()))
    if not used:
        return 0, None
    usable = [seat for seat in lineup["seats"] if seat not in lineup["rules"]["empty"]]
    vacant = Counter(int(seat[:-1]) for seat in usable if seat not in seating)
    inside = [row for row in range(used[0], used[-1]) if vacant[row]]
    empty_rows = [row for row in inside if row not in used and row > used[0] + 1 and not vacant[row + 1]]
    empty_row = max(empty_rows, key=vacant.get, default=None)
    holes = [row for row in inside if row in used[1:]]
    wrong = sum(vacant[row] for row in inside if row != empty_row)
    return wrong - 1 if repaired and holes else wrong, empty_row


def gaps(lineup, seating=None):
    """Left minus right, and front minus back by sums and by moments."""
    seating = places(lineup) if seating is None else seating
    people = people_of(lineup)
    rules = lineup["rules"]
    sideways = 0.0
    sums = 0.0
    moment = arm("drummer", rules) * (rules["drum"] - rules["oar"])
    for place, name in seating.items():
        weight = people[name]["weight"]
        sideways += {"L": 1, "R": -1}.get(place[-1], 0) * weight
        sums += weight * half(place, rules)
        moment += weight * arm(place, rules)
    return sideways, sums, moment / mean_arm(rules)


def arm(place, rules):
    """Rows ahead of the middle."""
    end = rules["rows"] / 2 + 1
    return {"drummer": end, "steer": -end}.get(place) or (rules["rows"] + 1) / 2 - int(place[:-1])


def half(place, rules):
    ahead = arm(place, rules)
    return 0 if ahead == 0 else round(ahead / abs(ahead))


def mean_arm(rules):
    front = [arm(f"{row}L", rules) for row in range(1, rules["rows"] // 2 + 1)]
    return sum(front) / len(front)


def method_for(rules, paddlers):
    """Sums count only where the coach asked for them, and every seat is taken."""
    return "sums" if rules["balance"] == "sums" and paddlers == 2 * rules["rows"] else "moments"


def error(lineup, seating=None):
    seating = places(lineup) if seating is None else seating
    rules = lineup["rules"]
    sideways, sums, moments = gaps(lineup, seating)
    lengthways = sums if method_for(rules, len(rows_of(seating))) == "sums" else moments
    offsets = [sideways, lengthways - rules["trim"]]
    return round(sum(max(0.0, abs(offset) - rules["tolerance"]) for offset in offsets), 4)


def moved(before, after):
    """How many people changed place between two seatings, coming in and going out included."""
    return len({name for _, name in before.items() ^ after.items()})


def strengths(lineup):
    """An unknown strength counts as the middle one."""
    middle = median_high([p["strength"] for p in lineup["people"] if "strength" in p] or [0])
    return {person["name"]: person.get("strength", middle) for person in lineup["people"]}


def strokes_in(lineup, seating):
    """How many of the first row are marked as strokes."""
    rows = rows_of(seating)
    first_row = [name for name, row in rows.items() if row == min(rows.values())]
    return sum(people_of(lineup)[name].get("stroke", False) for name in first_row)


def counts(boats, seatings, before=()):
    """Priorities 2 and 3 for the boats of one heat. ``before`` has their seatings before a repair."""
    people = people_of(boats[0])
    aboard = [name for seating in seatings for name in seating.values()]
    return {
        "no steer": sum("steer" not in seating for seating in seatings),
        "no drummer": sum("drummer" not in seating for seating in seatings),
        "dropped": sum(name not in aboard for seating in before for name in seating.values()),
        "confirmed": -sum(people[name].get("attendance") != "maybe" for name in aboard),
        "aboard": -len(aboard),
    }


def standing(lineup, seating=None, before=None):
    """Priorities 2 to 8 for one boat, in order; lower is better. ``before`` is its seating before a repair."""
    seating = places(lineup) if seating is None else seating
    people = people_of(lineup)
    rows = rows_of(seating)
    holes, empty_row = shape(lineup, seating, repaired=before is not None)
    strokes = -strokes_in(lineup, seating)
    untried = sum("strength" not in people[name] for name in rows)
    strength = -round(sum(map(strengths(lineup).get, rows)), 6)
    if before is None:
        return counts([lineup], [seating]) | {
            "holes": holes,
            "error": error(lineup, seating),
            "strokes": strokes,
            "empty row": empty_row is not None,
            "untried": untried,
            "strength": strength,
        }
    stand_ins = {end: before[end] for end in ENDS if end in before and end not in lineup["rules"]["empty"]}
    return counts([lineup], [seating], [before]) | {
        "holes": holes,
        "error": error(lineup, stand_ins | seating),
        "strokes lost": max(0, strokes_in(lineup, before) + strokes),
        "empty row": empty_row in rows_of(before).values(),
        "moves": moved(before, seating),
        "strokes": strokes,
        "untried": untried,
        "strength": strength,
    }


def first_difference(ours, theirs):
    """The highest priority in which two standings differ, and whether ``ours`` is the worse; or None."""
    for goal, value in ours.items():
        if abs(value - theirs[goal]) > (0.005 if goal == "error" else 0):
            return goal, value > theirs[goal]
    return None


def races(plan):
    return Counter(name for heat in plan["heats"] for boat in heat["boats"] for name in places(boat).values())


def plan_faults(plan):
    found = []
    for heat in plan["heats"]:
        for boat in heat["boats"]:
            others = [name for other in heat["boats"] if other is not boat for name in places(other).values()]
            found += faults(boat, others=others)
    raced = races(plan)
    last = plan["heats"][-1]["boats"][0]
    for person in last["people"]:
        least, most = race_limits(person, last)
        if not least <= raced[person["name"]] <= most:
            found.append(f"{person['name']} has {raced[person['name']]} races")
    return found


def heats_worse_than_before(plan):
    """How many heats have more error than an earlier one whose seatings would be legal there, and as full."""

    def errors(boats):
        return max(map(error, boats)), round(sum(map(error, boats)), 4)

    def repeatable(earlier, boats):
        repeated = [
            boat | {key: old[key] for key in ("seats", *ENDS)}
            for old, boat in zip(earlier, boats, strict=True)
        ]
        day = [{"boats": repeated if heat["boats"] is boats else heat["boats"]} for heat in plan["heats"]]
        own, other = (counts(boats, list(map(places, seated))) for seated in (boats, earlier))
        return own == other and not plan_faults({"heats": day})

    heats = [heat["boats"] for heat in plan["heats"]]
    return sum(
        any(errors(earlier) < errors(boats) and repeatable(earlier, boats) for earlier in heats[:number])
        for number, boats in enumerate(heats)
    )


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
