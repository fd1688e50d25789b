"""Short conversations made of lists and prompts: type a value, choose a preset or a language."""

from collections.abc import Callable
from functools import partial

from game.replay.playback import Knob
from game.sim.constant import Value
from game.text.language import LANGUAGES, _, current_language
from game.text.phrases import tr
from game.ui.mode import Mode
from game.ui.overlays.choices import Choice
from game.ui.shell import Shell


def type_value(shell: Shell, mode: Mode) -> None:
    playback, name = mode.playback, mode.playback.selected
    if name is None:
        return
    playback.refuse_locked([name])
    constant = playback.constants()[name]
    if not constant.is_number:
        playback.nudge(1)
        return
    knob = Knob(name, constant, playback.scene.constant_value(name), readout=playback.readout)
    ask_for_value(shell, knob, lambda value: mode.playback.tweak({name: value}))


def ask_for_value(shell: Shell, knob: Knob, change: Callable[[Value], object]) -> None:
    constant = knob.constant
    low, high = (constant.show(limit, readout=knob.readout) for limit in constant.limits)
    now = constant.show(knob.value, readout=knob.readout)
    note = tr("Now {value}. Anything from {low} to {high}.", value=now, low=low, high=high)

    def accept(text: str) -> None:
        if text:
            change(constant.parse_in(knob.readout, text))

    shell.ask(tr(constant.label), accept, note)


def choose_preset(shell: Shell, mode: Mode) -> None:
    shell.offer(
        _("Presets"),
        lambda: [
            Choice(
                tr(p.label), partial(mode.playback.use_preset, p), is_on=p == mode.playback.preset
            )
            for p in mode.playback.presets()
        ],
    )


def choose_language(shell: Shell) -> None:
    shell.offer(
        _("Language"),
        lambda: [
            Choice(
                name,
                partial(shell.change_settings, language=code),
                is_on=code == current_language(),
            )
            for code, name in LANGUAGES.items()
        ],
    )
