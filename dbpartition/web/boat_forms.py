"""The dialogs for the boat's rules, for a day of heats, and for a no-show."""

from collections.abc import Awaitable
from functools import partial

from nicegui import ui

from dbpartition.coach import edits
from dbpartition.coach.model.boat import SMALL_ROWS, STANDARD_ROWS
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.seats import MAX_ROWS
from dbpartition.coach.model.units import parse_quantity
from dbpartition.core.errors import InputError
from dbpartition.web import jobs
from dbpartition.web.form import Form, whole
from dbpartition.web.person_form import from_heat
from dbpartition.web.tab import Tab


def ask_about_rules(tab: Tab) -> None:
    work, heat = tab.work, tab.heat
    lineup = work.lineup(heat)
    rules, form = lineup.rules, Form(tab, "Rules of the boat", from_heat(heat))

    def weight(key: str, label: str, value: float, hint: str = "") -> ui.input:
        parse = partial(parse_quantity, unit=lineup.unit, what=label.lower())
        return form.text(key, f"{label} ({lineup.unit})", round(value, 2), parse, hint)

    with form.body:
        kinds = {STANDARD_ROWS: "Standard, 10 rows", SMALL_ROWS: "Small, 5 rows"}
        sizes = kinds | {rows: f"{rows} rows" for rows in range(2, MAX_ROWS + 1) if rows not in kinds}
        form.add("rows", ui.select(sizes, label="Boat", value=rules.rows).props("outlined").classes("wide"))
        form.choice("crew", "Crew", {"open": "Open", "mixed": "Mixed", "women": "Women"}, rules.crew)
        weight("trim", "Trim", rules.trim, "Above 0 is bow-heavy, below 0 stern-heavy").classes("wide")
        weight("tolerance", "Tolerance", work.tolerance, "When seating")
        weight("repair_tolerance", "In a repair", work.repair_tolerance, "Wider, to move fewer")
        with ui.expansion("More rules").classes("wide"), ui.element().classes("form-body"):
            form.choice("balance", "Front and back by", {"sums": "Sums", "moments": "Moments"}, rules.balance)
            weight("drum", "Drum", rules.drum, "In moments")
            weight("oar", "Oar", rules.oar, "In moments")
            least, most = rules.gender_limits
            form.text("least", "Mixed: least", least, whole("the least"), "Of each gender")
            form.text("most", "Mixed: most", most, whole("the most"), "Of each gender")
            form.text("paddlers", "Most paddlers", rules.paddlers, whole("paddlers"), "Blank fills the boat")

    def save() -> None:
        fields, saved = form.changes(), tab.work.saved
        settings = {key: fields[key] for key in ("tolerance", "repair_tolerance") if key in fields}
        if "repair_tolerance" in fields:
            edits.update_rules(saved, heat, tolerance=fields.pop("repair_tolerance"))  # Only to check it.
        if fields.keys() & {"least", "most"}:
            limits = fields.pop("least", least), fields.pop("most", most)
            fields["mixed"] = None if None in limits else limits
        tab.change(
            "Change the rules", edits.update_rules(saved, heat, **fields) if fields else saved, **settings
        )

    form.button("Save", save)


def ask_about_heats(tab: Tab) -> None:
    work = tab.work
    hint = "Races are shared as evenly as the rules allow, and people keep their seats where they can."
    if work.next_heat > 1:
        hint = "This plans the whole day anew, raced heats too. To keep those as they were, use Repair."
    form, planned = Form(tab, "Plan the race day", hint), isinstance(work.saved, Plan)
    with form.body:
        form.text("heats", "Heats", len(work.heats) if planned else 3, whole("heats")).props(
            "inputmode=numeric"
        )
        form.text("boats", "Boats in each", len(work.heats[0]), whole("boats")).props("inputmode=numeric")

    async def plan(heats: int, boats: int) -> None:
        await tab.solve("Planning the heats", "Plan the heats", jobs.seat, heats, boats)
        tab.show(tab.view, heat=0)

    def check() -> Awaitable[None]:
        if not all((numbers := form.values()).values()):
            raise InputError("Give at least one heat and one boat.")
        return plan(**numbers)

    form.button("Plan", check)


def _about_raced(tab: Tab) -> str:
    if tab.heat < tab.work.next_heat:
        return f"Heat {tab.heat} counts as raced, and a repair opens it and the later heats again."
    return "Earlier heats stay as raced, and later ones are updated." if tab.heat > 1 else ""


def ask_about_repair(tab: Tab) -> Awaitable[None] | None:
    """Ask only if the repair would change which heats count as raced."""

    def repair(heat: int) -> Awaitable[None]:
        return tab.solve("Repairing", "Repair", jobs.repair, heat, [], None)

    shown, first = tab.heat, tab.work.next_heat
    if shown == first:
        return repair(shown)
    form = Form(tab, "Which heat races next?", "Earlier heats stay as raced, and later ones are updated.")
    with form.body:
        form.choice("heat", "Repair from", {heat: f"Heat {heat}" for heat in sorted((first, shown))}, shown)
    form.button("Repair", lambda: repair(**form.values()))
    return None


def ask_about_missing(tab: Tab, name: str) -> None:
    heat, heats = tab.heat, len(tab.work.heats)
    hint = "A reserve comes in if there is one, and as few people move as can."
    form = Form(tab, f"{name} is missing", f"{hint} {_about_raced(tab)}")
    if heat < heats:
        with form.body:
            form.choice(
                "last", "Missing for", {heats: "The rest of the day", heat: f"Heat {heat} only"}, heats
            )

    def mark() -> None:
        saved = edits.mark_missing(tab.work.saved, name, heat, form.values().get("last"))
        tab.change(f"Mark {name} missing", saved)

    def repair() -> Awaitable[None]:
        last = form.values().get("last")
        return tab.solve("Repairing", f"Repair without {name}", jobs.repair, heat, [name], last)

    form.button("Only mark", mark, main=False)
    form.button("Repair the boat", repair)
