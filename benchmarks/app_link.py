"""How long the crew's link takes to open, for ``app_speed``."""

from datetime import date, datetime

from dbpartition.coach.sheets.gathering import gather
from dbpartition.coach.sheets.link import crew_link
from dbpartition.editor.demo import demo_season

RUNS = 3
SLOW_SIGNAL = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
"""Milliseconds for each answer, and bytes a second."""

_WATCH = """
window.opened = new Promise((resolve) => {
  const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)));
  new MutationObserver(() => document.querySelector(".name, .mine") && painted())
    .observe(document, { subtree: true, childList: true });
});
"""


def time_the_link(phone, slowdown):
    """Seconds from the request until the demo regatta's names are painted, and after the first run, her own seat.

    Each run has a new browser with nothing cached, and a service worker to wake if the phone has the app.
    """
    season = demo_season(date.today())
    regatta = next(event for event in season.events if event.kind == "regatta")
    plan = season.document(regatta.id).plan
    link = crew_link(gather(plan, title=regatta.title), phone.host.url, datetime.now())
    was_online = phone.host.online
    phone.host.online = True
    times = []
    for _ in range(RUNS):
        with phone.opened(slowdown) as page:
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.setCacheDisabled", {"cacheDisabled": True})
            network.send("Network.emulateNetworkConditions", SLOW_SIGNAL)
            page.add_init_script(_WATCH)
            page.goto(link, wait_until="commit")
            times.append(page.evaluate("opened"))
            if page.locator(".name").count():
                page.get_by_role("button", name=plan.lineup(1).steer).tap()
    phone.host.online = was_online
    return times
