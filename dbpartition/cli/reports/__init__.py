"""What the coach's commands print."""
