"""Drawing a world's rigid bodies, and its ideal pulleys."""

import math
from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from pygame import Surface

from game.engine.outlines import Outline
from game.gfx import compat, grains, solids, sprites
from game.gfx.compat import Pixel
from game.gfx.finishes import MATERIALS, finish_of
from game.gfx.grains import Corners
from game.gfx.painter import Painter
from game.gfx.solids import Solid, Stamps, stamp
from game.instruments.figure import Figure
from game.physics.game_object import CGameObject
from game.sandbox.body import Body
from game.sandbox.columns import columns_of
from game.sandbox.joint_drawing import ideal_pulleys
from game.sandbox.line_up import for_each_line_up
from game.sandbox.run import Run
from game.sandbox.sandbox import Sandbox
from game.sandbox.vocabulary import CROWD, LIVING_LOOKS, LOOKS, MOST_BODIES
from game.sim.backdrops import FROM_THE_SIDE

# What stands in for a sprite where the world is seen from the side.
SIDE_VIEWS = {"dragon": "dragon_side", "car": "car_side"}
_LARGEST_STAMPED = 24  # pixels of radius; in a crowd, smaller shapes come from kept pictures
_HOOP = 0.9  # an inertia factor from which a disc is drawn hollow

_new = tuple.__new__  # makes a Figure in half the time


def draw_rigid_figures(painter: Painter) -> tuple[list[Figure], Mapping[str, CGameObject]]:
    """Gives their figures, and the objects that are left to be drawn as sprites."""
    scene, camera, surface = painter.scene, painter.camera, painter.surface
    if not isinstance(scene, Sandbox):
        return [], scene.objects
    is_crowd = len(scene.objects) > CROWD
    (left, top), (right, bottom) = camera.rect.topleft, camera.rect.bottomright
    (zero_x, zero_y), scale = camera.to_screen((0, 0)), camera.scale
    down = -scale if camera.units.y_up else scale
    screen = painter.screen
    kinds = _kinds(down, screen.theme, screen.stroke(1.2), bool(painter.backdrop), is_crowd)
    if len(kinds) > MOST_BODIES:
        kinds.clear()
    figures = []
    stamped: list[tuple[Surface, Pixel]] = []
    drawn: list[tuple[float, Figure, Body]] = []
    shapes = _shapes_of(scene.running)
    columns = columns_of(scene.running.space, shapes.numbers, "x", "y", "angle")
    for (body, name, appearance, reach), world_x, world_y, angle in zip(
        shapes.listed, *columns, strict=True
    ):
        x, y, radius = zero_x + world_x * scale, zero_y + world_y * down, reach * scale
        if not (left - radius < x < right + radius and top - radius < y < bottom + radius):
            continue
        if (kind := kinds.get(appearance)) is None:
            kind = kinds[appearance] = _kind_of(painter, body, is_crowd)
        solid, stamps = kind
        figures.append(_new(Figure, (2 * radius, (x, y), name, solid, angle)))
        if stamps is None:
            drawn.append((0 if body.plan.look in LIVING_LOOKS else -radius, figures[-1], body))
        else:
            picture, half = stamp(stamps, round(angle * stamps.steps_a_radian) % stamps.steps)
            stamped.append((picture, (x - half, y - half)))
    # Large ones first, so that a wheel shows on its car; and last those that are alive.
    for _order, figure, body in sorted(drawn, key=itemgetter(0)):
        _draw(painter, figure, body)
    compat.blit_all(surface, stamped)
    if len(shapes.listed) == len(scene.objects):
        return figures, {}
    others = dict(scene.objects)
    for _body, name, *_look in shapes.listed:
        others.pop(name, None)
    return figures, others


class _Shapes(NamedTuple):
    listed: list[tuple[Body, str, str, float]]  # each with its name, appearance and radius
    numbers: list[int]


@for_each_line_up
def _shapes_of(run: Run) -> _Shapes:
    """Bodies that look alike get the same text, which is quicker to look up than its parts."""
    pulleys = ideal_pulleys(run)
    bodies = [body for body in run.cast.bodies.values() if body.is_rigid or body.name in pulleys]
    listed = [
        (b, b.name, _appearance(b.plan.look, b.material, b.outline), b.radius) for b in bodies
    ]
    return _Shapes(listed, [body.number for body in bodies])


@lru_cache(maxsize=MOST_BODIES)
def _appearance(look: str, material: str, outline: Outline) -> str:
    return f"{look} {material} {outline.corners} {outline.radius} {outline.gyration}"


@lru_cache(maxsize=4)
def _kinds(*_settings: object) -> dict[object, tuple[Solid, Stamps | None]]:
    """What _kind_of() has given, kept from one picture to the next while these are the same."""
    return {}


def _kind_of(painter: Painter, body: Body, is_crowd: bool) -> tuple[Solid, Stamps | None]:
    screen, outline, look = painter.screen, body.outline, body.plan.look
    radius = body.radius * painter.camera.scale
    finish = finish_of(look, body.color, screen.theme, bool(painter.backdrop), body.material)
    if not body.is_rigid:
        finish = finish_of("block", "platinum", screen.theme, bool(painter.backdrop))
        finish = finish._replace(grain=grains.sheave)
    is_stamped = is_crowd and radius < _LARGEST_STAMPED and not _is_character(body)
    solid = Solid(
        _unit_corners(outline.corners, outline.radius),
        radius,
        -1 if painter.camera.units.y_up else 1,
        finish,
        max(1, min(screen.stroke(1.2), round(outline.size * painter.camera.scale / 10))),
        not outline.corners and outline.gyration >= _HOOP * outline.radius**2,
    )
    return solid, solids.stamps_of(solids.to_half_pixels(solid)) if is_stamped else None


def _unit_corners(corners: Corners, radius: float) -> Corners:
    return tuple((round(x / radius, 5), round(y / radius, 5)) for x, y in corners)


def _is_character(body: Body) -> bool:
    return body.is_rigid and body.plan.look not in MATERIALS


def _draw(painter: Painter, figure: Figure, body: Body) -> None:
    solid, surface = figure.solid, painter.surface
    assert solid
    if _is_character(body) and 2 <= (width := _sprite_width(solid)) <= sprites.LARGEST:
        if not painter.backdrop:  # a figure in a textbook shows what it is that collides
            solids.draw_edge(surface, solid._replace(line=1), figure.centre, figure.angle)
        _draw_sprite(painter, figure, body, width)
    else:
        solids.draw_kept(surface, solid, figure.centre, figure.angle)


def _sprite_width(solid: Solid) -> int:
    """A sprite is square, and is as large as the shape's longer side."""
    sides = [max(along) - min(along) for along in zip(*solid.corners, strict=True)]
    return round(solid.radius * max(sides, default=2))


def _draw_sprite(painter: Painter, figure: Figure, body: Body, width: int) -> None:
    has_weight = not painter.backdrop and body.steady_push.y != 0
    is_side = painter.backdrop in FROM_THE_SIDE or has_weight
    sprite = SIDE_VIEWS.get(body.sprite, body.sprite) if is_side else body.sprite
    frame = painter.scene.frame if body.mVelX or body.mVelY else 0
    step = sprites.step_of(painter.screen_angle(math.degrees(figure.angle)))
    is_mirrored = LOOKS[body.plan.look].pose == "upright" and body.state.facing_x < -1e-6
    picture = sprites.picture_at(sprite, frame, painter.folder)
    image, dx, dy = sprites.stamp(sprites.Pose(picture, width, step, is_mirrored))
    painter.surface.blit(image, (figure.centre[0] + dx, figure.centre[1] + dy))
