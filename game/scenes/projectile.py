"""A cannon shot: steady across, accelerating down."""

import math

from game import (
    METRES,
    About,
    Bug,
    Canvas,
    Constant,
    CProjectile,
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
    _("Projectile"),
    _("steady across, accelerating down"),
    idea=_(
        "Split the launch velocity into two parts. Nothing changes the part that goes across; "
        "gravity takes from the part that goes up. Together they draw a parabola, until drag "
        "bends it."
    ),
    equations=(
        "vx = v·cos θ,  vy = v·sin θ",
        "T = (vy + √(vy² + 2·g·h)) / g",
        "R = vx·T",
        "H = h + vy² / (2·g)",
    ),
    exercises=(
        _("Hit the target with two different angles. What do they add up to?"),
        _("Which angle goes furthest? Is it the same from a height of 100 m?"),
        _("Add a little drag. Which is steeper, the way up or the way down?"),
    ),
    action=_("fire again"),
)

NO_DRAG = "drag == 0"
LEVEL = "height == 0 and vy > 0"  # then the board's shorter formulas apply
RISE = "(speed * sin(angle))**2 / (2 * gravity)"
AIR_TIME = "(vy + sqrt(vy**2 + 2 * gravity * height)) / gravity"


class CRadiansProjectile(CProjectile):
    def launch(self, speed: float, angle: float) -> None:
        velocity = CVector(math.cos(angle), math.sin(angle)) * speed
        self.setVelXY(velocity.x, velocity.y)


class Projectile(Scene):
    about = ABOUT
    menu_place = ("gravity", 3)
    units = METRES
    playback = 4
    picture_frame = 1100
    shows = ("trails", "arrows")

    speed = Constant(
        50, _("Launch speed"), "m/s", step=1, slider=(0, 100), limits=(0, 1e5), starting=True
    )
    angle = Constant(
        80, _("Launch angle"), "°", step=1, slider=(0, 90), limits=(-360, 360), starting=True
    )
    gravity = CProjectile.gravity.reuse()
    height = Constant(
        0, _("Launch height"), "m", step=5, slider=(0, 200), limits=(0, 1e6), starting=True
    )
    drag = CProjectile.drag.reuse()
    target_x = Constant(
        400, _("Target's distance"), "m", step=10, slider=(0, 700), limits=(-1e7, 1e7)
    )

    range = Measure(
        _("Range"),
        "m",
        formula=f"speed**2 * sin(2 * angle) / gravity if {LEVEL} else vx * {AIR_TIME}",
        holds=NO_DRAG,
    )
    apex = Measure(
        _("Apex"),
        "m",
        formula=f"{RISE} if {LEVEL} else height + {RISE} if vy > 0 else height",
        holds=NO_DRAG,
    )
    flight_time = Measure(
        _("Flight time"),
        "s",
        formula=f"2 * speed * sin(angle) / gravity if {LEVEL} else {AIR_TIME}",
        holds=NO_DRAG,
    )
    impact_speed = Measure(
        _("Impact speed"), "m/s", formula="sqrt(speed**2 + 2 * gravity * height)", holds=NO_DRAG
    )

    presets = (
        Preset(_("Earth"), {"gravity": 9.8, "target_x": 200}),
        Preset(_("Moon"), {"gravity": 1.62, "target_x": 1000}),
        Preset(_("Mars"), {"gravity": 3.71}),
        Preset(_("No gravity"), {"gravity": 0}),
        Preset(_("Thick air"), {"angle": 45, "drag": 0.004, "target_x": 250}),
    )
    bugs = (
        Bug(
            "degrees_as_radians",
            _("Degrees as radians"),
            CRadiansProjectile,
            _("math.cos and math.sin take radians: 80 rad is 12 turns and 264°, back and down."),
        ),
    )

    def setup(self) -> None:
        self.shot = self.add("projectile", CProjectile())
        self.shot.setXY(0, self.height)
        self.vx, self.vy = CVector.fromAngle(self.angle, self.speed)

    def on_tweak(self) -> None:
        for shot in self.all(CProjectile):
            if self.frame == 0:
                shot.launch(self.speed, self.angle)
            if shot is not self.shot and shot.getVelY() < 0 and shot.mAge == 0:
                shot.mGround = -math.inf  # let the twin show where it is really heading
        self.reach = self.likely_reach()

    def update(self, inputs: Inputs) -> None:
        if inputs.action:
            self.shot.reload(CVector(0, self.height))
            self.shot.launch(self.speed, self.angle)
            self.range = self.apex = self.flight_time = self.impact_speed = None
        self.move_objects()
        if self.apex is None and self.shot.mApex is not None:
            self.apex = self.shot.mApex
        if self.range is None and self.shot.mImpactSpeed is not None:
            self.range, self.flight_time = self.shot.getX(), self.shot.mAge
            self.impact_speed = self.shot.mImpactSpeed
            if self.is_hit():
                self.burst(self.shot.getXY(), "gold", sound="win")
        x, y = self.shot.getXY()
        if abs(x) > abs(self.reach.x) * 1.05 + 1 or y > self.reach.y * 1.05 + 1:
            wide = x * 1.5 if abs(x) > abs(self.reach.x) else self.reach.x
            self.reach = CVector(wide, max(self.reach.y, y * 1.5))

    def is_over(self) -> bool:
        return self.range is not None

    def miss(self) -> float:
        return abs(self.shot.getX() - self.target_x)

    def is_hit(self) -> bool:
        return self.is_over() and self.miss() <= abs(self.target_x) * 0.02

    def likely_reach(self) -> CVector:
        """Roughly how far and how high the shot will go, to fit the view to."""
        (x, y), (vx, vy) = self.shot.getState()
        if self.gravity < 1e-6:
            return CVector(x + vx * 10, y + max(0, vy) * 10)
        rise = max(0, vy) ** 2 / (2 * self.gravity)
        far = vx * (vy + math.sqrt(vy * vy + 2 * self.gravity * max(0, y))) / self.gravity
        if self.drag > 1e-9:
            rise = math.log1p(2 * self.drag * rise) / (2 * self.drag)
            far = math.copysign(math.log1p(2 * self.drag * abs(far)) / (1.6 * self.drag), far)
        return CVector(x + far, max(y + rise, self.shot.mApex or 0, self.height))

    def view(self) -> View:
        size = max(abs(self.reach.x), self.reach.y, 1)
        target = self.target_x if abs(self.target_x) < 3 * size else 0
        xs = (-size * 0.08, self.reach.x * 1.05, target * 1.05, size * 0.5)
        depth = size * (0.4 if self.active_bug() else 0.03)
        return View(min(xs), -depth, max(xs), max(self.reach.y, size * 0.3) * 1.05)

    def caption(self) -> str:
        if self.is_hit():
            return tr("A hit! Is there another angle that hits too?")
        if self.is_over():
            return tr("It landed {miss} m from the target.", miss=round(self.miss(), 1))
        if self.gravity == 0:
            return tr("With no gravity, nothing brings the shot down.")
        return tr("Change the speed or the angle to land on the target.")

    def draw(self, canvas: Canvas) -> None:
        view = self.view()
        size = max(view.max_x - view.min_x, (view.max_y - view.min_y) * 1.6) / 13
        canvas.ground()
        canvas.rect((-size / 3, 0), size * 2 / 3, self.height, "faint")  # the tower
        canvas.sprite("target", (self.target_x, 0), size * 0.8, stands=True)
        canvas.sprite("cannon_barrel", (0, self.height), size, self.angle)
        canvas.sprite("cannon_base", (0, self.height), size)
        if self.range is not None:
            canvas.text((self.range, 0), canvas.quantity(self.range, "m"), "orange", "above")
        if self.apex is not None:
            end = self.reach.x, self.apex
            canvas.line((0, self.apex), end, "muted", 0.7, dashed=True)
            canvas.text(end, canvas.quantity(self.apex, "m"), "muted", "right")
