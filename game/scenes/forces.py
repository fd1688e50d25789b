"""Force and mass: the same push on three blocks."""

import math

from game import (
    FPS,
    METRES,
    About,
    Canvas,
    Color,
    Constant,
    CSlidingBody,
    Inputs,
    Measure,
    Preset,
    Scene,
    View,
    _,
    tr,
)

ABOUT = About(
    _("Forces"),
    _("the same push, three masses"),
    idea=_(
        "A force gives an acceleration, and the more mass there is, the less it gives. Friction "
        "takes μ·g from that, whatever the mass. It only ever brakes: a block stops at exactly "
        "zero, and a push that is too weak never starts it."
    ),
    equations=("a = F / m", "a = F / m − μ·g,  g = 10", _("sliding distance = v² / (2·μ·g)")),
    exercises=(
        _("Which force gives the heavy block the acceleration that the light one has now?"),
        _("Raise the friction until the heavy block stays put. Work out the value first."),
        _(
            "Shove and slide: double the time of the push. How much further does the light block "
            "slide?"
        ),
    ),
    mouse=_("drag and throw a block"),
    action=_("push again"),
)

GRAVITY = 10
FINISH = 20  # m
FRAME = 1 / FPS


class CBlock(CSlidingBody):
    sprite, pose = "block", "stands"

    force = Constant(10, _("Force"), "N", step=1, slider=(0, 50), limits=(0, 1e5))
    push_time = Constant(
        0, _("Push time (0 is for ever)"), "s", step=0.1, slider=(0, 3), limits=(0, 1e3)
    )

    def __init__(self, label: str, color: Color, shelf: float) -> None:
        CSlidingBody.__init__(self)
        self.label, self.color, self.size = label, color, 1.0
        self.setY(shelf)
        self.setBounds(-math.inf, shelf, math.inf, shelf)
        self.setBoundAction(self.STOP)
        self.mFramesPushed = 0
        self.mMeasuredAccel: float | None = None
        self.mIsCoasting = False
        self.mRelease = self.getState()  # as the push ended

    def update(self) -> None:
        pushing = min(self.pushLeft(), FRAME)  # the push may end inside this frame
        self.mFramesPushed += 1
        for force, seconds in ((self.force, pushing), (0, FRAME - pushing)):
            if seconds > 1e-9:
                speed = self.getVelX()
                self.setForceXY(force, 0)
                self.setTimeStep(seconds)
                CSlidingBody.update(self)
                self.watch(speed, seconds)

    def pushLeft(self) -> float:
        return max(0, self.push_time - self.mFramesPushed / FPS) if self.push_time else math.inf

    def watch(self, speed_before: float, seconds: float) -> None:
        self.mIsCoasting = bool(self.force and not self.mForce.x)
        has_stopped = self.mIsCoasting and not self.getVelX()
        self.mMeasuredAccel = 0 if has_stopped else (self.getVelX() - speed_before) / seconds
        if self.mForce.x:
            self.mRelease = self.getState()


def mass(default: float, label: str) -> Constant[float]:
    return Constant(default, label, "kg", step=0.5, slider=(0.5, 10), limits=(0.01, 1e4))


def acceleration(block: str, label: str) -> Measure:
    free = f"force / {block}_mass"
    pushed = f"max(0, {free} - friction * {GRAVITY}) if friction else {free}"
    coasting = f"-friction * {GRAVITY} if friction and {block}.getVelX() else 0"
    return Measure(label, "m/s²", formula=f"({coasting}) if {block}.mIsCoasting else {pushed}")


class Forces(Scene):
    about = ABOUT
    menu_place = ("gravity", 1)
    units = METRES
    picture_frame = 100
    shows = ("arrows",)

    force = CBlock.force.reuse()
    friction = Constant(0, _("Friction μ"), step=0.05, slider=(0, 1), limits=(0, 100))
    push_time = CBlock.push_time.reuse()
    light_mass = mass(1, _("Light mass"))
    medium_mass = mass(2, _("Medium mass"))
    heavy_mass = mass(5, _("Heavy mass"))

    presets = (
        Preset(_("Shove and slide"), {"force": 20, "friction": 0.3, "push_time": 0.5}),
        Preset(_("Too heavy to move"), {"friction": 0.25}),
        Preset(_("Coasting on ice"), {"force": 20, "push_time": 0.5}),
    )

    @acceleration("light", _("Light block's acceleration"))
    def light_accel(self) -> float | None:
        return self.light.mMeasuredAccel

    @acceleration("medium", _("Medium block's acceleration"))
    def medium_accel(self) -> float | None:
        return self.medium.mMeasuredAccel

    @acceleration("heavy", _("Heavy block's acceleration"))
    def heavy_accel(self) -> float | None:
        return self.heavy.mMeasuredAccel

    slide_distance = Measure(
        _("Light block's slide"), "m", formula=f"release_speed**2 / (2 * friction * {GRAVITY})"
    )

    @property
    def release_speed(self) -> float:
        return self.light.mRelease[1].x

    def setup(self) -> None:
        self.light = self.add("light", CBlock(_("Light block"), "green", 7))
        self.medium = self.add("medium", CBlock(_("Medium block"), "gold", 3.75))
        self.heavy = self.add("heavy", CBlock(_("Heavy block"), "pink", 0))

    def on_tweak(self) -> None:
        masses = self.light_mass, self.medium_mass, self.heavy_mass
        for block, kilograms in zip(self.all(CBlock), masses, strict=True):
            block.setMass(kilograms)
            block.setBraking(self.friction * GRAVITY)
            block.size = min(max(1.3 * math.cbrt(kilograms), 0.7), 2.5)

    def update(self, inputs: Inputs) -> None:
        if inputs.action:
            for block in self.all(CBlock):
                block.mFramesPushed = 0
                if not self.push_time:  # that push never ended, so start from the line
                    block.setX(0)
                    block.stopMove()
        was_sliding = self.light.getVelX() != 0
        self.move_objects()
        if was_sliding and self.light.getVelX() == 0 and not self.light.mForce.x:
            self.slide_distance = abs(self.light.getX() - self.light.mRelease[0].x)

    def is_over(self) -> bool:
        done = (block.getVelX() == 0 or abs(block.getX()) > FINISH for block in self.all(CBlock))
        return self.frame > 0 and all(done)

    def view(self) -> View:
        return View(-4, -0.8, FINISH + 1, 10)

    def caption(self) -> str:
        if self.friction:
            return tr(
                "Friction holds back up to μ·m·g: {newtons} N for the heavy block.",
                newtons=self.friction * self.heavy_mass * GRAVITY,
            )
        if self.light.mIsCoasting:
            return tr("The push is over. With no force there is no acceleration: the speeds stay.")
        return tr("The same force pushes all three. Twice the mass gets half the acceleration.")

    def draw(self, canvas: Canvas) -> None:
        canvas.ground()
        canvas.line((FINISH, 0), (FINISH, 8.6), "text", dashed=True)
        canvas.sprite("flag", (FINISH, 8.5), 1.4, stands=True)
        for block in self.all(CBlock):
            x, y, half = block.getX(), block.mMinY, block.size / 2
            if y:
                canvas.rect((-99, y - 0.25), 198, 0.25, "ground")
            canvas.given((x, y + block.size), canvas.quantity(block.mMass, "kg"), block.color)
            if self.force and block.pushLeft() > 1e-9:
                tail = x - half - min(0.8 + self.force / 8, 4)
                push = canvas.quantity(self.force, "N")
                canvas.arrow((tail, y + half), (x - half, y + half), "text")
                canvas.given((tail, y + half), push, "text", "left")
