# Ape-X on the any-size network. `--jobs` or `--ray` says where the actors play.
launch: &launch
  algo: apex

DragonBoatAnySize-v0:
  callback: {dbpartition.learn.RequireAlgorithm: *launch}
  policy: dbpartition.learn.SwapPolicy
  policy_kwargs:
    net_arch: [64, 32]
    detail: matched
  n_timesteps: !!float 1e6
  env_kwargs:
    paddlers: [8, 8, 12, 16, 20]
  # An actor's turn is train_freq steps on n_envs boats. The learner takes gradient_steps after each.
  actors: 4
  n_envs: 128
  train_freq: 16
  gradient_steps: 8
  # The actors explore at rates from epsilon down to epsilon ** (1 + epsilon_spread).
  epsilon: 0.3
  epsilon_spread: 4
  learning_rate: lin_0.008
  gamma: 0.95
  n_steps: 2
  batch_size: 256
  buffer_size: 16384
  learning_starts: 0
  target_update_interval: 2048
