"""Level 3. Projectiles: the same range can be had with a low arc or a high one."""

from typing import NamedTuple

from game import (
    About,
    Canvas,
    CGameObject,
    Constant,
    CVector,
    Inputs,
    _,
    position_in_frames,
    tr,
)
from game.quest.level import CCompanion, CFireball, Level, touches
from game.quest.scenery import draw_country

GROUND = 330
MOUTH = CVector(70, GROUND - 14)  # level with the bugs on the ground, so the range formula holds
GRAVITY = CVector(0, 0.2)
BRICK = 28
REACH = 24  # px


class Siege(NamedTuple):
    bug: CVector
    bricks: tuple[CVector, ...]


def tower(x: float, height: int, first: int = 0) -> tuple[CVector, ...]:
    return tuple(CVector(x, GROUND - BRICK * (n + 0.5)) for n in range(first, height))


SIEGES = (
    Siege(MOUTH + (300, 0), tower(230, 2)),
    Siege(MOUTH + (480, 0), tower(330, 4)),
    Siege(MOUTH + (240, 0), tower(240, 5)),
    Siege(MOUTH + (420, -3 * BRICK), tower(300, 5) + tower(490, 3)),
    Siege(MOUTH + (520, 0), tower(350, 2) + tower(350, 13, first=5)),  # through the window
)


class Wall(Level):
    about = About(
        _("Over the Wall"),
        _("Set the angle and the speed, and lob a fireball onto the bug."),
        equations=(_("range = speed² · sin(2 · angle) / gravity"),),
        mouse=_("click to fire"),
        action=_("fire"),
    )
    key, icon, lesson, ghost_sprite = "wall", "brick", "projectile", "fireball"
    goals = (_("Hit all five bugs"), _("Miss three times at most"), _("Never miss"))
    most_hearts, seconds_allowed = 0, 180

    angle = Constant(45, _("Launch angle"), "°", step=1, slider=(10, 85), limits=(10, 85))
    speed = Constant(6.5, _("Launch speed"), "px/frame", step=0.1, slider=(4, 13), limits=(4, 13))

    def begin(self) -> None:
        master = self.add_master(26, GROUND - 18, speed=0)
        self.dragon = self.add("dragon", CCompanion(master))
        self.dragon.setXY(*MOUTH)
        self.fireball: CFireball | None = None
        self.hits = self.misses = 0
        self.trace: list[CVector] = []  # of the last shot, to correct the next one by

    def on_tweak(self) -> None:
        self.dragon.setHeading(-self.angle)  # minus, as y points down

    @property
    def siege(self) -> Siege:
        return SIEGES[min(self.hits, len(SIEGES) - 1)]

    def launch_velocity(self) -> CVector:
        return CVector.fromAngle(-self.angle, self.speed)

    def play(self, inputs: Inputs) -> None:
        if self.fireball:
            self.fly(self.fireball)
        elif inputs.action or inputs.click:
            self.fireball = self.add("fireball", CFireball())
            self.fireball.setXY(*MOUTH)
            self.fireball.setVelXY(*self.launch_velocity())
            self.fireball.setAccelXY(*GRAVITY)
            self.trace = []
            self.burst(MOUTH, "orange", sound="fire", shake=0.2)

    def fly(self, fireball: CFireball) -> None:
        fireball.update()
        here = fireball.getXY()
        if self.frame % 3 == 0:
            self.trace.append(here)
        if touches(fireball, self.siege.bug, REACH):
            self.burst(self.siege.bug, "gold", tr("Hit!"), sound="hit", shake=0.8)
            self.hits, self.trace = self.hits + 1, []
        elif here.y > GROUND or any(is_inside(here, brick) for brick in self.siege.bricks):
            self.burst(here, "orange", sound="miss", shake=0.3)
            self.misses += 1
        else:
            return
        self.fireball = None
        del self.objects["fireball"]
        if self.hits == len(SIEGES):
            self.win()

    def hero(self) -> CGameObject:
        return self.fireball or self.dragon

    def feats(self) -> tuple[bool, bool]:
        return self.misses <= 3, self.misses == 0

    def status(self) -> str:
        return tr(
            "Hits: {done} of {all} · Misses: {misses}",
            done=self.hits,
            all=len(SIEGES),
            misses=self.misses,
        )

    def caption(self) -> str:
        across, down = self.launch_velocity()
        return tr(
            "Range: {speed}² · sin(2 · {angle}°) / {gravity} = {range} px. Top: {top} px.",
            speed=self.speed,
            angle=self.angle,
            gravity=GRAVITY.y,
            range=round(2 * across * -down / GRAVITY.y),
            top=round(down**2 / (2 * GRAVITY.y)),
        )

    def draw(self, canvas: Canvas) -> None:
        draw_country(canvas, GROUND)
        for brick in self.siege.bricks:
            canvas.sprite("brick", brick, BRICK)
        for point in self.trace:
            canvas.dot(point, "orange", 0.6)
        for frames in range(4, 22, 3):  # only the start of the arc: the rest is to be worked out
            canvas.dot(position_in_frames(MOUTH, self.launch_velocity(), GRAVITY, frames), "gold")
        if self.hits < len(SIEGES):
            bug, wall = self.siege.bug, self.siege.bricks[0].x
            canvas.sprite("bug", bug, 32, CVector.fromAngle(self.frame * 6, 9).x)
            canvas.text((bug.x, GROUND), canvas.quantity(bug.x - MOUTH.x, "px"), "gold", "below")
            top = GROUND - BRICK / 2
            while CVector(wall, top - BRICK) in self.siege.bricks:
                top -= BRICK
            top -= BRICK / 2
            canvas.text((wall - BRICK / 2, top), canvas.quantity(MOUTH.y - top, "px"), side="left")


def is_inside(point: CVector, brick: CVector) -> bool:
    return abs(point.x - brick.x) <= BRICK / 2 and abs(point.y - brick.y) <= BRICK / 2
