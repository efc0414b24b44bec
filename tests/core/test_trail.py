import numpy as np

from dbpartition import Rules
from dbpartition.core.swaps import swap_table
from dbpartition.core.trail import Trail
from tests.oracle import crew_of, draw, quadrants, swapped, takes_masked_swap


def test_memory_matches_a_plain_list_of_seatings():
    boat, table, rng = draw(1, 12), swap_table(12).tolist(), np.random.default_rng(0)
    trail, people, first = Trail(1, Rules().layout(boat)), list(range(12)), np.array([0])
    held = [people]
    for _ in range(25):
        memory = trail.recall(first, boat.bars())[0]
        for action, swap in enumerate(table):
            after = swapped(people, [swap])
            legal = not takes_masked_swap(crew_of(boat, 0), [swap])
            same_split = [old for old in held if set(old[::2]) == set(after[::2])]
            one_away = sum(len(set(old[:6]) - set(after[:6])) == 1 for old in same_split)
            fresh = quadrants(after) not in map(quadrants, held)
            assert memory[action, [0, 1, 4]].tolist() == [
                legal * count for count in (fresh, len(same_split), one_away)
            ]
        action = rng.choice(np.flatnonzero(memory[:, 0]))
        trail.record(first, np.array([action]))
        boat, people = boat.after([[table[action]]]), swapped(people, [table[action]])
        held.append(people)
