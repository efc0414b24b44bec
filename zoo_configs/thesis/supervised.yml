# The thesis's supervised model: the warm start of its SRL model, alone.
DragonBoatLeftRight-v0: &phase
  policy: dbpartition.learn.DoublePolicy
  policy_kwargs:
    net_arch: [2048, 1024, 512]
    activation_fn: sigmoid
  callback:
    - dbpartition.learn.WarmStart:
        teacher: heuristic
        per_class: 25000
        epochs: 120
        learning_rate: !!float 1e-3
        batch_size: 512
        for_timesteps: !!float 1e6
  # No Q-learning follows. Asking for fewer steps with -n shortens the warm start.
  n_timesteps: !!float 1e6
  n_envs: 64
  learning_starts: 1000000
  gradient_steps: 0
  buffer_size: 1000

DragonBoatFrontBack-v0: *phase

default: *phase
