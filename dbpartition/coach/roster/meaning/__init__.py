"""What the columns of a list of people mean. ``clues.py`` has the table by which they are scored."""
