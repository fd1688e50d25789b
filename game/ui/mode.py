"""A mode is what the window is being used for. This one is free play; the others build on it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from game.formats.shipped import next_setup
from game.gfx.controls import Actions
from game.gfx.painter import Painter
from game.gfx.screen import Screen
from game.instruments.pen import Pen
from game.physics.clock import FPS
from game.physics.vector import CVector
from game.replay.pins import Pins
from game.replay.playback import Playback
from game.sim.inputs import Inputs
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.student.renewing import renewed, renewed_if_possible
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.cards import Hint, holdable, pressable
from game.ui.lab.scene_keys import SceneKeys
from game.ui.lab.stage import LabStage
from game.ui.overlays.help import Guide
from game.ui.shell import Shell
from game.ui.stage import Stage

MEND_THE_FILE = _("Mend the file and save it: the window will pick it up.")

# Shares of a frame, in seconds.
_FOR_STEPS = 0.012
_FOR_PREDICTION = 0.001
_FOR_PREDICTION_PAUSED = 0.04

_FRAMES_A_PRESS = (1, 3, 12)  # of J or L: at first, after it is held for a second, and for two


class Mode:
    can_save = True
    is_lesson = False  # its numbers are written as on a board
    shows_slips = False  # of a student's code, for as long as they are there

    playback: Playback
    stage: Stage
    keys: SceneKeys

    def __init__(self, shell: Shell, playback: Playback | None = None) -> None:
        self.shell, self.controls = shell, shell.controls
        self.latest_inputs = Inputs()
        self.pins, self.pen = Pins(), Pen()  # they outlast a reload
        self._wants_action = False
        self._actions: Actions = {}  # as they are while the scene has no keys
        self.use(playback or Playback(Setup(Scene)))

    def use(self, playback: Playback) -> None:
        self.playback, self.shell.problem = playback, ""
        self.shell.history, playback.pins = playback.history, self.pins
        if self._actions and self.keys.given:
            self.controls.bind(self._actions)
        self.keys = SceneKeys(self.controls, playback.scene.about, self.keys_named())
        self.stage = self.new_stage()
        self._hand_over_keys()
        self._forget_presses()
        self.shell.forget_drag()
        self.shell.redraw()

    def bind(self, usual: Actions) -> None:
        """The window has come to this mode."""
        self._actions, self.keys.given = self.actions(usual), frozenset()
        self.controls.bind(self._actions)
        self._hand_over_keys()

    def _hand_over_keys(self) -> None:
        self.keys.take_from(self.playback.scene)
        if self._actions and self.keys.follow(self._actions, self.is_running()):
            self.shell.redraw()

    # What another mode may override.

    def keys_named(self) -> Iterable[str]:
        """Any that are the scene's from the start, though it has not yet asked about them."""
        return ()

    def is_running(self) -> bool:
        """While it is, the scene has the keys that it has claimed."""
        playback = self.playback
        return playback.takes_inputs and not (playback.paused or self.problem or self.shell.overlay)

    def new_stage(self) -> Stage:
        return LabStage(self.playback, self, self.controls)

    def actions(self, usual: Actions) -> Actions:
        """The actions of this mode: it may add to the usual ones, replace some or drop some."""
        return usual

    def frames_to_play(self, frames_due: int) -> int:
        """A mode may hold time still, as the editor does while something is being placed."""
        return frames_due

    def tick(self) -> None:
        """Called sixty times a second, after the scene has played."""

    def turn_page(self, way: int) -> None:
        self.shell.navigator.open(next_setup(self.playback.setup.name, way))

    def setup_to_save(self) -> Setup | None:
        return self.on_screen() if self.can_save else None

    def setup_to_share(self) -> Setup:
        return self.on_screen()

    def on_screen(self) -> Setup:
        return replace(self.playback.arranged(), view=self.stage.world.view_to_save())

    def take_name(self, name: str) -> None:
        """It is about to be saved under this name."""

    def restart(self, defaults: bool = False) -> None:
        if self.problem:  # an instrument may have been the cause
            self.shell.problem, self.playback.shown = "", []
        self._forget_presses()
        if defaults:
            self.playback.reset()
        else:
            self.playback.restart()

    def is_run_over(self, scene: Scene) -> bool:
        """Where each run of a sweep stops: at its end, its last event, or about where this is."""
        events = [measure for measure in scene.list_measures().values() if measure.is_event]
        if scene.has_an_end():
            return scene.is_over() or scene.frame >= 60 * FPS
        if events:
            return scene.frame >= 20 * FPS or all(e.read(scene).value is not None for e in events)
        return scene.frame >= min(max(self.playback.timeline.end, 3 * FPS), 10 * FPS)

    def takes_file(self, path: Path) -> bool:
        """Whether it has used a dropped file itself, which is then not opened."""
        return False

    def explain(self, error: BaseException) -> str | None:
        """Words for an error in a student's code, or None for one that is our fault."""
        in_use = [] if isinstance(error, UserError) else self.playback.scene.code_files()
        return self.shell.code.explain(error, in_use)

    def code_files(self) -> list[Path]:
        """The students' Python files that are to be run again when they are saved."""
        return self.playback.scene.code_files()

    def reload(self, file: Path) -> None:
        self.shell.code.load(file)

    def renew_code(self) -> None:
        """Some Python file has been run again. If this scene is made from it, start afresh."""
        playback, code = self.playback, self.shell.code.for_readers
        if code.is_newer_than(setup := playback.timeline.latest_setup()):
            playback.timeline.restart(renewed(setup, code))
            playback.setup = renewed_if_possible(playback.setup, code)
            playback.history.rewrite(lambda earlier: renewed_if_possible(earlier, code))

    def watch(self) -> None:
        """Called sixty times a second, even while the scene is stopped by a problem."""
        self._hand_over_keys()

    # The Page round the world.

    @property
    def problem(self) -> str:
        return self.shell.problem

    def advice(self) -> str:
        mend = f"{tr(MEND_THE_FILE)} " if self.code_files() else ""
        return mend + tr("R starts this again, PageDown goes on, and Tab opens the menu.")

    def header(self) -> tuple[str, str]:
        about = self.playback.scene.about
        return tr(about.title), tr(about.summary)

    def guide(self) -> Guide:
        return Guide(self.playback.scene.about)

    def caption(self) -> str:
        return str(self.playback.scene.caption())

    def draw_banner(self, screen: Screen, room: Rect) -> int:
        return 0

    def draw_over(self, painter: Painter) -> None:
        pass

    def hints(self) -> list[Hint]:
        return [*self.playing_hints(), self.hint("page_down", tr("next scene"))]

    def playing_hints(self) -> list[Hint]:
        return [
            *self.keys.hints(),
            *self.scene_hints().values(),
            self.hint("pause", tr("pause")),
            self.hint("restart", tr("restart")),
        ]

    def scene_hints(self) -> dict[str, Hint]:
        """What the mouse, W A S D and F do in this scene, by their fields in its About."""
        about, held = self.playback.scene.about, partial(holdable, self.controls.keyboard)
        hints = {
            "mouse": Hint((("pointer", pressable()),), tr(about.mouse)),
            "steer": Hint(tuple(map(held, "WASD")), tr(about.steer)),
            "action": self.hint("act", tr(about.action)),
        }
        return {field: hint for field, hint in hints.items() if hint.text}

    def hint(self, action: str, text: str) -> Hint:
        press = pressable(partial(self.controls.do, action))
        return Hint(((self.controls.key_label(action), press),), text)

    # Playing.

    def update(self, frames_due: int) -> None:
        """Give the scene this frame's inputs, and let it move."""
        shell, playback, world = self.shell, self.playback, self.stage.world

        # 1. Read the mouse and the keys.
        frames_due = self.frames_to_play(frames_due)
        self.latest_inputs = inputs = self.inputs()

        # 2. Play the scene. Once it has seen a key press or a click, that is used up.
        is_on_its_way = playback.is_stepping or playback.timeline.frame != playback.timeline.goal
        if is_on_its_way or not playback.paused:
            shell.is_stale = True
        began = playback.scene.frame
        if playback.play(inputs, frames_due, shell.budget(_FOR_STEPS)):
            self._forget_presses()

        # 3. Pass on any sound or remark that came of it.
        if shell.settings.sound and shell.is_live:
            shell.sounds.play_new(playback.scene)
            for each in world.collisions.recent:
                if began < each.frame <= playback.scene.frame:
                    shell.sounds.play_knock(each.material, each.strength, each.frame)
        if playback.remark:
            shell.tell(playback.remark)
            playback.remark = ""

        # 4. Follow a drag, and work out a little more of the predicted path.
        world.mouse.tick()
        seconds = _FOR_PREDICTION_PAUSED if playback.paused else _FOR_PREDICTION
        if not shell.screen.is_late:
            world.predict(inputs, shell.budget(seconds))

    def inputs(self) -> Inputs:
        """What the player is doing now. This is all that a scene knows of the mouse and keys."""
        if self.shell.overlay:  # a menu or a dialog has them
            return self.keys.added_to(Inputs())
        keyboard = self.controls.keyboard
        steer = keyboard.steering(self.playback.scene.units.y_up)  # W, A, S and D
        if steer != (0, 0):
            self.shell.pointer_is_fresh = False  # the keys lead, until the mouse moves again
        inputs = Inputs(
            pointer=self._pointer(),
            click=self.stage.world.mouse.click,
            steer=steer,
            action=self._wants_action,
            action_held=self._wants_action or keyboard.is_down("F"),
        )
        return self.keys.added_to(inputs)

    def _pointer(self) -> CVector | None:
        """Where the mouse points in the world; None if it is on a panel, or busy with a drag."""
        shell, world = self.shell, self.stage.world
        mouse = shell.screen.mouse
        if shell.dragged or not shell.pointer_is_fresh:
            return None
        if shell.screen.zone_at(mouse) is not world.zone:
            return None
        return world.camera.to_world(mouse)

    def act(self) -> None:
        self._wants_action = True

    def step_frames(self, way: int) -> None:
        """One frame; or, the longer the key is held, the more."""
        seconds_held = self.controls.keyboard.held_ticks // FPS
        frames = _FRAMES_A_PRESS[min(seconds_held, len(_FRAMES_A_PRESS) - 1)]
        self.playback.step(way * frames, self.inputs())
        self._forget_presses()

    def _forget_presses(self) -> None:
        self._wants_action, self.stage.world.mouse.click = False, None
        self.keys.forget_presses()
