"""The whole picture of the world, from the back to the front."""

import math
from collections.abc import Iterator

from pygame import Rect

from game.files.student import folder_of
from game.physics.vector import CVector
from game.sim.effects import LIFETIME
from game.sim.inputs import Inputs
from game.sim.prediction import Prediction
from game.sim.units import format_quantity
from game.text.language import _
from game.text.numbers import tr
from game.ui.gfx import shapes, widgets
from game.ui.gfx.screen import Screen, Zone
from game.ui.player import Player
from game.ui.world import backdrop, figures, trails
from game.ui.world.arrows import draw_arrows
from game.ui.world.camera import Camera
from game.ui.world.labels import Label, draw_labels
from game.ui.world.mouse import WorldMouse
from game.ui.world.painter import Painter

FIT_LABEL = _("Fit the view")
ZOOM_STEP = 1.25


class WorldView:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.camera = Camera(player.scene.units)
        self.mouse = WorldMouse(player, self.camera)
        self.prediction = Prediction()
        self.zone = Zone(Rect(0, 0, 0, 0))
        self._backdrop = backdrop.Backdrop()

    @property
    def is_settled(self) -> bool:
        is_predicting = self.player.shows("prediction") and not self.prediction.is_complete
        return not self.camera.is_moving and not is_predicting

    def predict(self, inputs: Inputs, seconds: float = math.inf) -> None:
        player = self.player
        if player.shows("prediction") and player.chosen:
            self.prediction.update(
                player.timeline, player.chosen, player.own_inputs(inputs), seconds
            )

    def draw(self, screen: Screen, rect: Rect, lively: bool = False, bare: bool = False) -> Painter:
        """`lively` lets the view ease and shake. `bare` leaves out all text, for a thumbnail."""
        player, scene, timeline = self.player, self.player.scene, self.player.timeline
        if not self.mouse.is_dragging or rect != self.camera.rect or scene.units.has_z:
            self.camera.fit(rect, scene.view(), min(screen.px(32), rect.h // 10), ease=lively)
        painter = Painter(
            screen, self.camera, scene, player.readout, player.shows_answers, folder_of(type(scene))
        )
        with screen.clipped(rect):
            with painter.noting() as scenery:
                scene.draw(painter)
                figures.draw_scenery(painter, player.chosen)
            self._backdrop.draw(painter, timeline.ghosts if player.shows_answers else [], scenery)
            if player.shows("trails"):
                trails.draw_trails(painter, timeline)
            if player.shows("strobe"):
                trails.draw_strobe(painter, timeline)
            if player.shows("prediction"):
                trails.draw_prediction(painter, self.prediction)
            seen = figures.draw_figures(painter)
            for burst in scene.bursts:
                burst.draw(painter, scene.frame)
            tips = (
                draw_arrows(painter, timeline, player.chosen, self.mouse.held_tip)
                if player.shows("arrows")
                else []
            )
            can_drag_tips = player.paused and player.can_drag and not scene.units.has_z
            self.mouse.figures, self.mouse.handles = seen, painter.handles
            self.mouse.tips, self.mouse.reach = tips if can_drag_tips else [], screen.px(14)
            if lively and not player.paused and (shake := self._shake(screen)) != (0, 0):
                screen.surface.scroll(*shake)
            if not bare:
                self._annotate(painter, rect)
        return painter

    def draw_well(self, screen: Screen, bare: bool = False) -> Iterator[None]:
        """Fill a screen, in as many goes as it takes for nothing to be left rough."""
        screen.is_rough = True
        while screen.is_rough:
            screen.begin()
            self.draw(screen, screen.rect, bare=bare)
            yield

    def _annotate(self, painter: Painter, rect: Rect) -> None:
        screen, player, mouse = painter.screen, self.player, self.mouse
        self.zone = Zone(
            rect.copy(),
            drag=mouse.drag,
            release=mouse.release,
            wheel=lambda turns: self.camera.zoom_by(ZOOM_STEP**turns, screen.mouse),
        )
        screen.add_zone(self.zone)
        figures.point_to_strays(painter, mouse.figures)
        for figure in (
            mouse.figures if len(player.scene.objects) > 1 and player.scene.can_drag else ()
        ):
            if figure.name == player.chosen:
                figures.mark_chosen(painter, figure)
        for tip in mouse.tips:
            shapes.circle(
                painter.surface, painter.rgb(tip.kind), tip.at, screen.px(9), screen.stroke(0.6)
            )
        if mouse.call:
            painter.labels.insert(0, Label(mouse.call, screen.mouse, style="code", gap=18))
        elif mouse.measuring:
            self._draw_ruler(painter)
        elif (
            rect.collidepoint(screen.mouse)
            and not mouse.is_dragging
            and (player.shows("trails") or player.shows("strobe"))
            and (player.paused or not player.scene.about.steer)
        ):
            trails.read_trail(painter, player.timeline, screen.mouse)
        if self.camera.units.has_z:
            backdrop.name_3d_axes(painter)
        taken = self._backdrop.draw_numbers(painter) if player.scene.has_axes else []
        if self.camera.is_adjusted:
            left = rect.right - widgets.button_width(screen, tr(FIT_LABEL)) - screen.px(8)
            taken.append(
                widgets.button(
                    screen, (left, rect.y + screen.px(8)), tr(FIT_LABEL), self.camera.reset
                )
            )
        draw_labels(screen, painter.labels, rect, taken, [f.core for f in mouse.figures[:30]])

    def _draw_ruler(self, painter: Painter) -> None:
        if self.mouse.ruler is None:
            painter.labels.insert(
                0, Label(tr("Drag to measure"), self.camera.rect.midtop, "accent", "below")
            )
            return
        span, z = self.mouse.ruler[1] - self.mouse.ruler[0], self.camera.floor
        start, end = ((*point, z) for point in self.mouse.ruler)
        painter.path([start, (end[0], start[1], z), end], "muted", 0.7, dashed=True)
        painter.line(start, end, "accent", 1.5)
        painter.dot(start, "accent", 1.4)
        painter.dot(end, "accent", 1.4)
        length = painter.quantity(span.length(), self.camera.units.length)
        text = f"{length} · {format_quantity(span.angle(), '°', digits=4)}"
        painter.labels.insert(
            0, Label(text, self.camera.to_screen(end), "accent", style="strong", gap=12)
        )

    def _shake(self, screen: Screen) -> tuple[int, int]:
        scene = self.player.scene
        ages = ((burst.shake, 3 * (scene.frame - burst.frame) / LIFETIME) for burst in scene.bursts)
        strength = max((shake * (1 - age) for shake, age in ages if age < 1), default=0)
        x, y = CVector.fromAngle(scene.frame * 137.5, min(strength, 2) * screen.px(7))
        return round(x), round(y)
