# What a warm start saves: dqn and its twin on the full boat, each with its rate falling to the end of its steps.
configs:
  dqn, 250k: {config: dqn, set: {n_timesteps: 250000}}
  dqn_warm_start, 250k: {config: dqn_warm_start, set: {n_timesteps: 250000}}
  dqn, 1M: {config: dqn, set: {n_timesteps: 1000000}}
  dqn_warm_start, 1M: {config: dqn_warm_start, set: {n_timesteps: 1000000}}
seeds: [0]
evaluate: {suite: thesis-v1, episodes: 5000}
