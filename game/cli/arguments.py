"""The commands and their options."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from game.formats.settings import parse_language, parse_theme, settings_file, size_setting
from game.formats.shipped import shipped_names
from game.physics.vector import CVector
from game.sim.setup import parse_instruments
from game.sim.sweep import parse_range
from game.text.command_line import our_command
from game.text.language import _, set_language, system_language
from game.text.parsing import UserError, match_name, parse_number, quoted
from game.text.phrases import tr
from game.text.region import ignore_region
from game.version import VERSION

MOST_FRAMES = 1_000_000
FORMATS = ("text", "json", "csv")

_WINDOW = ("--theme", "--projector", "--size", "--fullscreen")
# Each command: what it does, its argument, and its options. "play" is the one with no name.
COMMANDS: dict[str, tuple[str, str, tuple[str, ...]]] = {
    "play": (_("Play with game motion, and teach it."), "[TARGET]", ("--set", "--show", *_WINDOW)),
    "list": (_("list the scenes, with their constants and measures"), "", ("--json",)),
    "run": (
        _("run a scene with no window, and print its state"),
        "TARGET",
        ("--frames", "--set", "--pointer", "--format", "--sweep"),
    ),
    "shot": (
        _("save a picture (.png) or an animation (.gif)"),
        "TARGET",
        ("--out", "--frames", "--set", "--pointer", "--show", *_WINDOW),
    ),
    "worksheet": (
        _("write a lesson's worksheet and answer key"),
        "LESSON",
        ("--out", "--names", "--columns"),
    ),
    "new": (_("write a scene file of your own to start from"), "FILE.py", ("--from",)),
    "check": (_("replay a challenge's proof, and say whether it wins"), "TARGET", ()),
    "quest": (_("play Dragon Master"), "[LEVEL]", _WINDOW),
}


def whole_number(raw: str, low: int, high: int) -> int:
    number = parse_number(raw)
    if not number.is_integer() or not low <= number <= high:
        raise UserError(
            tr(
                "{value} is not a whole number from {low} to {high}.",
                value=quoted(raw),
                low=low,
                high=high,
            )
        )
    return int(number)


def _assignment(raw: str) -> tuple[str, str]:
    name, equals, value = raw.partition("=")
    if not equals:
        raise UserError(tr("{value} is not NAME=VALUE, such as gravity=9.8.", value=quoted(raw)))
    return name, value


def _sweep(raw: str) -> tuple[str, list[float]]:
    name, equals, numbers = raw.partition("=")
    if not equals:
        example = "angle=15:75:15"
        raise UserError(tr("Write {name} like this: {example}", name=quoted(raw), example=example))
    return name, parse_range(numbers)


def _point(raw: str) -> CVector:
    parts = raw.split(";" if ";" in raw else ",")
    if len(parts) != 2 or any(abs(parse_number(part)) > 1e9 for part in parts):
        raise UserError(tr("{value} is not X,Y, such as 320,180.", value=quoted(raw)))
    return CVector(*map(parse_number, parts))


# Each option: its help, the name of its value, and what reads that. A switch has neither.
OPTIONS: dict[str, tuple[str, str, Callable[[str], Any] | None]] = {
    "--set": (_("change a constant; may be repeated"), "NAME=VALUE", _assignment),
    "--show": (
        _("instruments to show, such as arrows,trails or all"),
        "LIST",
        lambda raw: parse_instruments(raw.replace(",", " ").split()),
    ),
    "--theme": (_("the colours"), "dark|light", parse_theme),
    "--projector": (_("large text and thick lines, on the light theme"), "", None),
    "--size": (_("the window's size in pixels"), "WxH", size_setting),
    "--fullscreen": (_("fill the screen"), "", None),
    "--json": (_("print JSON"), "", None),
    "--frames": (
        _("how many frames to run, at 60 a second"),
        "N",
        lambda raw: whole_number(raw, 0, MOST_FRAMES),
    ),
    "--pointer": (_("hold the pointer at this place in the world"), "X,Y", _point),
    "--format": (
        _("how to print it"),
        "|".join(FORMATS),
        lambda raw: match_name(raw, FORMATS, _("There is no format {name}.")),
    ),
    "--sweep": (_("run once for each value of a constant"), "NAME=FROM:TO:STEP", _sweep),
    "--names": (_("a sheet for each student: a class list, as text, CSV or .xlsx"), "FILE", Path),
    "--columns": (_("the class list's columns of names, by heading or number"), "LIST", str),
    "--out": (_("where to write; what is there is replaced"), "PATH", Path),
    "--from": (_("copy a scene or a world, or pong, asteroids, platformer or loop"), "SCENE", str),
    "--with": (
        _("run this Python file, for its rules or its scene; may be repeated"),
        "FILE.py",
        Path,
    ),
    "--lang": (_("the language"), "en|es|uk|ru", parse_language),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if found := re.match(r"argument (\S+): expected one", message):
            message = tr(
                "{option} needs a value: {example}", option=found[1], example=OPTIONS[found[1]][1]
            )
        raise UserError(message)


def parse_arguments(words: list[str]) -> argparse.Namespace:
    set_language(settings_file().load(set_aside=False).language or system_language())
    words = _joined(words)
    ignore_region(any(word.startswith("--lang=") for word in words))
    for word in words:
        if word.startswith("--lang="):
            set_language(parse_language(word.partition("=")[2]))
    first = next((word for word in words if not word.startswith("-")), "")
    command = first.lower() if first.lower() in COMMANDS.keys() - {"play"} else "play"
    if command != "play":
        words.remove(first)
    _about, argument, flags = COMMANDS[command]
    options, extra = _parser(command).parse_known_args(words)
    for word in extra:
        if word.startswith("-"):
            known = (*flags, "--with", "--lang", "--help", "--version")
            match_name(word.partition("=")[0], known, _("This command has no option {name}."))
        elif command == "play":  # the first word was probably meant as a command
            match_name(first, list(COMMANDS)[1:], _("There is no command {name}."))
        raise UserError(
            tr(
                "{value} was not expected here. See: {help}",
                value=quoted(word),
                help=_called(command, "--help"),
            )
        )
    missing = [argument] if argument[:1].isalpha() and options.target is None else []
    missing += ["--out"] if "--out" in flags and options.out is None else []
    if missing:
        raise UserError(
            tr(
                "{command} needs {what}. See: {help}",
                help=_called(command, "--help"),
                command=command,
                what=missing[0],
            )
        )
    if command == "play" and (options.target or "").isalpha():  # a scene, or a misspelt command?
        match_name(
            options.target, [*shipped_names(), *list(COMMANDS)[1:]], _("There is no scene {name}.")
        )
    options.command = command
    return options


def _called(command: str, *words: str) -> str:
    return our_command(*words) if command == "play" else our_command(command, *words)


def _joined(words: list[str]) -> list[str]:
    """Join each option to its value, so that a value such as -5,3 is not taken for an option."""
    joined: list[str] = []
    for word in words:
        if (
            joined
            and joined[-1] in OPTIONS
            and OPTIONS[joined[-1]][2]
            and not word.startswith("--")
        ):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _parser(command: str) -> _Parser:
    about, argument, flags = COMMANDS[command]
    others = [
        f"  {name + ' ' + COMMANDS[name][1]:18}{tr(COMMANDS[name][0])}"
        for name in list(COMMANDS)[1:]
    ]
    parser = _Parser(
        prog=_called(command),
        description=tr(about),
        epilog="\n".join([tr("commands:"), *others]) if command == "play" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    group = parser.add_argument_group(tr("arguments"))
    if argument:
        about_target = tr(
            "a scene's name, a world, setup or lesson (.toml), or your own scene (.py)"
        )
        group.add_argument(
            "target",
            nargs="?",
            metavar=argument.strip("[]"),
            help=about_target if "TARGET" in argument else None,
        )
    for flag in (*flags, "--with", "--lang"):
        text, value, reader = OPTIONS[flag]
        if reader:
            group.add_argument(
                flag,
                metavar=value,
                type=_naming(flag, reader),
                help=tr(text),
                action="append" if flag in ("--set", "--with") else "store",
            )
        else:
            group.add_argument(flag, action="store_true", help=tr(text))
    group.add_argument("-h", "--help", action="help", help=tr("show this help"))
    group.add_argument(
        "--version", action="version", version=f"Motion Lab {VERSION}", help=tr("show the version")
    )
    return parser


def _naming(flag: str, reader: Callable[[str], Any]) -> Callable[[str], Any]:
    def read(raw: str) -> Any:
        try:
            return reader(raw)
        except UserError as error:
            raise UserError(f"{flag}: {error}") from None

    return read
