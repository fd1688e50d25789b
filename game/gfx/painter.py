"""The Canvas that scenes draw on: it turns their world units into pixels."""

import contextlib
import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from game.gfx import masonry, scenery, shapes, sprites
from game.gfx.camera import Camera
from game.gfx.cloud import draw_cloud
from game.gfx.compat import RGB, Pixel
from game.gfx.finishes import colour_of
from game.gfx.labels import Label, side_toward
from game.gfx.screen import Screen
from game.gfx.theme import mix, rgb_of
from game.physics.vector import CVector
from game.sim.backdrops import FROM_THE_SIDE
from game.sim.canvas import Point
from game.sim.cloud import Cloud
from game.sim.colors import SURFACES
from game.sim.scene import Scene
from game.sim.units import format_quantity
from game.text.language import _
from game.text.parsing import UserError, match_name
from game.text.phrases import tr

# A digit gives an answer away, unless it is part of a name such as P0.
_NUMBER = re.compile(r"(?<![^\W\d])\d")
_LARGEST_STAMPED = 100  # pixels: the radius of a disc
_SIDES = ("above", "below", "left", "right", "centre")

Ink = str | RGB
# One thing drawn, in pixels: a function, and its arguments after the surface.
Mark = tuple[Callable[..., object], tuple[object, ...]]
# For each function given to keep(): what its marks and walls depend on, and they.
Kept = dict[object, tuple[object, list[Mark], list[list[Pixel]]]]


class DrawnHandle(NamedTuple):
    """A draggable point, and the two constants that it sets."""

    at: Pixel
    x: str
    y: str
    origin: CVector


class Painter:
    def __init__(
        self,
        screen: Screen,
        camera: Camera,
        scene: Scene,
        readout: str = "scene",
        shows_answers: bool = True,
    ) -> None:
        self.screen, self.camera, self.scene = screen, camera, scene
        self.surface = screen.surface
        self.readout = readout
        self.shows_answers = shows_answers
        file = scene.student_file
        self.folder = file.parent if file else None  # of a student's own sprites
        self.owner: str | None = None  # the object whose scenery is being drawn
        self.labels: list[Label] = []
        self.arrow_spots: list[Rect] = []  # along the arrows, for labels to keep clear of
        self.handles: list[DrawnHandle] = []
        self.powers: Container[str] | None = None  # in a game, only these have handles
        self.backdrop = scene.backdrop_name
        self.walls: list[list[Pixel]] = []  # those drawn so far, for shadows to fall on
        self.kept: Kept = {}  # a view hands this on from one picture to the next
        self._noted: list[Mark] | None = None

    @property
    def pixel(self) -> float:
        return self.screen.scale / self.camera.scale

    @contextlib.contextmanager
    def noting(self) -> Iterator[list[Mark]]:
        """Inside, marks are only noted, so that those which have not changed need not be made."""
        marks: list[Mark] = []
        self._noted = marks
        yield marks
        self._noted = None

    def make(self, marks: Sequence[Mark]) -> None:
        for draw, arguments in marks:
            draw(self.surface, *arguments)

    def _mark(self, draw: Callable[..., object], *arguments: object) -> None:
        if self._noted is None:
            draw(self.surface, *arguments)
        else:
            self._noted.append((draw, arguments))

    def line(
        self,
        start: Point,
        end: Point,
        color: Ink = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        self.path((start, end), color, width, dashed)

    def path(
        self,
        points: Sequence[Point],
        color: Ink = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        pixels = self.camera.to_screen_all(points)
        self._mark(
            shapes.polyline, self.rgb(color), pixels, self._stroke(width), self._dash(dashed)
        )

    def polygon(self, points: Sequence[Point], color: Ink, opacity: float = 1) -> None:
        self._mark(shapes.polygon, self.rgb(color), self.camera.to_screen_all(points), opacity)

    def rect(
        self, corner: Point, width: float, height: float, color: Ink = "text", opacity: float = 1
    ) -> None:
        ends = self.camera.to_screen_all([corner, (corner[0] + width, corner[1] + height)])
        self._mark(shapes.box, self.rgb(color), *ends, opacity)

    def disc(self, centre: Point, radius: float, color: Ink = "text", opacity: float = 1) -> None:
        at, pixels = self.camera.to_screen(centre), radius * self.camera.scale
        if opacity >= 1 and pixels < _LARGEST_STAMPED:
            self._mark(shapes.disc, self.rgb(color), at, pixels)
        else:
            rim = [CVector.fromAngle(degrees, pixels) + at for degrees in range(0, 360, 4)]
            self._mark(shapes.polygon, self.rgb(color), rim, opacity)

    def circle(
        self,
        centre: Point,
        radius: float,
        color: Ink = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        at, pixels = self.camera.to_screen(centre), radius * self.camera.scale
        self._mark(
            shapes.circle, self.rgb(color), at, pixels, self._stroke(width), self._dash(dashed)
        )

    def ring(self, centre: Point, radius: float, thickness: float, color: Ink) -> None:
        width = round(min(max(thickness * self.camera.scale, 1), 600))
        self._mark(
            shapes.circle,
            self.rgb(color),
            self.camera.to_screen(centre),
            radius * self.camera.scale,
            width,
        )

    def dot(self, at: Point, color: Ink = "text", size: float = 1) -> None:
        radius = size * self.screen.scale * (4.2 if self.screen.projector else 3.2)
        self._mark(shapes.disc, self.rgb(color), self.camera.to_screen(at), radius)

    def arrow(self, start: Point, end: Point, color: Ink = "text", label: str = "") -> None:
        tail, tip = self.camera.to_screen(start), self.camera.to_screen(end)
        self._mark(
            shapes.arrow, self.rgb(color), tail, tip, self._stroke(1.6), color == "acceleration"
        )
        self.text(end, label, color, side_toward(CVector(*tip) - tail))

    def bold_arrow(
        self, tail: Pixel, tip: Pixel, color: Ink, width: float, is_open: bool = False
    ) -> None:
        """In pixels. A rim of the background's colour sets it off from whatever it crosses."""
        way, thick, rim = CVector(*tip) - tail, self._stroke(width), max(1, self.screen.px(1.6))
        if not 2 < way.length() < 1e4:
            return
        shapes.arrow(self.surface, self.rgb("world"), tail, tip, thick, is_open, rim)
        shapes.arrow(self.surface, self.rgb(color), tail, tip, thick, is_open)
        for step in range(9):
            x, y = tail[0] + way.x * step / 8, tail[1] + way.y * step / 8
            self.arrow_spots.append(Rect(x - thick, y - thick, 2 * thick, 2 * thick))

    def text(
        self, at: Point, text: str, color: Ink = "text", side: str = "above", large: bool = False
    ) -> None:
        color = color if isinstance(color, str) and color in SURFACES else self._ink(color)
        side = match_name(side, _SIDES, _("{name} is not one of the choices."))
        self.label(
            Label(str(text), self.camera.to_screen(at), color, side, "title" if large else "body")
        )

    def screen_text(self, at: Point, text: str, color: Ink = "text", large: bool = False) -> None:
        if not (0 <= at[0] <= 1 and 0 <= at[1] <= 1):
            raise UserError(tr("A place on the screen is from (0, 0), the top left, to (1, 1)."))
        area, style = self.camera.rect, "huge" if large else "title"
        place = area.x + area.w * at[0], area.y + area.h * at[1]
        self.label(Label(str(text), place, self._ink(color), "centre", style))

    def given(self, at: Point, text: str, color: Ink = "text", side: str = "above") -> None:
        hidden, self.shows_answers = not self.shows_answers, True
        self.text(at, text, color, side)
        self.shows_answers = not hidden

    def label(self, label: Label) -> None:
        if label.text.strip() and (self.shows_answers or not _NUMBER.search(label.text)):
            self.labels.append(label)

    def sprite(
        self,
        name: str,
        at: Point,
        size: float,
        heading: float = 0,
        *,
        stands: bool = False,
        opacity: float = 1,
    ) -> None:
        x, y = self.camera.to_screen(at)
        width = min(size * self.camera.scale, sprites.LARGEST)
        if width >= 2 and shapes.is_near(self.surface, (x, y), 2 * width):
            picture = sprites.picture_at(name, self.scene.frame, self.folder)
            step = sprites.step_of(self.screen_angle(heading)) if heading else 0
            fade = round(min(max(opacity, 0), 1), 1)
            image, dx, dy = sprites.stamp(sprites.Pose(picture, round(width), step, opacity=fade))
            self._mark(pygame.Surface.blit, image, (x + dx, y + dy - (width / 2 if stands else 0)))

    def cloud(self, cloud: Cloud) -> None:
        place = self.screen, self.camera, cloud, self.scene.frame, self.folder
        self._mark(lambda _surface: draw_cloud(*place))  # never equal to the last, so never kept

    def web(self, points: Sequence[Point], pairs: Sequence[tuple[int, int]], color: Ink) -> None:
        self._mark(shapes.web, self.rgb(color), self.camera.to_screen_all(points), pairs)

    def ground(self, y: float = 0) -> None:
        area, level = self.camera.rect, self.camera.to_screen((0, y))[1]
        if level < area.bottom:
            top = round(max(level, area.top - 10))
            turf = mix(self.rgb("ground"), self.rgb("green"), 0.6)
            for color, depth in (
                (self.rgb("ground"), area.bottom - top),
                (turf, self._stroke(1.4)),
            ):
                self._mark(pygame.Surface.fill, color, Rect(area.x, top, area.w, depth).clip(area))

    def wall(self, points: Sequence[Point], material: str = "", is_ground: bool = False) -> None:
        local, pixels = masonry.MATERIALS.get(self.backdrop), self.camera.to_screen_all(points)
        if local is None or len(pixels) < 2:
            self.path(points, "platinum", 2)
            return
        if color := colour_of(material):
            local = local._replace(stone=color, turf=color)
        self.walls.append(pixels)
        pale, unit = scenery.paleness(self.screen) / 2, self.screen.scale
        local = masonry.Stonework(*(scenery.paled(color, pale) for color in local))
        seen = self.camera.rect
        if is_ground:
            self._mark(masonry.draw_ground, sorted(pixels), local, unit)
        elif masonry.is_block(pixels, seen):
            self._mark(masonry.draw_block, pixels, local.stone, unit)
        elif self.backdrop in FROM_THE_SIDE and (line := masonry.as_ground(pixels, seen)):
            self._mark(masonry.draw_ground, line, local, unit)
        else:
            self._mark(masonry.draw_beam, pixels, local.stone, unit)

    def ledge(self, points: Sequence[Point]) -> None:
        pixels, unit = self.camera.to_screen_all(points), self.screen.scale
        self.walls.append(pixels)
        if self.backdrop in masonry.MATERIALS:
            self._mark(masonry.draw_boards, pixels, unit)
        else:
            self.path(points, "platinum", 2, dashed=True)
            self.path(points, "platinum", 0.6)
        self._mark(masonry.draw_ways_up, pixels, self.rgb("muted"), unit)

    def keep(self, draw: Callable[..., None], *arguments: object) -> None:
        marks, screen = self._noted, self.screen
        key = arguments, self.camera.key, screen.theme, screen.projector, self.backdrop
        if marks is not None and (kept := self.kept.get(draw)) and kept[0] == key:
            marks += kept[1]
            self.walls += kept[2]
            return
        first_mark, first_wall = len(marks or ()), len(self.walls)
        draw(self, *arguments)
        if marks is not None:
            self.kept[draw] = key, marks[first_mark:], self.walls[first_wall:]

    def handle(
        self, x: str, y: str, label: str = "", color: Ink = "accent", origin: Point = (0, 0)
    ) -> None:
        x, y = (self.scene.constant_name(self.owner, name) for name in (x, y))
        if self.powers is not None and not (x in self.powers and y in self.powers):
            return
        start = CVector(origin[0], origin[1])
        point = start + (float(self.scene.constant_value(x)), float(self.scene.constant_value(y)))
        at = self.camera.to_screen(point)
        self.handles.append(DrawnHandle(at, x, y, start))
        self._mark(shapes.disc, self.rgb(color), at, self.screen.px(8))
        self._mark(shapes.disc, self.rgb("world"), at, self.screen.px(4.5))
        self.label(Label(label, at, self.rgb(color), gap=11))

    def quantity(self, value: float, unit: str) -> str:
        return format_quantity(value, unit, self.readout, digits=5)

    def rgb(self, color: Ink) -> RGB:
        return rgb_of(color, self.screen.colors)

    def _ink(self, color: Ink) -> RGB:
        """Of text, which has the world's colour behind it: black or white would be lost on one."""
        is_plain = isinstance(color, str) and color.lower() in ("white", "black")
        return self.rgb("text" if is_plain else color)

    def screen_angle(self, heading: float) -> float:
        """A heading as the screen has it: clockwise from the right."""
        if self.camera.units.has_z:
            return (
                self.camera.direction(CVector.fromAngle(heading)).angle()
                if abs(heading) < 1e15
                else 0
            )
        return -heading if self.camera.units.y_up else heading

    def _stroke(self, width: float) -> int:
        return self.screen.stroke(min(max(width, 0), 30))

    def _dash(self, dashed: bool) -> float:
        return self.screen.px(7) if dashed else 0
