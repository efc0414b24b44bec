"""For coaches: rosters, lineups, repairs, race days and the sheets that go to the crew."""
