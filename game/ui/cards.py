"""The strips above and below the world. Each is given room, and returns the height it took."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.gfx import sprites, widgets
from game.gfx.icons import draw_icon
from game.gfx.keyboard import Keyboard
from game.gfx.screen import Screen, Zone
from game.instruments.code_view import code_rows, draw_code
from game.physics.clock import FRAME_SECONDS
from game.sim.bug import Bug
from game.sim.inputs import MOUSE_BUTTONS
from game.text.phrases import tr


class Hint(NamedTuple):
    """Keys to press and what they do. Each key cap can be pressed with the mouse too."""

    keys: tuple[tuple[str, Zone], ...]
    text: str


def pressable(click: Callable[[], object] | None = None) -> Zone:
    return Zone(Rect(0, 0, 0, 0), click=click)


def holdable(keyboard: Keyboard, key: str) -> tuple[str, Zone]:
    """A key cap that holds its key down for as long as the mouse is down on it."""
    hold, let_go = partial(keyboard.hold, key), partial(keyboard.let_go, key)
    label = "pointer" if key == MOUSE_BUTTONS[0] else keyboard.label(key)
    return label, Zone(Rect(0, 0, 0, 0), drag=hold, release=let_go)


def draw_header(screen: Screen, room: Rect, title: str, summary: str) -> int:
    y = room.y + screen.px(8)
    if screen.width(title, "title") > room.w:
        return screen.paragraph(title[:160], (room.x, y), room.w, "strong") + screen.px(6) - room.y
    box = screen.text(title, (room.x, y), "title")
    if box.w + screen.px(14) + screen.width(summary) <= room.w:
        screen.text(
            summary,
            (box.right + screen.px(14), box.centery + screen.px(2)),
            color="muted",
            anchor="midleft",
        )
    return box.bottom + screen.px(7) - room.y


def draw_bug(screen: Screen, room: Rect, bug: Bug, explained: bool) -> int:
    """The right line, the faulty one, and why it fails."""
    indent, step, y = screen.height() + screen.px(6), screen.height("code"), room.y
    for lines, icon, color in zip(bug.lines(), ("tick", "cross"), ("right", "wrong"), strict=True):
        draw_icon(screen, icon, (room.x + step // 2, y + step // 2), step * 0.7, color)
        for line in lines:
            rows = code_rows(screen, line, room.w - indent)
            draw_code(
                screen,
                [tuple((text, color) for text, _c in row) for row in rows],
                room.x + indent,
                y,
            )
            y += len(rows) * step
        y += screen.px(2)
    if explained:
        sprites.draw(screen.surface, "bug", (room.x + step // 2, y + step // 2), step)
        y = screen.paragraph(tr(bug.why), (room.x + indent, y), room.w - indent)
    return y + screen.px(8) - room.y


def draw_listing(screen: Screen, room: Rect, lines: list[str]) -> int:
    """Lines of Python; as many as fit in a quarter of the window."""
    rows = [row for line in lines for row in code_rows(screen, line, room.w)]
    step = screen.height("code")
    most = max(2, screen.rect.h // 4 // step)
    if len(rows) > most:
        rows = [*rows[: most - 1], (("…", "muted"),)]
    draw_code(screen, rows, room.x, room.y)
    return len(rows) * step + screen.px(8)


def draw_hints(screen: Screen, room: Rect, hints: list[Hint]) -> int:
    """Along the bottom of `room`. Hints that do not fit are left out, the last ones first."""
    height = screen.height("small") + screen.px(12) if hints else 0
    x, y = room.x, room.bottom - height // 2 - screen.px(2)
    for hint in hints:
        width = sum(widgets.keycap_width(screen, key) + screen.px(2) for key, _zone in hint.keys)
        if x + width + screen.px(4) + screen.width(hint.text, "small") > room.right:
            continue
        for key, zone in hint.keys:
            zone.rect = widgets.keycap(screen, key, (x, y), "text")
            x = zone.rect.right + screen.px(2)
            screen.add_zone(zone)
        x = screen.text(
            hint.text, (x + screen.px(4), y), "small", "muted", "midleft"
        ).right + screen.px(16)
    return height


def draw_notice(screen: Screen, area: Rect, text: str, progress: float | None = None) -> Rect:
    """A message that floats at the top of an area. An indented line quotes a file."""
    pad = screen.px(10)
    room, rows = area.w - 6 * pad, []
    for line in text.split("\n"):
        if line.startswith("    "):  # in letters of one width, so that a mark is under its place
            columns = max(1, room // screen.width("0", "code"))
            rows.append((line[4:][:columns], "code"))
        else:
            rows += [(part, "body") for part in screen.wrap(line, room)]
    rows = rows[: max(1, area.h // screen.height() - 2)]
    width = max(screen.width(*row) for row in rows)
    box = Rect(0, 0, width + 3 * pad, len(rows) * screen.height() + 2 * pad)
    box.midtop = area.centerx, area.y + pad
    screen.box(box, "raised", "accent")
    for n, (line, style) in enumerate(rows):
        at = box.centerx - width // 2, box.y + pad + n * screen.height()
        screen.text(line, at, style, "gold" if style == "code" else "text")
    if progress is not None:
        bar = Rect(
            box.x + pad, box.bottom - screen.px(7), (box.w - 2 * pad) * progress, screen.px(4)
        )
        screen.box(bar, "accent", radius=2)
    return box


def draw_cost(screen: Screen, area: Rect, update: float, draw: float) -> None:
    """Seconds spent on one update and on drawing the world, as bars against a frame's 16.7 ms."""
    rows = [
        (tr("update {time} ms", time=round(update * 1000, 1)), update, "green"),
        (tr("drawing {time} ms", time=round(draw * 1000, 1)), draw, "orange"),
        (tr("one frame {time} ms", time=round(FRAME_SECONDS * 1000, 1)), FRAME_SECONDS, "muted"),
    ]
    pad, step = screen.px(10), screen.height() + screen.px(8)
    width = max(screen.width(text) for text, _seconds, _color in rows) // 40 * 40 + 60
    box = Rect(0, area.y + pad, width + 2 * pad, len(rows) * step + 2 * pad)
    box.right = area.right - pad
    screen.box(box, "panel", "edge")
    for row, (text, seconds, color) in enumerate(rows):
        label = screen.text(text, (box.x + pad, box.y + pad + row * step), color=color)
        length = max(2, width * min(1, seconds / FRAME_SECONDS))
        screen.box(Rect(label.x, label.bottom, length, screen.px(4)), color, radius=2)


def draw_problem(screen: Screen, area: Rect, problem: str, advice: str) -> None:
    """An error, in place of the world. An indented line of it is code."""
    screen.surface.fill(screen.colors["world"], area)
    width = min(area.w - screen.px(48), screen.px(760))
    x, y = area.centerx - width // 2, area.y + min(screen.px(60), area.h // 12)
    with screen.clipped(area):
        sprites.draw(screen.surface, "bug", (x + screen.px(24), y + screen.px(24)), screen.px(48))
        y += screen.px(60)
        for line in problem.split("\n"):
            is_code = line.startswith("    ")
            y = screen.paragraph(
                line.strip(),
                (x, y),
                width,
                "code" if is_code else "lead",
                "wrong" if is_code else "text",
            ) + screen.px(12)
        screen.paragraph(advice, (x, y), width, color="muted")
