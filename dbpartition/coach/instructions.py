"""A coach's rules as typed, on the command line or in a small file, and the empty lineup that they make."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, create_model

from dbpartition.coach import edits
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.model.problems import first_fault
from dbpartition.coach.model.seats import DRUMMER, ENDS, MAX_ROWS, SMALL_ROWS, STANDARD_ROWS, STEER, row_of
from dbpartition.coach.model.units import DEFAULT_TOLERANCE, Unit, convert
from dbpartition.coach.rules import RULES, may_paddle, places_for, why_out
from dbpartition.coach.rules.crew import range_texts
from dbpartition.coach.rules.rule import Change, Fields, Option
from dbpartition.coach.rules.values import Choice, Count, Numbers, Value
from dbpartition.core.errors import InputError

MAX_RULES_BYTES = 200_000
DRUM_KG = 14.0
OAR_KG = 7.0


def _written(value: Value) -> Any:
    """The type in which one value is written. Text is parsed later, when the roster's unit is known."""
    match value:
        case Choice() if words := tuple(word for word in value.labels if isinstance(word, str)):
            return Annotated[Literal[words], BeforeValidator(value.tidy)]
        case Count():
            return Annotated[int, Field(ge=value.least)]
        case Numbers():
            return str | list[int]
    return str


def _field(option: Option, value: Value) -> tuple[Any, Any]:
    """The type and the default of an option's field."""
    written = bool if option.is_flag else _written(value)
    if option.by_size:
        return Annotated[dict[str, str], BeforeValidator(range_texts)], {}
    if option.is_table:
        return dict[str, written], {}  # type: ignore[valid-type]
    if option.is_list:
        return Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)], []
    return written | None, None


_FIELDS: dict[str, Any] = {rule.option.key: _field(rule.option, rule.value) for rule in RULES if rule.option}
_CONFIG = ConfigDict(
    frozen=True,
    extra="forbid",
    coerce_numbers_to_str=True,
    alias_generator=lambda name: name.replace("_", "-"),
    populate_by_name=True,
)
_Options: Any = create_model("_Options", __config__=_CONFIG, format=(Literal[1], 1), **_FIELDS)


class Instructions(_Options):
    """Each field is an option of ``seat`` or ``heats``, and a key of a rules file. Names may be partial."""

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
    if instructions.boat is None and fits_small_boats(lineup, boats):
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
    if last > MAX_ROWS:
        raise InputError(
            f"The chart uses row {last}, and only `balance` takes a boat of more than {MAX_ROWS} rows."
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
    changes = list(_changes(instructions, lineup))
    changes += [added for rule in RULES for added in rule.reconcile(changes, lineup, boats)]
    fields: dict[str | None, Fields] = defaultdict(dict)
    for change in changes:
        fields[change.name] |= change.implies
    for change in changes:
        fields[change.name] |= change.fields
    if of_people := {name: changed for name, changed in fields.items() if name}:
        saved = edits.update_people(saved, of_people, heat)
    return edits.update_rules(saved, heat, **fields[None]) if fields[None] else saved


def _changes(instructions: Instructions, lineup: Lineup) -> Iterator[Change]:
    """What each option asks for, with names in full."""
    people = lineup.by_name
    for rule in RULES:
        if rule.option is None or (given := getattr(instructions, rule.option.key)) in (None, [], {}):
            continue
        if rule.option.for_all and "all" in given:
            everyone = [person.name for person in lineup.people if rule.among_all(lineup, person)]
            given = _with_everyone(given, everyone)
        for change in rule.changes(given, lineup):
            if change.name is None or change.name in people:
                yield change
            else:
                yield replace(change, name=lineup.find(change.name).name)


def _with_everyone(given: list[str] | dict[str, Any], everyone: list[str]) -> list[str] | dict[str, Any]:
    """Return an option's list or table with ``everyone`` in place of ``all``. A value for a name comes first."""
    if isinstance(given, list):
        return [*everyone, *(name for name in given if name != "all")]
    named = {name: value for name, value in given.items() if name != "all"}
    return dict.fromkeys(everyone, given["all"]) | named


def _blank(roster: Roster, instructions: Instructions, rows: int) -> Lineup:
    if roster.unit is None or not (instructions.weight or any(person.weight for person in roster.people)):
        raise InputError(
            f"{roster.reading.source}: the weights are missing, and a boat cannot be balanced without them. "
            'Add a column "weight (kg)" or "weight (lb)", or name the column with --column weight=HEADING. '
            "If they are in another file, name that with --roster."
        )
    return blank_lineup(roster.people, roster.unit, rows)


def blank_lineup(people: Iterable[Person], unit: Unit, rows: int = STANDARD_ROWS) -> Lineup:
    """Any people, with weights or without, beside a boat that has the default rules."""
    rules = BoatRules(
        rows=rows,
        tolerance=DEFAULT_TOLERANCE[unit],
        drum=round(convert(DRUM_KG, "kg", unit)),
        oar=round(convert(OAR_KG, "kg", unit)),
        exempt_ends=False,
    )
    unseated = tuple(person.replace(seat=None) for person in people)
    return Lineup(unit=unit, seats=dict.fromkeys(rules.seats), rules=rules, people=unseated)


def fits_small_boats(lineup: Lineup, boats: int) -> bool:
    """Whether so many small boats hold every paddler who can race, and no rule names a row that they lack."""
    rules = lineup.rules
    racing = [p for p in lineup.people if not why_out(lineup, p) and p.name not in rules.bench]
    named = [*rules.empty, *(person.locked_seat for person in racing if person.locked_seat)]
    if any(place not in ENDS and row_of(place) > SMALL_ROWS for place in named):
        return False

    def able(people: list[Person], *ends: str) -> int:
        return sum(any(end in places_for(lineup, person) for end in ends) for person in people)

    def at_ends(people: list[Person]) -> int:
        return min(able(people, *ENDS), sum(min(boats, able(people, end)) for end in ENDS))

    ashore = [person for person in racing if not may_paddle(lineup, person)]
    borrowed = at_ends(racing) - at_ends(ashore)
    return len(racing) - len(ashore) - borrowed <= 2 * SMALL_ROWS * boats
