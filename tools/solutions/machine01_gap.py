from game.sandbox.parts import Part
from tools.solutions import Way

WAYS = [
    Way("a ski jump", 3, [Part("plank", (3.5, -0.02), (5, 0.5))]),
    Way("a bridge", 2, [Part("plank", (5.2, -0.05), (8.5, -0.05))]),
]
FAILURES = [Way("half a bridge", 0, [Part("plank", (5.2, -0.05), (7, -0.05))])]
