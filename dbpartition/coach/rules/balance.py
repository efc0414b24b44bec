"""How the boat should sit. These are targets: missing one breaks no rule."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dbpartition.coach.rules.rule import (
    BoatRule,
    Control,
    Fields,
    Option,
    Panel,
)
from dbpartition.coach.rules.values import Choice, Quantity

if TYPE_CHECKING:
    pass


if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup

EMPTY_SEATS_FOR_MOMENTS = 2


class Trim(BoatRule):
    field = "trim"
    value = Quantity("trim")
    option = Option(
        "trim",
        "WEIGHT",
        "How much heavier the bow should be, as in 30lb or -15kg. Level by default.",
        Panel.BALANCE,
    )
    control = Control("Trim", "Above 0 is bow-heavy, below 0 stern-heavy", wide=True)


class Tolerance(BoatRule):
    field = "tolerance"
    value = Quantity("tolerance")
    option = Option(
        "tolerance",
        "WEIGHT",
        "How far off each axis may be: 5 kg (11 lb) by default.",
        Panel.BALANCE,
    )
    control = Control("Tolerance", "When seating")


class Method(BoatRule):
    field = "balance"
    value = Choice({"auto": "Automatic", "sums": "Sums", "moments": "Moments"})
    option = Option(
        "balance",
        "METHOD",
        "sums or moments. By default, moments if two or more seats are empty.",
        Panel.BALANCE,
    )
    control = Control("Front and back by", folded=True)

    def fields(self, value: str) -> Fields:
        return {"balance_by_crew": True} if value == "auto" else {"balance": value, "balance_by_crew": False}

    def current(self, subject: BoatRules) -> str:
        return "auto" if subject.balance_by_crew else subject.balance


def judged(lineup: Lineup, paddlers: int) -> Lineup:
    """The lineup with the method that suits this many paddlers, unless the coach chose one.

    Sums do not see where in its half a short crew sits, which moves the trim more than who sits where.
    """
    rules = lineup.rules
    if not rules.balance_by_crew:
        return lineup
    method = "moments" if 2 * rules.rows - paddlers >= EMPTY_SEATS_FOR_MOMENTS else "sums"
    return lineup.replace(rules=rules.model_copy(update={"balance": method}))


class DrumWeight(BoatRule):
    field = "drum"
    value = Quantity("drum")
    option = Option("drum", "WEIGHT", "The drum, in moments. 14 kg by default.", Panel.BALANCE)
    control = Control("Drum", "In moments", folded=True)


class OarWeight(BoatRule):
    field = "oar"
    value = Quantity("oar")
    option = Option("oar", "WEIGHT", "The steering oar, in moments. 7 kg by default.", Panel.BALANCE)
    control = Control("Oar", "In moments", folded=True)


RULES = (Trim(), Tolerance(), Method(), DrumWeight(), OarWeight())
