import pytest

from game.sandbox.vocabulary import CROWD
from game.sandbox.world import BodyPlan
from tests.ui.editor.builder import Builder


@pytest.mark.parametrize("others", [1, CROWD])
def test_a_paused_drag_sets_the_start_and_is_one_step_to_undo_in_a_crowd_too(others):
    u = Builder()
    row = [BodyPlan(f"b{n}", values={"x": 10 * n, "y": 30}) for n in range(others)]
    u.bench.put(*row, BodyPlan("one", values={"x": 200, "y": 200}))
    before = u.world
    u.app.shell.redraw()
    u.drag(u.at("one"), u.pixel((300, 220)), u.pixel((400, 250)))
    assert u.part("one").start == pytest.approx((400, 250), abs=2)
    assert u.scene.objects["one"].getXY() == u.part("one").start
    u.press("Ctrl+Z")
    assert u.world == before
    assert u.scene.objects["one"].getXY() == (200, 200)
