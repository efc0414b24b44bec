"""Python's snapshot and the updates, as a coach's phone meets them. Where Python does not matter, it has a stand-in."""

import shutil
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from dbpartition.coach.model.ids import new_id
from dbpartition.web.worker import quietly
from tests.app.hosting import hosting, install, run_in_app
from tests.browser import WIDTHS, browser, open_page  # noqa: F401
from tests.homes import site  # noqa: F401

HASH = partial(hash, "boat")
"""A Python that starts afresh hashes text in its own way."""
FAR_ZONE = "Pacific/Kiritimati"
FAR_AHEAD = timedelta(hours=14)

_IMPORT = """async () => {
  window.snapshots = await import("./snapshot.js");
  window.database = await import("./database.js");
  window.store = async (text) => database.write((await database.read()).revision, ["all"], [["all", text]]);
}"""
_STAND_IN = """window.Worker = class {
  constructor() { window.finish = (size) => this.onmessage({ data: { parts: [new Uint8Array(size)] } }); }
  terminate() {}
}, 0"""
_SIZES = "snapshots.used((...parts) => parts.map(({ length }) => length))"
_HOLDS = "(text) => snapshots.used((...parts) => parts.some((part) => new TextDecoder().decode(part).includes(text)))"
_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  const reaches = (state) =>
    new Promise((resolve) => (installing.onstatechange = () => installing.state === state && resolve()));
  await reaches("installed");
  await new Promise((resolve) => setTimeout(resolve, 200)); // Other tabs hear of it.
  installing.postMessage("take over");
  await reaches("activated");
}"""
_AS_WITH_UNSAVED_WORK = """async () => {
  document.body.innerHTML = "<p class=unsaved><p id=update><button value=now></button><button value=later></button>";
  await (await import("./offline.js")).keepOffline();
  await navigator.serviceWorker.register("service-worker.js");
}"""
_DAMAGE = """async (damage) => {
  const cache = await caches.open((await caches.keys())[0]);
  const [where] = await cache.keys("snapshot", { ignoreSearch: true });
  window.sound ??= await cache.match(where);
  const whole = await sound.clone().blob();
  const body = damage === "cut short" ? whole.slice(0, -1000) : new Uint8Array(whole.size);
  await cache.put(where, new Response(body, { headers: sound.headers }));
  window.mend = () => cache.put(where, sound.clone());
}"""


@pytest.fixture(scope="module")
def host(site, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp("snapshot")
    with hosting(shutil.copytree(site, folder / "site"), folder) as running:
        yield running


@pytest.fixture(scope="module")
def phone(browser, host):  # noqa: F811
    with open_page(browser, WIDTHS["phone"]) as page:
        install(page, host)
        yield page.context


@pytest.fixture
def new_tab(phone, host):
    """Opens a page of the app's site that does not start the app. There is no snapshot at first."""
    tabs = []

    def opened():
        tabs.append(tab := phone.new_page())
        tab.goto(f"{host.url}licences.txt")
        tab.evaluate(_IMPORT)
        return tab

    opened().evaluate("snapshots.forget()")
    yield opened
    for tab in tabs:
        tab.close()


def in_new_worker(page, *calls):
    """The results of calls with no arguments."""
    page.evaluate("window.helper?.kill(), (window.helper = null)")
    return [run_in_app(page, quietly, call) for call in calls]


def begin_to_make(tab):
    tab.evaluate(_STAND_IN)
    tab.evaluate("void (window.making = snapshots.makeIfMissing())")
    return tab


def finish(tab, size):
    tab.wait_for_function("() => window.finish && true")
    tab.evaluate("(size) => (finish(size), making)", size)


def makes_none(tab):
    """By the time that it has given up, or in half a second."""
    return tab.evaluate(
        "Promise.race([making, new Promise((go) => setTimeout(go, 500))]).then(() => !window.finish)"
    )


def update(tab, host):
    host.publish_update()
    tab.evaluate(_UPDATE)


def test_it_holds_no_work_luck_or_clock_and_a_damaged_one_is_dropped(new_tab):
    tab = new_tab()
    assert tab.evaluate("store('Zebedee Quince')")
    tab.evaluate("snapshots.makeIfMissing()")
    assert [tab.evaluate(_HOLDS, text) for text in ("Zebedee Quince", "Seat the boat")] == [False, True]

    calls = HASH, partial(eval, "__import__('random').random()"), new_id
    one = in_new_worker(tab, *calls)
    tab.context.new_cdp_session(tab).send("Emulation.setTimezoneOverride", {"timezoneId": FAR_ZONE})
    before = datetime.now(UTC)
    *other, there = in_new_worker(tab, *calls, datetime.now)
    assert [first == second for first, second in zip(one, other, strict=True)] == [True, False, False]
    assert before < there.replace(tzinfo=UTC) - FAR_AHEAD < datetime.now(UTC) + timedelta(seconds=1)

    tab.evaluate(_DAMAGE, "cut short")
    assert tab.evaluate(_SIZES) is None
    tab.evaluate("mend()")
    tab.evaluate(_DAMAGE, "blank")
    assert in_new_worker(tab, HASH) != one[:1]
    assert tab.evaluate(_SIZES) is None


def test_of_two_tabs_one_makes_it(new_tab):
    first = begin_to_make(new_tab())
    first.wait_for_function("() => window.finish && true")
    second = begin_to_make(new_tab())
    assert makes_none(second)
    finish(first, 7)
    assert makes_none(second)
    assert second.evaluate(_SIZES) == [7]


def test_a_tab_that_is_closed_meanwhile_leaves_it_to_another(new_tab):
    first = begin_to_make(new_tab())
    first.wait_for_function("() => window.finish && true")
    second = begin_to_make(new_tab())
    first.close()
    finish(second, 8)
    assert second.evaluate(_SIZES) == [8]


def test_none_is_made_when_room_is_short(new_tab):
    tab = new_tab()
    tab.evaluate("void (navigator.storage.estimate = async () => ({ quota: 1e9, usage: 9e8 }))")
    assert makes_none(begin_to_make(tab))


def test_it_gives_its_room_to_the_work(new_tab):
    tab = begin_to_make(new_tab())
    finish(tab, 5_000_000)
    session = tab.context.new_cdp_session(tab)
    place = {"origin": tab.evaluate("origin")}
    used = session.send("Storage.getUsageAndQuota", place)["usage"]
    session.send("Storage.overrideQuotaForOrigin", place | {"quotaSize": used})
    session.send("Storage.clearDataForOrigin", place | {"storageTypes": "indexeddb"})
    assert tab.evaluate("store(Array.from({ length: 50_000 }, Math.random).join())")
    assert tab.evaluate(_SIZES) is None
    session.send("Storage.overrideQuotaForOrigin", place)


def test_one_that_an_update_overtakes_is_not_kept(new_tab, host):
    tab = begin_to_make(new_tab())
    tab.wait_for_function("() => window.finish && true")
    update(tab, host)
    finish(tab, 9)
    assert not tab.evaluate("caches.match('snapshot', { ignoreSearch: true }).then(Boolean)")


def test_an_update_from_another_tab_waits_for_work_that_is_not_stored(new_tab, host):
    tab = new_tab()
    tab.evaluate(_AS_WITH_UNSAVED_WORK)
    update(new_tab(), host)
    tab.wait_for_timeout(500)
    assert tab.locator(".unsaved").count() == 1
    with tab.expect_event("load"):
        tab.evaluate("document.querySelector('.unsaved').remove()")
