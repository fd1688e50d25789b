"""Two small challenges: one that is won by pointing, and one by placing a part."""

from game.formats import storage
from game.formats.targets import read_file
from game.physics.vector import CVector
from game.sim.inputs import Inputs

# The dragon has to make 200 px in 40 frames, so the default divisor of 60 is too loose.
FETCH = """
format = 2
scene = "sandbox"
title = "Fetch"
hint = "Point at the gem."
backdrop = "meadow"

[[body]]
name = "dragon"
look = "dragon"
x = 100
y = 200

[[body.rule]]
do = "ease"
to = "pointer"
divisor = 60

[[body]]
name = "gem"
look = "gem"
x = 300
y = 200

[[touch]]
who = "dragon"
meets = "gem"
then = ["collect"]
points = 10

[challenge]
win = "count(gem) = 0"
lose = "time > 40"
stars = ["time < 30", "time < 3"]
free = ["dragon.divisor", "dragon.y"]
limits = { "dragon.ease.divisor" = [1, 62, 2] }
"""

# A wall at 45° through (100, 200) turns the falling ball toward the gem.
BANK = """
format = 2
scene = "sandbox"
title = "Bank"
backdrop = "canyon"

[[body]]
name = "ball"
x = 100
y = 100
vy = 8
solid = true

[[body]]
name = "gem"
look = "gem"
x = 300
y = 183
size = 50
fixed = true

[[body]]
name = "bumper"
look = "ball_heavy"
solid = true
fixed = true
template = true

[grid]
kind = "square"
spacing = 40

[[touch]]
who = "ball"
meets = "gem"
then = ["collect"]

[challenge]
win = "count(gem) = 0"
lose = "time > 60"
parts = { wall = 1, rope = 1, cell = 1, bumper = 1 }
"""
RAMP = (60.0, 160.0), (140.0, 240.0)


def opened(folder, text):
    return read_file(storage.write(folder / "challenge.toml", text))


def point_at_the_gem(_scene):
    return Inputs(CVector(300.2, 200))
