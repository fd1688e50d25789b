"""Writing a world in Python: what a student's setup() calls."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from game.physics.grid import Grid
from game.rules.quantities import constants_of
from game.rules.rule import Rule
from game.sandbox import world as plans
from game.sandbox.names import need
from game.sandbox.own_constants import numbers_of
from game.sandbox.ties import taken_apart, value_of
from game.sandbox.vocabulary import (
    SHAPES,
    body_constants,
    usual_look,
    wall_constants,
    world_constants,
)
from game.sandbox.world import Place, Ties, World
from game.sim.constant import Value
from game.sim.contest import Contest
from game.sim.tuning import Constants
from game.text.language import Text, _
from game.text.phrases import tr


class ScriptedWorld(Contest):
    """Each call takes what the table of that name takes in a world's file."""

    _written = World()

    def set_world(
        self,
        *,
        backdrop: str | None = None,
        follow: str | None = None,
        in_view: Iterable[Sequence[float | str]] = (),
        **values: Value,
    ) -> None:
        """Set what belongs to the whole world, as in `self.set_world(gravity=9.8)`.

        The values are `gravity`, `speedup`, `lives`, `mercy` and `seed`. `backdrop` names the
        scenery, and `follow` names a body for the camera to follow. In metres, `in_view` gives two
        corners of the first view.
        """
        written = self._written
        corners = [*map(tuple, in_view)]
        given, ties = self._untied({**values, "in_view": corners}, world_constants(written.units))
        places = tuple(map(_place, given.pop("in_view"))) or written.in_view
        self._written = replace(
            written,
            ties={key: text for key, text in written.ties.items() if key not in values} | {**ties},
            in_view=places,
            values={**written.values, **given},
            backdrop=written.backdrop if backdrop is None else backdrop,
            follow=written.follow if follow is None else follow,
        )

    def add_constant(
        self,
        name: str,
        value: float | str,
        *,
        label: str = "",
        unit: str = "",
        range: Sequence[float] = (),
        limits: Sequence[float] = (),
    ) -> None:
        """Give the world a constant of its own, with a slider over `range`.

        After this, any number of the world can be an expression of it, in quotes. `limits` are the
        least and the most that can ever be typed.

            self.add_constant("height", 2, unit="m", range=(1, 5))
            self.add_body("ball", y="2 * height")
        """
        text = Text({"en": label} if label else {})
        constant = plans.ConstantPlan(name, value, text, unit, tuple(range), tuple(limits))
        self._written = replace(self._written, constants=(*self._written.constants, constant))

    def _untied(self, given: Mapping[str, Any], known: Constants) -> tuple[dict[str, Any], Ties]:
        if not (numbers := numbers_of(self._written)):
            return dict(given), {}
        return taken_apart(given, known, lambda _key, text: value_of(text, numbers))

    def _plan(self, rule: Rule) -> plans.RulePlan:
        known = constants_of(type(rule), self._written.units)
        values, ties = self._untied({**rule.given, "to": rule.to}, known)
        to = values.pop("to")
        to = to if to is None or isinstance(to, str) else _place(to)
        links = to, rule.what, rule.only_while, rule.on, rule.over
        own = plans.RulePlan.of(type(rule)).own
        return plans.RulePlan(rule.do, values, *links, rule.formulas, ties, own)

    def add_body(
        self,
        name: str,
        *rules: Rule,
        look: str = "",
        shape: str = "",
        points: Iterable[Sequence[float | str]] = (),
        tags: Iterable[str] = (),
        template: bool = False,
        **values: Value,
    ) -> None:
        """Add a body, with its name, then its rules, and then its constants, such as `x=100`.

        `look` is its picture. Without a `shape` it is a particle, which passes through things
        unless you give `solid=True`. A shape of `"disc"`, `"box"` or `"polygon"` makes it a rigid
        body, which is solid and can turn. A polygon needs its corners as `points`. `tags` are extra
        names that several bodies can share. A `template` stays out of the world until `rules.Emit`
        makes copies of it.

            self.add_body("dragon", rules.Ease(to="ball", divisor=30), look="dragon", size=60)
            self.add_body("door", rules.Hinge(at_x=-1), shape="box", width=2, height=0.1)
        """
        if not all(isinstance(rule, Rule) for rule in rules):
            example = 'self.add_body("ball", rules.Fall(), x=100)'
            raise TypeError(tr("Give add_body() a name and then rules: {example}", example=example))
        known = body_constants(self._written.units, shape if shape in SHAPES else "")
        given, ties = self._untied({**values, "points": [*map(tuple, points)]}, known)
        look, corners = look or usual_look(shape), tuple(map(_place, given.pop("points")))
        own_rules = tuple(map(self._plan, rules))
        body = plans.BodyPlan(
            name, look, _words(tags), given, own_rules, template, shape, corners, ties=ties
        )
        self._written = replace(self._written, bodies=(*self._written.bodies, body))

    def add_wall(
        self,
        name: str,
        points: Iterable[Sequence[float | str]],
        tags: Iterable[str] = (),
        **values: Value,
    ) -> None:
        """Add a wall through these points. Solid bodies bounce off it and slide along it.

        Give its constants by name, after the points:

            self.add_wall("ramp", [(0, 3), (4, 0), (10, 0)], friction=0.3, restitution=0)
        """
        known = wall_constants(self._written.units)
        given, ties = self._untied({**values, "points": [*map(tuple, points)]}, known)
        line = tuple(map(_place, given.pop("points")))
        wall = plans.WallPlan(name, line, _words(tags), given, ties=ties)
        self._written = replace(self._written, walls=(*self._written.walls, wall))

    def add_grid(self, kind: str, spacing: float, blocked: Iterable[Sequence[int]] = ()) -> None:
        """Add the grid over which `rules.Navigate` finds its way.

        `kind` is `"hex"` or `"square"`, and `spacing` is the distance between cells, in the world's
        units. `blocked` lists the cells that cannot be entered, each as a pair of whole numbers.
        """
        cells = frozenset((q, r) for q, r in blocked)
        self._written = replace(self._written, grid=Grid(kind, spacing, cells))

    def add_touch(self, who: str, meets: str, *then: str, points: float = 0) -> None:
        """Say what happens when one thing begins to touch another. Each is a name or a tag.

        `then` is any of `"collect"`, `"burst"`, `"hurt"`, `"respawn"`, `"stick"` and `"pass"`. The
        `points` are added to the score.

            self.add_touch("hero", "gem", "collect", points=1)
        """
        touch = plans.TouchPlan(who, meets, then, points)
        self._written = replace(self._written, touches=(*self._written.touches, touch))

    def add_measure(
        self,
        name: str,
        read: str,
        *,
        when: str = "",
        nth: int = 1,
        label: str = "",
        unit: str | None = None,
        formula: str = "",
    ) -> None:
        """Add a measure, which shows the value of the expression `read`.

        If you give a condition as `when`, the value is read at the moment when that comes true for
        the `nth` time. Otherwise it is read in every frame. The unit is worked out unless you give
        one, and a `formula` is shown beside the value.

            self.add_measure("range", "ball.x", when="ball touches ground")
        """
        text = Text({"en": label} if label else {})
        measure = plans.MeasurePlan(name, read, when, nth, text, unit, formula)
        self._written = replace(self._written, measures=(*self._written.measures, measure))

    def add_label(
        self,
        kind: str = "text",
        *,
        at: plans.Anchor = "",
        start: plans.Anchor = "",
        to: plans.Anchor = "",
        text: str = "",
        side: str = "",
        vertical: bool = False,
        asked: bool = False,
    ) -> None:
        """Add a label like those on a textbook's figure.

        `kind` is `"text"`, `"mass"`, `"angle"`, `"arrow"`, `"height"`, `"width"` or `"distance"`.
        Each of `at`, `start` and `to` is a body, a wall or a place. A file says `from` where this
        says `start`, because `from` is one of Python's own words.

            self.add_label("mass", at="block", text="m")
            self.add_label("height", start="ground", to="block")
        """
        words = Text({"en": text} if text else {})
        label = plans.LabelPlan(kind, at, start, to, words, side, vertical, asked)
        self._written = replace(self._written, labels=(*self._written.labels, label))

    def set_challenge(
        self,
        win: str,
        *,
        lose: str = "",
        stars: Iterable[str] = (),
        free: Iterable[str] = (),
        parts: Mapping[str, int] | None = None,
        **more: Any,
    ) -> None:
        """Make the world a game, which is won when the condition `win` comes true.

        `lose` is the condition that loses, and `stars` holds up to two conditions that each earn
        another star. `free` names the constants that the player may change, and `parts` says how
        many of each part the player may add. You can also give any other key of a file's
        `[challenge]`, such as `limits`. Its `[challenge.plank]` is `specs={"plank": {...}}` here.

            self.set_challenge("ball touches flag", lose="time > 10", free=["ball.speed"])
        """
        usual, given = vars(plans.Challenge(win)), {}
        keys = {"lose": lose, "stars": stars, "free": free, "parts": parts or {}, **more}
        for key, value in keys.items():
            need(key, usual, _("There is no key {name}."))
            given[key] = _frozen(_words(value) if isinstance(usual[key], tuple) else value)
        self._written = replace(self._written, challenge=plans.Challenge(win, **given))


def _frozen(value: Any) -> Any:
    """A plan has tuples, where a script may have lists."""
    if isinstance(value, Mapping):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _place(point: Sequence[float]) -> Place:
    x, y = point
    return float(x), float(y)


def _words(words: Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)
