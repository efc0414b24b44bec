"""Forms as data, for a host to show. The fields for a person or a boat follow from the rules."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, auto
from typing import Any

from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import MAX_ROWS
from dbpartition.coach.rules.places import RowBoxes
from dbpartition.coach.rules.rule import Control, Fields, Rule
from dbpartition.coach.rules.values import BodyWeight, Choice, Quantity, Tick, parse_count
from dbpartition.core.errors import InputError

MOST_TOGGLES = 4

Answers = dict[str, Any]
Posted = Sequence[Sequence[str]]
"""What a browser sends of a form: a key and a text for each box, tick and chosen option."""


class Widget(Enum):
    TEXT = auto()
    LINES = auto()
    DATE = auto()
    TOGGLE = auto()
    MENU = auto()
    TICK = auto()
    BOXES = auto()


@dataclass(frozen=True)
class Field:
    """``value`` is what the widget shows at first, and ``parse`` makes an answer of what it shows at last."""

    key: str
    label: str
    value: Any
    widget: Widget = Widget.TEXT
    options: dict[Any, str] = field(default_factory=dict)
    parse: Callable[[Any], Any] = lambda shown: shown
    hint: str = ""
    wide: bool = False
    folded: bool = False
    keyboard: str = ""

    def shown(self, texts: Sequence[str]) -> Any:
        """What the widget shows, in the terms of ``value``. A browser names an option by its position."""
        if self.widget in (Widget.TEXT, Widget.LINES, Widget.DATE):
            return texts[0]
        if self.widget is Widget.TICK:
            return bool(texts)
        chosen = [option for position, option in enumerate(self.options) if str(position) in texts]
        if self.widget is Widget.BOXES:
            return chosen
        return chosen[0] if chosen else self.value


@dataclass(frozen=True)
class Button:
    """If ``action`` returns something to wait for, that goes on after the form has closed."""

    label: str
    action: Callable[[Answers], Awaitable[None] | None]
    main: bool = True
    quick: bool = False
    """It stands above the fields, as an answer that needs none of them."""


@dataclass(frozen=True)
class Form:
    """It stays open, with the reason, while its input is bad. ``fold`` heads the folded fields."""

    title: str
    hint: str
    fields: Sequence[Field]
    buttons: Sequence[Button]
    fold: str = ""
    problem: str = ""
    only_changes: bool = False
    """Leave out what was not changed here, since it may have changed in another window."""

    def shown(self, posted: Posted) -> dict[str, Any]:
        return {one.key: one.shown([text for key, text in posted if key == one.key]) for one in self.fields}

    def refused(self, given: Answers, problem: str) -> "Form":
        """To be shown again, with the texts that were typed, when slow work has found them bad."""
        fields = [replace(one, value=_as_shown(one, given[one.key])) for one in self.fields]
        return replace(self, fields=fields, problem=problem)

    def answers(self, shown: dict[str, Any]) -> Answers:
        given = [one for one in self.fields if not self.only_changes or shown[one.key] != one.value]
        return {one.key: one.parse(shown[one.key]) for one in given}


def _as_shown(field: Field, answer: Any) -> Any:
    if answer is None:
        return ""
    return str(answer) if field.widget is Widget.TEXT else answer


def text(key: str, label: str, value: str | None, **more: Any) -> Field:
    return Field(key, label, value or "", parse=str.strip, **more)


def lines(key: str, label: str, value: str, hint: str) -> Field:
    return Field(key, label, value, Widget.LINES, hint=hint, wide=True)


def day(key: str, label: str, value: str) -> Field:
    """A date in ISO form, as a browser's calendar gives it."""

    def parse(shown: str) -> str:
        try:
            return date.fromisoformat(shown).isoformat()
        except ValueError:
            raise InputError("Choose a date.") from None

    return Field(key, label, value, Widget.DATE, parse=parse)


def count(key: str, label: str, value: int | None, what: str, **more: Any) -> Field:
    """A whole number, or nothing."""

    def parse(shown: str) -> int | None:
        return parse_count(shown, what) if shown.strip() else None

    return Field(key, label, "" if value is None else str(value), parse=parse, keyboard="numeric", **more)


def choice(key: str, label: str, options: dict[Any, str], value: Any, **more: Any) -> Field:
    """One of a few. To a widget None is no choice at all, so that option goes by the empty text."""
    return Field(
        key,
        label,
        "" if value is None else value,
        Widget.TOGGLE if len(options) <= MOST_TOGGLES else Widget.MENU,
        {"" if option is None else option: words for option, words in options.items()},
        parse=lambda shown: None if shown == "" else shown,
        **more,
    )


def rule_fields(rules: Sequence[Rule], subject: Person | BoatRules, lineup: Lineup) -> list[Field]:
    """A field for each rule that has a control, with the ticks last."""
    fields = [rule_field(rule, rule.control, subject, lineup) for rule in rules if rule.control]
    return sorted(fields, key=lambda one: one.widget is Widget.TICK)


def rule_changes(rules: Sequence[Rule], answers: Answers) -> Fields:
    """Answers to :func:`rule_fields`, as fields of the person or the boat."""
    changes: Fields = {}
    for rule in rules:
        if rule.control and rule.field in answers:
            changes |= rule.fields(answers[rule.field])
    return changes


def rule_field(rule: Rule, control: Control, subject: Person | BoatRules, lineup: Lineup) -> Field:
    kind = rule.value
    value = rule.current(subject)
    layout: dict[str, Any] = {"hint": control.hint, "wide": control.wide, "folded": control.folded}
    match kind:
        case Tick():
            return Field(rule.field, control.label, value, Widget.TICK, **layout)
        case Choice():
            return choice(rule.field, control.label, kind.labels, value, **layout)
        case RowBoxes():
            return _row_boxes(rule.field, control.label, value, lineup.rules.rows, layout)

    def parse(shown: str) -> Any:
        if not shown.strip() and not isinstance(kind, Quantity):
            return kind.blank
        return kind.parse(shown, lineup.unit, getattr(subject, "name", ""))

    label = f"{control.label} ({lineup.unit})" if isinstance(kind, Quantity | BodyWeight) else control.label
    keyboard = "decimal" if isinstance(kind, BodyWeight) else ""
    return Field(rule.field, label, kind.show(value), parse=parse, keyboard=keyboard, **layout)


def _row_boxes(
    key: str, label: str, rows: tuple[int, ...] | None, last: int, layout: dict[str, Any]
) -> Field:
    """The rows that this boat lacks have no box, and stay as they were."""
    allowed = range(1, MAX_ROWS + 1) if rows is None else rows

    def parse(ticked: list[int]) -> tuple[int, ...] | None:
        chosen = (*ticked, *(row for row in allowed if row > last))
        return None if len(chosen) == MAX_ROWS else chosen

    options = {row: str(row) for row in range(1, last + 1)}
    return Field(
        key, label, [row for row in options if row in allowed], Widget.BOXES, options, parse, **layout
    )
