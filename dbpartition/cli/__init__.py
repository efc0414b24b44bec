"""The command line: argument parsing and the catalogue of agents."""
