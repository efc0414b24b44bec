"""One event of the coach's, with the club as that event knows it."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    field_serializer,
    model_validator,
)

from dbpartition.coach import members, migrations, storage
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.people import Person, Reading
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.model.units import Unit
from dbpartition.editor.uploads import Upload

MOST_FILES = 50

Renamed = tuple[tuple[str, str | None], ...]
"""Each change of a name so far, to None for someone who was removed."""


def _read(content: Any) -> Plan:
    return content if isinstance(content, Plan) else as_plan(storage.from_dict(content))


def _written(plan: Plan) -> dict[str, Any]:
    return plan.saved.model_dump(mode="json", round_trip=True)


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, populate_by_name=True)

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Sheet(_Frozen):
    """The club's spreadsheet as it was last read. What a newer one says otherwise is what has changed."""

    source: str = ""
    digest: str = ""
    settings: Settings = Settings()
    meanings: tuple[str, ...] = Field(default=(), description="of its columns")
    keys: tuple[str, ...] = Field(default=(), description="the fields of a person that it gave")
    people: dict[str, Person] = Field(default={}, description="by their names in the editor")

    @field_serializer("people")
    def _brief(self, people: dict[str, Person]) -> dict[str, Any]:
        return {name: person.model_dump(exclude_defaults=True) for name, person in people.items()}


class Club(_Frozen):
    """What the events of one club share, besides their people."""

    id: str = ""
    sheet: Sheet = Sheet()
    renamed: Renamed = ()
    files: dict[str, str] = Field(
        default={}, description="the digests of those that were opened last, by their keys"
    )


class Document(_Frozen):
    id: str = ""
    made: str = Field(default="", description="the local time, in ISO form")
    plan: Annotated[Plan, PlainValidator(_read), PlainSerializer(_written), Field(alias="saved")]
    club: Club = Club()
    reading: Reading
    digest: str = Field(description="of the file that was opened, which is not kept: it may hold contacts")
    origin: str = Field(default="", description="the digest of the plan or the chart that gave the seats")
    title: str = ""
    heat: int = Field(default=0, description="the one that was changed last")
    changes: tuple[str, ...] = Field(default=(), description="what was last changed for the coach, in words")
    arrivals: tuple[str, ...] = Field(default=(), description="who came after the boats were seated")
    fleet: str = Field(default="", description="the boats for a practice, as they were typed")
    heard: dict[str, dict[str, str]] = Field(
        default={},
        description="for each field that holds for one event, what the sheet last said here of each name",
    )
    answered_as: Settings = Field(default=Settings(), description="how the sheet was read for its answers")
    received: dict[str, dict[str, Any]] | None = Field(
        default=None, description="for a plan from a file: the facts that it gave of each person"
    )
    over: bool = Field(default=False, description="it stays as it was, whatever becomes of the club")
    enrolled: str = Field(default="", description="the digest of the file that gave the squads and the ages")

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, stored: Any) -> Any:
        return migrations.with_event(stored) if isinstance(stored, dict) else stored

    @property
    def heats(self) -> list[list[Lineup]]:
        return self.plan.grid

    @property
    def next_heat(self) -> int:
        return self.plan.raced + 1

    @property
    def latest(self) -> Lineup:
        """The lineup that knows every change to the people and the rules."""
        return self.plan.heats[-1].boats[0]

    @property
    def seated(self) -> bool:
        return any(lineup.seating for _, _, lineup in self.plan.lineups())

    @property
    def has_weights(self) -> bool:
        return any(person.weight for person in self.plan.people)

    @property
    def has_ticks(self) -> bool:
        return any(person.attendance != "no" for person in self.plan.people)

    @property
    def kind(self) -> str:
        plan = self.plan
        if plan.is_regatta:
            return f"Regatta of {counted(len(plan.heats), 'race')}"
        if plan.is_practice:
            return "Practice"
        return "One boat" if plan.lone else counted(len(plan.heats), "heat")

    def first_heat_of(self, name: str | None) -> int:
        """The first heat yet to race that knows someone, who may have arrived late."""
        return next(
            (heat for heat, _, lineup in self.plan.to_race() if name in lineup.by_name), self.next_heat
        )

    def arrivals_but(self, name: str) -> tuple[str, ...]:
        return tuple(other for other in self.arrivals if other != name)

    def names_since(self, earlier: "Document") -> dict[str, str | None]:
        """What those of ``earlier``'s people who have been renamed are called now, or None if they are gone."""
        first_names = {name: name for name in earlier.latest.by_name}
        names: dict[str, str | None] = {}
        for old, new in self.club.renamed[len(earlier.club.renamed) :]:
            if first := first_names.pop(old, None):
                names[first] = new
                first_names |= {new: first} if new else {}
        return names

    def after_reading(self, upload: Upload, reading: Reading) -> Self:
        others = [(key, digest) for key, digest in self.club.files.items() if key != upload.key]
        club = self.club.replace(files=dict(others[-MOST_FILES:]) | {upload.key: upload.digest})
        return self.replace(reading=reading, digest=upload.digest, club=club)

    def with_sheet(self, **changes: Any) -> Self:
        return self.replace(club=self.club.replace(sheet=self.club.sheet.replace(**changes)))

    def in_unit(self, unit: Unit) -> Self:
        old = self.latest.unit
        people = {
            name: members.weighed_in(person, old, unit) for name, person in self.club.sheet.people.items()
        }
        return self.with_sheet(people=people).replace(plan=members.in_unit(self.plan, unit))


def untold(plan: Plan, heat: int | None = None) -> dict[tuple[int, int], Seating]:
    """The seats of the boats to come whose crews have been told none yet, by heat and boat."""
    drafts = [found for found in plan.to_race(heat) if found[2].previous is None]
    return {(number, boat): lineup.seating for number, boat, lineup in drafts if lineup.seating}
