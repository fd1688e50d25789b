"""Diagonal motion: two velocities at once, and the speed that they make together."""

from game import (
    WORLD_HEIGHT,
    WORLD_WIDTH,
    About,
    Canvas,
    CNave,
    Color,
    Constant,
    CVector,
    Measure,
    Preset,
    Scene,
    _,
    tr,
)

ABOUT = About(
    _("Diagonal"),
    _("two across and two down is faster than two"),
    idea=_(
        "A velocity has a part across and a part down, and each works alone. The real speed is "
        "the long side of their triangle. That is why, in many games, holding two keys is 41% "
        "faster than holding one. Normalizing keeps the direction and mends the speed."
    ),
    equations=("x = x + vx,  y = y + vy", "|v| = √(vx² + vy²)", _("normalized: v / |v| · speed")),
    exercises=(
        _("Give platinum two whole numbers that make a speed of exactly 5."),
        _("Why does gold climb, when its vy is negative?"),
        _("Work out platinum's vx after normalizing, then switch it on and check."),
    ),
    mouse=_("drag and throw a ship"),
)

SHIPS: dict[str, Color] = {"platinum": "platinum", "gold": "gold", "red": "red"}
TRIANGLE_FRAMES = 40  # a triangle shows the way ahead, for so many frames


def part(default: float, label: str) -> Constant[float]:
    return Constant(default, label, "px/frame", step=0.5, slider=(-6, 6), limits=(-1e4, 1e4))


def actual_speed(ship: str, label: str) -> Measure:
    vx, vy = f"{ship}_vx", f"{ship}_vy"
    formula = f"max(abs({vx}), abs({vy})) if normalize else sqrt({vx}**2 + {vy}**2)"
    return Measure(label, "px/frame", formula=formula)


class Diagonal(Scene):
    about = ABOUT
    menu_place = ("straight", 3)
    picture_frame = 36
    shows = ("trails",)

    normalize = Constant(False, _("Normalize"))
    platinum_vx, platinum_vy = part(2, _("Platinum's vx")), part(2, _("Platinum's vy"))
    gold_vx, gold_vy = part(4, _("Gold's vx")), part(-2, _("Gold's vy"))
    red_vx, red_vy = part(1, _("Red's vx")), part(1, _("Red's vy"))

    presets = (
        Preset(_("One key or two"), {"gold_vx": 2, "gold_vy": 0, "red_vx": 2, "red_vy": -2}),
        Preset(
            _("A fair race"),
            {"gold_vx": 2, "gold_vy": 0, "red_vx": 2, "red_vy": -2, "normalize": True},
        ),
        Preset(_("Three, four, five"), {"platinum_vx": 4, "platinum_vy": 3}),
    )

    @actual_speed("platinum", _("Platinum's speed"))
    def platinum_actual_speed(self) -> float:
        return self.objects["platinum"].getVelXY().length()

    @actual_speed("gold", _("Gold's speed"))
    def gold_actual_speed(self) -> float:
        return self.objects["gold"].getVelXY().length()

    @actual_speed("red", _("Red's speed"))
    def red_actual_speed(self) -> float:
        return self.objects["red"].getVelXY().length()

    def setup(self) -> None:
        self.add("platinum", CNave(CNave.TYPE_PLATINUM)).setXY(0, 100)
        self.add("gold", CNave(CNave.TYPE_GOLD)).setXY(0, 150)
        self.add("red", CNave(CNave.TYPE_RED)).setXY(0, 200)

    def on_tweak(self) -> None:
        for name, ship in self.objects.items():
            velocity = CVector(getattr(self, f"{name}_vx"), getattr(self, f"{name}_vy"))
            if self.normalize:
                velocity = velocity.withLength(max(abs(velocity.x), abs(velocity.y)))
            ship.setVelXY(velocity.x, velocity.y)
            ship.faceVelocity()

    def is_over(self) -> bool:
        return not any(
            0 <= x <= WORLD_WIDTH and 0 <= y <= WORLD_HEIGHT
            for x, y in map(CNave.getXY, self.all(CNave))
        )

    def caption(self) -> str:
        if self.normalize:
            return tr("Each ship keeps its direction, at the speed of its larger part.")
        return tr("The speed is the long side of the triangle, so a diagonal is faster.")

    def draw(self, canvas: Canvas) -> None:
        for name, color in SHIPS.items():
            start, velocity = self.objects[name].getXY(), self.objects[name].getVelXY()
            end = start + velocity * TRIANGLE_FRAMES
            corner = CVector(end.x, start.y)
            canvas.polygon([start, corner, end], color, 0.15)
            canvas.path([start, corner, end], color, dashed=True)
            canvas.arrow(start, end, color)
            across, down = canvas.quantity(velocity.x, ""), canvas.quantity(velocity.y, "")
            canvas.text(
                start.lerp(corner, 0.7), across, color, "above" if velocity.y > 0 else "below"
            )
            canvas.text(corner.lerp(end, 0.5), down, color, "right" if velocity.x >= 0 else "left")
