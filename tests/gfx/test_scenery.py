from concurrent.futures import Future

import pygame
import pytest
from pygame import Rect

from game.gfx import bursts, masonry, scenery
from game.gfx.screen import Screen
from game.gfx.shadows import draw_shadows
from game.sim.backdrops import BACKDROPS

AREA = Rect(0, 0, 160, 120)
UNPAINTED = (255, 0, 255)


def picture(name, travel=(0, 0), **options):
    screen = Screen(pygame.Surface(AREA.size), **options)
    screen.surface.fill(UNPAINTED)
    scenery.draw_scenery(screen, AREA, name, travel)
    return screen.surface


def pixels(surface, area=AREA):
    return pygame.image.tobytes(surface.subsurface(area), "RGB")


@pytest.mark.parametrize("name", BACKDROPS)
def test_a_backdrop_covers_the_view_wherever_it_travels_and_is_pale_at_a_projector(name):
    assert name in masonry.MATERIALS
    for travel in ((0, 0), (-1234.5, 77), (1e9, -1e9)):
        assert not pygame.mask.from_threshold(picture(name, travel), UNPAINTED, (9, 9, 9)).count()
    assert min(pygame.transform.average_color(picture(name, projector=True))[:3]) > 210


def test_the_sky_stays_while_the_land_slides_and_a_meadow_keeps_pace_with_the_world():
    here, there, sky = picture("hills"), picture("hills", (-100, 0)), Rect(0, 0, 160, 40)
    assert pixels(here, sky) == pixels(there, sky)
    assert pixels(here) != pixels(there)
    moved = pixels(picture("meadow", (-20, 0)), Rect(0, 0, 140, 120))
    assert moved == pixels(picture("meadow"), Rect(20, 0, 140, 120))


def test_a_wall_is_ground_a_block_or_a_beam_by_its_shape():
    assert masonry.as_ground([(155, 100), (5, 90)], AREA)[0] == (-9, 90)
    assert not masonry.as_ground([(0, 10), (160, 10)], AREA)  # a ceiling
    assert not masonry.as_ground([(0, 100), (60, 100)], AREA)  # a ledge
    assert masonry.is_block([(0, 0), (30, 0), (30, 30), (0, 0)], AREA)
    assert not masonry.is_block([(0, 0), (160, 0), (160, 120), (0, 120), (0, 0)], AREA)  # a room


def test_a_shadow_falls_on_the_nearest_wall_below():
    surface = pygame.Surface(AREA.size)
    surface.fill("white")
    walls = [[(0, y), (160, y)] for y in (10, 60, 100)]
    draw_shadows(surface, "hills", [((80, 30), 28)], walls)
    assert [y for y in (12, 62, 102) if surface.get_at((80, y)).r < 250] == [62]


def test_no_shadow_sticks_to_the_face_of_a_cliff():
    surface = pygame.Surface(AREA.size)
    surface.fill("white")
    draw_shadows(surface, "hills", [((80, 10), 28)], [[(78, 20), (82, 100)]])
    assert surface.get_at((80, 62)).r == 255


def test_with_reduced_motion_nothing_flies_out_of_a_burst():
    def reach(is_lively):
        screen = Screen(pygame.Surface(AREA.size, pygame.SRCALPHA))
        screen.is_live, screen.is_lively = True, is_lively
        bursts.draw_burst(screen, AREA.center, 30, (255, 200, 0), 0.5, is_heavy=True)
        return screen.surface.get_bounding_rect().w

    assert reach(False) <= 36 < 60 < reach(True)


def test_a_window_shows_a_sketch_until_the_scenery_is_painted(monkeypatch):
    order, area = Future(), Rect(0, 0, 800, 450)
    monkeypatch.setattr(scenery, "_orders", {})
    monkeypatch.setattr(scenery._STUDIO, "submit", lambda *_job: order)
    screen = Screen(pygame.Surface(area.size))
    screen.is_live = True
    assert not scenery.draw_scenery(screen, area, "hills", (0, 0)) and screen.is_rough
    sketched = pygame.transform.average_color(screen.surface)
    order.set_result(scenery._paint("hills", 800, 0))
    assert scenery.draw_scenery(screen, area, "hills", (0, 0))
    assert pygame.transform.average_color(screen.surface) == pytest.approx(sketched, abs=6)
