"""What is shown during a level: its one line, the hearts, the clock, the goals and the ghost."""

from collections.abc import Sequence

from pygame import Rect

from game.gfx import sprites
from game.gfx.painter import Painter
from game.gfx.screen import Screen
from game.physics.vector import CVector
from game.quest.level import PATH_STEP, Level
from game.text.phrases import tr

_HURRY = 15  # seconds left at which the clock starts to count down
_TELEPORT = 70  # px between two points of a ghost


def draw_banner(screen: Screen, room: Rect, level: Level, is_practice: bool) -> int:
    """Its height does not change during a level, or the world would jump."""
    y = screen.paragraph(tr(level.about.summary), room.topleft, room.w, "strong", "accent")
    size, x = screen.height() + screen.px(4), room.x
    middle = y + size // 2 + screen.px(2)
    for n in range(level.most_hearts):
        opacity = 1 if n < level.hearts else 0.2
        sprites.draw(screen.surface, "heart", (x + size // 2, middle), size * 0.9, opacity)
        x += size
    x += screen.px(10) if level.most_hearts else 0
    x = screen.text(level.status(), (x, middle), "strong", anchor="midleft").right + screen.px(16)
    left = level.seconds_allowed - int(level.clock)
    if left <= _HURRY:
        clock, color = tr("{seconds} s left", seconds=left), "wrong"
    elif is_practice:
        clock, color = tr("Practice"), "orange"
    else:
        clock, color = tr("{seconds} s", seconds=int(level.clock)), "text"
    screen.text(clock, (room.right, middle), "strong", color, "midright")
    y += size + screen.px(4)
    widths = [size + screen.width(tr(goal), "small") + screen.px(14) for goal in level.goals]
    if sum(widths) <= room.w:  # otherwise the map and the result still list them
        x = room.x
        for number, (goal, width) in enumerate(zip(level.goals, widths, strict=True)):
            is_met = level.stars()[number] and not (is_practice and number)
            y_below = draw_goal(screen, Rect(x, y, width, 0), goal, is_met, "small")
            x += width
        y = y_below
    return y + screen.px(2) - room.y


def draw_goal(screen: Screen, room: Rect, goal: str, is_met: bool, style: str = "body") -> int:
    """A star, and what it is for. Returns the y below it."""
    size = screen.height(style)
    centre = room.x + size // 2, room.y + size // 2
    sprites.draw(screen.surface, "star" if is_met else "star_empty", centre, size)
    indent, color = size + screen.px(5), "text" if is_met else "muted"
    return screen.paragraph(tr(goal), (room.x + indent, room.y), room.w - indent, style, color)


def draw_stars(screen: Screen, centre: tuple[float, float], size: float, count: int) -> None:
    for n in range(3):
        place = centre[0] + (n - 1) * size * 1.05, centre[1]
        sprites.draw(screen.surface, "star" if n < count else "star_empty", place, size)


def draw_ghost(painter: Painter, level: Level, path: Sequence[tuple[int, int]]) -> None:
    """Where the best run was at this moment."""
    index, rest = divmod(level.frame, PATH_STEP)
    if index + 1 >= len(path):
        return
    here, there = CVector(*path[index]), CVector(*path[index + 1])
    if here == there or (there - here).length() > _TELEPORT:
        return
    pose = level.hero().pose
    heading = (there - here).angle() if pose == "turns" else 0
    place = here.lerp(there, rest / PATH_STEP)
    painter.sprite(level.ghost_sprite, place, 40, heading, stands=pose == "stands", opacity=0.4)
