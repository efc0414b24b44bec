"""Make the frozen suites that the package lacks. One that exists is never made again: add a new version."""

from dbpartition import Rules
from dbpartition.agents.best_known import BestKnown, is_provable
from dbpartition.cli.catalogue import load_agent
from dbpartition.core.generators import Generator
from dbpartition.harness.reference import best_answers
from dbpartition.harness.running import run_agents
from dbpartition.harness.suites import drawn_suite, frozen_suites
from dbpartition.harness.suites.frozen import freeze

LEVEL = Rules(trim=0)
SUITES = {
    "thesis-v1": (Generator("planted", 8), Rules(), 10_000),
    **{f"real-{size}-v1": (Generator("realistic", size), LEVEL, 2000) for size in (8, 10, 12, 16, 20)},
    "large-planted-v1": (Generator("planted", 50), Rules(), 500),
    "large-real-v1": (Generator("realistic", 50), LEVEL, 500),
}


def main() -> None:
    for name, (generator, rules, count) in SUITES.items():
        if name not in frozen_suites():
            suite = drawn_suite(generator, rules, count)
            agents = {"best known": BestKnown(width=512)}
            if not is_provable(generator.paddlers):
                agents["learned beam"] = load_agent("beam,width=12")
            freeze(name, suite, best_answers(list(run_agents(agents, suite).values())))
            print(f"Froze {name}", flush=True)


if __name__ == "__main__":
    main()
