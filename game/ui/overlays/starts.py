"""New world: the three ways to start one, each with a picture of what could be built on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.formats.shipped import thing_named
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.sandbox import editing
from game.sandbox.inserting import inserted
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import BodyPlan, RulePlan, WallPlan, World
from game.sim.canvas import View
from game.sim.setup import Setup
from game.text.language import _
from game.text.phrases import tr
from game.ui.overlays.menu import Menu, Tile


class Start(NamedTuple):
    label: str
    tip: str
    setup: Setup
    furnished: Callable[[World], World]  # for its picture


def _with_a_tower(world: World) -> World:
    crates = [("crate", (x, 294 - 32 * n)) for x, high in ((390, 5), (424, 3)) for n in range(high)]
    for name, at in (("buggy", (160, 280)), *crates):
        world = inserted(world, thing_named(name), at)[0]
    return world


def _with_a_chase(world: World) -> World:
    cast = ("master", 430, 150, 70), ("dragon", 220, 210, 100), ("gem", 540, 250, 40)
    bodies = (
        BodyPlan(look, look, values={"x": x, "y": y, "size": size}) for look, x, y, size in cast
    )
    return editing.put(world, *bodies)


def _with_an_incline(world: World) -> World:
    block = {"x": -1.69, "y": 1.125, "width": 0.8, "height": 0.5, "heading": -26.57, "friction": 1}
    rod = RulePlan("rod", to=(1.5, 2.8))
    return editing.put(
        world,
        WallPlan("incline", ((-2.8, 0), (-2.8, 1.4), (0, 0))),
        BodyPlan("block", "block", values=block, shape="box"),
        BodyPlan("bob", values={"x": 0.5, "y": 1.3, "size": 0.5}, rules=(rod,), shape="disc"),
    )


_GROUND = WallPlan("ground", ((-3200, 310), (9600, 310)), values={"ground": True})
_FENCE = WallPlan("fence", ((0, 0), (640, 0), (640, 360), (0, 360), (0, 0)))
_FLOOR = WallPlan("floor", ((-50, 0), (50, 0)))
STARTS = (
    Start(
        _("Side view"),
        _("Things fall, and the ground goes on far past the screen. For machines and platformers."),
        Setup(
            Sandbox,
            show=(),
            world=World(values={"gravity": 0.3}, backdrop="hills", walls=(_GROUND,)),
        ),
        _with_a_tower,
    ),
    Start(
        _("From above"),
        _("Nothing falls. For chases, mazes and shooters."),
        Setup(Sandbox, show=(), world=World(backdrop="meadow", walls=(_FENCE,))),
        _with_a_chase,
    ),
    Start(
        _("Physics"),
        _("Metres, y up, and g = 9.8 m/s². A plain figure, as in a textbook."),
        Setup(
            Sandbox,
            world=World("metres", {"gravity": 9.8}, walls=(_FLOOR,)),
            show=(),
            view=View(-3, -0.3, 3, 3.1),
        ),
        _with_an_incline,
    ),
)


def _pictured(start: Start) -> Setup:
    assert isinstance(start.setup.world, World)
    return replace(start.setup, show=(), world=start.furnished(start.setup.world))


class Starts(Menu):
    def __init__(self, controls: Controls, begin: Callable[[Setup], object]) -> None:
        cards = [
            Tile("", tr(s.label), partial(begin, s.setup), (), partial(_pictured, s), s.label)
            for s in STARTS
        ]
        super().__init__(controls, cards, title=tr("New world"))

    def draw(self, screen: Screen) -> None:
        room, gap = self.draw_page(screen, self.title), screen.px(16)
        width = (room.w - 2 * gap) // len(STARTS)
        photo = width - screen.px(8), min(round(width * 0.62), room.h // 2)
        height = photo[1] + screen.height() + gap
        top = room.y + max(room.h - height - 4 * screen.height(), 0) // 3
        self._rects = [Rect(room.x + n * (width + gap), top, width, height) for n in range(3)]
        self._is_developing = False
        for index, (rect, start) in enumerate(zip(self._rects, STARTS, strict=True)):
            self._draw_card(screen, index, photo)
            under = rect.centerx, rect.bottom + gap // 2
            screen.paragraph(tr(start.tip), under, width - gap, color="muted", anchor="midtop")
