# Stock MaskablePPO with a plain network on the race boat: a starting point, and a floor for better ones.
launch:
  algo: maskable_ppo

DragonBoatRace-v0:
  policy: MlpPolicy
  # The observation is in pounds and other raw units.
  normalize: {norm_obs: true, norm_reward: false}
  n_timesteps: !!float 3e5
  n_envs: 256
  env_kwargs:
    reward: shaped
    max_swaps: 20
  n_steps: 16
  batch_size: 512
  n_epochs: 3
  learning_rate: !!float 1e-3
  gamma: 0.7
  gae_lambda: 0.8
