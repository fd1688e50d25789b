"""A world's [[constant]] tables, and the expressions of them that stand for its numbers."""

from dataclasses import replace

from game.formats.toml_file import Table
from game.sandbox.check import check_constant_name
from game.sandbox.own_constants import MOST_CONSTANTS
from game.sandbox.ties import Numbers, is_an_expression, taken_apart, value_of
from game.sandbox.world import ConstantPlan, Ties
from game.sim.tuning import Constants
from game.text.parsing import parse_number, tidied
from game.text.phrases import tr


def parse_constants(table: Table) -> tuple[tuple[ConstantPlan, ...], Numbers]:
    plans, numbers, rows = [], dict[str, float](), table.tables("constant")
    if len(rows) > MOST_CONSTANTS:
        table.refuse("constant", tr("The limit is {limit} constants.", limit=MOST_CONSTANTS))
    for row in rows:
        row = row.with_keys(("name", "value", "label", "unit", "range", "limits"))
        name, value = (
            tidied(row.typed("name", str, row.need("name"), 'name = "h"')),
            row.need("value"),
        )
        with row.about("name"):
            check_constant_name(name, numbers)
        with row.about("value"):
            value = tidied(value) if is_an_expression(value) else parse_number(value)
            numbers[name] = value_of(value, numbers) if isinstance(value, str) else value
        unit = tidied(row.typed("unit", str, row.data.get("unit", ""), 'unit = "m"'))
        ends = _ends(row, "range"), _ends(row, "limits")
        plans.append(ConstantPlan(name, value, row.words("label"), unit, *ends))
    return tuple(plans), numbers


def _ends(row: Table, key: str) -> tuple[float, ...]:
    with row.about(key):
        ends = row.typed(key, list, row.data.get(key, []), f"{key} = [0, 60]")
        return tuple(map(parse_number, ends))


def untied(row: Table, constants: Constants, numbers: Numbers) -> tuple[Table, Ties]:
    """The table with a number for each expression, and the expressions."""

    def work_out(key: str, text: str) -> float:
        with row.about(key):
            return value_of(text, numbers)

    if not numbers:
        return row, {}
    data, ties = taken_apart(row.data, constants, work_out)
    return replace(row, data=data), ties
