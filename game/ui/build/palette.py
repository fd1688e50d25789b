"""The strip of things to drag in, and of tools to draw with."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.screen import Screen, Zone
from game.gfx.theme import mix
from game.text.language import _
from game.text.phrases import tr
from game.ui.build.hand import Hand
from game.ui.build.recipes import THINGS
from game.ui.build.tools import BoxTool, LinkTool, MazeTool, ThingTool, Tool, WallTool


class Entry(NamedTuple):
    label: str
    tip: str
    tool: Tool | None
    sprite: str


class Palette:
    def __init__(self, hand: Hand) -> None:
        self.hand, bench = hand, hand.bench
        wall = _("Drag to draw a wall, straight or bent.")
        box = _("Drag from corner to corner, for four walls.")
        link = _("Drag from a body to another, or to a place.")
        maze = _("Paint a maze. Begin on a blocked cell to clear cells.")
        self.things = [Entry(t.label, t.tip, ThingTool(bench, t), t.sprite) for t in THINGS]
        self.tools = [
            Entry(_("Select"), _("Choose, move and throw things."), None, "tool_select"),
            Entry(_("Wall"), wall, WallTool(bench), "part_wall"),
            Entry(_("Box"), box, BoxTool(bench), "tool_box"),
            Entry(_("Spring"), link, LinkTool(bench, "spring"), "part_spring"),
            Entry(_("Rod"), link, LinkTool(bench, "rod"), "part_rod"),
            Entry(_("Rope"), link, LinkTool(bench, "rope"), "part_rope"),
            Entry(_("Hexes"), maze, MazeTool(bench, "hex"), "part_cell"),
            Entry(_("Squares"), maze, MazeTool(bench, "square"), "tool_square"),
        ]
        self.scroller = widgets.Scroller()

    def advice(self) -> str:
        """How to use the tool in hand."""
        if isinstance(self.hand.tool, ThingTool):
            return tr("Click in the world to put it there. With Shift, put several.")
        tip = next(tr(entry.tip) for entry in self.tools if entry.tool is self.hand.tool)
        if isinstance(self.hand.tool, LinkTool):
            return f"{tip} {tr('The world waits. With Shift, join several.')}"
        return tip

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
            sprites.draw(screen.surface, entry.sprite, middle, size * (1 + is_lit / 8))
            arm = partial(self.hand.take_up, entry.tool)
            if isinstance(entry.tool, ThingTool):
                tip = f"{tr(entry.tip)} {tr('Drag it into the world.')}"
                screen.add_zone(self.hand.grip(entry.tool, cell, tip, arm))
            else:
                screen.add_zone(Zone(cell.copy(), click=arm, tip=tr(entry.tip)))
        return cell.bottom
