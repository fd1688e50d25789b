"""What a scene draws on. Places are in world units; widths are in lines, 1 being the usual."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from game.sim.cloud import Cloud

Point = Sequence[float]  # (x, y), or (x, y, z) in a 3D scene
Side = Literal["above", "below", "left", "right", "centre"]
# Each theme gives these a colour that reads well on it. "velocity" and "acceleration" are for
# those two alone; "wrong" is the colour of bugs. Red, green and blue are the same in any theme.
ThemeColor = Literal[
    "text", "muted", "faint", "accent", "velocity", "acceleration", "right", "wrong",
    "platinum", "gold", "red", "blue", "green", "pink", "violet", "orange", "ground",
]  # fmt: skip
Color = ThemeColor | tuple[int, int, int]


class View(NamedTuple):
    """The part of the world to keep on screen. In 3D: a patch of floor, and a height."""

    min_x: float
    min_y: float
    max_x: float
    max_y: float
    min_z: float = 0.0
    max_z: float = 0.0

    def moved(self, x: float, y: float) -> "View":
        return View(self.min_x + x, self.min_y + y, self.max_x + x, self.max_y + y, *self[4:])


class Canvas(Protocol):
    @property
    def shows_answers(self) -> bool:
        """False while a slide waits for guesses. Text with digits is then hidden for you."""

    @property
    def pixel(self) -> float:
        """In world units, for what keeps its size on screen however the view is zoomed."""

    def line(
        self,
        start: Point,
        end: Point,
        color: Color = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None: ...

    def path(
        self,
        points: Sequence[Point],
        color: Color = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None: ...

    def polygon(self, points: Sequence[Point], color: Color, opacity: float = 1) -> None:
        """A filled shape."""

    def rect(
        self, corner: Point, width: float, height: float, color: Color = "text", opacity: float = 1
    ) -> None:
        """A filled rectangle. `corner` is the one with the least x and y."""

    def disc(self, centre: Point, radius: float, color: Color = "text", opacity: float = 1) -> None:
        """A filled circle."""

    def circle(
        self,
        centre: Point,
        radius: float,
        color: Color = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None: ...

    def ring(self, centre: Point, radius: float, thickness: float, color: Color) -> None:
        """A band, such as a road. Unlike a line, its thickness is in world units."""

    def dot(self, at: Point, color: Color = "text", size: float = 1) -> None: ...

    def arrow(self, start: Point, end: Point, color: Color = "text", label: str = "") -> None: ...

    def text(
        self, at: Point, text: str, color: Color = "text", side: Side = "above", large: bool = False
    ) -> None:
        """A label beside a point. It is drawn on top, and steps aside from other labels."""

    def screen_text(self, at: Point, text: str, color: Color = "text", large: bool = False) -> None:
        """Text that stays put as the view moves. `at` is from (0, 0), the top left, to (1, 1)."""

    def given(self, at: Point, text: str, color: Color = "text", side: Side = "above") -> None:
        """A label that is part of the problem, such as a mass. It is never hidden."""

    def sprite(
        self,
        name: str,
        at: Point,
        size: float,
        heading: float = 0,
        *,
        stands: bool = False,
        opacity: float = 1,
    ) -> None:
        """A picture `size` wide, centred on the point, or standing on it."""

    def cloud(self, cloud: Cloud) -> None:
        """Thousands of small things at once."""

    def web(self, points: Sequence[Point], pairs: Sequence[tuple[int, int]], color: Color) -> None:
        """Thousands of thin lines at once. Each pair is the places of two points in the list."""

    def ground(self, y: float = 0) -> None:
        """Solid ground from this height downward."""

    def wall(self, points: Sequence[Point], material: str = "", is_ground: bool = False) -> None:
        """Of this material, or the backdrop's. One that ends where it began is a block."""

    def ledge(self, points: Sequence[Point]) -> None:
        """A wall that stops only what comes from above."""

    def keep(self, draw: Callable[..., None], *arguments: object) -> None:
        """Call draw(canvas, *arguments), for shapes that are the same while the arguments are."""

    def handle(
        self, x: str, y: str, label: str = "", color: Color = "accent", origin: Point = (0, 0)
    ) -> None:
        """A point that can be dragged; its coordinates are the two constants named."""

    def quantity(self, value: float, unit: str) -> str:
        """A number with its unit, in the units that the viewer has chosen."""
