"""The strip of things to drag in, and of tools to draw with."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.compat import RGB
from game.gfx.screen import Screen, Zone
from game.gfx.theme import mix
from game.text.language import _
from game.text.phrases import tr
from game.ui.build.hand import Hand
from game.ui.build.recipes import THINGS
from game.ui.build.tools import BoxTool, LinkTool, MazeTool, ThingTool, Tool, WallTool

Line = tuple[tuple[float, float], ...]


class Sketch(NamedTuple):
    """A tool's icon, in a box from −5 to 5."""

    color: str
    lines: tuple[Line, ...] = ()
    fills: tuple[Line, ...] = ()
    dots: Line = ()


def _cell(x: float, y: float, sides: int, radius: float) -> Line:
    angles = (math.tau * (n + 0.5) / sides for n in range(sides + 1))
    return tuple((x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles)


_ENDS = (-3.7, 3.2), (3.7, -3.2)
_COIL = (
    (-4, 0),
    (-2.8, 0),
    *((n * 0.9 - 2.25, (-1) ** n * 2.4) for n in range(6)),
    (2.8, 0),
    (4, 0),
)
_SAG = tuple((x, 3 - 0.38 * x * x) for x in (n * 0.8 for n in range(-5, 6)))
_ARROW = (-2.6, -4.6), (3.8, 1.1), (0.9, 1.4), (2.3, 4.1), (0.9, 4.7), (-0.5, 2), (-2.6, 3.9)
_SKETCHES = {
    "select": Sketch("text", fills=(_ARROW,)),
    "wall": Sketch("platinum", (((-4.2, 3.4), (-1.4, -2.6), (1.6, 1.4), (4.2, -3.4)),)),
    "box": Sketch("platinum", (((-4, -3.2), (4, -3.2), (4, 3.2), (-4, 3.2), (-4, -3.2)),)),
    "spring": Sketch("orange", (_COIL,), dots=((-4, 0), (4, 0))),
    "rod": Sketch("blue", (_ENDS,), dots=_ENDS),
    "rope": Sketch("gold", (_SAG,), dots=(_SAG[0], _SAG[-1])),
    "hex": Sketch(
        "green",
        (_cell(2.3, 2, 6, 2.2),),
        (_cell(-2.3, 2, 6, 2.5), _cell(0, -2, 6, 2.5)),
    ),
    "square": Sketch(
        "green",
        (_cell(2.2, -2.2, 4, 2.3),),
        (_cell(-2.2, -2.2, 4, 2.8), _cell(-2.2, 2.2, 4, 2.8), _cell(2.2, 2.2, 4, 2.8)),
    ),
}


class Entry(NamedTuple):
    label: str
    tip: str
    tool: Tool | None
    sketch: str = ""


class Palette:
    def __init__(self, hand: Hand) -> None:
        self.hand, bench = hand, hand.bench
        link = _("Drag from a body to another, or to a place.")
        maze = _("Paint a maze. Begin on a blocked cell to clear cells.")
        self.things = [Entry(thing.label, thing.tip, ThingTool(bench, thing)) for thing in THINGS]
        self.tools = [
            Entry(_("Select"), _("Choose, move and throw things."), None, "select"),
            Entry(_("Wall"), _("Drag to draw a wall, straight or bent."), WallTool(bench), "wall"),
            Entry(
                _("Box"), _("Drag from corner to corner, for four walls."), BoxTool(bench), "box"
            ),
            Entry(_("Spring"), link, LinkTool(bench, "spring"), "spring"),
            Entry(_("Rod"), link, LinkTool(bench, "rod"), "rod"),
            Entry(_("Rope"), link, LinkTool(bench, "rope"), "rope"),
            Entry(_("Hexes"), maze, MazeTool(bench, "hex"), "hex"),
            Entry(_("Squares"), maze, MazeTool(bench, "square"), "square"),
        ]
        self.scroller = widgets.Scroller()

    def advice(self) -> str:
        """How to use the tool in hand."""
        if isinstance(self.hand.tool, ThingTool):
            return tr("Click in the world to put it there. With Shift, put several.")
        return next(tr(entry.tip) for entry in self.tools if entry.tool is self.hand.tool)

    def draw(self, screen: Screen, height: int) -> int:
        """Down the left of the window. Returns its width."""
        pad, entries = screen.px(4), [*self.things, *self.tools]
        wide = max(screen.px(50), *(screen.width(tr(e.label), "small") + pad for e in entries))
        least = screen.height("small") + screen.px(28)
        tall = min(max((height - 5 * pad) // (len(entries) // 2), least), least + screen.px(20))
        rect = Rect(0, 0, 2 * wide + 2 * pad, height)
        with self.scroller.view(screen, rect) as top:
            y = self._draw_entries(screen, self.things, Rect(pad, top + pad, wide, tall)) + pad
            screen.surface.fill(screen.colors["edge"], (2 * pad, y, rect.w - 4 * pad, 1))
            self.scroller.bottom = self._draw_entries(
                screen, self.tools, Rect(pad, y + pad, wide, tall)
            )
        screen.surface.fill(screen.colors["edge"], (rect.right - 1, 0, 1, height))
        return rect.w

    def _draw_entries(self, screen: Screen, entries: Sequence[Entry], first: Rect) -> int:
        for n, entry in enumerate(entries):
            cell = first.move(n % 2 * first.w, n // 2 * first.h)
            is_on, is_lit = entry.tool is self.hand.tool, cell.collidepoint(screen.mouse)
            if is_on or is_lit:
                tint = mix(screen.colors["raised"], screen.colors["accent"], 0.15 * is_on)
                screen.box(cell.inflate(0, -2), tint, "accent" if is_on else "edge")
            foot = cell.centerx, cell.bottom - screen.px(3)
            color = "text" if is_on or is_lit else "muted"
            label = screen.text(tr(entry.label), foot, "small", color, "midbottom")
            size = min(label.y - cell.y - screen.px(4), screen.px(38))
            middle = cell.centerx, (cell.y + label.y) // 2 + screen.px(2)
            arm = partial(self._arm, entry.tool)
            if isinstance(entry.tool, ThingTool):
                sprites.draw(
                    screen.surface, entry.tool.thing.sprite, middle, size * (1 + is_lit / 8)
                )
                tip = f"{tr(entry.tip)} {tr('Drag it into the world.')}"
                screen.add_zone(self.hand.grip(entry.tool, cell, tip, arm))
            else:
                sketch = _SKETCHES[entry.sketch]
                icon = _picture(sketch, round(size * 0.85), screen.colors[sketch.color])
                screen.surface.blit(icon, icon.get_rect(center=middle))
                screen.add_zone(Zone(cell.copy(), click=arm, tip=tr(entry.tip)))
        return cell.bottom

    def _arm(self, tool: Tool | None) -> None:
        self.hand.tool = None if tool is self.hand.tool else tool


@lru_cache(maxsize=32)
def _picture(sketch: Sketch, size: int, color: RGB) -> pygame.Surface:
    """Drawn large, with round joints, and then shrunk."""
    large, unit = pygame.Surface((4 * size, 4 * size), pygame.SRCALPHA), 4 * size / 10.6
    large.fill((*color, 0))

    def scaled(line: Line) -> list[pygame.Vector2]:
        return [(pygame.Vector2(point) + pygame.Vector2(5.3)) * unit for point in line]

    for line in map(scaled, sketch.lines):
        for start, end in pairwise(line):
            for step in range(41):
                pygame.draw.circle(large, color, start.lerp(end, step / 40), 0.4 * unit)
    for shape in sketch.fills:
        pygame.draw.polygon(large, color, scaled(shape))
    for dot in scaled(sketch.dots):
        pygame.draw.circle(large, color, dot, 1.15 * unit)
    return pygame.transform.smoothscale(large, (size, size))
