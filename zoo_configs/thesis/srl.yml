# The thesis's SRL model: a supervised warm start from the heuristic, then Double DQN.
# It runs under the stock Zoo: python -m rl_zoo3.train --algo dqn --gym-packages dbpartition
#   --env DragonBoatLeftRight-v0 --conf-file THIS_FILE
DragonBoatLeftRight-v0: &phase
  policy: dbpartition.learn.DoublePolicy
  policy_kwargs:
    net_arch: [2048, 1024, 512]
    activation_fn: sigmoid
  learning_rate: !!float 1e-5
  batch_size: 512
  target_update_interval: 100
  # The thesis gives 6 and 3 million episodes; we allow five swaps for each.
  n_timesteps: !!float 3e7
  callback:
    - dbpartition.learn.WarmStart: &warm_start
        teacher: heuristic
        per_class: 25000
        epochs: 120
        learning_rate: !!float 1e-3
        batch_size: 512
        for_timesteps: !!float 3e7
  # The thesis leaves the rest unstated.
  gamma: 0.9
  buffer_size: 100000
  learning_starts: 512
  train_freq: 4
  exploration_initial_eps: 0.1
  exploration_fraction: 0.1
  exploration_final_eps: 0.02

DragonBoatFrontBack-v0:
  <<: *phase
  n_timesteps: !!float 1.5e7
  callback:
    - dbpartition.learn.WarmStart:
        <<: *warm_start
        for_timesteps: !!float 1.5e7

default: *phase
