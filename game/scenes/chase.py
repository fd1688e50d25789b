"""Chasing: a dash at a fixed speed, and a pet that only thinks now and then."""

from game import (
    FPS,
    GAME_UNITS,
    About,
    Bug,
    Canvas,
    CBody,
    Constant,
    CSlidingBody,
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
    _("Chase"),
    _("a dash at a fixed speed, and a pet that eases"),
    idea=_(
        "Both start from the gap to a target. A dash keeps only its direction, and multiplies "
        "that by a speed; a boost does the same to the velocity. The pet keeps the length too, so "
        "it slows as it nears. It thinks only now and then, so too much gain overshoots."
    ),
    equations=(
        _("dash = gap / |gap| · speed"),
        _("boost = v / |v| · speed"),
        _("pet's velocity = gain · gap"),
        _("next gap = gap · (1 − gain · interval)"),
    ),
    exercises=(
        _("The target is at (152, 198). Work out the velocity of the dash."),
        _("Which gain brings the pet home in a single thought?"),
        _("Try a gain of 9, 10 and 11. Then mend 11 by changing the interval."),
    ),
    mouse=_("lead the owner, click to dash"),
    steer=_("walk"),
    action=_("dash, or boost"),
)

WALK_SPEED = 300


class CDasher(CSlidingBody):
    sprite, size, pose, color, label = "hero", 70.0, "upright", "blue", _("Dasher")

    def dashAlong(self, gap: CVector, speed: float) -> None:
        velocity = gap.normalized() * speed
        self.setVelXY(velocity.x, velocity.y)
        self.faceVelocity()
        self.mLaunch = self.getState()


class CUnnormalizedDasher(CDasher):
    def dashAlong(self, gap: CVector, speed: float) -> None:
        velocity = gap * speed
        self.setVelXY(velocity.x, velocity.y)
        self.faceVelocity()
        self.mLaunch = self.getState()


class COwner(CBody):
    sprite, size, pose, color, label = "master", 64.0, "upright", "violet", _("Owner")
    mGoal: CVector | None = None

    def update(self) -> None:
        gap = self.mGoal - self.getXY() if self.mGoal else CVector()
        velocity = (gap * FPS).limited(WALK_SPEED) if gap.length() > 1e-9 else CVector()
        self.setVelXY(velocity.x, velocity.y)
        self.faceVelocity()
        CBody.update(self)


class CThinkingPet(CBody):
    sprite, size, color, label = "pet", 64.0, "orange", _("Pet")

    gain = Constant(2, _("Pet's gain"), "1/s", step=0.5, slider=(0, 12), limits=(0, 1e3))
    think_interval = Constant(
        0.2, _("Pet thinks every"), "s", step=0.05, slider=(0.05, 1), limits=(0.01, 60)
    )

    def __init__(self, owner: CBody) -> None:
        CBody.__init__(self)
        self.mOwner = owner
        self.mFramesSinceThought = 0
        self.mThoughts: list[CVector] = []  # where it had the last few

    def update(self) -> None:
        if self.mFramesSinceThought / FPS >= self.think_interval - 1e-9:
            self.think()
        self.mFramesSinceThought += 1
        CBody.update(self)

    def think(self) -> None:
        gap = self.mOwner.getXY() - self.getXY()
        self.setVelXY(gap.x * self.gain, gap.y * self.gain)
        self.faceVelocity()
        self.mFramesSinceThought, self.mOwnerSeenAt = 0, self.mOwner.getXY()
        self.mThoughts = [*self.mThoughts[-11:], self.getXY()]


def coordinate(default: float, label: str) -> Constant[float]:
    return Constant(default, label, "u", step=2, slider=(-400, 400), starting=True)


class Chase(Scene):
    about = ABOUT
    menu_place = ("following", 3)
    units = GAME_UNITS
    focus = "pet"
    picture_frame = 18
    shows = ("trails",)

    gain = CThinkingPet.gain.reuse()
    think_interval = CThinkingPet.think_interval.reuse()
    dash_speed = Constant(
        500, _("Dash speed"), "u/s", step=20, slider=(0, 1000), limits=(0, 1e5), starting=True
    )
    friction = Constant(
        500, _("Ground friction"), "u/s²", step=50, slider=(0, 2000), limits=(0, 1e6)
    )
    flying = Constant(False, _("Flying"))
    target_x, target_y = coordinate(152, _("Target's x")), coordinate(198, _("Target's y"))

    presets = (
        Preset(_("Home in one thought"), {"gain": 5}),
        Preset(_("Swings for ever"), {"gain": 10}),
        Preset(_("Unstable"), {"gain": 11}),
        Preset(_("Flying dash"), {"flying": True}),
    )
    bugs = (
        Bug(
            "not_normalized",
            _("Not normalized"),
            CUnnormalizedDasher,
            _("The gap is a direction and a distance, so the speed is multiplied by the distance."),
            preset={"dash_speed": 100, "friction": 20},
        ),
    )

    @Measure(
        _("Pet's gap"),
        "u",
        formula="seen_gap * abs(1 - gain * since_thought)",
        holds="owner_is_still",
    )
    def gap(self) -> float:
        return (self.owner.getXY() - self.pet.getXY()).length()

    @Measure(_("Dash's vx"), "u/s", formula="way_x / way_length * dash_speed")
    def dash_vx(self) -> float:
        return self.dasher.mLaunch[1].x

    @Measure(_("Dash's vy"), "u/s", formula="way_y / way_length * dash_speed")
    def dash_vy(self) -> float:
        return self.dasher.mLaunch[1].y

    dash_distance = Measure(
        _("Length of the dash"), "u", formula="dash_speed**2 / (2 * friction)", holds="not flying"
    )

    def setup(self) -> None:
        self.dasher = self.add("dasher", CDasher())
        self.owner = self.add("owner", COwner())
        self.owner.setXY(0, -130)
        self.pet = self.add("pet", CThinkingPet(self.owner))
        self.pet.setXY(-400, -130)
        self.target = CVector(self.target_x, self.target_y)
        self.was_led = False

    def on_tweak(self) -> None:
        for dasher in self.all(CDasher):
            dasher.setBraking(0 if self.flying else self.friction)
        if self.frame == 0:
            self.dash(self.target - self.dasher.getXY())
            self.pet.think()
        self.watch_pet()

    def update(self, inputs: Inputs) -> None:
        self.obey(inputs)
        was_dashing = self.dasher.getVelXY() != (0, 0)
        self.move_objects()
        self.watch_pet()
        if was_dashing and self.dasher.getVelXY() == (0, 0):
            self.dash_distance = (self.dasher.getXY() - self.dasher.mLaunch[0]).length()

    def obey(self, inputs: Inputs) -> None:
        if self.held == "owner":
            self.owner.mGoal = None
        elif inputs.steer != (0, 0):
            self.owner.mGoal = self.owner.getXY() + inputs.steer * WALK_SPEED / FPS
        elif inputs.pointer:
            self.owner.mGoal = inputs.pointer
        self.was_led |= self.owner.mGoal is not None or inputs.action
        if inputs.click:
            self.dash(inputs.click - self.dasher.getXY())
        elif inputs.action and self.dasher.getVelXY() != (0, 0):
            self.dash(self.dasher.getVelXY())  # a boost
        elif inputs.action:
            self.dash(self.target - self.dasher.getXY())

    def dash(self, way: CVector) -> None:
        self.way_x, self.way_y, self.way_length = way.x, way.y, way.length()
        for dasher in self.all(CDasher):
            dasher.setXY(*self.dasher.getXY())  # a twin comes back, to start level
            dasher.dashAlong(way, self.dash_speed)

    def watch_pet(self) -> None:
        """The numbers that the formula of the gap needs."""
        self.seen_gap = (self.pet.mOwnerSeenAt - self.pet.mThoughts[-1]).length()
        self.since_thought = self.pet.mFramesSinceThought / FPS
        self.owner_is_still = self.owner.getXY() == self.pet.mOwnerSeenAt

    def is_over(self) -> bool:
        has_stopped = self.dasher.getVelXY() == (0, 0) or self.dasher.getXY().length() > 1000
        return self.seen_gap > 1e4 or (self.seen_gap < 2 and has_stopped and not self.was_led)

    def view(self) -> View:
        x, y = self.target
        return View(min(-450, x), min(-200, y), max(450, x), max(270, y))

    def caption(self) -> str:
        share = self.gain * self.think_interval
        if share > 2 + 1e-9:
            return tr("The pet overshoots by more than the whole gap, so the gap grows.")
        if share > 1 + 1e-9:
            return tr("The pet runs past its owner before it thinks again, so it swings.")
        return tr(
            "Each dot is a thought: the pet closes {percent}% of the gap by the next.",
            percent=round(100 * share, 1),
        )

    def draw(self, canvas: Canvas) -> None:
        canvas.sprite("target", self.target, 56)
        canvas.handle("target_x", "target_y", color="blue")
        for thought in self.pet.mThoughts:
            canvas.dot(thought, "orange", 1.3)
        start, velocity = self.dasher.mLaunch
        canvas.line(start, start + (self.way_x, self.way_y), "blue", dashed=True)
        speed = canvas.quantity(velocity.length(), "u/s")
        canvas.text(start - (40, 0), speed, "blue", "left", large=True)
        for twin in self.all(CUnnormalizedDasher):  # it is gone in a frame, so mark its way out
            start, velocity = twin.mLaunch
            flown = twin.getXY() - start
            canvas.line(start, start + flown.limited(5000), "wrong", 4)
            if flown.length() > 400:
                on_its_way = start + flown.withLength(150)
                canvas.text(on_its_way + (20, 0), tr("Buggy twin"), "wrong", "right")
            speed = canvas.quantity(velocity.length(), "u/s")
            canvas.text(start + (40, 0), speed, "wrong", "right", large=True)
