"""All that it takes to see a scene again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from game.sim import tuning
from game.sim.constant import Value
from game.sim.placement import Placement
from game.sim.scene import Scene
from game.text.language import _
from game.text.parsing import match_name

ALL = ("arrows", "trails", "prediction", "graph", "code")  # what "all" means
INSTRUMENTS = (*ALL, "strobe", "cost")


@dataclass(frozen=True)
class Setup:
    scene: type[Scene]
    values: Mapping[str, Value] = field(default_factory=dict)  # those that are not the default
    placed: tuple[Placement, ...] = ()
    show: tuple[str, ...] | None = None  # None: what the scene opens with
    chosen: str = ""  # the object that the instruments look at

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """The scene as it is now arranged."""
        return cls(type(scene), tuning.changed_values(scene), tuple(scene.placed.values()))

    def build(self) -> Scene:
        return self.scene(self.values, self.placed)

    def with_typed(self, raw: Iterable[tuple[str, object]]) -> Self:
        """With further values, from a file or the command line, which are checked first."""
        raw = list(raw)
        if not raw:
            return self
        return replace(self, values={**self.values, **tuning.parse_values(self.build(), raw)})


def parse_instruments(names: Iterable[object]) -> tuple[str, ...]:
    complaint = _("There is no instrument {name}.")
    found = [match_name(name, (*INSTRUMENTS, "all"), complaint) for name in names]
    return tuple(dict.fromkeys(one for name in found for one in (ALL if name == "all" else [name])))
