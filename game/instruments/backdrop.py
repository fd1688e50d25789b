"""What lies behind a scene: sky, grid, axes and still scenery, redrawn only when they change."""

from functools import lru_cache
from itertools import takewhile
from operator import eq

import pygame
from pygame import Rect

from game.gfx import fonts, shapes
from game.gfx.labels import Label
from game.gfx.painter import Mark, Painter
from game.gfx.scenery import draw_scenery
from game.gfx.screen import Screen, Trace
from game.gfx.theme import PALETTES, mix
from game.gfx.ticks import larger_unit, round_step, tick_text, ticks
from game.physics.vector import CVector
from game.replay.timeline import Ghost
from game.sim.backdrops import BACKDROPS
from game.sim.units import conversion, unit_text, with_unit
from game.text.language import current_language
from game.text.numbers import format_number


class Backdrop:
    def __init__(self) -> None:
        self.has_grid = True  # unless the scene has none
        self._middle: CVector | None = None  # of the first view: the backdrop is centred on it
        self._key: object = None
        self._picture: pygame.Surface | None = None
        self._still: list[Mark] = []
        self._numbers_key: object = None
        self._numbers = Trace([], [])
        self._boxes: list[Rect] = []

    def draw_numbers(self, painter: Painter) -> list[Rect]:
        """They go over the scenery, which may be solid ground. Returns their boxes."""
        screen, key = painter.screen, (self._key, painter.shows_answers, current_language())
        if key != self._numbers_key:
            with screen.tracing() as self._numbers:
                self._boxes, self._numbers_key = _draw_axis_numbers(painter), key
        elif painter.camera.units.has_z:
            _draw_axis_numbers(painter)
        else:
            screen.replay(self._numbers)
            for text, box, _size, _whole in self._numbers.written:
                picture = fonts.render(text, screen.types["small"], screen.colors["muted"])
                screen.surface.blit(picture, (box.x, box.centery - picture.get_height() // 2))
        return list(self._boxes)

    def draw(self, painter: Painter, ghosts: list[Ghost], scenery: list[Mark]) -> None:
        """The scenery's first marks, for as long as they never change, are kept with the grid."""
        screen, camera = painter.screen, painter.camera
        floor = camera.view if camera.units.has_z else None
        look = screen.theme, screen.projector, painter.backdrop
        key: object = camera.key, floor, look, painter.readout, ghosts
        is_steady = key == self._key
        if is_steady and self._picture and scenery[: len(self._still)] == self._still:
            screen.surface.blit(self._picture, camera.rect)
        else:
            pairs = zip(scenery, self._still if is_steady else scenery, strict=False)
            self._still = [mark for mark, _same in takewhile(lambda pair: eq(*pair), pairs)]
            if not self._draw_distance(painter):
                key = None
            if painter.scene.has_axes and self.has_grid:
                (_floor_grid if camera.units.has_z else _grid)(painter)
            for age, ghost in enumerate(reversed(ghosts)):
                _ghost(painter, ghost, age)
            painter.make(self._still)
            # While the camera moves, a saved picture would never be used.
            area = camera.rect.clip(screen.rect)
            self._picture = screen.surface.subsurface(area).copy() if is_steady else None
        painter.make(scenery[len(self._still) :])
        self._key = key

    def _draw_distance(self, painter: Painter) -> bool:
        """Returns whether it is finished."""
        screen, camera = painter.screen, painter.camera
        if painter.backdrop not in BACKDROPS or not camera.rect:
            screen.surface.blit(_sky(camera.rect.size, screen.theme), camera.rect)
            return True
        self._middle = self._middle or camera.to_world(camera.rect.center)
        travel = CVector(*camera.to_screen(self._middle)) - camera.rect.center
        return draw_scenery(screen, camera.rect, painter.backdrop, travel)


def _draw_axis_numbers(painter: Painter) -> list[Rect]:
    """The numbers along the edges, the axes' names and the scale. Returns their boxes."""
    screen, camera = painter.screen, painter.camera
    area, pad = camera.rect, screen.px(5)
    factor, unit = conversion(camera.units.length, painter.readout)
    step = _grid_step(painter)
    if camera.units.has_z:
        length = with_unit(format_number(step * factor), unit)
        is_shown = painter.shows_answers
        return [_scale_bar(screen, area, step * camera.scale, length)] if is_shown else []
    smaller, unit = larger_unit(unit, step * factor)
    factor *= smaller
    arrow = "↑" if camera.units.y_up else "↓"
    corner = area.right - pad, area.bottom - pad
    boxes = [
        screen.text(f"x → {unit_text(unit)}", corner, "small", "muted", "bottomright"),
        screen.text(f"y {arrow} {unit_text(unit)}", (area.x + pad, area.y + pad), "small", "muted"),
    ]
    if not painter.shows_answers:
        return boxes
    for axis, anchor in ((0, "midbottom"), (1, "midleft")):
        for value in ticks(*_visible(painter, axis), step):
            x, y = camera.to_screen((value, value))
            text = tick_text(value * factor, step * factor)
            at = (area.x + pad, y) if axis else (x, area.bottom - pad)
            box = Rect(0, 0, screen.width(text, "small"), screen.height("small"))
            setattr(box, anchor, (round(at[0]), round(at[1])))
            if area.contains(box) and box.inflate(pad * 2, 0).collidelist(boxes) < 0:
                boxes.append(screen.text(text, at, "small", "muted", anchor))
    return boxes


def name_3d_axes(painter: Painter) -> None:
    for name, tip in zip("xyz", _axis_tips(painter), strict=True):
        painter.label(Label(name, painter.camera.to_screen(tip), "muted", style="strong"))


@lru_cache(maxsize=3)
def _sky(size: tuple[int, int], theme: str) -> pygame.Surface:
    sky, colors = pygame.Surface(size), PALETTES[theme]
    for y in range(0, size[1], 4):
        sky.fill(mix(colors["world"], colors["horizon"], (y / size[1]) ** 2), (0, y, size[0], 4))
    return sky


def _grid_step(painter: Painter) -> float:
    """In world units, but round in the units that are read out."""
    factor, _unit = conversion(painter.camera.units.length, painter.readout)
    pixels = painter.screen.px(70 if painter.screen.projector else 52)
    return round_step(pixels / painter.camera.scale * factor) / factor


def _visible(painter: Painter, axis: int) -> tuple[float, float]:
    camera = painter.camera
    a, b = (camera.to_world(at)[axis] for at in (camera.rect.topleft, camera.rect.bottomright))
    return min(a, b), max(a, b)


def _grid(painter: Painter) -> None:
    screen, area = painter.screen, painter.camera.rect
    for axis in (0, 1):
        for value in ticks(*_visible(painter, axis), _grid_step(painter)):
            at = round(min(max(painter.camera.to_screen((value, value))[axis], -9), 1e5))
            width = max(1, screen.px(1)) if value else screen.stroke(1)
            line = (
                Rect(area.x, at - width // 2, area.w, width)
                if axis
                else Rect(at - width // 2, area.y, width, area.h)
            )
            if painter.backdrop:  # the scenery shows through
                blend = pygame.BLEND_RGB_ADD if screen.theme == "dark" else pygame.BLEND_RGB_SUB
                screen.surface.fill([12 if value else 30] * 3, line.clip(area), blend)
            else:
                screen.surface.fill(screen.colors["grid" if value else "edge"], line.clip(area))


def _floor_grid(painter: Painter) -> None:
    screen, camera = painter.screen, painter.camera
    view, z = camera.view, camera.floor
    surface, faint, muted = painter.surface, painter.rgb("faint"), painter.rgb("muted")
    widest = max(view.max_x - view.min_x, view.max_y - view.min_y, 1)
    step = max(_grid_step(painter), round_step(widest / 60))
    xs = ticks(view.min_x - step * 0.99, view.max_x + step * 0.99, step) or [0.0]
    ys = ticks(view.min_y - step * 0.99, view.max_y + step * 0.99, step) or [0.0]
    corners = [(xs[0], ys[0], z), (xs[-1], ys[0], z), (xs[-1], ys[-1], z), (xs[0], ys[-1], z)]
    shapes.polygon(surface, mix(painter.rgb("world"), faint, 0.4), camera.to_screen_all(corners))
    lines = [[(x, ys[0], z), (x, ys[-1], z)] for x in xs]
    lines += [[(xs[0], y, z), (xs[-1], y, z)] for y in ys]
    for line in lines:
        shapes.polyline(surface, faint, camera.to_screen_all(line), max(1, screen.px(1)))
    start = camera.to_screen(_axes_corner(painter))
    for tip in _axis_tips(painter):
        shapes.arrow(surface, muted, start, camera.to_screen(tip), screen.stroke())


def _axes_corner(painter: Painter) -> tuple[float, float, float]:
    """The origin if it is in view, and otherwise a corner of the floor."""
    view = painter.camera.view
    if view.min_x <= 0 <= view.max_x and view.min_y <= 0 <= view.max_y:
        return 0, 0, 0
    return view.min_x, view.min_y, painter.camera.floor


def _axis_tips(painter: Painter) -> list[tuple[float, float, float]]:
    (x, y, z), length = _axes_corner(painter), painter.screen.px(130) / painter.camera.scale
    return [(x + length, y, z), (x, y + length, z), (x, y, z + length)]


def _scale_bar(screen: Screen, area: Rect, pixels: float, text: str) -> Rect:
    x, y = area.x + screen.px(14), area.bottom - screen.px(14)
    bar = [(x, y - screen.px(5)), (x, y), (x + pixels, y), (x + pixels, y - screen.px(5))]
    shapes.polyline(screen.surface, screen.colors["muted"], bar, screen.stroke(0.7))
    return screen.text(
        text, (x + pixels + screen.px(8), y + screen.px(6)), "small", "muted", "bottomleft"
    )


def _ghost(painter: Painter, ghost: Ghost, age: int) -> None:
    color = mix(painter.rgb("muted"), painter.rgb("world"), 0.3 + 0.12 * age)
    width, size = painter.screen.stroke(), painter.screen.px(5)
    for stroke in ghost.strokes:
        pixels = painter.camera.to_screen_all([motion for _frame, motion in stroke])
        shapes.polyline(painter.surface, color, pixels, width, dash=size)
        shapes.circle(painter.surface, color, pixels[-1], size, width)
