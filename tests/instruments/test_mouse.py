import pygame
import pytest

from game.instruments.graph import measure_plot, stretches


def test_the_master_follows_the_pointer_but_not_into_the_panel(user):
    u = user("dragon")
    u.point(u.pixel((300, 100)))
    u.wait(5)
    u.point((1200, 300))
    u.wait(100)
    assert u.scene.objects["master"].getXY() == pytest.approx((300, 100), abs=0.5)


def test_keys_take_the_master_from_the_pointer_until_it_moves_again(user):
    u = user("dragon")
    u.point(u.pixel((100, 100)))
    u.hold("S")
    u.wait(4)
    u.key(pygame.KEYUP, "S")
    u.wait(20)
    assert u.scene.objects["master"].getXY() == (520, 200)


def test_the_slider_the_wheel_and_the_changed_mark(user):
    u = user("circle")
    label = u.find("Radius")
    u.drag((label.x + 20, label.bottom + 8), (5000, 0))
    assert u.scene.radius == 170
    u.point(label.center)
    u.send(pygame.MOUSEWHEEL, y=-2)
    assert u.scene.radius == 160
    u.click((label.x - 10, label.centery))
    assert u.scene.radius == 100


def test_buttons_and_key_caps_do_what_their_keys_do(user):
    u = user("dragon")
    u.click("Graph")
    u.click("Options")
    u.click("Dots at equal times")
    assert u.app.playback.shown == ["graph", "strobe"]
    cap = u.find("D").center
    u.drag(cap, cap, cap)
    u.wait(5)
    assert u.scene.objects["master"].getX() == 530


def test_a_click_chooses_and_a_drag_throws(user):
    u = user("velocity")
    x, y = u.pixel((0, 150))
    u.drag((x, y), *[(x + 10 * n, y + 10 * n) for n in range(1, 9)])
    gold = u.scene.objects["gold"]
    assert u.app.playback.chosen == "gold"
    assert gold.getVelX() == pytest.approx(gold.getVelY()) and gold.getVelX() > 3


def test_dragging_a_point_sets_its_constants(user):
    u = user("bezier")
    u.drag(u.pixel((320, 0)), u.pixel((200, 100)))
    assert (u.scene.p1_x, u.scene.p1_y) == (200, 100)


def test_paused_an_arrows_tip_can_be_dragged_and_shows_its_call(user):
    u = user("velocity")
    u.wait(50)
    u.press("Space")
    u.look()
    tip, (x, y) = u.app.stage.world.mouse.tips[0], u.pixel((200, 100))
    u.drag(tuple(tip.at), (x + 3 * tip.pixels_per_unit, y - tip.pixels_per_unit), release=False)
    assert "setVelXY(3, -1)" in u.look()
    assert u.scene.objects["platinum"].getVelXY() == (3, -1)


def test_pointing_at_a_trail_reads_it(user):
    u = user("velocity")
    u.wait(100)
    u.press("T", "Space")
    u.point(u.pixel((120, 100)))
    assert {"t = 0.5 s · 30 frames", "p = (120, 100) px", "v = (4, 0) px/frame"} <= set(u.look())


def test_the_ruler_gives_length_and_angle(user):
    u = user("velocity")
    u.wait(25)
    u.press("Space", "X")
    u.drag(u.pixel((50, 150)), u.pixel((100, 100)))
    assert "70.711 px · −45°" in u.look()


def test_zoom_keeps_the_point_under_the_pointer_and_pan_follows_it(user):
    u = user("circle")
    at = u.pixel((200, 60))
    u.point(at)
    u.send(pygame.MOUSEWHEEL, y=1)
    u.look()
    assert u.pixel((200, 60)) == pytest.approx(at, abs=1)
    u.drag(at, (at[0] + 30, at[1] + 20))
    assert u.pixel((200, 60)) == pytest.approx((at[0] + 30, at[1] + 20), abs=1)
    u.click("Fit the view")
    u.look()
    assert u.pixel((200, 60)) == at


def test_a_3d_view_turns_and_stays_right_handed(user):
    u = user("space")
    before = u.pixel((400, 0, 0))
    u.drag((80, 80), (180, 90))
    u.look()
    camera = u.app.stage.world.camera
    x, y = camera.direction((1, 0, 0)), camera.direction((0, 1, 0))
    assert u.pixel((400, 0, 0)) != before
    assert x.x * y.y - x.y * y.x < 0 and camera.direction((0, 0, 1)).y < 0  # screen y is down
    assert camera.to_world(camera.to_screen((30, 40, 50)), 50) == pytest.approx((30, 40))


def test_the_timeline_scrubs(user):
    u = user("velocity")
    u.wait(100)
    u.drag((400, u.find("× 1").centery), (0, 0))
    assert (u.scene.frame, u.app.playback.timeline.end) == (0, 100)


def test_the_graph_plots_a_measure_beside_its_formula(user):
    u = user("acceleration")
    u.wait(60)
    u.click("Platinum's distance")
    playback = u.app.playback
    measure = playback.measures()[playback.series]
    plot = measure_plot(playback.timeline.recording, playback.chosen, measure)
    ends = [stretches(plot, curve, 0, 60)[0][-1][1] for curve in plot.curves]
    assert (plot.unit, ends) == ("px", pytest.approx([183, 180]))
    assert {"measured 183", "formula 180"} <= set(u.look())


def test_branching_in_the_middle_of_an_old_drag_lets_go(user):
    u = user("velocity")
    x, y = u.pixel((0, 150))
    u.drag((x, y), *[(x + 10 * n, y) for n in range(1, 9)])
    u.press("J", "J", "J", "Right", "Space")
    before = u.scene.objects["gold"].getX()
    u.wait(10)
    assert u.scene.objects["gold"].getX() == pytest.approx(before + 20)


def test_what_was_added_outlasts_a_rewound_restart_and_an_undone_reset(user):
    u = user("space")
    u.wait(5)
    before = set(u.scene.objects)
    u.click(u.app.stage.world_rect.move(-200, 150).center, button=3)
    [added] = set(u.scene.objects) - before
    u.press("J", "R")
    assert added in u.scene.objects
    u.press("Shift+R")
    assert added not in u.scene.objects
    u.press("Ctrl+Z")
    assert added in u.scene.objects


def test_a_dragged_spawn_point_is_kept(user):
    u = user("space")
    u.press("Space")
    spawn = next(f for f in u.app.stage.world.mouse.figures if f.name.startswith("spawn"))
    u.drag(spawn.centre, (spawn.centre[0] - 60, spawn.centre[1]))
    moved = u.scene.objects[spawn.name].getXY()
    u.press("Ctrl+S", "Shift+R", "Ctrl+O", "Enter")
    assert (
        u.scene.objects[spawn.name].getXY() == moved != type(u.scene)().objects[spawn.name].getXY()
    )


def test_the_running_code_view_sees_the_pointer(user):
    u = user("dragon")
    u.press("E", "C")
    u.look()
    u.point(u.pixel((100, 180)))
    u.wait(2)
    u.look()
    assert "stride = (−5," in u.reads()
