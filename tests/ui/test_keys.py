import pygame
import pytest

from game.formats.settings import settings_file
from game.ui.pacer import Pacer


def test_arrows_change_the_first_constant_by_a_step_ten_or_a_tenth(user):
    u = user("circle")
    u.press("Right", "Shift+Right", "Alt+Left")
    assert u.scene.radius == 100 + 5 + 50 - 0.5
    assert "154.5 px" in u.look()
    u.press("Backspace", "Down", "Right")
    assert (u.scene.radius, u.scene.angular_speed) == (100, 0.055)


def test_a_held_arrow_repeats_and_a_held_toggle_does_not(user):
    u = user("circle")
    u.hold("Right")
    u.wait(60)
    assert u.scene.radius > 150
    u.hold("T")
    for _tick in range(60):
        u.wait(1)
        assert "trails" in u.app.playback.shown


def test_losing_focus_releases_every_key(user):
    u = user("dragon")
    u.hold("D")
    u.hold("Right")
    u.wait(3)
    u.send(pygame.WINDOWFOCUSLOST)
    u.wait(60)
    assert (u.scene.objects["master"].getX(), u.scene.divisor) == (535, 4.5)


@pytest.mark.parametrize(("keys", "speed"), [("D", 5), ("DW", 5), ("AD", 0), ("WASD", 0)])
def test_two_keys_are_no_faster_than_one_and_opposites_cancel(user, keys, speed):
    u = user("dragon")
    for key in keys:
        u.hold(key)
    u.wait(2)
    assert u.scene.objects["master"].getVelXY().length() == pytest.approx(speed)


def test_a_typed_value_may_have_a_comma_and_keys_are_text_meanwhile(user):
    u = user("projectile")
    u.press("Down", "Down", "Enter", "R", "Backspace", "1", "Space")
    u.type(",8")
    assert (u.scene.gravity, u.app.playback.speed, u.app.playback.paused) == (1.8, 4, False)


def test_a_bad_typed_value_is_explained_and_kept_for_mending(user):
    u = user("circle")
    u.press("Enter")
    u.type("50x")
    assert "“50x” is not a finite number" in u.reads() and u.scene.radius == 100
    u.press("Backspace", "Enter")
    assert u.scene.radius == 50


def test_undo_goes_back_through_tweaks_and_presets(user):
    u = user("dragon")
    u.press("Right", "Right", "N")
    assert u.scene.divisor == 30
    u.press("Ctrl+Z")
    assert (u.scene.divisor, u.scene.turn_divisor) == (5, 4)
    u.press("Ctrl+Z")
    assert u.scene.divisor == 4


def test_restart_keeps_my_values_and_shift_restores_the_defaults(user):
    u = user("velocity")
    u.wait(20)
    u.press("Right", "R")
    assert (u.scene.frame, u.scene.platinum_speed) == (0, 4.25)
    u.press("Shift+R")
    assert u.scene.platinum_speed == 4


def test_every_playback_speed_single_steps_and_stalls_give_identical_numbers(user):
    def landing(play):
        u = user("projectile")
        u.app.playback.tweak({"speed": 20.0, "gravity": 9.8, "drag": 0.01})
        while u.scene.range is None:
            play(u)
        return u.scene.range

    plays = [lambda u, key=key: (u.press(key), u.wait(7)) for key in "2345"]
    plays += [lambda u: u.press("L"), lambda u: u.app.update(4)]
    assert len({landing(play) for play in plays}) == 1


def test_j_and_l_step_one_frame(user):
    u = user("dragon")
    u.press("L", "L", "L", "L", "J")
    assert u.app.playback.paused and "168.75 px" in u.look()


def test_a_finished_run_is_held_and_then_played_again_over_its_ghost(user):
    u = user("projectile")
    u.wait(1478 // 4 + 60)
    assert "213.763 m" in u.look()
    u.wait(70)
    assert u.scene.frame < 100 and len(u.app.playback.timeline.ghosts) == 1
    assert "(213.763 m)" in u.look()


def test_it_can_pause_by_itself_at_an_event(user):
    u = user("projectile")
    u.press("K")
    u.wait(400)
    assert (u.app.playback.paused, u.scene.frame) == (True, 739)


def test_units_change_the_readout_and_never_the_motion(user):
    u = user("acceleration")
    u.wait(60)
    u.press("U", "U")
    assert {"9 m/s", "4.575 m"} <= set(u.look())
    assert u.scene.objects["platinum"].getX() == pytest.approx(183)


def test_a_runaway_is_reported_and_r_brings_it_back(user):
    u = user("dragon")
    u.app.playback.tweak({"divisor": 0.01})
    u.wait(20)
    assert "Dragon has flown off." in u.reads()
    u.press("R")
    assert u.scene.gap == 400


def test_a_clickers_keys_never_quit_or_reset(user):
    u = user("circle")
    u.wait(5)
    u.press("Right", "Esc", "F5", "Esc", ".")
    assert u.look() == [] and u.app.shell.screen.surface.get_at((99, 99))[:3] == (0, 0, 0)
    u.press("B")
    assert (u.app.shell.is_running, u.scene.frame, u.scene.radius) == (True, 5, 105)
    u.press("Ctrl+Q")
    assert not u.app.shell.is_running


def test_keys_go_by_position_and_ctrl_by_letter_where_it_is_latin(user, home):
    u = user("circle")
    u.press("T", key=ord("е"))
    u.press("Ctrl+S", key=ord("ы"))
    assert "trails" in u.app.playback.shown and (home / "circle-1.toml").exists()
    u.press("Right")
    u.press("Ctrl+W", key=ord("z"))  # French: Z is where W would be
    u.press("Ctrl+Q", key=ord("a"))
    assert u.scene.radius == 100 and u.app.shell.is_running


def test_no_two_actions_share_a_key(user):
    actions = user().app.shell.controls.actions
    keys = [key for action in actions.values() for key in action.keys.split()]
    assert len(keys) == len(set(keys))


def test_the_menu_opens_a_scene_by_keys_and_page_keys_go_round(user):
    u = user("velocity")
    u.press("Tab", "Right", "Enter")
    assert type(u.scene).__name__ == "Vectors"
    u.press("PageUp", "PageUp")
    assert u.app.playback.setup.name == "playground"


def test_theme_and_language_switch_live_and_are_remembered(user):
    u = user("circle")
    u.press("F3", "F2", "Down", "Enter")
    assert "Radio" in u.look()
    stored = settings_file().load()
    assert (stored.theme, stored.language) == ("light", "es")


def test_paused_and_untouched_nothing_is_drawn(user):
    u = user("circle")
    u.press("Space")
    u.look()
    u.wait(5)
    assert not u.app.draw()


def test_the_pacer_keeps_sixty_a_second_and_gives_up_a_stall():
    clock = [0.0]

    def oversleep(seconds):
        clock[0] += seconds + 0.001

    pacer = Pacer(lambda: clock[0], oversleep)
    assert sum(pacer.wait() for _frame in range(600)) == 600
    assert clock[0] == pytest.approx(10, abs=0.002)
    clock[0] += 5
    assert [pacer.wait() for _frame in range(3)] == [4, 1, 1]


@pytest.mark.parametrize(
    "chord", ["Alt+F4", "Ctrl+F4", "Shift+F4", "Alt+Tab", "Ctrl+Alt+S", "Alt+V"]
)
def test_a_shortcut_needs_exactly_its_modifiers(user, home, chord):
    u = user("circle")
    before = u.look()
    u.press(chord)
    assert (u.look(), u.app.shell.settings.projector, home.exists()) == (before, False, False)


@pytest.mark.parametrize(("scancode", "sign", "zoom"), [(48, "+", 1.25), (56, "-", 0.8)])
def test_plus_and_minus_zoom_where_a_spanish_keyboard_has_them(user, scancode, sign, zoom):
    u = user("circle")
    u.send(pygame.KEYDOWN, scancode=scancode, key=ord(sign), mod=0)
    assert u.app.stage.world.camera.zoom == pytest.approx(zoom)
    assert [u.app.shell.controls.key_label(name) for name in ("zoom_in", "zoom_out")] == ["+", "−"]


def test_a_control_says_what_it_is_once_the_pointer_rests_on_it(user):
    u = user("circle")
    u.point(u.find("Trails").center)
    assert "Where things have been" not in u.reads()
    u.wait(40)
    assert "Where things have been  (T)" in u.look()


def test_a_plus_that_needs_shift_zooms_in(user):
    u = user("circle")
    before = u.app.stage.world.camera.scale
    shift = pygame.KMOD_LSHIFT
    u.send(pygame.KEYDOWN, scancode=pygame.KSCAN_1, key=pygame.K_1, mod=shift, unicode="+")
    u.look()
    assert u.app.stage.world.camera.scale > before and u.app.playback.speed == 1


@pytest.mark.parametrize("key", ["Tab", "H", "Enter", "B"])
def test_a_drag_ends_when_something_covers_it(user, key):
    u = user("circle")
    u.look()
    u.drag(u.pixel(u.scene.objects["car"].getXY()), (300, 300), release=False)
    assert u.app.shell.dragged
    u.press(key)
    assert not u.app.shell.dragged and not u.scene.held


def test_a_worlds_own_words_follow_the_language(user):
    u = user("playground")
    u.app.shell.change_settings(language="ru")
    assert "Площадка" in u.look()
