"""The start and the end of one sub-step: who rests on whom, and with what force."""

import math

from game.physics.bonds import Bond
from game.physics.boxes import Box, Pair, Sweep, overlapping
from game.physics.disc import Disc, Thing, dot, position, velocity
from game.physics.holding import ROUGH, Holding, Terms, jolt, mend, noise
from game.physics.meetings import apart
from game.physics.space import Key, Space
from game.physics.walls import HAIR, Face, Piece

_FEW = 30
_MOST_PAIRS, _PAIRS_FOR_EACH = 2000, 8  # of discs that may meet; any more go through each other
_OWN_WORK = 30  # of a sub-step with nothing in it
_CLING = 2e-3  # of their reach: how far a resting pair may drift apart and still be resting


class SubStep:
    """Making one finds the bonds and their forces, given each disc's mPush and mJerk."""

    def __init__(self, space: Space, terms: Terms) -> None:
        self.space, span, careful = space, terms.span, terms.careful
        self.span, self.hop, self.precision, self.careful = terms
        self.precise = self.precision < ROUGH
        self.boxes: dict[Thing, Box] = {}
        self.overlaps: list[Bond] = []  # too fast to be resting, and yet inside each other
        before = list(space.contacts)
        while not self._find_contacts():  # a sleeper was touched, so there are more to look at
            pass
        links = space.awake_links()
        self.slack = [link for link in links if self._is_slack(link)]
        self.bonds = [*(link for link in links if link not in self.slack), *space.contacts.values()]
        grips = [g for g in space.grips if g.disc.mLightness and not g.disc.mIsland]
        if careful:
            space.effort += jolt(self.bonds, terms)
        holding = Holding(self.bonds, grips, terms, space.straight)
        self.held, space.effort = holding.held, space.effort + holding.effort
        if careful and space.smooth_span and before == list(space.contacts):
            holding.follow_trends((space.smooth_span + span) / 2)
        self._take_off()
        space.work_left -= _OWN_WORK + len(space.moving) + len(self.pairs) + 4 * len(self.bonds)
        self.first_stop = holding.first_stop(self.slack) if careful else span

    def _find_contacts(self) -> bool:
        space = self.space
        boxes = self._boxes()
        self.aside, pairs = _set_aside(boxes)
        aside = {box[4] for box in self.aside}
        self.sweep = Sweep([box for box in boxes if box[4] not in aside] if aside else boxes)
        most_pairs = _MOST_PAIRS + _PAIRS_FOR_EACH * len(boxes)
        self.trees, swept = space.still_trees(), self.sweep.pairs(most_pairs)
        pairs += swept
        space.work_left -= math.inf if len(swept) > most_pairs else 0
        self.pairs = [(a, b) if a.name < b.name else (b, a) for a, b in pairs]
        self.pairs += [in_order(a, b) for tree in self.trees for a, b in tree.pairs(boxes)]
        contacts: dict[Key, Bond] = {}
        self.overlaps = []
        for a, b in self.pairs:
            reach, x, y = a.mRadius + b.mRadius, a.mX - b.mX, a.mY - b.mY
            if x * x + y * y > reach * reach * 1.01 and type(b) is not Face:
                continue
            normal, distance = apart(a, b, complex(x, y))
            if distance > reach * (1 + _CLING) or not space.collide(a, b):
                continue
            old = space.contacts.get((a.name, b.name))
            clings = old and (old.force or not self.precise)
            if distance > reach * (1 + HAIR) and not clings:
                continue
            if not b.is_exposed(position(a), a.mRadius):
                continue
            if a.mIsland or b.mIsland:
                space.wake(a)
                space.wake(b)
                return False
            bond = old or Bond("contact", a, b)
            bond.a, bond.b, bond.length, bond.strikes = a, b, reach, 0
            bond.normal, bond.gap = normal, distance - reach
            bond.friction = max(a.friction, b.friction)
            if self._rests(bond, was_resting=old is not None):
                contacts[a.name, b.name] = bond
            elif bond.gap < 0:
                self.overlaps.append(bond)
        space.contacts = dict(sorted(contacts.items()))
        return True

    def _boxes(self) -> list[Box]:
        """Round each disc's whole flight, with room for whatever may hold it back."""
        span, boxes = self.span, list[Box]()
        for disc in self.space.moving:
            if disc.solid or disc.mMeets or disc.mIsMet:
                x, y, reach = disc.mX, disc.mY, disc.mRadius * 1.01
                if push := disc.mPush:
                    reach += (abs(push.real) + abs(push.imag)) * span * span
                left, right = x, x + disc.mVelX * span
                low, high = y, y + disc.mVelY * span
                if right < left:
                    left, right = right, left
                if high < low:
                    low, high = high, low
                if right - left + high - low + reach < 1e100:  # or else it has blown up
                    boxes.append((left - reach, right + reach, low - reach, high + reach, disc))
        self.boxes = (
            {box[4]: box for box in boxes} if self.space.contacts or self.space.links else {}
        )
        return boxes

    def _rests(self, bond: Bond, was_resting: bool) -> bool:
        a, b = bond.a, bond.b
        speed = dot(velocity(a) - velocity(b), bond.normal)
        if was_resting and not self.precise:
            return True
        press = max(dot(b.mPush - a.mPush, bond.normal), 0)
        press += bond.force.real * (a.mLightness + b.mLightness)
        if was_resting and press and speed < 0:
            return True
        return abs(speed) <= press * self.hop / 2 + noise(a, b, self.span)

    def _is_slack(self, link: Bond) -> bool:
        """In a crowd a slack rope is left to the solver, which lets it take up its slack."""
        link.measure()
        slack = link.length * (_CLING if link.force else HAIR)
        if is_slack := self.careful and link.kind == "rope" and link.gap < -slack:
            link.force = 0j
        return is_slack

    def _take_off(self) -> None:
        space, half = self.space, self.span / 2
        for disc in space.moving:
            accel = disc.mPush
            if disc.mHeld:
                disc.mHeld *= disc in self.held
                accel += disc.mHeld
            if space.straight:
                disc.mAccelX, disc.mAccelY = accel.real, accel.imag
            else:
                accel = accel - disc.mJerk * half if disc.mJerk else accel
                disc.mAccelX = disc.mFlyX = accel.real
                disc.mAccelY = disc.mFlyY = accel.imag
        for bond in space.contacts.values():
            if bond.force:
                space.stand(bond.a, bond.b, bond.normal)

    def finish(self, time: float, is_smooth: bool) -> None:
        """Land every disc at this time of the sub-step."""
        space, since = self.space, float(self.space.straight)
        for disc in space.moving:
            if disc.mJerk:
                disc.fly_to(time)
                disc.mAccelX, disc.mAccelY, disc.mJerk = disc.mFlyX, disc.mFlyY, 0j
            elif t := time - disc.mSince:
                gain_x, gain_y = disc.mFlyX * t, disc.mFlyY * t
                disc.mX += (disc.mVelX + gain_x / 2) * t
                disc.mY += (disc.mVelY + gain_y / 2) * t
                disc.mVelX += gain_x
                disc.mVelY += gain_y
            disc.mSince = since
        space.contacts = {
            key: bond
            for key, bond in space.contacts.items()
            if not (bond.a.mIsGone or bond.b.mIsGone)
        }
        bonds = [*space.awake_links(), *space.contacts.values(), *self.overlaps]
        space.effort += mend([bond for bond in bonds if _is_mendable(bond)], self.precision)
        space.smooth_span = self.span if is_smooth and self.careful else 0.0


def _set_aside(boxes: list[Box]) -> tuple[list[Box], list[Pair]]:
    """A crowd that is not solid, and that only a few can touch, is not swept against itself."""
    crowds: dict[tuple[int, int], list[Box]] = {}
    for box in [box for box in boxes if not box[4].solid]:
        crowds.setdefault((box[4].mMeets, box[4].mIsMet), []).append(box)
    aside, pairs = [], []
    for (meets, is_met), crowd in crowds.items():
        if len(crowd) > _FEW:
            few = [box for box in boxes if box[4].mMeets & is_met or box[4].mIsMet & meets]
            if len(few) <= _FEW:
                aside += crowd
                pairs += [(one[4], box[4]) for one in few for box in overlapping(crowd, *one[:4])]
    return aside, pairs


def in_order(a: Thing, b: Thing) -> Pair:
    """A disc before a piece of wall, and two discs by their names."""
    return (a, b) if isinstance(b, Piece) or a.name < b.name else (b, a)


def _is_mendable(bond: Bond) -> bool:
    a, b = bond.a, bond.b
    return (
        not (a.mIsGone or b.mIsGone or a.mIsland or b.mIsland)
        and abs(a.mX) + abs(a.mY) + abs(b.mX) + abs(b.mY) < 1e100
        and (isinstance(b, Disc) or b.is_exposed(position(a), a.mRadius))
    )
