from game.sandbox.parts import Part
from tools.solutions import Way

WHELP, LEFT, RIGHT, HIP = (-0.4, -0.4), (-1.38, 0.38), (1.38, 0.38), (0, 1.6)
DRIVEN_WHEEL = [Part("wheel", RIGHT), Part("motor", RIGHT)]

WAYS = [
    Way(
        "a jammed ladder",
        3,
        [Part("plank", (-1.68, 1.8), RIGHT), *DRIVEN_WHEEL, Part("rope", (-0.6, 1.3), WHELP)],
    ),
    Way(
        "two legs, spread by a spring",
        1,
        [
            Part("plank", HIP, LEFT),
            Part("plank", HIP, RIGHT),
            *DRIVEN_WHEEL,
            Part("wheel", LEFT),
            Part("motor", LEFT, reverse=True),
            Part("spring", LEFT, RIGHT),
            Part("rope", HIP, WHELP),
        ],
    ),
]
TOP = (-1.43, 1.3)
FAILURES = [
    Way(
        "a second motor, which lifts the ladder loose",
        0,
        [
            Part("plank", TOP, RIGHT),
            *DRIVEN_WHEEL,
            Part("wheel", TOP),
            Part("motor", TOP, reverse=True),
            Part("rope", (-0.587, 1.024), WHELP),
        ],
    )
]
