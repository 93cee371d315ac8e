"""Finding puzzles in self-play: `python -m games.puzzles.making --help`."""
