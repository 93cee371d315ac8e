"""A seat's view in, what a page shows out."""
