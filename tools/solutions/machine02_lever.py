from game.sandbox.parts import Part
from tools.solutions import Way

AT_THE_END = [Part("weight", (x, 0.5)) for x in (8.85, 8.1, 7.35)]

WAYS = [
    Way("a long arm", 3, [Part("hinge", (2.9, 0.1)), AT_THE_END[0]]),
    Way("a heavy load", 1, [Part("hinge", (4.1, 0.1)), *AT_THE_END]),
    Way(
        "a springboard",
        2,
        [Part("hinge", (4.4, 0.1)), Part("weight", (8.8, 2)), Part("weight", (8, 2))],
    ),
]
FAILURES = [
    Way("a hinge in the middle", 0, [Part("hinge", (4.75, 0.1)), *AT_THE_END]),
    Way("a hinge so near that he hardly rises", 0, [Part("hinge", (2.2, 0.1)), AT_THE_END[0]]),
]
