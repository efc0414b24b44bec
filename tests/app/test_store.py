"""Tabs that share one database, in every order of changing and storing."""

import asyncio
from uuid import uuid4

from hypothesis import given
from hypothesis import strategies as st

from dbpartition.editor.history import History
from dbpartition.web.device.store import Carried, StorageFailed, Store
from tests.editor.boats import eight
from tests.editor.hands import document_of
from tests.editor.test_releases import OLD_WORK

DOCUMENT = document_of(eight())


class Database:
    """As ``database.js``. Every call gives way to other tasks first."""

    def __init__(self, text=""):
        self.revision = 1 if text else 0
        self.names = ["all"] if text else []
        self.pieces = {"all": text}
        self.aside = []
        self.written = 0
        self.is_full = False
        self.spare = {}

    async def read(self, known):
        await asyncio.sleep(0)
        return None if known == self.revision else (self.revision, [self.pieces[name] for name in self.names])

    async def write(self, revision, names, fresh):
        await asyncio.sleep(0)
        if self.is_full:
            raise StorageFailed(full=True)
        if revision != self.revision:
            return False
        self.pieces = {name: (self.pieces | fresh)[name] for name in names}
        self.names = names
        self.revision += 1
        self.written = sum(map(len, fresh.values()))
        return True

    async def set_aside(self, text):
        self.aside.append(text)

    async def carry(self, revision, text):
        await asyncio.sleep(0)
        if self.is_full:
            raise StorageFailed(full=True)
        key = uuid4().hex
        self.spare[key] = Carried(key, revision, text)
        return key

    async def carried(self):
        await asyncio.sleep(0)
        return list(self.spare.values())

    async def drop(self, key):
        await asyncio.sleep(0)
        self.spare.pop(key, None)

    @property
    def text(self):
        return "".join(self.pieces[name] for name in self.names)

    @property
    def titles(self):
        steps = History.from_json(self.text.encode(), "stored").steps
        return [step.document.event.title for step in steps if step.season.events]


class Lost:
    """A tab's hold on a database after its connection has gone."""

    def __init__(self, database):
        self.carry, self.carried, self.drop = database.carry, database.carried, database.drop

    async def read(self, *arguments):
        raise StorageFailed(full=False)

    write = read


async def started(database):
    await (store := Store(database)).synchronise()
    return store


async def retitle(store, title):
    store.history.commit(title, DOCUMENT.replace(title=title))
    await store.synchronise()


@given(st.lists(st.lists(st.integers(0, 2), min_size=1, unique=True), min_size=1, max_size=4))
def test_no_change_is_lost_when_tabs_change_at_once_or_from_an_old_state(rounds):
    async def work():
        tabs = [Store(database) for _ in range(3)]
        for number, changing in enumerate(rounds):
            await asyncio.gather(*(retitle(tabs[tab], f"{number} {tab}") for tab in changing))
        for tab in tabs:
            await tab.synchronise()
        return {tab.history.document.event.title for tab in tabs}

    database = Database()
    shown = asyncio.run(work())
    assert sorted(database.titles) == sorted(f"{n} {tab}" for n, tabs in enumerate(rounds) for tab in tabs)
    assert shown == {database.titles[-1]}


def test_a_change_writes_only_its_own_step_also_after_a_restart():
    async def work():
        for title in "abcde":
            await (store := Store(database)).synchronise()
            await retitle(store, title)

    database = Database()
    asyncio.run(work())
    assert database.written < len(database.text) / 4


def test_a_change_made_while_another_is_being_written_is_stored_too():
    async def work(store):
        first = asyncio.create_task(retitle(store, "a"))
        await asyncio.sleep(0)
        store.history.commit("b", DOCUMENT.replace(title="b"))
        await first

    asyncio.run(work(Store(database := Database())))
    assert database.titles == ["a", "b"]


def test_fullness_is_said_until_there_is_room_and_then_all_is_stored():
    store = Store(database := Database())
    database.is_full = True
    asyncio.run(retitle(store, "a"))
    assert "storage is full" in store.history.unsaved
    database.is_full = False
    asyncio.run(retitle(store, "b"))
    assert (store.history.unsaved, database.titles) == ("", ["a", "b"])


def test_storage_that_is_cleared_under_an_open_tab_is_filled_again():
    asyncio.run(retitle(store := Store(Database()), "a"))
    store.database = Database()
    asyncio.run(store.synchronise())
    assert store.database.titles == ["a"]


def test_work_that_cannot_be_read_is_set_aside_before_it_is_replaced():
    asyncio.run(retitle(store := Store(Database("cut sho")), "a"))
    assert store.database.aside == [store.unread] == ["cut sho"]
    assert store.database.titles == ["a"]


def test_the_work_of_an_earlier_release_is_converted_once():
    store = Store(database := Database(OLD_WORK.decode()))
    for _ in range(2):
        asyncio.run(store.synchronise())
    assert (database.text, database.revision, database.aside) == (store.history.to_json(), 2, [])
    assert store.history.document.event.title == "Cup"


def test_the_work_of_a_later_version_is_left_alone():
    asyncio.run(retitle(store := Store(Database('{"format": 99}')), "a"))
    assert store.database.text == '{"format": 99}'
    assert "not being saved" in store.history.unsaved


def test_work_done_after_the_connection_is_lost_is_there_at_the_next_start_with_its_undo():
    async def work():
        await retitle(store := await started(database), "a")
        store.database = Lost(database)
        await retitle(store, "b")
        await retitle(store, "c")
        assert (store.history.unsaved, database.titles, len(database.spare)) == ("", ["a"], 1)
        return await started(database)

    database = Database()
    assert asyncio.run(work()).history.notice == ""
    assert (database.titles, database.spare) == (["a", "b", "c"], {})


@given(
    st.lists(
        st.tuples(st.integers(0, 1), st.sampled_from(["change", "lose", "regain", "reload"])), max_size=10
    )
)
def test_each_tab_s_last_change_is_stored_whenever_connections_are_lost_and_tabs_reloaded(moves):
    async def work():
        tabs = [await started(database) for _ in range(2)]
        for number, (tab, move) in enumerate(moves):
            if move == "change":
                last[tab] = str(number)
                await retitle(tabs[tab], last[tab])
            elif move == "reload":
                last[number, tab] = last.pop(tab, None)
                tabs[tab] = await started(database)
            else:
                tabs[tab].database = Lost(database) if move == "lose" else database
            assert tabs[tab].history.unsaved == ""
        await started(database)

    database = Database()
    last = {}
    asyncio.run(work())
    assert all(title in database.titles for title in last.values() if title)
    assert database.spare == {}


def test_it_is_said_when_work_cannot_be_carried_or_would_hide_stored_work_that_was_never_seen():
    database = Database()
    asyncio.run(retitle(blind := Store(Lost(database)), "a"))
    assert ("not being saved" in blind.history.unsaved, database.spare) == (True, {})

    store = asyncio.run(started(database))
    store.database = Lost(database)
    database.is_full = True
    asyncio.run(retitle(store, "a"))
    assert "storage is full" in store.history.unsaved
