"""What is on screen, as the keys of a slide."""

from dataclasses import replace
from typing import Any, NamedTuple

from game.formats.changed_scene import renamed, renames_in
from game.formats.decks import MOST_FRAMES
from game.replay.edits import Move
from game.replay.playback import MOTION_SERIES, Playback
from game.replay.steps import Steps
from game.replay.timeline import Timeline
from game.sim.motion import has_flown_off
from game.sim.placement import Placement
from game.sim.scene import Scene
from game.sim.setup import Setup


class Capture(NamedTuple):
    setup: Setup
    frame: int  # the one on screen, counted from where the slide starts
    look: dict[str, Any]  # its units and its graph
    was_changed: bool  # on the way, so that the slide's run will not be the one on screen


def capture(playback: Playback, setup: Setup) -> Steps[Capture]:
    """If things were dragged, the slide starts as they were when the last was let go."""
    timeline = playback.timeline
    start = None if timeline.copy_problem else _last_touch(timeline)
    if start is not None:
        scene = yield from timeline.remaking(start)
        placed = {p.name: p for p in setup.placed}
        setup = replace(setup, placed=tuple((placed | _moved(setup, scene)).values()))
    frame = min(timeline.frame - (start or 0), MOST_FRAMES)
    return Capture(setup, frame, _look(playback), max(timeline.edits, default=0) > (start or 0))


def _last_touch(timeline: Timeline) -> int | None:
    """A scene that things can be added to keeps its own arrangement, from frame 0."""
    scene = timeline.scene
    frames = [f for f, edits in timeline.edits.items() if any(isinstance(e, Move) for e in edits)]
    if any(mover.isLedByPointer() for mover in scene.objects.values()):
        frames += [frame for frame, inputs in timeline.inputs.items() if inputs.pointer]
    latest = 0 if scene.kinds else timeline.frame
    return max((frame for frame in frames if timeline.first <= frame <= latest), default=None)


def _moved(setup: Setup, scene: Scene) -> dict[str, Placement]:
    """The objects that are not as the setup alone would have them."""
    found, placed = {}, {placement.name: placement for placement in setup.placed}
    for name, fresh in setup.build().objects.items():
        if (mover := scene.objects.get(name)) is None or mover.mIsTwin or has_flown_off(mover):
            continue
        before = placed.get(name, Placement(name, x=fresh.mX, y=fresh.mY, z=fresh.mZ))
        now = replace(before, x=mover.mX, y=mover.mY, z=mover.mZ)
        if (velocity := mover.getVelXY()) != fresh.getVelXY():
            now = replace(now, vx=velocity.x, vy=velocity.y, stopped=velocity == (0, 0))
        if (push := mover.getAccelXY()) != fresh.getAccelXY():
            now = replace(now, ax=push.x, ay=push.y)
        if now != before:
            found[name] = now
    return found


def _look(playback: Playback) -> dict[str, Any]:
    """Only what is not the usual."""
    look: dict[str, Any] = {} if playback.readout == "scene" else {"readout": playback.readout}
    if "graph" in playback.shown:
        curves = (_still_there(playback, curve) for curve in playback.curves or (playback.series,))
        known = [curve for curve in curves if curve]
        if known and known != [MOTION_SERIES[0]]:
            look["graph"] = [
                c if c.strip("()") in playback.measures() else c.strip("()") for c in known
            ]
        if against := _still_there(playback, playback.against):
            look["against"] = against
    return look


def _still_there(playback: Playback, curve: str) -> str:
    """Its name now, if its body or its measure was renamed; or nothing, if that has gone."""
    setup = playback.arranged()
    scene = setup.build()
    for name in curve, renamed(curve, renames_in(setup)):
        is_of_a_body = name.rpartition(".")[0] in scene.objects
        if is_of_a_body or name in MOTION_SERIES or name in scene.list_measures():
            return name
    return ""
