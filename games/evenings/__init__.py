"""A club's tournament evenings: check-in, seating, the standings and the projector."""
