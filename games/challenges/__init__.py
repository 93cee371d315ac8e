"""A challenge by link: a friend plays the same round against the same computers."""
