"""The puzzle: boats, rules, swaps, generators, and what an agent is."""
