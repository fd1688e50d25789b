"""The window and its screens, each a few parts put together."""

import game.gfx  # noqa: F401  It must come before pygame, to keep that quiet.
