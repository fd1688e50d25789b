"""Level 8. The Glitch King breaks the physics in four ways, and is beaten in spite of each.

It is a scene and not a world, since a world's rules have no bugs to switch on.
"""

import math

from game import About, Canvas, CDragon, CGameObject, Constant, CVector, Inputs, View, _, tr
from game.quest.glitches import (
    GLITCHES,
    OVERSHOOT,
    REUSED_X,
    TUNNELLING,
    CCursedFireball,
    CCursedMaster,
    CGuard,
    Glitch,
)
from game.sim.contest import LOST, WON, Contest

BODY, STING, BITE = 36, 13, 24  # px: the king's radius; the reach of a spark, and of the dragon
HEARTS, HITS_A_GLITCH, FEW_MISSES = 5, 8, 5
SHAKEN = 0.9  # px/frame: a dragon whose velocity changes by more in a frame cannot fire
RELOAD, CHEWING, MERCY = 36, 70, 90  # frames
BREATHER, GUARD_SHIFT = 240, 360  # frames: to read a new bug in; before fresh guards come
LONGEST = 180  # seconds


class CKing(CGameObject):
    sprite, size, pose, color, label = "boss", 92.0, "upright", "red", _("Glitch King")
    mAge = 0

    def update(self) -> None:
        self.mAge += 1
        swing = CVector(150 * math.sin(self.mAge / 210), 70 * math.sin(self.mAge / 130))
        self.setVelXY(*swing + (380, 185) - self.getXY())
        CGameObject.update(self)


class CSpark(CGameObject):
    sprite, size, color, label = "ball_heavy", 13.0, "violet", _("Shot")


class Boss(Contest):
    about = About(
        _("Glitch King"),
        _("He breaks the physics. Click to fire; he answers every miss."),
        idea=_("Each bug has its symptom. Know it, and you can play round it."),
        mouse=_("lead the master"),
        steer=_("walk"),
        action=_("fire"),
    )
    can_drag = tunes_objects = has_axes = False
    backdrop_name = "space"

    divisor = Constant(4, _("Laziness (divisor)"), step=2, slider=(2, 60), limits=(2, 60))

    def setup(self) -> None:
        self.master = self.add("master", CCursedMaster())
        self.master.setXY(130, 240)
        self.master.setBounds(10, 10, 630, 350)
        self.master.setBoundAction(CGameObject.STOP)
        self.dragon = self.add("dragon", CDragon(self.master))
        self.dragon.size = 52.0
        self.dragon.setXY(70, 280)
        self.king = self.add("king", CKing())
        self.king.setXY(380, 185)
        self.lives, self.hits, self.misses, self.shaking = HEARTS, 0, 0, 0.0
        self.cursed_at = self.loaded_at = self.hungry_at = self.safe_until = self.made = 0

    def on_tweak(self) -> None:
        self.dragon.divisor = self.divisor

    @property
    def phase(self) -> int:
        return self.hits // HITS_A_GLITCH

    @property
    def glitch(self) -> Glitch:
        return GLITCHES[min(self.phase, len(GLITCHES) - 1)]

    @property
    def is_shaken(self) -> bool:
        return self.glitch == OVERSHOOT and self.shaking > SHAKEN

    def aim(self) -> CVector:
        """The velocity of a fireball that is fired now. The dragon does mean to hit him."""
        return CCursedFireball.velocityFor(self.king.getXY() - self.dragon.getXY(), self.glitch)

    def update(self, inputs: Inputs) -> None:
        if self.outcome:
            return
        self.master.mOvershoots = self.glitch == OVERSHOOT
        self.master.obey(inputs)
        if inputs.action or inputs.action_held:
            self.fire()
        self.attack()
        before = self.dragon.getVelXY()
        self.move_objects()
        self.shaking += ((self.dragon.getVelXY() - before).length() - self.shaking) / 10
        self.guard_master()
        self.land_fireballs()
        if self.phase == len(GLITCHES):
            self.stars = True, self.lives == HEARTS, self.misses <= FEW_MISSES
            self.outcome, self.ended_at = WON, self.frame
            del self.objects["king"]
        elif not self.lives or self.time >= LONGEST:
            self.outcome, self.ended_at = LOST, self.frame

    def fire(self) -> None:
        if self.frame < self.loaded_at:
            return
        self.loaded_at = self.frame + RELOAD
        if self.is_shaken:
            self.burst(self.dragon.getXY(), "muted", tr("Too shaky!"), sound="miss")
        else:
            self.throw(CCursedFireball(), self.dragon, self.aim()).faceVelocity()
            self.make_sound("fire")

    def throw(self, shot: CGameObject, thrower: CGameObject, velocity: CVector) -> CGameObject:
        self.made += 1
        shot.setXY(*thrower.getXY())
        shot.setVelXY(*velocity)
        if isinstance(shot, CSpark):
            shot.setBounds(-10, -10, 650, 370)
            shot.setBoundAction(CGameObject.DIE)
        return self.add(f"shot{self.made}", shot)

    def attack(self) -> None:
        age = self.frame - self.cursed_at
        if self.glitch == REUSED_X and age % GUARD_SHIFT == 1:
            for n in range(8):
                self.objects.pop(f"guard{n}", None)
                self.add(f"guard{n}", CGuard(self.king, n * 45))
        if age >= BREATHER and age % 120 == 0:
            self.throw_sparks(range(-30, 31, 30), 1.7 + 0.2 * self.phase)

    def throw_sparks(self, angles: range, speed: float) -> None:
        aim = (self.master.getXY() - self.king.getXY()).angle()
        for angle in angles:
            self.throw(CSpark(), self.king, CVector.fromAngle(aim + angle, speed))

    def land_fireballs(self) -> None:
        for fireball in self.all(CCursedFireball):
            x, y = at = fireball.getXY()
            if fireball.mIsDead:
                continue
            if fireball.hits(self.king, BODY, self.glitch == TUNNELLING) and not self.is_shielded:
                fireball.die()
                self.strike()
            elif (self.is_shielded and fireball.hits(self.king, 2 * BODY)) or not (
                -40 < x < 680 and -40 < y < 400
            ):
                fireball.die()
                self.misses += 1
                self.burst(at, "violet", sound="miss")
                self.throw_sparks(range(0, 360, 45), 2.2)

    @property
    def is_shielded(self) -> bool:
        return any(guard.mOffset.length() < 1.6 * BODY for guard in self.all(CGuard))

    def strike(self) -> None:
        self.hits += 1
        self.burst(self.king.getXY(), "orange", sound="hit", shake=0.4)
        if self.hits % HITS_A_GLITCH == 0:
            self.cursed_at, self.loaded_at = self.frame, self.frame + 2 * RELOAD
            for mover in (*self.all(CSpark), *self.all(CGuard), *self.all(CCursedFireball)):
                mover.die()
            self.burst(self.king.getXY(), "green", tr("Fixed!"), sound="bonus", shake=1)

    def guard_master(self) -> None:
        is_hurt = _is_within(self.master, self.king, BODY)
        for spark in self.all(CSpark):
            if self.frame >= self.hungry_at and _is_within(self.dragon, spark, BITE):
                spark.die()
                self.hungry_at = self.frame + CHEWING
                self.burst(spark.getXY(), "green", sound="gem")
            elif _is_within(self.master, spark, STING):
                spark.die()
                is_hurt = True
        if is_hurt and self.frame >= self.safe_until:
            self.lives, self.safe_until = self.lives - 1, self.frame + MERCY
            self.burst(self.master.getXY(), "red", sound="hurt", shake=1)

    def view(self) -> View:
        return View(0, 0, 640, 360)

    def is_over(self) -> bool:
        return self.outcome is not None

    def status(self) -> str:
        return tr("Bugs fixed: {done} of {all}", done=self.phase, all=len(GLITCHES))

    def caption(self) -> str:
        return tr(self.glitch.symptom)

    def draw(self, canvas: Canvas) -> None:
        if self.outcome == WON:
            return
        king, dragon = self.king.getXY(), self.dragon.getXY()
        health = 1 - self.hits / (HITS_A_GLITCH * len(GLITCHES))
        canvas.line(king + (-40, -52), king + (40, -52), "faint", 4)
        canvas.line(king + (-40, -52), king + (80 * health - 40, -52), "red", 4)
        canvas.text(king - (0, 58), self.glitch.line, "wrong")
        if self.is_shielded:
            canvas.circle(king, 2 * BODY, "violet", 2.5)
        if self.glitch == TUNNELLING:
            dots = [dragon + self.aim() * step for step in range(1, 5)]
            canvas.path([dragon, dots[-1]], "muted", 0.6, dashed=True)
            for dot in dots:
                canvas.dot(dot, "gold", 2)
                if math.dist(dot, king) < BODY:  # he hides it
                    canvas.circle(king, 1.5 * BODY, "gold", 2.5)
        elif not self.is_shaken:
            canvas.path([dragon, dragon + self.aim() * 30], "orange", 0.8, dashed=True)


def _is_within(one: CGameObject, other: CGameObject, reach: float) -> bool:
    return math.dist(one.getXY(), other.getXY()) < reach
