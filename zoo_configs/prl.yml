# Dueling Double DQN with no teacher, on all-action targets. This is our training, not the thesis's.
launch: &launch
  algo: all_action_dqn

DragonBoatLeftRight-v0: &phase
  callback: {dbpartition.learn.RequireAlgorithm: *launch}
  policy: dbpartition.learn.SortedDuelingPolicy
  policy_kwargs:
    net_arch: [128, 128]
  n_timesteps: !!float 1.1e6
  n_envs: 256
  # Fresh boats teach more than loops do.
  env_kwargs:
    max_swaps: 4
  learning_rate: lin_0.02
  gamma: 0.5
  batch_size: 576
  buffer_size: 20000
  learning_starts: 1024
  train_freq: 1
  gradient_steps: 8
  target_update_interval: 512
  exploration_fraction: 0.1
  exploration_final_eps: 0.05

DragonBoatFrontBack-v0: *phase
