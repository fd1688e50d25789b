"""The bar at the bottom: playback, the timeline, and the instruments' buttons."""

from functools import partial

from pygame import Rect

from game.gfx import shapes, widgets
from game.gfx.controls import Controls
from game.gfx.icons import draw_icon
from game.gfx.screen import Screen, Zone
from game.physics.clock import FPS
from game.replay.playback import Playback
from game.text.numbers import format_number
from game.text.phrases import tr

_LEFT = ("menu", "arrows", "trails", "prediction", "graph", "code", "units")
_RIGHT = ("options", "help")  # Options lists every action, so the others may go if room is short


def height(screen: Screen) -> int:
    return 2 * widgets.button_height(screen) + screen.px(21)


def draw_buttons(playback: Playback, controls: Controls, screen: Screen, rect: Rect) -> Rect:
    """Returns the room between them for the timeline."""
    gap = screen.px(6)
    x, y = rect.x + screen.px(12), rect.y + screen.px(8)
    transport = {
        "restart": "restart",
        "back": "back",
        "pause": "play" if playback.paused else "pause",
        "forward": "forward",
    }
    for action, icon in transport.items():
        x = (
            widgets.icon_button(
                screen,
                (x, y),
                icon,
                partial(controls.do, action),
                action == "pause" and playback.paused,
                controls.tip(action),
            ).right
            + gap
        )
    speed_width = widgets.button_width(screen, "× 0.25")
    speed = widgets.button(
        screen,
        (rect.right - screen.px(12) - speed_width, y),
        f"× {format_number(playback.speed)}",
        playback.next_speed,
        width=speed_width,
        tip=tr("Playback, from slowest to fastest"),
    )
    strip = Rect(x + gap, y, speed.x - x - 2 * gap, speed.h)

    y, right = speed.bottom + gap, speed.right
    for action in reversed(_RIGHT):
        right -= controls.button_width(screen, action)
        controls.button(screen, (right, y), action)
        right -= gap
    x = rect.x + screen.px(12)
    for action in _LEFT:
        if x + controls.button_width(screen, action) <= right:
            x = controls.button(screen, (x, y), action).right + gap
    return strip


def draw_timeline(playback: Playback, screen: Screen, rect: Rect) -> None:
    left, right = rect.x + screen.px(6), _draw_clock(screen, playback, rect) - screen.px(18)
    _draw_rail(screen, playback, Rect(left, rect.y, right - left, rect.h))


def _draw_clock(screen: Screen, playback: Playback, strip: Rect) -> int:
    """Returns its left edge, which stays put while the digits change."""
    frame, right = playback.timeline.frame, strip.right
    widest = tr(
        "frame {frame} · {seconds} s",
        frame="0" * max(4, len(str(playback.timeline.end))),
        seconds="000.00",
    )
    if playback.shows_answers:  # a time of flight could be read off it
        seconds = _seconds(playback.scene.time)
        text = tr("frame {frame} · {seconds} s", frame=frame, seconds=seconds)
        screen.text(
            text, (right - screen.width(widest), strip.centery), color="muted", anchor="midleft"
        )
    return right - screen.width(widest)


def _seconds(time: float) -> str:
    """Two decimals, so that the text keeps still, until a sped-up world needs the room."""
    return (
        format_number(1.5)[1].join(f"{time:.2f}".split("."))
        if time < 1e3
        else format_number(time, 4)
    )


def _draw_rail(screen: Screen, playback: Playback, rect: Rect) -> None:
    timeline = playback.timeline
    first, span = timeline.first, max(timeline.end - timeline.first, 5 * FPS)

    def x_of(frame: int) -> int:
        return rect.x + rect.w * (frame - first) // span

    rail = Rect(rect.x, rect.centery - screen.px(2), rect.w, screen.px(5))
    screen.box(rail, "faint", radius=2)
    screen.box(Rect(rail.x, rail.y, x_of(timeline.end) - rail.x, rail.h), "muted", radius=2)
    screen.box(Rect(rail.x, rail.y, x_of(timeline.frame) - rail.x, rail.h), "accent", radius=2)
    # Events are pins above the rail, and tweaks are diamonds below it.
    crowd = screen.px(6)
    for x in {
        x_of(frame) // crowd * crowd for frame in timeline.recording.events if frame >= first
    }:
        draw_icon(screen, "↓", (x + crowd // 2, rail.y - screen.px(7)), screen.px(11), "green")
    for x in {x_of(frame) // crowd * crowd for frame in timeline.edits if frame >= first}:
        draw_icon(
            screen, "diamond", (x + crowd // 2, rail.bottom + screen.px(6)), screen.px(9), "gold"
        )
    shapes.disc(
        screen.surface, screen.colors["text"], (x_of(timeline.frame), rail.centery), screen.px(7)
    )
    screen.add_zone(
        Zone(
            rect.inflate(screen.px(14), 0),
            drag=lambda at: playback.seek(first + round(span * widgets.share_along(rect, at))),
        )
    )
