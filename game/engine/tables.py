"""A World's tables, as lists of records or packed: making them, growing them and copying them."""

from array import array
from collections.abc import Callable, Sequence
from operator import attrgetter
from types import GenericAlias
from typing import Any, cast, get_args

from game.engine.packing import PackedTable
from game.engine.world import Clock, Counts, World

# The type of what is in each table. The clock and the counts are tables of one.
KINDS: dict[str, type] = {"clock": Clock, "counts": Counts} | {
    name: get_args(kind)[0]
    for name, kind in World.__annotations__.items()
    if type(kind) is GenericAlias
}
_NAMES = list(KINDS)
SCRATCH = frozenset(_NAMES[_NAMES.index("paths") :])
_CODES = {int: "q", float: "d"}


def _no_script(_force: int, _time: float) -> None:
    pass


class Tables:
    def __init__(self) -> None:
        self.is_packed = False
        self._tables: dict[str, Any] = {name: [] for name in KINDS}
        self._tables |= {"clock": [Clock()], "counts": [Counts()]}
        self._scratch_lengths: dict[str, int] = {}  # of a copy that has not yet needed them
        self._bind(_no_script)

    def _bind(self, script: Callable[[int, float], None]) -> None:
        tables = self._tables
        ones = {"clock": tables["clock"][0], "counts": tables["counts"][0]}
        self.world = World(**tables | ones, script=script)
        self._directory: array[int] | None = None

    def __getstate__(self) -> tuple[Any, ...]:
        """Scratch paper is left out. Its lengths are kept, so that a copy asks for room alike."""
        kept = {name: table for name, table in self._tables.items() if name not in SCRATCH}
        lengths = self._scratch_lengths or {name: len(self._tables[name]) for name in SCRATCH}
        return self.is_packed, kept, lengths

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.is_packed, kept, self._scratch_lengths = state
        self._tables = {name: kept[name] if name in kept else self._new(name, []) for name in KINDS}
        self._bind(_no_script)

    def lay_out_scratch(self) -> None:
        lengths, self._scratch_lengths = self._scratch_lengths, {}
        for name, length in lengths.items():
            self._lengthen(name, length)

    def _new(self, name: str, records: Sequence[Any]) -> Any:
        if not self.is_packed:
            return list(records)
        if KINDS[name] in _CODES:
            return array(_CODES[KINDS[name]], records)
        table = PackedTable(KINDS[name])
        table.extend(table.packed(records))
        return table

    def put(self, name: str, records: Sequence[Any]) -> None:
        """In place of all that a table holds."""
        self._tables[name], self._directory = self._new(name, records), None
        setattr(self.world, name, self._tables[name])

    def put_at(self, name: str, first: int, records: Sequence[Any]) -> None:
        """From this place on. What comes before it stays."""
        self.reserve(name, first + len(records))
        for index, record in enumerate(records, first):
            self._tables[name][index] = record

    def column(self, name: str, field: str) -> list[Any]:
        """One field of every record of a table: much quicker than asking each of them."""
        table = self._tables[name]
        if isinstance(table, PackedTable):
            return table.column(field)
        return list(map(attrgetter(field), table))

    def copy_of(self, name: str, index: int) -> Any:
        """A plain record, which is the table's own unless that is packed."""
        table = self._tables[name]
        return table.record(index) if isinstance(table, PackedTable) else table[index]

    def reserve(self, name: str, length: int) -> None:
        """Make a table at least this long, with some room to spare."""
        if self._scratch_lengths and name in SCRATCH:
            self.lay_out_scratch()
        if length > len(self._tables[name]):
            self._lengthen(name, length + length // 4 + 2)

    def _lengthen(self, name: str, length: int) -> None:
        table, kind = self._tables[name], KINDS[name]
        more, self._directory = length - len(table), None
        if kind in _CODES:
            table.extend(array(_CODES[kind], bytes(8 * more)))
        elif isinstance(table, PackedTable):
            table.extend(table.packed([kind()]) * more)
        else:
            table.extend([kind() for _record in range(more)])

    def set_packed(self, is_packed: bool) -> None:
        """Records that were taken from the tables before this are no longer in them."""
        if is_packed != self.is_packed:
            self.lay_out_scratch()
            records = {
                name: [self.copy_of(name, index) for index in range(len(table))]
                for name, table in self._tables.items()
            }
            self.is_packed = is_packed
            self._tables = {name: self._new(name, records[name]) for name in KINDS}
            self._bind(self.world.script)

    def address(self) -> int:
        """Of a list of where each packed table is and how long it is: compiled code's World."""
        if self._directory is None:
            self._directory = array("q")
            for table in self._tables.values():
                memory = table.memory if isinstance(table, PackedTable) else cast(Any, table)
                self._directory.extend((memory.buffer_info()[0], len(table)))
        return self._directory.buffer_info()[0]
