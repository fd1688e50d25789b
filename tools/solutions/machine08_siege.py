from game.sandbox.parts import Part
from tools.solutions import Way

WAYS = [
    Way("a long spring", 3, [Part("spring", (2.1, 1.5), (6.3, 3.2))]),
    Way("falling weights", 2, [Part("weight", (4.4, 2.5)), Part("weight", (4.4, 3.15))]),
]
