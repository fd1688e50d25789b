"""The whole picture of the world, from the back to the front."""

import math
from collections.abc import Iterator
from functools import partial

from pygame import Rect

from game.gfx import shapes, widgets
from game.gfx.camera import Camera
from game.gfx.dust import draw_dust
from game.gfx.labels import Label, draw_labels
from game.gfx.painter import Kept, Painter
from game.gfx.screen import Screen, Zone
from game.instruments import backdrop, figures, trails
from game.instruments.arrows import Tip, draw_arrows
from game.instruments.bars import BAR_LABELS, BAR_TIPS
from game.instruments.free_body import FORCES_LABEL, FORCES_TIP, draw_free_body
from game.instruments.mouse import WorldMouse
from game.instruments.pinned import PinsView
from game.physics.vector import CVector
from game.replay.edits import Move
from game.replay.playback import Playback
from game.replay.prediction import Prediction
from game.sandbox.collisions import REMEMBERED_FOR, Collisions
from game.sim.canvas import View
from game.sim.effects import LIFETIME
from game.sim.inputs import Inputs
from game.sim.motion import has_flown_off, position_of
from game.sim.units import format_quantity
from game.text.language import _
from game.text.phrases import tr

FIT_LABEL = _("Fit the view")
ZOOM_STEP = 1.25


class WorldView:
    """With a `game_backdrop` there is no grid, and a scene that has no backdrop gets that one."""

    def __init__(self, playback: Playback, game_backdrop: str = "") -> None:
        self.playback, self._game_backdrop = playback, game_backdrop
        self.camera = Camera(playback.scene.units)
        self.mouse = WorldMouse(playback, self.camera)
        self.prediction = Prediction()
        self.pins = PinsView(playback)
        self.collisions = Collisions()
        playback.after_step = self._watch_collisions
        self.marks_chosen = True
        self.reads_trail = False  # its readout is at the pointer
        self.notes: list[tuple[str, str]] = []  # an object's name, and a given to write beside it
        self.follows_chosen = False  # the view widens to keep it in sight
        self.zone = Zone(Rect(0, 0, 0, 0))
        self._kept: Kept = {}
        self._backdrop = backdrop.Backdrop()
        self._backdrop.has_grid = not game_backdrop

    @property
    def is_settled(self) -> bool:
        is_predicting = self.playback.shows("prediction") and not self.prediction.is_complete
        return not self.camera.is_moving and not is_predicting

    def predict(self, inputs: Inputs, seconds: float = math.inf) -> None:
        playback = self.playback
        if playback.shows("prediction") and playback.chosen:
            self.prediction.update(
                playback.timeline, playback.chosen, playback.own_inputs(inputs), seconds
            )

    def _watch_collisions(self) -> None:
        """A flat figure, which has no backdrop, has no dust and no knocks."""
        if self.playback.scene.backdrop_name or self._game_backdrop:
            self.collisions.follow(self.playback.scene)
        else:
            self.collisions.recent = []

    def draw(self, screen: Screen, rect: Rect, bare: bool = False) -> Painter:
        """`bare` leaves out all text, for a thumbnail."""
        playback, scene, timeline = self.playback, self.playback.scene, self.playback.timeline
        if not self.mouse.is_dragging or rect != self.camera.rect or scene.units.has_z:
            self.camera.fit(
                rect, self._view(), min(screen.px(32), rect.h // 10), ease=screen.is_lively
            )
        painter = Painter(screen, self.camera, scene, playback.readout, playback.shows_answers)
        painter.backdrop = scene.backdrop_name or self._game_backdrop
        painter.kept = self._kept
        painter.powers = playback.constants() if self._game_backdrop else None
        with screen.clipped(rect):
            with painter.noting() as scenery:
                scene.draw(painter)
                figures.draw_scenery(painter, playback.chosen)
                if playback.shows_answers:
                    self.pins.draw_paths(painter)
            self._backdrop.draw(painter, timeline.ghosts if playback.shows_answers else [], scenery)
            if playback.shows_answers:
                self.pins.draw_runners(painter)
            if playback.shows("trails"):
                trails.draw_trails(painter, playback.recording)
            if playback.shows("strobe"):
                trails.draw_strobe(painter, playback.recording)
            if playback.shows("prediction"):
                trails.draw_prediction(painter, self.prediction)
            seen = figures.draw_figures(painter)
            scene.draw_over(painter)
            self._draw_dust(painter)
            figures.draw_bursts(painter)
            tips = self._draw_vectors(painter)
            can_drag_tips = playback.paused and playback.can_drag and not scene.units.has_z
            self.mouse.figures, self.mouse.handles = seen, painter.handles
            self.mouse.tips, self.mouse.reach = tips if can_drag_tips else [], screen.px(14)
            if screen.is_lively and not playback.paused and any(shake := self._shake(screen)):
                screen.surface.scroll(*shake)
            if not bare:
                self._annotate(painter, rect)
        return painter

    def _draw_dust(self, painter: Painter) -> None:
        screen = painter.screen
        self._watch_collisions()  # it may have been rewound, or be replaying for a GIF
        if screen.is_live and not screen.is_lively:  # reduced motion
            return
        for each in self.collisions.recent:
            age = (painter.scene.frame - each.frame) / REMEMBERED_FOR
            normal = painter.screen_angle(each.normal.angle())
            draw_dust(screen, self.camera.to_screen(each.at), normal, each.strength, age)

    def _draw_vectors(self, painter: Painter) -> list[Tip]:
        """The chosen body's forces, if they are shown, take the place of its arrows."""
        playback, scene, timeline = self.playback, self.playback.scene, self.playback.timeline
        body = scene.objects.get(chosen := playback.chosen or "")
        forces = scene.list_forces(chosen) if body and playback.shows("forces") else []
        if body and forces:
            draw_free_body(painter, body.getXY(), body.size / 2, forces)
        if not playback.shows("arrows"):
            return []
        dragged = {e.name for e in timeline.edits.get(scene.frame, ()) if isinstance(e, Move)}
        held, left_out = self.mouse.held_tip, chosen if forces else None
        return draw_arrows(painter, playback.recording, playback.chosen, held, dragged, left_out)

    def draw_well(self, screen: Screen, bare: bool = False) -> Iterator[None]:
        """Fill a screen, in as many goes as it takes for nothing to be left rough."""
        screen.is_rough = True
        while screen.is_rough:
            screen.begin()
            self.draw(screen, screen.rect, bare=bare)
            yield

    def view_to_save(self) -> View | None:
        is_adjusted = self.camera.is_adjusted and not self.camera.units.has_z
        if not is_adjusted:
            return self.playback.view
        x, y = self.playback.scene.moved_with_camera(View(0, 0, 0, 0))[:2]
        return self.camera.seen().moved(-x, -y)

    def fit(self) -> None:
        """Back to the view that was saved; or from that, to the scene's own."""
        if not self.camera.is_adjusted:
            self.playback.view = None
        self.camera.reset()

    def _view(self) -> View:
        """The one that was saved; or the scene's own, widened to hold the pinned runs."""
        playback, view = self.playback, self.playback.scene.view()
        if playback.view:
            saved = playback.scene.moved_with_camera(playback.view)
            return saved._replace(min_z=view.min_z, max_z=view.max_z)
        points = self.pins.corners() if playback.shows_answers else []
        mover = playback.scene.objects.get(playback.chosen or "")
        if self.follows_chosen and mover and not has_flown_off(mover):
            points = [*points, position_of(mover)]
        for x, y, z in points:
            view = view._replace(min_x=min(view.min_x, x), max_x=max(view.max_x, x))
            view = view._replace(min_y=min(view.min_y, y), max_y=max(view.max_y, y))
            view = view._replace(min_z=min(view.min_z, z), max_z=max(view.max_z, z))
        return view

    def _annotate(self, painter: Painter, rect: Rect) -> None:
        screen, playback, mouse = painter.screen, self.playback, self.mouse
        self.zone = Zone(
            rect.copy(),
            drag=mouse.drag,
            release=mouse.release,
            right_click=mouse.right_click,
            wheel=lambda turns: self.camera.zoom_by(ZOOM_STEP**turns, screen.mouse),
            buttons_are_keys=True,
        )
        screen.add_zone(self.zone)
        figures.point_to_strays(painter, mouse.figures)
        chosen, scene = playback.chosen, playback.scene
        if self.marks_chosen and len(scene.objects) > 1 and scene.can_drag:
            for figure in mouse.figures:
                if figure.name == chosen:
                    figures.mark_chosen(painter, figure)
        for name, text in self.notes:
            if mover := scene.objects.get(name) or scene.objects.get(chosen or ""):
                painter.given(position_of(mover), text, side="right")
        for tip in mouse.tips:
            shapes.circle(
                painter.surface, painter.rgb(tip.kind), tip.at, screen.px(9), screen.stroke(0.6)
            )
        self.reads_trail = False
        if mouse.call:
            painter.labels.insert(0, Label(mouse.call, screen.mouse, style="code", gap=18))
        elif mouse.measuring:
            self._draw_ruler(painter)
        elif (
            rect.collidepoint(screen.mouse)
            and not mouse.is_dragging
            and (playback.shows("trails") or playback.shows("strobe"))
            and (playback.paused or not playback.scene.about.steer)
        ):
            self.reads_trail = trails.read_trail(painter, playback.recording, screen.mouse)
        if self.camera.units.has_z:
            backdrop.name_3d_axes(painter)
        taken = self._backdrop.draw_numbers(painter) if playback.scene.has_axes else []
        if self.camera.is_adjusted:
            left = rect.right - widgets.button_width(screen, tr(FIT_LABEL)) - screen.px(8)
            taken.append(
                widgets.button(screen, (left, rect.y + screen.px(8)), tr(FIT_LABEL), self.fit)
            )
        taken += self._draw_switches(screen, rect)
        better_seen = [figure.core for figure in mouse.figures[:30]] + painter.arrow_spots
        draw_labels(screen, painter.labels, rect, taken, better_seen)

    def _draw_switches(self, screen: Screen, rect: Rect) -> list[Rect]:
        """For the forces and the bars, where a world has them."""
        playback, scene = self.playback, self.playback.scene
        offered = {}
        is_studied = scene.list_measures() or {"forces", "arrows", *BAR_LABELS} & {*playback.shown}
        is_physics = playback.takes_inputs and not self._game_backdrop and is_studied
        if is_physics and playback.shows_answers and scene.list_charts("momentum"):
            offered = {name: (BAR_LABELS[name], BAR_TIPS[name]) for name in BAR_LABELS}
        has_arrows = playback.shows("arrows") and playback.shows_answers and playback.chosen
        has_forces = (
            has_arrows and playback.takes_inputs and scene.list_forces(playback.chosen or "")
        )
        if offered or has_forces or (playback.shows("forces") and playback.takes_inputs):
            offered = {"forces": (FORCES_LABEL, FORCES_TIP), **offered}
        x, y, buttons = (
            rect.x + screen.px(96 if screen.projector else 64),
            rect.y + screen.px(8),
            list[Rect](),
        )
        for name, (label, tip) in offered.items():
            if x + widgets.button_width(screen, tr(label)) < rect.right:
                toggle, is_on = partial(playback.toggle, name), playback.shows(name)
                buttons += [
                    widgets.button(screen, (x, y), tr(label), toggle, on=is_on, tip=tr(tip))
                ]
                x = buttons[-1].right + screen.px(5)
        return buttons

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
        scene = self.playback.scene
        ages = ((burst.shake, 3 * (scene.frame - burst.frame) / LIFETIME) for burst in scene.bursts)
        strength = max((shake * (1 - age) for shake, age in ages if age < 1), default=0)
        x, y = CVector.fromAngle(scene.frame * 137.5, min(strength, 2) * screen.px(7))
        return round(x), round(y)
