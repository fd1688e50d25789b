"""The world that is being built: what it is now, what is selected, and where things are."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from game.gfx.compat import Pixel
from game.gfx.ticks import round_step
from game.instruments.world_view import WorldView
from game.physics.hits import distance_to
from game.physics.vector import CVector
from game.replay.edits import Rebuild
from game.sandbox import editing
from game.sandbox.check import check_world
from game.sandbox.drawing import pixel_of
from game.sandbox.names import Names
from game.sandbox.own_constants import settled
from game.sandbox.proof import Verdict
from game.sandbox.walls import line_of
from game.sandbox.world import BodyPlan, Place, Values, WallPlan, World
from game.sim.constant import Value
from game.sim.setup import Setup

Part = BodyPlan | WallPlan
Item = TypeVar("Item")
_SNAP = 20  # pixels on screen, at least, between the places that things snap to


def without(items: tuple[Item, ...], index: int) -> tuple[Item, ...]:
    return *items[:index], *items[index + 1 :]


class Bench:
    def __init__(self, view: WorldView) -> None:
        self.view, self.playback, self.camera = view, view.playback, view.camera
        self.snaps = False
        self.material = "wood"  # of the next shape that is drawn
        self.is_waiting = False  # for two shapes to be pinned, until the tools are put away
        self.selections = 0  # how many times something has been selected
        self._known: tuple[Setup, Names] | None = None
        self.verdict: Verdict | None = None  # on its proof, once that has been asked about
        self._judged = ""
        # With nothing selected, the panel begins with the world's own constants.
        is_a_problem = self.playback.scene.own_constants()
        self._selection = [] if is_a_problem else [self.playback.chosen or ""]

    @property
    def names(self) -> Names:
        setup = self.playback.timeline.latest_setup()
        if self._known is None or self._known[0] != setup:
            assert isinstance(setup.world, World)
            world = editing.folded(setup.world, setup.values) if setup.values else setup.world
            self._known = setup, Names(world)
        return self._known[1]

    @property
    def world(self) -> World:
        """With every change, even one that has been rewound past."""
        return self.names.world

    def verdict_on(self, proof: str) -> Verdict:
        """The mode works it out, a little in each frame."""
        if self.verdict is None or proof != self._judged:
            setup = replace(self.playback.setup, values={}, world=self.world)
            self.verdict, self._judged = Verdict(setup), proof
        return self.verdict

    def change(self, world: World, run: str = "") -> None:
        """The one way to edit. A world that could not be opened from a file is refused."""
        world = settled(world)
        if world != self.world:
            check_world(world, before=self.world)
            self.playback.edit(Rebuild(world, self.playback.chosen or ""), run=run)

    def put(self, *parts: Part) -> None:
        self.change(editing.put(self.world, *parts))

    def value(self, name: str) -> Value:
        """From the run, since a rule may have measured it; unless that is rewound to before it."""
        scene = self.playback.scene
        if scene.find_constant(name):
            return scene.constant_value(name)
        part, rule, key, constant = self.names.constant(name)
        holder = part.rules[rule] if rule is not None and isinstance(part, BodyPlan) else part
        return (holder or self.world).values.get(key, constant.default)

    def tie_of(self, name: str) -> str:
        """The expression that a constant follows, if there is one."""
        part, rule, key, _constant = self.names.constant(name)
        holder = part.rules[rule] if rule is not None and isinstance(part, BodyPlan) else part
        return (holder or self.world).ties.get(key, "")

    def unused(self, body: BodyPlan, index: int) -> Sequence[str]:
        """The constants of a rule that do nothing, as the others are now set."""
        plan = body.rules[index]
        rule = plan.rule_class(plan.to)
        vars(rule).update(plan.values)
        target = self.names.parts.get(str(plan.to))
        idle = [*("at_x", "at_y") * (not body.shape)]
        idle += ("to_x", "to_y") * (not (isinstance(target, BodyPlan) and target.shape))
        has_motor = plan.values.get("motor_torque") or plan.values.get("motor_force")
        spare = [key for key in idle if not plan.values.get(key)]
        return [*rule.unused(), *spare, *["motor_speed"] * (not has_motor)]

    def tune(self, values: Values, run: str = "") -> None:
        if all(map(self.playback.scene.find_constant, values)):
            self.playback.tweak(values, run)
        else:
            self.change(editing.folded(self.world, values), run)

    # The selection.

    @property
    def selection(self) -> list[Part]:
        parts = self.names.parts
        return [parts[name] for name in self._selection if name in parts]

    @property
    def selected_names(self) -> list[str]:
        return [part.name for part in self.selection]

    def select(self, *names: str) -> None:
        """The instruments follow the last. A copy stands for its template."""
        self._selection = list(dict.fromkeys(map(self.names.original, names)))
        self.selections += 1
        if names and names[-1] in self.playback.scene.objects:
            self.playback.choose(names[-1])

    # Where things are.

    @property
    def pixel(self) -> float:
        """What a pixel of a pixel world is here, so that new things suit the view at any scale."""
        return 1 if self.world.units == "pixels" else pixel_of(self.camera.view)

    @property
    def up(self) -> int:
        """The sign of y that is up the screen."""
        return -1 if self.world.units == "pixels" else 1

    def tidy(self, length: float) -> float:
        """With no more digits than the mouse can mean."""
        return _multiple(length, round_step(0.5 / self.camera.scale))

    def place(self, point: CVector) -> Place:
        if not self.snaps:
            return self.tidy(point.x), self.tidy(point.y)
        if grid := self.world.grid:
            return grid.centre(grid.cell_at((point.x, point.y)))
        step = round_step(_SNAP / self.camera.scale)
        return _multiple(point.x, step), _multiple(point.y, step)

    def place_at(self, at: Pixel) -> Place:
        return self.place(self.camera.to_world(at))

    def position(self, body: BodyPlan) -> CVector:
        mover = self.playback.scene.objects.get(body.name)
        return mover.getXY() if mover else CVector(*body.start)

    def body_at(self, at: Pixel, but: str = "") -> BodyPlan | None:
        reach, parts = 1.5 * self.view.mouse.reach, self.names.parts
        under = [
            (figure.depth_at(at), figure.name)
            for figure in self.view.mouse.figures
            if figure.is_at(at, reach if figure.solid else max(figure.width * 0.6, reach))
            and figure.name in parts
            and figure.name != but
        ]
        found = parts[min(under)[1]] if under else None
        return found if isinstance(found, BodyPlan) else None

    def nearest(self, point: Place, but: str = "", within: float = math.inf) -> BodyPlan | None:
        objects = self.playback.scene.objects
        bodies = [body for body in self.world.bodies if body.name in objects and body.name != but]
        near = [body for body in bodies if math.dist(self.position(body), point) < within]
        return min(near, key=lambda body: math.dist(self.position(body), point), default=None)

    def wall_at(self, at: Pixel) -> WallPlan | None:
        point, reach = self.camera.to_world(at), 0.6 * self.view.mouse.reach / self.camera.scale
        walls = reversed(self.world.walls)
        return next((wall for wall in walls if distance_to(line_of(wall), point) < reach), None)


def _multiple(number: float, step: float) -> float:
    return float(f"{round(number / step) * step:.12g}")
