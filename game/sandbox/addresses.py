"""Where a body's constants are kept, by name: `ease.divisor`, or `divisor` if that is clear."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from game.rules.quantities import constants_of
from game.rules.rule import Rule
from game.sandbox.vocabulary import body_constants, rule_names, wall_constants
from game.sandbox.world import BodyPlan, WallPlan
from game.sim.constant import Constant, Value


class Address(NamedTuple):
    """Where in a body or a wall a constant is kept."""

    rule: int | None  # None: it is the body's own
    key: str
    name: str  # the shortest that it has
    constant: Constant[Any]


def addresses(part: BodyPlan | WallPlan, units: str) -> Mapping[str, Address]:
    """Its constants, by every name that they have."""
    kinds = tuple(rule.rule_class for rule in part.rules) if isinstance(part, BodyPlan) else None
    shape = part.shape if isinstance(part, BodyPlan) else ""
    return _addresses(kinds, units, shape)  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def _addresses(kinds: tuple[type[Rule], ...] | None, units: str, shape: str) -> dict[str, Address]:
    own = wall_constants(units) if kinds is None else body_constants(units, shape)
    declared = [constants_of(kind, units) for kind in kinds or ()]
    uses = Counter(key for constants in (own, *declared) for key in constants)
    found = {}
    for index, rule in enumerate(rule_names(kind.do for kind in kinds or ())):
        for key, constant in declared[index].items():
            name = key if uses[key] == 1 else f"{rule}.{key}"
            found[name] = found[f"{rule}.{key}"] = Address(index, key, name, constant)
    return found | {key: Address(None, key, key, constant) for key, constant in own.items()}


def given_value(part: BodyPlan | WallPlan, address: Address) -> Value | None:
    if isinstance(part, BodyPlan) and address.rule is not None:
        return part.rules[address.rule].values.get(address.key)
    return part.values.get(address.key)


def with_value(part: BodyPlan | WallPlan, address: Address, value: Value) -> BodyPlan | WallPlan:
    if isinstance(part, BodyPlan) and address.rule is not None:
        rules = list(part.rules)
        old = rules[address.rule]
        rules[address.rule] = replace(old, values={**old.values, address.key: value})
        return replace(part, rules=tuple(rules))
    return replace(part, values={**part.values, address.key: value})
