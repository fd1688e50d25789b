"""Finding the moment, inside a sub-step, at which a condition changes."""

from collections.abc import Callable

from game.physics.hits import first_moment
from game.sim.expressions import Gaps, condition

GapsAt = Callable[[float], Gaps]

_ROUNDING = 1e-12  # of the largest that a gap has been: any less is zero
_GRAZE = 1e-3  # of a gap at the ends of a sub-step: one that dips below this has reached zero
_NUDGE = 1e-5  # of a sub-step, to see which way a gap is going
_MOST_SEARCHES = 24  # in a frame; a condition that flickers is then judged at the ends only


class Watch:
    """One condition. Each of its comparisons is on a side: −1, 0, 1, or None with no value."""

    def __init__(self, text: str, gaps: Gaps) -> None:
        self.text, self.gaps = text, gaps
        self.scales = [abs(gap or 0) for gap in gaps]
        self.sides = self._sides(gaps)
        self.holds = condition(text).holds(self.sides)
        self.searches = 0
        self._grazed: int | None = None  # the comparison that touches zero at the moment found

    def _sides(self, gaps: Gaps) -> Gaps:
        return tuple(
            [
                gap and (0 if abs(gap) <= _ROUNDING * scale else 1 if gap > 0 else -1)
                for gap, scale in zip(gaps, self.scales, strict=True)
            ]
        )

    def take(self, gaps: Gaps, is_its_moment: bool = False) -> bool:
        """Move on to these gaps. Says whether it has become true, if only in passing."""
        self.scales = [max(s, abs(gap or 0)) for s, gap in zip(self.scales, gaps, strict=True)]
        before, held = self.sides, self.holds
        self.gaps, self.sides = gaps, self._sides(gaps)
        passing = self.sides
        if is_its_moment and self._grazed is not None:
            passing = (*passing[: self._grazed], 0, *passing[self._grazed + 1 :])
        elif passing == before:
            return False
        test = condition(self.text)
        self.holds = test.holds(self.sides)
        return not held and (self.holds or test.holds(passing, before))

    def next_change(self, start: float, end: float, gaps_at: GapsAt, last: Gaps) -> float | None:
        """The first moment at which a side changes, given the gaps at the end."""
        was_grazed, self._grazed = self._grazed is not None, None
        if self.searches >= _MOST_SEARCHES or last == self.gaps:
            return None
        if self._sides(last) == self.sides:
            dip = None if was_grazed else self._dip(start, end, gaps_at, last)
            if dip is None:
                return None
            end, index = dip
            if self._sides(gaps_at(end)) == self.sides:
                self._grazed = index
                return end
        self.searches += 1
        return first_moment(lambda time: self._sides(gaps_at(time)) != self.sides, start, end)

    def _dip(
        self, start: float, end: float, gaps_at: GapsAt, last: Gaps
    ) -> tuple[float, int] | None:
        """Where a gap comes to zero and goes back, as a speed does at a turning point."""
        nudge = (end - start) * _NUDGE
        soon, lately = gaps_at(start + nudge), None
        for index, (side, first, final) in enumerate(zip(self.sides, self.gaps, last, strict=True)):
            if not (side and first and final and (soon[index] or 0) * side < first * side):
                continue
            lately = lately or gaps_at(end - nudge)
            if not (lately[index] or 0) * side < final * side:
                continue

            def size(time: float, index: int = index, side: float = side) -> float:
                return (gaps_at(time)[index] or 0) * side

            self.searches += 1
            lowest = first_moment(lambda t: size(t + nudge / 9) > size(t - nudge / 9), start, end)
            if size(lowest) <= _GRAZE * max(abs(first), abs(final)):
                return lowest, index
        return None
