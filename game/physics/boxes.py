"""Finding what is near what, without trying every pair."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

from game.physics.disc import Thing

Box = tuple[float, float, float, float, Thing]  # left, right, low, high, and what is inside
Pair = tuple[Thing, Thing]

_LEFT = itemgetter(0)
_FEW = 12  # boxes, for which one strip is enough
_MOST_STRIPS = 200


class BoxTree:
    """For things that stand still: a box round them all, and in it a tree for each half."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        lefts, rights, lows, highs, _things = zip(*boxes, strict=True)
        self.bounds = left, right, low, high = min(lefts), max(rights), min(lows), max(highs)
        self.leaves: Sequence[Box] = boxes if len(boxes) <= 8 else ()
        self.halves: tuple[BoxTree, ...] = ()
        if not self.leaves:
            is_wide, middle = right - left > high - low, len(boxes) // 2
            boxes = sorted(boxes, key=lambda b: b[0] + b[1] if is_wide else b[2] + b[3])
            self.halves = BoxTree(boxes[:middle]), BoxTree(boxes[middle:])

    def pairs(self, boxes: Sequence[Box]) -> list[Pair]:
        """Each of these with each of its own whose box it overlaps."""
        found: list[Pair] = []
        if boxes := overlapping(boxes, *self.bounds):
            for half in self.halves:
                found += half.pairs(boxes)
            for left, right, low, high, thing in self.leaves:
                found += [(box[4], thing) for box in overlapping(boxes, left, right, low, high)]
        return found

    def near(self, box: Box) -> list[Thing]:
        """The same for one box."""
        left, right, low, high, _thing = box
        found, trees = [], [self]
        for tree in trees:
            own = tree.bounds
            if own[0] <= right and left <= own[1] and own[2] <= high and low <= own[3]:
                trees += tree.halves
                found += [leaf[4] for leaf in overlapping(tree.leaves, left, right, low, high)]
        return found


class Sweep:
    """For things that move: level strips, in each of which the boxes are met from left to right."""

    def __init__(self, boxes: list[Box]) -> None:
        boxes.sort(key=_LEFT)
        self._boxes, self._widest = boxes, 0.0
        self._added: dict[int, dict[Thing, Box]] = defaultdict(dict)  # the latest, to each strip
        self._strips: dict[int, list[Box]] = defaultdict(list)
        self._low, self._high, self._density = 0.0, 0.0, 0.0  # strips to a unit of height
        if len(boxes) <= _FEW:
            self._strips[0] = boxes
            return
        self._low, self._high = min(map(itemgetter(2), boxes)), max(map(itemgetter(3), boxes))
        heights = sorted([box[3] - box[2] for box in boxes[:: len(boxes) // _FEW]])
        height = max(3 * heights[len(heights) // 2], (self._high - self._low) / _MOST_STRIPS)
        strips, low, density = self._strips, self._low, 1 / height if height else 0.0
        self._density = density
        for box in boxes:
            first, last = int((box[2] - low) * density), int((box[3] - low) * density)
            strips[first].append(box)
            while first < last:
                first += 1
                strips[first].append(box)

    def pairs(self, enough: int) -> list[Pair]:
        """It gives up once there are more than `enough`: a heap on one spot has millions."""
        found: list[Pair] = []
        floor, density = self._low, self._density
        for number, strip in self._strips.items():
            count = len(strip)
            for index, (_left, right, low, high, thing) in enumerate(strip, 1):
                while index < count and (other := strip[index])[0] <= right:
                    index += 1
                    # A pair that shares several strips belongs to the lowest of them.
                    if (
                        other[2] <= high
                        and low <= other[3]
                        and int(((low if low > other[2] else other[2]) - floor) * density) == number
                    ):
                        found.append((thing, other[4]))
                if len(found) > enough:
                    return found
        return found

    def add(self, box: Box) -> list[Thing]:
        """Take in a new box for a thing that has changed its course, and give what is near it."""
        left, right, low, high, thing = box
        floor, top, density = self._low, self._high, self._density
        first = int(((floor if low < floor else top if low > top else low) - floor) * density)
        last = int(((floor if high < floor else top if high > top else high) - floor) * density)
        self._widest = self._widest or max([b[1] - b[0] for b in self._boxes], default=0.0)
        near = []
        for number in range(first, last + 1):
            strip, added = self._strips[number], self._added[number]
            start = bisect_left(strip, left - self._widest * 1.01, key=_LEFT)
            stop = bisect_right(strip, right, start, key=_LEFT)
            for other in (*strip[start:stop], *added.values()):
                if left <= other[1] and other[0] <= right and other[2] <= high and low <= other[3]:
                    near.append(other[4])
            added[thing] = box
        return near


def overlapping(
    boxes: Sequence[Box], left: float, right: float, low: float, high: float
) -> list[Box]:
    return [b for b in boxes if b[0] <= right and left <= b[1] and b[2] <= high and low <= b[3]]
