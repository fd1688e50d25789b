from itertools import pairwise

from game.sandbox.parts import Part
from tools.solutions import Way

ROAD = -0.075
DECK = [Part("plank", (left, ROAD), (right, ROAD)) for left, right in pairwise((0, 2, 4, 6))]

WAYS = [
    Way(
        "two cantilevers on short struts",
        3,
        [*DECK, Part("plank", (0, -1.3), (1, ROAD)), Part("plank", (6, -1.3), (5, ROAD))],
    ),
    Way(
        "hung from the trees",
        1,
        [*DECK, Part("rope", (-0.5, 2.6), (2, ROAD)), Part("rope", (6.5, 2.6), (4, ROAD))],
    ),
]
FAILURES = [Way("a row of planks", 0, DECK)]
