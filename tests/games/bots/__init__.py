import games.bots.training  # noqa: F401  It keeps numpy to one thread only if it comes first.
