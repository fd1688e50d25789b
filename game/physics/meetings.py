"""When two things in flight first touch. It is worked out, so no speed is too high for it."""

import cmath
import math
import zlib

from game.physics.disc import Thing, dot, length
from game.physics.walls import HAIR, Face

_MOST_ADVANCES = 60


def apart(a: Thing, b: Thing, offset: complex) -> tuple[complex, float]:
    """The normal from b to a, and their distance, given the offset between their positions."""
    if isinstance(b, Face):
        height = dot(offset, b.normal)
        return (b.normal, height) if height >= 0 else (-b.normal, -height)
    if distance := length(offset):
        return offset / distance, distance
    # Two on one point have no line between them: any will do that is the same on a replay.
    return cmath.rect(1, zlib.crc32((a.name + b.name).encode(errors="replace"))), 0.0


def first_zero(gap: float, speed: float, accel: float) -> float:
    """When gap + speed·t + ½·accel·t² first comes down to zero; infinity if it never does.

    >>> first_zero(5, 0, -10)
    1.0
    """
    squared = speed * speed - 2 * accel * gap
    if not squared >= 0:
        return math.inf
    if speed < 0:
        return 2 * gap / (math.sqrt(squared) - speed)
    return (speed + math.sqrt(squared)) / -accel if accel < 0 else math.inf


def meeting(a: Thing, b: Thing, now: float, end: float, skin: float = 0.0) -> float:
    """When the disc a, coming nearer, first touches b; infinity if not by `end`.

    With a `skin`, it is when a has sunk that much further into b than it has already.
    """
    ax, ay, avx, avy = a.at(now)
    bx, by, bvx, bvy = b.at(now)
    offset, closing = complex(ax - bx, ay - by), complex(avx - bvx, avy - bvy)
    third = now + (end - now) / 3  # the parabola with the acceleration of then ends where they do
    accel = a.accel_at(third) - b.accel_at(third)
    normal, distance = apart(a, b, offset)
    reach = max(min(a.mRadius + b.mRadius, distance) - skin, 0)
    left = end - now
    if distance - reach > (length(closing) + length(accel) * left / 2) * left:
        return math.inf
    # Nothing touches before it has crossed the tangent: go that far, and look again.
    t = 0.0
    for _advance in range(_MOST_ADVANCES):
        speed = dot(closing + accel * t, normal)
        speed = 0.0 if abs(speed) < 1e-14 * length(closing) else speed
        t += (advance := first_zero(max(distance - reach, 0), speed, dot(accel, normal)))
        if not t <= left:
            return math.inf
        if isinstance(b, Face) or advance * length(closing + accel * t) <= HAIR * 1e-4 * reach:
            break
        normal, distance = apart(a, b, offset + (closing + accel * (t / 2)) * t)
    return now + t


def distance_at(a: Thing, b: Thing, time: float) -> float:
    """From a's centre to b's, or to the nearest point of a face."""
    here = complex(*a.at(time)[:2])
    return length(here - (b.nearest(here) if isinstance(b, Face) else complex(*b.at(time)[:2])))
