"""Translation through gettext. The language can change while the program runs."""

import gettext
import locale
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from game.assets import ASSETS

LANGUAGES = {"en": "English", "es": "Español", "uk": "Українська", "ru": "Русский"}
DOMAIN = "motionlab"

_language = "en"
_catalogue = gettext.NullTranslations()


def _(text: str) -> str:
    """Mark a text for translation, and return it unchanged. It is translated when it is shown."""
    return text


class Verbatim(str):
    """A text that is never translated, such as a file's name."""


class Worded(str):
    """A Text where a plain str is wanted. tr() gives it in the language of that moment."""

    source: "Text"


def translate(text: str) -> str:
    if isinstance(text, Worded):
        return str(text.source)
    return _catalogue.gettext(text) if text and not isinstance(text, Verbatim) else text


def current_language() -> str:
    return _language


@dataclass(frozen=True)
class Text:
    """A text in one language or several. str() gives the current one, or else the nearest."""

    by_language: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        texts = self.by_language
        return texts.get(current_language()) or texts.get("en") or next(iter(texts.values()), "")

    def worded(self) -> str:
        phrase = Worded(self)
        phrase.source = self
        return phrase


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = gettext.translation(DOMAIN, ASSETS / "locales", [code], fallback=True)


@contextmanager
def in_language(code: str) -> Iterator[None]:
    before = _language
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def uses_decimal_comma() -> bool:
    return _language != "en"


def system_language() -> str:
    """The first of the system's languages that we have, or English."""
    for name in _system_locales():
        if name[:2].lower() in LANGUAGES:
            return name[:2].lower()
    return "en"


def _system_locales() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return [locale.getlocale()[0] or ""]
