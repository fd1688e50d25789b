"""Hinges, welds, sliders, rails, pulleys and smooth walls, against closed forms."""

from math import cos, cosh, degrees, hypot, pi, radians, sin, sqrt

import pytest
from pytest import approx

from tests.engine.truth import GROUND, G, arc, exactly, integrate, nearly
from tests.worlds import (
    ball,
    block,
    body,
    disc,
    measure,
    metres,
    motion,
    plate,
    read,
    rule,
    run,
    touch,
    wall,
)


def plank(*rules, **values):
    return block("plank", *rules, **{"width": 2, "height": 0.1} | values)


def test_a_hinged_plank_swings_down():
    scene = metres(
        plank(rule("hinge", at_x=-1), x=1, y=3),
        measure("fastest", "plank.spin", "plank.x = 0"),
        measure("pull", "plank.hinge.force", "plank.x = 0"),
        gravity=G,
    )
    inertia = 1 + 4.01 / 12
    assert read(scene, "plank.hinge.force") == exactly(G * (1 - 1 / inertia))
    assert read(run(scene, 60), "fastest", "pull") == exactly(
        (-sqrt(2 * G / inertia), G + 2 * G / inertia)
    )


@pytest.mark.parametrize("k", [0.5, 1])
def test_a_disc_hung_by_its_rim_has_the_period_of_a_physical_pendulum(k):
    hung = disc("a", rule("hinge", at_y=0.5), spin=0.002, inertia_factor=k)
    scene = run(metres(hung, measure("period", "time", "a.turned = 0", nth=2), gravity=G), 150)
    assert read(scene, "period") == approx(2 * pi * sqrt(0.5 * (1 + k) / G), rel=1e-6)


def test_a_double_pendulum_follows_lagranges_equations():
    def rates(_time, state):
        a, b, wa, wb = state
        below = 3 - cos(2 * (a - b))
        first = -3 * G * sin(a) - G * sin(a - 2 * b) - 2 * sin(a - b) * (wb**2 + wa**2 * cos(a - b))
        second = 2 * sin(a - b) * (2 * wa**2 + 2 * G * cos(a) + wb**2 * cos(a - b))
        return wa, wb, first / below, second / below

    scene = metres(body("a", rule("rod", (0, 0)), x=1), body("b", rule("rod", "a"), x=2), gravity=G)
    a, b, *_spins = integrate(rates, (pi / 2, pi / 2, 0, 0), 3)
    assert motion(run(scene, 180), "b")[:2] == approx((sin(a) + sin(b), -cos(a) - cos(b)), abs=1e-5)


@pytest.mark.parametrize(("x", "way"), [(0.5, 0), (0.51, -1), (0.49, 1)])
def test_a_seesaw_balances_by_moments(x, way):
    children = (
        block(name, x=at, y=0.15, width=0.2, height=0.2, mass=mass, friction=1)
        for name, at, mass in (("light", -0.75, 20), ("heavy", x, 30))
    )
    scene = run(metres(plank(rule("hinge"), mass=10), *children, gravity=G), 30)
    turned = read(scene, "plank.turned")
    assert (turned > 0.01) - (turned < -0.01) == way
    if not way:
        assert read(scene, "plank.hinge.force") == exactly(60 * G)


def test_a_beam_on_a_cable_carries_a_sign():
    cable = rule("rope", (0, 1.5), at_x=1)
    sign = body("sign", rule("rope", "plank", to_x=1), x=2, y=-1, mass=5)
    scene = run(metres(plank(rule("hinge", at_x=-1), cable, x=1, mass=8), sign, gravity=G), 30)
    tension = 9 * G / 0.6
    assert read(scene, "plank.rope.tension", "plank.hinge.force", "sign.rope.tension") == exactly(
        (tension, hypot(0.8 * tension, 4 * G), 5 * G)
    )
    forces = scene.list_forces("plank")
    assert sum((f.vector for f in forces[1:]), forces[0].vector) == exactly((0, 0))
    assert sum(f.at.x * f.vector.y - f.at.y * f.vector.x for f in forces) == exactly(0)


@pytest.mark.parametrize("post", [wall("post", (0, -1), (0, 3)), wall("post", (0, 3), (0, -1))])
def test_a_beam_hinged_flush_to_its_wall_gives_the_numbers_of_the_book(post):
    beam = plank(rule("hinge", at_x=-1), rule("rope", (0, 2), at_x=1), x=1, mass=10)
    scene = run(metres(post, beam, gravity=G), 30)
    assert read(scene, "plank.rope.tension", "plank.hinge.force") == exactly((5 * G * sqrt(2),) * 2)


def test_a_lid_hinged_at_its_corner_rests_on_the_floor():
    lid = plank(rule("hinge", at_x=-1, at_y=-0.05), x=1, y=0.05)
    assert read(run(metres(GROUND, lid, gravity=G), 30), "plank.turned") == approx(0, abs=1e-4)


def test_a_rod_that_pushes_has_a_negative_tension():
    scene = metres(body("a", rule("rod", (0, 0)), y=1, mass=2), gravity=G)
    assert read(run(scene, 5), "a.rod.tension") == exactly(-2 * G)


def test_a_bullet_sticks_in_a_hinged_rod():
    scene = metres(
        block("rod", rule("hinge", at_y=1), width=0.02, height=2, mass=3),
        ball("bullet", x=-1, y=-0.8, vx=300, mass=0.02, size=0.02),
        touch("bullet", "rod", "stick"),
    )
    inertia = 3 + 3 * 4.0004 / 12 + 0.02 * (1.8**2 + 0.02**2)
    assert read(run(scene, 20), "rod.spin") == exactly(6 * 1.8 / inertia)


def test_a_hinge_stops_at_its_limit():
    scene = metres(plank(rule("hinge", at_x=-1, min_angle=-30), x=1, heading=10), gravity=G)
    assert read(run(scene, 90), "plank.turned", "plank.spin") == exactly((-30, 0))


def test_a_motor_spins_a_wheel_up_at_its_torque_and_then_holds_its_speed():
    wheel = disc("a", rule("hinge", motor_speed=6, motor_torque=2), mass=4)
    scene = metres(wheel)
    assert read(run(scene, 60), "a.spin") == exactly(4)
    assert read(run(scene, 60), "a.spin", "a.turned") == exactly((6, degrees(7.5)))


@pytest.mark.parametrize(("share", "holds"), [(1.01, True), (0.99, False)])
def test_a_motor_at_rest_holds_what_its_torque_can(share, holds):
    scene = metres(plank(rule("hinge", at_x=-1, motor_torque=share * G)), gravity=G)
    assert (read(run(scene, 30), "plank.turned") == 0) == holds


def test_a_car_accelerates_by_its_motors():
    def wheel(name, x):
        drive = rule("hinge", "car", motor_speed=-100, motor_torque=3)
        return disc(name, drive, x=x, y=0.3, size=0.6, mass=2, friction=1)

    car = block("car", y=0.5, width=3, height=0.3, mass=20)
    scene = run(metres(car, wheel("back", -1), wheel("front", 1), GROUND, gravity=G), 120)
    assert read(scene, "car.vx", "car.turned") == exactly((2 * 20 / 26, 0))


def test_welded_boxes_are_one_body():
    parts = block("a", x=-0.5, vy=-1, spin=2), block("b", rule("weld", "a"), x=0.5, vy=1, spin=2)
    scene = run(metres(*parts), 60)
    assert read(scene, "b.x", "b.y", "b.turned", "b.weld.force") == exactly(
        (cos(2) / 2, sin(2) / 2, degrees(2), 2)
    )


def test_a_slider_keeps_to_its_line_and_its_motor_lifts_it():
    scene = metres(
        block("free", rule("slider", angle=30), spin=3),
        block("lift", rule("slider", angle=90, motor_speed=2, motor_force=G + 4), x=9),
        gravity=G,
    )
    assert read(run(scene, 60), "free.y", "free.spin", "free.slider.force", "lift.y") == exactly(
        (-G / 8, 0, G * cos(pi / 6), 1.5)
    )


def test_a_bead_on_a_turning_rod_flies_outward_as_cosh():
    arm = plank(rule("hinge", motor_speed=2, motor_torque=1e6), spin=2)
    bead = body("bead", rule("slider", "plank"), x=0.1, vy=0.2)
    scene = run(metres(arm, bead), 60)
    assert read(scene, "distance(bead, plank)") == exactly(0.1 * cosh(2))


def test_a_joint_breaks_at_the_moment_that_its_force_is_too_much():
    bob = body("a", rule("rope", (0, 0), breaks_at=1.5 * G), x=1)
    scene = metres(bob, measure("where", "a.y", "a.rope.tension < 1 and a.y < -0.3"), gravity=G)
    assert read(run(scene, 60), "where", "a.ay", "a.rope.tension") == exactly((-0.5, -G, 0))


def test_a_jerk_breaks_a_rope_that_would_carry_the_weight():
    scene = metres(body("a", rule("rope", (0, 0), length=2, breaks_at=50), y=-1), gravity=G)
    assert read(run(scene, 60), "a.vy") == exactly(-G)


def test_a_spring_breaks_too():
    scene = metres(body("a", rule("spring", (0, 0), stiffness=4, breaks_at=4), vx=4))
    assert read(run(scene, 60), "a.vx", "a.spring.tension") == exactly((sqrt(12), 0))


@pytest.mark.parametrize("pulley_mass", [0, 4])
def test_atwoods_machine(pulley_mass):
    wheel = disc("wheel", rule("hinge"), size=0.4, mass=4)
    scene = metres(
        wheel if pulley_mass else body("wheel", size=0.4, fixed=True),
        body("a", rule("rope", "b", over=["wheel"]), x=-0.2, y=-3, mass=3, size=0.2),
        body("b", x=0.2, y=-3, mass=2, size=0.2),
        gravity=G,
    )
    accel = G / (5 + pulley_mass / 2)
    assert read(run(scene, 60), "a.y", "b.y", "a.x", "a.rope.tension", "wheel.spin") == exactly(
        (-3 - accel / 2, -3 + accel / 2, -0.2, 3 * (G - accel), 5 * accel * bool(pulley_mass))
    )
    assert read(scene, "a.length") == exactly(6 + 0.2 * pi)
    assert read(run(scene, 200), "a.speed", "b.y") == exactly((0, -0.2))  # it stops at the pulley


def test_a_weight_pulls_a_block_along_a_rough_table():
    scene = metres(
        body("wheel", size=0.2, y=0.1, fixed=True),
        block("a", rule("rope", "b", over=["wheel"]), x=-4, y=0.2, height=0.4, mass=3),
        body("b", x=0.1, y=-1, mass=2, size=0.2),
        wall("table", (-9, 0), (-0.2, 0), friction=0.25),
        gravity=G,
    )
    accel = (2 - 0.75) * G / 5
    assert read(run(scene, 60), "a.vx", "b.vy", "a.rope.tension") == exactly(
        (accel, -accel, 2 * (G - accel))
    )


@pytest.mark.parametrize("k", [0, 0.5])
def test_a_movable_pulley_halves_the_force_and_the_distance(k):
    low = {"x": 0.2, "y": -4, "size": 0.4, "mass": 3}
    scene = metres(
        body("top", x=0.6, size=0.4, fixed=True),
        disc("load", **low) if k else body("load", **low),
        body("a", rule("rope", (0, 0), over=["top", "load"]), x=0.8, y=-2, mass=2, size=0.2),
        gravity=G,
    )
    rise = (4 - 3) * G / (8 + 3 + 3 * k)
    assert read(run(scene, 60), "load.vy", "a.vy", "load.vx") == exactly((rise, -2 * rise, 0))


def test_a_swinging_atwood_machine_keeps_its_energy():
    scene = metres(
        body("wheel", size=0.2, fixed=True),
        body("a", rule("rope", "b", over=["wheel"]), x=-0.1, y=-4, mass=1.2, size=0.1),
        body("b", x=2, y=-1, size=0.1),
        gravity=G,
    )
    energy = read(scene, "energy")
    assert read(run(scene, 150), "energy") == approx(energy, rel=1e-7)


def test_a_slack_rope_over_a_pulley_lets_both_fall_until_it_is_taut():
    scene = metres(
        body("wheel", size=0.4, fixed=True),
        body("a", rule("rope", "b", over=["wheel"], length=7 + 0.2 * pi), x=-0.2, y=-3, size=0.2),
        body("b", x=0.2, y=-3, size=0.2),
        gravity=G,
    )
    assert read(run(scene, 15), "a.vy") == exactly(-G / 4)
    assert read(run(scene, 30), "a.y", "b.y", "a.speed") == exactly((-3.5, -3.5, 0))


def test_a_bead_on_a_round_wire_is_a_pendulum_that_can_go_over_the_top():
    wire = wall("wire", *arc(0, 0, 1, 0, 315, 8), (1, 0), smooth=True)
    scene = metres(
        ball("a", rule("rail", "wire"), y=-1, vx=6.3, size=0.1),
        wire,
        measure("top", "a.speed", "peak(a.y)", nth=2),
        measure("force", "a.rail.force", "peak(a.y)"),
        gravity=G,
    )
    slowest = 6.3**2 - 4 * G
    assert read(run(scene, 300), "top", "force") == approx((sqrt(slowest), G - slowest), rel=1e-5)


def test_a_bead_keeps_its_speed_round_a_corner_feels_friction_and_stops_at_the_end():
    smooth = wall("wire", (0, 3), (4, 0), (9, 0))
    rough = wall("rough", (20, 3), (24, 0), friction=0.5)
    beads = body("a", rule("rail", "wire"), y=3), body("b", rule("rail", "rough"), x=20, y=3)
    scene = run(metres(*beads, smooth, rough, gravity=G), 90)
    assert read(scene, "a.vx", "a.y", "b.speed") == exactly((sqrt(6 * G), 0, 1.5 * 0.2 * G))
    assert motion(run(scene, 90), "a") == exactly((9, 0, 0, 0))


def test_a_bead_rests_in_the_dip_of_a_wire():
    scene = metres(body("a", rule("rail", "v")), wall("v", (-1, 1), (0, 0), (1, 1)), gravity=G)
    assert motion(run(scene, 30), "a") == exactly((0, 0, 0, 0))


LOOP = wall(
    "track",
    (-9, 0),
    (-6, 0),
    (-3, 0),
    *arc(0, 1, 1, -90, 225, 8),
    (0, 0),
    (3, 0),
    (6, 0),
    smooth=True,
)


@pytest.mark.parametrize(("k", "share"), [(0, 1.01), (0, 0.99), (0.4, 1.01), (0.4, 0.99)])
def test_a_ball_needs_enough_speed_to_loop_the_loop(k, share):
    speed = sqrt(share * G * 0.9 * (1 + 4 / (1 + k)))
    start = {"x": -2, "y": 0.1, "size": 0.2, "vx": speed, "restitution": 0}
    marble = (
        disc("a", spin=-10 * speed, inertia_factor=k, friction=1e3, **start)
        if k
        else ball("a", **start)
    )
    scene = run(
        metres(marble, LOOP, measure("falls", "a.y", "not a touches track"), gravity=G), 130
    )
    if share > 1:
        assert read(scene, "falls") is None and read(scene, "a.x") > 1
        assert read(scene, "a.vx", "a.y") == approx((speed, 0.1), rel=1e-5)
    else:
        rise = (speed**2 * (1 + k) / G - 1.8) / (3 + k)
        assert read(scene, "falls") == nearly(1 + rise)


@pytest.mark.parametrize(("k", "cosine"), [(0, 2 / 3), (0.4, 10 / 17)])
def test_a_ball_leaves_a_smooth_dome(k, cosine):
    start = {"y": 2, "size": 0.2, "vx": 0.01}
    marble = (
        disc("a", spin=-0.1, inertia_factor=k, friction=1e3, **start) if k else ball("a", **start)
    )
    dome = wall("dome", *arc(0, 0, 1.9, 0, 180), smooth=True)
    scene = run(metres(marble, dome, measure("y", "a.y", "not a touches dome"), gravity=G), 260)
    assert read(scene, "y") == nearly(2 * cosine)


def test_a_disc_rolls_to_and_fro_in_a_bowl():
    bowl = wall("bowl", *arc(0, 0, 1.2, 180, 360), smooth=True, friction=1)
    wheel = disc("a", y=-1, size=0.4, vx=0.003, spin=-0.015)
    scene = run(metres(wheel, bowl, measure("period", "time", "a.x = 0", nth=2), gravity=G), 160)
    assert read(scene, "period") == approx(2 * pi * sqrt(1.5 / G), rel=1e-6)


@pytest.mark.parametrize("shape", ["ball", "box"])
def test_on_any_smooth_track_a_frictionless_body_keeps_its_energy(shape):
    dip = arc(-2 + 3 * sqrt(2) - 3, 3, 3, 225, 270, 4)
    points = (-7, 5), (-6, 4), *dip, (1, 0), *arc(2, 8, 8, 270, 350, 5)
    if shape == "ball":
        points = (-7, 5), (-6, 4), (-5, 3), (-3, 1.5), (0, 0), (2, 0.2), (4, 0.8), (7, 2.8), (9, 6)
    start = {"x": -6 + 0.1 * sqrt(0.5), "y": 4 + 0.1 * sqrt(0.5), "restitution": 0}
    rider = ball("a", size=0.2, **start)
    if shape == "box":
        rider = block("a", width=0.5, height=0.2, heading=-45, **start)
    scene = metres(rider, wall("track", *points, smooth=True), gravity=G)
    energy = read(scene, "energy")
    assert max(read(run(scene, 10), "a.x") for _spell in range(60)) > 7
    assert read(scene, "energy") == approx(energy, rel=1e-5)


@pytest.mark.parametrize("shape", ["ball", "box"])
def test_a_one_way_wall_lets_things_up_and_not_down(shape):
    thrown = (ball if shape == "ball" else block)("a", y=-1, vy=9, restitution=0)
    scene = run(metres(thrown, wall("ledge", (-2, 1), (2, 1), one_way=True), gravity=G), 120)
    assert motion(scene, "a") == exactly((0, 1.5, 0, 0))


def test_a_driven_spring_resonates():
    drive = rule("formula", fx="5 * cos(180 * time)")
    spring = rule("spring", (0, 0), stiffness=pi**2)
    scene = run(metres(body("a", spring, drive)), 270)
    assert read(scene, "a.x") == exactly(5 * 4.5 / 2 / pi)


def test_a_formula_can_read_other_bodies():
    chaser = body("a", rule("formula", fx="4 * (b.x - a.x)"))
    assert read(run(metres(chaser, body("b", vx=1)), 60), "a.x") == exactly(1 - sin(2) / 2)


def test_a_spring_tied_off_centre_twists_a_hinged_disc():
    twist = rule("spring", (0.5, -1000), at_x=0.5, stiffness=8, length=1000)
    wheel = disc("a", rule("hinge"), twist, spin=0.001)
    scene = run(metres(wheel, measure("half", "time", "a.turned = 0")), 60)
    assert read(scene, "half") == approx(pi / 4, rel=1e-6)


def test_a_parallelogram_with_a_rod_to_spare_swings_like_a_pendulum():
    rods = (rule("rod", (x, 0), at_x=x) for x in (-1, 0, 1))
    scene = metres(plank(*rods, x=sin(radians(40)), y=-cos(radians(40))), gravity=G)
    angle, _spin = integrate(lambda _t, s: (s[1], -G * sin(s[0])), (radians(40), 0), 3)
    assert read(run(scene, 180), "plank.x", "plank.turned") == approx((sin(angle), 0), abs=1e-4)


def test_a_pin_to_spare_puts_no_false_stress_on_a_swinging_machine():
    """Two planks on one hinge, and pinned together, are one pendulum that loads the pin lightly."""
    spare = rule("hinge", "plank", at_x=0.8, at_y=0.01, breaks_at=2 * G)
    scene = metres(
        plank(rule("hinge", at_x=-1), x=1),
        block("twin", rule("hinge", at_x=-0.8), spare, x=0.8, width=1.6, height=0.1),
        measure("pull", "plank.hinge.force + twin.hinge.force", "plank.x = 0"),
        gravity=G,
    )
    spin_squared = 2 * 1.8 * G / (1 + 4.01 / 12 + 0.64 + 2.57 / 12)
    assert read(run(scene, 45), "pull") == approx(2 * G + 1.8 * spin_squared, rel=5e-4)
    assert not scene.objects["twin"].rules[1].is_broken


def test_a_rope_to_spare_bears_no_more_than_the_whole_load():
    scene = metres(plank(rule("hinge", at_x=-1), rule("rope", (0, 0), at_x=1), x=1), gravity=G)
    for _frame in range(45):
        forces = read(run(scene, 1), "plank.hinge.force", "plank.rope.tension")
        assert max(forces) <= G + 2 * G / (1 + 4.01 / 12) + 1e-3


@pytest.mark.parametrize("mu", [0.5, 1.2, 2])
def test_a_strong_motor_spins_a_wheel_in_a_corner_and_does_not_wedge_it(mu):
    motor = rule("motor", motor_speed=-3, motor_torque=20)
    wheel = disc("a", motor, x=-0.5, y=0.5, friction=mu, restitution=0)
    corner = wall("floor", (-5, 0), (0, 0)), wall("side", (0, 0), (0, 5))
    scene, on_floor = run(metres(*corner, wheel, gravity=G), 10), G / (1 + mu * mu)
    assert read(scene, "a.spin", "normal(a, floor)", "normal(a, side)") == exactly(
        (-3, on_floor, mu * on_floor)
    )


def test_a_ball_in_the_corner_of_a_sliding_tray_leaves_its_friction_as_it_was():
    corners = [(0, 0), (4, 0), (4, 1), (3.5, 1), (3.5, 0.3), (0, 0.3)]
    tray = plate("tray", corners, rule("force", fx=60), mass=7, friction=1.25, vx=3)
    ball = disc("a", x=3.2, y=0.6, size=0.6, mass=0.3, vx=3, restitution=0)
    scene = run(metres(GROUND, tray, ball, gravity=G), 20)
    assert read(scene, "tray.ax") == exactly(60 / 7.3 - 1.25 * G)


def test_a_triangle_hangs_with_its_centre_under_its_pin():
    shape = plate(
        "a", [(0, 0), (3, 0), (0, 3)], rule("hinge", at_x=2, at_y=-1), rule("drag", linear=6)
    )
    assert motion(run(metres(shape, gravity=G, speedup=30), 60), "a")[:2] == approx(
        (3, -sqrt(5)), abs=1e-6
    )


def test_parts_that_are_welded_into_each_other_stay_as_they_were_built():
    upright = block("b", rule("weld", "plank"), width=0.2, height=2)
    scene = metres(plank(rule("hinge")), upright, disc("c", rule("weld", "plank")), gravity=G)
    assert read(run(scene, 60), "b.x", "c.x", "c.y", "b.turned") == approx((0, 0, 0, 0), abs=1e-9)


def test_a_pulley_may_be_pinned_into_the_edge_of_its_table():
    small = {"width": 0.2, "height": 0.2}
    scene = metres(
        wall("table", (-5, 0), (0, 0), friction=0.4),
        block("a", rule("rope", "b", over=["wheel"]), x=-3, y=0.1, mass=4, **small),
        disc("wheel", rule("hinge"), size=0.2, mass=2),
        block("b", x=0.1, y=-2, mass=2, **small),
        gravity=G,
    )
    assert read(run(scene, 30), "b.vy") == exactly(-(2 - 0.4 * 4) * G / (4 + 2 + 1) / 2)


def test_a_wheel_that_is_sunk_in_the_ground_is_lifted_out_and_not_let_through():
    parts = plank(y=0.3), disc("wheel", rule("hinge", "plank"), y=0.3), GROUND
    assert read(run(metres(*parts, gravity=G), 120), "wheel.y") == approx(0.5, abs=1e-3)


def test_atwoods_pulley_bears_both_tensions():
    light, heavy = body("a", rule("rope", "b", over=["wheel"]), x=-0.5, y=-3), {"mass": 3, "y": -3}
    scene = metres(light, body("b", x=0.5, **heavy), body("wheel", fixed=True), gravity=G)
    assert read(run(scene, 10), "wheel.load") == exactly(4 * 1 * 3 * G / (1 + 3))
