"""The tools that draw rigid bodies: boxes, discs and polygons."""

import math
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import outlines
from game.gfx import widgets
from game.gfx.compat import Pixel
from game.gfx.finishes import colour_of
from game.gfx.painter import Painter
from game.gfx.screen import Screen
from game.physics.vector import CVector
from game.sandbox import editing
from game.sandbox.arranging import machine_of, rounded
from game.sandbox.check_rigid import MOST_CORNERS
from game.sandbox.materials import MATERIALS
from game.sandbox.vocabulary import usual_look
from game.sandbox.world import BodyPlan, Place
from game.sim.constant import Value
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor import poses, strokes
from game.ui.editor.bench import Bench
from game.ui.editor.tools import Size, Tool

_USUAL = 40  # px: the size of what a click makes
_THINNEST = 4  # px


class ShapeTool(Tool):
    """If what it makes lies across another body, the world waits for the two to be pinned."""

    holds_time = True

    def body(self) -> BodyPlan | None:
        raise NotImplementedError

    def plan(self, shape: str, centre: Place, **sizes: float) -> BodyPlan:
        x, y = rounded(centre)
        values: dict[str, Value] = {"x": x, "y": y, **sizes, "material": self.bench.material}
        return BodyPlan(shape, usual_look(shape), values=values, shape=shape)

    def finish(self) -> None:
        bench = self.bench
        if (body := self.body()) is None:
            raise UserError(tr("Drag round the outline of the shape."))
        world, outline = bench.world, poses.outline_at_start(body, bench.world.units)
        under = poses.bodies_across(bench, outline)
        if under and bench.playback.scene.frame:  # they have moved, and it is to start on them
            world = poses.at_rest_as_it_is(bench, machine_of(world, under))
        name = editing.fresh_name(world, body.name)
        bench.change(editing.put(world, replace(body, name=name)))
        bench.select(name)
        self.made = name
        if under and not bench.playback.paused:
            bench.is_waiting = True

    def draw(self, painter: Painter, at: Pixel) -> None:
        if self.is_down and self.has_moved and (body := self.body()):
            corners = poses.outline_at_start(body, self.bench.world.units)
            painter.polygon(corners, colour_of(self.bench.material) or "accent", 0.6)
            painter.path([*corners, corners[0]], "accent", 1.4)
            self.show_size(painter, body, at)
        else:
            painter.dot(self.bench.place_at(at), "accent", 1.4)


class BoxTool(ShapeTool):
    def body(self) -> BodyPlan:
        bench, corner = self.bench, CVector(*self.bench.place_at(self.start))
        if not self.has_moved:
            side = bench.tidy(_USUAL * bench.pixel)
            return self.plan("box", corner, width=side, height=side)
        span = CVector(*bench.place_at(self.at)) - corner
        width, height = (bench.tidy(max(abs(side), _THINNEST * bench.pixel)) for side in span)
        return self.plan("box", corner + span / 2, width=width, height=height)

    def size_of(self, body: object) -> Size | None:
        if not isinstance(body, BodyPlan) or body.shape != "box":
            return None
        old = float(body.values["width"]), float(body.values["height"])

        def resized(width: float, height: float) -> BodyPlan:
            """Its foot stays where it is."""
            y = rounded((0, body.start[1] + self.bench.up * (height - old[1]) / 2))[1]
            return replace(body, values={**body.values, "y": y, "width": width, "height": height})

        return Size(_("Width and height"), old, resized)


class DiscTool(ShapeTool):
    def body(self) -> BodyPlan:
        bench, centre = self.bench, self.bench.place_at(self.start)
        radius = math.dist(centre, bench.place_at(self.at))
        radius = (
            max(radius, _THINNEST * bench.pixel) if self.has_moved else _USUAL * bench.pixel / 2
        )
        return self.plan("disc", centre, size=2 * bench.tidy(radius))

    def size_of(self, body: object) -> Size | None:
        if not isinstance(body, BodyPlan) or body.shape != "disc":
            return None

        def resized(radius: float) -> BodyPlan:
            return replace(body, values={**body.values, "size": 2 * radius})

        return Size(_("Radius"), (float(body.values["size"]) / 2,), resized)


class PolygonTool(ShapeTool):
    def begin(self) -> None:
        self.stroke: list[Pixel] = []

    def move(self, at: Pixel) -> None:
        self.stroke = [*self.stroke[-2000:], at]

    def body(self) -> BodyPlan | None:
        places = map(self.bench.place_at, strokes.closed(self.stroke, MOST_CORNERS))
        corners = list(dict.fromkeys(places))
        least_area = (2 * _THINNEST * self.bench.pixel) ** 2
        if len(corners) < 3 or abs(outlines.twice_area(corners)) < 2 * least_area:
            return None
        centre = outlines.centroid(corners)
        points = tuple(rounded(CVector(*corner) - centre) for corner in corners)
        return replace(
            self.plan("polygon", (self.bench.tidy(centre[0]), self.bench.tidy(centre[1]))),
            points=points,
        )

    def draw(self, painter: Painter, at: Pixel) -> None:
        if self.is_down:  # only the stroke: its outline is worked out when it is let go
            line = [painter.camera.to_world(pixel) for pixel in self.stroke]
            painter.path(line, "accent", 1.6)
            painter.line(line[-1], line[0], "accent", dashed=True)
        else:
            super().draw(painter, at)


def draw_materials(screen: Screen, bench: Bench) -> None:
    """A row of buttons over the world, for what the next shape is made of."""
    area, gap, tall = bench.camera.rect, screen.px(4), widgets.button_height(screen)
    labels = {name: tr(material.label) for name, material in MATERIALS.items()}
    widths = [screen.width(label) + tall + screen.px(8) for label in labels.values()]
    wide = min(sum(widths) + gap * len(widths), area.w - 2 * gap)
    row = Rect(area.centerx - wide // 2, area.y + screen.px(44), wide, 0)
    for (name, label), rect in zip(
        labels.items(), widgets.flow(widths, row, tall, gap), strict=True
    ):
        choose = partial(setattr, bench, "material", name)
        widgets.button_face(screen, rect, choose, name == bench.material, tr("Material"))
        swatch = Rect(rect.topleft, (tall, tall)).inflate(-tall // 2, -tall // 2)
        screen.box(swatch, colour_of(name), radius=3)
        screen.text(label, (rect.x + tall, rect.centery), anchor="midleft")
