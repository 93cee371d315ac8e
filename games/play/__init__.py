"""The table's page, its actions and its socket."""
