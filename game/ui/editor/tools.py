"""What a tool is; and those that make a thing, a maze, or a new target for a rule."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from game.gfx import shapes
from game.gfx.compat import Pixel
from game.gfx.labels import Label
from game.gfx.painter import Painter
from game.instruments.mouse import SLOP
from game.physics.grid import Grid
from game.physics.vector import CVector
from game.rules.rule import POINTER, Target
from game.sandbox import editing, parts
from game.sandbox.world import BodyPlan, Place, RulePlan, World
from game.sim.units import format_quantity
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor import recipes
from game.ui.editor.bench import Bench, Part
from game.ui.editor.things import Thing


class Size(NamedTuple):
    """The numbers of something that is drawn, which can be typed as well."""

    label: str
    lengths: tuple[float, ...]
    resized: Callable[..., Part]  # given new lengths, and then the angle if there is one
    angle: float | None = None


class Tool:
    """It is pressed, dragged and released, any number of times."""

    holds_time = False  # the run waits while it is down, so that moving things can be aimed at
    is_used_once = False  # then it is put away, unless Shift is down
    works_on_the_start = False  # while it is in hand, everything waits where it was put

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.is_down = self.has_moved = False
        self.start = self.at = (0.0, 0.0)
        self.made = ""  # the name of the last thing that it drew

    def drag(self, at: Pixel) -> None:
        if not self.is_down:
            self.is_down, self.has_moved, self.start, self.at = True, False, at, at
            self.begin()
        self.has_moved |= math.dist(at, self.start) > SLOP
        self.move(at)
        self.at = at

    def release(self) -> None:
        self.is_down = False
        self.finish()

    @property
    def is_over_the_world(self) -> bool:
        return self.bench.camera.rect.collidepoint(self.at)

    def begin(self) -> None: ...
    def move(self, at: Pixel) -> None: ...
    def finish(self) -> None: ...

    def draw(self, painter: Painter, at: Pixel) -> None:
        """What it is about to do, with the pointer at `at`."""

    def as_part(self, kind: str) -> parts.Part:
        """The stroke so far, for a challenge's tray: a straight line from the press."""
        return parts.Part(kind, self.bench.place_at(self.start), self.bench.place_at(self.at))

    def size_of(self, part: object) -> Size | None:
        """Of something that it drew."""
        return None

    def show_size(self, painter: Painter, part: Part, at: Pixel) -> None:
        if size := self.size_of(part):
            self.label(painter, size.lengths, size.angle, at)

    def label(
        self, painter: Painter, lengths: Sequence[float], angle: float | None, at: Pixel
    ) -> None:
        unit = painter.camera.units.length
        words = [" × ".join(painter.quantity(self.bench.tidy(length), unit) for length in lengths)]
        words += [] if angle is None else [format_quantity(round(angle), "°")]
        text = " · ".join(filter(None, words))
        painter.labels.append(Label(text, at, "accent", "below", "strong", gap=22))


class Numbers(NamedTuple):
    lengths: tuple[float, ...] = ()
    angle: float | None = None


class Pull(Tool):
    """A handle. `pull` is told each place that it is dragged to, and may answer with Numbers."""

    holds_time = True

    def __init__(self, bench: Bench, pull: Callable[[Place], object]) -> None:
        super().__init__(bench)
        self.pull = pull
        self.answer: object = None

    def move(self, at: Pixel) -> None:
        if self.has_moved:
            self.answer = self.pull(self.bench.place_at(at))

    def draw(self, painter: Painter, at: Pixel) -> None:
        if isinstance(self.answer, Numbers):
            self.label(painter, *self.answer, at)


class ThingTool(Tool):
    holds_time = is_used_once = True

    def __init__(self, bench: Bench, thing: Thing) -> None:
        super().__init__(bench)
        self.thing = thing

    def finish(self) -> None:
        if self.is_over_the_world:
            self.thing.drop(self.bench, self.bench.place_at(self.at))

    def draw(self, painter: Painter, at: Pixel) -> None:
        bench, place = self.bench, self.bench.place_at(at)
        rules: Sequence[RulePlan] = ()
        if self.thing.aims:
            world, name = self.thing.added(bench, bench.world, place)
            rules = world.body(name).rules
        for rule in rules:
            target = bench.names.parts.get(rule.to) if isinstance(rule.to, str) else None
            if isinstance(target, BodyPlan):
                painter.line(place, bench.position(target), "accent", dashed=True)
                ring(painter, bench, target, f"{tr(rule.rule_class.label)}: {target.name}")
            if "radius" in rule.values and rule.to:
                centre = bench.position(target) if isinstance(target, BodyPlan) else rule.to
                assert not isinstance(centre, str)
                painter.circle(centre, float(rule.values["radius"]), "accent", dashed=True)
        painter.sprite(self.thing.sprite, place, self.thing.size * bench.pixel, opacity=0.8)


def give(bench: Bench, world: World, name: str, rule: RulePlan, index: int | None = None) -> None:
    """Add a rule to a body, or switch on the one at `index`."""
    body = world.body(name)
    rules, gone = recipes.making_way(body, rule)
    if index is None:
        bench.change(
            editing.add_rule(editing.put(world, replace(body, rules=tuple(rules))), name, rule)
        )
    else:
        bench.put(
            with_changed_rule(replace(body, rules=tuple(rules)), index, replace(rule, on=True))
        )
    if gone:
        new, old = tr(rule.rule_class.label), ", ".join(map(tr, gone))
        message = _("{old} is switched off: it cannot move the same body as {new}.")
        bench.playback.remark = tr(message, new=new, old=old)


class MazeTool(Tool):
    """It blocks cells; or clears them, if the first was blocked."""

    def __init__(self, bench: Bench, kind: str) -> None:
        super().__init__(bench)
        self.kind = kind

    def grid(self) -> Grid:
        grid = recipes.with_grid(self.bench, self.bench.world, self.kind).grid
        assert grid
        return grid

    def _cell(self, grid: Grid, at: Pixel) -> tuple[int, int]:
        x, y = self.bench.camera.to_world(at)
        return grid.cell_at((x, y))

    def begin(self) -> None:
        self.clears = self._cell(self.grid(), self.start) in self.grid().blocked

    def move(self, at: Pixel) -> None:
        grid, steps = self.grid(), 1 + int(math.dist(self.at, at) / 4)
        way = (CVector(*self.at).lerp(CVector(*at), n / steps) for n in range(steps + 1))
        cells = {self._cell(grid, p) for p in way if self.bench.camera.rect.collidepoint(p)}
        blocked = grid.blocked - cells if self.clears else grid.blocked | cells
        world = recipes.with_grid(self.bench, self.bench.world, self.kind)
        assert world.grid
        self.bench.change(replace(world, grid=replace(world.grid, blocked=blocked)))

    def draw(self, painter: Painter, at: Pixel) -> None:
        grid = self.grid()
        corners = grid.outline(self._cell(grid, at))
        painter.polygon(corners, "accent", 0.25)
        painter.path([*corners, corners[0]], "accent")


class WireTool(Tool):
    """It aims a rule at a body, at a place, or at the pointer, which has a socket for it."""

    holds_time = True

    def __init__(self, bench: Bench, body: BodyPlan, index: int) -> None:
        super().__init__(bench)
        self.body, self.index = body, index
        self.socket = Rect(0, 0, 0, 0)

    def target(self) -> Target:
        if self.socket.collidepoint(self.at):
            return POINTER
        body = self.bench.body_at(self.at, but=self.body.name)
        if body and body.tags and self.body.rules[self.index].do == "flock":
            return body.tags[0]
        return body.name if body else self.bench.place_at(self.at)

    def move(self, at: Pixel) -> None:
        """Paused, the future follows the wire."""
        self.at = at
        if self.bench.playback.paused:
            with contextlib.suppress(UserError):
                self.finish()

    def finish(self) -> None:
        if self.has_moved and self.is_over_the_world:
            self.bench.put(aimed(self.body, self.index, self.target()))

    def draw(self, painter: Painter, at: Pixel) -> None:
        bench, screen, text = self.bench, painter.screen, tr("the pointer")
        body = bench.body_at(at, but=self.body.name)
        end = painter.camera.to_screen(bench.position(body)) if body else at
        start = painter.camera.to_screen(bench.position(self.body))
        shapes.arrow(screen.surface, painter.rgb("accent"), start, end, screen.stroke(1.3))
        self.socket = Rect(0, 0, screen.width(text) + screen.px(28), screen.height() * 2)
        self.socket.midtop = painter.camera.rect.centerx, painter.camera.rect.y + screen.px(6)
        is_in = self.socket.collidepoint(at)
        screen.box(self.socket, "accent" if is_in else "raised", "accent", radius=18)
        screen.text(text, self.socket.center, color="world" if is_in else "text", anchor="center")
        if body and not is_in:
            ring(painter, bench, body, body.name)


def with_changed_rule(body: BodyPlan, index: int, rule: RulePlan) -> BodyPlan:
    return replace(body, rules=(*body.rules[:index], rule, *body.rules[index + 1 :]))


def aimed(body: BodyPlan, index: int, target: Target | None) -> BodyPlan:
    return with_changed_rule(body, index, replace(body.rules[index], to=target))


def ring(painter: Painter, bench: Bench, body: BodyPlan, text: str) -> None:
    """It marks the body that a drag would end on."""
    screen, mover = painter.screen, painter.scene.objects.get(body.name)
    at = painter.camera.to_screen(bench.position(body))
    width = mover.size * painter.camera.scale if mover else 0
    radius = max(width / 2, screen.px(10)) + screen.px(6)
    shapes.circle(screen.surface, painter.rgb("accent"), at, radius, screen.stroke(1.4))
    painter.labels.append(Label(text, (at[0], at[1] - radius), "accent", style="strong", gap=3))
