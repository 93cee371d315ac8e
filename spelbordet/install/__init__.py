"""`spelbordet install`, which sets up a Debian or Ubuntu machine. It imports no Django."""
