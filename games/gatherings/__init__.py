"""When a club plays next, and who is coming."""
