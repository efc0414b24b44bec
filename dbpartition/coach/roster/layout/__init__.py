"""Where the people are in a file: from its sheets to lists with one person a line."""
