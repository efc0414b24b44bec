"""Lineups and plans as JSON files."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from dbpartition.coach.calls import calls
from dbpartition.coach.model.hints import SaveOne
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.problems import Problem, first_fault
from dbpartition.coach.rules import reserves
from dbpartition.coach.rules.notes import lineup_notes, plan_notes
from dbpartition.core.errors import InputError
from dbpartition.runtime.files import write_atomically

MAX_BYTES = 50_000_000


def is_saved(path: str | Path) -> bool:
    """Whether a file is meant as a lineup or a plan, and not as a spreadsheet."""
    with Path(path).open("rb") as file:
        return (
            Path(path).suffix.lower() == ".json"
            or file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] == b"{"
        )


def load(path: str | Path, data: bytes | None = None) -> Lineup | Plan:
    """Read what ``seat``, ``repair`` or ``heats`` wrote. With ``data``, ``path`` is only its name."""
    if data is None:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(
            f"{path} is over {MAX_BYTES // 10**6} MB, which is too large for a lineup or a plan."
        )
    try:
        content = json.loads(data)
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


def from_dict(content: dict[str, Any]) -> Lineup | Plan:
    """What can be worked out is not read."""
    if "heats" not in content:
        return Lineup.model_validate(content)
    plan = Plan.model_validate(content)
    return Plan.of(plan.grid, plan.raced)


def to_dict(saved: Lineup | Plan) -> dict[str, Any]:
    """What ``--out`` saves and ``--format json`` prints."""
    plan = as_plan(saved)
    if plan.lone:
        return _lineup_dict(plan.lineup(1))
    return {
        "format": plan.format,
        "heats": [{"boats": [_lineup_dict(lineup) for lineup in heat.boats]} for heat in plan.heats],
        **plan.model_dump(mode="json", exclude={"heats"}),
        "notes": [str(note) for note in plan_notes(plan)],
    }


def _lineup_dict(lineup: Lineup) -> dict[str, Any]:
    return lineup.model_dump(mode="json") | {
        "calls": [call.model_dump(mode="json") for call in calls(lineup)],
        "reserves": reserves(lineup),
        "notes": [str(note) for note in lineup_notes(lineup)],
    }


def to_json(saved: Lineup | Plan) -> str:
    return json.dumps(to_dict(saved), indent=2, ensure_ascii=False)


def check_target(path: str | Path | None) -> None:
    """Refuse to save over anything but an earlier lineup or plan, such as the roster."""
    if path is None:
        return
    target = Path(path)
    if target.is_file() and target.stat().st_size:
        try:
            load(target)
        except InputError:
            raise InputError(
                f"{path} is not a lineup or a plan, so it is not overwritten: choose another name."
            ) from None
    if target.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".pdf", ".html"):
        raise InputError(
            f"{path}: a lineup is saved as JSON. Name it {target.stem}.json, and export sheets from that."
        )


def save(saved: Lineup | Plan, path: str | Path) -> None:
    check_target(path)
    write_atomically(path, to_json(saved) + "\n")
