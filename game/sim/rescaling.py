"""Rewriting an expression so that it says the same after what it reads has changed units.

At 40 px to the metre, with y turned over, `ball.y > 300` becomes `ball.y < 1.5`.
"""

import ast
import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from game.sim.arithmetic import FUNCTIONS
from game.sim.expressions import condition, expression, literal
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

_SIGNS = {ast.Eq: "=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_TURNED_OVER = str.maketrans("<>", "><")


class Scale(NamedTuple):
    """old = factor · new + offset"""

    factor: float
    offset: float = 0

    def new(self, old: float) -> float:
        if math.isclose(old, self.offset, rel_tol=1e-10):
            return 0.0
        return _short((old - self.offset) / self.factor)

    def backward(self) -> "Scale":
        return Scale(1 / self.factor, -self.offset / self.factor)


SAME = Scale(1)


class _Term(NamedTuple):
    """A part of the new expression, and how the old part's value follows from it."""

    node: ast.expr
    scale: Scale = SAME
    number: float | None = None  # its value, if it reads nothing


class Rescaler:
    def __init__(self, scale_of_name: Callable[[str], Scale], length: Scale, force: Scale) -> None:
        self._scale_of_name, self._length, self._force = scale_of_name, length, force

    def expression(self, text: str, wanted: Scale | None = None) -> tuple[str, Scale]:
        """The new text, and the scale of its value: the one `wanted`, or else the plainest."""
        tree = expression(text).tree
        try:
            term = self._term(tree)
            if wanted is None:
                wanted = term.scale if isinstance(tree, ast.Name) else _from_zero(term).scale
            return _written(_at(term, wanted)), wanted
        except (ArithmeticError, ValueError):
            raise _refusal(text) from None

    def condition(self, text: str) -> str:
        try:
            return text and _written(self._test(condition(text).tree))
        except (ArithmeticError, ValueError):
            raise _refusal(text) from None

    def _test(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.UnaryOp(ast.Not(), inner):
                return ast.UnaryOp(ast.Not(), self._test(inner))
            case ast.BoolOp(joiner, parts):
                return ast.BoolOp(joiner, [self._test(part) for part in parts])
            case ast.Compare(first, signs, others):
                sides = zip(signs, pairwise([first, *others]), strict=True)
                tests: list[ast.expr] = [ast.Name(self._compared(s, *pair)) for s, pair in sides]
                return tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), tests)
            case ast.Call(ast.Name("key")):
                return node
            case ast.Call(ast.Name("peak" | "trough" as turn), [inner]):
                term = self._term(inner)
                if term.scale.factor < 0:
                    turn = "peak" if turn == "trough" else "trough"
                return ast.Call(ast.Name(turn), [term.node], [])
        raise ValueError

    def _compared(self, sign: ast.cmpop, first: ast.expr, second: ast.expr) -> str:
        if isinstance(sign, ast.In):
            return f"{_written(first)} touches {_written(second)}"
        left, right = self._term(first), self._term(second)
        scale = left.scale if left.number is None else right.scale
        word = _SIGNS[type(sign)].translate(_TURNED_OVER if scale.factor < 0 else {})
        return f"{_written(_at(left, scale))} {word} {_written(_at(right, scale))}"

    def _term(self, node: ast.expr) -> _Term:
        match node:
            case ast.Name("pi"):
                return _Term(node, number=math.pi)
            case ast.Name() | ast.Constant() if (number := literal(node)) is not None:
                return _Term(_numeral(number), number=number)
            case ast.Name(name):
                return _Term(node, self._scale_of_name(name))
            case ast.UnaryOp(sign, inner):
                term = self._term(inner)
                if isinstance(sign, ast.UAdd):
                    return term
                scale = Scale(term.scale.factor, -term.scale.offset)
                return _Term(_negated(term.node), scale, term.number and -term.number)
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                return _sum(self._term(left), sign, self._term(right))
            case ast.BinOp(left, ast.Pow(), right):
                return _power(self._term(left), self._term(right))
            case ast.BinOp(left, sign, right):
                return _product(self._term(left), sign, self._term(right))
            case ast.Call(ast.Name("count")):
                return _Term(node)
            case ast.Call(ast.Name("distance")):
                return _Term(node, self._length)
            case ast.Call(ast.Name("normal" | "friction")):
                return _Term(node, self._force)
            case ast.Call(ast.Name(name), arguments) if name in FUNCTIONS:
                return _call(name, [self._term(argument) for argument in arguments])
        raise ValueError


def _sum(left: _Term, sign: ast.Add | ast.Sub, right: _Term) -> _Term:
    way = 1 if isinstance(sign, ast.Add) else -1
    if left.number is not None and right.number is not None:
        return _Term(ast.BinOp(left.node, sign, right.node), SAME, left.number + way * right.number)
    # A plain number only moves the offset. It comes back wherever the term is used.
    if right.number is not None:
        return _Term(left.node, Scale(left.scale.factor, left.scale.offset + way * right.number))
    factor, offset = way * right.scale.factor, way * right.scale.offset
    if left.number is not None:
        return _Term(right.node, Scale(factor, left.number + offset))
    ratio = factor / left.scale.factor
    node = ast.BinOp(left.node, ast.Add() if ratio > 0 else ast.Sub(), _times(abs(ratio), right))
    return _Term(node, Scale(left.scale.factor, left.scale.offset + offset))


def _product(left: _Term, sign: ast.operator, right: _Term) -> _Term:
    left, right = _from_zero(left), _from_zero(right)
    way = -1 if isinstance(sign, ast.Div) else 1
    node = ast.BinOp(left.node, sign, right.node)
    if left.number is not None and right.number is not None:
        return _Term(node, number=left.number * right.number**way)
    return _Term(node, Scale(left.scale.factor * right.scale.factor**way))


def _power(base: _Term, exponent: _Term) -> _Term:
    if exponent.number is None:
        return _Term(ast.BinOp(_at(base, SAME), ast.Pow(), _at(exponent, SAME)))
    base = _from_zero(base) if exponent.number.is_integer() else _upright(base)
    node = ast.BinOp(base.node, ast.Pow(), exponent.node)
    number = None if base.number is None else math.pow(base.number, exponent.number)
    return _Term(node, Scale(math.pow(base.scale.factor, exponent.number)), number)


def _call(name: str, terms: list[_Term]) -> _Term:
    def call(inner: Scale) -> ast.expr:
        return ast.Call(ast.Name(name), [_at(term, inner) for term in terms], [])

    first = next((term for term in terms if term.number is None), None)
    if first is None:
        return _Term(call(SAME), number=float(FUNCTIONS[name](*(term.number for term in terms))))
    size = Scale(abs(first.scale.factor))
    match name:
        case "abs":
            return _Term(call(_from_zero(first).scale), size)
        case "min" | "max":
            return _Term(call(size), size)
        case "sqrt":
            return _Term(call(size), Scale(math.sqrt(size.factor)))
        case "atan2":
            return _Term(call(size))
    return _Term(call(SAME))


def _from_zero(term: _Term) -> _Term:
    """With no offset, so that it can be multiplied."""
    return _upright(term) if _short(term.scale.offset) else term


def _upright(term: _Term) -> _Term:
    """With no offset, and with the sign that it had."""
    scale = Scale(abs(term.scale.factor))
    return _Term(_at(term, scale), scale, term.number)


def _at(term: _Term, scale: Scale) -> ast.expr:
    """The term, written so that its value has this scale."""
    if term.scale == scale:
        return term.node
    if term.number is not None:
        return _numeral(scale.new(term.number))
    ratio, shift = term.scale.factor / scale.factor, scale.new(term.scale.offset)
    node = _times(abs(ratio), term)
    if ratio < 0:
        return ast.BinOp(_numeral(shift), ast.Sub(), node) if shift else _negated(node)
    sign = ast.Add() if shift > 0 else ast.Sub()
    return ast.BinOp(node, sign, _numeral(abs(shift))) if shift else node


def _times(factor: float, term: _Term) -> ast.expr:
    if _short(factor) == 1:
        return term.node
    if factor < 1:
        return ast.BinOp(term.node, ast.Div(), _numeral(1 / factor))
    return ast.BinOp(_numeral(factor), ast.Mult(), term.node)


def _negated(node: ast.expr) -> ast.expr:
    return node.operand if isinstance(node, ast.UnaryOp) else ast.UnaryOp(ast.USub(), node)


def _numeral(number: float) -> ast.expr:
    if not math.isfinite(number):
        raise ValueError
    digits = ast.Name(f"{abs(number):.12g}")
    return _negated(digits) if number < 0 else digits


def _short(number: float) -> float:
    """Without the noise of a division, so that converting back gives the number that was typed."""
    long, short = float(f"{number:.12g}"), float(f"{number:.8g}")
    return (short if math.isclose(long, short, rel_tol=1e-10) else long) + 0


def _written(node: ast.expr) -> str:
    return ast.unparse(node).replace(" ** ", "^")


def _refusal(text: str) -> UserError:
    return UserError(tr("{text} cannot be converted. Remove it first.", text=quoted(text)))
