"""Who is in a running world: finding bodies by name or tag, and their coming and going."""

import math
from collections.abc import Iterator

from game.physics.game_object import CGameObject
from game.physics.space import Space
from game.rules.rule import POINTER, Rule, Target
from game.sandbox.addresses import RuleTypes
from game.sandbox.body import Body, anchor
from game.sandbox.world import BodyPlan

Bits = tuple[int, int]  # of the touches in which it meets, and is met


class Cast:
    def __init__(self, space: Space, units: str, kinds: RuleTypes, seed: int) -> None:
        self.space, self.units, self.kinds, self.seed = space, units, kinds, seed
        self.objects: dict[str, CGameObject] = {}  # the scene's: those that have flown off too
        self.bodies: dict[str, Body] = {}
        self.plans: dict[str, BodyPlan] = {}
        self.pair_bits: dict[tuple[str, str], int] = {}  # of each touch that is looked out for
        self.bits: dict[str, Bits] = {}  # by name or tag
        self.watched: dict[str, None] = {}  # the names and tags whose motion is read
        self.copies: dict[str, int] = {}  # how many each template has made
        self.starting: list[tuple[Body, Rule, bool]] = []  # rules that are new, or have changed
        self.pointer: Body | None = None
        self.has_changed = True  # in who is in it, or in what their rules do
        self.has_new_rules = True  # since they were last switched
        self._words: dict[str, dict[str, Body]] = {}
        self._sorted: dict[str, list[Body]] = {}
        self._anchors: dict[tuple[float, float], Body] = {}

    def enter(self, plan: BodyPlan, name: str = "") -> Body:
        """Its rules wait in `starting`, as they may need others who are still to come."""
        body = Body(name or plan.name, plan, self.units)
        self.objects[body.name] = self.bodies[body.name] = body
        self.space.add(body)
        self._fit(body)
        return body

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
        changed = body.take_rules(self.kinds, self.seed)
        self.starting += [(body, rule, is_new) for rule, is_new in changed]
        for word in words_of(body):
            self._words.setdefault(word, {})[body.name] = body
            self._sorted.pop(word, None)
        self.mark(body)
        self.has_changed, self.has_new_rules = True, True

    def mark(self, body: Body) -> None:
        body.mMeets, body.mIsMet = self.bits_of(words_of(body))
        body.mIsWatched = any(word in self.watched for word in words_of(body))

    def bits_of(self, words: tuple[str, ...]) -> Bits:
        meets = is_met = 0
        for word in words:
            bits = self.bits.get(word, (0, 0))
            meets, is_met = meets | bits[0], is_met | bits[1]
        return meets, is_met

    def leave(self, body: Body, is_still_shown: bool = False) -> None:
        if not body.mIsGone:
            self._unlist(body)
            self.space.remove(body)
            del self.bodies[body.name]
            self.has_changed = True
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
        """In the order of their names."""
        if word is None or word == POINTER:
            return [self.pointer] if word and self.pointer else []
        if not isinstance(word, str):
            if (place := (word[0], word[1])) not in self._anchors:
                self._anchors[place] = anchor(f"({word[0]}, {word[1]})", place, self.units)
            return [self._anchors[place]]
        if word not in self._sorted:
            self._sorted[word] = [body for _name, body in sorted(self._words.get(word, {}).items())]
        return self._sorted[word]

    def target(self, body: Body, rule: Rule) -> Body | None:
        """The nearest that its `to` names, and never itself; but itself, if it has no `to`."""
        if rule.to is None or (
            rule.to == POINTER and not self.pointer and rule.can_do_without_pointer()
        ):
            return body
        named = self.named(rule.to)
        others = [o for o in (named[:2] if rule.aims_at_all else named) if o is not body]
        if len(others) < 2:
            return others[0] if others else None
        x, y = body.mX, body.mY
        distances = [math.hypot(other.mX - x, other.mY - y) for other in others]
        return others[distances.index(min(distances))]

    def forget_places(self) -> None:
        self._anchors = {}


def words_of(body: Body) -> tuple[str, ...]:
    """All that it answers to. A copy answers to its template's name."""
    return tuple(dict.fromkeys((body.name, body.plan.name, *body.plan.tags)))
