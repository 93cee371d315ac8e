"""A table drawn for one viewer."""
