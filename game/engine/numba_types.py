# mypy: ignore-errors
"""Teaching numba to read a packed World. Nothing else imports numba, but for compiler.py.

Compiled, a World is one address, a table is an address and a length, and a record is an address.
So a call passes almost nothing, and no memory is allocated or counted.
"""

import operator

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, intrinsic, models, register_model, type_callable, unbox

from game.engine.packing import layout_of
from game.engine.tables import KINDS

_WORD = ir.IntType(64)
_TABLE = ir.LiteralStructType([_WORD, _WORD])
_CACHE_LINE, _PREFETCHED = 64, 256  # bytes. What a heap reads of a record is at its start.
NUMBERS = {float: types.float64, int: types.int64, bool: types.boolean}


def _item_type(kind):
    if kind in NUMBERS:
        return NUMBERS[kind]
    layout = layout_of(kind)
    fields = [
        (name, {"type": NUMBERS[layout.types[name]], "offset": offset})
        for name, offset in layout.offsets.items()
    ]
    record = types.Record(fields, layout.struct.size, aligned=True)
    record.name = f"{kind.__name__}Record"  # or every symbol would spell out all the fields
    return record


class WorldType(types.Type):
    def __init__(self):
        super().__init__("World")


class TableType(types.Type):
    def __init__(self, kind):
        self.item = _item_type(kind)
        super().__init__(f"Table({kind.__name__})")


WORLD = WorldType()
_FIELDS = {name: TableType(kind) for name, kind in KINDS.items()}
_FIELDS |= {name: _FIELDS[name].item for name in ("clock", "counts")}


@register_model(WorldType)
class _WorldModel(models.PrimitiveModel):
    def __init__(self, manager, kind):
        super().__init__(manager, kind, _WORD)


@register_model(TableType)
class _TableModel(models.PrimitiveModel):
    def __init__(self, manager, kind):
        super().__init__(manager, kind, _TABLE)


@unbox(WorldType)
def _unbox_world(_kind, address, c):
    return NativeValue(c.pyapi.long_as_longlong(address))


@infer_getattr
class _WorldFields(AttributeTemplate):
    key = WorldType

    def generic_resolve(self, _world, name):
        return _FIELDS.get(name)


@lower_getattr_generic(WorldType)
def _get_field(context, builder, _kind, world, name):
    directory = builder.inttoptr(world, _TABLE.as_pointer())
    table = builder.load(builder.gep(directory, [_WORD(list(KINDS).index(name))]))
    table.set_metadata("invariant.load", builder.module.add_metadata([]))
    if isinstance(_FIELDS[name], TableType):
        return table
    return builder.inttoptr(builder.extract_value(table, 0), context.get_value_type(_FIELDS[name]))


def _typed(function, answer):
    @type_callable(function)
    def _typer(_context):
        return answer


def _length_type(table):
    return types.int64 if isinstance(table, TableType) else None


def _get_type(table, index):
    return table.item if isinstance(table, TableType) else None


def _set_type(table, index, value):
    return types.none if isinstance(table, TableType) else None


_typed(len, _length_type)
_typed(operator.getitem, _get_type)
_typed(operator.setitem, _set_type)


def _address(context, builder, item, table, index):
    pointer = context.get_data_type(item).as_pointer()
    return cgutils.gep_inbounds(
        builder, builder.inttoptr(builder.extract_value(table, 0), pointer), index
    )


@lower_builtin(len, TableType)
def _length(_context, builder, _signature, arguments):
    return builder.extract_value(arguments[0], 1)


@lower_builtin(operator.getitem, TableType, types.Integer)
def _get(context, builder, signature, arguments):
    item = signature.args[0].item
    address = _address(context, builder, item, *arguments)
    return address if isinstance(item, types.Record) else builder.load(address)


@lower_builtin(operator.setitem, TableType, types.Integer, types.Number)
def _set(context, builder, signature, arguments):
    item = signature.args[0].item
    value = context.cast(builder, arguments[2], signature.args[2], item)
    builder.store(value, _address(context, builder, item, *arguments[:2]))
    return context.get_dummy_value()


@intrinsic
def prefetch(_typing, record):
    def emit(context, builder, _signature, arguments):
        byte, number = ir.IntType(8), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte.as_pointer(), number, number, number])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        start = builder.bitcast(arguments[0], byte.as_pointer())
        for offset in range(0, min(record.size, _PREFETCHED), _CACHE_LINE):
            # For reading, to be kept near, and as data.
            builder.call(fetch, [builder.gep(start, [_WORD(offset)]), *map(number, (0, 3, 1))])
        return context.get_dummy_value()

    return types.none(record), emit


def type_of(annotation):
    """Of an argument, from how it is annotated."""
    if annotation.__name__ == "World":
        return WORLD
    if annotation.__name__ == "tuple":
        return types.Tuple([type_of(part) for part in annotation.__args__])
    return _item_type(annotation)
