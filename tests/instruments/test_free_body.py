import math

import pytest

SLOPE = f"""
format = 2
scene = "sandbox"
units = "metres"
gravity = 10

[[body]]
name = "block"
x = 0.25
y = {math.sqrt(3) / 4}
mass = 2
solid = true
friction = {{friction}}

[[wall]]
name = "slope"
points = [[{-5 * math.sqrt(3)}, 5], [{5 * math.sqrt(3)}, -5]]
"""


@pytest.mark.parametrize(
    ("friction", "texts"),
    [(0.2, {"Friction 3.464 N", "Sum 6.536 N"}), (0.9, {"Friction 10 N", "Sum 0 N"})],
)
def test_a_block_on_a_slope_has_the_boards_forces(user, tmp_path, friction, texts):
    (tmp_path / "slope.toml").write_text(SLOPE.format(friction=friction))
    u = user(tmp_path / "slope.toml")
    u.wait(20)
    u.press("Shift+V")
    assert {"Gravity 20 N", "Normal force 17.321 N", *texts} <= set(u.look())
    assert {"mg sin θ = 10 N", "mg cos θ = 17.321 N"} <= set(u.look())


def test_at_a_projector_the_world_has_most_of_the_editor(user, tmp_path):
    (tmp_path / "slope.toml").write_text(SLOPE.format(friction=0))
    u = user(tmp_path / "slope.toml", (1024, 768), projector=True)
    assert math.prod(u.app.stage.world_rect.size) > 1024 * 768 / 2
    u.click("Palette")
    assert "Select" in u.look()
