"""Names and numbers as people type them, and the error for what cannot be read."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable

from game.text.language import _, current_language, uses_decimal_comma
from game.text.phrases import tr

_MINUSES = str.maketrans("−–—‐‑", "-----")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
_SPACED_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_DOUBTFUL_COMMA = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_DOUBTFUL_POINT = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")  # Spanish writes thousands so
_ENGLISH_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_LONGEST_QUOTE = 60


class UserError(Exception):
    """Bad input. The message names the cause and the way out, and is shown as it is."""


def quoted(value: object) -> str:
    text = "".join(c if c.isprintable() else " " for c in str(value)[: _LONGEST_QUOTE + 1])
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


def parse_number(raw: object) -> float:
    """A finite number from a file or a command, which must mean the same in every country.

    >>> parse_number("9,8"), parse_number("−2"), parse_number(3)
    (9.8, -2.0, 3.0)
    """
    text = _tidied(raw)
    if _DOUBTFUL_COMMA.fullmatch(text) or (_DOUBTFUL_POINT.fullmatch(text) and text[-1] == "0"):
        raise UserError(_either(text, "."))
    return _finite(text, raw)


def parse_typed(raw: str) -> float:
    """A number that was typed in the window, whose language says what a comma means."""
    text = _tidied(raw)
    if not uses_decimal_comma() and _ENGLISH_THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    elif current_language() == "es" and _DOUBTFUL_POINT.fullmatch(text):
        raise UserError(_either(text, ","))  # thousands in Spain, and decimals in Mexico
    return _finite(text, raw)


def two_readings(text: str) -> str:
    """The advice for a comma that may mark decimals or thousands; none if it is not in doubt."""
    return _either(text, ".") if _DOUBTFUL_COMMA.fullmatch(text := _tidied(text)) else ""


def _tidied(raw: object) -> str:
    text = unicodedata.normalize("NFC", str(raw)).translate(_MINUSES)
    return _SPACED_THOUSANDS.sub("", " ".join(text.split()))


def _finite(text: str, raw: object) -> float:
    if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text.replace(",", "."))):
        raise UserError(tr("{value} is not a finite number, such as 9.8.", value=quoted(raw)))
    return number


def _either(text: str, decimal_sign: str) -> str:
    small = re.sub("[.,]", decimal_sign, text).rstrip("0").rstrip(decimal_sign)
    message = _("{value} could mean two things. Write {small} or {large}.")
    return tr(message, value=quoted(text), small=small, large=re.sub("[.,]", "", text))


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


def tidied(value: object) -> str:
    """A name or an expression from a file, on one line and with its accents in one form."""
    return unicodedata.normalize("NFC", " ".join(str(value).split()))
