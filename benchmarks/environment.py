"""Steps a second of the batched environments beside Gymnasium's batched CartPole: 1,024 boats, random actions."""

import time

import gymnasium
import numpy as np
from recording import parser, publish

import dbpartition  # noqa: F401
from dbpartition.harness.pages import markdown_table

COUNT = 1024


def steps_a_second(env_id: str, steps: int, **settings: int) -> float:
    env = gymnasium.make_vec(env_id, COUNT, vectorization_mode="vector_entry_point", **settings)
    env.reset(seed=0)
    env.action_space.seed(0)
    actions, rates = [env.action_space.sample() for _ in range(steps)], []
    for _ in range(5):
        start = time.perf_counter()
        for action in actions:
            env.step(action)
        rates.append(COUNT * steps / (time.perf_counter() - start))
    return float(np.median(rates))


def main() -> None:
    arguments = parser(__doc__).parse_args()
    ids = "CartPole-v1", "DragonBoat-v0", "DragonBoatLeftRight-v0", "DragonBoatFrontBack-v0"
    rates = {env_id: steps_a_second(env_id, 1000) for env_id in ids}
    rates["DragonBoat-v0, 20 paddlers"] = steps_a_second("DragonBoat-v0", 1000, paddlers=20)
    rates |= {
        env_id: steps_a_second(env_id, 100) for env_id in ("DragonBoatAnySize-v0", "DragonBoatAnySize-v1")
    }
    rates["DragonBoatRace-v0"] = steps_a_second(
        "DragonBoatRace-v0", 404
    )  # Four episodes, and so one new stock.
    rows = [[name, f"{rate / 1e6:.2f}", f"{rate / rates[ids[0]]:.2f}"] for name, rate in rates.items()]
    publish(
        arguments,
        "speed.md",
        "environment",
        markdown_table(["Environment", "Million steps a second", "Times CartPole"], rows),
    )


if __name__ == "__main__":
    main()
