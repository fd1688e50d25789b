"""A deck on paper: a worksheet for the class, and a separate key for the teacher."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from game.formats import givens, storage
from game.formats.answer_table import answer_rows, entries_of
from game.formats.deck_pictures import read_picture
from game.formats.decks import Deck, Slide
from game.formats.html_page import Pictures, element, heading, page, paragraph
from game.formats.own_listing import own_listing
from game.formats.placeholders import filled, mended_question
from game.formats.spreadsheet import csv_file
from game.formats.tasks import Task, Version, preparing
from game.replay.steps import Result, Steps
from game.sim.scene import Scene
from game.sim.units import conversion, unit_text
from game.text.language import _
from game.text.numbers import board_figures
from game.text.parsing import UserError
from game.text.phrases import tr
from game.text.remarks import remark

Picture = Callable[[Slide], bytes]  # gives the PNG of a slide's scene

_WORKING_OUT = 0.6  # the share of the time that is spent before anything is written


def making_pages(
    deck: Deck, picture: Picture, path_of: Callable[[str], Path], students: Sequence[str] = ()
) -> Iterator[float]:
    """Saves each of `file_names`, in the current language. It yields the share that is done."""
    if students:
        _refuse_fixed_numbers(deck)
    tasks = []
    for number, slide in enumerate(deck.slides, 1):
        done = _WORKING_OUT * (number - 1) / len(deck.slides)
        try:
            tasks.append((yield from _at(done, preparing(number, slide, students))))
        except UserError as error:
            raise UserError(_on_slide(number, str(error))) from None
    # The sheets go straight to the file, so a large class takes no more memory than a small one.
    parts = page(deck.title, tr("Worksheet"), _sheets(deck, tasks, picture, students))
    count = len(tasks) * max(1, len(students))
    with storage.replacing(path_of("worksheet.html")) as stream:
        for index, part in enumerate(parts):
            yield _WORKING_OUT + (1 - _WORKING_OUT) * min(index, count) / (count + 1)
            stream.write(part.encode("utf-8", "replace"))
    key = page(deck.title, tr("Answer key"), _key(deck, tasks, students))
    storage.write(path_of("answers.html"), "".join(key))
    if students:
        storage.write(path_of("answers.csv"), csv_file(answer_rows(tasks, students)))
    for task in tasks:
        for warning in task.warnings():
            remark(_on_slide(task.number, warning))


def file_names(students: Sequence[str]) -> list[str]:
    return ["worksheet.html", "answers.html", *(["answers.csv"] if students else [])]


def _refuse_fixed_numbers(deck: Deck) -> None:
    for number, slide in enumerate(deck.slides, 1):
        if mended := mended_question(slide):
            message = _("The question spells out a number that varies. Write it so: {question}")
            raise UserError(_on_slide(number, tr(message, question=mended)))


def _on_slide(number: int, problem: str) -> str:
    return tr("Slide {number}: {problem}", number=number, problem=problem)


def _at(share: float, steps: Steps[Result]) -> Generator[float, None, Result]:
    try:
        while True:
            yield share
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


# The students' sheets.


def _sheets(
    deck: Deck, tasks: Sequence[Task], picture: Picture, students: Sequence[str]
) -> Iterator[str]:
    """A task at a time."""
    pictures = Pictures()
    made: dict[Version, str] = {}
    for student in students or [""]:
        opening = "<article>" + heading(deck.title, tr("Worksheet")) + _name_and_date(student)
        for task in tasks:
            version = task.version_for(student)
            if version not in made:
                made[version] = _question(task, version.slide, picture, pictures, bool(student))
            # Nobody knows where the printer will turn the page, so every task has the name.
            section = element("section", "task", paragraph("owner", student), made[version])
            closing = "</article>" if task is tasks[-1] else ""
            yield opening + pictures.newly_stored() + section + closing
            opening = ""


def _name_and_date(student: str) -> str:
    filled_in = f" <b>{escape(student)}</b>" if student else ""
    name = element("p", "", escape(tr("Name")) + filled_in)
    return element("div", "blanks", name, paragraph("", tr("Date")))


def _question(
    task: Task, slide: Slide, picture: Picture, pictures: Pictures, is_homework: bool
) -> str:
    """It is never handed the answer, so it cannot give it away."""
    images = []
    with board_figures():
        statement = _statement(task, slide, slide.start())
        if slide.has_scene:
            images.append(pictures.shown("scene", picture(slide), tr("The scene before it runs")))
    if slide.picture:
        images.append(pictures.shown("figure", read_picture(slide.picture), slide.picture.stem))
    asked = tr(slide.ask.label) if slide.ask else ""
    unit = unit_text(conversion(slide.ask.unit, slide.readout)[1]) if slide.ask else ""
    if is_homework:
        room = element("div", "boxes home", _box(tr("Working")), _box(tr("Answer"), asked, unit))
    else:
        seen = _box(tr("I predict"), asked, unit), _box(tr("I observed"), asked, unit)
        room = element("div", "boxes", *seen, _box(tr("Why?")))
    if slide.sketch == "graph":
        room += element(
            "div", "box axes", element("h3", "", escape(tr("Draw the graph that you expect.")))
        )
    elif slide.sketch:
        images.append(paragraph("asked", tr("Draw the path that you expect.")))
    if not slide.has_scene:
        room = ""
    return statement + element("div", "", *images) + room


def _statement(task: Task, slide: Slide, scene: Scene) -> str:
    """`scene` is the slide's, before it runs."""
    texts = list(givens.givens(slide, scene, task.given, slide.readout).values())
    if task.moment_matters:
        texts.append(givens.moment(slide, scene))
    items = [element("li", "", escape(text)) for text in texts]
    code = "\n".join(own_listing(slide, scene))
    return element(
        "div",
        "statement",
        element("h2", "", escape(f"{task.number}. {slide.title(scene)}")),
        paragraph("question", filled(slide, slide.question, scene)),
        element("ul", "givens", *items) if items else "",
        element("pre", "", escape(code)) if code else "",
    )


def _box(title: str, asked: str = "", unit: str = "") -> str:
    caption = element("h3", "", escape(title))
    return element("div", "box", caption, paragraph("asked", asked), paragraph("unit", unit))


# The teacher's key.


def _key(deck: Deck, tasks: Sequence[Task], students: Sequence[str]) -> Iterable[str]:
    yield heading(deck.title, tr("Answer key")) + paragraph("notes", deck.notes)
    if students:
        yield _class_table([task for task in tasks if task.versions] or tasks, students)
    yield from map(_solution, tasks)


def _class_table(tasks: Sequence[Task], students: Sequence[str]) -> str:
    """A row for each student, and a column for each task: their values, then their answer."""

    def cell(task: Task, student: str) -> str:
        entries = entries_of(task, student)
        return element("td", "", *(paragraph(entry.style, entry.text) for entry in entries))

    titles = tr("Name"), *(str(task.number) for task in tasks)
    head = element("tr", "", *(element("th", "", escape(title)) for title in titles))
    rows = (
        element("tr", "", element("th", "", escape(name)), *(cell(task, name) for task in tasks))
        for name in students
    )
    return element("table", "", element("thead", "", head), element("tbody", "", *rows))


def _solution(task: Task) -> str:
    slide, solution, result = task.example.slide, task.example.solution, ""
    scene = slide.start()
    with board_figures():
        statement = _statement(task, slide, scene)
        if slide.ask:
            result = givens.answer_text(slide, solution, task.never, slide.readout)
    rows = (
        (tr("Simulation"), "result", result),
        (tr("Warning"), "warning", "\n".join(solution.warnings)),
        (tr("Formula"), "", solution.working),
        (tr("Explanation"), "", filled(slide, slide.explain, scene)),
        (tr("Teacher's notes"), "", filled(slide, slide.notes, scene)),
    )
    entries = (
        element("dt", "", escape(term)) + element("dd", style, escape(text))
        for term, style, text in rows
        if text
    )
    return element("section", "solution", statement, element("dl", "", *entries))
