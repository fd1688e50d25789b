"""Level 1. Easing: a tight dragon is quick, and a loose one cuts corners."""

from game import About, Canvas, CDragon, Constant, CVector, Inputs, _, tr
from game.quest.level import Level, touches
from game.quest.scenery import draw_gem, draw_meadow

LAKE, LAKE_RADIUS = CVector(320, 180), 88
REACH = 24  # px
RING_REACH = 16
PAR = 30  # seconds


def row(start: tuple[float, float], end: tuple[float, float], count: int) -> list[CVector]:
    return [CVector(*start).lerp(CVector(*end), n / (count - 1)) for n in range(count)]


def circle(centre: tuple[float, float], radius: float, count: int) -> list[CVector]:
    return [CVector.fromAngle(360 * n / count, radius) + centre for n in range(count)]


WAVES = (
    row((110, 220), (110, 60), 5) + row((170, 45), (470, 45), 6),
    circle((530, 180), 70, 9),
    [CVector(560 - 60 * n, 295 + n % 2 * 40) for n in range(9)],
    circle((110, 130), 65, 8) + row((230, 35), (590, 35), 4),
    row((590, 90), (470, 320), 5) + row((170, 320), (50, 90), 5),
    circle(LAKE, 61, 8),  # out on the water, where only a dragon that cuts the corner can go
)


class Gems(Level):
    about = About(
        _("Gem Lake"),
        _("Lead your dragon through the gems."),
        idea=_("A tight dragon is quick. A loose one cuts corners, even across water."),
        equations=(_("velocity = gap / divisor"),),
        mouse=_("lead the master"),
        steer=_("walk"),
    )
    key, icon, lesson, most_hearts = "gems", "gem", "dragon", 0
    goals = (_("Collect every gem"), _("Finish in 30 seconds"), _("Fetch the ring from the lake"))
    focus = "dragon"

    divisor = Constant(12, _("Divisor"), step=2, slider=(2, 60), limits=(2, 60))

    def begin(self) -> None:
        self.master = self.add_master(110, 300, speed=5)
        self.dragon = self.add("dragon", CDragon(self.master))
        self.dragon.size = 56.0
        self.dragon.setXY(20, 330)
        self.wave, self.gems = 0, list(WAVES[0])
        self.taken = self.streak = self.last_taken = 0
        self.has_ring = False

    def on_tweak(self) -> None:
        self.dragon.divisor = self.divisor

    def play(self, inputs: Inputs) -> None:
        self.master.obey(inputs)
        self.keep_ashore()
        self.move_objects()
        for gem in [gem for gem in self.gems if touches(self.dragon, gem, REACH)]:
            self.collect(gem)
        if not self.has_ring and touches(self.dragon, LAKE, RING_REACH):
            self.has_ring = True
            self.burst(LAKE, "gold", tr("The ring!"), sound="bonus", shake=0.4)
        if not self.gems and self.wave + 1 == len(WAVES):
            self.win()
        elif not self.gems:
            self.wave += 1
            self.gems = list(WAVES[self.wave])

    def keep_ashore(self) -> None:
        """The master cannot swim: a step into the water becomes a step along the shore."""
        here, target = self.master.getXY(), self.master.mTarget
        step = here + (target - here).limited(self.master.speed)
        if (step - LAKE).length() < LAKE_RADIUS:
            along = (here - LAKE).rotated(90).normalized()
            shore = here + (along * along.dot(target - here)).limited(self.master.speed)
            self.master.mTarget = LAKE + (shore - LAKE).withLength(LAKE_RADIUS)

    def collect(self, gem: CVector) -> None:
        self.gems.remove(gem)
        self.streak = self.streak + 1 if self.frame - self.last_taken < 40 else 1
        self.taken, self.last_taken = self.taken + 1, self.frame
        self.burst(gem, "accent", f"×{self.streak}" if self.streak % 5 == 0 else "", sound="gem")

    def feats(self) -> tuple[bool, bool]:
        return self.clock <= PAR, self.has_ring

    def status(self) -> str:
        return tr("Gems: {done} of {all}", done=self.taken, all=sum(map(len, WAVES)))

    def caption(self) -> str:
        if self.wave + 1 == len(WAVES):
            return tr("Run round the lake. The bigger the divisor, the deeper the dragon cuts in.")
        return tr("A tight dragon is quick. A loose one cuts corners, even across water.")

    def draw(self, canvas: Canvas) -> None:
        draw_meadow(canvas)
        canvas.sprite("lake", LAKE, 2 * LAKE_RADIUS - 8)
        if not self.has_ring:
            canvas.sprite("ring", LAKE, 26)
        for gem in WAVES[self.wave + 1] if self.wave + 1 < len(WAVES) else ():
            canvas.sprite("gem", gem, 9, opacity=0.4)  # where the next ones will be
        for gem in self.gems:
            draw_gem(canvas, gem, self.frame)
        canvas.line(self.dragon.getXY(), self.master.getXY(), "muted", 0.7, dashed=True)
