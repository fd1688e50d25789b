"""The unit of an expression, worked out from the units of what it reads."""

import ast
import re
from collections.abc import Callable

from game.sim.expressions import Expression, literal

Powers = dict[str, float]  # m/s² is {"m": 1, "s": -2}

_NAMED: dict[str, Powers] = {
    "N": {"kg": 1, "m": 1, "s": -2},
    "J": {"kg": 1, "m": 2, "s": -2},
    "N/m": {"kg": 1, "s": -2},
    "frames": {"frame": 1},
}
_FACTOR = re.compile(r"([^\W\d²³]+|°)([²³]?)")


def unit_of(expression: Expression, unit_of_name: Callable[[str], str], length: str) -> str:
    """An empty text if it has none, or if that cannot be told, as for metres plus seconds."""

    def powers(node: ast.expr) -> Powers:
        match node:
            case ast.Name(name) if name in expression.names:
                return powers_of(unit_of_name(name))
            case ast.UnaryOp(_, inner):
                return powers(inner)
            case ast.BinOp(left, ast.Mult() | ast.Div() as sign, right):
                return _product(powers(left), powers(right), -1 if isinstance(sign, ast.Div) else 1)
            case ast.BinOp(base, ast.Pow(), exponent):
                return _product({}, inside, _number(exponent)) if (inside := powers(base)) else {}
            case ast.BinOp(left, _, right):
                return _shared([powers(left), powers(right)])
            case ast.Call(ast.Name("abs" | "min" | "max"), arguments):
                return _shared([powers(argument) for argument in arguments])
            case ast.Call(ast.Name("sqrt"), [inner]):
                return _product({}, powers(inner), 0.5)
            case ast.Call(ast.Name("distance")):
                return {length: 1}
            case ast.Call(ast.Name("normal" | "friction")):
                return powers_of("N" if length == "m" else "px/frame²")
            case ast.Call(ast.Name("atan2")):
                return {"°": 1}
        return {}

    if expression.text in expression.names:
        return unit_of_name(expression.text)
    try:
        return _written(powers(expression.tree))
    except ValueError:
        return ""


def _number(node: ast.expr) -> float:
    match node:
        case ast.UnaryOp(ast.USub(), inner):
            return -_number(inner)
        case ast.BinOp(top, ast.Div(), bottom) if _number(bottom):
            return _number(top) / _number(bottom)
    if (number := literal(node)) is None:
        raise ValueError
    return number


def _shared(terms: list[Powers]) -> Powers:
    """A bare number takes the unit of what it is added to."""
    known = [term for term in terms if term]
    if any(term != known[0] for term in known):
        raise ValueError
    return known[0] if known else {}


def _product(first: Powers, second: Powers, times: float) -> Powers:
    total = {word: first.get(word, 0) + times * second.get(word, 0) for word in first | second}
    return {word: power for word, power in total.items() if power}


def powers_of(unit: str) -> Powers:
    powers: Powers = {}
    for factor in _FACTOR.finditer(unit):
        power = {"": 1, "²": 2, "³": 3}[factor[2]] * (-1 if "/" in unit[: factor.start()] else 1)
        powers = _product(powers, _NAMED.get(factor[1], {factor[1]: 1}), power)
    return powers


def _written(powers: Powers) -> str:
    if named := next((name for name, known in _NAMED.items() if known == powers), ""):
        return named
    if any(abs(power) not in (1, 2) for power in powers.values()):
        return ""
    words = {word: f"{word}²" if abs(powers[word]) == 2 else word for word in sorted(powers)}
    above = "·".join(text for word, text in words.items() if powers[word] > 0)
    below = "·".join(text for word, text in words.items() if powers[word] < 0)
    if not below:
        return above
    if "·" in below:
        below = f"({below})"
    return f"{above or 1}/{below}"
