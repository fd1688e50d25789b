"""Ctrl+S. A world is named once. A scene's setup is a snapshot, with a new name each time."""

import itertools
import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.formats import storage
from game.formats.setups import save_setup
from game.gfx.text_field import TextField
from game.sim.setup import Setup
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr
from game.ui.mode import Mode
from game.ui.overlays.choices import Choice
from game.ui.overlays.file_list import FolderList
from game.ui.overlays.prompt import Prompt
from game.ui.shell import Shell
from game.ui.works import Work

# What Windows refuses is refused everywhere, so that a file can be handed to anyone.
_NOT_A_NAME = re.compile(r'[<>:"/\\|?*]|^[.]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)
_TAKEN = ("settings", "progress")


def save(shell: Shell, mode: Mode, asks: bool = False) -> None:
    if (setup := mode.setup_to_save()) is None:
        raise UserError(tr("There is no setup to save here."))
    work = shell.works.current = shell.works.current or Work(setup)

    def save_to(path: Path) -> None:
        shell.works.save(work, mode.setup_to_save() or setup, path)
        shell.tell(tr("Saved {file}", file=path))

    def save_as(path: Path) -> None:
        mode.take_name(_name_of(path))
        save_to(path)

    try:
        if setup.world is None and not asks:
            shell.tell(tr("Saved {file}", file=save_setup(setup)))
        elif work.file and not asks and not work.was_changed_elsewhere():
            save_to(work.file)
        else:
            _ask_where(shell, work, save_as)
    except storage.CannotSave as error:
        _ask_where(shell, work, save_as, str(error))


def ask_before_quitting(shell: Shell, work: Work) -> None:
    def save_and_quit(path: Path) -> None:
        shell.works.save(work, work.latest or work.origin, path)
        shell.navigator.quit()

    choices = [
        Choice(tr("Save it…"), partial(_ask_where, shell, work, save_and_quit)),
        Choice(tr("Quit without saving"), shell.stop),
    ]
    note = f"{work.name(work.latest or work.origin)}\n{shell.works.failure}"
    shell.offer(_("This work is not stored anywhere"), lambda: choices, note)


def choose_home(shell: Shell) -> None:
    def move_to(folder: Path) -> None:
        storage.move_home(folder)
        shell.tell(tr("Until you quit, files are saved in {folder}", folder=folder))

    shell.tell("")
    shell.overlay = FolderList(shell.controls, storage.home().absolute(), move_to)


def _ask_where(shell: Shell, work: Work, save_as: Callable[[Path], None], note: str = "") -> None:
    own = None if work.is_from_a_draft else work.source
    if own and work.was_changed_elsewhere():
        message = _("{file} has been changed elsewhere, so this needs a name of its own.")
        note, own = tr(message, file=own.name), None
    field = TextField(_name_of(own) if own else _unused_name(work.origin), longest=1000)

    def ask(folder: Path | None, note: str) -> None:
        def accept(name: str) -> None:
            save_as(_path_for(name, own, folder))

        def browse() -> None:
            start = folder or storage.home().absolute()
            shell.overlay = FolderList(shell.controls, start, lambda new: ask(new, str(new)))

        prompt = Prompt(shell.controls, tr("What should it be called?"), accept, note, field)
        prompt.other_button = tr("Another folder…"), browse
        shell.overlay = prompt

    ask(None, note or tr("It will be under My worlds, in the menu."))


def _name_of(path: Path) -> str:
    return path.name.partition(".toml")[0]


def _unused_name(setup: Setup) -> str:
    names = (f"{setup.stem}-{number}" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(storage.home() / f"{name}.toml"))


def _path_for(name: str, own: Path | None, folder: Path | None) -> Path:
    """`name` may be a whole path. Only the file that it came from may be replaced."""
    whole = Path(os.path.expanduser(name.strip('"')))  # noqa: PTH111  This never raises.
    if whole.is_absolute():
        folder, name = whole.parent, whole.name
    name = name.removesuffix(".toml")
    if own and name == _name_of(own) and folder in (None, own.parent):
        return own
    if not name or _NOT_A_NAME.search(name) or name.lower() in _TAKEN:
        raise UserError(tr("{name} cannot be the name of a file.", name=quoted(name)))
    path = (folder or storage.home().absolute()) / f"{name}.toml"
    if os.path.lexists(path):
        message = tr(
            "{file} already exists, and was left as it is. Pick another name.", file=path.name
        )
        raise UserError(message)
    return path
