"""The runs of a sweep, each as it ended: as JSON, as CSV or as a table to read."""

import textwrap
from collections.abc import Iterable, Iterator

from game.formats.reports import object_states, state_json
from game.formats.spreadsheet import UTF8_MARK, Cell, column_title, csv_line
from game.replay.recording import read_measures
from game.sim.measure import ROUGH_NOTE
from game.sim.scene import Scene
from game.sim.units import format_quantity
from game.text.phrases import tr


def sweep_lines(style: str, stem: str, swept: str, runs: Iterable[Scene]) -> Iterator[str]:
    if style == "json":
        states = (textwrap.indent(state_json(stem, scene), "  ") for scene in runs)
        yield "[\n" + ",\n".join(states) + "\n]\n"
    elif style == "csv":
        rows = [_cells(scene, swept) for scene in runs]
        header = list({title: None for row in rows for title in row})
        yield ("" if "".join(header).isascii() else UTF8_MARK) + csv_line(header)
        yield from (csv_line(map(row.get, header)) for row in rows)
    else:
        texts = [_texts(scene, swept) for scene in runs]
        widths = {name: max(len(name), *(len(row[name]) for row in texts)) for name in texts[0]}
        for row in [{name: name for name in widths}, *texts]:
            line = "  ".join(row[name].rjust(width) for name, width in widths.items())
            yield line.replace("\u00a0", " ") + "\n"
        if any(text.startswith("≈") for row in texts for text in row.values()):
            yield tr(ROUGH_NOTE) + "\n"


def _cells(scene: Scene, swept: str) -> dict[str, Cell]:
    constant, measures, units = scene.find_constant(swept), scene.list_measures(), scene.units
    title = column_title(swept, constant.unit if constant else "")
    cells: dict[str, Cell] = {title: scene.tweaks[swept], "frame": scene.frame}
    cells["time (s)"] = scene.time
    for name, (value, formula, applies, is_rough) in read_measures(scene).items():
        unit = measures[name].unit
        cells[column_title(f"{name} measured" if name == swept else name, unit)] = value
        if measures[name].formula:
            cells[column_title(f"{name} formula", unit)] = formula if applies else None
        if is_rough:
            cells[f"{name} approximate"] = 1
    for name, state in object_states(scene).items():
        cells |= {column_title(f"{name} {part}", units.of(part)): state[part] for part in state}
    return cells


def _texts(scene: Scene, swept: str) -> dict[str, str]:
    constant, measures = scene.find_constant(swept), scene.list_measures()
    value = scene.tweaks[swept]
    return {f"{swept} =": constant.show(value) if constant else str(value)} | {
        name: tr("not yet")
        if reading.value is None
        else reading.marked(format_quantity(reading.value, measures[name].unit))
        for name, reading in read_measures(scene).items()
    }
