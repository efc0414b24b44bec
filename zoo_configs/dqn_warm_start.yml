# `dqn`, after a supervised warm start from the exact solver. It too runs under the stock Zoo's --algo dqn.
launch:
  algo: dqn

DragonBoatLeftRight-v0: &phase
  callback:
    - dbpartition.learn.WarmStart:
        teacher: exact
        per_class: 15000
        epochs: 6
        learning_rate: 0.02
        batch_size: 512
        for_timesteps: !!float 2.5e5
  policy: dbpartition.learn.SortedDuelingPolicy
  policy_kwargs:
    net_arch: [128, 128]
  n_timesteps: !!float 6e6
  n_envs: 256
  # Fresh boats teach more than loops do.
  env_kwargs:
    max_swaps: 4
  learning_rate: lin_0.03
  gamma: 0.5
  batch_size: 1024
  buffer_size: 200000
  learning_starts: 4096
  train_freq: 1
  gradient_steps: 1
  target_update_interval: 2048
  exploration_initial_eps: 0.05
  exploration_final_eps: 0.05

DragonBoatFrontBack-v0:
  <<: *phase
  # Hard boats have few ways out, so this phase needs more exploring and more, smaller updates.
  n_timesteps: !!float 9e6
  env_kwargs:
    max_swaps: 6
  learning_rate: lin_0.01
  batch_size: 512
  gradient_steps: 2
  target_update_interval: 4096
  exploration_initial_eps: 0.2
  exploration_final_eps: 0.2
