"""A student's Python files, as a world or a lesson names them.

Nothing here can run one. A reader is given the files that the user has already let run, and if it
needs another it raises NeedsConsent, so that the user can be asked.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from game.formats import storage
from game.formats.toml_file import LocatedError
from game.rules.rule import Rule
from game.sandbox.world import World
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.language import _
from game.text.parsing import UserError, quoted
from game.text.phrases import tr

_NOT_FOUND = _("{name} was not found. Put it beside this file, or in {folder}.")


class NeedsConsent(LocatedError):
    def __init__(self, file: Path) -> None:
        message = _("This needs the Python file {file}, and a file alone never runs code.")
        super().__init__(tr(message, file=file))
        self.file = file


@dataclass(frozen=True)
class CodeFile:
    """What a Python file was found to hold, when it was last run without a mistake."""

    path: Path
    scene: type[Scene] | None = None
    rules: Mapping[str, type[Rule]] = field(default_factory=dict)  # by `do`
    renamed: Mapping[str, str] = field(default_factory=dict)  # rules, since the run before

    def need_scene(self) -> type[Scene]:
        if self.scene is None:
            message = _("{file} has rules, but no scene. To use them in a world, add --with {file}")
            raise UserError(tr(message, file=self.path.name))
        return self.scene


@dataclass(frozen=True)
class Code:
    """The Python files that a reader may use."""

    files: Mapping[Path, CodeFile] = field(default_factory=dict)
    named: tuple[Path, ...] = ()  # by --with: each stands in for any other file of its name
    folder: Path | None = None  # of the file that is being read

    def seen_from(self, file: Path | None) -> "Code":
        return replace(self, folder=file.absolute().parent if file else None)

    def file_called(self, name: str) -> CodeFile:
        if not name.lower().endswith((".py", ".py.txt")):
            raise UserError(tr("{name} is not a Python file (.py).", name=quoted(name)))
        on_disk = _find(name, self.folder)
        namesakes = [path for path in self.files if path.name == _last_part(name)]
        stand_ins = [path for path in namesakes if path in self.named or on_disk is None]
        if on_disk and on_disk in self.files:
            return self.files[on_disk]
        if stand_ins:
            return self.files[stand_ins[-1]]
        if on_disk:
            raise NeedsConsent(on_disk)
        raise UserError(tr(_NOT_FOUND, name=quoted(name), folder=storage.home().absolute()))

    def rules(self) -> dict[str, type[Rule]]:
        return {do: rule for file in self.files.values() for do, rule in file.rules.items()}

    def is_newer_than(self, setup: Setup) -> bool:
        """Whether a file that the setup was made from has been run again since."""
        file = setup.scene.student_file
        if file:
            return file in self.files and self.files[file].scene is not setup.scene
        return any(
            self.files[rule.student_file].rules.get(rule.do) is not rule
            for rule in _own_rules(setup)
            if rule.student_file and rule.student_file in self.files
        )


NO_CODE = Code()


def code_in(setup: Setup, file: Path | None) -> Code:
    """Just what the setup is made of, to read it back from `file` with."""
    rules, files = _own_rules(setup), {}
    for path in setup.code_files():
        scene = setup.scene if setup.scene.student_file == path else None
        files[path] = CodeFile(path, scene, {r.do: r for r in rules if r.student_file == path})
    return Code(files).seen_from(file)


def name_for(file: Path, folder: Path | None) -> str:
    """What a file in `folder` calls it: a short name if that finds it, or else its whole path."""
    names = [file.name]
    if folder and file.is_relative_to(folder := folder.resolve()):
        names.append(file.relative_to(folder).as_posix())
    return next((name for name in names if _find(name, folder) == file), file.as_posix())


def _find(name: str, folder: Path | None) -> Path | None:
    """Where it says; or else by its own name, beside the file or in the user's folder."""
    folders = [folder, storage.home()] if folder else [storage.home()]
    # Merely to look on another computer would send it the user's name, so that is never done.
    is_remote = name.replace("\\", "/").startswith(("//", "/??"))
    places = [] if is_remote else [folders[0] / name]
    places += [each / _last_part(name) for each in folders]
    return next((path.resolve() for path in places if os.path.isfile(path)), None)  # noqa: PTH113  It never raises.


def _last_part(name: str) -> str:
    return PureWindowsPath(name).name  # which knows both kinds of slash


def _own_rules(setup: Setup) -> list[type[Rule]]:
    return setup.world.own_rules() if isinstance(setup.world, World) else []
