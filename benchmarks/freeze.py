"""Make the frozen suites that the package lacks. One that exists is never made again: add a new version."""

from dataclasses import replace

import numpy as np

from dbpartition import Rules
from dbpartition.agents.best_known import is_provable
from dbpartition.agents.proofs import Effort, Proof
from dbpartition.cli.catalogue import load_agent
from dbpartition.core.generators import EVALUATION, FROZEN, Generator
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.harness.reference import best_answers, find_proofs
from dbpartition.harness.running import replayed, run_agents
from dbpartition.harness.suites import Batch, Suite, drawn_suite, frozen_suites
from dbpartition.harness.suites.frozen import freeze

LEVEL = Rules(trim=0)
SUITES = {
    "thesis-v1": (Generator("planted", 8), Rules(), 10_000),
    **{f"real-{size}-v1": (Generator("realistic", size), LEVEL, 2000) for size in (8, 10, 12, 16, 20)},
    "large-planted-v1": (Generator("planted", 50), Rules(), 500),
    "large-real-v1": (Generator("realistic", 50), LEVEL, 500),
}
RACES = {"race-repair-v1": RaceGenerator(), "race-shuffled-v1": RaceGenerator(start="shuffled")}
RACE_BOATS = 1000
EFFORT = Effort(width=512, work=10.0, tries=400_000_000)


def thesis_suite(generator: Generator, rules: Rules, count: int) -> tuple[Suite, list[Proof]]:
    """The first versions took the one stream that ``evaluation_stream`` passes over. A new one needs ``FROZEN``."""
    suite = drawn_suite(generator, rules, count, purpose=EVALUATION)
    proofs = find_proofs(suite, EFFORT)
    if is_provable(generator.paddlers):
        return suite, proofs
    learned = run_agents({"beam": load_agent("beam,width=12")}, suite)["beam"]
    by_hand = replayed(suite, [proof.swaps for proof in proofs])
    return suite, [Proof(swaps) for swaps in best_answers([by_hand, learned])]


def race_suite(generator: RaceGenerator, seed: int) -> tuple[Suite, list[Proof]]:
    """The first boats that have a solution, from random numbers that no evaluation or training draws."""
    drawn = drawn_suite(generator, race_rules(), RACE_BOATS * 11 // 10, seed, purpose=FROZEN)
    proofs = find_proofs(drawn, EFFORT)
    kept = np.flatnonzero(replayed(drawn, [proof.swaps for proof in proofs]).solved)[:RACE_BOATS]
    left_out = [proofs[boat] for boat in set(range(kept[-1])) - set(kept.tolist())]
    print(
        f"Left out {len(left_out)}, of which {sum(p.error_floor > 0 for p in left_out)} provably have no solution"
    )
    [(_, boats, rules)] = drawn.groups
    batch = Batch(np.arange(len(kept)), boats[kept], rules)
    suite = replace(drawn, groups=[batch], about=drawn.about | {"boats": len(kept)})
    return suite, [proofs[boat] for boat in kept]


def main() -> None:
    for name, recipe in SUITES.items():
        if name not in frozen_suites():
            freeze(name, *thesis_suite(*recipe))
            print(f"Froze {name}", flush=True)
    for seed, (name, generator) in enumerate(RACES.items()):
        if name not in frozen_suites():
            freeze(name, *race_suite(generator, seed))
            print(f"Froze {name}", flush=True)


if __name__ == "__main__":
    main()
