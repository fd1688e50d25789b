"""The impacts and touches of one sub-step, played in their order, a pair at a time."""

import heapq
import math
from typing import Protocol

from game.physics.bonds import Bond, Solver, ends, groups
from game.physics.boxes import Box, overlapping
from game.physics.disc import Disc, Thing, dot, velocity
from game.physics.holding import noise, rounds_for
from game.physics.meetings import apart, distance_at, meeting
from game.physics.space import touch_key
from game.physics.substep import SubStep, in_order
from game.physics.walls import HAIR, Face, Piece

MOST_IMPACTS = 200  # of one disc in one sub-step; then it waits out the rest
_SKIN = 0.1  # of a radius: how far a resting pair may sink before that counts as an impact
_WORK_OF_A_BLOW = 4
_MOMENTS = 1e10  # in a sub-step. Impacts in the same one go in the order of their names


class Listener(Protocol):
    def watch(self, until: float) -> float | None:
        """The flights hold until then. It may give an earlier time to end the sub-step at."""

    def look(self, time: float) -> bool:
        """Something has changed all at once. True ends the sub-step."""

    def touch(self, a: Thing, b: Thing, time: float) -> None:
        """A touch that is looked out for begins."""


class Impacts:
    def __init__(self, step: SubStep, end: float, clock: float, listener: Listener) -> None:
        self.step, self.space, self.listener = step, step.space, listener
        self.end, self.clock = end, clock  # the world's time as the sub-step begins
        self.is_cut = False
        self._queue: list[
            tuple[int, str, str, int, float, int | None, int | None, Thing, Thing]
        ] = []
        self._count = 0
        self._changes: dict[Thing, int] = {}  # of course; an impact foreseen before one is off
        self._waiting: dict[Disc, tuple[complex, float]] = {}  # their velocities and lightnesses
        self._rigid = [bond for bond in step.bonds if bond.kind in ("rod", "weld")]
        self._joined = groups(self._rigid)

    def play(self) -> float:
        """Gives the time at which the sub-step ends."""
        self._update_touches()
        if self.listener.look(0.0):
            self._cut(0.0)
            return 0.0
        for a, b in self.step.pairs:
            self._foresee(a, b, 0.0)
        for thing in self.step.held:
            if thing.mLightness and thing.solid and not self._fits(thing):
                self._look_ahead(thing, 0.0)
        now, changes = 0.0, self._changes
        while self._queue:
            time, changes_a, changes_b, a, b = heapq.heappop(self._queue)[4:]
            if time > self.end + self.step.span / _MOMENTS:
                break
            is_still_on = changes_a == changes.get(a) and changes_b == changes.get(b)
            if is_still_on and not (a.mIsGone or b.mIsGone):
                now = min(max(now, time), self.end)
                self._meet(a, b, now)
        self._watch(self.end)
        for disc, (resumed, lightness) in self._waiting.items():
            disc.mVelX, disc.mVelY, disc.mLightness = resumed.real, resumed.imag, lightness
            disc.mSince = self.end
        return self.end

    def _cut(self, time: float) -> None:
        if self.step.careful:
            self.end, self.is_cut = min(self.end, time), True

    def _watch(self, until: float) -> bool:
        """Whether the sub-step lasts until then."""
        if (sooner := self.listener.watch(until)) is not None:
            self._cut(sooner)
        return until <= self.end

    def _update_touches(self) -> None:
        space = self.space
        resting = {
            touch_key(bond.a, bond.b): (bond.a, bond.b)
            for bond in space.contacts.values()
            if _is_sensed(bond.a, bond.b)
        }
        for key, (a, b) in list(space.touching.items()):
            is_there = not (a.mIsGone or b.mIsGone)
            stays = key in resting or space.exempt.get(key) or (a.mIsland and not b.mLightness)
            if not (is_there and (stays or space.overlap(a, b, 0.0))):
                del space.touching[key]
                space.exempt.pop(key, None)
        for a, b in resting.values():
            self._begin_touch(a, b, 0.0)

    def _begin_touch(self, a: Thing, b: Thing, time: float) -> None:
        if (key := touch_key(a, b)) not in self.space.touching and not (a.mIsGone or b.mIsGone):
            self.space.touching[key] = a, b
            is_over, links = self.listener.look(time), len(self.space.links)
            self.listener.touch(a, b, time)
            if is_welded := links != len(self.space.links):
                self._weld(self.space.links[-1], time)
            if self.listener.look(time) or is_over or is_welded or a.mIsGone or b.mIsGone:
                self._cut(time)

    def _weld(self, weld: Bond, now: float) -> None:
        discs = self._bring(weld.a, weld.b, now)
        weld.offset = complex(*weld.a.at(now)[:2]) - complex(*weld.b.at(now)[:2])
        self._strike_joined(weld, weld.normal, 0.0, discs, now)
        self._rigid.append(weld)
        self._joined = groups(self._rigid)
        self._send_on(discs, now)

    def _bring(self, a: Thing, b: Thing, now: float) -> list[Disc]:
        """The discs that a blow between these two moves, flown to this moment."""
        joined = self._joined
        struck = dict.fromkeys(joined.get(a, [a]) + joined.get(b, [b])) if joined else (a, b)
        discs = [disc for disc in struck if disc.mLightness and isinstance(disc, Disc)]
        for disc in discs:
            if disc.mIsland or disc.mIsTangled or disc in self.step.held:
                self.space.wake(disc)
                self._cut(now)
            disc.fly_to(now)
        return discs

    def _foresee(self, a: Thing, b: Thing, now: float) -> None:
        space, skin = self.space, 0.0
        if collide := space.collide(a, b):
            bond = space.contacts.get((a.name, b.name)) if space.contacts else None
            if bond and not (self._changes and self._is_struck(bond, now)):
                skin = _SKIN * min(a.mRadius, b.mRadius or math.inf)
            time = meeting(a, b, now, self.end, skin)
        elif not _is_sensed(a, b) or touch_key(a, b) in space.touching:
            return
        elif distance_at(a, b, now) <= (a.mRadius + b.mRadius) * (1 + HAIR):
            time = now
        else:
            time = meeting(a, b, now, self.end)
        if time > self.end:
            return
        if isinstance(b, Piece):
            if collide and not b.is_exposed(complex(*a.at(time)[:2]), a.mRadius):
                return
            if not collide and distance_at(a, b, time) > a.mRadius * (1 + 1e3 * HAIR):
                return  # it crosses the line of a face, but beyond its end
        self._count, changes = self._count + 1, self._changes
        order = round(time / self.step.span * _MOMENTS), a.name, b.name, self._count
        heapq.heappush(self._queue, (*order, time, changes.get(a), changes.get(b), a, b))

    def _is_struck(self, bond: Bond, now: float) -> bool:
        """Whether a blow has reached a resting pair, as it runs through Newton's cradle."""
        a, b = bond.a, bond.b
        if bond.strikes >= (20 if self.step.precise else 1):
            return False
        (_x, _y, avx, avy), (_x, _y, bvx, bvy) = a.at(now), b.at(now)
        approach = (bvx - avx) * bond.normal.real + (bvy - avy) * bond.normal.imag
        press = bond.force.real * (a.mLightness + b.mLightness)
        spare = approach * min(a.restitution, b.restitution) - press * self.step.hop / 2
        return spare > 0 and spare > 1e3 * noise(a, b, self.step.span)

    def _meet(self, a: Thing, b: Thing, now: float) -> None:
        is_sensed = _is_sensed(a, b)
        is_watched = is_sensed or self.step.careful or a.mIsWatched or b.mIsWatched
        if is_watched and not self._watch(now):
            return
        if is_sensed:
            self._begin_touch(a, b, now)
        if a.mIsGone or b.mIsGone or not self.space.collide(a, b):
            return
        discs = self._bring(a, b, now)
        has_parted = self._strike(a, b, discs, now)
        if not has_parted:
            self._cut(now)
        if is_watched and self.listener.look(now):
            self._cut(now)
        if is_sensed and has_parted and not self._rests_on(a, b.whole):
            self.space.touching.pop(touch_key(a, b), None)
            if self.listener.look(now):
                self._cut(now)
        self._send_on(discs, now)

    def _send_on(self, discs: list[Disc], now: float) -> None:
        self.space.effort += 10
        self.space.work_left -= _WORK_OF_A_BLOW
        for disc in discs:
            weight = 10 if disc in self._joined else 1  # a blow through rods is that much more work
            count = self._changes[disc] = self._changes.get(disc, 0) + weight
            if count >= MOST_IMPACTS or self.space.is_swamped:
                self._wait(disc)
        for disc in discs:
            self._look_ahead(disc, now)

    def _rests_on(self, disc: Thing, whole: str) -> bool:
        is_held = disc in self.step.held
        contacts = self.space.contacts.values() if is_held else ()
        return any(bond.a is disc and bond.b.whole == whole for bond in contacts)

    def _strike(self, a: Thing, b: Thing, discs: list[Disc], now: float) -> bool:
        """Gives whether they part. If the hop would be too short to see, they rest together."""
        space, (ax, ay, avx, avy), (bx, by, bvx, bvy) = self.space, a.at(now), b.at(now)
        normal, distance = apart(a, b, complex(ax - bx, ay - by))
        relative = complex(avx - bvx, avy - bvy) * normal.conjugate()
        approach, lightness = max(-relative.real, 0), a.mLightness + b.mLightness
        bond = space.contacts.get((a.name, b.name))
        press = dot(b.mPush + b.mHeld - a.mPush - a.mHeld, normal)
        holding = bond.force.real * lightness if bond else 0.0
        curving = 0 if isinstance(b, Face) else relative.imag * relative.imag / (distance or 1)
        # A straight move has the velocity of the middle of its frame, and the bounce must be
        # given that of its own moment, or a ball would gain and lose height.
        lag = press * (now - 0.5) if space.straight and press > 0 else 0.0
        rebound = min(a.restitution, b.restitution) * max(approach + lag, 0)
        has_parted = rebound > max(press + holding - curving, 0) * self.step.hop / 2
        wanted = max(rebound + lag, 0) if has_parted else 0.0
        if a in self._joined or b in self._joined:
            self._strike_joined(Bond("contact", a, b), normal, wanted, discs, now)
        else:
            push = (approach + wanted) / lightness
            limit = max(a.friction, b.friction) * push
            impulse = complex(push, min(max(-relative.imag / lightness, -limit), limit)) * normal
            for disc in discs:
                change = impulse * (disc.mLightness if disc is a else -disc.mLightness)
                disc.mVelX, disc.mVelY = disc.mVelX + change.real, disc.mVelY + change.imag
        if has_parted and bond:
            self._lean(bond, -bond.force * bond.normal)
            del space.contacts[a.name, b.name]
        elif not has_parted:
            bond = space.contacts[a.name, b.name] = bond or Bond("contact", a, b)
            bond.normal, bond.strikes = normal, bond.strikes + 1
            if press > curving and not self.step.careful:
                self._lean(bond, normal * ((press - curving) / lightness))
        if press > 0:
            space.stand(a, b, normal)
        if len(discs) == 1:
            discs[0].mLandedAt = self.clock + now
        return has_parted

    def _lean(self, bond: Bond, force: complex) -> None:
        """Change the force between a pair for the rest of the sub-step."""
        bond.force += force * bond.normal.conjugate()
        for end, sign in ((bond.a, 1), (bond.b, -1)):
            if end.mLightness:
                end.mHeld += (change := force * (sign * end.mLightness))
                if not self.space.straight:
                    end.mFlyX, end.mFlyY = end.mFlyX + change.real, end.mFlyY + change.imag

    def _strike_joined(
        self, contact: Bond, normal: complex, wanted: float, discs: list[Disc], now: float
    ) -> None:
        """Rods and welds pass a blow on in the same moment."""
        members = set(discs)
        bonds = [bond for bond in self._rigid if bond.a in members or bond.b in members]
        solver = Solver({end: complex(*end.at(now)[2:]) for end in ends([contact, *bonds])})
        solver.add(contact, normal, wanted, 0.0)
        for bond in bonds:
            offset = complex(*bond.a.at(now)[:2]) - complex(*bond.b.at(now)[:2])
            solver.add(bond, apart(bond.a, bond.b, offset)[0], 0.0, 0.0)
        precision = self.step.precision
        effort = solver.solve(rounds_for(bonds, precision), precision)
        self.space.effort += effort
        self.space.work_left -= effort // 2
        for disc, found in solver.results():
            disc.mVelX, disc.mVelY = found.real, found.imag

    def _wait(self, disc: Disc) -> None:
        self._waiting[disc] = velocity(disc), disc.mLightness
        self.space.effort += 10_000  # it is jammed, and more sub-steps would not free it
        disc.mVelX = disc.mVelY = disc.mFlyX = disc.mFlyY = disc.mLightness = 0.0
        disc.mJerk = 0j

    def _box(self, thing: Thing, now: float) -> Box:
        x, y = (thing.mX, thing.mY) if thing.mSince == now else thing.at(now)[:2]
        end_x, end_y, _vx, _vy = thing.at(self.end)
        bulge = (abs(thing.mFlyX) + abs(thing.mFlyY)) * (self.end - now) * (self.end - now) / 8
        reach = thing.mRadius * 1.001 + bulge
        left, right = (x, end_x) if x < end_x else (end_x, x)
        low, high = (y, end_y) if y < end_y else (end_y, y)
        return left - reach, right + reach, low - reach, high + reach, thing

    def _fits(self, thing: Thing) -> bool:
        old, new = self.step.boxes.get(thing), self._box(thing, 0.0)
        return bool(
            old and old[0] <= new[0] and new[1] <= old[1] and old[2] <= new[2] and new[3] <= old[3]
        )

    def _look_ahead(self, thing: Thing, now: float) -> None:
        box = self._box(thing, now)
        if abs(box[0]) + abs(box[2]) + box[1] - box[0] + box[3] - box[2] < 1e100:
            near = self.step.sweep.add(box)
            if thing.mMeets or thing.mIsMet:
                near += [other[4] for other in overlapping(self.step.aside, *box[:4])]
            for tree in self.step.trees:
                near += tree.near(box)
            self.space.work_left -= 2 * len(near)
            for other in dict.fromkeys(near):
                if other is not thing and not other.mIsGone:
                    self._foresee(*in_order(thing, other), now)


def _is_sensed(a: Thing, b: Thing) -> bool:
    return bool(a.mMeets & b.mIsMet or b.mMeets & a.mIsMet)
