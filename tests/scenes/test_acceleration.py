import pytest
from pytest import approx


def test_frame_60(play):
    run = play("acceleration", 60)
    assert [ship.getX() for ship in run.objects.values()] == approx([183, 366, 549])
    assert [ship.getVelX() for ship in run.objects.values()] == approx([6, 12, 18])
    assert run.reading("platinum_distance") == (approx(183), approx(180), True, False)
    assert "3 px" in run.caption()


@pytest.mark.parametrize("max_speed", [0, 4])
def test_the_marker_is_where_the_ship_will_be(play, max_speed):
    run = play("acceleration", 10, max_speed=max_speed)
    marker = run.marker(run["gold"])
    assert run.step(20)["gold"].getXY() == approx(marker)


def test_a_top_speed_caps_the_ships_and_greys_the_formula(play):
    run = play("acceleration", 60, max_speed=4)
    assert [ship.getVelX() for ship in run.objects.values()] == approx([4, 4, 4])
    assert not run.reading("platinum_distance").applies
