"""A coach's rules as typed, on the command line or in a small file, and the empty lineup that they make."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from dbpartition.coach import edits
from dbpartition.coach.model.boat import SMALL_ROWS, STANDARD_ROWS, BoatRules, Crew, Method
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.people import MAX_HEATS, Person, Roster
from dbpartition.coach.model.seats import DRUMMER, ENDS, MAX_ROWS, STEER, parse_numbers, parse_seat, row_of
from dbpartition.coach.model.units import DEFAULT_TOLERANCE, Unit, convert, parse_quantity, parse_weight
from dbpartition.coach.storage import first_fault
from dbpartition.core.errors import InputError

MAX_RULES_BYTES = 200_000
DRUM_KG, OAR_KG = 14.0, 7.0

_SIDES = {"l": "left", "r": "right", "e": "either", "both": "either"}

Lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
SideWord = BeforeValidator(lambda value: _SIDES.get(str(value).lower(), str(value).lower()))
Names = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Numbers = str | list[int]


class Instructions(BaseModel):
    """Each field is an option of ``seat`` or ``heats``, and a key of a rules file. Names may be partial."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        alias_generator=lambda name: name.replace("_", "-"),
        populate_by_name=True,
    )

    format: Literal[1] = 1
    boat: str | None = None
    paddlers: int | None = None
    crew: Annotated[Crew, Lower] | None = None
    mixed: str | None = None
    balance: Annotated[Method, Lower] | None = None
    trim: str | None = None
    tolerance: str | None = None
    drum: str | None = None
    oar: str | None = None

    drummer: str | None = None
    steer: str | None = None
    empty: Names = []
    bench: Names = []
    race: Names = []
    rest: Names = []
    unlock: Names = []
    lock: dict[str, str] = {}
    rows: dict[str, Numbers] = {}
    side: dict[str, Annotated[Literal["left", "right", "either", "none"], SideWord]] = {}
    weight: dict[str, str] = {}

    stroke: Names = []
    maybe: Names = []
    prefer_side: dict[str, Annotated[Literal["left", "right"], SideWord]] = {}
    prefer_rows: dict[str, Numbers] = {}

    available: dict[str, Numbers] = {}
    min_races: dict[str, Annotated[int, Field(ge=0)]] = {}
    max_races: dict[str, Annotated[int, Field(ge=0)]] = {}

    @classmethod
    def checked(cls, fields: Any, source: str) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise InputError(f"{source}: {first_fault(error)}.") from None

    def then(self, later: "Instructions") -> Self:
        """These and ``later`` together. Lists and tables add up, and ``later`` wins a single value."""
        fields = dict(self)
        for key, value in later.model_dump(exclude_defaults=True).items():
            if isinstance(value, list):
                value = fields[key] + value
            fields[key] = fields[key] | value if isinstance(value, dict) else value
        return type(self)(**fields)


def read_instructions(path: str | Path) -> Instructions:
    """Read a rules file: TOML if it is named so, and otherwise YAML."""
    import yaml

    class Loader(yaml.BaseLoader):
        """Every value stays text, so that a paddler called No stays a name, and no rule hides another."""

        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
            content = super().construct_mapping(node, deep)
            keys = Counter(key.value.lower().replace("_", "-") for key, _ in node.value)
            if repeated := [key for key, count in keys.items() if count > 1]:
                raise ValueError(f'"{repeated[0]}" is there twice. Put all that belongs to it in one place.')
            return content

    if Path(path).stat().st_size > MAX_RULES_BYTES:
        raise InputError(f"{path} is over {MAX_RULES_BYTES // 1000} kB, which is too large for a rules file.")
    data = Path(path).read_bytes()
    try:
        if Path(path).suffix.lower() == ".toml":
            content = tomllib.loads(data.decode("utf-8-sig"))
        else:
            content = yaml.load(data, Loader) or {}
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} cannot be read as rules: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise InputError(f'{path} cannot be read as rules: write one a line, like "crew: mixed".')
    if str(content.pop("format", 1)) != "1":
        raise InputError(f"{path} has a later format than this version reads: upgrade.")
    return Instructions.checked(
        {key.lower(): value for key, value in content.items() if value != ""}, str(path)
    )


def empty_lineup(roster: Roster, instructions: Instructions | None = None, boats: int = 1) -> Lineup:
    """The roster's people under these rules, with nobody seated.

    Unless the rules name a boat, it is the small one if ``boats`` of those hold every paddler.
    """
    instructions = instructions or Instructions()
    lineup = instructed(_blank(roster, instructions, STANDARD_ROWS), instructions, boats=boats)
    if instructions.boat is None and _fits_small_boats(lineup, boats):
        return edits.update_rules(lineup, rows=SMALL_ROWS)
    return lineup


def charted_lineup(
    roster: Roster, instructions: Instructions | None = None, heat: int | None = None
) -> Lineup:
    """The people of a seat chart where it has them. The others are on the bench, or in its other boats."""
    instructions = instructions or Instructions()
    seating: Seating = {}
    for person in roster.people:
        if person.seat and seating.setdefault(person.seat, person.name) != person.name:
            raise InputError(f"{seating[person.seat]} and {person.name} are both at {person.seat}.")
    last = max((row_of(place) for place in seating if place not in ENDS), default=0)
    if not last:
        raise InputError(
            f"{roster.reading.source} gives nobody a seat. Repair starts from a seat chart or a saved "
            "lineup: make one with seat --out."
        )
    rows = SMALL_ROWS if last <= SMALL_ROWS else max(last, STANDARD_ROWS)
    lineup = instructed(_blank(roster, instructions, rows), instructions)
    if last > lineup.rules.rows:
        raise InputError(f"The chart uses row {last}, and the boat has {lineup.rules.rows} rows.")
    lineup = lineup.reseated(seating, heat=heat, elsewhere=roster.reading.elsewhere)
    for place, ability in ((DRUMMER, "can_drum"), (STEER, "can_steer")):
        if place in seating:
            lineup = edits.update_person(lineup, seating[place], 1, **{ability: True})
    return lineup


def instructed(saved: edits.Saved, instructions: Instructions, heat: int = 1, boats: int = 1) -> edits.Saved:
    """Apply rules to a lineup, or to a plan from ``heat`` on. They replace what its people's columns said."""
    lineup = edits.lineup_at(saved, heat)
    people = lineup.by_name
    changes: dict[str, dict[str, Any]] = {}
    for typed, fields in _about_people(instructions, lineup):
        person = people.get(typed) or lineup.find(typed)
        if (fields.get("must_race") or fields.get("locked_seat")) and not person.available:
            raise InputError(f"{person.name} {lineup.why_absent(person)}, and cannot be made to race.")
        known = changes.setdefault(person.name, {})
        if (
            known.get("locked_seat")
            and fields.get("locked_seat", known["locked_seat"]) != known["locked_seat"]
        ):
            raise InputError(
                f"{person.name} is locked to {known['locked_seat']} and to {fields['locked_seat']}."
            )
        known.update(fields)
    taken = {fields.get("locked_seat") for fields in changes.values()} - {None}
    if boats == 1 and not lineup.elsewhere:
        for person in lineup.people:
            if person.locked_seat in taken:
                changes.setdefault(person.name, {}).setdefault("locked_seat", None)
    if changes:
        saved = edits.update_people(saved, changes, heat)
    rules = _about_boat(instructions, lineup)
    return edits.update_rules(saved, heat, **rules) if rules else saved


def _about_people(given: Instructions, lineup: Lineup) -> Iterator[tuple[str, dict[str, Any]]]:
    """Later changes win, so resting someone lifts a lock in the roster, but not one given beside it."""
    free = {"locked_seat": None, "must_race": False}
    yield from ((name, free) for name in (*given.unlock, *given.bench))
    yield from ((name, {"must_rest": False}) for name in (*given.race, *given.lock))
    yield from ((name, free | {"must_rest": True, "min_races": None}) for name in given.rest)
    yield from ((name, {"must_race": True}) for name in given.race)
    yield from ((name, {"stroke": True}) for name in given.stroke)
    yield from ((name, {"attendance": "maybe"}) for name in given.maybe if lineup.find(name).available)
    ends = [(name, place) for name, place in ((given.drummer, DRUMMER), (given.steer, STEER)) if name]
    for name, seat in (*given.lock.items(), *ends):
        yield name, {"locked_seat": parse_seat(seat)}
    for name, side in given.side.items():
        yield name, {"side": side, "side_given": True}
    for name, weight in given.weight.items():
        yield name, {"weight": parse_weight(weight, lineup.unit, name)}
    yield from ((name, {"preferred_side": side}) for name, side in given.prefer_side.items())
    yield from ((name, {"allowed_rows": _numbers(rows)}) for name, rows in given.rows.items())
    yield from ((name, {"preferred_rows": _numbers(rows)}) for name, rows in given.prefer_rows.items())
    yield from (
        (name, {"heats": _numbers(heats, "heats", MAX_HEATS)}) for name, heats in given.available.items()
    )
    for field, limits in (("min_races", given.min_races), ("max_races", given.max_races)):
        everyone = [p.name for p in lineup.people if p.can_paddle and not lineup.why_out(p)]
        for name, limit in sorted(limits.items(), key=lambda item: item[0] != "all"):
            yield from ((one, {field: limit}) for one in (everyone if name == "all" else [name]))


def _about_boat(given: Instructions, lineup: Lineup) -> dict[str, Any]:
    rules = given.model_dump(include={"paddlers", "crew", "balance"}, exclude_none=True)
    for field, text in given.model_dump(
        include={"trim", "tolerance", "drum", "oar"}, exclude_none=True
    ).items():
        rules[field] = parse_quantity(text, lineup.unit, field)
    if given.boat is not None:
        rules["rows"] = _rows(given.boat)
    if given.mixed is not None:
        if not (limits := re.fullmatch(r"\s*(\d{1,2})\s*(?:-|–|to)\s*(\d{1,2})\s*", given.mixed)):
            raise InputError(
                f'The limits "{given.mixed}" of a mixed crew are not a range: write it like 8-10.'
            )
        rules |= {"crew": given.crew or "mixed", "mixed": (int(limits[1]), int(limits[2]))}
    if given.empty:
        rules["empty"] = tuple(dict.fromkeys((*lineup.rules.empty, *map(parse_seat, given.empty))))
    if given.bench:
        rules["bench"] = tuple(
            dict.fromkeys((*lineup.rules.bench, *(lineup.find(n).name for n in given.bench)))
        )
    return rules


def _rows(boat: str) -> int:
    word = boat.strip().lower()
    if rows := re.fullmatch(r"(\d{1,2})[\s-]*rows?", word):
        return int(rows[1])
    if word not in (named := {"standard": STANDARD_ROWS, "small": SMALL_ROWS}):
        raise InputError(
            f'The boat "{boat}" is not known: use standard, small, or a length such as "6 rows".'
        )
    return named[word]


def _numbers(given: Numbers, what: str = "rows", most: int = MAX_ROWS) -> tuple[int, ...]:
    return parse_numbers(given if isinstance(given, str) else ",".join(map(str, given)), what, most)


def _blank(roster: Roster, instructions: Instructions, rows: int) -> Lineup:
    if roster.unit is None or not (instructions.weight or any(person.weight for person in roster.people)):
        raise InputError(
            f"{roster.reading.source}: the weights are missing, and a boat cannot be balanced without them. "
            'Add a column "weight (kg)" or "weight (lb)", or name the column with --column weight=HEADING.'
        )
    unit: Unit = roster.unit
    drum, oar = (round(convert(kilos, "kg", unit)) for kilos in (DRUM_KG, OAR_KG))
    rules = BoatRules(rows=rows, tolerance=DEFAULT_TOLERANCE[unit], drum=drum, oar=oar)
    people = tuple(person.model_copy(update={"seat": None}) for person in roster.people)
    return Lineup(unit=unit, seats=dict.fromkeys(rules.seats), rules=rules, people=people)


def _fits_small_boats(lineup: Lineup, boats: int) -> bool:
    rules = lineup.rules
    racing = [p for p in lineup.people if not lineup.why_out(p) and p.name not in rules.bench]
    named = [*rules.empty, *(person.locked_seat for person in racing if person.locked_seat)]
    if any(place not in ENDS and row_of(place) > SMALL_ROWS for place in named):
        return False

    def able(people: list[Person], *ends: str) -> int:
        return sum(any(end in lineup.places_for(person) for end in ends) for person in people)

    def at_ends(people: list[Person]) -> int:
        return min(able(people, *ENDS), sum(min(boats, able(people, end)) for end in ENDS))

    ashore = [person for person in racing if set(lineup.places_for(person)) <= set(ENDS)]
    borrowed = at_ends(racing) - at_ends(ashore)
    return len(racing) - len(ashore) - borrowed <= 2 * SMALL_ROWS * boats
