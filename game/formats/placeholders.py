"""In a slide's text, {speed} stands for that constant's value, which may be each student's own."""

import math
import re
from collections.abc import Callable

from game.formats.decks import Slide
from game.sandbox.world import World
from game.sim.scene import Scene
from game.sim.units import conversion, unit_text
from game.text.language import Text
from game.text.parsing import UserError

_PLACEHOLDER = re.compile(r"\{([\w.]+)\}")
_NUMBER = re.compile(r"(?<![\w.,{^])[-−]?(?P<digits>\d+(?:[.,]\d+)?)(?![.,]?\d)")
_COMMON_UNITS = ("m", "s", "kg", "N", "J", "px", "u", "frame", "frames", "°", "%", "m/s", "m/s²")


def respelled(text: str, scene: Scene, spell: Callable[[str], str]) -> str:
    """`spell` is given each placeholder's constant. Other words in braces stay as they are."""

    def replacement(found: re.Match[str]) -> str:
        try:
            name = scene.match_constant(found[1])
        except UserError:
            return found[0]
        return spell(name)

    return _PLACEHOLDER.sub(replacement, text)


def filled(slide: Slide, text: Text, scene: Scene) -> str:
    return respelled(str(text), scene, lambda name: value_text(slide, scene, name))


def value_text(slide: Slide, scene: Scene, name: str) -> str:
    constant = scene.find_constant(name)
    assert constant
    shown: str = constant.show(scene.constant_value(name), readout=slide.readout)
    return shown


def mended_question(slide: Slide) -> str | None:
    """With placeholders, if it spells out a number that varies. None if all is well."""
    if not slide.vary:
        return None
    scene = slide.setup.build()
    question = str(slide.question)
    for name in slide.vary:
        if span := _spelled_out(slide, scene, name, question):
            question = f"{question[: span[0]]}{{{name}}}{question[span[1] :]}"
    return None if question == str(slide.question) else question


def _spelled_out(slide: Slide, scene: Scene, name: str, text: str) -> tuple[int, int] | None:
    """Where the text has a number, with its unit if any, that can only mean this constant."""
    constant = scene.find_constant(name)
    assert constant
    has_placeholder = "\0" in respelled(text, scene, lambda other: "\0" * (other == name))
    scales = dict([conversion(constant.unit, slide.readout)[::-1], (constant.unit, 1.0)])
    units = [*scales, *_COMMON_UNITS, *(c.unit for c in scene.list_constants().values())]
    usual, (low, high) = abs(float(scene.constant_value(name))), slide.vary[name]
    likely = []
    for found in _NUMBER.finditer(text):
        unit, end = _unit_at(text, found.end(), units)
        if unit and unit not in scales:
            continue
        number = float(found["digits"].replace(",", ".")) / scales.get(unit, 1)
        is_usual = math.isclose(number, usual, rel_tol=1e-3)
        if has_placeholder:  # the teacher knows the way, so only a plain repeat is a slip
            is_meant = is_usual and bool(unit) and not _is_another(slide, scene, name, number)
        elif is_usual:
            is_meant = True
        else:
            is_in_range = low <= number <= high or low <= -number <= high
            could_be = is_in_range and unit in scales and bool(unit)
            is_meant = could_be and not _is_another(slide, scene, name, number)
        if is_meant:
            likely.append((not is_usual, not unit, found.start(), end))
    return min(likely)[2:] if likely else None


def _unit_at(text: str, start: int, units: list[str]) -> tuple[str, int]:
    """The longest of `units` that stands there, and where it ends."""
    spellings = {word: unit for unit in units if unit for word in (unit, unit_text(unit))}
    for word in sorted(spellings, key=len, reverse=True):
        if found := re.compile(rf"\s?{re.escape(word)}(?![\w/])").match(text, start):
            return spellings[word], found.end()
    return "", start


def _is_another(slide: Slide, scene: Scene, name: str, number: float) -> bool:
    """Whether a fixed constant in the same unit, or the world's finish line, has this value."""
    constants = scene.list_constants()
    values = [
        float(scene.constant_value(other))
        for other, constant in constants.items()
        if constant.is_number and other not in slide.vary
        if name in constants and constant.unit == constants[name].unit
    ]
    if isinstance(world := slide.setup.world, World):
        conditions = " ".join(measure.when for measure in world.measures)
        values += [float(digits) for digits in re.findall(r"\d+\.?\d*", conditions)]
    return any(math.isclose(abs(value), number, rel_tol=1e-3) for value in values)
