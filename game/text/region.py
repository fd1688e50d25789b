"""How this computer's spreadsheets write numbers. That follows its region, not its language."""

import os
import re
import sys

from game.text.language import uses_decimal_comma

# These write 1.5, and the rest of the world 1,5.
_POINT_LANGUAGES = {"en", "ar", "bn", "fil", "ga", "he", "hi", "ja", "ko", "ms", "mt", "sw", "ta"}
_POINT_LANGUAGES |= {"cy", "gu", "kn", "ml", "mr", "ne", "pa", "si", "te", "th", "ur", "zh"}
_POINT_LANGUAGES |= {"am", "as", "dz", "gd", "ha", "ig", "km", "mi", "my", "or", "so", "tl", "yo"}
_POINT_LANGUAGES |= {"cmn", "yue"}
_POINT_COUNTRIES = {"CH", "LI", "DO", "GT", "HN", "MX", "NI", "PA", "PE", "PR", "SV", "US"}
_COMMA_COUNTRIES = {"DE", "DK", "SE", "ZA"}  # even in English
_DECIMAL_MARK, _LIST_SEPARATOR = 0x0E, 0x0C  # as Windows numbers them

_is_ignored = False


def ignore_region(is_ignored: bool) -> None:
    """A language that is asked for on the command line decides, on every computer alike."""
    global _is_ignored
    _is_ignored = is_ignored


def spreadsheet_marks() -> tuple[str, str]:
    """The decimal mark, and what goes between cells."""
    return (not _is_ignored and _regions_marks()) or _marks(uses_decimal_comma())


def _marks(has_comma: bool) -> tuple[str, str]:
    return (",", ";") if has_comma else (".", ",")


def _regions_marks() -> tuple[str, str] | None:
    name = os.environ.get("LC_ALL") or os.environ.get("LC_NUMERIC")
    if sys.platform == "win32" and not name:
        import ctypes

        def setting(number: int) -> str:
            text = ctypes.create_unicode_buffer(8)
            ctypes.windll.kernel32.GetLocaleInfoEx(None, number, text, len(text))
            return text.value[:1]

        decimal, separator = setting(_DECIMAL_MARK) or ".", setting(_LIST_SEPARATOR) or ","
        return decimal, ";" if separator == decimal else separator
    if found := re.match(r"([a-z]{2,3})_([A-Z]{2})", name or os.environ.get("LANG", "")):
        language, country = found.groups()
        has_point = language in _POINT_LANGUAGES or country in _POINT_COUNTRIES
        return _marks(country in _COMMA_COUNTRIES or not has_point)
    return None
