"""The discs and walls of a world, what holds them, and which of them sleep."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from game.physics.bonds import Bond, Grip, groups
from game.physics.boxes import Box, BoxTree, Pair
from game.physics.disc import Disc, Flight, Thing, dot, length, position, velocity
from game.physics.meetings import apart, distance_at, meeting
from game.physics.walls import HAIR, Piece, Walls

Key = tuple[str, str]  # the names of a pair

_PILE = 6  # discs; a larger group is never solved exactly, so it sleeps when it is nearly still
# The work that a frame may take, and how much more for each disc. Trying one pair is one.
_WORK, _WORK_FOR_EACH = 12_000, 120


class Island(NamedTuple):
    discs: list[Disc]
    contacts: dict[Key, Bond]


class Space:
    def __init__(self, straight: bool, up: float) -> None:
        self.straight = straight  # moves are a game's straight steps, and not parabolas
        self.up = up
        self.discs: dict[str, Disc] = {}
        self.walls = Walls()
        self.links: list[Bond] = []  # rods, ropes and welds
        self.grips: list[Grip] = []
        self.contacts: dict[Key, Bond] = {}  # of those that are awake
        self.touching: dict[Key, Pair] = {}  # the touches that are looked out for, by `whole`
        self.passing = 0  # the bits of the touches that let solid things through each other
        self.exempt: dict[Key, bool] = {}  # pairs that do not collide: for good, or until they part
        self.islands: dict[int, Island] = {}
        self.standing: list[Disc] = []  # those whose mFloor is set
        self.smooth_span = 0.0  # the last sub-step's, unless something sudden ended it
        self.effort = 0  # bonds put right in this frame
        self.work_left = math.inf  # in this frame. It is counted, not timed, so that replays agree
        self._moving: list[Disc] | None = None
        self._still: list[tuple[Disc, Flight]] | None = None
        self._still_tree: BoxTree | None = None
        self._calm_at: dict[str, complex] = {}

    def add(self, disc: Disc) -> None:
        self.discs[disc.name], self._moving = disc, None
        disc.mSince = float(self.straight)
        if disc.fixed:
            self.wake_all()

    def remove(self, disc: Disc) -> None:
        self.wake(disc)
        if disc.fixed:
            self.wake_all()
        disc.mIsGone, self._moving = True, None
        del self.discs[disc.name]

    @property
    def moving(self) -> list[Disc]:
        """In the order of their names, so that the order they were added in does not matter."""
        if self._moving is None:
            discs = map(self.discs.__getitem__, sorted(self.discs))
            self._moving = [disc for disc in discs if not (disc.fixed or disc.mIsland)]
        return self._moving

    @property
    def is_swamped(self) -> bool:
        """The frame has had all its work, so what is left of it is done any way that is quick."""
        return self.work_left < 0

    def still_trees(self) -> list[BoxTree]:
        """Of the walls, and of the discs that are fixed or asleep."""
        self._note_the_still()
        return [tree for tree in (self.walls.tree, self._still_tree) if tree]

    def _note_the_still(self) -> list[tuple[Disc, Flight]]:
        if self._still is None:
            discs = [d for _name, d in sorted(self.discs.items()) if d.fixed or d.mIsland]
            self._still = [(d, (d.mX, d.mY, d.mVelX, d.mVelY)) for d in discs]
            boxes = [box_round(d, d.mX, d.mY) for d in discs if d.solid or d.mMeets or d.mIsMet]
            self._still_tree = BoxTree(boxes) if boxes else None
        return self._still

    def awake_links(self) -> list[Bond]:
        return [
            link
            for link in self.links
            if (link.a.mLightness or link.b.mLightness)
            and not (link.a.mIsland or link.b.mIsland or link.a.mIsGone or link.b.mIsGone)
        ]

    def all_bonds(self) -> Iterable[Bond]:
        yield from self.links
        for contacts in (self.contacts, *(island.contacts for island in self.islands.values())):
            yield from contacts.values()

    def collide(self, a: Thing, b: Thing, may_be_stuck: bool = False) -> bool:
        """Two that nothing can push go through each other, unless one `may_be_stuck`."""
        return bool(
            a.solid
            and b.solid
            and (a.mLightness or b.mLightness or may_be_stuck)
            and not (self.passing and self.passing & (a.mMeets & b.mIsMet | b.mMeets & a.mIsMet))
            and not (self.exempt and touch_key(a, b) in self.exempt)
        )

    def overlap(self, a: Thing, b: Thing, time: float) -> bool:
        """Whether a disc touches another, or any piece of the wall that b is a piece of."""
        pieces = [b]
        if isinstance(b, Piece):
            near = self.walls.tree.near(box_round(a, *a.at(time)[:2])) if self.walls.tree else []
            pieces = [piece for piece in near if piece.whole == b.whole]
        reach = (a.mRadius + b.mRadius) * (1 + HAIR)
        return any(distance_at(a, piece, time) <= reach for piece in pieces)

    def slide(self, disc: Disc, span: float) -> None:
        """Change the velocity of a driven disc, so that it slides along what is fixed."""
        start, since, left = position(disc), disc.mSince, span
        disc.mSince, reach = 0.0, disc.mRadius + length(velocity(disc)) * span
        box = start.real - reach, start.real + reach, start.imag - reach, start.imag + reach, disc
        near = [thing for tree in self.still_trees() for thing in tree.near(box)]
        near = [thing for thing in near if not thing.mLightness and self.collide(disc, thing, True)]
        for _turn in range(4):
            times = [(meeting(disc, thing, 0.0, left), n) for n, thing in enumerate(near)]
            hits = [
                (time, n)
                for time, n in times
                if time <= left and near[n].is_exposed(complex(*disc.at(time)[:2]), disc.mRadius)
            ]
            time, n = min(hits, default=(left, -1))
            disc.mX, disc.mY = disc.at(time)[:2]
            if not hits:
                break
            normal = apart(disc, near[n], position(disc) - position(near[n]))[0]
            along = velocity(disc) - normal * dot(velocity(disc), normal) * (1 + 1e-13)
            disc.mVelX, disc.mVelY, left = along.real, along.imag, left - time
        if _turn:
            moved = (position(disc) - start) / span
            moved *= length(moved) * span > 1e-6 * disc.mRadius
            disc.mVelX, disc.mVelY = moved.real, moved.imag
        disc.mX, disc.mY, disc.mSince = start.real, start.imag, since

    def stand(self, a: Thing, b: Thing, normal: complex) -> None:
        """Note which of the two is on top."""
        top, normal = (a, normal) if normal.imag * self.up > 0 else (b, -normal)
        if isinstance(top, Disc) and normal.imag * self.up > top.mFloor.imag * self.up:
            top.mFloor = normal
            self.standing.append(top)

    def begin_frame(self) -> None:
        for disc in self.standing:
            disc.mFloor = disc.mFloor if disc.mIsland else 0j
        self.standing, self.effort = [], 0
        self.work_left = _WORK + _WORK_FOR_EACH * len(self.discs)

    def notice_meddling(self) -> None:
        """Wake everything if something that stood still has been moved from outside."""
        if any(was != (d.mX, d.mY, d.mVelX, d.mVelY) for d, was in self._note_the_still()):
            self.wake_all()

    def wake(self, thing: Thing) -> None:
        if island := self.islands.pop(thing.mIsland, None):
            for disc in island.discs:
                disc.mIsland, disc.mSince = 0, float(self.straight)
            self.standing += island.discs
            self.contacts.update(island.contacts)
            self._moving = self._still = None

    def wake_all(self) -> None:
        for island in list(self.islands.values()):
            self.wake(island.discs[0])
        for disc in self.discs.values():
            if disc.fixed:
                disc.stopMove()
                disc.mFlyX = disc.mFlyY = 0.0
                disc.mJerk = disc.mPush = disc.mHeld = 0j
        self._moving = self._still = None
        self._calm_at, self.smooth_span = {}, 0.0

    def lull(self, frame_time: float) -> None:
        """Put to sleep each group that has been calm since this was last called."""
        calm_at, self._calm_at = self._calm_at, {}
        calm = {}  # whether each is still, but for rounding
        for disc in self.moving:
            speed = math.hypot(disc.mVelX, disc.mVelY)
            if (
                disc.mLightness
                and not disc.mIsRestless
                and speed <= length(disc.mPush) * frame_time
            ):
                self._calm_at[disc.name] = position(disc)
                drift = length(position(disc) - calm_at.get(disc.name, math.inf))
                if drift <= 0.01 * disc.mRadius:
                    is_held = length(disc.mPush + disc.mHeld) <= 1e-5 * length(disc.mPush)
                    calm[disc] = is_held and drift <= 1e-7 * disc.mRadius
        bonds = [*self.contacts.values(), *self.awake_links()] if calm else []
        joined = groups(bonds)
        for bond in bonds:  # what rests on a driven disc must be awake when that moves
            for end, other in ((bond.a, bond.b), (bond.b, bond.a)):
                if isinstance(other, Disc) and not (other.mLightness or other.fixed):
                    calm.pop(end, None)  # type: ignore[call-overload]
        for disc in calm:
            group = joined.get(disc, [disc])
            is_first = not disc.mIsland and disc is group[0]
            if is_first and all(d in calm and (len(group) > _PILE or calm[d]) for d in group):
                self._sleep([member for member in group if isinstance(member, Disc)])
        for key, bond in list(self.contacts.items()) if calm else ():
            if number := bond.a.mIsland or bond.b.mIsland:
                self.islands[number].contacts[key] = self.contacts.pop(key)

    def _sleep(self, discs: list[Disc]) -> None:
        number = next(reversed(self.islands), 0) + 1
        self.islands[number] = Island(discs, {})
        for disc in discs:
            disc.stopMove()
            disc.mIsland, disc.mFlyX, disc.mFlyY, disc.mJerk = number, 0.0, 0.0, 0j
        self._moving = self._still = None

    def pace(self, careful: bool) -> float:
        """How fast the bonds turn, as 1 ÷ a time."""
        fastest = 0.0
        for bond in [*self.awake_links(), *(self.contacts.values() if careful else ())]:
            if bond.is_curved and bond.length:
                a, b = bond.a, bond.b
                swing = abs(dot(velocity(a) - velocity(b), bond.normal * 1j)) / bond.length
                pull = abs(bond.force.real) * (a.mLightness + b.mLightness)
                if swing > HAIR or bond.kind != "contact":
                    pull = max(pull, length(a.mPush - b.mPush))
                    fastest = max(fastest, swing, math.sqrt(pull / bond.length))
        return fastest

    def until_release(self) -> float:
        """About how long until the first curved contact, or rope, lets go by itself."""
        soonest = math.inf
        for bond in (*self.links, *self.contacts.values()) if self.smooth_span else ():
            if bond.is_curved and bond.kind != "rod" and bond.force.real * bond.trend.real < 0:
                soonest = min(
                    soonest, -self.smooth_span * (bond.force.real / bond.trend.real + 0.5)
                )
        return soonest


def touch_key(a: Thing, b: Thing) -> Key:
    return (a.whole, b.whole) if a.whole < b.whole else (b.whole, a.whole)


def box_round(thing: Thing, x: float, y: float) -> Box:
    reach = thing.mRadius * 1.01
    return x - reach, x + reach, y - reach, y + reach, thing
