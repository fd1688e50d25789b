"""What the names in a world can refer to, found from its plan without running it."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from game.rules.rule import POINTER
from game.sandbox.addresses import addresses
from game.sandbox.own_constants import as_constant, tunable
from game.sandbox.vocabulary import (
    BODY_READINGS,
    WORLD_READINGS,
    joint_readings,
    world_constants,
)
from game.sandbox.world import BodyPlan, WallPlan, World
from game.sim.constant import Constant
from game.sim.expressions import Mention
from game.text.language import _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr

NO_BODY = _("There is no body or tag {name}.")
NO_CONSTANT = _("This scene has no constant {name}.")
_COPY = re.compile(r"(.+)_[1-9][0-9]*")


class Found(NamedTuple):
    """Where a constant is kept."""

    part: BodyPlan | WallPlan | None  # None: it is the world's
    rule: int | None
    key: str
    constant: Constant[Any]


class Names:
    """Each `need_…` raises a UserError, with the nearest right word, for a name that is unknown."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.parts: dict[str, BodyPlan | WallPlan] = {body.name: body for body in world.bodies}
        self.parts |= {wall.name: wall for wall in world.walls}
        self.bodies = _words(world.bodies)
        self.templates = [body.name for body in world.bodies if body.template]

    @cached_property
    def things(self) -> dict[str, None]:
        """All that can be touched."""
        return self.bodies | _words(self.world.walls)

    def original(self, name: str) -> str:
        """The template of a copy such as shot_1; or else the name itself."""
        copy = _COPY.fullmatch(name)
        return copy[1] if copy and copy[1] in self.templates else name

    def need_body(self, name: str) -> None:
        need(self.original(name), self.bodies, NO_BODY)

    def need_thing(self, name: str) -> None:
        need(self.original(name), self.things, _("There is no body, wall or tag {name}."))

    def need_target(self, name: str) -> None:
        if name != POINTER and self.original(name) not in self.bodies:
            need(name, [*self.bodies, POINTER], NO_BODY)

    def need_template(self, name: str) -> None:
        need(name, self.templates, _("There is no body {name} with template = true."))

    def need_mention(self, mention: Mention, measures: Collection[str]) -> None:
        owner, dot, rest = mention.name.partition(".")
        if mention.asked_by == "key":
            return
        if mention.asked_by in ("touches", "normal", "friction"):
            self.need_thing(mention.name)
        elif mention.asked_by == "to":
            self.need_target(mention.name)
        elif mention.asked_by == "what":
            self.need_template(mention.name)
        elif mention.asked_by == "constant":
            self.constant(mention.name)
        elif mention.asked_by != "read":
            self.need_body(mention.name)
        elif not dot:
            known = [*WORLD_READINGS, *world_constants(self.world.units), *measures]
            known += [constant.name for constant in self.world.constants]
            if owner not in known and owner in self.parts:
                message = _("Say what of {name} to read, as in {example}.")
                raise UserError(tr(message, name=quoted(owner), example=f"{owner}.x"))
            need(owner, known, _("There is no value or earlier measure {name}."))
        else:
            need(owner := self.original(owner), self.parts, _("There is no body {name}."))
            readings = readings_of(self.parts[owner])
            if rest not in readings and not self.constant(f"{owner}.{rest}").constant.is_number:
                raise UserError(tr("{name} is not a number.", name=quoted(mention.name)))

    def constant(self, name: str) -> Found:
        """`gravity`, `ball.mass`, `dragon.divisor` or `dragon.ease.divisor`."""
        owner, dot, rest = name.partition(".")
        units = self.world.units
        if not dot:
            own = tunable(self.world)
            need(name, [*own, *world_constants(units)], NO_CONSTANT)
            if name in own:
                return Found(None, None, name, as_constant(own[name]))
            return Found(None, None, name, world_constants(units)[name])
        need(owner, self.parts, _("There is no body {name}."))
        part = self.parts[owner]
        known = addresses(part, units)
        if rest not in known:
            if twice := [f"{owner}.{long}" for long in known if long.partition(".")[2] == rest]:
                message = _("{name} could mean two things. Choose from: {names}.")
                raise UserError(tr(message, name=quoted(name), names=", ".join(twice)))
            need(
                name,
                [f"{owner}.{key}" for key in (*known, *readings_of(part)) if key != rest],
                NO_CONSTANT,
            )
        rule, key, _shortest, constant = known[rest]
        return Found(part, rule, key, constant)


def readings_of(part: BodyPlan | WallPlan) -> list[str]:
    """What can be read of its motion and its joints."""
    if isinstance(part, WallPlan):
        return []
    return [*BODY_READINGS, *joint_readings([rule.do for rule in part.rules])]


def need(name: str, known: Collection[str], complaint: str) -> None:
    """Names in a world are exact, since `A` and `a` may be two bodies."""
    if name not in known:
        meant = match_name(name, known, complaint)
        did_you_mean = tr("Did you mean {name}?", name=quoted(meant))
        raise UserError(f"{tr(complaint, name=quoted(name))} {did_you_mean}")


def _words(parts: Iterable[BodyPlan | WallPlan]) -> dict[str, None]:
    return {word: None for part in parts for word in (part.name, *part.tags)}
