"""What a world looks out for: its touches, its measures' moments, its switches and its outcome."""

from collections.abc import Iterator
from functools import partial

from game.physics.bonds import Bond
from game.physics.disc import Thing
from game.physics.space import touch_key
from game.physics.vector import CVector
from game.sandbox.body import Body
from game.sandbox.readings import Readings
from game.sandbox.setting import Cue
from game.sandbox.watch import Watch
from game.sandbox.world import MeasurePlan, TouchPlan, World
from game.sim.canvas import Color
from game.sim.contest import LOST, WON
from game.sim.expressions import Gaps, Mention, condition, expression
from game.text.numbers import format_number

AWAY = 60  # frames, before what is respawned comes back


class Referee:
    def __init__(self, readings: Readings) -> None:
        self.readings, self.cast, self.world = readings, readings.cast, readings.world
        self.plan = World()
        self.outcome: str | None = None
        self.stars: tuple[bool, ...] = ()
        self.watches: dict[str, Watch] = {}  # by their texts
        self.switches: dict[str, bool] = {}  # the rules' conditions, and whether each holds
        self.switched: list[Body] = []  # whose drives have been, and have yet to act on it
        self.awaited: dict[str, int] = {}  # for each measure, how many more times it must come true
        self.happened: list[str] = []  # the measures read in this frame
        self.away: dict[str, int] = {}  # frames until each is back
        self.counted: list[str] = []  # the bodies whose `travelled` is read
        self.safe_until = self.mercy = 0.0
        self.may_cut = False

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
        mentions = [mention for text in self._conditions() for mention in condition(text).mentions]
        touched = [mention.name for mention in mentions if mention.asked_by == "touches"]
        pairs = [(touch.who, touch.meets) for touch in plan.touches]
        pairs += zip(touched[::2], touched[1::2], strict=True)
        mentions += [m for measure in plan.measures for m in expression(measure.read).mentions]
        self._mark(pairs, mentions)

    def _conditions(self) -> list[str]:
        challenge = self.plan.challenge
        goals = (challenge.win, challenge.lose, *challenge.stars) if challenge else ()
        texts = (*self.switches, *(measure.when for measure in self.plan.measures), *goals)
        return [text for text in dict.fromkeys(texts) if text]

    def _mark(self, pairs: list[tuple[str, str]], mentions: list[Mention]) -> None:
        cast = self.cast
        was = cast.bits, cast.watched
        cast.pair_bits = {pair: 1 << n for n, pair in enumerate(dict.fromkeys(pairs))}
        cast.bits, cast.space.passing = {}, 0
        for (who, met), bit in cast.pair_bits.items():
            cast.bits[who] = cast.bits_of((who,))[0] | bit, cast.bits_of((who,))[1]
            cast.bits[met] = cast.bits_of((met,))[0], cast.bits_of((met,))[1] | bit
        for touch in self.plan.touches:
            cast.space.passing |= cast.pair_bits[touch.who, touch.meets] * ("pass" in touch.then)
        moving = [m.name for m in mentions if m.asked_by == "distance" or "." in m.name]
        cast.watched = dict.fromkeys(name.partition(".")[0] for name in moving)
        read = (name.partition(".") for name in dict.fromkeys(moving))
        self.counted = [owner for owner, _dot, key in read if key == "travelled"]
        for body in cast.bodies.values() if was != (cast.bits, cast.watched) else ():
            cast.mark(body)

    def begin_watching(self) -> None:
        """What is true already does not count. In pixels, rules switch only between frames."""
        wanted = [text for text in self._conditions() if self._is_watched(text)]
        self.watches = {
            text: self.watches.get(text) or Watch(text, self._gaps(text, None)) for text in wanted
        }

    def _is_watched(self, text: str) -> bool:
        challenge = self.plan.challenge
        return (
            (self.world.in_metres and text in self.switches)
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
            self.switches[text] = watch.holds if watch else self._holds(text, None)
        self.world.time = now
        if self.switches != before or self.cast.has_new_rules:
            self._switch()
        self.switched = []

    def _switch(self) -> None:
        self.cast.has_new_rules = False
        for body in self.cast.bodies.values():
            for rule in body.rules:
                if rule.only_while and rule.is_on != (rule.on and self.switches[rule.only_while]):
                    rule.is_on, self.cast.has_changed = not rule.is_on, True
                    self.switched += [body] * (rule is body.drive)
                    for end in (body, self.cast.target(body, rule) or body):
                        self.cast.space.wake(end)

    def _gaps(self, text: str, moment: float | None) -> Gaps:
        self.readings.moment = moment
        gaps = condition(text).gaps(self.readings)
        self.readings.moment = None
        return gaps

    def _holds(self, text: str, moment: float | None) -> bool:
        return condition(text).holds(self._gaps(text, moment))

    def watch(self, until: float) -> float | None:
        """Go through the flights up to then, and act on each change at its moment."""
        while self.watches and (now := self.readings.counted_to) < until:
            last = {text: self._gaps(text, until) for text in self.watches}
            changes = {
                text: watch.next_change(now, until, partial(self._gaps, text), last[text])
                for text, watch in self.watches.items()
            }
            moment = min([when for when in changes.values() if when is not None], default=until)
            self._count_to(moment)
            if self._judge(moment, changes, last if moment == until else {}) and self.may_cut:
                return moment
        self._count_to(until)
        return None

    def _count_to(self, moment: float) -> None:
        for name in self.counted if moment > self.readings.counted_to else ():
            if body := self.cast.bodies.get(name):
                body.mTravelled += body.distance_flown(self.readings.counted_to, moment)
        self.readings.counted_to = moment

    def look(self, time: float | None) -> bool:
        return self._judge(time, {}, {})

    def _judge(
        self, moment: float | None, changes: dict[str, float | None], known: dict[str, Gaps]
    ) -> bool:
        """Says whether the world can no longer go on as it was planned."""
        come_true, must_stop = [], False
        for text, watch in self.watches.items():
            gaps = known.get(text) or self._gaps(text, moment)
            if watch.take(gaps, moment is not None and changes.get(text) == moment):
                come_true.append(text)
            if self.world.in_metres and self.switches.get(text, watch.holds) != watch.holds:
                self.switches[text], must_stop = watch.holds, True
        if must_stop:
            self._switch()
        if come_true and not self.outcome and self._read(come_true, moment):
            must_stop |= self._judge(moment, {}, {})  # a condition may ask for what was just read
        return self._decide(come_true, moment) or must_stop

    def _read(self, come_true: list[str], moment: float | None) -> bool:
        count = len(self.happened)
        for measure in self.plan.measures:
            if measure.when in come_true and self.awaited[measure.name]:
                self.awaited[measure.name] -= 1
                if not self.awaited[measure.name]:
                    self.readings.events[measure.name] = self._reading(measure.read, moment)
                    self.happened.append(measure.name)
        if len(self.happened) > count:
            self.watches = {t: watch for t, watch in self.watches.items() if self._is_watched(t)}
        return len(self.happened) > count

    def _reading(self, text: str, moment: float | None) -> float | None:
        """A moment is found to twelve figures, so any beyond those are not the reading's own."""
        self.readings.moment = moment and moment - self.world.step / 100
        before = expression(text).value(self.readings)
        self.readings.moment = moment
        value = expression(text).value(self.readings)
        self.readings.moment = None
        if value and before and abs(value) < 1e-6 * abs(before):
            return 0.0
        return value and float(f"{value:.11g}")

    def _decide(self, come_true: list[str], moment: float | None) -> bool:
        challenge = self.plan.challenge
        if self.outcome:
            return True
        if self.readings.lives <= 0:
            self.outcome = LOST
        elif challenge:
            met = [text for text, watch in self.watches.items() if watch.holds] + come_true
            self.outcome = WON if challenge.win in met else LOST if challenge.lose in met else None
            if self.outcome == WON:
                self.stars = (True, *(self._holds(star, moment) for star in challenge.stars))
        return self.outcome is not None

    def touch(self, a: Thing, b: Thing, time: float) -> None:
        for touch, who, met in list(self._touches(a, b)) if not self.outcome else ():
            at = CVector(*(met if isinstance(met, Body) else who).at(time)[:2])
            if "hurt" in touch.then and self.world.time + time < self.safe_until:
                continue
            self.readings.score += touch.points
            text = "+" * (touch.points > 0) + format_number(touch.points) if touch.points else ""
            self._cue(touch, at, text, met)
            if "hurt" in touch.then:
                self.readings.lives = max(self.readings.lives - 1, 0)
                self.safe_until = self.world.time + time + self.mercy
            if "stick" in touch.then and not self.cast.space.exempt.get(touch_key(a, b)):
                self._stick(a, b)
            if "respawn" in touch.then and isinstance(met, Body) and not met.plan.template:
                self.away[met.name] = AWAY
            gone = [met] if {"collect", "burst", "respawn"} & set(touch.then) else []
            for thing in gone + [who] * ("burst" in touch.then):
                if isinstance(thing, Body):
                    self.cast.leave(thing)

    def _touches(self, a: Thing, b: Thing) -> Iterator[tuple[TouchPlan, Thing, Thing]]:
        for touch in self.plan.touches:
            bit = self.cast.pair_bits[touch.who, touch.meets]
            if bit & a.mMeets & b.mIsMet:
                yield touch, a, b
            elif bit & b.mMeets & a.mIsMet:
                yield touch, b, a

    def _stick(self, a: Thing, b: Thing) -> None:
        space = self.cast.space
        if a.mLightness or b.mLightness:
            space.links.append(Bond("weld", a, b))
            space.exempt[touch_key(a, b)] = True
            space.contacts.pop((a.name, b.name), None)

    def _cue(self, touch: TouchPlan, at: CVector, text: str, met: Thing) -> None:
        color: Color = met.color if isinstance(met, Body) else "gold"
        if "hurt" in touch.then:
            self.world.cues.append(Cue(at, "wrong", text, "hurt", 1.0))
        elif "burst" in touch.then:
            self.world.cues.append(Cue(at, "orange", text, "hit", 0.4))
        elif text or {"collect", "respawn"} & set(touch.then):
            self.world.cues.append(Cue(at, color, text, "miss" if touch.points < 0 else "gem"))


def _asks(measure: MeasurePlan | None) -> tuple[str, str, int] | None:
    return (measure.read, measure.when, measure.nth) if measure else None
