"""Remakes the menu's pictures of the scenes and worlds that are shipped.

python -m tools.thumbnails              all of them
python -m tools.thumbnails tower flock  only these
"""

import math
import sys

import pygame
from PIL import Image

from game.formats.problems import TOPICS, problem_paths
from game.formats.shipped import SANDBOX, find_setup, paths_in, shipped_names
from game.gfx.theme import PALETTES
from game.replay.playback import Playback
from game.sim.inputs import Inputs
from game.ui.overlays.photos import THUMBNAILS, photograph, thumbnail_path

SIZE = 300, 176
_PROBLEM_FRAME = 20  # while it still looks like the figure in the book
_BEST_FRAMES = {"tower": 108, "dominoes": 150, "trebuchet": 92, "marble_run": 400, "bridge": 140}


def names() -> list[str]:
    """The levels have a map of their own."""
    unlisted = {SANDBOX, *(path.stem for path in paths_in("levels"))}
    return [name for name in shipped_names() if name not in unlisted]


def main(wanted: list[str]) -> None:
    pygame.font.init()
    THUMBNAILS.mkdir(exist_ok=True)
    problems = {path.stem for topic in TOPICS for path in problem_paths(topic)}
    for name in wanted or names():
        playback = Playback(find_setup(name))
        usual = _PROBLEM_FRAME if name in problems else playback.scene.picture_frame
        playback.advance(_BEST_FRAMES.get(name, usual), Inputs(), math.inf)
        for theme in PALETTES:
            *_rough, photo = photograph(playback, SIZE, theme)
            assert photo
            picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(photo, "RGB"))
            picture.save(thumbnail_path(name, theme), quality=85, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
