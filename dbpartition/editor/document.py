"""What the coach is working on."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator

from dbpartition.coach import storage
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.people import Reading
from dbpartition.coach.model.plan import Plan, as_plan


def _read(content: Any) -> Plan:
    return content if isinstance(content, Plan) else as_plan(storage.from_dict(content))


def _written(plan: Plan) -> dict[str, Any]:
    return plan.saved.model_dump(mode="json", round_trip=True)


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, populate_by_name=True)

    plan: Annotated[Plan, PlainValidator(_read), PlainSerializer(_written), Field(alias="saved")]
    reading: Reading
    digest: str = Field(description="of the file that was opened, which is not kept: it may hold contacts")
    title: str = ""
    tolerance: float = Field(description="for seating afresh, since a repair leaves its own in the lineup")
    repair_tolerance: float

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

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def untold(plan: Plan, heat: int | None = None) -> dict[tuple[int, int], Seating]:
    """The seats of the boats to come whose crews have been told none yet, by heat and boat."""
    drafts = [found for found in plan.to_race(heat) if found[2].previous is None]
    return {(number, boat): lineup.seating for number, boat, lineup in drafts if lineup.seating}
