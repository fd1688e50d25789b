"""Bodies that turn, against closed forms and against integration by other means."""

from math import atan, cos, degrees, pi, radians, sin, sqrt, tan

import pytest
from pytest import approx

from tests.engine.truth import GROUND, G, exactly, integrate, nearly, on_slope, slope
from tests.worlds import ball, block, disc, measure, metres, motion, plate, read, rule, run, wall


@pytest.mark.parametrize("k", [0.4, 0.5, 1])
def test_a_round_body_rolls_down_a_slope_without_slipping(k):
    wheel = disc("a", size=0.4, mass=3, inertia_factor=k, **on_slope(25, 0.2))
    scene = run(metres(wheel, slope(25, friction=0.6), gravity=G), 90)
    accel = G * sin(radians(25)) / (1 + k)
    assert read(scene, "a.speed", "a.spin", "a.turned") == exactly(
        (1.5 * accel, 7.5 * accel, degrees(accel * 1.125 / 0.2))
    )
    assert read(scene, "friction(a, slope)", "normal(slope, a)") == exactly(
        (3 * k * accel, 3 * G * cos(radians(25)))
    )


@pytest.mark.parametrize("share", [0.99, 1.01])
def test_it_slips_when_friction_is_under_a_third_of_the_gradient(share):
    mu = tan(radians(40)) / 3 * share
    scene = run(metres(disc("a", **on_slope(40, 0.5)), slope(40, friction=mu), gravity=G), 60)
    used = min(mu, tan(radians(40)) / 3) * G * cos(radians(40))
    assert read(scene, "a.speed", "a.spin") == exactly((G * sin(radians(40)) - used, 4 * used))


def test_a_bowling_ball_slides_until_it_rolls_at_five_sevenths_of_its_speed():
    bowled = disc("a", y=0.1, size=0.2, vx=7, inertia_factor=0.4, friction=0.2)
    scene = run(
        metres(bowled, GROUND, measure("rolls", "time", "a.vx = -a.spin / 10"), gravity=G), 90
    )
    assert read(scene, "a.vx", "a.spin", "rolls") == exactly((5, -50, 2 / (0.2 * G)))


def test_a_hoop_with_backspin_comes_back():
    hoop = disc("a", y=0.5, vx=2, spin=10, inertia_factor=1, friction=0.5)
    assert read(run(metres(hoop, GROUND, gravity=G), 60), "a.vx") == exactly(-1.5)


@pytest.mark.parametrize(("share", "slides"), [(0.995, False), (1.005, True)])
def test_static_friction_holds_a_box_up_to_its_angle_and_then_kinetic_takes_over(share, slides):
    angle = degrees(atan(0.5 * share))
    crate = block("a", width=1, height=0.4, **on_slope(angle, 0.2, turned=True))
    scene = run(metres(crate, slope(angle, friction=0.3, static_friction=0.5), gravity=G), 60)
    accel = G * (sin(radians(angle)) - 0.3 * cos(radians(angle)))
    assert read(scene, "a.speed", "a.turned") == exactly((accel * slides, 0))


def test_a_growing_pull_breaks_static_friction_at_its_moment():
    crate = block("a", rule("formula", fx="10 * time"), y=0.5, mass=2)
    floor = wall("floor", (-9, 0), (9, 0), friction=0.3, static_friction=0.45)
    scene = run(metres(crate, floor, measure("goes", "time", "a.vx > 0"), gravity=G), 90)
    start = 0.09 * G
    speed = 2.5 * (1.5**2 - start**2) - 0.3 * G * (1.5 - start)
    assert read(scene, "goes", "a.vx") == approx((start, speed), rel=1e-6)


@pytest.mark.parametrize(("share", "tips"), [(0.995, False), (1.005, True)])
def test_a_tall_box_tips_when_its_centre_is_past_its_corner(share, tips):
    angle = degrees(atan(0.4 * share))
    crate = block("a", width=0.4, height=1, restitution=0, **on_slope(angle, 0.5, turned=True))
    scene = run(metres(crate, slope(angle, friction=2), gravity=G), 120)
    assert (abs(read(scene, "a.turned")) > 5) == tips


@pytest.mark.parametrize(("share", "tips"), [(0.995, False), (1.005, True)])
def test_a_push_at_the_top_tips_a_box(share, tips):
    push = rule("force", fx=share * 2 * G * 0.25, at_y=0.5)
    scene = metres(block("a", push, y=0.5, width=0.5, mass=2, friction=1), GROUND, gravity=G)
    assert (read(run(scene, 90), "a.turned") < -1) == tips


def ladder(angle, friction):
    """2 m long and 2 mm thick, between a floor and a smooth wall."""
    c, s, thin = cos(radians(angle)), sin(radians(angle)), 0.001
    place = {"x": c + thin * s, "y": s + thin * c, "heading": -angle}
    return metres(
        block("a", width=2, height=2 * thin, mass=10, restitution=0, **place),
        wall("floor", (0, 0), (9, 0), friction=friction),
        wall("side", (0, 0), (0, 9)),
        measure("leaves", "a.heading", "not a touches side"),
        gravity=G,
    )


@pytest.mark.parametrize(("share", "stands"), [(1.01, True), (0.99, False)])
def test_a_ladder_needs_friction_of_half_its_cotangent(share, stands):
    scene = run(ladder(60, share / 2 / tan(radians(60))), 90)
    assert (read(scene, "a.turned") == 0) == stands
    if stands:
        assert read(scene, "normal(a, side)") == approx(5 * G / tan(radians(60)), rel=3e-3)


def test_a_ladder_with_no_friction_leaves_the_wall_at_two_thirds_of_its_height():
    height = -sin(radians(read(run(ladder(70, 0), 60), "leaves")))
    assert height == approx(2 / 3 * sin(radians(70)), rel=2e-3)


@pytest.mark.parametrize(("share", "stands"), [(0.99, True), (1.01, False)])
def test_four_books_overhang_by_the_harmonic_series(share, stands):
    books, edge = [], 0
    for n in range(4):
        edge += share / 2 / (4 - n)
        books.append(block(f"b{n}", x=edge - 0.5, y=0.05 + n / 10, height=0.1, restitution=0))
    table = wall("table", (-5, 0), (0, 0), (0, -5), friction=0.5)
    scene = run(metres(*books, table, gravity=G), 60)
    assert (abs(read(scene, "b3.turned")) < 1e-6) == stands


@pytest.mark.parametrize("pull", [10, 40])
def test_a_block_on_a_block(pull):
    scene = metres(
        block("low", rule("force", fx=pull), y=0.25, width=8, height=0.5, mass=4),
        block("top", y=0.7, width=0.8, height=0.4, mass=2, friction=0.3, static_friction=0.4),
        GROUND,
        gravity=G,
    )
    top = pull / 6 if pull / 6 < 0.4 * G else 0.3 * G
    assert read(run(scene, 45), "top.ax", "low.ax", "top.vx", "friction(top, low)") == exactly(
        (top, (pull - 2 * top) / 4, 0.75 * top, 2 * top)
    )


def test_a_wedge_recoils_from_the_block_that_slides_down_it():
    c, s = cos(pi / 6), sin(pi / 6)
    wedge = plate("wedge", [(-4 * c, 0), (2 * c, 0), (2 * c, 6 * s)], mass=5)
    place = on_slope(30, 0.1, turned=True)
    rider = block("a", width=0.4, height=0.2, mass=2, **place | {"y": place["y"] + 4 * s})
    scene = run(metres(wedge, rider, GROUND, gravity=G), 45)
    accel = 2 * G * s * c / (5 + 2 * s * s)
    assert read(scene, "wedge.vx", "momentum_x") == exactly((0.75 * accel, 0))


def test_a_falling_rod_on_ice_keeps_its_centre_over_one_place():
    c, s = cos(radians(80)), sin(radians(80))
    rod = block("a", width=2, height=1e-4, y=s + 5e-5 * c, heading=80, restitution=0)
    scene = metres(rod, GROUND, measure("late", "a.spin", "a.heading = 20"), gravity=G)
    low, lean = sin(radians(20)), cos(radians(20))
    spin = sqrt(2 * G * (s - low) / (1 / 3 + lean * lean))
    assert read(run(scene, 60), "late", "a.x") == nearly((-spin, 0))


@pytest.mark.parametrize("e", [1, 0.5, 0])
def test_a_ball_strikes_a_free_rod_off_its_centre(e):
    rod = block("rod", width=0.02, height=2, mass=3)
    scene = metres(rod, ball("a", x=-1, y=0.6, vx=5, size=0.1, restitution=e))
    momentum, inertia = read(scene, "angular_momentum"), 3 * (4 + 0.0004) / 12
    impulse = (1 + e) * 5 / (1 + 1 / 3 + 0.36 / inertia)
    run(scene, 12 if e else 11)
    if not e:
        scene = run(scene, 1)
    assert read(scene, "rod.vx", "rod.spin") == approx(
        (impulse / 3, -impulse * 0.6 / inertia), rel=1e-7 if e else 1e-3
    )
    assert read(scene, "angular_momentum") == exactly(momentum)


def test_an_elastic_box_that_is_dropped_flat_bounces_flat():
    scene = metres(block("a", y=3), GROUND, measure("top", "a.y", "peak(a.y)", nth=3), gravity=G)
    assert read(run(scene, 300), "top", "a.turned", "a.x") == exactly((3, 0, 0))


def test_a_tumbling_elastic_box_keeps_its_energy():
    scene = metres(block("a", y=3, heading=20, spin=2, width=1.5), GROUND, gravity=G)
    energy = read(scene, "energy")
    assert read(run(scene, 900), "energy") == approx(energy, rel=1e-4)


def test_a_spinning_ball_grips_as_it_bounces():
    spun = disc("a", y=2, spin=-20, size=0.2, inertia_factor=0.4, friction=1, restitution=0.8)
    assert read(run(metres(spun, GROUND, gravity=G), 45), "a.vx") == exactly(4 / 7)


def test_a_sliding_cube_trips_over_a_ridge_with_three_eighths_of_its_speed():
    """Its corner is caught by a hinge, and the impact keeps the angular momentum about that."""
    catch = rule("hinge", at_x=0.5, at_y=-0.5, only_while="time > 0.1")
    spin = measure("spin", "a.spin", "a.spin < -0.1")
    scene = run(metres(block("a", catch, y=0.5, vx=4), GROUND, spin, gravity=G), 9)
    assert read(scene, "spin") == exactly(-3)


def test_a_torque_spins_a_plate_by_its_inertia():
    corners = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]  # three unit squares
    inertia = 3 / 6 + 2 * (4 / 9 + 1 / 9) + 2 / 9
    scene = run(metres(plate("a", corners, rule("torque", torque=2), mass=3)), 60)
    assert read(scene, "a.spin", "a.turned", "a.kinetic") == exactly(
        (2 / inertia, degrees(1 / inertia), 2 / inertia)
    )


def test_a_thruster_turns_with_its_body():
    scene = metres(disc("a", rule("force", fx=3, turns=True), spin=2))
    assert read(run(scene, 90), "a.vx", "a.vy") == exactly((1.5 * sin(3), 1.5 * (1 - cos(3))))


def test_a_force_at_a_point_swings_its_body_like_a_pendulum():
    scene = metres(disc("a", rule("force", fy=2, at_x=0.5)))
    angle, spin = integrate(lambda _t, s: (s[1], cos(s[0]) / 0.125), (0, 0), 1)
    assert read(run(scene, 60), "a.turned", "a.spin", "a.y") == approx(
        (degrees(angle), spin, 1), rel=1e-6
    )


def test_a_ball_stays_in_a_concave_cup_and_rests_on_its_floor():
    cup = [(-1, 0), (1, 0), (1, 2), (0.8, 2), (0.8, 0.2), (-0.8, 0.2), (-0.8, 2), (-1, 2)]
    dropped = ball("a", y=3, vx=1, size=0.3, restitution=0.3, friction=0.3)
    scene = run(metres(plate("cup", cup, mass=50, friction=1), dropped, GROUND, gravity=G), 200)
    assert read(scene, "a.y", "a.speed", "normal(cup, ground)") == exactly((0.35, 0, 51 * G))


@pytest.mark.parametrize("floor", ["joined", "apart", "boxes"])
def test_a_box_slides_over_joints_without_catching(floor):
    floors = {
        "joined": [wall("w", *[(x, 0) for x in range(-3, 9)])],
        "apart": [wall(f"w{x + 3}", (x, 0), (x + 1, 0)) for x in range(-3, 9)],
        "boxes": [block(f"w{x + 3}", x=x, y=-0.5, fixed=True) for x in range(-3, 9)],
    }[floor]
    scene = run(metres(block("a", y=0.5, vx=5, friction=0.2), *floors, gravity=G), 170)
    assert (*motion(scene, "a"), read(scene, "a.turned")) == exactly((12.5 / 0.2 / G, 0.5, 0, 0, 0))


def test_a_plank_pivots_on_the_edge_of_a_table_until_it_slips():
    """It slips when tan θ = μ ÷ (1 + 36 d² ÷ L²), with its centre d beyond the edge."""
    plank = block("a", x=0.2, y=5e-5, width=2, height=1e-4, friction=0.5)
    table = wall("table", (-5, 0), (0, 0), (0, -5))
    slips = measure("slips", "a.heading", "friction(a, table) > 0.49999 * normal(a, table)")
    scene = run(metres(plank, table, slips, gravity=G), 40)
    assert read(scene, "slips") == approx(-degrees(atan(0.5 / 1.36)), rel=1e-3)


def test_a_point_that_stands_on_the_joint_of_two_floors_is_pushed_straight_up():
    spike = plate("a", [(0, 0), (1.1, 1.5), (1.5, 2), (0.9, 1.6)])
    walls = wall("floor", (-3, 0), (0, 0), (3, 0), friction=1), wall("side", (1.5, 0), (1.5, 3))
    scene = run(metres(spike, *walls, gravity=G), 5)
    assert read(scene, "normal(a, floor)", "friction(a, floor)") == exactly(
        (G, G * read(scene, "a.x") / 2)
    )
