"""Which boids look at which others, as the engine's tables hold them."""

from game.engine.mover import Mover
from game.engine.world import Boid
from game.engine.world import Flock as FlockRecord
from game.physics.vector import CVector
from game.rules import Flock
from game.rules.rule import Neighbours, Target
from game.sandbox.cast import Cast


class Flocks:
    """A flock is all that have a tag, and all that look at those from the same distance."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.has_looked = False  # since the bodies last moved
        self._boids: dict[tuple[Target | None, float], dict[Mover, int]] = {}

    def clear(self) -> None:
        self._boids = {}
        counts = self.cast.space.world.counts
        counts.flocks = counts.boids = 0

    def boid_of(self, body: Mover, tag: Target | None, reach: float) -> int | None:
        """Its number in the table of boids, if it has to do with this flock."""
        if (tag, reach) not in self._boids:
            self._boids[tag, reach] = self._add_flock(tag, reach)
        return self._boids[tag, reach].get(body)

    def _add_flock(self, tag: Target | None, reach: float) -> dict[Mover, int]:
        tables, seen = self.cast.space.tables, set(self.cast.named(tag))
        members = [
            body
            for body in self.cast.bodies.values()
            if body in seen or any(isinstance(r, Flock) and r.to == tag for r in body.rules)
        ]
        members.sort(key=lambda body: body.state.x)
        counts = tables.world.counts
        numbers = range(counts.boids, counts.boids + len(members))
        tables.put_at("flocks", counts.flocks, [FlockRecord(counts.boids, len(members), reach)])
        tables.put_at("boids", counts.boids, [Boid(body.number, body in seen) for body in members])
        tables.put_at("boid_order", counts.boids, numbers)
        counts.flocks, counts.boids = counts.flocks + 1, counts.boids + len(members)
        self.has_looked = False
        return dict(zip(members, numbers, strict=True))

    def look_round(self) -> None:
        if self._boids and not self.has_looked:
            self.cast.space.look_round()
            self.has_looked = True

    def neighbours(self, body: Mover, tag: Target | None, reach: float) -> Neighbours | None:
        number = self.boid_of(body, tag, reach)
        self.look_round()
        if number is None or not (boid := self.cast.space.world.boids[number]).neighbours:
            return None
        return Neighbours(
            CVector(boid.centre_x, boid.centre_y),
            CVector(boid.mean_vx, boid.mean_vy),
            CVector(boid.crowding_x, boid.crowding_y),
        )
