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
    """When the disc a, coming nearer, first touches b; later than `end` if not by then.

    With a `skin`, it is when a has sunk that much further into b than it has already.
    """
    ax, ay, avx, avy = a.at(now)
    bx, by, bvx, bvy = b.at(now)
    x, y, vx, vy = ax - bx, ay - by, avx - bvx, avy - bvy
    is_straight = a.mFlyX == b.mFlyX and a.mFlyY == b.mFlyY and a.mJerk == b.mJerk
    if is_straight and not skin and type(b) is not Face:  # as one sees the other: a quadratic
        reach, nearing = a.mRadius + b.mRadius, -(x * vx + y * vy)
        outside, speed = x * x + y * y - reach * reach, vx * vx + vy * vy
        if nearing <= 0 or (squared := nearing * nearing - speed * outside) < 0:
            return math.inf
        if squared > 1e-28 * speed * reach * reach:  # or else it only slips past
            return now + (outside / (nearing + math.sqrt(squared)) if outside > 0 else 0.0)
        return math.inf
    left = end - now
    gain = abs(a.mFlyX - b.mFlyX) + abs(a.mFlyY - b.mFlyY)
    if not (a.mJerk or b.mJerk):
        gap = abs(x * b.normal.real + y * b.normal.imag) if type(b) is Face else math.hypot(x, y)
        gap -= a.mRadius + b.mRadius
        if (gap + skin if gap > 0 else skin) > (abs(vx) + abs(vy) + gain * left / 2) * left:
            return math.inf
    offset, closing = complex(x, y), complex(vx, vy)
    third = now + left / 3  # the parabola with the acceleration of then ends where they do
    accel = a.accel_at(third) - b.accel_at(third)
    normal, distance = apart(a, b, offset)
    reach = max(min(a.mRadius + b.mRadius, distance) - skin, 0)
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
