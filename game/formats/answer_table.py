"""Each student's values and answers, as the key lists them and as a spreadsheet's cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.formats import givens
from game.formats.spreadsheet import Cell, column_title
from game.formats.tasks import Task
from game.sim.units import conversion
from game.text.numbers import board_figures, is_noise
from game.text.phrases import tr


class AnswerEntry(NamedTuple):
    title: str  # of its column
    cell: Cell
    text: str  # on paper
    style: str = ""


def answer_rows(tasks: Sequence[Task], students: Sequence[str]) -> Iterator[list[Cell]]:
    yield [tr("Name"), *(e.title for task in tasks for e in entries_of(task, students[0]))]
    for student in students:
        yield [student, *(e.cell for task in tasks for e in entries_of(task, student))]


def entries_of(task: Task, student: str) -> list[AnswerEntry]:
    """Every student has the same columns."""
    version, number, entries = task.version_for(student), task.number, []
    slide, value = version.slide, version.solution.value
    if slide.vary:
        scene = slide.start()
        for name, text in givens.equations(scene, slide.vary, slide.readout).items():
            constant = scene.find_constant(name)
            factor, unit = conversion(constant.unit if constant else "", slide.readout)
            cell = _rounded(float(scene.constant_value(name)) * factor, 10)
            title = column_title(f"{number}: {givens.constant_label(scene, name)}", unit)
            entries.append(AnswerEntry(title, cell, text))
    if slide.ask:
        factor, unit = conversion(slide.ask.unit, slide.readout)
        with board_figures():
            text = givens.answer_text(slide, version.solution, task.never, slide.readout)
        result = givens.no_answer(task.never) if value is None else _rounded(value * factor, 4)
        title = column_title(f"{number}: {tr(slide.ask.label)}", unit)
        entries.append(AnswerEntry(title, result, text, "result"))
    if task.warnings():
        warning = " ".join(version.solution.warnings)
        entries.append(AnswerEntry(f"{number}: {tr('Warning')}", warning, warning, "warning"))
    return entries


def _rounded(value: float, figures: int) -> float:
    value = 0 if is_noise(value) else float(f"{value * (1 + 1e-12):.{figures}g}")  # a half goes up
    return int(value) if abs(value) < 1e15 and value == int(value) else value
