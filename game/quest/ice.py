"""Level 7. Thrust and friction: beat gravity by a little, and let the ice stop you."""

from typing import NamedTuple

from game import About, Canvas, CGameObject, CNave, Color, Constant, CVector, Inputs, _, tr
from game.quest.level import CCompanion, Level
from game.quest.scenery import draw_sky

ICE = 315
REST = ICE - 17  # the ship's centre when it stands on the ice
FRICTION = 0.98  # the share of its velocity that a sliding ship keeps in each frame
CRASH, GENTLE = 1.8, 0.9  # px/frame, downward
PAD, EXACT = 55, 12  # px from the flag
FLAME = 55  # px: how far down the flame reaches
MELTS = 3  # times gravity: a stronger flame melts the ice
COUNTDOWN = 240  # frames that the dragon holds the ship, unless told to let go


class Descent(NamedTuple):
    gravity: float
    start: CVector
    flag: float


DESCENTS = (
    Descent(0.02, CVector(150, 60), 380),
    Descent(0.04, CVector(560, 50), 200),
    Descent(0.07, CVector(70, 40), 520),
)


class CLander(CNave):
    mThrottle = CVector()  # each part from −1 to 1

    def update(self) -> None:
        CGameObject.update(self)
        self.setHeading(-90 + 15 * self.mThrottle.x)  # it stays upright, and only leans


class Ice(Level):
    about = About(
        _("Thin Ice"),
        _("Land softly by the flag. The arrow shows where your slide will end."),
        equations=(_("slide = speed · friction / (1 − friction)"),),
        mouse=_("point above the ship to thrust"),
        steer=_("thrust"),
    )
    key, icon, lesson, ghost_sprite = "ice", "flag", "pilot", "ship_platinum"
    goals = (
        _("Land three times"),
        _("Touch down gently every time"),
        _("Stop right at every flag"),
    )

    thrust = Constant(
        0.05, _("Thrust"), "px/frame²", step=0.01, slider=(0.03, 0.18), limits=(0.03, 0.18)
    )
    side_thrust = Constant(
        0.03, _("Side thrust"), "px/frame²", step=0.01, slider=(0.01, 0.08), limits=(0.01, 0.08)
    )

    def begin(self) -> None:
        self.ship = self.add("ship", CLander())
        self.ship.setBounds(10, 10, 630, 360)
        self.ship.setBoundAction(CGameObject.STOP)
        self.dragon = self.add("dragon", CCompanion(self.ship))
        self.dragon.setXY(*DESCENTS[0].start - (40, 0))
        self.landings = self.exact_stops = 0
        self.was_gentle = True
        self.get_ready()

    @property
    def descent(self) -> Descent:
        return DESCENTS[min(self.landings, len(DESCENTS) - 1)]

    @property
    def is_too_hot(self) -> bool:
        return self.thrust > MELTS * self.descent.gravity + 1e-9

    def get_ready(self) -> None:
        self.ship.setXY(*self.descent.start)
        self.ship.stopMove()
        self.ship.setFriction(1)
        self.ship.setHeading(-90)
        self.ship.mThrottle = CVector()
        self.held_for, self.is_sliding = COUNTDOWN, False

    def play(self, inputs: Inputs) -> None:
        self.dragon.update()
        if self.held_for:
            # Keys that are still down from the last descent must not start this one.
            is_ready = self.held_for < COUNTDOWN - 45
            lets_go = is_ready and (inputs.click or inputs.steer != (0, 0))
            self.held_for = 0 if lets_go else self.held_for - 1
        elif self.is_sliding:
            self.slide()
        else:
            self.fly(self.throttle(inputs))

    def throttle(self, inputs: Inputs) -> CVector:
        """Sideways from −1 to 1, and upward 0 or 1."""
        if inputs.pointer is not None and inputs.steer == (0, 0):
            gap = inputs.pointer - self.ship.getXY()
            return CVector(max(-1, min(gap.x / 40, 1)), gap.y < 0)
        return CVector((inputs.steer.x > 0) - (inputs.steer.x < 0), inputs.steer.y < 0)

    def fly(self, throttle: CVector) -> None:
        ship = self.ship
        ship.mThrottle = throttle
        ship.setAccelX(throttle.x * self.side_thrust)
        ship.setAccelY(self.descent.gravity - throttle.y * self.thrust)
        ship.update()
        if throttle.y and self.is_too_hot and ship.getY() > REST - FLAME:
            self.fail(tr("The ice melted!"))
        elif ship.getY() >= REST and ship.getVelY() > CRASH:
            self.fail(tr("Too fast!"))
        elif ship.getY() >= REST:
            self.touch_down()

    def touch_down(self) -> None:
        ship, is_gentle = self.ship, self.ship.getVelY() <= GENTLE
        self.was_gentle &= is_gentle
        if is_gentle:
            self.burst(ship.getXY(), "accent", tr("Gentle!"), sound="gem")
        else:
            self.burst(ship.getXY(), "orange", tr("Bump!"), sound="miss", shake=0.5)
        self.is_sliding, ship.mThrottle = True, CVector()
        ship.setY(REST)
        ship.setVelY(0)
        ship.setAccelXY(0, 0)
        ship.setFriction(FRICTION)

    def slide(self) -> None:
        self.ship.update()
        if abs(self.ship.getVelX()) > 0.03:
            return
        off = abs(self.ship.getX() - self.descent.flag)
        if off > PAD:
            self.fail(tr("Missed!"))
            return
        self.landings, self.exact_stops = self.landings + 1, self.exact_stops + (off <= EXACT)
        self.burst(self.ship.getXY(), "gold", tr("Perfect!") if off <= EXACT else "", sound="bonus")
        if self.landings == len(DESCENTS):
            self.win()
        else:
            self.get_ready()

    def fail(self, text: str) -> None:
        self.was_gentle &= self.is_sliding
        self.lose_heart(self.ship.getXY(), text)
        if not self.is_over():
            self.get_ready()

    def stopping_place(self) -> float:
        """Where the ship would come to rest if it touched down now."""
        return self.ship.getX() + self.ship.getVelX() * FRICTION / (1 - FRICTION)

    def hero(self) -> CGameObject:
        return self.ship

    def feats(self) -> tuple[bool, bool]:
        return self.was_gentle, self.exact_stops == len(DESCENTS)

    def status(self) -> str:
        return tr("Landings: {done} of {all}", done=self.landings, all=len(DESCENTS))

    def caption(self) -> str:
        gravity = self.descent.gravity
        return tr(
            "Gravity is {gravity}. The thrust must beat it, but above {most} it melts the ice.",
            gravity=gravity,
            most=MELTS * gravity,
        )

    def draw(self, canvas: Canvas) -> None:
        self.draw_lake(canvas)
        here, fall = self.ship.getXY(), self.ship.getVelY()
        if self.ship.mThrottle.y:
            heading = self.ship.getHeading() + 180
            canvas.sprite("fireball", here + (0, 27 + self.frame % 3), 28, heading)
        if self.is_too_hot:
            canvas.text(here + (0, 30), tr("Too much thrust!"), "wrong", "below")
        elif self.thrust <= self.descent.gravity:
            canvas.text(here + (0, 30), tr("Too little thrust!"), "wrong", "below")
        if self.held_for:
            canvas.text(here + (24, 0), str(self.held_for // 60 + 1), "gold", "right", large=True)
        elif not self.is_sliding and fall > 0:
            color: Color = "right" if fall <= GENTLE else "gold" if fall <= CRASH else "wrong"
            canvas.text(here + (22, 0), canvas.quantity(round(fall, 1), "px/frame"), color, "right")
        stop = self.stopping_place()
        canvas.arrow((stop, ICE + 34), (stop, ICE + 14), "violet")

    def draw_lake(self, canvas: Canvas) -> None:
        draw_sky(canvas, lowest=220)
        for x in range(-60, 800, 150):
            top = ICE - 70 - x * x % 47
            canvas.polygon([(x - 110, ICE), (x, top), (x + 110, ICE)], "faint")
            snow = (ICE - top) * 0.2
            canvas.polygon([(x - 22, top + snow), (x, top), (x + 22, top + snow)], "muted")
        flag = self.descent.flag
        strips: tuple[tuple[float, Color], ...] = (2000, "blue"), (PAD, "green"), (EXACT, "gold")
        for reach, color in strips:
            left, right = flag - reach, flag + reach
            canvas.polygon([(left, ICE), (right, ICE), (right, ICE + 12), (left, ICE + 12)], color)
        canvas.sprite("flag", (flag, ICE), 44, stands=True)
        canvas.sprite("master", (flag + PAD + 24, ICE), 38, stands=True)
