"""The cost of a frame: the dragon's rule, for thousands of dragons at once."""

import math
from functools import cache, lru_cache
from typing import Any

from game import (
    About,
    Canvas,
    CDragon,
    Cloud,
    CMaster,
    Constant,
    CVector,
    Inputs,
    Measure,
    Preset,
    Scene,
    _,
    tr,
)

ABOUT = About(
    _("Swarm"),
    _("one rule, thousands of dragons"),
    idea=_(
        "Each dragon follows the pet's rule, with a divisor of its own, toward a place of its own "
        "that circles the master. The gold ones are quick and the green ones lazy, so the cloud "
        "stretches when he moves. Objects run the rule one dragon at a time. Arrays run each line "
        "of it for all the dragons at once, which gives the same motion for far less work."
    ),
    equations=(_("velocity = gap / divisor"), _("time for a frame = 1000 / 60 = 16.7 ms")),
    exercises=(
        _("Double the count. What happens to the time for update, and to the time for drawing?"),
        _("Turn on plain objects. Work out how many dragons fit in 16.7 ms, each way."),
        _("Set the laziness to 0 and lead the master. Why does the cloud keep its shape?"),
    ),
    mouse=_("lead the master"),
    steer=_("walk"),
)

# More than these would make one frame so long that the keys seemed dead.
MOST_OBJECTS = 2_000
MOST_SPRITES = 50_000
PATIENCE = 120  # frames with nobody leading, before the master sets off by himself

Many = Any  # a number, or an array with a number for each dragon: the same arithmetic fits both


@cache
def find_numpy() -> Any:
    """numpy, or None. It is slow to load, so that waits until a swarm is made."""
    try:
        import numpy
    except ImportError:
        return None
    return numpy


def traits(number: Many) -> tuple[Many, Many]:
    """A dragon's rank (0 is quick and near, 1 lazy and far) and its angle. They look random."""
    square = number * number
    return square * 618_031 % 1_000_003 / 1_000_003, square * 414_217 % 999_983 / 999_983 * math.tau


@lru_cache(maxsize=1)
def trait_arrays(count: int) -> tuple[Many, Many]:
    """These never change, so they stay out of the scene, which rewind has to copy."""
    rank, angle = traits(find_numpy().arange(count, dtype="int64"))
    return rank.astype("float32"), angle.astype("float32")


def angles_of(x: Many, y: Many) -> Many:
    """numpy's arctan2 in degrees, to within 0.001°. The real one would be half of all the work."""
    np = find_numpy()
    wide, high = abs(x), abs(y)
    slope = (high - wide) / (high + wide + 1e-30)  # measured from the diagonal, so from −1 to 1
    s = slope * slope
    arctan = slope * (57.2881 + s * (-18.92477 + s * (10.32132 + s * (-4.87776 + s * 1.19376))))
    return np.copysign(90 - np.copysign(45 - arctan, x), y)


class CSwarmDragon(CDragon):
    """The dragon's rule is untouched: only its goal is new."""

    size = 40.0

    def __init__(self, swarm: "Swarm", number: int) -> None:
        CDragon.__init__(self, swarm.master)
        self.mSwarm = swarm
        self.mRank, self.mAngle = traits(number)
        self.setXY(*self.goal())
        self.setHeading(math.degrees(self.mAngle) + 90)

    def goal(self) -> CVector:
        return CVector(*self.mSwarm.goal_of(self.mRank, self.mAngle, math))


class ObjectFlock:
    """One Python object for each dragon. `earlier` is the x, y and heading of those that stay."""

    def __init__(self, swarm: "Swarm", count: int, earlier: list[Many]) -> None:
        self.dragons = [CSwarmDragon(swarm, number) for number in range(count)]
        for dragon, x, y, heading in zip(self.dragons, *earlier, strict=False):
            dragon.setXY(x, y)
            dragon.setHeading(heading)

    def __len__(self) -> int:
        return len(self.dragons)

    def update(self, swarm: "Swarm") -> None:
        for dragon in self.dragons:
            dragon.divisor = swarm.divisor_of(dragon.mRank)
            dragon.turn_divisor = swarm.turn_divisor
            dragon.update()

    def columns(self) -> list[Many]:
        """Every x, every y, every heading and every rank."""
        fields = "mX", "mY", "mHeading", "mRank"
        return [[getattr(dragon, field) for dragon in self.dragons] for field in fields]


class ArrayFlock:
    """One array for each field, with a number in it for each dragon."""

    def __init__(self, swarm: "Swarm", count: int, earlier: list[Many]) -> None:
        np = find_numpy()
        rank, angle = trait_arrays(count)
        with np.errstate(all="ignore"):  # some may have flown too far for an array to hold
            self.x, self.y = swarm.goal_of(rank, angle, np)
            self.heading = np.degrees(angle) + 90
            for field, kept in zip((self.x, self.y, self.heading), earlier, strict=True):
                field[: len(kept)] = kept[:count]

    def __len__(self) -> int:
        return len(self.x)

    def update(self, swarm: "Swarm") -> None:
        """CDragon.update(), for all of them at once."""
        np = find_numpy()
        rank, angle = trait_arrays(len(self))
        with np.errstate(all="ignore"):  # below a divisor of 0.5 they fly apart, to infinity
            goal_x, goal_y = swarm.goal_of(rank, angle, np)
            gap_x, gap_y = goal_x - self.x, goal_y - self.y
            turn = angles_of(gap_x, gap_y) - self.heading
            turn -= 360 * np.floor(turn / 360 + 0.5)  # the short way round
            has_gap = (gap_x != 0) | (gap_y != 0)
            self.heading += has_gap * turn / swarm.turn_divisor
            divisor = swarm.divisor_of(rank)
            self.x += gap_x / divisor
            self.y += gap_y / divisor

    def columns(self) -> list[Many]:
        return [self.x, self.y, self.heading, trait_arrays(len(self))[0]]


class Swarm(Scene):
    about = ABOUT
    menu_place = ("following", 4)
    shows = ("cost",)
    focus = "dragon"
    tunes_objects = False
    has_axes = False
    picture_frame = 2

    count = Constant(
        2000, _("Dragons"), whole=True, step=500, slider=(500, 50_000), limits=(1, 500_000)
    )
    look = Constant("sprites", _("Drawn as"), choices={"sprites": _("sprites"), "dots": _("dots")})
    plain_objects = Constant(False, _("Plain objects"))
    laziness = Constant(45, _("Laziness"), step=5, slider=(0, 150), limits=(0, 1e6))
    spread = Constant(170, _("Spread"), "px", step=10, slider=(0, 300), limits=(0, 1e4))
    arms = Constant(3, _("Arms"), whole=True, slider=(0, 8), limits=(0, 100))
    swirl = Constant(0.8, _("Swirl"), "°/frame", step=0.1, slider=(-3, 3), limits=(-30, 30))
    size = Constant(12, _("Size"), "px", step=1, slider=(4, 30), limits=(1, 100))
    divisor = CDragon.divisor.reuse(6, _("Smallest divisor"))
    turn_divisor = CDragon.turn_divisor.reuse()
    master_speed = CMaster.speed.reuse(8)

    presets = (
        Preset(_("Galaxy"), {"count": 200_000, "look": "dots"}),
        Preset(
            _("Silk"), {"count": 150_000, "look": "dots", "arms": 2, "spread": 260, "laziness": 110}
        ),
        Preset(_("Flower"), {"count": 6000, "arms": 7, "size": 7, "laziness": 10}),
        Preset(_("Half a million"), {"count": 500_000, "look": "dots"}),
    )

    @Measure(_("Dragons flying"))
    def flying(self) -> int:
        return len(self.flock)

    def setup(self) -> None:
        self.turned = 0.0  # radians
        self.frames_alone = PATIENCE
        self.master = self.add("master", CMaster())  # added first, so he moves first
        self.master.setXY(*self.figure_of_eight())
        self.add("dragon", CSwarmDragon(self, 0))  # for the instruments to look at
        self.flock: ArrayFlock | ObjectFlock = ObjectFlock(self, 0, [(), (), ()])

    def on_tweak(self) -> None:
        """The dragons that stay keep their places, and new ones start at their goals."""
        kind = ObjectFlock if self.plain_objects or find_numpy() is None else ArrayFlock
        count = min(self.count, MOST_OBJECTS) if kind is ObjectFlock else self.count
        if type(self.flock) is not kind or len(self.flock) != count:
            self.flock = kind(self, count, self.flock.columns()[:3])

    def update(self, inputs: Inputs) -> None:
        is_led = inputs.pointer or inputs.click or inputs.steer != (0, 0) or self.held == "master"
        self.frames_alone = 0 if is_led else self.frames_alone + 1
        if self.frames_alone > PATIENCE:
            inputs = Inputs(self.figure_of_eight(), self.figure_of_eight())
        self.master.obey(inputs)
        self.turned += math.radians(self.swirl)
        self.move_objects()
        self.flock.update(self)

    def figure_of_eight(self) -> CVector:
        angle = self.frame * 0.014
        return CVector(320 + 125 * math.sin(angle), 180 + 50 * math.sin(2 * angle))

    def divisor_of(self, rank: Many) -> Many:
        return self.divisor + self.laziness * rank

    def goal_of(self, rank: Many, angle: Many, maths: Any) -> tuple[Many, Many]:
        """A place on a ring round the master. `maths` is math for a number, numpy for an array."""
        angle = angle + self.turned * (1.6 - rank)  # inner rings turn faster
        # Each ring is rippled a little later than the last. Where they crowd, arms appear.
        ripple = maths.sin(self.arms * (angle - self.turned) + 11 * rank)
        radius = self.spread * (0.17 + 0.83 * rank) * (1 + 0.2 * ripple)
        across, down = radius * maths.cos(angle), radius * maths.sin(angle)
        return self.master.mX + across * 1.7, self.master.mY + down  # wide, like the window

    def caption(self) -> str:
        if find_numpy() is None:
            return tr(
                "The package numpy is missing, so these are plain objects: at most {most}.",
                most=MOST_OBJECTS,
            )
        if self.plain_objects and self.count > MOST_OBJECTS:
            return tr("Plain objects are slow, so they stop at {most}.", most=MOST_OBJECTS)
        if self.plain_objects:
            return tr("Each dragon is an object, updated in its turn. Watch the time for update.")
        if self.look == "sprites" and self.count > MOST_SPRITES:
            return tr(
                "All fly, but sprites stop at {most}. Dots show every one.", most=MOST_SPRITES
            )
        return tr("Each dragon has its own divisor: gold is quick, green is lazy.")

    def draw(self, canvas: Canvas) -> None:
        sprite, most = ("whelp", MOST_SPRITES) if self.look == "sprites" else ("", self.count)
        x, y, heading, rank = (column[:most] for column in self.flock.columns())
        canvas.cloud(Cloud(x, y, heading=heading, hue=rank, sprite=sprite, size=self.size))
