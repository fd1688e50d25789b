"""A challenge's conditions in words, and how far the player has got with them."""

import math
from ast import And, BoolOp, Call, Compare, Name, Or, boolop, expr
from functools import cache
from typing import NamedTuple, cast

from game.formats.shipped import find_setup
from game.physics.clock import FPS
from game.quest import Level
from game.sandbox.vocabulary import LOOKS, UNITS
from game.sandbox.world import World
from game.sim.expressions import condition
from game.sim.units import format_quantity
from game.text.numbers import format_number
from game.text.phrases import tr
from game.ui.comparisons import comparison
from game.ui.play.attempt import Attempt

_MOST_TALLIES = 4


class Tally(NamedTuple):
    sprite: str
    text: str
    tip: str


def goals_of(world: World, lives: int) -> list[str]:
    """One for each star. The commonest conditions are put in words, and the rest read as typed."""
    goal = world.challenge
    return [_in_words(each, world, lives) for each in (goal.win, *goal.stars)] if goal else []


def level_goals(level: Level) -> list[str]:
    """The campaign's own words, and then the world's for the stars that are left."""
    words = [tr(goal) for goal in level.goals]
    if len(words) < 3 and isinstance(level.source, str):
        words += goals_of(_shipped_world(level.source), lives=0)[len(words) :]
    return words


@cache
def _shipped_world(name: str) -> World:
    return cast(World, find_setup(name).world)


def _in_words(text: str, world: World, lives: int) -> str:
    words = [_plainly(part, world, lives) for part in _joined_by(And, text)]
    return " · ".join(words) if all(words) else text


def _joined_by(word: type[boolop], text: str) -> list[expr]:
    tree = condition(text).tree
    return tree.values if isinstance(tree, BoolOp) and isinstance(tree.op, word) else [tree]


def _plainly(tree: expr, world: World, lives: int) -> str:
    match tree, comparison(tree):
        case Compare(Call(Name("count"), [Name(name)])), (_, "=" | "<=", 0) | (_, "<", 1):
            return tr("Leave no {name}", name=name)
        case _, (who, "touches", str(what)):
            return f"{who} {tr('touches')} {what}"
        case _, ("time", "<" | "<=", float(time)) if time > 0:
            return tr("Win in under {seconds} s", seconds=format_number(_seconds(world, time), 3))
        case _, ("score", "=" | ">=", float(points)):
            return tr("Score {points}", points=format_number(points))
        case _, ("lives", "=" | ">=", left) if left == lives:
            return tr("Lose no heart")
        case _, ("parts_used", "<" | "<=" as sign, float(count)):
            return tr("Parts: {count} at most", count=_most_parts(sign, count))
        case _, ("material_used", "<" | "<=", float(length)):
            return tr("Material: {length} at most", length=length_text(world, length))
    return ""


def _most_parts(sign: str, count: float) -> int:
    return math.ceil(count) - 1 if sign == "<" else math.floor(count)


def length_text(world: World, length: float) -> str:
    return format_quantity(length, UNITS[world.units].length, digits=3)


def budgets(world: World) -> list[tuple[str, str, float]]:
    """What the stars ask of a machine's economy: a reading, a sign and a number."""
    goal, found = world.challenge, list[tuple[str, str, float]]()
    for text in (goal.win, *goal.stars) if goal else ():
        for tree in _joined_by(And, text):
            match comparison(tree):
                case "parts_used" | "material_used" as reading, "<" | "<=" as sign, float(most):
                    found.append((reading, sign, most))
    return found


def economy(attempt: Attempt) -> list[Tally]:
    """What has been used, against each target. A star is lit while the machine is within it."""
    world, found = attempt.setup.world, []
    if not isinstance(world, World):
        return []
    last_reading = ""
    for reading, sign, most in budgets(world):
        if reading == "parts_used":
            used: float = world.parts_used
            label, target = tr("Parts"), str(_most_parts(sign, most))
        else:
            used = world.material_used
            label, target = tr("Material"), length_text(world, most)
        is_again, last_reading = reading == last_reading, reading
        text = f"≤ {target}" if is_again else f"{label}: {format_number(used, 3)} / {target}"
        is_met = used < most if sign == "<" else used <= most
        tip = tr(
            "A star needs no more than this. Material is the length of planks, ropes and so on."
        )
        found.append(Tally("star" if is_met else "star_empty", text, tip))
    return found


def _counted(text: str) -> list[str]:
    mentions = condition(text).mentions
    return list(dict.fromkeys(each.name for each in mentions if each.asked_by == "count"))


def seconds_allowed(world: World | None) -> float | None:
    """Of real time, if running out of it is one of the ways to lose."""
    if not (world and world.challenge and world.challenge.lose):
        return None
    for way in _joined_by(Or, world.challenge.lose):
        match comparison(way):
            case "time", "=" | ">" | ">=", float(time):
                return _seconds(world, time)
    return None


def _seconds(world: World, time: float) -> float:
    return time / (FPS if world.units == "pixels" else float(world.values.get("speedup", 1)))


def has_hearts(attempt: Attempt) -> bool:
    world = attempt.world
    return world is None or any("hurt" in touch.then for touch in world.touches)


def tallies(attempt: Attempt) -> list[Tally]:
    """What the win counts, the score if there is one, and then the world's own measures."""
    scene, world = attempt.contest, attempt.world
    if world is None:
        return [Tally("", scene.status(), "")]
    found = []
    for word in _counted(attempt.goal.win) if attempt.goal else ():
        look = world.look_of(word) or "ball"
        found.append(Tally(LOOKS[look].sprite, f"× {len(scene.named(word))}", f"count({word})"))
    if attempt.goal and any(touch.points for touch in world.touches):  # or the world shows it
        found.append(Tally("", tr("Score {points}", points=float(scene.score)), ""))
    labelled = {plan.name for plan in world.measures if str(plan.label) and plan.read != "score"}
    for name, measure in scene.list_measures().items():
        if name in labelled and (reading := measure.read(scene)).value is not None:
            shown = reading.marked(format_quantity(reading.value, measure.unit, digits=3))
            text = f"{tr(measure.label)}: {shown}"
            found.append(Tally("", text, name))
    return [*economy(attempt), *found[:_MOST_TALLIES]]
