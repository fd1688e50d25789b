"""What floats over the world in play: hearts, tallies, the clock, stars and the ghost."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import product

from pygame import Rect

from game.formats.progress import GHOST_STEP
from game.gfx import sprites, widgets
from game.gfx.controls import Controls
from game.gfx.painter import Painter
from game.gfx.screen import Screen, Zone
from game.physics.clock import FPS
from game.physics.vector import CVector
from game.sim.looks import sprite_of
from game.text.phrases import tr
from game.ui.play import goals
from game.ui.play.attempt import Attempt

_HURRY = 15  # seconds left at which the clock starts to count down
_TELEPORT = 70  # between two points of a ghost
_MOST_HEARTS = 6
_PLACES = 12  # that a card tries, across and down


def draw_top(screen: Screen, room: Rect, attempt: Attempt, controls: Controls, is_own: bool) -> int:
    """Returns the y below it."""
    height, pad, lives = widgets.button_height(screen), screen.px(10), attempt.contest.lives
    icon, right = height - screen.px(6), room.right
    is_stopped = attempt.paused or attempt.is_waiting
    for action, picture in (("pause", "play" if is_stopped else "pause"), ("restart", "restart")):
        right -= height + screen.px(8)
        press = partial(controls.do, action)
        widgets.icon_button(screen, (right, room.y), picture, press, tip=controls.tip(action))
    if is_own:
        right -= widgets.button_width(screen, tr("Build"), controls.key_label("flip")) + pad // 2
        controls.button(screen, (right, room.y), "flip", tr("Build"))
    if attempt.goal or attempt.is_scored:
        text, color = _clock(attempt)
        box = Rect(0, room.y, screen.width(text, "strong") // pad * pad + 3 * pad, height)
        box.right = right - pad // 2
        widgets.plate(screen, box)
        screen.text(text, box.center, "strong", color, "center")
        right = box.x
    if is_stopped and attempt.world:
        right -= widgets.button_width(screen, tr("Share")) + pad // 2
        share = partial(controls.do, "share")
        widgets.button(screen, (right, room.y), tr("Share"), share, tip=controls.tip("share"))
    x, most, tallies = room.x, attempt.most_lives, goals.tallies(attempt)
    if goals.has_hearts(attempt) and most > _MOST_HEARTS:
        tallies.insert(0, goals.Tally("heart", f"× {lives}", ""))
    elif goals.has_hearts(attempt) and most:
        widgets.plate(screen, box := Rect(x, room.y, most * icon + pad, height))
        for n in range(most):
            at = x + pad / 2 + (n + 0.5) * icon, box.centery
            sprites.draw(screen.surface, "heart", at, icon * 0.9, 1 if n < lives else 0.2)
        x = box.right + pad // 2
    for sprite, text, tip in tallies:
        indent = pad + icon * bool(sprite)
        box = Rect(x, room.y, indent + screen.width(text, "strong") + pad, height)
        if text and box.right < right:
            widgets.plate(screen, box)
            if sprite:
                sprites.draw(
                    screen.surface, sprite, (x + (pad + icon) / 2, box.centery), icon * 0.9
                )
            screen.text(text, (x + indent, box.centery), "strong", anchor="midleft")
            if is_stopped:  # while it runs, the pointer leads through
                screen.add_zone(Zone(box, tip=tip))
            x = box.right + pad // 2
    return room.y + height


def _clock(attempt: Attempt) -> tuple[str, str]:
    seconds = attempt.frames_played / FPS
    left = (goals.seconds_allowed(attempt.world) or math.inf) - seconds
    if not attempt.takes_inputs:
        return tr("The author's run"), "accent"
    text, color = f"{int(seconds) // 60}:{int(seconds) % 60:02}", "text"
    if left <= _HURRY and not attempt.is_waiting:  # there is no hurry to build
        text, color = tr("{seconds} s left", seconds=max(0, math.ceil(left))), "wrong"
    return (f"{tr('Practice')} · {text}", "orange") if attempt.is_practice else (text, color)


def clearest(box: Rect, room: Rect, sights: Sequence[Rect]) -> Rect:
    """`box`, moved within `room` as little as will let it hide the fewest `sights`."""
    steps = [n / _PLACES for n in range(_PLACES + 1)]
    places = [
        Rect((room.x + x * (room.w - box.w), room.y + y * (room.h - box.h)), box.size)
        for x, y in product(steps, steps)
    ]
    usual = (
        box.clamp(room) if box.h <= room.h else box.move(0, max(room.bottom - box.bottom, -box.y))
    )
    return min(
        [usual, *filter(room.contains, places)],
        key=lambda place: (len(place.collidelistall(sights)), math.dist(place.center, box.center)),
    )


def goal_width(screen: Screen, goal: str, style: str = "body") -> int:
    return screen.height(style) + screen.px(5) + screen.width(goal, style)


def draw_goal(screen: Screen, room: Rect, goal: str, is_met: bool, style: str = "body") -> int:
    """A star, and what it is for. Returns the y below it."""
    size = screen.height(style)
    centre = room.x + size // 2, room.y + size // 2
    sprites.draw(screen.surface, "star" if is_met else "star_empty", centre, size)
    indent = size + screen.px(5)
    return screen.paragraph(goal, (room.x + indent, room.y), room.w - indent, style)


def goals_height(screen: Screen, texts: Sequence[str], width: int, style: str = "body") -> int:
    return sum(
        screen.paragraph_height(t, width - goal_width(screen, "", style), style) for t in texts
    )


def draw_ghost(
    painter: Painter, attempt: Attempt, path: Sequence[tuple[int, int]], sprite: str
) -> None:
    """Where the best run was at this moment."""
    index, rest = divmod(attempt.scene.frame, GHOST_STEP)
    if index + 1 >= len(path):
        return
    here, there = CVector(*path[index]), CVector(*path[index + 1])
    if here == there or (there - here).length() > _TELEPORT:
        return
    hero = attempt.hero
    heading = (there - here).angle() if hero is None or hero.pose == "turns" else 0
    place = here.lerp(there, rest / GHOST_STEP) / attempt.path_scale
    size = hero.size if hero else 24 / attempt.path_scale
    painter.sprite(sprite_of(hero) if hero else sprite, place, size, heading, opacity=0.4)
