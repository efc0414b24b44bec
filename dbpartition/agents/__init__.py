"""Agents that need no neural network library."""
