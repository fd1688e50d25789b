"""Parsing TOML as people type it. Only tomllib knows the syntax: we ask it where things are."""

import bisect
import re
import tomllib
from typing import Any, NamedTuple

from game.formats.decoding import OLD_ENCODING, UNDECODED, located
from game.text.language import _
from game.text.parsing import UserError, quoted, two_readings
from game.text.phrases import tr

KeyPath = tuple[str | int, ...]  # ("slide", 0, "ask")

# What a word processor or a Python habit puts outside quotes.
_SLIP = re.compile("True|TRUE|False|FALSE|[eE]?[−–]|[\u00a0\u202f]")
_SLIPS = str.maketrans("−–\u00a0\u202f", "--  ")
_UP_TO_A_QUOTE = re.compile("[^\"'#]*")
_LONGEST_SEARCHED = 200_000  # characters; finding a line takes a dozen parses
_SHOWN = 36  # characters on each side of a fault

BACKSLASH = _("A backslash has a meaning between double quotes. Use single ones.")
BACKSLASH_EXAMPLE = r"explain = '2 \times 3'"
# By how the faulty line looks: what is wrong, and an example. The first that fits is given.
_ADVICE = {
    r'=\s*".*\\': (BACKSLASH, BACKSLASH_EXAMPLE),
    r"[=\[,]\s*[“”„«‘’]": (_("The quotes are curly. Use straight ones."), 'scene = "jump"'),
    r"""=\s*("[^"]*|'[^']*|""\".*)$""": (
        _("A quote is not closed. A text of several lines needs three at each end."),
        'question = """How high? … """',
    ),
    r'=\s*"[^"]*"[^\s,\]}#]': (
        _("A text with double quotes in it needs single ones around it."),
        "question = 'What is \"apex\"?'",
    ),
    r"[=\[,]\s*[-+−]?\.\d|\d\.\s*(#|$)": (_("A point needs a digit on each side."), "speed = 0.5"),
    r"=\s*[^\W\d][^\"']*$": (_("A text needs quotes around it."), 'scene = "jump"'),
    r"^\s*\[": (_("This heading cannot be read, or is given twice."), "[[slide]]"),
    "": (_("This line cannot be read."), "speed = 9.8"),
}


class _Fault(NamedTuple):
    at: int  # in the text
    cause: str  # in tomllib's words


def parse(text: str, name: str) -> tuple[dict[str, Any], str]:
    """The data, and the text with its slips mended."""
    try:
        return tomllib.loads(text), text
    except ValueError:
        text = _mended(text)
    if fault := _fault_in(text):
        raise UserError(_complaint(fault, text, name))
    return tomllib.loads(text), text


def line_of(path: KeyPath, text: str) -> int | None:
    """The line that brings in a key or a table: the file up to it has that, and before it not."""
    if not path or len(text) > _LONGEST_SEARCHED:
        return None
    lines = text.split("\n")

    def has_it(count: int) -> bool:
        for ending in ("", '"""', "'''", "]", "]]", '"""}'):  # if a value is cut short there
            try:
                found: Any = tomllib.loads("\n".join([*lines[:count], ending]))
                for step in path:
                    found = found[step]
            except tomllib.TOMLDecodeError:
                continue
            except (LookupError, TypeError):
                return False
            return True
        raise LookupError

    try:
        line = bisect.bisect_left(range(len(lines) + 1), True, key=has_it)
    except LookupError:
        return None
    return line if line <= len(lines) else None


def _fault_in(text: str) -> _Fault | None:
    try:
        tomllib.loads(text)
    except ValueError as error:
        if not (place := re.search(r"\(at line (\d+), column (\d+)\)$", str(error))):
            return _Fault(len(text.rstrip()), str(error))
        rest = text.split("\n", int(place[1]) - 1)[-1]
        return _Fault(len(text) - len(rest) + int(place[2]) - 1, str(error))
    return None


def _mended(text: str) -> str:
    """The parser stops at a slip only outside quotes, so what is inside them stays as typed."""
    done = []
    while fault := _fault_in(text):
        line_start = text.rfind("\n", 0, fault.at) + 1
        if line_start and not _fault_in(text[:line_start]):  # no need to parse that part again
            done.append(text[:line_start])
            text = text[line_start:]
        elif _SLIP.match(text, fault.at) and (bare := _UP_TO_A_QUOTE.match(text, fault.at)):
            mended = _SLIP.sub(lambda slip: slip[0].translate(_SLIPS).lower(), bare[0])
            text = text[: fault.at] + mended + text[bare.end() :]
        else:
            break
    return "".join(done) + text


def _complaint(fault: _Fault, text: str, name: str) -> str:
    """What is wrong, the line with a mark under the place, and an example."""
    start = text.rfind("\n", 0, fault.at) + 1
    line, column = text[start:].partition("\n")[0], fault.at - start
    cut = max(0, column - _SHOWN)
    if UNDECODED.search(line[: column + 1]):
        return located(name, text.count("\n", 0, start) + 1, tr(OLD_ENCODING))
    if fault.cause.startswith("Cannot overwrite") and "=" in line:
        key = line.partition("=")[0].strip()
        problem = tr("{name} is given twice. Is a heading missing above it?", name=quoted(key))
        headings = re.findall(r"(?m)^[ \t]*(\[\[[\w.]+\]\])", text[:start])
        example, column, cut = headings[-1] if headings else "[[slide]]", 0, 0
    elif comma := re.search(r"=\s*([-+−]?\d+,\d+)", line[: column + _SHOWN]):
        message = _("{value} has a decimal comma. Write {mended}.")
        problem = tr(message, value=quoted(comma[1]), mended=comma[1].replace(",", "."))
        problem, example = two_readings(comma[1]) or problem, "speed = 9.8"
    elif "Unterminated string" in fault.cause or "Expected \"'" in fault.cause:
        problem, example = tr("A quote is not closed."), 'question = "How high?"'
    elif "Unclosed" in fault.cause:
        problem, example = tr("A comma or a closing bracket is missing."), "to = [10, 20]"
    else:
        problem, example = next(
            hint for look, hint in _ADVICE.items() if re.search(look, line[:5000])
        )
        problem = tr(problem)
    shown = "".join(c if c.isprintable() else " " for c in line[cut : column + _SHOWN])
    lines = (problem, f"    {shown}", f"    {' ' * (column - cut)}^", for_example(example))
    return located(name, text.count("\n", 0, start) + 1, "\n".join(lines))


def for_example(example: str) -> str:
    return tr("For example: {example}", example=example)
