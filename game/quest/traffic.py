"""Level 2. Steady motion, straight and round: the gaps in the traffic are yours to set."""

import math

from game import WORLD_WIDTH, About, Canvas, CCar, CMaster, CNave, Constant, CVector, Inputs, _, tr
from game.quest.level import CCompanion, Level, touches
from game.quest.scenery import draw_gem, draw_meadow

NEST, ROUNDABOUT = CVector(40, 180), CVector(470, 180)
LANES = ((115, 1.0), (185, -1.25), (255, 0.85))  # x, and its share of the ships' speed
LAUNCH_EVERY = 56  # frames; so the gap between two ships is their speed × 56
TOP, BOTTOM = -90, 450
CARS, EGGS = 6, 3
LOCKS = (ROUNDABOUT + CVector.fromAngle(-60, 55), ROUNDABOUT + CVector.fromAngle(55, 135))
CRASH, REACH = 19, 20  # px


class CRingCar(CCar):
    size = 32.0
    angular_speed = CCar.angular_speed.reuse(0.016)

    def draw(self, canvas: Canvas) -> None:
        """The level draws the road, so that the gems can lie on top of it."""


class CLaneShip(CNave):
    size = 38.0

    def __init__(self, lane: int) -> None:
        CNave.__init__(self, lane)
        x, self.mShare = LANES[lane]
        self.setXY(x, TOP if self.mShare > 0 else BOTTOM)
        self.setBounds(0, TOP, WORLD_WIDTH, BOTTOM)
        self.setBoundAction(CNave.DIE)


class Traffic(Level):
    about = About(
        _("Rush Hour"),
        _("Bring the eggs home. Faster ships leave wider gaps."),
        equations=(_("gap = speed · time between ships"),),
        mouse=_("lead the master"),
        steer=_("walk"),
    )
    key, icon, lesson, ghost_sprite = "traffic", "car", "circle", "master"
    goals = (_("Bring three eggs home"), _("Lose no heart"), _("Take both locked gems"))

    radius = Constant(45, _("Radius"), "px", step=5, slider=(35, 145), limits=(35, 145))
    ship_speed = Constant(
        1.5, _("Speed of the ships"), "px/frame", step=0.25, slider=(1, 4), limits=(1, 4)
    )

    def begin(self) -> None:
        self.master = self.add_master(*NEST, speed=3.2)
        self.add("dragon", CCompanion(self.master)).setXY(20, 230)
        for n in range(CARS):
            car = self.add(f"car{n}", CRingCar(ROUNDABOUT))
            car.mSlot = n * math.tau / CARS
        self.locked = list(LOCKS)
        self.gems: list[CVector] = []  # unlocked, and not yet taken
        self.eggs_home, self.has_egg = 0, False
        for frame in range(-12 * LAUNCH_EVERY, 1):  # the lanes are already busy at the start
            self.launch_ships(frame)
            for ship in self.all(CLaneShip):
                ship.update()
        self.objects = {name: mover for name, mover in self.objects.items() if not mover.isDead()}

    def on_tweak(self) -> None:
        for ship in self.all(CLaneShip):
            ship.setVelY(self.ship_speed * ship.mShare)
        for car in self.all(CCar):
            car.radius = self.radius
            car.onTweak()

    def play(self, inputs: Inputs) -> None:
        self.guide(self.master, inputs)
        self.launch_ships(self.frame)
        self.move_objects()
        if any(touches(self.master, mover.getXY(), CRASH) for mover in self.vehicles()):
            self.hurt(self.master.getXY())
        self.blink(self.master)
        self.open_locks()
        self.carry_egg()

    def vehicles(self) -> list[CLaneShip | CCar]:
        return [*self.all(CLaneShip), *self.all(CCar)]

    def launch_ships(self, frame: int) -> None:
        for lane in range(len(LANES)):
            if (frame + 20 * lane) % LAUNCH_EVERY == 0:
                ship = self.add(f"ship{lane}_{frame}", CLaneShip(lane))
                ship.setVelY(self.ship_speed * ship.mShare)

    def open_locks(self) -> None:
        for lock in list(self.locked):
            if any(touches(car, lock, 7) for car in self.all(CCar)):
                self.locked.remove(lock)
                self.gems.append(lock)
                self.burst(lock, "gold", sound="hit", shake=0.3)
        for gem in [gem for gem in self.gems if touches(self.master, gem, REACH)]:
            self.gems.remove(gem)
            self.burst(gem, "accent", sound="bonus")

    def carry_egg(self) -> None:
        if not self.has_egg and touches(self.master, ROUNDABOUT, REACH):
            self.has_egg = True
            self.burst(ROUNDABOUT, "green", sound="gem")
        elif self.has_egg and touches(self.master, NEST, REACH + 10):
            self.eggs_home, self.has_egg = self.eggs_home + 1, False
            self.burst(NEST, "green", sound="bonus")
            if self.eggs_home == EGGS:
                self.win()

    def hero(self) -> CMaster:
        return self.master

    def feats(self) -> tuple[bool, bool]:
        return self.is_unhurt, not self.locked and not self.gems

    def status(self) -> str:
        return tr("Eggs: {done} of {all}", done=self.eggs_home, all=EGGS)

    def caption(self) -> str:
        return tr(
            "A bigger radius spreads the cars out. A car breaks any lock that it drives over."
        )

    def draw(self, canvas: Canvas) -> None:
        draw_meadow(canvas)
        for x, _share in LANES:
            road = [(x - 19, TOP), (x + 19, TOP), (x + 19, BOTTOM), (x - 19, BOTTOM)]
            canvas.polygon(road, "faint")
        canvas.ring(NEST, 24, 6, "orange")
        for n in range(self.eggs_home):
            canvas.sprite("egg", NEST + CVector.fromAngle(n * 120, 9), 20)
        for n in range(EGGS - self.eggs_home - self.has_egg):
            canvas.sprite("egg", ROUNDABOUT + CVector.fromAngle(n * 120, 9), 20)
        canvas.ring(ROUNDABOUT, self.radius, 26, "faint")
        for gem in self.gems + self.locked:
            draw_gem(canvas, gem, self.frame)
        for lock in self.locked:
            canvas.sprite("padlock", lock + (5, 5), 18)
        self.draw_invitation(canvas, self.master)
        if self.has_egg:
            canvas.sprite("egg", self.master.getXY() - (0, 27), 20)
