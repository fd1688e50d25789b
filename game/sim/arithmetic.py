"""Turning a parsed expression into a function, node by node. No text is ever run as code."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

Worker = Callable[[Any], Any]  # takes whatever gives the names their values

# Angles are in degrees, as on the board.
FUNCTIONS: dict[str, Callable[..., Any]] = {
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
    "step": lambda number: float(number > 0),
    "min": min,
    "max": max,
}


def _power(base: Any, exponent: Any) -> Any:
    # With whole numbers Python would spend minutes on 9**9**9. With floats it overflows at once.
    is_huge = isinstance(exponent, int) and abs(exponent) > 64
    result = base ** (float(exponent) if is_huge else exponent)
    if isinstance(result, complex):
        raise ValueError
    return result


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
}


def arithmetic(node: ast.expr, part: Callable[[ast.expr], Worker]) -> Worker | None:
    """The function for a number or an operator, or None for any other node.

    `part` makes the functions for what the operator works on.
    """
    match node:
        case ast.Constant(constant):
            return lambda scope: constant
        case ast.Name("pi"):
            return lambda scope: math.pi
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            apply, only = _OPERATORS[type(sign)], part(operand)
            return lambda scope: apply(only(scope))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            apply, first, second = _OPERATORS[type(sign)], part(left), part(right)
            return lambda scope: apply(first(scope), second(scope))
    return None
