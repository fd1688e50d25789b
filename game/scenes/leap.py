"""An aimed leap: work out the velocity that arrives at a window, at the top of its arc."""

import math

from game import (
    GAME_UNITS_3D,
    About,
    Canvas,
    CBody3D,
    CBox,
    Color,
    Constant,
    CVector3,
    Inputs,
    Measure,
    Preset,
    Scene,
    View,
    _,
    leap_velocity,
    tr,
)

ABOUT = About(
    _("Leap"),
    _("a jump that is aimed at a window"),
    idea=_(
        "Start with the height: it fixes the upward speed, and that fixes the time to the top. "
        "Then share the way along x and y over that time. A target that is level or lower cannot "
        "be the top of an arc, so that leap rises above both ends and comes down to it."
    ),
    equations=("vz = √(2·g·Δz)", "t = vz / g", "vx = Δx / t", "vy = Δy / t"),
    exercises=(
        _("Work out vz, then the time, then vx and vy. Check each against the measures."),
        _("Move the window twice as far away, at the same height. Which numbers change?"),
        _("Lower the window until it is just above the start. Why does the leap get so fast?"),
    ),
    action=_("leap again"),
)

LEVEL = 1e-6  # heights that differ by less than this are the same
AXIS_COLORS: tuple[Color, ...] = ("red", "green", "blue")


class CLeaper(CBody3D):
    sprite, size, pose, color, label = "hero", 100.0, "stands", "blue", _("Leaper")

    def launch(self, start: CVector3, target: CVector3, gravity: float) -> None:
        self.setXYZ(*start)
        self.setVelXYZ(*leap_velocity(start, target, gravity))
        self.setAccelZ(-gravity)
        self.faceVelocity()
        # It arrives at the top of its arc, or else when it has come down to the target's height.
        self.mSill = math.inf if target.z - start.z > LEVEL else target.z
        self.mAge, self.mHasArrived = 0.0, False

    def update(self) -> None:
        if not self.mHasArrived:
            before = self.getState3D()
            CBody3D.update(self)
            self.watch(before)

    def isDown(self, position: CVector3, velocity: CVector3) -> bool:
        return velocity.z <= 0 and position.z <= self.mSill

    def watch(self, before: tuple[CVector3, CVector3]) -> None:
        """The arrival falls between two frames: find it inside the step."""
        if self.isDown(*self.getState3D()):
            t = self.timeWhen3D(before, self.isDown)
            self.setXYZ(*self.stateAfter3D(before, t)[0])
            self.stopMove()
            self.mAge, self.mHasArrived = self.mAge + t, True
        else:
            self.mAge += self.mTimeStep


def coordinate(default: float, label: str, low: float, high: float) -> Constant[float]:
    return Constant(
        default, label, "u", step=20, slider=(low, high), limits=(-1e5, 1e5), starting=True
    )


class Leap(Scene):
    about = ABOUT
    menu_place = ("3d", 2)
    units = GAME_UNITS_3D
    playback = 0.25
    picture_frame = 30
    shows = ("trails",)

    target_z = coordinate(169.32, _("Window's z"), -400, 800)
    target_x = coordinate(-1171.39, _("Window's x"), -2000, 1000)
    target_y = coordinate(2587.98, _("Window's y"), 1500, 3500)
    gravity = Constant(
        800, _("Gravity"), "u/s²", step=50, slider=(100, 2000), limits=(1, 1e5), starting=True
    )
    start_z = coordinate(-91.96, _("Start's z"), -400, 800)
    start_x = coordinate(-240, _("Start's x"), -2000, 1000)
    start_y = coordinate(2287.96, _("Start's y"), 1500, 3500)

    presets = (
        Preset(_("Level"), {"target_z": -91.96}),
        Preset(_("Down from the roof"), {"start_z": 400, "target_z": 0}),
        Preset(
            _("Round numbers"),
            {
                "start_x": 0,
                "start_y": 0,
                "start_z": 0,
                "target_x": 600,
                "target_y": 300,
                "target_z": 400,
            },
        ),
        Preset(_("Moon"), {"gravity": 132}),
    )

    @Measure(_("Launch vz"), "u/s", formula="sqrt(2 * gravity * rise)")
    def launch_vz(self) -> float:
        return self.launch.z

    flight_time = Measure(
        _("Flight time"),
        "s",
        formula="launch_vz / gravity + sqrt(2 * drop / gravity) if drop else launch_vz / gravity",
    )

    @Measure(_("Launch vx"), "u/s", formula="(target_x - start_x) / planned_time")
    def launch_vx(self) -> float:
        return self.launch.x

    @Measure(_("Launch vy"), "u/s", formula="(target_y - start_y) / planned_time")
    def launch_vy(self) -> float:
        return self.launch.y

    miss = Measure(_("Miss"), "u")

    def setup(self) -> None:
        self.start = CVector3(self.start_x, self.start_y, self.start_z)
        self.target = CVector3(self.target_x, self.target_y, self.target_z)
        self.leaper = self.add("leaper", CLeaper())
        self.leaper.launch(self.start, self.target, self.gravity)
        self.launch = self.leaper.getVelXYZ()
        # For the formulas: the way up to the top of the arc, and from there down to the window.
        self.rise = self.launch.z**2 / (2 * self.gravity)
        drop = self.rise - (self.target_z - self.start_z)
        self.drop = drop if drop > LEVEL else 0
        self.planned_time = self.launch.z / self.gravity + math.sqrt(2 * self.drop / self.gravity)
        self.leaper.size = max((self.target - self.start).length(), 100) / 8

    def update(self, inputs: Inputs) -> None:
        if inputs.action:
            self.leaper.launch(self.start, self.target, self.gravity)
            self.flight_time = self.miss = None
        self.move_objects()
        if self.flight_time is None and self.leaper.mHasArrived:
            self.flight_time = self.leaper.mAge
            self.miss = (self.leaper.getXYZ() - self.target).length()

    def is_over(self) -> bool:
        return self.leaper.mHasArrived

    def view(self) -> View:
        (low, high), margin = CBox.between(self.start, self.target), self.leaper.size
        top = self.start_z + self.rise + 1.5 * margin
        return View(
            low.x - margin, low.y - margin, high.x + margin, high.y + margin, min(0, low.z), top
        )

    def caption(self) -> str:
        if self.drop:
            return tr("The window is no higher than the start, so the arc peaks above both.")
        return tr("The height fixes the time, and the time fixes the speed along x and y.")

    def draw(self, canvas: Canvas) -> None:
        start, target, size = self.start, self.target, self.leaper.size
        for x, y, z in (start, target):  # a tower under each
            tower = CBox(
                CVector3(x - size / 2, y - size / 2, self.view().min_z),
                CVector3(x + size / 2, y + size / 2, z),
            )
            for a, b in tower.edges():
                canvas.line(a, b, "muted")
        along_x, along_y = (
            CVector3(target.x, start.y, start.z),
            CVector3(target.x, target.y, start.z),
        )
        for a, b, axis in ((start, along_x, 0), (along_x, along_y, 1), (along_y, target, 2)):
            color = AXIS_COLORS[axis]
            canvas.line(a, b, color, 1.5, dashed=True)
            words = f"Δ{'xyz'[axis]} = {canvas.quantity(b[axis] - a[axis], 'u')}"
            canvas.text((a + b) * 0.5, words, color, "right" if axis == 2 else "below")
        canvas.sprite("window", target, size * 1.5, stands=True)
