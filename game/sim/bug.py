"""Classic bugs: a twin of a mover runs one faulty method beside the right one."""

import copy
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import isfunction

from game.physics.game_object import CGameObject
from game.sim.constant import Value
from game.sim.sources import function_lines


@dataclass(frozen=True)
class Bug:
    """`twin` is a subclass of the right mover that overrides one method with a faulty one."""

    name: str
    label: str
    twin: type[CGameObject]
    why: str
    preset: Mapping[str, Value] = field(default_factory=dict)  # constants that reveal it
    whole_formation: bool = False  # twin every such mover, not only the first

    def twins_of(self, objects: Mapping[str, CGameObject]) -> dict[str, CGameObject]:
        """Copies of the right movers that differ in nothing but their class."""
        movers = [mover for mover in objects.values() if isinstance(mover, self.twin.__mro__[1])]
        movers = movers if self.whole_formation else movers[:1]
        others = {id(other): other for other in objects.values() if other not in movers}
        twins = copy.deepcopy(movers, others)
        for twin in twins:
            twin.__class__, twin.mIsTwin = self.twin, True
        return {f"twin{n if n > 1 else ''}": twin for n, twin in enumerate(twins, 1)}

    def lines(self) -> tuple[list[str], list[str]]:
        """The right lines and the wrong ones, from the source of the two methods that run."""
        name = next(name for name, member in vars(self.twin).items() if isfunction(member))
        right = function_lines(getattr(self.twin.__mro__[1], name))
        wrong = function_lines(getattr(self.twin, name))
        return _only_in(right, wrong), _only_in(wrong, right)


def _only_in(lines: list[str], others: list[str]) -> list[str]:
    code, other_code = ([line.split("  #")[0] for line in side[1:]] for side in (lines, others))
    kept = [line for line in code if line not in other_code and line.strip()[:1] not in '#"']
    return textwrap.dedent("\n".join(kept)).splitlines()
