"""A formula from the board. One expression is both worked out and shown, so they cannot differ."""

import ast
import math
from functools import cache
from numbers import Real
from typing import Any

from game.text.language import uses_decimal_comma
from game.text.numbers import format_number

# Angles are in degrees, as on the board.
_MATHS: dict[str, Any] = {
    "sqrt": math.sqrt,
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "tan": lambda degrees: math.tan(math.radians(degrees)),
    "atan2": lambda y, x: math.degrees(math.atan2(y, x)),
    "tanh": math.tanh,
    "atanh": math.atanh,
    "acosh": math.acosh,
    "exp": math.exp,
    "ln": math.log,
    "abs": abs,
    "min": min,
    "max": max,
    "pi": math.pi,
}
_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # how tightly each binds
_OPERATORS: dict[type, tuple[str, int]] = {
    ast.Add: (" + ", _SUM),
    ast.Sub: (" − ", _SUM),
    ast.Mult: (" · ", _PRODUCT),
    ast.Div: (" / ", _PRODUCT),
}


class Formula:
    """A Python expression whose names are attributes of a scene: "speed**2 / (2 * gravity)"."""

    def __init__(self, expression: str) -> None:
        self.expression = expression
        self._tree = ast.parse(expression.replace("^", "**"), "<formula>", "eval")
        self._code = compile(self._tree, "<formula>", "eval")
        used = {node.id for node in ast.walk(self._tree) if isinstance(node, ast.Name)}
        self.names = used - _MATHS.keys()

    def value(self, scene: object) -> float | None:
        """None where the board has no answer either, as for a division by zero."""
        values = {name: getattr(scene, name) for name in self.names}
        if None in values.values():
            return None
        try:
            result = eval(self._code, _MATHS, values)
        except (ArithmeticError, ValueError):
            return None
        return float(result) if isinstance(result, Real) and math.isfinite(result) else None

    def text(self, scene: object) -> str:
        """As on the board, with the numbers put in: 500² / (2 · 800)."""
        return _write(self._tree.body, scene, _SUM)


_formula = cache(Formula)


def _write(node: ast.expr, scene: object, needed: int) -> str:
    text, binding = _term(node, scene)
    return text if binding >= needed else f"({text})"


def _term(node: ast.expr, scene: object) -> tuple[str, int]:
    match node:
        case ast.Name("pi"):
            return "π", _ATOM
        case ast.Name(name):
            return _number(getattr(scene, name))
        case ast.Constant(float(number) | int(number)):
            return ("½", _ATOM) if number == 0.5 else _number(number)
        case ast.IfExp(test, body, otherwise):  # only the case that applies is shown
            return _term(body if _formula(ast.unparse(test)).value(scene) else otherwise, scene)
        case ast.UnaryOp(ast.USub(), operand):
            return "−" + _write(operand, scene, _POWER), _SUM
        case ast.BinOp(base, ast.Pow(), exponent):
            power = "^" + _write(exponent, scene, _ATOM)
            return _write(base, scene, _ATOM) + {"^2": "²", "^3": "³"}.get(power, power), _POWER
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            sign, binding = _OPERATORS[type(operator)]
            return _write(left, scene, binding) + sign + _write(right, scene, binding + 1), binding
        case ast.Call(ast.Name("sqrt"), [inner]):
            return "√" + _write(inner, scene, _ATOM), _POWER
        case ast.Call(ast.Name("abs"), [inner]):
            return f"|{_write(inner, scene, _SUM)}|", _ATOM
        case ast.Call(ast.Name("sin" | "cos" | "tan" as name), [inner]):
            angle, binding = _term(inner, scene)
            return (f"{name}\u00a0{angle}°" if binding == _ATOM else f"{name}({angle}°)"), _POWER
        case ast.Call(ast.Name(name), arguments):
            separator = "; " if uses_decimal_comma() else ", "
            return f"{name}({separator.join(_write(a, scene, _SUM) for a in arguments)})", _ATOM
    return ast.unparse(node), _SUM


def _number(value: float | None) -> tuple[str, int]:
    text = "?" if value is None else format_number(value)
    return text, _SUM if text.startswith("−") else _ATOM
