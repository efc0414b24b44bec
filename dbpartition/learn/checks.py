"""Refusing, before any training, a config whose result would be unusable or whose settings would be ignored."""

import gymnasium
from stable_baselines3.common.base_class import BaseAlgorithm

from dbpartition.core.errors import InputError
from dbpartition.envs.puzzle import Puzzle
from dbpartition.learn.distributional import CategoricalPolicy
from dbpartition.learn.masked import MaskedDQN
from dbpartition.learn.rounds import RoundAlgorithm
from dbpartition.learn.zips import rebuild


def check_model(model: BaseAlgorithm, puzzle: Puzzle) -> None:
    assert model.env is not None
    normaliser, algorithm = model.get_vec_normalize_env(), type(model).__name__
    if (
        (normaliser and normaliser.norm_obs)
        or model.observation_space != puzzle.observation_space()
        or any(model.env.env_is_wrapped(gymnasium.ObservationWrapper))
    ):
        raise InputError(
            "The config changes the observation (by normalize, frame_stack or a wrapper), and a policy is "
            "evaluated on the plain one. Scale it in the extractor, or train with dbpartition zoo."
        )
    values_are_shares = isinstance(model, MaskedDQN | RoundAlgorithm) or isinstance(
        model.policy, CategoricalPolicy
    )
    if values_are_shares and puzzle.reward != "sparse":
        raise InputError(f"{algorithm} with {type(model.policy).__name__} works with the sparse reward only.")
    if isinstance(model, RoundAlgorithm) and puzzle.variety:
        raise InputError(f"{algorithm} deals boats at the environment's own targets, so it takes no variety.")
    try:
        rebuild(model.policy.state_dict(), "The config's policy")
    except InputError as error:
        raise InputError(f"{error} To train it all the same, use dbpartition zoo.") from None
