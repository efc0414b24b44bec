DragonBoatFrontBack-v0:
  policy: dbpartition.learn.DoublePolicy
  policy_kwargs: {net_arch: [2], features_extractor_kwargs: {kernels: 2}}
  n_timesteps: 16
  buffer_size: 16
