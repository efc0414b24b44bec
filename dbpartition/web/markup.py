"""Parts of the page that are drawn from templates, which escape everything that they are given."""

from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from nicegui import ui

from dbpartition.coach.calls import call_lines
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.trim import Balance
from dbpartition.coach.model.units import format_weight
from dbpartition.coach.roster import report
from dbpartition.web.wording import for_editor

MOST_SHOWN = 80
"""A longer list of people is cut short, and gets a search box."""


@dataclass(frozen=True)
class Gauge:
    """``needle`` and ``band`` are percentages of the track, whose middle is the target."""

    ends: tuple[str, str]
    reading: str
    target: str
    needle: float
    band: float
    good: bool


def gauges(lineup: Lineup, balance: Balance | None = None) -> list[Gauge]:
    """For the lineup as it is, or at another ``balance``."""
    balance, rules, unit = balance or lineup.balance, lineup.rules, lineup.unit

    def leaning(gap: float, ends: tuple[str, str]) -> str:
        return f"{ends[gap < 0]} +{format_weight(abs(gap), unit)}" if round(gap, 2) else "Level"

    def swing(offset: float) -> float:
        """Fine near the target, and never off the end."""
        return round(50 * offset / (abs(offset) + max(3 * rules.tolerance, 4)), 2)

    def gauge(ends: tuple[str, str], gap: float, target: float, error: float) -> Gauge:
        side = f"{ends[target < 0].lower()} +{round(abs(target), 1):g}" if target else "level"
        aim = f"{side} ± {round(rules.tolerance, 2):g}"
        return Gauge(
            ends, leaning(gap, ends), aim, 50 - swing(gap - target), 2 * swing(rules.tolerance), not error
        )

    return [
        gauge(("Left", "Right"), balance.left_right, 0, balance.left_right_error),
        gauge(("Bow", "Stern"), balance.trim(rules.balance), rules.trim, balance.front_back_error),
    ]


def remarks(person: Person, rows: int) -> list[str]:
    """What the ``roster`` command says of someone, without the rows that this boat lacks."""
    allowed = person.allowed_rows and tuple(row for row in person.allowed_rows if row <= rows)
    return report.remarks(person.model_copy(update={"allowed_rows": allowed}))


def matching(names: list[str], search: str | None) -> list[str]:
    key = name_key(search or "")
    return [name for name in names if key in name_key(name)]


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(gauges=gauges, call_lines=call_lines, remarks=remarks, most_shown=MOST_SHOWN)
_TEMPLATES.filters.update(weight=format_weight, listed=listed, advice=for_editor)


class Region(ui.element, component="static/region.js"):
    def __init__(self, template: str) -> None:
        super().__init__()
        self.template = _TEMPLATES.get_template(f"{template}.html.jinja")
        self.classes(f"region-{template}")

    def draw(self, **values: Any) -> None:
        if (html := self.template.render(values).strip()) != self.props.get("html"):
            self.props["html"] = html
