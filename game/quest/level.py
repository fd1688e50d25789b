"""What every level has: hearts, a clock, three stars, and an end."""

from typing import ClassVar

from game import (
    FPS,
    WORLD_WIDTH,
    Canvas,
    CDragon,
    CGameObject,
    CMaster,
    CPet,
    CVector,
    Inputs,
    View,
    _,
    tr,
)
from game.sim.contest import LOST, WON, Contest

PATH_STEP = 4  # frames between the points of a ghost's path
_MERCY = 90  # frames after a hit in which nothing hurts
_FIREWORKS = 60  # frames
_FETCH = 42  # px


class CFireball(CGameObject):
    sprite, size, color, label = "fireball", 30.0, "orange", _("Fireball")

    def update(self) -> None:
        CGameObject.update(self)
        self.faceVelocity()


class CCompanion(CPet):
    """The dragon in the levels where it only keeps you company."""

    size = 46.0
    divisor = CDragon.divisor.reuse(10)


class Level(Contest):
    """A scene that can be won. A level writes begin(), play(), feats() and status()."""

    can_drag = tunes_objects = has_axes = False

    key: ClassVar[str]  # its name in the progress file, so never to be changed
    icon: ClassVar[str]  # its sprite on the map
    goals: ClassVar[tuple[str, str, str]]  # one for each star; the first wins the level
    lesson: ClassVar[str]  # the scene that explains it
    ghost_sprite: ClassVar[str] = "dragon"
    most_hearts: ClassVar[int] = 3
    seconds_allowed: ClassVar[int] = 120

    def begin(self) -> None:
        """Add the objects, as they are at frame 0."""
        raise NotImplementedError

    def play(self, inputs: Inputs) -> None:
        """One frame of a level that has not ended."""
        raise NotImplementedError

    def feats(self) -> tuple[bool, bool]:
        """Whether the second and the third goal have been met."""
        raise NotImplementedError

    def status(self) -> str:
        """How far the player has got, in a few words."""
        raise NotImplementedError

    def hero(self) -> CGameObject:
        """The object whose path becomes the ghost."""
        return self.objects["dragon"]

    def setup(self) -> None:
        self.lives = self.most_hearts
        self.stars = (False, False, False)
        self.defeat = ""  # why it was lost, if it was
        self.safe_until = 0
        self.is_guided = False
        self.path: list[tuple[int, int]] = []
        self.begin()

    def update(self, inputs: Inputs) -> None:
        if self.ended_at is not None:
            if self.is_won and self.frame - self.ended_at < _FIREWORKS and self.frame % 8 == 0:
                self.firework()
            return
        if (self.frame - 1) % PATH_STEP == 0:
            self.path.append((round(self.hero().getX()), round(self.hero().getY())))
        self.play(inputs)
        if self.time >= self.seconds_allowed:
            self.lose(_("Out of time"))

    def view(self) -> View:
        """The world's outermost strip fits in the margin round the view."""
        return View(0, 16, WORLD_WIDTH, 344)

    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def is_won(self) -> bool:
        return self.is_over() and not self.defeat

    @property
    def is_unhurt(self) -> bool:
        return self.lives == self.most_hearts

    @property
    def clock(self) -> float:
        """The seconds played. It stops at the end."""
        return (self.ended_at or self.frame) / FPS

    def named(self, word: str) -> list[CGameObject]:
        return [self.hero()]

    def win(self) -> None:
        if not self.is_over():
            self.ended_at, self.outcome, self.stars = self.frame, WON, (True, *self.feats())
            self.burst(self.hero().getXY(), "gold")

    def lose(self, why: str) -> None:
        if not self.is_over():
            self.ended_at, self.outcome, self.defeat = self.frame, LOST, why
            self.burst(self.hero().getXY(), "red")

    def lose_heart(self, at: CVector, text: str = "") -> None:
        self.lives = max(0, self.lives - 1)
        self.safe_until = self.frame + _MERCY
        self.burst(at, "red", text, sound="hurt", shake=1)
        if self.lives == 0:
            self.lose(_("Out of hearts"))

    def hurt(self, at: CVector) -> None:
        """Lose a heart, unless one has only just been lost."""
        if self.frame >= self.safe_until:
            self.lose_heart(at)

    def blink(self, master: CGameObject) -> None:
        """He flashes for as long as nothing can hurt him."""
        is_hidden = self.frame < self.safe_until and self.frame % 24 < 8 and not self.is_over()
        master.sprite = "" if is_hidden else "master"

    def guide(self, master: CMaster, inputs: Inputs) -> None:
        """He waits to be fetched: a pointer left lying about would lead him into danger."""
        is_fetched = inputs.pointer is not None and touches(master, inputs.pointer, _FETCH)
        self.is_guided |= is_fetched or inputs.steer != (0, 0)
        master.obey(inputs if self.is_guided else Inputs())

    def draw_invitation(self, canvas: Canvas, master: CMaster) -> None:
        if not self.is_guided:
            canvas.circle(master.getXY(), _FETCH - self.frame % 40 / 4, "gold", 1.5)
            canvas.text(master.getXY() - (0, _FETCH), tr("Point here"), "gold")

    def add_master(self, x: float, y: float, speed: float) -> CMaster:
        master = self.add("master", CMaster())
        master.size, master.speed = 38.0, speed
        master.setXY(x, y)
        master.setBounds(10, 10, 630, 350)
        master.setBoundAction(CGameObject.STOP)
        return master

    def firework(self) -> None:
        view = self.view()
        x, y = self.random.uniform(view.min_x, view.max_x), self.random.uniform(30, 250)
        self.burst(CVector(x, y), self.random.choice(("gold", "pink", "green", "accent")))


def touches(mover: CGameObject, place: CVector, reach: float) -> bool:
    return (mover.getXY() - place).length() < reach
