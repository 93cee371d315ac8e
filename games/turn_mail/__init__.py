"""Mail about a turn that waits or was missed, to a player whom no push has reached."""
