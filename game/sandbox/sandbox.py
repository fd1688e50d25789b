"""A world as a Scene, so that every instrument and command works on it."""

import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from game.sandbox.body import Body
from game.sandbox.charts import Charts
from game.sandbox.check import check_world
from game.sandbox.drawing import draw_over_bodies, draw_world
from game.sandbox.framing import Framing
from game.sandbox.label_drawing import LabelDrawing
from game.sandbox.measures import WorldMeasure
from game.sandbox.named_forces import forces_on
from game.sandbox.parts import LINKS
from game.sandbox.run import Run
from game.sandbox.tuned import Index, TunedWorld
from game.sandbox.vocabulary import (
    CROWD,
    MOST_BODIES,
    UNITS,
    WORLD_READINGS,
    units_of_reading,
)
from game.sandbox.world import World
from game.sim.about import About, Preset
from game.sim.bars import Chart
from game.sim.canvas import Canvas, View
from game.sim.constant import Value
from game.sim.dimensions import unit_of
from game.sim.expressions import expression
from game.sim.inputs import Inputs
from game.sim.measure import Measure
from game.sim.motion import NamedForce, Triple
from game.sim.placement import Placement
from game.sim.scene import Plan, Scene
from game.sim.units import METRES
from game.text.language import _, current_language
from game.text.phrases import tr
from game.text.remarks import remark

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
_STOPPED = _("The motion of {names} could not be worked out, so it has been stopped.")
_MOST_NAMED = 5


class Sandbox(TunedWorld):
    """A `Scene` that runs a world, with the bodies, walls and rules that the editor has.

    Write a subclass, and describe the world in `setup`. The bouncing, sliding and swinging are then
    worked out for you. The world is in pixels unless you set `units = METRES`. Each method below
    takes the same keys as the matching table in a world's file.

    >>> class Throw(Sandbox):
    ...     units = METRES
    ...     def setup(self):
    ...         self.set_world(gravity=10)
    ...         self.add_body("ball", rules.Launch(speed=20, angle=30))
    >>> scene = Throw()
    >>> for frame in range(90):
    ...     scene.advance()
    >>> round(scene.objects["ball"].getY(), 2)
    3.75

    Once `setup` has finished, `self.objects["ball"]` is the `Body` of that name. `self.score` and
    `self.lives` are the state of play, and `self.outcome` is None until a challenge is `"won"` or
    `"lost"`.
    """

    about = ABOUT
    shows = ("trails",)

    def __init__(
        self,
        values: Mapping[str, Value] | None = None,
        placed: Iterable[Placement] = (),
        world: Plan | None = None,
    ) -> None:
        self._written = World("metres" if self.units == METRES else "pixels")
        self._index = Index()
        super().__init__({k: v for k, v in (values or {}).items() if self._is_own(k)}, (), world)
        if isinstance(world, World):
            self._written = world
        elif type(self).setup is Scene.setup:
            self.world_plan = self._written
        else:
            check_world(self._written)
        self._base = self._written
        self.tweaks, self._index = dict(values or {}), Index()
        self.tweaks = {self._listed(name): value for name, value in self.tweaks.items()}
        self._before_rebuild = b""
        self._start()
        for placement in placed:
            self.place(placement)

    def _start(self) -> None:
        others = {name: m for name, m in self.objects.items() if not isinstance(m, Body)}
        plan = self.world_now()
        self.running = Run(plan)
        self.running.start(plan)
        self.objects = self.running.cast.objects
        self.objects.update(others)
        self._framing = Framing(self.running)
        self._charts = Charts(self.running)
        self._describe()

    def _describe(self) -> None:
        plan, running = self._base, self.running
        self.units = replace(
            UNITS[plan.units], speedup=float(running.plan.values.get("speedup", 1))
        )
        self.backdrop_name = plan.backdrop
        self.lives, self._index = running.readings.lives, Index()
        for name in plan.names.keys() & running.cast.bodies.keys():
            running.cast.bodies[name].label = plan.names[name].worded()
        if plan.presets:
            self.presets = tuple(Preset(p.label.worded(), p.values) for p in plan.presets)
        if type(self).about is ABOUT:
            self.about = replace(
                About(plan.title.worded(), mouse=ABOUT.mouse) if str(plan.title) else ABOUT,
                idea=plan.idea.worded() or ABOUT.idea,
                steer=_("move") if running.jobs.listeners else "",
                action=_action_of(plan),
            )

    def rebuild(self, world: Plan) -> None:
        """Several in one frame come to the same as the last alone, so an undo is exact."""
        assert isinstance(world, World)
        self.tweaks = {name: value for name, value in self.tweaks.items() if self._is_own(name)}
        self.world_plan = self._written = self._base = world
        self._index = Index()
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
        """Move the world on by one frame. If you override it, call `super().update(inputs)`."""
        for _pause in self._one_frame(inputs):
            pass

    def update_gradually(self, inputs: Inputs) -> Iterator[None]:
        has_own_update = type(self).update is not Sandbox.update
        return super().update_gradually(inputs) if has_own_update else self._one_frame(inputs)

    def _one_frame(self, inputs: Inputs) -> Iterator[None]:
        self._before_rebuild, running = b"", self.running

        # 1. Take in whatever a subclass has changed since the last frame.
        if self._written is not self._base:
            check_world(self._written)
            self._base, self._index = self._written, Index()
            self._retune()
        if self.outcome:
            return
        running.readings.score, running.readings.lives = self.score, self.lives

        # 2. Move the bodies, keeping account of their energy. Then move any other objects.
        stopped = running.referee.stopped
        self._charts.account.open_frame(running)
        yield from running.advance(inputs, self.held, self.held_by)
        self._charts.account.close_frame(running, is_handled=self.held is not None)
        self._charts.widen(running)
        if self._has_others():
            self._move_others()

        # 3. Pass on what came of it.
        if running.referee.stopped != stopped:
            for warning in self.warnings():
                remark(warning)
        self._take_results()

    def _move_others(self) -> None:
        for name, mover in list(self.objects.items()):
            if not isinstance(mover, Body) and name != self.held:
                mover.update()
                if mover.mIsDead:
                    del self.objects[name]

    def _take_results(self) -> None:
        running = self.running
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

    @property
    def can_stop_mid_frame(self) -> bool:
        return self.running.world.in_metres

    def stop_at(self, event: str) -> None:
        self.running.referee.stop_event = event

    def acceleration_of(self, name: str) -> Triple | None:
        body = self.running.cast.bodies.get(name)
        if body is None or body.drive:
            return None
        x, y = self.running.readings.acceleration(body)
        return x, y, 0.0

    def is_crowd(self) -> bool:
        """Whether its objects are many, and are all bodies in the engine."""
        return len(self.objects) > CROWD and self.objects == self.running.cast.bodies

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

    def draw_over(self, canvas: Canvas) -> None:
        draw_over_bodies(canvas, self.running, self.view())
        if self.held_by and (body := self.running.cast.bodies.get(self.held or "")):
            canvas.line(body.place_of(self.held_by.point), self.held_by.to, "accent", 1.4)
            canvas.dot(body.place_of(self.held_by.point), "accent", 1.5)
        LabelDrawing(canvas, self.running, self._unit_of).draw()

    @property
    def time(self) -> float:
        return self.running.world.time if self.running.world.in_metres else super().time

    def view(self) -> View:
        return self.moved_with_camera(self._framing.view)

    def moved_with_camera(self, view: View) -> View:
        return view.moved(*self._framing.shift)

    def caption(self) -> str:
        if self.running.world.is_full:
            return tr("The limit is {limit} objects.", limit=MOST_BODIES)
        return next(iter(self.warnings()), str(self._base.hint))

    def warnings(self) -> list[str]:
        if not (stopped := self.running.referee.stopped):
            return []
        names = ", ".join(stopped[:_MOST_NAMED]) + " …" * (len(stopped) > _MOST_NAMED)
        return [tr(_STOPPED, names=names)]

    def named(self, word: str) -> Sequence[Body]:
        """By name or by tag."""
        return self.running.cast.named(word)

    def is_over(self) -> bool:
        return self.outcome is not None

    def has_an_end(self) -> bool:
        return self._base.challenge is not None or self.outcome is not None

    def list_forces(self, name: str) -> list[NamedForce]:
        body = self.running.cast.bodies.get(name)
        return forces_on(body, self.running) if body else []

    def list_charts(self, quantity: str) -> list[Chart]:
        return self._charts.of(quantity, self.running)

    def rules_of(self, name: str) -> Sequence[object]:
        self.running.cast.notices.has_changed = True  # so that even steady ones are asked again
        self.running.jobs.is_narrating = True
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
        if units := units_of_reading(key) if dot else WORLD_READINGS.get(name):
            return units[self.running.world.in_metres]
        template = owner if owner in self._parts() else owner.rpartition("_")[0]
        found = self.find_constant(template + dot + key if dot else name)
        own = next((plan for plan in self._base.constants if plan.name == name), None)
        known = found or own or self.list_measures().get(name)
        return known.unit if known else ""

    def change_constant(self, name: str, value: Value) -> None:
        if self._is_own(name):
            super().change_constant(name, value)
            return
        self.refuse_unsound({name: value})
        self.tweaks[self._listed(name)] = value
        if name in self.own_constants():
            self._index = Index()
        self.disturb(self._listed(name))
        if self.frame or self.was_disturbed(set()):
            self._retune()
        else:
            self._start()
        self.on_tweak()


def _action_of(plan: World) -> str:
    """What a click does. If a link holds only until the click emits something, it lets go."""
    rules = [rule for body in plan.bodies for rule in body.rules]
    shots = [rule.what for rule in rules if rule.what and rule.values.get("every") == 0]
    holds = [rule.condition for rule in rules if rule.do in LINKS]
    if any(f"count({shot})" in hold for shot in shots for hold in holds):
        return _("let go")
    if shots:
        return _("fire")
    return _("jump") if any(rule.values.get("style") == "jump" for rule in rules) else ""
