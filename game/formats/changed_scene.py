"""What a slide says of its scene follows that scene when it is changed.

A renamed body keeps its ranges, locks and placeholders. What has gone takes them with it.
"""

from collections.abc import Sequence
from typing import Any

from game.formats.decks import Slide
from game.formats.placeholders import respelled, value_text
from game.sandbox.names import Names
from game.sandbox.vocabulary import rule_names, world_constants
from game.sandbox.world import BodyPlan, Rename, World
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.parsing import UserError


def renames_in(setup: Setup) -> tuple[Rename, ...]:
    return setup.world.renames if isinstance(setup.world, World) else ()


def renames_since(earlier: Sequence[Rename], now: Sequence[Rename]) -> list[Rename]:
    """An earlier one that has been undone is a rename back."""
    kept = 0
    while kept < min(len(earlier), len(now)) and earlier[kept] == now[kept]:
        kept += 1
    undone = [(new, old, is_measure) for old, new, is_measure in reversed(earlier[kept:])]
    return [*undone, *now[kept:]]


def renamed(name: str, renames: Sequence[Rename]) -> str:
    """Of a measure, or of something that a body has, such as ball.vx."""
    owner, dot, rest = name.partition(".")
    for old, new, is_measure in renames:
        if is_measure == bool(dot):
            continue
        if owner == old:
            owner = new
        elif owner == new:  # its name was free to take, so it had been deleted
            return ""
    return owner + dot + rest


def keys_that_follow(
    slide: Slide, row: dict[str, Any], setup: Setup, renames: Sequence[Rename]
) -> dict[str, Any]:
    """The new values for the slide's `row`, now that its scene is `setup`."""
    before, after = slide.setup.build(), setup.build()

    def now_called(name: str) -> str | None:
        for spelling in _in_full(slide.setup, name), name:
            is_fixed = spelling in world_constants("metres") or not slide.setup.world
            new = spelling if is_fixed and "." not in spelling else renamed(spelling, renames)
            if after.find_constant(new):
                return after.match_constant(new)
        return None

    def placeholder(name: str) -> str:
        return f"{{{new}}}" if (new := now_called(name)) else value_text(slide, before, name)

    keys: dict[str, Any] = {
        "locked": sorted(filter(None, map(now_called, slide.locked))) or None,
        "vary": {new: list(r) for old, r in slide.vary.items() if (new := now_called(old))} or None,
        "ask": _measure_now(slide, after, renames),
    }
    for key in row.keys() & {"question", "explain", "notes"}:
        if isinstance(text := row[key], dict):  # in several languages
            keys[key] = {
                code: respelled(words, before, placeholder) for code, words in text.items()
            }
        elif isinstance(text, str):
            keys[key] = respelled(text, before, placeholder)
    return keys


def _measure_now(slide: Slide, scene: Scene, renames: Sequence[Rename]) -> str | None:
    name = renamed(slide.ask.name, renames) if slide.ask else None
    return name if name in scene.list_measures() else None


def _in_full(setup: Setup, name: str) -> str:
    """ball.spring.stiffness: the short ball.stiffness is lost when a second spring is added."""
    if not isinstance(setup.world, World):
        return name
    try:
        part, rule, key, _constant = Names(setup.world).constant(name)
    except UserError:
        return name
    if rule is None or not isinstance(part, BodyPlan):
        return name
    return f"{part.name}.{rule_names(each.do for each in part.rules)[rule]}.{key}"
