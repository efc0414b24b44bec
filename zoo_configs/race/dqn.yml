# Stock DQN with a plain network on the race boat. It takes no masks, so it has to learn the bars.
launch:
  algo: dqn

DragonBoatRace-v0:
  policy: MlpPolicy
  # The observation is in pounds and other raw units.
  normalize: {norm_obs: true, norm_reward: false}
  n_timesteps: !!float 3e5
  n_envs: 64
  env_kwargs:
    reward: shaped
    max_swaps: 20
  learning_rate: !!float 1e-3
  gamma: 0.5
  batch_size: 128
  buffer_size: 20000
  learning_starts: 2048
  train_freq: 1
  gradient_steps: 1
  target_update_interval: 3200
  exploration_fraction: 0.3
  exploration_final_eps: 0.1
