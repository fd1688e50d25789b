"""The map: a trail through the eight levels, with the stars won at each."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.formats.progress import Progress
from game.gfx import shapes, sprites, widgets
from game.gfx.compat import Pixel
from game.gfx.controls import Controls
from game.gfx.screen import Screen, Zone
from game.physics.clock import FPS
from game.quest import LEVELS
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay
from game.ui.play import hud

COLUMNS = 4
_GOALS_SHARE = 0.64  # of the width of the box under the map


class LevelMap(Overlay):
    def __init__(
        self,
        controls: Controls,
        progress: Progress,
        index: int,
        is_open: Callable[[int], bool],
        enter: Callable[[int], object],
    ) -> None:
        super().__init__(controls)
        self.progress, self.cursor, self.is_open, self.enter = progress, index, is_open, enter
        self._mouse: Pixel | None = None

    def on_action(self, action: str) -> None:
        if action in ("type", "pause", "act"):
            self.enter(self.cursor)
        elif action in ("map", "menu"):
            self.close()
            if action == "menu":
                self.controls.do("menu")
        elif way := {"lower": -1, "page_up": -1, "raise": 1, "page_down": 1}.get(action):
            self.cursor = (self.cursor + way) % len(LEVELS)
        elif action in ("up", "down"):
            self.cursor = (self.cursor + COLUMNS) % len(LEVELS)

    def draw(self, screen: Screen) -> None:
        room = self.draw_page(screen, tr("Dragon Master"))
        room.w -= screen.px(16)
        details = _details_height(screen, room.w)
        land = Rect(room.x, room.y, room.w, room.h - details - screen.px(10))
        screen.box(land, "ground", radius=14)
        width, height = land.w // COLUMNS, land.h // 2
        cells = [
            Rect(land.x + n % COLUMNS * width, land.y + n // COLUMNS * height, width, height)
            for n in range(len(LEVELS))
        ]
        radius = min(width // 4, (height - 2 * screen.height("strong")) // 3)
        centres = [(cell.centerx, cell.y + radius * 1.35) for cell in cells]
        self._draw_trail(screen, land, centres, radius)
        self._mouse = self._mouse or screen.mouse
        if screen.mouse != self._mouse:  # a mouse at rest does not fight the keys
            self._mouse = screen.mouse
            under = (n for n, cell in enumerate(cells) if cell.collidepoint(screen.mouse))
            self.cursor = next(under, self.cursor)
        for index, cell in enumerate(cells):
            self._draw_level(screen, index, cell, centres[index], radius)
        self._draw_details(screen, Rect(room.x, land.bottom + screen.px(10), room.w, details))

    def _draw_trail(
        self, screen: Screen, land: Rect, centres: list[tuple[int, float]], radius: int
    ) -> None:
        """From the end of the first row it winds back to the start of the second."""
        left, right, middle = land.x + screen.px(14), land.right - screen.px(14), land.centery
        top, bottom = centres[0][1], centres[-1][1]
        bend = [(right, top), (right, middle), (left, middle), (left, bottom)]
        trail = [*centres[:COLUMNS], *bend, *centres[COLUMNS:]]
        shapes.polyline(
            screen.surface, screen.color("gold"), trail, screen.stroke(1.5), screen.px(8)
        )
        for x, y in centres:
            if x != centres[-1][0]:
                place = x + land.w / COLUMNS / 2, y - radius * 0.6
                sprites.draw(screen.surface, "tree", place, radius * 0.9)

    def _draw_level(
        self, screen: Screen, index: int, cell: Rect, centre: tuple[int, float], radius: int
    ) -> None:
        level, (x, y), is_open = LEVELS[index], centre, self.is_open(index)
        rim = "accent" if index == self.cursor else "edge"
        shapes.disc(screen.surface, screen.color(rim), centre, radius + screen.px(4))
        shapes.disc(screen.surface, screen.color("raised"), centre, radius)
        sprites.draw(screen.surface, level.icon, centre, radius * 1.25, 1 if is_open else 0.3)
        if is_open:
            hud.draw_stars(screen, (x, y + radius), radius * 0.55, self.progress.stars(index))
        else:
            sprites.draw(screen.surface, "padlock", (x, y + radius * 0.8), radius * 0.7)
        if index == self.cursor:
            sprites.draw(
                screen.surface, "dragon", (x - radius * 1.2, y - radius * 0.5), radius * 1.1
            )
        title = f"{index + 1} · {tr(level.about.title)}"
        width = cell.w - screen.px(36)
        screen.paragraph(title, (x, y + radius * 1.35), width, "strong", anchor="midtop")
        screen.add_zone(Zone(cell, click=partial(self.enter, index)))

    def _draw_details(self, screen: Screen, rect: Rect) -> None:
        level, pad = LEVELS[self.cursor], screen.px(10)
        screen.box(rect, "panel", "edge", radius=10)
        left = rect.inflate(-2 * pad, -2 * pad)
        right = Rect(left.x + left.w * _GOALS_SHARE, left.y, left.w * (1 - _GOALS_SHARE), left.h)
        left.w = right.x - left.x - pad
        y = screen.paragraph(tr(level.about.summary), left.topleft, left.w, "body", "accent")
        best = self.progress.best.get(level.key)
        for number, goal in enumerate(level.goals, 1):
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
    width = round(width * _GOALS_SHARE) - screen.px(30) - screen.height()
    heights = (
        sum(
            screen.paragraph_height(tr(text), width) for text in (level.about.summary, *level.goals)
        )
        for level in LEVELS
    )
    return max(*heights, 5 * screen.height()) + screen.px(24)
