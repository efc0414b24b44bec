"""Seat and balance a dragon boat crew."""
