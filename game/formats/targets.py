"""What can be opened: a scene by its name, a setup, a deck or a student's file."""

from pathlib import Path

from game.formats.code_files import NO_CODE, Code
from game.formats.decks import Deck, is_deck, parse_deck
from game.formats.decoding import read_bytes
from game.formats.setups import SETUP_KEYS, parse_setup
from game.formats.shipped import find_setup
from game.formats.toml_file import read_toml
from game.sim.setup import Setup
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

# A Path is a student's file. It is run later, where its mistakes can be shown.
Target = Setup | Deck | Path


def read_target(name: str, code: Code = NO_CODE) -> Target:
    is_file = any(sign in name for sign in "./\\")
    return read_file(Path(name), code) if is_file else find_setup(name)


def read_file(path: Path, code: Code = NO_CODE) -> Target:
    if is_python(path):
        return python_file(path)
    if not _name_of(path).endswith(".toml"):
        raise UserError(
            tr(
                "{file} is not a world, setup or lesson (.toml), nor a scene (.py).",
                file=quoted(path.name or path),
            )
        )
    table = read_toml(path)
    if is_deck(table):
        return parse_deck(table, path, code=code)
    return parse_setup(table.with_keys(SETUP_KEYS), code.seen_from(path))


def is_python(path: Path) -> bool:
    return _name_of(path).endswith(".py")


def python_file(path: Path) -> Path:
    """Its one true path, once it is known to be a Python file that can be read."""
    if not is_python(path):
        raise UserError(tr("{name} is not a Python file (.py).", name=quoted(path.name or path)))
    read_bytes(path)
    return path.resolve()


def _name_of(path: Path) -> str:
    return path.name.lower().removesuffix(".txt")  # Notepad likes to add that
