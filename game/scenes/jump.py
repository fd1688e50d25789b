"""A jump, and four ways for a computer to work it out."""

from game import (
    FPS,
    GAME_UNITS,
    About,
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
    jump_speed,
    tr,
)

ABOUT = About(
    _("Jump"),
    _("how high, and why the computer disagrees"),
    idea=_(
        "A jump is an upward speed that gravity wears away. A computer works it out in steps, and "
        "the order matters: change the velocity first and she falls short; move first and she "
        "goes too high. Half the change before the move, and half after, matches the board."
    ),
    equations=(
        "H = v² / (2·g)",
        "T = 2·v / g",
        "v = √(2·g·H)",
        _("error of Euler's steps ≈ v·dt / 2"),
    ),
    exercises=(
        _("Work out the least speed that clears the crate. Then jump onto it."),
        _("Keep that speed and choose velocity first. Why does she fall short?"),
        _("Race all four, and halve the step rate. What happens to the errors?"),
    ),
    mouse=_("click to jump there"),
    steer=_("run"),
    action=_("jump"),
)

INTEGRATORS = {
    "half_step": _("Half step"),
    "rk4": _("Runge-Kutta"),
    "velocity_first": _("Velocity first"),
    "position_first": _("Position first"),
}
EULERS = "velocity_first", "position_first"  # each of their steps is a straight line
COLORS: dict[str, Color] = {
    "half_step": "green",
    "rk4": "blue",
    "velocity_first": "gold",
    "position_first": "pink",
}
CRATE_LEFT = 60
RUN_SPEED = 220


class CJumper(CBody):
    sprite, size, pose, label = "jumper", 64.0, "stands", _("Jumper")

    def __init__(self, integrator: str, x: float) -> None:
        CBody.__init__(self)
        self.setIntegrator(integrator)
        self.setX(x)
        self.color = COLORS[integrator]
        self.mGravity = self.mCrate = self.mTakeOff = self.mSecondsInAir = 0.0
        self.mGoal: float | None = None  # the x that she runs to
        self.mApex: float | None = None
        self.mAirTime: float | None = None

    def update(self) -> None:
        start, velocity = self.getState()
        run = 0 if self.mGoal is None else (self.mGoal - start.x) / self.mTimeStep
        self.setVelX(max(-RUN_SPEED, min(run, RUN_SPEED)))
        self.setAccelY(0 if self.isStanding() else -self.mGravity)
        CBody.update(self)
        self.collide(start, velocity)

    def jump(self, speed: float) -> None:
        self.setVelY(speed)
        self.mTakeOff, self.mSecondsInAir = self.getY(), 0.0
        self.mApex = self.mAirTime = None if speed else 0.0

    def isOverCrate(self) -> bool:
        return CRATE_LEFT - 12 < self.getX() < CRATE_LEFT + self.mCrate + 12

    def isStanding(self) -> bool:
        return self.getVelY() == 0 and self.getY() == (self.mCrate if self.isOverCrate() else 0)

    def collide(self, start: CVector, velocity: CVector) -> None:
        """Find the top of the path and the landing, which fall between two steps."""
        is_straight = self.mIntegrator in EULERS
        before, top = (start, velocity), max(start.y, self.getY())
        if velocity.y > 0 >= self.getVelY():
            if not is_straight:
                top = self.stateAfter(before, self.timeWhen(before, lambda at, v: v.y <= 0))[0].y
            self.mApex = top - self.mTakeOff
        if self.isOverCrate() and top < self.mCrate:  # she has run into its side
            self.setX(start.x)
            self.setVelX(0)
        floor = self.mCrate if self.isOverCrate() else 0
        if self.getY() > floor or (self.getY() == floor and self.getVelY() > 0):
            self.mSecondsInAir += self.mTimeStep
            return
        if self.mAirTime is None:
            if is_straight:
                t = self.mTimeStep * (start.y - floor) / (start.y - self.getY() or 1)
            else:
                t = self.timeWhen(before, lambda at, v: at.y < floor and v.y <= 0)
            self.mAirTime = self.mSecondsInAir + max(0, t)
        self.setY(floor)
        self.setVelY(0)


def on_the_board(formula: str) -> str:
    """Her gravity scale is only written in when it is not 1."""
    plain, scaled = formula.format(g="gravity"), formula.format(g="gravity * gravity_scale")
    return f"{plain} if gravity_scale == 1 else {scaled}"


class Jump(Scene):
    about = ABOUT
    menu_place = ("gravity", 4)
    units = GAME_UNITS
    picture_frame = 32

    speed = Constant(
        500, _("Jump speed"), "u/s", step=10, slider=(0, 800), limits=(0, 1e5), starting=True
    )
    gravity = Constant(800, _("Gravity"), "u/s²", step=20, slider=(0, 2000), limits=(0, 1e5))
    integrator = Constant("half_step", _("Integrator"), choices=INTEGRATORS, starting=True)
    step_rate = Constant(
        60, _("Steps a second"), step=5, slider=(5, 120), limits=(1, 1e3), starting=True
    )
    race = Constant(False, _("Race all four"), starting=True)
    crate_height = Constant(128, _("Crate's height"), "u", step=4, slider=(0, 300), limits=(0, 1e5))
    gravity_scale = Constant(1, _("Her gravity scale"), step=0.1, slider=(0, 3), limits=(0, 100))

    apex = Measure(_("Apex"), "u", formula=on_the_board("speed**2 / (2 * {g})"))
    air_time = Measure(
        _("Air time"), "s", formula=on_the_board("2 * speed / ({g})"), holds="lands_level"
    )

    @Measure(_("Speed to clear the crate"), "u/s", formula="sqrt(2 * her_gravity * crate_height)")
    def needed_speed(self) -> float:
        return jump_speed(self.her_gravity, self.crate_height)

    presets = (
        Preset(_("Race of integrators"), {"race": True, "step_rate": 10}),
        Preset(_("Just clears it"), {"speed": 452.6}),
        Preset(_("Just falls short"), {"speed": 452.6, "integrator": "velocity_first"}),
        Preset(
            _("Small enough to do by hand"),
            {"speed": 1, "gravity": 0.2, "step_rate": 1, "race": True},
        ),
        Preset(_("Moon"), {"gravity_scale": 0.165, "speed": 250}),
    )

    @property
    def her_gravity(self) -> float:
        return self.gravity * self.gravity_scale

    def setup(self) -> None:
        apex = self.likely_apex()
        self.zoom = apex / 150 if 1e-3 < apex < 20 else 1  # a tiny jump is drawn magnified
        self.jumper = self.add("jumper", CJumper(self.integrator, 0))
        rivals = [name for name in INTEGRATORS if self.race and name != self.integrator]
        for lane, name in enumerate(rivals, 1):
            self.add(name, CJumper(name, -lane * 105 * self.zoom)).label = INTEGRATORS[name]
        for jumper in self.all(CJumper):
            jumper.size *= self.zoom
            jumper.setTimeStep(1 / self.step_rate)
            jumper.jump(self.speed)
        self.steps = 0
        self.lands_level, self.was_led = True, False

    def on_tweak(self) -> None:
        for jumper in self.all(CJumper):
            jumper.mGravity, jumper.mCrate = self.her_gravity, self.crate_height

    def update(self, inputs: Inputs) -> None:
        self.obey(inputs)
        while self.steps + 1 <= self.frame * self.step_rate / FPS + 1e-9:
            self.steps += 1
            self.move_objects()
        for jumper in self.all(CJumper):
            jumper.sprite = "jumper" if jumper.isStanding() else "jumper_air"
        if self.apex is None:
            self.apex = self.jumper.mApex
        if self.air_time is None and self.jumper.mAirTime is not None:
            self.air_time = self.jumper.mAirTime
            self.lands_level = self.jumper.getY() == self.jumper.mTakeOff
            if self.jumper.getY() > self.jumper.mTakeOff:
                self.burst(self.jumper.getXY(), "gold", sound="win")

    def obey(self, inputs: Inputs) -> None:
        jumper, jumps = self.jumper, inputs.action or inputs.click or inputs.steer.y > 0
        self.was_led |= bool(jumps or inputs.steer.x or self.held)
        if inputs.steer.x:
            stride = RUN_SPEED / min(self.step_rate, FPS)
            jumper.mGoal = jumper.getX() + round(inputs.steer.x) * stride
        elif inputs.click:
            jumper.mGoal = inputs.click.x
        if self.held == "jumper":
            jumper.mGoal = None
        if abs(jumper.getVelX()) > 1e-6:
            jumper.setHeading(0 if jumper.getVelX() > 0 else 180)
        if jumps and jumper.isStanding():
            self.apex = self.air_time = None
            self.lands_level = True
            for each in filter(CJumper.isStanding, self.all(CJumper)):
                each.jump(self.speed)

    def is_over(self) -> bool:
        return not self.was_led and all(each.mAirTime is not None for each in self.all(CJumper))

    def likely_apex(self) -> float:
        return self.speed**2 / (2 * self.her_gravity) if self.her_gravity > 1e-6 else self.speed * 3

    def view(self) -> View:
        xs, ys = zip(*(jumper.getXY() for jumper in self.all(CJumper)), strict=True)
        crate = self.crate_height if self.zoom == 1 else 0
        top = max(self.jumper.mTakeOff + self.likely_apex() * 1.2, crate, *ys)
        right = max(max(xs) + 110 * self.zoom, CRATE_LEFT + crate + 30 if crate else 0)
        return View(min(xs) - 110 * self.zoom, -30 * self.zoom, right, top + 70 * self.zoom)

    def caption(self) -> str:
        if self.her_gravity == 0:
            return tr("With no gravity, she never comes down.")
        if self.race or self.integrator in EULERS:
            return tr(
                "Velocity first uses each step's slowest speed, and position first its fastest."
            )
        if self.apex is not None and self.jumper.mTakeOff + self.apex < self.crate_height:
            return tr("Too low for the crate: she needs {speed} u/s.", speed=self.needed_speed)
        return tr("Jump with F, and steer onto the crate with A and D.")

    def draw(self, canvas: Canvas) -> None:
        canvas.ground()
        side, view = self.crate_height, self.view()
        canvas.sprite("crate", (CRATE_LEFT + side / 2, 0), side, stands=True)
        canvas.line((view.min_x, side), (CRATE_LEFT, side), "muted", 0.7, dashed=True)
        canvas.given((CRATE_LEFT + side / 2, side), canvas.quantity(side, "u"), "muted")
        for jumper in self.all(CJumper):
            x, half = jumper.getX(), 40 * self.zoom
            if self.race:
                canvas.text((x, 0), tr(INTEGRATORS[jumper.mIntegrator]), jumper.color, "below")
            if jumper.mApex is not None and canvas.shows_answers:
                y = jumper.mTakeOff + jumper.mApex
                canvas.line((x - half, y), (x + half, y), jumper.color, 2)
                canvas.text((x, y), canvas.quantity(jumper.mApex, "u"), jumper.color, "below")
