"""The engine's own mathematics, against the standard library and against doing it the slow way."""

import math
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game import CVector
from game.engine import biarcs, outlines
from game.engine.pairs import boxes_overlap
from game.engine.trigonometry import angle_of, cos_sin
from game.text.parsing import UserError
from tests.engine.truth import arc
from tests.worlds import ball, block, body, disc, metres, pixels, read, rule, run, wall, world


def test_sines_and_angles_agree_with_the_systems():
    @given(st.floats(-50, 50))
    def check(angle):
        assert cos_sin(angle) == approx((math.cos(angle), math.sin(angle)), abs=1e-14)
        x, y = 3 * math.cos(angle), 3 * math.sin(angle)
        assert angle_of(x, y) == approx(math.atan2(y, x), abs=1e-14)

    check()


@pytest.mark.parametrize("seed", range(5))
def test_a_concave_outline_is_cut_into_convex_parts_that_cover_it(seed):
    dice = Random(seed)
    radii = [dice.uniform(0.2, 1) for _corner in range(64)]
    outline = outlines.polygon(tuple(CVector.fromAngle(-n * 5.625, r) for n, r in enumerate(radii)))
    assert sum(map(outlines.twice_area, outline.parts)) == approx(2 * outline.area)
    assert outlines.centroid(outline.corners) == approx((0, 0), abs=1e-12)
    for part in outline.parts:
        assert all(outlines.twice_area([*part, *part][n : n + 3]) > 0 for n in range(len(part)))


def test_a_smooth_wall_has_no_corner_and_keeps_to_circles_and_lines():
    points = ((-9, -2), (-5, -2), (-2, -2), *arc(0, 0, 2, -90, 60, 5), (-3, 4), (-4, 9))
    stretches = biarcs.smooth(points)
    for one, other in pairwise(stretches):
        assert one.end == other.start
        assert biarcs.tangents_of(one)[1] == approx(biarcs.tangents_of(other)[0], abs=1e-4)
    assert set(points) <= {end for stretch in stretches for end in stretch[:2]}
    on_the_circle = [s for s in stretches if s.start[0] > -1e-9 and s.end[0] > 0.99]
    assert [s.curvature for s in stretches[:3]] == [0, 0, 0]
    assert [s.curvature for s in on_the_circle] == approx([0.5] * len(on_the_circle))


def test_the_broad_phase_finds_every_pair_of_boxes_that_overlap():
    dice = Random(1)
    sizes = [dice.choice([0.2, 0.5, 0.5, 30]) for _body in range(150)]
    bodies = [
        ball(f"b{n}", x=dice.uniform(0, 40), y=dice.uniform(-300, 300), size=size)
        for n, size in enumerate(sizes)
    ]
    engine = metres(*bodies).running.space.world
    pairs = (engine.pairs[n] for n in range(1, engine.counts.pairs))
    expected = combinations(range(engine.counts.shapes), 2)
    assert {(pair.first, pair.second) for pair in pairs if pair.first >= 0} == {
        (a, b) for a, b in expected if boxes_overlap(engine.shapes[a], engine.shapes[b])
    }


def test_each_boid_sees_all_that_are_within_its_range():
    dice = Random(2)
    places = [CVector(dice.uniform(0, 90), dice.uniform(0, 90)) for _boid in range(150)]
    flock = rule("flock", "bird", alignment=0, separation=0)
    birds = (body(f"b{n}", flock, tags=["bird"], x=x, y=y) for n, (x, y) in enumerate(places))
    near = [place - places[0] for place in places[1:] if math.dist(place, places[0]) < 40]
    assert read(pixels(*birds), "b0.ax", "b0.ay") == approx(sum(near, CVector()) / len(near) / 400)


@pytest.mark.parametrize(
    "push",
    [
        rule("spring", "b", stiffness=7, length=1, damping=2, at_x=0.3, to_y=0.4),
        rule("attract", "b"),
        rule("drag", linear=1, quadratic=2, wind_y=3),
        rule("force", fx=2, fy=1, at_y=0.2, turns=True),
    ],
)
def test_a_rules_own_lines_give_what_the_engine_does(push):
    scene = run(metres(block("a", push, vx=1, spin=2, mass=3), disc("b", x=4, y=2, spin=-1)), 9)
    a, b = scene.objects["a"], scene.objects["b"]
    assert a.getAccelXY() == approx(a.rules[0].push(a, b, scene.running.world))


def test_closing_up_the_tables_after_bodies_have_gone_changes_nothing():
    def swing(*others):
        hung = block("a", rule("hinge", at_x=-0.5), y=3), block("b", rule("rope", "a"), y=0.5, x=2)
        floor = wall("w", (-9, 0), (9, 0), friction=0.2)
        scene = run(metres(*others, *hung, floor, gravity=9.8), 10)
        for plan in others:
            scene.objects[plan.name].die()
        return run(scene, 30)

    gone = [ball(f"s{n}", rule("drag", linear=1), x=50 + 2 * n, y=-5) for n in range(40)]
    tidied, alone = swing(*gone), swing()
    assert tidied.running.space.world.counts.bodies == 3
    assert read(tidied, "a.turned", "b.x", "b.spin") == read(alone, "a.turned", "b.x", "b.spin")


def polygon(*points):
    return body("a", shape="polygon", points=points)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ([polygon((0, 0), (1, 1), (1, 0), (0, 1))], "crosses itself"),
        ([polygon((0, 0), (1, 1))], "3 to 64"),
        ([polygon(*arc(0, 0, 1, 0, 350, 65))], "3 to 64"),
        ([polygon((0, 0), (1, 0), (2, 1e-12))], "no area"),
        ([block("a", width=0)], "width"),
        ([block("a", size=2)], 'shape = "disc"'),
        ([body("a", spin=2)], 'shape = "box"'),
        ([block("a", rule("hinge", "a"))], "its own target"),
        ([block("a", rule("hinge", min_angle=9, max_angle=1))], "least angle"),
        ([block("a", rule("weld", (0, 0)))], "name of a body"),
        ([body("a", rule("torque"))], "with a shape"),
        ([body("a", rule("rope", (0, 0), over=["b"])), block("b")], "not round"),
        ([body("a", rule("rope", (0, 0), over=["c"])), disc("b")], "no body"),
        ([body("a", rule("rail", "b")), disc("b")], "no wall"),
        ([body("a", rule("formula", fx="2 * tiem"))], "time"),
    ],
)
def test_what_makes_no_sense_is_refused_with_the_body_and_the_cause(parts, words):
    with pytest.raises(UserError) as refusal:
        world("metres", *parts)
    assert "“a”" in str(refusal.value) and words in str(refusal.value)
