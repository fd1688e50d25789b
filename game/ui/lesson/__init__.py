"""A deck of slides at a projector."""
