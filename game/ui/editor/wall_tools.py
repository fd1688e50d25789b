"""The tools that draw what never moves: walls, curves, rooms and pits."""

import math
from dataclasses import replace
from itertools import pairwise

from game.gfx.compat import Pixel
from game.gfx.painter import Painter
from game.physics.vector import CVector
from game.sandbox import editing, ground, parts
from game.sandbox.arranging import rounded
from game.sandbox.check_rigid import MOST_SMOOTH_POINTS
from game.sandbox.walls import line_of
from game.sandbox.world import Place, WallPlan, World
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor import strokes
from game.ui.editor.tools import Size, Tool

_ON_THE_GROUND = 30  # pixels from it, within which a curve's end is meant to join it


class WallTool(Tool):
    """A stroke, with its wobbles ironed out. Its ends catch on corners, and on each other."""

    def begin(self) -> None:
        self.stroke: list[Pixel] = []

    def move(self, at: Pixel) -> None:
        self.stroke = [*self.stroke[-2000:], at]

    def corners(self) -> list[Pixel]:
        return strokes.straightened(self.stroke)

    def place_at(self, at: Pixel) -> Place:
        return self.bench.place_at(at)

    def points(self) -> list[Place]:
        corners = self.corners()
        first = self._caught(corners[0], [])
        middle = [self.place_at(corner) for corner in corners[1:-1]]
        return [first, *middle, self._caught(corners[-1], [first] * (len(middle) > 1))]

    def _caught(self, at: Pixel, more: list[Place]) -> Place:
        bench = self.bench
        corners = list(more)
        for wall in bench.world.walls:  # a curve has no corners but its ends
            corners += (wall.points[0], wall.points[-1]) if _is_smooth(wall) else wall.points
        reach, point = 1.2 * bench.view.mouse.reach / bench.camera.scale, bench.camera.to_world(at)
        near = [corner for corner in corners if math.dist(corner, point) < reach]
        return min(near, key=lambda c: math.dist(c, point), default=bench.place_at(at))

    def wall(self) -> WallPlan:
        drawn = self.points()
        points = [p for p, before in zip(drawn, [None, *drawn], strict=False) if p != before]
        return WallPlan("wall", tuple(points))

    def room_for(self, wall: WallPlan) -> World:
        return self.bench.world

    def finish(self) -> None:
        wall = self.wall()
        if self.has_moved and len(wall.points) > 1:
            world = self.room_for(wall)
            self.made = editing.fresh_name(world, wall.name)
            self.bench.change(editing.put(world, replace(wall, name=self.made)))
            self.bench.select(self.made)

    def size_of(self, wall: object) -> Size | None:
        """Of its last piece. The angle goes up the screen, as a protractor's does."""
        if not isinstance(wall, WallPlan) or len(wall.points) < 2 or _is_smooth(wall):
            return None
        start, up = CVector(*wall.points[-2]), self.bench.up
        span = CVector(*wall.points[-1]) - start

        def resized(length: float, angle: float) -> WallPlan:
            end = rounded(start + CVector.fromAngle(angle * up, length))
            return replace(wall, points=(*wall.points[:-1], end))

        return Size(_("Length and angle"), (span.length(),), resized, span.angle() * up)

    def draw(self, painter: Painter, at: Pixel) -> None:
        wall = self.wall() if self.is_down else WallPlan("", (self._caught(at, []),))
        painter.path(line_of(wall), "accent", 2)
        for point in wall.points[:: len(wall.points) - 1] if _is_smooth(wall) else wall.points:
            painter.dot(point, "accent", 1.4)
        self.show_size(painter, wall, at)


def _is_smooth(wall: WallPlan) -> bool:
    return bool(wall.values.get("smooth"))


class PencilTool(WallTool):
    """A smooth curve. One that goes from the ground to the ground takes its place: it is hills."""

    def corners(self) -> list[Pixel]:
        straight = strokes.straightened(self.stroke, 3)
        return straight if len(straight) == 2 else strokes.smoothed(self.stroke)

    def place_at(self, at: Pixel) -> Place:
        x, y = self.bench.camera.to_world(at)  # snapping would put kinks in it
        return self.bench.tidy(x), self.bench.tidy(y)

    def wall(self) -> WallPlan:
        points = super().wall().points[:MOST_SMOOTH_POINTS]
        if len(points) < 3:
            return WallPlan("wall", points)
        onward = points if points[0][0] < points[-1][0] else points[::-1]
        first, last = (self._on_the_ground(end) for end in (onward[0], onward[-1]))
        if first and last and all(a[0] < b[0] for a, b in pairwise(onward)):
            hills = first, *onward[1:-1], last
            return WallPlan("hills", hills, values={"smooth": True, "ground": True})
        return WallPlan("track", points, values={"smooth": True})

    def as_part(self, kind: str) -> parts.Part:
        points = [self.place_at(corner) for corner in self.corners()[:MOST_SMOOTH_POINTS]]
        return parts.Part(kind, points[0], points[-1], tuple(points[1:-1]))

    def _on_the_ground(self, end: Place) -> Place | None:
        top = ground.surface_at(self.bench.world, end[0])
        is_near = top and math.dist(top, end) * self.bench.camera.scale < _ON_THE_GROUND
        return top if is_near else None

    def room_for(self, wall: WallPlan) -> World:
        if wall.values.get("ground"):
            return ground.dug(self.bench.world, wall.points[0][0], wall.points[-1][0])
        return self.bench.world


class RoomTool(WallTool):
    def points(self) -> list[Place]:
        return _ring(self._caught(self.start, []), self._caught(self.at, []))

    def size_of(self, wall: object) -> Size | None:
        if not isinstance(wall, WallPlan) or len(wall.points) != 5:
            return super().size_of(wall)
        (x, y), (far_x, far_y) = wall.points[0], wall.points[2]

        def resized(width: float, height: float) -> WallPlan:
            far = x + math.copysign(width, far_x - x), y + math.copysign(height, far_y - y)
            return replace(wall, points=tuple(_ring((x, y), rounded(far))))

        return Size(_("Width and height"), (abs(far_x - x), abs(far_y - y)), resized)


def _ring(corner: Place, opposite: Place) -> list[Place]:
    (left, top), (right, bottom) = corner, opposite
    if left == right or top == bottom:
        return [corner, opposite]
    return [corner, (right, top), opposite, (left, bottom), corner]


class PitTool(Tool):
    """It takes the ground away, from where it is pressed to where it is let go."""

    holds_time = is_used_once = True

    def sides(self, at: Pixel) -> list[float]:
        if self.has_moved:
            return sorted(self.bench.place_at(pixel)[0] for pixel in (self.start, at))
        middle = self.bench.place_at(at)[0]
        return [self.bench.tidy(middle + side * 40 * self.bench.pixel) for side in (-1, 1)]

    def finish(self) -> None:
        world, self.has_moved = ground.dug(self.bench.world, *self.sides(self.at)), False
        if world == self.bench.world:
            raise UserError(tr("There is no ground here to dig."))
        self.bench.change(world)

    def draw(self, painter: Painter, at: Pixel) -> None:
        foot = painter.camera.to_world(painter.camera.rect.bottomleft).y
        left, right = self.sides(at)
        top = ground.surface_at(self.bench.world, (left + right) / 2) or self.bench.place_at(at)
        corners = _ring((left, top[1]), (right, foot))
        if len(corners) > 2:
            painter.polygon(corners, "world", 0.7)
        painter.path(corners, "accent", dashed=True)
