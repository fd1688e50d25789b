"""Level 8. The Glitch King breaks the physics, and cannot be hurt until it is put right."""

import math

from game import (
    About,
    Canvas,
    CGameObject,
    Constant,
    CVector,
    Inputs,
    _,
    swept_circle_hit,
    tr,
)
from game.quest.glitches import (
    GLITCHES,
    CCursedFireball,
    CCursedMaster,
    CGuard,
    CLeashedDragon,
    Glitch,
)
from game.quest.level import Level, touches
from game.quest.scenery import draw_sky

BODY = 36  # px: the king's radius
HITS_A_GLITCH = 14
FIRE_RANGE, FIRE_EVERY = 270, 36  # px, frames
STING, BITE = 13, 24  # px: a spark reaches the master; the dragon reaches a spark
CHEWING = 70  # frames between two bites
WILD_SPEED = 40  # px/frame: only an unstable dragon gets this fast
MOST_HEAT = 120  # frames of that before it burns its master
BREATHER = 300  # frames without sparks, to read a new bug in


class CKing(CGameObject):
    sprite, size, pose, color, label = "boss", 92.0, "upright", "red", _("Glitch King")
    mAge = 0

    def update(self) -> None:
        self.mAge += 1
        swing = CVector(130 * math.sin(self.mAge / 130), 95 * math.sin(self.mAge / 75))
        self.setVelXY(*swing + (420, 185) - self.getXY())
        CGameObject.update(self)


class CSpark(CGameObject):
    sprite, size, color, label = "ball_heavy", 13.0, "violet", _("Shot")


class Boss(Level):
    about = About(
        _("Glitch King"),
        _("He breaks the physics. Choose the right patch and apply it."),
        idea=_("A tight dragon eats his shots. Below 0.5 it goes wild: deadly, to you too."),
        mouse=_("lead the master"),
        steer=_("walk"),
        action=_("apply the patch"),
    )
    key, icon, lesson = "boss", "boss", "vectors"
    goals = (_("Defeat the Glitch King"), _("Lose no heart"), _("Apply no wrong patch"))
    most_hearts, seconds_allowed = 5, 180

    patch = Constant(
        "overshoot",
        _("Patch"),
        choices={g.name: g.patch for g in sorted(GLITCHES, key=lambda g: g.name)},
    )
    divisor = Constant(10, _("Divisor"), step=2, slider=(0.45, 30), limits=(0.45, 30))

    def begin(self) -> None:
        self.master = self.add("master", CCursedMaster())
        self.master.setXY(150, 185)
        self.dragon = self.add("dragon", CLeashedDragon(self.master))
        self.dragon.setXY(90, 230)
        self.master.setBounds(10, 10, 630, 350)
        self.master.setBoundAction(CGameObject.STOP)
        self.king = self.add("king", CKing())
        self.king.setXY(420, 185)
        for n in range(3):
            self.add(f"guard{n}", CGuard(self.king, n * 120))
        self.hits = self.wrong_patches = self.heat = self.hungry_at = self.sparks_made = 0
        self.hit_at = -100
        self.glitch: Glitch | None = None
        self.break_physics(GLITCHES[0])

    def on_tweak(self) -> None:
        self.dragon.divisor = self.divisor

    @property
    def phase(self) -> int:
        return self.hits // HITS_A_GLITCH

    def has(self, glitch: str) -> bool:
        return self.glitch is not None and self.glitch.name == glitch

    def break_physics(self, glitch: Glitch) -> None:
        self.glitch, self.calm_until = glitch, self.frame + BREATHER
        self.tried: set[str] = set()  # a wrong patch is punished only once
        for spark in self.all(CSpark):
            spark.die()

    def play(self, inputs: Inputs) -> None:
        if self.glitch and inputs.action:
            self.apply_patch(self.glitch)
        self.master.mOvershoots = self.has("overshoot")
        for guard in self.all(CGuard):
            guard.mReusesX = self.has("reused_x")
        self.guide(self.master, inputs)
        self.attack()
        if self.frame % FIRE_EVERY == 0 and touches(self.dragon, self.king.getXY(), FIRE_RANGE):
            self.breathe_fire()
        self.dragon_was = self.dragon.getXY()
        self.move_objects()
        self.land_fireballs()
        self.guard_master()
        self.blink(self.master)

    def apply_patch(self, glitch: Glitch) -> None:
        if self.patch == glitch.name:
            self.glitch, self.calm_until = None, self.frame
            self.burst(self.king.getXY(), "green", tr("Fixed!"), sound="bonus", shake=0.6)
        elif self.patch not in self.tried:
            self.tried.add(self.patch)
            self.wrong_patches += 1
            self.burst(self.king.getXY(), "wrong", tr("Wrong patch!"), sound="miss", shake=0.4)
            self.throw_sparks(range(0, 360, 30), 2.2)

    def attack(self) -> None:
        """A fan aimed at the master, then a ring. Both grow as the king gets angrier."""
        if self.frame < self.calm_until:
            return
        if self.frame % 120 == 0:
            self.throw_sparks(range(-22 * (1 + self.phase // 2), 45, 22), 1.9 + 0.2 * self.phase)
        elif self.frame % 120 == 60 and self.phase:
            self.throw_sparks(range(15, 375, 360 // (6 + 2 * self.phase)), 1.4)

    def throw_sparks(self, angles: range, speed: float) -> None:
        aim = (self.master.getXY() - self.king.getXY()).angle()
        for angle in angles:
            self.sparks_made += 1
            spark = self.add(f"spark{self.sparks_made}", CSpark())
            spark.setXY(*self.king.getXY())
            spark.setVelXY(*CVector.fromAngle(aim + angle, speed))
            spark.setBounds(-10, -10, 650, 370)
            spark.setBoundAction(CGameObject.DIE)

    def breathe_fire(self) -> None:
        fireball = self.add(f"fireball{self.frame}", CCursedFireball())
        fireball.setXY(*self.dragon.getXY())
        aim = (self.king.getXY() - self.dragon.getXY()).angle()
        is_last_phase = self.phase == len(GLITCHES) - 1
        fireball.launch(aim, 110 if is_last_phase else 7, self.has("radians"))

    def land_fireballs(self) -> None:
        for fireball in self.all(CCursedFireball):
            if fireball.hits(self.king.getXY(), BODY, self.has("tunnelling")):
                fireball.die()
                self.strike()

    def strike(self) -> None:
        if self.glitch or self.is_over():  # his shield lasts as long as the bug does
            self.burst(self.king.getXY(), "violet")
            return
        self.hits, self.hit_at = self.hits + 1, self.frame
        self.burst(self.king.getXY(), "orange", sound="hit", shake=0.4)
        if self.phase == len(GLITCHES):
            self.objects = {"master": self.master, "dragon": self.dragon}
            self.win()
        elif self.hits % HITS_A_GLITCH == 0:
            self.break_physics(GLITCHES[self.phase])
            self.burst(self.master.getXY(), "wrong", tr("A new bug!"), sound="lose", shake=1)

    def guard_master(self) -> None:
        is_wild = not touches(self.dragon, self.dragon_was, WILD_SPEED)
        self.heat = self.heat + 1 if is_wild else max(0, self.heat - 1)
        if self.heat > MOST_HEAT:
            self.heat = 0
            self.lose_heart(self.master.getXY(), tr("Burnt!"))
        if is_wild and self.frame % 12 == 0 and self.dragon_crossed(self.king.getXY(), BODY + BITE):
            self.strike()
        for spark in self.all(CSpark):
            is_hungry = is_wild or self.frame >= self.hungry_at
            if is_hungry and self.dragon_crossed(spark.getXY(), BITE):
                spark.die()
                self.hungry_at = self.frame + CHEWING
                self.burst(spark.getXY(), "green", sound="gem")
            elif touches(self.master, spark.getXY(), STING):
                spark.die()
                self.hurt(self.master.getXY())
        if any(touches(self.master, guard.getXY(), STING) for guard in self.all(CGuard)):
            self.hurt(self.master.getXY())
        if not self.is_over() and touches(self.master, self.king.getXY(), BODY):
            self.hurt(self.master.getXY())

    def dragon_crossed(self, place: CVector, reach: float) -> bool:
        return swept_circle_hit(self.dragon_was, self.dragon.getXY(), place, reach) is not None

    def feats(self) -> tuple[bool, bool]:
        return self.is_unhurt, self.wrong_patches == 0

    def status(self) -> str:
        fixed = min(self.phase + (self.glitch is None), len(GLITCHES))
        return tr("Bugs fixed: {done} of {all}", done=fixed, all=len(GLITCHES))

    def caption(self) -> str:
        if self.glitch:
            return tr(self.glitch.symptom)
        if not touches(self.dragon, self.king.getXY(), FIRE_RANGE):
            return tr("His shield is down. Take the dragon closer!")
        return tr("A tight dragon eats his shots. Below 0.5 it goes wild: deadly, to you too.")

    def draw(self, canvas: Canvas) -> None:
        draw_sky(canvas)
        for y in range(-10, 400, 48):
            for x in (-24, 664):
                canvas.sprite("window" if y % 96 < 48 else "brick", (x, y), 48, opacity=0.7)
        if self.is_won:
            return
        king, health = self.king.getXY(), 1 - self.hits / (HITS_A_GLITCH * len(GLITCHES))
        canvas.line((170, 4), (470, 4), "faint", 5)
        canvas.line((170, 4), (170 + 300 * health, 4), "red", 5)
        if self.glitch:
            canvas.circle(king, BODY + 18, "violet", 2.5)
            canvas.text((320, 8), self.glitch.line, "wrong", "below", large=True)
        elif self.frame - self.hit_at < 6:
            canvas.ring(king, BODY, 16, "text")
        for fireball in self.all(CCursedFireball):  # a streak, or the fast ones could not be seen
            canvas.line(fireball.getXY() - fireball.getVelXY(), fireball.getXY(), "orange", 2)
        self.draw_invitation(canvas, self.master)
        if self.heat:
            canvas.circle(self.master.getXY(), 20 + 30 * (1 - self.heat / MOST_HEAT), "red", 2)
