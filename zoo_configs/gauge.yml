# One network for any puzzle. It learns on race boats and on the thesis's puzzle in turn.
launch: &launch
  algo: q_lambda

DragonBoatRace-v0:
  callback: {dbpartition.learn.RequireAlgorithm: *launch}
  policy: dbpartition.learn.GaugePolicy
  policy_kwargs:
    net_arch: [64, 32]
  n_timesteps: !!float 1.35e6
  env_kwargs:
    max_swaps: 20
  boats: 256
  more_puzzles:
    - &thesis
      env: DragonBoatAnySize-v1
      paddlers: [8]
      boats: 768
      # A generator that is listed twice is dealt twice as often.
      generator: [realistic, realistic, realistic, realistic, unplanted, planted]
      # An episode pays at the crew's least possible error. The exact solver finds it; the network never sees it.
      goal: best
      max_swaps: 24
    - {<<: *thesis, paddlers: [20], boats: 512, generator: realistic}
    - {env: DragonBoatRace-v0, start: shuffled, max_swaps: 16}
    - {<<: *thesis, paddlers: [10], boats: 512, max_swaps: 40}
    - {env: DragonBoatRace-v0, start: shuffled, max_swaps: 16}
    - {<<: *thesis, paddlers: [12, 16], boats: 384}
    - {<<: *thesis, paddlers: [20], boats: 384}
    - {<<: *thesis, paddlers: [6, 8, 10, 14, 18], boats: 128, variety: 1, max_swaps: 12}
    - {env: DragonBoatAnySize-v1, paddlers: [40], generator: planted, boats: 160, max_swaps: 18}
    - &wide {env: DragonBoatAnySize-v1, paddlers: [10, 20, 40], generator: planted, boats: 48, max_swaps: 16, relaxation: [25, 90]}
    - {<<: *wide, relaxation: [70, 40]}
    # Four gauges, so that it does not take their number for granted.
    - env: DragonBoatRace-v0
      paddlers: 12
      relaxation: 4
      boats: 128
      max_swaps: 16
      extra_gauges:
        - {name: height, quantity: height, levers: [1, 1, 1, 1, 0, 0, 0, 0, -1, -1, -1, -1], tolerance: 10}
  learning_rate: lin_0.007
  gamma: 0.8
  trace: 0.3
  epsilon: 0.025
  window: 91
  reuse: 10
  batch_size: 384
