"""Who may enter a race of a regatta, and who drums at practice."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.seats import DRUMMER, ENDS, STANDARD_ROWS
from dbpartition.coach.model.units import Unit
from dbpartition.coach.rules.boat import boat_name
from dbpartition.coach.rules.rule import (
    BoatRule,
    Control,
    Demand,
    Firmness,
    Option,
    Out,
    Panel,
    PersonRule,
    Rule,
)
from dbpartition.coach.rules.values import Value

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person
    from dbpartition.coach.model.race import Listing

NO_RACES_LEFT = Out("has more races than their limit", "at their limit of races")
SHARE = "let the crews share paddlers, if the event allows it"


def in_squad(person: Person, squad: str) -> bool:
    return name_key(squad) in map(name_key, person.squads)


def entry_line(boat: BoatRules) -> str:
    """What a race is for, as in ``"women, 40+, small boat"``."""
    size = "" if boat.rows == STANDARD_ROWS else boat_name(boat.rows).replace("small", "small boat")
    return ", ".join(filter(None, [boat.crew, boat.age, size, boat.squad and f"squad {boat.squad}"]))


def race_line(boat: BoatRules, race: Listing | None) -> str:
    """The same, with the organiser's number, lane and distance where they are known."""
    return "; ".join(filter(None, [entry_line(boat), race.listing if race else ""]))


class Squad(BoatRule):
    field = "squad"
    of_one_crew = True
    firmness = Firmness.LIMIT

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        if boat.squad and place not in ENDS and not in_squad(person, boat.squad):
            return f"is not in the squad {boat.squad}"
        return None

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if boat.squad:
            words = f"only the squad {boat.squad} paddles"
            yield Demand(words, f"add people to the squad {boat.squad}", self.fields(None))


class Age(BoatRule):
    field = "age"
    of_one_crew = True
    firmness = Firmness.EVENT

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        if boat.age and (boat.age_ends or place not in ENDS) and boat.age not in person.age_classes:
            return f"is not known to be {boat.age}"
        return None

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if boat.age:
            yield Demand(f"the crew is {boat.age}", "enter another age class", self.fields(None))


class AgeAtEnds(BoatRule):
    field = "age_ends"
    option = Option("age_ends", "", "Hold drummer and steer to a race's age class too.", Panel.REGATTA)


class SharePaddlers(BoatRule):
    """Without it, two crews of one ``Lineup.division`` have no paddler in common, all day."""

    field = "share_paddlers"
    option = Option("share_paddlers", "", "Let two teams of one class share paddlers.", Panel.REGATTA)
    control = Control("Two teams of one class may share paddlers", folded=True, wide=True)
    firmness = Firmness.EVENT

    def bears_on(self, lineup: Lineup) -> bool:
        return bool(lineup.race and lineup.race.team_is_named)

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if not boat.share_paddlers:
            yield Demand("two crews of one class share no paddler", SHARE, self.fields(True))


def other_crew(lineup: Lineup, person: Person) -> str | None:
    """Why someone may have no seat in a race, though they may drum or steer, as words to follow their name."""
    if person.name in lineup.pledged and lineup.division:
        return f"also paddles for {lineup.pledged[person.name]}, and two crews of one class share no paddler"
    return None


class Labels(Value):
    """Several names, with commas between them."""

    blank = ()

    def parse(self, text: str, unit: Unit, name: str = "") -> tuple[str, ...]:
        words = [word.strip() for word in re.split("[,;]", text)]
        return tuple(self.tidy(word) for word in words if word.lower() not in ("", "none"))

    def tidy(self, word: str) -> str:
        return word

    def show(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


class AgeClasses(Labels):
    def tidy(self, word: str) -> str:
        return str(parse_age_class(word))


class InSquads(PersonRule):
    field = "squads"
    value = Labels()
    option = Option(
        "squads", "NAME=SQUADS", 'All of someone\'s squads, as in "Ada=Mixed, Open".', Panel.REGATTA
    )
    control = Control("Squads", "As in Mixed, Open", folded=True)

    def remark(self, person: Person) -> str | None:
        return f"in {listed(person.squads)}" if person.squads else None


class InAgeClasses(PersonRule):
    field = "age_classes"
    value = AgeClasses()
    option = Option(
        "age_classes", "NAME=CLASSES", 'All of someone\'s age classes, as in "Ada=40+, 50+".', Panel.REGATTA
    )
    control = Control("Age classes", "As in 40+, 50+", folded=True)

    def remark(self, person: Person) -> str | None:
        return listed(person.age_classes) or None


class Busy(Rule):
    """What the day's other races leave of someone. A plan works that out for each of its boats."""

    def exclusion(self, lineup: Lineup, person: Person) -> Out | None:
        if person.name not in lineup.busy:
            return None
        if race := lineup.busy[person.name]:
            return Out(f"also races in {race}, which starts too close to this one", f"racing in {race}")
        return NO_RACES_LEFT


class PaddlersPaddle(BoatRule):
    """Whoever is named as the drummer has not been made to drum."""

    field = "paddlers_drum"

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        if place == DRUMMER and person.can_paddle and not (boat.paddlers_drum or person.locked_seat):
            return "can paddle, and so does not drum at practice"
        return None


SHARING = SharePaddlers()
RULES = (Squad(), Age(), AgeAtEnds(), SHARING, InSquads(), InAgeClasses(), Busy(), PaddlersPaddle())
