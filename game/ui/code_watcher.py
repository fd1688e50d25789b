"""Following a student's Python files as they are saved, in whatever mode uses them."""

from collections.abc import Iterable
from pathlib import Path

from game.gfx import sprites
from game.student.renewing import renewed_if_possible
from game.student.source_slips import slips_in_source
from game.text.phrases import tr
from game.ui.mode import Mode
from game.ui.shell import Shell

_LOOK_EVERY = 12  # ticks
_MOST_SLIPS = 2


class CodeWatcher:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._ticks = 0
        self._loads_seen = 0

    def watch(self, mode: Mode, waiting: Mode | None) -> None:
        """Called sixty times a second. `waiting` is the editor, while its world is played."""
        shell, code = self.shell, self.shell.code
        self._ticks += 1
        if self._ticks % _LOOK_EVERY or not code.has_any or shell.dragged:
            return
        for file in mode.code_files():
            if saved := code.saved_part(file, self._also_watched(file)):
                sprites.forget()
                mode.reload(file)
                shell.problem = ""
                shell.redraw()
                slips = [] if mode.shows_slips else slips_in_source(file)[:_MOST_SLIPS]
                shell.tell("\n".join([tr("Reloaded {file}", file=saved.name), *map(str, slips)]))
        if self._loads_seen != code.loads:
            self._loads_seen = code.loads
            shell.works.renew(lambda setup: renewed_if_possible(setup, code.for_readers))
            mode.renew_code()
            if waiting and waiting is not mode:
                waiting.renew_code()

    def _also_watched(self, file: Path) -> Iterable[Path]:
        """After a problem the folder counts too, since a file that was missing may have come."""
        pictures = [path for path in map(Path, sprites.files_read) if path.parent == file.parent]
        return [*pictures, *([file.parent] if self.shell.problem else [])]
