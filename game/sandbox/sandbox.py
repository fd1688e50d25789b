"""A world as a Scene, so that every instrument and command works on it."""

import pickle
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from game.rules import Launch
from game.sandbox.body import Body
from game.sandbox.check import check_world
from game.sandbox.drafting import Drafting
from game.sandbox.drawing import draw_world
from game.sandbox.forces import forces_on
from game.sandbox.framing import Framing
from game.sandbox.measures import WorldMeasure
from game.sandbox.naming import Address, addresses, given_value, with_value
from game.sandbox.run import Run
from game.sandbox.vocabulary import (
    BODY_READINGS,
    MOST_BODIES,
    UNITS,
    WORLD_READINGS,
    world_constants,
)
from game.sandbox.world import BodyPlan, WallPlan, World
from game.sim.about import About, Preset
from game.sim.canvas import Canvas, View
from game.sim.constant import Constant, Value
from game.sim.dimensions import unit_of
from game.sim.expressions import expression
from game.sim.inputs import Inputs
from game.sim.measure import Measure
from game.sim.motion import Force
from game.sim.placement import Placement
from game.sim.scene import Plan, Scene
from game.sim.tuning import Constants
from game.sim.units import METRES
from game.text.language import _, current_language
from game.text.parsing import match_name
from game.text.phrases import tr

ABOUT = About(
    _("Sandbox"),
    _("bodies, and the rules that move them"),
    idea=_(
        "A world is bodies, the rules that move them, and walls. A drive sets a body's velocity; "
        "pushes add up to its acceleration. Any rule can aim at any body."
    ),
    equations=(_("acceleration = the sum of the pushes"), _("position = position + velocity")),
    exercises=(
        _("Make a dragon chase a car that circles the master."),
        _("Hang a ball from a spring. What does doubling its mass do to the period?"),
        _("Draw a slope. How much friction keeps a block still on it?"),
    ),
    mouse=_("drag, throw"),
)


@dataclass
class _Index:
    """What is worked out from the plan when it is first asked for. A copy starts without it."""

    parts: dict[str, BodyPlan | WallPlan] = field(default_factory=dict, repr=False)
    constants: dict[str, Constant[Any]] = field(default_factory=dict, repr=False)
    measures: dict[str, dict[str, Measure]] = field(default_factory=dict, repr=False)  # by language

    def __reduce__(self) -> tuple[Any, ...]:
        return _Index, ()


class Sandbox(Drafting):
    """It runs the world that it is given, or that a subclass writes in setup()."""

    about = ABOUT
    shows = ("trails",)

    def __init__(
        self,
        values: Mapping[str, Value] | None = None,
        placed: Iterable[Placement] = (),
        world: Plan | None = None,
    ) -> None:
        self._draft = World("metres" if self.units == METRES else "pixels")
        self._index = _Index()
        super().__init__({k: v for k, v in (values or {}).items() if self._is_own(k)}, (), world)
        if isinstance(world, World):
            self._draft = world
        elif type(self).setup is Scene.setup:
            self.world_plan = self._draft
        else:
            check_world(self._draft, self._rule_types)
        self._base = self._draft  # what the tweaks lie over
        self.tweaks = dict(values or {})
        self.tweaks = {self._listed(name): value for name, value in self.tweaks.items()}
        self._before_rebuild = b""
        self._start()
        for placement in placed:
            self.place(placement)

    def _is_own(self, name: str) -> bool:
        """Whether it is the constant of a subclass, or of a mover added with add()."""
        owner, dot, _key = name.partition(".")
        return owner not in self._parts() if dot else hasattr(type(self), name) and name != "lives"

    def _start(self) -> None:
        others = {name: m for name, m in self.objects.items() if not isinstance(m, Body)}
        self.running = Run(self.world_now(), self._rule_types)
        self.objects = self.running.cast.objects
        self.objects.update(others)
        self._framing = Framing(self.running)
        self._describe()

    def _describe(self) -> None:
        plan, running = self._base, self.running
        self.units = replace(
            UNITS[plan.units], speedup=float(running.plan.values.get("speedup", 1))
        )
        self.backdrop_name = plan.backdrop
        self.lives, self._index = running.readings.lives, _Index()
        if plan.presets:
            self.presets = tuple(Preset(str(p.label), p.values) for p in plan.presets)
        if type(self).about is ABOUT:
            rules = [rule for body in plan.bodies for rule in body.rules]
            fires = any(rule.what and rule.values.get("every") == 0 for rule in rules)
            jumps = any(rule.values.get("style") == "jump" for rule in rules)
            self.about = replace(
                About(str(plan.title), mouse=ABOUT.mouse) if str(plan.title) else ABOUT,
                idea=str(plan.idea) or ABOUT.idea,
                steer=_("move") if running.jobs.listeners else "",
                action=_("fire") if fires else _("jump") if jumps else "",
            )

    def world_now(self) -> World:
        """Its world, with the constants as they are now tuned."""
        base, changed = self._base, dict[str, Any]()
        values = dict(base.values)
        for name, value in self.tweaks.items():
            if found := self._find(name):
                part, address = found
                changed[part.name] = with_value(changed.get(part.name, part), address, value)
            elif name in world_constants(base.units):
                values[name] = value
        if not changed and values == base.values:
            return base
        bodies = tuple(changed.get(body.name, body) for body in base.bodies)
        walls = tuple(changed.get(wall.name, wall) for wall in base.walls)
        return replace(base, values=values, bodies=bodies, walls=walls)

    def rebuild(self, world: Plan) -> None:
        """Several in one frame come to the same as the last alone, so an undo is exact."""
        assert isinstance(world, World)
        self.tweaks = {name: value for name, value in self.tweaks.items() if self._is_own(name)}
        self.world_plan = self._draft = self._base = world
        self._index = _Index()
        if not self.frame or world.units != self.running.plan.units:
            self._start()
            return
        if self._before_rebuild:
            self.running, self._framing = pickle.loads(self._before_rebuild)[1:]
            self.objects = self.running.cast.objects
        else:
            state = list(self.objects.values()), self.running, self._framing
            self._before_rebuild = pickle.dumps(state, pickle.HIGHEST_PROTOCOL)
        self._retune()

    def _retune(self) -> None:
        self.running.become(self.world_now())
        self._framing.follow(self.running)
        self._describe()

    # One frame.

    def move_objects(self) -> None:
        self.update(Inputs())

    def update(self, inputs: Inputs) -> None:
        self._before_rebuild, running = b"", self.running
        if self._draft is not self._base:  # a subclass has added to its world as it runs
            check_world(self._draft, self._rule_types)
            self._base, self._index = self._draft, _Index()
            running.cast.kinds = self._rule_types
            self._retune()
        if self.outcome:
            return
        running.readings.score, running.readings.lives = self.score, self.lives
        running.advance(inputs, self.held)
        for name, mover in list(self.objects.items()) if self._has_others() else ():
            if not isinstance(mover, Body) and name != self.held:
                mover.update()
                if mover.mIsDead:
                    del self.objects[name]
        self._framing.follow(running)
        self.score, self.lives = running.readings.score, running.readings.lives
        self.events += running.referee.happened
        for cue in running.world.cues[-6:]:
            if cue.at is None:
                self.make_sound(cue.sound)
            else:
                self.burst(cue.at, cue.color, cue.text, sound=cue.sound, shake=cue.shake)
        if running.referee.outcome:
            self.outcome, self.stars = running.referee.outcome, running.referee.stars
            self.ended_at = self.frame

    def _has_others(self) -> bool:
        return len(self.objects) > len(self.running.cast.bodies)

    def disturb(self, *constant: str) -> None:
        super().disturb(*constant)
        self._before_rebuild = b""

    def place(self, placement: Placement) -> None:
        if placement.removed and isinstance(body := self.objects.get(placement.name), Body):
            self.running.cast.leave(body)
        super().place(placement)

    # What it shows.

    def draw(self, canvas: Canvas) -> None:
        draw_world(canvas, self.running, view := self.view())
        if not self._base.challenge and any(touch.points for touch in self._base.touches):
            top = (view.min_x + view.max_x) / 2, view.max_y if self.units.y_up else view.min_y
            canvas.text(top, tr("Score {points}", points=self.score), "gold", "centre", large=True)

    @property
    def time(self) -> float:
        return self.running.world.time if self.running.world.in_metres else super().time

    def view(self) -> View:
        return self._framing.view

    def caption(self) -> str:
        if self.running.world.is_full:
            return tr("The limit is {limit} objects.", limit=MOST_BODIES)
        return str(self._base.hint)

    def named(self, word: str) -> Sequence[Body]:
        """By name or by tag."""
        return self.running.cast.named(word)

    def is_over(self) -> bool:
        return self.outcome is not None

    def has_an_end(self) -> bool:
        return self._base.challenge is not None or self.outcome is not None

    def list_forces(self, name: str) -> list[Force]:
        body = self.running.cast.bodies.get(name)
        return forces_on(body, self.running) if body else []

    def rules_of(self, name: str) -> Sequence[object]:
        self.running.cast.has_changed = True  # so that even the steady ones are asked again
        body = self.objects.get(name)
        return body.rules if isinstance(body, Body) else ()

    def list_measures(self) -> dict[str, Measure]:
        if (language := current_language()) not in self._index.measures:
            measures = self._index.measures[language] = {}
            for plan in self._base.measures:
                unit = unit_of(expression(plan.read), self._unit_of, self.units.length)
                measures[plan.name] = WorldMeasure(plan, unit if plan.unit is None else plan.unit)
            measures.update(super().list_measures())
        return self._index.measures[language]

    def _unit_of(self, name: str) -> str:
        owner, dot, key = name.partition(".")
        if units := BODY_READINGS.get(key) if dot else WORLD_READINGS.get(name):
            return units[self.running.world.in_metres]
        template = owner if owner in self._parts() else owner.rpartition("_")[0]
        found = self.find_constant(template + dot + key if dot else name)
        known = found or self._index.measures[current_language()].get(name)
        return known.unit if known else ""

    # Its constants. Each has its world's value as its default, and tweaks lie over that.

    def _parts(self) -> dict[str, BodyPlan | WallPlan]:
        if not self._index.parts:
            self._index.parts.update({body.name: body for body in self._draft.bodies})
            self._index.parts.update({wall.name: wall for wall in self._draft.walls})
        return self._index.parts

    def _find(self, name: str) -> tuple[BodyPlan | WallPlan, Address] | None:
        owner, _dot, key = name.partition(".")
        part = self._parts().get(owner)
        address = part and addresses(part, self._base.units, self._rule_types).get(key)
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
        names = []
        for owner in dict.fromkeys(map(self._owner, owners)):
            if part := self._parts().get(owner):
                body = self.running.cast.bodies.get(owner)
                idle = [rule.unused() for rule in body.rules] if body and objects else None
                for rule, key, name, _constant in addresses(
                    part, self._base.units, self._rule_types
                ).values():
                    if rule is None or not idle or key not in idle[rule]:
                        names.append(f"{owner}.{name}")
        names += world_constants(self._base.units)
        found = {name: constant for name in names if (constant := self.find_constant(name))}
        others = [name for name in owners if self._owner(name) not in self._parts()]
        return found | super().list_constants(others)

    def find_constant(self, name: str) -> Constant[Any] | None:
        if (known := self._index.constants.get(name)) is not None:
            return known
        if found := self._find(name):
            known = self._constant_of(*found)
        elif declared := world_constants(self._base.units).get(name):
            known = declared.sized_for(self._base.values.get(name, declared.default))
        else:
            return super().list_constants([name.rpartition(".")[0]]).get(name)
        self._index.constants[name] = known
        return known

    def _constant_of(self, part: BodyPlan | WallPlan, address: Address) -> Constant[Any]:
        given, constant = given_value(part, address), address.constant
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

    def match_constant(self, raw: object) -> str:
        if isinstance(raw, str) and self.find_constant(raw):
            return self._listed(raw)
        owner = str(raw).strip().partition(".")[0]
        known = list(self.list_constants([owner] if owner in self._parts() else None))
        for part in self._parts().values():
            if part.name.casefold() == owner.casefold():
                keys = addresses(part, self._base.units, self._rule_types)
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

    def _is_measured(self, name: str) -> bool:
        """Once such a constant is tuned, the default that it had is no longer known."""
        found = self._find(name)
        body = self.running.cast.bodies.get(found[0].name) if found else None
        if not found or not body or found[1].rule is None or given_value(*found) is not None:
            return False
        return found[1].key in body.rules[found[1].rule].measured()

    def change_constant(self, name: str, value: Value) -> None:
        if self._is_own(name):
            super().change_constant(name, value)
            return
        self.tweaks[self._listed(name)] = value
        self.disturb(self._listed(name))
        if self.frame or self.was_disturbed(set()):
            self._retune()
        else:
            self._start()
        self.on_tweak()
