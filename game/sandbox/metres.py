"""Turning a world in pixels into one in metres, or back, at 40 px to the metre.

Each number is converted by the unit that is declared for it. What cannot be is refused by name.
"""

import math
from dataclasses import replace

from game.physics.clock import FPS
from game.physics.grid import Grid
from game.rules import Fall, Slider
from game.rules.quantities import FORCE, LENGTH, constants_of
from game.sandbox.labels import rewritten
from game.sandbox.names import Names
from game.sandbox.parts import part_constants
from game.sandbox.vocabulary import (
    BODY_READINGS,
    WORLD_READINGS,
    body_constants,
    units_of_reading,
    wall_constants,
    world_constants,
)
from game.sandbox.world import (
    Anchor,
    BodyPlan,
    Challenge,
    LabelPlan,
    MeasurePlan,
    Place,
    PresetPlan,
    RulePlan,
    Values,
    WallPlan,
    World,
)
from game.sim.canvas import View
from game.sim.constant import Value
from game.sim.dimensions import powers_of
from game.sim.rescaling import SAME, Rescaler, Scale
from game.sim.tuning import Constants
from game.sim.units import UNITS_PER_METRE, WORLD_HEIGHT
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

_OTHER = {"pixels": "metres", "metres": "pixels"}
# Measured from the origin, which is at the top in pixels and at the foot in metres.
_HEIGHTS = {"y", "p0_y", "p1_y", "p2_y", "p3_y"}
# These go from +x toward +y, as all in radians do. A launch's `angle` is always upward.
_TURNS = {"heading", "turned", "torque", "angular_momentum", "min_angle", "max_angle"}
_MIRRORED_LIMITS = {"min_angle": "max_angle", "max_angle": "min_angle"}
_NO_TWIN = _("{name} does not exist in the other units. Put it back to “{usual}” first.")


def in_other_units(world: World) -> World:
    if world.constants:  # each has a unit of its writer's choosing
        name = quoted(world.constants[0].name)
        raise UserError(tr("{text} cannot be converted. Remove it first.", text=name))
    return _Conversion(world).converted()


def scaled_to_metres(world: World, pixels_a_metre: float, frames_a_second: float) -> World:
    """A world in pixels, at any size and any pace."""
    return _Conversion(world, pixels_a_metre, frames_a_second).converted()


def view_in_units_of(world: World, view: View) -> View:
    """A view of this world as it was in the other units."""
    to_metres = world.units == "metres"
    grid = world.grid
    if grid and to_metres:
        grid = replace(grid, spacing=grid.spacing * UNITS_PER_METRE)
    across, height = Scale(UNITS_PER_METRE), Scale(-UNITS_PER_METRE, _foot(grid))
    if not to_metres:
        across, height = across.backward(), height.backward()
    left, right = across.new(view.min_x), across.new(view.max_x)
    return View(left, height.new(view.max_y), right, height.new(view.min_y))


def _foot(grid: Grid | None) -> float:
    """The y in pixels that is 0 in metres: the foot of the view, or the nearest row of a grid."""
    if grid is None:
        return WORLD_HEIGHT
    two_rows = grid.centre((0, 2))[1]  # the rows of a hex grid line up only in twos
    return round(WORLD_HEIGHT / two_rows) * two_rows


class _Conversion:
    def __init__(
        self, world: World, pixels_a_metre: float = UNITS_PER_METRE, frames_a_second: float = FPS
    ) -> None:
        self.pixels_a_metre = pixels_a_metre
        self.world, self.names = world, Names(world)
        self.old, self.new = world.units, _OTHER[world.units]
        self.frames_a_second = frames_a_second / float(world.values.get("speedup", 1))
        self.pixel_grid = world.grid
        if world.grid and self.old == "metres":
            self.pixel_grid = replace(world.grid, spacing=world.grid.spacing * UNITS_PER_METRE)
        self.across, self.height = self.scale("x", LENGTH[0]), self.scale("y", LENGTH[0])
        self.measures: dict[str, Scale] = {}
        self.force = self.scale("fx", FORCE[0])
        self.rescaler = Rescaler(self.scale_of_name, self.across, self.force)

    def converted(self) -> World:
        world = self.world
        own = {key: value for key, value in world.values.items() if key != "speedup"}
        measures = tuple(map(self.measure, world.measures))  # first: the rest may read them
        return replace(
            world,
            units=self.new,
            in_view=(),  # pixels have one view
            values=self.values("", own, world_constants("pixels"), world_constants("metres")),
            bodies=tuple(map(self.body, world.bodies)),
            walls=tuple(map(self.wall, world.walls)),
            grid=world.grid and self.grid(world.grid),
            measures=measures,
            labels=tuple(map(self.label, world.labels)),
            challenge=world.challenge and self.challenge(world.challenge),
            presets=tuple(map(self.preset, world.presets)),
        )

    # How each kind of number changes.

    def scale(self, key: str, unit_in_pixels: str, is_along_y: bool = False) -> Scale:
        powers = powers_of(unit_in_pixels)
        factor = self.pixels_a_metre ** powers.get("px", 0)
        factor *= self.frames_a_second ** powers.get("frame", 0)
        # y points down in pixels and up in metres, so the whole world is mirrored.
        if is_along_y or key in _HEIGHTS or key in _TURNS or "rad" in powers:
            factor = -factor
        scale = Scale(factor, _foot(self.pixel_grid) if key in _HEIGHTS else 0)
        return scale if self.old == "pixels" else scale.backward()

    def scale_of_key(self, key: str, units_in_pixels: dict[str, str]) -> Scale:
        """The second of a pair such as vx and vy, or wind_x and wind_y, lies along y."""
        is_along_y = key.endswith("y") and key[:-1] + "x" in units_in_pixels
        return self.scale(key, units_in_pixels[key], is_along_y)

    def scale_of_constant(self, name: str) -> Scale:
        part, rule, key, constant = self.names.constant(name)
        if isinstance(part, BodyPlan) and rule is not None:
            both = [constants_of(part.rules[rule].rule_class, units) for units in _OTHER]
            if (part.rules[rule].do, key) == (Slider.do, "angle"):
                return Scale(-1)
        elif isinstance(part, BodyPlan):
            both = [body_constants(units, part.shape) for units in _OTHER]
        else:
            both = [(wall_constants if part else world_constants)(units) for units in _OTHER]
        if key in _MIRRORED_LIMITS or not all(key in constants for constants in both):
            raise UserError(tr("{text} cannot be converted. Remove it first.", text=quoted(name)))
        return self.scale_of_key(key, _units(both[0])) if constant.is_number else SAME

    def scale_of_name(self, name: str) -> Scale:
        """Of anything that an expression can read."""
        owner, dot, key = name.partition(".")
        readings, key = (BODY_READINGS, key) if dot else (WORLD_READINGS, name)
        if key in readings:
            scale = self.scale_of_key(key, {k: units[0] for k, units in readings.items()})
            # Potential energy is counted from y = 0, so it changes by an amount that is not fixed.
            # So does angular momentum, which is about the origin.
            is_of_height = key in ("energy", "potential") and self.falls()
            is_unfixed = is_of_height or key == "angular_momentum"
            return scale._replace(offset=math.nan) if is_unfixed else scale
        if dot and units_of_reading(key):  # the force in a joint
            return self.force
        if name in self.measures:
            return self.measures[name]
        return self.scale_of_constant(f"{self.names.original(owner)}.{key}" if dot else name)

    def falls(self) -> bool:
        rules = (rule for body in self.world.bodies for rule in body.rules)
        return bool(self.world.values.get("gravity")) or any(rule.do == Fall.do for rule in rules)

    # The parts of a world.

    def values(self, owner: str, given: Values, pixels: Constants, metres: Constants) -> Values:
        """Defaults differ between the units too, so one that would change is written out."""
        old, new = (pixels, metres) if self.old == "pixels" else (metres, pixels)
        converted: dict[str, Value] = {}
        for key, constant in old.items():
            value = given.get(key, constant.default)
            if key in new:
                if constant.is_number:
                    value = _scaled(value, self.scale_of_key(key, _units(pixels)))
                if key in given or value != new[key].default:
                    converted[key] = value
            elif value != constant.default:
                usual = constant.show(constant.default)
                raise UserError(tr(_NO_TWIN, name=quoted(f"{owner}.{key}"), usual=usual))
        return converted

    def place(self, point: Place) -> Place:
        return self.across.new(point[0]), self.height.new(point[1])

    def body(self, plan: BodyPlan) -> BodyPlan:
        both = (body_constants(units, plan.shape) for units in _OTHER)
        return replace(
            plan,
            values=self.values(plan.name, plan.values, *both),
            points=tuple((self.across.new(x), self.across.new(-y)) for x, y in plan.points),
            rules=tuple(self.rule(plan, rule) for rule in plan.rules),
        )

    def rule(self, body: BodyPlan, plan: RulePlan) -> RulePlan:
        kind = plan.rule_class
        if plan.own:  # the numbers in a student's code would stay as they are
            raise UserError(
                tr("{text} cannot be converted. Remove it first.", text=quoted(plan.do))
            )
        values = self.values(body.name, plan.values, *(constants_of(kind, u) for u in _OTHER))
        if kind is Slider and "angle" in values:
            values = {**values, "angle": Scale(-1).new(float(values["angle"]))}
        unsaid = {*kind(plan.to).measured(), *kind(plan.to).optional()} - plan.values.keys()
        forces = {"fx": self.force, "fy": self.scale("fy", FORCE[0], is_along_y=True)}
        return replace(
            plan,
            values={_MIRRORED_LIMITS.get(k, k): v for k, v in values.items() if k not in unsaid},
            formulas={
                key: self.rescaler.expression(text, forces[key])[0]
                for key, text in plan.formulas.items()
            },
            to=self.place(plan.to) if isinstance(plan.to, tuple) else plan.to,
            condition=self.rescaler.condition(plan.condition),
        )

    def wall(self, plan: WallPlan) -> WallPlan:
        values = self.values(plan.name, plan.values, *map(wall_constants, _OTHER))
        return replace(plan, points=tuple(map(self.place, plan.points)), values=values)

    def grid(self, old: Grid) -> Grid:
        new = Grid(old.kind, self.across.new(old.spacing))
        cells = (new.cell_at(self.place(old.centre(cell))) for cell in old.blocked)
        return replace(new, blocked=frozenset(cells))

    def measure(self, plan: MeasurePlan) -> MeasurePlan:
        """One that names its own unit goes on reading in that."""
        read, scale = self.rescaler.expression(plan.read, None if plan.unit is None else SAME)
        self.measures[plan.name] = scale
        formula = plan.formula and self.rescaler.expression(plan.formula, scale)[0]
        return replace(plan, read=read, formula=formula, when=self.rescaler.condition(plan.when))

    def label(self, plan: LabelPlan) -> LabelPlan:
        def part(old: float | str, scale: Scale) -> float | str:
            if isinstance(old, str):
                return self.rescaler.expression(old, scale)[0]
            return scale.new(old)

        def anchor(old: Anchor) -> Anchor:
            if isinstance(old, str):
                return old
            return part(old[0], self.across), part(old[1], self.height)

        return rewritten(plan, anchor, lambda text: self.rescaler.expression(text)[0])

    def challenge(self, plan: Challenge) -> Challenge:
        for name in plan.free:
            self.scale_of_constant(name)  # it must still exist
        limits = {}
        for name, (least, most, *step) in plan.limits.items():
            scale = self.scale_of_constant(name)
            steps = [Scale(abs(scale.factor)).new(size) for size in step]
            limits[name] = (*sorted((scale.new(least), scale.new(most))), *steps)
        win, lose, *stars = map(self.rescaler.condition, (plan.win, plan.lose, *plan.stars))
        return replace(
            plan,
            win=win,
            lose=lose,
            stars=tuple(stars),
            limits=limits,
            zones=tuple(tuple(map(self.place, zone)) for zone in plan.zones),
            anchors=tuple(map(self.place, plan.anchors)),
            specs={kind: self.spec(kind, values) for kind, values in plan.specs.items()},
        )

    def spec(self, kind: str, given: Values) -> Values:
        """A motor's speed and torque are sizes, so the mirror does not change their signs."""
        values = self.values(kind, given, *(part_constants(kind, units) for units in _OTHER))
        return {key: abs(v) if isinstance(v, float) else v for key, v in values.items()}

    def preset(self, plan: PresetPlan) -> PresetPlan:
        values = {}
        for name, raw in plan.values.items():
            value = self.names.constant(name).constant.parse(raw)
            values[name] = _scaled(value, self.scale_of_constant(name))
        return replace(plan, values=values)


def _units(constants: Constants) -> dict[str, str]:
    return {key: constant.unit for key, constant in constants.items()}


def _scaled(value: Value, scale: Scale) -> Value:
    return value if scale == SAME else scale.new(float(value))
