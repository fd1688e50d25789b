"""The game borrows two actions that a level has no other use for."""

MAP = "guess"  # Q
EXPLAIN = "next_object"  # E
