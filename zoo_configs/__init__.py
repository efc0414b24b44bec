"""RL Zoo configs. The wheel carries this folder as ``dbpartition.zoo_configs``."""
