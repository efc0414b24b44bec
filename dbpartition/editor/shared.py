"""What all windows on the editor share."""

from dataclasses import dataclass, field

from dbpartition.editor import telling
from dbpartition.editor.history import History
from dbpartition.editor.host import Agents, Home
from dbpartition.editor.proposals import propose
from dbpartition.editor.proposals.lines import Answer, Proposal
from dbpartition.editor.reading import Opened
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Upload


@dataclass
class Pending:
    """A file that has been read and not yet applied, with the coach's answers so far."""

    opened: Opened
    given: dict[str, Answer] = field(default_factory=dict)
    waiting: Opened | None = None
    """A schedule that needs this file's squads and ages, and is proposed again after it."""
    _made: tuple[Season, dict[str, Answer], Proposal] | None = None

    def proposal(self, season: Season) -> Proposal:
        """For the work as it is now, which another tab may have changed."""
        if not (self._made and self._made[0] is season and self._made[1] == self.given):
            self._made = season, dict(self.given), propose(self.opened, season, self.given)
        return self._made[2]


@dataclass
class Editor:
    """``spreadsheet`` is the last list of members that was applied. It stays in memory, for a regatta's squads."""

    history: History
    agents: Agents | None = None
    home: Home = field(default_factory=Home)
    pending: Pending | None = None
    spreadsheet: Upload | None = None
    unseen: set[telling.Line] = field(default_factory=set)
    """Lines that no window has shown yet, so that nobody can have called them."""
