from game.sandbox.parts import Part
from tools.solutions import Way

WAYS = [
    Way(
        "a counterweight",
        3,
        [Part("beam", (-0.85, 0.125)), Part("beam", (0.6, 0.375)), Part("weight", (-0.35, 0.58))],
    ),
    Way(
        "a leaning stack",
        3,
        [Part("beam", (-1.15, 0.125)), Part("beam", (-0.58, 0.375)), Part("beam", (0.58, 0.625))],
    ),
]
