"""No text leaves its box or lies on another, in any language; and the projector's rules hold."""

import itertools
import math

import pygame
import pytest

from game.formats.shipped import find_setup
from game.gfx import shapes, sprites, theme
from game.gfx.screen import Screen
from game.instruments.backdrop import Backdrop
from game.quest import LEVELS
from game.scenes import all_scenes
from game.sim import colors
from game.sim.setup import ALL, Setup
from game.text.language import set_language
from game.text.phrases import tr
from game.ui.menu_cards import show_problems
from tests.layout import SOME, TIGHTEST, WINDOWS, faults


@pytest.fixture(params=SOME, ids="-".join)
def viewer(request, user):
    language, window = request.param
    set_language(language)
    size, projector = WINDOWS[window]
    return user("playground", size, projector=projector)


def test_scenes_as_they_open_with_every_instrument_and_with_each_bug(viewer):
    found = []
    for name, scene in all_scenes().items():
        bugs = [Setup(scene, {**bug.preset, "bug": bug.name}) for bug in scene.bugs]
        for setup in (Setup(scene), *bugs, Setup(scene, show=ALL)):
            viewer.app.open(setup)
            viewer.wait(12)
            found += faults(viewer, name)
        viewer.app.playback.bring_forward("graph")
        for _series in range(4):
            viewer.press("M")
            viewer.app.playback.select_next(3)
            found += faults(viewer, name)
        viewer.press("H")
        found += faults(viewer, f"{name} help")
    assert sorted(set(found)) == []


@pytest.mark.parametrize("size", [(640, 480), (800, 600), (1280, 720)])
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_first_screen_offers_playing_building_and_teaching_at_any_size(user, size, language):
    set_language(language)
    u = user("playground", size)
    doors = [u.find(tr(label)) for label in ("Dragon Master", "New world", "Lessons")]
    assert u.app.stage.world_rect.collidelist(doors) == -1
    assert faults(u, "playground") == []
    u.click(doors[0].center)
    assert u.app.mode.attempt.is_waiting


@pytest.mark.parametrize("language", ["en", "es", "uk", "ru"])
def test_a_new_world_at_a_projector_has_room_for_its_title_and_the_palettes_button(user, language):
    set_language(language)
    u = user("playground", (1024, 768), projector=True)
    u.press("Ctrl+N", "Right", "Right", "Enter")
    assert tr("Sandbox") in u.look() and faults(u, "new world") == []
    assert u.app.stage.world_rect.top < 120
    u.click(tr("Palette"))
    assert not u.app.stage.has_palette


def test_a_problem_keeps_the_names_of_its_constants_for_the_world_page(user):
    u = user("atwood")
    assert "Height h" in u.reads() and "lasts" not in u.look()
    u.click("World")
    assert "lasts" in u.look()


def test_menus_and_prompts(viewer):
    found = []
    for key in ("Tab", "O", "F2", "Ctrl+O", "Ctrl+D"):
        viewer.press("Esc", key)
        found += faults(viewer, key)
        viewer.press("Up")
        found += faults(viewer, key)
    assert found == []


def test_the_library_of_problems(viewer):
    show_problems(viewer.app.shell)
    assert faults(viewer, "problems") == []
    viewer.app.open(find_setup("incline"))
    assert faults(viewer, "incline") == []


@pytest.mark.parametrize("viewer", TIGHTEST, indirect=True, ids="-".join)
def test_levels(viewer):
    found = []
    for number in range(1, len(LEVELS) + 1):
        viewer.app.open_quest(number)
        found += faults(viewer, f"level {number}")
    assert found == []


def test_at_a_projector_text_is_large_and_lines_are_thick():
    screen = Screen(pygame.Surface((1280, 720)), "dark", projector=True)
    assert screen.theme == "light"
    assert min(kind.size for kind in screen.types.values()) >= 22
    assert screen.types["key"].size >= 36 and screen.stroke(0.1) >= 3


@pytest.mark.parametrize("palette", theme.PALETTES.values())
def test_every_ink_has_the_contrast_that_wcag_asks(palette):
    def luminance(name):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in (part / 255 for part in palette[name])
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for ink, paper in itertools.product(
        palette.keys() - colors.SURFACES, (*colors.BACKGROUNDS, "horizon", "ground")
    ):
        assert abs(math.log(luminance(ink) / luminance(paper))) >= math.log(4.5), (ink, paper)


@pytest.mark.parametrize("far", [1e9, 1e300, math.inf, math.nan])
def test_pygame_is_never_asked_to_draw_far_off_screen(monkeypatch, far):
    asked = []
    for name in ("aaline", "aalines", "polygon", "aacircle"):
        monkeypatch.setattr(pygame.draw, name, lambda _s, _c, *rest: asked.append(rest))
    surface, white = pygame.Surface((100, 100)), (255, 255, 255)
    shapes.polyline(surface, white, [(0, 0), (50, 50), (far, 50)], 2, dash=5)
    shapes.polygon(surface, white, [(0, 0), (far, 0), (0, far)])
    shapes.circle(surface, white, (50, far), far, 2)
    shapes.arrow(surface, white, (50, 50), (far, far), 2)
    shapes.disc(surface, white, (far, 5), far)

    def numbers(value):
        return (
            [n for part in value for n in numbers(part)]
            if isinstance(value, tuple | list)
            else [value]
        )

    assert asked and all(abs(number) < 200 for number in numbers(asked))


@pytest.mark.parametrize(("heading", "corner"), [(0, (1, 0)), (90, (0, 1)), (225, (-1, -1))])
def test_a_sprite_turns_with_its_vector_about_its_centre(heading, corner):
    barrel = sprites.Pose(sprites.picture_at("cannon_barrel", 0), 100, sprites.step_of(heading))
    picture, dx, dy = sprites.stamp(barrel)
    middle = pygame.Vector2(pygame.mask.from_surface(picture).centroid()) + (dx, dy)
    assert middle.normalize().dot(pygame.Vector2(corner).normalize()) > 0.9


@pytest.mark.parametrize("name", ["playground", "circle", "space", "projectile"])
def test_what_is_kept_between_pictures_is_what_would_be_drawn_afresh(user, name):
    u = user(name, (800, 600))
    for _frame in range(40):
        u.wait(1)
        u.app.draw()
    kept = pygame.image.tobytes(u.app.shell.screen.surface, "RGB")
    u.app.stage.world._backdrop = Backdrop()
    u.app.shell.redraw()
    u.app.draw()
    fresh = pygame.image.tobytes(u.app.shell.screen.surface, "RGB")
    # A circle that is kept as a picture may be shaded a little differently at its rim.
    assert sum(abs(a - b) > 60 for a, b in zip(kept, fresh, strict=True)) < len(fresh) / 1000
