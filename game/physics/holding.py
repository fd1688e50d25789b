"""The forces of the bonds through one sub-step, and the mending of what they let slip."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.physics.bonds import Bond, Grip, Solver, ends
from game.physics.disc import Disc, Spot, Thing, dot, length, position, velocity
from game.physics.hits import first_moment
from game.physics.meetings import first_zero
from game.physics.walls import Face, Piece

_WORK = 2000  # bonds put right in one solve, at most
_STILL = 1e-7  # of the speed that a sub-step's pushes give: less is only rounding
_EASING = 0.3  # of a radius: how far an overlap is undone in a frame
_SLOP = 0.004  # of a radius: the overlap that a crowd is left with


class Terms(NamedTuple):
    """How one sub-step is to be worked out."""

    span: float
    hop: float  # a bounce that would be over sooner than this is rest
    precision: float  # to which its forces are solved
    careful: bool  # there is time to end it early, at whatever changes a force


ROUGH = 1e-4  # the precision of a crowd, which is also left with a little overlap


def rounds_for(bonds: Sequence[Bond], precision: float) -> int:
    return max(8, (_WORK if precision < ROUGH else _WORK // 4) // (len(bonds) + 4))


def noise(a: Thing, b: Thing, span: float) -> float:
    """A speed between these two that is too small to be real."""
    pushes = length(a.mPush) + length(b.mPush) + length(a.mHeld) + length(b.mHeld)
    speeds = abs(a.mVelX) + abs(a.mVelY) + abs(b.mVelX) + abs(b.mVelY)
    return _STILL * pushes * span + 1e-12 * speeds


def jolt(bonds: Sequence[Bond], terms: Terms) -> int:
    """At once, stop whatever motion the bonds do not allow: a rope snaps taut with no bounce."""

    def is_strained(bond: Bond) -> bool:
        wrong = bond.strain((velocity(bond.a) - velocity(bond.b)) * bond.normal.conjugate())
        return wrong > (1e3 if bond.is_curved else 1) * noise(bond.a, bond.b, terms.span)

    effort = 0
    if any(map(is_strained, bonds)):
        solver = Solver({thing: velocity(thing) for thing in ends(bonds)})
        for bond in bonds:
            solver.add(bond, bond.normal, 0.0, 0.0)
        effort = solver.solve(rounds_for(bonds, terms.precision), terms.precision)
        for disc, found in solver.results():
            disc.mVelX, disc.mVelY = found.real, found.imag
    return effort


class Holding:
    """Sets mHeld of everything that is bonded or braked, for a sub-step of `span`.

    If it is `careful`, what slides is taken to go on sliding, and first_stop() says until when.
    """

    def __init__(self, bonds: list[Bond], grips: list[Grip], terms: Terms, straight: bool) -> None:
        span, _hop, precision, careful = terms
        self.bonds, self.span, self.careful = bonds, span, careful
        self._sliding: list[tuple[Thing, Thing, complex]] = []  # a, against b, which way
        things = ends(bonds) | dict.fromkeys(grip.disc for grip in grips)
        self.held = things
        solver = Solver({thing: velocity(thing) + thing.mPush * span for thing in things})
        # A long chain that is only roughly solved would whip itself up if it foresaw its turning.
        chain = [b for b in bonds if b.kind in ("rod", "rope") and b.a.mLightness * b.b.mLightness]
        self._unforeseen = ends(chain) if len(chain) > 2 and not careful else {}
        normals = [self._want(solver, bond, straight) for bond in bonds]
        holding = [grip for grip in grips if not self._slides(solver, grip)]
        self.effort = solver.solve(rounds_for(bonds, precision), precision, holding, span)
        for bond, (normal, turn), impulse in zip(bonds, normals, solver.impulses, strict=True):
            bond.trend, bond.force = impulse / span - bond.force, impulse / span
            if careful and turn:
                self._bend(bond, bond.force * turn / span)
            bond.normal = normal
        for disc, found in solver.results():
            self._hold(disc, found)

    def _want(self, solver: Solver, bond: Bond, straight: bool) -> tuple[complex, complex]:
        """Add its wish. Gives its normal half way through the sub-step, and how that turns."""
        a, b, span, normal, turn = bond.a, bond.b, self.span, bond.normal, 0j
        relative = velocity(a) - velocity(b)
        is_open = bond.gap > 0 if bond.kind == "contact" else bond.gap < 0 and bond.kind == "rope"
        along, across = -bond.gap / span if is_open else 0.0, 0.0
        distance = bond.length + bond.gap
        if bond.is_curved and distance and not (a in self._unforeseen or b in self._unforeseen):
            later = relative + (a.mPush + a.mHeld - b.mPush - b.mHeld) * span
            if straight:  # a straight move across the normal ends further away
                # The guess holds last frame's jolts too, and must not be what makes it fly in.
                guess, known = dot(later, normal * 1j), dot(relative, normal * 1j)
                sideways = min(abs(guess), abs(known) + length(a.mPush - b.mPush), distance)
                along += math.sqrt((distance - sideways) * (distance + sideways)) - distance
            else:
                last = _unit(normal * distance + (relative + later) * (span / 2), normal)
                normal, turn = _unit(normal + last, normal), last - normal
                along += dot(normal - last, later)
        if self.careful and bond.friction:
            slip = dot(relative, bond.normal * 1j)
            if abs(slip) > noise(a, b, span):
                across = -math.copysign(math.inf, slip)
                self._sliding.append((a, b, normal * 1j * slip))
        solver.add(bond, normal, along, across, bond.force * span)
        return normal, turn

    def _slides(self, solver: Solver, grip: Grip) -> bool:
        disc, moving = grip.disc, velocity(grip.disc)
        if not self.careful or length(moving) <= noise(disc, _GROUND, self.span):
            return False
        accel = disc.mPush + disc.mHeld - grip.accel + grip.resist(moving, self.span * 1e-12)
        slowing = -dot(accel, moving) / dot(moving, moving)
        midway = moving + accel * (self.span / max(1, slowing * self.span) / 2)
        grip.accel = grip.resist(midway, self.span * 1e-12)
        solver.velocities[solver.index[disc]] += grip.accel * self.span
        self._sliding.append((disc, _GROUND, moving))
        return True

    def _hold(self, disc: Disc, found: complex) -> None:
        """What rests stays exactly still, and what slides along an axis stays exactly on it."""
        tiny = _STILL * self.span * max(length(disc.mPush), length(disc.mHeld))
        start = velocity(disc)
        if abs(start.real) + abs(found.real) <= tiny:
            start, found, disc.mJerk = start.imag * 1j, found.imag * 1j, disc.mJerk.imag * 1j
        if abs(start.imag) + abs(found.imag) <= tiny:
            start, found, disc.mJerk = start.real + 0j, found.real + 0j, disc.mJerk.real + 0j
        disc.mVelX, disc.mVelY = start.real + 0.0, start.imag + 0.0
        disc.mHeld = (found - start) / self.span - disc.mPush
        if not start.real and not found.real:
            disc.mHeld = complex(-disc.mPush.real, disc.mHeld.imag)
        if not start.imag and not found.imag:
            disc.mHeld = complex(disc.mHeld.real, -disc.mPush.imag)

    def follow_trends(self, since: float) -> None:
        """Let each force go on changing as it has since the middle of the last sub-step."""
        for bond in self.bonds:
            if bond.is_curved or bond.a.mIsTangled or bond.b.mIsTangled:
                self._bend(bond, bond.trend * bond.normal / since)

    def _bend(self, bond: Bond, change: complex) -> None:
        for end, sign in ((bond.a, 1), (bond.b, -1)):
            if end.mLightness:
                jerk, accel = change * (sign * end.mLightness), end.mPush + end.mHeld
                end.mJerk += complex(
                    jerk.real if end.mVelX or accel.real else 0,
                    jerk.imag if end.mVelY or accel.imag else 0,
                )

    def first_stop(self, slack: Sequence[Bond]) -> float:
        """When a slider stops or leaves its face, or a slack rope is taut, as they now fly."""
        first = self.span
        for a, b, way in self._sliding:

            def has_stopped(t: float, a: Thing = a, b: Thing = b, way: complex = way) -> bool:
                return dot(complex(*a.at(t)[2:]) - complex(*b.at(t)[2:]), way) <= 0

            if has_stopped(first):
                first = first_moment(has_stopped, 0, first)
        for rope in slack:

            def is_taut(t: float, rope: Bond = rope) -> bool:
                return math.dist(rope.a.at(t)[:2], rope.b.at(t)[:2]) >= rope.length

            if is_taut(first):
                first = first_moment(is_taut, 0, first)
        for bond in self.bonds:
            if isinstance(face := bond.b, Face) and bond.force and bond.kind == "contact":
                first = min(first, _leaving(bond.a, face, first))
        return first


def _leaving(disc: Thing, face: Face, span: float) -> float:
    gone = dot(position(disc) - position(face), face.along)
    speed, accel = dot(velocity(disc), face.along), dot(disc.accel_at(span / 3), face.along)
    past = 2 * face.slack(disc.mRadius)
    return min(
        first_zero(gone + past, speed, accel),
        first_zero(face.length + past - gone, -speed, -accel),
    )


def mend(bonds: Sequence[Bond], precision: float) -> int:
    """Undo overlap and stretch by moving things, which gives them no speed. Walls come last."""
    wishes, is_needed, precise = [], False, precision < ROUGH
    for bond in bonds:
        bond.measure()
        a, b, wish = bond.a, bond.b, complex(-bond.gap)
        if bond.kind == "weld":
            wish = bond.offset - (position(a) - position(b))
        elif bond.kind == "contact" and bond.gap < 0:
            radius = min(a.mRadius, b.mRadius or math.inf)
            wish = complex(
                min(max(-bond.gap - (not precise) * _SLOP * radius, 0), _EASING * radius)
            )
        is_needed = is_needed or bond.strain(-wish) > precision * bond.length
        wishes.append(wish)
    if not is_needed:
        return 0
    solver = Solver(dict.fromkeys(ends(bonds), 0j))
    for bond, wish in zip(bonds, wishes, strict=True):
        solver.add(bond, bond.normal, wish.real, wish.imag if bond.kind == "weld" else None)
    effort = solver.solve(rounds_for(bonds, precision) // 2, 1e-3 if precise else 3e-2)
    for disc, shift in solver.results():
        # A solid one is never moved so far that its centre could cross a wall.
        if disc.solid and length(shift) > _EASING * disc.mRadius:
            shift *= _EASING * disc.mRadius / length(shift)
        disc.mX, disc.mY = disc.mX + shift.real, disc.mY + shift.imag
    for bond in bonds:
        if isinstance(bond.b, Piece):
            bond.measure()
            if (depth := min(-bond.gap - _SLOP * bond.length, 2 * _EASING * bond.length)) > 0:
                bond.a.mX += bond.normal.real * depth
                bond.a.mY += bond.normal.imag * depth
    return effort


def _unit(vector: complex, otherwise: complex) -> complex:
    return vector / size if (size := length(vector)) else otherwise


_GROUND = Spot()  # what a brake holds on to
