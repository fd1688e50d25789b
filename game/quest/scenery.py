"""The levels' backgrounds. They are plain shapes and small sprites, which are quick to draw."""

from game import Canvas, CVector

TREE_GAP = 130


def draw_sky(canvas: Canvas, left: float = 0, lowest: float = 360) -> None:
    """`left` is the left edge of the view. The sky is so far away that it travels with it."""
    for n in range(1, 20):  # scattered by strides that never repeat
        place = left - 40 + n * 364.7 % 720, n * n * 71.3 % lowest
        canvas.dot(place, "muted", 0.25 + n % 3 * 0.1)


def draw_country(canvas: Canvas, ground: float, left: float = 0) -> None:
    """A moonlit valley from the side. Far things slide by more slowly than near ones."""
    draw_sky(canvas, left, ground - 110)
    canvas.sprite("moon", (left + 560, 36), 44, opacity=0.8)
    slid = left * 0.2
    first = int(slid // 85) - 3
    ridge = [
        (left - slid + n * 85, ground - (55 + n * 37 % 50 if n % 2 else 22))  # peak, then valley
        for n in range(first, first + 15)
    ]
    canvas.polygon([(ridge[0][0] - 60, ground), *ridge, (ridge[-1][0] + 60, ground)], "faint")
    canvas.ground(ground)


def draw_meadow(canvas: Canvas) -> None:
    """A clearing from above, with the forest all round it."""
    canvas.ground(-1000)
    for n in range(1, 12):
        canvas.dot((n * 364.7 % 640, n * n * 71.3 % 360), "green" if n % 4 else "pink", 0.45)
    for n in range(7):
        for side in (-26, 666):
            canvas.sprite("tree", (side + n % 2 * 12 - 6, n * 58 + 6), 54)


def draw_gem(canvas: Canvas, place: CVector, frame: int) -> None:
    """It bobs, a little out of step with its neighbours."""
    canvas.sprite("gem", place + CVector.fromAngle(frame * 4 + place.x * 3, 1.5), 20)
