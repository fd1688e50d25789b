"""What can be told of a picture's file without drawing it."""

import os
import re
import struct
from pathlib import Path

from game.assets import ASSETS
from game.text.language import _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr

LONGEST_SIDE = 4096  # pixels
LARGEST_MB = 20
IMAGES = ASSETS / "images"
_ENDINGS = [".svg"], [".png"], *([f"-{n}.{kind}" for n in range(10)] for kind in ("svg", "png"))


def files_of_sprite(name: str, folder: Path | None = None) -> tuple[str, ...]:
    """One, or name-0, name-1 … for an animation. A student's, in `folder`, come first."""
    if folder and (folder / name).is_file():
        return (str(folder / name),)
    for place in (folder, IMAGES) if folder else (IMAGES,):
        stem = f"{place}{os.sep}{Path(name).name}"
        for endings in _ENDINGS:
            if found := tuple(filter(os.path.isfile, (stem + ending for ending in endings))):
                return found
    ours = sorted({path.stem.partition("-")[0] for path in IMAGES.iterdir()})
    theirs = [path.name for path in folder.glob("*.[pPsS][nNvV][gG]")] if folder else []
    return files_of_sprite(match_name(name, theirs + ours, _("There is no sprite {name}.")), folder)


def refuse_huge(path: Path) -> None:
    """A small file can unpack to gigabytes, so a PNG's header is read first."""
    with path.open("rb") as stream:
        head = stream.read(24)
    sides = struct.unpack(">II", head[16:]) if head[1:4] == b"PNG" and len(head) == 24 else (0, 0)
    if max(sides) > LONGEST_SIDE or path.stat().st_size > LARGEST_MB * 1_000_000:
        message = _("The picture {file} is too large. The limit is {side} × {side} px and {mb} MB.")
        raise UserError(tr(message, file=quoted(path.name), side=LONGEST_SIDE, mb=LARGEST_MB))


def undrawn_tag(svg: Path) -> str:
    """The first element that pygame leaves out of an SVG, or an empty text."""
    found = re.search(rb"<(?:svg:)?(text|use|image)\b", svg.read_bytes())
    return f"<{found[1].decode()}>" if found else ""
