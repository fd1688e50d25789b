"""A ship to fly: thrust, turning, friction, edges, and a camera that follows."""

import math

from game import (
    About,
    Canvas,
    CGameObject,
    CNave,
    Constant,
    CVector,
    Inputs,
    Measure,
    Preset,
    Scene,
    View,
    _,
    shortest_turn,
    swept_circle_hit,
    tr,
)

ABOUT = About(
    _("Pilot"),
    _("thrust goes where the nose points"),
    idea=_(
        "The keys do not move the ship. They turn it, and accelerate it along its nose, so it "
        "drifts through its corners. Friction keeps a share of the velocity in every frame, which "
        "gives a top speed of its own. The camera closes a share of its gap to the ship."
    ),
    equations=(
        "θ = θ + ω",
        _("a = thrust · (cos θ, sin θ)"),
        _("v = (v + a) · friction"),
        _("top speed = thrust · friction / (1 − friction)"),
    ),
    exercises=(
        _("In space, how do you stop? Try it without the S key."),
        _("Dirt keeps 0.92 of the velocity. Work out the top speed, then fly straight to check."),
        _("Set the camera divisor to 1, then to 40. Which is better to fly with?"),
    ),
    mouse=_("click to fly there"),
    steer=_("thrust and turn"),
)

WORLD = CVector(1280, 720)
RING_RADIUS = 30
FRICTIONS = {"space": 1.0, "ice": 0.99, "dirt": 0.92}
SURFACES = {"space": _("space"), "ice": _("ice"), "dirt": _("dirt")}
EDGES = {
    "none": _("fly on"),
    "stop": _("stop"),
    "wrap": _("wrap"),
    "bounce": _("bounce"),
    "die": _("explode"),
}
ROCKS = [CVector(n * 467 % 1280, n * n * 131 % 720) for n in range(1, 90)]  # scenery to fly past


class CPilotedShip(CNave):
    thrust = Constant(0.2, _("Thrust"), "px/frame²", step=0.02, slider=(0, 1), limits=(0, 100))
    turn_speed = Constant(4, _("Turn speed"), "°/frame", step=0.5, slider=(0, 12), limits=(0, 180))
    mThrottle = mRudder = 0.0  # each from −1 to 1

    def update(self) -> None:
        self.setHeading(self.getHeading() + self.mRudder * self.turn_speed)
        accel = CVector.fromAngle(self.getHeading(), self.mThrottle * self.thrust)
        self.setAccelXY(accel.x, accel.y)
        CGameObject.update(self)

    def flyToward(self, goal: CVector) -> None:
        """The autopilot thrusts along the difference from the velocity that it wants."""
        wanted = ((goal - self.getXY()) / 15).limited(min(5, self.mMaxSpeed))
        turn = shortest_turn(self.getHeading(), (wanted - self.getVelXY() * 0.8).angle())
        self.mRudder = turn / max(abs(turn), self.turn_speed, 1e-9)
        self.mThrottle = 1 if abs(turn) < 30 else 0


class CCamera(CGameObject):
    sprite, label = "", _("Camera")
    divisor = Constant(12, _("Camera divisor"), step=1, slider=(1, 40), limits=(1, 1e3))

    def __init__(self, ship: CGameObject) -> None:
        CGameObject.__init__(self)
        self.mShip = ship
        self.setXY(*ship.getXY())

    def update(self) -> None:
        gap = self.mShip.getXY() - self.getXY()
        self.setVelXY(gap.x / self.divisor, gap.y / self.divisor)
        CGameObject.update(self)


class Pilot(Scene):
    about = ABOUT
    menu_place = ("straight", 5)
    picture_frame = 34
    shows = ("trails",)

    thrust = CPilotedShip.thrust.reuse()
    turn_speed = CPilotedShip.turn_speed.reuse()
    max_speed = Constant(
        6, _("Top speed (0 is none)"), "px/frame", step=0.5, slider=(0, 20), limits=(0, 1e4)
    )
    surface = Constant("ice", _("Friction"), choices=SURFACES)
    edge = Constant("bounce", _("At the edge"), choices=EDGES)
    camera_divisor = CCamera.divisor.reuse()

    presets = (
        Preset(_("Asteroids"), {"surface": "space", "edge": "wrap", "max_speed": 9}),
        Preset(_("Rally"), {"surface": "dirt", "edge": "stop", "thrust": 0.5, "turn_speed": 5}),
        Preset(_("Deadly walls"), {"surface": "space", "edge": "die", "max_speed": 0}),
        Preset(_("Lazy camera"), {"camera_divisor": 30}),
    )

    @Measure(_("Speed"), "px/frame")
    def speed(self) -> float:
        return self.ship.getVelXY().length()

    top_speed = Measure(
        _("Top speed"),
        "px/frame",
        formula="max_speed if is_capped else thrust * friction / (1 - friction)",
    )

    @Measure(_("Rings"))
    def rings(self) -> float:
        return self.rings_taken

    def setup(self) -> None:
        self.ship = self.add("ship", CPilotedShip(CNave.TYPE_PLATINUM))
        self.ship.setXY(*WORLD / 2)
        self.ship.setBounds(0, 0, *WORLD)
        self.camera = self.add("camera", CCamera(self.ship))
        self.ring, self.rings_taken = CVector(860, 290), 0
        self.waypoint: CVector | None = None
        self.was_flown = False

    def on_tweak(self) -> None:
        self.friction = FRICTIONS[self.surface]
        self.ship.setFriction(self.friction)
        self.ship.setMaxSpeed(self.max_speed or math.inf)
        self.ship.setBoundAction(getattr(CGameObject, self.edge.upper()))
        lost_at_the_cap = self.max_speed * (1 - self.friction)
        self.is_capped = self.max_speed > 0 and self.thrust * self.friction >= lost_at_the_cap
        self.top_speed = None

    def update(self, inputs: Inputs) -> None:
        self.obey(inputs)
        place, velocity = self.ship.getXY(), self.ship.getVelXY()
        self.move_objects()
        if self.ship.isDead():
            self.respawn()
        elif self.top_speed is None and self.has_settled(velocity):
            self.top_speed = self.speed
        reached = place + self.ship.getVelXY()  # not where it is now, since it may have wrapped
        if swept_circle_hit(place, reached, self.ring, RING_RADIUS) is not None:
            self.rings_taken += 1
            self.burst(self.ring, "gold", sound="gem")
            self.ring = CVector(self.random.uniform(160, 1120), self.random.uniform(120, 600))

    def obey(self, inputs: Inputs) -> None:
        """Keys come first, then a click. Until either, the autopilot goes for the rings."""
        self.waypoint = inputs.click or self.waypoint
        self.was_flown |= inputs.steer != (0, 0) or inputs.click is not None
        has_arrived = self.waypoint and math.dist(self.waypoint, self.ship.getXY()) < 20
        if inputs.steer != (0, 0) or has_arrived:
            self.waypoint = None
        if self.waypoint or not self.was_flown:
            self.ship.flyToward(self.waypoint or self.ring)
        else:  # rounded, so that turning takes nothing from the thrust
            self.ship.mRudder, self.ship.mThrottle = round(inputs.steer.x), -round(inputs.steer.y)

    def has_settled(self, before: CVector) -> bool:
        """At full thrust and clear of the walls, it has stopped gaining speed."""
        (x, y), velocity = self.ship.getXY(), self.ship.getVelXY()
        if not self.ship.mThrottle or x in (0, WORLD.x) or y in (0, WORLD.y):
            return False
        if self.is_capped:
            return math.isclose(velocity.length(), self.max_speed)
        return (velocity - before).length() < 1e-9 * velocity.length()

    def respawn(self) -> None:
        self.burst(self.ship.getXY(), "orange", sound="hit", shake=1)
        self.ship.mIsDead = False
        self.ship.stopMove()
        self.ship.setXY(*WORLD / 2)
        self.objects = {"ship": self.ship, "camera": self.camera}

    def view(self) -> View:
        x, y = self.camera.getXY()
        return View(x - 320, y - 180, x + 320, y + 180)

    def caption(self) -> str:
        if not self.was_flown:
            return tr("The autopilot is flying. Take over: W thrusts, and A and D turn.")
        return tr("Fly through the rings. Thrust changes the velocity, not the position.")

    def draw(self, canvas: Canvas) -> None:
        for n, rock in enumerate(ROCKS):
            canvas.dot(rock, "muted", 0.4 + n % 3 * 0.2)
        walls = [(0, 0), (WORLD.x, 0), WORLD, (0, WORLD.y), (0, 0)]
        is_open = self.edge in ("none", "wrap")
        canvas.path(walls, "red" if self.edge == "die" else "accent", 3, dashed=is_open)
        canvas.sprite("ring", self.ring, 2 * RING_RADIUS)
        if self.waypoint:
            canvas.sprite("spawn", self.waypoint, 30, stands=True)
        place, gap = self.ship.getXY(), self.ring - self.ship.getXY()
        if gap.length() > 190:  # the ring may be out of sight
            canvas.sprite("ring", place + gap.withLength(120), 16, opacity=0.7)
            canvas.arrow(place + gap.withLength(132), place + gap.withLength(156), "gold")
