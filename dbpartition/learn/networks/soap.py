"""SOAP (Vyas et al., 2024): Adam, run in the eigenbasis of each weight matrix's gradient covariances.

Hitting a target to the pound is a badly conditioned problem, on which plain Adam stalls.
"""

from collections.abc import Iterable
from typing import Any

import torch as th

_LARGEST_STEP = 10.0
"""In units of the rate. Adam's steps stay far below it, but a renewed basis can turn momentum into a
direction that has seen no gradient, as behind a dead ReLU, and dividing by that would wreck the network."""


class SOAP(th.optim.Optimizer):
    """The rate rises over the first ``warmup`` steps; the bases are renewed every ``refresh`` steps."""

    def __init__(
        self,
        params: Iterable[th.Tensor],
        lr: float = 3e-3,
        betas: tuple[float, float] = (0.95, 0.99),
        weight_decay: float = 0.0,
        refresh: int = 20,
        warmup: int = 50,
    ) -> None:
        super().__init__(
            params,
            {"lr": lr, "betas": betas, "weight_decay": weight_decay, "refresh": refresh, "warmup": warmup},
        )

    @th.no_grad()
    def step(self, closure: Any = None) -> Any:
        loss = None if closure is None else th.enable_grad()(closure)()
        for group in self.param_groups:
            for parameter in group["params"]:
                if parameter.grad is not None:
                    self._update(parameter, parameter.grad, group)
        return loss

    def _update(self, parameter: th.Tensor, grad: th.Tensor, group: dict[str, Any]) -> None:
        state, (beta1, beta2) = self.state[parameter], group["betas"]
        matrix = grad.ndim > 1
        grad = grad.flatten(1) if matrix else grad
        if not state:
            state.update(step=0, mean=th.zeros_like(grad), square=th.zeros_like(grad))
        state["step"] = step = int(state["step"]) + 1
        mean = state["mean"].lerp_(grad, 1 - beta1)
        if matrix:
            _follow_covariances(state, grad, group["refresh"])
            rows, columns = state["basis0"], state["basis1"]
            grad, mean = rows.T @ grad @ columns, rows.T @ mean @ columns
        update = mean / state["square"].lerp_(grad * grad, 1 - beta2).sqrt().add_(1e-12)
        if matrix:
            if step >= group["refresh"]:
                update.clamp_(-_LARGEST_STEP, _LARGEST_STEP)
            update = rows @ update @ columns.T
        rate = group["lr"] * min(1.0, step / max(group["warmup"], 1))
        parameter.mul_(1 - rate * group["weight_decay"])
        parameter.sub_(update.view_as(parameter), alpha=rate * (1 - beta2**step) ** 0.5 / (1 - beta1**step))


def _follow_covariances(state: dict[str, Any], grad: th.Tensor, refresh: int) -> None:
    step = state["step"]
    for axis, factor in enumerate((grad, grad.T)):
        covariance, basis = f"covariance{axis}", f"basis{axis}"
        if step == 1:
            state[covariance] = factor @ factor.T
            state[basis] = th.linalg.eigh(state[covariance].double())[1].flip(1).to(grad.dtype)
        elif step % 2 == 0:
            state[covariance].addmm_(factor, factor.T, beta=0.98, alpha=0.02)
        if step % refresh == 0:
            # One step of orthogonal iteration; Adam's second moments follow their directions' new order.
            image = state[covariance] @ state[basis]
            order = (state[basis] * image).sum(0).argsort(descending=True)
            state["square"] = state["square"].index_select(axis, order)
            state[basis] = th.linalg.qr(image[:, order])[0]
