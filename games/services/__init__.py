"""The only code that writes to tables."""
