# The thesis's future work, and its claim about activations, on the front-back phase at one budget.
configs:
  dqn: future/dqn
  prioritised: future/prioritised
  n_step: future/n_step
  categorical: future/categorical
  rainbow: future/rainbow
  qrdqn: future/qrdqn
  dqn, tanh: {config: future/dqn, set: {policy_kwargs.activation_fn: tanh}}
  dqn, relu: {config: future/dqn, set: {policy_kwargs.activation_fn: relu}}
seeds: [0, 1, 2]
evaluate: {episodes: 5000}
