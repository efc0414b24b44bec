"""How the boat should sit. These are targets: missing one breaks no rule."""

from dbpartition.coach.rules.rule import BoatRule, Control, Option, Panel
from dbpartition.coach.rules.values import Choice, Quantity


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
    control = Control("Tolerance", "Wider moves fewer in a repair")


class Method(BoatRule):
    field = "balance"
    value = Choice({"moments": "Moments", "sums": "Sums"}, {"auto": "moments"})
    option = Option(
        "balance",
        "METHOD",
        "moments, the default; or sums, which holds only while every seat is taken.",
        Panel.BALANCE,
    )
    control = Control("Front and back by", "Sums hold only in a full boat", folded=True)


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
