"""Lineups and plans as JSON files."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from dbpartition.coach.calls import calls
from dbpartition.coach.legality import verdict
from dbpartition.coach.model.hints import SaveOne
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import count_of, power
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.plan import Heat, Plan, as_plan
from dbpartition.coach.model.problems import Problem, first_fault
from dbpartition.coach.rules import reserves
from dbpartition.coach.rules.advice import concession_note, end_notes
from dbpartition.coach.rules.notes import lineup_notes, plan_notes
from dbpartition.core.errors import InputError
from dbpartition.runtime.files import check_outputs, write_privately

MAX_BYTES = 50_000_000
_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".pdf", ".html")


def is_saved(path: str | Path) -> bool:
    """Whether a file is meant as a lineup or a plan, and not as a spreadsheet."""
    with Path(path).open("rb") as file:
        return (
            Path(path).suffix.lower() == ".json"
            or file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] == b"{"
        )


def load(path: str | Path, data: bytes | None = None) -> Lineup | Plan:
    """Read what ``--out`` wrote. With ``data``, ``path`` is only its name."""
    if data is None:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(
            f"{path} is over {MAX_BYTES // 10**6} MB, which is too large for a lineup or a plan."
        )
    try:
        content = parse_json(data)
    except UnicodeEncodeError as error:
        near = error.object[max(0, error.start - 20) : error.end + 20]
        raise InputError(f"{path} is damaged: it has half of a character, in {near!a}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a saved lineup or plan: it is not valid JSON ({error}).") from None
    if not isinstance(content, dict) or "format" not in content or not {"seats", "heats"} & set(content):
        raise Problem(f"{path} is not a saved lineup or plan:", SaveOne())
    if content["format"] != 1:
        raise InputError(
            f"{path} has format {content['format']!r}, and this version reads format 1: upgrade."
        )
    try:
        return from_dict(content)
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {first_fault(error)}.") from None


def parse_json(data: bytes) -> Any:
    """JSON can spell half of a character, which could be neither printed nor saved. That is a ``ValueError``."""
    content = json.loads(data)
    json.dumps(content, ensure_ascii=False).encode()
    return content


def from_dict(content: dict[str, Any]) -> Lineup | Plan:
    """What can be worked out is not read."""
    if "heats" not in content:
        return _migrated(Lineup.model_validate(content))
    plan = Plan.model_validate(content)
    return Plan.of([list(map(_migrated, boats)) for boats in plan.grid], plan.raced, plan.shortfalls)


def _migrated(lineup: Lineup) -> Lineup:
    """The first release, whose files have no advice, proved the error alone. That is no proof of today's goals."""
    return lineup if "advice" in lineup.model_fields_set else lineup.replace(proven=False)


def to_dict(saved: Lineup | Plan) -> dict[str, Any]:
    """What ``--out`` saves and ``--format json`` prints."""
    plan = as_plan(saved)
    if plan.lone:
        return _lineup_dict(plan.lineup(1))
    return {
        "format": plan.format,
        "can_launch": all(verdict(lineup).can_launch for _, _, lineup in plan.to_race()),
        "heats": [_heat_dict(heat) for heat in plan.heats],
        **plan.model_dump(mode="json", exclude={"heats"}),
        "notes": [str(note) for note in plan_notes(plan)],
    }


def _heat_dict(heat: Heat) -> dict[str, Any]:
    return {
        "name": heat.race.name if heat.race else heat.title,
        "time": heat.race.time if heat.race else None,
        "boats": [_lineup_dict(lineup) for lineup in heat.boats],
    }


def _lineup_dict(lineup: Lineup) -> dict[str, Any]:
    found = verdict(lineup)
    sides = power(lineup)
    return {
        "format": lineup.format,
        "verdict": found.status.value,
        "can_launch": found.can_launch,
        "reasons": list(found.reasons),
        **lineup.model_dump(mode="json"),
        "advice": [
            advice.model_dump(mode="json") | {"text": str(concession_note(advice, lineup))}
            for advice in lineup.advice
        ],
        "calls": [call.model_dump(mode="json") for call in calls(lineup)],
        "reserves": reserves(lineup),
        "women": count_of(lineup, "female"),
        "men": count_of(lineup, "male"),
        "power": sides and asdict(sides),
        "notes": [str(note) for note in (*end_notes(lineup), *lineup_notes(lineup))],
    }


def to_json(saved: Lineup | Plan) -> str:
    return json.dumps(to_dict(saved), indent=2, ensure_ascii=False)


@dataclass(frozen=True)
class Extent:
    """How much a saved file holds."""

    heats: int = 1
    boats: int = 1
    raced: int = 0
    repaired: bool = False
    lone: bool = False
    practice: bool = False

    @classmethod
    def of(cls, saved: Lineup | Plan) -> Self:
        plan = as_plan(saved)
        repaired = any(lineup.previous is not None for _, _, lineup in plan.lineups())
        return cls(
            len(plan.heats), len(plan.heats[0].boats), plan.raced, repaired, plan.lone, plan.is_practice
        )

    def beyond(self, other: Self) -> str | None:
        """What a plan has that ``other`` lacks. One practice may follow another."""
        if self.lone or (self.practice and other.practice):
            return None
        if other.lone or other.heats < self.heats or other.boats < self.boats:
            return f"a plan for {counted(self.heats, 'heat')} of {counted(self.boats, 'boat')}"
        if other.raced < self.raced:
            return f"a plan with {counted(self.raced, 'heat')} raced"
        if self.repaired and not other.repaired:
            return "a plan that has been repaired, or told to the crew"
        return None


def check_target(path: str | Path, extent: Extent, force: bool = False) -> None:
    """Refuse to save where that would fail, or would lose anything but an earlier lineup or a lesser plan."""
    target = Path(path)
    check_outputs([target])
    if target.suffix.lower() in _SHEET_SUFFIXES:
        kept = " is not overwritten" if target.exists() else ""
        raise InputError(
            f"{path}{kept}: a lineup is saved as JSON. Name it {target.stem}.json, and export sheets from that."
        )
    if force or not (target.is_file() and target.stat().st_size):
        return
    advice = "Choose another name, or replace it with --force."
    try:
        existing = load(target)
    except InputError:
        raise InputError(f"{path} is not a lineup or a plan, so it is not overwritten. {advice}") from None
    if more := Extent.of(existing).beyond(extent):
        raise InputError(f"{path} holds {more}, so it is not overwritten. {advice}")


def save(saved: Lineup | Plan, path: str | Path, force: bool = False) -> None:
    check_target(path, Extent.of(saved), force)
    write_privately(path, to_json(saved) + "\n")
