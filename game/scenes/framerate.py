"""Frame rate: the same easing on a slow, an ordinary and a fast computer."""

from game import (
    FPS,
    About,
    Canvas,
    CBody,
    CGameObject,
    CMaster,
    Color,
    Constant,
    CVector,
    Inputs,
    Measure,
    Preset,
    Scene,
    _,
    eased_share,
    tr,
)

ABOUT = About(
    _("Frame rate"),
    _("the same code on three computers"),
    idea=_(
        "A dragon that closes a quarter of the gap in every step is quicker on a computer that "
        "takes more steps. To be the same everywhere, the share must depend on how long the step "
        "lasts. It takes a power, not a product: what is left of the gap is multiplied."
    ),
    equations=(
        _("by frame: share = 1 / divisor"),
        _("by time: share = 1 − (1 − 1 / divisor)^(60·dt)"),
    ),
    exercises=(
        _("After 0.2 s, how many steps has each dragon taken? Work out the three gaps."),
        _("Two steps close a quarter each. Why is that not a half?"),
        _("Switch to easing by time. Which dragon does not change, and why?"),
    ),
    mouse=_("click to send the master"),
    steer=_("walk"),
)


class CSteppingDragon(CBody):
    sprite, size = "dragon", 60.0
    label = _("Dragon")

    time_based = Constant(False, _("Ease by time"))
    divisor = Constant(4, _("Laziness (divisor)"), step=0.5, slider=(1, 40), limits=(1, 1e6))

    def __init__(self, master: CGameObject, rate: int, color: Color) -> None:
        CBody.__init__(self)
        self.mMaster, self.mRate, self.color = master, rate, color
        self.setTimeStep(1 / rate)
        self.mSteps = 0
        self.mFootprints: list[CVector] = []

    def update(self) -> None:
        gap = self.mMaster.getXY() - self.getXY()
        share = 1 / self.divisor
        if self.time_based:
            share = eased_share(share, self.mTimeStep)
        velocity = gap * share / self.mTimeStep
        self.setVelXY(velocity.x, velocity.y)
        CBody.update(self)


def gap(rate: int, label: str) -> Measure:
    left = "400 * (1 - 1 / divisor)"
    formula = f"{left}**(60 * steps_{rate} / {rate}) if time_based else {left}**steps_{rate}"
    return Measure(label, "px", formula=formula, holds="not was_led")


class Framerate(Scene):
    about = ABOUT
    menu_place = ("following", 2)
    focus = "dragon30"
    playback = 0.25
    picture_frame = 4

    time_based = CSteppingDragon.time_based.reuse()
    divisor = CSteppingDragon.divisor.reuse()
    master_speed = CMaster.speed.reuse(15)
    walk = CMaster.walk.reuse("click")

    presets = (
        Preset(_("Lazy dragons"), {"divisor": 20}),
        Preset(_("Lazy dragons, by time"), {"divisor": 20, "time_based": True}),
    )

    @gap(30, _("Gap at 30 a second"))
    def gap_30(self) -> float:
        return self.gap_of(self.objects["dragon30"])

    @gap(60, _("Gap at 60 a second"))
    def gap_60(self) -> float:
        return self.gap_of(self.objects["dragon60"])

    @gap(120, _("Gap at 120 a second"))
    def gap_120(self) -> float:
        return self.gap_of(self.objects["dragon120"])

    def setup(self) -> None:
        self.master = self.add("master", CMaster())
        self.master.setXY(520, 180)
        lanes: list[tuple[int, Color, float]] = [
            (30, "gold", 20),
            (60, "green", 0),
            (120, "pink", -20),
        ]
        for rate, color, heading in lanes:
            dragon = self.add(f"dragon{rate}", CSteppingDragon(self.master, rate, color))
            dragon.setXY(*self.master.getXY() - CVector.fromAngle(heading, 400))
            dragon.setHeading(heading)
        self.steps_30 = self.steps_60 = self.steps_120 = 0
        self.was_led = False

    def update(self, inputs: Inputs) -> None:
        self.master.obey(inputs)
        if self.held != "master":
            self.master.update()
        self.was_led |= self.master.getVelXY() != (0, 0)
        for dragon in self.all(CSteppingDragon):
            while dragon.mSteps < self.frame * dragon.mRate // FPS:
                dragon.mSteps += 1
                self.step(dragon)
            setattr(self, f"steps_{dragon.mRate}", dragon.mSteps)

    def step(self, dragon: CSteppingDragon) -> None:
        if dragon is not self.objects.get(self.held or ""):
            dragon.mFootprints = [*dragon.mFootprints[-39:], dragon.getXY()]
            dragon.update()
            if self.gap_of(dragon) > 1e-6:
                dragon.faceVelocity()

    def gap_of(self, dragon: CGameObject) -> float:
        return (self.master.getXY() - dragon.getXY()).length()

    def is_over(self) -> bool:
        return not self.was_led and all(self.gap_of(each) < 2 for each in self.all(CSteppingDragon))

    def caption(self) -> str:
        if self.time_based:
            return tr("A longer step closes a larger share, so all three arrive together.")
        return tr("Each dot is one step. More steps in a second make a faster dragon.")

    def draw(self, canvas: Canvas) -> None:
        for dragon in self.all(CSteppingDragon):
            tail = dragon.mFootprints[0] if dragon.mFootprints else dragon.getXY()
            canvas.path([*dragon.mFootprints, dragon.getXY()], dragon.color, 0.8)
            for footprint in dragon.mFootprints:
                canvas.dot(footprint, dragon.color, 1.2)
            name = tr("{rate} a second", rate=dragon.mRate)
            canvas.text(tail - (32, 0), name, dragon.color, "left")
