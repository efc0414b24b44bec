# The whole boat of eight, in well under a minute. The network uses the rules as a model; the algorithm is stock DQN:
#   python -m rl_zoo3.train --algo dqn --gym-packages dbpartition --env DragonBoat-v0 --conf-file THIS_FILE
launch:
  algo: dqn

DragonBoat-v0:
  policy: dbpartition.learn.GaugePolicy
  n_timesteps: !!float 5e4
  n_envs: 128
  # Fresh boats teach more than loops do.
  env_kwargs:
    max_swaps: 8
  learning_rate: lin_0.01
  gamma: 0.7
  batch_size: 128
  buffer_size: 50000
  learning_starts: 2048
  train_freq: 1
  gradient_steps: 1
  target_update_interval: 1024
  exploration_fraction: 0.2
  exploration_final_eps: 0.05
