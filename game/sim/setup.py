"""All that it takes to see a scene again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from game.sim import tuning
from game.sim.bars import BAR_CHARTS
from game.sim.canvas import View
from game.sim.constant import Value
from game.sim.placement import Placement
from game.sim.scene import Plan, Scene
from game.text.language import _
from game.text.parsing import match_name

ALL = ("arrows", "trails", "prediction", "graph", "code")  # what "all" means
INSTRUMENTS = (*ALL, "strobe", "forces", *BAR_CHARTS, "cost")


@dataclass(frozen=True)
class Setup:
    scene: type[Scene]
    values: Mapping[str, Value] = field(default_factory=dict)  # those that are not the default
    placed: tuple[Placement, ...] = ()
    show: tuple[str, ...] | None = None  # None: what the scene opens with
    chosen: str = ""  # the object that the instruments look at
    world: Plan | None = None  # what a sandbox is built from
    view: View | None = None  # what is on screen; None: the scene frames itself

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """The scene as it is now arranged."""
        return cls(
            type(scene),
            scene.changed_constants(),
            tuple(scene.placed.values()),
            world=scene.world_plan,
        )

    def build(self) -> Scene:
        if self.world:
            return self.scene(self.values, self.placed, self.world)
        return self.scene(self.values, self.placed)

    @property
    def name(self) -> str:
        """What files call its scene: `jump`, or for a student's scene its file's name."""
        if file := self.scene.student_file:
            return file.name
        return self.world.scene_name if self.world else self.scene.__module__.rpartition(".")[2]

    @property
    def stem(self) -> str:
        """Its name without .py, for reports and for the names of new files."""
        return Path(self.name).stem

    def code_files(self) -> list[Path]:
        """The students' Python files that it is made from."""
        if self.scene.student_file:
            return [self.scene.student_file]
        return self.world.code_files() if self.world else []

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
