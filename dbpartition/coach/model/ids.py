"""Ids, and the frozen records that carry them. An id never changes, and is the same on every device."""

import hashlib
import re
from secrets import token_hex
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

Id = str

_DIGITS = 10
_ID = re.compile(f"#[0-9a-f]{{{_DIGITS}}}")


class Record(BaseModel):
    """Data that never changes. A change makes a copy, which shares all that has not changed."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def new_id() -> Id:
    return f"#{token_hex(_DIGITS // 2)}"


def id_from(*sources: object) -> Id:
    """An id that two devices arrive at alike, from the same ``sources``."""
    return f"#{hashlib.sha256(ascii(sources).encode()).hexdigest()[:_DIGITS]}"


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None
