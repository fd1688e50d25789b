"""What shows motion: the world's picture, trails, arrows, the graph, the code and the constants."""

import game.gfx  # noqa: F401  It must come before pygame, to keep that quiet.
