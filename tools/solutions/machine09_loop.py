from game.sandbox.parts import Part
from tools.solutions import Way

WAYS = [
    Way("a bounce", 3, [Part("wall", (2.4, 4.15), (4, 3.05))]),
    Way(
        "a slide all the way",
        1,
        [Part("track", (2.2, 5.3), (5.1, 2.8)), Part("track", (5.1, 2.8), (7.5, 0.85))],
    ),
]
