"""Share copies what is on screen as one line of text, and Ctrl+V opens such a line."""

from game.formats.share_codes import read_share_code, share_code
from game.gfx import compat
from game.gfx.controls import Action
from game.sandbox import proof
from game.sandbox.editing import folded
from game.sandbox.world import World
from game.sim.setup import Setup
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui import menu_cards
from game.ui.mode import Mode
from game.ui.shell import Shell

SHARE = _("Share")
_LONGEST_IN_A_CHAT = 2000  # characters; some chat programs take no more in one message


def sharing_actions(shell: Shell, mode: Mode) -> list[Action]:
    # Not Ctrl+C, which someone would press to copy a selected body.
    share = Action(
        "share",
        "Ctrl+Shift+C",
        lambda: _share(shell, mode.setup_to_share()),
        SHARE,
        tip=_("Copy this as one line of text, to send to a friend"),
    )
    paste = Action("paste", "Ctrl+V", lambda: _paste(shell), _("Open a share code"), anywhere=True)
    return [share, paste]


def _share(shell: Shell, setup: Setup) -> None:
    code = share_code(setup)
    compat.set_clipboard(code)
    if compat.clipboard() != code:
        raise UserError(tr("The clipboard cannot be used here. Save a file, and send that."))
    lines = [tr("Copied. Send it to a friend, who presses Ctrl+V in Motion Lab to open it.")]
    if _is_unproven(setup):
        lines.append(tr("Win it first and share it again, to show that it can be won."))
    if len(code) > _LONGEST_IN_A_CHAT:
        long = _("It has {count} characters. If a chat refuses that, send a saved file.")
        lines.append(tr(long, count=str(len(code))))
    shell.tell("\n".join(lines))


def _is_unproven(setup: Setup) -> bool:
    if not (isinstance(setup.world, World) and setup.world.challenge):
        return False
    return not proof.is_proven(folded(setup.world, setup.values))


def _paste(shell: Shell) -> None:
    """What was being built stays in the menu, under Unsaved work."""
    setup = read_share_code(compat.clipboard())
    shell.tell("")
    menu_cards.open_afresh(shell, setup)
