"""The files of a folder, to open one: it can be searched, and says why a file does not open."""

import contextlib
import os
import string
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.formats import storage
from game.gfx import widgets
from game.gfx.controls import Controls
from game.gfx.screen import Screen
from game.gfx.text_field import TextField
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.overlays.overlay import Overlay

_OURS = (".toml", ".py", ".toml.txt", ".py.txt")


class FileRow(NamedTuple):
    label: str
    path: Path
    is_folder: bool
    opens: bool = True  # as far as its name tells


class FileList(Overlay):
    field: TextField

    def __init__(
        self,
        controls: Controls,
        folder: Path,
        open_file: Callable[[Path], object],
        title: str,
        suffixes: tuple[str, ...] = _OURS,
        note: str = "",
    ):
        super().__init__(controls)
        self.open_file, self.title, self.suffixes = open_file, title, suffixes
        self.note = note
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        self.folder, self.complaint = folder, ""
        self.field = TextField(style="body", rows=1, longest=1000)
        self.cursor, self.scroller.offset = 0, 0
        self._followed = 0, ""  # the cursor and the search, when they were last in view
        try:
            self._rows = rows_of(folder, self.suffixes)
        except OSError as error:
            self._rows = []
            if folder.exists():
                self.complaint = str(storage.cannot_open(folder, error))
        self._rows += _ways_out(folder)

    def rows(self) -> list[FileRow]:
        """A whole path can be typed or pasted, too."""
        typed = self.field.text.strip().strip('"')
        if os.path.isabs(path := os.path.expanduser(typed)):  # noqa: PTH111, PTH117  These never raise.
            return [FileRow(typed, Path(path), os.path.isdir(path))]  # noqa: PTH112
        return [row for row in self._rows if self.is_sought(row.label)]

    def on_action(self, action: str) -> None:
        rows = self.rows()
        if rows and (way := {"up": -1, "down": 1, "page_up": -10, "page_down": 10}.get(action)):
            self.cursor, self.complaint = (self.cursor + way) % len(rows), ""
        elif rows and action == "type":
            self._pick(rows[min(self.cursor, len(rows) - 1)])

    def _pick(self, row: FileRow) -> None:
        if row.is_folder:
            self._enter(row.path)
            return
        try:
            self.open_file(row.path)
            self.close()
        except UserError as error:  # the list stays, so that another can be tried
            self.complaint = str(error)

    def draw(self, screen: Screen) -> None:
        room, gap = self.draw_page(screen, tr(self.title)), screen.px(5)
        width, rows = min(room.w - screen.px(16), screen.px(900)), self.rows()
        self.field.placeholder = tr("Search, or type a path")
        y = screen.paragraph(str(self.folder), room.topleft, width, color="muted") + gap
        y = self.field.draw(screen, (room.x, y), width).bottom + gap
        note = self.complaint or (tr(self.note) if rows else tr("Nothing was found."))
        y = screen.paragraph(note, (room.x, y), width, color="wrong" if self.complaint else "muted")
        box = Rect(room.x, y + gap, width + screen.px(16), max(1, room.bottom - y - gap))
        step = widgets.button_height(screen) + gap
        if self._followed[1] != self.field.text:
            self.cursor = 0
        with self.scroller.view(screen, box) as top:
            self.scroller.bottom, first = top + len(rows) * step, self.scroller.offset // step
            for index, row in enumerate(rows[first : first + box.h // step + 2], first):
                rect = Rect(box.x, top + index * step, width, step - gap)
                widgets.button_face(screen, rect, partial(self._pick, row), index == self.cursor)
                color = "accent" if row.is_folder else "text" if row.opens else "muted"
                at = rect.x + 2 * gap, rect.centery
                screen.text(row.label, at, color=color, anchor="midleft", room=width - 4 * gap)
            if self._followed != (self.cursor, self.field.text):
                self._followed = self.cursor, self.field.text
                self.scroller.reveal(Rect(box.x, top + self.cursor * step, width, step))


class FolderList(FileList):
    """The same list, to choose a folder to save in."""

    def __init__(self, controls: Controls, folder: Path, choose: Callable[[Path], object]) -> None:
        nearest = next((f for f in (folder, *folder.parents) if os.path.isdir(f)), folder)  # noqa: PTH112
        super().__init__(controls, nearest, choose, _("Choose where to save"))

    def rows(self) -> list[FileRow]:
        here = [] if self.field.text.strip() else [FileRow(tr("Save here"), self.folder, False)]
        return here + [row for row in super().rows() if row.is_folder]


def toml_files(folder: Path) -> list[Path]:
    """Newest first; none if the folder cannot be read."""
    with contextlib.suppress(OSError):
        files = (row.path for row in rows_of(folder) if row.opens and not row.is_folder)
        return [path for path in files if ".toml" in path.name.lower()]
    return []


def rows_of(folder: Path, suffixes: tuple[str, ...] = _OURS) -> list[FileRow]:
    """The files that open, newest first; the folders; and last, the other files."""
    ranked = []
    for entry in os.scandir(folder):
        with contextlib.suppress(OSError):  # it may be gone by now, or be a broken link
            path = Path(entry.path)
            if entry.name.startswith((".", "__")) or _is_the_programs_own(path):
                continue
            if entry.is_dir():
                ranked.append((1, 0.0, FileRow(f"{entry.name}/", path, True)))
            elif path.name.lower().endswith(suffixes):
                ranked.append((0, -entry.stat().st_mtime, FileRow(entry.name, path, False)))
            else:
                ranked.append((2, 0.0, FileRow(entry.name, path, False, opens=False)))
    return [row for _rank, _age, row in sorted(ranked)]


def _is_the_programs_own(path: Path) -> bool:
    return (
        path.name in ("settings.toml", "progress.toml") and path.parent == storage.home().absolute()
    )


def _ways_out(folder: Path) -> list[FileRow]:
    if folder.parent != folder:
        return [FileRow(tr("Up one folder"), folder.parent, True)]
    drives = (Path(f"{letter}:/") for letter in string.ascii_uppercase * (os.name == "nt"))
    return [FileRow(str(drive), drive, True) for drive in drives if os.path.exists(drive)]  # noqa: PTH110
