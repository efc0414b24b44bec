"""An agent's swaps, played one at a time. The document changes only if the coach keeps a seating."""

from collections.abc import Callable
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.rules import paired
from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.editor.choices import Playback
from dbpartition.editor.committing import commit_plan
from dbpartition.editor.forms import Answers, Button, Field, Form, Widget, choice
from dbpartition.editor.window import Window

SECONDS_A_SWAP = 1.4

THESIS_SEATS = 8
"""The one size that every agent plays."""

_HINT = "An agent knows weights and sides, and balances by sums. Nothing changes unless you keep its seating."


def ask_about_agent(window: Window) -> None:
    agents = window.editor.agents
    assert agents is not None, "Watch is offered only where there are agents."
    heat = window.heat
    boats = window.plan.heats[heat - 1].boats
    if len(boats) == 1:
        _check_playable(boats[0])
    names = agents.names if len(boats[0].seats) == THESIS_SEATS else agents.any_size
    first = next(name for name in (window.last_agent, "exact", *names) if name in names)
    fields = [Field("agent", "Agent", first, Widget.MENU, {name: name for name in names})]
    if len(boats) > 1:
        fields.append(choice("boat", "Boat", {n: str(n) for n in range(1, len(boats) + 1)}, 1))
    fields.append(Field("shuffle", "Shuffle the crew first", boats[0].within_tolerance, Widget.TICK))

    async def start(answers: Answers) -> None:
        agent = answers["agent"]
        boat = answers.get("boat", 1)
        if agent not in names:
            raise InputError("Choose an agent from the list.")
        before = window.plan
        lineup = before.lineup(heat, boat)
        _check_playable(lineup)
        solution = await window.run(
            f"Asking {agent}", jobs.watch, lineup, agents.load, agent, answers["shuffle"]
        )
        if window.plan is not before:
            raise InputError("The boat changed while the agent was thinking. Try it again.")
        window.last_agent = agent
        window.playback = Playback(solution, agent, heat, boat, playing=bool(solution.swaps))
        window.show("boat", heat)

    window.host.ask(Form("Watch an agent balance the boat", _HINT, fields, [Button("Watch", start)]))


def _check_playable(lineup: Lineup) -> None:
    """An agent would break the rules that it does not know."""
    in_pairs = paired(lineup)
    paddlers = map(lineup.find, lineup.paddlers)
    bound = [
        p.name for p in paddlers if p.locked_seat or p.allowed_rows or p.stroke_pair or p.name in in_pairs
    ]
    if bound:
        fact = f"Agents know weights and sides alone, and rules say where {listed(bound, most=5)} may sit."
        raise InputError(f"{fact} Lift those, or use Repair.")


def step(window: Window, by: int | str, playing: bool = False) -> None:
    if playback := window.playback:
        last = len(playback.solution.swaps)
        playback.step = min(max(playback.step + int(by), 0), last)
        playback.playing = playing and playback.step < last
        window.host.redraw()


def play_or_pause(window: Window) -> None:
    if playback := window.playback:
        at_end = playback.step == len(playback.solution.swaps)
        step(window, -playback.step if at_end else 0, not playback.playing)


def keep(window: Window) -> None:
    if playback := window.playback:
        plan = window.plan
        for place, name in playback.lineup.seating.items():
            plan = edits.put(plan, name, place, playback.heat, playback.boat)
        close(window)
        commit_plan(window, f"Keep the seating of {playback.agent}", plan)


def close(window: Window) -> None:
    window.playback = None
    window.host.redraw()


ACTIONS: dict[str, Callable[..., Any]] = {
    "watch": ask_about_agent,
    "step": step,
    "play": play_or_pause,
    "keep": keep,
    "unwatch": close,
}
