"""What is remembered of a lineup is never taken for another's, and goes when the lineup does."""

import pickle
import random
import weakref

from benchmarks.clubs import blank_lineup
from dbpartition.coach import edits, storage
from dbpartition.coach.legality import broken_rules, verdict
from dbpartition.coach.model.plan import Plan


def judged(plan):
    return broken_rules(plan), [verdict(lineup) for _, _, lineup in plan.lineups()], storage.to_json(plan)


def test_after_any_edit_a_day_is_judged_and_saved_as_a_fresh_copy_of_it_is():
    rng = random.Random(0)
    blank = blank_lineup(0, 12)
    plan = Plan.of([[blank]] * 3)
    for _ in range(60):
        name = rng.choice(list(blank.by_name))
        plan = edits.put(plan, name, rng.choice(blank.rules.places), rng.randint(1, 3))
        if rng.random() < 0.3:
            plan = edits.update_person(plan, name, side=rng.choice(["left", "right"]))
        assert judged(plan) == judged(pickle.loads(pickle.dumps(plan)))


def test_an_edit_leaves_the_other_heats_the_same_objects_and_frees_the_one_that_it_replaced():
    plan = Plan.of([[blank_lineup(0, 12)]] * 2)
    judged(plan)
    first, second = weakref.ref(plan.lineup(1)), plan.lineup(2)
    plan = edits.put(plan, "Paddler 7", "1L", 1)
    assert plan.lineup(2) is second
    assert first() is None
