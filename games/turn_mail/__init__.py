"""Mail to a player for whom a game waits, or for whom the computer has played a turn."""
