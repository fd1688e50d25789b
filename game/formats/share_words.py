"""What most worlds say. The compressor is told this first, so a share code need not spell it out.

Never change it: every code that has been sent depends on each byte. For other words, give
share_codes.py a new VERSION, and keep these for the old one.
"""

COMMON_WORDS = b"""
[[constant]]
label = "unit = "range = [
[[label]]
kind = "mass"
at = "text = "
[[preset]]
[preset.constants]
[grid]
kind = "hex"
spacing = blocked = [[
[[measure]]
name = "read = "when = "formula = "
[measure.label]
[title]
en = "
es = "
uk = "
ru = "
[hint]
[idea]
do = "navigate"
do = "flock"
do = "attract"
strength = do = "circle"
radius = angular_speed = do = "tween"
duration = easing = "sine_in_out"
ends = "turn"
do = "seek"
max_speed = max_accel = do = "ease"
to = "pointer"
divisor = do = "walk"
do = "keys"
style = "jump"
jump_height = do = "drag"
linear = do = "fall"
do = "launch"
do = "emit"
what = "every = speed = angle = spread = life = while = "time < key(D)"
do = "force"
turns = true
do = "slider"
do = "weld"
do = "rod"
do = "spring"
stiffness = damping = do = "rope"
over = ["length = breaks_at = on = false
do = "motor"
motor_speed = motor_torque = look = "dragon"
look = "master"
look = "jumper"
look = "cannon"
look = "buggy"
look = "wheel"
look = "bug"
look = "egg"
look = "flag"
look = "gem"
look = "ball_heavy"
template = true
tags = ["players"]
edge = "stop"
material = "rubber"
material = "metal"
material = "stone"
shape = "polygon"
static_friction = smooth = true
one_way = true

[[touch]]
who = "meets = "then = ["hurt"]
then = ["burst"]
then = ["collect"]
points = 1

[challenge]
win = "count(gem) < 1 touches flag"
lose = "time > stars = ["lives = score >= free = ["proof = "
[challenge.parts]
wall = 1

[challenge.limits]
format = 3
scene = "sandbox"
show = ["trails", "arrows"]
chosen = "view = [units = "metres"
title = "hint = "idea = "backdrop = "hills"
follow = "gravity = 9.8

[[wall]]
name = "ground"
ground = true

[[wall]]
name = "wall1"
points = [[0, 0], [
[[body]]
name = "ball"
look = "ball"
shape = "disc"
size = vx = vy = spin = heading = solid = true
fixed = true

[[body.rule]]
do = "hinge"
to = "plank"
at_x = at_y = to_x = to_y = look = "crate"
mass = 1
friction = 0.5
restitution = 0

[[body]]
name = "box"
look = "block"
shape = "box"
material = "wood"
width = 1
height = 1
x = 1
y = 1
"""
