"""Level 5. Bézier curves: two points that the path never touches decide all of it."""

from itertools import pairwise
from typing import NamedTuple

from game import (
    WORLD_HEIGHT,
    WORLD_WIDTH,
    About,
    Canvas,
    CFlyer,
    CGameObject,
    Constant,
    CVector,
    Inputs,
    _,
    bezier_path,
    bezier_point,
    swept_circle_hit,
    tr,
)
from game.quest.level import CCompanion, Level, touches
from game.quest.scenery import draw_country

START, FINISH = CVector(40, 200), CVector(600, 200)
RING, BULLSEYE, STING = 20, 7, 22  # px
FLIGHT = 130  # frames


class Course(NamedTuple):
    """The rings are put on a curve, so that there is sure to be a way through them."""

    p1: CVector
    p2: CVector
    ring_ts: tuple[float, ...]
    bug_t: float  # where along that curve a bug crosses it

    def point(self, t: float) -> CVector:
        return bezier_point((START, self.p1, self.p2, FINISH), t)

    def rings(self) -> list[CVector]:
        return [self.point(t) for t in self.ring_ts]


COURSES = (
    Course(CVector(200, 40), CVector(440, 40), (0.3, 0.7), 0.5),
    Course(CVector(240, 10), CVector(400, 350), (0.2, 0.5, 0.8), 0.65),
    Course(CVector(60, 350), CVector(300, 20), (0.2, 0.5, 0.75), 0.88),
    Course(CVector(620, 350), CVector(120, 10), (0.15, 0.35, 0.65, 0.88), 0.5),
)


class CCourier(CFlyer):
    degree = CFlyer.degree.reuse(3)
    step = CFlyer.step.reuse(0)
    p0_x, p0_y = CFlyer.p0_x.reuse(START.x), CFlyer.p0_y.reuse(START.y)
    p3_x, p3_y = CFlyer.p3_x.reuse(FINISH.x), CFlyer.p3_y.reuse(FINISH.y)

    def draw(self, canvas: Canvas) -> None:
        """The level draws the curve, with handles on the two middle points only."""


class CPatrol(CGameObject):
    sprite, size, pose, color, label = "bug", 30.0, "upright", "red", _("Bug")


def coordinate(default: float, label: str, most: float) -> Constant[float]:
    return Constant(default, label, "px", step=5, slider=(0, most), limits=(0, most))


class Rings(Level):
    about = About(
        _("Ring Flight"),
        _("Drag P1 and P2 to bend the path through the rings, then launch."),
        equations=("P = (1−t)³·P0 + 3(1−t)²t·P1 + 3(1−t)t²·P2 + t³·P3",),
        mouse=_("drag the points"),
        action=_("launch"),
    )
    key, icon, lesson, ghost_sprite = "rings", "ring", "bezier", "flyer"
    goals = (_("Fly all four courses"), _("Lose no heart"), _("Hit the centre of every ring"))
    seconds_allowed = 180

    p1_x, p1_y = coordinate(200, "P1 x", WORLD_WIDTH), coordinate(260, "P1 y", WORLD_HEIGHT)
    p2_x, p2_y = coordinate(440, "P2 x", WORLD_WIDTH), coordinate(260, "P2 y", WORLD_HEIGHT)

    def begin(self) -> None:
        self.flyer = self.add("flyer", CCourier())
        self.add("dragon", CCompanion(self.flyer)).setXY(10, 240)
        self.bug = self.add("bug", CPatrol())
        self.bug.setBounds(0, 20, WORLD_WIDTH, 320)
        self.bug.setBoundAction(CGameObject.BOUNCE)
        self.flown = self.bullseyes = 0
        self.get_ready()

    def on_tweak(self) -> None:
        flyer = self.flyer
        flyer.p1_x, flyer.p1_y, flyer.p2_x, flyer.p2_y = self.p1_x, self.p1_y, self.p2_x, self.p2_y
        flyer.onTweak()

    @property
    def course(self) -> Course:
        return COURSES[min(self.flown, len(COURSES) - 1)]

    def get_ready(self) -> None:
        self.flyer.step = self.flyer.mPhase = 0.0
        self.flyer.stopMove()
        self.on_tweak()
        self.rings = self.course.rings()  # those still to be flown through
        self.centred: set[CVector] = set()
        self.bug.setXY(self.course.point(self.course.bug_t).x, 20)
        self.bug.setVelY(1.2 + 0.4 * self.flown)

    def play(self, inputs: Inputs) -> None:
        if inputs.action and not self.flyer.step:
            self.flyer.step = 1 / FLIGHT
            self.burst(START, "pink", sound="jump")
        before = self.flyer.getXY()
        self.move_objects()
        self.pass_rings(before, self.flyer.getXY())
        if touches(self.flyer, self.bug.getXY(), STING):
            self.lose_heart(self.flyer.getXY())
            self.get_ready()
        elif self.flyer.mPhase >= 1:
            self.arrive()

    def pass_rings(self, before: CVector, now: CVector) -> None:
        for ring in self.course.rings():
            if ring in self.rings and swept_circle_hit(before, now, ring, RING) is not None:
                self.rings.remove(ring)
                self.burst(ring, "gold", sound="gem")
            is_centred = swept_circle_hit(before, now, ring, BULLSEYE) is not None
            if is_centred and ring not in self.centred:
                self.centred.add(ring)
                self.burst(ring, "green", tr("Perfect!"))

    def arrive(self) -> None:
        if self.rings:
            self.lose_heart(self.rings[0], tr("Missed!"))
        else:
            self.flown, self.bullseyes = self.flown + 1, self.bullseyes + len(self.centred)
            self.burst(FINISH, "pink", sound="bonus", shake=0.3)
        if self.flown == len(COURSES):
            self.win()
        else:
            self.get_ready()

    def hero(self) -> CGameObject:
        return self.flyer

    def feats(self) -> tuple[bool, bool]:
        return self.is_unhurt, self.bullseyes == sum(len(course.ring_ts) for course in COURSES)

    def status(self) -> str:
        return tr("Courses: {done} of {all}", done=self.flown, all=len(COURSES))

    def caption(self) -> str:
        return tr("The path leaves toward P1 and arrives from P2. Time the launch to miss the bug.")

    def draw(self, canvas: Canvas) -> None:
        draw_country(canvas, 350)
        curve = self.flyer.mCurve
        path = bezier_path(curve)
        canvas.line(START, curve[1], "muted", 0.6, dashed=True)
        canvas.line(FINISH, curve[2], "muted", 0.6, dashed=True)
        canvas.path(path, "pink", 1.3)
        canvas.sprite("master", FINISH + (22, 0), 38)
        for ring in self.rings:
            canvas.sprite("ring", ring, 2 * RING + 8)
            is_centred = passes(path, ring, BULLSEYE)
            canvas.dot(ring, "right" if is_centred else "muted", 2 if is_centred else 0.8)
            if passes(path, ring, RING):
                canvas.circle(ring, RING + 6, "right", 1.3)
        canvas.handle("p1_x", "p1_y", "P1", "pink")
        canvas.handle("p2_x", "p2_y", "P2", "pink")


def passes(path: tuple[CVector, ...], centre: CVector, radius: float) -> bool:
    near = (piece for piece in pairwise(path) if abs(piece[0].x - centre.x) < 70)
    return any(swept_circle_hit(start, end, centre, radius) is not None for start, end in near)
