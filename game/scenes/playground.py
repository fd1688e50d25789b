"""The sandbox: every mover in one world."""

from collections import defaultdict

from game import (
    WORLD_HEIGHT,
    WORLD_WIDTH,
    About,
    Canvas,
    CCannonball,
    CCar,
    CCruiser,
    CGameObject,
    CMaster,
    CNave,
    CPet,
    CRoamingFlyer,
    CVector,
    Inputs,
    Kind,
    Measure,
    Placement,
    Preset,
    Scene,
    _,
    lob_velocity,
    swept_circle_hit,
    tr,
)

ABOUT = About(
    _("Playground"),
    _("five kinds of motion, one update()"),
    idea=_(
        "Everything here is a CGameObject. Each mover only decides its own velocity or "
        "acceleration, and the same update() moves them all. Click one to see its constants; "
        "right-click to add another like it, or to remove it."
    ),
    equations=(_("velocity = velocity + acceleration"), _("position = position + velocity")),
    exercises=(
        _("Choose the dragon and change its divisor. Which value collects gems fastest?"),
        _("Switch on the arrows. Which movers accelerate even at a steady speed?"),
        _("Add ten dragons, and lead them in a figure of eight."),
    ),
    mouse=_("lead, drag, throw"),
    steer=_("fly"),
    action=_("fire"),
)

SHIPS = {"platinum": CNave.TYPE_PLATINUM, "gold": CNave.TYPE_GOLD, "red": CNave.TYPE_RED}
REACH = 22  # px: how near counts as a hit
SHOT_FRAMES = 26  # how long a shot takes to get to the master
RETURN_FRAMES = 70


class CTownCar(CCar):
    radius = CCar.radius.reuse(58)
    angular_speed = CCar.angular_speed.reuse(0.04)


class CShot(CGameObject):
    sprite, size, color, label = "fireball", 34.0, "orange", _("Shot")

    def update(self) -> None:
        CGameObject.update(self)
        self.faceVelocity()


class Playground(Scene):
    about = ABOUT
    menu_place = ("play", 1)
    shows = ("trails",)
    kinds = {
        "platinum": Kind(_("Platinum ship"), "ship_platinum"),
        "gold": Kind(_("Gold ship"), "ship_gold"),
        "red": Kind(_("Red ship"), "ship_red"),
        "car": Kind(_("Car"), "car"),
        "projectile": Kind(_("Cannon"), "cannonball"),
        "flyer": Kind(_("Flyer"), "flyer"),
        "master": Kind(_("Master"), "master"),
        "dragon": Kind(_("Dragon"), "dragon"),
    }
    presets = (
        Preset(_("Lazy dragon"), {"dragon.divisor": 40}),
        Preset(_("Moon"), {"projectile.gravity": 0.02, "projectile.speed": 3.5}),
        Preset(
            _("Rush hour"),
            {
                "platinum.speed": 9,
                "gold.speed": 7,
                "red.speed": 5,
                "car.angular_speed": 0.15,
                "flyer.step": 0.02,
            },
        ),
    )

    @Measure(_("Score"))
    def score(self) -> float:
        return self.gems_taken * 10 + self.ships_burst * 25

    def setup(self) -> None:
        self.gems_taken = self.ships_burst = 0
        self.was_led = False
        self.gems = [CVector(330, 250), CVector(420, 190), CVector(170, 215)]
        places = {"platinum": (60, 28), "gold": (250, 160), "red": (420, 250), "car": (592, 232)}
        places |= {
            "projectile": (46, 338),
            "flyer": (320, 125),
            "master": (250, 260),
            "dragon": (150, 290),
        }
        for kind, (x, y) in places.items():
            self.add(kind, self.spawn(Placement(kind, kind, x, y))).setXY(x, y)
        for name, heading in (("gold", -15), ("red", 195)):
            self.objects[name].setHeading(heading)
            self.objects[name].setVelXY(*CVector.fromAngle(heading, 2))

    def spawn(self, placement: Placement) -> CGameObject:
        match placement.kind:
            case "car":
                return CTownCar()
            case "projectile":
                return CCannonball(CVector(placement.x, placement.y))
            case "flyer":
                return CRoamingFlyer()
            case "master":
                return CMaster()
            case "dragon":
                return CPet(CGameObject())
        return CCruiser(SHIPS[placement.kind])

    def can_remove(self, name: str) -> bool:
        return not isinstance(self.objects.get(name), CShot)

    def on_tweak(self) -> None:
        """Dragons queue up behind the master who was added before them."""
        leader: CGameObject | None = next(iter(self.all(CMaster)), None)
        for mover in self.objects.values():
            if isinstance(mover, CPet):
                mover.mMaster = leader or mover
            if isinstance(mover, CMaster | CPet):
                leader = mover

    def update(self, inputs: Inputs) -> None:
        self.steer(inputs)
        if inputs.action:
            self.fire(inputs.pointer)
        self.move_objects()
        self.collect_gems()
        self.burst_ships()

    def steer(self, inputs: Inputs) -> None:
        """The keys walk the master if he or a dragon is chosen, and otherwise fly a ship."""
        chosen, ships = self.objects.get(inputs.chosen or ""), self.all(CCruiser)
        walking = isinstance(chosen, CMaster | CPet)
        flown = (
            None if walking else chosen if isinstance(chosen, CCruiser) else next(iter(ships), None)
        )
        for ship in ships:
            ship.mSteer = inputs.steer if ship is flown else CVector()
        if not walking:
            inputs = Inputs(inputs.pointer, inputs.click)
        self.was_led |= inputs.pointer is not None or inputs.steer != (0, 0)
        for master in self.all(CMaster):
            master.obey(inputs)
            if not self.was_led:  # nobody is at the mouse yet, so he strolls round the gems
                stroll = self.gems[0] + CVector.fromAngle(self.frame * 2.5, 45) - master.getXY()
                master.mTarget = master.getXY() + stroll.limited(2)

    def fire(self, pointer: CVector | None) -> None:
        """Lob a shot through the pointer, or else through the master."""
        target = pointer or next(
            (master.getXY() for master in self.all(CMaster)), CVector(320, 100)
        )
        cannon = next((ball.mCannon for ball in self.all(CCannonball)), CVector(46, 338))
        shot = self.add(f"shot{self.frame}", CShot())
        shot.setXY(*cannon)
        shot.setAccelY(0.2)
        shot.setVelXY(*lob_velocity(cannon, target, shot.getAccelXY(), SHOT_FRAMES))
        shot.setBounds(-40, -400, 680, 400)
        shot.setBoundAction(CGameObject.DIE)
        self.burst(cannon, "orange", sound="fire")

    def collect_gems(self) -> None:
        for dragon in self.all(CPet):
            for gem in self.gems:
                if abs(gem.x - dragon.mX) < REACH and abs(gem.y - dragon.mY) < REACH:
                    self.gems_taken += 1
                    self.burst(gem, "accent", "+10", sound="gem")
                    fresh = CVector(self.random.uniform(90, 600), self.random.uniform(50, 320))
                    self.gems = [other for other in self.gems if other is not gem] + [fresh]

    def burst_ships(self) -> None:
        # Shots are sorted into cells, so that a ship only looks at those that pass near it.
        cells: dict[tuple[float, float], list[CGameObject]] = defaultdict(list)
        for shot in [*self.all(CCannonball), *self.all(CShot)]:
            for cell in cells_near(shot):
                cells[cell].append(shot)
        for ship in self.all(CCruiser):
            if ship.mFramesAway:
                ship.mFramesAway -= 1
                ship.sprite = "" if ship.mFramesAway else f"ship_{ship.color}"
            elif any(hits(shot, ship) for shot in cells.get((ship.mX // 40, ship.mY // 40), ())):
                self.ships_burst += 1
                self.burst(ship.getXY(), "orange", "+25", sound="hit", shake=0.5)
                ship.mFramesAway, ship.sprite = RETURN_FRAMES, ""

    def caption(self) -> str:
        return tr("Lead the dragon to the gems, and shoot the ships. Click anything to tune it.")

    def draw(self, canvas: Canvas) -> None:
        for n in range(1, 28):  # stars, scattered by strides that never repeat
            canvas.sprite(
                "star", (n * 364.7 % WORLD_WIDTH, n * 271.8 % WORLD_HEIGHT), 4 + n % 3, opacity=0.4
            )
        canvas.text((320, 0), tr("Score {points}", points=self.score), "gold", "centre", large=True)
        for n, gem in enumerate(self.gems):
            canvas.sprite("gem", gem + CVector.fromAngle(self.frame * 4 + n * 120, 2), 22)


def cells_near(shot: CGameObject) -> list[tuple[float, float]]:
    """The 40 px cells of the world that the shot's last step came near."""
    (x1, y1), (x0, y0) = shot.getXY(), shot.getXY() - shot.getVelXY()
    columns = range(
        int(max(0, min(x0, x1) - REACH) // 40), int(min(WORLD_WIDTH, max(x0, x1) + REACH) // 40) + 1
    )
    rows = range(
        int(max(0, min(y0, y1) - REACH) // 40),
        int(min(WORLD_HEIGHT, max(y0, y1) + REACH) // 40) + 1,
    )
    return [(column, row) for column in columns for row in rows]


def hits(shot: CGameObject, ship: CGameObject) -> bool:
    return (
        swept_circle_hit(shot.getXY() - shot.getVelXY(), shot.getXY(), ship.getXY(), REACH)
        is not None
    )
