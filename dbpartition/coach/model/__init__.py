"""People, boats, lineups and plans: the data that every other part of ``coach`` works on."""
