import io
import json
import random
import re
import zipfile
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image
from typer.testing import CliRunner

from dbpartition.cli.main import app
from dbpartition.coach import edits
from dbpartition.coach.calls import call_lines
from dbpartition.coach.edits import add_person
from dbpartition.coach.legality import verdict
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.roster import File, read_crew, read_roster
from dbpartition.coach.sheets import MEDIA_TYPES, Options, render, warnings
from dbpartition.coach.sheets.content import CAUTIONS
from dbpartition.coach.sheets.fonts import REGULAR
from dbpartition.coach.sheets.gathering import gather
from dbpartition.coach.sheets.pictures import Printer
from dbpartition.coach.storage import save
from dbpartition.core.errors import InputError
from tests.coach.planner.crews import blank, club
from tests.coach.sheets.boats import PADDLERS, WEIGHTS, in_latin, lineup, plan, repaired


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [
            (page.get_size(), " ".join(page.get_textpage().get_text_range().split())) for page in document
        ]


def source_of(content, kind):
    """All the text in a file, shown or not, less its fonts."""
    if kind == "pdf":
        return " ".join(text for _, text in pages_of(content))
    if kind == "xlsx":
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            return " ".join(book.read(name).decode() for name in book.namelist() if "docProps" not in name)
    return re.sub(r"base64,[^)]*", "", content.decode())


@pytest.fixture(scope="module")
def printed():
    return pages_of(render(repaired(), "pdf", Options(title="端午 regatta", backups=True)))


def test_the_pdf_has_every_name_the_bow_and_the_change(printed):
    (size, boat), _ = printed
    assert size == pytest.approx((595.28, 841.89), abs=0.1)
    wanted = (*PADDLERS[1:], "端午 regatta", "BOW", "Rae Spare *", "* Changed.")
    assert [text for text in wanted if text not in boat] == []


def test_the_backup_page_answers_for_everyone_aboard(printed):
    _, (_, backups) = printed
    assert all(f"{place} {name[:8]}" in backups for place, name in repaired().seating.items())
    assert CAUTIONS["coach"] in backups
    assert "Cannot launch. There is no steer." in backups
    assert "Leave" in backups  # The one reserve is already aboard.


def test_a_backup_that_is_out_of_trim_also_gives_the_answer_in_which_someone_steps_out():
    weights = {"P0": 100, "P1": 100, "P2": 70, "P3": 70, "P4": 70, "P5": 70, "P6": 60}
    people = club(7, **{name: {"weight": weight} for name, weight in weights.items()})
    seating = {"1L": "P0", "2R": "P1", "1R": "P2", "2L": "P3", "steer": "P6"}
    boat = blank(people, boat="2 rows", steer="P6", balance="sums", trim="-60").reseated(seating)
    answer = gather(boat, backups=True).boats[0].rows[0][0].backup
    assert answer.verdict.status == "out of trim"
    assert "steps out" not in answer.lines[0]
    assert answer.lines[-1].startswith("Or instead, in trim:")
    assert "P1 (2R) steps out" in answer.lines[-1]


def test_a_plan_prints_a_page_a_heat_on_letter():
    pages = pages_of(render(in_latin(plan(raced=1)), "pdf", Options(paper="letter")))
    assert [(size, re.split(" (?:Ready|Out of trim)", text)[0]) for size, text in pages] == [
        ((612, 792), "Heat 1 (raced)"),
        ((612, 792), "Heat 2"),
    ]


def test_nothing_runs_off_the_page_even_with_a_huge_bench():
    crowded = in_latin(lineup())
    crowded = crowded.replace(
        people=(*crowded.people, *(Person(name=f"{'W' * 90}{n}", weight=70) for n in range(200)))
    )
    printer = Printer(gather(crowded, title="long " * 200), "a4", None)
    page = printer.layout.boat_page(printer.sheets.boats[0])
    for text in page.texts:
        width = printer.layout.measure(text.text) * text.size
        left = text.x - width / 2 * text.centred
        assert 20 < left < left + width < page.width - 20
        assert 20 < text.y < page.height - 20


def test_sheets_depend_on_weights_only_through_the_seats_and_the_verdict():
    """Every format is made from this content. The coach's own order of calls does depend on them."""
    moved = edits.update_rules(lineup(), tolerance=0).told(lineup().seating)
    for pair in (("1L", "5R"), ("2L", "4R"), ("3L", "1R")):
        moved = edits.swap(moved, *pair)
    rng = random.Random(0)
    reweighed = [
        edits.update_people(moved, {name: {"weight": rng.uniform(50, 100)} for name in moved.by_name})
        for _ in range(8)
    ]
    assert len({tuple(call_lines(one)) for one in reweighed}) > 1
    assert len({gather(one) for one in reweighed}) == 1
    assert len({gather(one, weights=True) for one in reweighed}) == 8


@pytest.mark.parametrize("kind", sorted(MEDIA_TYPES.keys() - {"png"}))
def test_weights_appear_only_when_asked_for(kind):
    private = source_of(render(in_latin(repaired()), kind, Options()), kind)
    assert not any(str(weight) in private for weight in WEIGHTS)
    assert not re.search(r"\d ?(kg|lb)\b", private)
    asked = source_of(render(in_latin(repaired()), kind, Options(weights=True)), kind)
    assert any(str(weight) in asked for weight in WEIGHTS)
    assert "own copy" not in private
    assert "own copy" in asked or kind == "csv"
    assert "Without" not in private
    assert (verdict(repaired()).status in private.lower()) == (kind not in ("txt", "html"))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_tables_read_back_as_the_same_seating(kind):
    club = Roster(unit="kg", people=lineup().people)
    for saved, heat, expected in ((repaired(), None, repaired()), (plan(), 2, plan().lineup(2))):
        chart = read_crew(File(f"a.{kind}", render(saved, kind)), club, Settings(heat=heat), seated=True)
        assert {person.seat: person.name for person in chart.people if person.seat} == expected.seating
    with pytest.raises(InputError, match="--heat 2"):
        read_crew(File(f"a.{kind}", render(plan(), kind)), club, seated=True)
    alone = read_roster(f"a.{kind}", data=render(lineup(), kind, Options(weights=True)))
    assert {p.name: p.weight for p in alone.people} == {p.name: p.weight for p in club.people}


def test_names_stay_text():
    assert "{nb}" in source_of(
        render(add_person(in_latin(lineup()), Person(name="{nb}", weight=70)), "pdf"), "pdf"
    )
    assert "\n'=SUM(A1:A9)," in render(lineup(), "csv").decode()
    assert "<f>" not in source_of(render(lineup(), "xlsx"), "xlsx")
    texts = [element.text for element in ElementTree.fromstring(render(lineup(), "svg")).iter()]
    assert {"<b>Bo</b> & Co", "陈伟"} <= set(texts)


def test_the_picture_highlights_a_change_and_nothing_else():
    def highlighted(saved):
        image = Image.open(io.BytesIO(render(in_latin(saved), "png"))).convert("RGB")
        return (255, 230, 128) in {colour for _, colour in image.getcolors(2**24)}

    assert highlighted(repaired())
    assert not highlighted(lineup())


def test_chat_text_reads_from_the_bow():
    lines = render(repaired(), "txt").decode().splitlines()
    assert lines[1] == "Drummer: Di Drum"
    assert lines[2].startswith(f"Row 1: {repaired().seats['1L']} (changed) | {repaired().seats['1R']}")
    assert lines[-1] == "Everyone else stays."


def test_chat_text_leaves_out_what_is_empty_and_the_planners_words():
    people = club(4, P3={"side": "none", "can_steer": True}, P2={"weight": 110})
    boat = blank(people, boat="small").reseated({"2L": "P0", "2R": "P1", "4R": "P2", "steer": "P3"})
    assert verdict(boat).status == "out of trim"
    assert render(boat, "txt").decode().splitlines() == [
        "Lineup: bow first, left | right",
        "Seats may still change.",
        "Row 2: P0 | P1",
        "Row 4: – | P2",
        "Steer: P3",
    ]
    unweighed = render(edits.set_weight(boat, "P0", None), "txt").decode()
    assert ("Cannot launch yet." in unweighed, "weight" in unweighed) == (True, False)


def test_a_character_without_a_glyph_is_named(tmp_path):
    thai = add_person(in_latin(lineup()), Person(name="Som สม", weight=70))
    assert warnings(lineup(), ["pdf"]) == warnings(thai, ["html"]) == []
    [warning] = warnings(thai, ["pdf"], Options(font=REGULAR.path))
    assert '"Som สม" prints with □' in str(warning)
    assert "Som □□" in source_of(render(thai, "pdf"), "pdf")
    (fake := tmp_path / "fake.ttf").write_text("not a font")
    with pytest.raises(InputError, match="cannot be read as a"):
        render(thai, "pdf", Options(font=fake))


def export(*arguments):
    return CliRunner().invoke(app, ["export", *map(str, arguments)], catch_exceptions=False).stdout


def test_the_command_writes_each_format_and_spares_a_roster(tmp_path):
    save(plan(), saved := tmp_path / "plan.json")
    (roster := tmp_path / "club.csv").write_text("name,weight")
    text = tmp_path / "heat.TXT"
    for other, message in ((roster, "could be a roster"), (saved, "must end in")):
        with pytest.raises(InputError, match=message):
            export(saved, text, other)
    assert roster.read_text() == "name,weight"
    assert not text.exists()
    written = json.loads(export(saved, text, roster, "--force", "--heat", 2, "--format", "json"))
    assert written["files"] == [str(text), str(roster)]
    assert text.read_text(encoding="utf-8") == export(saved, "--heat", 2)
    assert "Heat 1" not in export(saved, "--heat", 2)
    with pytest.raises(InputError, match="no heat 3"):
        export(saved, "--heat", 3)
