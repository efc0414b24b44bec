import pytest
from playwright.sync_api import expect

from dbpartition.coach import edits
from dbpartition.coach.calls import call_lines
from dbpartition.coach.legality import verdict
from dbpartition.coach.planner import repair
from dbpartition.coach.sheets import Options, render
from tests.browser import WIDTHS, browser, open_page  # noqa: F401
from tests.coach.sheets.boats import PADDLERS, in_latin, plan


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("phone") / "phone.html"
    path.write_bytes(render(plan(raced=1), "html", Options(title="</title><i>Cup</i>", backups=True)))
    return path.as_uri()


def test_tapping_a_name_shows_its_repair_with_no_signal_and_no_script(browser, address):  # noqa: F811
    width = WIDTHS["phone"]
    with open_page(browser, width, offline=True, java_script_enabled=False) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        answers = page.locator(".answer:visible")
        assert page.locator("h1").inner_text() == "</title><i>Cup</i>"
        assert page.locator("h2:visible").all_inner_texts() == ["Heat 2"]
        assert answers.count() == 0

        for name in (PADDLERS[0], "<b>Bo</b> & Co"):
            seat = page.locator(".seat:visible", has_text=name)
            seat.evaluate("seat => seat.scrollIntoView({block: 'end'})")
            seat.click()
            expect(answers).to_be_in_viewport(ratio=0.95)
            repaired = repair(plan().lineup(2), [name])
            lines = call_lines(repaired)
            assert answers.count() == 1
            assert answers.locator("p").all_inner_texts() == [
                f"Without {name}",
                str(verdict(repaired)),
                *lines,
            ]
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        answers.get_by_text("Close").click()
        assert answers.count() == 0

        page.locator(".tab", has_text="Heat 1").click()
        assert page.locator("h2:visible").all_inner_texts() == ["Heat 1 (raced)"]
        assert [url for url in requests if not url.startswith("data:")] == [address]


def test_one_tap_shows_a_paddler_their_seat_in_every_heat(browser, tmp_path):  # noqa: F811
    (path := tmp_path / "crew.html").write_bytes(
        render(edits.put(in_latin(plan()), "Rae Spare", "2R", heat=2), "html")
    )
    with open_page(browser, WIDTHS["phone"], offline=True, java_script_enabled=False) as page:
        page.goto(path.as_uri())
        answer = page.locator(".answer:visible")
        for name, turns in {
            "<b>Bo</b> & Co": ["Heat 1: row 3, right", "Heat 2: row 3, left"],
            "Rae Spare": ["Heat 1: reserve", "Heat 2: row 2, right"],
        }.items():
            page.locator(".name", has_text=name).tap()
            expect(answer).to_be_in_viewport(ratio=0.95)
            assert answer.locator("p").all_inner_texts() == [name, *turns]
        assert page.evaluate("document.documentElement.scrollWidth") <= WIDTHS["phone"]
