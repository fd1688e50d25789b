"""The tools to draw with, as the palette lists them, and as a challenge's tray does."""

from typing import NamedTuple

from game.sandbox.body import outline_of
from game.sandbox.parts import COPY, LINKS
from game.sandbox.site import Site
from game.sandbox.vocabulary import LOOKS, usual_look
from game.sandbox.world import BodyPlan
from game.text.language import _
from game.ui.editor.bench import Bench
from game.ui.editor.joint_tools import LinkTool, PinTool
from game.ui.editor.shape_tools import BoxTool, DiscTool, PolygonTool
from game.ui.editor.tools import MazeTool, Tool
from game.ui.editor.wall_tools import PencilTool, PitTool, RoomTool, WallTool


class ToolEntry(NamedTuple):
    label: str
    tip: str
    tool: Tool | None
    sprite: str


def drawing_tools(bench: Bench) -> list[ToolEntry]:
    """Where there is ground to dig, a pit takes the place of the mazes."""
    link = _("Drag from a body to another, or to a place.")
    maze = _("Paint a maze. Begin on a blocked cell to clear cells.")
    tools = [
        ToolEntry(_("Select"), _("Choose, move and throw things."), None, "tool_select"),
        ToolEntry(
            _("Pencil"),
            _("Draw a smooth track. From the ground to the ground, it is hills."),
            PencilTool(bench),
            "tool_pencil",
        ),
        ToolEntry(
            _("Wall"), _("Drag to draw a wall, straight or bent."), WallTool(bench), "part_wall"
        ),
        ToolEntry(_("Box"), _("Drag from corner to corner."), BoxTool(bench), "tool_box"),
        ToolEntry(_("Disc"), _("Drag from the centre to the rim."), DiscTool(bench), "tool_disc"),
        ToolEntry(
            _("Shape"),
            _("Drag round the outline of the shape."),
            PolygonTool(bench),
            "tool_polygon",
        ),
        ToolEntry(
            _("Hinge"),
            _("Click where two things overlap, or on one to pin it to the world."),
            PinTool(bench, "hinge"),
            "tool_hinge",
        ),
        ToolEntry(
            _("Motor"),
            _("Click on a wheel, for a hinge that turns it."),
            PinTool(bench, "motor"),
            "tool_motor",
        ),
        ToolEntry(
            _("Weld"),
            _("Click where two things overlap, or on one to fix it in place."),
            PinTool(bench, "weld"),
            "tool_weld",
        ),
        ToolEntry(_("Spring"), link, LinkTool(bench, "spring"), "part_spring"),
        ToolEntry(_("Rod"), link, LinkTool(bench, "rod"), "part_rod"),
        ToolEntry(
            _("Rope"),
            _("Drag from a body to another. It goes over the wheels on the way."),
            LinkTool(bench, "rope"),
            "part_rope",
        ),
        ToolEntry(
            _("Room"),
            _("Drag from corner to corner, for four walls."),
            RoomTool(bench),
            "tool_room",
        ),
    ]
    mazes = [
        ToolEntry(_("Hexes"), maze, MazeTool(bench, "hex"), "part_cell"),
        ToolEntry(_("Squares"), maze, MazeTool(bench, "square"), "tool_square"),
    ]
    pit = ToolEntry(
        _("Pit"), _("Drag along the ground to dig it away."), PitTool(bench), "tool_pit"
    )
    has_ground = any(wall.values.get("ground") for wall in bench.world.walls)
    return [*tools, pit] if has_ground and not bench.world.grid else [*tools, *mazes]


_PUT = _("Click where it goes.")
_TIE = _("Drag from a ringed body to where it is tied.")
_TIE_A_PART = _("Drag from one part, ringed body or anchor to another.")
# The label of each kind of part, how it is placed, and its sprite.
PART_LOOKS = {
    "wall": (_("Wall"), _("Drag to draw the wall."), "part_wall"),
    "track": (_("Track"), _("Draw a smooth track."), "tool_pencil"),
    "plank": (_("Plank"), _("Drag from end to end. Ends that meet are hinged."), "thing_plank"),
    "wheel": (_("Wheel"), _("Click where it goes. On a plank it gets an axle."), "wheel"),
    "hinge": (_("Hinge"), _("Click where two things meet, or at an anchor."), "tool_hinge"),
    "weld": (_("Weld"), _("Click where two things meet, to make them one."), "tool_weld"),
    "motor": (_("Motor"), _("Click on an axle. Click again to reverse it."), "tool_motor"),
    "spring": (_("Spring"), _TIE_A_PART, "part_spring"),
    "rope": (
        _("Rope"),
        _("Drag from one part, ringed body or anchor to another, over any pulleys."),
        "part_rope",
    ),
    "rod": (_("Rod"), _TIE_A_PART, "part_rod"),
    "cell": (_("Cell"), _PUT, "part_cell"),
}


def part_entry(bench: Bench, site: Site, kind: str) -> ToolEntry:
    """A part that is only clicked, or drawn straight, needs no more than the plain Tool."""
    if site.family(kind) == COPY:
        sprite = _icon_of(site.world.body(kind), site.world.units)
        return ToolEntry(part_label(site, kind), _PUT, Tool(bench), sprite)
    label, tip, sprite = PART_LOOKS[kind]
    if kind in LINKS:
        return ToolEntry(label, _TIE if site.is_classic else tip, LinkTool(bench, kind), sprite)
    return ToolEntry(label, tip, PencilTool(bench) if kind == "track" else Tool(bench), sprite)


def part_label(site: Site, kind: str) -> str:
    """A template is called what the world's [names] call it, or else what it looks like."""
    if site.family(kind) != COPY:
        return PART_LOOKS[kind][0]
    body = site.world.body(kind)
    label = kind if _is_plain(body) else LOOKS[body.look].label
    return str(site.world.names.get(kind, "")) or label


def _is_plain(body: BodyPlan) -> bool:
    """It is drawn as its bare shape, so its look says nothing about it."""
    return bool(body.shape) and body.look == usual_look(body.shape)


def _icon_of(body: BodyPlan, units: str) -> str:
    if body.shape and body.look == "ball_heavy":  # with a shape it is drawn as iron, not violet
        return LOOKS["cannonball"].sprite
    if not _is_plain(body):
        return LOOKS[body.look].sprite
    if body.shape != "box":
        return f"tool_{body.shape}"
    if body.values.get("material") == "metal":
        return LOOKS["block"].sprite
    half_width, half_height = map(abs, outline_of(body, units).corners[0])
    return "thing_plank" if half_width > 3 * half_height else "tool_box"
