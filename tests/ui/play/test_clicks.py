import pytest

from tests.ui.editor.builder import Builder


def test_a_master_from_the_palette_walks_to_a_click_in_play():
    u = Builder()
    u.put("Master", (300, 200))
    u.press("F5")
    u.look()
    u.click(u.pixel((400, 260)))
    u.wait(60)
    assert u.scene.objects["master"].getXY() == pytest.approx((400, 260), abs=1)


def test_space_just_after_the_pointer_has_started_a_level_does_not_pause_it():
    u = Builder()
    u.app.open_quest(1)
    u.point(u.at("master"))
    u.wait(10)
    u.press("Space")
    assert not u.app.playback.paused and u.scene.frame > 0
    u.press("Space")
    assert u.app.playback.paused
