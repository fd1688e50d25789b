"""Turning a world in pixels into one in metres, or back, at 40 px to the metre."""

from dataclasses import replace

from game.physics.grid import Grid
from game.physics.vector import CVector
from game.rules import RULES
from game.rules.quantities import constants_of
from game.sandbox.editing import pruned
from game.sandbox.vocabulary import body_constants, world_constants
from game.sandbox.world import BodyPlan, Place, RulePlan, Values, World
from game.sim.tuning import Constants
from game.sim.units import UNITS_PER_METRE, WORLD_HEIGHT, conversion

# y points down in pixels and up in metres, so these change sign; and the foot of the view is y = 0.
_MIRRORED = {"vy", "ay", "fy", "wind_y", "heading", "angular_speed"}
_HEIGHTS = {"y", "p0_y", "p1_y", "p2_y", "p3_y"}


def in_other_units(world: World) -> World:
    """Its presets are dropped, and the numbers in its expressions stay as they are."""
    to_metres = world.units == "pixels"
    units, scale = ("metres", 1 / UNITS_PER_METRE) if to_metres else ("pixels", UNITS_PER_METRE)

    def height(y: float) -> float:
        return _short((WORLD_HEIGHT - y) * scale if to_metres else WORLD_HEIGHT - y * scale)

    def place(point: Place) -> Place:
        return _short(point[0] * scale), height(point[1])

    def values(given: Values, pixels: Constants, metres: Constants) -> Values:
        """Defaults differ between the units too, so one that would change is written out."""
        old, new = (pixels, metres) if to_metres else (metres, pixels)
        converted = {}
        for key in (key for key in old if key in new):
            value = given.get(key, old[key].default)
            if key in _HEIGHTS:
                value = height(float(value))
            elif old[key].unit != new[key].unit or key in _MIRRORED:
                factor = conversion(pixels[key].unit.replace("³", "·px²"), "si")[0] ** (
                    1 if to_metres else -1
                )
                value = _short(float(value) * factor * (-1 if key in _MIRRORED else 1))
            if key in given or value != new[key].default:
                converted[key] = value
        return converted

    def rule(plan: RulePlan) -> RulePlan:
        kind = RULES[plan.do]
        new = values(plan.values, constants_of(kind, "pixels"), constants_of(kind, "metres"))
        unmeasured = {
            k: v for k, v in new.items() if k in plan.values or k not in kind().measured()
        }
        to = place(plan.to) if isinstance(plan.to, tuple) else plan.to
        return replace(plan, values=unmeasured, to=to)

    def body(plan: BodyPlan) -> BodyPlan:
        new = values(plan.values, body_constants("pixels"), body_constants("metres"))
        return replace(plan, values=new, rules=tuple(map(rule, plan.rules)))

    if grid := world.grid:
        after = Grid(grid.kind, _short(grid.spacing * scale))
        # The new cells lie a little aside of the old. All move alike, so a maze keeps its shape.
        aside = CVector(*after.centre(after.cell_at(place((0, 0))))) - place((0, 0))
        centres = (aside + place(grid.centre(cell)) for cell in grid.blocked)
        cells = frozenset(after.cell_at((x, y)) for x, y in centres)
        grid = replace(grid, spacing=after.spacing, blocked=cells)
    return pruned(
        replace(
            world,
            units=units,
            values=values(world.values, world_constants("pixels"), world_constants("metres")),
            bodies=tuple(map(body, world.bodies)),
            walls=tuple(replace(w, points=tuple(map(place, w.points))) for w in world.walls),
            grid=grid,
            presets=(),
        )
    )


def _short(number: float) -> float:
    return float(f"{number:.9g}") + 0
