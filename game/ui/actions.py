"""Everything that a key or a button can do. This one table feeds keys, buttons and help."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from game.instruments.world_view import FIT_LABEL, ZOOM_STEP
from game.replay.playback import SPEEDS
from game.sim.units import READOUTS
from game.text.language import _
from game.text.phrases import tr
from game.ui import exports
from game.ui.overlays import dialogs
from game.ui.overlays.choices import Choice, Choices
from game.ui.overlays.help import Help
from game.ui.overlays.menu import Menu

if TYPE_CHECKING:
    from game.ui.app import App

_READOUT_NAMES = (
    _("The scene's own units"),
    _("Per second"),
    _("SI units: 40 px or u to the metre"),
)


@dataclass(frozen=True)
class Action:
    """`keys` are named as on a US keyboard, and bound by position."""

    name: str
    keys: str
    run: Callable[[App], object]
    label: str = ""  # with one, it is listed under Options
    is_on: Callable[[App], bool] | None = None
    repeats: bool = False  # while its key is held
    anywhere: bool = False  # it also works while something is open, or after an error


def _instrument(name: str, key: str, label: str) -> Action:
    return Action(
        name,
        key,
        lambda app: app.playback.toggle(name),
        label,
        lambda app: name in app.playback.shown,
    )


def _setting(name: str, key: str, label: str) -> Action:
    def is_on(app: App) -> bool:
        return bool(getattr(app.settings, name))

    return Action(
        name,
        key,
        lambda app: app.change_settings(**{name: not is_on(app)}),
        label,
        is_on,
        anywhere=True,
    )


def _set_speed(speed: float, app: App) -> None:
    app.playback.speed = speed


def _next_units(app: App) -> None:
    index = (READOUTS.index(app.playback.readout) + 1) % len(READOUTS)
    app.playback.readout = READOUTS[index]
    app.tell(tr(_READOUT_NAMES[index]))


def _next_preset(way: int, app: App) -> None:
    app.playback.next_preset(way)
    app.tell(tr(app.playback.preset.label) if app.playback.preset else "")


def _next_theme(app: App) -> None:
    app.change_settings(theme="light" if app.screen.theme == "dark" else "dark", projector=False)


def _zoom(factor: float, app: App) -> None:
    app.stage.world.camera.zoom_by(factor, app.stage.world_rect.center)


def _flip(owner: object, switch: str) -> None:
    setattr(owner, switch, not getattr(owner, switch))


def _close(app: App) -> None:
    app.overlay, app.stage.world.mouse.measuring = None, False
    app.tell("")


def _options(app: App) -> None:
    def choices() -> list[Choice]:
        return [
            Choice(
                tr(a.label),
                partial(app.run, a),
                app.key_label(a.name),
                bool(a.is_on and a.is_on(app)),
                stays=bool(a.is_on and a.anywhere),
            )
            for a in ACTIONS.values()
            if a.label and a.name not in ("options", "close")
        ]

    app.overlay = Choices(app, _("Options"), choices)


def _nothing(app: App) -> None:
    """For keys that are only held, or that only a mode answers."""


# fmt: off
_TABLE = (
    Action("up", "Up", lambda app: app.playback.select_next(-1), repeats=True),
    Action("down", "Down", lambda app: app.playback.select_next(1), repeats=True),
    Action("lower", "Left", lambda app: app.playback.nudge(-app.keyboard.stride), repeats=True),
    Action("raise", "Right", lambda app: app.playback.nudge(app.keyboard.stride), repeats=True),
    Action("type", "Enter KeypadEnter", dialogs.type_value),
    Action("steer_up", "W", _nothing),
    Action("steer_left", "A", _nothing),
    Action("steer_down", "S", _nothing),
    Action("steer_right", "D", _nothing),
    Action("act", "F", lambda app: app.act()),
    Action("guess", "Q", _nothing),
    Action("pause", "Space", lambda app: _flip(app.playback, "paused")),
    Action("back", "J", lambda app: app.step(-1), repeats=True),
    Action("forward", "L", lambda app: app.step(1), repeats=True),
    *(Action(f"speed_{n}", str(n), partial(_set_speed, v)) for n, v in enumerate(SPEEDS, 1)),
    Action("next_preset", "N", partial(_next_preset, 1)),
    Action("previous_preset", "Shift+N", partial(_next_preset, -1)),
    Action("previous_object", "Shift+E", lambda app: app.playback.choose_next(-1)),
    Action("turn_back", "Shift+Y", lambda app: app.stage.world.camera.turn_by(-5), repeats=True),
    Action("quit", "Ctrl+Q", lambda app: app.quit(), anywhere=True),
    Action("close", "Esc", _close, _("Close"), anywhere=True),
    Action("options", "O", _options, _("Options")),

    Action("language", "F2", dialogs.choose_language, _("Language"), anywhere=True),
    Action("theme", "F3", _next_theme, _("Light theme"),
           lambda app: app.screen.theme == "light", anywhere=True),
    _setting("projector", "F4", _("Projector mode")),
    _setting("fullscreen", "F11", _("Full screen")),
    _setting("sound", "F7", _("Sound")),
    _setting("reduced_motion", "F8", _("Reduced motion")),
    Action("blank", "B .", lambda app: _flip(app, "is_blank"), _("Blank the screen")),
    Action("help", "H F1", lambda app: setattr(app, "overlay", Help(app)), _("Help")),
    Action("menu", "Tab", lambda app: setattr(app, "overlay", Menu(app)), _("Scenes")),
    Action("page_up", "PageUp", lambda app: app.mode.turn_page(-1), _("Previous scene or step")),
    Action("page_down", "PageDown", lambda app: app.mode.turn_page(1), _("Next scene or step")),

    Action("open", "Ctrl+O", dialogs.open_file, _("Open a file")),
    Action("save", "Ctrl+S", dialogs.save, _("Save the setup")),
    Action("add_slide", "Ctrl+D", dialogs.add_to_deck, _("Add to a deck")),
    Action("screenshot", "F12", exports.start_screenshot, _("Save a screenshot"), anywhere=True),
    Action("gif", "Ctrl+G", exports.start_gif, _("Save the last seconds as a GIF")),
    Action("csv", "Ctrl+E", exports.start_csv, _("Save the run as CSV")),

    _instrument("arrows", "V", _("Arrows")),
    _instrument("trails", "T", _("Trails")),
    _instrument("strobe", "I", _("Dots at equal times")),
    _instrument("prediction", "P", _("Prediction")),
    _instrument("graph", "G", _("Graph")),
    Action("series", "M", lambda app: app.playback.next_series(), _("Next quantity or measure")),
    _instrument("code", "C", _("Code")),
    _instrument("cost", "F6", _("Time spent on a frame")),
    Action("units", "U", _next_units, _("Units")),
    Action("ruler", "X", lambda app: _flip(app.stage.world.mouse, "measuring"), _("Ruler"),
           lambda app: app.stage.world.mouse.measuring),
    Action("stop_at_events", "K", lambda app: _flip(app.playback, "pauses_at_events"),
           _("Pause at events"), lambda app: app.playback.pauses_at_events),
    Action("zoom_in", "=", partial(_zoom, ZOOM_STEP), _("Zoom in"), repeats=True),
    Action("zoom_out", "-", partial(_zoom, 1 / ZOOM_STEP), _("Zoom out"), repeats=True),
    Action("fit", "Z", lambda app: app.stage.world.camera.reset(), FIT_LABEL),
    Action("turn", "Y", lambda app: app.stage.world.camera.turn_by(5), _("Turn a 3D view"),
           repeats=True),

    Action("restart", "R", lambda app: app.restart(), _("Restart")),
    Action("reset", "Shift+R", lambda app: app.restart(defaults=True),
           _("Restart with the defaults")),
    Action("undo", "Ctrl+Z", lambda app: app.playback.undo(), _("Undo a change")),
    Action("default", "Backspace", lambda app: app.playback.restore_default(),
           _("Restore the constant's default"), repeats=True),
    Action("presets", "", dialogs.choose_preset, _("Presets")),
    Action("next_object", "E", lambda app: app.playback.choose_next(), _("Next object")),
    Action("remove", "Delete", lambda app: app.playback.remove_object(app.playback.chosen),
           _("Remove the chosen object")),
)
# fmt: on
ACTIONS = {action.name: action for action in _TABLE}
# These need no working scene, so they are the way out after an error.
WAYS_OUT = ("restart", "reset", "menu", "page_up", "page_down", "open", "options", "blank", "help")
