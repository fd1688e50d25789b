"""The layout of the play screen: the world from edge to edge, and a little that floats over it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from pygame import Rect

from game.gfx import bursts, widgets
from game.gfx.compat import Pixel
from game.gfx.controls import Controls
from game.gfx.labels import Label, draw_labels
from game.gfx.painter import Painter
from game.gfx.screen import Screen, Zone
from game.instruments import figures
from game.instruments.world_view import WorldView
from game.physics.game_object import CGameObject
from game.sim.contest import WON
from game.text.phrases import tr
from game.ui import cards
from game.ui.play import hud
from game.ui.play.attempt import Attempt
from game.ui.play.dials import Dials
from game.ui.play.popup import Button
from game.ui.play.tray import Tray
from game.ui.stage import Page, Stage

_NOWHERE = Rect(0, 0, 0, 0), Rect(0, 0, 0, 0)
_FETCH = 56  # pixels at 720 rows, from the pointer to whoever follows it


class Briefing(NamedTuple):
    """What is shown while a level waits or is paused."""

    title: str
    text: str
    controls: str
    goals: Sequence[tuple[str, bool]]
    buttons: Sequence[Button]


class PlayPage(Page, Protocol):
    is_own: bool
    tray: Tray | None
    ticks_since_end: int

    def briefing(self) -> Briefing | None: ...
    def take_part(self, kind: str) -> None: ...
    def press_world(self) -> None: ...


class PlayStage(Stage):
    page: PlayPage

    def __init__(self, attempt: Attempt, page: PlayPage, controls: Controls) -> None:
        super().__init__(attempt, page)
        self.attempt, self.controls = attempt, controls
        self.world = WorldView(attempt, _usual_backdrop(attempt))
        self.dials = Dials(attempt, controls)
        self.is_pressed = False  # the mouse is held down on the world, as F can be
        self._on_drag: Callable[[Pixel], object] | None = None
        self._is_festive = False
        self._briefing_at = _NOWHERE  # its usual place, and the one that it has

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
        """What a card should not hide: bodies, handles, the place to point at, and old paths."""
        mouse, camera = self.world.mouse, self.world.camera
        paths = (stroke for ghost in self.attempt.timeline.ghosts for stroke in ghost.strokes)
        points = camera.to_screen_all([motion for path in paths for _frame, motion in path])
        spots = [(figure.centre, min(figure.width, screen.rect.w)) for figure in mouse.figures]
        spots += [(handle.at, screen.px(32)) for handle in mouse.handles]
        spots += [(at, screen.px(16)) for at in points]
        if self.attempt.is_waiting and (led := self.led):
            spots.append((camera.to_screen(led.getXY()), 2 * screen.px(_FETCH)))
        return [
            Rect(x - width / 2, y - width / 2, width, width)
            for (x, y), width in spots
            if 0 <= x <= screen.rect.w and 0 <= y <= screen.rect.h
        ]

    def draw(self, screen: Screen) -> None:
        self.world_rect, page, attempt = screen.rect.copy(), self.page, self.attempt
        if page.problem:
            self.draw_world(screen)
            return
        with attempt.draw_cost.timing():
            painter = self.world.draw(screen, screen.rect, bare=True)
        self._add_zone(painter)
        page.draw_over(painter)
        figures.point_to_strays(painter, self.world.mouse.figures)
        if attempt.is_waiting and page.tray:
            page.tray.draw_over(painter, attempt)
        elif attempt.is_waiting and (led := self.led):
            radius = screen.px(_FETCH) / painter.camera.scale
            painter.circle(led.getXY(), radius, "gold", 1.5, dashed=True)
            at = painter.camera.to_screen(led.getXY())
            painter.label(Label(tr("Point here"), at, "gold", "below", "strong", gap=60))
        room = screen.rect.inflate(-screen.px(20), -screen.px(16))
        top = hud.draw_top(screen, room, attempt, self.controls, page.is_own) + screen.px(6)
        bottom = self._draw_foot(screen, room)
        between = Rect(room.x, top, room.w, bottom - top)
        briefing = page.briefing()
        taken = [self._draw_briefing(screen, between, briefing)] if briefing else []
        self._briefing_at = self._briefing_at if briefing else _NOWHERE
        draw_labels(screen, painter.labels, between, taken, [])
        if attempt.shows("cost") and attempt.update_cost.seconds:
            cards.draw_cost(screen, between, attempt.update_cost.seconds, attempt.draw_cost.seconds)
        is_won = attempt.contest.outcome == WON and screen.is_lively
        self._is_festive = is_won and page.ticks_since_end < bursts.CONFETTI_FRAMES
        if self._is_festive:
            bursts.draw_confetti(screen, screen.rect, page.ticks_since_end)

    # The mouse in the world.

    def _add_zone(self, painter: Painter) -> None:
        screen, tray, attempt = painter.screen, self.page.tray, self.attempt
        self.world.zone = Zone(
            screen.rect.copy(), drag=partial(self._drag, screen), release=self._release
        )
        self.world.zone.buttons_are_keys = True
        if tray and attempt.is_waiting:
            self.world.zone.right_click = partial(
                tray.take_back, attempt, painter.camera, screen.scale
            )
        screen.add_zone(self.world.zone)

    def _drag(self, screen: Screen, at: Pixel) -> None:
        tray, attempt, mouse = self.page.tray, self.attempt, self.world.mouse
        if self._on_drag is None:
            handle = next((h for h in mouse.handles if math.dist(h.at, at) < screen.px(16)), None)
            if handle:
                self._on_drag = partial(mouse.move_handle, handle)
            elif tray and attempt.is_waiting and tray.fill_hand(attempt):
                self._on_drag = partial(tray.drag, attempt, self.world.camera, screen.scale)
            else:
                self._on_drag = lambda _at: None
                self.page.press_world()
        self._on_drag(at)

    def _release(self) -> None:
        self._on_drag, self.is_pressed = None, False
        if self.page.tray:
            self.page.tray.release(self.attempt)

    # What floats.

    def _draw_foot(self, screen: Screen, room: Rect) -> int:
        """The parts, the powers, and the scene's caption above them. Returns the y of its top."""
        tray, gap, height = self.page.tray, screen.px(6), self.dials.height(screen)
        things: list[tuple[int, Callable[[Rect], object]]] = []
        for kind, left in tray.left(self.attempt).items() if tray else ():
            assert tray is not None
            draw = partial(tray.draw, screen, kind=kind, left=left, take=self.page.take_part)
            things.append((tray.width(screen, kind), draw))
        for label, knob in self.dials.in_view().items():
            draw = partial(self.dials.draw, screen, label=label, knob=knob)
            things.append((self.dials.width(screen, label, knob), draw))
        if (text := tr(self.attempt.scene.about.action)) and self.attempt.takes_inputs:
            width = widgets.button_width(screen, text, self.controls.key_label("act"))
            things.append((width, partial(self._draw_action, screen, text)))
        widths = [min(width, room.w) for width, _draw in things]
        top = room.bottom + gap - len(widgets.rows_of(widths, room.w, gap)) * (height + gap)
        places = widgets.flow(widths, Rect(room.x, top, room.w, 0), height, gap)
        for (_width, draw_it), place in zip(things, places, strict=True):
            draw_it(place)
        start, label = self.controls.key_label("pause"), tr("Start")
        width = widgets.button_width(screen, label, start)
        if self.attempt.is_waiting and sum(widths) + gap * len(widths) + 2 * width < room.w:
            at = room.right - width, room.bottom - widgets.button_height(screen)
            widgets.button(
                screen, at, label, partial(self.controls.do, "pause"), start, True, tip=label
            )
        is_placing = tray and tray.in_hand and self.attempt.is_waiting
        caption = tray.advice() if tray and is_placing else self.page.caption()
        if lines := screen.wrap(caption, room.w - 4 * gap):
            box = Rect(0, 0, max(map(screen.width, lines)), len(lines) * screen.height())
            box.midbottom = room.centerx, top - 2 * gap
            widgets.plate(screen, box.inflate(4 * gap, 2 * gap))
            screen.paragraph(caption, box.midtop, room.w - 4 * gap, anchor="midtop")
            top = box.y - gap
        return top - gap

    def _draw_action(self, screen: Screen, text: str, place: Rect) -> None:
        at = place.x, place.centery - widgets.button_height(screen) // 2
        press, key = partial(self.controls.do, "act"), self.controls.key_label("act")
        widgets.button(screen, at, text, press, key, tip=text)

    def _draw_briefing(self, screen: Screen, room: Rect, briefing: Briefing) -> Rect:
        """Low and wide, so that the world can be studied under it."""
        pad, gap, high = screen.px(12), screen.px(6), widgets.button_height(screen)
        most = min(room.w - 2 * pad, screen.px(1000 if screen.projector else 760))
        keys = [self.controls.key_label(button.action) for button in briefing.buttons]
        labels = [button.label for button in briefing.buttons]
        buttons = list(map(partial(widgets.button_width, screen), labels, keys))
        goals = [
            min(most, hud.goal_width(screen, goal, "small") + pad) for goal, _ in briefing.goals
        ]
        lines = [(briefing.title[:80], "title", "gold"), (briefing.text[:400], "body", "text")]
        lines.append((briefing.controls, "small", "accent"))
        wanted = [screen.width(text, style) for text, style, _color in lines]
        width = min(most, max(*wanted, *(sum(each) + gap * len(each) for each in (buttons, goals))))
        tall = max(
            (hud.goals_height(screen, [goal], width, "small") for goal, _ in briefing.goals),
            default=0,
        )
        words = sum(screen.paragraph_height(text, width, style) for text, style, _color in lines)
        stars = len(widgets.rows_of(goals, width, gap)) * (tall + gap)
        height = (
            words + gap + stars + len(widgets.rows_of(buttons, width, gap)) * (high + gap) - gap
        )
        box = Rect(room.centerx - width // 2, room.y + gap, width, height)
        whole = box.inflate(2 * pad, 2 * gap + pad // 2)
        if self._briefing_at[0] != whole:  # once it is up, its buttons stay under the pointer
            self._briefing_at = whole, hud.clearest(whole, room, self.sights(screen))
        widgets.plate(screen, whole := self._briefing_at[1])
        box.center = whole.center
        y = box.y
        for text, style, color in lines:
            y = screen.paragraph(text, (box.centerx, y), width, style, color, "midtop")
        places = widgets.flow(goals, Rect(box.x, y + gap, width, 0), tall, gap)
        for (goal, is_met), place in zip(briefing.goals, places, strict=True):
            hud.draw_goal(screen, place, goal, is_met, "small")
        places = widgets.flow(buttons, Rect(box.x, y + gap + stars, width, 0), high, gap)
        for button, key, place in zip(briefing.buttons, keys, places, strict=True):
            press, tip = partial(self.controls.do, button.action), self.controls.tip(button.action)
            is_first = button is briefing.buttons[0]
            widgets.button(screen, place.topleft, button.label, press, key, is_first, tip=tip)
        return whole


def _usual_backdrop(attempt: Attempt) -> str:
    """For a world that names none."""
    world = attempt.world
    if world is None:
        return "space"
    rules = {rule.do for body in world.bodies for rule in body.rules}
    if world.values.get("gravity"):
        return "hills"
    return "space" if "attract" in rules else "meadow"
