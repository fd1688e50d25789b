"""Constant acceleration: three ships start from rest."""

import math

from game import (
    WORLD_WIDTH,
    About,
    Canvas,
    CNave,
    Constant,
    Measure,
    Preset,
    Scene,
    View,
    _,
    position_in_frames,
    tr,
)

ABOUT = About(
    _("Acceleration"),
    _("the velocity grows by the same amount in every frame"),
    idea=_(
        "An acceleration is added to the velocity in every frame, and the new velocity is then "
        "added to the position. Each step uses the speed at its end, so a game runs a little "
        "ahead of the formula on the board."
    ),
    equations=(
        "vx = vx + ax",
        "x = x + vx",
        _("on the board: x + v·t + ½·a·t²"),
        _("in the game: x + v·t + ½·a·t·(t + 1)"),
    ),
    exercises=(
        _("Pause at frame 60. Why has platinum covered 183 px, and not 180?"),
        _("Gold has twice platinum's acceleration. Does it cross in half the time?"),
        _("Set a top speed of 4. In which frame does each ship reach it?"),
    ),
    mouse=_("drag and throw a ship"),
)


def acceleration(default: float, label: str) -> Constant[float]:
    return Constant(default, label, "px/frame²", step=0.01, slider=(0, 0.5), limits=(-1e3, 1e3))


class Acceleration(Scene):
    about = ABOUT
    menu_place = ("straight", 4)
    picture_frame = 50
    shows = ("arrows", "strobe")

    platinum_accel = acceleration(0.1, _("Platinum's acceleration"))
    gold_accel = acceleration(0.2, _("Gold's acceleration"))
    red_accel = acceleration(0.3, _("Red's acceleration"))
    max_speed = Constant(
        0, _("Top speed (0 is none)"), "px/frame", step=0.5, slider=(0, 20), limits=(0, 1e4)
    )
    look_ahead = Constant(
        20, _("Look ahead"), "frames", whole=True, step=5, slider=(0, 60), limits=(0, 600)
    )

    presets = (
        Preset(_("Speed limit"), {"max_speed": 4}),
        Preset(_("Gentle start"), {"platinum_accel": 0.01, "gold_accel": 0.02, "red_accel": 0.04}),
    )

    @Measure(
        _("Platinum's distance"),
        "px",
        formula="0.5 * platinum_accel * frame**2",
        holds="max_speed == 0",
    )
    def platinum_distance(self) -> float:
        return self.objects["platinum"].getX()

    @Measure(
        _("Platinum's speed"), "px/frame", formula="platinum_accel * frame", holds="max_speed == 0"
    )
    def platinum_speed(self) -> float:
        return self.objects["platinum"].getVelX()

    def setup(self) -> None:
        self.add("platinum", CNave(CNave.TYPE_PLATINUM)).setXY(0, 100)
        self.add("gold", CNave(CNave.TYPE_GOLD)).setXY(0, 150)
        self.add("red", CNave(CNave.TYPE_RED)).setXY(0, 200)

    def on_tweak(self) -> None:
        self.objects["platinum"].setAccelX(self.platinum_accel)
        self.objects["gold"].setAccelX(self.gold_accel)
        self.objects["red"].setAccelX(self.red_accel)
        for ship in self.objects.values():
            ship.setMaxSpeed(self.max_speed or math.inf)

    def is_over(self) -> bool:
        return all(not -50 < ship.getX() < WORLD_WIDTH for ship in self.objects.values())

    def view(self) -> View:
        return View(0, 20, WORLD_WIDTH, 260)

    def caption(self) -> str:
        if self.max_speed:
            return tr("At its top speed a ship stops gaining, and the formula no longer applies.")
        return tr(
            "update() adds to the speed first and then moves, so platinum is ½·a·t = {extra} px "
            "ahead of the formula.",
            extra=self.platinum_accel * self.frame / 2,
        )

    def draw(self, canvas: Canvas) -> None:
        canvas.line((0, 60), (0, 240), "muted")
        canvas.line((WORLD_WIDTH, 60), (WORLD_WIDTH, 240), "text", dashed=True)
        canvas.sprite("flag", (WORLD_WIDTH, 62), 44, stands=True)
        if not canvas.shows_answers or not self.look_ahead:
            return
        for ship in self.all(CNave):
            canvas.sprite(ship.sprite, self.marker(ship), ship.size, ship.getHeading(), opacity=0.3)
        first = self.marker(self.all(CNave)[0])
        canvas.text(
            (first[0], first[1] - 20), "+" + canvas.quantity(self.look_ahead, "frames"), "muted"
        )

    def marker(self, ship: CNave) -> tuple[float, float]:
        """Where the ship will be: by the formula, or step by step if a top speed breaks it."""
        place, velocity, accel = ship.getXY(), ship.getVelXY(), ship.getAccelXY()
        if not self.max_speed:
            return position_in_frames(place, velocity, accel, self.look_ahead)
        for _frame in range(self.look_ahead):
            velocity = (velocity + accel).limited(self.max_speed)
            place += velocity
        return place
