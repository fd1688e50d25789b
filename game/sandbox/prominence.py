"""Which of a thing's constants matter most, and which do nothing in this world."""

from collections.abc import Sequence

from game.rules.quantities import constants_of
from game.sandbox.vocabulary import body_constants, rule_names
from game.sandbox.world import BodyPlan, RulePlan, World

MOST_SHOWN = 3
# A rule that is not here has few constants, and they all matter.
_MAIN = {
    "ease": ("divisor", "distance"),
    "walk": ("speed",),
    "circle": ("radius", "angular_speed"),
    "curve": ("step", "degree"),
    "force": ("fx", "fy"),
    "spring": ("stiffness", "length", "damping"),
    "drag": ("linear",),
    "seek": ("max_speed", "max_accel"),
    "flee": ("max_speed", "max_accel"),
    "flock": ("separation", "alignment", "cohesion"),
    "keys": ("jump_height", "top_speed", "thrust", "style"),
    "rod": ("length",),
    "rope": ("length",),
    "hinge": (),
    "weld": (),
    "slider": ("angle",),
    "rail": (),
    "launch": ("speed", "angle"),
    "emit": ("every", "speed", "angle"),
}
_WHEN_GIVEN = "motor_speed", "motor_torque", "motor_force", "breaks_at", "quadratic", "wind_x"
_OF_CONTACT = "restitution", "friction", "static_friction"


def main_of_rule(rule: RulePlan, keys: Sequence[str]) -> list[str]:
    """Of these keys, the few to show first."""
    wanted = [*_MAIN.get(rule.do, keys), *(key for key in _WHEN_GIVEN if rule.values.get(key))]
    return [key for key in dict.fromkeys(wanted) if key in keys][:MOST_SHOWN]


def is_solid(body: BodyPlan) -> bool:
    return bool(body.values.get("solid", body.shape))


def idle_of_body(body: BodyPlan, world: World) -> set[str]:
    bumps = is_solid(body) or body.values.get("edge") == "bounce"
    words = body.name, *body.tags
    returns = any("respawn" in touch.then and touch.meets in words for touch in world.touches)
    idle = {*_OF_CONTACT * (not bumps), *["scatter"] * (not returns)}
    return idle | ({"material"} if not bumps and not body.shape else set())


def main_of_body(body: BodyPlan, world: World) -> list[str]:
    is_driven = any(rule.on and rule.rule_class.kind == "drive" for rule in body.rules)
    is_free = not (is_driven or body.values.get("fixed"))
    wanted = ["size", "width", "height", "solid"]
    if is_solid(body):
        first = "material" if body.shape else "size"
        wanted = [first, *["mass"] * is_free, "restitution", "friction"]
    if world.units == "metres" and is_free:  # what a textbook gives
        wanted = ["mass", *(("friction", "restitution") if is_solid(body) else ("y", "vx"))]
    return [key for key in wanted if key in body_constants(world.units, body.shape)][:MOST_SHOWN]


def idle_of_world(world: World) -> set[str]:
    """Lives are for a world in which something hurts."""
    hurts = any("hurt" in touch.then for touch in world.touches)
    scores = any(touch.points for touch in world.touches)
    idle = {*("lives", "mercy") * (not hurts), *["demo"] * (not scores)}
    return idle - world.values.keys()


def worth_playing_with(world: World, chosen: str) -> list[str]:
    """The main constants of the chosen body's rules; or, if it only waits there, of the hero's."""

    def is_active(body: BodyPlan) -> bool:
        return not body.template and any(r.on and not _waits(r) for r in body.rules)

    def rank(body: BodyPlan) -> tuple[bool, bool]:
        is_steered = any(
            r.do in ("keys", "walk") or "key(" in r.condition for r in body.rules if r.on
        )
        return body.name != chosen, not is_steered

    names = []
    for body in sorted(filter(is_active, world.bodies), key=rank):
        for name, plan in zip(rule_names(r.do for r in body.rules), body.rules, strict=True):
            rule = plan.rule_class(plan.to)
            vars(rule).update(plan.values)
            keys = [k for k in constants_of(type(rule), world.units) if k not in rule.unused()]
            names += [f"{body.name}.{name}.{key}" for key in main_of_rule(plan, keys) if plan.on]
        if names:
            break
    return names + ["gravity"] * ("gravity" in world.values)


def _waits(rule: RulePlan) -> bool:
    return bool(rule.condition) and "key(" not in rule.condition
