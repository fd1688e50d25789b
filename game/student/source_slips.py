"""The slips that can be read in a student's source, even if it fails to run."""

import ast
import contextlib
import difflib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import game
from game.formats.decoding import located
from game.formats.pictures import refuse_huge, undrawn_tag
from game.physics.game_object import CGameObject
from game.sim import sources
from game.student.call_slips import slips_in_calls
from game.student.program import media_named
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

DECIMAL_COMMA = _("Python writes decimals with a point: {number}")
NOT_A_SURFACE = _("The canvas is not a pygame surface. Use its own methods, such as rect and disc.")
_MISPLACED = _("A {name} goes in the class itself, above its methods, with no self.")
_CALLED_FOR_YOU = ("__init__", "update", "setup", "draw")
_OTHER_WORDS_FOR_DRAW = ("render", "paint", "show", "display", "on_draw")
_SETTERS = {name for name in vars(CGameObject) if name.startswith("set")}
_WAYS_TO_MOVE = {"update", "move_objects", "setX", "setY", "setXY", "mX", "mY"}
_SCENE_CLASSES = {"Scene", "Sandbox"}
_SCENES_OWN = {"objects", "frame", "time", "tweaks", "placed", "bugs", "bursts"}
_SCENES_OWN |= {"view", "caption", "is_over", "draw"}
_HARMLESS = {"objects": r"self\.objects (= \{|\|=)", "frame": r"def setup[^$]*self\.frame = 0\b"}
_NUMBERS = ("size", "playback", *vars(CGameObject()))


class Slip(NamedTuple):
    file: Path
    line: int
    text: str
    symptom: str = ""  # a pattern for the errors that it causes, which say less than it does

    def __str__(self) -> str:
        return located(self.file.name, self.line, self.text)


Found = Iterator[tuple[int, str, str]]  # a slip's line, text and symptom


def slips_in_source(path: Path) -> list[Slip]:
    """Of a program that has been read."""
    trees = {file: sources.tree_of(file) for file in sources.programs[path].files}
    reader = _Reader(ast.Module([part for tree in trees.values() for part in tree.body], []))
    slips = [Slip(file, *found) for file, tree in trees.items() for found in reader.read(tree)]
    for file, tree in trees.items():
        slips += [Slip(file, *found) for found in slips_in_calls(tree, reader.program, path.parent)]
    for file, line, media in media_named(path):
        with contextlib.suppress(OSError):
            slips += [Slip(file, line, text) for text in _about_picture(media)]
    return sorted(slips)


def _about_picture(path: Path) -> Iterator[str]:
    try:
        if path.suffix.lower() in (".png", ".svg"):
            refuse_huge(path)
    except UserError as error:
        yield str(error)
        return
    if path.suffix.lower() == ".svg" and (tag := undrawn_tag(path)):
        message = _("The {tag} in {file} cannot be drawn. Turn it into paths, or export a PNG.")
        yield tr(message, tag=tag, file=path.name)


class _Reader:
    def __init__(self, program: ast.Module) -> None:
        self.program, self.used = program, _attributes(program)
        exports = vars(game).items()
        ours = {
            n for n, kind in exports if isinstance(kind, type) and issubclass(kind, CGameObject)
        }
        self.movers, self.scenes = self._family(ours), self._family(_SCENE_CLASSES)
        self.sandboxes = self._family({"Sandbox"})

    def _family(self, names: set[str]) -> set[str]:
        """With every class of the program's that descends from them."""
        classes = [node for node in ast.walk(self.program) if isinstance(node, ast.ClassDef)]
        heirs = {kind.name for kind in classes if names & set(map(_last_word, kind.bases))}
        return names if heirs <= names else self._family(names | heirs)

    def read(self, tree: ast.Module) -> Found:
        for statement in tree.body:
            if "reuse" not in self.used:  # or it may be there for several classes to share
                yield from _about_declaration(statement)
            yield from self._about_making(statement)
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(attr=name, ctx=ast.Store()) if name in _SETTERS:
                    text = tr("Call it with brackets, not with =: {line}", line=f"{name}(…)")
                    yield node.lineno, text, "not callable"
                case ast.Assign(targets=[target]):
                    yield from _about_number(_last_word(target), node.value)
                case ast.FunctionDef() if "Surface" not in self.used or node.name == "draw":
                    yield from _about_drawing(node, tree)
                case ast.ClassDef(name=name) if name in self.movers | self.scenes:
                    methods = [part for part in node.body if isinstance(part, ast.FunctionDef)]
                    yield from _about_class_fields(node)
                    for method in methods:
                        yield from self._about_method(method, methods)
                        for inner in ast.walk(method):
                            yield from _about_declaration(inner)
                        if name in self.scenes:
                            yield from self._about_scene(method)
                        if name in self.sandboxes:
                            yield from _about_sandbox(method)

    def _about_method(self, method: ast.FunctionDef, methods: list[ast.FunctionDef]) -> Found:
        if method.name == "update":
            helpers = [other for other in methods if other.name in _attributes(method)]
            moves = any(_WAYS_TO_MOVE & _attributes(part) for part in (method, *helpers))
            is_a_scene = len(method.args.args) > 1
            if not moves and (is_a_scene or _SETTERS & _attributes(method)):
                line = "self.move_objects()" if is_a_scene else "CGameObject.update(self)"
                text = tr("Nothing will move until update() has this line: {line}", line=line)
                yield method.lineno, text, ""
        elif method.name not in self.used and not method.decorator_list:
            missing = set(_CALLED_FOR_YOU) - {other.name for other in methods}
            near = difflib.get_close_matches(method.name.lower(), missing, n=1, cutoff=0.8)
            near = ["draw(self, canvas)"] if method.name.lower() in _OTHER_WORDS_FOR_DRAW else near
            if near and method.name not in _CALLED_FOR_YOU:
                text = tr("{name} is never called.", name=method.name)
                yield method.lineno, f"{text} {tr('Did you mean {name}?', name=near[0])}", ""

    def _about_scene(self, method: ast.FunctionDef) -> Found:
        passes_on = method.args.vararg or len(method.args.args) > 2
        if method.name == "__init__" and not (passes_on and "__init__" in _attributes(method)):
            yield method.lineno, tr("A scene needs no __init__. Put those lines in setup()."), "."
        for node in ast.walk(method):
            yield from self._about_making(node)
            match node:
                case ast.Attribute(ast.Name("self"), name, ast.Store()) if name in _SCENES_OWN:
                    if not re.search(_HARMLESS.get(name, "$^"), ast.unparse(method)):
                        text = tr("Scene already uses the name {name}. Pick another.", name=name)
                        yield node.lineno, text, "."
                case ast.Attribute(ast.Attribute(ast.Name("self"), "objects"), "append" | "add"):
                    yield node.lineno, tr("Did you mean {name}?", name="self.add(…)"), "dict"

    def _about_making(self, node: ast.AST) -> Found:
        match node:
            case ast.Assign(targets=[target]) if self._makes_a_mover(node.value):
                if not self._is_handed_on(_last_word(target)) and self.scenes - _SCENE_CLASSES:
                    yield node.lineno, _never_added(ast.unparse(target)), ""
            case ast.Expr(value=ast.Call(func=made)) if _last_word(made) in self.movers:
                yield node.lineno, _never_added(ast.unparse(node)), ""

    def _makes_a_mover(self, value: ast.expr) -> bool:
        match value:
            case ast.ListComp(elt=item) | ast.List(elts=[item, *_]):
                return self._makes_a_mover(item)
        return isinstance(value, ast.Call) and _last_word(value.func) in self.movers

    def _is_handed_on(self, name: str) -> bool:
        """Whether it goes anywhere from which it could be added, or is updated by hand."""
        for node in ast.walk(self.program):
            given: list[ast.expr | None] = []
            match node:
                case ast.Call(func=ast.Attribute(attr="update", value=updated)):
                    given = [updated]
                case ast.Call() if _last_word(node.func) not in {*self.movers, "touches", "print"}:
                    given = [*node.args, *(keyword.value for keyword in node.keywords)]
                case ast.For() if {"add", "update"} & _attributes(node):
                    given = [node.iter]
                case ast.Return() | ast.Assign() | ast.Starred():
                    given = [node.value]
                case ast.List() | ast.Tuple():
                    given = [*node.elts]
                case ast.Dict():
                    given = [*node.values]
                case ast.comprehension():
                    given = [node.iter]
            if name in map(_last_word, given):
                return True
        return False


def _about_sandbox(method: ast.FunctionDef) -> Found:
    if method.name == "draw" and "draw" not in _attributes(method):
        text = tr(
            "The walls are not drawn until this is added: {line}", line="super().draw(canvas)"
        )
        yield method.lineno, text, ""


def _about_declaration(node: ast.AST) -> Found:
    """Of a statement that is not in a class's own body."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        match node.value:
            case ast.Call(func=ast.Name(id="Constant" | "Measure" as kind)):
                yield node.lineno, tr(_MISPLACED, name=kind), kind


def _about_class_fields(kind: ast.ClassDef) -> Found:
    for node in kind.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if name in vars(CGameObject()):
                text = tr("This is replaced as the object is made. Set it in __init__().")
                yield node.lineno, text, ""


def _about_drawing(function: ast.FunctionDef, tree: ast.Module) -> Found:
    """pygame's ways of drawing, on what the function was given."""
    imports = [n for n in tree.body if isinstance(n, ast.ImportFrom) and n.module == "pygame.draw"]
    ways = "|".join([r"(\w+\.)?draw\.\w+", *(re.escape(a.name) for n in imports for a in n.names)])
    given = "|".join(one.arg for one in function.args.args if one.arg != "self") or "$"
    pattern = rf"({ways})\(({given})\b"
    pattern += rf"|({given})\.(blit|fill)\(" * (function.name == "draw")
    for node in ast.walk(function):
        if isinstance(node, ast.Call) and re.match(pattern, ast.unparse(node)):
            yield node.lineno, tr(NOT_A_SURFACE), "Surface|'blit'|'fill'"


def _about_number(name: str, value: ast.expr) -> Found:
    """`size = 44,5` is a pair of numbers. So is `start = 40,60`, which may be meant."""
    match value:
        case ast.Tuple(elts=[whole, ast.Constant(value=int(part))]) if name in _NUMBERS:
            yield (
                value.lineno,
                tr(DECIMAL_COMMA, number=f"{ast.unparse(whole)}.{part}"),
                "tuple|seq",
            )
        case ast.Constant(value=str()) if name in _NUMBERS:
            yield value.lineno, tr("{name} is not a number.", name=name), "str|seq"


def _never_added(mover: str) -> str:
    return tr("This object is never added to the scene. Add: {line}", line=f"self.add({mover})")


def _last_word(node: ast.AST | None) -> str:
    """`ship`, of `ship`, `self.ship` or `self.ship[0]`."""
    match node:
        case ast.Name(id=word) | ast.Attribute(attr=word):
            return word
        case ast.Subscript(value=inner):
            return _last_word(inner)
    return ""


def _attributes(tree: ast.AST) -> set[str]:
    return {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
