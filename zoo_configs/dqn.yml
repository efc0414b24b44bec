# The thesis's algorithm: stock DQN, Dueling and Double, one action a sample, no teacher. It also runs as
#   python -m rl_zoo3.train --algo dqn --gym-packages dbpartition --env DragonBoatLeftRight-v0 --conf-file THIS_FILE
launch:
  algo: dqn

DragonBoatLeftRight-v0: &phase
  policy: dbpartition.learn.SortedDuelingPolicy
  policy_kwargs:
    net_arch: [128, 128]
  n_timesteps: !!float 4e6
  n_envs: 128
  # Fresh boats teach more than loops do.
  env_kwargs:
    max_swaps: 3
    reward: unit
  learning_rate: lin_0.015
  gamma: 0.5
  batch_size: 512
  buffer_size: 50000
  learning_starts: 4096
  train_freq: 1
  gradient_steps: 1
  target_update_interval: 2048
  exploration_fraction: 0.1
  exploration_final_eps: 0.03

DragonBoatFrontBack-v0: *phase
