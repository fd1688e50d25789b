"""What a waiting level shows of its first seconds, since a player cannot plan for the unseen."""

from game.gfx.painter import Painter
from game.physics.vector import CVector
from game.replay.snapshots import copy_of
from game.replay.steps import Steps, work_on
from game.rules import Attract, Emit
from game.sandbox.body import Body
from game.sandbox.sandbox import Sandbox
from game.sandbox.world import World
from game.sim.inputs import Inputs
from game.ui.play.attempt import Attempt

_ARRIVALS_AT = 150  # frames after the start
_PATH_UNTIL = 240
_LASTING = 10  # frames; what is gone sooner is only a flash
_EVERY = 3  # frames between the dots of a path: wide gaps are high speed
_MOST_ARRIVALS = 40


class Preview:
    """It plays a copy of the level, untouched. That is free, so it gives away as little as it can.

    Until a part is placed, it shows faintly the things that the level is about to send in. And
    where a part pulls from afar, as a moon does, it shows the path of the first thing pulled.
    """

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.arrivals: list[tuple[Body, CVector, float]] = []  # with a place and a heading
        self.path: list[CVector] = []
        self._revision: int | None = None
        self._steps: Steps[None] | None = None

    def work(self, seconds: float) -> bool:
        """Returns whether there is something new to draw."""
        attempt, revision = self.attempt, self.attempt.timeline.revision
        if not (attempt.is_waiting and attempt.world):
            return False
        if revision != self._revision:
            self._revision, self._steps = revision, self._look_ahead(attempt.world)
        if self._steps is None:
            return False
        if work_on(self._steps, seconds):
            self._steps = None
        return True

    def _look_ahead(self, world: World) -> Steps[None]:
        pulled = _pulled_by_a_part(world)
        sent = set() if self.attempt.parts else _sent_in(world)
        if not (pulled or sent):
            self.arrivals = []
            return
        copy = copy_of(self.attempt.scene)
        assert isinstance(copy, Sandbox)
        self.path, first, earlier = [], None, set[str]()
        while copy.frame < (_PATH_UNTIL if pulled else _ARRIVALS_AT):
            yield from self.attempt.timeline.replaying(copy, Inputs())
            first = first or next((body for name in pulled for body in copy.named(name)), None)
            if first and not first.is_gone and copy.frame % _EVERY == 0:
                self.path.append(first.getXY())
            if copy.frame == _ARRIVALS_AT - _LASTING:
                earlier = set(copy.objects)
            elif copy.frame == _ARRIVALS_AT:
                bodies = copy.running.cast.bodies.values()
                new = [b for b in bodies if b.plan.name in sent and b.name in earlier]
                self.arrivals = [(b, b.getXY(), b.getHeading()) for b in new[:_MOST_ARRIVALS]]
            yield

    def draw(self, painter: Painter) -> None:
        if self.attempt.is_waiting:
            for at in self.path:
                painter.dot(at, "accent", 0.8)
            for body, at, heading in self.arrivals:
                turn = heading if body.pose == "turns" else 0
                painter.sprite(body.sprite, at, body.size, turn, opacity=0.7)


def _pulled_by_a_part(world: World) -> list[str]:
    given = world.challenge.parts if world.challenge else {}
    parts = {word for b in world.bodies if b.name in given for word in (b.name, *b.tags)}
    return [
        body.name
        for body in world.bodies
        if any(rule.do == Attract.do and rule.to in parts for rule in body.rules)
    ]


def _sent_in(world: World) -> set[str]:
    """Templates that come with no click. One that nothing touches, a trail, would trace the way."""
    touched = {word for touch in world.touches for word in (touch.who, touch.meets)}
    rules = (rule for body in world.bodies for rule in body.rules if rule.do == Emit.do)
    timed = {rule.what for rule in rules if rule.values.get("every") != 0}
    return {
        body.name
        for body in world.bodies
        if body.name in timed and (body.values.get("solid") or touched & {body.name, *body.tags})
    }
