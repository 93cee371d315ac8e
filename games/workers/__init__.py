"""The process pools, and what runs in them."""
