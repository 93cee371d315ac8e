"""Awards, ratings and the top lists."""
