"""Velocity and acceleration arrows. In any one picture, those of a kind share one scale."""

import math
from collections.abc import Container
from itertools import islice
from typing import NamedTuple

from game.gfx import shapes
from game.gfx.compat import Pixel
from game.gfx.labels import Label, side_toward
from game.gfx.painter import Painter
from game.physics.clock import FPS
from game.physics.vector import CVector
from game.replay.recording import Recording
from game.sim.looks import sprite_of
from game.sim.motion import Triple, motion_of, position_of, set_acceleration_of
from game.sim.scene import Scene
from game.sim.units import conversion, format_quantity
from game.text.numbers import format_number

_MOST_OBJECTS = 12
_SECONDS_SHOWN = 0.3  # an arrow reaches as far as the object gets in this time
_NOISE = 1e-6  # of a speed or an acceleration, in a world of ordinary size and pace


class Tip(NamedTuple):
    """The tip of an arrow, which can be dragged while the scene is paused."""

    at: Pixel
    name: str
    kind: str  # "velocity" or "acceleration"
    pixels_per_unit: float


def draw_arrows(
    painter: Painter,
    recording: Recording,
    chosen: str | None,
    held: Tip | None = None,
    dragged: Container[str] = (),
    leave_out: str | None = None,
) -> list[Tip]:
    """`dragged` names the objects that were moved by hand in this frame."""
    scene, screen = painter.scene, painter.screen
    names = dict.fromkeys(
        [*([chosen] if chosen in scene.objects else []), *islice(scene.objects, _MOST_OBJECTS)]
    )
    movers = {
        name: scene.objects[name]
        for name in names
        if name != leave_out
        and sprite_of(scene.objects[name])
        and (name == chosen or not scene.objects[name].mIsTwin)
    }
    time = _SECONDS_SHOWN * max(1, scene.playback) * FPS / scene.units.frames_per_time_unit
    noise = _NOISE * min(1, 1e3 / painter.camera.scale) / scene.units.speedup**2
    longest, tips = min(screen.px(170), painter.camera.rect.h * 0.35), []
    for kind in ("velocity", "acceleration"):
        vectors = {name: _vector(scene, recording, name, kind, name in dragged) for name in movers}
        vectors = {name: v for name, v in vectors.items() if math.hypot(*v) < 1e15}
        largest = max((math.hypot(*vector) for vector in vectors.values()), default=0)
        scale = painter.camera.scale * (time if kind == "velocity" else time * time)
        if largest > noise:
            shortest = screen.px(60) if kind == "acceleration" else 0
            scale = min(max(scale * largest, shortest), longest) / largest
        if chosen in vectors and recording.before_the_hit(chosen, scene.frame):
            scale = _kept_in_view(painter, position_of(movers[chosen]), vectors[chosen], scale)
        if held and held.kind == kind:
            scale = held.pixels_per_unit
        for name, vector in vectors.items():
            tail = painter.camera.to_screen(position_of(movers[name]))
            tip = Tip(painter.camera.direction(vector) * scale + tail, name, kind, scale)
            if shapes.is_near(painter.surface, tail, 0) and math.hypot(*vector) > noise:
                _draw(painter, tail, tip, vector, name == chosen, len(movers) <= 4)
                tips.append(tip)
    return tips


def _kept_in_view(painter: Painter, at: Triple, vector: Triple, scale: float) -> float:
    """A landing is often at the picture's edge, and the picture stays there to be read."""
    camera, tail = painter.camera, painter.camera.to_screen(at)
    for share in (1, 0.8, 0.6, 0.45, 0.3, 0.2):
        if camera.rect.collidepoint(camera.direction(vector) * (scale * share) + tail):
            return scale * share
    return scale


def _vector(scene: Scene, recording: Recording, name: str, kind: str, was_moved: bool) -> Triple:
    if not was_moved and (hit := recording.before_the_hit(name, scene.frame)):
        return hit.velocity if kind == "velocity" else hit.acceleration
    if kind == "velocity":
        return motion_of(scene.objects[name], scene.units)[3:]
    # Just after a drag there is no change of velocity to measure, so show what is set.
    measured = None if was_moved else recording.acceleration(name, scene.frame)
    return measured or set_acceleration_of(scene.objects[name], scene.units)


def _draw(
    painter: Painter, tail: Pixel, tip: Tip, vector: Triple, is_chosen: bool, few: bool
) -> None:
    screen, units, color = painter.screen, painter.scene.units, painter.rgb(tip.kind)
    symbol, unit = ("v", units.speed) if tip.kind == "velocity" else ("a", units.acceleration)
    if tip.kind == "velocity":
        painter.bold_arrow(tail, tip.at, tip.kind, 2.4)
    else:  # thinner, since it often lies on the velocity
        shapes.arrow(painter.surface, color, tail, tip.at, screen.stroke(1.2), open_head=True)
    way = CVector(*tip.at) - tail
    text = symbol
    if painter.shows_answers and (is_chosen or few):
        text += " = " + format_quantity(math.hypot(*vector), unit, painter.readout, digits=4)
        parts = [
            (axis, part)
            for axis, part in zip("xyz", vector, strict=True)
            if abs(part) > _NOISE * math.hypot(*vector)
        ]
        if is_chosen and len(parts) > 1 and tip.kind == "velocity":
            factor, _unit = conversion(unit, painter.readout)
            text += "\n" + "  ".join(
                f"v{axis} {format_number(part * factor, 4)}" for axis, part in parts
            )
            legs = [(vector[0], 0.0, 0.0), (vector[0], vector[1], 0.0)]
            corners = [painter.camera.direction(leg) * tip.pixels_per_unit + tail for leg in legs]
            shapes.polyline(
                painter.surface, color, [tail, *corners, tip.at], screen.stroke(0.6), screen.px(4)
            )
    # A short arrow ends on its sprite: put its label clear of that.
    at = way.withLength(max(way.length(), screen.px(30))) + tail
    # Acceleration often lies along the velocity, so its label goes beside the line, not on it.
    beside = "above" if abs(way.x) > abs(way.y) else "right"
    side = side_toward(way) if tip.kind == "velocity" else beside
    painter.label(Label(text, at, tip.kind, side, "small" if text != symbol else "strong", gap=10))
