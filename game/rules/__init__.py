"""What a body can do: ease, circle, spring, seek … Each is a few lines, with its constants."""

from game.rules.drives import Circle, Curve, Ease, Navigate, Tween, Walk
from game.rules.forces import Accelerate, Attract, Drag, Fall, Force, Formula, Spring, Torque
from game.rules.joints import Brake, Hinge, Motor, Rail, Rod, Rope, Slider, Weld
from game.rules.others import Emit, Launch
from game.rules.rule import Rule
from game.rules.steering import Cruise, Flee, Flock, Keys, Seek, Wander

__all__ = [
    "Accelerate", "Attract", "Brake", "Circle", "Cruise", "Curve", "Drag", "Ease", "Emit", "Fall",
    "Flee", "Flock", "Force", "Formula", "Hinge", "Keys", "Launch", "Motor", "Navigate", "Rail",
    "Rod", "Rope", "Seek", "Slider", "Spring", "Torque", "Tween", "Walk", "Wander", "Weld",
]  # fmt: skip

RULES: dict[str, type[Rule]] = {
    rule.do: rule
    for rule in (
        *(Ease, Walk, Circle, Curve, Tween, Navigate),
        *(Accelerate, Fall, Force, Torque, Formula, Spring, Attract, Drag, Brake),
        *(Seek, Flee, Flock, Wander, Cruise, Keys),
        *(Rod, Rope, Hinge, Motor, Weld, Slider, Rail),
        *(Launch, Emit),
    )
}
