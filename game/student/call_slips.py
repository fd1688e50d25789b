"""Slips in calls that can be read in the source: no brackets, a wrong order, a wrong name."""

import ast
import inspect
from collections.abc import Iterator
from pathlib import Path

from game.formats.pictures import files_of_sprite
from game.physics.game_object import CGameObject
from game.sim.canvas import Canvas, Color, Point
from game.sim.colors import color_named
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

NEEDS_BRACKETS = _("This needs brackets, or it is not called: {line}")
_EXAMPLES = {
    "line": '(10, 10), (200, 80), "red"',
    "path": '[(10, 10), (50, 80), (90, 10)], "red"',
    "polygon": '[(10, 10), (50, 80), (90, 10)], "red"',
    "rect": '(10, 10), 100, 20, "red"',
    "disc": '(320, 180), 20, "red"',
    "circle": '(320, 180), 20, "red"',
    "ring": '(320, 180), 60, 10, "red"',
    "dot": '(320, 180), "red"',
    "arrow": '(10, 10), (200, 80), "red"',
    "text": '(320, 180), "Hello", "red"',
    "given": '(320, 180), "2 kg", "red"',
    "screen_text": '(0.5, 0.1), "Hello", "red"',
    "sprite": '"gem", (320, 180), 40',
    "wall": "[(0, 300), (640, 300)]",
    "ground": "340",
}
_OUR_METHODS = {name for name, member in vars(CGameObject).items() if inspect.isfunction(member)}
_OUR_METHODS |= {"move_objects"}

Found = Iterator[tuple[int, str]]  # a slip's line and text


def how_to_draw(method: str, complaint: object = None) -> str:
    if method not in _EXAMPLES:
        return str(complaint or "")
    message = _("Give its arguments in this order, with each place as a pair: {line}")
    advice = tr(message, line=f"canvas.{method}({_EXAMPLES[method]})")
    return f"{complaint} {advice}" if complaint else advice


def slips_in_calls(tree: ast.Module, program: ast.Module, folder: Path) -> Found:
    """`tree` is one file of the `program`. Its own pictures are in `folder`."""
    methods = _methods_of(program)
    for node in ast.walk(tree):
        for value in _used_as_values(node):
            if isinstance(value, ast.Attribute) and value.attr in methods:
                yield value.lineno, tr(NEEDS_BRACKETS, line=f"{ast.unparse(value)}()")
        match node:
            case ast.Call(ast.Attribute(ast.Name("canvas"), method)) if method in _EXAMPLES:
                if problem := _about_drawing(method, node, folder):
                    yield node.lineno, problem


def _methods_of(program: ast.Module) -> set[str]:
    """Those names that can only mean a method."""
    nodes = list(ast.walk(program))
    members = [part for node in nodes if isinstance(node, ast.ClassDef) for part in node.body]
    defined = [part for part in members if isinstance(part, ast.FunctionDef)]
    values = {part.name for part in defined if part.decorator_list}  # properties and measures
    for node in nodes:
        match node:
            case ast.Attribute(attr=name, ctx=ast.Store()) | ast.Name(name, ast.Store()):
                values.add(name)
    # A method of theirs, such as speed(), may share its name with a number in another class.
    own = {part.name for part in defined} & _only_read_from_self(nodes)
    return (_OUR_METHODS | own) - values


def _only_read_from_self(nodes: list[ast.AST]) -> set[str]:
    read = [node for node in nodes if isinstance(node, ast.Attribute)]
    return {node.attr for node in read} - {n.attr for n in read if ast.unparse(n.value) != "self"}


def _used_as_values(node: ast.AST) -> list[ast.expr]:
    """Where a method itself can never be meant, unlike in `sorted(ships, key=CShip.getX)`."""
    match node:
        case ast.BinOp(left, _, right):
            return [left, right]
        case ast.Compare(left, [operator, *_], others):
            is_of_identity = isinstance(operator, ast.Is | ast.IsNot | ast.In | ast.NotIn)
            return [] if is_of_identity else [left, *others]
        case ast.UnaryOp(_, value) | ast.Expr(value) | ast.AugAssign(_, _, value):
            return [value]
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            return test.values if isinstance(test, ast.BoolOp) else [test]
        case ast.Call(ast.Attribute(attr=setter), arguments) if setter in _OUR_METHODS:
            return arguments if setter.startswith("set") else []
    return []


def _about_drawing(method: str, call: ast.Call, folder: Path) -> str:
    """Only what is written out in the call can be judged before it runs."""
    if any(isinstance(one, ast.Starred) for one in call.args):
        return ""
    signature = inspect.signature(getattr(Canvas, method))
    try:
        named = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        given = signature.bind_partial(None, *call.args, **named).arguments
    except TypeError:
        return how_to_draw(method)
    wanted = {name: signature.parameters[name].annotation for name in given}
    if any(_cannot_be(wanted[name], node) for name, node in given.items()):
        return how_to_draw(method)
    try:
        for name, node in given.items():
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                if wanted[name] == Color:
                    color_named(node.value)
                elif (method, name) == ("sprite", "name"):
                    files_of_sprite(node.value, folder)
    except UserError as error:
        return str(error)
    return ""


def _cannot_be(wanted: object, node: object) -> bool:
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    is_several = isinstance(node, ast.Tuple | ast.List)
    if wanted == Point:
        return isinstance(node, ast.Constant)
    if wanted == Color:
        return isinstance(node, ast.Constant) and not is_text
    return wanted is float and (is_text or is_several)
