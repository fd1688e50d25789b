"""The map: a trail through each act, with the stars won at each level. Every level is open."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pygame import Rect

from game.formats.progress import Progress
from game.gfx import shapes, sprites, widgets
from game.gfx.compat import Pixel
from game.gfx.controls import Controls
from game.gfx.scenery import draw_scenery
from game.gfx.screen import Screen, Zone
from game.physics.clock import FPS
from game.quest import ACTS, LEVELS, Act
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay
from game.ui.play import hud
from game.ui.play.goals import level_goals

_GOALS_SHARE = 0.66  # of the width of the box under the map


class LevelMap(Overlay):
    def __init__(
        self,
        controls: Controls,
        progress: Progress,
        index: int,
        enter: Callable[[int], object],
    ) -> None:
        super().__init__(controls)
        self.progress, self.cursor, self.enter = progress, index, enter
        self._mouse: Pixel | None = None
        self._acts = [[n for n, level in enumerate(LEVELS) if level.act == act] for act in ACTS]

    def on_action(self, action: str) -> None:
        if action in ("type", "pause", "act"):
            self.enter(self.cursor)
        elif action in ("map", "menu"):
            self.close()
            if action == "menu":
                self.controls.do("menu")
        elif way := {"lower": -1, "page_up": -1, "raise": 1, "page_down": 1}.get(action):
            self.cursor = (self.cursor + way) % len(LEVELS)
        elif way := {"up": -1, "down": 1}.get(action):
            act = ACTS.index(LEVELS[self.cursor].act)
            here, there = self._acts[act], self._acts[(act + way) % len(ACTS)]
            self.cursor = there[int((here.index(self.cursor) + 0.5) / len(here) * len(there))]

    def draw(self, screen: Screen) -> None:
        room, gap = self.draw_page(screen, tr("Dragon Master")), screen.px(8)
        room.w -= screen.px(16)
        details = _details_height(screen, room.w)
        height = (room.h - details - gap) // len(ACTS)
        has_moved = screen.mouse != (self._mouse or screen.mouse)  # at rest it yields to the keys
        self._mouse = screen.mouse
        for number, indices in enumerate(self._acts):
            land = Rect(room.x, room.y + number * height, room.w, height - gap)
            row = land.inflate(-3 * gap, 0)
            width = row.w // len(indices)
            cells = [Rect(row.x + n * width, row.y, width, row.h) for n in range(len(indices))]
            for index, cell in zip(indices, cells, strict=True):
                if has_moved and cell.collidepoint(screen.mouse):
                    self.cursor = index
                tip = tr(LEVELS[index].title)
                screen.add_zone(Zone(cell, click=partial(self.enter, index), tip=tip))
            with screen.clipped(land):
                self._draw_act(screen, land, indices, cells)
        self._draw_details(screen, Rect(room.x, room.y + len(ACTS) * height, room.w, details))

    def _draw_act(self, screen: Screen, land: Rect, indices: list[int], cells: list[Rect]) -> None:
        act = LEVELS[indices[0]].act
        picture = Rect(land.x, 0, land.w, land.w * 9 // 16)
        picture.bottom = land.bottom + max(0, picture.h - land.h) // 5
        draw_scenery(screen, picture.union(land), act.backdrop, (0, 0))
        screen.box(land, None, "edge", radius=0)
        top = self._draw_heading(screen, land, act, indices)
        radius = round(min(cells[0].w * 0.46, (land.bottom - top) * 0.25, screen.px(46)))
        high, low = top + radius * 1.3, land.bottom - radius * 1.5
        middle, swing = (high + low) / 2, min((low - high) / 2, radius)
        centres = [(c.centerx, middle + (-swing if n % 2 else swing)) for n, c in enumerate(cells)]
        for index, leg in zip(indices, pairwise(centres), strict=False):
            color, dash = ("gold", 0) if self.progress.stars(index) else ("text", screen.px(5))
            shapes.polyline(screen.surface, screen.color(color), leg, screen.stroke(1.8), dash)
        for index, centre in zip(indices, centres, strict=True):
            self._draw_level(screen, index, centre, radius)

    def _draw_heading(self, screen: Screen, land: Rect, act: Act, indices: list[int]) -> int:
        """Its name, what one does in it, and its stars. Returns the y below it."""
        pad = screen.px(10)
        strip = Rect(land.topleft, (land.w, screen.height("strong") + screen.px(8)))
        widgets.plate(screen, strip.inflate(2 * pad, pad).move(0, -pad // 2))
        stars = f"{sum(map(self.progress.stars, indices))} / {3 * len(indices)}"
        count = screen.text(stars, (strip.right - pad, strip.centery), "strong", "gold", "midright")
        sprites.draw(screen.surface, "star", (count.x - 1.5 * pad, strip.centery), 2 * pad)
        name = screen.text(
            tr(act.title), (strip.x + pad, strip.centery), "strong", anchor="midleft"
        )
        left = name.right + 2 * pad
        if left + screen.width(tr(act.summary)) < count.x - 3 * pad:
            color = "muted" if any(map(self.progress.stars, indices)) else "accent"  # it invites
            screen.text(tr(act.summary), (left, strip.centery), color=color, anchor="midleft")
        return strip.bottom

    def _draw_level(self, screen: Screen, index: int, centre: Pixel, radius: int) -> None:
        (x, y), stars, surface = centre, self.progress.stars(index), screen.surface
        is_chosen = index == self.cursor
        rim = "accent" if is_chosen else "gold" if stars else "edge"
        shapes.disc(surface, screen.color(rim), centre, radius + screen.px(6 if is_chosen else 3))
        shapes.disc(surface, screen.color("raised"), centre, radius)
        sprites.draw(surface, LEVELS[index].icon, centre, radius * 1.3)
        for n in range(3) if stars else ():
            at = x + (n - 1) * radius * 0.62, y + radius * (1.1 if n == 1 else 0.98)
            sprites.draw(surface, "star" if n < stars else "star_empty", at, radius * 0.66)
        badge = x + radius * 0.85, y - radius * 0.75
        shapes.disc(surface, screen.color("panel"), badge, screen.height("small") * 0.62)
        screen.text(str(index + 1), badge, "small", anchor="center")
        if is_chosen:
            sprites.draw(surface, "dragon_side", (x - radius * 0.8, y - radius * 0.8), radius * 1.4)

    def _draw_details(self, screen: Screen, rect: Rect) -> None:
        level, pad = LEVELS[self.cursor], screen.px(10)
        screen.box(rect, "panel", "edge", radius=10)
        left = rect.inflate(-2 * pad, -2 * pad)
        right = Rect(left.x + left.w * _GOALS_SHARE, left.y, left.w * (1 - _GOALS_SHARE), left.h)
        left.w = right.x - left.x - pad
        title = f"{self.cursor + 1} · {tr(level.title)}"
        y = screen.text(title, left.topleft, "title", "accent", room=left.w).bottom
        best = self.progress.best.get(level.key)
        for number, goal in enumerate(level_goals(level), 1):
            is_met = best is not None and number in best.goals
            y = hud.draw_goal(screen, Rect(left.x, y, left.w, 0), goal, is_met)
        total = tr("Stars: {done} of {all}", done=self.progress.total_stars(), all=3 * len(LEVELS))
        y = screen.paragraph(total, right.topleft, right.w, "strong", "gold")
        if best and best.ghost:
            text = tr("Best run: {seconds} s", seconds=round(best.frames / FPS, 1))
            screen.paragraph(text, (right.x, y), right.w)
        at = right.x, right.bottom - widgets.button_height(screen)
        play = partial(self.enter, self.cursor)
        widgets.button(screen, at, tr("Play"), play, self.controls.key_label("type"), True, right.w)


def _details_height(screen: Screen, width: int) -> int:
    """Enough for the wordiest level, so that the map keeps still as the cursor moves."""
    width = round(width * _GOALS_SHARE) - screen.px(30)
    # A goal that the world words takes one line, so no world has to be opened for this.
    goals = ([*map(tr, level.goals), "1", "1"][:3] for level in LEVELS)
    heights = (hud.goals_height(screen, each, width) for each in goals)
    return max(heights) + screen.height("title") + screen.px(24)
