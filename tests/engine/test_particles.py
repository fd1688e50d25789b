"""Worlds in metres against closed forms."""

import math
from math import cos, pi, radians, sin, sqrt

import pytest
from pytest import approx

from tests.worlds import ball, body, measure, metres, motion, read, rule, run, touch, wall

G = 9.8
GROUND = wall("ground", (-500, 0), (500, 0))


def exactly(value):
    return approx(value, rel=1e-7, abs=1e-8)


def test_a_thrown_ball_lands_and_bounces_where_the_board_says():
    scene = metres(
        ball("ball", rule("launch", speed=6, angle=0), y=5.5, restitution=0.8),
        GROUND,
        measure("first", "ball.x", "ball touches ground"),
        measure("speed", "ball.vy", "ball touches ground"),
        measure("second", "time", "ball touches ground", nth=2),
        measure("peak", "ball.y", "ball.vy = 0 and ball.y > 1"),
        gravity=G,
    )
    fall = sqrt(10 / G)
    assert read(scene, "first", "ball.vx", "ball.ay") == (None, 6, -G)
    assert read(run(scene, 180), "first", "speed", "second", "peak") == exactly(
        (6 * fall, -G * fall, 2.6 * fall, 0.5 + 5 * 0.64)
    )
    assert motion(run(scene, 500), "ball")[1::2] == (exactly(0.5), 0)


def test_a_shot_from_the_ground_does_not_count_its_start():
    scene = metres(
        body("shot", rule("launch", speed=20, angle=30)),
        measure("range", "shot.x", "shot.y = 0"),
        measure("height", "shot.y", "shot.y = 0"),
        measure("apex", "shot.y", "shot.vy = 0"),
        gravity=G,
    )
    assert read(run(scene, 130), "range", "apex") == exactly((400 * sin(pi / 3) / G, 50 / G))
    assert read(scene, "height") == 0


@pytest.mark.parametrize(
    ("restitution", "first", "second"), [(1, (1, -1), (1, 1)), (0, (1.5, -0.5), (0.5, 0.5))]
)
def test_a_glancing_blow(restitution, first, second):
    scene = metres(ball("a", vx=2, restitution=restitution), ball("b", x=2, y=sqrt(0.5)))
    run(scene, 90)
    assert (*motion(scene, "a")[2:], *motion(scene, "b")[2:]) == exactly((*first, *second))


@pytest.mark.parametrize("speed", [1e-5, 3, 1e5])
@pytest.mark.parametrize("e", [1, 0.4])
def test_a_head_on_collision_at_any_speed(speed, e):
    scene = metres(ball("a", vx=speed, mass=2, restitution=e), ball("b", x=1 + speed / 7, mass=5))
    assert read(run(scene, 20), "a.vx", "b.vx") == approx(
        (speed * (2 - 5 * e) / 7, speed * 2 * (1 + e) / 7), rel=1e-9
    )


def test_blocks_count_the_digits_of_pi():
    scene = metres(
        ball("small", x=2),
        ball("large", x=4, vx=-1, mass=100),
        wall("end", (0, -5), (0, 5)),
        touch("small", "large", points=1),
        touch("small", "end", points=1),
    )
    assert run(scene, 900).score == 31


@pytest.mark.parametrize("gravity", [0, G])
def test_newtons_cradle_passes_the_blow_on(gravity):
    row = [ball(f"b{n}", x=n, y=0.5) for n in range(1, 5)]
    scene = run(metres(ball("b0", x=-0.5, y=0.5, vx=1), *row, GROUND, gravity=gravity), 60)
    assert read(scene, *(f"b{n}.vx" for n in range(5))) == exactly((0, 0, 0, 0, 1))
    assert read(scene, "b4.x") == exactly(4.5)


def test_a_ball_dropped_on_a_joint_bounces_once_straight_up():
    floors = wall("a", (-5, 0), (0, 0), tags=["floor"]), wall("b", (0, 0), (5, 0), tags=["floor"])
    scene = metres(ball("ball", y=5.4, restitution=0.5), *floors, gravity=G)
    assert motion(run(scene, 75), "ball") == exactly((0, 0.5 + 4.9 / 4 - 4.9 / 16, 0, 2.45))


def test_a_slider_feels_the_rough_floor_and_not_the_joint():
    scene = metres(
        ball("puck", x=-2.03, y=0.5, vx=4),
        wall("smooth", (-5, 0), (0, 0)),
        wall("rough", (0, 0), (9, 0), friction=0.3),
        measure("stops", "time", "puck.speed = 0"),
        gravity=G,
    )
    assert read(run(scene, 150), "puck.x", "puck.y", "stops") == exactly(
        (16 / (0.6 * G), 0.5, 2.03 / 4 + 4 / (0.3 * G))
    )
    assert read(scene, "puck.speed") == 0


def on_a_slope(degrees, friction, speed=0, *parts):
    c, s = cos(radians(degrees)), sin(radians(degrees))
    start = {"x": -s / 2, "y": c / 2, "vx": speed * c, "vy": speed * s}
    slope = wall("slope", (-50 * c, -50 * s), (50 * c, 50 * s), friction=friction)
    return metres(ball("block", look="block", mass=3, **start), slope, *parts, gravity=G)


def test_a_block_slides_down_a_rough_slope():
    scene = run(on_a_slope(30, 0.2, 0, measure("way", "block.travelled")), 120)
    accel = G * (0.5 - 0.2 * cos(pi / 6))
    assert read(scene, "way", "block.speed") == exactly((2 * accel, 2 * accel))
    assert scene.objects["block"].getHeading() == exactly(30)
    forces = {force.label: force.vector.length() for force in scene.list_forces("block")}
    normal = 3 * G * cos(pi / 6)
    assert forces == exactly({"Gravity": 3 * G, "Normal force": normal, "Friction": 0.2 * normal})


def test_friction_holds_a_block_exactly_still():
    scene = on_a_slope(30, 0.58)
    start = motion(scene, "block")
    assert motion(run(scene, 100), "block") == start


@pytest.mark.parametrize("friction", [0, 0.2])
def test_a_block_sent_up_a_slope_turns_and_comes_back(friction):
    top = measure("top", "block.travelled", "block.speed = 0")
    back = measure("back", "block.speed", "block.x = -0.25")
    up, down = (G * (0.5 + sign * friction * cos(pi / 6)) for sign in (1, -1))
    scene = run(on_a_slope(30, friction, 5, top, back), 150)
    assert read(scene, "top", "back") == exactly((12.5 / up, sqrt(25 * down / up)))


def test_a_block_leaves_a_table_and_flies():
    scene = metres(
        ball("block", x=-1, y=1.05, vx=3, size=0.1, restitution=0),
        wall("table", (-2, 1), (0, 1), (0, 0)),
        GROUND,
        measure("range", "block.x", "block touches ground"),
        gravity=G,
    )
    assert read(run(scene, 60), "range") == exactly(3 * sqrt(2 / G))


def test_a_bead_leaves_a_dome_two_thirds_of_the_way_up():
    scene = metres(
        ball("dome", fixed=True, size=3.8),
        ball("bead", y=2, vx=0.05, size=0.2, restitution=0),
        measure("height", "bead.y", "not bead touches dome"),
        gravity=G,
    )
    assert read(run(scene, 200), "height") == approx((4 + 0.0025 / G) / 3, rel=2e-3)


@pytest.mark.parametrize("link", ["rod", "rope"])
def test_towed_blocks_share_one_acceleration(link):
    scene = metres(
        ball("front", rule("force", fx=60), rule(link, "back"), x=3, y=0.5, mass=2),
        ball("back", y=0.5, mass=8),
        wall("floor", (-5, 0), (50, 0), friction=0.25),
        gravity=G,
    )
    accel = 6 - 0.25 * G
    assert read(run(scene, 120), "back.x", "front.x", "back.ax") == exactly(
        (2 * accel, 3 + 2 * accel, accel)
    )
    assert {f.label: f.vector.x for f in scene.list_forces("back")}["Tension"] == exactly(48)


def test_one_block_pushes_another():
    scene = metres(ball("a", rule("force", fx=12), mass=1), ball("b", x=1, mass=3))
    assert read(run(scene, 60), "a.x", "b.x", "b.vx") == exactly((1.5, 2.5, 3))


@pytest.mark.parametrize(("stiffness", "mass"), [(4, 1), (5000, 0.02)])
def test_a_spring_keeps_its_period_and_its_energy(stiffness, mass):
    scene = metres(
        body("bob", rule("spring", (0, 0), stiffness=stiffness, length=1), x=1.3, mass=mass),
        measure("half", "time", "bob.vx = 0"),
        measure("fastest", "bob.speed", "bob.x = 1"),
    )
    omega = sqrt(stiffness / mass)
    assert read(run(scene, 100 if omega < 9 else 5), "half", "fastest", "energy") == approx(
        (pi / omega, 0.3 * omega, stiffness * 0.045), rel=1e-5
    )


def test_a_spring_pulls_both_ends():
    scene = metres(
        body("a", rule("spring", "b", stiffness=12, length=2), mass=1),
        body("b", x=3, mass=3),
        measure("half", "time", "a.vx = 0"),
    )
    assert read(run(scene, 60), "half", "momentum_x") == approx((pi / 4, 0), abs=1e-6)


def test_an_overdamped_spring_creeps_home():
    scene = metres(body("bob", rule("spring", (0, 0), stiffness=100, damping=200), x=1))
    slow, fast = -100 + sqrt(9900), -100 - sqrt(9900)
    assert read(run(scene, 60), "bob.x") == approx(math.exp(slow) * fast / (fast - slow), rel=1e-6)


def test_dry_friction_takes_the_same_from_each_swing_and_then_holds():
    scene = metres(
        ball("block", rule("spring", (-5, 0.5), stiffness=20, length=5), x=1, y=0.5),
        wall("floor", (-9, 0), (9, 0), friction=0.3),
        measure("turn", "block.x", "block.vx = 0"),
        gravity=G,
    )
    lost = 2 * 0.3 * G / 20
    assert read(run(scene, 200), "turn", "block.x") == approx((lost - 1, 3 * lost - 1), abs=1e-5)
    assert motion(scene, "block")[2:] == (0, 0)


@pytest.mark.parametrize(("degrees", "metres_long"), [(5, 1), (60, 1), (170, 1), (60, 0.02)])
def test_a_pendulum_has_the_period_of_its_elliptic_integral(degrees, metres_long):
    a, b = 1, cos(radians(degrees / 2))
    for _mean in range(9):
        a, b = (a + b) / 2, sqrt(a * b)
    x, y = metres_long * sin(radians(degrees)), -metres_long * cos(radians(degrees))
    scene = metres(
        body("bob", rule("rod", (0, 0)), x=x, y=y),
        measure("quarter", "time", "bob.x = 0"),
        measure("period", "time", "bob.speed = 0", nth=2),
        measure("pull", "bob.ay", "bob.x = 0"),
        gravity=G,
    )
    period = 2 * pi * sqrt(metres_long / G) / a
    run(scene, round(period * 62) + 1)
    assert read(scene, "4 * quarter", "period") == approx((period, period), rel=2e-4)
    assert read(scene, "pull") == approx(2 * G * (1 - cos(radians(degrees))), rel=1e-3)


def test_a_pendulum_still_swings_as_high_after_a_minute():
    scene = metres(body("bob", rule("rod", (0, 0)), x=sin(pi / 3), y=-0.5), gravity=G, speedup=240)
    assert read(run(scene, 15), "energy") == approx(-G / 2, abs=0.015)  # a tenth of a degree


def test_a_rope_snaps_taut_without_a_bounce_and_never_pushes():
    scene = metres(body("bob", rule("rope", (0, 0), length=2), y=-1, vy=3), gravity=G)
    assert read(run(scene, 20), "bob.y") == exactly(-1 + 1 - G / 18)
    assert motion(run(scene, 60), "bob") == exactly((0, -2, 0, 0))


@pytest.mark.parametrize("load", [10, 100])
def test_a_rope_of_ten_links_keeps_its_length(load):
    links = [
        body(f"k{n}", rule("rope", f"k{n - 1}"), x=n * 0.3, mass=load if n == 10 else 1)
        for n in range(1, 11)
    ]
    scene = metres(body("k0", fixed=True), *links, gravity=G)
    for _frame in range(75):
        lengths = read(run(scene, 1), *(f"distance(k{n}, k{n + 1})" for n in range(10)))
        assert sum(lengths) < 3.003 and read(scene, "energy") < 0.01 * load


def test_a_ballistic_pendulum():
    scene = metres(
        ball("bullet", rule("fall", gravity=-G), x=-2, vx=400, mass=0.01, size=0.02),
        ball("block", rule("rope", (0, 2)), mass=2, size=0.2),
        touch("bullet", "block", "stick"),
        measure("shared", "block.vx", "block.vx > 0"),
        measure("height", "block.y", "block.vx < 0"),
        gravity=G,
    )
    speed = 4 / 2.01
    assert read(run(scene, 60), "shared") == exactly(speed)
    assert read(scene, "height") == approx(2.01 * speed**2 / (4 * G), rel=2e-4)
    assert read(scene, "distance(bullet, block)") == approx(0.11)


def test_a_slanting_blow_on_a_pendulum_keeps_the_energy():
    scene = metres(ball("bob", rule("rod", (0, 3))), ball("shot", x=-2, y=0.5, vx=4))
    assert read(run(scene, 40), "energy") == approx(8, rel=1e-5)
    assert read(scene, "bob.speed") > 1


@pytest.mark.parametrize("eccentricity", [0, 0.6, 0.98])
def test_an_orbit_closes_however_near_it_passes(eccentricity):
    mu, axis = 6.674e-11 * 5.97e24, 7e6 / (1 - eccentricity)
    pull = rule("attract", "earth", strength=6.674e-11)
    far, period = axis * (1 + eccentricity), 2 * pi * sqrt(axis**3 / mu)
    scene = metres(
        body("earth", mass=5.97e24, fixed=True),
        body("moon", pull, x=far, vy=sqrt(mu * (2 / far - 1 / axis))),
        measure("near", "distance(moon, earth)", "moon.y = 0"),
        measure("period", "time", "moon.y = 0", nth=2),
        speedup=period,
    )
    assert read(run(scene, 61), "near", "period", "energy") == approx(
        (7e6, period, -mu / 2 / axis), rel=5e-5
    )
    assert scene.view().max_x > far > scene.view().max_x / 2


def test_two_stars_go_round_each_other():
    pull = rule("attract", "star", strength=1)
    scene = metres(
        body("a", pull, tags=["star"], x=-1, vy=-1.5 / 1.5, mass=6),
        body("b", pull, tags=["star"], x=1, vy=1, mass=6),
    )
    energy = read(scene, "energy")
    assert energy == 6 - 18
    assert read(run(scene, 200), "energy", "momentum_y") == approx((energy, 0), abs=1e-5)


@pytest.mark.parametrize("x", [0, 3])
def test_a_body_on_or_through_a_planets_centre_stays_finite(x):
    scene = metres(body("sun", mass=9, fixed=True), body("rock", rule("attract", "sun"), x=x))
    assert abs(read(run(scene, 50), "rock.x")) <= x * 1.1


def test_falling_through_air():
    scene = metres(
        body("feather", rule("drag", linear=3), mass=2),
        body("stone", rule("drag", quadratic=0.2), mass=2),
        gravity=G,
    )
    limit = sqrt(2 * G / 0.2)
    assert read(run(scene, 120), "feather.vy", "stone.vy") == approx(
        (-2 * G / 3 * (1 - math.exp(-3)), -limit * math.tanh(2 * G / limit)), rel=1e-6
    )


def test_a_driver_reacts_and_then_brakes_to_exactly_zero():
    scene = metres(
        body("car", rule("brake", deceleration=7, only_while="time > 0.755"), vx=30),
        measure("stops", "time", "car.vx = 0"),
    )
    assert read(run(scene, 330), "car.x", "stops") == exactly((22.65 + 900 / 14, 0.755 + 30 / 7))
    assert read(scene, "car.vx") == 0


@pytest.mark.parametrize(("push", "x"), [(1.9, 0), (5, 1.5)])
def test_at_rest_a_brake_cancels_what_it_can(push, x):
    scene = metres(body("car", rule("brake", deceleration=2), rule("accelerate", ax=push)))
    assert read(run(scene, 60), "car.x") == exactly(x)


def test_a_police_car_catches_up_after_reaching_its_top_speed():
    scene = metres(
        body("police", rule("accelerate", ax=3.1, only_while="police.vx < 40")),
        body("thief", vx=30),
        measure("caught", "time", "police.x = thief.x"),
        speedup=20,
    )
    assert read(run(scene, 100), "caught", "police.vx") == exactly((80 / 3.1, 40))


def test_a_runner_only_just_reaches_the_bus():
    scene = metres(
        body("runner", vx=6.1),
        body("bus", rule("accelerate", ax=1), x=6.1**2 / 2),
        measure("reached", "time", "runner.x = bus.x"),
        speedup=7,
    )
    assert read(run(scene, 70), "reached") == approx(6.1, rel=1e-5)


def test_four_bugs_meet_in_the_middle():
    corners = [(0, 0), (10, 0), (10, 10), (0, 10)]
    bugs = [
        body(f"b{n}", rule("walk", f"b{(n + 1) % 4}", speed=2), x=x, y=y)
        for n, (x, y) in enumerate(corners)
    ]
    scene = run(metres(*bugs, measure("met", "time", "distance(b0, b1) < 1")), 300)
    assert read(scene, "met") == approx(4.5, rel=0.01)
    assert read(scene, "b0.x + b2.x", "b1.y + b3.y") == exactly((10, 10))


def test_drops_fall_at_their_own_times():
    scene = metres(
        body("tap", rule("emit", what="drop", every=0.213, speed=0), fixed=True),
        body("drop", template=True),
        gravity=G,
    )
    assert read(run(scene, 30), "count(drop)", "drop_3.y") == exactly((3, -G * 0.074**2 / 2))
