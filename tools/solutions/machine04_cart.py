from game.sandbox.parts import Part
from tools.solutions import Way


def cart(rear_x: float, front_x: float, drives_both: bool = False) -> list[Part]:
    axles = (rear_x, 0.36), (front_x, 0.36)
    motors = [Part("motor", axle) for axle in (axles if drives_both else axles[:1])]
    return [Part("plank", *axles), *(Part("wheel", axle) for axle in axles), *motors]


WAYS = [
    Way("his weight over the driven wheel", 3, cart(0.66, 2.8)),
    Way("he leans on the driven wheel", 3, cart(1, 2.8)),
    Way("both wheels driven", 1, cart(0.1, 2.9, drives_both=True)),
]
FAILURES = [Way("one motor, and he stands in the middle", 0, cart(0.1, 2.9))]
