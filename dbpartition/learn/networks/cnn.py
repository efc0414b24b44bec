"""The thesis's feature extractor."""

import torch as th
from gymnasium import spaces
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from dbpartition.core.errors import InputError

ACTIVATIONS: dict[str, type[nn.Module]] = {"sigmoid": nn.Sigmoid, "tanh": nn.Tanh, "relu": nn.ReLU}


def activation_class(activation: str | type[nn.Module]) -> type[nn.Module]:
    """The class itself, or the one that a key of :data:`ACTIVATIONS` names."""
    if not isinstance(activation, str):
        return activation
    if activation.lower() not in ACTIVATIONS:
        raise InputError(f'There is no activation "{activation}": use {", ".join(ACTIVATIONS)}.')
    return ACTIVATIONS[activation.lower()]


class BoatCNN(BaseFeaturesExtractor):
    """Kernels of 2x1 with stride 1, no padding and no pooling, over a (4, rows, 2) picture of the boat.

    A weight enters as its distance from the crew's mean, in units of ``scale`` pounds.
    """

    def __init__(
        self,
        observation_space: spaces.Box,
        kernels: int = 64,
        activation: str | type[nn.Module] = "sigmoid",
        scale: float = 12.0,
    ) -> None:
        if len(observation_space.shape) != 3:
            raise InputError("BoatCNN needs the thesis's observation, of shape (4, rows, 2).")
        channels, rows, columns = observation_space.shape
        super().__init__(observation_space, kernels * (rows - 1) * columns)
        self.scale = scale
        self.convolution = nn.Conv2d(channels, kernels, kernel_size=(2, 1))
        self.activation = activation_class(activation)()

    def scaled(self, observations: th.Tensor) -> th.Tensor:
        """The picture as the kernels read it, (boats, rows, 2, planes)."""
        weights = observations[:, :1]
        weights = (weights - weights.mean(dim=(2, 3), keepdim=True)) / self.scale
        return th.cat([weights, observations[:, 1:]], dim=1).permute(0, 2, 3, 1)

    def forward(self, observations: th.Tensor) -> th.Tensor:
        seats = self.scaled(observations)
        # On so small a picture, one matrix product over the patches is several times faster than conv2d.
        patches = th.stack([seats[:, :-1], seats[:, 1:]], dim=-1).flatten(3)
        maps = nn.functional.linear(patches, self.convolution.weight.flatten(1), self.convolution.bias)
        return self.activation(maps).flatten(1)
