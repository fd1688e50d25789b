"""A run as CSV: a row for each frame, with units in the header."""

import csv
import io
from collections.abc import Callable, Iterator

from game.formats.reports import object_states
from game.replay.recording import read_measures
from game.sim.measure import Measure
from game.sim.scene import Scene
from game.text.language import uses_decimal_comma

# Plain ASCII opens whole in any spreadsheet, whatever code page it assumes.
_ASCII = str.maketrans({"²": "^2", "°": "deg", "·": "*"})


def csv_lines(frames: Callable[[], Iterator[Scene]]) -> Iterator[str]:
    """`frames` gives the run, and is called twice: objects may come and go.

    The first pass only finds the columns, and yields an empty text for each frame.
    """
    columns: dict[tuple[str, str], str] = {}
    measures: dict[str, Measure] = {}
    for scene in frames():
        measures = scene.list_measures()
        if any((name, "x") not in columns for name in scene.objects):
            for name, state in object_states(scene).items():
                columns |= {(name, part): _unit_of(part, scene) for part in state}
        yield ""
    header = ["frame", "time (s)", *(_title(f"{n} {part}", u) for (n, part), u in columns.items())]
    for name, measure in measures.items():
        header += [_title(name, measure.unit)]
        header += [_title(f"{name} formula", measure.unit)] if measure.formula else []
    yield ("" if "".join(header).isascii() else "\ufeff") + _line(header)
    for scene in frames():
        states = object_states(scene)
        row = [scene.frame, scene.time, *(states.get(name, {}).get(part) for name, part in columns)]
        for name, (value, formula, applies) in read_measures(scene).items():
            row += [value, formula if applies else None] if measures[name].formula else [value]
        yield _line([_cell(number) for number in row])


def _unit_of(part: str, scene: Scene) -> str:
    return "°" if part == "heading" else scene.units.speed if "v" in part else scene.units.length


def _title(name: str, unit: str) -> str:
    title = f"{name} ({unit.translate(_ASCII)})" if unit else name
    # A spreadsheet would run a cell that begins like a formula.
    return "'" + title if title.lstrip().startswith(("=", "+", "-", "@")) else title


def _cell(number: float | None) -> str:
    text = "" if number is None else repr(number)
    return text.replace(".", ",") if uses_decimal_comma() else text


def _line(cells: list[str]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=";" if uses_decimal_comma() else ",", lineterminator="\n").writerow(
        cells
    )
    return line.getvalue()
