"""What the columns of a list mean, and which of its answers count."""
