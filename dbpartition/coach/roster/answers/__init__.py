"""Which of a list's answers count, and reading them as one yes, no or maybe for each person."""
