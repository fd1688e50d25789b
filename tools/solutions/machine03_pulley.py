from game.sandbox.parts import Part
from tools.solutions import Way

ROOF, ANCHOR, HIGH, LOW = (3.3, 1.3), (2.7, 5.1), (4.5, 3.7), (4.5, 2.7)
ONE_WEIGHT = [Part("weight", HIGH), Part("rope", ROOF, HIGH, ("pulley",))]

WAYS = [
    Way(
        "a movable pulley",
        3,
        [
            Part("weight", HIGH),
            Part("wheel", (3, 1.3)),
            Part("rope", ANCHOR, HIGH, ((3, 1.3), "pulley")),
        ],
    ),
    Way("two weights in a row", 1, [*ONE_WEIGHT, Part("weight", LOW), Part("rope", HIGH, LOW)]),
]
FAILURES = [Way("one weight on a plain rope", 0, ONE_WEIGHT)]
