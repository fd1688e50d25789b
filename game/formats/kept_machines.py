"""A player's machine, as the progress file keeps it."""

import json
from dataclasses import dataclass, field

from game.formats.toml_file import Table
from game.sandbox.parts import Part, parts_data, read_parts
from game.sandbox.world import Values
from game.text.parsing import UserError, parse_number
from game.text.phrases import tr


@dataclass(frozen=True)
class KeptMachine:
    parts: tuple[Part, ...] = ()
    powers: Values = field(default_factory=dict)
    stars: int = 0
    cost: tuple[float, ...] = ()  # what it is judged by next, in order: the less the better

    def beats(self, other: "KeptMachine | None") -> bool:
        return other is None or (-self.stars, self.cost) < (-other.stars, other.cost)


def machine_data(machine: KeptMachine) -> dict[str, object]:
    design = {"parts": parts_data(machine.parts), "powers": dict(machine.powers)}
    merit = {"stars": machine.stars, "cost": list(machine.cost)} if machine.stars else {}
    return {**merit, "design": json.dumps(design, separators=(",", ":"))}


def parse_machine(table: Table) -> KeptMachine:
    table = table.with_keys(["stars", "cost", "design"])
    with table.about("cost"):
        cost = tuple(map(parse_number, table.names("cost")))
    text = str(table.need("design"))
    with table.about("design"):
        try:
            design = json.loads(text)
            parts, powers = read_parts(design["parts"]), {**design["powers"]}
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise UserError(tr("The machine is damaged.")) from None
    return KeptMachine(parts, powers, int(table.number("stars", 0, 3)), cost)
