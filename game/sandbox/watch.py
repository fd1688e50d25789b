"""Finding the moment, inside a frame, at which a condition changes."""

from collections.abc import Callable

from game.physics.hits import first_moment
from game.sim.expressions import Gaps, condition

GapsAt = Callable[[float], Gaps]

_ROUNDING = 1e-12  # of the largest that a gap has been: any less is zero
_LEVEL = 1e-7  # the same for a rate of change, which is found from a small difference
# A gap is clearly not zero once it is this share of that largest, and of what it compares.
_CLEAR, _CLEAR_OF_SIZE = 1e-6, 1e-9
_GRAZE = 1e-3  # of a gap at the ends of a step: one that dips below this has reached zero
_NUDGE = 1e-5  # of a step, to see which way a gap is going


class Watch:
    """One condition. Each of its comparisons is on a side: −1, 0, 1, or None with no value.

    Once it has been true, it must become clearly false before it can fire again.
    """

    def __init__(self, text: str, gaps: Gaps, sizes: Gaps) -> None:
        self.text, self.gaps = text, gaps
        self.scales = [abs(gap or 0) for gap in gaps]
        self.sizes = [size or 0 for size in sizes]
        self._zeros = [
            _LEVEL if n in condition(text).estimates else _ROUNDING for n in range(len(gaps))
        ]
        self.sides = self._sides(gaps)
        self.holds = condition(text).holds(self.sides)
        self.is_armed = not self.holds
        self.flips: list[float] = []  # the last few times at which it changed
        self._grazed: int | None = None  # the comparison that touches zero at the moment found

    def _sides(self, gaps: Gaps) -> Gaps:
        return tuple(
            [
                gap and (0 if abs(gap) <= zero * scale else 1 if gap > 0 else -1)
                for gap, scale, zero in zip(gaps, self.scales, self._zeros, strict=True)
            ]
        )

    def _note_scales(self, gaps: Gaps) -> None:
        self.scales = [max(s, abs(gap or 0)) for s, gap in zip(self.scales, gaps, strict=True)]
        if rates := condition(self.text).rates:  # what seemed a rise may now prove to be rounding
            anew = self._sides(self.gaps)
            self.sides = tuple([anew[n] if n in rates else s for n, s in enumerate(self.sides)])

    def _is_clearly_false(self, gaps: Gaps) -> bool:
        """Whichever way the doubtful gaps might go. One that stays at exactly 0 is in no doubt."""
        test, sides = condition(self.text), self._sides(gaps)
        doubts = [
            gap is not None
            and abs(gap) <= _CLEAR * scale + _CLEAR_OF_SIZE * size
            and not gap == before == 0
            for gap, before, scale, size in zip(
                gaps, self.gaps, self.scales, self.sizes, strict=True
            )
        ]
        guesses = (
            tuple([way if doubt else side for side, doubt in zip(sides, doubts, strict=True)])
            for way in ((-1, 0, 1) if any(doubts) else (0,))
        )
        return not any(test.holds(guess) for guess in guesses)

    def take(self, gaps: Gaps, time: float, is_its_moment: bool = False) -> bool:
        """Move on to these gaps. Says whether it has become true, if only in passing."""
        test = condition(self.text)
        gaps = test.kept(gaps, self.gaps)
        self._note_scales(gaps)
        before, held = self.sides, self.holds
        passing = self.sides = self._sides(gaps)
        if is_its_moment and self._grazed is not None:
            passing = (*passing[: self._grazed], 0, *passing[self._grazed + 1 :])
        fires = False
        if passing != before:
            self.holds = test.holds(self.sides)
            fires = self.is_armed and (self.holds or test.holds(passing, before))
            self.is_armed &= not fires
            self.flips = [*self.flips[-3:], time] if self.holds != held else self.flips
        if not (self.is_armed or self.holds or (fires and is_its_moment)):
            self.is_armed = self._is_clearly_false(gaps)
        self.gaps = gaps
        return fires

    def next_change(self, start: float, end: float, gaps_at: GapsAt) -> float | None:
        """The first moment at which a side changes, or at which it can be seen to be false."""
        was_grazed, self._grazed = self._grazed is not None, None
        middle = (start + end) / 2
        if not (self.is_armed or self.holds) and start < middle < end:
            halfway = gaps_at(middle)
            if self._sides(halfway) == self.sides and self._is_clearly_false(halfway):
                return middle
        last = gaps_at(end)
        self._note_scales(last)
        if last == self.gaps:
            return None
        if self._sides(last) == self.sides:
            dip = None if was_grazed else self._dip(start, end, gaps_at, last)
            if dip is None:
                return None
            end, index = dip
            if self._sides(gaps_at(end)) == self.sides:
                self._grazed = index
                return end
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

            lowest = first_moment(lambda t: size(t + nudge / 9) > size(t - nudge / 9), start, end)
            if size(lowest) <= max(
                _GRAZE * max(abs(first), abs(final)), _CLEAR * self.scales[index]
            ):
                return lowest, index
        return None
