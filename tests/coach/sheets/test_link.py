"""The crew's link: what it holds, its QR code, and its page."""

import io
import json
import random
import re
import zlib
from base64 import b32decode, b32encode
from datetime import date

import pytest
import zxingcpp
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from dbpartition.coach import edits, storage
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.results import parse_result
from dbpartition.coach.regatta import delayed, rescheduled
from dbpartition.coach.sheets import Options, link_to, render
from dbpartition.coach.sheets.link import app_address, qr_code
from dbpartition.coach.sheets.markup import link_page
from dbpartition.core.errors import InputError
from dbpartition.editor.demo import demo_season
from dbpartition.web import markup
from tests.browser import WIDTHS, browser, open_page  # noqa: F401
from tests.coach.sheets.boats import PADDLERS, lineup, plan

APP = "https://club.example/boats/"
MARKUP = "<b>Bo</b> & Co"
FIRST_VERSION = {
    "title": "Cup",
    "made": 29_000_000,
    "names": ["Ada", "Bo", "Cy", "Di"],
    "news": ["The semi-final is scratched."],
    "heats": [
        {"race": "Heat", "raced": True, "boats": [{"seats": [-1, 0, 1, 2], "result": "2:14.3, 2nd"}]},
        {
            "race": "Final",
            "start": "14:10",
            "lane": "3",
            "listing": "race 14, lane 3",
            "mark": "was 14:00",
            "boats": [{"seats": [-1, 3, 0, 2], "note": "Seats may still change."}],
            "reserves": [1],
            "changed": [[0, "row 1, left"], [1, "row 1, right"], [3, ""]],
        },
    ],
}
"""As the manual describes it. Links that were sent must go on opening, so this never changes."""


def packed(content, version=1):
    return f"{version}.{b32encode(zlib.compress(json.dumps(content).encode())).decode().rstrip('=')}"


def unpacked(link):
    letters = link.partition("#1.")[2]
    return json.loads(zlib.decompress(b32decode(letters + "=" * (-len(letters) % 8))))


@pytest.fixture(scope="module")
def regatta():
    season = demo_season(date.today())
    return season.document(next(event.id for event in season.events if event.kind == "regatta")).plan


@pytest.fixture(scope="module")
def visit(browser, tmp_path_factory):  # noqa: F811
    """Opens a link's fragment on a phone that has never seen one."""
    (path := tmp_path_factory.mktemp("link") / "index.html").write_bytes(link_page())
    with open_page(browser, WIDTHS["phone"], device_scale_factor=2) as page:
        page.set_default_timeout(20_000)
        faults = []
        page.on("pageerror", faults.append)

        def opened(link):
            page.goto(path.as_uri())
            page.evaluate("localStorage.clear()")
            page.goto("about:blank")
            page.goto(f"{path.as_uri()}#{link.rpartition('#')[2]}")
            page.wait_for_selector("main h2")
            return page

        yield opened
        assert faults == []


def lines_of(page):
    return [" ".join(text.split()) for text in page.locator(".race:visible").all_text_contents()]


def test_it_depends_on_nothing_that_is_known_of_a_person_but_their_name():
    known = {"weight": 70, "gender": "female", "strength": -123.4}
    one, other = (
        edits.update_people(plan(), dict.fromkeys(lineup().by_name, facts))
        for facts in (known, {"weight": 71, "gender": "male", "strength": 5})
    )
    assert unpacked(link_to(one, APP)) | {"made": 0} == unpacked(link_to(other, APP)) | {"made": 0}
    assert unpacked(link_to(one, APP)).keys() == {"made", "names", "heats"}
    assert link_to(one, APP).startswith(f"{APP}crew/#1.")


def test_its_page_has_the_apps_colours():
    own, apps = (
        dict(re.findall(r"(--\w+): (#\w+);", style.partition(":root {")[2].partition("}")[0]))
        for style in (link_page().decode(), markup.render("shell", app=False))
    )
    shared = own.keys() & apps.keys()
    assert {"--ink", "--sea", "--hull"} <= shared
    assert {name: own[name] for name in shared} == {name: apps[name] for name in shared}


def test_a_paddler_picks_her_name_once_and_sees_her_seats_and_what_has_changed(visit):
    changed = edits.put(edits.mark_told(plan(raced=1)), "Rae Spare", "2R", heat=2)
    page = visit(link_to(edits.swap(changed, "3L", "5R", heat=2), APP, title="<i>Cup</i>"))
    page.get_by_role("button", name=MARKUP).tap()
    page.reload()
    expect(page.locator(".mine")).to_have_text(f"5R · You · changed {MARKUP}")
    assert lines_of(page) == ["Heat 1 Row 3, right Raced", "Heat 2 Row 5, right Changed: was row 3, left"]
    assert (page.title(), page.locator("i, bdi *").count()) == ("<i>Cup</i>", 0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.locator(".race").first.tap()
    assert page.locator(".seat bdi").all_text_contents() == ["Di Drum", *PADDLERS, "Sam Oar"]
    page.get_by_role("button", name="Not you?").tap()
    page.get_by_role("button", name="Cox").tap()
    assert lines_of(page)[1] == "Heat 2 Reserve Changed: was row 2, right"


def test_new_starts_scratched_races_and_results_reach_the_link_and_the_sheets(visit, regatta):
    day = edits.set_result(edits.mark_told(regatta), parse_result("2:14.3 2nd"))
    day = delayed(rescheduled(day.with_boats(day.grid, 1), 2, {}, [12]), 2, 10)
    name = day.lineup(1).steer
    page = visit(link_to(day, APP))
    page.get_by_role("button", name=name).tap()
    first, second, *_ = lines_of(page)
    assert first == "09:00 Lane 3 Mixed heat 1 Steer 2:14.3, 2nd"
    assert "New start: was" in second
    for text in (
        page.locator("main").inner_text(),
        *(render(day, kind).decode() for kind in ("txt", "html")),
    ):
        assert "Open final (14:40) is scratched." in text
        assert "10 minutes later" in text
    message = render(day, "txt", Options(show="day")).decode()
    assert "2 | 09:20 (was 09:10) | Senior heat 1 | 5 |" in message
    assert ("2:14.3, 2nd" in message, "paddlers" in message, "squad" in message) == (True, False, False)


def test_a_link_of_the_first_version_opens_whole(visit):
    page = visit(f"{packed(FIRST_VERSION).lower()}).")
    page.get_by_role("button", name="Ada").tap()
    assert lines_of(page) == [
        "Heat Row 1, left 2:14.3, 2nd",
        "14:10 Lane 3 Final Row 1, right Changed: was row 1, left New start: was 14:00",
    ]
    assert page.locator(".news, .note").all_inner_texts() == [
        *FIRST_VERSION["news"],
        "Seats may still change.",
    ]


def test_a_bad_link_gets_a_message_and_shows_no_seat(visit):
    good = packed(FIRST_VERSION)
    with_heat = [{"boats": [{"seats": seats}]} for seats in ([0, 9], [0], "ab", ["length", 0])]
    bad = {
        "no seats": [""],
        "damaged": [
            *(good[:end] for end in (1, 2, 40, -1)),
            good[:50] + ("A" if good[50] != "A" else "B") + good[51:],
            *map(packed, (None, [], FIRST_VERSION | {"names": [{}] * 4}, FIRST_VERSION | {"made": "now"})),
            *(packed(FIRST_VERSION | {"heats": [heat]}) for heat in with_heat),
        ],
        "too large": [f"1.{'A' * 20_000}", packed(FIRST_VERSION | {"title": " " * 5_000_000})],
        "newer": [packed(FIRST_VERSION, version=2)],
    }
    for words, fragments in bad.items():
        for fragment in fragments:
            page = visit(fragment)
            assert words in page.locator("main h2").inner_text(), fragment[:60]
            assert page.locator(".seat, .name").count() == 0


def test_the_code_of_a_regatta_scans_from_a_tilted_and_blurred_picture_of_a_phone(visit, regatta):
    """Its names are random letters, which pack worse than real ones, and every start has changed."""
    chance = random.Random(0)
    text = storage.to_json(delayed(edits.mark_told(regatta), 1, 10))
    for person in regatta.people:
        words = ("".join(chance.choices("abcdefghiklmnoprstuvwy", k=length)) for length in (6, 8))
        text = text.replace(person.name, " ".join(words).title())
    link = link_to(storage.load("plan.json", text.encode()), APP, title="Harbour regatta")
    assert (len(regatta.people), len(regatta.heats)) == (60, 12)
    page = visit("")
    page.set_content(qr_code(link))
    picture = Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("L")
    seen = picture.rotate(8, Image.Resampling.BICUBIC, expand=True, fillcolor=90).filter(
        ImageFilter.GaussianBlur(1)
    )
    assert [found.text for found in zxingcpp.read_barcodes(seen)] == [link]


@pytest.mark.parametrize(("people", "refusal"), [(45, "for a QR code"), (300, "for one link")])
def test_too_much_is_refused_with_another_way(people, refusal):
    chance = random.Random(0)
    bench = (Person(name=f"N{chance.randbytes(45).hex()}", weight=70) for _ in range(people))
    with pytest.raises(InputError, match=refusal):
        qr_code(link_to(lineup().replace(people=(*lineup().people, *bench)), APP))


@pytest.mark.parametrize(
    "typed", [" Club.example/boats ", APP, f"{APP}index.html?from=mail", f"{APP}crew/#1.ABC"]
)
def test_an_address_is_taken_as_it_is_typed_or_pasted(typed):
    assert app_address(typed) == APP


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "http://127.0.0.1:8080/secret/",
            "https://127.1/",
            "localhost:8000",
            "[::1]",
            "192.168.1.4",
            "pc.local",
        ),
        *(
            "",
            "our club",
            "http://club.example",
            "javascript:alert(1)",
            "https://me:pw@club.example",
            "a.b:x",
        ),
    ],
)
def test_an_address_that_no_paddler_could_open_is_refused(typed):
    with pytest.raises(InputError, match="your club's app"):
        app_address(typed)


def test_export_prints_the_link(command):
    storage.save(plan(), "plan.json")
    status, out, _ = command("export", "plan.json", "--link", APP, "--heat", 2)
    assert (status, [heat["race"] for heat in unpacked(out.strip())["heats"]]) == (0, ["Heat 2"])
    status, out, error = command("export", "plan.json", "boat.csv", "--link", "127.0.0.1")
    assert (status, out, "No paddler can reach" in error) == (1, "", True)
