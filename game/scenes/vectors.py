"""Vectors: arrows that can be added, subtracted, scaled and turned."""

import math

from game import (
    FPS,
    METRES,
    About,
    Bug,
    Canvas,
    CBody,
    Color,
    Constant,
    CVector,
    Inputs,
    Measure,
    Preset,
    Scene,
    View,
    _,
    tr,
)

ABOUT = About(
    _("Vectors"),
    _("arrows that add, scale and turn"),
    idea=_(
        "A vector is a pair of numbers: so far across, so far up. Positions, velocities and "
        "accelerations are all vectors. To add two, put one after the other. To find the way from "
        "one point to another, subtract."
    ),
    equations=(
        "a + b = (ax + bx, ay + by)",
        "|a| = √(ax² + ay²)",
        _("unit vector = a / |a|"),
        "x' = x·cos θ − y·sin θ",
        "y' = x·sin θ + y·cos θ",
    ),
    exercises=(
        _("Drag b until the sum is zero. How are a and b related?"),
        _("When is the length of the sum equal to the sum of the lengths?"),
        _("Turn a by 90°, 180° and 270°. What happens to its two numbers each time?"),
    ),
    mouse=_("drag the tips of a and b"),
)

ORIGIN = CVector()
OPERATIONS = {
    "sum": "a + b",
    "difference": "b − a",
    "scaled": _("a, scaled"),
    "unit": _("unit vector"),
    "rotated": _("a, turned"),
    "direction": _("direction"),
}


class CTip(CBody):
    """The tip of the turned vector. The scene draws its arrow."""

    sprite, color, label = "", "green", _("Turned vector")
    mSpin = 0.0  # degrees in each frame

    def update(self) -> None:
        move = self.turned(self.getXY(), self.mSpin) - self.getXY()
        self.setVelXY(move.x * FPS, move.y * FPS)
        CBody.update(self)

    def turned(self, vector: CVector, degrees: float) -> CVector:
        (x, y), (cos, sin) = vector, CVector.fromAngle(degrees)
        x, y = x * cos - y * sin, x * sin + y * cos
        return CVector(x, y)


class CReusingTip(CTip):
    def turned(self, vector: CVector, degrees: float) -> CVector:
        (x, y), (cos, sin) = vector, CVector.fromAngle(degrees)
        x = x * cos - y * sin
        y = x * sin + y * cos
        return CVector(x, y)


class CWalker(CBody):
    """It walks along a, then along b, and comes home by the short cut."""

    sprite, size, color, label = "pet", 1.0, "orange", _("Pet")
    mGoal = ORIGIN
    mFramesLeft = 1

    def update(self) -> None:
        velocity = (self.mGoal - self.getXY()) * FPS / self.mFramesLeft
        self.setVelXY(velocity.x, velocity.y)
        self.faceVelocity()
        CBody.update(self)


def part(default: float, label: str) -> Constant[float]:
    return Constant(default, label, "m", step=0.5, slider=(-6, 6))


class Vectors(Scene):
    about = ABOUT
    menu_place = ("straight", 2)
    units = METRES
    picture_frame = 90

    a_x, a_y = part(3, "a x"), part(2, "a y")
    b_x, b_y = part(-2, "b x"), part(3, "b y")
    operation = Constant("sum", _("Show"), choices=OPERATIONS)
    rotation = Constant(90, _("Angle"), "°", step=5, slider=(-180, 180), limits=(-3600, 3600))
    scale = Constant(1.5, _("Scale"), step=0.25, slider=(-3, 3), limits=(-1e3, 1e3))
    spin = Constant(False, _("Turn in every frame"), starting=True)

    presets = (
        Preset(_("From a to b"), {"operation": "difference"}),
        Preset(_("Three, four, five"), {"operation": "unit", "a_y": 4}),
        Preset(_("Quarter turn"), {"operation": "rotated"}),
        Preset(_("Opposites"), {"b_x": -3, "b_y": -2}),
    )
    bugs = (
        Bug(
            "reused_x",
            _("Reused x"),
            CReusingTip,
            _("The second line needs the old x, but the first line has already replaced it."),
            preset={"a_x": 100, "a_y": 0, "rotation": 6, "spin": True, "operation": "rotated"},
        ),
    )

    @Measure(_("Sum's x"), "m", formula="a_x + b_x")
    def sum_x(self) -> float:
        return self.sum.x

    @Measure(_("Sum's y"), "m", formula="a_y + b_y")
    def sum_y(self) -> float:
        return self.sum.y

    @Measure(_("Sum's length"), "m", formula="sqrt(sum_x**2 + sum_y**2)")
    def sum_length(self) -> float:
        return self.sum.length()

    @Measure(_("Sum's angle"), "°", formula="atan2(sum_y, sum_x)", holds="sum_length > 0")
    def sum_angle(self) -> float | None:
        return self.sum.angle() if self.sum != ORIGIN else None

    @Measure(_("Length of a"), "m", formula="sqrt(a_x**2 + a_y**2)")
    def a_length(self) -> float:
        return self.a.length()

    @Measure(_("Angle of a"), "°", formula="atan2(a_y, a_x)", holds="a_length > 0")
    def a_angle(self) -> float | None:
        return self.a.angle() if self.a != ORIGIN else None

    @Measure(_("Angle of a"), "rad", formula="a_angle * pi / 180")
    def a_radians(self) -> float | None:
        return math.radians(self.a.angle()) if self.a != ORIGIN else None

    @Measure(_("Distance from a to b"), "m", formula="sqrt((b_x - a_x)**2 + (b_y - a_y)**2)")
    def distance(self) -> float:
        return (self.b - self.a).length()

    @Measure(_("Turned x"), "m", formula="a_x * cos(turn) - a_y * sin(turn)")
    def rotated_x(self) -> float:
        return self.tip.getX()

    @Measure(_("Turned y"), "m", formula="a_x * sin(turn) + a_y * cos(turn)")
    def rotated_y(self) -> float:
        return self.tip.getY()

    def setup(self) -> None:
        self.tip = self.add("rotated", CTip())
        self.walker = self.add("pet", CWalker())

    def on_tweak(self) -> None:
        self.a, self.b = CVector(self.a_x, self.a_y), CVector(self.b_x, self.b_y)
        self.sum = self.a + self.b
        self.turn = 0 if self.spin else self.rotation  # in all, since the tips were placed
        for tip in self.all(CTip):
            tip.setXY(*tip.turned(self.a, self.turn))
            tip.mSpin = self.rotation if self.spin else 0
        self.spiral: list[CVector] = []  # where the twin has been
        self.shown = "rotated" if self.spin or self.active_bug() else self.operation
        self.walker.sprite = "pet" if self.shown == "sum" else ""
        self.walker.size = max(self.a.length(), self.b.length(), 1) / 4

    def update(self, inputs: Inputs) -> None:
        leg, frames = divmod(self.frame - 1, FPS)
        self.walker.mGoal = (self.a, self.sum, ORIGIN)[leg % 3]
        self.walker.mFramesLeft = FPS - frames
        self.move_objects()
        if self.spin:
            self.turn += self.rotation
            self.spiral = self.spiral[-600:] + [tip.getXY() for tip in self.all(CReusingTip)]

    def is_over(self) -> bool:
        return bool(self.spiral) and self.spiral[-1].length() < self.a.length() / 20

    def result(self) -> CVector:
        return {
            "sum": self.sum,
            "difference": self.b - self.a,
            "scaled": self.a * self.scale,
            "unit": self.a.normalized(),
            "rotated": self.tip.getXY(),
            "direction": CVector.fromAngle(self.rotation),
        }[self.shown]

    def view(self) -> View:
        if self.shown in ("sum", "difference"):
            points = [ORIGIN, self.a, self.b, self.sum if self.shown == "sum" else self.b]
        elif self.shown == "unit":
            points = [CVector(-1, -1), CVector(1, 1), self.a]
        else:  # room for a whole turn
            least = 1 if self.shown == "direction" else self.a.length()
            radius = max(self.result().length(), least)
            points = [CVector(-radius, -radius), CVector(radius, radius)]
        xs, ys = zip(*points, strict=True)
        margin = max(max(xs) - min(xs), max(ys) - min(ys), 4) / 5
        return View(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def caption(self) -> str:
        if ORIGIN in (self.a, self.result()):
            return tr("A zero vector has no direction: there is no angle, and no unit vector.")
        return {
            "sum": tr("Walk along a, then along b. The sum is the short cut."),
            "difference": tr("b − a is the way from a to b: where b is, as seen from a."),
            "scaled": tr("Scaling multiplies both parts. A negative scale turns the arrow round."),
            "unit": tr("Divide a by its length, and only its direction is left."),
            "rotated": tr("Turning keeps the length. A positive angle turns anticlockwise."),
            "direction": tr("The direction of an angle θ is (cos θ, sin θ), of length 1."),
        }[self.shown]

    def draw(self, canvas: Canvas) -> None:
        if canvas.shows_answers:
            self.draw_result(canvas)
        if self.shown != "direction":
            canvas.arrow(ORIGIN, self.a, "gold")
            canvas.handle("a_x", "a_y", "a", "gold")
        if self.shown in ("sum", "difference"):
            canvas.arrow(ORIGIN, self.b, "pink")
            canvas.handle("b_x", "b_y", "b", "pink")

    def draw_result(self, canvas: Canvas) -> None:
        if self.shown == "sum":
            canvas.polygon([ORIGIN, self.a, self.sum, self.b], "green", 0.1)
            canvas.line(self.a, self.sum, "pink", dashed=True)
            canvas.line(self.b, self.sum, "gold", dashed=True)
        elif self.shown in ("unit", "direction", "rotated"):
            canvas.circle(ORIGIN, self.result().length(), "green", dashed=True)
        start = self.a if self.shown == "difference" else ORIGIN
        draw_vector(canvas, start, self.result(), "green")
        for twin in self.all(CReusingTip):
            canvas.path(self.spiral, "wrong", 2)
            draw_vector(canvas, ORIGIN, twin.getXY(), "wrong")
            canvas.dot(twin.getXY(), "wrong", 2)
            canvas.text((0, -self.a.length()), tr("Buggy twin"), "wrong", "below")


def draw_vector(canvas: Canvas, start: CVector, vector: CVector, color: Color) -> None:
    canvas.arrow(start, start + vector, color)
    numbers = tr("({x}, {y})", x=round(float(vector.x), 2), y=round(float(vector.y), 2))
    canvas.text(start + vector, numbers, color, "above" if vector.y >= 0 else "below", large=True)
