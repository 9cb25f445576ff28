"""Private. Seasons, leaderboards, ratings and player statistics. Pure."""
