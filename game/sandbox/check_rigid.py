"""Whether a world's shapes and joints make sense."""

import math
from collections.abc import Sequence

from game.engine import outlines
from game.rules import Hinge
from game.rules.rule import POINTER
from game.sandbox.body import outline_of
from game.sandbox.faults import At, Step, WorldError
from game.sandbox.names import Names, need
from game.sandbox.vocabulary import SHAPES, body_constants, shapes_with
from game.sandbox.world import BodyPlan, RulePlan, WallPlan, World
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

MOST_CORNERS, MOST_PULLEYS, MOST_SMOOTH_POINTS = 64, 16, 1000
MOST_JOINTS = 10_000
_FLAT = 1e-9  # of its longest side squared: an outline with less area has none


def check_shape(body: BodyPlan, units: str, steps: Sequence[Step]) -> None:
    with At(steps, "shape"):
        need(body.shape, ["", *SHAPES], _("{name} is not one of the choices."))
    for key in [*body.values, *["points"] * bool(body.points)]:
        shapes = ["polygon"] if key == "points" else shapes_with(key)
        if shapes and body.shape not in shapes:
            wanted = " / ".join(f'shape = "{shape}"' for shape in shapes if shape)
            raise WorldError(steps, key, tr("This needs {keys}.", keys=wanted))
    if body.shape == "polygon":
        with At(steps, "points"):
            _check_corners(body.points, units)


def _check_corners(points: Sequence[tuple[float, float]], units: str) -> None:
    if not 3 <= len(points) - (len(points) > 1 and points[0] == points[-1]) <= MOST_CORNERS:
        raise UserError(tr("A polygon has from 3 to {limit} corners.", limit=MOST_CORNERS))
    for number in (number for point in points for number in point):
        body_constants(units)["x"].parse(number)
    reach = max(math.dist(point, points[0]) for point in points)
    if len(set(points)) >= 3 and outlines.crosses_itself(points):
        raise UserError(tr("Its outline crosses itself."))
    if not abs(outlines.twice_area(points)) > max(_FLAT * reach * reach, 1e-90):
        raise UserError(tr("Its outline has no area."))


def check_smooth_wall(wall: WallPlan, steps: Sequence[Step]) -> None:
    if wall.values.get("smooth") and len(wall.points) > MOST_SMOOTH_POINTS:
        message = tr("A smooth wall has up to {limit} points.", limit=MOST_SMOOTH_POINTS)
        raise WorldError(steps, "points", message)


def check_joint_count(world: World) -> None:
    rules = (rule for body in world.bodies for rule in body.rules)
    joints = [rule for rule in rules if hasattr(rule.rule_class, "breaks_at")]
    if len(joints) > MOST_JOINTS:
        raise WorldError((), "body", tr("The limit is {limit} joints.", limit=MOST_JOINTS))


def check_joint(body: BodyPlan, rule: RulePlan, names: Names, steps: Sequence[Step]) -> None:
    """Its target is known to be there."""
    kind, target = rule.rule_class, names.parts.get(str(rule.to))
    if kind.needs_a_shape and not body.shape:
        raise WorldError(steps, "do", tr("Only a body with a shape can turn."))
    if kind.needs_a_body and (isinstance(rule.to, tuple) or rule.to == POINTER):
        raise WorldError(steps, "to", tr("This needs the name of a body."))
    if kind is Hinge:
        least, most = (
            rule.values.get("min_angle", -math.inf),
            rule.values.get("max_angle", math.inf),
        )
        if float(least) > float(most):
            raise WorldError(steps, "min_angle", tr("The least angle is more than the greatest."))
        if not body.shape and (rule.values.get("at_x") or rule.values.get("at_y")):
            raise WorldError(steps, "do", tr("Only a body with a shape can turn."))
    if rule.over:
        with At(steps, "over"):
            _check_pulleys(body, rule, target, names)


def _check_pulleys(
    body: BodyPlan, rule: RulePlan, target: BodyPlan | WallPlan | None, names: Names
) -> None:
    if not rule.rule_class.takes_over:
        raise UserError(tr("There is no key {name}.", name=quoted("over")))
    if len(rule.over) > MOST_PULLEYS:
        raise UserError(tr("The limit is {limit} pulleys a rope.", limit=MOST_PULLEYS))
    bodies = [name for name, part in names.parts.items() if isinstance(part, BodyPlan)]
    for name, before in zip(rule.over, (body.name, *rule.over), strict=False):
        need(
            name,
            [one for one in bodies if one not in names.templates],
            _("There is no body {name}."),
        )
        pulley = names.parts[name]
        assert isinstance(pulley, BodyPlan)
        if outline_of(pulley, names.world.units).corners:
            raise UserError(
                tr("{name} is not round, so no rope can go over it.", name=quoted(name))
            )
        if name == before:
            raise UserError(tr("{name} is given twice.", name=quoted(name)))
    if target and target.name == rule.over[-1]:
        raise UserError(tr("{name} is given twice.", name=quoted(target.name)))
