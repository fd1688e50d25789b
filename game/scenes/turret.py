"""Aiming: a turret fires at where a ship will be, not at where it is."""

from game import (
    WORLD_HEIGHT,
    WORLD_WIDTH,
    About,
    Bug,
    Canvas,
    CGameObject,
    CNave,
    Color,
    Constant,
    CVector,
    Inputs,
    Measure,
    Preset,
    Scene,
    _,
    intercept,
    shortest_turn,
    swept_circle_hit,
    tr,
)

ABOUT = About(
    _("Turret"),
    _("aim at where it will be"),
    idea=_(
        "A shot takes time to arrive, and the ship does not wait. To lead it, find the first "
        "moment at which the ship's future position is just as far away as the shot can fly, and "
        "aim there. A hit is tested along the whole step, since a fast shot jumps far."
    ),
    equations=(
        "θ = atan2(dy, dx)",
        _("future = gap + v·t + ½·a·t·(t + 1)"),
        _("|future| = shot speed · t"),
    ),
    exercises=(
        _("Switch lead off. How fast must the shots be before they hit anyway?"),
        _("Slow the shots down. When can the ship no longer be caught?"),
        _("Aim by hand, with lead off, and try to hit five times in a row."),
    ),
    mouse=_("aim, and click to fire"),
    action=_("fire"),
)

SHIP_RADIUS = 16
LOCK_ON = 60  # px: a pointer this near the ship leaves the aiming to the turret


class CShot(CGameObject):
    sprite, size, color, label = "bullet", 26.0, "orange", _("Shot")

    def __init__(self, turret: "CTurret") -> None:
        CGameObject.__init__(self)
        self.mTurret = turret
        self.setXY(*turret.getXY())
        self.setVelXY(*CVector.fromAngle(turret.getHeading(), turret.shot_speed))
        self.faceVelocity()
        self.mMark = turret.getXY() + turret.mAim
        self.mPath = [self.getXY()]  # where it has been in each frame


class CTurret(CGameObject):
    sprite, size, color, label = "turret_barrel", 64.0, "blue", _("Turret")

    shot_speed = Constant(9, _("Shot speed"), "px/frame", step=1, slider=(2, 40), limits=(1, 1e4))
    turn_speed = Constant(6, _("Turn speed"), "°/frame", step=0.5, slider=(0, 20), limits=(0, 180))

    mAim = CVector(0, -1)  # from the turret to the point that it aims at
    mWait = mHits = mMisses = 0
    mLastShot: CShot | None = None  # the last to have finished

    def update(self) -> None:
        turn = shortest_turn(self.getHeading(), self.mAim.angle())
        turn = max(-self.turn_speed, min(turn, self.turn_speed))
        self.setHeading(self.getHeading() + turn)
        self.setVelXY(0, 0)
        CGameObject.update(self)

    def isAimed(self) -> bool:
        return abs(shortest_turn(self.getHeading(), self.mAim.angle())) < 1e-6

    def findHit(self, start: CVector, end: CVector) -> float | None:
        """How far along a shot's step, as seen from the ship, it hits."""
        return swept_circle_hit(start, end, CVector(), SHIP_RADIUS)


class CTunnellingTurret(CTurret):
    def findHit(self, start: CVector, end: CVector) -> float | None:
        return 1.0 if end.length() <= SHIP_RADIUS else None


class Turret(Scene):
    about = ABOUT
    menu_place = ("curves", 3)
    picture_frame = 62

    lead = Constant(True, _("Lead the ship"))
    shot_speed = CTurret.shot_speed.reuse()
    ship_speed = Constant(
        1.5,
        _("Ship's first speed"),
        "px/frame",
        step=0.5,
        slider=(0, 8),
        limits=(0, 1e3),
        starting=True,
    )
    ship_accel = Constant(
        0.02, _("Ship's acceleration"), "px/frame²", step=0.01, slider=(0, 0.2), limits=(0, 100)
    )
    turn_speed = CTurret.turn_speed.reuse()
    reload = Constant(24, _("Reload time"), "frames", whole=True, slider=(5, 90), limits=(5, 600))

    presets = (
        Preset(_("No lead"), {"lead": False}),
        Preset(_("Slow shots"), {"shot_speed": 5, "ship_accel": 0.01}),
        Preset(_("Laser"), {"lead": False, "shot_speed": 100}),
    )
    bugs = (
        Bug(
            "tunnelling",
            _("Tunnelling"),
            CTunnellingTurret,
            _("A fast shot is before the ship in one frame and past it in the next, never inside."),
            preset={"shot_speed": 190, "ship_accel": 0},
        ),
    )

    @Measure(_("Accuracy"), "%")
    def accuracy(self) -> float | None:
        finished = self.turret.mHits + self.turret.mMisses
        return 100 * self.turret.mHits / finished if finished else None

    @Measure(_("Hits"))
    def hits(self) -> float:
        return self.turret.mHits

    shot_time = Measure(_("Time to hit"), "frames", formula="hit_distance / shot_speed")

    @Measure(_("Aim ahead by"), "°")
    def lead_angle(self) -> float:
        direct = self.ship.getXY() - self.turret.getXY()
        return abs(shortest_turn(direct.angle(), self.turret.getHeading()))

    def setup(self) -> None:
        self.turret = self.add("turret", CTurret())
        self.turret.setXY(320, 310)
        self.turret.setHeading(-90)
        self.hit_distance: float | None = None
        self.ships_sent = self.shots_fired = 0
        self.send_ship()

    def send_ship(self) -> None:
        """The three ships take turns, from the left and from the right."""
        self.way = -1 if self.ships_sent % 2 else 1
        self.ship = self.add("ship", CNave(self.ships_sent % 3))
        self.ship.setXY(320 - 320 * self.way, (80, 60, 95)[self.ships_sent % 3])
        self.ship.setVelX(self.way * self.ship_speed)
        self.ship.setAccelX(self.way * self.ship_accel)
        self.ship.faceVelocity()
        self.ships_sent += 1

    def on_tweak(self) -> None:
        self.ship.setAccelX(self.way * self.ship_accel)
        for twin in self.all(CTunnellingTurret) if self.frame == 0 else ():
            twin.setX(420)  # to one side, so that both lines of fire can be seen

    def update(self, inputs: Inputs) -> None:
        for turret in self.all(CTurret):
            self.work(turret, inputs)
        before = self.ship.getXY()
        for mover in [*self.all(CShot), *([] if self.held == "ship" else [self.ship])]:
            mover.update()
        for name, shot in list(self.objects.items()):
            if isinstance(shot, CShot) and self.is_spent(shot, before):
                shot.mTurret.mLastShot = shot
                del self.objects[name]
        if not is_in_sight(self.ship.getXY(), margin=30):
            self.send_ship()

    def work(self, turret: CTurret, inputs: Inputs) -> None:
        """Aim, turn and fire."""
        ship, pointer = self.ship, inputs.pointer
        gap = ship.getXY() - turret.getXY()
        meeting = intercept(gap, ship.getVelXY(), ship.getAccelXY(), turret.shot_speed)
        if pointer is not None and (pointer - ship.getXY()).length() > LOCK_ON:
            aim, has_a_chance = pointer - turret.getXY(), False
        else:
            aim = meeting if self.lead and meeting else gap
            has_a_chance = meeting is not None and is_in_sight(turret.getXY() + meeting)
        if aim != (0, 0):
            turret.mAim = aim
        turret.update()
        turret.mWait -= 1
        is_ready = has_a_chance and turret.mWait <= 0 and turret.isAimed()
        if inputs.action or inputs.click or is_ready:
            turret.mWait = self.reload
            self.shots_fired += 1
            self.add(f"shot{self.shots_fired}", CShot(turret))

    def is_spent(self, shot: CShot, ship_before: CVector) -> bool:
        """Follow a shot through the step that it has just taken, and keep the score."""
        turret, start, end = shot.mTurret, shot.mPath[-1], shot.getXY()
        share = turret.findHit(start - ship_before, end - self.ship.getXY())
        shot.mPath.append(end if share is None else start.lerp(end, share))
        if share is not None:
            turret.mHits += 1
            if turret is self.turret:
                self.hit_distance = (shot.mPath[-1] - shot.mPath[0]).length()
                self.shot_time = len(shot.mPath) - 2 + share
                self.burst(shot.mPath[-1], "orange", sound="hit")
            return True
        if is_in_sight(end, margin=30) and len(shot.mPath) < 700:
            return False
        turret.mMisses += 1
        return True

    def caption(self) -> str:
        if self.lead:
            return tr("The turret aims at where the ship will be when the shot gets there.")
        return tr("The turret aims at where the ship is now, so slow shots pass behind it.")

    def draw(self, canvas: Canvas) -> None:
        for turret in self.all(CTurret):
            color: Color = "right" if turret is self.turret else "wrong"
            place = turret.getXY()
            if self.active_bug() and (shot := turret.mLastShot):
                canvas.sprite(self.ship.sprite, shot.mMark, 44, self.ship.getHeading(), opacity=0.4)
                canvas.path(shot.mPath, color, 2)
                for point in shot.mPath:  # each dot is a frame
                    canvas.dot(point, color, 1.8)
            elif canvas.shows_answers and self.frame:
                canvas.line(place, place + turret.mAim, "muted", dashed=True)
                canvas.circle(place + turret.mAim, 9, "accent", 2)
            canvas.sprite("turret_base", place, turret.size)
            finished = turret.mHits + turret.mMisses
            score = tr("Hits: {hits} of {shots}", hits=turret.mHits, shots=finished)
            if turret is self.turret:
                canvas.text(place - (36, 0), score, color, "left", large=True)
            else:
                canvas.text(place + (36, 0), score, color, "right", large=True)


def is_in_sight(point: CVector, margin: float = 0) -> bool:
    x, y = point
    return -margin <= x <= WORLD_WIDTH + margin and -margin <= y <= WORLD_HEIGHT + margin
