"""The engine's tables as plain blocks of memory, which compiled code can work on.

Python sees a packed record through a *view* with the same fields, so the same code reads both.
"""

import struct
from array import array
from collections.abc import Iterable
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any

_CODES = {float: "d", int: "q"}


class Layout:
    """Where each field of a record is: the bools first, and then the rest as they are declared."""

    def __init__(self, kind: type) -> None:
        self.kind = kind
        self.types: dict[str, type] = dict(kind.__annotations__)
        bools = [name for name, own in self.types.items() if own is bool]
        numbers = [name for name in self.types if name not in bools]
        padding, names = -len(bools) % 8, bools + numbers
        self.offsets = {name: n for n, name in enumerate(bools)}
        self.offsets |= {name: len(bools) + padding + 8 * n for n, name in enumerate(numbers)}
        codes = "".join(_CODES[self.types[name]] for name in numbers)
        self.struct = struct.Struct(f"={len(bools)}?{padding}x{codes}")
        self.packed_order = attrgetter(*names)
        self.declared_order = itemgetter(*map(names.index, self.types))
        fields = {name: _field(self.types[name], self.offsets[name]) for name in names}
        self.view = type(f"{kind.__name__}View", (View,), {"__slots__": (), **fields})


@cache
def layout_of(kind: type) -> Layout:
    return Layout(kind)


class View:
    __slots__ = "byte", "index", "table", "word"

    def __init__(self, table: "PackedTable", index: int) -> None:
        self.table, self.index = table, index
        self.byte = index * table.layout.struct.size
        self.word = self.byte // 8

    def __reduce__(self) -> tuple[Any, ...]:
        return PackedTable.__getitem__, (self.table, self.index)


def _field(kind: type, offset: int) -> property:
    word = offset // 8

    def get_float(view: View) -> float:
        return view.table.floats[view.word + word]

    def set_float(view: View, value: float) -> None:
        view.table.floats[view.word + word] = value

    def get_int(view: View) -> int:
        return view.table.memory[view.word + word]

    def set_int(view: View, value: int) -> None:
        view.table.memory[view.word + word] = value

    def get_bool(view: View) -> bool:
        return view.table.bools[view.byte + offset]

    def set_bool(view: View, value: bool) -> None:
        view.table.bools[view.byte + offset] = value

    if kind is float:
        return property(get_float, set_float)
    return property(get_int, set_int) if kind is int else property(get_bool, set_bool)


class PackedTable:
    """As much of a list of records as the engine needs."""

    def __init__(self, kind: type, data: bytes = b"") -> None:
        self.layout = layout_of(kind)
        self._views: dict[int, View] = {}
        self._hold(data)

    def _hold(self, data: bytes) -> None:
        self.memory = array("q", data)
        self.bytes = memoryview(self.memory).cast("B")
        self.floats, self.bools = self.bytes.cast("d"), self.bytes.cast("?")

    def __reduce__(self) -> tuple[Any, ...]:
        return PackedTable, (self.layout.kind, self.memory.tobytes())

    def __len__(self) -> int:
        return len(self.bytes) // self.layout.struct.size

    def __getitem__(self, index: int) -> Any:
        if (view := self._views.get(index)) is None:
            if not 0 <= index < len(self):
                raise IndexError(index)
            view = self._views[index] = self.layout.view(self, index)
        return view

    def __setitem__(self, index: int, record: object) -> None:
        layout = self.layout
        layout.struct.pack_into(
            self.bytes, index * layout.struct.size, *layout.packed_order(record)
        )

    def packed(self, records: Iterable[object]) -> bytes:
        pack, in_order = self.layout.struct.pack, self.layout.packed_order
        return b"".join([pack(*in_order(record)) for record in records])

    def extend(self, data: bytes) -> None:
        self._hold(self.memory.tobytes() + data)

    def column(self, field: str) -> list[Any]:
        """Of a field that is a number."""
        layout = self.layout
        words = self.floats if layout.types[field] is float else self.memory
        return words[layout.offsets[field] // 8 :: layout.struct.size // 8].tolist()

    def record(self, index: int) -> Any:
        """A plain copy."""
        layout = self.layout
        values = layout.struct.unpack_from(self.bytes, index * layout.struct.size)
        return layout.kind(*layout.declared_order(values))
