"""Declaring a world's own constants, and typing expressions of them, in the editor."""

from tests.user import User

DROP = """
scene = "sandbox"
units = "metres"
body = [{ name = "ball", y = 3 }]
wall = [{ name = "floor", points = [[-4, 0], [4, 0]] }]
"""


def test_a_teacher_names_a_height_and_ties_other_numbers_to_it(tmp_path):
    (tmp_path / "drop.toml").write_text(DROP, "utf-8")
    user = User(tmp_path / "drop.toml", size=(1280, 1600))
    user.press("Ctrl+B")
    panel = user.app.stage.cards
    for name, typed in ("ball.y", "h = 5"), ("ball.mass", "2 * h"):
        panel.select(name)
        user.press("Enter")
        user.type(typed)
    assert "Mass = 2 * h" in user.look()
    panel.bench.select("floor")
    user.click("x = 4")
    user.type("h + 1")
    user.click("World")
    user.click("5 m")
    user.type("7")
    world = user.scene.world_now()
    assert (world.body("ball").start, world.body("ball").values["mass"]) == ((0, 7), 14)
    assert world.walls[0].points[1] == (8, 0)
    user.press("Ctrl+Z")
    assert user.scene.objects["ball"].mY == 5
