"""A file that the coach has chosen, and what they have said about it."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from dbpartition.coach.model.problems import Hint
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.roster import MAX_BYTES, File
from dbpartition.core.errors import InputError

MAX_UPLOAD = MAX_BYTES
TOO_LARGE = f"is larger than {MAX_UPLOAD // 2**20} MB, the limit for a file."


@dataclass(frozen=True)
class Overrule(Hint):
    """The file is at odds with the club. These are the words for letting it win, and for not."""

    yes: str
    no: str


@dataclass(frozen=True)
class Replace(Hint):
    """The file would take the place of all the work."""


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    settings: Settings = Settings()
    earlier: Settings | None = None
    """How it was read before, if it is being read differently."""
    overrules: bool | None = None
    """The answer to an ``Overrule``."""
    replaces: bool = False
    """The answer to a ``Replace``."""
    pasted: Literal["people", "answers"] | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def is_saved(self) -> bool:
        return self.name.lower().endswith(".json")

    @property
    def file(self) -> File:
        self.check_size()
        return File(self.name, self.data)

    def check_size(self) -> None:
        if len(self.data) > MAX_UPLOAD:
            raise InputError(f"{self.name} {TOO_LARGE}")
