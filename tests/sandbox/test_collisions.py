import math
import pickle

import pytest

from game.sandbox import collisions
from game.sandbox.collisions import Collisions
from game.sandbox.drawing import pixel_of
from game.sandbox.strain import alarm_color, alarm_of
from tests.worlds import ball, block, disc, metres, motion, pixels, rule, run, wall

FLOOR = wall("floor", (-50, 0), (50, 0), restitution=0)


def watched(scene, frames):
    watcher, found = Collisions(), []
    for _look in range(frames):
        found += watcher.follow(run(scene, 1))
    return found


def width_of(scene):
    return pixel_of(scene.view()) * 640


@pytest.mark.parametrize("mass", [1e-3, 1, 5e4])
@pytest.mark.parametrize(("speed", "bounce"), [(1, 0), (2, 0), (2, 0.5)])
def test_its_strength_is_its_impulse_whatever_the_mass_and_it_is_where_they_met(
    mass, speed, bounce
):
    falling = disc("a", x=3, y=1, vx=0.5, vy=-speed, size=1, mass=mass, restitution=bounce)
    scene = metres(falling, wall("floor", (-4, 0), (8, 0)))
    (hit,) = watched(scene, 40)
    assert hit.strength == pytest.approx((1 + bounce) * speed / width_of(scene), rel=1e-3)
    assert hit.at == pytest.approx((3 + 0.5 * 0.5 / speed, 0), abs=1e-6)
    assert hit.normal == pytest.approx((0, 1))


def test_two_that_meet_in_pixels_make_one_collision():
    scene = pixels(ball("a", x=100, y=99, vx=4), ball("b", x=166, y=99))
    (hit,) = watched(scene, 24)
    assert hit.strength == pytest.approx(4 * 60 / 640) and hit.at == pytest.approx((154, 99))


def test_in_one_world_a_heavier_body_hits_harder():
    light, heavy = (block(n, x=x, y=y, vy=-1, mass=x) for n, x, y in (("a", 1, 0.6), ("b", 4, 0.8)))
    first, second = watched(metres(light, heavy, wall("w", (-1, 0), (7, 0), restitution=0)), 30)
    assert second.strength == pytest.approx(4 * first.strength, rel=1e-3)


@pytest.mark.parametrize(
    "parts",
    [
        [block("a", y=0.5, mass=1000), block("b", y=1.5), FLOOR],
        [block("a", y=0.5, vx=9, friction=1), FLOOR],
        [disc("a", y=0.5, vx=5, spin=-10, friction=1), FLOOR],
        [ball("a", rule("rope", (0, 3), length=2), y=3)],
        [ball("a", rule("spring", (0, 3), stiffness=900), y=1)],
    ],
    ids=["resting", "sliding", "rolling", "a rope's tug", "a spring"],
)
def test_what_strikes_nothing_is_silent(parts):
    assert watched(metres(*parts, gravity=9.8), 50) == []


def test_a_crowd_is_heard_but_only_a_few_of_it_are_asked(monkeypatch, quickly):
    asked, strike_of = [], collisions._strike_of
    monkeypatch.setattr(
        collisions, "_strike_of", lambda *a: asked.append(a[0].frame) or strike_of(*a)
    )
    boxes = [
        block(f"b{n}", x=n % 10 * 1.0, y=1 + n // 10 * 1.0, vy=-9, restitution=0) for n in range(80)
    ]
    found = watched(metres(*boxes, FLOOR, gravity=9.8), 8)
    assert 0 < len(found) <= 8 * collisions.MOST_AT_ONCE and max(map(asked.count, asked)) <= 6


def test_watching_changes_nothing_and_going_back_forgets():
    def shelf():
        hung = block("a", rule("rope", (0, 5), breaks_at=15), y=2, vx=1)
        return metres(hung, disc("b", x=-2, y=2, vx=9), FLOOR, gravity=9.8)

    scene, watcher = shelf(), Collisions()
    for _frame in range(20):
        before = pickle.dumps(run(scene, 1))
        watcher.follow(scene)
        for job in scene.running.jobs.joints.values():
            alarm_of(scene.running, job)
        assert pickle.dumps(scene) == before
    assert watcher.recent and motion(scene, "a") == motion(run(shelf(), 20), "a")
    assert watcher.follow(run(shelf(), 15)) == watcher.recent == []


@pytest.mark.parametrize("joint", ["rope", "rod", "hinge", "weld"])
@pytest.mark.parametrize(("share", "alarm"), [(0.4, 0), (0.7, 0.4), (0.99, 1)])
def test_a_joint_reddens_with_the_weight_that_it_bears(joint, share, alarm):
    hung = block("a", rule(joint, "beam", breaks_at=2 * 9.8 / share), y=2, mass=2)
    scene = run(metres(hung, block("beam", y=4, fixed=True), gravity=9.8), 3)
    (job,) = scene.running.jobs.joints.values()
    assert alarm_of(scene.running, job) == alarm
    assert math.dist(alarm_color(1), (255, 0, 0)) < math.dist(alarm_color(0.4), (255, 0, 0))


def test_a_joint_that_breaks_snaps_where_it_was():
    scene = run(metres(block("a", rule("hinge", at_x=0.5, breaks_at=1), y=2), gravity=9.8), 2)
    (burst,) = scene.bursts
    assert burst.sound == "snap" and burst.at == pytest.approx((0.5, 2), abs=0.01)
