"""A page to print, which needs no other file and runs no script."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from html import escape

from game.assets import ASSETS
from game.formats.deck_pictures import media_type
from game.text.language import Text, current_language

_OPENING = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · {kind}</title>
<style>
{style}</style>
</head>
<body>
"""


def page(title: Text, kind: str, parts: Iterable[str]) -> Iterator[str]:
    yield _OPENING.format(
        language=current_language(),
        title=escape(str(title)),
        kind=escape(kind),
        style=(ASSETS / "worksheet.css").read_text(encoding="utf-8"),
    )
    yield from (part + "\n" for part in parts)
    yield "</body>\n</html>\n"


def heading(title: Text, kind: str) -> str:
    return f"<h1>{escape(str(title))} <small>{escape(kind)}</small></h1>"


def paragraph(style: str, text: Text | str) -> str:
    return element("p", style, escape(str(text))) if str(text) else ""


def element(tag: str, style: str, *children: str) -> str:
    """`children` are HTML already."""
    opening = f'{tag} class="{style}"' if style else tag
    return f"<{opening}>" + "\n".join(filter(None, children)) + f"</{tag}>"


class Pictures:
    """Each is stored in the page once, and SVG's <use> shows it wherever it is wanted."""

    def __init__(self) -> None:
        self._names: dict[bytes, str] = {}  # by a hash of the picture
        self._waiting: list[str] = []

    def shown(self, style: str, data: bytes, about: str) -> str:
        if (digest := hashlib.sha256(data).digest()) not in self._names:
            name = self._names[digest] = f"picture{len(self._names) + 1}"
            source = f"data:{media_type(data)};base64,{base64.b64encode(data).decode('ascii')}"
            self._waiting.append(f'<image id="{name}" width="100%" height="100%" href="{source}"/>')
        use = f'<use href="#{self._names[digest]}"/>'
        return f'<svg class="{style}" role="img" aria-label="{escape(about)}">{use}</svg>'

    def newly_stored(self) -> str:
        """The HTML that holds the pictures which the page does not have yet."""
        waiting, self._waiting = self._waiting, []
        return element("svg", "store", element("defs", "", *waiting)) if waiting else ""
