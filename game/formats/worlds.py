"""A world as TOML tables, and back. What it means is checked in game/sandbox/check.py."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.formats.code_files import NO_CODE, Code
from game.formats.label_tables import label_data, parse_label, parse_names
from game.formats.own_constants import parse_constants, untied
from game.formats.own_rules import file_of, rule_class_of
from game.formats.toml_file import Table
from game.physics.grid import Grid
from game.rules.quantities import constants_of
from game.sandbox.check import GRID_KINDS, NO_CHOICE, check_world
from game.sandbox.faults import WorldError
from game.sandbox.parts import PARTS, part_constants
from game.sandbox.ties import Numbers, put_together
from game.sandbox.vocabulary import (
    EFFECTS,
    LOOKS,
    MOST_BODIES,
    MOST_CELLS,
    SHAPES,
    body_constants,
    usual_look,
    wall_constants,
    world_constants,
)
from game.sandbox.world import (
    BodyPlan,
    Challenge,
    MeasurePlan,
    Place,
    PresetPlan,
    RulePlan,
    TouchPlan,
    Values,
    WallPlan,
    World,
)
from game.sim.backdrops import BACKDROPS
from game.sim.constant import Constant, Value
from game.sim.tuning import Constants
from game.text.language import Text, _
from game.text.parsing import match_name, parse_number, tidied
from game.text.phrases import tr

WORLD_TABLES = (
    "constant",
    "body",
    "wall",
    "grid",
    "touch",
    "measure",
    "label",
    "names",
    "challenge",
    "preset",
)
WORLD_KEYS = (
    *("units", "title", "hint", "idea", "backdrop", "follow", "in_view"),
    *(world_constants("pixels") | world_constants("metres")),
    *WORLD_TABLES,
)
_UNITS = {"pixels": "pixels", "metres": "metres", "meters": "metres"}
_IN_VIEW = "in_view = [[0, 0], [16, 9]]"
_POINTS = Constant(0.0, limits=(-1e9, 1e9))
_COUNT = Constant(1, whole=True, limits=(0, 1e6))
_NTH = Constant(1, whole=True, limits=(1, 1e6))
_CELL = Constant(0, whole=True, limits=(-1e9, 1e9))


def parse_world(table: Table, code: Code = NO_CODE) -> World:
    """`table` has had its keys checked."""
    units = _UNITS[table.choice("units", _UNITS, "pixels")]
    for key in world_constants("metres").keys() - world_constants(units):
        if key in table:
            table.refuse(key, tr('This needs units = "metres".'))
    bodies = table.tables("body")
    if len(bodies) > MOST_BODIES:
        table.refuse("body", tr("The limit is {limit} objects.", limit=MOST_BODIES))
    own, numbers = parse_constants(table)
    table, ties = untied(table, world_constants(units), numbers)
    world = World(
        units,
        _values(table, world_constants(units)),
        title=table.words("title"),
        hint=table.words("hint"),
        idea=table.words("idea"),
        backdrop=table.choice("backdrop", BACKDROPS, ""),
        follow=table.typed("follow", str, table.data.get("follow", ""), 'follow = "car"'),
        bodies=tuple(_body(row, units, numbers, code) for row in bodies),
        walls=tuple(_wall(row, units, n, numbers) for n, row in enumerate(table.tables("wall"), 1)),
        grid=_grid(table.table("grid")) if "grid" in table else None,
        touches=tuple(map(_touch, table.tables("touch"))),
        measures=tuple(map(_measure, table.tables("measure"))),
        names=parse_names(table.table("names")),
        labels=tuple(map(parse_label, table.tables("label"))),
        challenge=_challenge(table.table("challenge"), units) if "challenge" in table else None,
        presets=tuple(map(_preset, table.tables("preset"))),
        in_view=_points(table, units, _IN_VIEW, "in_view") if "in_view" in table else (),
        constants=own,
        ties=ties,
    )
    try:
        check_world(world)
    except WorldError as error:
        for kind, index, _name in error.steps:
            table = table.tables(kind)[index].leniently()
        table.refuse(error.key, error.problem)
    return world


def _body(row: Table, units: str, numbers: Numbers, code: Code) -> BodyPlan:
    constants = {k: c for shape in ("", *SHAPES) for k, c in body_constants(units, shape).items()}
    row = row.with_keys(("name", "look", "shape", "points", "tags", "template", "rule", *constants))
    row, ties = untied(row, constants, numbers)
    shape = row.choice("shape", SHAPES, "")
    return BodyPlan(
        _line(row, "name", needed=True),
        row.choice("look", LOOKS, usual_look(shape), _("There is no look {name}.")),
        _lines(row, "tags"),
        _values(row, constants),
        tuple(_rule(rule, units, numbers, code) for rule in row.tables("rule")),
        row.switch("template"),
        shape,
        _points(row, units, "points = [[0, 0], [2, 0], [0, 1]]") if "points" in row else (),
        ties=ties,
    )


def _rule(row: Table, units: str, numbers: Numbers, code: Code) -> RulePlan:
    rule = rule_class_of(row, code)
    own = RulePlan.of(rule).own
    constants = constants_of(rule, units)
    links = ["to"] * (rule.takes_to != "no") + ["what"] * rule.takes_what
    links += ["over"] * rule.takes_over + ["file"] * bool(own)
    row = row.with_keys(("do", *links, *rule.takes_formulas, *constants, "while", "on"))
    row, ties = untied(row, constants, numbers)
    to = row.data.get("to")
    return RulePlan(
        rule.do,
        _values(row, constants),
        _place(row, "to", to, units) if isinstance(to, list) else _line(row, "to") or None,
        _line(row, "what"),
        _line(row, "while"),
        row.switch("on", True),
        _lines(row, "over"),
        {key: _line(row, key) for key in rule.takes_formulas if key in row},
        ties=ties,
        own=own,
    )


def _wall(row: Table, units: str, number: int, numbers: Numbers) -> WallPlan:
    row = row.with_keys(("name", "points", "tags", *wall_constants(units)))
    row, ties = untied(row, wall_constants(units), numbers)
    return WallPlan(
        _line(row, "name") or f"wall{number}",
        _points(row, units, "points = [[0, 0], [10, 0]]"),
        _lines(row, "tags"),
        _values(row, wall_constants(units)),
        ties=ties,
    )


def _points(row: Table, units: str, example: str, key: str = "points") -> tuple[Place, ...]:
    points = row.typed(key, list, row.need(key), example)
    return tuple(_place(row, key, point, units) for point in points)


def _grid(row: Table) -> Grid:
    row = row.with_keys(("kind", "spacing", "blocked"))
    row.need("kind")
    cells = row.typed("blocked", list, row.data.get("blocked", []), "blocked = [[0, 0], [1, 0]]")
    if len(cells) > MOST_CELLS:
        row.refuse("blocked", tr("The limit is {limit} cells.", limit=MOST_CELLS))
    with row.about("blocked"):
        blocked = frozenset(
            (int(q), int(r)) for q, r in (_pair(row, "blocked", c, _CELL) for c in cells)
        )
    with row.about("spacing"):
        spacing = parse_number(row.need("spacing"))
    return Grid(row.choice("kind", GRID_KINDS, ""), spacing, blocked)


def _touch(row: Table) -> TouchPlan:
    row = row.with_keys(("who", "meets", "then", "points"))
    with row.about("then"):
        then = tuple(match_name(word, EFFECTS, NO_CHOICE) for word in row.names("then"))
    who, meets = (_line(row, key, needed=True) for key in ("who", "meets"))
    return TouchPlan(who, meets, then, float(row.value("points", _POINTS)))


def _measure(row: Table) -> MeasurePlan:
    row = row.with_keys(("name", "read", "when", "nth", "label", "unit", "formula"))
    return MeasurePlan(
        _line(row, "name", needed=True),
        _line(row, "read", needed=True),
        _line(row, "when"),
        int(row.value("nth", _NTH, 1)),
        row.words("label"),
        _line(row, "unit") if "unit" in row else None,
        _line(row, "formula"),
    )


def _challenge(row: Table, units: str) -> Challenge:
    site = "zones", "anchors", "pin_anywhere", "fasten_to", *PARTS
    row = row.with_keys(("win", "lose", "stars", "free", "limits", "parts", "proof", *site))
    parts, stars = row.table("parts"), row.data.get("stars")
    limits = {}
    with row.about("limits"):
        for name, ends in row.table("limits").flattened():
            listed = row.typed("limits", list, ends, 'limits = { "ball.speed" = [4, 13] }')
            limits[tidied(name)] = tuple(map(parse_number, listed))
    return Challenge(
        _line(row, "win", needed=True),
        _line(row, "lose"),
        (_line(row, "stars"),) if isinstance(stars, str) else _lines(row, "stars"),
        _lines(row, "free"),
        {tidied(part): int(parts.value(part, _COUNT)) for part in parts.data},
        "".join(c if c.isprintable() or c == "\n" else "?" for c in str(row.data.get("proof", ""))),
        limits,
        _zones(row, units),
        _points(row, units, "anchors = [[0, 0], [6, 0]]", "anchors") if "anchors" in row else (),
        row.switch("pin_anywhere"),
        _lines(row, "fasten_to"),
        {kind: _spec(row.table(kind), kind, units) for kind in PARTS if row.data.get(kind)},
    )


def _zones(row: Table, units: str) -> tuple[tuple[Place, ...], ...]:
    example = "zones = [[[0, 0], [6, 3]]]"
    zones = row.typed("zones", list, row.data.get("zones", []), example)
    for zone in zones:
        for corner in row.typed("zones", list, zone, example):
            row.typed("zones", list, corner, example)
    return tuple(tuple(_place(row, "zones", corner, units) for corner in zone) for zone in zones)


def _spec(row: Table, kind: str, units: str) -> Values:
    constants = part_constants(kind, units)
    return _values(row.with_keys(tuple(constants)), constants)


def _preset(row: Table) -> PresetPlan:
    row = row.with_keys(("label", "constants"))
    row.need("label")
    given = row.table("constants").flattened()
    values = {tidied(k): v if isinstance(v, bool | int | float) else str(v) for k, v in given}
    return PresetPlan(row.words("label"), values)


def _values(row: Table, constants: Constants) -> Values:
    return {key: row.value(key, constants[key]) for key in row.data if key in constants}


def _line(row: Table, key: str, needed: bool = False) -> str:
    """A name or an expression. A number will do for either."""
    value = row.need(key) if needed else row.data.get(key, "")
    return tidied(
        value if type(value) in (int, float) else row.typed(key, str, value, f'{key} = "…"')
    )


def _lines(row: Table, key: str) -> tuple[str, ...]:
    return tuple(map(tidied, row.names(key)))


def _place(row: Table, key: str, value: object, units: str) -> Place:
    with row.about(key):
        x, y = _pair(row, key, value, body_constants(units)["x"])
    return float(x), float(y)


def _pair(row: Table, key: str, value: Any, constant: Constant[Any]) -> list[Value]:
    example = "to = [10, 2.5]" if key == "to" else f"{key} = [[0, 0], [10, 0]]"
    pair = value if isinstance(value, list) and len(value) == 2 else None
    return [constant.parse(number) for number in row.typed(key, list, pair, example)]


def world_data(world: World, folder: Path | None = None) -> dict[str, Any]:
    """Only what is not as at first. `folder` is where it will be saved, if not the user's own."""
    grid, goal = world.grid, world.challenge
    return _given(
        units=world.units if world.units != "pixels" else None,
        title=world.title,
        hint=world.hint,
        idea=world.idea,
        backdrop=world.backdrop,
        follow=world.follow,
        **put_together({"in_view": world.in_view, **world.values}, world.ties),
        constant=[_given(**vars(constant)) for constant in world.constants],
        grid=grid and _given(kind=grid.kind, spacing=grid.spacing, blocked=sorted(grid.blocked)),
        body=[_body_data(body, folder) for body in world.bodies],
        wall=[
            put_together(_given(name=w.name, tags=w.tags, points=w.points, **w.values), w.ties)
            for w in world.walls
        ],
        touch=[
            _given(who=t.who, meets=t.meets, then=t.then, points=t.points or None)
            for t in world.touches
        ],
        measure=[_measure_data(measure) for measure in world.measures],
        label=[_given(**label_data(label)) for label in world.labels],
        names=world.names,
        preset=[_given(label=preset.label, constants=preset.values) for preset in world.presets],
        challenge=goal and _challenge_data(goal),
    )


def _challenge_data(goal: Challenge) -> dict[str, Any]:
    fields = vars(goal) | {"pin_anywhere": goal.pin_anywhere or None, "specs": None}
    return _given(**fields, **goal.specs)


def _body_data(body: BodyPlan, folder: Path | None) -> dict[str, Any]:
    rules = [
        _given(
            do=r.do,
            file=file_of(r, folder),
            to=r.to,
            what=r.what,
            over=r.over,
            **r.formulas,
            **r.values,
            **{"while": r.condition},
            on=None if r.on else False,
        )
        for r in body.rules
    ]
    rules = [put_together(data, rule.ties) for data, rule in zip(rules, body.rules, strict=True)]
    data = _given(
        name=body.name,
        look=body.look,
        shape=body.shape,
        points=body.points,
        tags=body.tags,
        template=body.template or None,
        **body.values,
        rule=rules,
    )
    return put_together(data, body.ties)


def _measure_data(measure: MeasurePlan) -> dict[str, Any]:
    data = _given(**vars(measure) | {"nth": measure.nth if measure.nth != 1 else None})
    return data if measure.unit is None else data | {"unit": measure.unit}


def _given(**values: object) -> dict[str, Any]:
    kept = {key: plain(value) for key, value in values.items()}
    return {key: value for key, value in kept.items() if value not in (None, "", [], {})}


def plain(value: object) -> object:
    """As a file has it: 3 for 3.0, a list for a tuple, a string for a text in one language."""
    match value:
        case Text(texts):
            return texts["en"] if texts.keys() == {"en"} else dict(texts)
        case float() if value.is_integer() and abs(value) < 1e15:
            return int(value)
        case tuple() | list():
            return [plain(item) for item in value]
        case Mapping():
            return {key: plain(item) for key, item in value.items()}
    return value
