"""Sines and angles from their Taylor series.

The system's own differ in the last bit from one computer to another, and a chaotic world would
make a visible difference of that.
"""

import math

QUARTER_TURN = math.pi / 2
_COS_FACTORS = tuple([1 / (n * (n - 1)) for n in range(16, 0, -2)])
_SIN_FACTORS = tuple([1 / (n * (n + 1)) for n in range(16, 0, -2)])


def length_of(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def cos_sin(angle: float) -> tuple[float, float]:
    """The cosine and the sine of an angle in radians."""
    if not abs(angle) < 1e15:
        return 1.0, 0.0
    # The series are quick only near zero, so take off whole quarter turns first.
    quarters = math.floor(angle / QUARTER_TURN + 0.5)
    x = angle - quarters * QUARTER_TURN
    xx = x * x
    cos = sin = 1.0
    for term in range(8):  # from the smallest: cos x = 1 − x²/(1·2)·(1 − x²/(3·4)·(1 − …))
        cos = 1 - xx * _COS_FACTORS[term] * cos
        sin = 1 - xx * _SIN_FACTORS[term] * sin
    sin *= x
    if quarters % 2 == 1:
        cos, sin = -sin, cos
    if quarters % 4 >= 2:
        cos, sin = -cos, -sin
    return cos, sin


def angle_of(x: float, y: float) -> float:
    """The direction of a vector, from −π to π: atan2(y, x)."""
    larger = max(abs(x), abs(y))
    if not larger > 0:
        return 0.0
    tangent = min(abs(x), abs(y)) / larger
    for _halving in range(3):  # tan(θ/2) = tan θ / (1 + sec θ)
        tangent /= 1 + math.sqrt(1 + tangent * tangent)
    series = 0.0
    for odd in range(17, 0, -2):
        series = 1 / odd - tangent * tangent * series
    angle = 8 * tangent * series
    if abs(y) > abs(x):
        angle = QUARTER_TURN - angle
    if x < 0:
        angle = math.pi - angle
    return -angle if y < 0 else angle
