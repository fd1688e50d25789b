"""Asking before a Python file is run. No other way leads from a file to its code."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.formats.code_files import NeedsConsent
from game.gfx.screen import Screen
from game.student.mistakes import MISTAKES
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.overlays.choices import Choice, Choices
from game.ui.shell import Shell

_WARNING = _(
    "This is a program. It runs with your rights, so it can read, change or delete your files, "
    "and so can the files that it imports. Run it only if you wrote it, or trust whoever did.\n"
    "Until you quit, it will run again each time that it is saved."
)


class _Caution(Choices):
    """Its note is meant to be read. An indented line of it is a path, or code."""

    def draw_note(self, screen: Screen, room: Rect) -> int:
        y, width, gap = room.y, min(room.w, screen.px(860)), screen.px(12)
        for line in self.note.split("\n"):
            style, color = ("code", "gold") if line.startswith("    ") else ("body", "text")
            y = screen.paragraph(line.strip(), (room.x, y + gap), width, style, color)
        return y + gap


def ask_to_run(shell: Shell, file: Path, then: Callable[[], object]) -> None:
    """Go on with `then` if the user agrees, or already has."""

    def agree() -> None:
        shell.code.allow(file)
        then()

    if shell.code.is_allowed(file):
        then()
        return
    # No comes first, so that a stray Enter or Space runs nothing.
    choices = [
        Choice(tr("No, leave it"), lambda: None),
        Choice(tr("Yes, run {file}", file=file.name), agree),
    ]
    note = f"    {file}\n{tr(_WARNING)}"
    shell.overlay = _Caution(shell.controls, _("Run this Python file?"), lambda: choices, note)


def with_consent(shell: Shell, read: Callable[[], object]) -> None:
    """Call `read`, which opens a world or a lesson. If that needs code, ask, and call it again."""
    code = shell.code
    try:
        with code.guarded():
            for file in [file for file in code.files if code.saved_part(file)]:
                _load_quietly(shell, file)
            read()
    except NeedsConsent as need:
        load_then(shell, need.file, partial(with_consent, shell, read))
    except MISTAKES as error:
        if isinstance(error, UserError) or not (explained := code.explain(error)):
            raise
        _offer_another_try(shell, explained, partial(with_consent, shell, read))


def load_then(shell: Shell, file: Path, then: Callable[[], object]) -> None:
    """Ask, run the file, and go on with `then`."""

    def load() -> None:
        try:
            shell.code.load(file)
        except MISTAKES as error:
            _offer_another_try(shell, shell.code.explain(error, [file]) or "", load)
        else:
            then()

    ask_to_run(shell, file, load)


def _load_quietly(shell: Shell, file: Path) -> None:
    """It may not be needed at all. If it is, it is run again, and its mistake is shown then."""
    try:
        shell.code.load(file)
    except MISTAKES:
        shell.code.forget(file)


def _offer_another_try(shell: Shell, mistake: str, again: Callable[[], object]) -> None:
    choices = [Choice(tr("Try again"), again), Choice(tr("No, leave it"), lambda: None)]
    advice = tr("Nothing has been lost. Mend the file, save it, and try again.")
    title = _("The Python file has a mistake")
    shell.overlay = _Caution(shell.controls, title, lambda: choices, f"{mistake}\n{advice}")
