# The thesis's Figures 4.3 and 4.4: its supervised stage under each activation, with small layers and 4% of its examples.
configs:
  sigmoid: thesis/supervised
  tanh: {config: thesis/supervised, set: {policy_kwargs.activation_fn: tanh}}
  relu: {config: thesis/supervised, set: {policy_kwargs.activation_fn: relu}}
set:
  policy_kwargs.net_arch: [128, 128]
  n_timesteps: 64
  callback:
    - dbpartition.learn.WarmStart: {teacher: heuristic, per_class: 1000, epochs: 120}
seeds: [0]
evaluate: {episodes: 5000}
