import math

import numpy as np
import pygame
import pytest
from pygame import Rect

from game import GAME_UNITS_3D, METRES, PIXELS, Cloud, View
from game.gfx.camera import Camera
from game.gfx.cloud import blits_of, draw_cloud
from game.gfx.screen import Screen

pytestmark = pytest.mark.filterwarnings("error")

# Between them: lists and arrays, sorted stamps and unsorted, discs and single pixels.
every_way = pytest.mark.parametrize(
    ("column", "many", "sprite"),
    [
        (list, 10, "whelp"),
        (list, 10, ""),
        (np.array, 10, "whelp"),
        (np.array, 10, ""),
        (np.array, 30_000, "whelp"),
        (np.array, 30_000, ""),
    ],
)


def stage(units=PIXELS, clip=None, theme="dark"):
    screen, camera = Screen(pygame.Surface((200, 200)), theme), Camera(units)
    camera.fit(screen.rect, View(0, 0, 200, 200), 0)
    screen.surface.set_clip(clip)
    return screen, camera


def drawn(cloud, frame=0, **staging):
    screen, camera = stage(**staging)
    draw_cloud(screen, camera, cloud, frame)
    return pygame.surfarray.array3d(screen.surface)


def inked(pixels):
    return np.argwhere(pixels.any(axis=2))


@every_way
@pytest.mark.parametrize("units", [PIXELS, METRES, GAME_UNITS_3D])
def test_things_are_drawn_where_the_camera_puts_them(column, many, sprite, units):
    cloud = Cloud(column([60] * many), column([30] * many), sprite=sprite, size=20)
    ink = inked(drawn(cloud, units=units))
    middle = (ink.min(axis=0) + ink.max(axis=0)) / 2
    assert middle == pytest.approx(stage(units)[1].to_screen((60, 30)), abs=2)


@every_way
def test_nothing_is_drawn_outside_the_clip(column, many, sprite):
    along = column(np.linspace(0, 200, many))
    cloud = Cloud(along, along, sprite=sprite, size=30)
    ink = inked(drawn(cloud, clip=Rect(50, 70, 60, 80)))
    assert len(ink) and (ink >= (50, 70)).all() and (ink < (110, 150)).all()
    assert not drawn(cloud, clip=Rect(0, 0, 0, 0)).any()


@every_way
def test_wild_numbers_do_no_harm(column, many, sprite):
    wild = column([math.nan, math.inf, -math.inf, 1e300, -3e9] * (many // 5))
    tame = column([100.0] * many)
    assert not drawn(Cloud(wild, tame, sprite=sprite)).any()
    assert not drawn(Cloud(tame, wild, sprite=sprite)).any()
    assert drawn(Cloud(tame, tame, heading=wild, hue=wild, sprite=sprite, size=math.inf)).any()
    assert not drawn(Cloud(tame[:0], tame[:0], sprite=sprite)).any()
    drawn(Cloud(tame, tame, sprite=sprite, size=math.nan))


@every_way
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_hue_runs_from_gold_to_green(column, many, sprite, theme):
    same = column([100] * many)
    gold, green = (
        drawn(Cloud(same, same, hue=column([hue] * many), sprite=sprite), theme=theme).sum((0, 1))
        for hue in (0, 1)
    )
    assert (gold.argmax(), green.argmax()) == (0, 1)


def test_lists_and_arrays_give_the_same_picture():
    x, y, heading, hue = np.random.default_rng(1).random((4, 60)) * [[200], [200], [-900], [1]]
    pictures = [
        drawn(Cloud(as_(x), as_(y), heading=as_(heading), hue=as_(hue), sprite="whelp"), 20)
        for as_ in (list, np.array)
    ]
    assert (pictures[0] == pictures[1]).all()


@pytest.mark.parametrize(("units", "way"), [(PIXELS, 1), (METRES, -1)])
def test_a_heading_turns_from_x_toward_y(units, way):
    level, turned = (
        drawn(Cloud([100], [100], heading=[heading], sprite="whelp", size=50), units=units)
        for heading in (0, 90)
    )
    errors = {k: abs(np.rot90(level, k).astype(int) - turned).sum() for k in (1, -1)}
    assert errors[way] < errors[-way] / 2


def test_a_crowd_is_drawn_whole_and_at_its_size():
    along = np.linspace(10, 190, 50_000)
    blits = list(blits_of(*stage(), Cloud(along, along, sprite="whelp", size=20), 0))
    assert len(blits) == 50_000
    assert blits[0][0].get_bounding_rect().w == pytest.approx(20, abs=1)


def test_a_crowd_keeps_its_smooth_edges():
    x, y = np.full((2, 30_000), -99.0)
    x[0] = y[0] = 100
    alone = drawn(Cloud([100], [100], sprite="whelp", size=20))
    assert (drawn(Cloud(x, y, sprite="whelp", size=20)) == alone).all()


def test_columns_of_unequal_length_are_refused():
    with pytest.raises(ValueError, match="same length"):
        Cloud([1, 2], [1, 2], hue=[0])
