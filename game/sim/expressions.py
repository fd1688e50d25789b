"""The language of a world's measures and conditions: `ball.x`, `count(gem) = 0`, `a touches b`.

An expression is checked as it is made, and raises a UserError that says what is wrong.
What its names mean is up to a Scope.
"""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Protocol

from game.sim.arithmetic import FUNCTIONS, Worker, arithmetic
from game.sim.inputs import key_named
from game.text.language import _
from game.text.parsing import UserError, match_name, quoted, two_readings
from game.text.phrases import tr

LONGEST = 200  # characters

# For each comparison of a condition: its left side minus its right, or None if it has no value.
# `a touches b` is 1 or −1.
Gaps = tuple[float | None, ...]
_Test = Callable[[Gaps, Gaps], bool]

_SIGNS = {"=": "==", "^": "**", "²": "**2.0", "³": "**3.0", "≤": "<=", "≥": ">=", ";": ","}
_SIGNS |= dict.fromkeys("−–", "-") | dict.fromkeys("·×⋅", "*") | {"÷": "/"}
_SIGNS |= {sign: sign for sign in ("**", "==", "<=", ">=", *"+-*/<>(),")}
_JOINERS = {"and": "and", "or": "or", "touches": "in"}
_LETTER = r"[^\s!-/:-@\[-^`{-~²³≤≥−–·×⋅÷]"  # of any alphabet, with its accents; a digit; or _
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?")
_TOKEN = re.compile(
    rf"(?P<word>{_NUMBER.pattern}(?!{_LETTER}|\.)|{_LETTER}+(?:\.{_LETTER}+)*)|\*\*|[<>=]=|\S"
)
_DECIMAL_COMMA = re.compile(r"(?<![\w.])[0-9]+,[0-9]+")
_CALLS = {name: f"{name}(ball.x)" for name in FUNCTIONS} | {
    "atan2": "atan2(ball.y, ball.x)",
    "min": "min(ball.x, 5)",
    "max": "max(ball.x, 5)",
    "count": "count(gem)",
    "distance": "distance(dragon, master)",
    "normal": "normal(block, ground)",
    "friction": "friction(block, ground)",
}
_TESTS = {"peak": "peak(ball.y)", "trough": "trough(ball.y)", "key": "key(D)"}
_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


class Scope(Protocol):
    """What names mean. None is a value that there is not, as of a body that has gone."""

    def read(self, name: str) -> float | None: ...
    def count(self, tag: str) -> float: ...
    def distance(self, first: str, second: str) -> float | None: ...
    def touches(self, first: str, second: str) -> bool: ...
    def contact_force(self, first: str, second: str, is_friction: bool) -> float: ...
    def is_down(self, key: str) -> bool: ...
    def rate_of(self, value: Callable[[], float | None]) -> float | None: ...
    def velocity_of(self, place: str) -> float | None: ...


class Mention(NamedTuple):
    name: str  # `time` or `ball.x`; or a body, wall or tag
    asked_by: str  # read, touches, or the function that is given it: count, normal, key …
    span: tuple[int, int] = (0, 0)  # in the text


class _Parsed:
    """Never changed, so it is copied and pickled as its text."""

    example: str

    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFC", text).strip()
        if len(self.text) > LONGEST:
            message = _("{text} is longer than the limit of {limit} characters.")
            raise UserError(tr(message, text=quoted(text), limit=LONGEST))
        self.mentions: list[Mention] = []
        self._spans: dict[ast.expr, tuple[int, int]] = {}
        self.tree = self._parse()

    @property
    def names(self) -> set[str]:
        """The values that it reads."""
        return {mention.name for mention in self.mentions if mention.asked_by == "read"}

    def respelled(self, spelling: Callable[[Mention], str]) -> str:
        """Its text, with each name as `spelling` gives it."""
        text = self.text
        for mention in sorted(set(self.mentions), key=lambda mention: mention.span, reverse=True):
            text = text[: mention.span[0]] + spelling(mention) + text[mention.span[1] :]
        return text

    def _parse(self) -> ast.expr:
        """Python's parser sees only our signs, and a stand-in for each word: `class` is a name."""
        tokens = list(_TOKEN.finditer(self.text))
        source: list[str] = []
        for index, token in enumerate(tokens):
            word = token[0].lower()
            follows_a_value = index and source[-1].startswith(("_", ")", "**2", "**3"))
            ahead = tokens[index + 1][0].lower() if index + 1 < len(tokens) else ")"
            if not token["word"]:
                source.append(_SIGNS.get(word, "?"))
            elif follows_a_value and word in _JOINERS:
                source.append(_JOINERS[word])
            elif word == "not" and ahead not in (")", ",", "touches") and source[-1:] != ["in"]:
                source.append("not")
            else:
                source.append(f"_{index}")
        try:
            tree = ast.parse(" ".join(source), mode="eval").body
        except SyntaxError:
            raise self._unreadable() from None
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                token = tokens[int(node.id[1:])]
                node.id, self._spans[node] = "pi" if token[0] == "π" else token[0], token.span()
        return tree

    def _number(self, node: ast.expr) -> Worker:
        match node:
            case ast.Name(word) if (number := literal(node)) is not None:
                return lambda scope: _finite(number)
            case ast.Name(word) if word != "pi":
                self._mention(node, "read")
                return lambda scope: _finite(scope.read(word))
            case ast.Call(ast.Name() as function, arguments, []) if (
                function.id.lower() not in _TESTS
            ):
                function.id = match_name(function.id, _CALLS, _("There is no function {name}."))
                return self._call(function.id, arguments)
            case (
                ast.UnaryOp(ast.Not()) | ast.Compare() | ast.BoolOp() | ast.Call(ast.Name(), _, [])
            ):
                message = _("{text} has a condition where a number is needed.")
                raise UserError(tr(message, text=quoted(self.text)))
        if (work := arithmetic(node, self._number)) is None:
            raise self._unreadable()
        return lambda scope: _finite(work(scope))

    def _call(self, name: str, arguments: list[ast.expr]) -> Worker:
        wanted = _CALLS[name].count(",") + 1
        takes_more = name in ("min", "max") and not _DECIMAL_COMMA.search(self.text)
        if len(arguments) < wanted or (len(arguments) > wanted and not takes_more):
            raise self._unreadable(_CALLS[name])
        if name == "count":
            tag = self._mention(arguments[0], name)
            return lambda scope: _finite(scope.count(tag))
        if name == "distance":
            first, second = (self._mention(argument, name) for argument in arguments)
            return lambda scope: _finite(scope.distance(first, second))
        if name in ("normal", "friction"):
            first, second = (self._mention(argument, name) for argument in arguments)
            return lambda scope: _finite(scope.contact_force(first, second, name == "friction"))
        function, parts = FUNCTIONS[name], [self._number(argument) for argument in arguments]
        return lambda scope: function(*[part(scope) for part in parts])

    def _mention(self, node: ast.expr, asked_by: str) -> str:
        if not isinstance(node, ast.Name):
            raise self._unreadable(_CALLS.get(asked_by, "ball touches ground"))
        self.mentions.append(Mention(node.id, asked_by, self._spans[node]))
        return node.id

    def _unreadable(self, example: str = "") -> UserError:
        if comma := _DECIMAL_COMMA.search(self.text):
            message = _("{value} has a decimal comma. Write {mended}.")
            advice = tr(message, value=quoted(comma[0]), mended=comma[0].replace(",", "."))
            return UserError(two_readings(comma[0]) or advice)
        message = _("{text} cannot be read. Write it like this: {example}")
        return UserError(tr(message, text=quoted(self.text), example=example or self.example))


class Expression(_Parsed):
    """A number: `sqrt(ball.vx^2 + ball.vy^2)`."""

    example = "0.5 * ball.mass * ball.speed^2"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._work = self._number(self.tree)

    def __reduce__(self) -> tuple[Any, ...]:
        return expression, (self.text,)

    def steps(self) -> list[str]:
        """What each `step()` in it is given, as it is written."""
        found = []
        for call in re.finditer(r"(?<![\w.])step\s*\(", self.text, re.IGNORECASE):
            rest = self.text[call.end() :]
            depths = accumulate((letter == "(") - (letter == ")") for letter in rest)
            found.append(rest[: list(depths).index(-1)])
        return found

    def value(self, scope: Scope) -> float | None:
        """None where the board has no answer either, and for an overflow."""
        return _answer(self._work, scope)


class Condition(_Parsed):
    """True or false: `ball.y = 0 and ball.vy < 0`.

    `=` is "reaches or crosses", so a condition is judged from its gaps now and a moment before.
    """

    example = "ball.x > 5 and ball touches ground"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._gaps: list[Worker] = []
        self._sizes: dict[int, Worker] = {}  # of what each compares
        self.rates: set[int] = set()  # the gaps that say how fast something is changing
        self.estimates: set[int] = set()  # those of them that are found from a small difference
        self._holds = self._test(self.tree)

    def __reduce__(self) -> tuple[Any, ...]:
        return condition, (self.text,)

    def gaps(self, scope: Scope) -> Gaps:
        return tuple([_answer(gap, scope) for gap in self._gaps])

    def sizes(self, scope: Scope) -> Gaps:
        sizes = self._sizes
        return tuple(
            [_answer(sizes[n], scope) if n in sizes else 0 for n in range(len(self._gaps))]
        )

    def turn_of(self, read: Expression) -> str:
        """ "peak" or "trough", if it is nothing but that of this expression. Or else ""."""
        match self.tree:
            case ast.Call(ast.Name("peak" | "trough" as turn), [inside]):
                return turn if ast.dump(inside) == ast.dump(read.tree) else ""
        return ""

    def kept(self, gaps: Gaps, before: Gaps) -> Gaps:
        """Between two frames no rate can be told, so each keeps the value that it had."""
        if not self.rates:
            return gaps
        return tuple(
            [before[n] if g is None and n in self.rates else g for n, g in enumerate(gaps)]
        )

    def holds(self, now: Gaps, before: Gaps | None = None) -> bool:
        """A comparison with a side that has no value is false."""
        return self._holds(now, before or now)

    def _test(self, node: ast.expr) -> _Test:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                inner = self._test(operand)
                return lambda now, before: not inner(now, before)
            case ast.BoolOp(joiner, operands):
                combine = all if isinstance(joiner, ast.And) else any
                tests = [self._test(operand) for operand in operands]
            case ast.Compare(first, signs, others):
                sides = zip(signs, pairwise([first, *others]), strict=True)
                combine, tests = all, [self._comparison(sign, *pair) for sign, pair in sides]
            case ast.Call(ast.Name() as function, arguments, []) if function.id.lower() in _TESTS:
                function.id = function.id.lower()
                if len(arguments) != 1:
                    raise self._unreadable(_TESTS[function.id])
                return (self._key if function.id == "key" else self._turn)(
                    function.id, arguments[0]
                )
            case _:
                raise self._unreadable()
        if len(tests) == 1:
            return tests[0]
        return lambda now, before: combine(test(now, before) for test in tests)

    def _key(self, _function: str, node: ast.expr) -> _Test:
        if not isinstance(node, ast.Name):
            raise self._unreadable(_TESTS["key"])
        index, node.id = len(self._gaps), key_named(node.id)
        key = self._mention(node, "key")
        self._gaps.append(lambda scope: 1.0 if scope.is_down(key) else -1.0)
        return lambda now, before: now[index] == 1

    def _turn(self, function: str, node: ast.expr) -> _Test:
        """A peak is where the rate of change stops being above zero."""
        index, value, way = len(self._gaps), self._number(node), 1 if function == "peak" else -1
        self.rates.add(index)
        if isinstance(node, ast.Name) and node.id.partition(".")[2] in ("x", "y", "turned"):
            self._gaps.append(lambda scope: scope.velocity_of(node.id))
        else:
            self.estimates.add(index)
            self._gaps.append(lambda scope: scope.rate_of(lambda: _answer(value, scope)))
        return lambda now, before: (
            now[index] is not None and _side(before[index]) == way != _side(now[index])
        )

    def _comparison(self, sign: ast.cmpop, left: ast.expr, right: ast.expr) -> _Test:
        index = len(self._gaps)
        if isinstance(sign, ast.In):
            who, what = self._mention(left, "touches"), self._mention(right, "touches")
            self._gaps.append(lambda scope: 1.0 if scope.touches(who, what) else -1.0)
            return lambda now, before: now[index] == 1
        first, second = self._number(left), self._number(right)
        self._gaps.append(lambda scope: _gap(first(scope), second(scope)))
        self._sizes[index] = lambda scope: abs(first(scope)) + abs(second(scope))
        if isinstance(sign, ast.Eq):
            return lambda now, before: (
                now[index] == 0 or _side(now[index]) * _side(before[index]) < 0
            )
        if (order := _ORDERS.get(type(sign))) is None:
            raise self._unreadable()
        return lambda now, before: (gap := now[index]) is not None and order(gap, 0)


@lru_cache(maxsize=4096)
def expression(text: str) -> Expression:
    """The same text gives the same object, so that a copied world parses nothing."""
    return Expression(text)


@lru_cache(maxsize=4096)
def condition(text: str) -> Condition:
    return Condition(text)


def literal(node: ast.expr) -> float | None:
    """The number that a node spells, if it is one."""
    if isinstance(node, ast.Name) and _NUMBER.fullmatch(node.id):
        return float(node.id.replace("−", "-"))
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, float) else None


def _finite(number: float | None) -> float:
    if number is None or not math.isfinite(number):
        raise ArithmeticError
    return float(number)


def _answer(work: Worker, scope: Scope) -> float | None:
    try:
        return _finite(work(scope))
    except (ArithmeticError, ValueError):
        return None


def _gap(left: float, right: float) -> float:
    return 0.0 if math.isclose(left, right, rel_tol=1e-14) else left - right  # 0.1 + 0.2 = 0.3


def _side(gap: float | None) -> int:
    return 0 if not gap else 1 if gap > 0 else -1
