"""The parts that a challenge can give its player, and what a level may set about each kind."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from game.rules import Spring
from game.rules.joints import BREAKS_AT
from game.rules.quantities import LENGTH, MASS, SPIN, TORQUE, Quantity, constants_of
from game.rules.rule import Target
from game.sandbox.vocabulary import wall_constants
from game.sandbox.world import Place, World
from game.sim.constant import Constant
from game.sim.tuning import Constants
from game.text.language import _

MOST_PARTS = 500
LINKS = ("spring", "rope", "rod")
PINS = ("hinge", "weld", "motor")
DRAWN = ("plank", "wall", "track")  # from end to end
COPY = "copy"  # the family of every template
_OF_FORMAT_2 = ("wall", *LINKS, "cell")

# Each kind, and the keys of its table in a challenge.
_SURFACE = ("material", "friction", "restitution")
_KEYS = {
    "wall": ("longest", *_SURFACE),
    "track": ("longest", *_SURFACE),
    "plank": ("longest", "thickness", "mass", *_SURFACE, "breaks_at"),
    "wheel": ("size", "mass", *_SURFACE, "breaks_at"),
    "hinge": ("breaks_at",),
    "weld": ("breaks_at",),
    "motor": ("speed", "torque", "breaks_at"),
    "spring": ("longest", "stiffness", "damping", "rest_share", "breaks_at"),
    "rope": ("longest", "breaks_at"),
    "rod": ("longest", "breaks_at"),
    "cell": (),
}
PARTS = tuple(_KEYS)  # what a player may be given, besides templates


class Part(NamedTuple):
    """One placed part. A joint names no other part: it holds whatever is at its place.

    A plank, a wall or a track goes from `start` to `end`, and a track through the places `via`.
    A spring, rope or rod does too. Its ends, and a rope's pulleys in `via`, are places or the
    names of the level's bodies. Anything else has only a `start`, which is its centre.
    """

    kind: str
    start: Target
    end: Target | None = None
    via: tuple[Target, ...] = ()
    angle: float = 0  # degrees by which a copy of a template is turned
    reverse: bool = False  # a motor turns clockwise, unless it is reversed

    @property
    def points(self) -> tuple[Target, ...]:
        return (self.start,) if self.end is None else (self.start, *self.via, self.end)

    def through(self, points: Sequence[Target]) -> "Part":
        """The same part with other points."""
        end = points[-1] if len(points) > 1 else None
        return self._replace(start=points[0], end=end, via=tuple(points[1:-1]))


class _Keys:
    longest = Quantity(_("Longest"), LENGTH, (0, 5, 600), (0, 0.1, 20), for_zero=_("as usual"))
    thickness = Quantity(_("Thickness"), LENGTH, (6, 1, 20), (0.15, 0.01, 0.5), above_zero=True)
    size = Quantity(_("Size"), LENGTH, (32, 2, 120), (0.8, 0.05, 3), above_zero=True)
    mass = Quantity(_("Mass"), MASS, (0, 0.1, 10), (0, 0.5, 50), for_zero=_("as usual"))
    speed = Quantity(_("Motor speed"), SPIN, (0.1, 0.01, 0.4), (6, 0.5, 20))
    torque = Quantity(_("Motor strength (torque)"), TORQUE, (10, 1, 100), (10, 1, 100))
    rest_share = Constant(
        0.7, _("Rest length ÷ drawn length"), step=0.05, slider=(0, 2), limits=(0, 100)
    )
    breaks_at = BREAKS_AT.reuse()


@cache
def part_constants(kind: str, units: str) -> Constants:
    known = {**constants_of(Spring, units), **wall_constants(units), **constants_of(_Keys, units)}
    if usual := {"plank": "wood", "wheel": "rubber"}.get(kind):
        known["material"] = known["material"].reuse(usual)
    if kind == "plank":
        known["longest"] = known["longest"].reuse(120 if units == "pixels" else 3)
        # Unbreakable planks would carry anything in a straight row, with no need for a truss.
        known["breaks_at"] = known["breaks_at"].reuse(20 if units == "pixels" else 1000)
    return {key: known[key] for key in _KEYS[kind]}


def family_of(world: World, kind: str) -> str:
    """The kind itself, or COPY. A template may be called "wheel", as it could be in format 2."""
    is_template = any(body.template and body.name == kind for body in world.bodies)
    return kind if kind in _OF_FORMAT_2 or (kind in PARTS and not is_template) else COPY


def is_classic(world: World) -> bool:
    """Whether format 2 could hold this challenge. Then parts go anywhere, as they did there."""
    goal = world.challenge
    if goal is None or any(body.shape for body in world.bodies):
        return False
    has_new_keys = goal.zones or goal.anchors or goal.fasten_to or goal.specs or goal.pin_anywhere
    families = {family_of(world, kind) for kind in goal.parts}
    return not has_new_keys and families <= {*_OF_FORMAT_2, COPY}


def parts_left(world: World, parts: Sequence[Part]) -> dict[str, int]:
    used = Counter(part.kind for part in parts)
    given = world.challenge.parts if world.challenge else {}
    return {kind: count - used[kind] for kind, count in given.items() if count}


# As JSON, in a proof and in the progress file.


def parts_data(parts: Sequence[Part]) -> list[Sequence[object]]:
    return [part[:3] if part == Part(*part[:3]) else part for part in parts]


def read_parts(data: Any) -> tuple[Part, ...]:
    """Data of the wrong shape raises a ValueError, a TypeError or an OverflowError."""
    if len(data) > MOST_PARTS:
        raise ValueError(len(data))
    return tuple(_read_part(*row) for row in data)


def _read_part(
    kind: Any, start: Any, end: Any, via: Any = (), angle: Any = 0, reverse: Any = False
) -> Part:
    far_end = None if end is None else _read_target(end)
    degrees, _zero = read_place((angle, 0))
    between = tuple(map(_read_target, via))
    return Part(str(kind), _read_target(start), far_end, between, degrees, bool(reverse))


def _read_target(raw: Any) -> Target:
    return raw if isinstance(raw, str) else read_place(raw)


def read_place(raw: Any) -> Place:
    x, y = map(float, raw)
    if not abs(x) + abs(y) < 1e30:
        raise ValueError(raw)
    return x, y
