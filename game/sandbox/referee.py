"""What a world looks out for: its touches, its measures' moments, its switches and its outcome."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial

from game.physics.vector import CVector
from game.sandbox.body import Body
from game.sandbox.cast import words_of
from game.sandbox.environment import Cue
from game.sandbox.groups import Groups
from game.sandbox.readings import Readings
from game.sandbox.watch import Watch
from game.sandbox.world import MeasurePlan, TouchPlan, WallPlan, World
from game.sim.canvas import Color
from game.sim.contest import LOST, WON
from game.sim.expressions import Gaps, condition, expression
from game.text.numbers import format_number

Thing = Body | WallPlan

# Of a frame. A rule that switches itself on and off faster than this is judged only so often.
_FLICKER = 1 / 16
_LEAST = 1e-13  # of a frame: each look is later than the last, whatever rounding says
_JUST_NOW = 1e-4  # of a frame
AWAY = 60  # frames, before what is respawned comes back


class Referee:
    def __init__(self, readings: Readings) -> None:
        self.readings, self.cast, self.world = readings, readings.cast, readings.world
        self.plan = World()
        self.outcome: str | None = None
        self.stars: tuple[bool, ...] = ()
        self.watches: dict[str, Watch] = {}  # by their texts
        self.switches: dict[str, bool] = {}  # the rules' conditions, and whether each holds
        self.steps: list[str] = []  # the conditions at which a formula's force jumps
        self.switched: list[Body] = []  # whose drives have been, and have yet to act on it
        self.awaited: dict[str, int] = {}  # for each measure, how many more times it must come true
        self.happened: list[str] = []  # the measures read in this frame
        self.stop_event = ""  # the measure at whose moment the run is to stop, if there is one
        self.away: dict[str, int] = {}  # frames until each is back
        self.counted: list[str] = []  # the bodies whose `travelled` is read
        self.safe_until = self.mercy = 0.0
        self.rough: set[str] = set()  # the measures that were read of a large island
        self.stopped: list[str] = []  # the bodies of islands that could not be solved
        self.moment = 0.0  # of the frame, that it has judged up to
        self.is_fresh = False  # the world has changed since then
        self.is_played = False  # somebody has touched the mouse or a key
        self._reads_forces = False
        self._lately: dict[str, list[tuple[float, float | None]]] = {}  # times and readings
        self._expected: dict[str, float] = {}  # when each condition will next change

    def adopt(self, plan: World) -> None:
        """Look out for what this world asks. A measure that is as it was keeps its reading."""
        readings, old = self.readings, {m.name: m for m in self.plan.measures}
        events = [measure for measure in plan.measures if measure.when]
        kept = [m.name for m in events if _asks(m) == _asks(old.get(m.name))]
        self.awaited = {m.name: self.awaited[m.name] if m.name in kept else m.nth for m in events}
        readings.events = {name: readings.events.get(name) for name in kept}
        readings.running = {m.name: m.read for m in plan.measures if not m.when}
        self.plan = readings.plan = plan
        texts = [rule.condition for body in plan.bodies for rule in body.rules if rule.condition]
        self.switches, self.cast.has_new_rules = dict.fromkeys(texts, False), True
        formulas = [f for body in plan.bodies for r in body.rules for f in r.formulas.values()]
        steps = [f"{given} > 0" for formula in formulas for given in expression(formula).steps()]
        self.steps = steps if self.world.in_metres else []
        self.rough &= set(kept)
        self._mark()

    def _conditions(self) -> list[str]:
        challenge = self.plan.challenge
        goals = (challenge.win, challenge.lose, *challenge.stars) if challenge else ()
        moments = (measure.when for measure in self.plan.measures)
        texts = (*self.switches, *self.steps, *moments, *goals)
        return [text for text in dict.fromkeys(texts) if text]

    def _mark(self) -> None:
        """Tell the bodies which touches are looked out for, and whose motion is read."""
        plan, cast, readings = self.plan, self.cast, self.readings
        mentions = [mention for text in self._conditions() for mention in condition(text).mentions]
        touched = [mention.name for mention in mentions if mention.asked_by == "touches"]
        pairings = [(touch.who, touch.meets) for touch in plan.touches]
        pairings += zip(touched[::2], touched[1::2], strict=True)
        groups = Groups(pairings, [(t.who, t.meets) for t in plan.touches if "pass" in t.then])
        self._reads_forces = readings.reads_forces(mentions)
        words = readings.words_read_by(mentions)
        mentions += [m for measure in plan.measures for m in expression(measure.read).mentions]
        read = (name.partition(".") for name in dict.fromkeys(m.name for m in mentions))
        self.counted = [owner for owner, _dot, key in read if key == "travelled"]
        watched = None if words is None else frozenset([*words, *self.counted])
        is_regrouped = (groups.pairings, groups.passing) != (
            cast.groups.pairings,
            cast.groups.passing,
        )
        if is_regrouped or watched != cast.watched:
            cast.groups, cast.watched = groups if is_regrouped else cast.groups, watched
            for body in cast.bodies.values():
                cast.mark(body)

    def begin_watching(self) -> None:
        """What is true already does not count. In pixels, rules switch only between frames."""
        self.watches = {
            text: self.watches.get(text)
            or Watch(
                text, condition(text).gaps(self.readings), condition(text).sizes(self.readings)
            )
            for text in self._conditions()
            if self._is_watched(text)
        }

    @property
    def has_halted(self) -> bool:
        """In metres, a run ends at the very moment of its outcome, or of its `stop_event`."""
        return self.world.in_metres and (bool(self.outcome) or self.stop_event in self.happened)

    def is_watching(self) -> bool:
        return bool(self.watches or self.counted)

    def _is_watched(self, text: str) -> bool:
        challenge = self.plan.challenge
        return (
            (self.world.in_metres and text in self.switches)
            or text in self.steps
            or any(m.when == text and self.awaited[m.name] for m in self.plan.measures)
            or bool(challenge and text in (challenge.win, challenge.lose))
        )

    def set_switches(self) -> None:
        """As the frame begins. It is a moment later, so that `time > 30` holds from time 30 on."""
        if not self.switches:
            return
        now, before = self.world.time, dict(self.switches)
        self.world.time += 0 if self.world.in_metres else 1e-6
        for text in self.switches:
            watch = self.watches.get(text) if self.world.in_metres else None
            is_by_key = any(mention.asked_by == "key" for mention in condition(text).mentions)
            self.switches[text] = watch.holds if watch and not is_by_key else self._holds(text)
        self.world.time = now
        if self.switches != before or self.cast.has_new_rules:
            self._switch()
        self.switched = []

    def _switch(self) -> None:
        self.cast.has_new_rules = False
        for body in self.cast.bodies.values():
            for rule in body.rules:
                if rule.only_while and rule.is_on != (rule.on and self.switches[rule.only_while]):
                    rule.is_on, self.cast.notices.has_changed = not rule.is_on, True
                    self.switched += [body] * (rule is body.drive)

    def _holds(self, text: str) -> bool:
        return condition(text).holds(condition(text).gaps(self.readings))

    # Inside a frame.

    def begin_frame(self) -> None:
        self.moment = self.readings.counted_to = self.cast.space.world.clock.looked_at = 0.0
        self.is_fresh, self._expected = True, {}

    def _gaps_at(self, text: str, moment: float) -> Gaps:
        self.readings.show(moment, True, self._reads_forces)
        return condition(text).kept(condition(text).gaps(self.readings), self.watches[text].gaps)

    def next_moment(self, until: float) -> float:
        """The next at which there may be something to judge, going by the bodies' paths."""
        if not self.is_watching():
            return until
        now = self.moment
        until = min(until, self.readings.show(now, True, False))
        time, pause = self.world.time, _FLICKER * self.world.step
        self._expected = {}
        for text, watch in self.watches.items():
            if (
                (text in self.switches or text in self.steps)
                and len(watch.flips) == 4
                and time - watch.flips[0] < 4 * pause
            ):
                until = min(until, now + pause)
            else:
                when = watch.next_change(now, until, partial(self._gaps_at, text))
                if when is not None:
                    self._expected[text] = min(max(when, now + _LEAST * self.world.step), until)
        return min([until, *self._expected.values()])

    def look_at(self, moment: float, touching: Sequence[int]) -> None:
        """The engine has come this far. `touching` are its pairs that have just met."""
        readings, space = self.readings, self.cast.space
        is_later, self.moment, self.is_fresh = moment > self.moment, moment, False
        space.world.clock.looked_at = moment
        met = [space.show_pair(number, moment) for number in touching]
        if self.is_watching():
            readings.show(moment, True, self._reads_forces)
            for body in filter(None, map(self.cast.bodies.get, self.counted if is_later else ())):
                body.travelled += readings.distance_flown(body, moment)
            readings.counted_to = moment
        if touching:
            self.look()  # at what is true of them, before either is taken away
        for a, b in [(self.cast.thing(first), self.cast.thing(second)) for first, second in met]:
            if a and b:
                self.touch(a, b)
        if space.world.clock.has_news:
            self._take_news()
        self.look({text for text, when in self._expected.items() if is_later and when == moment})

    def end_frame(self) -> None:
        self.readings.moment = None
        self._expected = {}

    def _take_news(self) -> None:
        """Joints that have broken, and islands that have been stopped."""
        cast, jobs = self.cast, self.readings.jobs
        cast.space.world.clock.has_news, cast.notices.has_changed = False, True
        for name, rule_name in jobs.connecting.broken():
            body = cast.bodies[name]
            rule = next(rule for rule in body.rules if rule.name == rule_name)
            rule.is_broken = True
            cast.space.show(self.moment, False)
            at = body.place_of((vars(rule).get("at_x", 0), vars(rule).get("at_y", 0)))
            self.world.cues.append(Cue(at, "red", "", "snap"))
        self.stopped = [body.name for body in cast.bodies.values() if body.state.is_stopped]
        cast.space.connections.is_stale = True

    def look(self, expected: Container[str] = ()) -> None:
        """Judge each condition as the world now stands."""
        come_true, has_switched = [], False
        for text, watch in self.watches.items():
            held = watch.holds
            if watch.take(condition(text).gaps(self.readings), self.world.time, text in expected):
                come_true.append(text)
            if text in self.steps and watch.holds != held:
                self._begin_new_paths()
            if self.world.in_metres and self.switches.get(text, watch.holds) != watch.holds:
                self.switches[text], has_switched = watch.holds, True
        if come_true and not self.outcome and self._read(come_true):
            self.look()  # a condition may ask for what was just read
        if has_switched:
            self._switch()
        self._note_extremes()
        self._decide(come_true)

    def _begin_new_paths(self) -> None:
        """A force has jumped. The paths that were planned may have stepped right over that."""
        for job in self.readings.jobs.scripts.values():
            job.body.state.is_disturbed = self.cast.notices.has_changed = True

    def _note_extremes(self) -> None:
        """A force may peak just as it gives way, and by the next look it has dropped."""
        for measure in self.plan.measures:
            if self.awaited.get(measure.name) and _extreme_of(measure):
                value = expression(measure.read).value(self.readings)
                earlier = self._lately.get(measure.name, [])[-7:]
                self._lately[measure.name] = [*earlier, (self.world.time, value)]

    def _read(self, come_true: list[str]) -> bool:
        count = len(self.happened)
        for measure in self.plan.measures:
            if measure.when in come_true and self.awaited[measure.name]:
                self.awaited[measure.name] -= 1
                if not self.awaited[measure.name]:
                    self.rough |= {measure.name} if self.is_rough(measure) else set()
                    self.readings.events[measure.name] = self._reading(measure)
                    self.happened.append(measure.name)
        if len(self.happened) > count:
            self.watches = {t: watch for t, watch in self.watches.items() if self._is_watched(t)}
        return len(self.happened) > count

    def is_rough(self, measure: MeasurePlan) -> bool:
        """Whether it is of a body that has been in a large island, or that had to be stopped."""
        if self.readings.events.get(measure.name) is not None:
            return measure.name in self.rough
        mentions = [*expression(measure.read).mentions]
        mentions += condition(measure.when).mentions if measure.when else []
        bodies = self.readings.bodies_read_by(mentions)
        return any(body.state.is_rough or body.state.is_stopped for body in bodies) or any(
            mention.name in self.rough for mention in self.readings.mentions_in(mentions)
        )

    def _reading(self, measure: MeasurePlan) -> float | None:
        """A moment is found to twelve figures, so any beyond those are not the reading's own."""
        readings, read, before = self.readings, expression(measure.read), None
        if (moment := readings.moment) is not None:
            # As a frame begins, the paths are still the last frame's, and must not be followed.
            readings.show(moment and moment - self.world.step / 100, False, False)
            before = read.value(readings)
            readings.show(moment, False, readings.reads_forces(read.mentions))
        value = read.value(readings)
        if value is not None and (extreme := _extreme_of(measure)):
            since = self.world.time - _JUST_NOW * self.world.step
            looks = self._lately.pop(measure.name, [])
            value = extreme([value, *(v for time, v in looks if time >= since and v is not None)])
        if value and before and abs(value) < 1e-6 * abs(before):
            return 0.0
        return value and float(f"{value:.11g}")

    def _decide(self, come_true: list[str]) -> None:
        challenge = self.plan.challenge
        if self.outcome:
            return
        if self.readings.lives <= 0:
            self.outcome = LOST
        elif challenge:
            met = [text for text, watch in self.watches.items() if watch.holds] + come_true
            self.outcome = WON if challenge.win in met else LOST if challenge.lose in met else None
            if self.outcome == WON:
                self.stars = (True, *map(self._holds, challenge.stars))

    def touch(self, a: Thing, b: Thing) -> None:
        is_over = self.outcome or any(isinstance(one, Body) and one.is_gone for one in (a, b))
        for touch, who, met in () if is_over else list(self._touches(a, b)):
            at = next(thing.getXY() for thing in (met, who) if isinstance(thing, Body))
            if "hurt" in touch.then and self.world.time < self.safe_until:
                continue
            points = touch.points * (self.is_played or not self.plan.values.get("demo"))
            self.readings.score += points
            text = "+" * (points > 0) + format_number(points) if points else ""
            self._cue(touch, at, text, met)
            if "hurt" in touch.then:
                self.readings.lives = max(self.readings.lives - 1, 0)
                self.safe_until = self.world.time + self.mercy
            if "stick" in touch.then and not any(isinstance(t, Body) and t.is_gone for t in (a, b)):
                self.readings.jobs.connecting.stick(a, b)
                self.cast.notices.has_changed = True
            if "respawn" in touch.then and isinstance(met, Body) and not met.plan.template:
                self.away[met.name] = AWAY
            gone = [met] if {"collect", "burst", "respawn"} & set(touch.then) else []
            for thing in gone + [who] * ("burst" in touch.then):
                if isinstance(thing, Body):
                    self.cast.leave(thing)

    def _touches(self, a: Thing, b: Thing) -> Iterator[tuple[TouchPlan, Thing, Thing]]:
        for touch in self.plan.touches:
            if touch.who in words_of(a) and touch.meets in words_of(b):
                yield touch, a, b
            elif touch.who in words_of(b) and touch.meets in words_of(a):
                yield touch, b, a

    def _cue(self, touch: TouchPlan, at: CVector, text: str, met: Thing) -> None:
        color: Color = met.color if isinstance(met, Body) else "gold"
        if "hurt" in touch.then:
            self.world.cues.append(Cue(at, "wrong", text, "hurt", 1.0))
        elif "burst" in touch.then:
            self.world.cues.append(Cue(at, "orange", text, "hit", 0.4))
        elif text or {"collect", "respawn"} & set(touch.then):
            self.world.cues.append(Cue(at, color, text, "miss" if touch.points < 0 else "gem"))


def _extreme_of(measure: MeasurePlan) -> Callable[[list[float]], float] | None:
    """If it is read at its own peak, or trough."""
    turn = measure.when and condition(measure.when).turn_of(expression(measure.read))
    return max if turn == "peak" else min if turn == "trough" else None


def _asks(measure: MeasurePlan | None) -> tuple[str, str, int] | None:
    return (measure.read, measure.when, measure.nth) if measure else None
