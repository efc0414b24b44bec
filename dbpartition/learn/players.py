"""Trained policies as agents for the harness and as guides for a search."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import torch as th
from numpy.typing import NDArray

from dbpartition.agents.mcts import TreeSearch
from dbpartition.agents.rollout import STOP, Chooser, Ints, cut_at_best, play
from dbpartition.core.boats import Boats, Floats
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent
from dbpartition.core.rules import NOISE, Rules
from dbpartition.core.shipped import shipped_policies
from dbpartition.core.swaps import MAX_SWAPS, Phase, Swaps, phase_actions, swap_table
from dbpartition.envs.observations import pictured_boats, pictures
from dbpartition.learn.masked import MASKED
from dbpartition.learn.recurrent import RecurrentBoatPolicy
from dbpartition.learn.runs import Run
from dbpartition.learn.self_play import TreeSearchPolicy
from dbpartition.learn.swap_player import SwapPlayer
from dbpartition.learn.zips import read_policy


class PicturePlayer:
    """Plays from the thesis's observation alone: one network, or one for each phase in turn."""

    batched = True

    def __init__(self, policies: Sequence[Any], name: str = "The policy") -> None:
        self.policies = {Phase(policy.puzzle["phase"]): policy for policy in policies}
        self.name, self.examined = name, 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        start = boats
        answers: list[Swaps] = [[] for _ in range(len(boats))]
        for phase, policy in (policies := self._policies_for(boats, rules)).items():
            swaps = play(
                boats, replace(rules, phase=phase), self._chooser(policy, boats), MAX_SWAPS // len(policies)
            )
            boats, answers = (
                boats.after(swaps),
                [done + more for done, more in zip(answers, swaps, strict=True)],
            )
        # A phase minds its own axis, and may pass a seating that is better on the two together.
        return cut_at_best(start, rules, answers)

    @th.no_grad()
    def score(self, boats: Boats, rules: Rules) -> Floats:
        """The network's own outputs for the phase that each boat is in, later phases ranking higher."""
        scores = np.full((len(boats), len(swap_table(boats.paddlers))), 2 * MASKED)
        waiting = np.ones(len(boats), bool)
        for turn, (phase, policy) in enumerate(policies := self._policies_for(boats, rules).items(), start=1):
            here = waiting & ((turn == len(policies)) | ~replace(rules, phase=phase).solved(boats))
            if here.any():
                outputs = policy.scores(policy.obs_to_tensor(pictures(boats[here]))[0]).cpu().numpy()
                scores[here, phase_actions(boats.paddlers, phase)] = outputs + 100 * (turn - len(policies))
            waiting &= ~here
        return scores

    def predict(
        self,
        observation: NDArray[Any],
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = True,
        rules: Rules | None = None,
    ) -> tuple[NDArray[Any], Any]:
        """As in Stable-Baselines3. Two phases answer for ``DragonBoat-v0``, and one for its own environment.

        A picture shows no ``rules``, which decide when the first phase ends: by default, those of training.
        """
        first, *others = self.policies.values()
        if observation.shape[-3:] != first.observation_space.shape:
            raise InputError(f"{self.name} takes observations of shape {first.observation_space.shape}.")
        if not others:
            return first.predict(observation, state, episode_start, deterministic)
        boats = pictured_boats(observation.reshape(-1, *observation.shape[-3:]))
        rules = rules or Rules(others[0].puzzle["trim"], first.puzzle["relaxation"], first.puzzle["heel"])
        return self.score(boats, rules).argmax(axis=1).reshape(observation.shape[:-3]), state

    def _policies_for(self, boats: Boats, rules: Rules) -> dict[Phase, Any]:
        policies = {
            phase: policy for phase, policy in self.policies.items() if rules.phase in (Phase.FULL, phase)
        }
        if not policies:
            raise InputError(f"{self.name} has no network for the {rules.phase} phase.")
        for phase, policy in policies.items():
            puzzle, trims = policy.puzzle, rules.trim - boats.drummer + boats.steer
            if boats.paddlers != puzzle["paddlers"]:
                raise InputError(
                    f"{self.name} was trained for {puzzle['paddlers']} paddlers and cannot play {boats.paddlers}; "
                    "the agents exact, beam and scalable play every size."
                )
            if phase != Phase.FRONT_BACK and abs(rules.heel - puzzle["heel"]) > NOISE:
                raise InputError(
                    f"{self.name} was trained for a heel of {puzzle['heel']:g} lb, not {rules.heel:g}."
                )
            if phase != Phase.LEFT_RIGHT and len(other := trims[abs(trims - puzzle["trim"]) > NOISE]):
                raise InputError(
                    f"{self.name} was trained for a trim of {puzzle['trim']:g} lb between the paddlers, and this "
                    f"boat needs {other[0]:.4g} lb; the agents exact, beam and scalable play any trim."
                )
        return policies

    def _chooser(self, policy: Any, boats: Boats) -> Chooser:
        start = phase_actions(boats.paddlers, Phase(policy.puzzle["phase"])).start
        steps, marks = count(1), np.zeros_like(pictures(boats))

        def from_picture(playing: Ints, seatings: Boats) -> Ints:
            # With no memory, a seating that comes again starts a loop: the rest of the episode would
            # find nothing new. Brent's method spots that with one mark a boat.
            seen, step = pictures(seatings), next(steps)
            looping = (seen == marks[playing]).all(axis=(1, 2, 3))
            if step.bit_count() == 1:
                marks[playing] = seen
            self.examined += len(playing)
            return np.where(looping, STOP, start + policy.predict(seen, deterministic=True)[0])

        if not isinstance(policy, RecurrentBoatPolicy):
            return from_picture
        states = np.zeros(
            (2, policy.lstm_actor.num_layers, len(boats), policy.lstm_actor.hidden_size), np.float32
        )

        def from_history(playing: Ints, seatings: Boats) -> Ints:
            self.examined += len(playing)
            actions, state = policy.predict(
                pictures(seatings), tuple(states[:, :, playing]), deterministic=True
            )
            states[:, :, playing] = state
            return start + actions

        return from_history


class SearchPlayer(SwapPlayer):
    """A network that was trained on tree searches plays with one."""

    def _agent(self) -> Agent:
        return TreeSearch(self)


Player = PicturePlayer | SwapPlayer


def load_player(path_or_name: str | Path) -> Player:
    policies = [read_policy(path) for path in policy_zips(path_or_name)]
    if len(policies) == 2 and [policy.puzzle["phase"] for policy in policies] != list(Phase)[1:]:
        raise InputError(
            f"{path_or_name}: its two zips were not trained on the phases that they are named for."
        )
    if policies[0].puzzle["paddlers"] is not None:
        return PicturePlayer(policies, str(path_or_name))
    return (SearchPlayer if isinstance(policies[0], TreeSearchPolicy) else SwapPlayer)(policies[0])


def policy_zips(path_or_name: str | Path) -> list[Path]:
    """A text that names a shipped policy means that policy, whatever lies in the working folder."""
    shipped, path = shipped_policies(), Path(path_or_name)
    if isinstance(path_or_name, str):
        path = shipped.get(path_or_name, path)
    if not path.exists():
        raise InputError(
            f'"{path_or_name}" is neither a file, a folder, nor a shipped policy ({", ".join(shipped)}).'
        )
    if not path.is_dir():
        return [path]
    if (path / "policy.zip").exists():
        return [path / "policy.zip"]
    pair = [path / f"{phase}.zip" for phase in list(Phase)[1:]]
    if not (found := [member for member in pair if member.exists()]):
        raise InputError(f"{path} holds no policy.zip, left_right.zip or front_back.zip.")
    # A run that was asked for one phase is whole with one zip; any other folder has lost one.
    if len(found) == 1 and not ((path / "config.yml").exists() and len(Run(path).env_ids) == 1):
        raise InputError(
            f"{path} holds {found[0].name} without the other phase; to play one phase, name its zip."
        )
    return found
