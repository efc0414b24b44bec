# sb3-contrib's MaskablePPO on the network that scores each swap with shared weights.
launch:
  algo: maskable_ppo

DragonBoatAnySize-v0:
  policy: dbpartition.learn.SwapActorCritic
  policy_kwargs:
    net_arch: [48, 24]
    detail: matched
  n_timesteps: !!float 6e5
  n_envs: 256
  env_kwargs:
    paddlers: [8, 8, 10, 12, 16, 20]
    generator: [realistic, realistic, unplanted, planted]
    goal: best
    variety: 0.25
    max_swaps: 40
  n_steps: 16
  batch_size: 256
  n_epochs: 2
  learning_rate: lin_0.005
  gamma: 0.95
  gae_lambda: 0.8
  ent_coef: 0.003
