"""One server and a short boat, which each test opens anew."""

import pytest
from playwright.sync_api import expect

from dbpartition.cli.catalogue import AGENTS
from dbpartition.coach import edits
from dbpartition.coach.roster import MAX_BYTES
from tests.browser import browser  # noqa: F401
from tests.editor.boats import MARKUP, club, eight
from tests.web.running import Coach, coaching, serving

OPENED = edits.mark_told(eight())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("editor")) as running:
        yield running


@pytest.fixture(scope="module")
def window(browser, server):  # noqa: F811
    with coaching(browser, server, reduced_motion="no-preference") as coach:
        yield coach


@pytest.fixture
def coach(window):
    window.start_with(eight())
    return window


def test_drags_taps_and_keys_move_people_and_the_gauges_follow(coach, server):
    page = coach.page
    gauges, verdict = page.locator(".gauge b"), page.locator(".faults")
    expect(gauges).to_have_text(["Left +4 kg", "Bow +110 kg"])
    coach.seat("1L").drag_to(coach.seat("4R"))
    expect(gauges).to_have_text(["Right +60 kg", "Bow +14 kg"])
    expect(verdict).to_contain_text("Ann paddles only left.")
    expect(page.locator(".faulty .name")).to_have_text(["Ann"])
    page.keyboard.press("Control+z")
    coach.answer("Not called")
    expect(gauges).to_have_text(["Left +4 kg", "Bow +110 kg"])
    expect(page.locator(".faulty")).to_have_count(0)

    coach.seat("2L").press("Enter")
    coach.person("Ivy").press("Enter")
    expect(coach.seat("2L")).to_contain_text("Ivy")
    coach.seat("3L").drag_to(page.locator(".bench h2").first)
    expect(coach.person("Eve")).to_contain_text("must rest")
    coach.choose(coach.seat("3L"), "Keep empty")
    expect(coach.seat("3L")).to_contain_text("Kept empty")
    coach.choose(coach.seat("4L"), "Missing")
    coach.answer("Only mark")
    expect(coach.person("Gus")).to_contain_text("missing")
    coach.press("Seat the boat")
    coach.did_if_nothing_was_called("Seat the boat")
    assert coach.seating() == server.saved.seating
    assert "3L" not in coach.seating()
    assert {"Eve", "Gus"}.isdisjoint(coach.seating().values())


def test_forms_refuse_bad_input_and_conflicts_are_explained(coach, server):
    coach.press("Rules")
    coach.dialog.get_by_label("Trim").fill("heavy")
    coach.press("Save")
    expect(coach.dialog).to_contain_text('The trim "heavy" is not a weight')
    coach.dialog.get_by_label("Trim").fill("-15")
    coach.answer("Save")
    expect(coach.page.locator(".gauges")).to_contain_text("Target: stern +15 ± 5 kg")

    coach.press("Add someone")
    coach.dialog.get_by_label("Name").fill("ann")
    coach.press("Save")
    expect(coach.dialog).to_contain_text("There is somebody called ann already")
    coach.dialog.get_by_label("Name").fill("Ola Brenn")
    coach.pick("Must race")
    coach.answer("Save")
    expect(coach.page.locator(".faults")).to_contain_text("Ola Brenn must race, and is on the bench")
    coach.press("Repair")
    expect(coach.message).to_contain_text("fill it in under Roster")
    assert server.saved.seating == eight().seating


def test_names_stay_text(coach):
    coach.choose(coach.person(MARKUP), "Missing")
    expect(coach.dialog).to_contain_text(f"{MARKUP} is missing")
    coach.answer("Repair the boat")
    coach.did(f"Repair without {MARKUP}")
    expect(coach.page.locator(".calls")).to_contain_text(f"Without {MARKUP}")
    coach.press("Undo")
    coach.answer("Not called")
    coach.load()
    for view, part in (("Roster", ".people"), ("Share", ".chat"), ("Boat", ".hull")):
        coach.press(view)
        expect(coach.page.locator(part)).to_contain_text(MARKUP)
    assert coach.page.locator("#page img").count() == 0
    assert coach.page.evaluate("window.ran") is None


def test_every_sheet_downloads_without_weights_unless_asked(coach):
    coach.share_more()
    marks = {
        "pdf": b"%PDF",
        "png": b"PNG",
        "svg": b"<svg",
        "xlsx": b"xl/workbook",
        "html": b"Tap your name",
    }
    for kind, mark in marks.items():
        assert mark in coach.download(kind)
    assert b"92 kg" not in coach.download("txt")
    coach.page.get_by_role("checkbox", name="Show weights").click()
    assert b"92 kg" in coach.download("txt")


def test_an_agent_is_watched_swap_by_swap_and_changes_nothing_until_kept(coach, server):
    page = coach.page
    coach.press("Watch")
    expect(page.get_by_role("option")).to_have_text(list(AGENTS))
    coach.dialog.get_by_role("combobox").select_option(label="heuristic")
    coach.answer("Watch")
    player = page.locator(".player")
    expect(player).to_contain_text("best possible")
    last = coach.seating()
    coach.press("Back")
    expect(player).not_to_contain_text("best possible")
    assert len(coach.seating().items() - last.items()) == 2
    assert server.saved == OPENED
    coach.press("Next")
    coach.press("Keep")
    coach.did("Keep the seating of heuristic")
    assert server.saved.seating == last
    assert server.saved.balance.error < eight().balance.error


def test_a_bad_upload_leaves_the_work_alone(coach, server):
    before = server.path.read_bytes()
    for name, data, message in (
        ("big.csv", b"x" * (MAX_BYTES + 1), "larger than 10 MB"),
        ("cut.xlsx", b"PK\x03\x04 cut short", "cut.xlsx is damaged"),
        ("empty.csv", b"", "empty.csv is empty"),
        ("cut.json", b'{"format": 1', "not a saved lineup or plan"),
        ("typo.csv", b"name,weight (kg)\nAnn,7o\n", "row 2"),
    ):
        coach.upload(name, data)
        expect(coach.message).to_contain_text(message)
        expect(coach.message).to_contain_text("Your work is unchanged.")
    assert server.path.read_bytes() == before
    assert coach.seating() == eight().seating


def test_an_unclear_file_is_asked_about_and_opening_it_can_be_undone(coach, server):
    coach.upload("unclear.csv", b"name,weight\nAl,105\nBo,110\n")
    expect(coach.dialog).to_contain_text("could be kilograms or pounds.")
    coach.pick("Pounds")
    coach.answer("Read the file")
    coach.pick("It is another club")
    coach.apply("unclear.csv")
    expect(coach.page.locator(".people")).to_contain_text("105 lb")
    coach.press("Undo")
    expect(coach.page.locator(".people")).to_contain_text("92 kg")
    assert server.saved == OPENED


def test_a_roster_without_weights_is_weighed_in_either_unit(coach, server):
    coach.open_apart("names.csv", "name,side\n王小明,left\nBo,right\n".encode())
    coach.press("Use pounds")
    expect(coach.page.locator(".roster")).to_contain_text("Use kilograms")
    coach.page.locator(".wanted").get_by_label("王小明").fill("150")
    coach.page.keyboard.press("Enter")
    coach.did("Weigh 王小明")
    assert server.saved.unit == "lb"
    assert [person.weight for person in server.saved.people] == [150, None]
    assert coach.page.evaluate("document.fonts.load('16px Names', '王').then(faces => faces.length)") == 1


def test_the_page_works_during_a_long_solve_which_can_be_stopped(coach, server):
    coach.open_apart("squad.csv", club(150))
    coach.press("Boat")
    coach.press("Plan heats")
    coach.dialog.get_by_label("Heats").fill("6")
    coach.dialog.get_by_label("Boats in each").fill("4")
    coach.answer("Plan")
    coach.page.get_by_label("Find on the bench").fill("paddler 149")
    coach.tap(coach.person("Paddler 149"))
    coach.tap(coach.seat("2R"))
    coach.did("Move Paddler 149 to 2R")
    coach.press("Stop")
    expect(coach.page.locator(".busy")).to_have_count(0)
    assert server.saved.seating == {"2R": "Paddler 149"}


def test_two_tabs_share_one_piece_of_work(coach, server):
    other = Coach(coach.page.context.new_page(), server)
    other.choose(other.person("Ann"), "Details")
    expect(other.dialog).to_be_visible()
    coach.page.bring_to_front()
    coach.choose(coach.person("Ann"), "Lock")
    other.did("Lock Ann")
    other.page.bring_to_front()
    other.dialog.get_by_label("Weight").fill("90")
    other.answer("Save")
    other.page.close()
    expect(coach.seat("1L")).to_contain_text("90 kg")
    assert server.saved == edits.set_weight(edits.lock(OPENED, "Ann"), "Ann", 90)


def test_work_and_its_undo_survive_a_crash(coach, server):
    coach.choose(coach.seat("1L"), "Bench")
    coach.did("Bench Ann")
    server.crash()
    expect(coach.page.get_by_text("The editor has stopped")).to_be_visible()
    server.start()
    coach.load()
    expect(coach.person("Ann")).to_contain_text("must rest")
    coach.press("Undo")
    coach.answer("Not called")
    expect(coach.seat("1L")).to_contain_text("Ann")
