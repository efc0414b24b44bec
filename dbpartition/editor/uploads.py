"""A file that the coach has chosen, and what she has said about it."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

from dbpartition.coach import storage
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.roster import MAX_BYTES, File
from dbpartition.core.errors import InputError

MAX_UPLOAD = storage.MAX_BYTES
"""Our own files are the largest: the stored work holds a whole season, and all that there is to undo."""


class Purpose(StrEnum):
    """What a file is for. It can do nothing else."""

    MEMBERS = "members"
    COMING = "coming"
    TRIAL = "trial"
    SEATS = "seats"
    RACES = "races"
    MERGE = "merge"
    REPLACE = "replace"


@dataclass(frozen=True)
class Upload:
    """Its name is only for messages. With no ``purpose``, the reader suggests one."""

    name: str
    data: bytes
    settings: Settings = Settings()
    purpose: Purpose | None = None
    is_pasted: bool = False
    is_afresh: bool = False
    """What was said of an earlier file with its headings is not to hold for it."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def is_saved(self) -> bool:
        """Whether it is one of our own files, and not a spreadsheet."""
        return self.name.lower().endswith(".json") or self.data.startswith(b'{"')

    @property
    def file(self) -> File:
        self.check_size()
        return File(self.name, self.data)

    def check_size(self) -> None:
        limit = MAX_UPLOAD if self.is_saved else MAX_BYTES
        if len(self.data) > limit:
            raise InputError(f"{self.name} is larger than {limit // 10**6} MB, the limit for such a file.")
