"""A deck on paper: a worksheet for the class, and a separate key for the teacher."""

import base64
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from typing import NamedTuple

from game.assets import ASSETS
from game.formats import givens
from game.formats.deck_pictures import media_type, read_picture
from game.formats.decks import Answer, Deck, Slide, solving
from game.formats.homework import varied
from game.formats.spreadsheet import Cell, column_title, csv_file
from game.replay.steps import Result, Steps
from game.sim.scene import Scene
from game.sim.units import conversion, format_quantity, unit_text
from game.text.language import Text, current_language
from game.text.numbers import board_figures, is_noise
from game.text.phrases import tr

_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · {kind}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


class Study(NamedTuple):
    """What is the same for every student, and so is found only once."""

    given: frozenset[str]
    moment: str  # at which the answer is read, if that matters


class Solved(NamedTuple):
    answer: Answer
    value: float | None
    never: bool


class Entry(NamedTuple):
    """One of a student's values or answers: in the spreadsheet, and on paper."""

    title: str
    cell: Cell
    text: str
    is_answer: bool = False


Task = tuple[str, list[Entry]]  # a slide with one student's numbers
Picture = Callable[[Slide], bytes]  # gives the PNG of a slide's scene


def making_pages(
    deck: Deck, picture: Picture, files: dict[str, str], students: Sequence[str] = ()
) -> Iterator[float]:
    """Fills in `files` by name, in the current language. It yields the share that is done."""
    sheets: list[list[Task]] = [[] for _student in students or [""]]
    solutions = [_paragraph("notes", deck.notes)]
    for number, slide in enumerate(deck.slides, 1):
        done = (number - 1) / len(deck.slides)
        solved = yield from _at(done, _solved(slide))
        study = yield from _at(done, _study(slide, solved.answer))
        solutions.append(_solution(number, slide, study, solved))
        task = None
        for place, own in enumerate(varied(slide, number, students) or [slide]):
            if own is not slide:
                solved = yield from _at(done + place / len(sheets) / len(deck.slides), _solved(own))
            if task is None or own is not slide:  # a slide that does not vary is made once
                task = _task(number, own, study, picture), _entries(number, own, solved)
            sheets[place].append(task)
    heading = _heading(deck.title, tr("Worksheet"))
    pages = [
        _element("article", "", heading, _name_and_date(name), *(html for html, _entries in tasks))
        for name, tasks in zip(students or [""], sheets, strict=True)
    ]
    rows = [[entry for _html, entries in tasks for entry in entries] for tasks in sheets]
    key = [_heading(deck.title, tr("Answer key")), *solutions, *map(_student_key, students, rows)]
    files |= {
        "worksheet.html": _page(deck.title, tr("Worksheet"), pages),
        "answers.html": _page(deck.title, tr("Answer key"), key),
    }
    if students:
        header = [tr("Name"), *(entry.title for entry in rows[0])]
        cells = ([name, *(e.cell for e in row)] for name, row in zip(students, rows, strict=True))
        files["answers.csv"] = csv_file([header, *cells])


def _at(share: float, steps: Steps[Result]) -> Generator[float, None, Result]:
    try:
        while True:
            yield share
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


def _study(slide: Slide, answer: Answer) -> Steps[Study]:
    given = slide.locked
    if not (given and slide.setup.world):  # in a world, every place and size would be listed
        given |= yield from givens.deciding_constants(slide, answer)
    later = replace(slide, frames=(slide.frames or 0) + 1)
    if not slide.frames or not (yield from givens.differs(later, answer)):
        return Study(given, "")
    if answer.scene.units.time == "s":
        with board_figures():
            seconds = format_quantity(slide.frames / answer.scene.units.frames_per_time_unit, "s")
        return Study(given, f"t = {seconds}")
    return Study(given, tr("Read at frame") + f" {slide.frames}")


def _solved(slide: Slide) -> Steps[Solved]:
    if slide.ask is None:
        return Solved(Answer(slide.setup.build(), None), None, False)
    answer = yield from solving(slide)
    value = answer.reading.value if answer.reading else None
    return Solved(answer, value, value is None and (yield from givens.never_happens(slide)))


def _entries(number: int, slide: Slide, solved: Solved) -> list[Entry]:
    scene, entries = slide.setup.build(), []
    with board_figures():
        for name, text in givens.equations(scene, slide.vary, slide.readout).items():
            constant = scene.find_constant(name)
            factor, unit = conversion(constant.unit if constant else "", slide.readout)
            cell = _rounded(float(scene.constant_value(name)) * factor, 10)
            entries.append(
                Entry(column_title(f"{number}: {name}", unit), cell, f"{number}. {text}")
            )
        if slide.ask:
            (factor, unit), value = conversion(slide.ask.unit, slide.readout), solved.value
            text = givens.answer_text(slide, value, solved.never, slide.readout)
            result = (
                givens.no_answer(solved.never) if value is None else _rounded(value * factor, 4)
            )
            title = column_title(f"{number}: {slide.ask.name}", unit)
            entries.append(Entry(title, result, f"{number}. {text}", is_answer=True))
    return entries


def _rounded(value: float, figures: int) -> float:
    value = 0 if is_noise(value) else float(f"{value * (1 + 1e-12):.{figures}g}")  # a half goes up
    return int(value) if abs(value) < 1e15 and value == int(value) else value


def _page(title: Text, kind: str, parts: Iterable[str]) -> str:
    return _PAGE.format(
        language=current_language(),
        title=escape(str(title)),
        kind=escape(kind),
        style=(ASSETS / "worksheet.css").read_text(encoding="utf-8"),
        body="\n".join(parts),
    )


def _heading(title: Text, kind: str) -> str:
    return f"<h1>{escape(str(title))} <small>{escape(kind)}</small></h1>"


def _name_and_date(student: str) -> str:
    name = _element("p", "", escape(tr("Name")) + f" <b>{escape(student)}</b>" * bool(student))
    return _element("div", "blanks", name, _paragraph("", tr("Date")))


def _statement(number: int, slide: Slide, study: Study, scene: Scene) -> str:
    """`scene` is the slide's, before it runs."""
    given = givens.givens(slide, scene, study.given, slide.readout)
    items = [_element("li", "", escape(text)) for text in [*given.values(), study.moment] if text]
    return _element(
        "div",
        "statement",
        _element("h2", "", escape(f"{number}. {slide.title(scene)}")),
        _paragraph("question", givens.filled(slide, slide.question, scene)),
        _element("ul", "givens", *items) if items else "",
    )


def _task(number: int, slide: Slide, study: Study, picture: Picture) -> str:
    """It is never handed the answer, so it cannot give it away."""
    with board_figures():
        statement = _statement(number, slide, study, slide.setup.build())
        images = [_image(picture(slide), tr("The scene before it runs"))] if slide.has_scene else []
    images += [_image(read_picture(slide.picture), slide.picture.stem)] if slide.picture else []
    asked = tr(slide.ask.label) if slide.ask else ""
    unit = unit_text(conversion(slide.ask.unit, slide.readout)[1]) if slide.ask else ""
    boxes = (
        _box(tr("I predict"), asked, unit),
        _box(tr("I observed"), asked, unit),
        _box(tr("Why?")),
    )
    room = _element("div", "boxes", *boxes) if slide.has_scene else ""
    return _element("section", "task", statement, _element("div", "", *images), room)


def _image(data: bytes, about: str) -> str:
    source = f"data:{media_type(data)};base64,{base64.b64encode(data).decode('ascii')}"
    return f'<img src="{source}" alt="{escape(about)}">'


def _box(title: str, asked: str = "", unit: str = "") -> str:
    heading = _element("h3", "", escape(title))
    return _element("div", "box", heading, _paragraph("asked", asked), _paragraph("unit", unit))


def _student_key(student: str, entries: list[Entry]) -> str:
    items = (_element("li", "result" * entry.is_answer, escape(entry.text)) for entry in entries)
    name = _element("h2", "", escape(student))
    return _element("section", "", name, _element("ul", "givens", *items))


def _solution(number: int, slide: Slide, study: Study, solved: Solved) -> str:
    scene, (ended, reading), result, working = slide.setup.build(), solved.answer, "", ""
    with board_figures():
        statement = _statement(number, slide, study, scene)
        if slide.ask and reading:
            result = givens.answer_text(slide, solved.value, solved.never, slide.readout)
            working = slide.ask.working(ended, reading) if reading.applies else ""
    rows = (
        (tr("Simulation"), "result", result),
        (tr("Formula"), "", working),
        (tr("Explanation"), "", givens.filled(slide, slide.explain, scene)),
        (tr("Teacher's notes"), "", str(slide.notes)),
    )
    entries = (
        _element("dt", "", escape(term)) + _element("dd", style, escape(text))
        for term, style, text in rows
        if text
    )
    return _element("section", "solution", statement, _element("dl", "", *entries))


def _paragraph(style: str, text: Text | str) -> str:
    return _element("p", style, escape(str(text))) if str(text) else ""


def _element(tag: str, style: str, *children: str) -> str:
    """`children` are HTML already."""
    opening = f'{tag} class="{style}"' if style else tag
    return f"<{opening}>" + "\n".join(filter(None, children)) + f"</{tag}>"
