# sb3-contrib's RecurrentPPO: an LSTM on the thesis's raw observation of the full boat.
launch:
  algo: ppo_lstm

DragonBoat-v0:
  policy: dbpartition.learn.RecurrentBoatPolicy
  policy_kwargs:
    net_arch: [64]
    activation_fn: tanh
    lstm_hidden_size: 64
  n_timesteps: !!float 5e5
  n_envs: 128
  env_kwargs:
    reward: shaped
    max_swaps: 24
  n_steps: 24
  batch_size: 768
  n_epochs: 3
  learning_rate: lin_0.002
  gamma: 0.9
  ent_coef: 0.01
