"""Searches that look ahead on the scores of any guide."""
