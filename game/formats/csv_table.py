"""A run as CSV: a row for each frame, with units in the header."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from game.formats.reports import object_states
from game.formats.spreadsheet import UTF8_MARK, Cell, column_title, csv_line
from game.replay.recording import read_measures
from game.sim.measure import Measure, Reading
from game.sim.motion import turning_of
from game.sim.scene import Scene


@dataclass
class _Life:
    kind: type | None  # of a body that the scene made while it ran
    first: int
    last: int
    spins: bool = False


def csv_lines(frames: Callable[[], Iterator[Scene | None]]) -> Iterator[str]:
    """`frames` gives the run, and is called twice: objects may come and go. None is a pause.

    The first pass only finds the columns. It yields an empty text for each frame, as a pause does.
    """
    lives: dict[str, _Life] = {}
    units: dict[str, str] = {}  # of each part of a body's state
    measures: dict[str, Measure] = {}
    rough: set[str] = set()  # the measures that are, in some frame
    row_number = 0
    for scene in frames():
        yield ""
        if scene is None:
            continue
        measures |= scene.list_measures()
        rough |= {name for name, reading in read_measures(scene).items() if reading.is_rough}
        for name, mover in scene.objects.items():
            if name not in lives:
                kind = type(mover) if row_number and name not in scene.placed else None
                lives[name] = _Life(kind, row_number, row_number)
            lives[name].last = row_number
            lives[name].spins |= turning_of(mover) is not None
        if not units and scene.objects:
            parts = (*object_states(scene).popitem()[1], "spin")
            units = {part: scene.units.of(part) for part in parts}
        row_number += 1

    def parts_for(*names: str) -> list[str]:
        return [part for part in units if part != "spin" or any(lives[n].spins for n in names)]

    seats = _short_lived(lives)
    lasting = [(name, part) for name in lives if name not in seats for part in parts_for(name)]
    shared, shared_parts = range(max(seats.values(), default=-1) + 1), parts_for(*seats)

    header = ["frame", "time (s)"]
    header += [column_title(f"{name} {part}", units[part]) for name, part in lasting]
    for name, measure in measures.items():
        header += [column_title(name, measure.unit)]
        header += [column_title(f"{name} formula", measure.unit)] if measure.formula else []
        header += [f"{name} approximate"] if name in rough else []
    for seat in shared:
        for part in "name", *shared_parts:
            header += [column_title(f"short-lived {seat + 1} {part}", units.get(part, ""))]
    yield ("" if "".join([*header, *seats]).isascii() else UTF8_MARK) + csv_line(header)

    for scene in frames():
        if scene is None:
            yield ""
            continue
        states, readings = object_states(scene), read_measures(scene)
        row: list[Cell] = [scene.frame, scene.time]
        row += [states.get(name, {}).get(part) for name, part in lasting]
        for name, measure in measures.items():
            value, formula, applies, is_rough = readings.get(name, Reading(None, None, False))
            row += [value, formula if applies else None] if measure.formula else [value]
            row += [1 if is_rough else None] if name in rough else []
        seated = {seats[n]: [n, *map(states[n].get, shared_parts)] for n in states if n in seats}
        for seat in shared:
            row += seated.get(seat, [None] * (1 + len(shared_parts)))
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
