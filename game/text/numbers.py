"""Numbers as they are written on the board."""

import contextlib
import math
import re
from collections.abc import Iterable, Iterator

from game.text.language import uses_decimal_comma

NOISE = 1e-9  # anything smaller may be what rounding left of a zero
_BOARD_FIGURES = 4
_is_at_the_board = False


@contextlib.contextmanager
def board_figures(wanted: bool = True) -> Iterator[None]:
    """Inside, numbers have at most four significant figures, as a teacher would write them."""
    global _is_at_the_board
    before, _is_at_the_board = _is_at_the_board, wanted
    try:
        yield
    finally:
        _is_at_the_board = before


def is_noise(value: float) -> bool:
    """Subtracting two nearly equal numbers leaves a few binary digits. A real value has them all.

    >>> is_noise(0.1 + 0.2 - 0.3), is_noise(6.674e-11 * 2 * 3)
    (True, False)
    """
    return abs(value) < NOISE and (math.frexp(value)[0] * 2**30).is_integer()


def format_number(value: float, digits: int = 6) -> str:
    """At most `digits` digits, two fewer of them decimals, and no trailing zeros.

    >>> format_number(213.76259), format_number(16 / 3), format_number(-2.0), format_number(4e-10)
    ('213.763', '5.3333', '−2', '4e−10')
    """
    size = abs(value)
    if not math.isfinite(value):
        return "?"
    if is_noise(value):
        return "0"
    # A number that ends by itself one figure later is not worth rounding: 156.25 stays.
    if (
        _is_at_the_board
        and digits > _BOARD_FIGURES
        and abs(float(f"{value:.5g}") / value - 1) > 1e-9
    ):
        value = float(f"{value * (1 + 1e-12):.{_BOARD_FIGURES}g}")
    value *= 1 + 1e-12  # a half rounds up, as on the board: 126.5625 is 126.563
    if size >= 1e9 or size < 0.1:
        return _localised(f"{value:.{min(4, max(1, digits - 2))}g}")
    decimals = max(0, min(digits - 2, digits - len(str(int(size)))))
    text = f"{value:.{decimals}f}"
    return _localised(text.rstrip("0").rstrip(".") if decimals else text)


def format_exact(value: float) -> str:
    """All the digits that someone may have typed."""
    return _localised(f"{value + 0.0:.10g}")


def with_thousands(number: str) -> str:
    """
    >>> with_thousands("−1250000.0625"), with_thousands("950")
    ('−1,250,000.0625', '950')
    """
    gap = "\u00a0" if uses_decimal_comma() else ","
    return re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}".replace(",", gap), number, count=1)


def format_vector(parts: Iterable[float], digits: int = 4) -> str:
    """A part that is nothing beside the others is written 0."""
    parts = list(parts)
    least = NOISE * max((abs(part) for part in parts if math.isfinite(part)), default=0)
    parts = [0.0 if abs(part) < min(least, NOISE) else part for part in parts]
    separator = "; " if uses_decimal_comma() else ", "
    return "(" + separator.join(format_number(part, digits) for part in parts) + ")"


def _localised(number: str) -> str:
    if "e" in number:
        number = re.sub(r"e\+?(-?)0*", r"e\1", number)
    number = number.replace("-", "−")
    return number.replace(".", ",") if uses_decimal_comma() else number
