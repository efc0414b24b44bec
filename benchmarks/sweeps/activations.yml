# The three activations under our all-action training, on the front-back phase.
configs:
  sigmoid: {config: prl, envs: [DragonBoatFrontBack-v0]}
  tanh: {config: prl, envs: [DragonBoatFrontBack-v0], set: {policy_kwargs.activation_fn: tanh}}
  relu: {config: prl, envs: [DragonBoatFrontBack-v0], set: {policy_kwargs.activation_fn: relu}}
set: {n_timesteps: 64000}
seeds: [0, 1, 2]
evaluate: {episodes: 5000}
