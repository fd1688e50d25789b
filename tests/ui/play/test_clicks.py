import pytest

from tests.ui.build.builder import Builder


def test_a_master_from_the_palette_walks_to_a_click_in_play():
    u = Builder()
    u.put("Master", (300, 200))
    u.press("F5")
    u.look()
    u.click(u.pixel((400, 260)))
    u.wait(60)
    assert u.scene.objects["master"].getXY() == pytest.approx((400, 260), abs=1)
