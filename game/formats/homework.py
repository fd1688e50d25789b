"""Homework that differs: a class's names, and round numbers for each student."""

import csv
import math
import random
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from game.formats.decks import Slide
from game.formats.decoding import OLD_ENCODING, UNDECODED, located, read_text
from game.text.parsing import UserError
from game.text.phrases import tr

MOST_STUDENTS = 500
LONGEST_NAME = 100
_MOST_TITLE_ROWS = 4
_FEWEST_VALUES = 8  # of each constant, if its range has them
# What a spreadsheet has above the names.
_HEADING = re.compile(
    r"((first|last|full|given|family|middle|student|pupil)('s)?[ _]?)?names?|students?|pupils?"
    r"|surname|forename|nombres?( y apellidos| completo)?|((primer|segundo) )?apellidos?"
    r"|alumn[oa]s?|estudiantes?|ім.я|прізвище|по батькові|піб|учень|учні"
    r"|имя|фамилия|отчество|фио|ученик|ученики",
    re.IGNORECASE,
)


def read_names(path: Path) -> list[str]:
    return parse_names(read_text(path), path.name)


def parse_names(text: str, file: str = "") -> list[str]:
    """A name a line. Of a spreadsheet's row it is the cells that are headed as names, or all.

    >>> parse_names('Name,Class\\n"Ruiz, Ana",7A\\n,\\n'), parse_names("Name\\nLee, Bo")
    (['Ruiz, Ana'], ['Lee, Bo'])
    """
    separator, names, columns = max("\t;,", key=text.count), list[str](), list[int]()
    for number, line in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1):
        if UNDECODED.search(line):
            raise UserError(located(file, number, tr(OLD_ENCODING)))
        row = next(csv.reader([line[:9999]], delimiter=separator, skipinitialspace=True), [])
        cells = [" ".join(cell.split()) for cell in row]
        is_typed = not columns and separator == "," and ", " in line  # as in “Lee, Bo”
        wanted = (cell for n, cell in enumerate(cells) if cell and (n in columns or not columns))
        name = (", " if is_typed else " ").join(wanted)
        if len(name) > LONGEST_NAME:
            problem = tr("A text may have up to {limit} characters.", limit=LONGEST_NAME)
            raise UserError(located(file, number, problem) if file else problem)
        headed = [n for n, cell in enumerate(cells) if _HEADING.fullmatch(cell)]
        if len(names) < _MOST_TITLE_ROWS and (headed or line.startswith("sep=")):
            names.clear()  # what stands above the heading is a title
            columns = headed if len(cells) > 1 else []
        elif name:
            names.append(name)
    if not 0 < len(names) <= MOST_STUDENTS:
        problem = tr("Give from 1 to {limit} names, one on each line.", limit=MOST_STUDENTS)
        raise UserError(located(file, None, problem) if file else problem)
    return names


def varied(slide: Slide, number: int, students: Sequence[str]) -> list[Slide]:
    """The slide as each student gets it. No two are alike, as far as the ranges allow."""
    if not slide.vary:
        return [slide] * len(students)
    constants = slide.setup.build().list_constants()
    wanted = max(_FEWEST_VALUES, math.ceil(len(students) ** (1 / len(slide.vary)) - 1e-9))
    choices = {
        n: round_numbers(*ends, wanted, constants[n].whole) for n, ends in slide.vary.items()
    }
    possible, taken, slides = math.prod(map(len, choices.values())), set[object](), []
    for student in students:
        luck = random.Random(f"{student} {number}")  # a text seeds alike on every computer
        taken = taken if len(taken) < possible else set()
        while (drawn := tuple(luck.choice(values) for values in choices.values())) in taken:
            pass
        taken.add(drawn)
        own = {
            name: constants[name].parse(value) for name, value in zip(choices, drawn, strict=True)
        }
        slides.append(
            replace(slide, setup=replace(slide.setup, values={**slide.setup.values, **own}))
        )
    return slides


def round_numbers(low: float, high: float, wanted: int, whole: bool = False) -> list[float]:
    """The roundest from `low` to `high`, of which there are at least `wanted`.

    >>> round_numbers(10, 30, 5), round_numbers(0.1, 0.35, 3)
    ([10.0, 15.0, 20.0, 25.0, 30.0], [0.1, 0.2, 0.3])
    """
    first, last = Decimal(repr(low)), Decimal(repr(high))
    for step in _steps_below(last - first) if last > first else ():
        multiples = range(math.ceil(first / step), math.floor(last / step) + 1)
        if len(multiples) >= wanted or (whole and step <= 1):
            return sorted({float(multiple * step) for multiple in multiples})
    return [low]


def _steps_below(size: Decimal) -> Iterator[Decimal]:
    """… 10, 5, 1, 0.5, 0.1 …"""
    for power in range(size.adjusted() + 1, size.adjusted() - 6, -1):
        yield from (Decimal(10) ** power, Decimal(10) ** power / 2)
