"""The history in the browser's storage, which every tab of the app shares."""

import asyncio
import hashlib
from contextlib import suppress
from typing import NamedTuple, Protocol

from dbpartition.core.errors import InputError
from dbpartition.editor.history import History
from dbpartition.editor.stored.work_format import OPENING

NOT_SAVED = "Your changes are not being saved."
_SOURCE = "The work in this browser"


class StorageFailed(Exception):
    """The browser refused. ``full`` means that it was for want of room."""

    def __init__(self, full: bool) -> None:
        super().__init__()
        self.full = full


class Carried(NamedTuple):
    """Work that a tab kept outside the database. ``revision`` is the stored one that it grew from."""

    key: str
    revision: int
    text: str


class Database(Protocol):
    """One text in named pieces, and a revision that counts its changes. Each call is one transaction."""

    async def read(self, known: int) -> tuple[int, list[str]] | None:
        """The revision and the pieces, unless the revision is the ``known`` one."""

    async def write(self, revision: int, names: list[str], fresh: dict[str, str]) -> bool:
        """Make ``names`` the next revision, unless ``revision`` is no longer the latest."""

    async def set_aside(self, text: str) -> None: ...

    async def carry(self, revision: int, text: str) -> str:
        """Keep ``text`` in a place that does not need the database, and give its key."""

    async def carried(self) -> list[Carried]:
        """What any tab has carried, the oldest first."""

    async def drop(self, key: str) -> None: ...


class Store:
    """``unread`` holds stored work that made no sense. It is also set aside, before anything replaces it.

    A tab that loses the database carries its work elsewhere, and the next start stores that.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self.history = History()
        self.history.listeners.append(self._changed)
        self.revision = 0
        self.is_behind = False
        self.unread = ""
        self._names: dict[str, str] = {}
        """The pieces that are stored, with their names."""
        self._has_connected = False
        self._carried_keys: list[str] = []
        """Of carried work that this history includes."""
        self._carried_pieces: list[str] = []
        self._turn = asyncio.Lock()

    async def synchronise(self) -> None:
        """Take what another tab has stored, and store what this one has changed."""
        async with self._turn:
            try:
                await self._store_or_carry()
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

    async def _store_or_carry(self) -> None:
        try:
            await self._store()
        except StorageFailed as error:
            # Work that was begun without the stored work in sight must not replace it at the next start.
            if error.full or not self._has_connected:
                raise
            while self.is_behind and self.history.pieces() != self._carried_pieces:
                await self._carry()

    async def _store(self) -> None:
        if not (self.is_behind and self._has_connected):  # A write finds out for itself.
            await self._read()
        if not self._has_connected:
            for work in await self.database.carried():
                await self._take(work)
            self._has_connected = True
        while self.is_behind:
            if not await self._write():
                await self._read()
        self._carried_pieces = []
        await self._drop_carried(but=[])

    async def _take(self, work: Carried) -> None:
        if (carried := History.from_json(work.text.encode(), _SOURCE)) is None:
            await self._set_aside(work.text)
        elif work.revision == self.revision and not self.is_behind:
            self.history.adopt(carried)
        else:
            stored = History(self.history.steps, self.history.undone)
            self.history.adopt(carried)
            self.history.follow(stored)
        self._carried_keys.append(work.key)

    async def _carry(self) -> None:
        pieces = self.history.pieces()
        key = await self.database.carry(self.revision, "".join(pieces))
        self._carried_pieces = pieces
        self._carried_keys.append(key)
        await self._drop_carried(but=[key])

    async def _drop_carried(self, but: list[str]) -> None:
        with suppress(StorageFailed):  # The work is safe, and the next change tries again.
            for key in [key for key in self._carried_keys if key not in but]:
                await self.database.drop(key)
                self._carried_keys.remove(key)

    async def _set_aside(self, text: str) -> None:
        await self.database.set_aside(text)
        self.unread = text

    async def _read(self) -> None:
        if (stored := await self.database.read(self.revision)) is None:
            return
        revision, pieces = stored
        text = "".join(pieces)
        if not pieces:  # The browser has cleared its storage under an open tab.
            self.is_behind = True
        elif (theirs := History.from_json(text.encode(), _SOURCE)) is None:
            await self._set_aside(text)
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
