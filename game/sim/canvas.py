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
    """The rectangle of the world to keep on screen, in the scene's units.

    Return one from `Scene.view`. In a 3D scene it is a patch of the floor, and `min_z` and `max_z`
    give the heights to keep in sight.

    >>> View(0, 0, 640, 360).moved(100, 0).max_x
    740
    """

    min_x: float
    min_y: float
    max_x: float
    max_y: float
    min_z: float = 0.0
    max_z: float = 0.0

    def moved(self, x: float, y: float) -> "View":
        """Return a view of the same size, shifted by so much. Use it to follow a player."""
        return View(self.min_x + x, self.min_y + y, self.max_x + x, self.max_y + y, *self[4:])


class Canvas(Protocol):
    """What a `draw` method is given to draw on. You never make one yourself.

    A place is one pair `(x, y)` or a `CVector`, and has a z too in a 3D scene. Places and sizes are
    in the scene's own units, so a drawing zooms with the view. The `width` of a line is different:
    1 is the usual thickness on screen, and 2 is twice that. An `opacity` goes from 0, which is
    invisible, to 1, which is solid.

        def draw(self, canvas):
            canvas.ground(340)
            canvas.rect((10, 10), 100, 20, "red")
            canvas.line((0, 180), (640, 180), "gold", dashed=True)
            canvas.text((320, 180), "Halfway")
    """

    @property
    def shows_answers(self) -> bool:
        """This is False while a slide waits for guesses, so that you can hide the answer."""

    @property
    def pixel(self) -> float:
        """This is the length of one pixel of the screen in the scene's units, at this zoom."""

    def line(
        self,
        start: Point,
        end: Point,
        color: Color = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        """Draw a straight line from `start` to `end`."""

    def path(
        self,
        points: Sequence[Point],
        color: Color = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        """Draw a line that goes through each of the points in turn."""

    def polygon(self, points: Sequence[Point], color: Color, opacity: float = 1) -> None:
        """Draw a filled shape whose corners are these points."""

    def rect(
        self, corner: Point, width: float, height: float, color: Color = "text", opacity: float = 1
    ) -> None:
        """Draw a filled rectangle.

        `corner` is the one with the least x and y. That is the top left in pixels, and the bottom
        left in metres.
        """

    def disc(self, centre: Point, radius: float, color: Color = "text", opacity: float = 1) -> None:
        """Draw a filled circle."""

    def circle(
        self,
        centre: Point,
        radius: float,
        color: Color = "muted",
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        """Draw the outline of a circle. To fill it, use `disc`."""

    def ring(self, centre: Point, radius: float, thickness: float, color: Color) -> None:
        """Draw a round band, such as a road. Its thickness is in the scene's units."""

    def dot(self, at: Point, color: Color = "text", size: float = 1) -> None:
        """Mark a point with a dot that keeps its size on screen. A size of 2 is twice as wide."""

    def arrow(self, start: Point, end: Point, color: Color = "text", label: str = "") -> None:
        """Draw an arrow from `start` to `end`, with the label at its tip."""

    def text(
        self, at: Point, text: str, color: Color = "text", side: Side = "above", large: bool = False
    ) -> None:
        """Write a label beside a point. It is drawn on top, and moves aside from other labels.

        `side` is `"above"`, `"below"`, `"left"`, `"right"` or `"centre"`. While a slide waits for
        guesses, a text that has digits in it is hidden, in case it gives the answer away.
        """

    def screen_text(self, at: Point, text: str, color: Color = "text", large: bool = False) -> None:
        """Write a text that stays put when the view moves, such as a score.

        Here `at` is in shares of the view's width and height. The top left is (0, 0), the bottom
        right is (1, 1), and (0.5, 0.1) is near the top in the middle.
        """

    def given(self, at: Point, text: str, color: Color = "text", side: Side = "above") -> None:
        """Write a label that is part of the problem, such as a mass. A slide never hides it."""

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
        """Draw a picture that is `size` wide, turned by `heading` degrees.

        It is centred on the point, or stands on it if `stands` is True. The name is one from
        `assets/images`, or that of a PNG or SVG file beside your scene.
        """

    def cloud(self, cloud: Cloud) -> None:
        """Draw a `Cloud` of thousands of small things, much faster than one at a time."""

    def web(self, points: Sequence[Point], pairs: Sequence[tuple[int, int]], color: Color) -> None:
        """Draw thousands of thin lines at once. The pair (0, 2) joins points[0] to points[2]."""

    def ground(self, y: float = 0) -> None:
        """Draw solid ground from this height downward. It is only a picture, and stops nothing."""

    def wall(self, points: Sequence[Point], material: str = "", is_ground: bool = False) -> None:
        """Draw a wall through the points, in this material or else in the backdrop's stone.

        A wall that ends where it began is a block. With `is_ground`, it has earth under it.
        """

    def ledge(self, points: Sequence[Point]) -> None:
        """Draw a ledge, which is how a wall looks that stops only what comes from above."""

    def keep(self, draw: Callable[..., None], *arguments: object) -> None:
        """Call `draw(canvas, *arguments)`, and reuse its shapes while the arguments stay equal."""

    def handle(
        self, x: str, y: str, label: str = "", color: Color = "accent", origin: Point = (0, 0)
    ) -> None:
        """Draw a point that the user can drag, to change two constants at once.

        `x` and `y` are the names of those constants, as in `canvas.handle("goal_x", "goal_y")`.
        Their values are measured from `origin`.
        """

    def quantity(self, value: float, unit: str) -> str:
        """Return a number and its unit as text, converted to the units that the viewer chose."""
