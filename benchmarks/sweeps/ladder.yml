# From the thesis's recipe to ours, a change at a time. The steps give each run about a minute of CPU, both phases together.
configs:
  Adam:
    config: dqn
    set:
      policy: dbpartition.learn.DuelingDoublePolicy
      learning_rate: lin_0.003
      n_timesteps: 360000
  SOAP:
    config: dqn
    set:
      policy: dbpartition.learn.DuelingDoublePolicy
      policy_kwargs.optimizer_class: dbpartition.learn.SOAP
      n_timesteps: 260000
  and masks:
    config: dqn
    set:
      policy: dbpartition.learn.MaskedDuelingPolicy
      policy_kwargs.optimizer_class: dbpartition.learn.SOAP
      n_timesteps: 255000
  and sorting: {config: dqn, set: {n_timesteps: 240000}}
  and all-action targets: {config: prl, set: {n_timesteps: 64000}}
seeds: [0, 1, 2, 3, 4]
evaluate: {suite: thesis-v1, episodes: 5000}
