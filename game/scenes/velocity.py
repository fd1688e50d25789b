"""Constant velocity: three ships race across the screen."""

from game import (
    FPS,
    WORLD_WIDTH,
    About,
    Bug,
    Canvas,
    CNave,
    Constant,
    Inputs,
    Measure,
    Preset,
    Scene,
    View,
    _,
    tr,
)

ABOUT = About(
    _("Velocity"),
    _("the same step in every frame"),
    idea=_(
        "A velocity is how far an object moves in one frame. Add it to the position sixty times a "
        "second, and the ship glides. Twice the speed crosses the screen in half the time."
    ),
    equations=("x = x + vx", _("distance = speed × time"), _("speed = distance / time")),
    exercises=(
        _("Which speed crosses the 640 px in exactly 4 seconds? Type it in and check."),
        _("Make the red ship arrive one second after the gold one."),
        _("Switch on the classic bug. At which speeds does the twin keep up?"),
    ),
    mouse=_("drag and throw a ship"),
)

FINISH = WORLD_WIDTH


class CWholePixelShip(CNave):
    def update(self) -> None:
        self.setXY(int(self.mX + self.mVelX), int(self.mY + self.mVelY))
        if not self.mIsSteered:
            self.faceVelocity()


def speed(default: float, label: str) -> Constant[float]:
    return Constant(default, label, "px/frame", step=0.25, slider=(0, 10), limits=(-1e4, 1e4))


def crossing(ship: str, label: str) -> Measure:
    return Measure(label, "s", formula=f"{FINISH} / ({ship}_speed * 60)", holds=f"{ship}_speed > 0")


class Velocity(Scene):
    about = ABOUT
    menu_place = ("straight", 1)
    shows = ("arrows",)

    platinum_speed = speed(4, _("Platinum's speed"))
    gold_speed = speed(2, _("Gold's speed"))
    red_speed = speed(1, _("Red's speed"))
    goal_time = Constant(6, _("Goal time"), "s", step=0.5, slider=(1, 20), limits=(0.01, 1e4))

    platinum_crossing_time = crossing("platinum", _("Platinum's crossing time"))
    gold_crossing_time = crossing("gold", _("Gold's crossing time"))
    red_crossing_time = crossing("red", _("Red's crossing time"))

    presets = (
        Preset(_("Photo finish"), {"platinum_speed": 3.1, "gold_speed": 3, "red_speed": 2.9}),
        Preset(
            _("Cross in 6 and 10 seconds"), {"gold_speed": FINISH / 360, "red_speed": FINISH / 600}
        ),
    )
    bugs = (
        Bug(
            "whole_pixels",
            _("Whole pixels"),
            CWholePixelShip,
            _("int() throws the fraction away in every frame, so 1.77 px becomes 1 px."),
            preset={"platinum_speed": 1.77},
        ),
    )

    @Measure(_("Platinum's distance"), "px", formula="platinum_speed * frame")
    def platinum_distance(self) -> float:
        return self.objects["platinum"].getX()

    @Measure(_("Speed needed to cross in time"), "px/frame", formula=f"{FINISH} / (goal_time * 60)")
    def needed_speed(self) -> float:
        return FINISH / (self.goal_time * FPS)

    def setup(self) -> None:
        self.add("platinum", CNave(CNave.TYPE_PLATINUM)).setXY(0, 100)
        self.add("gold", CNave(CNave.TYPE_GOLD)).setXY(0, 150)
        self.add("red", CNave(CNave.TYPE_RED)).setXY(0, 200)

    def on_tweak(self) -> None:
        speeds = {"gold": self.gold_speed, "red": self.red_speed}
        for name, ship in self.objects.items():
            ship.setVelXY(speeds.get(name, self.platinum_speed), 0)

    def update(self, inputs: Inputs) -> None:
        self.move_objects()
        for name in ("platinum", "gold", "red"):
            ship, measure = self.objects[name], f"{name}_crossing_time"
            if ship.getX() >= FINISH and ship.getVelX() > 0 and getattr(self, measure) is None:
                frames_ago = min(1, (ship.getX() - FINISH) / ship.getVelX())
                setattr(self, measure, (self.frame - frames_ago) / FPS)

    def is_over(self) -> bool:
        return all(not -50 < ship.getX() < FINISH for ship in self.objects.values())

    def view(self) -> View:
        return View(0, 20, FINISH, 260)

    def caption(self) -> str:
        return tr(
            "To cross 640 px in {time} s, which is {frames} frames, fly at {speed} px/frame.",
            time=self.goal_time,
            frames=self.goal_time * FPS,
            speed=self.needed_speed,
        )

    def draw(self, canvas: Canvas) -> None:
        canvas.line((0, 60), (0, 240), "muted")
        canvas.line((FINISH, 60), (FINISH, 240), "text", dashed=True)
        canvas.sprite("flag", (FINISH, 62), 44, stands=True)
        for ship in self.objects.values():
            x, y = min(ship.getX(), FINISH), ship.getY()
            distance = canvas.quantity(ship.getX(), "px")
            if ship.mIsTwin:
                canvas.text((x / 2, y), distance, "wrong", "below")
            else:
                canvas.line((0, y), (x, y), ship.color, 1.5)
                canvas.text((x / 2, y), distance, ship.color)
