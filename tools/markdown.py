"""The pieces of Markdown that the generated pages are made of."""

import inspect
import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby


def code(text: str) -> str:
    return f"`{text}`"


def fenced(lines: Sequence[str], language: str) -> str:
    return "\n".join([f"```{language}", *lines, "```"]) if lines else ""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Nothing at all if there are no rows."""
    lines = [header, ["---"] * len(header), *rows]
    cells = ([cell.replace("|", "\\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells) if lines[2:] else ""


def anchor(heading: str) -> str:
    """What a link to this heading has after its #."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def from_docstring(documented: object) -> str:
    """Its own docstring, with fences round the examples: those that are indented, or have >>>."""
    blocks = []
    paragraphs = inspect.cleandoc(documented.__doc__ or "").split("\n\n")
    for is_indented, group in groupby(paragraphs, lambda paragraph: paragraph.startswith("    ")):
        if is_indented:
            blocks.append(fenced(textwrap.dedent("\n\n".join(group)).splitlines(), "py"))
        else:
            blocks += [fenced([text], "pycon") if text[:3] == ">>>" else text for text in group]
    return "\n\n".join(blocks)


def first_sentence(documented: object) -> str:
    return from_docstring(documented).partition("\n")[0]
