"""The mouse in the world: choosing, dragging, throwing, panning, turning and measuring."""

import math
from collections import deque
from collections.abc import Callable

from game.gfx.camera import Camera
from game.gfx.compat import Pixel
from game.gfx.painter import DrawnHandle
from game.gfx.ticks import round_step
from game.instruments.arrows import Tip
from game.instruments.figure import Figure
from game.physics.vector import CVector
from game.replay.edits import Grab, Move
from game.replay.playback import Playback
from game.sandbox.body import Body
from game.sandbox.drawing import pixel_of
from game.sim.inputs import Grip
from game.sim.motion import position_of, time_scale

SLOP = 5  # pixels that a click may wander before it is a drag


class WorldMouse:
    def __init__(self, playback: Playback, camera: Camera) -> None:
        self.playback, self.camera = playback, camera
        # What is on screen to take hold of, from the last picture.
        self.figures: list[Figure] = []
        self.handles: list[DrawnHandle] = []
        self.tips: list[Tip] = []
        self.reach = 14
        self.click: CVector | None = None  # waiting for the next step
        self.measuring = False
        self.ruler: tuple[CVector, CVector] | None = None
        self.held_tip: Tip | None = None
        self.call = ""  # the setter call that dragging a tip makes
        self._on_drag: Callable[[Pixel], None] | None = None
        self._on_release: Callable[[], None] | None = None
        self._pressed_at = self._last = (0.0, 0.0)
        self._has_moved = False
        self._recent: deque[Pixel] = deque(maxlen=5)  # the pointer in each of the last frames

    @property
    def is_dragging(self) -> bool:
        return self._on_drag is not None

    def drag(self, at: Pixel) -> None:
        if self._on_drag is None:
            self._press(at)
        self._has_moved |= math.dist(at, self._pressed_at) > SLOP
        if self._has_moved and self._on_drag:
            self._on_drag(at)
            self._last = at

    def tick(self) -> None:
        self._recent.append(self._last)

    def release(self) -> None:
        finish, self._on_drag, self._on_release = self._on_release, None, None
        self.held_tip, self.call = None, ""
        if finish:
            finish()

    def right_click(self, at: Pixel) -> None:
        """Remove what is there, or else add another of the chosen kind."""
        playback, scene = self.playback, self.playback.scene
        if not playback.takes_inputs:
            return
        figure = self._figure_at(at)
        if figure and not self._follows_pointer(figure) and scene.can_remove(figure.name):
            playback.remove_object(figure.name)
        elif scene.kinds:
            placement = scene.placed.get(playback.chosen or "")
            kind = placement.kind if placement and placement.kind else playback.chosen or ""
            playback.add_object(
                kind if kind in scene.kinds else next(iter(scene.kinds)), *self.camera.to_world(at)
            )

    def _press(self, at: Pixel) -> None:
        self._pressed_at = self._last = at
        self._has_moved, self._on_drag = False, self._move_view
        self._recent.clear()
        self._choose_gesture(at)

    def _choose_gesture(self, at: Pixel) -> None:
        tip = next((t for t in self.tips if math.dist(t.at, at) < self.reach), None)
        handle = next((h for h in reversed(self.handles) if math.dist(h.at, at) < self.reach), None)
        figure = self._figure_at(at)
        if self.measuring:
            start = self._ruler_point(at)
            self._on_drag = lambda now: setattr(self, "ruler", (start, self._ruler_point(now)))
        elif tip:
            self.held_tip, self._on_drag = tip, lambda now: self._move_tip(tip, now)
        elif handle and self.playback.takes_inputs:
            self._on_drag = lambda now: self.move_handle(handle, now)
        elif figure and self.playback.can_drag and figure.name in self.playback.scene.objects:
            self._take(figure.name, at)
        else:
            self._on_release = self._click

    def _click(self) -> None:
        if not self._has_moved:
            self.click = self.camera.to_world(self._pressed_at)

    def _figure_at(self, at: Pixel) -> Figure | None:
        under = [f for f in self.figures if f.is_at(at, self.reach)]
        # The picture is a frame old, and something in it may have gone since.
        under = [f for f in under if f.name in self.playback.scene.objects]
        return min(
            under,
            key=lambda f: (self._follows_pointer(f), f.depth_at(at)),
            default=None,
        )

    def _follows_pointer(self, figure: Figure) -> bool:
        """A master who chases the pointer is always in its way, so he gives way to others."""
        mover = self.playback.scene.objects.get(figure.name)
        return mover is not None and mover.isLedByPointer() and not self.playback.paused

    def _take(self, name: str, at: Pixel) -> None:
        playback, mover = self.playback, self.playback.scene.objects[name]
        playback.choose(name)
        if self._can_pull(name):
            self._pull(name, at)
            return
        z = position_of(mover)[2]
        grip = mover.getXY() - self.camera.to_world(at, z)

        def carry(now: Pixel) -> None:
            playback.edit(Move(name, self.camera.to_world(now, z) + grip, held=True))

        self._on_drag, self._on_release = carry, lambda: self._throw(name, grip, z)

    def _can_pull(self, name: str) -> bool:
        """Among rigid bodies, what is solid and free is pulled. Anything else is carried."""
        objects = self.playback.scene.objects
        body = objects.get(name)
        if self.playback.paused or not (isinstance(body, Body) and body.is_movable()):
            return False
        others = (other for other in objects.values() if isinstance(other, Body))
        return body.is_rigid or (body.solid and any(other.is_rigid for other in others))

    def _pull(self, name: str, at: Pixel) -> None:
        playback, body = self.playback, self.playback.scene.objects[name]
        assert isinstance(body, Body)
        point = body.point_at(self.camera.to_world(at)) if body.is_rigid else CVector()
        offset = body.place_of(point) - self.camera.to_world(at)

        def pull(now: Pixel) -> None:
            grip = Grip(point, self.camera.to_world(now) + offset, pixel_of(self.camera.view))
            playback.edit(Grab(name, grip))

        def let_go() -> None:
            if self._has_moved:
                playback.edit(Move(name))

        self._on_drag, self._on_release = pull, let_go

    def _throw(self, name: str, grip: CVector, z: float = 0) -> None:
        if not self._has_moved:
            return
        playback, end, velocity = self.playback, self.camera.to_world(self._last, z), None
        if self._recent and not playback.paused and self._recent[0] != self._last:
            per_frame = (end - self.camera.to_world(self._recent[0], z)) / len(self._recent)
            velocity = per_frame * (
                playback.scene.units.frames_per_time_unit / max(1, playback.speed)
            )
        playback.edit(Move(name, end + grip, velocity))

    def _move_view(self, at: Pixel) -> None:
        dx, dy = CVector(*at) - self._last
        if self.camera.units.has_z:
            self.camera.turn_by(-dx * 0.4, dy * 0.3)
        elif self.playback.scene.can_drag:
            self.camera.pan_by((dx, dy))

    def move_handle(self, handle: DrawnHandle, at: Pixel) -> None:
        point, values = self.camera.to_world(at) - handle.origin, {}
        for name, number in zip((handle.x, handle.y), point, strict=True):
            if constant := self.playback.scene.find_constant(name):
                values[name] = constant.snapped(number)
        self.playback.tweak(values)

    def _move_tip(self, tip: Tip, at: Pixel) -> None:
        scene, camera = self.playback.scene, self.camera
        if (mover := scene.objects.get(tip.name)) is None:
            return
        vector = (camera.to_world(at) - mover.getXY()) * (camera.scale / tip.pixels_per_unit)
        step = round_step(3 / tip.pixels_per_unit)
        vector = CVector(*(round(round(part / step) * step, 9) for part in vector))
        is_velocity = tip.kind == "velocity"
        self.playback.edit(
            Move(tip.name, velocity=vector) if is_velocity else Move(tip.name, acceleration=vector)
        )
        x, y = vector / time_scale(mover, scene.units) ** (1 if is_velocity else 2)
        self.call = f"{'setVelXY' if is_velocity else 'setAccelXY'}({x + 0:g}, {y + 0:g})"

    def _ruler_point(self, at: Pixel) -> CVector:
        """An end of the ruler catches on an object, so that it measures exactly."""
        figure = self._figure_at(at)
        mover = self.playback.scene.objects.get(figure.name) if figure else None
        return mover.getXY() if mover else self.camera.to_world(at, self.camera.floor)
