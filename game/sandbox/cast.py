"""Who is in a running world: finding bodies by name or tag, and their coming and going."""

import math
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from game.engine.space import Space
from game.physics.game_object import CGameObject
from game.physics.vector import CVector
from game.rules import Accelerate, Fall
from game.rules.rule import POINTER, Rule, Target
from game.sandbox.body import Body, Notices, anchor
from game.sandbox.groups import Groups
from game.sandbox.materials import surface_of
from game.sandbox.walls import walls_of
from game.sandbox.world import BodyPlan, WallPlan, World


class Cast:
    def __init__(self, units: str, seed: int) -> None:
        self.units, self.seed = units, seed
        self.space = Space(is_game=units == "pixels")
        self.objects: dict[str, CGameObject] = {}  # the scene's: those that have flown off too
        self.bodies: dict[str, Body] = {}
        self.mortal: dict[str, Body] = {}  # those that live only so long
        self.plans: dict[str, BodyPlan] = {}
        self.walls: dict[str, WallPlan] = {}
        self.aimed_at: set[object] = set()  # the targets and the pulleys of all the rules
        self.groups = Groups()
        self.watched: frozenset[str] | None = frozenset()  # names and tags; None for everything
        self.copies: dict[str, int] = {}  # how many each template has made
        self.starting: list[tuple[Body, Rule, bool]] = []  # rules that are new, or have changed
        self.pointer: Body | None = None
        self.notices = Notices()
        self.has_new_rules = True  # since they were last switched
        self._words: dict[str, dict[str, Body]] = {}
        self._sorted: dict[str, list[Body]] = {}
        self._anchors: dict[tuple[float, float], Body] = {}

    def enter(self, plan: BodyPlan, name: str = "") -> Body:
        """Its rules wait in `starting`, as they may need others who are still to come."""
        body = Body(name or plan.name, plan, self.units, self.notices)
        self.objects[body.name] = self.bodies[body.name] = body
        self._fit(body)
        return body

    def arrange(self, names: list[str]) -> None:
        """Have the objects listed in this order."""
        for name in dict.fromkeys(names):
            if name in self.objects:
                self.objects[name] = self.objects.pop(name)
            if name in self.bodies:
                self.bodies[name] = self.bodies.pop(name)

    def in_order(self) -> list[Body]:
        """As they are in the engine, where their names do not count."""
        return sorted(self.bodies.values(), key=attrgetter("number"))

    def add_pointer(self, at: CVector) -> None:
        self.pointer = anchor("(pointer)", at, self.units, self.notices)
        self.pointer.fixed, self.pointer.state.is_awake = False, True
        self.space.add(self.pointer)
        self.notices.has_changed = True

    def build_walls(self, plan: World) -> None:
        self.walls = {wall.name: wall for wall in plan.walls}
        self.space.set_walls(walls_of(plan, self.groups))

    def copy(self, template: BodyPlan) -> Body:
        name = template.name
        while name == template.name or name in self.plans:
            self.copies[template.name] = self.copies.get(template.name, 0) + 1
            name = f"{template.name}_{self.copies[template.name]}"
        return self.enter(template, name)

    def refit(self, body: Body, plan: BodyPlan) -> None:
        self._unlist(body)
        body.dress(plan)
        self._fit(body)

    def _fit(self, body: Body) -> None:
        changed = body.take_rules(self.seed)
        self.starting += [(body, rule, is_new) for rule, is_new in changed]
        for word in words_of(body):
            self._words.setdefault(word, {})[body.name] = body
            self._sorted.pop(word, None)
        if is_new := not body.number:
            self.space.add(body)
        self.mark(body)
        if is_new and self.is_loner(body):
            self.notices.loners.append(body)
        else:
            self.notices.has_changed, self.has_new_rules = True, True

    def is_loner(self, body: Body) -> bool:
        """A shot that only falls, and that no rule aims at, comes and goes with no new sorting."""
        is_plain = all(
            type(rule) in (Fall, Accelerate) and not rule.only_while for rule in body.rules
        )
        is_tied = body.state.tie_count or self.space.connections.is_stale or body.fence()
        is_aimed_at = not self.aimed_at.isdisjoint(words_of(body))
        return body.plan.template and is_plain and not (is_tied or is_aimed_at)

    def mark(self, body: Body) -> None:
        """Tell the engine what it may touch, and whether a condition reads its motion."""
        words = words_of(body)
        body.group = self.groups.of(words)
        values = {**body.plan.values, "friction": body.friction, "restitution": body.restitution}
        outline = body.outline if body.solid or body.group else None
        self.space.set_shape(body, outline, surface_of(values, body.group, body.solid))
        body.state.is_watched = self.watched is None or not self.watched.isdisjoint(words)

    def tell_meetings(self) -> None:
        if self.groups.has_grown:
            self.groups.has_grown = False
            self.space.set_meetings(self.groups.meetings())

    def thing(self, owner: int) -> Body | WallPlan | None:
        """What a shape in the engine belongs to. The grid's cells are nothing that has a name."""
        if owner >= 0:
            body: Body | None = self.space.handles[owner]
            return body
        return next(islice(self.walls.values(), -1 - owner, None), None)

    def pairs_between(self, first: str, second: str) -> Iterator[tuple[Body, int]]:
        """The engine's pairs between two names or tags, each with its body on the first's side."""
        walls_first = any(first in words_of(wall) for wall in self.walls.values())
        for word, other in [(first, second)] + [(second, first)] * walls_first:
            for body in self.members(word):
                for number, _pair, owner in self.space.pairs_of(body):
                    thing = self.thing(owner) if word == first or owner < 0 else None
                    if thing and other in words_of(thing):
                        yield body, number

    def leave(self, body: Body, is_still_shown: bool = False) -> None:
        if not body.is_gone:
            self._unlist(body)
            self.space.remove(body)
            del self.bodies[body.name]
            self.mortal.pop(body.name, None)
            if self.is_loner(body):
                self.notices.loners.append(body)
            else:
                self.notices.has_changed = True
        if not is_still_shown and self.objects.get(body.name) is body:
            del self.objects[body.name]

    def _unlist(self, body: Body) -> None:
        for word in words_of(body):
            self._words[word].pop(body.name, None)
            self._sorted.pop(word, None)
            if not self._words[word]:
                del self._words[word]

    def count(self, word: str) -> int:
        return len(self._words.get(word, ()))

    def members(self, word: str) -> Iterator[Body]:
        return iter(self._words.get(word, {}).values())

    def named(self, word: Target | None) -> list[Body]:
        """In the engine's order."""
        if word is None or word == POINTER:
            return [self.pointer] if word and self.pointer else []
        if not isinstance(word, str):
            if (place := (word[0], word[1])) not in self._anchors:
                self._anchors[place] = anchor(str(place), place, self.units, self.notices)
                self.space.add(self._anchors[place])
            return [self._anchors[place]]
        if word not in self._sorted:
            self._sorted[word] = sorted(self.members(word), key=attrgetter("number"))
        return self._sorted[word]

    def target(self, body: Body, rule: Rule) -> Body | None:
        """The nearest that its `to` names, and never itself; but itself, if it has no `to`."""
        if (
            rule.to is None
            or rule.aims_at_a_wall
            or (rule.to == POINTER and not self.pointer and rule.can_do_without_pointer())
        ):
            return body
        if rule.over and rule.to == body.name:  # a rope that comes back to it over pulleys
            return body
        named = self.named(rule.to)
        others = [o for o in (named[:2] if rule.aims_at_all else named) if o is not body]
        if len(others) < 2:
            return others[0] if others else None
        x, y = body.mX, body.mY
        distances = [math.hypot(other.mX - x, other.mY - y) for other in others]
        return others[distances.index(min(distances))]

    def forget_unused_places(self) -> None:
        used = {rule.to for plan in self.plans.values() for rule in plan.rules}
        for place in [place for place in self._anchors if place not in used]:
            self.space.remove(self._anchors.pop(place))


def words_of(thing: Body | WallPlan) -> tuple[str, ...]:
    """All that it answers to. A copy answers to its template's name."""
    plan = thing.plan if isinstance(thing, Body) else thing
    return tuple(dict.fromkeys((thing.name, plan.name, *plan.tags)))
