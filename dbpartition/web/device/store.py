"""The history in the browser's storage, which every tab of the app shares."""

import asyncio
import hashlib
from typing import Protocol

from dbpartition.core.errors import InputError
from dbpartition.editor.history import History
from dbpartition.editor.stored.work_format import OPENING

NOT_SAVED = "Your changes are not being saved."


class StorageFailed(Exception):
    """The browser refused. ``full`` means that it was for want of room."""

    def __init__(self, full: bool) -> None:
        super().__init__()
        self.full = full


class Database(Protocol):
    """One text in named pieces, and a revision that counts its changes. Each call is one transaction."""

    async def read(self, known: int) -> tuple[int, list[str]] | None:
        """The revision and the pieces, unless the revision is the ``known`` one."""

    async def write(self, revision: int, names: list[str], fresh: dict[str, str]) -> bool:
        """Make ``names`` the next revision, unless ``revision`` is no longer the latest."""

    async def set_aside(self, text: str) -> None: ...


class Store:
    """``unread`` holds stored work that made no sense. It is also set aside, before anything replaces it."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.history = History()
        self.history.listeners.append(self._changed)
        self.revision = 0
        self.is_behind = False
        self.unread = ""
        self._names: dict[str, str] = {}
        """The pieces that are stored, with their names."""
        self._turn = asyncio.Lock()

    async def synchronise(self) -> None:
        """Take what another tab has stored, and store what this one has changed."""
        async with self._turn:
            try:
                if not self.is_behind:  # A write finds out for itself.
                    await self._read()
                while self.is_behind:
                    if not await self._write():
                        await self._read()
                self.history.unsaved = ""
            except StorageFailed as error:
                cause = (
                    "The device's storage is full." if error.full else "The browser refuses to store them."
                )
                self.history.unsaved = f"{NOT_SAVED} {cause}"
            except InputError as error:
                self.history.unsaved = f"{NOT_SAVED} {error}"

    def _changed(self) -> None:
        self.is_behind = True

    async def _read(self) -> None:
        if (stored := await self.database.read(self.revision)) is None:
            return
        revision, pieces = stored
        text = "".join(pieces)
        if not pieces:  # The browser has cleared its storage under an open tab.
            self.is_behind = True
        elif (theirs := History.from_json(text.encode(), "The work in this browser")) is None:
            await self.database.set_aside(text)
            self.unread = text
            self.is_behind = True
        elif self.is_behind:
            self.history.follow(theirs)
        else:
            self.history.adopt(theirs)
            self.is_behind = not text.startswith(OPENING)  # An earlier release's work is converted only once.
        self.revision = revision
        self._names = {piece: _name(piece) for piece in pieces}

    async def _write(self) -> bool:
        pieces = self.history.pieces()
        fresh = {piece: _name(piece) for piece in pieces if piece not in self._names}
        names = {piece: self._names.get(piece) or fresh[piece] for piece in pieces}
        by_name = {name: piece for piece, name in fresh.items()}
        if not await self.database.write(self.revision, [names[piece] for piece in pieces], by_name):
            return False
        self.revision += 1
        self._names = names
        self.is_behind = self.history.pieces() != pieces
        return True


def _name(piece: str) -> str:
    return hashlib.sha256(piece.encode()).hexdigest()[:32]
