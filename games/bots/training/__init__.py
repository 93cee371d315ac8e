"""Makes the networks' weights anew: `python -m games.bots.training`."""
