"""Drawing a scene's objects from their looks."""

from collections.abc import Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path

from pygame import Surface

from game.gfx import bursts, compat, grains, shadows, shapes, sprites
from game.gfx.labels import Label
from game.gfx.painter import Painter
from game.gfx.theme import PALETTES, mix, rgb_of
from game.instruments.figure import Figure
from game.instruments.rigid_figures import SIDE_VIEWS, draw_rigid_figures
from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.sandbox.columns import poses_of
from game.sandbox.sandbox import Sandbox
from game.sim.backdrops import FROM_THE_SIDE
from game.sim.effects import LIFETIME
from game.sim.looks import color_of, is_plain_box, own_label, sprite_of, width_of
from game.sim.motion import has_flown_off, position_of

_SMALLEST = 18  # pixels at 720 rows, however far the view zooms out
_MOST_WITH_SCENERY = 16  # objects; past that, tracks and curves would hide the world
_TWIN_SIZE = 1.35  # so that it shows from under its original
# What stands in for a sprite in a leap, where the world is seen from the side.
_LEAPING = {"master": "master_air", "jumper": "jumper_air"}

_new = tuple.__new__  # makes a Figure in half the time


def draw_scenery(painter: Painter, chosen: str | None) -> None:
    objects = painter.scene.objects
    # What has no sprite is seen by its own drawing alone, so that is never left out.
    is_world = isinstance(painter.scene, Sandbox) and painter.scene.is_crowd()
    bare = [] if is_world else [name for name, mover in objects.items() if not sprite_of(mover)]
    names = dict.fromkeys(
        [*islice(objects, _MOST_WITH_SCENERY), *bare, *([chosen] if chosen in objects else [])]
    )
    is_crowded = len(objects) > 2 or painter.scene.active_bug()
    for name in names:
        painter.owner, labels = name, len(painter.labels)
        objects[name].draw(painter)
        if name != chosen and is_crowded:  # then only the chosen object's scenery has labels
            del painter.labels[labels:]
    painter.owner = None


def draw_figures(painter: Painter) -> list[Figure]:
    """Large ones first, so that two who meet both stay visible."""
    scene, camera, screen = painter.scene, painter.camera, painter.screen
    smallest = screen.px(_SMALLEST * (1.3 if screen.projector else 1))
    area = camera.rect
    rigid, objects = draw_rigid_figures(painter)
    movers = list(objects.values())
    poses = poses_of(scene, movers)
    places, steps = camera.to_screen_all(poses.places), _steps_of(painter, poses.headings)
    figures, layers, twins = [], [], []
    is_side, has_z = painter.backdrop in FROM_THE_SIDE, camera.units.has_z
    stamps: dict[tuple[object, ...], tuple[int, Surface, float, float]] = {}  # a crowd has few

    def stamp(mover: CGameObject, sprite: str, step: int) -> tuple[int, Surface, float, float]:
        buggy, turns, angle = mover.mIsTwin, mover.pose == "turns", step * sprites.DEGREES_A_STEP
        if has_side_view := is_side and sprite in SIDE_VIEWS:
            sprite, turns = SIDE_VIEWS[sprite], True
        size = max(width_of(mover, scene.units) * camera.scale, smallest)
        width = round(min(size * (_TWIN_SIZE if buggy else 1), sprites.LARGEST))
        frame = scene.frame if turns or mover.mVelX or mover.mVelY else 0
        step, mirrored = _facing(angle, turns)
        if has_side_view:  # it faces left or right, and only leans into a climb or a dive
            mirrored, climb = 90 < angle < 270, CVector.fromAngle(angle, 24).y
            step = sprites.step_of(-climb if mirrored else climb)
        picture = sprites.picture_at(sprite, frame, painter.folder)
        pose = picture, width, step, mirrored, 1.0, buggy
        if sprites.is_slow_to_make(pose) and screen.is_late:
            screen.is_rough = True
            return width, *sprites.rough_stamp(sprites.Pose(*pose))
        return width, *sprites.stamp(pose)

    near = area.inflate(area.h, area.h)
    (left, top), (right, bottom) = near.topleft, near.bottomright
    for name, mover, at, vx, vy, step in zip(
        objects, movers, places, poses.vx, poses.vy, steps, strict=True
    ):
        (x, y), sprite, pose = at, sprite_of(mover), mover.pose
        if not (sprite and left < x < right and top < y < bottom):
            continue
        if (sides := mover.mBoxSides) and is_plain_box(mover):
            painter.rect(mover.getXY() - sides / 2, sides.x, sides.y, color_of(mover))
            figures.append(Figure(max(sides) * camera.scale, at, name))
            continue
        if is_side and sprite in _LEAPING and abs(vy) > abs(vx) / 4:
            sprite = _LEAPING[sprite]
        step, is_resting = 0 if pose == "level" else step, not (vx or vy)
        key = type(mover), sprite, mover.size, pose, step, mover.mIsTwin, is_resting
        width, image, dx, dy = stamps.get(key) or stamps.setdefault(key, stamp(mover, sprite, step))
        if has_z:
            _shadow(painter, mover, width)
        if pose == "stands":
            at = x, y = x, y - width / 2
        figures.append(_new(Figure, (width, at, name, None, 0.0)))
        if mover.mIsTwin:
            twins.append(figures[-1])
        layers.append((-width, (image, (x + dx, y + dy))))
    if painter.backdrop:
        casters = [(figure.centre, figure.width) for figure in figures]
        shadows.draw_shadows(screen.surface, painter.backdrop, casters, painter.walls)
    if len(stamps) > 1:
        layers.sort(key=itemgetter(0))
    compat.blit_all(painter.surface, map(itemgetter(1), layers))
    for figure in twins:
        _badge(painter, figure, is_named=figure is twins[0])
    return figures + rigid


def _steps_of(painter: Painter, headings: Sequence[float]) -> list[int]:
    units = painter.camera.units
    is_as_on_screen = not (units.y_up or units.has_z)
    angles = headings if is_as_on_screen else map(painter.screen_angle, headings)
    return list(map(sprites.step_of, angles))


def draw_alone(surface: Surface, mover: CGameObject, frame: int, folder: Path) -> None:
    """One object on any surface, where a unit is a pixel."""
    at, width = mover.getXY(), round(min(mover.size, sprites.LARGEST))
    if (sides := mover.mBoxSides) and is_plain_box(mover):
        shapes.box(surface, rgb_of(mover.color, PALETTES["dark"]), at - sides / 2, at + sides / 2)
    elif sprite_of(mover) and width > 0 and shapes.is_near(surface, at, 2 * width):
        picture = sprites.picture_at(sprite_of(mover), frame, folder)
        facing = _facing(mover.mHeading, mover.pose == "turns")
        image, dx, dy = sprites.stamp((picture, width, *facing, 1.0, False))
        lift = width / 2 if mover.pose == "stands" else 0
        surface.blit(image, (round(at.x + dx), round(at.y + dy - lift)))


def _facing(angle: float, turns: bool) -> tuple[int, bool]:
    """How far a sprite is turned, and whether it is mirrored."""
    return (sprites.step_of(angle), False) if turns else (0, 90 < angle % 360 < 270)


def draw_bursts(painter: Painter) -> None:
    for burst in painter.scene.bursts:
        age = (painter.scene.frame - burst.frame) / LIFETIME
        x, y = painter.camera.to_screen(burst.at)
        radius, color = burst.radius * painter.camera.scale, painter.rgb(burst.color)
        bursts.draw_burst(painter.screen, (x, y), radius, color, age, is_heavy=burst.shake > 0)
        risen = x, y - painter.screen.px(12 + 30 * age)
        painter.label(Label(str(burst.text), risen, color, style="title"))


def mark_chosen(painter: Painter, figure: Figure, color: str = "accent") -> None:
    """A line round a rigid body; round anything else, four corners of a box."""
    if figure.solid:
        _mark_outline(painter, figure, color)
        return
    (x, y), reach, arm = (
        figure.centre,
        figure.width / 2 + painter.screen.px(3),
        painter.screen.px(7),
    )
    for sx, sy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        cx, cy = x + sx * reach, y + sy * reach
        corner = [(cx - sx * arm, cy), (cx, cy), (cx, cy - sy * arm)]
        shapes.polyline(painter.surface, painter.rgb(color), corner, painter.screen.stroke())


def _mark_outline(painter: Painter, figure: Figure, color: str) -> None:
    surface, screen, ink = painter.surface, painter.screen, painter.rgb(color)
    gap, width = screen.px(5), screen.stroke(0.8)
    if outline := figure.outline:
        is_mirrored = painter.camera.units.y_up
        around = grains.inset(tuple(outline), gap if is_mirrored else -gap)
        shapes.polyline(surface, ink, [*around, around[0]], width, screen.px(5))
    else:
        shapes.circle(surface, ink, figure.centre, figure.width / 2 + gap, width, screen.px(5))


def point_to_strays(painter: Painter, seen: list[Figure]) -> None:
    """An arrow at the edge for each of a few objects that are out of sight."""
    scene, screen = painter.scene, painter.screen
    if len(scene.objects) > 6 or not scene.has_axes:
        return
    inner = painter.camera.rect.inflate(-screen.px(20), -screen.px(60))
    for name in scene.objects.keys() - {
        f.name for f in seen if f.core.colliderect(painter.camera.rect)
    }:
        mover = scene.objects[name]
        if sprite_of(mover) and not has_flown_off(mover) and inner.h > 0:
            x, y = painter.camera.to_screen(position_of(mover))
            edge = CVector(
                min(max(x, inner.left), inner.right), min(max(y, inner.top), inner.bottom)
            )
            tail = edge - (CVector(x, y) - edge).withLength(screen.px(20))
            shapes.arrow(
                painter.surface, painter.rgb(color_of(mover)), tail, edge, screen.stroke(1.6)
            )


def _badge(painter: Painter, twin: Figure, is_named: bool) -> None:
    (x, y), size = twin.centre, painter.screen.height() * 1.3
    sprites.draw(painter.surface, "bug", (x + twin.width * 0.4, y - twin.width * 0.4), size)
    if is_named:
        text, below = own_label(painter.scene.objects[twin.name]), (x, y + twin.width * 0.35)
        painter.labels.insert(0, Label(text, below, "wrong", "below", "strong"))


def _shadow(painter: Painter, mover: CGameObject, width: float) -> None:
    camera, (x, y, z) = painter.camera, position_of(mover)
    rim = (
        CVector(x, y) + CVector.fromAngle(step * 22.5, 0.35 * width / camera.scale)
        for step in range(16)
    )
    shade = mix(painter.rgb("faint"), (0, 0, 0), 0.6 if painter.screen.theme == "dark" else 0.2)
    shapes.polygon(
        painter.surface, shade, camera.to_screen_all([(*point, camera.floor) for point in rim])
    )
    painter.line((x, y, camera.floor), (x, y, z), "muted", 0.6, dashed=True)
