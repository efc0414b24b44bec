"""What ``against.py`` asks of each checkout, as JSON. It uses only names that every checkout has."""

import hashlib
import json
import sys
import time
import warnings

import gymnasium
import numpy as np
from environment import steps_a_second

from dbpartition import Rules, load_policy
from dbpartition.core.generators import VALIDATION, Generator, stream
from dbpartition.core.shipped import shipped_policies

PICTURES = "DragonBoat-v0", "DragonBoatLeftRight-v0", "DragonBoatFrontBack-v0"
VECTORS = "DragonBoatAnySize-v0", "DragonBoatAnySize-v1"
SETTINGS = (
    {"max_swaps": 7},
    {"reward": "shaped", "paddlers": 18, "trim": 11.3, "drummer": 101.5, "steer": 150, "relaxation": 0.5},
    {"reward": "shaped", "paddlers": 10, "generator": "odd", "max_swaps": 5},
    {"reward": "shaped", "generator": "unplanted", "goal": "best", "max_swaps": 9},
)
VARIED = {
    "variety": 0.7,
    "reward": "shaped",
    "paddlers": [4, 10, 22, 50],
    "generator": ["realistic", "unplanted"],
}


def episodes(env_id: str) -> str:
    """A digest of every observation, mask, reward and ending, under masked and unmasked random actions."""
    digest = hashlib.sha256()
    for settings in (*SETTINGS, *[VARIED] * (env_id in VECTORS)):
        env, rng = gymnasium.make_vec(env_id, 64, **settings), np.random.default_rng(0)
        digest.update(env.reset(seed=3)[0].tobytes())
        for step in range(120):
            masks = env.action_masks()
            actions = (rng.random(masks.shape) + masks * (step % 3 > 0)).argmax(axis=1)
            for part in (masks, *env.step(actions)[:4]):
                digest.update(part.tobytes())
    return digest.hexdigest()


def answers(name: str) -> str:
    """A digest of a shipped policy's swaps."""
    policy = load_policy(name)
    hands = [(Generator(), Rules(), 500)]
    if name not in ("dqn", "prl", "srl", "supervised"):
        hands += [(Generator("realistic", size, unit="kg"), Rules(0, 2.2), 50) for size in (10, 20)]
    played = [policy.solve(draw(stream(VALIDATION, 9), count, rules), rules) for draw, rules, count in hands]
    return hashlib.sha256(str(played).encode()).hexdigest()


def single_steps_a_second(env_id: str, steps: int = 3000) -> float:
    env = gymnasium.make(env_id)
    env.reset(seed=0)
    rates = []
    for actions in np.random.default_rng(0).integers(env.action_space.n, size=(5, steps)):
        start = time.perf_counter()
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()
        rates.append(steps / (time.perf_counter() - start))
    return float(np.median(rates))


def main() -> None:
    warnings.simplefilter("ignore")
    if sys.argv[1] == "behaviour":
        found = {env_id: episodes(env_id) for env_id in (*PICTURES, *VECTORS)}
        print(json.dumps(found | {name: answers(name) for name in shipped_policies()}))
    else:
        steps = dict.fromkeys(PICTURES, 1000) | dict.fromkeys(VECTORS, 101)
        print(
            json.dumps(
                {name: [steps_a_second(name, steps[name]), single_steps_a_second(name)] for name in steps}
            )
        )


if __name__ == "__main__":
    main()
