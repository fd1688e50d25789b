"""The actions that compare runs: pins, sweeps and the graph's curves; and the pen."""

from collections.abc import Callable
from functools import partial

from game.gfx.controls import Action
from game.gfx.text_field import TextField
from game.instruments.graph_view import MOST_CURVES, quantities
from game.replay.pins import MOST_SWEPT
from game.sim import sweep
from game.sim.constant import Value
from game.sim.units import conversion, unit_text
from game.text.language import _
from game.text.numbers import format_exact
from game.text.parsing import UserError, parse_typed
from game.text.phrases import tr
from game.ui.mode import Mode
from game.ui.overlays.choices import Choice
from game.ui.shell import Shell


def comparing_actions(shell: Shell, mode: Mode) -> list[Action]:
    def after_the_reveal(run: Callable[[Shell, Mode], None]) -> Callable[[], None]:
        def checked() -> None:
            if not mode.playback.shows_answers:
                raise UserError(tr("Hidden until the reveal."))
            run(shell, mode)

        return checked

    pin, choose_sweep, curves = map(after_the_reveal, (_pin, _choose_sweep, _choose_curves))
    return [
        Action("pin", "Ctrl+P", pin, _("Pin this run"), tip=_("Keep this run, to compare with")),
        Action("unpin", "Ctrl+Shift+P", mode.pins.clear, _("Unpin all")),
        Action("sweep", "Ctrl+W", choose_sweep, _("Sweep a constant")),
        Action("curves", "Shift+M", curves, _("Curves and axes")),
        Action("pen", "F10", lambda: mode.pen.toggle(), _("Pen"), lambda: mode.pen.is_in_hand),
        Action("erase", "Shift+F10", lambda: mode.pen.erase(), _("Erase the pen's lines")),
    ]


def _pin(_shell: Shell, mode: Mode) -> None:
    playback = mode.playback
    if playback.timeline.end == 0:
        raise UserError(tr("Let it run first."))
    playback.pins.add(playback.scene, playback.recording)


def _choose_sweep(shell: Shell, mode: Mode) -> None:
    playback = mode.playback
    choices = [
        Choice(tr(constant.label), partial(_ask_for_range, shell, mode, name))
        for name, constant in playback.constants().items()
        if constant.is_number
    ]
    if not choices:
        raise UserError(tr("There is no number to sweep here."))
    shell.offer(_("Sweep a constant"), lambda: choices)


def _ask_for_range(shell: Shell, mode: Mode, name: str) -> None:
    scene = mode.playback.scene
    if (constant := scene.find_constant(name)) is None:
        return
    factor, unit = conversion(constant.unit, mode.playback.readout)

    def values(text: str) -> list[Value]:
        numbers = sweep.parse_range(text, MOST_SWEPT, parse_typed)
        return sweep.checked(constant, [float(f"{number / factor:.12g}") for number in numbers])

    def start(text: str) -> None:
        mode.pins.sweep(mode.playback.arranged(), name, values(text), mode.is_run_over)

    def spelled(number: Value) -> str:
        return format_exact(float(number) * factor)

    def reading(text: str) -> str:
        shown = [spelled(value) for value in values(text)]
        listed = shown if len(shown) < 8 else [*shown[:4], "…", shown[-1]]
        return tr("Runs: {count}", count=len(shown)) + f" ({'; '.join(listed)}) {unit_text(unit)}"

    now = float(scene.constant_value(name))
    step = max(constant.step, round(abs(now) / 4 / constant.step) * constant.step)
    ends = constant.fitted(now - 2 * step * bool(now)), constant.fitted(now + 2 * step)
    shell.ask(
        f"{tr(constant.label)}: {tr('from : to : step')}",
        start,
        tr("Both ends are included."),
        TextField(" : ".join(map(spelled, (*ends, step)))),
        reading,
    )


def _choose_curves(shell: Shell, mode: Mode) -> None:
    playback = mode.playback
    playback.bring_forward("graph")

    def shown() -> tuple[str, ...]:
        if not playback.curves and playback.series in quantities(playback):
            return (playback.series,)
        return playback.curves

    def toggle(name: str) -> None:
        others = tuple(other for other in shown() if other != name)
        playback.curves = others if name in shown() else (*others, name)[-MOST_CURVES:]

    def put_across(name: str) -> None:
        playback.against = name

    def choices() -> list[Choice]:
        labels, on = quantities(playback), shown()
        return [
            Choice(label, partial(toggle, name), "", name in on, True, tr("Curves"))
            for name, label in labels.items()
        ] + [
            Choice(
                label, partial(put_across, name), "", name == playback.against, True, tr("Against")
            )
            for name, label in ({"": tr("Time")} | labels).items()
        ]

    shell.offer(_("Curves and axes"), choices, tr("For another object's curves, choose it first."))
