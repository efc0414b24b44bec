"""A self-adaptive evolution strategy after Chellapilla and Fogel's checkers player: no gradients."""

import copy
from typing import Any

import numpy as np
import torch as th
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from dbpartition.agents.rollout import Rollout
from dbpartition.core.boats import Boats, Floats
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import FAULT_COST, Rules
from dbpartition.envs.observations import Situation, goals
from dbpartition.learn.iterative import Hand, IterativeAlgorithm
from dbpartition.learn.networks.swap_scorer import SwapScorer
from dbpartition.runtime.workers import Workers


def breed(
    rng: np.random.Generator, weights: Floats, sigmas: Floats, crossover: float
) -> tuple[Floats, Floats]:
    """A child for each parent (row): step sizes mutate log-normally, then move the weights.

    With probability ``crossover`` a child first takes each gene from its parent or from another at random.
    """
    count, genes = weights.shape
    mates = (np.arange(count) + rng.integers(1, max(count, 2), count)) % count
    mixed = (rng.random((count, 1)) < crossover) & (rng.random(weights.shape) < 0.5)
    weights, sigmas = np.where(mixed, weights[mates], weights), np.where(mixed, sigmas[mates], sigmas)
    sigmas = sigmas * np.exp(rng.standard_normal(sigmas.shape) / np.sqrt(2 * np.sqrt(genes)))
    return weights + sigmas * rng.standard_normal(weights.shape), sigmas


def costs(scorer: SwapScorer, genomes: Floats, hands: list[Hand], max_swaps: int) -> list[float]:
    """Each genome's mean swaps on the same boats. A failure costs twice the limit, and thrice if illegal."""
    scorer = copy.deepcopy(scorer)

    @th.no_grad()
    def score(boats: Boats, rules: Rules, memory: Any) -> Floats:
        return scorer.scores(Situation(boats.weights, boats.sides, goals(boats, rules), memory)).numpy()

    results = []
    for genome in genomes:
        vector_to_parameters(th.tensor(genome, dtype=th.float32), scorer.parameters())
        swaps = []
        for boats, rules, enough in hands:
            answers = Rollout(score, max_swaps).play(boats, rules, enough)
            standings = rules.standing(boats.after(answers))
            failures = np.where(standings < FAULT_COST, 2, 3) * max_swaps
            swaps += np.where(standings <= enough + NOISE, list(map(len, answers)), failures).tolist()
        results.append(float(np.mean(swaps)))
    return results


class EvolutionStrategy(IterativeAlgorithm):
    """Each generation, ``parents`` and as many children play the same new boats, and the better half lives.

    ``num_timesteps`` counts episodes. Set ``workers`` to spread the playing; the result stays the same.
    """

    def __init__(
        self,
        policy: Any,
        env: Any,
        parents: int = 15,
        boats: int = 128,
        max_swaps: int = 20,
        sigma: float = 0.05,
        crossover: float = 0.0,
        _init_setup_model: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(policy, env, learning_rate=0.0, support_multi_env=True, **kwargs)
        self.parents = parents
        self.boats = boats
        self.max_swaps = max_swaps
        self.sigma = sigma
        self.crossover = crossover
        self.population: tuple[Floats, Floats] | None = None
        self.workers = Workers()
        if _init_setup_model:
            self._setup_model()

    def iterate(self, rng: np.random.Generator) -> int:
        scorer = self.policy.features_extractor
        if self.population is None:
            shape = self.parents, len(parameters_to_vector(scorer.parameters()))
            self.population = rng.uniform(-0.2, 0.2, shape), np.full(shape, self.sigma)
        children = breed(rng, *self.population, self.crossover)
        weights, sigmas = map(np.concatenate, zip(self.population, children, strict=True))
        hands = self.deal(rng, self.boats)
        blank = copy.deepcopy(scorer).cpu()
        shares = [share for share in np.array_split(weights, self.workers.count) if len(share)]
        found = np.concatenate(
            self.workers.map(costs, [(blank, share, hands, self.max_swaps) for share in shares])
        )
        survivors = found.argsort(kind="stable")[: self.parents]
        self.population = weights[survivors], sigmas[survivors]
        vector_to_parameters(
            th.tensor(weights[survivors[0]], dtype=th.float32, device=self.device), scorer.parameters()
        )
        self.logger.record("train/cost", found[survivors].mean())
        self.logger.record("train/sigma", np.median(sigmas[survivors]))
        return len(weights) * self.boats

    def _excluded_save_params(self) -> list[str]:
        return [*super()._excluded_save_params(), "workers"]
