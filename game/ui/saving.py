"""Ctrl+S. A world is named once. A scene's setup is a snapshot, with a new name each time."""

import itertools
import os
import re
from pathlib import Path

from game.formats import storage
from game.formats.setups import save_setup
from game.gfx.text_field import TextField
from game.sim.setup import Setup
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr
from game.ui.mode import Mode
from game.ui.shell import Shell

# What Windows refuses is refused everywhere, so that a file can be handed to anyone.
_NOT_A_NAME = re.compile(r'[<>:"/\\|?*]|^[.]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)
_TAKEN = ("settings", "progress")


def save(shell: Shell, mode: Mode, asks: bool = False) -> None:
    if (setup := mode.setup_to_save()) is None:
        raise UserError(tr("There is no setup to save here."))
    work = shell.works.current

    def save_to(path: Path) -> None:
        shell.works.save(mode.setup_to_save() or setup, path)
        shell.tell(tr("Saved {file}", file=path))

    def save_as(path: Path) -> None:
        mode.take_name(path.name.partition(".toml")[0])
        save_to(path)

    if setup.world is None and not asks:
        shell.tell(tr("Saved {file}", file=save_setup(setup)))
    elif work and work.file and not asks and not work.was_changed_elsewhere():
        save_to(work.file)
    else:
        own = work.source if work and work.source and not work.is_from_a_draft else None
        note = tr("It will be under My worlds, in the menu.")
        if own and work and work.was_changed_elsewhere():
            message = _("{file} has been changed elsewhere, so this needs a name of its own.")
            note, own = tr(message, file=own.name), None
        name = own.name.partition(".toml")[0] if own else _unused_name(setup)
        question, field = tr("What should it be called?"), TextField(name, longest=60)
        shell.ask(question, lambda name: save_as(_path_for(name, own)), note, field)


def _unused_name(setup: Setup) -> str:
    names = (f"{setup.stem}-{number}" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(storage.home() / f"{name}.toml"))


def _path_for(name: str, own: Path | None) -> Path:
    """Only the file that it came from may be replaced."""
    name = name.removesuffix(".toml")
    if own and name == own.name.partition(".toml")[0]:
        return own
    if not name or _NOT_A_NAME.search(name) or name.lower() in _TAKEN:
        raise UserError(tr("{name} cannot be the name of a file.", name=quoted(name)))
    path = storage.home().absolute() / f"{name}.toml"
    if os.path.lexists(path):
        message = tr(
            "{file} already exists, and was left as it is. Pick another name.", file=path.name
        )
        raise UserError(message)
    return path
