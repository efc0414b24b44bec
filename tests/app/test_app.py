"""The built site in one browser profile, by touch at a phone's width, with the network off after one visit."""

import io
import json
import pickle
import shutil
from contextlib import suppress
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from app.build import ON_DEMAND
from dbpartition.coach import edits, sheets, storage
from dbpartition.core.errors import InputError
from dbpartition.editor.reading import read_upload
from dbpartition.editor.uploads import Upload
from dbpartition.web.worker import quietly
from tests.app.hosting import VERSIONS_KEPT, hosting, run_in_app, wait_for_snapshot
from tests.browser import WIDTHS, browser  # noqa: F401
from tests.coach.roster.files import far_cells
from tests.editor.boats import MARKUP, club, eight
from tests.editor.hands import first_opened
from tests.homes import site  # noqa: F401
from tests.web.running import Coach, coaching

ROSTERS = Path(__file__).parents[1] / "coach" / "roster"
OPENED = edits.mark_told(eight())


@pytest.fixture(scope="module")
def host(site, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp("app")
    with hosting(shutil.copytree(site, folder / "site"), folder) as running:
        yield running


@pytest.fixture(scope="module")
def phone(browser, host):  # noqa: F811
    with coaching(browser, host, WIDTHS["phone"], is_mobile=True) as coach:
        coach.first_visit = list(host.asked)
        yield coach


@pytest.fixture
def coach(phone):
    phone.start_with(eight())
    return phone


def devtools(coach):
    return coach.page.context.new_cdp_session(coach.page)


def worker_of(coach, script):
    """One that was ended while it was busy is listed for a moment longer."""
    while len(workers := [worker for worker in coach.page.workers if worker.url.endswith(script)]) != 1:
        coach.page.wait_for_timeout(100)
    return workers[0]


def test_one_visit_fetches_all_but_the_large_font_and_leaves_an_app_that_can_be_installed(phone, host):
    files = {path.name for path in host.site.iterdir() if path.is_file()}
    assert {method for method, _ in phone.first_visit} == {"GET"}
    assert {name or "index.html" for _, name in phone.first_visit} == files - set(ON_DEMAND)
    large = [name for _, name in phone.first_visit if name.endswith((".wasm", ".pack", ".xz"))]
    assert len(large) == len(set(large))
    faults = devtools(phone).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    manifest = devtools(phone).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    licences = (host.site / "licences.txt").read_text()
    assert all(part in licences for part in ("Mozilla Public License", "HiGHS", "fpdf2", "Open Font License"))
    assert all(part in licences for part in ("\nencoding_rs ", "\nUnicode-3.0, for those crates"))


def test_every_sheet_is_made_as_on_the_computer(coach):
    """This comes early, so that the worker is that of the first visit."""
    coach.share_more()
    for kind in ("txt", "csv", "html"):
        assert coach.download(kind) == sheets.render(OPENED, kind)
    assert b"xl/workbook" in coach.download("xlsx")
    assert b"font/woff" in coach.download("svg")
    assert pdf_text(coach.download("pdf")) == pdf_text(sheets.render(OPENED, "pdf"))
    drawn, native = (thumbnail(png) for png in (coach.download("png"), sheets.render(OPENED, "png")))
    assert max(abs(one - other) for one, other in zip(drawn, native, strict=True)) < 24
    expect(coach.page.locator(".chat")).to_contain_text(MARKUP)
    assert coach.page.evaluate("window.ran") is None


def pdf_text(pdf):
    return pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()


def thumbnail(png):
    return Image.open(io.BytesIO(png)).convert("L").resize((30, 42), Image.Resampling.BOX).tobytes()


def test_the_first_visit_leaves_a_snapshot(phone):
    wait_for_snapshot(phone.page)
    assert phone.page.evaluate("import('./snapshot.js').then(({ used }) => used(() => true))")


def test_every_sample_roster_is_read_as_on_the_computer(phone):
    def essence(read):
        return str(read) if isinstance(read, InputError) else (read.purpose, read.contents.roster.people)

    files = [path for path in ROSTERS.glob("*/*") if path.suffix in (".csv", ".tsv", ".xlsx")]
    assert len(files) > 30
    for path in files:
        upload = Upload(path.name, path.read_bytes())
        try:
            expected = read_upload(upload)
        except InputError as error:
            expected = error
        assert essence(run_in_app(phone.page, quietly, read_upload, upload)) == essence(expected), path.name
    phone.page.evaluate("helper.kill()")


def test_only_the_reading_itself_is_timed(phone):
    """The start is made to last longer than the limit."""
    script = """async (tasks) => {
      const helper = new (await import("./helper.js")).Helper();
      const run = (task, seconds) => helper.run(Uint8Array.from(task), "solving", false, () => {}, seconds);
      helper.ready = helper.ready.then(() => new Promise((resolve) => setTimeout(resolve, 1500)));
      await run(tasks[0], 1);
      return run(tasks[1], 0.25).catch(({ name }) => name);
    }"""
    tasks = [list(pickle.dumps((quietly, (sum, range(length))))) for length in (1, 2**31 - 1)]
    assert phone.page.evaluate(script, tasks) == "time"


def test_a_reader_that_crashes_does_not_blame_the_file(coach):
    worker_of(coach, "job-worker.js").evaluate("onmessage = () => { throw new Error('Any fault'); }, 0")
    coach.upload("small.csv", club(9))
    expect(coach.message).to_contain_text("small.csv was not read, since the app's reader ended unexpectedly")
    assert coach.saved == OPENED


def test_a_workbook_opens_and_a_damaged_one_leaves_the_work_alone(coach):
    coach.upload("cut.xlsx", b"PK\x03\x04 cut short")
    expect(coach.message).to_contain_text("cut.xlsx is damaged")
    assert coach.saved == OPENED
    workbook = Upload("club.xlsx", (ROSTERS / "samples" / "club-workbook.xlsx").read_bytes())
    coach.open_apart(workbook.name, workbook.data)
    assert first_opened(workbook).document().plan == coach.stored.document.plan


@pytest.mark.parametrize(
    ("count", "rows", "said", "is_replaced"),
    [
        (1, 900_000, '"Sheet1" is too large', False),
        (1, 250_000, '"Sheet1" is too large', True),
        (8, 100_000, "far.xlsx is too large to read", True),
    ],
    ids=["past all addresses", "under the cap", "over the cap"],
)
def test_a_workbook_that_asks_for_gigabytes_is_refused_and_the_memory_given_back(
    coach, count, rows, said, is_replaced
):
    worker = worker_of(coach, "job-worker.js")
    coach.upload("far.xlsx", far_cells(count, rows))
    expect(coach.message).to_contain_text(said)
    assert coach.saved == OPENED
    coach.open("next.json", storage.to_json(edits.lock(OPENED, "Ann")).encode())
    assert (worker not in coach.page.workers) == is_replaced


def test_the_page_answers_and_opens_files_during_a_long_solve_which_shows_progress_and_can_be_stopped(coach):
    coach.open_apart("squad.csv", club(150))
    coach.press("Boat")
    coach.press("Plan heats")
    coach.dialog.get_by_label("Heats").fill("6")
    coach.dialog.get_by_label("Boats in each").fill("4")
    coach.answer("Plan")
    expect(coach.page.locator("#page .busy progress")).to_be_visible()
    coach.tap(coach.person("Paddler 1"))
    expect(coach.page.locator(".dock")).to_contain_text("Paddler 1")
    coach.tap(coach.seat("2R"))
    coach.did("Move Paddler 1 to 2R")
    assert coach.saved.seating == {"2R": "Paddler 1"}
    coach.open("meanwhile.json", storage.to_json(eight()).encode())
    coach.press("Stop")
    expect(coach.page.locator("#page .busy")).to_have_count(0)
    expect(coach.message).to_have_count(0)
    assert coach.saved == OPENED


def test_the_font_for_chinese_is_fetched_when_a_name_needs_it_and_then_kept(coach, host):
    coach.share_more()
    coach.page.get_by_label("Title").fill("王")
    coach.page.keyboard.press("Enter")
    coach.did("Change the title")
    assert "□" in pdf_text(coach.download("pdf"))
    expect(coach.message).to_contain_text("once it has a signal")
    assert ("GET", "cjk.ttc") not in host.asked

    host.connect(coach.page, True)
    coach.page.get_by_label("Title").fill("王小明")
    coach.page.keyboard.press("Enter")
    coach.page.wait_for_function(
        "() => window.kept ?? void caches.keys().then(caches.open.bind(caches))"
        ".then(cache => cache.match('cjk.ttc', {ignoreSearch: true})).then(found => window.kept = found && true)"
    )
    host.connect(coach.page, False)
    assert "王小明" in pdf_text(coach.download("pdf"))


def test_a_file_goes_to_the_share_menu_or_is_saved_if_the_menu_refuses_it(coach):
    """Chromium on Linux has no such menu, so this one stands in."""
    page = coach.page
    page.evaluate("""() => {
      navigator.canShare = () => true;
      navigator.share = async ({files: [file]}) => {
        if (file.name.endsWith(".json")) throw new DOMException("Not this kind", "NotAllowedError");
        window.shared = [file.name, await file.text(), navigator.userActivation.isActive];
      };
    }""")
    coach.share_more()
    share = page.locator("#handover").get_by_role("button", name="Share")
    page.locator(".format[data-kind=txt]").tap()
    share.tap()
    shared = page.wait_for_function("() => window.shared").json_value()
    assert shared == ["lineup.txt", sheets.render(OPENED, "txt").decode(), True]
    page.locator(".format[data-kind=json]").tap()
    with page.expect_download() as download:
        share.tap()
    assert storage.load("copy.json", download.value.path().read_bytes()) == OPENED
    page.evaluate("delete navigator.canShare")


def test_changes_made_after_the_database_is_lost_outlive_a_reload(coach):
    """As WebKit loses it, which `make test-browsers` does in earnest."""
    worker_of(coach, "editor-worker.js").evaluate("""() => {
      IDBDatabase.prototype.transaction = indexedDB.open = () => { throw new DOMException("Lost", "UnknownError"); };
    }""")
    for name in ("Ann", "Bob"):
        coach.choose(coach.person(name), "Lock")
        coach.did(f"Lock {name}")
    expect(coach.message).to_have_count(0)
    assert coach.saved == OPENED
    assert coach.page.evaluate("import('./database.js').then((database) => database.preview())") is None
    coach.load()
    assert coach.saved == edits.lock(edits.lock(OPENED, "Ann"), "Bob")
    coach.press("Undo")
    coach.did("Lock Ann")


def test_no_change_is_lost_to_a_second_tab_a_killed_tab_or_an_update(coach, host):
    other = Coach(coach.page.context.new_page(), host)
    other.choose(other.person("Ann"), "Details")
    coach.page.bring_to_front()
    coach.choose(coach.person("Ann"), "Lock")
    other.did("Lock Ann")
    other.page.bring_to_front()
    other.dialog.get_by_label("Weight").fill("90")
    other.answer("Save")
    expect(other.seat("1L")).to_contain_text("90 kg")
    with suppress(Error), other.page.expect_event("crash"):
        other.page.goto("chrome://crash")
    other.page.close()
    expected = edits.set_weight(edits.lock(OPENED, "Ann"), "Ann", 90)
    expect(coach.seat("1L")).to_contain_text("90 kg")
    assert coach.saved == expected

    host.publish_update()
    host.asked.clear()
    host.connect(coach.page, True)
    coach.page.evaluate("navigator.serviceWorker.ready.then(registration => void registration.update())")
    expect(coach.page.locator("#update")).to_be_visible()
    assert {name for _, name in host.asked} == {"service-worker.js", "shell.css"}
    host.connect(coach.page, False)
    with coach.page.expect_event("load"):
        coach.page.locator("#update").get_by_role("button", name="Update").tap()
    expect(coach.page.locator("#page[inert] .seat[data-place='1L']")).to_contain_text(
        "90 kg"
    )  # Before Python.
    expect(coach.page.locator("body")).to_have_css("order", "7")
    assert coach.page.evaluate(VERSIONS_KEPT) == 1
    expect(coach.page.locator("#page:not([inert])")).to_be_attached()
    assert coach.saved == expected
    coach.press("Undo")
    coach.did("Lock Ann")


def test_storage_that_is_not_promised_or_is_full_is_said_with_a_copy_on_offer(coach, host):
    """Full storage costs the snapshot, so this comes after all that start the app again."""
    page = coach.page
    coach.press("Events")
    expect(page.locator(".risk")).to_contain_text("has not promised to keep your work")
    session = devtools(coach)
    origin = page.evaluate("origin")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    coach.press("Boat")
    coach.choose(coach.person("Ann"), "Lock")
    expect(coach.message).to_contain_text("storage is full")
    with page.expect_download() as download:
        coach.press("Save a copy")
    copy = first_opened(Upload("copy.json", download.value.path().read_bytes()))
    assert copy.document().plan.saved == edits.lock(OPENED, "Ann")
    assert warns_before_leaving(page)

    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    coach.tap(coach.person("Bob"))
    expect(coach.message).to_have_count(0)
    assert coach.saved == edits.lock(OPENED, "Ann")
    assert not warns_before_leaving(page)


def warns_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_the_work_can_be_saved_when_python_cannot_go_on(phone):
    """This ends the app, and so comes last."""
    worker = worker_of(phone, "editor-worker.js")
    worker.evaluate("void setTimeout(() => { throw new Error('Out of memory'); })")
    expect(phone.page.locator("#failed")).to_contain_text("Out of memory")
    assert phone.fits()
    with phone.page.expect_download() as download:
        phone.tap(phone.page.locator("#failed").get_by_role("button", name="Save a copy"))
    assert download.value.path().read_text() == phone.stored.to_json()
    phone.faults.clear()
