"""Models and runs small enough for tests."""

import gymnasium as gym
import numpy as np
import torch as th
from stable_baselines3.common.logger import Logger

from dbpartition.learn.train.configs import read_config
from dbpartition.learn.train.runs import Run

FRONT_BACK = "DragonBoatFrontBack-v0"
SMALL = {
    "n_timesteps": 512,
    "n_envs": 32,
    "learning_starts": 64,
    "gradient_steps": 1,
    "batch_size": 72,
    "buffer_size": 1024,
}


def one_transition(algorithm, policy, reward, **settings):
    """A model whose buffer holds one unfinished step, by action 0."""
    model = algorithm(policy, gym.make(FRONT_BACK), buffer_size=8, **settings)
    model.set_logger(Logger(None, []))
    picture = model.env.reset()
    model.replay_buffer.add(picture, picture, np.array([0]), np.array([reward]), np.array([False]), [{}])
    return model


def constant_outputs(layer, outputs):
    with th.no_grad():
        layer.weight.zero_()
        layer.bias.copy_(th.as_tensor(outputs).flatten())


def small_run(folder, name="prl", settings=SMALL, **launch):
    return Run.create(read_config(name, settings, **{"envs": [FRONT_BACK], **launch}), name, folder)
