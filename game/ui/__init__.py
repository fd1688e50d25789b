"""The window. This is the only package that imports pygame."""

import os

# Standard output holds results alone, so pygame must not greet.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
