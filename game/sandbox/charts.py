"""A world's energy and momentum as bars, on scales that only grow."""

from game.sandbox.energy import Account, energies_of, is_inside
from game.sandbox.run import Run
from game.sim.bars import Bar, Chart
from game.sim.canvas import Color
from game.sim.looks import label_of
from game.text.language import _

_FORMS: tuple[tuple[str, Color], ...] = (
    (_("Kinetic"), "green"),
    (_("Rotational"), "violet"),
    (_("Gravitational"), "blue"),
    (_("Elastic"), "gold"),
    (_("Heat"), "red"),
    (_("Work put in"), "platinum"),
)
_MOMENTA = _("Momentum along x"), _("Momentum along y")
_COLORS: tuple[Color, ...] = "orange", "violet", "green", "pink", "blue"
_NOISE = 1e-4  # of the longest bar

Range = tuple[float, float]


class Charts:
    def __init__(self, run: Run) -> None:
        self.account = Account(run)
        self._energies: list[Range] = [(0.0, 0.0)] * (len(_FORMS) + 1)  # the last is the total's
        self._momenta: list[Range] = [(0.0, 0.0)] * 2
        self._first_momenta = [0.0, 0.0]
        self.widen(run)

    def widen(self, run: Run) -> None:
        """After each frame."""
        if not self.account.is_kept:
            return
        values = self._amounts(run)
        self._energies = list(map(_holding, self._energies, [*values, sum(values[:-1])]))
        for axis in 0, 1:
            parts = list(_momenta(run, axis).values())
            self._momenta[axis] = _holding(self._momenta[axis], sum(parts), *parts)
            if not run.frames:
                self._first_momenta[axis] = sum(parts)

    def of(self, quantity: str, run: Run) -> list[Chart]:
        if not self.account.is_kept:
            return []
        return [self._energy(run)] if quantity == "energy" else self._momentum(run)

    def _amounts(self, run: Run) -> list[float]:
        return [*energies_of(run), self.account.heat, self.account.work]

    def _energy(self, run: Run) -> Chart:
        """A form that has never been met is left out."""
        values, account = self._amounts(run), self.account
        low, high = _holding((0, 0), *values, *(end for ends in self._energies for end in ends))
        least, rules = _NOISE * (high - low), {job.rule.do for job in run.jobs.pushes}
        is_expected = True, False, bool(run.world.gravity), "spring" in rules, True, False
        bars = [
            Bar(label, values[n] * (abs(values[n]) > least), color, n < len(_FORMS) - 1)
            for n, (label, color) in enumerate(_FORMS)
            if is_expected[n] or max(map(abs, (values[n], *self._energies[n]))) > least
        ]
        return Chart(_("Energy"), "J", bars, account.at_first, low, high, account.is_rough)

    def _momentum(self, run: Run) -> list[Chart]:
        """Along x; and along y if things move that way by more than their weight."""
        low, high = _holding(self._momenta[0], *self._momenta[1])
        least = _NOISE * (high - low)
        moves = [most - fewest > least for fewest, most in self._momenta]
        axes = [0, 1] if all(moves) and not run.world.gravity else [moves[1] and not moves[0]]
        charts = []
        for axis in axes:
            parts = [(name, p * (abs(p) > least)) for name, p in _momenta(run, axis).items()]
            bars = [
                Bar(label_of(name, run.cast.bodies[name]), value, color)
                for (name, value), color in zip(parts, _COLORS, strict=False)
            ]
            if rest := parts[len(bars) :]:
                bars.append(Bar(_("The rest"), sum(value for _name, value in rest), "platinum"))
            ends = (low, high) if len(axes) > 1 else self._momenta[axis]
            charts.append(Chart(_MOMENTA[axis], "kg·m/s", bars, self._first_momenta[axis], *ends))
        return charts


def _momenta(run: Run, axis: int) -> dict[str, float]:
    bodies = filter(is_inside, run.cast.bodies.values())
    return {b.name: b.mass * (b.state.vy if axis else b.state.vx) for b in bodies}


def _holding(ends: Range, *values: float) -> Range:
    return min(ends[0], *values), max(ends[1], *values)
