"""Two levels of machines, and a way to win each."""

from game.sandbox.parts import Part

# A ball rolls at 3 m/s toward a gap of 4 m. The anchors are half a plank below the road.
BRIDGE = """
format = 3
scene = "sandbox"
title = "Gap"
units = "metres"
gravity = 9.8
in_view = [[-4, -4], [8, 3]]

[[body]]
name = "ball"
shape = "disc"
size = 0.6
x = -0.6
y = 0.3
vx = 6
mass = 5
restitution = 0

[[body]]
name = "post"
shape = "disc"
size = 0.4
x = 2
y = 2
fixed = true

[[wall]]
name = "left"
points = [[-9, 0], [0, 0]]
ground = true

[[wall]]
name = "right"
points = [[4, 0], [12, 0]]
ground = true

[challenge]
win = "ball.x > 4.5 and ball.y > 0"
lose = "ball.y < -1"
stars = ["parts_used <= 3", "material_used <= 6"]
parts = { plank = 4, rope = 2, hinge = 1, wall = 1 }
zones = [[[-1, -2], [4, 2.5]]]
anchors = [[0, -0.075], [4, -0.075], [0, -1.575]]

[challenge.plank]
longest = 2.5
mass = 1
breaks_at = 300
"""
LEFT, MIDDLE, RIGHT, LOW = (0, -0.075), (2, -0.075), (4, -0.075), (0, -1.575)
DECK = [Part("plank", LEFT, MIDDLE), Part("plank", MIDDLE, RIGHT)]
STRUT = Part("plank", LOW, MIDDLE)  # 2.5 m: the long side of a 3-4-5 triangle

CART = """
format = 3
scene = "sandbox"
units = "metres"
gravity = 9.8
in_view = [[-4, -2], [8, 4]]

[[body]]
name = "crate"
shape = "box"
width = 0.5
height = 0.5
x = 1
y = 0.8
material = "wood"

[[body]]
name = "weight"
shape = "box"
width = 0.4
height = 0.4
template = true

[[wall]]
name = "ground"
points = [[-20, 0], [20, 0]]
ground = true
friction = 1

[challenge]
win = "crate.x > 2"
free = ["weight.mass"]
parts = { plank = 2, wheel = 2, motor = 1, weld = 1, track = 1, spring = 1, weight = 1 }

[challenge.motor]
speed = 4
torque = 2
"""
REAR, FRONT = (0, 0.4), (2, 0.4)
WAGON = [Part("plank", REAR, FRONT), Part("wheel", REAR), Part("wheel", FRONT), Part("motor", REAR)]
