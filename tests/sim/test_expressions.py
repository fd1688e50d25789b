import ast
import contextlib
import math
import os
import pickle
import random
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import game
from game.physics.hits import first_moment
from game.sandbox.watch import Watch
from game.sim.dimensions import unit_of
from game.sim.expressions import Condition, Expression, condition, expression
from game.sim.formula import Formula, WorldFormula
from game.text.parsing import UserError

UNITS = {"ball.x": "m", "ball.vx": "m/s", "ball.mass": "kg", "gravity": "m/s²", "time": "s"}
UNITS |= {"k": "N/m", "age": "frames", "pace": "px/frame", "score": ""}


class Known:
    def __init__(self, **values):
        self.values = {"ball.x": 3, "ball.y": 4, "мʼяч.x": 5, "class.x": 6, "8ball.x": 7} | values
        self.values |= {"गेंद.x": 8, "not.x": 9, "ﬁn.x": 10, "and": 11}

    def read(self, name):
        return self.values.get(name)

    def count(self, tag):
        return len(tag)

    def distance(self, first, second):
        return None if "gone" in (first, second) else 13

    def touches(self, first, second):
        return second == "ground"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sqrt(ball.x^2 + ball.y²)", 5),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2 * 3^2", 18),
        ("2^-1", 0.5),
        ("8 / 2 / 2 − 1", 1),
        ("2 × 3 · 4 ÷ 6", 4),
        (".5 + 5. + 007 + 1e-1", 12.6),
        ("sin(30) + COS(60) + atan2(1, 1)", 46),
        ("max(1,5) + π - pi", 5),
        ("min(4; 2; 3)", 2),
        ("мʼяч.x + class.x + 8ball.x + गेंद.x + not.x + ﬁn.x + and", 56),
        ("count(if) + count(not) + count(12) + distance(a, or)", 20),
        ("9^9^9", None),
        ("1 / (1e308 * 10)", None),
        ("min(1, 1e999)", None),
        ("1 / 0", None),
        ("(-8)^0.5", None),
        ("ln(0)", None),
        ("0 * distance(a, gone)", None),
        ("later + 1", None),
        ("-" * 199 + "1", -1),
        ("(" * 99 + "1" + ")" * 99, 1),
    ],
)
def test_arithmetic_is_as_on_paper(text, value):
    assert Expression(text).value(Known()) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("ball.x = 3 and ball.y >= 4", True),
        ("ball.x < 3 or not ball.y ≤ 4", False),
        ("1 < ball.x < 2", False),
        ("0.1 + 0.2 = 0.3", True),
        ("ball.x² = 9 AND ball touches ground", True),
        ("not ball touches ground", False),
        ("not touches ground and touches touches ground", True),
        ("later < 1 or later >= 1 or later = 1", False),
        ("1 = 1 or 1 = 2 and 1 = 2", True),
    ],
)
def test_conditions(text, holds):
    parsed = Condition(text)
    assert parsed.holds(parsed.gaps(Known())) is holds


@pytest.mark.parametrize(
    ("before", "now", "holds"),
    [(1, 3, True), (3, 1, True), (1, 2, True), (2, 3, False), (0, 1, False), (None, 3, False)],
)
def test_equals_is_reaches_or_crosses(before, now, holds):
    parsed = condition("t = 2")
    assert parsed.holds(parsed.gaps(Known(t=now)), parsed.gaps(Known(t=before))) is holds


def test_the_moment_inside_a_step_is_found_even_if_the_condition_is_over_by_its_end():
    parsed = condition("t^2 = 0.5 and t < 0.9")

    def gaps_at(share):
        return parsed.gaps(Known(t=share))

    moments = [first_moment(lambda share, n=n: gaps_at(share)[n] > 0, 0, 1) for n in (0, 1)]
    assert moments == pytest.approx([math.sqrt(0.5), 0.9], abs=1e-13)
    assert [parsed.holds(gaps_at(share), gaps_at(0)) for share in moments] == [True, False]
    watch = Watch(parsed.text, gaps_at(0), parsed.sizes(Known(t=0)))
    found = watch.next_change(0, 1, gaps_at)
    assert found == pytest.approx(moments[0])
    assert watch.take(gaps_at(found), found, is_its_moment=True)


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        (Expression, "", "cannot be read"),
        (Expression, "ball.x > 2", "a number is needed"),
        (Expression, "sqr(2)", "Did you mean “sqrt”"),
        (Expression, "atan2(1)", r"atan2\(ball.y, ball.x\)"),
        (Expression, "count(1 + 2)", r"count\(gem\)"),
        (Expression, "9,8 * time", "Write 9.8"),
        (Expression, "max(ball.x, 2,5)", "Write 2.5"),
        (Expression, "2 ball.x", "cannot be read"),
        (Expression, "ball.x % 2", "cannot be read"),
        (Expression, "'a'", "cannot be read"),
        (Expression, "(ball).x", "cannot be read"),
        (Expression, "1+" * 100 + "1", "limit of 200"),
        (Condition, "ball.x", "ball.x > 5"),
        (Condition, "ball.x != 2", "cannot be read"),
        (Condition, "a + 1 touches b", "ball touches ground"),
    ],
)
def test_what_is_not_in_the_language_is_refused(kind, text, words):
    with pytest.raises(UserError, match=words):
        kind(text)


def test_names_can_be_respelled_and_the_rest_stays_as_typed():
    parsed = condition("0 < ball.x  <count(ball)^2 or ball touches ballast")
    assert parsed.respelled(lambda mention: f"{mention.asked_by}:{mention.name}") == (
        "0 < read:ball.x  <count(count:ball)^2 or touches:ball touches touches:ballast"
    )


def test_it_is_pickled_as_its_text():
    for parsed in (expression("ball.x + 1"), condition("ball.x = 1")):
        assert len(stored := pickle.dumps(parsed)) < 100
        assert pickle.loads(stored) is parsed


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("ball.x - 5", "m"),
        ("0.5 * ball.mass * ball.vx^2 + ball.mass * gravity * ball.x", "J"),
        ("ball.mass * ball.vx", "kg·m/s"),
        ("-k * ball.x", "N"),
        ("2 * pi * sqrt(ball.mass / k)", "s"),
        ("(gravity * ball.x)^(1/2)", "m/s"),
        ("time^-1", "1/s"),
        ("distance(a, b) / time²", "m/s²"),
        ("atan2(ball.x, ball.x)", "°"),
        ("abs(pace) * age", "px"),
        ("age / 2", "frames"),
        ("ball.x / ball.x + count(gem) + score", ""),
        ("ball.x + time", ""),
        ("ball.x^time", ""),
    ],
)
def test_units_are_worked_out(text, unit):
    assert unit_of(expression(text), UNITS.__getitem__, "m") == unit


def test_a_worlds_formula_is_shown_with_its_numbers():
    formula = WorldFormula(
        "0.5 * ball.x^2 + sqrt(count(gems)) - distance(a, b) * class.x", scope_of
    )
    assert (formula.text(None), formula.value(None)) == ("½ · 3² + √4 − 13 · 6", -71.5)


def scope_of(_scene):
    return Known()


SCENE = SimpleNamespace(n=2, mode="ice", zero=0, ship=game.CVector(3, 4))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 if mode == 'ice' and not zero else 1 / zero", 1),
        ("7 % n + 7 // n if 0 < n <= 2 != zero or zero else None", 4),
        ("max(ship.x, n) + sqrt(ship.y)", 5),
    ],
)
def test_a_scenes_formula_may_choose(text, value):
    assert Formula(text).value(SCENE) == value


@pytest.mark.parametrize("text", ["xs[0]", "count(n)", "n << 2", "~n", "n in (1, 2)", "min(*xs)"])
def test_other_python_in_a_formula_is_refused_with_a_way_out(text):
    with pytest.raises(SyntaxError, match="Keep that in an attribute"):
        Formula(text)


def test_only_a_students_own_file_is_ever_run():
    source = Path(game.__file__).parent
    runners = {
        path.relative_to(source).parts[0]
        for path in source.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Name) and node.id in ("eval", "exec", "compile")
    }
    assert runners <= {"student"}


PIECES = (  # noqa: SIM905
    "ball.x ball.y class.x later 0 1 9 .5 1e308 1e999 pi + - * / ^ ** ² ( ) ( ) , = < >= and or "
    "not touches sqrt( atan2( max( count( distance( ln( tan( exp( "
    "if lambda : [ ] ' \" . \\ # \0 \n é \ud800"
).split(" ")


def sum_of(chance, depth):
    """A random expression, as we write it and as Python does."""
    if depth == 0 or chance.random() < 0.2:
        return chance.choice([("ball.x", "3.0"), ("2", "2.0"), ("0", "0.0"), (".5", ".5")])
    (a, python_a), (b, python_b) = sum_of(chance, depth - 1), sum_of(chance, depth - 1)
    form = chance.choice(["{}+{}", "{}-{}", "{}*{}", "{}/{}", "({})^{}", "-{}*({})", "max({}, {})"])
    return form.format(a, b), form.replace("^", "**").format(python_a, python_b)


def test_fuzz():
    """Any text is refused or has a value, and a sum's is Python's. FUZZ_SECONDS runs it longer."""
    end = time.monotonic() + float(os.environ.get("FUZZ_SECONDS", 0))
    chance, rounds, accepted = random.Random(0), 0, 0
    while (rounds := rounds + 1) < 2000 or time.monotonic() < end:
        text = chance.choice(["", " "]).join(chance.choices(PIECES, k=chance.randint(1, 7)))
        ours, pythons = sum_of(chance, 3)
        cut = chance.randrange(len(ours))
        for tried in (text, ours[:cut] + text + ours[cut:]):
            with contextlib.suppress(UserError):
                value = (parsed := Expression(tried)).value(Known())
                assert value is None or math.isfinite(value), tried
                unit_of(parsed, lambda name: "m/s", "m")
                WorldFormula(tried, scope_of).text(None)
                accepted += 1
            with contextlib.suppress(UserError):
                test = Condition(tried)
                assert test.holds(test.gaps(Known())) in (True, False), tried
        if (value := Expression(ours).value(Known())) is not None:
            assert value == eval(pythons), ours
    assert accepted > rounds / 50


def test_a_comma_before_three_digits_is_given_both_readings():
    with pytest.raises(UserError, match="Write 1 or 1000"):
        condition("ball.x > 1,000")
