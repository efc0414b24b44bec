"""Every hint, with its words for the command line. The editor's are in ``editor/wording.py``."""

from dataclasses import dataclass

from dbpartition.coach.model.problems import Hint
from dbpartition.coach.model.questions import Answer


@dataclass(frozen=True)
class AddWeight(Hint):
    name: str

    def __str__(self) -> str:
        return f'Add it to the roster, or give it as in --weight "{self.name}=WEIGHT".'


@dataclass(frozen=True)
class GiveWeight(Hint):
    name: str

    def __str__(self) -> str:
        return f'give it, as in --weight "{self.name}=WEIGHT".'


@dataclass(frozen=True)
class ExemptEnds(Hint):
    def __str__(self) -> str:
        return "If the event allows it, add --exempt-ends."


@dataclass(frozen=True)
class JoinRoster(Hint):
    def __str__(self) -> str:
        return "Fill it in, or join the chart to a roster with --roster."


@dataclass(frozen=True)
class UseRepair(Hint):
    def __str__(self) -> str:
        return "To replace them, use `dbpartition repair`."


@dataclass(frozen=True)
class UseExactAgent(Hint):
    def __str__(self) -> str:
        return "Use --agent exact."


@dataclass(frozen=True)
class GiveFont(Hint):
    def __str__(self) -> str:
        return "Give a font that has it with --font."


@dataclass(frozen=True)
class GiveRoster(Hint):
    def __str__(self) -> str:
        return "Name it with --roster FILE."


@dataclass(frozen=True)
class NameBirthColumn(Hint):
    def __str__(self) -> str:
        return 'Add one headed "date of birth", or name it with --born HEADING.'


@dataclass(frozen=True)
class NameMembers(Hint):
    """Who is in a ``group``, which is one of the ``"squads"`` or the ``"age-classes"``."""

    option: str
    group: str

    def __str__(self) -> str:
        return f'Say who is, with --{self.option} "NAME={self.group}" for each.'


@dataclass(frozen=True)
class UseTrial(Hint):
    """Another column of results that could be the one in use."""

    measure: str
    heading: str

    def __str__(self) -> str:
        return (
            f"For another, add as in {Answer(self.heading, 'columns', (f'{self.measure}={self.heading}',))}."
        )


@dataclass(frozen=True)
class SaveOne(Hint):
    def __str__(self) -> str:
        return "make one with seat --out or heats --out."


@dataclass(frozen=True)
class NameForEnd(Hint):
    """``end`` is ``"drummer"`` or ``"steer"``, and ``name`` is an example."""

    end: str
    name: str

    def __str__(self) -> str:
        return f'Name one, as in --{self.end} "{self.name}".'


@dataclass(frozen=True)
class SitOut(Hint):
    """Some people miss one heat of a plan. ``others`` holds each name, and the heats left to them as text."""

    heat: int
    others: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        options = (
            f'--available "{name}={heats}"' if heats else f'--rest "{name}"' for name, heats in self.others
        )
        return f"Use repair --heat {self.heat} {' '.join(options)}."


@dataclass(frozen=True)
class Concede(Hint):
    """How to take the planner's advice, whose fields these are. ``heat`` is None for the same command."""

    kind: str
    names: tuple[str, ...]
    side: str | None
    heat: int | None

    def __str__(self) -> str:
        options = " ".join(dict.fromkeys(map(self._option, self.names)))
        if self.heat:
            return f"Use repair --heat {self.heat} {options}."
        return f"Add {options}, and drop the --bench." if self.kind == "reserve" else f"Add {options}."

    def _option(self, name: str) -> str:
        match self.kind:
            case "cross":
                return f'--side "{name}={self.side}"'
            case "drum":
                return f'--drummer "{name}"'
            case "steer":
                return f'--steer "{name}"'
            case "no drummer":
                return "--empty drummer"
            case "replace":
                return f'--rest "{name}"'
            case "exempt":
                return "--exempt-ends"
        return f'--race "{name}"'
