"""A deck on paper: a worksheet for the class, and a separate key for the teacher."""

import base64
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from html import escape

from game.assets import ASSETS
from game.formats.decks import Answer, Deck, Slide, solve
from game.physics.clock import FPS
from game.sim.looks import own_label
from game.sim.units import format_quantity, unit_text
from game.text.language import Text, current_language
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
<h1>{title} <small>{kind}</small></h1>
{body}
</body>
</html>
"""


def worksheet_pages(deck: Deck, picture: Callable[[Slide], bytes]) -> dict[str, str]:
    """Both pages by file name, in the current language. `picture` gives a slide's PNG."""
    tasks, solutions = [_name_and_date()], [_paragraph("notes", deck.notes)]
    for number, slide in enumerate(deck.slides, 1):
        answer = solve(slide)
        statement = _statement(number, slide, givens(slide, answer))
        tasks.append(_task(slide, statement, picture(slide)))
        solutions.append(_solution(slide, statement, answer))
    return {
        "worksheet.html": _page(deck.title, tr("Worksheet"), tasks),
        "answers.html": _page(deck.title, tr("Answer key"), solutions),
    }


def givens(slide: Slide, answer: Answer) -> list[tuple[str, str]]:
    """Labels and values: what is locked, and whatever else the answer depends on."""
    scene, found = slide.setup.build(), []
    names = slide.locked | deciding_constants(slide, answer)
    for name, constant in scene.list_constants().items():
        if name in names:
            owner = scene.objects.get(name.rpartition(".")[0])
            labels = filter(None, (own_label(owner), tr(constant.label)))
            found.append((" · ".join(labels), constant.show(scene.constant_value(name))))
    if slide.frames and _differs(replace(slide, frames=slide.frames + 1), answer):
        found.append((tr("Read at frame"), str(slide.frames)))
    return found


def deciding_constants(slide: Slide, answer: Answer) -> set[str]:
    """Those that move the answer when nudged; or, with no answer, those that the slide sets.

    A formula's names would not do: some are working values, and some measures have no formula.
    """
    if answer.reading is None or answer.reading.value is None:
        return set(slide.setup.values)
    scene, names = slide.setup.build(), set()
    for name, constant in scene.list_constants().items():
        now = scene.constant_value(name)
        other = next((new for way in (1, -1) if (new := constant.nudged(now, way)) != now), now)
        setup = replace(slide.setup, values={**slide.setup.values, name: other})
        if _differs(replace(slide, setup=setup), answer):
            names.add(name)
    return names


def _differs(trial: Slide, answer: Answer) -> bool:
    if trial.ask is None or answer.reading is None or answer.reading.value is None:
        return False
    # A nudge may put an event off for ever, so wait only a little longer than the real run.
    scene = trial.setup.build()
    while not trial.is_done(scene) and scene.frame <= answer.scene.frame + FPS:
        scene.advance()
    value = trial.ask.read(scene).value
    return value is None or not math.isclose(
        value, answer.reading.value, rel_tol=1e-7, abs_tol=1e-9
    )


def _page(title: Text, kind: str, parts: Iterable[str]) -> str:
    return _PAGE.format(
        language=current_language(),
        title=escape(str(title)),
        kind=escape(kind),
        style=(ASSETS / "worksheet.css").read_text(encoding="utf-8"),
        body="\n".join(parts),
    )


def _name_and_date() -> str:
    return _element("div", "blanks", _paragraph("", tr("Name")), _paragraph("", tr("Date")))


def _statement(number: int, slide: Slide, given: list[tuple[str, str]]) -> str:
    items = [f"<li>{escape(label)}: <b>{escape(value)}</b></li>" for label, value in given]
    return _element(
        "div",
        "statement",
        _element("h2", "", escape(f"{number}. {tr(slide.setup.scene.about.title)}")),
        _paragraph("question", slide.question),
        _element("ul", "givens", *items) if items else "",
    )


def _task(slide: Slide, statement: str, png: bytes) -> str:
    """It is never handed the answer, so it cannot give it away."""
    source = "data:image/png;base64," + base64.b64encode(png).decode("ascii")
    image = f'<img src="{source}" alt="{escape(tr("The scene before it runs"))}">'
    asked, unit = (tr(slide.ask.label), unit_text(slide.ask.unit)) if slide.ask else ("", "")
    boxes = (
        _box(tr("I predict"), asked, unit),
        _box(tr("I observed"), asked, unit),
        _box(tr("Why?")),
    )
    return _element("section", "task", statement, image, _element("div", "boxes", *boxes))


def _box(title: str, asked: str = "", unit: str = "") -> str:
    heading = _element("h3", "", escape(title))
    return _element("div", "box", heading, _paragraph("asked", asked), _paragraph("unit", unit))


def _solution(slide: Slide, statement: str, answer: Answer) -> str:
    result = working = ""
    if slide.ask and (reading := answer.reading):
        shown = (
            tr("it never happens")
            if reading.value is None
            else format_quantity(reading.value, slide.ask.unit)
        )
        result = f"{tr(slide.ask.label)}: {shown}"
        working = slide.ask.working(answer.scene, reading) if reading.applies else ""
    rows = (
        (tr("Simulation"), "result", result),
        (tr("Formula"), "", working),
        (tr("Explanation"), "", str(slide.explain)),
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
