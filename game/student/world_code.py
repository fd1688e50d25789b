"""A world as a short Python scene that moves the same. Names and texts go in only as literals."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from game.formats.worlds import plain
from game.sandbox.ties import put_together
from game.sandbox.world import BodyPlan, RulePlan, World
from game.sim import sources
from game.sim.canvas import View
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

_WIDTH = 100
_INDENT = "    "

_STARTER_RULE = '''\
class {name}(Push):
    """{purpose}"""

    strength = Constant({strength}, "{label}", "{unit}", step={step}, slider=(-{most}, {most}))

    def push(self, body, target, world):
        # {reads} body.getXY(), body.getVelXY(), target.getXY(), world.time
        return CVector(self.strength, 0)  # {returns}
'''
_STRENGTHS = {
    "pixels": {"strength": 0.02, "unit": "px/frame²", "step": 0.01, "most": 0.5},
    "metres": {"strength": 2, "unit": "m/s²", "step": 0.5, "most": 20},
}


def starter_rule(name: str, units: str, purpose: str) -> str:
    return _STARTER_RULE.format(
        name=name,
        purpose=purpose,
        label=tr("Strength"),
        reads=tr("You can read:"),
        returns=tr("the acceleration"),
        **_STRENGTHS[units],
    )


def python_of(
    world: World, show: Sequence[str] | None = None, chosen: str = "", view: View | None = None
) -> str:
    in_metres = world.units == "metres"
    names = ["About", "Constant", "CVector", "Push", "Sandbox", "rules"]
    names += ["METRES"] * in_metres + ["Preset"] * bool(world.presets) + ["View"] * bool(view)
    purpose = tr("A rule of your own. To use it, put Gust() among a body's rules below.")
    futures, own_code = _own_code(world)
    about = [_literal(str(world.title) or tr("My world"))]
    about += _keywords(summary=str(world.hint), idea=str(world.idea) * bool(world.challenge))
    presets = [f"Preset({_literal(str(p.label))}, {_literal(p.values)})" for p in world.presets]
    members = [
        _call("about = About", about, 1),
        *[_INDENT + "units = METRES"] * in_metres,
        *[f"{_INDENT}shows = {_literal(show)}"] * (show is not None),
        *[f"{_INDENT}focus = {_literal(chosen)}"] * bool(chosen),
        *[_call("presets = ", presets, 1, "[]")] * bool(presets),
    ]
    lines = [
        f'"""{tr("My own scene. Change a line and save: the window follows.")}"""\n',
        *futures,
        *own_code,
        f"from game import {', '.join(sorted(names))}\n\n",
        *[starter_rule("Gust", world.units, purpose) + "\n"] * (not own_code),
        "class MyWorld(Sandbox):",
        *members,
        f"\n{_INDENT}def setup(self):",
        *(list(_setup(world)) or [2 * _INDENT + "pass"]),
    ]
    if view:
        seen = f"View{_literal(view[:4])}"
        seen = f"self.moved_with_camera({seen})" if world.follow else seen
        lines += [f"\n{_INDENT}def view(self):", f"{2 * _INDENT}return {seen}"]
    return "\n".join(lines) + "\n"


def _own_code(world: World) -> tuple[list[str], list[str]]:
    """The files of its own rules, to be copied in. Python wants their __future__ lines first."""
    classes = [rule.__name__ for rule in world.own_rules()]
    futures, texts = [], []
    for file in world.code_files():
        lines = sources.source_of(str(file)).split("\n")
        for node in sources.tree_of(file).body:
            if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                futures.append(ast.unparse(node))
                lines[: node.end_lineno] = [""] * (node.end_lineno or 0)
            elif isinstance(node, ast.ClassDef) and node.name in classes:
                owners = {r.student_file for r in world.own_rules() if r.__name__ == node.name}
                if owners != {file}:  # in one file, the later class would hide the earlier
                    raise UserError(tr("{name} is given twice.", name=quoted(node.name)))
        texts.append("\n".join(lines).strip() + "\n\n")
    return futures, texts


def _setup(world: World) -> Iterator[str]:
    for c in world.constants:
        about = _keywords(label=str(c.label), unit=c.unit, range=c.range, limits=c.limits)
        yield _call("self.add_constant", [_literal(c.name), _literal(c.value), *about])
    values = put_together({"in_view": world.in_view, **world.values}, world.ties)
    if own := _keywords(**values, backdrop=world.backdrop, follow=world.follow):
        yield _call("self.set_world", own)
    if grid := world.grid:
        shape = [_literal(grid.kind), _literal(grid.spacing)]
        yield _call("self.add_grid", [*shape, *_keywords(blocked=sorted(grid.blocked))])
    for body in world.bodies:
        yield _body(body)
    for wall in world.walls:
        values = put_together({"points": wall.points, **wall.values}, wall.ties)
        given = [_literal(wall.name), _literal(values.pop("points"))]
        yield _call("self.add_wall", [*given, *_keywords(tags=wall.tags, **values)])
    for touch in world.touches:
        given = [_literal(word) for word in (touch.who, touch.meets, *touch.then)]
        yield _call("self.add_touch", [*given, *_keywords(points=touch.points or None)])
    for m in world.measures:
        nth = m.nth if m.nth != 1 else None
        given = [_literal(m.name), _literal(m.read)]
        given += _keywords(when=m.when, nth=nth, label=str(m.label), formula=m.formula)
        yield _call("self.add_measure", given + [f"unit={_literal(m.unit)}"] * (m.unit is not None))
    for label in world.labels:
        given = _keywords(at=label.at, start=label.start, to=label.end, text=str(label.text))
        given += _keywords(
            side=label.side, vertical=label.vertical or None, asked=label.asked or None
        )
        yield _call("self.add_label", [_literal(label.kind), *given])
    if goal := world.challenge:
        yield _call("self.set_challenge", _keywords(**_changed_fields(goal)))


def _changed_fields(plan: Any) -> dict[str, object]:
    """Whatever keys it has, so that a new one needs no line here. The long proof comes last."""
    changed = [f.name for f in fields(plan) if getattr(plan, f.name) != f.default]
    return {name: getattr(plan, name) for name in sorted(changed, key="proof".__eq__)}


def _body(body: BodyPlan) -> str:
    values = put_together({"points": body.points, **body.values}, body.ties)
    given = _keywords(look=body.look, shape=body.shape, points=values.pop("points"), tags=body.tags)
    given += _keywords(template=body.template or None, **values)
    return _call("self.add_body", [_literal(body.name), *map(_rule, body.rules), *given])


def _rule(rule: RulePlan) -> str:
    on = None if rule.on else False
    links = {"to": rule.to, "what": rule.what, "over": rule.over}
    given = _keywords(**put_together({**links, **rule.formulas, **rule.values}, rule.ties))
    given += _keywords(only_while=rule.condition, on=on)
    return _call("rules." * (not rule.own) + rule.rule_class.__name__, given, 3).lstrip()


def _call(
    function: str, arguments: list[str], depth: int = 2, brackets: Sequence[str] = "()"
) -> str:
    """On one line if it fits; or else with as many arguments to a line as do, but a rule alone."""
    indent, (opening, closing) = depth * _INDENT, brackets
    if len(line := f"{indent}{function}{opening}{', '.join(arguments)}{closing}") < _WIDTH:
        return line
    rows: list[str] = []
    for argument in arguments:
        is_alone = argument.endswith(")") or not rows or rows[-1].endswith("),")
        if is_alone or len(rows[-1]) + len(argument) + 2 > _WIDTH:
            rows.append(f"{indent}{_INDENT}{argument},")
        else:
            rows[-1] += f" {argument},"
    return "\n".join([f"{indent}{function}{opening}", *rows, f"{indent}{closing}"])


def _keywords(**values: object) -> list[str]:
    given = {key: value for key, value in values.items() if plain(value) not in (None, "", [], {})}
    return [f"{key}={_literal(value)}" for key, value in given.items()]


def _literal(value: object) -> str:
    match value:
        case str() if '"' not in value:
            return '"' + repr(value)[1:-1] + '"'
        case tuple() if any(isinstance(item, int | float) for item in value):  # a place or a cell
            return f"({', '.join(map(_literal, value))})"
        case tuple() | list():
            return f"[{', '.join(map(_literal, value))}]"
        case dict():
            return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    return repr(plain(value))
