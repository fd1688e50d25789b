"""The tray of a level's parts, and placing them with the mouse."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.camera import Camera
from game.gfx.compat import Pixel
from game.gfx.painter import Painter
from game.gfx.screen import Screen, Zone
from game.physics.hits import distance_to
from game.physics.vector import CVector
from game.rules.rule import Target
from game.sandbox.parts import LINKS, Part, can_be_tied, parts_left
from game.sandbox.proof import digits_for
from game.sandbox.vocabulary import LOOKS
from game.sandbox.world import World
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.play.attempt import Attempt

_TIE = _("Drag from a ringed body to where it is tied.")
_PUT = _("Click where it goes.")
# The label of each kind of part, and how it is placed. Its sprite is part_wall, and so on.
_KINDS = {
    "wall": (_("Wall"), _("Drag to draw the wall.")),
    "spring": (_("Spring"), _TIE),
    "rope": (_("Rope"), _TIE),
    "rod": (_("Rod"), _TIE),
    "cell": (_("Cell"), _PUT),
}
_REACH = 22  # pixels at 720 rows


class Tray:
    """`change` is given all the parts whenever one is placed or taken back."""

    def __init__(
        self, world: World, longest: float, change: Callable[[Sequence[Part]], object]
    ) -> None:
        self.world, self.change, self._longest = world, change, longest
        self._bodies = {body.name for body in world.bodies}
        self.in_hand = ""  # the kind that the mouse places
        self._drawn: Part | None = None  # while the button is down

    def advice(self) -> str:
        how = _KINDS[self.in_hand][1] if self.in_hand in _KINDS else _PUT
        return f"{tr(how)} {tr('A right click takes a part back. Space starts.')}"

    def left(self, attempt: Attempt) -> dict[str, int]:
        return parts_left(self.world, attempt.parts) if attempt.takes_inputs else {}

    def take(self, kind: str) -> None:
        self.in_hand, self._drawn = "" if kind == self.in_hand else kind, None

    def fill_hand(self, attempt: Attempt) -> bool:
        """A press in the world places the next part, though none was taken. Is there one?"""
        spare = (kind for kind, left in self.left(attempt).items() if left)
        self.in_hand = self.in_hand or next(spare, "")
        return bool(self.in_hand)

    def _look(self, kind: str) -> tuple[str, str]:
        if kind in _KINDS:
            return tr(_KINDS[kind][0]), f"part_{kind}"
        look = LOOKS[self.world.body(kind).look]
        return tr(look.label), look.sprite

    def width(self, screen: Screen, kind: str) -> int:
        label = max(screen.width(self._look(kind)[0], "small"), screen.width("× 00", "strong"))
        return label + screen.px(62)

    def draw(
        self, screen: Screen, rect: Rect, kind: str, left: int, take: Callable[[str], object]
    ) -> None:
        label, sprite = self._look(kind)
        widgets.plate(screen, rect, "gold" if kind == self.in_hand else "edge")
        at = rect.x + screen.px(26), rect.centery
        sprites.draw(screen.surface, sprite, at, screen.px(38), 1 if left else 0.3)
        x = rect.x + screen.px(52)
        screen.text(label, (x, rect.centery), "small", "muted", "bottomleft")
        screen.text(f"× {left}", (x, rect.centery), "strong", "gold" if left else "muted")
        tip = tr("Take this part. Parts are placed before the run starts.")
        screen.add_zone(Zone(rect.copy(), click=partial(take, kind), tip=tip))

    # In the world.

    def drag(self, attempt: Attempt, camera: Camera, reach: float, at: Pixel) -> None:
        if not self.in_hand:  # Esc has put it away, with the button still down
            return
        kind, digits = self.in_hand, digits_for(attempt.contest)

        def rounded(point: CVector) -> tuple[float, float]:
            return round(point.x, digits), round(point.y, digits)

        point, start = camera.to_world(at), self._drawn.start if self._drawn else None
        if kind == "wall":
            first = CVector(*start) if isinstance(start, tuple) else CVector(*rounded(point))
            length = min((point - first).length(), self._longest)
            self._drawn = Part(
                kind, rounded(first), rounded(first + (point - first).withLength(length))
            )
        elif kind in LINKS:
            tied = can_be_tied(self.world, kind)
            places = {
                name: camera.to_screen(o.getXY()) for name, o in attempt.scene.objects.items()
            }
            near = sorted(places, key=lambda name: math.dist(places[name], at))
            body = start or next((name for name in near if name in tied), None)
            if body is None:
                raise UserError(tr("That part cannot go there."))
            others = (name for name in near if name != body and name in self._bodies)
            under = (name for name in others if math.dist(places[name], at) < reach * _REACH)
            self._drawn = Part(kind, body, next(under, None) or rounded(point))
        else:
            self._drawn = Part(kind, rounded(point))

    def release(self, attempt: Attempt) -> None:
        part, self._drawn = self._drawn, None
        if part is None:
            return
        if part.start == part.end:
            raise UserError(self.advice())
        parts = [*attempt.parts, part]
        if not self.left(attempt)[part.kind]:  # the oldest of its kind moves here
            parts.remove(next(each for each in parts if each.kind == part.kind))
        self.change(parts)
        if not parts_left(self.world, parts)[part.kind]:
            self.in_hand = ""

    def take_back(self, attempt: Attempt, camera: Camera, reach: float, at: Pixel) -> None:
        def distance(part: Part) -> float:
            return distance_to(camera.to_screen_all(_ends(attempt, part)), CVector(*at))

        nearest = min(attempt.parts, key=distance, default=None)
        if nearest and distance(nearest) < 2 * reach * _REACH:
            self.change([part for part in attempt.parts if part is not nearest])
        else:
            self.in_hand = ""

    def draw_over(self, painter: Painter, attempt: Attempt) -> None:
        """The player's own parts are marked, and the one in hand is shown where it would go."""
        screen, camera, kind = painter.screen, painter.camera, self.in_hand
        for part in attempt.parts:
            for end in _ends(attempt, part):
                painter.dot(end, "gold", 1.3)
        for name in can_be_tied(self.world, kind) if kind in LINKS else ():
            if body := attempt.scene.objects.get(name):
                radius = body.size / 2 + screen.px(9) / camera.scale
                painter.circle(body.getXY(), radius, "gold", 1.5)
        point = camera.to_world(screen.mouse)
        if self._drawn and self._drawn.end is not None:
            painter.path(_ends(attempt, self._drawn), "gold", 3, dashed=kind in LINKS)
        elif kind == "cell" and (grid := self.world.grid):
            painter.polygon(grid.outline(grid.cell_at(point)), "gold", 0.45)
        elif kind and screen.rect.collidepoint(screen.mouse):
            sprites.draw(screen.surface, self._look(kind)[1], screen.mouse, screen.px(36), 0.7)


def _ends(attempt: Attempt, part: Part) -> list[CVector]:
    objects = attempt.scene.objects

    def place(end: Target) -> CVector:
        if isinstance(end, tuple):
            return CVector(*end)
        return objects[end].getXY() if end in objects else CVector()

    return [place(part.start), place(part.end or part.start)]
