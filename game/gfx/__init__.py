"""pygame's side of things: colours, text, shapes, sprites, widgets, keys and sound."""

import os

# Standard output holds results alone, so pygame must not greet.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
