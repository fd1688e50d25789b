"""A sandbox's constants. Each has its world's value as its default, and tweaks lie over that."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from game.rules import Hinge, Launch
from game.rules.rule import Rule
from game.sandbox.addresses import Address, addresses, given_value, with_value
from game.sandbox.body import Body, from_material
from game.sandbox.check import check_world
from game.sandbox.faults import WorldError
from game.sandbox.materials import SET_BY_MATERIAL
from game.sandbox.own_constants import as_constant, tunable, with_own_values
from game.sandbox.references import keys_in
from game.sandbox.run import Run
from game.sandbox.scripted import ScriptedWorld
from game.sandbox.vocabulary import (
    world_constants,
)
from game.sandbox.world import BodyPlan, Values, WallPlan, World
from game.sim.constant import Constant, Value
from game.sim.measure import Measure
from game.sim.tuning import Constants
from game.text.language import _
from game.text.numbers import format_exact
from game.text.parsing import UserError, match_name
from game.text.phrases import tr


@dataclass
class Index:
    """What is worked out from the plan when it is first asked for. A copy starts without it."""

    parts: dict[str, BodyPlan | WallPlan] = field(default_factory=dict, repr=False)
    constants: dict[str, Constant[Any]] = field(default_factory=dict, repr=False)
    measures: dict[str, dict[str, Measure]] = field(default_factory=dict, repr=False)  # by language
    keys: frozenset[str] | None = None
    figure: World | None = field(default=None, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Index, ()


class TunedWorld(ScriptedWorld):
    running: Run
    _base = World()  # what the tweaks lie over
    _index: Index

    def world_now(self) -> World:
        """Its world, with the constants as they are now tuned."""
        base, changed = self._figure(), dict[str, Any]()
        values = dict(base.values)
        for name, value in self.tweaks.items():
            if found := self._find(name):
                part, address = found
                is_shared = isinstance(part, BodyPlan) and part.template
                copies = [b for b in base.bodies if b.copy_of == part.name] if is_shared else []
                for each in (part, *copies):
                    changed[each.name] = with_value(changed.get(each.name, each), address, value)
            elif name in world_constants(base.units):
                values[name] = value
        if not changed and values == base.values:
            return base
        bodies = tuple(changed.get(body.name, body) for body in base.bodies)
        walls = tuple(changed.get(wall.name, wall) for wall in base.walls)
        return replace(base, values=values, bodies=bodies, walls=walls)

    def _figure(self) -> World:
        """Its world, with only its own constants as they are now tuned."""
        if self._index.figure is None:
            self._index.figure = self._figure_with(self.tweaks)
        return self._index.figure

    def _figure_with(self, values: Values) -> World:
        figure = with_own_values(self._base, values)
        if figure is not self._base:
            check_world(figure, before=self._base)
        return figure

    def refuse_unsound(self, values: Values) -> None:
        if own := [name for name in self.own_constants() if name in values]:
            try:
                self._figure_with({**self.tweaks, **values})
            except WorldError as error:
                tried = ", ".join(f"{name} = {format_exact(float(values[name]))}" for name in own)
                message = _("With {values} the figure cannot be built. {why}")
                why = error.problem if error.key == "limits" else str(error)
                raise UserError(tr(message, values=tried, why=why)) from None

    def own_constants(self) -> list[str]:
        return list(tunable(self._base))

    def tie_of(self, name: str) -> str:
        """The expression that a constant follows, if there is one."""
        if not (found := self._find(name)):
            return self._base.ties.get(name, "")
        part, (rule, key, _name, _constant) = found
        holder = part.rules[rule] if isinstance(part, BodyPlan) and rule is not None else part
        return holder.ties.get(key, "")

    def keys_read(self) -> frozenset[str]:
        if self._index.keys is None:
            self._index.keys = keys_in(self._base)
        return self._index.keys

    def _is_own(self, name: str) -> bool:
        """Whether it is the constant of a subclass, or of a mover added with add()."""
        owner, dot, _key = name.partition(".")
        if dot:
            return owner not in self._parts()
        return isinstance(getattr(type(self), name, None), Constant)

    def _parts(self) -> dict[str, BodyPlan | WallPlan]:
        if not self._index.parts:
            world = self._figure() if self._written is self._base else self._written
            self._index.parts.update({body.name: body for body in world.bodies})
            self._index.parts.update({wall.name: wall for wall in world.walls})
        return self._index.parts

    def _find(self, name: str) -> tuple[BodyPlan | WallPlan, Address] | None:
        owner, _dot, key = name.partition(".")
        part = self._parts().get(owner)
        address = part and addresses(part, self._base.units).get(key)
        return (part, address) if part and address else None

    def _listed(self, name: str) -> str:
        return f"{found[0].name}.{found[1].name}" if (found := self._find(name)) else name

    def _owner(self, name: str) -> str:
        """A copy's constants are its template's."""
        body = self.objects.get(name)
        return body.plan.name if isinstance(body, Body) else name

    def list_constants(self, objects: Iterable[str] | None = None) -> Constants:
        """Of the objects named, as a panel asks, those that now do nothing are left out."""
        owners = [*self._parts(), *self.objects] if objects is None else list(objects)
        names = self.own_constants()
        for owner in dict.fromkeys(map(self._owner, owners)):
            if part := self._parts().get(owner):
                body = self.running.cast.bodies.get(owner)
                idle = [self._idle(body, rule) for rule in body.rules] if body and objects else None
                for rule, key, name, _constant in addresses(part, self._base.units).values():
                    if rule is None or not idle or key not in idle[rule]:
                        names.append(f"{owner}.{name}")
        names += world_constants(self._base.units)
        if self._base.constants:  # what follows them is changed through them
            names = [name for name in names if name in self.tweaks or not self.tie_of(name)]
        found = {name: constant for name in names if (constant := self.find_constant(name))}
        others = [name for name in owners if self._owner(name) not in self._parts()]
        return found | super().list_constants(others)

    def _idle(self, body: Body, rule: Rule) -> list[str]:
        """A point on a particle, or a limit, is worth showing only once it is given."""
        target = self.running.cast.target(body, rule)
        spare = [*rule.optional(), *("at_x", "at_y") * (not body.is_rigid)]
        spare += ("to_x", "to_y") * (not (target and target.is_rigid))
        return [*rule.unused(), *(key for key in spare if key not in rule.given)]

    def find_constant(self, name: str) -> Constant[Any] | None:
        if (known := self._index.constants.get(name)) is not None:
            return known
        if found := self._find(name):
            known = self._constant_of(*found)
        elif declared := world_constants(self._base.units).get(name):
            known = declared.sized_for(self._figure().values.get(name, declared.default))
        elif own := tunable(self._base).get(name):
            known = as_constant(own)
        else:
            return super().list_constants([name.rpartition(".")[0]]).get(name)
        self._index.constants[name] = known
        return known

    def _constant_of(self, part: BodyPlan | WallPlan, address: Address) -> Constant[Any]:
        given, constant = given_value(part, address), address.constant
        if given is None and address.key == "static_friction":
            given = self.constant_value(f"{part.name}.friction")
        elif given is None and address.rule is None and address.key in SET_BY_MATERIAL:
            given = self._from_material(part).get(address.key)
        if isinstance(part, BodyPlan) and address.rule is not None:
            plan, body = part.rules[address.rule], self.running.cast.bodies.get(part.name)
            if given is None and body and address.key in body.rules[address.rule].measured():
                rule = body.rules[address.rule]
                given = (
                    None if address.key in rule.given else constant.fitted(vars(rule)[address.key])
                )
            is_again = self.tweaks.get(f"{part.name}.again", plan.values.get("again"))
            if plan.do == Launch.do and not (is_again or plan.condition or part.template):
                constant = constant.reuse(starting=True)
        sized: Constant[Any] = constant if given is None else constant.sized_for(given)
        return sized

    def _from_material(self, part: BodyPlan | WallPlan) -> dict[str, Value]:
        """With the material and the size that it has been tuned to."""
        names = {key: f"{part.name}.{key}" for key in ("material", "size", "width", "height")}
        tuned = {key: self.tweaks[name] for key, name in names.items() if name in self.tweaks}
        return from_material(replace(part, values={**part.values, **tuned}), self._base.units)

    def match_constant(self, raw: object) -> str:
        if isinstance(raw, str) and self.find_constant(raw):
            return self._listed(raw)
        owner = str(raw).strip().partition(".")[0]
        known = list(self.list_constants([owner] if owner in self._parts() else None))
        for part in self._parts().values():
            if part.name.casefold() == owner.casefold():
                keys = addresses(part, self._base.units)
                known += [f"{part.name}.{key}" for key in keys]
        complaint = _("This scene has no constant {name}.")
        return self._listed(match_name(raw, dict.fromkeys(known), complaint))

    def constant_name(self, owner: str | None, attribute: str) -> str:
        if owner is not None and self._owner(owner) in self._parts():
            return self._listed(f"{self._owner(owner)}.{attribute}")
        return super().constant_name(owner, attribute)

    def constant_value(self, name: str) -> Value:
        if self._is_own(name) or not (constant := self.find_constant(name)):
            return super().constant_value(name)
        return self.tweaks.get(self._listed(name), constant.default)

    def changed_constants(self) -> dict[str, Value]:
        measured = {n: v for n, v in self.tweaks.items() if self._is_measured(n)}
        return super().changed_constants() | measured

    def is_left_out(self, name: str) -> bool:
        """Whether it is a limit or a static friction that the world does not give."""
        found = self._find(name)
        optional = "static_friction", *Hinge().optional()
        return bool(found and found[1].key in optional and given_value(*found) is None)

    def _is_measured(self, name: str) -> bool:
        """Once such a constant is tuned, the default that it had is no longer known."""
        if self.is_left_out(name) or self.tie_of(name):
            return True
        found = self._find(name)
        if found and found[1].rule is None and given_value(*found) is None:
            return found[1].key in self._from_material(found[0])
        body = self.running.cast.bodies.get(found[0].name) if found else None
        if not found or not body or found[1].rule is None or given_value(*found) is not None:
            return False
        return found[1].key in body.rules[found[1].rule].measured()
