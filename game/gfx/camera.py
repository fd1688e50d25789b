"""From world units to pixels and back. One scale serves both axes, so circles stay round."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.gfx.compat import Pixel
from game.physics.vector import CVector
from game.sim.canvas import Point, View
from game.sim.units import WORLD_HEIGHT, WORLD_WIDTH, Units

_EASING = 0.2
_ZOOMS = (0.05, 40.0)


class Camera:
    def __init__(self, units: Units) -> None:
        self.units = units
        self.rect = Rect(0, 0, 1, 1)
        self.view = View(0, 0, WORLD_WIDTH, WORLD_HEIGHT)
        self.scale = 1.0  # pixels to a unit
        self.is_moving = False
        self._fitted: tuple[float, float, float] | None = None  # the view's centre, and its scale
        self._origin = (0.0, 0.0)
        self._margin = 0
        self.reset()

    def reset(self) -> None:
        self.zoom, self.pan = 1.0, CVector()
        self.is_held = False  # it keeps the view that it has, whatever the scene asks for
        self.yaw, self.pitch = 30.0, 24.0  # degrees, in 3D
        self._orient()

    @property
    def is_adjusted(self) -> bool:
        return self.zoom != 1 or self.pan != (0, 0) or self.is_held

    @property
    def key(self) -> tuple[object, ...]:
        """Equal keys draw the same grid."""
        return *self.rect, self.scale, self._origin, self._right, self._down, self.floor

    @property
    def floor(self) -> float:
        return min(0.0, self.view.min_z)

    def fit(self, rect: Rect, view: View, margin: int, ease: bool = False) -> None:
        if not self.is_held and all(abs(side) < 1e25 for side in view):
            self.view = view
        v = self.view
        corners = [
            self._flat((x, y, z))
            for x in (v.min_x, v.max_x)
            for y in (v.min_y, v.max_y)
            for z in (v.min_z, v.max_z)
        ]
        xs, ys = zip(*corners, strict=True)
        wide, high = max(max(xs) - min(xs), 1e-12), max(max(ys) - min(ys), 1e-12)
        scale = min(max(rect.w - 2 * margin, 1) / wide, max(rect.h - 2 * margin, 1) / high)
        goal = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2, scale
        x, y, now = self._fitted or goal
        off = math.hypot(goal[0] - x, goal[1] - y) * scale + abs(math.log(scale / now)) * rect.w
        # Only a change of zoom is eased. A view that merely travels is the scene's own camera.
        self.is_moving = ease and rect == self.rect and off > 1 and abs(scale / now - 1) > 1e-3
        if self.is_moving:
            eased = 1 / (1 / now + (1 / scale - 1 / now) * _EASING)
            goal = x + (goal[0] - x) * _EASING, y + (goal[1] - y) * _EASING, eased
        self.rect, self._fitted, self._margin = rect.copy(), goal, margin
        self._place()

    def seen(self) -> View:
        """The view that gives this picture of a flat world, to the nearest pixel."""
        inner = self.rect.inflate(-2 * self._margin, -2 * self._margin)
        digits = math.ceil(math.log10(self.scale))
        (left, top), (right, bottom) = map(self.to_world, (inner.topleft, inner.bottomright))
        sides = left, min(bottom, top), right, max(bottom, top)
        return View(*(round(side, digits) for side in sides))

    def to_screen(self, point: Point) -> Pixel:
        (left, top), scale = self._origin, self.scale
        x, y = self._flat(point) if self.units.has_z else (point[0], point[1] * self._down[1])
        return left + x * scale, top + y * scale

    def to_screen_all(self, points: Sequence[Point]) -> list[Pixel]:
        (left, top), scale = self._origin, self.scale
        if self.units.has_z:
            return [(left + x * scale, top + y * scale) for x, y in map(self._flat, points)]
        down = scale * self._down[1]
        return [(left + point[0] * scale, top + point[1] * down) for point in points]

    def direction(self, vector: Point) -> CVector:
        """A world vector as it lies on the screen, before scaling."""
        return CVector(*self._flat(vector))

    def to_world(self, pixel: Pixel, z: float = 0) -> CVector:
        """The point at height `z` that is under a pixel."""
        x, y = (pixel[0] - self._origin[0]) / self.scale, (pixel[1] - self._origin[1]) / self.scale
        (a, b, _zero), (c, d, lift) = self._right, self._down
        y -= lift * z
        return CVector(d * x - b * y, a * y - c * x) / (a * d - b * c)

    def zoom_by(self, factor: float, around: Pixel) -> None:
        zoom = min(max(self.zoom * factor, _ZOOMS[0]), _ZOOMS[1])
        zoom = 1.0 if abs(zoom - 1) < 1e-6 else zoom
        self.pan += (CVector(*around) - self.rect.center) * ((1 - self.zoom / zoom) / self.scale)
        self.zoom = zoom
        self._place()

    def pan_by(self, pixels: Pixel) -> None:
        self.pan -= CVector(*pixels) / self.scale
        self._place()

    def turn_by(self, yaw: float, pitch: float = 0) -> None:
        self.yaw, self.pitch = self.yaw + yaw, min(max(self.pitch + pitch, 5.0), 90.0)
        self._fitted = None
        self._orient()

    def _orient(self) -> None:
        self._right, self._down = (1.0, 0.0, 0.0), (0.0, -1.0 if self.units.y_up else 1.0, 0.0)
        if self.units.has_z:
            (cos, sin), (level, steep) = CVector.fromAngle(self.yaw), CVector.fromAngle(self.pitch)
            self._right, self._down = (cos, sin, 0.0), (sin * steep, -cos * steep, -level)

    def _flat(self, point: Point) -> Pixel:
        x, y, right, down = point[0], point[1], self._right, self._down
        if not self.units.has_z:
            return x, y * down[1]
        z = point[2] if len(point) > 2 else 0.0
        return x * right[0] + y * right[1], x * down[0] + y * down[1] + z * down[2]

    def _place(self) -> None:
        x, y, scale = self._fitted or (0.0, 0.0, 1.0)
        self.scale = scale * self.zoom
        self._origin = (
            self.rect.centerx - (x + self.pan.x) * self.scale,
            self.rect.centery - (y + self.pan.y) * self.scale,
        )
