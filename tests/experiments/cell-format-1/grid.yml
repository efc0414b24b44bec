# The release after 0.1.0 wrote out/ from these two files.
configs: [tiny.yml]
seeds: [0]
evaluate: {episodes: 10}
