"""The windows that a layout must suit, and what can be wrong with one."""

import itertools
import os

from game.text.language import LANGUAGES

WINDOWS = {"desk": ((1280, 720), False), "small": ((800, 600), False), "wall": ((1024, 768), True)}
# Each language and each window, and the longest language where there is least room.
SOME = [("en", "desk"), ("es", "small"), ("uk", "small"), ("ru", "wall")]
TIGHTEST = [("es", "small"), ("ru", "wall")]
if os.environ.get("MOTIONLAB_EVERY_LAYOUT"):
    SOME = TIGHTEST = list(itertools.product(LANGUAGES, WINDOWS))


def faults(u, where):
    u.look()
    screen = u.app.shell.screen
    written = [w for w in screen.written if w.rect and w.text.strip()]
    found = [f"cut: {w.text}" for w in written if not w.whole]
    found += [
        f"{a.text} / {b.text}"
        for a, b in itertools.combinations(written, 2)
        if a.rect.inflate(-3, -3).colliderect(b.rect)
    ]
    found += [f"small: {w.text}" for w in written if screen.projector and w.size < 22]
    if not u.app.shell.overlay and u.app.stage.world_rect.h < screen.rect.h * 0.24:
        found.append("no room for the world")
    return [f"{where}: {fault}" for fault in found]
