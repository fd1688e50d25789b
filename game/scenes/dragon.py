"""Easing: a dragon closes a share of the gap to its master in every frame."""

from itertools import pairwise

from game import (
    About,
    Bug,
    Canvas,
    CDragon,
    CMaster,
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
    _("Dragon pet"),
    _("it closes a share of the gap in every frame"),
    idea=_(
        "The dragon's velocity is the gap to its master, divided by a constant. A big gap makes a "
        "big step and a small gap a small one, so it rushes in and settles softly. It turns by "
        "the same rule, always the short way round."
    ),
    equations=(_("velocity = gap / divisor"), _("gap after n frames = gap · (1 − 1 / divisor)^n")),
    exercises=(
        _("The gap starts at 400. Work out the next three, then step through them with L."),
        _("Which divisor halves the gap in every frame? What does a divisor of 1 do?"),
        _("Type in a divisor of 0.6, then 0.5, then 0.49. Explain what you see."),
    ),
    mouse=_("lead the master"),
    steer=_("walk"),
)

EASED = "first_gap * abs(1 - 1 / divisor)**frames_still"  # it needs a master who stands still


class CLongWayDragon(CDragon):
    def turnToward(self, angle: float) -> float:
        return angle - self.getHeading()


class CTremblingMaster(CMaster):
    def strideFor(self, gap: CVector) -> CVector:
        return gap.withLength(self.speed)


class Dragon(Scene):
    about = ABOUT
    menu_place = ("following", 1)
    focus = "dragon"
    picture_frame = 3

    divisor = CDragon.divisor.reuse()
    turn_divisor = CDragon.turn_divisor.reuse()
    master_speed = CMaster.speed.reuse()
    walk = CMaster.walk.reuse()
    pace = Constant(False, _("Master paces by himself"), starting=True)

    presets = (
        Preset(_("Lazy dragon"), {"divisor": 30, "turn_divisor": 12}),
        Preset(_("Springy"), {"divisor": 0.55}),
        Preset(_("Unstable"), {"divisor": 0.49}),
    )
    bugs = (
        Bug(
            "long_way_round",
            _("Long way round"),
            CLongWayDragon,
            _("From 179° to −179° is a turn of 2°, but plain subtraction says −358°."),
            preset={"divisor": 50, "turn_divisor": 28, "pace": True, "master_speed": 4},
        ),
        Bug(
            "overshoot",
            _("Overshoot"),
            CTremblingMaster,
            _("A full step jumps over a target that is nearer than one step, again and again."),
            preset={"divisor": 30, "pace": True, "master_speed": 19},
        ),
    )

    @Measure(_("Gap"), "px", formula=f"{EASED} if frames_still or frame == 0 else None")
    def gap(self) -> float:
        return (self.master.getXY() - self.dragon.getXY()).length()

    @Measure(_("Dragon's speed"), "px/frame")
    def dragon_speed(self) -> float:
        return self.dragon.getVelXY().length()

    def setup(self) -> None:
        self.master = self.add("master", CMaster())  # added first, so he moves first
        self.master.setXY(520, 180)
        self.dragon = self.add("dragon", CDragon(self.master))
        self.dragon.setXY(120, 180)
        self.footprints = [self.dragon.getXY()]
        self.was_led = False

    def on_tweak(self) -> None:
        """The formula counts from the last time that anything but the dragon changed."""
        self.first_gap, self.frames_still = self.gap, 0

    def update(self, inputs: Inputs) -> None:
        if self.pace:
            inputs = Inputs(self.pacing_target(), self.pacing_target(), inputs.steer)
        for master in self.all(CMaster):
            master.obey(inputs)
        self.move_objects()
        self.frames_still += 1
        if self.master.getVelXY() != (0, 0) or self.held:
            self.was_led = True
            self.on_tweak()
        self.footprints = [*self.footprints[-59:], self.dragon.getXY()]

    def pacing_target(self) -> CVector:
        """Corners that take him across the dragon's left, where 179° meets −179°."""
        corners = (CVector(140, 70), CVector(140, 290), CVector(500, 290), CVector(500, 70))
        return corners[self.frame // 100 % 4]

    def is_over(self) -> bool:
        gap = self.gap or 0
        return gap > 1e6 or (gap < 0.01 and not self.was_led)

    def view(self) -> View:
        first_step = 400 / max(self.divisor, 0.5)  # below 1, it ends past the master
        return View(60, 50, max(580, 180 + first_step), 310)

    def caption(self) -> str:
        if self.divisor < 0.5:
            return tr(
                "Below 0.5, each step overshoots by more than the whole gap, so the gap grows."
            )
        if self.divisor < 1:
            return tr("Below 1, each step overshoots, so the dragon swings from side to side.")
        return tr(
            "Each dot is one frame: the dragon closes {percent}% of the gap that is left.",
            percent=round(100 / self.divisor, 1),
        )

    def draw(self, canvas: Canvas) -> None:
        canvas.line(self.dragon.getXY(), self.master.getXY(), "muted", 0.7, dashed=True)
        for footprint in self.footprints:
            canvas.dot(footprint, "green")
        if self.divisor < 1 and not self.was_led:  # the steps overlap, so each gets its own row
            for row, (start, end) in enumerate(pairwise(self.footprints[:5])):
                down = CVector(0, 50 + 24 * row)
                canvas.arrow(start + down, end + down, "green")
