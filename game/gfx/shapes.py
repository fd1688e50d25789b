"""Anti-aliased shapes, clipped first: pygame takes seconds over a line to infinity."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from game.gfx import compat
from game.gfx.compat import RGB, Pixel

_MARGIN = 40  # a thick line just outside still shows
_NEAR, _FARTHEST = 5000, 1e15  # pixels: what needs no clipping, and what is not drawn at all
_THICKEST_OUTLINE = 14  # thicker than this, straight pieces leave gaps at their joints
_recent_circles: deque[object] = deque(maxlen=16)


def polyline(
    surface: pygame.Surface, color: RGB, points: Sequence[Pixel], width: int, dash: float = 0
) -> None:
    """`dash` is the length of the dashes and of the gaps; 0 draws a solid line."""
    box = surface.get_clip().inflate(_MARGIN, _MARGIN)
    segments = pairwise(points) if _holds_all(box, points) else _clipped_segments(points, box)
    compat.thick_lines(surface, color, _dashes(segments, dash) if dash else segments, width)


def web(
    surface: pygame.Surface, color: RGB, points: Sequence[Pixel], pairs: Sequence[tuple[int, int]]
) -> None:
    """Thin lines, each between two of the points."""
    is_near = [abs(x) + abs(y) < _NEAR for x, y in points]
    for first, second in pairs:
        if is_near[first] and is_near[second]:
            pygame.draw.aaline(surface, color, points[first], points[second])
        else:
            polyline(surface, color, (points[first], points[second]), 1)


def polygon(
    surface: pygame.Surface,
    color: RGB,
    points: Sequence[Pixel],
    opacity: float = 1,
    is_smooth: bool = True,
) -> None:
    box = surface.get_clip().inflate(4, 4)
    if not _holds_all(box, points):
        if not all(abs(x) + abs(y) < _FARTHEST for x, y in points):
            return
        points = _clipped_polygon(list(points), box)
    if len(points) < 3:
        return
    if opacity >= 1:
        pygame.draw.polygon(surface, color, points)
        if is_smooth:
            pygame.draw.aalines(surface, color, True, points)
        return
    xs, ys = zip(*points, strict=True)
    left, top = int(min(xs)), int(min(ys))
    outline = tuple((round(x) - left, round(y) - top) for x, y in points)
    surface.blit(_veil(outline, (*color, round(255 * max(0, opacity)))), (left, top))


def box(surface: pygame.Surface, color: RGB, a: Pixel, b: Pixel, opacity: float = 1) -> None:
    """A filled rectangle, between two opposite corners."""
    polygon(surface, color, [a, (b[0], a[1]), b, (a[0], b[1])], opacity)


def disc(surface: pygame.Surface, color: RGB, centre: Pixel, radius: float) -> None:
    if 0.5 < radius < 200 and is_near(surface, centre, radius):
        picture = _disc(color, round(radius * 2) / 2)
        half = picture.get_width() / 2 - 0.5
        surface.blit(picture, (centre[0] - half, centre[1] - half))


def circle(
    surface: pygame.Surface, color: RGB, centre: Pixel, radius: float, width: int, dash: float = 0
) -> None:
    if not 0.5 < radius < _FARTHEST or not is_near(surface, centre, radius + width):
        return
    box = surface.get_clip()
    shape = color, round(radius, 1), width, dash
    # One that is asked for again, such as a track, is kept as a picture. A growing one is not.
    if radius + width < box.h and (shape in _recent_circles or width > _THICKEST_OUTLINE):
        picture = _circle(*shape)
        surface.blit(picture, picture.get_rect(center=(round(centre[0]), round(centre[1]))))
        return
    _recent_circles.append(shape)
    # Only the arc that faces the screen can be seen.
    span = min(math.pi, 2 * (box.w + box.h) / radius)
    facing = math.atan2(box.centery - centre[1], box.centerx - centre[0]) if span < math.pi else 0
    polyline(surface, color, _arc(centre, radius, facing, span), min(width, 200), dash)


def arrow(
    surface: pygame.Surface,
    color: RGB,
    start: Pixel,
    end: Pixel,
    width: int,
    open_head: bool = False,
    rim: int = 0,
) -> None:
    """An open head is two chevrons, so that acceleration is not told from velocity by colour.

    With a `rim` it is so many pixels larger all round, to go behind the same arrow without one.
    """
    length = math.dist(start, end)
    if not 2 < length < _FARTHEST:
        return
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    head = min(width * 3.2 + 4, length * 0.7)

    def behind(back: float, aside: float = 0) -> Pixel:
        return end[0] - dx * back - dy * aside, end[1] - dy * back + dx * aside

    shaft = [behind(length + rim), behind(0 if open_head else head * 0.8)]
    polyline(surface, color, shaft, width + 2 * rim)
    if not open_head:
        back, aside = head + rim, head * 0.45 + 1.5 * rim
        polygon(surface, color, [behind(-2.4 * rim), behind(back, aside), behind(back, -aside)])
        return
    for back in (0, head * 0.6):
        wing = back + head * 0.6
        chevron = [behind(wing, head * 0.5), behind(back), behind(wing, -head * 0.5)]
        polyline(surface, color, chevron, width + 2 * rim)


def is_near(surface: pygame.Surface, point: Pixel, reach: float) -> bool:
    """False for NaN too."""
    box = surface.get_clip()
    return (
        box.left - reach <= point[0] <= box.right + reach
        and box.top - reach <= point[1] <= box.bottom + reach
    )


def _holds_all(box: pygame.Rect, points: Sequence[Pixel]) -> bool:
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    for x, y in points:  # noqa: SIM110 (all() takes three times as long)
        if not (left <= x <= right and top <= y <= bottom):
            return False
    return True


def _arc(centre: Pixel, radius: float, facing: float = 0, span: float = math.pi) -> list[Pixel]:
    pieces = max(12, min(96, round(4 * math.sqrt(radius))))
    angles = (facing + span * (2 * piece / pieces - 1) for piece in range(pieces + 1))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def _clear(size: tuple[int, int], color: Sequence[int]) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill((*color[:3], 0))
    return picture


@lru_cache(maxsize=500)
def _disc(color: RGB, radius: float) -> pygame.Surface:
    size = 2 * math.ceil(radius) + 2
    large = _clear((4 * size, 4 * size), color)
    pygame.draw.circle(large, color, (2 * size, 2 * size), 4 * radius)
    return pygame.transform.smoothscale(large, (size, size))


@lru_cache(maxsize=16)
def _circle(color: RGB, radius: float, width: int, dash: float) -> pygame.Surface:
    half = math.ceil(radius + width / 2) + 2
    picture = _clear((2 * half, 2 * half), color)
    if dash:
        polyline(picture, color, _arc((half, half), radius), width, dash)
    else:
        compat.circle(picture, color, (half, half), radius + width / 2, width)
    picture.set_alpha(255, pygame.RLEACCEL)  # so that the empty middle costs nothing
    return picture


@lru_cache(maxsize=8)
def _veil(outline: tuple[tuple[int, int], ...], tint: tuple[int, ...]) -> pygame.Surface:
    xs, ys = zip(*outline, strict=True)
    picture = pygame.Surface((max(xs) + 1, max(ys) + 1), pygame.SRCALPHA)
    pygame.draw.polygon(picture, tint, outline)
    return picture


def _clipped_segments(points: Sequence[Pixel], box: pygame.Rect) -> Iterator[tuple[Pixel, Pixel]]:
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    for start, end in pairwise(points):
        (x0, y0), (x1, y1) = start, end
        if (
            left <= x0 <= right
            and left <= x1 <= right
            and top <= y0 <= bottom
            and top <= y1 <= bottom
        ):
            yield start, end
        elif abs(x0) + abs(y0) + abs(x1) + abs(y1) < _FARTHEST:
            # Liang and Barsky's method: narrow the share of the segment that is inside.
            enter, leave, dx, dy = 0.0, 1.0, x1 - x0, y1 - y0
            for rate, room in (
                (-dx, x0 - left),
                (dx, right - x0),
                (-dy, y0 - top),
                (dy, bottom - y0),
            ):
                if rate < 0:
                    enter = max(enter, room / rate)
                elif rate > 0:
                    leave = min(leave, room / rate)
                elif room < 0:
                    leave = -1.0
            if enter < leave:
                yield (x0 + dx * enter, y0 + dy * enter), (x0 + dx * leave, y0 + dy * leave)


def _dashes(segments: Iterator[tuple[Pixel, Pixel]], dash: float) -> Iterator[tuple[Pixel, Pixel]]:
    begin = 0.0  # where the next dash starts, measured along the present segment
    for (x0, y0), (x1, y1) in segments:
        length = math.hypot(x1 - x0, y1 - y0)
        while begin < length and length > 0:
            a, b = max(begin, 0) / length, min(begin + dash, length) / length
            yield (x0 + (x1 - x0) * a, y0 + (y1 - y0) * a), (x0 + (x1 - x0) * b, y0 + (y1 - y0) * b)
            if begin + dash > length:
                break
            begin += 2 * dash
        begin -= length


def _clipped_polygon(points: list[Pixel], box: pygame.Rect) -> list[Pixel]:
    """Sutherland and Hodgman's method: cut along each side of the box in turn."""
    for axis, limit, sign in (
        (0, box.left, 1),
        (0, box.right, -1),
        (1, box.top, 1),
        (1, box.bottom, -1),
    ):
        kept: list[Pixel] = []
        for a, b in pairwise(points + points[:1]):
            depth_a, depth_b = (a[axis] - limit) * sign, (b[axis] - limit) * sign
            if depth_a >= 0:
                kept.append(a)
            if (depth_a >= 0) != (depth_b >= 0):
                share = depth_a / (depth_a - depth_b)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        points = kept
    return points
