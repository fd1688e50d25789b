"""Bursts and confetti. Each is worked out from its age alone, so it rewinds with the rest."""

import math
import random
from functools import lru_cache

import pygame
from pygame import Rect

from game.gfx import shapes
from game.gfx.compat import RGB, Pixel
from game.gfx.screen import Screen
from game.gfx.theme import mix
from game.physics.vector import CVector

_WHITE = 255, 255, 255
_FESTIVE = ("gold", "pink", "green", "accent", "orange", "violet")
_dice = random.Random(0)
_LOTS = [(_dice.random(), _dice.random(), _dice.random()) for _each in range(80)]
# The golden angle spreads any number of sparks evenly.
_SPARKS = [CVector.fromAngle(n * 137.5, 0.6 + 1.2 * lot[0]) for n, lot in enumerate(_LOTS[:22])]
_STAR = [tuple(CVector.fromAngle(n * 45, 0.3 if n % 2 else 1)) for n in range(8)]
CONFETTI_FRAMES = 260


def draw_burst(
    screen: Screen, at: Pixel, radius: float, color: RGB, age: float, is_heavy: bool = False
) -> None:
    """`age` goes from 0 to 1. A heavy one has a ball of fire, which turns to smoke."""
    surface, centre, radius = screen.surface, CVector(*at), min(radius, screen.px(170))
    if radius < 1 or not shapes.is_near(surface, at, 2 * radius):
        return
    if screen.is_live and not screen.is_lively:  # reduced motion: no flash, and nothing flies
        shapes.circle(surface, color, at, radius / 2, screen.stroke(2 * (1 - age)))
        return
    hot = mix(color, _WHITE, 0.7) if screen.theme == "dark" else color
    if age < 0.3 and screen.theme == "dark":
        glow = _glow(color, round(radius / 8) * 8 + 8, round(1 - age / 0.3, 1))
        surface.blit(glow, glow.get_rect(center=at), special_flags=pygame.BLEND_RGB_ADD)
    if age < 0.17:
        shapes.circle(surface, hot, at, radius * (0.3 + age * 6), screen.stroke(4 - age * 22))
    for n, way in enumerate(_SPARKS[:9] if is_heavy else ()):
        heat = round(min(1, age * (2.6 - n * 0.17)), 1)  # the middle stays hot the longest
        shade = mix(mix(hot, color, min(1, heat * 2.5)), screen.colors["edge"], heat**4)
        puff = centre + way * (radius * (0.55 - n * 0.05) * _spread(age)) - (0, radius * age / 2)
        shapes.disc(surface, shade, puff, round(radius * 0.3 * (1 - age * age)))
    for n, way in enumerate(_SPARKS):
        if (life := age * (1 + n % 3 * 0.3)) >= 1:
            continue
        head = _spark(at, way, radius, life)
        if n % 3:
            tail = _spark(at, way, radius, max(0, life - 0.12))
            shapes.polyline(surface, color, (tail, head), screen.stroke(2.2 * (1 - life)))
        else:
            _twinkle(surface, hot, head, radius * 0.17 * (1 - life))


def draw_fireworks(screen: Screen, area: Rect, frame: int) -> None:
    """Not for over a world, where one would be taken for something blowing up."""
    for n, (across, up, _spin) in enumerate(_LOTS[:7]):
        if 0 <= (age := (frame - n * 24) / 48) < 1:
            at = area.x + area.w * (n % 2 * 0.68 + 0.06 + across * 0.2), area.h * (0.15 + up * 0.4)
            draw_burst(screen, at, screen.px(80), screen.colors[_FESTIVE[n % 6]], age)


def draw_confetti(screen: Screen, area: Rect, frame: int) -> None:
    """Thrown in from the two lower corners."""
    size = screen.px(7)
    flown = 1 - math.exp(-frame / 16)  # the air soon stops it, and then it sinks
    for n, (across, up, spin) in enumerate(_LOTS):
        x = area.w * across * 0.55 * flown + 2 * size * math.sin(frame / 13 + n)
        y = area.h * (1 - (0.35 + up * 0.8) * flown + frame * (1.15 + spin / 2) / CONFETTI_FRAMES)
        x, y = area.left + x if n % 2 else area.right - x, area.y + y
        turn, flutter = n + frame * (0.04 + spin / 11), 0.6 * math.sin(frame / 5 + n)
        dx, dy = size * math.cos(turn), size * math.sin(turn)
        sides = (1, flutter), (1, -flutter), (-1, -flutter), (-1, flutter)
        corners = [(x + dx * a - dy * b, y + dy * a + dx * b) for a, b in sides]
        pygame.draw.polygon(screen.surface, screen.colors[_FESTIVE[n // 2 % 6]], corners)


def _spread(age: float) -> float:
    """Quick at first, then slower."""
    return 1 - (1 - age) ** 3


def _spark(at: Pixel, way: CVector, radius: float, life: float) -> Pixel:
    flown = radius * _spread(life)
    return at[0] + way.x * flown, at[1] + way.y * flown + radius * 0.5 * life * life


def _twinkle(surface: pygame.Surface, color: RGB, at: Pixel, size: float) -> None:
    pygame.draw.polygon(surface, color, [(at[0] + x * size, at[1] + y * size) for x, y in _STAR])


@lru_cache(maxsize=16)
def _glow(color: RGB, radius: int, strength: float) -> pygame.Surface:
    small = pygame.Surface((32, 32))
    for ring in range(15, 0, -1):
        share = min(1, 1.4 * strength * (1 - ring / 16) ** 2)
        pygame.draw.circle(small, mix((0, 0, 0), color, share), (16, 16), ring)
    smooth = pygame.transform.smoothscale(small, (3 * radius // 2, 3 * radius // 2))
    return pygame.transform.scale(smooth, (3 * radius, 3 * radius))  # rougher, and much quicker
