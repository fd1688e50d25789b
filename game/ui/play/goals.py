"""A challenge's conditions in words, and how far the player has got with them."""

import re
from typing import NamedTuple

from game.physics.clock import FPS
from game.sandbox.vocabulary import LOOKS
from game.sandbox.world import World
from game.sim.units import format_quantity
from game.text.numbers import format_number
from game.text.phrases import tr
from game.ui.play.attempt import Attempt

_COUNTED = re.compile(r"count\((\w+)\)")
_MOST_TALLIES = 4


class Tally(NamedTuple):
    sprite: str
    text: str
    tip: str


def goals_of(world: World, lives: int) -> list[str]:
    """One for each star. The commonest conditions are put in words, and the rest read as typed."""
    goal = world.challenge
    return [_in_words(each, world, lives) for each in (goal.win, *goal.stars)] if goal else []


def _in_words(condition: str, world: World, lives: int) -> str:
    tight = "".join(condition.split())
    if found := re.fullmatch(r"count\((\w+)\)(<?=0|<1)", tight):
        return tr("Leave no {name}", name=found[1])
    if seconds := _seconds(world, re.fullmatch(r"time<=?([\d.]+)", tight)):
        return tr("Win in under {seconds} s", seconds=format_number(seconds, 3))
    if found := re.fullmatch(r"score>?=(\d+)", tight):
        return tr("Score {points}", points=found[1])
    return tr("Lose no heart") if tight in (f"lives={lives}", f"lives>={lives}") else condition


def seconds_allowed(world: World | None) -> float | None:
    """Of real time, if running out of it is one of the ways to lose."""
    if not (world and world.challenge):
        return None
    ways = (
        re.fullmatch(r"\s*time\s*>?=?\s*([\d.]+)\s*", way)
        for way in re.split(r"\bor\b", world.challenge.lose)
    )
    return next(filter(None, (_seconds(world, way) for way in ways)), None)


def _seconds(world: World, found: re.Match[str] | None) -> float | None:
    a_second = FPS if world.units == "pixels" else float(world.values.get("speedup", 1))
    return float(found[1]) / a_second if found else None


def has_hearts(attempt: Attempt) -> bool:
    world = attempt.world
    return world is None or any("hurt" in touch.then for touch in world.touches)


def tallies(attempt: Attempt) -> list[Tally]:
    """What the win counts, the score if there is one, and then the world's own measures."""
    scene, world = attempt.contest, attempt.world
    if world is None:
        return [Tally("", scene.status(), "")]
    found = []
    for word in dict.fromkeys(_COUNTED.findall(attempt.goal.win if attempt.goal else "")):
        look = world.look_of(word) or "ball"
        found.append(Tally(LOOKS[look].sprite, f"× {len(scene.named(word))}", f"count({word})"))
    if attempt.goal and any(touch.points for touch in world.touches):  # or the world shows it
        found.append(Tally("star", format_number(scene.score), tr("Score")))
    labelled = {plan.name for plan in world.measures if str(plan.label) and plan.read != "score"}
    for name, measure in scene.list_measures().items():
        if name in labelled and (value := measure.read(scene).value) is not None:
            text = f"{measure.label}: {format_quantity(value, measure.unit, digits=3)}"
            found.append(Tally("", text, name))
    return found[:_MOST_TALLIES]
