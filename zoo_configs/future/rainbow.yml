# Rainbow: categorical, Double, Dueling, noisy, prioritised, with three-step returns.
launch: &launch
  algo: rainbow

DragonBoatFrontBack-v0:
  callback: {dbpartition.learn.RequireAlgorithm: *launch}
  policy: dbpartition.learn.RainbowPolicy
  policy_kwargs:
    net_arch: [128, 128]
  prioritised: true
  n_steps: 3
  # The configs in this folder share the budget and settings below.
  n_timesteps: !!float 4e5
  n_envs: 64
  env_kwargs:
    max_swaps: 8
  learning_rate: lin_0.003
  gamma: 0.5
  batch_size: 256
  buffer_size: 50000
  learning_starts: 2048
  train_freq: 1
  gradient_steps: 2
  target_update_interval: 3200
  exploration_fraction: 0.3
  exploration_initial_eps: 0.0
  exploration_final_eps: 0.0
