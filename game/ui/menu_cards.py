"""What the menu offers: ways to play, build and teach, then the user's files, then the scenes."""

import contextlib
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.formats import drafts, storage
from game.formats.covers import cover_of
from game.formats.decks import lesson_paths
from game.formats.problems import TOPICS, problem_paths
from game.formats.shipped import SANDBOX, find_setup, paths_in, world_paths
from game.formats.targets import read_file
from game.scenes import CHAPTERS, all_scenes
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.overlays.choices import Choice
from game.ui.overlays.file_list import FileList, toml_files
from game.ui.overlays.menu import Menu, Tile
from game.ui.overlays.searched_menu import SearchedMenu
from game.ui.overlays.starts import Starts
from game.ui.shell import Shell

_MOST_FILES = 20  # of each sort, the newest; the file list has them all
_LONGEST_TITLE = 36
_TOPIC_COVERS = ("cliff", "atwood", "satellite", "skate_park", "recoil", "seesaw", "mass_on_spring")
_LESSON_SPRITES = (
    ("ship_platinum", "ship_gold"),
    ("jumper_air", "crate"),
    ("car", "dragon"),
    ("ball", "ball_heavy"),
    ("flyer", "gem"),
    ("block", "crate"),
    ("jumper", "star"),
    ("ring", "ball"),
)


def show_menu(shell: Shell, current: object = None) -> None:
    shell.navigator.note_work()
    shell.works.finish()
    start = tr("Start here")
    cards = [
        *_worlds(shell, start, ""),
        Tile(
            start,
            tr("The game: Dragon Master"),
            shell.navigator.open_quest,
            ("master", "dragon", "boss"),
        ),
        Tile(start, tr("New world"), partial(new_world, shell), ("ball", "crate", "flag")),
        Tile(start, tr("Open a file"), partial(show_files, shell), ("window",)),
        *_drafts(shell),
        *sorted(_own_files(shell), key=lambda card: not card.subject),
        *(_lesson(shell, path, cover_of(path).title, n) for n, path in enumerate(lesson_paths())),
        Tile(
            tr("Lessons"),
            tr("Make or edit a lesson"),
            shell.navigator.edit_a_lesson,
            ("window", "flag"),
        ),
        *_topics(shell),
        *_worlds(shell, tr("Gallery"), "gallery"),
        *(_scene(shell, name, scene) for name, scene in all_scenes().items() if name != SANDBOX),
    ]
    shell.overlay = Menu(shell.controls, cards, current)


def show_problems(shell: Shell, current: str = "") -> None:
    cards = []
    for topic, chapter in TOPICS.items():
        for path in problem_paths(topic):
            cover = cover_of(path)
            card = _shipped(shell, tr(chapter), path.stem, cover.title, cover.hint)
            cards.append(card._replace(words=f"{path.stem} {cover.idea}"))
    shell.overlay = SearchedMenu(shell.controls, cards, current, tr("Textbook problems"))


def _topics(shell: Shell) -> Iterator[Tile]:
    """Each opens the whole library, at that topic."""
    for (topic, title), cover in zip(TOPICS.items(), _TOPIC_COVERS, strict=True):
        paths = problem_paths(topic)
        titles = ", ".join(cover_of(path).title for path in paths)
        card = _shipped(shell, tr("Textbook problems"), cover, tr(title), titles)
        yield card._replace(open=partial(show_problems, shell, paths[0].stem))


def show_versions(shell: Shell) -> None:
    """Each piece of work is a chapter, which begins with its draft if it still has one."""

    def restore(version: Path) -> None:
        shell.navigator.open_file(drafts.restored(version))

    cards: list[Tile] = []
    latest = {drafts.mark_of(path): path for path in toml_files(drafts.folder())}
    for number, mark in enumerate(dict.fromkeys(map(drafts.mark_of, drafts.versions())), 1):
        versions = drafts.versions(mark)
        chapter = f"{number}. {_short(_title_of(versions[0]))}"
        if mark in latest:
            cards.append(_saved(shell, chapter, tr("Latest"), latest[mark]))
        for path in versions:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(_age(path)))
            cards.append(_saved(shell, chapter, when, path)._replace(open=partial(restore, path)))
    if cards:
        shell.overlay = Menu(shell.controls, cards, title=tr("Earlier versions"))


def show_lessons(shell: Shell) -> None:
    show_menu(shell, lesson_paths()[0])


def show_files(shell: Shell) -> None:
    title, note = _("Open a world, lesson or scene"), _("A file dropped on the window opens too.")
    folder = storage.home().absolute()
    shell.overlay = FileList(shell.controls, folder, shell.navigator.open_file, title, note=note)


def new_world(shell: Shell) -> None:
    shell.overlay = Starts(shell.controls, partial(open_afresh, shell))


def open_afresh(shell: Shell, setup: Setup, source: Path | None = None) -> None:
    shell.navigator.note_work()
    shell.works.leave_as_a_draft(setup)
    shell.navigator.open(setup, source=source)


def _scene(shell: Shell, name: str, scene: type[Scene]) -> Tile:
    chapter, about = CHAPTERS[scene.menu_place[0]], scene.about
    return _shipped(shell, tr(chapter), name, tr(about.title), tr(about.summary))


def _worlds(shell: Shell, chapter: str, folder: str) -> Iterator[Tile]:
    for path in paths_in(folder):
        cover = cover_of(path)
        yield _shipped(shell, chapter, path.stem, cover.title, cover.hint)


def _shipped(shell: Shell, chapter: str, name: str, title: str, tip: str) -> Tile:
    setup = partial(find_setup, name)
    return Tile(chapter, title or name, lambda: shell.navigator.open(setup()), (), setup, name, tip)


def _lesson(shell: Shell, path: Path, title: str, number: int) -> Tile:
    pictures = _LESSON_SPRITES[number % len(_LESSON_SPRITES)]
    return Tile(
        tr("Lessons"), _short(title), partial(shell.navigator.open_file, path), pictures, key=path
    )


def _own_files(shell: Shell) -> Iterator[Tile]:
    for path in toml_files(storage.home().absolute())[:_MOST_FILES]:
        if (cover := cover_of(path)).is_deck:
            open_it = partial(shell.navigator.open_file, path)
            yield Tile(
                tr("My lessons"), _short(cover.title), open_it, ("window",), None, path, path.name
            )
        else:
            yield _saved(shell, tr("My worlds"), path.name.partition(".toml")[0], path)


def _drafts(shell: Shell) -> Iterator[Tile]:
    def ask(path: Path) -> None:
        def discard() -> None:
            shell.works.discard(path)
            show_menu(shell)

        choices = [Choice(tr("Keep it"), partial(show_menu, shell)), Choice(tr("Discard"), discard)]
        shell.offer(_("Discard this unsaved work?"), lambda: choices)

    chapter = tr("Unsaved work")
    for path in toml_files(drafts.folder())[:_MOST_FILES]:
        yield _saved(shell, chapter, _title_of(path), path)._replace(discard=partial(ask, path))
    if drafts.versions():
        yield Tile(chapter, tr("Earlier versions"), partial(show_versions, shell), ("window",))


def _title_of(draft: Path) -> str:
    name = drafts.name_of(draft)
    return cover_of(world_paths().get(name, draft)).title or name


def _saved(shell: Shell, chapter: str, title: str, path: Path) -> Tile:
    def subject() -> Setup:
        if not isinstance(target := read_file(path), Setup):
            raise UserError(path.name)
        return target

    key = path, _age(path)
    return Tile(
        chapter,
        _short(title),
        partial(shell.navigator.open_file, path),
        (),
        subject,
        key,
        path.name,
    )


def _age(path: Path) -> float:
    with contextlib.suppress(OSError):
        return path.stat().st_mtime
    return 0


def _short(title: str) -> str:
    return title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
