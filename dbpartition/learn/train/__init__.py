"""Training from a config: runs, the launcher, checkpoints, and RL Zoo."""
