import pytest
from PIL import Image

from game.formats import storage
from game.formats.progress import Progress
from game.sandbox.parts import Part
from game.sandbox.proof import read_proof
from game.text.language import set_language
from game.ui.editor.toolbox import part_entry
from tests.machines import BRIDGE, CART, DECK, LEFT, LOW, MIDDLE, RIGHT, STRUT
from tests.ui.editor.builder import Builder
from tests.ui.test_layout import WINDOWS, faults
from tools import machines
from tools.solutions import ways_through


@pytest.fixture
def playing(tmp_path):
    def play(text=None, size=(800, 600), **settings):
        path = tmp_path / "level.toml"
        return Builder(storage.write(path, text) if text else path, False, size, **settings)

    return play


def parts(u):
    return list(u.app.playback.parts)


def stroke(u, *places):
    """A hand is a few pixels out."""
    u.look()
    u.drag(*((x + 3, y - 2) for x, y in map(u.pixel, places)))


def test_plank_ends_snap_and_a_long_one_is_cut_short(playing):
    u = playing(BRIDGE)
    stroke(u, LEFT, (3.5, -0.05))
    stroke(u, (2.5, -0.075), RIGHT)
    assert parts(u) == [Part("plank", LEFT, (2.5, -0.075)), Part("plank", (2.5, -0.075), RIGHT)]
    assert {"Parts: 2 / 3", "Material: 4 / 6 m"} <= {t.replace("\xa0", " ") for t in u.look()}
    stroke(u, LOW, (-1, -1))
    assert len(parts(u)) == 2 and "inside a wall" in u.app.shell.notice


def test_a_plank_that_is_drawn_a_little_way_into_a_cliff_leans_on_it(playing):
    u = playing(BRIDGE)
    stroke(u, (3, -1.5), (4.02, -0.8))
    assert 3.85 < parts(u)[0].end[0] < 4


def test_a_track_that_is_too_long_uses_all_its_material(playing):
    u = playing(CART + "[challenge.track]\nlongest = 3\n")
    u.click("Track")
    stroke(u, (-3, 3), (-2, 1.5), (0.5, 1.5), (3, 1.5))
    assert 2.9 < u.app.mode.tray.machine.length_of(parts(u)[0]) <= 3


def test_a_corner_is_dragged_whole_and_every_change_can_be_undone_after_a_try(playing):
    u = playing(BRIDGE)
    u.app.mode.tray.load([*DECK, STRUT])
    u.click("Move")
    stroke(u, MIDDLE, (1.8, -0.5))
    assert parts(u)[0].end == parts(u)[1].start == parts(u)[2].end != MIDDLE
    stroke(u, (-0.6, 0.3), (2, 1))
    assert u.scene.objects["ball"].getXY() == (-0.6, 0.3)
    u.click(u.pixel((0.9, -1.03)))
    u.press("Delete", "Space")
    assert len(parts(u)) == 2
    u.wait(3)
    u.press("Ctrl+Z", "Ctrl+Z")
    assert parts(u) == [*DECK, STRUT] and u.app.playback.is_waiting
    u.press("Ctrl+Y")
    assert parts(u)[0].end != MIDDLE


def test_a_cart_is_lifted_onto_its_wheels_and_a_click_reverses_its_motor(playing):
    u = playing(CART)
    stroke(u, (3, 0.1), (5, 0.1))
    u.drag(u.find("Wheel").center, u.pixel((3.1, 0.15)))
    plank, wheel = parts(u)
    assert wheel.start == plank.start and plank.end[1] == pytest.approx(0.4, abs=0.03)
    u.click("Motor")
    for _click in range(2):
        u.click(u.pixel(wheel.start))
    assert parts(u)[2] == Part("motor", wheel.start, reverse=True)
    u.click(u.pixel((4.2, 0.4)))
    u.drag(u.tipped("Drag to turn"), u.pixel((2, 0.4)))
    (x, _y), (top_x, top_y) = parts(u)[0].points
    assert abs(top_x - x) < 1.1 and top_y > 2 and parts(u)[2].start == parts(u)[0].start


def test_a_rope_goes_over_the_pulley_that_it_is_dragged_across(playing):
    u = playing(BRIDGE)
    u.app.mode.tray.load(DECK)
    u.click("Rope")
    stroke(u, MIDDLE, (2, 2), RIGHT)
    assert parts(u)[2] == Part("rope", MIDDLE, RIGHT, via=((2, 2),))


def test_a_rope_that_starts_or_ends_beside_a_pulley_does_not_go_round_it(playing):
    u = playing(BRIDGE)
    tip = (1.7, 1.75)
    for ends in (tip, LEFT), (LEFT, tip):
        u.app.mode.tray.load([Part("plank", (0, 1.75), tip)])
        u.click("Rope")
        stroke(u, *ends)
        assert parts(u)[1] == Part("rope", *ends)


def test_a_right_click_takes_back_a_rope_where_it_leaves_its_pulley(playing):
    u = playing(BRIDGE.replace("size = 0.4", "size = 1"))
    u.app.mode.tray.load([Part("rope", LEFT, RIGHT, via=((2, 2),))])
    u.look()
    u.click(u.pixel((1.3, 1.85)), button=3)
    assert parts(u) == []


def test_a_rope_stays_halfway_along_a_plank_whose_end_is_dragged(playing):
    u = playing(BRIDGE)
    u.app.mode.tray.load([Part("plank", (0.5, 1), (2.5, 1)), Part("rope", (1.5, 1), RIGHT)])
    u.click("Move")
    stroke(u, (2.5, 1), (2.4, 0.2))
    plank, rope = parts(u)
    assert plank.end[1] < 0.4
    assert rope.start == pytest.approx(((0.5 + plank.end[0]) / 2, (1 + plank.end[1]) / 2), abs=0.01)


@pytest.mark.parametrize(
    ("level", "machine", "sights"),
    [
        (27, [Part("weight", (4.9, 3.5))], [(14.1, 4.75)]),
        (28, [], [(11.5, 3.2), (9.9, 1.6), (13.1, 1.6)]),
    ],
    ids=["the king", "the loop"],
)
def test_the_card_of_a_loss_leaves_the_goal_in_view(playing, level, machine, sights):
    u = playing(CART, (1280, 720))
    u.app.open_quest(level)
    u.app.mode.tray.load(machine)
    u.press("Space")
    u.wait(200)
    assert "Not this time" in u.look()
    (card,) = u.app.shell.overlay._places.values()
    assert not any(card.collidepoint(u.pixel(at)) for at in sights)


def test_the_best_machine_and_unfinished_work_are_kept(playing):
    u = playing(BRIDGE)
    for machine in [*DECK, STRUT], [*DECK, STRUT, Part("plank", (1, -2), (3, -2))]:
        u.app.mode.tray.load(machine)
        u.press("Space")
        u.wait(70)
        assert u.scene.outcome == "won" and u.app.shell.overlay is None
    u = playing()
    assert parts(u) == [*DECK, STRUT]
    u.click(u.pixel((1, -0.82)), button=3)
    u = playing()
    assert parts(u) == DECK
    assert "Shift+B My best machine" in u.reads()
    u.click("My best machine")
    assert parts(u) == [*DECK, STRUT] and [w.goals for w in Progress().best.values()] == [(1, 2)]


def test_a_try_at_rest_ends_and_one_click_goes_back_to_building(playing):
    u = playing(CART)
    u.press("Space")
    u.wait(200)
    assert "Everything has stopped" in u.look()
    u.click((5, 300))
    assert u.app.playback.is_waiting and u.app.playback.timeline.ghosts[0].strokes


def test_a_friend_is_told_the_parts_and_the_score_and_can_film_a_win(playing, tmp_path, home):
    proof = machines.prove(storage.write(tmp_path / "level.toml", BRIDGE), [*DECK, STRUT])
    u = playing(size=(640, 480))
    text = " ".join(u.look()).replace("\xa0", " ")
    assert "To win: ball.x > 4.5" in text and "Plank × 4" in text and parts(u) == []
    assert f"to beat: {proof.seconds:.1f} s · Parts: 3 · Material: 6.5 m" in text
    u.app.mode.tray.load([*DECK, STRUT])
    u.press("Space")
    u.wait(175)
    u.click("Save as a GIF")
    u.wait(1)
    with Image.open(home / "sandbox-1.gif") as gif:
        assert gif.n_frames > proof.seconds * 20 and u.app.shell.overlay


@pytest.mark.parametrize("window", ["small", "wall"])
def test_no_card_covers_a_dial_and_the_tray_fits_in_russian(playing, window):
    set_language("ru")
    size, projector = WINDOWS[window]
    assert faults(playing(CART, size, projector=projector), "cart") == []
    u = playing(CART, size, projector=projector)
    u.app.open_quest(12)
    u.press("Space")
    u.wait(330)
    assert u.app.shell.overlay and faults(u, "lost") == []


def test_the_win_card_leaves_the_egg_the_flag_and_the_lift_in_view(playing, quickly):
    u = playing(CART, (1280, 720))
    u.app.open_quest(22)
    u.app.mode.tray.load(ways_through("machine03_pulley")[0].parts)
    u.press("Space")
    u.wait(420)
    assert "Level won!" in u.look()
    (card,) = u.app.shell.overlay._places.values()
    for name in "egg", "flag", "lift":
        assert not card.collidepoint(u.pixel(u.scene.objects[name].getXY()))


def test_the_tray_shows_a_heavy_ball_as_iron_like_the_one_that_is_placed(playing):
    u = playing(CART)
    u.app.open_quest(25)
    site = u.app.mode.tray.site
    assert part_entry(u.app.stage.hand.bench, site, "ball").sprite == "cannonball"


def test_an_author_offers_planks_an_anchor_a_zone_and_a_star(playing):
    u = playing(CART.replace("plank = 2, ", ""), (1280, 1600))
    u.press("F5")
    u.pick("Challenge", "Few parts", "Plank")
    u.press("Right")
    u.click(u.tipped("Click where parts may hold"))
    u.click(u.pixel((3, 2)))
    u.click(u.tipped("Drag from corner to corner, round"))
    u.drag(u.pixel((0, 0)), u.pixel((4, 3)))
    goal = u.world.challenge
    assert (goal.parts["plank"], goal.stars) == (1, ("parts_used <= 3",))
    assert [*goal.anchors[0], *goal.zones[0][1]] == pytest.approx([3, 2, 4, 3], abs=0.03)


def test_an_authors_machine_outlasts_an_edit_and_its_win_is_the_proof(playing):
    u = playing(BRIDGE)
    u.press("F5", "F5")
    u.app.mode.tray.load([*DECK, STRUT])
    u.press("F5")
    u.app.playback.tweak({"ball.mass": 4.0})
    u.press("F5", "Space")
    u.wait(80)
    assert list(read_proof(u.app.mode.setup_to_save().world).parts) == [*DECK, STRUT]


def test_a_wheel_that_is_a_hair_into_the_wall_of_a_well_is_eased_along_its_plank(user):
    (u := user()).app.open_quest(31)
    tray, low, high = u.app.mode.tray, (-1.43, 0.38), (1.48, 1.28)
    for part in Part("plank", low, high), Part("wheel", low), Part("wheel", high):
        tray.add(part)
    assert 1.4 < tray.parts[2].start[0] < 1.46 and len(tray.machine.joined_to(2)[0]) == 3
