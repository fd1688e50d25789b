"""One picture of the window, drawn from the back to the front."""

from pygame import Rect

from game.gfx.screen import Zone
from game.ui import cards
from game.ui.mode import Mode
from game.ui.shell import Shell
from game.ui.tooltip import Tooltip


def draw_layers(shell: Shell, mode: Mode, tooltip: Tooltip) -> None:
    screen, overlay, stage = shell.screen, shell.overlay, mode.stage
    screen.begin()
    shell.is_stale = False
    if shell.needs_whole_picture:
        shell.needs_whole_picture = False
        stage.forget_picture()
    if shell.is_blank:
        screen.surface.fill("black")
        return

    # 1. The world, with its panels round it.
    if not shell.is_covered:
        was_late = screen.is_late  # then something will be left out
        stage.draw(screen)
        if not shell.problem:
            mode.pen.draw(screen, stage.world.camera)
            shell.is_stale = screen.is_rough or was_late or not stage.is_settled

    # 2. A menu or a dialog. While it is open, nothing under it can be clicked.
    if overlay:
        screen.zones = []
        overlay.draw(screen)
        stage.forget_picture()
        shell.is_stale |= not overlay.is_settled

    # 3. A notice and a tooltip, on top of everything.
    _draw_notice(shell, screen.rect if overlay else stage.world_rect)
    tooltip.draw(screen)


def _draw_notice(shell: Shell, area: Rect) -> None:
    screen, jobs = shell.screen, shell.exports.jobs
    text = "\n".join(line for line in [shell.notice, *(job.title for job in jobs)] if line)
    if not text:
        return
    with screen.clipped(area):
        box = cards.draw_notice(screen, area, text, jobs[0].progress if jobs else None)
        if shell.notice_click:
            screen.add_zone(Zone(box, click=shell.notice_click))
