# The thesis's CNN with one head for all swaps. It learns every size from the picture alone.
launch: &launch
  algo: q_lambda

DragonBoat-v0:
  callback: {dbpartition.learn.RequireAlgorithm: *launch}
  policy: dbpartition.learn.PairsPolicy
  policy_kwargs:
    net_arch: [64, 32]
  n_timesteps: !!float 1.5e6
  env_kwargs:
    max_swaps: 16
  boats: 512
  more_puzzles:
    - &any
      env: DragonBoatAnySize-v1
      paddlers: [8]
      # A generator that is listed twice is dealt twice as often.
      generator: [realistic, realistic, planted]
      # An episode pays at the crew's least possible error. The exact solver finds it; the network never sees it.
      goal: best
      max_swaps: 20
    - {<<: *any, paddlers: [10], boats: 256}
    - {<<: *any, paddlers: [12, 16], boats: 256}
    - {<<: *any, paddlers: [20], boats: 256}
    - {<<: *any, paddlers: [4, 6, 8, 10, 14, 18, 24], boats: 256, variety: 1, max_swaps: 12}
    - &wide {env: DragonBoatAnySize-v1, paddlers: [10, 20, 34], generator: planted, boats: 48, max_swaps: 16, relaxation: [25, 90]}
    - {<<: *wide, relaxation: [70, 25]}
  learning_rate: lin_0.01
  gamma: 0.8
  window: 48
  reuse: 4
  batch_size: 256
  easing: 0.15
