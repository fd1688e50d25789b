"""The strip of things to drag in, and of tools to draw with."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.formats import own_parts
from game.formats.code_files import Code
from game.gfx import sprites, widgets
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.gfx.theme import mix
from game.sandbox.world import World
from game.sim.backdrops import FROM_ABOVE
from game.text.language import _
from game.text.phrases import tr
from game.ui.editor import things
from game.ui.editor.hand import Hand
from game.ui.editor.joint_tools import LinkTool
from game.ui.editor.parts_cards import SiteTool
from game.ui.editor.toolbox import ToolEntry, drawing_tools
from game.ui.editor.tools import ThingTool

DRAW, STARS, PARTS, GAME = _("Draw"), _("Characters"), _("Parts"), _("For games")
OWN = _("My parts")
_FEW = 5  # bodies
_WIDEST = 0.16  # of the window, for three columns


class Palette:
    def __init__(self, hand: Hand, code: Code) -> None:
        self.code = code  # for a saved part that has a student's rule
        self.hand, bench = hand, hand.bench
        self.things = {
            name: [ToolEntry(t.label, t.tip, ThingTool(bench, t), t.sprite) for t in group]
            for name, group in zip(
                (STARS, PARTS, GAME), (things.STARS, things.PARTS, things.FOR_GAMES), strict=True
            )
        }
        self.folded = _seldom_wanted(bench.world)
        self.tools = drawing_tools(bench)
        self.scroller = widgets.Scroller()
        self.find_own_parts()

    def find_own_parts(self) -> None:
        found = (things.own_thing(path, self.code) for path in own_parts.paths())
        if own := [
            ToolEntry(t.label, t.tip, ThingTool(self.hand.bench, t), t.sprite) for t in found
        ]:
            self.things = {OWN: own, **self.things} | {OWN: own}

    def advice(self) -> str:
        """How to use the tool in hand."""
        if isinstance(self.hand.tool, ThingTool):
            return tr("Click in the world to put it there. With Shift, put several.")
        if isinstance(self.hand.tool, SiteTool):
            return tr(self.hand.tool.tip)
        tip = next(tr(entry.tip) for entry in self.tools if entry.tool is self.hand.tool)
        if isinstance(self.hand.tool, LinkTool):
            return f"{tip} {tr('The world waits. With Shift, join several.')}"
        return tip

    def groups(self) -> dict[str, Sequence[ToolEntry]]:
        return {DRAW: self.tools, **self.things}

    def draw(self, screen: Screen, height: int) -> int:
        """Down the left of the window. Returns its width."""
        pad, groups = screen.px(4), self.groups()
        labels = [tr(entry.label) for entries in groups.values() for entry in entries]
        wide = max(screen.px(48), *(screen.width(label, "small") + pad for label in labels))
        across = 3 if 3 * wide < _WIDEST * screen.rect.w else 2
        heading = Rect(pad, 0, across * wide, screen.height("small") + screen.px(6))
        shown = [entries for name, entries in groups.items() if name not in self.folded]
        rows = sum(math.ceil(len(entries) / across) for entries in shown)
        room = (height - 2 * pad - len(groups) * heading.h) // max(rows, 1)
        least = screen.height("small") + screen.px(24)
        tall = min(max(room, least), least + screen.px(18))
        rect = Rect(0, 0, heading.w + 2 * pad, height)
        with self.scroller.view(screen, rect) as top:
            y = top + pad
            for name, entries in groups.items():
                y = self._draw_heading(screen, name, heading.move(0, y))
                if name not in self.folded:
                    y = self._draw_entries(screen, entries, Rect(pad, y, wide, tall), across)
            self.scroller.bottom = y
        screen.surface.fill(screen.colors["edge"], (rect.right - 1, 0, 1, height))
        return rect.w

    def _draw_heading(self, screen: Screen, name: str, rect: Rect) -> int:
        color = "text" if rect.collidepoint(screen.mouse) else "accent"
        icon, left = "next" if name in self.folded else "down", rect.x + rect.h * 0.8
        draw_icon(screen, icon, (rect.x + rect.h * 0.4, rect.centery), rect.h * 0.42, color)
        at, room = (left, rect.centery), int(rect.right - left)
        title = screen.text(tr(name), at, "small", color, "midleft", room)
        line = Rect(title.right + screen.px(6), rect.centery, 0, 1)
        line.w = max(rect.right - line.x, 0)
        screen.surface.fill(screen.colors["edge"], line)
        fold = partial(self.folded.symmetric_difference_update, [name])
        screen.add_zone(Zone(rect, click=fold, tip=tr("Show or hide these")))
        return rect.bottom

    def _draw_entries(
        self, screen: Screen, entries: Sequence[ToolEntry], first: Rect, across: int
    ) -> int:
        for n, entry in enumerate(entries):
            cell = first.move(n % across * first.w, n // across * first.h)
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


def _seldom_wanted(world: World) -> set[str]:
    """The groups that begin folded."""
    if world.units == "metres":
        return {STARS, GAME}
    if len(world.bodies) > _FEW:  # there is a world to look at already
        is_a_machine = any(body.shape for body in world.bodies)
        return {GAME, *[STARS if is_a_machine else PARTS], *[DRAW] * (not world.walls)}
    return {PARTS} if world.backdrop in FROM_ABOVE else set()
