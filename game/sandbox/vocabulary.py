"""The words of a world, other than its rules: the constants of each part, and the looks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from game.rules.quantities import (
    ACCELERATION,
    FORCE,
    LENGTH,
    MASS,
    SPEED,
    SPIN,
    TIME,
    Quantity,
    constants_of,
)
from game.sandbox.materials import MATERIALS
from game.sim.canvas import Color
from game.sim.constant import Constant
from game.sim.tuning import Constants
from game.sim.units import METRES, PIXELS
from game.text.language import _

UNITS = {"pixels": PIXELS, "metres": METRES}
CROWD = 60  # bodies; any more are moved and drawn in batches, and are slow to copy
MOST_BODIES, MOST_CELLS = 5000, 40_000
SHAPES = {"disc": _("disc"), "box": _("box"), "polygon": _("polygon")}

EFFECTS = {
    "collect": _("collect"),
    "burst": _("burst"),
    "hurt": _("hurt"),
    "respawn": _("respawn"),
    "stick": _("stick"),
    "pass": _("pass"),
}
# What an expression may read, with its unit in pixels and in metres.
BODY_READINGS = {
    **dict.fromkeys(("x", "y", "travelled", "ahead"), LENGTH),
    **dict.fromkeys(("vx", "vy", "speed"), SPEED),
    **dict.fromkeys(("ax", "ay", "acceleration"), ACCELERATION),
    **dict.fromkeys(("heading", "turned"), ("°", "°")),
    "spin": SPIN,
    "load": FORCE,
    **dict.fromkeys(("kinetic", "potential"), ("px²/frame²", "J")),
}
# What may be read of a joint, as in `a.rope.tension`, by the rule's `do`.
JOINT_READINGS = {
    **dict.fromkeys(("rope", "rod", "spring"), "tension"),
    **dict.fromkeys(("hinge", "weld", "slider", "rail"), "force"),
}
WORLD_READINGS = {
    "time": TIME,
    **dict.fromkeys(("score", "lives"), ("", "")),
    **dict.fromkeys(("momentum_x", "momentum_y"), ("px/frame", "kg·m/s")),
    "energy": ("px²/frame²", "J"),
    "angular_momentum": ("px²/frame", "kg·m²/s"),
    "parts_used": ("", ""),
    "material_used": LENGTH,
}
_EDGES = {
    "none": _("nothing"),
    "wrap": _("wrap"),
    "bounce": _("bounce"),
    "stop": _("stop"),
    "die": _("vanish"),
}


class _Wall:
    material = Constant(
        "none",
        _("Material"),
        choices={"none": _("plain"), **{name: each.label for name, each in MATERIALS.items()}},
    )
    restitution = Constant(
        1, _("Bounciness (restitution)"), step=0.05, slider=(0, 1), limits=(0, 1)
    )
    friction = Constant(0, _("Friction"), step=0.05, slider=(0, 1.5), limits=(0, 1e3))
    static_friction = friction.reuse(label=_("Static friction"))  # as `friction`, unless given
    smooth = Constant(False, _("Smooth"))
    one_way = Constant(False, _("One-way"))
    ground = Constant(False, _("Earth under it"))
    cloth = Constant(False, _("Green cloth inside"))


class _Body:
    x = Quantity(_("Start x"), LENGTH, (0, 5, 640), (0, 0.1, 20), signed=True, starting=True)
    y = Quantity(_("Start y"), LENGTH, (0, 5, 360), (0, 0.1, 20), signed=True, starting=True)
    vx = Quantity(_("Start vx"), SPEED, (0, 0.5, 12), (0, 0.5, 20), signed=True, starting=True)
    vy = Quantity(_("Start vy"), SPEED, (0, 0.5, 12), (0, 0.5, 20), signed=True, starting=True)
    heading = Constant(0, _("Start heading"), "°", step=5, slider=(-180, 180), starting=True)
    spin = Quantity(_("Start spin"), SPIN, (0, 0.01, 0.5), (0, 0.5, 20), signed=True, starting=True)
    material = _Wall.material
    mass = Quantity(_("Mass"), MASS, (1, 0.1, 10), (1, 0.1, 10), above_zero=True)
    size = Quantity(_("Size"), LENGTH, (24, 2, 120), (1, 0.05, 5), above_zero=True)
    width = Quantity(_("Width"), LENGTH, (40, 2, 300), (1, 0.05, 5), above_zero=True)
    height = Quantity(_("Height"), LENGTH, (40, 2, 300), (1, 0.05, 5), above_zero=True)
    inertia_factor = Constant(
        0.5, _("Hollowness (inertia factor)"), step=0.05, slider=(0.1, 1), limits=(1e-6, 1e3)
    )
    solid = Constant(False, _("Solid"))
    restitution, friction = _Wall.restitution, _Wall.friction
    static_friction = _Wall.static_friction
    fixed = Constant(False, _("Fixed"))
    edge = Constant("none", _("At the edge"), choices=_EDGES)
    scatter = Quantity(
        _("Comes back near its start"), LENGTH, (0, 10, 400), (0, 0.5, 20), for_zero=_("exactly")
    )


class _World:
    gravity = Quantity(_("Gravity"), ACCELERATION, (0, 0.01, 0.5), (0, 0.1, 25), signed=True)
    speedup = Constant(1, _("Speed-up"), slider=(0.5, 20), limits=(1e-24, 1e18), starting=True)
    lives = Constant(3, _("Lives"), whole=True, slider=(1, 9), limits=(1, 1e6), starting=True)
    mercy = Quantity(_("Safe after a hurt for"), TIME, (0, 10, 180), (0, 0.1, 3))
    demo = Constant(False, _("No points until somebody plays"), starting=True)
    seed = Constant(
        0, _("Luck (random seed)"), whole=True, slider=(0, 20), limits=(-1e15, 1e15), starting=True
    )


# The constants that only some shapes have. A particle has no shape.
_OF_SHAPES = {
    "": {"size"},
    "disc": {"size", "spin", "inertia_factor"},
    "box": {"width", "height", "spin"},
    "polygon": {"spin"},
}


@cache
def body_constants(units: str, shape: str = "") -> Constants:
    lacking = set().union(*_OF_SHAPES.values()) - _OF_SHAPES[shape]
    constants = _without(constants_of(_Body, units), *lacking, "edge" if units == "metres" else "")
    return {**constants, "solid": constants["solid"].reuse(bool(shape))}


def shapes_with(key: str) -> list[str]:
    """If only some have this constant."""
    return [shape for shape, keys in _OF_SHAPES.items() if key in keys]


def joint_readings(dos: Sequence[str]) -> list[str]:
    """Of a body with these rules: `rope.tension`, `hinge2.force` …"""
    named = zip(rule_names(dos), dos, strict=True)
    return [f"{name}.{JOINT_READINGS[do]}" for name, do in named if do in JOINT_READINGS]


def units_of_reading(key: str) -> tuple[str, str] | None:
    """Of what follows a body's name and a dot, unless that is a constant."""
    is_a_force = "." in key and key.partition(".")[2] in JOINT_READINGS.values()
    return FORCE if is_a_force else BODY_READINGS.get(key)


def wall_constants(units: str) -> Constants:
    return constants_of(_Wall, units)


def world_constants(units: str) -> Constants:
    return _without(constants_of(_World, units), "speedup" if units == "pixels" else "")


def _without(constants: Constants, *names: str) -> Constants:
    return {key: constant for key, constant in constants.items() if key not in names}


def rule_names(dos: Iterable[str]) -> list[str]:
    """What a body's rules are called in the names of constants.

    >>> rule_names(["spring", "drag", "spring"])
    ['spring', 'drag', 'spring2']
    """
    seen: Counter[str] = Counter()
    names = []
    for do in dos:
        seen[do] += 1
        names.append(do if seen[do] == 1 else f"{do}{seen[do]}")
    return names


def usual_look(shape: str) -> str:
    return "block" if shape in ("box", "polygon") else "ball"


class Look(NamedTuple):
    label: str
    sprite: str
    color: Color
    # "turns" with its heading; "upright" only mirrors; "level" never turns; "lies" on its slope.
    pose: str = "level"


LOOKS = {
    "ball": Look(_("Ball"), "ball", "accent"),
    "ball_heavy": Look(_("Heavy ball"), "ball_heavy", "platinum"),
    "cannonball": Look(_("Projectile"), "cannonball", "orange"),
    "block": Look(_("Block"), "block", "blue", "lies"),
    "crate": Look(_("Crate"), "crate", "orange", "lies"),
    "square": Look(_("Square"), "square", "orange", "lies"),
    "brick": Look(_("Brick"), "brick", "red"),
    "dragon": Look(_("Dragon"), "dragon", "green", "turns"),
    "bird": Look(_("Bird"), "whelp", "green", "turns"),
    "whelp": Look(_("Bird"), "whelp", "green", "turns"),  # as earlier files have it
    "pet": Look(_("Pet"), "pet", "green", "upright"),
    "boss": Look(_("Boss"), "boss", "wrong", "upright"),
    "master": Look(_("Master"), "master", "violet", "upright"),
    "hero": Look(_("Hero"), "hero", "blue", "upright"),
    "jumper": Look(_("Jumper"), "jumper", "blue", "upright"),
    "car": Look(_("Car"), "car", "blue", "turns"),
    "flyer": Look(_("Flyer"), "flyer", "pink", "turns"),
    "ship": Look(_("Ship"), "ship_platinum", "platinum", "turns"),
    "ship_platinum": Look(_("Platinum ship"), "ship_platinum", "platinum", "turns"),
    "ship_gold": Look(_("Gold ship"), "ship_gold", "gold", "turns"),
    "ship_red": Look(_("Red ship"), "ship_red", "red", "turns"),
    "bullet": Look(_("Bullet"), "bullet", "gold", "turns"),
    "fireball": Look(_("Shot"), "fireball", "orange", "turns"),
    "bug": Look(_("Bug"), "bug", "wrong", "upright"),
    "gem": Look(_("Gem"), "gem", "accent"),
    "star": Look(_("Star"), "star", "gold"),
    "heart": Look(_("Heart"), "heart", "red"),
    "biscuit": Look(_("Biscuit"), "biscuit", "orange"),
    "egg": Look(_("Egg"), "egg", "gold"),
    "ring": Look(_("Ring"), "ring", "gold"),
    "flag": Look(_("Flag"), "flag", "red"),
    "target": Look(_("Target"), "target", "red"),
    "tree": Look(_("Tree"), "tree", "green"),
    "moon": Look(_("Moon"), "moon", "platinum"),
    "planet": Look(_("Planet"), "planet", "blue"),
    "sun": Look(_("Sun"), "sun", "gold"),
    "peg": Look(_("Peg"), "peg", "muted"),
    "pool_white": Look(_("White ball"), "pool_white", "text", "upright"),
    "pool_red": Look(_("Red ball"), "pool_red", "red", "upright"),
    "pool_yellow": Look(_("Yellow ball"), "pool_yellow", "gold", "upright"),
    "pocket": Look(_("Pocket"), "pocket", "muted"),
    "wheel": Look(_("Wheel"), "wheel", "platinum", "turns"),
    "buggy": Look(_("Buggy"), "buggy", "red", "turns"),
    "thruster": Look(_("Thruster"), "thruster", "orange", "turns"),
    "bouncer": Look(_("Bouncer"), "bouncer", "pink"),
    "spike": Look(_("Spike"), "spike", "wrong"),
    "cannon": Look(_("Cannon"), "cannon_base", "orange"),
}
LIVING_LOOKS = ("egg", "master", "dragon", "pet", "boss")
