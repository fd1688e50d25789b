"""The deck editor: what its keys and buttons do. Every change is saved at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats import deck_pictures
from game.formats.deck_file import DeckFile, Row
from game.formats.decks import Slide
from game.gfx.controls import Action, Actions, table_of
from game.gfx.text_field import TextField
from game.instruments.form import FieldRow
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.actions import LESSON
from game.ui.lesson import fields
from game.ui.lesson.editor_stage import EditorStage
from game.ui.lesson.fields import SlideFields
from game.ui.lesson.printing import offer_worksheets
from game.ui.menu_cards import new_world
from game.ui.mode import Mode
from game.ui.overlays.choices import Choice
from game.ui.shell import Shell
from game.ui.stage import Stage

_KEPT = ("menu", "help", "options", "open")  # of the usual actions, with those that work anywhere


class DeckEditor(Mode):
    is_lesson = True
    can_save = False  # a setup; the deck saves itself

    def __init__(
        self,
        shell: Shell,
        file: DeckFile,
        index: int,
        give: Callable[[int], None],
        change_scene: Callable[[int], None],
    ) -> None:
        self.file, self._give, self._change_scene = file, give, change_scene
        self._index, self.cursor = index, 0  # the slide, and its field
        self._layout = EditorStage.Memory()
        self._shown: Slide | None = None
        super().__init__(shell)
        self.tick()

    @property
    def index(self) -> int:
        return min(max(self._index, 0), len(self.file.rows) - 1)

    def new_stage(self) -> Stage:
        return EditorStage(self.playback, self, self.controls, self._layout)

    def tick(self) -> None:
        """Follow the file, whatever changed it."""
        if (slide := self.file.deck.slides[self.index]) is not self._shown:
            self._shown, playback = slide, slide.playback()
            playback.paused, playback.takes_inputs, playback.shows_answers = True, False, False
            self.use(playback)

    def code_files(self) -> list[Path]:
        return self.file.deck.code_files()

    def renew_code(self) -> None:
        self.file.renew_code()

    def select(self, index: int) -> None:
        self._index = index
        self.tick()

    def turn_page(self, way: int) -> None:
        self.select(self.index + way)

    def move(self, index: int, to: int) -> None:
        to = min(max(to, 0), len(self.file.rows) - 1)
        self.file.move(index, to)
        self.select(to)

    def header(self) -> tuple[str, str]:
        return str(self.file.deck.title), str(self.file.path)

    def advice(self) -> str:
        return tr("PageDown goes on, and Tab opens the menu.")

    def fields(self) -> list[FieldRow]:
        return self._fields().listed()

    def _fields(self) -> SlideFields:
        self.tick()
        return SlideFields(self.shell, self.file, self.index, self.playback.scene)

    def takes_file(self, path: Path) -> bool:
        if is_picture := path.suffix.lower() in deck_pictures.SUFFIXES:
            self._fields().set_picture(path)
        return is_picture

    # fmt: off
    def actions(self, usual: Actions) -> Actions:
        def instead(name: str, run: Callable[[], object], label: str = "") -> Action:
            return replace(usual[name], run=run, label=label, group=LESSON * bool(label), tip="")

        def next_field(way: int) -> None:
            self.cursor = (self.cursor + way) % len(self.fields())

        def change_field() -> None:
            self.fields()[min(self.cursor, len(self.fields()) - 1)].change()

        def shift(way: int) -> None:
            self.move(self.index, self.index + way)

        own = partial(Action, group=LESSON)
        return table_of([
            *(action for action in usual.values() if action.anywhere or action.name in _KEPT),
            instead("page_up", partial(self.turn_page, -1)),
            instead("page_down", partial(self.turn_page, 1)),
            instead("lower", partial(self.turn_page, -1)),
            instead("raise", partial(self.turn_page, 1)),
            instead("up", partial(next_field, -1)),
            instead("down", partial(next_field, 1)),
            instead("type", change_field),
            instead("pause", change_field),
            own("give", "F5 Ctrl+L", lambda: self._give(self.index), _("Give the lesson")),
            own("new_slide", "Ctrl+M", self._add, _("New slide")),
            own("duplicate", "Ctrl+J", lambda: self._insert(self.file.rows[self.index]),
                _("Duplicate")),
            instead("remove", lambda: self.file.remove(self.index), _("Delete")),
            own("earlier", "Alt+Up", partial(shift, -1), _("Move up")),
            own("later", "Alt+Down", partial(shift, 1), _("Move down")),
            instead("undo", self.file.undo, _("Undo")),
            instead("redo", self.file.redo, _("Redo")),
            own("scene", "Ctrl+B", self._open_scene, _("Change the scene")),
            own("rename", "Ctrl+R", self._rename, _("Rename")),
            own("deck_notes", "", self._write_notes, _("Notes for the whole lesson")),
            own("worksheets", "Ctrl+K", self._print, _("Worksheets")),
            Action("save", "Ctrl+S", lambda: self.shell.tell(tr("Every change is saved at once."))),
        ])
    # fmt: on

    def _print(self) -> None:
        def reword(index: int, question: str) -> None:
            self.file.reword(index, "question", question)

        offer_worksheets(self.shell, lambda: self.file.deck, reword)

    def _insert(self, row: Row) -> None:
        self.file.insert(self.index + 1, row)
        self.select(self.index + 1)

    def _add(self) -> None:
        def write() -> None:
            question, field = tr("What does the slide say?"), fields.text_field()
            self.shell.ask(question, lambda text: self._insert({"question": text}), field=field)

        def add_picture(source: Path) -> None:
            self._insert({"picture": deck_pictures.copy_into(self.file.own_path().parent, source)})

        def build() -> None:
            new_world(self.shell)
            self.shell.tell(advice)

        advice = tr("Set it up, and press {key} to add it to the lesson.", key="Ctrl+D")
        choices = [
            Choice(tr("A world of your own"), build),
            Choice(tr("A scene from the menu"), partial(self.controls.do, "menu")),
            Choice(tr("Only text"), write),
            Choice(tr("Picture"), partial(fields.browse_pictures, self.shell, add_picture)),
        ]
        self.shell.offer(_("New slide"), lambda: choices, advice)

    def _open_scene(self) -> None:
        if not self.file.deck.slides[self.index].has_scene:
            raise UserError(tr("This slide has no scene."))
        self._change_scene(self.index)

    def _rename(self) -> None:
        now = TextField(str(self.file.deck.title))
        self.shell.ask(tr("Rename"), partial(self.file.reword, None, "title"), field=now)

    def _write_notes(self) -> None:
        title, now = tr("Notes for the whole lesson"), fields.text_field(str(self.file.deck.notes))
        self.shell.ask(title, partial(self.file.reword, None, "notes"), field=now)
