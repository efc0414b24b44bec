"""What a rule is. Its option, rules-file key, roster column, form field and wording all follow from it.

The command line imports the rules to list its options, so they import the models for their types alone.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto
from typing import TYPE_CHECKING, Any

from dbpartition.coach.rules.values import Tick, Value

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person
    from dbpartition.coach.model.plan import Plan

Fields = dict[str, Any]


class Panel(StrEnum):
    """The groups of options in ``--help``."""

    BOAT = "The boat"
    BALANCE = "Balance"
    HARD = "Hard rules"
    WISHES = "Preferences"
    HEATS = "Heats"
    REGATTA = "Regatta"


@dataclass(frozen=True)
class Option:
    """An option of ``seat``, ``repair`` and ``heats``, a key of a rules file and a field of ``Instructions``.

    With ``for_all``, the name ``all`` stands for everyone whom the rule's ``among_all`` takes.
    """

    key: str
    metavar: str
    help: str
    panel: Panel
    for_all: bool = False
    by_size: bool = False
    """It may be given for each size of boat, as in ``small=4-6``."""

    @property
    def flag(self) -> str:
        return f"--{self.key.replace('_', '-')}"

    @property
    def is_table(self) -> bool:
        """It gives a value for each of several names."""
        return self.metavar.startswith("NAME=")

    @property
    def is_flag(self) -> bool:
        """It takes no value on the command line, and true or false in a rules file."""
        return not self.metavar

    @property
    def is_list(self) -> bool:
        return self.metavar in ("NAME", "SEAT")


class Column(Enum):
    """A roster's column, headed by the name of the rule's field or by its synonyms in the vocabulary."""

    STRICT = auto()
    """A cell that cannot be read stops the reading, since a boat would break the rule."""
    LENIENT = auto()
    """A cell that cannot be read gets a note."""


@dataclass(frozen=True)
class Control:
    """A field in the editor's form for a person or for the boat. ``folded`` ones lie under "more"."""

    label: str
    hint: str = ""
    folded: bool = False
    wide: bool = False


class Firmness(IntEnum):
    """How hard a rule is to give up. The fix for a conflict is sought among the softest first."""

    DUTY = auto()
    SPACE = auto()
    LIMIT = auto()
    EVENT = auto()
    FACT = auto()


@dataclass(frozen=True)
class Change:
    """New values for the person ``name``, or else the boat. Any rule's ``fields`` beat what one ``implies``."""

    name: str | None
    fields: Fields = field(default_factory=dict)
    implies: Fields = field(default_factory=dict)


@dataclass(frozen=True)
class Out:
    """Why someone cannot be in a boat: ``words`` follow their name, and ``label`` heads a list."""

    words: str
    label: str

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Demand:
    """A hard rule in force, for the person ``name`` or else the boat, and the fields that would lift it."""

    words: str
    fix: str
    lifted: Fields
    name: str | None = None

    @property
    def text(self) -> str:
        return f"{self.name} {self.words}" if self.name else self.words


@dataclass(frozen=True)
class Broken:
    """A sentence without weights, and the place that it is about, if there is one."""

    text: str
    place: str | None = None
    heat: int | None = None
    boat: int | None = None


class Rule:
    """A rule overrides what applies to it, and says nothing on the rest."""

    field = ""
    """Where the value is kept."""
    of_one_crew = False
    """In a regatta, a change holds for the crew of the race where it is made, and not for the others."""
    value: Value = Tick()
    option: Option | None = None
    control: Control | None = None
    firmness = Firmness.FACT

    # Parsing

    def changes(self, given: Any, lineup: Lineup) -> Iterator[Change]:
        """What the option asks for. ``given`` is its text, list or table, and names are as typed."""
        yield from ()

    def among_all(self, lineup: Lineup, person: Person) -> bool:
        """Whether ``all`` stands for someone."""
        return False

    def reconcile(self, changes: Sequence[Change], lineup: Lineup, boats: int) -> Iterator[Change]:
        """Refuse or add to what all the options ask for together. Here names are in full."""
        yield from ()

    def fields(self, value: Any) -> Fields:
        """How a parsed value is kept."""
        return {self.field: value}

    def current(self, subject: Any) -> Any:
        """The reverse of ``fields``, for a person or a boat."""
        return getattr(subject, self.field)

    # Checking

    def absence(self, lineup: Lineup, person: Person) -> Out | None:
        """Why someone is not there. Their locks and duties lapse."""
        return None

    def exclusion(self, lineup: Lineup, person: Person) -> Out | None:
        """Why someone who is there cannot be in the boat."""
        return None

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        """Why someone cannot take a place, as words to follow their name."""
        return None

    def pairs(self, lineup: Lineup) -> list[tuple[str, str]]:
        """Each two people whose seats this rule ties together. The planner then tells their seats apart."""
        return []

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        """What is wrong with a boat as a whole."""
        yield from ()

    def broken_in_day(self, plan: Plan) -> Iterator[Broken]:
        yield from ()


class PersonRule(Rule):
    """Its ``field`` is one of ``Person``."""

    column: Column | None = None

    def changes(self, given: Any, lineup: Lineup) -> Iterator[Change]:
        if isinstance(given, dict):
            for name, text in given.items():
                yield Change(name, self.fields(self.value.parse(text, lineup.unit, name)))
        else:
            for name in given:
                yield Change(name, self.fields(True))

    def remark(self, person: Person) -> str | None:
        """A few words for a list of people, if the rule holds for this one."""
        return None

    def demand(self, person: Person, boat: BoatRules) -> Demand | None:
        """The rule as a conflict names it, if it is hard and holds for this person."""
        return None

    def compels(self, lineup: Lineup, person: Person) -> bool:
        """Whether someone who is there must be aboard."""
        return False


class BoatRule(Rule):
    """Its ``field`` is one of ``BoatRules``."""

    def changes(self, given: Any, lineup: Lineup) -> Iterator[Change]:
        yield Change(None, self.fields(self.value.parse(given, lineup.unit)))

    def bears_on(self, lineup: Lineup) -> bool:
        """Whether a form for this boat has any reason to offer the rule."""
        return True

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        """The rule as a conflict names it, if it is hard and in force."""
        yield from ()
