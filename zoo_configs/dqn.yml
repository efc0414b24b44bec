# The thesis's algorithm: stock DQN, Dueling and Double, one action a sample, no teacher. It also runs as
#   python -m rl_zoo3.train --algo dqn --gym-packages dbpartition --env DragonBoatLeftRight-v0 --conf-file THIS_FILE
launch:
  algo: dqn

DragonBoatLeftRight-v0: &phase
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
  exploration_fraction: 0.1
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
  exploration_fraction: 0.3
  exploration_final_eps: 0.2
