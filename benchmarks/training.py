"""Training speed: the time to solve 80% of front-back boats beside stock DQN, where the time goes, and memory."""

import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch as th
from recording import parser, publish

from dbpartition import Phase, Rules
from dbpartition.core.generators import VALIDATION, Generator, stream
from dbpartition.harness.pages import markdown_table
from dbpartition.learn.train.configs import read_config
from dbpartition.learn.train.phases import build
from dbpartition.learn.train.runs import Run

FRONT_BACK, RULES = "DragonBoatFrontBack-v0", Rules(phase=Phase.FRONT_BACK)
BOATS = Generator()(stream(VALIDATION, 1), 2000, RULES)


def model_for(name: str, scratch: str, env_id: str = FRONT_BACK) -> tuple[Any, int]:
    run = Run.create(read_config(name, envs=[env_id]), name, Path(tempfile.mkdtemp(dir=scratch)))
    experiment, model = build(run, env_id, "cpu")
    return model, experiment.n_timesteps


def race(model: Any, timesteps: int, limit: float) -> tuple[float, float]:
    """Seconds of training until 80% or the limit, and the best share solved. Checking is off the clock."""
    spent, best, start = 0.0, 0.0, time.perf_counter()

    def go_on(*_: Any) -> bool:
        nonlocal spent, best, start
        if (lap := time.perf_counter() - start) > 1:
            solved = RULES.solved(BOATS.after(model.policy.player().solve(BOATS, RULES))).mean()
            spent, best, start = spent + lap, max(best, solved), time.perf_counter()
        return best < 0.8 and spent < limit

    model.learn(timesteps, go_on, log_interval=None)
    return spent, best


def shares(model: Any, timesteps: int) -> list[str]:
    """Per cent of the time spent acting, in the network's learning passes, in the optimiser, and elsewhere."""
    seconds: Counter[str] = Counter()
    running: list[str] = []

    def timed(label: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            running.append(label)
            start = time.perf_counter()
            try:
                return function(*args, **kwargs)
            finally:
                running.pop()
                seconds[label] += (time.perf_counter() - start) * (not running)

        return call

    model.learn(4096, log_interval=None)
    model.collect_rollouts = timed("acting", model.collect_rollouts)
    model.policy.optimizer.step = timed("optimiser", model.policy.optimizer.step)
    for network in (model.q_net, model.q_net_target):
        owner, method = (
            (network, "read") if hasattr(network, "read") else (network.features_extractor, "rows")
        )
        setattr(owner, method, timed("network", getattr(owner, method)))
    backward, th.Tensor.backward = th.Tensor.backward, timed("network", th.Tensor.backward)
    start = time.perf_counter()
    model.learn(timesteps, log_interval=None, reset_num_timesteps=False)
    total, th.Tensor.backward = time.perf_counter() - start, backward
    parts = [seconds[label] for label in ("acting", "network", "optimiser")]
    return [f"{100 * part / total:.0f}" for part in (*parts, total - sum(parts))] + [
        f"{total / (total - parts[0]):.2f}"
    ]


def main() -> None:
    arguments = parser(__doc__).parse_args()
    th.set_num_threads(1)
    th.set_flush_denormal(True)
    with tempfile.TemporaryDirectory() as scratch:
        # Long enough to fill the replay buffer. The peak is that of the largest of the run's three processes.
        train = [sys.executable, "-m", "dbpartition", "train", "prl", "-n", "24000"]
        subprocess.run(train, cwd=scratch, check=True, capture_output=True)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        rows = [
            [name, *shares(model_for(name, scratch, env_id)[0], steps)]
            for name, env_id, steps in (
                ("prl", FRONT_BACK, 16_000),
                ("scalable", "DragonBoatAnySize-v0", 100_000),
            )
        ]
        ours = race(*model_for("prl", scratch), limit=3600)
        stock = race(*model_for("future/dqn", scratch), limit=10 * ours[0])
    header = ["Config", "Acting %", "Network %", "Optimiser %", "Other %", "Speed-up if acting were free"]
    publish(arguments, "speed.md", "profile", markdown_table(header, rows), timed=False)
    rows = [
        [
            name,
            f"{seconds:.0f}" if best >= 0.8 else f"not reached; stopped at {seconds:.0f}",
            f"{100 * best:.1f}",
        ]
        for name, (seconds, best) in (("prl", ours), ("future/dqn (stock DQN)", stock))
    ]
    table = markdown_table(["Config", "Seconds to 80%", "Best % solved"], rows)
    memory = f"The largest of the three processes of `dbpartition train prl` peaks at {peak:.0f} MB."
    publish(arguments, "speed.md", "training", f"{table}\n\n{memory}")


if __name__ == "__main__":
    main()
