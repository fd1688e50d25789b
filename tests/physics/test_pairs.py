"""Whatever takes a vector takes a tuple, a list or one of pygame's vectors, and does the same."""

import pygame
import pytest

import game
from game import CBody, CBody3D, CBox, CCannonball, CCruiser, CNave, CProjectile, CVector, CVector3


def after_a_frame(mover, method="", *arguments):
    if method:
        getattr(mover, method)(*arguments)
    mover.update()
    return mover.getXY(), mover.getVelXY(), mover.mZ


def pushed_by(push):
    kind = type("Pushed", (CBody,), {"accelerationAt": lambda self, position, velocity: push})
    return after_a_frame(kind(), "setDrag", 0.1)


def burst_at(at):
    scene = game.Scene()
    scene.burst(at)
    return scene.bursts


def curve(v):
    return [v(0, 300), v(320, 0), v(640, 300)]


CALLS = {
    "point_on_circle": lambda v: game.point_on_circle(v(320, 180), 50, 0),
    "bezier_point": lambda v: game.bezier_point(curve(v), 0.25),
    "bezier_construction": lambda v: game.bezier_construction(curve(v), 0.25),
    "bezier_path": lambda v: game.bezier_path(curve(v), 4),
    "bezier_length": lambda v: game.bezier_length(curve(v)),
    "even_speed_t": lambda v: game.even_speed_t(curve(v), 0.25),
    "future_position": lambda v: game.future_position(v(1, 2), v(3, 4), v(5, 6), 2),
    "position_in_frames": lambda v: game.position_in_frames(v(1, 2), v(3, 4), v(5, 6), 2),
    "lob_velocity": lambda v: game.lob_velocity(v(1, 2), v(30, 4), v(0, 1), 20),
    "intercept": lambda v: game.intercept(v(0, 40), v(3, 0), v(0, 0), 5),
    "leap_velocity": lambda v: game.leap_velocity(v(0, 0, 0), v(300, 0, 100), 800),
    "swept_circle_hit": lambda v: game.swept_circle_hit(v(0, 0), v(100, 0), v(52, 0), 2),
    "dot and lerp": lambda v: (CVector(1, 2).dot(v(3, 4)), CVector(1, 2).lerp(v(3, 4), 0.5)),
    "on the left": lambda v: (v(5, 7) + CVector(1, 2), v(5, 7) - CVector(1, 2)),
    "on the left in 3D": lambda v: (v(5, 7, 1) + CVector3(1, 2, 3), v(5, 7, 1) - CVector3(1, 2, 3)),
    "box": lambda v: CBox(v(0, 0, 0), v(1, 2, 3)).at(v(1, 1, 1)).size(),
    "cannon": lambda v: after_a_frame(CCannonball(v(10, 20))),
    "reload": lambda v: after_a_frame(CProjectile(), "reload", v(1, 2)),
    "setXYZ": lambda v: after_a_frame(CBody3D(), "setXYZ", v(1, 2, 3)),
    "stateAfter": lambda v: CBody().stateAfter((v(1, 2), v(3, 4)), 1),
    "accelerationAt": lambda v: pushed_by(v(1, 2)),
    "burst": lambda v: burst_at(v(1, 2)),
}


def ours(*parts):
    return (CVector if len(parts) == 2 else CVector3)(*parts)


def pygames(*parts):
    return (pygame.Vector2 if len(parts) == 2 else pygame.Vector3)(*parts)


@pytest.mark.parametrize("spelling", [lambda *parts: parts, lambda *parts: list(parts), pygames])
@pytest.mark.parametrize("name", CALLS)
def test_any_pair_does_for_a_vector(name, spelling):
    assert CALLS[name](spelling) == CALLS[name](ours)


def test_a_point_on_a_circle_round_a_tuple():
    assert game.point_on_circle((320, 180), 50, 0) == (370, 180)


@pytest.mark.parametrize("kind", [CNave, CCruiser])
def test_a_ship_faces_its_way_until_it_is_given_a_heading(kind):
    ship = kind(CNave.TYPE_RED)
    ship.setVelXY(0, 30)
    ship.update()
    assert ship.getHeading() == pytest.approx(90, abs=1)
    ship.setHeading(20)
    for _frame in range(5):
        ship.update()
    assert ship.getHeading() == 20
