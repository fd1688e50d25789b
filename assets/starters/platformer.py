"""A platformer. Collect the gems and reach the flag. Hold the jump key to go higher."""

from game import About, CGameObject, Constant, Scene, View

# Left, top, width and height. Add your own.
LEDGES = [(-140, 110, 140, 390), (0, 320, 300, 180), (170, 255, 70, 16), (380, 320, 200, 180)]
LEDGES += [(470, 250, 110, 70), (640, 200, 70, 16), (770, 150, 70, 16), (730, 320, 220, 180)]
LEDGES += [(1030, 290, 50, 16), (1160, 250, 50, 16), (1290, 290, 310, 210), (1600, 110, 140, 390)]
GEMS = [(205, 228), (340, 240), (525, 222), (805, 120), (850, 295), (1120, 195), (1350, 200)]
BUGS = [(395, 450, 308), (750, 930, 308), (1310, 1450, 278)]  # from x, to x, and y


class CThing(CGameObject):
    def __init__(self, sprite, size, x, y):
        CGameObject.__init__(self)
        self.sprite, self.size, self.pose = sprite, size, "upright"
        self.setXY(x, y)


class Platformer(Scene):
    about = About("Platformer", keys={"Left Right": "run", "Space": "jump"})
    backdrop_name, has_axes, can_drag = "hills", False, False

    gravity = Constant(0.5, "Gravity", "px/frame²", step=0.05, slider=(0.1, 1.5))
    jump = Constant(9.5, "Jump speed", "px/frame", step=0.5, slider=(3, 16))
    run = Constant(3.6, "Run speed", "px/frame", step=0.2, slider=(1, 8))
    grace = Constant(6, "Time for a late or early jump", "frames", whole=True, slider=(0, 20))

    def setup(self):
        self.hero = self.add("hero", CThing("jumper", 36, 50, 280))
        self.hero.setBox(20, 34)
        self.flag = self.add("flag", CThing("flag", 56, 1530, 263))
        self.gems = [self.add(CThing("gem", 22, x, y)) for x, y in GEMS]
        self.pests = [self.add(CThing("bug", 26, left, y)) for left, right, y in BUGS]
        for bug, (left, right, y) in zip(self.pests, BUGS, strict=True):
            bug.setVelX(1)
            bug.setBounds(left, y, right, y)
            bug.setBoundAction(CGameObject.BOUNCE)
        self.stood_at = self.asked_at = -100  # the frames of the last footing, and the last press
        self.restart_x, self.has_won = 50, False

    def update(self, inputs):
        hero, way = self.hero, inputs.is_down("Right") - inputs.is_down("Left")
        hero.setVelX(hero.getVelX() + (way * self.run - hero.getVelX()) / 4)
        hero.setHeading(hero.getHeading() if way == 0 else 90 - 90 * way)
        self.asked_at = self.frame if inputs.pressed("Space") else self.asked_at
        if self.frame - min(self.stood_at, self.asked_at) <= self.grace + 1:
            hero.setVelY(-self.jump)
            self.stood_at = self.asked_at = -100
            self.make_sound("jump")
        is_cut_short = hero.getVelY() < 0 and not inputs.is_down("Space")
        hero.setAccelY(self.gravity * (2.5 if is_cut_short else 1))
        before = hero.getXY()
        self.move_objects()
        self.keep_out_of_ledges(before)
        for thing in [*self.gems, *self.pests]:
            is_a_stomp = hero.getVelY() > 0 and before.y < thing.getY() - 12
            if hero.touches(thing) and (thing in self.gems or is_a_stomp):
                thing.die()
                hero.setVelY(hero.getVelY() if thing in self.gems else -self.jump)
                self.burst(thing.getXY(), "gold", sound="gem")
        if hero.getY() > 440 or any(hero.touches(bug) for bug in self.pests):
            self.burst(hero.getXY(), "red", sound="hurt", shake=1)
            hero.setXY(self.restart_x, 180)
            hero.stopMove()
        if hero.touches(self.flag) and not self.has_won:
            self.has_won = True
            self.burst(self.flag.getXY(), "green", f"{self.time:.1f} s", sound="win")

    def keep_out_of_ledges(self, before):
        """Where the hero was before this step tells which side it came from."""
        hero = self.hero
        for x, y, width, height in LEDGES:
            left, top, right, bottom = x - 10, y - 17, x + width + 10, y + height + 17
            if left < hero.getX() < right and top < hero.getY() < bottom:
                if left < before.x < right:
                    hero.setY(top if before.y <= top else bottom)
                    hero.setVelY(0)
                else:
                    hero.setX(left if before.x <= left else right)
                if hero.getY() == top:
                    self.stood_at = self.frame
                    self.restart_x = x + width / 2 if y < 300 else self.restart_x

    def view(self):
        left = max(0, min(self.hero.getX() - 260, 960))
        return View(left, 0, left + 640, 360)

    def draw(self, canvas):
        for x, y, w, h in LEDGES:
            canvas.wall([(x, y), (x + w, y), (x + w, y + h), (x, y + h), (x, y)])
        found = sum(gem.isDead() for gem in self.gems)
        canvas.screen_text((0.5, 0.06), f"Gems {found} / {len(GEMS)}", "gold")
        canvas.screen_text((0.5, 0.4), "You made it!" if self.has_won else "", large=True)

    def is_over(self):
        return self.has_won
