"""Classic bugs: a twin of a mover runs one faulty method beside the right one."""

import copy
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import isfunction

from game.physics.game_object import CGameObject
from game.sim.constant import Value
from game.sim.sources import body_lines


@dataclass(frozen=True)
class Bug:
    """A classic mistake, which the user can switch on to see it run beside the right code.

    Write a subclass of your mover that overrides one method with a faulty version, and give that
    class as `twin`. When the bug is on, the scene gets a copy of the mover that runs the faulty
    method. `name` is what files call the bug, `label` is what the panel calls it, and `why`
    explains what goes wrong. `preset` gives values of constants that make the fault easy to see.
    Only the first such mover is copied, unless `whole_formation` is True.

        class CRoundedShip(CNave):
            def update(self):
                self.setX(int(self.getX() + self.getVelX()))

        class Race(Scene):
            bugs = (Bug("rounded", "Whole pixels", CRoundedShip, "int() drops the fraction."),)
    """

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
        right = body_lines(getattr(self.twin.__mro__[1], name))
        wrong = body_lines(getattr(self.twin, name))
        return _only_in(right, wrong), _only_in(wrong, right)


def _only_in(lines: list[str], others: list[str]) -> list[str]:
    code, other_code = ([line.split("  #")[0] for line in side] for side in (lines, others))
    kept = [line for line in code if line not in other_code and line.strip()[:1] not in "#"]
    return textwrap.dedent("\n".join(kept)).splitlines()
