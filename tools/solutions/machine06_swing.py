from game.sandbox.parts import Part
from game.sandbox.world import Place
from tools.solutions import Way

JIB, HANGER = (4.7, 7), (4.7, 4.9)


def ball_on(kind: str, anchor: Place, start: Place) -> list[Part]:
    return [Part("ball", start), Part(kind, anchor, start)]


WAYS = [
    Way("a hammer that starts upright", 3, ball_on("plank", HANGER, (4.1, 6.25))),
    Way("a wrecking ball", 2, ball_on("rope", JIB, (1.45, 6.3))),
]
FAILURES = [Way("a ball that starts low", 0, ball_on("rope", JIB, (2.5, 4.4)))]
