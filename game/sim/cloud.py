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
    """What `canvas.cloud()` draws: one number for each thing, in lists or (faster) numpy arrays.

        canvas.cloud(Cloud(xs, ys))
        canvas.cloud(Cloud(xs, ys, heading=headings, hue=hues, sprite="whelp", size=10))

    Things that are very many are drawn more simply, and no larger than there is time for.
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
