"""What the menu offers: ways to play, build and teach, then the user's files, then the scenes."""

import contextlib
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from game.formats import storage
from game.formats.decks import deck_title, is_deck, lesson_paths
from game.formats.shipped import SANDBOX, all_setups, find_setup, worlds_in
from game.formats.targets import read_file
from game.formats.toml_file import read_toml
from game.sandbox.world import World
from game.scenes import CHAPTERS
from game.sim.setup import Setup
from game.text.language import Text, _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.overlays.choices import Choice
from game.ui.overlays.file_list import FileList, toml_files
from game.ui.overlays.menu import Card, Menu
from game.ui.shell import Shell
from game.ui.works import drafts_folder

_MOST_FILES = 20  # of each sort, the newest; the file list has them all
_LONGEST_TITLE = 36
_LESSON_SPRITES = (
    ("ship_platinum", "ship_gold"),
    ("jumper_air", "crate"),
    ("car", "dragon"),
    ("ball", "ball_heavy"),
    ("flyer", "gem"),
)


def show_menu(shell: Shell, current: object = None) -> None:
    shell.works.finish()
    scenes = [_shipped(shell, "", name, s) for name, s in all_setups().items() if name != SANDBOX]
    gallery = [_shipped(shell, tr("Gallery"), *entry) for entry in worlds_in("gallery").items()]
    start, own = tr("Start here"), [*_own_files(shell)]
    cards = [
        scenes[0]._replace(chapter=start),
        Card(start, tr("Dragon Master"), shell.open_quest, ("master", "dragon", "boss")),
        Card(start, tr("A new world"), partial(new_world, shell), ("ball", "crate", "flag")),
        Card(start, tr("Open a file"), partial(show_files, shell), ("window",)),
        *_drafts(shell),
        *(card for card in own if card.subject),
        *(_lesson(shell, path, n) for n, path in enumerate(lesson_paths())),
        *(card for card in own if not card.subject),
        Card(tr("Lessons"), tr("Make or edit a lesson"), shell.edit_a_lesson, ("window", "flag")),
        *gallery,
        *scenes[1:],
    ]
    shell.overlay = Menu(shell.controls, cards, current)


def show_lessons(shell: Shell) -> None:
    show_menu(shell, lesson_paths()[0])


def show_files(shell: Shell) -> None:
    title, note = _("Open a setup, lesson or scene"), _("A file dropped on the window opens too.")
    folder = storage.home().absolute()
    shell.overlay = FileList(shell.controls, folder, shell.open_file, title, note=note)


def new_world(shell: Shell) -> None:
    open_afresh(shell, find_setup(SANDBOX))


def open_afresh(shell: Shell, setup: Setup, source: Path | None = None) -> None:
    shell.note_work()
    shell.works.leave_as_a_draft(setup)
    shell.open(setup, source=source)


def _shipped(shell: Shell, chapter: str, name: str, setup: Setup) -> Card:
    about, world = setup.scene.about, setup.world
    title, tip = (
        (world.title, world.hint)
        if isinstance(world, World)
        else (tr(about.title), tr(about.summary))
    )
    chapter = chapter or tr(CHAPTERS[setup.scene.menu_place[0]])
    return Card(
        chapter, str(title) or name, partial(shell.open, setup), (), lambda: setup, name, str(tip)
    )


def _lesson(shell: Shell, path: Path, number: int) -> Card:
    title = _short(str(_deck_title(path, _age(path))))
    pictures = _LESSON_SPRITES[number % len(_LESSON_SPRITES)]
    return Card(tr("Lessons"), title, partial(shell.open_file, path), pictures, key=path)


def _own_files(shell: Shell) -> Iterator[Card]:
    for number, path in enumerate(toml_files(storage.home().absolute())[:_MOST_FILES]):
        if _deck_title(path, _age(path)) is not None:
            yield _lesson(shell, path, number)
        else:
            yield _saved(shell, tr("My worlds"), path.name.partition(".toml")[0], path)


def _drafts(shell: Shell) -> Iterator[Card]:
    def ask(path: Path) -> None:
        def discard() -> None:
            shell.works.discard(path)
            show_menu(shell)

        choices = [Choice(tr("Keep it"), partial(show_menu, shell)), Choice(tr("Discard"), discard)]
        shell.offer(_("Discard this unsaved work?"), lambda: choices)

    for path in toml_files(drafts_folder())[:_MOST_FILES]:
        card = _saved(shell, tr("Unsaved work"), path.stem.rpartition(".")[0], path)
        yield card._replace(discard=partial(ask, path))


def _saved(shell: Shell, chapter: str, title: str, path: Path) -> Card:
    def subject() -> Setup:
        if not isinstance(target := read_file(path), Setup):
            raise UserError(path.name)
        return target

    key = path, _age(path)
    return Card(chapter, _short(title), partial(shell.open_file, path), (), subject, key, path.name)


@lru_cache(maxsize=100)
def _deck_title(path: Path, _changed: float) -> Text | None:
    """None if it is not a deck."""
    with contextlib.suppress(UserError):
        if is_deck(table := read_toml(path)):
            return deck_title(table)
    return None


def _age(path: Path) -> float:
    with contextlib.suppress(OSError):
        return path.stat().st_mtime
    return 0


def _short(title: str) -> str:
    return title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
