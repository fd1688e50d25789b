"""What every scene promises. A new scene or level is found, and held to it, with no more work."""

import dataclasses
import json
import random

import pygame
import pytest

from game import CVector, Inputs
from game.engine.tables import Tables
from game.formats.reports import state_json
from game.formats.shipped import find_setup
from game.gfx.screen import Screen
from game.instruments.world_view import WorldView
from game.quest.boss import Boss
from game.replay.edits import Move, Tweak
from game.replay.live_code import watch_step
from game.replay.playback import Playback
from game.replay.prediction import Prediction
from game.replay.snapshots import restore, snapshot
from game.replay.timeline import Timeline
from game.scenes import all_scenes
from game.sim.motion import motion_of
from game.sim.setup import Setup
from game.student.watchdog import time_limit

SCENES = list(all_scenes().values())
SETUPS = [Setup(scene) for scene in (*SCENES, Boss)]
SETUPS += [find_setup("playground")]
SETUPS += [Setup(s, {**bug.preset, "bug": bug.name}) for s in SCENES for bug in s.bugs]
every_setup = pytest.mark.parametrize(
    "setup", SETUPS, ids=lambda s: f"{s.scene.__name__}-{s.values.get('bug', 'none')}"
)
every_scene = pytest.mark.parametrize("scene", SCENES)


def busy_hands(frames, seed=1):
    chance = random.Random(seed)
    for frame in range(frames):
        if frame % 15 == 0:
            pointer = CVector(chance.uniform(0, 600), chance.uniform(0, 300))
            steer = CVector(chance.randint(-1, 1), chance.randint(-1, 1)).normalized()
        yield Inputs(pointer, pointer if frame % 41 == 40 else None, steer, frame % 23 == 22)


def played(scene, inputs):
    for one in inputs:
        scene.advance(one)
    return scene


def everything(value, seen=None):
    """All the state that can be reached, in a form that compares by value."""
    seen = {} if seen is None else seen
    if isinstance(value, dict):
        return {
            repr(everything(key, seen)): everything(part, seen)
            for key, part in value.items()
            if key not in ("_lost_time", "long_pauses")  # they only say how long it has taken
        }
    if isinstance(value, set | frozenset):
        return sorted(repr(everything(part, dict(seen))) for part in value)
    if isinstance(value, list | tuple):
        return [everything(part, seen) for part in value]
    if isinstance(value, random.Random):
        return value.getstate()
    if hasattr(value, "tobytes"):
        return value.tobytes()
    if dataclasses.is_dataclass(value) or not hasattr(value, "__dict__"):
        return repr(value)
    if id(value) in seen:
        return seen[id(value)]
    seen[id(value)] = len(seen)
    if isinstance(value, Tables):
        return everything(value.__getstate__(), seen)  # without the engine's scratch paper
    return everything(object.__getstate__(value), seen)  # its slots too


def draw(playback):
    screen = Screen(pygame.Surface((480, 300)))
    WorldView(playback).draw(screen, screen.rect)
    playback.scene.caption()


@every_setup
def test_the_same_inputs_give_the_same_state(setup):
    first, second = (played(setup.build(), busy_hands(150)) for _run in range(2))
    assert everything(first) == everything(second)
    assert everything(first) != everything(setup.build())


@every_setup
def test_a_restored_snapshot_continues_identically(setup):
    scene = played(setup.build(), busy_hands(50))
    copy = restore(snapshot(scene))
    assert everything(played(copy, busy_hands(80, 2))) == everything(
        played(scene, busy_hands(80, 2))
    )


@every_setup
def test_drawing_and_measuring_change_nothing(setup):
    playback = Playback(dataclasses.replace(setup, show=("arrows", "trails", "strobe")))
    for frame, inputs in enumerate(busy_hands(90)):
        if frame % 30 == 0:
            draw(playback)
        playback.timeline.step(inputs)
    assert everything(playback.scene) == everything(played(setup.build(), busy_hands(90)))


@every_setup
def test_rewind_then_replay_is_exact(setup):
    timeline, states = Timeline(setup), {}
    live = [(name, c) for name, c in timeline.scene.list_constants().items() if not c.starting]
    for inputs in busy_hands(130):
        timeline.step(inputs)
        for name, constant in live[:1] if timeline.frame == 45 else ():
            timeline.apply(Tweak(name, constant.nudged(constant.default, 1)))
        if timeline.frame in (1, 44, 45, 59, 60, 130):
            states[timeline.frame] = everything(timeline.scene)
    for frame in (59, 1, 45, 60, 44):
        timeline.seek(frame)
        timeline.catch_up()
        assert everything(timeline.scene) == states[frame]
    while timeline.frame < 130:
        timeline.step(Inputs())
    assert everything(timeline.scene) == states[130]


@every_setup
def test_with_inputs_held_the_prediction_is_what_happens(setup):
    playback, prediction = Playback(setup), Prediction()
    held = Inputs(CVector(200, 90), steer=CVector(1, 0))
    for _frame in range(5):
        playback.timeline.step(held)
    name = playback.chosen
    prediction.update(playback.timeline, name, held)
    assert prediction.path or playback.scene.is_over() or not playback.scene.objects
    for frame, motion in prediction.path.items():
        playback.timeline.step(held)
        assert (frame, motion) == (
            playback.scene.frame,
            motion_of(playback.scene.objects[name], playback.scene.units),
        )


@pytest.mark.parametrize("scene", [*SCENES, Boss])
def test_each_constant_at_its_limits_neither_raises_nor_hangs(scene):
    for name, constant in scene().list_constants().items():
        limits = constant.choices or ([True, False] if constant.is_switch else constant.limits)
        is_crossed = constant.is_number and constant.limits[0] < 0 < constant.limits[1]
        for value in map(constant.parse, [*limits, *[0] * is_crossed]):
            with time_limit(30):
                playback = Playback(Setup(scene, {name: value}, show=("arrows", "trails")))
                for inputs in [Inputs()] * 8 + list(busy_hands(25)):
                    playback.timeline.step(inputs)
                draw(playback)
            state = json.loads(state_json("", playback.scene), parse_constant=pytest.fail)
            assert state["constants"].get(name, value) == value


@every_scene
def test_any_object_can_be_thrown_hard(scene):
    for name in scene().objects:
        playback = Playback(Setup(scene))
        playback.timeline.step(Inputs())
        playback.timeline.apply(Move(name, CVector(-900, -900), CVector(4e3, -4e3)))
        with time_limit(30):
            for _frame in range(30):
                playback.timeline.step(Inputs())
            draw(playback)
        assert playback.scene.frame == 31


@every_scene
def test_a_scene_explains_itself(scene):
    about = scene.about
    assert about.title and about.summary and about.idea and about.equations
    assert len(about.exercises) == 3
    for preset in Playback(Setup(scene)).presets():
        assert Setup(scene).with_typed(preset.values.items()).values == preset.values
    for bug in scene.bugs:
        assert all(bug.lines()), "both the right line and the wrong one are shown"


@every_scene
def test_the_code_view_finds_what_moves_the_chosen_object(scene):
    playback = Playback(Setup(scene))
    listings = watch_step(playback.scene, Inputs(), playback.chosen)
    has_values = any(values for listing in listings for values in listing.values.values())
    assert has_values if playback.scene.objects else not listings
