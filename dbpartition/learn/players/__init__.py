"""Trained policies as agents for the harness, and as guides for a search."""
