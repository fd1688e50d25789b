"""A world as a Scene: bodies, walls, touches, measures and the challenge."""
