"""A scene's units and axes, and readouts converted to other units."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from game.physics.clock import FPS
from game.text.language import _, current_language, translate
from game.text.numbers import NOISE, format_number

UNITS_PER_METRE = 40
WORLD_WIDTH, WORLD_HEIGHT = 640, 360  # what is in view of a world in pixels
# The ways to read numbers out: the scene's own units, per second, and SI.
READOUTS = ("scene", "second", "si")
_WORDS = [_("px"), _("u"), _("m"), _("s"), _("frame"), _("frames"), _("rad"), _("kg"), _("N")]
_WORDS += [_("J"), _("min"), _("km")]
_WORD = re.compile(r"[A-Za-z]+")
_GAME_SIZED = re.compile(r"\b(px|u|frames?)\b|°")  # nothing is really tiny in these
_FACTOR = re.compile(r"(?P<word>[A-Za-z]+)(?P<squared>²?)")


@dataclass(frozen=True)
class Units:
    length: str
    time: str
    y_up: bool
    has_z: bool = False  # then z is up, and the view can be turned
    speedup: float = field(default=1, compare=False)  # a frame lasts so many sixtieths of a second

    @property
    def speed(self) -> str:
        return f"{self.length}/{self.time}"

    @property
    def acceleration(self) -> str:
        return f"{self.speed}²"

    def of(self, part: str) -> str:
        """The unit of one part of a motion, such as x, vy or heading."""
        if part in ("x", "y", "z"):
            return self.length
        if part in ("ax", "ay", "az"):
            return self.acceleration
        return {"heading": "°", "spin": f"rad/{self.time}"}.get(part, self.speed)

    @property
    def frames_per_time_unit(self) -> float:
        return FPS / self.speedup if self.time == "s" else 1


PIXELS = Units("px", "frame", y_up=False)
METRES = Units("m", "s", y_up=True)
GAME_UNITS = Units("u", "s", y_up=True)
GAME_UNITS_3D = Units("u", "s", y_up=True, has_z=True)


@cache
def conversion(unit: str, readout: str) -> tuple[float, str]:
    """The factor and the new unit for reading out `unit`; unknown words are left as they are."""
    swaps: dict[str, tuple[float, str]] = {}
    if readout != "scene":
        swaps |= dict.fromkeys(("frame", "frames"), (1 / FPS, "s"))
    if readout == "si":
        swaps |= dict.fromkeys(("px", "u"), (1 / UNITS_PER_METRE, "m"))
    factor, slash = 1.0, unit.find("/")
    for part in _FACTOR.finditer(unit):
        power = (2 if part["squared"] else 1) * (-1 if 0 <= slash < part.start() else 1)
        factor *= swaps.get(part["word"], (1.0, ""))[0] ** power
    return factor, _WORD.sub(lambda word: swaps.get(word[0], (1, word[0]))[1], unit)


def unit_text(unit: str) -> str:
    return _unit_text(unit, current_language())


@lru_cache(maxsize=200)
def _unit_text(unit: str, _language: str) -> str:
    # 2 s⁻¹ reads better than 2 1/s.
    unit = re.sub(r"^1/([A-Za-z]+)(²?)$", lambda found: f"{found[1]}⁻{found[2] or '¹'}", unit)
    return _WORD.sub(lambda word: translate(word[0]) if word[0] in _WORDS else word[0], unit)


def with_unit(number: str, unit: str) -> str:
    gap = "" if not unit or unit.startswith("°") else "\u00a0"
    return number + gap + unit_text(unit)


def format_quantity(value: float, unit: str, readout: str = "scene", digits: int = 6) -> str:
    if abs(value) < NOISE and _GAME_SIZED.search(unit):
        value = 0
    factor, unit = conversion(unit, readout)
    return with_unit(format_number(value * factor, digits), unit)
