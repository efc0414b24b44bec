"""Any Stable-Baselines3 or sb3-contrib model as an agent."""

import inspect
from typing import Any

import gymnasium
import numpy as np
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnv, VecEnvWrapper

from dbpartition.core.boats import Boats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.replay import cut_at_best
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, SIZES, Phase, Swaps, swap_table
from dbpartition.envs.observations import SMALLEST_FRAME, frame_for, seats_in_frame
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.single import DragonBoatEnv
from dbpartition.learn.players.checks import check_race, phase_rules
from dbpartition.learn.players.wrappers import Wrappers
from dbpartition.learn.vec_env import BoatVecEnv


class SB3Agent:
    """Plays each boat greedily in the environment that ``model`` trained on, with masks or memory if it takes them.

    ``model`` may be a policy alone. Its ``VecNormalize`` and ``VecFrameStack`` are found by themselves while
    it has its environment; any other wrappers that change what it sees or does go in ``wrappers``.
    """

    batched = True

    def __init__(self, model: Any, wrappers: Wrappers | None = None, name: str = "The model") -> None:
        self.policy = getattr(model, "policy", model)
        self.wrappers = wrappers or Wrappers.found_on(model)
        self.name = name
        self.examined = 0
        action_space: Any = self.wrappers.action_space or self.policy.action_space
        if not hasattr(action_space, "puzzle"):
            raise InputError(f"{name} was not trained on the actions of a dbpartition environment.")
        self.puzzle: dict[str, Any] = getattr(self.policy, "puzzle", None) or action_space.puzzle
        self._actions = int(action_space.n)
        self._seats = self.puzzle["paddlers"] or next(
            frame for frame in SIZES if frame >= SMALLEST_FRAME and len(swap_table(frame)) == action_space.n
        )

    def solve(self, boats: Boats, rules: Rules, max_swaps: int = MAX_SWAPS) -> list[Swaps]:
        own_rules = self._own_rules(boats, rules)
        episodes = _Episodes(len(boats))
        settings = self._settings(boats, own_rules) | {"max_swaps": max_swaps}
        if self.puzzle.get("race"):
            table, places = self._race_swaps(settings), np.arange(boats.places)
        else:
            table, places = (
                swap_table(self._seats, own_rules.phase),
                seats_in_frame(boats.paddlers, self._seats),
            )
        self._play(self._env(boats, settings, episodes), episodes)
        seat_of = {seat: own for own, seat in enumerate(places.tolist())}
        # A swap with a seat that the boat lacks changes nothing.
        answers = [
            [
                (seat_of[first], seat_of[second])
                for first, second in table[actions].tolist()
                if first in seat_of and second in seat_of
            ]
            for actions in episodes.actions
        ]
        return cut_at_best(boats, rules, answers)

    def predict(
        self,
        observation: Any,
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = True,
        **masks: Any,
    ) -> Any:
        """The model's own, on observations that have been through its wrappers."""
        return self.policy.predict(observation, state, episode_start, deterministic, **masks)

    def _own_rules(self, boats: Boats, rules: Rules) -> Rules:
        if self.puzzle.get("race"):
            check_race(self.name, self.puzzle, boats, rules)
            return rules
        if self.puzzle["paddlers"] is not None:
            return phase_rules(self.name, self.puzzle, boats, rules)
        rules.require_thesis(boats, self.name)
        if rules.phase != Phase.FULL:
            raise InputError(f"{self.name} has no network for the {rules.phase} phase.")
        if frame_for([boats.paddlers, self._seats]) != self._seats:
            raise InputError(
                f"{self.name} sees a frame of {self._seats} seats, which cannot hold {boats.paddlers} paddlers."
            )
        return rules

    def _settings(self, boats: Boats, rules: Rules) -> dict[str, Any]:
        """Those of an environment that takes these boats. The ones that it deals after them are never judged."""
        settings: dict[str, Any] = {"rules": rules, "paddlers": self._seats}
        if self.puzzle.get("race"):
            return settings | {
                "race": True,
                "generator": lambda rng, count, rules: boats[np.zeros(count, int)],
            }
        settings |= {
            "generator": "unplanted",
            "lean": self.puzzle.get("lean", False),
        }  # They exist for any target.
        if self.puzzle["paddlers"] is None:
            return settings | {"any_size": True}
        return settings | {"drummer": boats.drummer[0], "steer": boats.steer[0]}

    def _race_swaps(self, settings: dict[str, Any]) -> Ints:
        if len(swaps := Puzzle.of(settings).swaps) != self._actions:
            raise InputError(f"{self.name} has {self._actions} actions, and this puzzle {len(swaps)} swaps.")
        return swaps

    def _env(self, boats: Boats, settings: dict[str, Any], episodes: "_Episodes") -> VecEnv:
        """An environment for each boat, which its next reset deals."""
        env: VecEnv
        if wrap := self.wrappers.env:
            singles = [
                wrap(_Recorded(DragonBoatEnv(**settings), episodes, boat)) for boat in range(len(boats))
            ]
            env = DummyVecEnv([lambda single=single: single for single in singles])  # type: ignore[misc]
        else:
            env = _RecordedBatch(BoatVecEnv("DragonBoat-v0", len(boats), **settings), episodes)
        env.seed(0)
        env.set_options([{"boats": boats[boat]} for boat in range(len(boats))])
        env = self.wrappers.around(env)
        if env.observation_space.shape != self.policy.observation_space.shape:
            raise InputError(
                f"{self.name} takes observations of shape {self.policy.observation_space.shape}, and its environment "
                f"gives {env.observation_space.shape}. Pass the wrappers of its training to SB3Agent."
            )
        return env

    def _play(self, env: VecEnv, episodes: "_Episodes") -> None:
        masked = "action_masks" in inspect.signature(self.policy.predict).parameters
        observations = env.reset()
        state, starts = None, np.ones(env.num_envs, bool)
        while episodes.playing.any():
            self.examined += int(episodes.playing.sum())
            masks = {"action_masks": get_action_masks(env)} if masked else {}
            actions, state = self.policy.predict(observations, state, starts, deterministic=True, **masks)
            observations, _, starts, _ = env.step(actions)
            episodes.playing &= ~starts


class _Episodes:
    """The actions that reach the bare environments, up to the end of each one's first episode."""

    def __init__(self, count: int) -> None:
        self.actions: list[list[int]] = [[] for _ in range(count)]
        self.playing = np.ones(count, bool)

    def note(self, boat: int, action: Any) -> None:
        if self.playing[boat] and len(self.actions[boat]) < MAX_SWAPS:
            self.actions[boat].append(int(action))


class _Recorded(gymnasium.Wrapper):
    def __init__(self, env: gymnasium.Env, episodes: _Episodes, boat: int) -> None:
        super().__init__(env)
        self._episodes = episodes
        self._boat = boat

    def step(self, action: Any) -> Any:
        self._episodes.note(self._boat, action)
        return self.env.step(action)


class _RecordedBatch(VecEnvWrapper):
    def __init__(self, env: VecEnv, episodes: _Episodes) -> None:
        super().__init__(env)
        self._episodes = episodes

    def reset(self) -> Any:
        return self.venv.reset()

    def step_async(self, actions: np.ndarray) -> None:
        for boat in np.flatnonzero(self._episodes.playing).tolist():
            self._episodes.note(boat, actions[boat])
        self.venv.step_async(actions)

    def step_wait(self) -> Any:
        return self.venv.step_wait()
