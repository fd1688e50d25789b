"""Level 4. Acceleration: aim at where the ship will be, and get there when it does."""

from typing import NamedTuple

from game import (
    WORLD_HEIGHT,
    WORLD_WIDTH,
    About,
    Canvas,
    CGameObject,
    CNave,
    Constant,
    CVector,
    Inputs,
    _,
    position_in_frames,
    tr,
)
from game.quest.level import CCompanion, CFireball, Level, touches
from game.quest.scenery import draw_sky

MOUTH = CVector(80, 180)
WARNING = 120  # frames in which a raider's course is shown before it sets off


class Raid(NamedTuple):
    start: CVector
    end: CVector
    accel: float  # px/frame²


RAIDS = (
    Raid(CVector(330, 0), CVector(330, WORLD_HEIGHT), 0.008),
    Raid(CVector(440, WORLD_HEIGHT), CVector(380, 0), 0.010),
    Raid(CVector(190, 0), CVector(190, WORLD_HEIGHT), 0.012),
    Raid(CVector(630, 40), CVector(130, WORLD_HEIGHT), 0.014),
    Raid(CVector(570, WORLD_HEIGHT), CVector(570, 0), 0.012),
    Raid(CVector(150, WORLD_HEIGHT), CVector(520, 0), 0.018),
    Raid(CVector(620, 0), CVector(420, WORLD_HEIGHT), 0.022),
    Raid(CVector(WORLD_WIDTH, 330), CVector(0, 60), 0.024),
    Raid(CVector(260, 0), CVector(620, WORLD_HEIGHT), 0.028),
)


class CTimedFireball(CFireball):
    mFuse = 0  # frames until it bursts
    mBlast = 0.0  # px


class Lead(Level):
    about = About(
        _("Raiders"),
        _("Fire when the ship's shadow is on your circle."),
        equations=("x + v·t + ½·a·t²", _("radius = shot speed · lead")),
        mouse=_("click to fire"),
        action=_("fire"),
    )
    key, icon, lesson, ghost_sprite = "lead", "ship_red", "turret", "fireball"
    goals = (_("Outlast the raid"), _("Let no ship escape"), _("Never miss"))

    lead = Constant(38, _("Lead"), "frames", whole=True, step=2, slider=(10, 80), limits=(10, 80))
    shot_speed = Constant(7, _("Shot speed"), "px/frame", step=1, slider=(5, 10), limits=(5, 10))

    def begin(self) -> None:
        master = self.add_master(36, 180, speed=0)
        self.dragon = self.add("dragon", CCompanion(master))
        self.dragon.setXY(*MOUTH)
        self.ship: CNave | None = None
        self.fireball: CTimedFireball | None = None
        self.raids_over = self.misses = 0
        self.next_raid_at = WARNING + 60

    @property
    def raid(self) -> Raid:
        return RAIDS[min(self.raids_over, len(RAIDS) - 1)]

    @property
    def blast(self) -> float:
        """The price of a fast shot is a small blast."""
        return 170 / self.shot_speed

    def shadow(self, ship: CNave) -> CVector:
        """Where the ship will be when a fireball that leaves now bursts."""
        return position_in_frames(ship.getXY(), ship.getVelXY(), ship.getAccelXY(), self.lead)

    def aim_error(self, ship: CNave) -> float:
        return abs((self.shadow(ship) - MOUTH).length() - self.shot_speed * self.lead)

    def play(self, inputs: Inputs) -> None:
        if self.frame == self.next_raid_at:
            self.ship = self.add("ship", CNave(self.raids_over % 3))
            self.ship.setXY(*self.raid.start)
            self.ship.setAccelXY(*(self.raid.end - self.raid.start).withLength(self.raid.accel))
        if ship := self.ship:
            self.dragon.setHeading((self.shadow(ship) - MOUTH).angle())
            if (inputs.action or inputs.click) and not self.fireball:
                self.fire()
            ship.update()
        if self.fireball:
            self.fly(self.fireball)
        if self.ship and self.has_escaped(self.ship.getXY()):
            self.lose_heart(self.raid.end, tr("Escaped!"))
            self.end_raid()

    def has_escaped(self, place: CVector) -> bool:
        return (place - self.raid.start).length() > (self.raid.end - self.raid.start).length()

    def fire(self) -> None:
        self.fireball = fireball = self.add("fireball", CTimedFireball())
        fireball.setXY(*MOUTH)
        fireball.setVelXY(*CVector.fromAngle(self.dragon.getHeading(), self.shot_speed))
        fireball.mFuse, fireball.mBlast = self.lead, self.blast
        self.burst(MOUTH, "orange", sound="fire", shake=0.2)

    def fly(self, fireball: CTimedFireball) -> None:
        fireball.update()
        fireball.mFuse -= 1
        if fireball.mFuse > 0:
            return
        self.fireball = None
        del self.objects["fireball"]
        if self.ship and touches(self.ship, fireball.getXY(), fireball.mBlast):
            self.burst(self.ship.getXY(), "gold", tr("Hit!"), sound="hit", shake=0.8)
            self.end_raid()
        else:
            self.burst(fireball.getXY(), "orange", sound="miss")
            self.misses += 1

    def end_raid(self) -> None:
        self.ship = None
        del self.objects["ship"]
        self.raids_over, self.next_raid_at = self.raids_over + 1, self.frame + WARNING
        if self.raids_over == len(RAIDS):
            self.win()

    def hero(self) -> CGameObject:
        return self.fireball or self.dragon

    def feats(self) -> tuple[bool, bool]:
        return self.is_unhurt, self.is_unhurt and self.misses == 0

    def status(self) -> str:
        return tr(
            "Ships: {done} of {all} · Misses: {misses}",
            done=self.raids_over,
            all=len(RAIDS),
            misses=self.misses,
        )

    def caption(self) -> str:
        return tr(
            "Fireballs burst on the circle, {speed} · {lead} = {radius} px away. "
            "Change the lead until it crosses the red course.",
            speed=self.shot_speed,
            lead=self.lead,
            radius=self.shot_speed * self.lead,
        )

    def draw(self, canvas: Canvas) -> None:
        draw_sky(canvas)
        canvas.sprite("moon", (10, 250), 130)
        radius, ship = self.shot_speed * self.lead, self.ship
        is_on = ship and self.aim_error(ship) < self.blast
        is_on = is_on and ship and not self.has_escaped(self.shadow(ship))
        arc = [MOUTH + CVector.fromAngle(angle, radius) for angle in range(-96, 97, 6)]
        canvas.path(arc, "right" if is_on else "orange", 1.5 if is_on else 1)
        if self.is_over():
            return
        canvas.line(self.raid.start, self.raid.end, "red", 0.8, dashed=True)
        if ship:
            shadow = self.shadow(ship)
            canvas.sprite(ship.sprite, shadow, ship.size, ship.getHeading(), opacity=0.4)
            canvas.circle(shadow, self.blast, "right" if is_on else "muted", 2 if is_on else 0.7)
        else:
            canvas.arrow(self.raid.start, self.raid.start.lerp(self.raid.end, 0.15), "red")
