# `scalable`, kept from ever seeing twenty paddlers, to test how it carries over to a new size.
launch: &launch
  algo: swap_dqn

DragonBoatAnySize-v0:
  callback: {dbpartition.learn.RequireAlgorithm: *launch}
  policy: dbpartition.learn.SwapPolicy
  policy_kwargs:
    net_arch: [64, 32]
    detail: matched
  n_timesteps: !!float 1e6
  n_envs: 256
  env_kwargs:
    paddlers: [8, 10, 12, 16]
    generator: [realistic, realistic, unplanted, planted]
    goal: best
    variety: 0.25
    max_swaps: 40
  learning_rate: lin_0.008
  gamma: 0.95
  n_steps: 2
  batch_size: 256
  buffer_size: 8192
  learning_starts: 2048
  train_freq: 1
  gradient_steps: 1
  target_update_interval: 2560
  exploration_initial_eps: 0.2
  exploration_fraction: 0.5
  exploration_final_eps: 0.02
