"""A GIF written one picture at a time. Pillow's own save() would hold them all in memory."""

from typing import Any, BinaryIO

from game.text.packages import require

_UNCHANGED = 255  # the last of a picture's colours lets the picture before it show through


class GifWriter:
    def __init__(self, stream: BinaryIO, milliseconds: int) -> None:
        self._stream, self._milliseconds = stream, milliseconds
        self._image, self._chops = require("PIL.Image"), require("PIL.ImageChops")
        self._encoder = require("PIL.GifImagePlugin")
        self._latest: Any = None

    def add(self, size: tuple[int, int], rgb: bytes) -> None:
        octree = self._image.Quantize.FASTOCTREE
        picture = self._image.frombytes("RGB", size, rgb).quantize(_UNCHANGED, octree)
        picture.putpalette(bytes(picture.getpalette()).ljust(3 * 256, b"\0"))
        options = {"duration": self._milliseconds, "include_color_table": True, "disposal": 1}
        if self._latest is None:
            self._stream.writelines(self._encoder.getheader(picture.copy(), info={"loop": 0})[0])
            part, corner = picture, (0, 0)
        else:
            part, corner = self._what_changed(picture)
            options["transparency"] = _UNCHANGED
        blocks = self._encoder.getdata(part, corner, **options)
        self._stream.writelines(blocks)
        self._latest = picture

    def finish(self) -> None:
        self._stream.write(b";")

    def _what_changed(self, picture: Any) -> tuple[Any, tuple[int, int]]:
        change = self._chops.difference(picture.convert("RGB"), self._latest.convert("RGB"))
        box = change.getbbox() or (0, 0, 1, 1)
        amounts = change.crop(box).convert("L", (1, 1, 1, 0))
        part = picture.crop(box)
        part.paste(_UNCHANGED, mask=amounts.point(lambda amount: 0 if amount else 255))
        return part, box[:2]
