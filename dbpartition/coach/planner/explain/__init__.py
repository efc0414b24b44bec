"""Telling the coach why there is no seating, or no better one, and the smallest change that would give one."""
