"""The untrained agent that looks two swaps ahead."""

from itertools import count

import numpy as np

from dbpartition.agents.rollout import STOP, in_time, phase_span, play
from dbpartition.core.boats import Boats, Flags, Ints
from dbpartition.core.compiled import compiled, lean
from dbpartition.core.keys import CODES, key_after, seating_keys, swapped_people
from dbpartition.core.layout import Board, Layout
from dbpartition.core.measures import NOISE
from dbpartition.core.moves import Moves, look, make_swap
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Swaps
from dbpartition.core.tracks import Track


class LookaheadAgent:
    """Takes the unmasked swap after which one more gets nearest to solved, and never returns to a seating.

    Among equals, it takes the swap that gets nearest by itself.
    """

    batched = True
    track = Track.MODEL

    def __init__(self) -> None:
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        layout, span = rules.layout(boats), phase_span(boats, rules)
        people = np.tile(np.arange(boats.places), (len(boats), 1))
        held = np.empty((len(boats), MAX_SWAPS), np.int64)
        room = Moves.room_for(layout), Moves.room_for(layout)
        steps = count()

        def choose(playing: Ints, seatings: Boats) -> Ints:
            step = next(steps)
            held[playing, step] = seating_keys(people[playing], layout)
            past = people[playing], held[playing].take(range(step + 1), axis=1), CODES
            possible = in_time(seatings, layout, MAX_SWAPS - step)
            chosen, examined = _choose(
                layout, rules.board(seatings), span.start, span.stop, possible, *past, *room
            )
            self.examined += examined
            people[playing] = swapped_people(people[playing], layout.swaps[chosen])
            return chosen

        return play(boats, rules, choose)


@lean
def _is_held(key: int, held: Ints, boat: int) -> bool:
    found = False
    for step in range(held.shape[1]):
        found |= held[boat, step] == key
    return found


@compiled
def _choose(
    layout: Layout,
    board: Board,
    start: int,
    stop: int,
    possible: Flags,
    people: Ints,
    held: Ints,
    codes: Ints,
    firsts: Moves,
    seconds: Moves,
) -> tuple[Ints, int]:
    """Each boat's action, and how many seatings were scored. The last key in ``held`` is the present one."""
    swaps, cells = layout.swaps, layout.cells
    chosen, examined = np.empty(len(people), np.int64), 0
    for boat in range(len(people)):
        chosen[boat] = STOP
        nearest = own_standing = np.inf
        options = look(layout, board, boat, start, stop, firsts)
        examined += options
        for option in range(options):
            action = firsts.actions[option]
            first, second = swaps[action, 0], swaps[action, 1]
            key = key_after(
                held[boat, -1], codes, people[boat, first], people[boat, second], cells[first], cells[second]
            )
            if not possible[boat, action] or _is_held(key, held, boat):
                continue
            reach = own = firsts.standings[option]
            # Once a way to solved is known, only a swap that is nearer by itself can be preferred.
            if own > 0 and (nearest > 0 or own < own_standing):
                make_swap(layout, board, boat, first, second)
                people[boat, first], people[boat, second] = people[boat, second], people[boat, first]
                replies = look(layout, board, boat, start, stop, seconds)
                examined += replies
                for reply in range(replies):
                    if seconds.standings[reply] < min(reach, nearest + NOISE):
                        one, other = swaps[seconds.actions[reply], 0], swaps[seconds.actions[reply], 1]
                        then = key_after(
                            key, codes, people[boat, one], people[boat, other], cells[one], cells[other]
                        )
                        if not _is_held(then, held, boat):
                            reach = seconds.standings[reply]
                make_swap(layout, board, boat, first, second)
                people[boat, first], people[boat, second] = people[boat, second], people[boat, first]
            if reach < nearest - NOISE or (reach < nearest + NOISE and own < own_standing - NOISE):
                chosen[boat], nearest, own_standing = action, reach, own
    return chosen, examined
