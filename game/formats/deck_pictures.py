"""A deck's pictures. They are inside its folder, so that they travel with it."""

import hashlib
import os
import re
from pathlib import Path

from game.formats import storage
from game.formats.pictures import refuse_huge
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

SUFFIXES = (".png", ".jpg", ".jpeg")
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"


def picture_in(folder: Path, name: str) -> Path:
    """A deck may come from anyone, so neither `..` nor a link may lead out of its folder."""
    name = name.replace("\\", "/")
    is_absolute = re.match(r"/|[A-Za-z]:", name)  # not even looked at: it could be on a network
    path = None if is_absolute else Path(os.path.realpath(folder / name))
    if path is None or not path.is_relative_to(os.path.realpath(folder)):
        raise UserError(
            tr("{file} is outside the lesson's folder. Copy it there.", file=quoted(name))
        )
    read_picture(path, 32)
    return path


def read_picture(path: Path, most: int = -1) -> bytes:
    """Its bytes, or only the first `most`."""
    try:
        if path.exists() and not path.is_file():
            raise OSError(tr("it is not a plain file"))
        refuse_huge(path)
        with path.open("rb") as stream:
            data = stream.read(most)
    except OSError as error:
        raise storage.cannot_open(path.name, error) from None
    if not data.startswith((_PNG, _JPEG)):
        raise UserError(tr("{file} is not a PNG or JPEG picture.", file=path.name))
    return data


def media_type(data: bytes) -> str:
    return "image/jpeg" if data.startswith(_JPEG) else "image/png"


def copy_into(folder: Path, source: Path) -> str:
    """Returns its name there, which its content decides: no other picture is replaced."""
    data = read_picture(source)
    stem = re.sub(r"\W+", "-", source.stem)[:40]
    suffix = ".jpg" if data.startswith(_JPEG) else ".png"
    name = f"pictures/{stem}-{hashlib.sha256(data).hexdigest()[:8]}{suffix}"
    storage.write(folder / name, data)
    return name
