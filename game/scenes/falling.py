"""Falling and bouncing: two balls, one five times as heavy."""

import math

from game import (
    METRES,
    About,
    Canvas,
    CBouncingBody,
    Color,
    Constant,
    Inputs,
    Measure,
    Preset,
    Scene,
    View,
    _,
    tr,
)

ABOUT = About(
    _("Falling"),
    _("heavy or light, they land together"),
    idea=_(
        "Gravity gives every mass the same acceleration, so without air the two balls stay side "
        "by side. A bounce gives back a share e of the speed, and so a share e² of the height. "
        "Air pushes back harder as the speed grows, until it cancels gravity."
    ),
    equations=(
        "t = √(2·h / g)",
        _("next height = e² · height"),
        "a = g − k·v²",
        _("terminal speed = √(g / k)"),
    ),
    exercises=(
        _("From which height does the fall take twice as long?"),
        _("Which restitution makes each bounce half as high as the one before?"),
        _("Add air. Which ball lands first now, and why?"),
    ),
    mouse=_("lift and throw a ball"),
)

HEAVIER = 5  # times


class CBall(CBouncingBody):
    pose = "stands"
    gravity = Constant(10, _("Gravity"), "m/s²", step=0.1, slider=(0, 25), limits=(0, 1e3))

    def __init__(self, sprite: str, label: str, color: Color, mass: float) -> None:
        CBouncingBody.__init__(self)
        self.sprite, self.label, self.color, self.size = sprite, label, color, 1.0
        self.setMass(mass)

    def update(self) -> None:
        self.setAccelY(-self.gravity)  # whatever its mass
        CBouncingBody.update(self)


def fall(label: str, terminal: str) -> Measure:
    in_air = f"{terminal} / gravity * acosh(exp(gravity * height / {terminal}**2))"
    return Measure(
        label, "s", formula=f"{in_air} if terminal_speed else sqrt(2 * height / gravity)"
    )


class Falling(Scene):
    about = ABOUT
    menu_place = ("gravity", 2)
    units = METRES
    picture_frame = 40
    shows = ("strobe", "arrows")

    height = Constant(5, _("Height"), "m", step=0.5, slider=(0, 20), limits=(0, 1e5), starting=True)
    gravity = CBall.gravity.reuse()
    restitution = Constant(0.8, _("Restitution"), step=0.05, slider=(0, 1), limits=(0, 1))
    terminal_speed = Constant(
        0, _("Terminal speed (0 is no air)"), "m/s", step=1, slider=(0, 60), limits=(0, 1e4)
    )

    fall_time = fall(_("Fall time"), "terminal_speed")
    heavy_fall_time = fall(_("Heavy ball's fall time"), "heavy_terminal_speed")
    bounce_height = Measure(
        _("Bounce height"),
        "m",
        formula="height * restitution**(2 * bounces)",
        holds="terminal_speed == 0",
    )

    @Measure(_("Speed"), "m/s")
    def speed(self) -> float:
        return self.ball.getVelXY().length()

    time_to_terminal = Measure(
        _("Time to 95% of terminal"),
        "s",
        formula="ball_terminal_speed / gravity * atanh(0.95)",
        holds="terminal_speed > 0",
    )

    presets = (
        Preset(_("Moon"), {"gravity": 1.62}),
        Preset(_("Perfect bounce"), {"restitution": 1}),
        Preset(_("Beach ball"), {"terminal_speed": 4}),
        Preset(_("Skydiver"), {"height": 600, "terminal_speed": 55.56, "restitution": 0}),
    )

    def setup(self) -> None:
        self.span = self.height or 1  # the picture is drawn to this scale
        self.ball = self.add("ball", CBall("ball", _("Ball"), "orange", 1))
        self.heavy = self.add("heavy", CBall("ball_heavy", _("Heavy ball"), "violet", HEAVIER))
        for ball, side in ((self.ball, -1), (self.heavy, 1)):
            ball.size = self.span / 7
            ball.setXY(side * self.span / 4, self.height)
        self.bounces = 1  # the one that the formula speaks of
        if self.height == 0:
            self.fall_time = self.heavy_fall_time = 0

    def on_tweak(self) -> None:
        self.ball_terminal_speed = self.terminal_speed or None
        # The air pushes as hard on both, so it takes a faster fall to hold up more weight.
        self.heavy_terminal_speed = self.terminal_speed * math.sqrt(HEAVIER)
        for ball, terminal in (
            (self.ball, self.terminal_speed),
            (self.heavy, self.heavy_terminal_speed),
        ):
            ball.setAccelY(-self.gravity)
            ball.setRestitution(self.restitution)
            ball.setTerminalSpeed(terminal or math.inf)
            ball.setIntegrator("rk4" if terminal else "half_step")

    def update(self, inputs: Inputs) -> None:
        before, peaks = self.ball.getState(), self.ball.mPeaks
        self.move_objects()
        if self.fall_time is None:
            self.fall_time = self.ball.mFirstLanding
        if self.heavy_fall_time is None:
            self.heavy_fall_time = self.heavy.mFirstLanding
        if self.ball.mPeaks > peaks or self.bounce_height is None:
            self.bounce_height, self.bounces = self.ball.mLatestPeak, max(1, self.ball.mPeaks)
        nearly = 0.95 * self.terminal_speed
        if (
            nearly
            and self.time_to_terminal is None
            and -before[1].y < nearly <= -self.ball.getVelY()
        ):
            t = self.ball.timeWhen(before, lambda position, velocity: -velocity.y >= nearly)
            self.time_to_terminal = self.time - self.ball.mTimeStep + t

    def is_over(self) -> bool:
        return all(ball.isResting() or abs(ball.getX()) > 3 * self.span for ball in self.all(CBall))

    def view(self) -> View:
        return View(-0.8 * self.span, -0.06 * self.span, 0.8 * self.span, 1.2 * self.span)

    def caption(self) -> str:
        if self.gravity == 0:
            return tr("With no gravity, nothing falls.")
        if self.terminal_speed:
            return tr("The air pushes as hard on both balls, which slows the light one more.")
        return tr(
            "Each bounce keeps {speed}% of the speed, and so {height}% of the height.",
            speed=100 * self.restitution,
            height=100 * self.restitution**2,
        )

    def draw(self, canvas: Canvas) -> None:
        canvas.ground()
        edge = self.span / 2
        canvas.line((-edge, self.height), (edge, self.height), "muted", dashed=True)
        canvas.given((edge, self.height), canvas.quantity(self.height, "m"), "muted", "right")
        if (peak := self.bounce_height) and canvas.shows_answers:
            canvas.line((-edge, peak), (edge, peak), "orange", dashed=True)
            canvas.text((-edge, peak), canvas.quantity(peak, "m"), "orange", "left")
        for ball in self.all(CBall):
            beside = (ball.getX() + ball.size * 0.6, ball.getY() + ball.size / 2)
            canvas.given(beside, canvas.quantity(ball.mMass, "kg"), ball.color, "right")
