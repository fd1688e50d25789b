"""What can be opened: a scene by its name, a setup, a deck or a student's file."""

from pathlib import Path

from game.formats.decks import Deck, is_deck, parse_deck
from game.formats.decoding import read_bytes
from game.formats.setups import SETUP_KEYS, parse_setup
from game.formats.shipped import find_setup
from game.formats.toml_file import read_toml
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

# A Path is a student's file. It is run later, where its mistakes can be shown.
Target = Setup | Deck | Path


def read_target(name: str) -> Target:
    is_file = any(sign in name for sign in "./\\")
    return read_file(Path(name)) if is_file else find_setup(name)


def read_file(path: Path, open_scene: type[Scene] | None = None) -> Target:
    # Notepad likes to add .txt to a name.
    name = path.name.lower().removesuffix(".txt")
    if name.endswith(".py"):
        read_bytes(path)
        return path.resolve()
    if not name.endswith(".toml"):
        raise UserError(
            tr(
                "{file} is not a setup or lesson (.toml), nor a scene (.py).",
                file=quoted(path.name or path),
            )
        )
    table = read_toml(path)
    return (
        parse_deck(table, path)
        if is_deck(table)
        else parse_setup(table.with_keys(SETUP_KEYS), open_scene)
    )
