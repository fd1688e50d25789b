"""What is remembered between runs."""

import re
from dataclasses import dataclass, fields
from typing import Any

from game.formats.kept import KeptFile
from game.formats.toml_file import Table
from game.text.language import LANGUAGES, _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr

THEMES = ("dark", "light")
SMALLEST_WINDOW = (640, 480)
LARGEST_WINDOW = (7680, 4320)


@dataclass(frozen=True)
class UserSettings:
    theme: str = "dark"
    language: str = ""  # empty: the system's
    projector: bool = False
    size: str = "1280x720"
    fullscreen: bool = False
    sound: bool = False
    reduced_motion: bool = False


def settings_file() -> KeptFile[UserSettings]:
    return KeptFile("settings", _parse)


def parse_size(raw: object) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x×х*]\s*(\d{1,5})\s*", str(raw).lower())
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    if not all(SMALLEST_WINDOW[axis] <= size[axis] <= LARGEST_WINDOW[axis] for axis in (0, 1)):
        raise UserError(
            tr(
                "{value} is not a size from 640x480 to 7680x4320, such as 1280x720.",
                value=quoted(raw),
            )
        )
    return size


def size_setting(raw: object) -> str:
    """A size, checked, as the settings spell it."""
    return "{}x{}".format(*parse_size(raw))


def parse_theme(raw: object) -> str:
    return match_name(raw, THEMES, _("There is no theme {name}."))


def parse_language(raw: object) -> str:
    return match_name(raw, LANGUAGES, _("There is no language {name}."))


def _parse(table: Table) -> UserSettings:
    table = table.with_keys(field.name for field in fields(UserSettings))
    values: dict[str, Any] = {}
    for key, raw in table.data.items():
        with table.about(key):
            match key:
                case "theme":
                    values[key] = parse_theme(raw)
                case "language":
                    values[key] = parse_language(raw) if raw != "" else ""
                case "size":
                    values[key] = size_setting(raw)
                case _:
                    values[key] = table.switch(key)
    return UserSettings(**values)
