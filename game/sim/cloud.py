"""Many small things, drawn at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from game.text.phrases import tr

if TYPE_CHECKING:
    from numpy.typing import NDArray

Numbers: TypeAlias = "Sequence[float] | NDArray[Any]"


@dataclass(frozen=True, eq=False)
class Cloud:
    """Thousands of small things, for `canvas.cloud` to draw at once.

    `x` and `y` have one number for each thing, in lists or, faster, in numpy arrays. So do
    `heading`, in degrees, and `hue`, which goes from 0 to 1 through gold, pink, blue and green.
    Each thing is a dot, unless you name a `sprite`, which is then `size` wide. When there are very
    many, they are drawn more simply, and no larger than there is time for.

        canvas.cloud(Cloud(xs, ys))
        canvas.cloud(Cloud(xs, ys, heading=headings, hue=hues, sprite="whelp", size=10))
    """

    x: Numbers
    y: Numbers
    _: KW_ONLY
    heading: Numbers | None = None  # degrees
    hue: Numbers | None = None  # 0 to 1, from gold through pink and blue to green
    sprite: str = ""  # none: dots
    size: float = 10  # a sprite's width, in world units

    def __post_init__(self) -> None:
        columns = (self.y, self.heading, self.hue)
        if any(column is not None and len(column) != len(self.x) for column in columns):
            raise ValueError(tr("The lists of a Cloud must all have the same length."))
