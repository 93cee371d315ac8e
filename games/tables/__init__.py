"""A table's life, from its creation to its result. There is no HTML here."""
