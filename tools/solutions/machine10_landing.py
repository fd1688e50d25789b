from game.sandbox.parts import Part
from tools.solutions import Way

TIP, LEFT, RIGHT = (6.5, 1.7), (4.8, 2), (8.4, 0.75)

WAYS = [
    Way("a springboard", 3, [Part("plank", (3, 2.4), TIP), Part("spring", TIP, (9, 4.3))]),
    Way(
        "a hammock",
        2,
        [
            Part("plank", LEFT, RIGHT),
            Part("spring", LEFT, (3, 4.3)),
            Part("spring", RIGHT, (9, 4.3)),
        ],
    ),
]
FAILURES = [
    Way(
        "a rope, which does not give",
        0,
        [Part("plank", (3, 2.4), TIP), Part("rope", TIP, (9, 4.3))],
    )
]
