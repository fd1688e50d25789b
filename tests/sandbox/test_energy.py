"""The bars of energy and momentum, against a textbook's closed forms."""

import math

import pytest

from tests.worlds import block, body, disc, metres, pixels, rule, run, wall

FLOOR = wall("floor", (-50, 0), (50, 0), friction=0.25, restitution=0)


def crate(*rules, **values):
    return block("crate", *rules, y=0.5, width=1, height=1, mass=2, friction=0.25, **values)


def bars(scene, quantity="energy"):
    chart = scene.list_charts(quantity)[0]
    return {bar.label: bar.value for bar in chart.bars} | {"Total": chart.total}


def test_friction_makes_mu_m_g_d_of_heat_and_the_total_stays():
    scene = metres(crate(vx=4), FLOOR, gravity=10)
    for _look in range(4):
        found = bars(run(scene, 30))
        assert found["Heat"] == pytest.approx(0.25 * 2 * 10 * scene.objects["crate"].mX)
        assert found["Total"] == pytest.approx(16 + 10)
    assert "Work put in" not in found


def test_a_pull_does_work_and_only_its_friction_is_heat():
    found = bars(run(metres(crate(rule("force", fx=9)), FLOOR, gravity=10), 60))
    assert [found[key] for key in ("Work put in", "Heat", "Kinetic")] == pytest.approx([9, 5, 4])


def test_an_inelastic_collision_keeps_momentum_and_loses_the_reduced_mass_s_energy():
    first = body("a", solid=True, restitution=0, mass=2, vx=3)
    scene = run(metres(first, body("b", solid=True, restitution=0, x=2)), 60)
    assert bars(scene)["Heat"] == pytest.approx(0.5 * (2 * 1 / 3) * 3**2)
    assert bars(scene, "momentum") == pytest.approx({"a": 4, "b": 2, "Total": 6})


def test_a_disc_that_skids_into_rolling_loses_a_third():
    wheel = disc("wheel", y=0.5, size=1, vx=3, mass=2, friction=0.25)
    found = bars(run(metres(wheel, FLOOR, gravity=10), 60))
    assert [found[key] for key in ("Kinetic", "Rotational", "Heat")] == pytest.approx([4, 2, 3])


def test_a_spring_and_a_weight_trade_energy_and_make_no_heat():
    bob = body("bob", rule("spring", (0, 3), stiffness=20, length=1), y=2)
    found = bars(run(metres(bob, gravity=10), 25))
    stretch = 0.5 * (1 - math.cos(math.sqrt(20) * 25 / 60))
    assert found["Elastic"] == pytest.approx(10 * stretch**2, rel=1e-5)
    assert (found["Heat"], found["Total"]) == pytest.approx((0, 20))


@pytest.mark.parametrize(
    ("part", "work"),
    [
        (disc("wheel", rule("hinge", motor_speed=4, motor_torque=3), size=2, mass=2), 8),
        (disc("wheel", rule("hinge", motor_speed=-4, motor_torque=3), size=2, mass=2), 8),
        (disc("wheel", rule("hinge"), rule("torque", torque=1), size=2, mass=2), 2),
        (body("puck", rule("formula", fx="3 * time"), solid=True), 18),
    ],
)
def test_motors_and_twists_do_work_and_make_no_heat(part, work):
    found = bars(run(metres(part), 120))
    assert (found["Work put in"], found["Heat"]) == pytest.approx((work, 0), abs=2e-3)


def test_a_motor_that_drags_a_load_makes_its_heat():
    tug = body("tug", rule("slider", motor_speed=1, motor_force=8), x=3, y=0.5)
    scene = run(metres(crate(rule("rod", "tug")), tug, FLOOR, gravity=10), 120)
    assert bars(scene)["Heat"] == pytest.approx(5 * scene.objects["crate"].mX, rel=0.01)
    assert scene.list_charts("energy")[0].is_rough


def test_a_drive_that_drags_a_load_makes_its_heat():
    tug = body("tug", rule("walk", (40, 0.5), speed=1), x=3, y=0.5)
    spring = rule("spring", "tug", length=3, stiffness=50)
    scene = run(metres(crate(spring), tug, FLOOR, gravity=10), 120)
    assert bars(scene)["Heat"] == pytest.approx(5 * scene.objects["crate"].mX, rel=0.05)


def test_a_change_of_mass_in_flight_is_work_and_not_heat():
    scene = run(metres(body("ball", vx=2, mass=3, solid=True)), 5)
    scene.change_constant("ball.mass", 1)
    found = bars(run(scene, 1))
    assert (found["Work put in"], found["Heat"]) == pytest.approx((-4, 0))


def test_a_game_in_pixels_has_no_bars():
    scene = pixels(body("ball", vx=2))
    assert scene.list_charts("energy") == []
