from game.sandbox.parts import Part
from tools.solutions import Way

RAMP, TALL_DOMINO = Part("wall", (4, 6.05), (6.2, 5.6)), Part("plank", (9.45, 4.2), (9.45, 6.5))
TWO_DOMINOES = [Part("plank", (9.3, 4.2), (9.3, 5.95)), Part("plank", (10.35, 4.2), (10.35, 6.5))]
ROPE = Part("rope", (6.67, 0.6), (13.1, 4.8), via=("pulley1", "pulley2"))
CHUTE = Part("plank", (13.65, 0.08), (14.77, 1.25))

WAYS = [
    Way("the boulder rams it", 3, [RAMP, TALL_DOMINO, CHUTE]),
    Way("the boulder hauls it", 1, [RAMP, *TWO_DOMINOES, ROPE]),
]

DROPPED = Part("plank", (12.2, 6.95), (12.8, 6.3))
FAILURES = [
    Way("a dropped plank pushes the boulder", 0, [RAMP, CHUTE, DROPPED]),
    Way("the cart's jolt tugs the boulder", 0, [RAMP, ROPE]),
]
