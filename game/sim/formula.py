"""A formula from the board. One expression is both worked out and shown, so they cannot differ."""

import ast
import copy
import math
import operator
from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

from game.sim.arithmetic import FUNCTIONS, Worker, arithmetic
from game.sim.expressions import Scope, expression, literal
from game.text.language import _, uses_decimal_comma
from game.text.numbers import format_number
from game.text.parsing import quoted
from game.text.phrases import tr

_SUM, _PRODUCT, _POWER, _ATOM = range(4)  # how tightly each binds
_OPERATORS: dict[type, tuple[str, int]] = {
    ast.Add: (" + ", _SUM),
    ast.Sub: (" − ", _SUM),
    ast.Mult: (" · ", _PRODUCT),
    ast.Div: (" / ", _PRODUCT),
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_TRIGONOMETRY = {"sin": _("sin"), "cos": _("cos"), "tan": _("tan")}  # boards differ by country
_Read = Callable[[ast.expr], Any]  # the value of a part of a formula


class Formula:
    """A Python expression whose names are attributes of a scene: "speed**2 / (2 * gravity)"."""

    def __init__(self, expression: str) -> None:
        self.expression = expression
        self._tree = ast.parse(expression.replace("^", "**"), "<formula>", "eval").body
        self._work = _python(self._tree)
        self.names = _names(self._tree)

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.expression,)

    def value(self, scene: object) -> float | None:
        """None where the board has no answer either, as for a division by zero."""
        return _value(self._work, self.names, scene)

    def text(self, scene: object) -> str:
        """As on the board, with the numbers put in: 500² / (2 · 800)."""

        def read(part: ast.expr) -> Any:
            return _value(_python(part), _names(part), scene)

        return _write(self._tree, read, _SUM)


class WorldFormula(Formula):
    """The same in the language of worlds. `scope_of(scene)` says what its names mean."""

    def __init__(self, text: str, scope_of: Callable[[Any], Scope]) -> None:
        self.expression = text
        self._parsed, self._scope_of = expression(text), scope_of
        self.names = self._parsed.names

    def __reduce__(self) -> tuple[Any, ...]:
        return WorldFormula, (self.expression, self._scope_of)

    def value(self, scene: object) -> float | None:
        return self._parsed.value(self._scope_of(scene))

    def text(self, scene: object) -> str:
        scope = self._scope_of(scene)

        def read(part: ast.expr) -> float | None:
            return expression(ast.unparse(part)).value(scope)

        return _write(_AsNames().visit(copy.deepcopy(self._parsed.tree)), read, _SUM)


class _AsNames(ast.NodeTransformer):
    """`count(gem)` and `distance(a, b)` are shown as their values, as a name is."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_worked = ast.unparse(node.func) in FUNCTIONS
        return self.generic_visit(node) if is_worked else ast.Name(ast.unparse(node))


def _names(tree: ast.expr) -> set[str]:
    """A scene's constant may be called `step`, as a function is."""
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and n not in called} - {"pi"}


def _value(work: Worker, names: set[str], scene: object) -> float | None:
    values = {name: getattr(scene, name) for name in names}
    if any(value is None for value in values.values()):
        return None
    try:
        result = work(values)
        return float(result) if isinstance(result, Real) and math.isfinite(result) else None
    except (ArithmeticError, ValueError):
        return None


def _python(node: ast.expr) -> Worker:
    """A scene is a program, so its formulas may also choose, and read its objects."""
    if work := arithmetic(node, _python):
        return work
    match node:
        case ast.Name(name):
            return operator.itemgetter(name)
        case ast.IfExp(test, body, otherwise):
            holds, first, second = map(_python, (test, body, otherwise))
            return lambda values: first(values) if holds(values) else second(values)
        case ast.BoolOp(joiner, operands):
            return partial(_first_that_is, isinstance(joiner, ast.Or), [*map(_python, operands)])
        case ast.Compare(left, signs, others) if all(type(sign) in _COMPARISONS for sign in signs):
            tests = [_COMPARISONS[type(sign)] for sign in signs]
            return partial(_compare, tests, [*map(_python, (left, *others))])
        case ast.Attribute(owner, name):
            read_owner = _python(owner)
            return lambda values: getattr(read_owner(values), name)
        case ast.Call(ast.Attribute() as getter, [], []):
            read_getter = _python(getter)
            return lambda values: read_getter(values)()
        case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
            parts = [_python(argument) for argument in arguments]
            return lambda values: FUNCTIONS[name](*[part(values) for part in parts])
    message = _("A formula cannot hold {text}. Keep that in an attribute, and use its name.")
    raise SyntaxError(tr(message, text=quoted(ast.unparse(node))))


def _first_that_is(wanted: bool, parts: list[Worker], values: object) -> Any:
    for part in parts:
        if bool(result := part(values)) == wanted:
            break
    return result


def _compare(tests: list[Callable[[Any, Any], Any]], sides: list[Worker], values: object) -> bool:
    return all(test(sides[n](values), sides[n + 1](values)) for n, test in enumerate(tests))


def _write(node: ast.expr, read: _Read, needed: int) -> str:
    text, binding = _term(node, read)
    return text if binding >= needed else f"({text})"


def _term(node: ast.expr, read: _Read) -> tuple[str, int]:
    match node:
        case ast.Name("pi"):
            return "π", _ATOM
        case ast.Name() | ast.Constant() if literal(node) == 0.5:
            return "½", _ATOM
        case ast.Name() | ast.Constant(float() | int()):
            return _number(read(node))
        case ast.IfExp(test, body, otherwise):  # only the case that applies is shown
            return _term(body if read(test) else otherwise, read)
        case ast.UnaryOp(ast.USub(), operand):
            return "−" + _write(operand, read, _POWER), _SUM
        case ast.BinOp(base, ast.Pow(), exponent):
            power = "^" + _write(exponent, read, _ATOM)
            return _write(base, read, _ATOM) + {"^2": "²", "^3": "³"}.get(power, power), _POWER
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            sign, binding = _OPERATORS[type(op)]
            return _write(left, read, binding) + sign + _write(right, read, binding + 1), binding
        case ast.Call(ast.Name("sqrt"), [inner]):
            return "√" + _write(inner, read, _ATOM), _POWER
        case ast.Call(ast.Name("abs"), [inner]):
            return f"|{_write(inner, read, _SUM)}|", _ATOM
        case ast.Call(ast.Name("sin" | "cos" | "tan" as name), [inner]):
            angle, binding = _term(inner, read)
            name = tr(_TRIGONOMETRY[name])
            return (f"{name}\u00a0{angle}°" if binding == _ATOM else f"{name}({angle}°)"), _POWER
        case ast.Call(ast.Name(name), arguments):
            separator = "; " if uses_decimal_comma() else ", "
            return f"{name}({separator.join(_write(a, read, _SUM) for a in arguments)})", _ATOM
    return ast.unparse(node), _SUM


def _number(value: float | None) -> tuple[str, int]:
    text = "?" if value is None else format_number(value)
    return text, _SUM if text.startswith("−") else _ATOM
