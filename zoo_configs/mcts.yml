# A policy and value network, trained on its own tree searches.
launch:
  algo: tree_search

DragonBoatAnySize-v0:
  policy: dbpartition.learn.TreeSearchPolicy
  policy_kwargs:
    net_arch: [48, 24]
    detail: matched
  # Moves searched.
  n_timesteps: !!float 1e5
  env_kwargs:
    paddlers: [8, 8, 10, 12, 20]
    generator: [realistic, realistic, unplanted, planted]
    goal: best
  learning_rate: lin_0.006
  boats: 256
  simulations: 24
  gradient_steps: 40
  batch_size: 128
