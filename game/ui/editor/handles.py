"""The handles of a whole selection: they turn, resize and copy it, with its joints."""

import math
from collections.abc import Callable
from dataclasses import replace

from pygame import Rect

from game.gfx import shapes
from game.gfx.compat import Pixel
from game.gfx.icons import draw_icon
from game.gfx.painter import Painter
from game.gfx.screen import Screen
from game.physics.vector import CVector
from game.sandbox import editing
from game.sandbox.arranging import scaled, turned
from game.sandbox.body import outline_of
from game.sandbox.names import Names
from game.sandbox.vocabulary import CROWD
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan, Place, WallPlan, World
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor.bench import Bench, Part
from game.ui.editor.hand import Hand
from game.ui.editor.poses import as_it_stands, is_on_the_move, outline_at_start
from game.ui.editor.tools import Numbers, Tool

AddHandle = Callable[[Pixel, Tool, str, str], None]
Change = Callable[[CVector, CVector], tuple[list[Part], Numbers]]  # from a press, to the pointer
_CATCH, _NOTCH = 3, 15  # degrees: a turn catches on round angles
_LEAST_FACTOR = 0.05


class Reshape(Tool):
    """In a crowd, only outlines follow the pointer, and the world changes when it is let go."""

    holds_time = True

    def __init__(self, bench: Bench, change: Change) -> None:
        super().__init__(bench)
        self.change, self.before = change, bench.world
        self.parts: list[Part] = []
        self.numbers = Numbers()

    def move(self, at: Pixel) -> None:
        if self.has_moved:
            self.parts, self.numbers = self.change(
                *map(self.bench.camera.to_world, (self.start, at))
            )
            if len(self.before.bodies) <= CROWD:
                self.finish()

    def finish(self) -> None:
        if self.parts:
            self.bench.change(editing.put(self.before, *self.parts))
            if self.parts[0].name not in self.bench.selected_names:
                self.bench.select(*(part.name for part in self.parts))

    def draw(self, painter: Painter, at: Pixel) -> None:
        for part in self.parts[:CROWD] if len(self.before.bodies) > CROWD else ():
            painter.path(_line(part, self.before), "text", 1.2)
        if self.numbers != Numbers():
            self.label(painter, *self.numbers, at)


class Press(Tool):
    """A handle that is only clicked."""

    def __init__(self, bench: Bench, press: Callable[[], object]) -> None:
        super().__init__(bench)
        self.press = press

    def finish(self) -> None:
        self.press()


def add_handles(painter: Painter, hand: Hand, add: AddHandle) -> None:
    """Round a machine where it has come to rest. Anything else has them at its start."""
    bench, screen = hand.bench, painter.screen
    parts = [part for part in hand.arranged() if _has_handles(part)]
    if not parts:
        return
    if len(parts) <= CROWD:
        parts = [as_it_stands(bench, part) for part in parts]
    first, (box, centre) = parts[0], _frame(bench, parts)
    box = box.inflate(screen.px(28), screen.px(28))
    if hand.outline_shift:
        _draw_frame(screen, box.move(hand.outline_shift), "accent")
    if hand.is_dragging or is_on_the_move(bench, parts):
        return
    if len(parts) > 1:
        _draw_frame(screen, box, "muted" if len(parts) <= CROWD else "accent")
    if len(bench.selection) > 1 or isinstance(first, WallPlan):
        add(box.bottomright, _resizing(bench, parts, centre), tr("Resize all of it"), "resize")
    else:
        _add_size_handle(painter, bench, first, parts[1:], add)
    row: list[tuple[Tool, str, str]] = []
    if len(parts) > 1 or isinstance(first, WallPlan) or first.shape:
        row.append((_turning(bench, parts, centre), tr("Drag to turn it"), "turn"))
        row.append((_copying(bench, parts), tr("Drag a copy out of it"), "copy"))
    if row and isinstance(first, BodyPlan):
        is_followed = bench.world.follow == first.name
        tip = tr("Stop following it") if is_followed else tr("Follow it with the camera")
        row.append((Press(bench, lambda: toggle_follow(bench, first.name)), tip, "camera"))
    for n, handle in enumerate(row):
        add((box.centerx + (n - (len(row) - 1) / 2) * screen.px(26), box.y - screen.px(4)), *handle)


def draw_handle(screen: Screen, hand: Hand, at: Pixel, tool: Tool, tip: str, icon: str) -> None:
    if not shapes.is_near(screen.surface, at, 0):
        return
    rect = Rect(0, 0, screen.px(22), screen.px(22))
    rect.center = round(at[0]), round(at[1])
    is_lit = rect.collidepoint(screen.mouse)
    radius = screen.px(9 if icon else 7) + screen.px(2) * is_lit
    shapes.disc(screen.surface, screen.colors["accent"], at, radius)
    if not is_lit:
        shapes.disc(screen.surface, screen.colors["world"], at, radius - screen.px(2))
    if icon:
        draw_icon(screen, icon, at, radius * 1.1, "world" if is_lit else "accent")
    screen.add_zone(hand.grip(tool, rect, tip, None))


def _has_handles(part: Part) -> bool:
    """A template is nowhere, and the ground reaches far out of view."""
    return not (part.template if isinstance(part, BodyPlan) else part.values.get("ground"))


def _draw_frame(screen: Screen, box: Rect, color: str) -> None:
    ring = [box.topleft, box.topright, box.bottomright, box.bottomleft, box.topleft]
    shapes.polyline(screen.surface, screen.colors[color], ring, screen.stroke(0.7), screen.px(4))


def _add_size_handle(
    painter: Painter, bench: Bench, body: BodyPlan, others: list[Part], add: AddHandle
) -> None:
    """Just outside a corner, or the rim. The rest of its machine keeps its size."""
    centre, heading = CVector(*body.start), float(body.values.get("heading", 0))
    outline, margin = (
        outline_of(body, bench.world.units),
        painter.screen.px(10) / bench.camera.scale,
    )

    def resize(_start: CVector, end: CVector) -> tuple[list[Part], Numbers]:
        place = CVector(*bench.place(end))
        reach = max(math.dist(place, centre) - margin, 2 * bench.pixel)
        if body.shape == "polygon":
            grown = scaled(body, centre, reach / outline.radius, bench.world.units)
            return [grown, *others], Numbers()
        sizes = {"size": bench.tidy(2 * reach)}
        if body.shape == "box":
            corner = (place - centre).withLength(reach).rotated(-heading)
            width, height = (bench.tidy(2 * max(abs(side), bench.pixel)) for side in corner)
            sizes = {"width": width, "height": height}
        resized = replace(body, values={**body.values, **sizes})
        return [resized, *others], Numbers(tuple(sizes.values()))

    spoke = CVector(1, -bench.up)
    if outline.corners:
        farthest = max(outline.corners, key=lambda c: (math.hypot(*c), c[0], -c[1] * bench.up))
        spoke = CVector(*farthest).rotated(heading)
    rim = centre + spoke.withLength(max(outline.radius, 0.9 * margin) + margin)
    add(bench.camera.to_screen(rim), Reshape(bench, resize), tr("Size"), "resize")


def toggle_follow(bench: Bench, name: str) -> None:
    body, world = bench.names.parts[name], bench.world
    if not isinstance(body, BodyPlan) or body.template:
        raise UserError(tr("This needs the name of a body."))
    bench.change(replace(world, follow="" if world.follow == name else name))
    bench.camera.is_held = False


def _line(part: Part, world: World) -> list[Place]:
    if isinstance(part, WallPlan):
        return list(line_of(part))
    corners = outline_at_start(part, world.units)
    return [*corners, corners[0]]


def _frame(bench: Bench, parts: list[Part]) -> tuple[Rect, CVector]:
    """The box round them on screen, and the place that they turn about."""
    world, seen = bench.world, bench.camera.rect.inflate(4000, 4000)
    is_crowd = len(parts) > CROWD  # then the centres will do
    lines = (
        [bench.position(part)] if is_crowd and isinstance(part, BodyPlan) else _line(part, world)
        for part in parts
    )
    xs, ys = zip(*(place for line in lines for place in line), strict=True)
    low, high = CVector(min(xs), min(ys)), CVector(max(xs), max(ys))
    (left, right), (top, bottom) = (
        sorted(min(max(pixel[axis], seen.topleft[axis]), seen.bottomright[axis]) for pixel in ends)
        for ends in [bench.camera.to_screen_all([low, high])]
        for axis in (0, 1)
    )
    only = parts[0] if len(parts) == 1 else None
    centre = CVector(*only.start) if isinstance(only, BodyPlan) else low.lerp(high, 0.5)
    return Rect(left, top, right - left, bottom - top), centre


def notched(heading: float, always: bool = False) -> float:
    notch = round(heading / _NOTCH) * _NOTCH
    return notch if always or abs(heading - notch) < _CATCH else round(heading)


def _turning(bench: Bench, parts: list[Part], centre: CVector) -> Tool:
    was = float(parts[0].values.get("heading", 0))

    def turn(start: CVector, end: CVector) -> tuple[list[Part], Numbers]:
        heading = notched(was + (end - centre).angle() - (start - centre).angle(), bench.snaps)
        shown = (heading * bench.up + 180) % 360 - 180
        return [turned(part, centre, heading - was) for part in parts], Numbers((), shown)

    return Reshape(bench, turn)


def _resizing(bench: Bench, parts: list[Part], centre: CVector) -> Tool:
    def resize(start: CVector, end: CVector) -> tuple[list[Part], Numbers]:
        factor = math.dist(end, centre) / max(math.dist(start, centre), bench.pixel)
        factor = max(round(factor, 2), _LEAST_FACTOR)
        return [scaled(part, centre, factor, bench.world.units) for part in parts], Numbers()

    return Reshape(bench, resize)


def _copying(bench: Bench, parts: list[Part]) -> Tool:
    before, copies = bench.world, list[Part]()

    def copy(start: CVector, end: CVector) -> tuple[list[Part], Numbers]:
        if not copies:
            world, names = editing.duplicate(before, [part.name for part in parts], (0, 0))
            known = Names(world).parts
            copies.extend(known[name] for name in names)
        shift = bench.place(end - start)
        return [editing.moved(part, shift, before.units) for part in copies], Numbers()

    return Reshape(bench, copy)
