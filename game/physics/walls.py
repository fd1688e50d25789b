"""Walls as discs meet them: flat faces, and the corners that stick out between them."""

from __future__ import annotations

import pickle
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from game.physics.boxes import Box, BoxTree
from game.physics.disc import Spot, Thing, dot, length, position

Point = tuple[float, float]

HAIR = 1e-9  # of a radius: a gap that is only rounding


class Wall(NamedTuple):
    name: str
    segments: tuple[tuple[Point, Point], ...]
    restitution: float = 1.0
    friction: float = 0.0
    meets: int = 0  # as in Thing
    is_met: int = 0


class Piece(Spot):
    def __init__(self, wall: Wall, number: int, point: Point) -> None:
        self.name, self.whole = f"{wall.name} {number}", wall.name
        self.restitution, self.friction = wall.restitution, wall.friction
        self.mMeets, self.mIsMet = wall.meets, wall.is_met
        self.mX, self.mY = point


class Face(Piece):
    """The flat of a segment, from both sides."""

    def __init__(self, wall: Wall, number: int, start: Point, end: Point, up: float) -> None:
        super().__init__(wall, number, start)
        self.end = complex(*end)
        self.length = length(self.end - position(self))
        self.along = (self.end - position(self)) / self.length
        self.normal = self.along * (1j if self.along.real * up > 0 else -1j)  # of its upper side

    def is_exposed(self, point: complex, radius: float) -> bool:
        slack = self.slack(radius)
        return -slack <= dot(point - position(self), self.along) <= self.length + slack

    def slack(self, radius: float) -> float:
        return HAIR * radius + 1e-14 * (length(self.end) + self.length)

    def nearest(self, point: complex) -> complex:
        share = min(max(dot(point - position(self), self.along), 0), self.length)
        return position(self) + self.along * share


class Corner(Piece):
    """The end of a segment. Where two run on in line it is never exposed, so nothing feels it."""

    ways: tuple[complex, ...] = ()  # in which segments leave it

    def is_exposed(self, point: complex, radius: float) -> bool:
        return all(dot(point - position(self), way) < -HAIR * radius / 2 for way in self.ways)


@dataclass(eq=False)
class Walls:
    """All the walls of a world. They never change, so copies of the world share them."""

    tree: BoxTree | None = field(default=None, repr=False)
    _packed: bytes = field(default=b"", repr=False)

    @staticmethod
    @lru_cache(maxsize=4)
    def of(walls: tuple[Wall, ...], up: float) -> Walls:
        faces: list[Box] = []
        corners: list[Corner] = []
        for wall in walls:
            for start, end in wall.segments:
                if start != end:
                    face = Face(wall, len(faces), start, end, up)
                    faces.append(_box(face, position(face), face.end, face.slack(face.length)))
            ends = dict.fromkeys(end for segment in wall.segments for end in segment)
            corners += [Corner(wall, -1 - n, end) for n, end in enumerate(ends)]
        points = [_box(corner, position(corner), position(corner), 0) for corner in corners]
        for corner, other in BoxTree(faces).pairs(points) if faces else ():
            assert isinstance(corner, Corner) and isinstance(other, Face)
            here, slack = position(corner), other.slack(other.length)
            if length(other.nearest(here) - here) <= slack:
                ways = ((other.end, other.along), (position(other), -other.along))
                corner.ways += tuple(way for end, way in ways if length(end - here) > slack)
        return Walls(BoxTree(faces + points) if points else None)

    def __reduce__(self) -> tuple[Any, ...]:
        self._packed = self._packed or pickle.dumps(self.tree, pickle.HIGHEST_PROTOCOL)
        return _unpacked, (self._packed,)


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Walls:
    return Walls(pickle.loads(packed), packed)


def _box(thing: Thing, start: complex, end: complex, margin: float) -> Box:
    (left, right), (low, high) = sorted((start.real, end.real)), sorted((start.imag, end.imag))
    return left - margin, right + margin, low - margin, high + margin, thing
