"""Walls as the engine's tables hold them: pieces, their neighbours, and a tree of their boxes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from game.engine.biarcs import Stretch, direction, tangents_of
from game.engine.outlines import Place, Polygon
from game.engine.shapes import ARC, SEGMENT, Node, Piece, Shape, Vertex
from game.engine.trigonometry import angle_of, length_of
from game.engine.world import NEVER


class Surface(NamedTuple):
    """What a body or a wall is like to touch."""

    friction: float = 0.0
    static_friction: float = 0.0
    restitution: float = 1.0
    group: int = 0
    is_solid: bool = True
    is_slick: bool = False
    is_springy: bool = False

    def put_on(self, shape: Shape) -> None:
        shape.friction, shape.static_friction = self.friction, self.static_friction
        shape.restitution, shape.group, shape.is_solid = self.restitution, self.group, self.is_solid
        shape.is_slick, shape.is_springy = self.is_slick, self.is_springy


class Wall(NamedTuple):
    stretches: tuple[Stretch, ...]
    surface: Surface = Surface()
    is_one_way: bool = False


@dataclass
class WallTables:
    shapes: list[Shape] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    vertices: list[Vertex] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)


def vertices_of(corners: Polygon) -> list[Vertex]:
    vertices = []
    for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
        x, y = direction(start, end)
        vertices.append(Vertex(*start, y, -x, length_of(end[0] - start[0], end[1] - start[1])))
    return vertices


def tables_of(walls: Sequence[Wall]) -> WallTables:
    tables = WallTables()
    for number, wall in enumerate(walls):
        first, turned, heading = len(tables.shapes), 0.0, None
        for stretch in wall.stretches:
            leaving, arriving = tangents_of(stretch)
            turned += _turn(heading or leaving, leaving)
            piece = Piece(*leaving, *arriving, turned=turned + _turn(leaving, arriving) / 2)
            turned, heading = turned + _turn(leaving, arriving), arriving
            shape = Shape(kind=SEGMENT, owner=-1 - number, size=NEVER, is_one_way=wall.is_one_way)
            shape.first_vertex, shape.vertex_count = len(tables.vertices), 2
            wall.surface.put_on(shape)
            _lay_out(stretch, shape, piece)
            tables.shapes.append(shape)
            tables.pieces.append(piece)
            tables.vertices += vertices_of((stretch.start, stretch.end))
        if _is_looped(wall, tables.shapes[first:], tables.pieces[first:]):
            for shape in tables.shapes[first:]:
                shape.is_looped = True
    if tables.shapes:
        _grow_tree(tables, list(range(len(tables.shapes))))
        _find_neighbours(tables)
    return tables


def _turn(before: Place, after: Place) -> float:
    along = before[0] * after[0] + before[1] * after[1]
    return angle_of(along, before[0] * after[1] - before[1] * after[0])


def _lay_out(stretch: Stretch, shape: Shape, piece: Piece) -> None:
    (x0, y0), (x1, y1), bulge = stretch.start, stretch.end, 0.0
    if stretch.curvature:
        radius = 1 / stretch.curvature
        shape.kind, shape.radius = ARC, abs(radius)
        shape.x, shape.y = x0 - piece.start_y * radius, y0 + piece.start_x * radius
        chord = direction(stretch.start, stretch.end)
        side = math.copysign(1, radius)
        piece.middle_x, piece.middle_y = side * chord[1], -side * chord[0]
        piece.spread = length_of(piece.start_x - chord[0], piece.start_y - chord[1])
        bulge = shape.radius * piece.spread * piece.spread / 2
    shape.left, shape.right = min(x0, x1) - bulge, max(x0, x1) + bulge
    shape.bottom, shape.top = min(y0, y1) - bulge, max(y0, y1) + bulge
    shape.has_new_box = False


def _is_looped(wall: Wall, shapes: list[Shape], pieces: list[Piece]) -> bool:
    """A smooth track with two ends, that comes back on itself after most of a whole turn."""
    is_open = wall.stretches and wall.stretches[0].start != wall.stretches[-1].end
    turns = [piece.turned for piece in pieces]
    if not is_open or all(shape.kind != ARC for shape in shapes) or max(turns) - min(turns) < 4:
        return False
    return any(
        abs(first_turn - second_turn) > 4
        and a.left <= b.right
        and b.left <= a.right
        and a.bottom <= b.top
        and b.bottom <= a.top
        for (a, first_turn), (b, second_turn) in combinations(zip(shapes, turns, strict=True), 2)
    )


def _grow_tree(tables: WallTables, numbers: list[int]) -> None:
    """Each node's shapes are halved across their longer side."""
    shapes = [tables.shapes[number] for number in numbers]
    node = Node(
        min(shape.left for shape in shapes),
        max(shape.right for shape in shapes),
        min(shape.bottom for shape in shapes),
        max(shape.top for shape in shapes),
    )
    tables.nodes.append(node)
    if len(numbers) == 1:
        node.shape = numbers[0]
    else:
        is_wide = node.right - node.left > node.top - node.bottom
        middles = [s.left + s.right if is_wide else s.bottom + s.top for s in shapes]
        ordered = [number for _middle, number in sorted(zip(middles, numbers, strict=True))]
        _grow_tree(tables, ordered[: len(ordered) // 2])
        _grow_tree(tables, ordered[len(ordered) // 2 :])
    node.skip = len(tables.nodes)


def _find_neighbours(tables: WallTables) -> None:
    """Of all the pieces that lead off from an end, the one that is most in line with it."""
    ends: dict[tuple[str, str], list[tuple[int, Place]]] = {}
    for number, (shape, piece) in enumerate(zip(tables.shapes, tables.pieces, strict=True)):
        ways = (piece.start_x, piece.start_y), (-piece.end_x, -piece.end_y)
        for index, way in enumerate(ways):
            vertex = tables.vertices[shape.first_vertex + index]
            key = f"{vertex.x + 0.0:.11g}", f"{vertex.y + 0.0:.11g}"
            ends.setdefault(key, []).append((2 * number + index, way))
    for meeting in ends.values():
        for end, own in meeting[:16]:
            is_one_way = tables.shapes[end // 2].is_one_way
            others = [
                way
                for other, way in meeting[:16]
                if other != end and tables.shapes[other // 2].is_one_way <= is_one_way
            ]
            if others:
                way = min(others, key=lambda way: way[0] * own[0] + way[1] * own[1])
                piece = tables.pieces[end // 2]
                if end % 2:
                    piece.after_x, piece.after_y = way
                else:
                    piece.before_x, piece.before_y = way
