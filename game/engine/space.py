"""The engine as the rest of the program uses it: put things in, and take it through a frame."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

from game.engine import compiler, frame, game_step, queries, steering, step
from game.engine.body import GROUND, Body
from game.engine.connections import Connections
from game.engine.constraints import Constraint
from game.engine.events import schedule_pair
from game.engine.numbering import first_contact_of, is_of_first, pair_of
from game.engine.outlines import Outline
from game.engine.pairs import remove_pair
from game.engine.renumbering import renumber
from game.engine.shapes import DISC, POLYGON, Meeting, Pair, Shape
from game.engine.tables import Tables
from game.engine.walls import Surface, Wall, vertices_of
from game.engine.world import NEVER, World, move_to
from game.text.parsing import UserError
from game.text.phrases import tr

# The work between two chances for the window to have a turn: some 10 ms of either kind of code.
_PLAIN_WORK, _COMPILED_WORK = 500, 200_000
# Seconds. What a world's frames take beyond the first, added up, may come to the second before it
# changes over to compiled code. Loading that takes a while, so the first world waits longer.
_BEFORE_LOADING, _ONCE_LOADED = (0.004, 0.1), (0.0005, 0.001)
_TOO_MANY_FOR_PLAIN = 500  # bodies: a single frame of so many could take seconds
# A heap has about three pairs for each body. Bodies that all overlap have millions, of 1 kB each.
_MOST_PAIRS = 100_000


class Handle(Protocol):
    """The caller's own body. The space keeps these two up to date."""

    state: Body
    number: int


class Space:
    def __init__(self, is_game: bool) -> None:
        self.tables = Tables()
        self.connections = Connections(self.tables)
        self.handles: list[Any] = [None]  # by number; None for the ground, and for what has gone
        self.walls: tuple[Wall, ...] = ()
        self._outlines: dict[int, Outline] = {}  # by the number of the body's first shape
        self._vertex_count = self._waste = 0
        self._retired: set[int] = set()  # shapes that are still in the order
        self.long_pauses = 0  # how often it has been BUSY
        self._lost_time = 0.0
        self._has_room_for: tuple[int, ...] = ()
        self.tables.put("bodies", [Body(is_disturbed=False)])
        world = self.world
        world.counts.bodies, world.clock.is_game, world.clock.up = (
            1,
            is_game,
            -1.0 if is_game else 1.0,
        )
        self._reserve_pairs(4)

    @property
    def world(self) -> World:
        return self.tables.world

    # What is in it.

    def add(self, handle: Handle) -> None:
        """Its `state` is moved into the tables."""
        counts = self.world.counts
        self.tables.reserve("bodies", counts.bodies + 1)
        self.world.bodies[counts.bodies] = handle.state
        handle.number, handle.state = counts.bodies, self.world.bodies[counts.bodies]
        self.handles.append(handle)
        counts.bodies += 1

    def remove(self, handle: Handle) -> None:
        """It keeps a copy of its state. What it held up is woken by the next call of the engine."""
        state, self.handles[handle.number] = handle.state, None
        state.is_gone = True
        if state.is_solid or state.tie_count:
            state.is_disturbed = self.world.clock.needs_pairs = True
        else:  # nothing can depend on it, so the rest of the frame goes on as it was planned
            self.tables.reserve("queue", 4 * (self.world.counts.bodies + len(self.world.pairs)))
            state.is_awake = False
            while (link := state.first_link) >= 0:
                schedule_pair(self.world, pair_of(link), NEVER)
                remove_pair(self.world, pair_of(link))
        self._retired.update(range(state.first_shape, state.first_shape + state.shape_count))
        self._waste += 1
        handle.state = Body(*(getattr(state, name) for name in Body.__annotations__))

    def set_shape(self, handle: Handle, outline: Outline | None, surface: Surface) -> None:
        """With no outline it touches nothing."""
        body, world = handle.state, self.world
        body.is_solid = surface.is_solid
        had = self._outlines[body.first_shape] if body.shape_count else None
        if outline != had:
            self._drop_shapes(body)
            if outline:
                self._add_shapes(handle, outline)
        for number in range(body.first_shape, body.first_shape + body.shape_count):
            shape = world.shapes[number]
            if Surface(*(getattr(shape, name) for name in Surface._fields)) != surface:
                surface.put_on(shape)
                body.is_disturbed = True
                world.clock.has_new_filters |= outline == had

    def _drop_shapes(self, body: Body) -> None:
        world = self.world
        while body.first_link >= 0:
            world.bodies[world.links[body.first_link].other].is_disturbed = True
            remove_pair(world, pair_of(body.first_link))
        self._retired.update(range(body.first_shape, body.first_shape + body.shape_count))
        self._waste += bool(body.shape_count)
        body.shape_count, body.is_disturbed, body.right = 0, True, body.left - 1

    def _add_shapes(self, handle: Handle, outline: Outline) -> None:
        tables, world, counts = self.tables, self.world, self.world.counts
        body, parts = handle.state, outline.parts or ((),)
        body.first_shape, body.shape_count = counts.shapes, len(parts)
        self._outlines[counts.shapes] = outline
        tables.reserve("shapes", counts.shapes + len(parts))
        tables.reserve("order", counts.order + len(parts))
        for corners in parts:
            shape = Shape(kind=DISC, body=handle.number, owner=handle.number, size=outline.size)
            shape.radius = 0.0 if corners else outline.radius
            if corners:
                shape.kind, shape.first_vertex = POLYGON, self._vertex_count
                shape.vertex_count = len(corners)
                for x, y in corners:
                    shape.x, shape.y = shape.x + x / len(corners), shape.y + y / len(corners)
                tables.reserve("vertices", self._vertex_count + len(corners))
                tables.reserve("solution", 4 * len(corners) + 4)
                for vertex in vertices_of(corners):
                    world.vertices[self._vertex_count] = vertex
                    self._vertex_count += 1
            world.shapes[counts.shapes], world.order[counts.order] = shape, counts.shapes
            counts.shapes, counts.order = counts.shapes + 1, counts.order + 1

    def set_walls(self, walls: tuple[Wall, ...]) -> None:
        if walls != self.walls:
            self._renumber(walls)
            self.disturb_all()

    def pieces_of(self, wall: int) -> range:
        first = sum(len(earlier.stretches) for earlier in self.walls[:wall])
        return range(first, first + len(self.walls[wall].stretches))

    def set_meetings(self, meetings: Iterable[tuple[int, int, bool]]) -> None:
        """Each is two groups, and whether they pass through each other."""
        both_ways = {(*pair, passes) for a, b, passes in meetings for pair in ((a, b), (b, a))}
        self.tables.put("meetings", [Meeting(*meeting) for meeting in sorted(both_ways)])
        self.world.counts.meetings, self.world.clock.has_new_filters = len(both_ways), True

    def disturb_all(self) -> None:
        """Everything is looked at afresh, as after a change in what can be pushed."""
        for handle in filter(None, self.handles):
            handle.state.is_disturbed = True
        self.world.clock.has_new_filters = self.connections.is_stale = True

    def _renumber(self, walls: tuple[Wall, ...]) -> None:
        """Close up the tables, leaving out what has gone."""
        was_packed = self.tables.is_packed
        self.connections.read_back()
        self.tables.set_packed(False)
        outlines = [
            self._outlines[handle.state.first_shape] if handle.state.shape_count else None
            for handle in filter(None, self.handles)
        ]
        numbers = renumber(self.tables, self.walls, walls)
        self.connections.renumber(numbers)
        self.handles = [None, *filter(None, self.handles)]
        self.walls, self._waste, self._retired = walls, 0, set()
        self._vertex_count, self._has_room_for = len(self.world.vertices), ()
        self._set_packed(was_packed)
        self._outlines = {
            handle.state.first_shape: outline
            for handle, outline in zip(self.handles[1:], outlines, strict=True)
            if outline
        }

    def _set_packed(self, is_packed: bool) -> None:
        self.tables.set_packed(is_packed)
        for number, handle in enumerate(self.handles):
            if handle:
                handle.number, handle.state = number, self.world.bodies[number]

    # Room in the tables.

    def _reserve_pairs(self, count: int) -> None:
        room = len(self.world.pairs)
        if count > room and room >= _MOST_PAIRS:
            raise UserError(
                tr("Too many bodies overlap. Use fewer, or make them smaller or slower.")
            )
        self.tables.reserve("pairs", min(count, _MOST_PAIRS))
        for name in ("links", "contacts"):
            self.tables.reserve(name, 2 * len(self.world.pairs))

    def _make_room(self) -> None:
        tables, world, counts = self.tables, self.world, self.world.counts
        self.connections.write()
        tables.lay_out_scratch()
        if self._retired:
            order = [shape for shape in world.order[: counts.order] if shape not in self._retired]
            tables.put("order", order)
            counts.order, self._retired = len(order), set()
        sizes = counts.bodies, counts.order, len(world.joint_constraints)
        needs = *sizes, self.connections.most_terms
        wanted = counts.wanted_pairs + counts.wanted_rows + counts.wanted_matrix
        if needs != self._has_room_for or wanted + counts.wanted_points + counts.wanted_entries:
            self._has_room_for = needs
            self._lengthen_tables()

    def _lengthen_tables(self) -> None:
        tables, world, counts = self.tables, self.world, self.world.counts
        self._reserve_pairs(counts.wanted_pairs)
        bodies, pairs = counts.bodies, len(world.pairs)
        tables.reserve("rows", max(counts.wanted_rows, 4))
        lengths = {
            **dict.fromkeys(("paths", "group", "members", "guests"), bodies),
            "stages": 7 * bodies,
            "queue": 4 * (bodies + pairs),
            "entries": max(counts.wanted_entries, counts.order, bodies),
            "bands": counts.order + 2,
            "active": 2 * pairs + len(world.joint_constraints),
            "listed": max(bodies, pairs),
            "terms": len(world.rows) * self.connections.most_terms,
            "envelope": len(world.rows),
            "solution": len(world.rows),
            "matrix": counts.wanted_matrix,
            "points": counts.wanted_points,
        }
        for name, length in lengths.items():
            tables.reserve(name, length)
        counts.wanted_pairs = counts.wanted_entries = counts.wanted_points = 0
        counts.wanted_rows = counts.wanted_matrix = 0

    # Running it.

    def _call(self, entry: Callable[..., Any], *arguments: float) -> Any:
        if self.tables.is_packed:
            return compiler.compiled[entry](self.tables.address(), *arguments)
        started = time.perf_counter()
        answer = entry(self.world, *arguments)
        self._lost_time += time.perf_counter() - started
        return answer

    def prepare(self, duration: float, blink: float, began: float) -> None:
        """Before each frame, and before a survey."""
        if compiler.choice() == "compiled":
            compiler.load()
        self._lost_time = max(self._lost_time - _allowance()[0], 0.0)
        self._consider_compiling()
        if self._waste > max(len(self.handles) // 2, 32):
            self._renumber(self.walls)
        clock = self.world.clock
        clock.duration, clock.blink, clock.began, clock.time = duration, blink, began, 0.0
        self._make_room()

    def _consider_compiling(self) -> None:
        if self.tables.is_packed or compiler.choice() == "plain":
            return
        is_huge = self.world.counts.bodies > _TOO_MANY_FOR_PLAIN
        if is_huge or self._lost_time > _allowance()[1] or compiler.choice() == "compiled":
            if not compiler.compiled:
                compiler.ask_for_compiled(waits=is_huge)
            if compiler.compiled:
                self._set_packed(True)

    def survey(self, has_scripts: bool) -> None:
        while not (queries.survey(self.world) if has_scripts else self._call(queries.survey)):
            self._make_room()

    def begin_frame(self) -> None:
        self._make_room()
        self._call(frame.begin_frame)

    def take_in_changes(self) -> None:
        """After something has been changed in the middle of a frame."""
        self._consider_compiling()
        self._make_room()
        self.world.clock.needs_pairs = True

    def advance(self, until: float) -> int:
        """Gives step.REACHED, TOUCHED, CHANGED or BUSY."""
        while True:
            most_work = _COMPILED_WORK if self.tables.is_packed else _PLAIN_WORK
            answer: int = self._call(step.advance, until, most_work)
            if answer == step.NEEDS_PYTHON:
                answer = step.take_event(self.world)
            if answer == step.NEEDS_ROOM:
                self._make_room()
            elif answer != step.GOES_ON:
                if answer == step.BUSY:
                    self.long_pauses += 1
                    self._consider_compiling()
                return answer

    def end_frame(self, farthest: float) -> list[Any]:
        """Gives the bodies that are beyond that distance."""
        self._call(frame.end_frame, farthest)
        return [self.handles[number] for number in self.listed() if self.handles[number]]

    def listed(self) -> list[int]:
        return list(self.world.listed[: self.world.counts.listed])

    def show(self, moment: float, only_watched: bool) -> float:
        horizon: float = self._call(queries.show, moment, only_watched)
        return horizon

    def shortest_path(self) -> float:
        shortest: float = self._call(queries.shortest_path)
        return shortest

    def show_pair(self, number: int, moment: float) -> tuple[int, int]:
        """Gives the owners of its two shapes."""
        pair = self.world.pairs[number]
        first, second = self.world.shapes[pair.first], self.world.shapes[pair.second]
        move_to(self.world, first.body, moment)
        move_to(self.world, second.body, moment)
        return first.owner, second.owner

    def show_forces(self, moment: float, only_watched: bool, has_scripts: bool) -> None:
        if has_scripts:
            queries.show_forces(self.world, moment, only_watched)
        else:
            self._call(queries.show_forces, moment, only_watched)

    def strays(self, box: Sequence[float]) -> list[Any]:
        """The bodies that may reach outside left, bottom, right and top."""
        self.tables.reserve("listed", self.world.counts.bodies)
        self._call(queries.list_strays, *map(float, box))
        return [self.handles[number] for number in self.listed()]

    def slide(self, handle: Handle) -> None:
        self._make_room()
        self._call(queries.slide, handle.number)

    def look_round(self) -> None:
        self._call(steering.look_round)

    def steer(self) -> None:
        self._call(steering.steer)

    def update_crowd(self) -> None:
        self._call(game_step.update_crowd)

    # What touches what.

    def pairs_of(self, handle: Handle) -> Iterator[tuple[int, Pair, int]]:
        """Each pair's number, the pair, and the owner of its other shape."""
        world, link = self.world, -1 if handle.state.is_gone else handle.state.first_link
        while link >= 0:
            pair = world.pairs[pair_of(link)]
            yield (
                pair_of(link),
                pair,
                world.shapes[pair.second if is_of_first(link) else pair.first].owner,
            )
            link = world.links[link].next

    def contacts_of(self, number: int) -> list[Constraint]:
        """Those of a pair that are closed."""
        world = self.world
        pair = world.pairs[number]
        both = [
            world.contacts[first_contact_of(number) + slot] for slot in range(pair.contact_count)
        ]
        return [c for c in both if c.is_active and pair.is_solid and not pair.is_passing]

    def ground(self) -> Body:
        return self.world.bodies[GROUND]


def _allowance() -> tuple[float, float]:
    return _ONCE_LOADED if compiler.compiled else _BEFORE_LOADING
