from game.sandbox.parts import Part
from tools.solutions import Way

ROPE, NOSE = Part("rope", (2.2, 0.5), "dragon"), (2.1, 0.48)
TACKLE = [Part("wheel", NOSE), Part("rope", (11.5, 0.4), "dragon", (NOSE,))]

WAYS = [
    Way("a slanting pull", 3, [ROPE], {"pull": 60, "slant": 50}),
    Way("a movable pulley", 2, TACKLE, {"pull": 60}),
]
FAILURES = [
    Way("a level pull that the rope can bear", 0, [ROPE], {"pull": 75}),
    Way("a level pull that would move the sledge", 0, [ROPE], {"pull": 100}),
]
