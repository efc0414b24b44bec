"""A file that the coach has chosen, and what they have said about it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from dbpartition.coach import storage
from dbpartition.coach.model.problems import Hint, Problem
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.roster import MAX_BYTES, File
from dbpartition.core.errors import InputError

MAX_UPLOAD = storage.MAX_BYTES
"""Our own files are the largest: the stored work holds a whole season, and all that there is to undo."""


@dataclass(frozen=True)
class Decision(Hint):
    """What the coach is to decide about a file, with the words for each way."""

    yes: str
    no: str = ""
    usual: bool | None = False
    """What holds where nobody can be asked. With None, the file is then refused."""


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    settings: Settings = Settings()
    earlier: Settings | None = None
    """How it was read before, if it is being read differently."""
    decided: Mapping[Decision, bool] = field(default_factory=dict)
    served: bool = False
    """It was named on the command line, where nothing can be asked."""
    pasted: Literal["people", "answers"] | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def key(self) -> str:
        """A file that is served again with other content is new, even if it has had that content before."""
        return self.name if self.served else self.digest

    @property
    def is_saved(self) -> bool:
        return self.name.lower().endswith(".json")

    @property
    def file(self) -> File:
        self.check_size()
        return File(self.name, self.data)

    def decide(self, decision: Decision, fact: str) -> bool:
        """The coach's answer, or else the question for them."""
        answer = self.decided.get(decision, decision.usual if self.served else None)
        if answer is None:
            raise Problem(fact, decision)
        return answer

    def check_size(self) -> None:
        limit = MAX_UPLOAD if self.is_saved else MAX_BYTES
        if len(self.data) > limit:
            raise InputError(f"{self.name} is larger than {limit // 10**6} MB, the limit for such a file.")
