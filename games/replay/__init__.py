"""Replays of finished rounds, with the coach's reviews and “Try again”."""
