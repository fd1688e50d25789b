"""The cards that stop a level: its result, and the warning that some help costs stars."""

from collections.abc import Callable, Sequence
from functools import partial

from game.gfx.controls import Controls
from game.sim.contest import WON
from game.text.phrases import tr
from game.ui.play.attempt import Attempt
from game.ui.play.honours import Honours, goals_met, headline
from game.ui.play.popup import Button, Popup
from game.ui.play.stage import PlayStage

_LOSS_AFTER, _WIN_AFTER = 45, 100  # frames


def wait_before_card(attempt: Attempt) -> int:
    """So that the last moment can be seen, and a win enjoyed."""
    return _WIN_AFTER if attempt.contest.outcome == WON else _LOSS_AFTER


def result_card(
    stage: PlayStage, honours: Honours, note: str, goals: Sequence[str], ways_on: Sequence[Button]
) -> Popup:
    """A click beside a loss goes back to the start. A click beside a win leaves it in view."""
    met, buttons = goals_met(stage.attempt), list(ways_on)
    if honours.best and honours.verdict and not honours.is_unproven:
        buttons.append(Button("author", tr("Watch the author's run")))
    stars = [(text, n in met) for n, text in enumerate(goals, 1)]
    card = partial(Popup, stage.controls, headline(stage.attempt), place=stage.place_card)
    if not met:
        stars = stars[:1] if stage.hand else stars  # a short card leaves the failure in view
        return card("wrong", note, buttons, stars, beside=Button("restart", ""))
    buttons.append(Button("gif", tr("Save as a GIF")))
    note = "\n".join(filter(None, [note, honours.score_to_beat()]))
    return card("gold", note, buttons, stars, beside=Button("close", ""))


def practice_warning(controls: Controls, agree: Callable[[], object]) -> Popup:
    note = tr("With rewind, slow motion or prediction, a run earns one star.")
    buttons = [Button("type", tr("Practise"), agree), Button("close", tr("Keep my stars"))]
    return Popup(controls, tr("This costs stars"), "orange", note, buttons)
