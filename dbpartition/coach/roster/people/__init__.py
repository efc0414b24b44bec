"""The lines of a list as people, or as news of people who are in a roster."""
