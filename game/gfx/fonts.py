"""Text as pictures, cached, and broken into lines."""

import io
import re
from bisect import bisect_right
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from game.gfx.compat import RGB

_FACES = {"regular": "figo", "bold": "figbo", "mono": "fimo"}
_UNPACKERS = ThreadPoolExecutor(2)
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f\u200b-\u200f\ufe00-\ufe0f\ufeff\ud800-\udfff\U00010000-\U0010ffff]"
)
# Stand-ins for the signs that pygame's own font lacks.
_PLAINER = str.maketrans({"→": "->", "←": "<-", "↑": "^", "↓": "v", "≈": "~", "ʼ": "'", "⁻": "¯"})
_LONGEST_LINE = 400  # characters: more than any screen is wide


class Type(NamedTuple):
    face: str
    size: int  # the height of the em, in pixels


def face_data(face: str) -> bytes | None:
    return unpack(face).result()


@cache
def unpack(face: str) -> Future[bytes | None]:
    """Unpacking a font is a fifth of the time to start, so it is begun early, in a thread."""
    return _UNPACKERS.submit(_unpacked, face)


def _unpacked(face: str) -> bytes | None:
    try:
        import pymupdf_fonts
    except ImportError:
        return None
    return bytes(pymupdf_fonts.fontbuffers[_FACES[face]]())


@cache
def font(kind: Type) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    if data := face_data(kind.face):
        return pygame.font.Font(io.BytesIO(data), kind.size)
    return pygame.font.Font(None, round(kind.size * 1.36))  # pygame shrinks its own font


def line_height(kind: Type) -> int:
    return round(kind.size * 1.28)


@lru_cache(maxsize=500)  # a busy frame has under 200 texts
def render(text: str, kind: Type, color: RGB) -> pygame.Surface:
    try:
        return font(kind).render(_printable(text, kind), True, color)
    except pygame.error:  # text of no width, such as an accent on its own
        return pygame.Surface((0, kind.size))


@lru_cache(maxsize=4000)
def width_of(text: str, kind: Type) -> int:
    return font(kind).size(_printable(text, kind))[0]


@lru_cache(maxsize=1000)
def wrap(text: str, kind: Type, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        if width_of(paragraph, kind) <= width and len(paragraph) < _LONGEST_LINE:
            lines.append(paragraph)
            continue
        line = ""
        for word in paragraph.split(" "):
            joined = f"{line} {word}" if line else word
            if width_of(joined, kind) <= width:
                line = joined
                continue
            lines += [line] if line else []
            while len(word) > 1 and width_of(word, kind) > width:
                head = longest_start(word, kind, width)
                lines.append(head)
                word = word[len(head) :]
            line = word
        lines.append(line)
    return tuple(lines)


def longest_start(text: str, kind: Type, width: int) -> str:
    """As much of the text as fits, and at least one character."""
    lengths = range(2, min(len(text), _LONGEST_LINE) + 1)
    return text[: 1 + bisect_right(lengths, width, key=lambda n: width_of(text[:n], kind))]


def _printable(text: str, kind: Type) -> str:
    text = _UNPRINTABLE.sub(" ", text[:_LONGEST_LINE])
    return text if face_data(kind.face) else text.translate(_PLAINER)
