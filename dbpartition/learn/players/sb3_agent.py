"""Any Stable-Baselines3 or sb3-contrib model as an agent."""

import inspect
import zlib
from typing import Any

import numpy as np
import torch as th
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env import VecEnv

from dbpartition.core.boats import Boats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.replay import cut_at_best, shortest_best
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, SIZES, Phase, Swaps, swap_table
from dbpartition.core.tracks import Track
from dbpartition.envs.observations import SMALLEST_FRAME, frame_for, seats_in_frame
from dbpartition.envs.puzzle import Puzzle
from dbpartition.learn.networks.description import Described
from dbpartition.learn.networks.outputs import action_logits, has_values, network_track
from dbpartition.learn.players.checks import check_race, phase_rules
from dbpartition.learn.players.given import GivenBatch, GivenSingles, Log
from dbpartition.learn.players.loops import Loops
from dbpartition.learn.players.wrappers import Wrappers

MAX_TRIES = 1024


class SB3Agent:
    """Plays each boat in the environment that ``model`` trained on, with masks or memory if it takes them.

    ``model`` may be a policy alone. Its ``VecNormalize`` and ``VecFrameStack`` are found by themselves while
    it has its environment; any other wrappers that change what it sees or does go in ``wrappers``.

    It takes the best action, or with ``sample`` draws one: from an actor's distribution, or from the softmax
    of a Q-network's values over ``temperature``. With ``best_of``, it draws further episodes and keeps the
    best, which is a search. The draws follow from ``seed`` and the boats alone.
    """

    batched = True

    def __init__(
        self,
        model: Any,
        wrappers: Wrappers | None = None,
        name: str = "The model",
        sample: bool = False,
        best_of: int = 1,
        temperature: float = 1.0,
        seed: int = 0,
    ) -> None:
        self.policy = getattr(model, "policy", model)
        self.wrappers = wrappers or Wrappers.found_on(model)
        self.name = name
        self.sample = sample
        self.best_of = best_of
        self.temperature = temperature
        self.seed = seed
        self.examined = 0
        self._check_sampling()
        self.track = Track.SEARCH if best_of > 1 else network_track(self.policy)
        action_space: Any = self.wrappers.action_space or self.policy.action_space
        if not hasattr(action_space, "puzzle"):
            raise InputError(f"{name} was not trained on the actions of a dbpartition environment.")
        self.puzzle: dict[str, Any] = getattr(self.policy, "puzzle", None) or action_space.puzzle
        self._actions = int(action_space.n)
        self._seats = self.puzzle["paddlers"] or next(
            frame for frame in SIZES if frame >= SMALLEST_FRAME and len(swap_table(frame)) == action_space.n
        )

    def solve(self, boats: Boats, rules: Rules, max_swaps: int = MAX_SWAPS) -> list[Swaps]:
        if max_swaps == MAX_SWAPS and (player := self._own_player()):
            answers = player.solve(boats, rules)
            self.examined += player.examined
            return answers
        own_rules = self._own_rules(boats, rules)
        settings = self._settings(boats, own_rules)
        if self.puzzle.get("race"):
            table, places = self._race_swaps(settings), np.arange(boats.places)
        else:
            table, places = (
                swap_table(self._seats, own_rules.phase),
                seats_in_frame(boats.paddlers, self._seats),
            )
        seat_of = np.full(table.max() + 1, -1)
        seat_of[places] = np.arange(len(places))
        swaps = [(first, second) for first, second in seat_of[table].tolist()]
        tries = []
        with th.random.fork_rng(devices=[]):
            th.manual_seed(zlib.crc32(f"{self.seed}".encode() + boats.weights.tobytes()))
            for number in range(self.best_of):
                log = Log(len(boats), max_swaps)
                self._play(self._env(boats, settings, log), log, self.sample or number > 0)
                # A swap with a seat that the boat lacks changes nothing.
                answers = [
                    [swaps[action] for action in actions[:length].tolist() if min(swaps[action]) >= 0]
                    for actions, length in zip(log.actions, log.lengths.tolist(), strict=True)
                ]
                tries.append(cut_at_best(boats, rules, answers))
        return tries[0] if len(tries) == 1 else shortest_best(boats, rules, tries)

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

    def _own_player(self) -> Any:
        """One of our policies plays as ``load_policy`` would play it, unless that would be in another way."""
        if (
            not isinstance(self.policy, Described)
            or self.sample
            or self.best_of > 1
            or self.wrappers != Wrappers()
        ):
            return None
        player = self.policy.player(self.name)
        return player if player.track == self.track else None

    def _check_sampling(self) -> None:
        if not (isinstance(self.best_of, int) and 1 <= self.best_of <= MAX_TRIES):
            raise InputError(f"best_of is {self.best_of}: give a whole number from 1 to {MAX_TRIES:,}.")
        if not self.temperature > 0:
            raise InputError(f"The temperature is {self.temperature}: give a number above 0.")
        is_actor = hasattr(getattr(self.policy, "actor", self.policy), "action_dist")
        is_sampling = self.sample or self.best_of > 1
        if is_sampling and not (is_actor or has_values(self.policy)):
            raise InputError(f"{self.name} has one action for each observation, and nothing to sample from.")
        if self.temperature != 1 and not (is_sampling and has_values(self.policy)):
            raise InputError("A temperature is for a Q-network, with sample or best_of.")

    def _own_rules(self, boats: Boats, rules: Rules) -> Rules:
        if self.puzzle.get("race"):
            check_race(self.name, self.puzzle, boats, rules)
            return rules
        if self.puzzle["paddlers"] is not None:
            own_rules = phase_rules(self.name, self.puzzle, boats, rules)
            if own_rules.phase == Phase.FRONT_BACK and boats.misplaced().any():
                raise InputError(
                    f"{self.name} plays the front-back phase alone, and these boats need the left-right phase "
                    "first: judge it on drawn boats, with --phase front_back."
                )
            return own_rules
        rules.require_thesis(boats, self.name)
        if rules.phase != Phase.FULL:
            raise InputError(f"{self.name} has no network for the {rules.phase} phase.")
        if frame_for([boats.paddlers, self._seats]) != self._seats:
            raise InputError(
                f"{self.name} sees a frame of {self._seats} seats, which cannot hold {boats.paddlers} paddlers."
            )
        return rules

    def _settings(self, boats: Boats, rules: Rules) -> dict[str, Any]:
        """Those of an environment that takes these boats."""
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

    def _env(self, boats: Boats, settings: dict[str, Any], log: Log) -> VecEnv:
        wrap = self.wrappers.env
        env = self.wrappers.around(
            GivenSingles(boats, settings, log, wrap) if wrap else GivenBatch(boats, settings, log)
        )
        if env.observation_space.shape != self.policy.observation_space.shape:
            raise InputError(
                f"{self.name} takes observations of shape {self.policy.observation_space.shape}, and its environment "
                f"gives {env.observation_space.shape}. Pass the wrappers of its training to SB3Agent."
            )
        return env

    def _play(self, env: VecEnv, log: Log, sample: bool) -> None:
        """The network is asked about the boats that are still playing, and no others."""
        masked = "action_masks" in inspect.signature(self.policy.predict).parameters
        observations: Any = env.reset()
        loops = (
            None
            if sample or not self._sees_one_picture()
            else Loops(len(observations), observations.shape[1:])
        )
        states, actions = None, None
        while len(playing := np.flatnonzero(log.playing)):
            self.examined += len(playing)
            seen = _rows(observations, playing)
            masks = {"action_masks": get_action_masks(env)[playing]} if masked else {}
            state = states and tuple(part[:, playing] for part in states)
            chosen, state = self._choose(seen, state, sample, masks)
            if actions is None:  # At the first step every boat is playing.
                states, actions = state, chosen
            actions[playing] = chosen
            for part, new in zip(states or (), state or (), strict=True):
                part[:, playing] = new
            if loops and not states:
                log.playing[playing[loops.closed_by(playing, seen)]] = False
            observations = env.step(actions)[0]

    def _choose(self, observations: Any, state: Any, sample: bool, masks: dict[str, Any]) -> tuple[Any, Any]:
        if not (sample and has_values(self.policy)):
            return self.policy.predict(observations, state, deterministic=not sample, **masks)
        self.policy.set_training_mode(False)
        with th.no_grad():
            values = action_logits(self.policy, self.policy.obs_to_tensor(observations)[0]).cpu()
        return th.distributions.Categorical(logits=values / self.temperature).sample().numpy(), None

    def _sees_one_picture(self) -> bool:
        """Whether what the model is shown depends on the present seating alone."""
        is_picture = self.puzzle["paddlers"] is not None and not self.puzzle.get("race")
        return is_picture and not (self.wrappers.env or self.wrappers.vec_env or self.wrappers.frames)


def _rows(observations: Any, boats: Ints) -> Any:
    if isinstance(observations, dict):
        return {key: part[boats] for key, part in observations.items()}
    return observations[boats]
