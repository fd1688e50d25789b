"""Asteroids. A large rock breaks into two smaller, faster ones."""

from game import About, CGameObject, Constant, CVector, Scene


def launch(mover, position, velocity):
    mover.setXY(position)
    mover.setVelXY(velocity)
    mover.setBounds(-20, -20, 660, 380)
    mover.setBoundAction(CGameObject.WRAP)
    return mover


class CRock(CGameObject):
    sprite = ""  # it draws itself

    def __init__(self, size, chance):
        CGameObject.__init__(self)
        self.size, self.spin = size, chance.uniform(-1.5, 1.5)
        self.rim = [CVector.fromAngle(36 * n, size * chance.uniform(0.42, 0.58)) for n in range(10)]

    def update(self):
        self.setHeading(self.getHeading() + self.spin)
        CGameObject.update(self)

    def draw(self, canvas):
        rim = [self.getXY() + point.rotated(self.getHeading()) for point in self.rim]
        canvas.polygon(rim, (104, 96, 120))
        canvas.polygon([self.getXY(), *rim[:5]], (78, 72, 96))
        canvas.path([*rim, rim[0]], (190, 180, 205))


class CShot(CGameObject):
    sprite, size, frames_left = "fireball", 14, 45

    def update(self):
        CGameObject.update(self)
        self.faceVelocity()
        self.frames_left -= 1
        if self.frames_left == 0:
            self.die()


class Asteroids(Scene):
    about = About("Asteroids", keys={"Left Right": "turn", "Up": "thrust", "Space": "fire"})
    backdrop_name, has_axes, can_drag = "space", False, False

    thrust = Constant(0.14, "Thrust", "px/frame²", step=0.02, slider=(0, 0.5))
    turn = Constant(4.5, "Turn", "°/frame", step=0.5, slider=(1, 12))
    reload = Constant(14, "Reload", "frames", whole=True, slider=(1, 60))

    def setup(self):
        self.ship = self.add("ship", launch(CGameObject(), (320, 180), (0, 0)))
        self.ship.sprite, self.ship.size = "ship_platinum", 32
        self.ship.setFriction(0.985)
        self.score, self.lives, self.wave, self.next_shot, self.safe_until = 0, 3, 0, 0, 0

    def add_rock(self, size, position):
        velocity = CVector.fromAngle(self.random.uniform(0, 360), 30 / size + 0.15 * self.wave)
        self.add(launch(CRock(size, self.random), position, velocity))

    def update(self, inputs):
        ship, turning = self.ship, inputs.is_down("Right") - inputs.is_down("Left")
        ship.setHeading(ship.getHeading() + turning * self.turn)
        nose = CVector.fromAngle(ship.getHeading())
        ship.setAccelXY(nose * self.thrust * inputs.is_down("Up"))
        if inputs.is_down("Space") and self.frame >= self.next_shot and self.lives:
            self.add(launch(CShot(), ship.getXY() + nose * 16, ship.getVelXY() + nose * 7))
            self.next_shot = self.frame + self.reload
            self.make_sound("fire")
        if not self.all(CRock):
            self.wave, self.safe_until = self.wave + 1, self.frame + 120
            for _ in range(2 + self.wave):
                self.add_rock(64, (self.random.uniform(0, 640), 0))
        self.move_objects()
        for rock in self.all(CRock):
            shot = next((shot for shot in self.all(CShot) if shot.touches(rock)), None)
            if shot:
                shot.die()
                rock.die()
                self.score += 640 // rock.size
                self.burst(rock.getXY(), "orange", sound="hit", shake=rock.size / 100)
                for _ in range(2 if rock.size > 16 else 0):
                    self.add_rock(rock.size // 2, rock.getXY())
            elif ship.touches(rock) and self.frame > self.safe_until:
                self.lives, self.safe_until = self.lives - 1, self.frame + 120
                self.burst(ship.getXY(), "red", sound="hurt", shake=1.5)
                if self.is_over():
                    ship.die()

    def draw(self, canvas):
        if self.frame < self.safe_until and self.lives:
            canvas.disc(self.ship.getXY(), 24, "accent", opacity=0.25)
        canvas.screen_text((0.5, 0.06), f"Score {self.score}     Lives {self.lives}")
        canvas.screen_text((0.5, 0.5), "Game over" if self.is_over() else "", "red", large=True)

    def is_over(self):
        return self.lives <= 0
