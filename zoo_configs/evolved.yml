# A self-adaptive evolution strategy. Set crossover above 0 for a genetic algorithm.
launch:
  algo: evolution

DragonBoatAnySize-v0:
  policy: dbpartition.learn.SwapActorCritic
  policy_kwargs:
    net_arch: [6]
    detail: matched
  # Episodes: a generation plays 30 networks on 128 boats.
  n_timesteps: !!float 5e5
  env_kwargs:
    paddlers: [8, 8, 12, 20]
    generator: [realistic, realistic, unplanted, planted]
    goal: best
  parents: 15
  boats: 128
  max_swaps: 16
  sigma: 0.05
  crossover: 0.0
