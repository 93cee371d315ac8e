"""Awards, ratings and the leaderboards."""
