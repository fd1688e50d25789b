"""What holds things in place: resting contacts, rods, ropes, welds and brakes, and their solver."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, Protocol

from game.physics.disc import Disc, Thing, dot, length, position
from game.physics.linear import Row, solve_sparse
from game.physics.meetings import apart
from game.physics.vector import CVector
from game.physics.walls import Face

Kind = Literal["contact", "rod", "rope", "weld"]
# The least and the most that each pushes along its normal, and how hard it can hold across it.
_LIMITS = {
    "contact": (0.0, math.inf, 0.0),
    "rod": (-math.inf, math.inf, 0.0),
    "rope": (-math.inf, 0.0, 0.0),
    "weld": (-math.inf, math.inf, math.inf),
}
_FEW_CONTACTS = 12


class Bond:
    """Between a and b. Its `force` is on a: along the normal (real) and across it (imaginary)."""

    def __init__(self, kind: Kind, a: Thing, b: Thing, length: float = 0.0) -> None:
        self.kind, self.a, self.b = kind, a, b
        self.length = a.mRadius + b.mRadius if kind in ("contact", "weld") else length
        self.offset = position(a) - position(b)  # a weld keeps this
        self.friction = max(a.friction, b.friction) if kind == "contact" else 0.0
        self.is_curved = kind != "weld" and not isinstance(b, Face)
        self.force = 0j
        self.normal, self.gap = 1 + 0j, 0.0  # from b to a; how much further apart than `length`
        self.trend = 0j  # how much the force has changed since the sub-step before
        self.strikes = 0  # impacts between the two in this sub-step

    def measure(self) -> None:
        a, b = self.a, self.b
        if self.kind != "weld":
            self.normal, distance = apart(a, b, complex(a.mX - b.mX, a.mY - b.mY))
            self.gap = distance - self.length

    def strain(self, parting: complex) -> float:
        """How much of this motion, along and across the normal, it does not allow."""
        if self.kind == "weld":
            return length(parting)
        if self.kind == "rod":
            return abs(parting.real)
        return parting.real if self.kind == "rope" else -parting.real


class Brake(Protocol):
    def resist(self, velocity: CVector, time: float) -> CVector: ...


class Grip:
    """A brake, on the disc that has it."""

    def __init__(self, disc: Disc, brake: Brake) -> None:
        self.disc, self.brake = disc, brake
        self.accel = 0j

    def resist(self, velocity: complex, time: float) -> complex:
        return complex(*self.brake.resist(CVector(velocity.real, velocity.imag), time))


class Solver:
    """Finds the impulses that give each bond the relative velocity that it wants.

    It goes round the bonds, putting each right in turn (Gauss–Seidel). After each round it goes on
    a little the way that the rounds have been going (conjugate gradients), which is what lets a
    light body carry a heavy one. Given displacements for velocities, it removes overlap.
    """

    def __init__(self, velocities: Mapping[Thing, complex]) -> None:
        self.index = {thing: number for number, thing in enumerate(velocities)}
        self.velocities = list(velocities.values())
        self.impulses: list[complex] = []
        self._rows: list[tuple[int, int, float, float, float, complex, complex]] = []
        self._links: list[int] = []  # which of the rows are rods and ropes
        self._smooth: list[int] = []  # and which are contacts with no friction
        self._wants: list[tuple[float, float, float, float, float, float]] = []

    def results(self) -> Iterator[tuple[Disc, complex]]:
        """Each thing that can be pushed, with its velocity."""
        for thing, found in zip(self.index, self.velocities, strict=True):
            if thing.mLightness and isinstance(thing, Disc):
                yield thing, found

    def add(
        self, bond: Bond, normal: complex, along: float, across: float | None, guess: complex = 0j
    ) -> None:
        """Want a relative velocity `along` the normal, and `across` it if friction has a say."""
        a, b = bond.a, bond.b
        i, j = self.index[a], self.index[b]
        mass = 1 / (a.mLightness + b.mLightness)
        self._rows.append((i, j, a.mLightness, b.mLightness, mass, normal, normal.conjugate()))
        friction = 0.0 if across is None else bond.friction
        self._wants.append((along, across or 0.0, friction, *_LIMITS[bond.kind]))
        self._links += [len(self.impulses)] * (bond.kind in ("rod", "rope"))
        self._smooth += [len(self.impulses)] * (bond.kind == "contact" and not friction)
        self.impulses.append(guess)
        if guess:
            self.velocities[i] += guess * normal * a.mLightness
            self.velocities[j] -= guess * normal * b.mLightness

    def solve(
        self, rounds: int, precision: float, grips: Sequence[Grip] = (), time: float = 1.0
    ) -> int:
        """Gives its effort. `grips` are brakes that try to stop their discs in so much `time`."""
        for grip in grips:
            self.velocities[self.index[grip.disc]] += grip.accel * time
        # A chain is solved together with the few smooth things that it touches.
        exact = self._links + (self._smooth if len(self._smooth) <= _FEW_CONTACTS else [])
        for _attempt in range(6) if len(self._links) > 1 else ():
            if self._solve_at_once(exact):
                break
        last_change, enough, left = math.inf, 0.0, 0
        onward_impulses, onward_velocities = [0j] * len(self.impulses), [0j] * len(self.velocities)
        for left in reversed(range(rounds)):
            impulses, velocities = self.impulses[:], self.velocities[:]
            change = self._brake(grips, time) + self._round()
            if not enough:
                held = zip(self.impulses, self._rows, strict=True)
                total = change + sum([(p * p.conjugate()).real / row[4] for p, row in held])
                enough = total * precision * precision
            if not (change > enough and left):
                break
            share, last_change = change / last_change, change
            share = 0.0 if share > 1 or grips else share
            self.impulses, onward_impulses = _onward(
                impulses, self.impulses, onward_impulses, share
            )
            self.velocities, onward_velocities = _onward(
                velocities, self.velocities, onward_velocities, share
            )
        return (rounds - left) * len(self._rows)

    def _solve_at_once(self, numbers: list[int]) -> bool:
        """Put a whole chain right at once, which going round it would take very long to do.

        False if it must be done again, because a rope or a contact has taken hold or let go.
        """
        rows: dict[int, Row] = {}
        errors: dict[int, float] = {}
        meeting: dict[int, list[tuple[int, complex]]] = {}  # at each body: rows, and their ways
        for k in numbers:
            i, j, light_a, light_b, mass, normal, _unturn = self._rows[k]
            if self.impulses[k] or self._takes_hold(k):
                rows[k], errors[k] = {k: 1 / mass}, self._error(k)
                for end, way, lightness in ((i, normal, light_a), (j, -normal, light_b)):
                    for other, its_way in meeting.setdefault(end, []) if lightness else ():
                        shared = rows[k].get(other, 0.0) + dot(way, its_way) * lightness
                        rows[k][other] = rows[other][k] = shared
                    meeting.setdefault(end, []).append((k, way))
        if (changes := solve_sparse(rows, errors)) is None:
            return True
        is_done = True
        for k, change in changes.items():
            i, j, light_a, light_b, _mass, normal, _unturn = self._rows[k]
            if not self._wants[k][3] <= self.impulses[k].real + change <= self._wants[k][4]:
                change, is_done = -self.impulses[k].real, False
            self.impulses[k] += change
            self.velocities[i] += normal * (change * light_a)
            self.velocities[j] -= normal * (change * light_b)
        return is_done and not any(k not in rows and self._takes_hold(k) for k in numbers)

    def _takes_hold(self, k: int) -> bool:
        """A rod always does, and the others if they can push the way that is needed."""
        least, most = self._wants[k][3:5]
        return bool(least and most) or self._error(k) * (least or most) > 0

    def _error(self, k: int) -> float:
        i, j, _light_a, _light_b, _mass, normal, _unturn = self._rows[k]
        return self._wants[k][0] - dot(self.velocities[i] - self.velocities[j], normal)

    def _round(self) -> float:
        velocities, impulses, wants, total = self.velocities, self.impulses, self._wants, 0.0
        for k, (i, j, light_a, light_b, mass, normal, unturn) in enumerate(self._rows):
            along, across, friction, least, most, hold = wants[k]
            old, relative = impulses[k], (velocities[i] - velocities[j]) * unturn
            push = old.real + (along - relative.real) * mass
            push = least if push < least else most if push > most else push
            if limit := friction * push + hold:
                rub = old.imag + (across - relative.imag) * mass
                new = complex(push, -limit if rub < -limit else limit if rub > limit else rub)
            else:
                new = push + 0j
            if change := (new - old) * normal:
                impulses[k] = new
                velocities[i] += change * light_a
                velocities[j] -= change * light_b
                total += (change.real * change.real + change.imag * change.imag) / mass
        return total

    def _brake(self, grips: Sequence[Grip], time: float) -> float:
        total = 0.0
        for grip in grips:
            i = self.index[grip.disc]
            unbraked = self.velocities[i] - grip.accel * time
            accel = grip.resist(unbraked, time)
            change = length(accel - grip.accel) * time
            grip.accel, self.velocities[i] = accel, unbraked + accel * time
            total += change * change * grip.disc.mass
        return total


def _onward(
    before: list[complex], after: list[complex], way: list[complex], share: float
) -> tuple[list[complex], list[complex]]:
    """The values a little further along the way, and the way as it now is."""
    if share:
        after = [now + step * share for now, step in zip(after, way, strict=True)]
    return after, [now - then for now, then in zip(after, before, strict=True)]


def ends(bonds: Iterable[Bond]) -> dict[Thing, None]:
    return dict.fromkeys([end for bond in bonds for end in (bond.a, bond.b)])


def groups(bonds: Iterable[Bond]) -> dict[Thing, list[Thing]]:
    """For each thing that can be pushed, all such things that these bonds join it to."""
    found: dict[Thing, list[Thing]] = {}
    for bond in bonds:
        joined = [found.setdefault(end, [end]) for end in (bond.a, bond.b) if end.mLightness]
        if len(joined) == 2 and joined[0] is not joined[1]:
            small, large = sorted(joined, key=len)
            large += small
            found.update(dict.fromkeys(small, large))
    return found
