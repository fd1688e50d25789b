"""The layout of the play screen: the world from edge to edge, and a little that floats over it."""

import math
from collections.abc import Callable
from functools import partial
from typing import Protocol

from pygame import Rect

from game.gfx import bursts, widgets
from game.gfx.camera import Camera
from game.gfx.compat import Pixel
from game.gfx.controls import Controls
from game.gfx.labels import Label, draw_labels
from game.gfx.screen import Screen, Zone
from game.instruments import figures
from game.instruments.world_view import ZOOM_STEP, WorldView
from game.physics.game_object import CGameObject
from game.sandbox.sandbox import Sandbox
from game.sandbox.walls import line_of
from game.sandbox.world import Place, World
from game.sim.contest import WON
from game.sim.expressions import condition
from game.text.phrases import tr
from game.ui import cards
from game.ui.editor.tray import Tray, TrayBench
from game.ui.editor.tray_hand import TrayHand
from game.ui.editor.tray_marks import TrayMarks
from game.ui.play import hud
from game.ui.play.attempt import Attempt
from game.ui.play.briefing import Briefing, BriefingCard
from game.ui.play.foot import Foot
from game.ui.play.preview import Preview
from game.ui.stage import Page, Stage

_GOAL_COUNTS = 100  # to hide a body that the goal names is as bad as so many points of a path
_FETCH = 56  # pixels at 720 rows, from the pointer to whoever follows it


class PlayPage(Page, Protocol):
    is_own: bool
    ticks_since_end: int

    @property
    def tray(self) -> Tray | None: ...
    def briefing(self) -> Briefing | None: ...
    def take_part(self, kind: str) -> None: ...
    def press_world(self) -> None: ...


class PlayStage(Stage):
    page: PlayPage

    def __init__(
        self, attempt: Attempt, page: PlayPage, controls: Controls, camera: Camera | None
    ) -> None:
        """With the last try's `camera`, the view stays as the player has zoomed it."""
        super().__init__(attempt, page)
        self.attempt, self.controls = attempt, controls
        self.world = WorldView(attempt, usual_backdrop(attempt))
        self.world.camera = self.world.mouse.camera = camera or self.world.camera
        self.hand: TrayHand | None = None
        if page.tray and attempt.takes_inputs:
            bench = TrayBench(self.world, page.tray)
            self.world.mouse = self.hand = TrayHand(bench, controls.keyboard, page.press_world)
        self.foot = Foot(attempt, controls, self.hand, page.take_part)
        self.preview = Preview(attempt)
        self.is_pressed = False  # the mouse is held down on the world, as F can be
        self._on_drag: Callable[[Pixel], object] | None = None
        self._is_festive = False
        self._briefing = BriefingCard(controls)
        self._between = Rect(0, 0, 0, 0)  # the top row and the foot

    @property
    def is_settled(self) -> bool:
        return super().is_settled and not self._is_festive

    @property
    def led(self) -> CGameObject | None:
        """Whoever follows the pointer, and is fetched by it to start the run."""
        return next((o for o in self.attempt.scene.objects.values() if o.isLedByPointer()), None)

    def is_fetched(self, screen: Screen) -> bool:
        led = None if self.page.tray else self.led  # with parts, the pointer has other work first
        place = self.world.camera.to_screen(led.getXY()) if led else (math.inf, 0)
        return math.dist(place, screen.mouse) < screen.px(_FETCH)

    def sights(self, screen: Screen) -> list[Rect]:
        """What a card should not hide: bodies, handles, the place to point at, tracks and paths."""
        mouse, camera = self.world.mouse, self.world.camera
        paths = (stroke for ghost in self.attempt.timeline.ghosts for stroke in ghost.strokes)
        points = camera.to_screen_all([motion for path in paths for _frame, motion in path])
        points += camera.to_screen_all(_tracks_of(self.attempt))
        spots = [(f.centre, min(f.width, screen.rect.w)) for f in mouse.figures if not f.solid]
        spots += [(handle.at, screen.px(32)) for handle in mouse.handles]
        spots += [(at, screen.px(16)) for at in points]
        if self.attempt.is_waiting and (led := self.led):
            spots.append((camera.to_screen(led.getXY()), 2 * screen.px(_FETCH)))
        rigid = [figure.core for figure in mouse.figures if figure.solid]
        named = condition(self.attempt.goal.win).mentions if self.attempt.goal else ()
        names = {each.name.partition(".")[0] for each in named}
        if isinstance(scene := self.attempt.contest, Sandbox) and scene.outcome == WON:
            # The machine that won matters as much, and more than the scenery.
            names |= {name for name, body in scene.running.cast.bodies.items() if body.is_movable()}
        rigid += [f.core for f in mouse.figures if f.solid and f.name in names] * _GOAL_COUNTS
        if self.hand and self.attempt.is_waiting:
            goal = self.hand.tray.site.goal
            spots += [(at, screen.px(40)) for at in camera.to_screen_all(goal.anchors)]
        return rigid + [
            Rect(x - width / 2, y - width / 2, width, width)
            for (x, y), width in spots
            if 0 <= x <= screen.rect.w and 0 <= y <= screen.rect.h
        ]

    def place_card(self, screen: Screen, box: Rect) -> Rect:
        """Clear of the dials, and where it hides least."""
        return hud.clearest(box, self._between, self.sights(screen))

    def draw(self, screen: Screen) -> None:
        self.world_rect, page, attempt = screen.rect.copy(), self.page, self.attempt
        if page.problem:
            self.draw_world(screen)
            return
        with attempt.draw_cost.timing():
            painter = self.world.draw(screen, screen.rect, bare=True)
        self._add_zone(screen)
        page.draw_over(painter)
        self.preview.draw(painter)
        figures.point_to_strays(painter, self.world.mouse.figures)
        if attempt.is_waiting and self.hand:
            TrayMarks(painter, self.hand).draw(self._between.collidepoint(screen.mouse))
        elif attempt.is_waiting and (led := self.led):
            radius = screen.px(_FETCH) / painter.camera.scale
            painter.circle(led.getXY(), radius, "gold", 1.5, dashed=True)
            at = painter.camera.to_screen(led.getXY())
            painter.label(Label(tr("Point here"), at, "gold", "below", "strong", gap=60))
        room = screen.rect.inflate(-screen.px(20), -screen.px(16))
        top = hud.draw_top(screen, room, attempt, self.controls, page.is_own) + screen.px(6)
        bottom = self._draw_foot(screen, room)
        self._between = between = Rect(room.x, top, room.w, bottom - top)
        taken = []
        if briefing := page.briefing():
            taken = [self._briefing.draw(screen, between, briefing, partial(self.sights, screen))]
        else:
            self._briefing.take_down()
        draw_labels(screen, painter.labels, between, taken, [])
        if attempt.shows("cost") and attempt.update_cost.seconds:
            cards.draw_cost(screen, between, attempt.update_cost.seconds, attempt.draw_cost.seconds)
        is_won = attempt.contest.outcome == WON and screen.is_lively
        self._is_festive = is_won and page.ticks_since_end < bursts.CONFETTI_FRAMES
        if self._is_festive:
            bursts.draw_confetti(screen, screen.rect, page.ticks_since_end)

    # The mouse in the world.

    def _add_zone(self, screen: Screen) -> None:
        zone = Zone(screen.rect.copy(), drag=partial(self._drag, screen), release=self._release)
        if self.hand and self.attempt.is_waiting:
            zone.drag, zone.release = self.hand.drag, self._let_go
            zone.right_click, zone.wheel = self.hand.right_click, partial(self._zoom, screen)
        zone.buttons_are_keys, self.world.zone = True, zone
        screen.add_zone(zone)

    def _zoom(self, screen: Screen, turns: int) -> None:
        camera = self.world.camera
        if camera.zoom * ZOOM_STEP**turns > 1.001:
            camera.zoom_by(ZOOM_STEP**turns, screen.mouse)
        else:
            camera.reset()

    def _let_go(self) -> None:
        self.is_pressed = False
        self.world.mouse.release()

    def _drag(self, screen: Screen, at: Pixel) -> None:
        mouse = self.world.mouse
        if self._on_drag is None:
            handle = next((h for h in mouse.handles if math.dist(h.at, at) < screen.px(16)), None)
            if handle:
                self._on_drag = partial(mouse.move_handle, handle)
            else:
                self._on_drag = lambda _at: None
                self.page.press_world()
        self._on_drag(at)

    def _release(self) -> None:
        self._on_drag, self.is_pressed = None, False

    # What floats.

    def _draw_foot(self, screen: Screen, room: Rect) -> int:
        """With the scene's caption, or a tool's advice, above it. Returns the y of its top."""
        top, gap = self.foot.draw(screen, room), screen.px(6)
        caption = self.foot.advice() or self.page.caption()
        if lines := screen.wrap(caption, room.w - 4 * gap):
            box = Rect(0, 0, max(map(screen.width, lines)), len(lines) * screen.height())
            box.midbottom = room.centerx, top - 2 * gap
            widgets.plate(screen, box.inflate(4 * gap, 2 * gap))
            screen.paragraph(caption, box.midtop, room.w - 4 * gap, anchor="midtop")
            top = box.y - gap
        return top - gap


def _tracks_of(attempt: Attempt) -> list[Place]:
    """Points along the curved walls, such as a loop, and those that the player has drawn."""
    world = attempt.setup.world
    walls = world.walls if isinstance(world, World) else ()
    tracks = [w for w in walls if w.values.get("smooth") and not w.values.get("ground")]
    return [point for track in tracks for point in line_of(track)]


def usual_backdrop(attempt: Attempt) -> str:
    """For a world that names none."""
    world = attempt.world
    if world is None:
        return "space"
    rules = {rule.do for body in world.bodies for rule in body.rules}
    if world.values.get("gravity"):
        return "hills"
    return "space" if "attract" in rules else "meadow"
