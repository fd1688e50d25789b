"""What the keys and buttons usually do. A mode may add to this table, or change it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.gfx.controls import Action, Actions, table_of
from game.instruments.bars import BAR_LABELS, BAR_TIPS
from game.instruments.dial_rows import constant_keys
from game.instruments.free_body import FORCES_LABEL, FORCES_TIP
from game.instruments.world_view import FIT_LABEL, ZOOM_STEP
from game.replay.playback import SPEEDS
from game.sim.units import READOUTS
from game.text.language import _
from game.text.phrases import tr
from game.ui import dialogs, exports, menu_cards, saving
from game.ui.comparing import comparing_actions
from game.ui.mode import Mode
from game.ui.overlays.choices import Choice
from game.ui.overlays.help import Help
from game.ui.sharing import sharing_actions
from game.ui.shell import Shell

# The headings under Options.
TUNING, TIME, INSTRUMENTS = _("Constants"), _("Time"), _("Instruments")
COMPARING, LESSON = _("Comparing runs"), _("Lesson")
VIEW, FILES, PLACES, SETTINGS = _("View"), _("Files"), _("Go to"), _("Settings")

_READOUT_NAMES = (
    _("The scene's own units"),
    _("Per second"),
    _("SI units: 40 px or u to the metre"),
)


def usual_actions(shell: Shell, mode: Mode) -> Actions:
    groups = {
        SETTINGS: _settings(shell),
        PLACES: _places(shell, mode),
        FILES: [*_files(shell, mode), *sharing_actions(shell, mode)],
        INSTRUMENTS: _instruments(shell, mode),
        COMPARING: comparing_actions(shell, mode),
        VIEW: _view(shell, mode),
        TIME: _time(mode),
        TUNING: _tuning(shell, mode),
    }
    listed = (replace(action, group=group) for group, some in groups.items() for action in some)
    return table_of([*listed, *_unlisted(shell, mode)])


# fmt: off
def _unlisted(shell: Shell, mode: Mode) -> list[Action]:
    def nudge(way: int) -> None:
        mode.playback.nudge(way * shell.controls.keyboard.stride)

    def close() -> None:
        if shell.overlay is None:  # a dialog goes first, and the pen at the next Esc
            mode.pen.is_in_hand = False
        shell.overlay, mode.stage.world.mouse.measuring = None, False
        shell.tell("")

    def next_preset(way: int) -> None:
        mode.playback.next_preset(way)
        shell.tell(tr(mode.playback.preset.label) if mode.playback.preset else "")

    def set_speed(speed: float) -> None:
        mode.playback.speed = speed

    return [
        *constant_keys(lambda way: mode.playback.select_next(way), nudge,
                       partial(dialogs.type_value, shell, mode)),
        # These are read while they are held, and do nothing as they go down.
        *(Action(f"steer_{way}", key, lambda: None)
          for way, key in zip(("up", "left", "down", "right"), "WASD", strict=True)),
        Action("act", "F", mode.act),
        *(Action(f"speed_{n}", str(n), partial(set_speed, v)) for n, v in enumerate(SPEEDS, 1)),
        Action("next_preset", "N", partial(next_preset, 1), ends_drag=True),
        Action("previous_preset", "Shift+N", partial(next_preset, -1), ends_drag=True),
        Action("previous_object", "Shift+E", lambda: mode.playback.choose_next(-1)),
        Action("turn_back", "Shift+Y", lambda: mode.stage.world.camera.turn_by(-5), repeats=True),
        Action("quit", "Ctrl+Q", shell.navigator.quit, anywhere=True),
        Action("close", "Esc", close, _("Close"), anywhere=True),
        Action("options", "O", partial(_show_options, shell), _("Options"),
               tip=_("Every other action, and the settings"), way_out=True),
    ]


def _settings(shell: Shell) -> list[Action]:
    def switch(name: str, key: str, label: str, is_on: Callable[[], bool]) -> Action:
        return Action(name, key, lambda: shell.change_settings(**{name: not is_on()}), label,
                      is_on, anywhere=True)

    def is_light() -> bool:
        return shell.screen.theme == "light"

    def next_theme() -> None:
        shell.change_settings(theme="dark" if is_light() else "light", projector=False)

    return [
        Action("language", "F2", partial(dialogs.choose_language, shell), _("Language"),
               anywhere=True),
        Action("theme", "F3", next_theme, _("Light theme"), is_light, anywhere=True),
        switch("projector", "F4", _("Projector mode"), lambda: shell.settings.projector),
        switch("fullscreen", "F11", _("Full screen"), lambda: shell.settings.fullscreen),
        switch("sound", "F7", _("Sound"), lambda: shell.settings.sound),
        switch("reduced_motion", "F8", _("Reduced motion"), lambda: shell.settings.reduced_motion),
    ]


def _places(shell: Shell, mode: Mode) -> list[Action]:
    def show_menu() -> None:
        shell.navigator.note_work()
        menu_cards.show_menu(shell, mode.playback.setup.name)

    def show_help() -> None:
        shell.overlay = Help(shell.controls, mode.guide())

    go = partial(Action, way_out=True)
    return [
        go("menu", "Tab", show_menu, _("Menu"), tip=_("Play, build or teach: everything is here")),
        go("quest", "Shift+Tab", shell.navigator.open_quest, _("Dragon Master"),
           tip=_("Play the game")),
        go("new_world", "Ctrl+N", partial(menu_cards.new_world, shell), _("New world"),
           tip=_("Build in an empty world")),
        go("lessons", "", partial(menu_cards.show_lessons, shell), _("Lessons"),
           tip=_("Teach a ready lesson")),
        go("page_up", "PageUp", partial(mode.turn_page, -1), _("Previous scene or step")),
        go("page_down", "PageDown", partial(mode.turn_page, 1), _("Next scene or step")),
        go("help", "H F1", show_help, _("Help")),
    ]


def _files(shell: Shell, mode: Mode) -> list[Action]:
    def open_afresh() -> None:
        if work := shell.works.current:
            menu_cards.open_afresh(shell, work.origin, work.source)

    def save_csv() -> None:
        steps = partial(exports.csv_steps, mode.playback.fork().timeline)
        shell.exports.start(mode.playback.setup.stem, ".csv", steps)

    return [
        Action("open", "Ctrl+O", partial(menu_cards.show_files, shell), _("Open a file"),
               way_out=True),
        Action("save", "Ctrl+S", partial(saving.save, shell, mode), _("Save"), way_out=True),
        Action("save_as", "Ctrl+Shift+S", partial(saving.save, shell, mode, asks=True),
               _("Save under another name")),
        Action("folder", "", partial(saving.choose_home, shell), _("Choose where to save")),
        Action("afresh", "", open_afresh, _("Open it afresh"),
               tip=_("As it was opened. What you built stays under Unsaved work")),
        Action("csv", "Ctrl+E", save_csv, _("Save the run as CSV")),
    ]


def _instruments(shell: Shell, mode: Mode) -> list[Action]:
    def instrument(name: str, key: str, label: str, tip: str = "") -> Action:
        return Action(name, key, lambda: mode.playback.toggle(name), label,
                      lambda: name in mode.playback.shown, tip=tip)

    def next_units() -> None:
        index = (READOUTS.index(mode.playback.readout) + 1) % len(READOUTS)
        mode.playback.readout = READOUTS[index]
        shell.tell(tr(_READOUT_NAMES[index]))

    def toggle_ruler() -> None:
        mouse = mode.stage.world.mouse
        mouse.measuring = not mouse.measuring

    return [
        instrument("arrows", "V", _("Arrows"), _("Velocity and acceleration, as arrows")),
        instrument("forces", "Shift+V", FORCES_LABEL, FORCES_TIP),
        *(instrument(name, key, BAR_LABELS[name], BAR_TIPS[name])
          for name, key in (("energy", "Shift+G"), ("momentum", "Shift+P"))),
        instrument("trails", "T", _("Trails"), _("Where things have been")),
        instrument("strobe", "I", _("Dots at equal times")),
        instrument("prediction", "P", _("Prediction"), _("Where the selected object will go")),
        instrument("graph", "G", _("Graph"), _("The selected object's motion, against time")),
        Action("series", "M", lambda: mode.playback.next_series(), _("Next quantity or measure")),
        instrument("code", "C", _("Code"), _("The lines that move the selected object")),
        instrument("cost", "F6", _("Time spent on a frame")),
        Action("units", "U", next_units, _("Units"), tip=_("Per frame, per second, or SI")),
        Action("ruler", "X", toggle_ruler, _("Ruler"), lambda: mode.stage.world.mouse.measuring),
    ]


def _view(shell: Shell, mode: Mode) -> list[Action]:
    def zoom(factor: float) -> None:
        mode.stage.world.camera.zoom_by(factor, mode.stage.world_rect.center)

    def blank() -> None:
        shell.is_blank = True

    return [
        Action("zoom_in", "= Shift+=", partial(zoom, ZOOM_STEP), _("Zoom in"), repeats=True),
        Action("zoom_out", "-", partial(zoom, 1 / ZOOM_STEP), _("Zoom out"), repeats=True),
        Action("fit", "Z", lambda: mode.stage.world.fit(), FIT_LABEL),
        Action("turn", "Y", lambda: mode.stage.world.camera.turn_by(5), _("Turn a 3D view"),
               repeats=True),
        Action("blank", "B .", blank, _("Blank the screen"), way_out=True),
    ]


def _time(mode: Mode) -> list[Action]:
    def toggle_pause() -> None:
        mode.playback.paused = not mode.playback.paused

    def toggle_stops() -> None:
        mode.playback.pauses_at_events = not mode.playback.pauses_at_events

    return [
        Action("pause", "Space", toggle_pause, _("Pause")),
        Action("back", "J", partial(mode.step_frames, -1), _("One frame back"), repeats=True),
        Action("forward", "L", partial(mode.step_frames, 1), _("One frame forward"), repeats=True),
        Action("stop_at_events", "K", toggle_stops, _("Pause at events"),
               lambda: mode.playback.pauses_at_events),
        Action("restart", "R", mode.restart, _("Restart"), way_out=True, ends_drag=True),
        Action("reset", "Shift+R", partial(mode.restart, defaults=True),
               _("Restart with the defaults"), way_out=True, ends_drag=True),
    ]


def _tuning(shell: Shell, mode: Mode) -> list[Action]:
    return [
        Action("undo", "Ctrl+Z", lambda: mode.playback.undo(), _("Undo a change"), ends_drag=True),
        Action("redo", "Ctrl+Y Ctrl+Shift+Z", lambda: mode.playback.redo(), _("Redo a change"),
               ends_drag=True),
        Action("default", "Backspace", lambda: mode.playback.restore_default(),
               _("Restore the constant's default")),
        Action("presets", "", partial(dialogs.choose_preset, shell, mode), _("Presets")),
        Action("next_object", "E", lambda: mode.playback.choose_next(), _("Next object")),
        Action("remove", "Delete", lambda: mode.playback.remove_object(mode.playback.chosen),
               _("Remove the selected object"), ends_drag=True),
    ]
# fmt: on


def _show_options(shell: Shell) -> None:
    def choice(action: Action) -> Choice:
        is_on, key = bool(action.is_on and action.is_on()), shell.controls.key_label(action.name)
        stays = bool(action.is_on and action.anywhere)
        press = partial(shell.do, action.name)
        return Choice(tr(action.label), press, key, is_on, stays, tr(action.group))

    def choices() -> list[Choice]:
        actions = [action for action in shell.controls.actions.values() if action.group]
        groups = list(dict.fromkeys(action.group for action in actions))
        return [choice(a) for a in sorted(actions, key=lambda a: groups.index(a.group))]

    shell.offer(_("Options"), choices)
