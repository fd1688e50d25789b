"""Files that the program keeps for itself. A damaged one is set aside, never overwritten."""

import os
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from game.formats import storage
from game.formats.toml_editing import toml_text
from game.formats.toml_file import Table, read_toml
from game.text.parsing import UserError
from game.text.phrases import tr
from game.text.remarks import remark

Content = TypeVar("Content")


class KeptFile(Generic[Content]):
    def __init__(self, stem: str, parse: Callable[[Table], Content]) -> None:
        self.path = storage.home() / f"{stem}.toml"
        self.notice = ""  # what to tell the user about loading it
        self._parse = parse
        self._is_in_the_way = False

    def load(self, set_aside: bool = True) -> Content:
        """What is stored; or, with no file or a damaged one, what an empty file means."""
        if os.path.lexists(self.path):
            try:
                return self._parse(read_toml(self.path, newest=1))
            except UserError as error:
                self.notice, self._is_in_the_way = str(error), True
                if set_aside:
                    self._set_aside()
                    remark(self.notice)
        return self._parse(Table({}, self.path.name, ""))

    def save(self, data: Mapping[str, Any]) -> None:
        if self._is_in_the_way:
            raise UserError(self.notice)
        storage.write(self.path, toml_text({"format": 1, **data}))

    def _set_aside(self) -> None:
        try:
            aside = storage.set_aside(self.path, f"{self.path.stem}-damaged", ".txt")
        except OSError:
            return
        self._is_in_the_way = False
        self.notice += "\n" + tr("It was set aside as {file}.", file=aside)
