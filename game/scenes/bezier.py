"""A Bézier curve: straight lines, mixed again and again."""

from game import (
    WORLD_HEIGHT,
    WORLD_WIDTH,
    About,
    Bug,
    Canvas,
    CFlyer,
    Color,
    Measure,
    Preset,
    Scene,
    View,
    _,
    bezier_construction,
    bezier_length,
    even_speed_t,
    tr,
)

ABOUT = About(
    _("Bézier curve"),
    _("a smooth path from a few points"),
    idea=_(
        "Go a share t of the way along each line between the points. Join the points that you "
        "reach, and do it again, until one point is left: that is the flyer. Equal steps of t are "
        "not equal distances, so it speeds up and slows down."
    ),
    equations=("lerp(A, B, t) = A + (B − A)·t", "B(t) = (1 − t)²·P0 + 2·(1 − t)·t·P1 + t²·P2"),
    exercises=(
        _("Work out where the flyer is at t = 0.25, then pause at frame 50 to check."),
        _("Set the degree to 3 and drag the points until the curve makes a loop."),
        _("Where is the flyer slowest? Switch on even speed and compare the dots."),
    ),
    mouse=_("drag the points"),
)

ROW_COLORS: tuple[Color, ...] = ("muted", "gold", "green")


class CUnclampedFlyer(CFlyer):
    def getT(self) -> float:
        t = self.mPhase
        return even_speed_t(self.mCurve, t) if self.even_speed else t


class Bezier(Scene):
    about = ABOUT
    menu_place = ("curves", 2)

    step = CFlyer.step.reuse()
    degree = CFlyer.degree.reuse()
    even_speed = CFlyer.even_speed.reuse()
    p0_x, p0_y = CFlyer.p0_x.reuse(), CFlyer.p0_y.reuse()
    p1_x, p1_y = CFlyer.p1_x.reuse(), CFlyer.p1_y.reuse()
    p2_x, p2_y = CFlyer.p2_x.reuse(), CFlyer.p2_y.reuse()
    p3_x, p3_y = CFlyer.p3_x.reuse(), CFlyer.p3_y.reuse()

    presets = (
        Preset(
            _("Loop"),
            {
                "degree": 3,
                "p0_x": 100,
                "p1_x": WORLD_WIDTH,
                "p2_x": 0,
                "p2_y": 0,
                "p3_x": 540,
                "p3_y": 300,
            },
        ),
        Preset(_("Hairpin at even speed"), {"p0_x": 220, "p2_x": 420, "even_speed": True}),
    )
    bugs = (
        Bug(
            "unclamped",
            _("Unclamped t"),
            CUnclampedFlyer,
            _("Nothing turns t back at 1, and the formula goes on past the end of the curve."),
            preset={"p0_x": 40, "p0_y": 160, "p1_x": 200, "p2_x": 360, "p2_y": 120, "step": 0.008},
        ),
    )

    @Measure(_("Length of the curve"), "px")
    def length(self) -> float:
        return bezier_length(self.flyer.mCurve)

    @Measure(_("Speed"), "px/frame", formula="length * step if even_speed else None")
    def speed(self) -> float:
        return self.flyer.getVelXY().length()

    @Measure("t")
    def t(self) -> float:
        return self.flyer.getT()

    @Measure(_("Flyer's x"), "px")
    def flyer_x(self) -> float:
        return self.flyer.getX()

    @Measure(_("Flyer's y"), "px")
    def flyer_y(self) -> float:
        return self.flyer.getY()

    def setup(self) -> None:
        self.flyer = self.add("flyer", CFlyer())

    def is_over(self) -> bool:
        return bool(self.active_bug()) and self.flyer.mPhase > 2

    def view(self) -> View:
        xs, ys = zip(*self.flyer.mCurve, (0, 0), (WORLD_WIDTH, WORLD_HEIGHT), strict=True)
        return View(min(xs), min(ys), max(xs), max(ys))

    def caption(self) -> str:
        return tr(
            "Each dot is {percent}% of the way along its line.",
            percent=round(100 * self.flyer.getT()),
        )

    def draw(self, canvas: Canvas) -> None:
        rows = bezier_construction(self.flyer.mCurve, self.flyer.getT())
        for depth, row in enumerate(rows[:-1]):
            canvas.path(row, ROW_COLORS[depth], 1.3 if depth else 0.8)
            for point in row if depth else ():
                canvas.dot(point, ROW_COLORS[depth], 1.4)
