"""Every screen of the editor in turn, on the demo club."""

from playwright.sync_api import expect

from tests.web.running import CLUB


def screens(coach):
    """Yield each screen's name while it is on show. The coach must start with no work."""
    for part in (_practice, _club, _regatta, _file):
        for name, selector in part(coach):
            expect(coach.page.locator(selector).filter(visible=True).first).to_be_visible()
            yield name


def go_to(coach, event):
    coach.press("Events")
    coach.tap(coach.page.locator("[data-act=event]").filter(has=coach.page.get_by_text(event, exact=True)))
    coach.did(f"Go to {event}")


def _practice(coach):
    yield "welcome", ".welcome"
    coach.press("Try a demo club")
    yield "boat", ".hull"
    coach.tap(coach.seat("3L"))
    yield "chosen", ".dock"
    coach.press("Details")
    yield "person", "dialog"
    coach.answer("Cancel")
    coach.press("Missing")
    yield "missing", "dialog"
    coach.answer("Repair the boat")
    yield "calls", ".calls"
    coach.press("More")
    yield "more", ".menu"
    coach.press("Rules")
    yield "rules", "dialog"
    coach.answer("Cancel")


def _club(coach):
    coach.press("Roster")
    yield "roster", ".people"
    coach.press("Trials")
    yield "trials", ".rankings"
    coach.tap(coach.page.locator(".rankings button").first)
    yield "record", ".record"
    coach.press("Events")
    yield "events", ".events"
    coach.press("New practice")
    yield "new-event", "dialog"
    coach.answer("Cancel")


def _regatta(coach):
    go_to(coach, "Demo regatta")
    coach.press("Boat")
    yield "race", ".hull .gender"
    coach.reach(coach.page.locator(".bench .seat").first)
    yield "bench", ".bench"
    coach.press("Day")
    yield "day", ".day"
    coach.press("Delay")
    yield "delay", "dialog"
    coach.answer("20 min")
    yield "news", ".to-tell"
    coach.press("Share")
    yield "share", ".sharing"
    coach.press("Boat")
    coach.tap(coach.seat("steer"))
    coach.tap(coach.seat("1L"))
    yield "fault", ".faulty"


def _file(coach):
    coach.upload("club.csv", CLUB.read_bytes())
    yield "proposal", ".proposal"
    coach.apply("club.csv")
    yield "weights", ".wanted"
    coach.press("Boat")
    yield "empty", ".hull"
    coach.press("Seat the boat")
    coach.did("Seat the boat")
    coach.reach(coach.page.locator(".advice .notes"))
    yield "notes", ".advice"
    coach.upload("cut.xlsx", b"PK\x03\x04 cut short")
    yield "error", "#page .message"
