"""Numbers as they are written on the board."""

import math
from collections.abc import Iterable

from game.text.language import uses_decimal_comma

_ROUNDING_NOISE = 1e-9


def format_number(value: float, digits: int = 6) -> str:
    """At most `digits` digits, two fewer of them decimals, and no trailing zeros.

    >>> format_number(213.76259), format_number(16 / 3), format_number(-2.0)
    ('213.763', '5.3333', '−2')
    """
    size = abs(value)
    if not math.isfinite(value):
        return "?"
    if size < _ROUNDING_NOISE:
        return "0"
    value *= 1 + 1e-12  # a half rounds up, as on the board: 126.5625 is 126.563
    if size >= 1e9:
        return _localised(f"{value:.3g}")
    decimals = max(0, min(digits - 2, digits - len(str(int(size)))))
    if size < 0.1 and digits >= 6:
        return _localised(f"{value:.4g}")
    text = f"{value:.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals else text
    return _localised("0" if text == "-0" else text)


def format_exact(value: float) -> str:
    """All the digits that someone may have typed."""
    return _localised(f"{value + 0.0:.10g}")


def format_vector(parts: Iterable[float], digits: int = 4) -> str:
    separator = "; " if uses_decimal_comma() else ", "
    return "(" + separator.join(format_number(part, digits) for part in parts) + ")"


def _localised(number: str) -> str:
    number = number.replace("-", "−")
    return number.replace(".", ",") if uses_decimal_comma() else number
