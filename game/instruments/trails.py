"""Paths through time: trails, strobe dots, the prediction, and reading a trail by pointing."""

import math
from itertools import pairwise

from game.gfx import shapes
from game.gfx.compat import Pixel
from game.gfx.labels import Label
from game.gfx.painter import Painter
from game.gfx.theme import mix
from game.physics.clock import FPS
from game.physics.vector import CVector
from game.replay.prediction import Prediction
from game.replay.recording import MOST_TRACKED, Recording
from game.sim.looks import color_of
from game.sim.scene import Scene
from game.sim.units import conversion, format_quantity, with_unit
from game.text.numbers import format_vector

_MOST_FUTURE_DOTS = 1500
_POINTS = 240  # for all the trails together
_STROBE_FRAMES = 10


def _start_of_trail(scene: Scene, recording: Recording) -> int:
    """A run that ends keeps a long path. An endless one keeps a tail, shorter in a crowd."""
    if scene.has_an_end():
        seconds = 120 if scene.playback > 1 else 8
    else:
        seconds = 4 if len(scene.objects) < 4 else 1
    return max(recording.first, scene.frame - seconds * FPS)


def _tracked(scene: Scene, recording: Recording) -> list[str]:
    """In a crowd, the first few and the last, who is the chosen one."""
    names = list(recording.at(scene.frame).motions)
    return names if len(scene.objects) <= MOST_TRACKED else names[:7] + names[7:][-1:]


def draw_trails(painter: Painter, recording: Recording) -> None:
    scene, screen, names = painter.scene, painter.screen, _tracked(painter.scene, recording)
    start = _start_of_trail(scene, recording)
    most = min(_POINTS // max(1, len(names)), 120 if scene.has_an_end() or len(names) < 4 else 30)
    behind, widths = painter.rgb("world"), [screen.stroke(0.7 + 0.2 * n) for n in range(8)]
    for name in names:
        if recording.has_rested_since(name, start):
            continue
        color = painter.rgb(color_of(scene.objects.get(name)))
        for stroke in recording.strokes(name, start, scene.frame, most):
            pixels = painter.camera.to_screen_all([motion for _frame, motion in stroke])
            if scene.has_an_end():
                shapes.polyline(painter.surface, color, pixels, screen.stroke(1.2))
                continue
            # An endless trail fades and thins toward its tail, in a few pieces.
            size = max(4, len(pixels) // 6)
            for begin in range(0, len(pixels) - 1, size):
                shade = 7 * (stroke[begin][0] - start) // max(1, scene.frame - start)
                faded = mix(behind, color, 0.2 + 0.1 * min(shade + 1, 7))
                piece = pixels[begin : begin + size + 1]
                shapes.polyline(painter.surface, faded, piece, widths[shade])


def draw_strobe(painter: Painter, recording: Recording) -> None:
    """A dot at equal times: wide gaps are high speed."""
    scene, names = painter.scene, _tracked(painter.scene, recording)
    every = _STROBE_FRAMES * (6 if scene.playback > 1 else 1)
    start = max(
        _start_of_trail(scene, recording),
        scene.frame - every * (_POINTS // 2 // max(1, len(names))),
    )
    colors = {name: color_of(scene.objects.get(name)) for name in names}
    for frame in range(start + -start % every, scene.frame + 1, every):
        for name, motion in recording.at(frame).motions.items():
            if name in colors:
                painter.dot(motion, colors[name], 1.1)


def draw_prediction(painter: Painter, prediction: Prediction) -> None:
    """Dots at even spaces along the path, and a ring at its end."""
    screen, path, jumps = painter.screen, prediction.path, prediction.jumps
    stride = 1 << (len(path) // 200).bit_length()
    frames = [f for f in reversed(path) if f % stride == 0 or f in jumps or f + 1 in jumps]
    pixels = painter.camera.to_screen_all([path[frame] for frame in frames])
    color, spacing, owed, left = painter.rgb("text"), screen.px(11), 0.0, _POINTS
    for frame, (a, b) in zip(frames, pairwise(pixels), strict=False):
        length = math.dist(a, b)
        if frame in jumps or not length < 1e6:
            continue
        while owed < length and left:
            at = CVector(*a).lerp(CVector(*b), owed / length)
            shapes.disc(screen.surface, color, at, screen.stroke(1.2))
            owed, left = owed + spacing, left - 1
        owed -= length
    if path:
        end = painter.camera.to_screen(path[max(path)])
        shapes.circle(screen.surface, color, end, screen.px(7), screen.stroke())


def draw_futures(painter: Painter, prediction: Prediction) -> None:
    """Where everything is going, as dots at equal times: wide gaps are high speed."""
    moving = {}
    for name, path in prediction.paths.items():
        places = [motion[:2] for motion in path.values()]
        if places and places[0] != places[-1]:
            moving[name] = places
    stride = 1 + sum(len(places) for places in moving.values()) // _MOST_FUTURE_DOTS
    for name, places in moving.items():
        color = painter.rgb(prediction.colors[name])
        for at in painter.camera.to_screen_all(places[::stride]):
            shapes.disc(painter.surface, color, at, 1.8 * painter.screen.scale)


def read_trail(painter: Painter, recording: Recording, pointer: Pixel) -> bool:
    """The time, position and velocity at the point of a trail under the pointer, if one is."""
    scene, camera, units = painter.scene, painter.camera, painter.scene.units
    start, names = _start_of_trail(scene, recording), _tracked(painter.scene, recording)

    def distance(found: tuple[int, str]) -> float:
        motion = recording.at(found[0]).motions.get(found[1])
        gap = math.dist(camera.to_screen(motion), pointer) if motion else math.inf
        return gap if gap == gap else math.inf

    stride = 1 + (scene.frame - start) * len(names) // 200
    rough = [(frame, name) for name in names for frame in range(start, scene.frame + 1, stride)]
    if not rough:
        return False
    frame, name = min(rough, key=distance)
    around = range(max(start, frame - stride), min(scene.frame, frame + stride) + 1)
    frame, name = min(((near, name) for near in around), key=distance)
    if distance((frame, name)) > painter.screen.px(12) or frame > scene.frame - 3:
        return False
    motion, axes = recording.at(frame).motions[name], 3 if units.has_z else 2
    lines = [
        "t = "
        + format_quantity(frame * units.speedup / FPS, "s", digits=5)
        + " · "
        + format_quantity(frame, "frames")
    ]
    for symbol, parts, unit in (
        ("p", motion[:axes], units.length),
        ("v", motion[3 : 3 + axes], units.speed),
    ):
        factor, unit = conversion(unit, painter.readout)
        lines.append(
            f"{symbol} = " + with_unit(format_vector((p * factor for p in parts), 5), unit)
        )
    painter.dot(motion, "text", 1.6)
    if painter.shows_answers:
        painter.labels.insert(0, Label("\n".join(lines), camera.to_screen(motion), gap=14))
    return True
