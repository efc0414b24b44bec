"""Lineups and plans as JSON files."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from dbpartition.coach import migrations
from dbpartition.coach.calls import calls, start_calls
from dbpartition.coach.legality import verdict
from dbpartition.coach.model.hints import SaveOne
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.losses import lacking, undone
from dbpartition.coach.model.makeup import genders_in, power
from dbpartition.coach.model.plan import Heat, Plan, as_plan
from dbpartition.coach.model.problems import Problem, first_fault
from dbpartition.coach.rules import reserves
from dbpartition.coach.rules.advice import concession_note, end_notes
from dbpartition.coach.rules.notes import lineup_notes, plan_notes
from dbpartition.core.errors import InputError
from dbpartition.runtime.files import check_harmless, check_outputs, locked, write_atomically

MAX_BYTES = 50_000_000
_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".pdf", ".html")


def is_saved(path: str | Path) -> bool:
    """Whether a file is meant as a lineup or a plan, and not as a spreadsheet."""
    with Path(path).open("rb") as file:
        return (
            Path(path).suffix.lower() == ".json"
            or file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] == b"{"
        )


@dataclass(frozen=True)
class Source:
    """A saved file, as it was when it was read."""

    path: Path
    data: bytes = field(repr=False)

    @classmethod
    def read(cls, path: str | Path) -> Self:
        with Path(path).open("rb") as file:
            return cls(Path(path), file.read(MAX_BYTES + 1))

    @cached_property
    def saved(self) -> Lineup | Plan:
        return load(self.path, self.data)


def load(path: str | Path, data: bytes | None = None) -> Lineup | Plan:
    """Read what ``--out`` wrote. With ``data``, ``path`` is only its name."""
    if data is None:
        return Source.read(path).saved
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


def from_dict(content: dict[str, Any], event: dict[str, Any] | None = None) -> Lineup | Plan:
    """What can be worked out is not read. The ``content`` of an earlier release is upgraded in place.

    ``event`` is the one that held it, if it comes from that release's editor.
    """
    migrations.upgrade(content, event)
    if "heats" not in content:
        return Lineup.model_validate(content)
    plan = Plan.model_validate(content)
    return Plan.of(plan.grid, plan.raced, plan.shortfalls, plan.scratched, plan.over)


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
        "start_calls": [{"text": call.text, "people": call.people} for call in start_calls(plan)],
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
        "crossing": lineup.across() if lineup.rules.people_cross else {},
        "women": genders_in(lineup)["female"],
        "men": genders_in(lineup)["male"],
        "power": sides and asdict(sides),
        "notes": [str(note) for note in (*end_notes(lineup), *lineup_notes(lineup))],
    }


def to_json(saved: Lineup | Plan) -> str:
    return json.dumps(to_dict(saved), indent=2, ensure_ascii=False)


def check_target(
    path: str | Path, saved: Lineup | Plan, force: bool = False, source: Source | None = None
) -> None:
    """Refuse what :func:`save` would. For a fresh plan, this can be asked before anybody is seated."""
    target = Path(path)
    check_outputs([target])
    if target.suffix.lower() in _SHEET_SUFFIXES:
        kept = " is not overwritten" if target.exists() else ""
        raise InputError(
            f"{path}{kept}: a lineup is saved as JSON. Name it {target.stem}.json, and export sheets from that."
        )
    new = as_plan(saved)
    if source is None or source.path.resolve() != target.resolve():
        check_harmless(target, lambda _: _harm(target, new), force)
    elif not (target.is_file() and target.read_bytes() == source.data):
        raise InputError(f"{path} has been changed meanwhile, so nothing was saved. Run the command again.")
    elif new.is_practice:
        # A repair carries its source on, but a practice takes only the seats of its last heat.
        check_harmless(target, lambda _: _as_harm(lacking(as_plan(source.saved), new)), force)


def _harm(target: Path, new: Plan) -> str | None:
    try:
        existing = Source.read(target)
        old = as_plan(existing.saved)
    except InputError:
        return "is not a lineup or a plan"
    if "editor" in json.loads(existing.data):
        return _as_harm("work from the editor")
    return _as_harm(lacking(old, new) or undone(old, new))


def _as_harm(lost: str | None) -> str | None:
    return lost and f"holds {lost}, which would be lost"


def save(saved: Lineup | Plan, path: str | Path, force: bool = False, source: Source | None = None) -> None:
    """Write a file that only its owner can read. It takes ``force`` to lose anything that cannot be made again.

    ``source`` is the file that ``saved`` was made from, which it may update unless that has changed meanwhile.
    """
    content = to_json(saved) + "\n"
    with locked(path):
        check_target(path, saved, force, source)
        write_atomically(path, content, private=True)
