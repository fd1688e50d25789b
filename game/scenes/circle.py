"""Circular motion: a car laps a track."""

import math

from game import (
    FPS,
    About,
    Bug,
    Canvas,
    CCar,
    Constant,
    CVector,
    Inputs,
    Measure,
    Preset,
    Scene,
    View,
    _,
    tr,
)

ABOUT = About(
    _("Circle"),
    _("an angle that grows, and its cosine and sine"),
    idea=_(
        "Keep an angle and add to it in every frame. Its cosine and sine, times the radius, are "
        "the two legs that lead from the centre to the car. The velocity runs along the track, "
        "and the acceleration points at the centre."
    ),
    equations=("θ = θ + ω", "x = cx + r·cos θ", "y = cy + r·sin θ", "T = 2π / ω"),
    exercises=(
        _("Double the radius. What happens to the lap time, and to the speed?"),
        _("Find the angular speed that makes a lap last exactly one second."),
        _("Add drift until the car stands still for an instant in every lap."),
    ),
    mouse=_("drag the car, and its track with it"),
)


class CSidewaysCar(CCar):
    def steer(self) -> None:
        angle = math.degrees(self.mAngle + self.mSlot)
        self.setHeading(angle)


class CSharingCar(CCar):
    mLeader: CCar

    def turn(self) -> None:
        self.mLeader.mAngle += self.angular_speed
        self.mAngle = self.mLeader.mAngle


class Circle(Scene):
    about = ABOUT
    menu_place = ("curves", 1)
    shows = ("arrows",)

    radius = CCar.radius.reuse()
    angular_speed = CCar.angular_speed.reuse()
    cars = Constant(1, _("Cars"), whole=True, slider=(1, 12), limits=(1, 24), starting=True)
    drift = CCar.drift.reuse()

    lap_time = Measure(_("Lap time"), "s", formula="2 * pi / (abs(angular_speed) * 60)")

    presets = (
        Preset(_("Travelling formation"), {"cars": 6, "drift": 1, "radius": 70}),
        Preset(_("Rolling wheel"), {"drift": 3, "radius": 60}),
    )
    bugs = (
        Bug(
            "sideways",
            _("Sideways"),
            CSidewaysCar,
            _("The angle points from the centre to the car; the track runs at 90° to that."),
            preset={"angular_speed": 0.02},
        ),
        Bug(
            "shared_angle",
            _("Shared angle"),
            CSharingCar,
            _("Every car adds to the same angle, so each new car makes them all spin faster."),
            preset={"cars": 8, "angular_speed": 0.02},
            whole_formation=True,
        ),
    )

    @Measure(_("Speed along the track"), "px/frame", formula="radius * abs(angular_speed)")
    def speed(self) -> float:
        return self.radius * self.last_turn

    @Measure(_("Distance from the centre"), "px", formula="radius")
    def distance(self) -> float:
        return (self.car.getXY() - self.car.mCentre).length()

    def setup(self) -> None:
        for n in range(self.cars):
            car = CCar((320, 180))
            car.mSlot = n * math.tau / self.cars
            self.add(f"car{n + 1}" if n else "car", car)
        self.car = self.all(CCar)[0]
        self.last_turn = abs(self.angular_speed)
        self.lap_turn = 0.0  # radians since the last lap ended
        self.lap_start = 0.0  # in frames

    def on_tweak(self) -> None:
        for twin in self.all(CSharingCar):
            twin.mLeader = self.all(CSharingCar)[0]

    def update(self, inputs: Inputs) -> None:
        before = self.car.mAngle
        self.move_objects()
        self.last_turn = abs(self.car.mAngle - before)
        self.lap_turn += self.last_turn
        while self.lap_turn >= math.tau:
            self.lap_turn -= math.tau
            lap_end = self.frame - self.lap_turn / self.last_turn
            self.lap_time = (lap_end - self.lap_start) / FPS
            self.lap_start = lap_end

    def is_over(self) -> bool:
        return bool(self.drift) and abs(self.car.mCentre.x - 320) > 320 + self.radius

    def view(self) -> View:
        reach = max(150, self.radius * 1.15)
        wide = max(320, reach) if self.drift else reach
        return View(320 - wide, 180 - reach, 320 + wide, 180 + reach)

    def caption(self) -> str:
        angle = self.car.mAngle % math.tau
        return tr(
            "The angle is {radians} rad, which is {degrees}°.",
            radians=round(angle, 3),
            degrees=round(math.degrees(angle), 1),
        )

    def draw(self, canvas: Canvas) -> None:
        centre, place = self.car.mCentre, self.car.getXY()
        corner, legs = CVector(place.x, centre.y), place - centre
        canvas.line(centre, place, "muted")
        canvas.line(centre, corner, "gold", 2)
        canvas.line(corner, place, "pink", 2)
        canvas.dot(centre)
        above = (centre.x, centre.y - self.radius - 18)
        below = (centre.x, centre.y + self.radius + 18)
        canvas.text(above, "r·cos θ = " + canvas.quantity(legs.x, "px"), "gold")
        canvas.text(below, "r·sin θ = " + canvas.quantity(legs.y, "px"), "pink", "below")
