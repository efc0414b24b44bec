"""Remake the pictures of the coach's guide and of the editor's page, from the demo club.

python -m tests.web.pictures
"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from dbpartition.coach.sheets.markup import link_page
from dbpartition.web.markup import static_files
from tests.browser import find_chromium
from tests.web.running import CLUB, coaching, serving
from tests.web.tour import go_to

IMAGES = Path(__file__).parents[2] / "docs" / "images"
PHONE = {"width": 390, "height": 720}
GAP = 30


def picture(page, selector):
    expect(page.locator(selector).filter(visible=True).first).to_be_visible()
    page.wait_for_timeout(600)
    return ImageOps.expand(Image.open(io.BytesIO(page.screenshot())), 2, "#0b3140")


def save(name, pictures):
    """Side by side, in a palette, which makes the file a third of the size."""
    pictures = list(pictures)
    width, height = pictures[0].size
    strip = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for place, one in enumerate(pictures):
        strip.paste(one, (place * (width + GAP), 0))
    strip.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def own_club(coach):
    yield picture(coach.page, ".welcome")
    coach.upload("club.csv", CLUB.read_bytes())
    yield picture(coach.page, ".proposal")
    coach.apply("club.csv")
    yield picture(coach.page, ".wanted")


def practice(coach):
    coach.press("Events")
    coach.press("Try a demo club")
    expect(coach.page.locator(".demo")).to_be_visible()
    coach.press("Events")
    yield picture(coach.page, ".events")
    coach.press("Roster")
    yield picture(coach.page, ".people")
    coach.press("Boat")
    yield picture(coach.page, ".hull")


def no_show(coach):
    go_to(coach, "Demo regatta")
    coach.press("Boat")
    coach.tap(coach.seat("4L"))
    yield picture(coach.page, ".dock")
    coach.press("Missing")
    yield picture(coach.page, "dialog")
    coach.answer("Repair the boat")
    yield picture(coach.page, ".calls")


def day(coach):
    coach.press("Day")
    coach.press("Everyone knows")
    expect(coach.page.locator(".to-tell")).to_have_count(0)
    yield picture(coach.page, ".day")
    coach.press("Delay")
    yield picture(coach.page, "dialog")
    coach.answer("20 min")
    yield picture(coach.page, ".to-tell")


def link(coach):
    coach.press("Everyone knows")
    coach.press("Share")
    coach.press("Set up links")
    coach.dialog.get_by_role("textbox").fill("club.example")
    coach.answer("Save")
    yield picture(coach.page, "[data-what=link]")
    paddler = coach.page.context.new_page()
    paddler.set_viewport_size(PHONE)
    paddler.route("**/*", _from_the_apps_files)
    paddler.goto(coach.page.locator("[data-what=link]").get_attribute("data-copy"))
    yield picture(paddler, "body")
    paddler.get_by_text("Hana Fairwick").first.click()
    yield picture(paddler, "body")


def _from_the_apps_files(route):
    if name := route.request.url.partition("#")[0].rpartition("/")[2]:
        route.fulfill(path=static_files()[name])
    else:
        route.fulfill(body=link_page(), content_type="text/html")


def on_a_computer(coach):
    coach.page.set_viewport_size({"width": 1280, "height": 860})
    coach.press("Boat")
    coach.choose(coach.seat("6R"), "Missing")
    coach.answer("Repair the boat")
    yield picture(coach.page, ".calls")


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        with (
            serving(Path(folder)) as server,
            coaching(browser, server, PHONE["width"], device_scale_factor=1.5) as coach,
        ):
            coach.page.set_viewport_size(PHONE)
            for story in (own_club, practice, no_show, day, link, on_a_computer):
                save(story.__name__.replace("_", "-"), story(coach))


if __name__ == "__main__":
    main()
