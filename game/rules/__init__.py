"""What a body can do: ease, circle, spring, seek … Each is a few lines, with its constants."""

from game.rules.drives import Circle, Curve, Ease, Navigate, Tween, Walk
from game.rules.forces import Accelerate, Attract, Brake, Drag, Fall, Force, Spring
from game.rules.others import Emit, Launch, Rod, Rope
from game.rules.rule import Rule
from game.rules.steering import Cruise, Flee, Flock, Keys, Seek, Wander

__all__ = [
    "Accelerate", "Attract", "Brake", "Circle", "Cruise", "Curve", "Drag", "Ease", "Emit", "Fall",
    "Flee", "Flock", "Force", "Keys", "Launch", "Navigate", "Rod", "Rope", "Seek", "Spring",
    "Tween", "Walk", "Wander",
]  # fmt: skip

RULES: dict[str, type[Rule]] = {
    rule.do: rule
    for rule in (
        *(Ease, Walk, Circle, Curve, Tween, Navigate),
        *(Accelerate, Fall, Force, Spring, Attract, Drag, Brake),
        *(Seek, Flee, Flock, Wander, Cruise, Keys),
        *(Launch, Rod, Rope, Emit),
    )
}
