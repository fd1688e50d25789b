"""Three dimensions: positions, teleports, spawn points and boxes."""

from game import (
    FPS,
    GAME_UNITS_3D,
    About,
    Canvas,
    CBody3D,
    CBox,
    CGameObject,
    Color,
    Constant,
    CVector,
    CVector3,
    Inputs,
    Kind,
    Measure,
    Placement,
    Preset,
    Scene,
    View,
    _,
    tr,
)

ABOUT = About(
    _("3D space"),
    _("x, y and z, and the box round a figure"),
    idea=_(
        "A position in space is three numbers, with z up. A teleport replaces them; a lift adds "
        "to them; subtracting two positions tells where one is as seen from the other. A box is "
        "two corners, mins and maxs, measured from the figure's own position."
    ),
    equations=(
        _("relative position = other − figure"),
        "d = √(dx² + dy² + dz²)",
        _("size = maxs − mins"),
        _("boxes touch if they overlap along x, y and z"),
    ),
    exercises=(
        _("Teleport, then lift. Work out the distance to the friend at the top."),
        _("Choose a teleport that lands the figure's box just touching the friend's."),
        _("Make mins z negative. Why does the box sink, and not the figure?"),
    ),
    mouse=_("click to walk, right-click for a spawn point"),
    steer=_("walk"),
    action=_("do the command"),
)

COMMANDS = {
    "teleport": _("teleport"),
    "lift": _("lift"),
    "mark": _("mark a spawn"),
    "respawn": _("respawn"),
}
TOUR = {70: "teleport", 130: "lift", 230: "visit", 370: "respawn", 420: "visit"}  # by frame
TOUR_FRAMES = 480
FRIEND_BOX = CBox(CVector3(-20, -20, 0), CVector3(20, 20, 40))
WALK_SPEED = 220


class CFigure(CBody3D):
    sprite, size, pose, color, label = "hero", 44.0, "stands", "blue", _("Figure")
    gravity = Constant(800, _("Gravity"), "u/s²", step=50, slider=(0, 2000), limits=(0, 1e5))
    mGoal: CVector | None = None

    def update(self) -> None:
        gap = self.mGoal - self.getXY() if self.mGoal else CVector()
        velocity = (gap * FPS).limited(WALK_SPEED) if gap.length() > 1e-9 else CVector()
        self.setVelXY(velocity.x, velocity.y)
        self.setAccelZ(-self.gravity)
        self.faceVelocity()
        CBody3D.update(self)
        if self.getZ() < 0:
            self.setZ(0)
            self.setVelZ(0)

    def setXY(self, x: float, y: float) -> None:
        """It stays where it is put."""
        CBody3D.setXY(self, x, y)
        self.mGoal = None


class CFriend(CFigure):
    sprite, color, label = "jumper", "pink", _("Friend")


class CSpawnPoint(CBody3D):
    sprite, size, pose, color, label = "spawn", 44.0, "stands", "green", _("Spawn point")

    def update(self) -> None:
        self.stopMove()


def length(default: float, label: str, most: float) -> Constant[float]:
    return Constant(default, label, "u", step=most / 20, slider=(-most, most), limits=(-1e5, 1e5))


class Space(Scene):
    about = ABOUT
    menu_place = ("3d", 1)
    units = GAME_UNITS_3D
    picture_frame = 262
    kinds = {"spawn": Kind(_("Spawn point"), "spawn")}

    command = Constant("teleport", _("Command"), choices=COMMANDS)
    teleport_x = length(400, _("Teleport to x"), 400)
    teleport_y = length(0, _("Teleport to y"), 400)
    teleport_z = length(0, _("Teleport to z"), 400)
    lift = length(400, _("Lift by"), 400)
    mins_z, maxs_z = length(0, "mins z", 100), length(40, "maxs z", 100)
    mins_x, maxs_x = length(-20, "mins x", 100), length(20, "maxs x", 100)
    mins_y, maxs_y = length(-20, "mins y", 100), length(20, "maxs y", 100)
    gravity = CFigure.gravity.reuse()

    presets = (
        Preset(_("Sunk in the floor"), {"mins_z": -20, "maxs_z": 20}),
        Preset(
            _("Giant's box"),
            {"mins_x": -80, "mins_y": -80, "maxs_x": 80, "maxs_y": 80, "maxs_z": 100},
        ),
        Preset(_("No gravity"), {"gravity": 0, "command": "lift", "lift": 100}),
    )

    @Measure(
        _("Distance to the friend"),
        "u",
        formula="sqrt(relative_x**2 + relative_y**2 + relative_z**2)",
    )
    def distance(self) -> float:
        return (self.friend.getXYZ() - self.figure.getXYZ()).length()

    @Measure(_("Friend's relative x"), "u")
    def relative_x(self) -> float:
        return self.friend.getX() - self.figure.getX()

    @Measure(_("Friend's relative y"), "u")
    def relative_y(self) -> float:
        return self.friend.getY() - self.figure.getY()

    @Measure(_("Friend's relative z"), "u")
    def relative_z(self) -> float:
        return self.friend.getZ() - self.figure.getZ()

    @Measure(_("Box along x"), "u", formula="abs(maxs_x - mins_x)")
    def size_x(self) -> float:
        return self.box.size().x

    @Measure(_("Box along y"), "u", formula="abs(maxs_y - mins_y)")
    def size_y(self) -> float:
        return self.box.size().y

    @Measure(_("Box along z"), "u", formula="abs(maxs_z - mins_z)")
    def size_z(self) -> float:
        return self.box.size().z

    def setup(self) -> None:
        self.figure = self.add("figure", CFigure())
        self.friend = self.add("friend", CFriend())
        self.friend.setXYZ(200, 200, 0)
        self.add("spawn", CSpawnPoint()).setXYZ(200, 0, 0)
        self.respawns, self.was_led = 0, False
        self.last_command, self.highest = "", 0.0

    def spawn(self, placement: Placement) -> CGameObject:
        return CSpawnPoint()

    def place(self, placement: Placement) -> None:
        Scene.place(self, placement)
        if isinstance(mover := self.objects.get(placement.name), CBody3D):
            mover.setZ(placement.z)

    def on_tweak(self) -> None:
        mins = CVector3(self.mins_x, self.mins_y, self.mins_z)
        self.box = CBox.between(mins, CVector3(self.maxs_x, self.maxs_y, self.maxs_z))

    def update(self, inputs: Inputs) -> None:
        self.was_led |= bool(inputs.action or inputs.click or inputs.steer != (0, 0) or self.held)
        if inputs.steer != (0, 0):
            self.figure.mGoal = self.figure.getXY() + inputs.steer * WALK_SPEED / FPS
        elif inputs.click:
            self.figure.mGoal = inputs.click
        self.move_objects()
        if inputs.action:
            self.do(self.command)
        elif not self.was_led and self.frame % TOUR_FRAMES in TOUR:
            self.do(TOUR[self.frame % TOUR_FRAMES])

    def do(self, command: str) -> None:
        figure, here = self.figure, self.figure.getXYZ()
        spawns = [point.getXYZ() for point in self.all(CSpawnPoint)]
        self.last_command = command
        match command:
            case "teleport":
                figure.setXYZ(self.teleport_x, self.teleport_y, self.teleport_z)
            case "lift":
                figure.setXYZ(*here + (0, 0, self.lift))
            case "respawn":
                figure.setXYZ(*spawns[self.respawns % len(spawns)] if spawns else CVector3())
                self.respawns += 1
            case "mark" if here not in spawns:
                free = next(n for n in range(2, len(spawns) + 3) if f"spawn{n}" not in self.objects)
                self.place(Placement(f"spawn{free}", "spawn", *here))
            case "visit":
                figure.mGoal = self.friend.getXY() + (38, 20)
        if command in ("teleport", "lift", "respawn"):
            figure.stopMove()
            self.highest = figure.getZ()

    def is_touching(self) -> bool:
        return self.box.at(self.figure.getXYZ()).touches(FRIEND_BOX.at(self.friend.getXYZ()))

    def view(self) -> View:
        x, y, z = self.figure.getXYZ()
        top = 60 + (max(z, self.highest) if z > 0 else 0)  # steady in a fall, and close after it
        return View(min(-20, x), min(-20, y), max(420, x), max(220, y), 0, top)

    def caption(self) -> str:
        if self.is_touching():
            return tr("The boxes overlap along x, y and z, so they touch.")
        if self.box.mins.z < 0:
            return tr("A negative mins z is below the feet, so the box sinks into the floor.")
        return {
            "teleport": tr("A teleport replaces the position."),
            "lift": tr("A lift adds to z, and leaves x and y as they were."),
            "mark": tr("A spawn point is a position that has been kept for later."),
            "respawn": tr("Respawning is a teleport to the next spawn point."),
        }.get(self.last_command, tr("Walk with W A S D. F does the command that is chosen."))

    def draw(self, canvas: Canvas) -> None:
        here, there = self.figure.getXYZ(), self.friend.getXYZ()
        along_x, along_y = CVector3(there.x, here.y, here.z), CVector3(there.x, there.y, here.z)
        canvas.path([here, along_x, along_y, there], "muted", dashed=True)
        canvas.arrow(here, there, "accent")
        lit = self.is_touching()
        draw_box(canvas, self.box, here, "blue", lit)
        draw_box(canvas, FRIEND_BOX, there, "pink", lit)


def draw_box(canvas: Canvas, box: CBox, at: CVector3, color: Color, lit: bool) -> None:
    for start, end in box.at(at).edges():
        is_sunk = min(start.z, end.z) < 0
        canvas.line(start, end, "gold" if lit else color, 2.5 if lit else 1, dashed=is_sunk)
    x, y, z = (float(round(part)) for part in at)
    canvas.text(at + (0, 0, 60), tr("({x}, {y}, {z})", x=x, y=y, z=z), color)
