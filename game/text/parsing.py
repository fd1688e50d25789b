"""Names and numbers as people type them, and the error for what cannot be read."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable

from game.text.language import _, uses_decimal_comma
from game.text.phrases import tr
from game.text.remarks import remark

_MINUSES = str.maketrans("−–—‐‑", "-----")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
_SPACED_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d00")
_DOUBTFUL_COMMA = re.compile(r"[+-]?0*[1-9]\d*,\d{3}")
_DOUBTFUL_POINT = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")  # Spanish writes thousands so
_LONGEST_QUOTE = 60


class UserError(Exception):
    """Bad input. The message names the cause and the way out, and is shown as it is."""


def quoted(value: object) -> str:
    text = "".join(c if c.isprintable() else " " for c in str(value)[: _LONGEST_QUOTE + 1])
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


def parse_number(raw: object) -> float:
    """A finite number, written with a point or a comma.

    >>> parse_number("9,8"), parse_number("−2"), parse_number(3)
    (9.8, -2.0, 3.0)
    """
    text = unicodedata.normalize("NFC", str(raw)).translate(_MINUSES)
    text = _SPACED_THOUSANDS.sub("", " ".join(text.split()))
    if _MAYBE_THOUSANDS.fullmatch(text):
        raise UserError(two_readings(text))
    if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text.replace(",", "."))):
        raise UserError(tr("{value} is not a finite number, such as 9.8.", value=quoted(raw)))
    may_mark_thousands = isinstance(raw, str) and (text.endswith("0") or uses_decimal_comma())
    if _DOUBTFUL_COMMA.fullmatch(text) or (may_mark_thousands and _DOUBTFUL_POINT.fullmatch(text)):
        message = _("{value} is read as the decimal {small}. For thousands, write {large}.")
        remark(tr(message, value=quoted(raw), **_readings(text)))
    return number


def two_readings(text: str) -> str:
    """The advice for a comma that may mark decimals or thousands; none if it is not in doubt."""
    if not _DOUBTFUL_COMMA.fullmatch(text := text.translate(_MINUSES)):
        return ""
    message = _("{value} could mean two things. Write {small} or {large}.")
    return tr(message, value=quoted(text), **_readings(text))


def _readings(text: str) -> dict[str, str]:
    small = text.replace(",", ".").rstrip("0").rstrip(".")
    return {"small": small, "large": re.sub("[.,]", "", text)}


def match_name(raw: object, names: Iterable[str], complaint: str) -> str:
    """The one of `names` that was meant, whatever its case, spacing or British spelling.

    `complaint` opens the error, with the wrong name in place of {name}.

    >>> match_name(" Normalise ", ["normalize"], "No constant is called {name}.")
    'normalize'
    """
    names = list(names)
    if isinstance(raw, str) and raw in names:
        return raw
    known = {_plain(name): name for name in names}
    wanted = _plain(str(raw)[: 2 * _LONGEST_QUOTE])
    if wanted in known:
        return known[wanted]
    message = tr(complaint, name=quoted(raw))
    if near := difflib.get_close_matches(wanted, known, n=1):
        message += " " + tr("Did you mean {name}?", name=quoted(known[near[0]]))
    elif names:
        listed = ", ".join(names[:24]) + (", …" if len(names) > 24 else "")
        message += " " + tr("Choose from: {names}.", names=listed)
    raise UserError(message)


def _plain(name: str) -> str:
    name = re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())
    return name.replace("alise", "alize").replace("centre", "center").replace("lling", "ling")
