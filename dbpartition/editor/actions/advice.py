"""Asking the planner why someone is where they are, and taking its advice."""

from collections.abc import Awaitable, Callable
from typing import Any

from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.editor.choices import Explanation
from dbpartition.editor.offers import offered_advice
from dbpartition.editor.solving import solve
from dbpartition.editor.window import Window


async def ask_why(window: Window, name: str) -> None:
    plan = window.plan
    heat = window.heat
    text = await window.run("Finding out why", jobs.why, plan, name, heat)
    window.explanation = Explanation(plan, heat, name, text)
    window.host.redraw()


def take_advice(window: Window, advice: str) -> Awaitable[None]:
    """``advice`` is the key of an offer, so a page that is out of date applies nothing."""
    boats = window.plan.heats[window.heat - 1].boats
    for offer in (offer for lineup in boats for offer in offered_advice(lineup)):
        if offer.key == advice:
            return solve(window, "Applying the advice", "Apply the advice", jobs.take_advice, offer.advice)
    raise InputError("That advice was for the boat as it was before.")


ACTIONS: dict[str, Callable[..., Any]] = {"why": ask_why, "advice": take_advice}
