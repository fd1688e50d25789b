"""A run as CSV: a row for each frame, with units in the header."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from game.formats.reports import object_states
from game.formats.spreadsheet import UTF8_MARK, Cell, column_title, csv_line
from game.replay.recording import read_measures
from game.sim.measure import Measure
from game.sim.scene import Scene


@dataclass
class _Life:
    kind: type | None  # of a body that the scene made while it ran
    first: int
    last: int


def csv_lines(frames: Callable[[], Iterator[Scene]]) -> Iterator[str]:
    """`frames` gives the run, and is called twice: objects may come and go.

    The first pass only finds the columns, and yields an empty text for each frame.
    """
    lives: dict[str, _Life] = {}
    units: dict[str, str] = {}  # of each part of a body's state
    measures: dict[str, Measure] = {}
    for row_number, scene in enumerate(frames()):
        measures |= scene.list_measures()
        for name, mover in scene.objects.items():
            if name not in lives:
                kind = type(mover) if row_number and name not in scene.placed else None
                lives[name] = _Life(kind, row_number, row_number)
            lives[name].last = row_number
        if not units and scene.objects:
            units = {part: scene.units.of(part) for part in object_states(scene).popitem()[1]}
        yield ""
    seats = _short_lived(lives)
    lasting = [name for name in lives if name not in seats]
    shared = range(max(seats.values(), default=-1) + 1)

    header = ["frame", "time (s)"]
    header += [column_title(f"{name} {part}", units[part]) for name in lasting for part in units]
    for name, measure in measures.items():
        header += [column_title(name, measure.unit)]
        header += [column_title(f"{name} formula", measure.unit)] if measure.formula else []
    for seat in shared:
        for part, unit in {"name": "", **units}.items():
            header += [column_title(f"short-lived {seat + 1} {part}", unit)]
    yield ("" if "".join([*header, *seats]).isascii() else UTF8_MARK) + csv_line(header)

    for scene in frames():
        states, readings = object_states(scene), read_measures(scene)
        row: list[Cell] = [scene.frame, scene.time]
        row += [states.get(name, {}).get(part) for name in lasting for part in units]
        for name, measure in measures.items():
            value, formula, applies = readings.get(name, (None, None, False))
            row += [value, formula if applies else None] if measure.formula else [value]
        seated = {seats[name]: [name, *states[name].values()] for name in states if name in seats}
        for seat in shared:
            row += seated.get(seat, [None] * (1 + len(units)))
        yield csv_line(row)


def _short_lived(lives: Mapping[str, _Life]) -> dict[str, int]:
    """The seats of the bodies that come and go, as shots do.

    With columns for each, the table would grow with the square of the time.
    """
    kinds: dict[type | None, list[_Life]] = defaultdict(list)
    for life in lives.values():
        kinds[life.kind].append(life)
    # One of the kind was gone before another came.
    passing = {k for k, of in kinds.items() if k and min(life.last for life in of) < of[-1].first}
    seats: dict[str, int] = {}
    free_after: list[tuple[int, int]] = []  # a row, and a seat
    for name, life in lives.items():
        if life.kind in passing:
            is_one_free = free_after and free_after[0][0] < life.first
            seats[name] = heapq.heappop(free_after)[1] if is_one_free else len(free_after)
            heapq.heappush(free_after, (life.last, seats[name]))
    return seats
