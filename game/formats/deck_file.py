"""Changing a deck's file. Each change is saved at once, keeps the comments, and can be undone."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.assets import ASSETS
from game.formats import storage
from game.formats.code_files import NO_CODE, Code, code_in
from game.formats.decks import DECK_KEYS, SLIDE_KEYS, Deck, Slide, parse_deck
from game.formats.setups import SETUP_KEYS, as_saved, has_old_objects, setup_data
from game.formats.toml_editing import edited_by_rows, toml_text
from game.formats.toml_file import NEWEST_FORMAT, Table, read_toml, reopened
from game.replay.history import UndoStack
from game.sim.setup import Setup
from game.text.language import _, current_language
from game.text.parsing import UserError
from game.text.phrases import tr

Row = dict[str, Any]  # a slide, as its file has it


class DeckFile:
    def __init__(self, path: Path, table: Table, deck: Deck, code: Code) -> None:
        self.path, self._code = path, code
        self._undos = UndoStack[str]()
        self._hold(deck, table)

    @classmethod
    def read(cls, path: Path, code: Code = NO_CODE) -> "DeckFile":
        table, path = read_toml(path), path.absolute()
        return cls(path, table, parse_deck(table, path, code=code), code)

    def _take(self, table: Table) -> None:
        self._hold(parse_deck(table, self.path, code=self._code), table)
        self._undos = UndoStack[str]()

    def _hold(self, deck: Deck, table: Table) -> None:
        self.deck, self._table, self._rows_in_file = deck, table, _rows_of(table)
        slides = zip(self._rows_in_file, deck.slides, strict=True)
        self.rows = [_renewed(row, slide, table) for row, slide in slides]

    def refresh(self) -> bool:
        """Read it again if another program has changed it, and say whether one has."""
        if not self.path.exists() or (now := read_toml(self.path)).text == self._table.text:
            return False
        self._take(now)
        return True

    def renew_code(self) -> None:
        """Make its slides again, if a Python file that they use has been run again."""
        if self.deck.is_older_than(self._code):
            self._hold(parse_deck(self._table, self.path, code=self._code), self._table)

    def row_for(self, setup: Setup) -> Row:
        return slide_data(setup, self.path.parent)

    def insert(self, index: int, row: Row) -> None:
        rows = list(self.rows)
        rows.insert(index, dict(row))
        self._save(rows)

    def remove(self, index: int) -> None:
        if len(self.rows) == 1:
            raise UserError(tr("A lesson needs at least one slide."))
        rows = list(self.rows)
        del rows[index]
        self._save(rows)

    def move(self, index: int, to: int) -> None:
        rows = list(self.rows)
        rows.insert(to, rows.pop(index))
        self._save(rows)

    def change(self, index: int, keys: Mapping[str, Any]) -> None:
        """A key whose value is None is taken out."""
        rows = list(self.rows)
        rows[index] = {
            k: value for k, value in {**rows[index], **keys}.items() if value is not None
        }
        self._save(rows)

    def reword(self, index: int | None, key: str, text: str) -> None:
        """A text of a slide, or of the deck. Its other languages are kept."""
        old = (self._table.with_keys(DECK_KEYS).data if index is None else self.rows[index]).get(
            key
        )
        new: str | Row = text
        if isinstance(old, dict):
            new = {
                code: words for code, words in {**old, current_language(): text}.items() if words
            }
        if index is None:
            self._save(self.rows, head=({key: old}, {key: new or None}))
        else:  # a slide with no scene is known by its question, even an empty one
            is_needed = key == "question" and not self.deck.slides[index].has_scene
            self.change(index, {key: new or ("" if is_needed else None)})

    def undo(self) -> None:
        self._step(UndoStack.undo)

    def redo(self) -> None:
        self._step(UndoStack.redo)

    def _step(self, move: Callable[[UndoStack[str], str], str]) -> None:
        undos = deepcopy(self._undos)  # if it cannot be written, the step is still there to take
        self._write(reopened(move(undos, self._table.text), self.path.name))
        self._undos = undos

    def _save(self, rows: list[Row], head: tuple[Row, Row] = ({}, {})) -> None:
        if rows == self.rows and head[0] == head[1]:
            return
        file = self._table
        old = {"format": file.format, "slide": self._rows_in_file, **head[0]}
        new = {"format": NEWEST_FORMAT, "slide": rows, **head[1]}
        table = reopened(edited_by_rows(file, "slide", old, new), self.path.name)
        if _rows_of(table) != rows:
            message = _("{file} is laid out in a way that cannot be kept. Change it as text.")
            raise UserError(tr(message, file=self.path.name))
        self._write(table)
        self._undos.push(file.text)

    def _write(self, table: Table) -> None:
        is_alike = table.format == self._table.format
        known = list(zip(self.rows, self.deck.slides, strict=True)) if is_alike else []
        deck = parse_deck(table, self.path, known, self._code)  # never save what would not open
        if self.refresh():
            message = _("{file} was changed by another program, and has been read again.")
            raise UserError(tr(message, file=self.path.name))
        self.path = storage.write(self.own_path(), table.text)
        self._hold(replace(deck, path=self.path), table)

    def own_path(self) -> Path:
        """A ready lesson stays as it is: changes go to a copy in the user's folder."""
        if self.path.resolve().is_relative_to(ASSETS.resolve()):
            self.path = storage.unused_path(self.path.stem.lstrip("0123456789"), ".toml").absolute()
        return self.path


def slide_data(setup: Setup, folder: Path | None = None) -> Row:
    """A setup as the keys of a slide."""
    return setup_data(as_saved(setup), folder)


def add_slide(deck: Path | str, setup: Setup | None, keys: Mapping[str, Any]) -> Path:
    """Add to the end of a deck's file; or start a deck with a title."""
    code = code_in(setup, deck if isinstance(deck, Path) else None) if setup else NO_CODE
    row = {**keys, **(slide_data(setup, code.folder) if setup else {})}
    if isinstance(deck, Path):
        file = DeckFile.read(deck, code)
        file.insert(len(file.rows), row)
        return file.path
    text = toml_text({"format": NEWEST_FORMAT, "title": deck, "slide": [row]})
    parse_deck(reopened(text, deck), code=code)
    return storage.write(storage.unused_path(deck, ".toml"), text)


def _rows_of(table: Table) -> list[Row]:
    return [dict(r.with_keys(SLIDE_KEYS).data) for r in table.with_keys(DECK_KEYS).tables("slide")]


def _renewed(row: Row, slide: Slide, table: Table) -> Row:
    """The slide as the newest format says it."""
    if not has_old_objects(replace(table, data=row), slide.setup):
        return row
    return {key: row[key] for key in row if key not in SETUP_KEYS} | slide_data(slide.setup)
