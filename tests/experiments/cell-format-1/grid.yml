# 0.2.0 wrote out/ from these two files.
configs: [tiny.yml]
seeds: [0]
evaluate: {episodes: 10}
