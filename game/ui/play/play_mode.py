"""Playing one world: waiting, pausing, help that costs stars, and what a run has earned."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import cast

from game.formats import storage
from game.gfx.camera import Camera
from game.gfx.controls import Action, Actions, table_of
from game.sandbox.world import World
from game.sim.about import About
from game.sim.constant import Value
from game.sim.contest import WON
from game.sim.inputs import Inputs
from game.sim.setup import Setup
from game.student.renewing import renewed
from game.text.language import _
from game.text.packages import require
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.editor.tray import Tray
from game.ui.mode import Mode
from game.ui.overlays.help import Guide
from game.ui.play import briefing, goals
from game.ui.play.aiming import aim_at
from game.ui.play.attempt import Attempt
from game.ui.play.briefing import Briefing
from game.ui.play.filming import film_steps
from game.ui.play.honours import Honours
from game.ui.play.knocks import Knocks
from game.ui.play.popup import Button, Popup
from game.ui.play.result import practice_warning, result_card, wait_before_card
from game.ui.play.stage import PlayStage, usual_backdrop
from game.ui.play.workshop import Workshop
from game.ui.shell import Shell

_TOO_SOON_TO_PAUSE = 30  # frames
_FOR_CHECKING = 0.004  # seconds in each frame in which the level stands still
_COSTS_STARS = ("prediction", "back", "forward", "speed_1", "speed_2")
_NOT_IN_PLAY = (
    *("next_preset", "previous_preset", "presets", "previous_object", "next_object"),
    *("graph", "code", "series", "ruler", "turn", "turn_back", "afresh"),
    *("pin", "unpin", "sweep", "curves", "pen", "erase", "units"),
)


class PlayMode(Mode):
    _expects_start = False
    stage: PlayStage

    def __init__(self, shell: Shell, honours: Honours) -> None:
        self.can_save = self.is_own = honours.progress is None
        super().__init__(shell, self.take_on(honours))
        if honours.progress and honours.progress.notice:
            shell.tell(honours.progress.notice)

    def take_on(self, honours: Honours) -> Attempt:
        """Returns the first attempt at that level."""
        self.honours, attempt = honours, Attempt(honours.level, hero=self.hero)
        self.workshop: Workshop | None = None
        self._camera: Camera | None = None
        if not attempt.has_a_tray:
            return attempt
        self.workshop = workshop = Workshop(honours, self)
        return Attempt(honours.level, workshop.powers, workshop.tray.parts, self.hero)

    @property
    def tray(self) -> Tray | None:
        return self.workshop.tray if self.workshop else None

    def setup_to_save(self) -> Setup | None:
        return self.honours.given if self.is_own else None

    def setup_to_share(self) -> Setup:
        """As its author made it, without this player's parts and powers."""
        return self.honours.given

    def renew_code(self) -> None:
        honours, code = self.honours, self.shell.code.for_readers
        if code.is_newer_than(honours.given):
            self.shell.overlay = None
            self.use(self.take_on(Honours(renewed(honours.given, code), honours.progress)))

    # What the campaign overrides.

    @property
    def hero(self) -> str:
        """The name of the body whose best run is shown as a ghost."""
        return ""

    def goals(self) -> list[str]:
        world = self.attempt.world
        return goals.goals_of(world, self.attempt.most_lives) if world else []

    def ways_on(self, is_won: bool) -> list[Button]:
        """Where else one can go. After a win, the first is the likeliest."""
        flip = Button("flip", tr("Build") if self._is_the_players else tr("Remix"))
        again, menu = Button("restart", tr("Try again")), Button("menu", tr("Menu"))
        if is_won and self.is_own:
            return [flip, Button("share", tr("Share")), Button("save", tr("Save")), again]
        return [again, flip, menu]

    @property
    def _is_the_players(self) -> bool:
        """It is being built, or comes from My worlds. A friend's file is only ever copied."""
        source = self.shell.works.current and self.shell.works.current.source
        return self.is_own or bool(source and source.parent == storage.home().absolute())

    def mark(self) -> str:
        """What is said after the title."""
        verdict = self.honours.verdict
        is_outdated = verdict and verdict.is_outdated  # the card has a sentence for that
        return tr("unproven") if self.honours.is_unproven and not is_outdated else ""

    # Attempts.

    @property
    def attempt(self) -> Attempt:
        return cast(Attempt, self.playback)

    @property
    def _is_aimed(self) -> bool:
        """The paths of one try show how to build or aim the next, unless it is all steering."""
        return bool(self.tray) or not (self.stage.led or self.attempt.scene.about.steer)

    def new_stage(self) -> PlayStage:
        self.ticks_since_end, self._knocks = 0, Knocks()
        self._result: Popup | None = None
        stage = PlayStage(self.attempt, self, self.controls, self._camera)
        self._camera = stage.world.camera if self.tray else None
        return stage

    def try_with(self, powers: Mapping[str, Value] | None = None) -> None:
        """Wait at the start again, with the tray's machine. Powers that are not given stay."""
        old = self.attempt if self.attempt.takes_inputs else self._before_watching
        parts = self.tray.parts if self.tray else ()
        powers = old.powers() if powers is None else powers
        attempt = Attempt(self.honours.level, powers, parts, self.hero)
        attempt.select(old.selected or "")
        is_same_wait = old.is_waiting and parts != old.parts
        attempt.is_practice = is_same_wait and old.is_practice
        attempt.shown = [name for name in old.shown if name != "prediction" or is_same_wait]
        if self._is_aimed:
            attempt.timeline.ghosts = old.timeline.ghosts if old.is_waiting else [old.as_ghost()]
        self.shell.overlay = None
        self.use(attempt)

    def restart(self, defaults: bool = False) -> None:
        if defaults and self.tray:
            self.tray.load(())
        self.try_with({} if defaults else None)

    def take_part(self, kind: str) -> None:
        if not self.attempt.is_waiting:
            self.try_with()
        if self.tray:
            self.tray.take(kind)

    def save_gif(self) -> None:
        require("PIL.Image")
        shell, attempt = self.shell, self.attempt
        size, backdrop = shell.screen.rect.size, usual_backdrop(attempt)
        steps = partial(film_steps, attempt.fork(), backdrop, shell.settings, size)
        shell.exports.start(attempt.setup.stem, ".gif", steps)
        shell.overlay = self._result

    def watch_author(self) -> None:
        run = self.honours.authors_run()
        if self.attempt.takes_inputs:
            self._before_watching = self.attempt
        self.use(run)

    def flip(self) -> None:
        """Back to the editor; or, with someone else's level, into it with a copy."""
        if not isinstance(world := self.honours.given.world, World):
            raise UserError(tr("This level is written in Python, so the editor cannot open it."))
        if not self._is_the_players:
            self.shell.works.put_down()
            world = replace(world, scene_name=World.scene_name)
        self.shell.navigator.build(replace(self.honours.given, world=world))
        self.shell.navigator.note_work()

    # Keys.

    def actions(self, usual: Actions) -> Actions:
        dropped = _NOT_IN_PLAY + (() if self.is_own else ("save", "save_as"))
        kept = {name: action for name, action in usual.items() if name not in dropped}

        def instead(name: str, run: Callable[[Action], object]) -> Action:
            return replace(usual[name], run=partial(run, usual[name]))

        places = usual["menu"].group
        remove = replace(usual["remove"], run=lambda: None)
        best = Action("best", "Shift+B", lambda: None, _("My best machine"), group=places)
        own = [
            *(instead(name, self._warn_first) for name in _COSTS_STARS),
            instead("pause", self._pause),
            instead("type", self._type),
            instead("close", self._escape),
            *(instead(name, self._in_workshop) for name in ("undo", "redo")),
            *(replace(a, run=partial(self._in_workshop, a)) for a in (remove, best)),
            Action("flip", "F5", self.flip, _("Open it in the editor"), group=places, way_out=True),
            Action(
                "author", "Ctrl+T", self.watch_author, _("Watch the author's run"), group=places
            ),
        ]
        film = Action("gif", "Ctrl+G", self.save_gif, _("Save as a GIF"), group=usual["open"].group)
        return kept | table_of([*own, film])

    def _pause(self, usual: Action) -> None:
        if self.attempt.is_waiting:
            self._begin()
        elif self._expects_start and self.attempt.scene.frame < _TOO_SOON_TO_PAUSE:
            self._expects_start = False
        else:
            self._type(usual)

    def _type(self, usual: Action) -> None:
        """Once a level is over, the key brings its card back."""
        if self._result:
            self.shell.overlay = self._result
        else:
            usual.run()

    def _escape(self, usual: Action) -> None:
        if self.shell.overlay or self.attempt.contest.outcome:
            usual.run()
        elif self.tray and self.stage.hand and self.attempt.is_waiting:
            self.tray.put_away()
            self.stage.hand.cancel()
            self.shell.forget_drag()
        elif not self.attempt.is_waiting:
            self.attempt.paused ^= True

    def _in_workshop(self, usual: Action) -> None:
        (self.workshop.keys()[usual.name] if self.workshop else usual.run)()

    def _warn_first(self, usual: Action) -> None:
        def agree() -> None:
            self.attempt.is_practice = True
            usual.run()

        if self.attempt.is_practice or not self.attempt.is_scored:
            usual.run()
        else:
            self.shell.overlay = practice_warning(self.controls, agree)

    # Playing.

    def _begin(self) -> None:
        self.attempt.has_begun = True
        if self.tray and self.stage.hand:
            self.tray.selected, self.tray.is_touched = None, True
            if self.stage.hand.held:  # the part that was being drawn is left out
                self.stage.hand.cancel()
                self.shell.forget_drag()

    def act(self) -> None:
        if self.attempt.is_waiting and self.tray:  # what was built is set going, and no more
            self._begin()
        else:
            super().act()

    def press_world(self) -> None:
        aim_at(self.attempt, self.stage.world.camera.to_world(self.shell.screen.mouse))
        if self.attempt.is_waiting:
            self._begin()
        else:  # a click does what F does
            self.stage.is_pressed = True
            self.act()
        world = self.stage.world
        world.mouse.click = world.camera.to_world(self.shell.screen.mouse)

    def inputs(self) -> Inputs:
        inputs, screen = super().inputs(), self.shell.screen
        if self.stage.is_pressed and not self.shell.overlay:
            pointer = self.stage.world.camera.to_world(screen.mouse)
            return replace(inputs, pointer=pointer, action_held=True)
        return inputs

    def is_running(self) -> bool:
        attempt = self.attempt
        return super().is_running() and not (attempt.is_waiting or attempt.contest.outcome)

    def update(self, frames_due: int) -> None:
        attempt, shell = self.attempt, self.shell
        if attempt.is_waiting:
            inputs = self.inputs()
            is_fetched = inputs.pointer is not None and self.stage.is_fetched(shell.screen)
            self._expects_start = is_fetched  # the card said Space, and the hand is on its way
            is_steered = inputs.steer != (0, 0) or self.keys.is_one_down()
            if is_fetched or inputs.action or is_steered:
                self._begin()
        is_reading = shell.overlay is not None and not attempt.contest.outcome
        if self._knocks.holds_still(frames_due) or attempt.is_waiting or is_reading:
            self.stage.world.predict(Inputs(), shell.budget(_FOR_CHECKING))
            shell.is_stale |= self.stage.preview.work(shell.budget(_FOR_CHECKING))
        else:
            super().update(frames_due)
            if shell.screen.is_lively:
                self._knocks.feel(attempt.scene)
        verdict = None if self.honours.is_ours else self.honours.verdict
        if verdict and verdict.holds is None and (attempt.is_waiting or attempt.paused):
            verdict.work(time.perf_counter() + shell.budget(_FOR_CHECKING))
            shell.is_stale |= self.honours.is_unproven

    def tick(self) -> None:
        attempt, shell = self.attempt, self.shell
        if self.workshop and shell.overlay:  # every way out of the level begins with one
            self.workshop.keep_powers()
        if not attempt.contest.outcome:
            self._result, self.ticks_since_end = None, 0
            return
        self.ticks_since_end += 1
        if self._result is None:
            self._result = self._judge()
            self.sound("win" if attempt.contest.outcome == WON else "lose")
        elif self.ticks_since_end == wait_before_card(attempt):
            shell.overlay = shell.overlay or self._result
            shell.redraw()
        elif shell.overlay is self._result and self._result.tick():
            self.sound("gem")

    def sound(self, name: str) -> None:
        if self.shell.settings.sound and self.shell.is_live:
            self.shell.sounds.play(name)

    def _judge(self) -> Popup:
        attempt, honours = self.attempt, self.honours
        note, is_won = honours.judge(attempt), attempt.contest.outcome == WON
        if self._is_aimed:
            attempt.timeline.ghosts = [] if is_won else [attempt.as_ghost()]
        return result_card(self.stage, honours, note, self.goals(), self.ways_on(is_won))

    # What is shown.

    def header(self) -> tuple[str, str]:
        (title, summary), world = super().header(), self.attempt.world
        return title, str(world.hint) if world else summary

    def briefing(self) -> Briefing | None:
        attempt, honours, tray = self.attempt, self.honours, self.tray
        is_stopped = attempt.is_waiting or (attempt.paused and not attempt.contest.outcome)
        if self.shell.overlay or not (
            is_stopped or self.ticks_since_end > wait_before_card(attempt)
        ):
            return None
        if attempt.is_waiting and (attempt.history.can_undo or (tray and tray.is_touched)):
            return None  # it has been read, and would hide the world
        (title, hint), goals, best = self.header(), self.goals(), honours.best
        facts = [self._controls(), briefing.parts_given(tray.site) if tray else ""]
        buttons = briefing.buttons_of(attempt, self.ways_on(False), self.shell.settings.sound)
        if self.workshop and self.workshop.has_another_best:
            buttons.append(Button("best", tr("My best machine")))
        return Briefing(
            " · ".join(filter(None, [title, self.mark()])),
            briefing.what_to_do(hint, goals, honours),
            [*facts, honours.score_to_beat()],
            [(goal, bool(best and n in best.goals)) for n, goal in enumerate(goals, 1)],
            buttons,
        )

    def _controls(self) -> str:
        return briefing.controls_of(self.attempt, self.controls, bool(self.stage.led))

    def guide(self) -> Guide:
        title, text = self.header()
        about = About(title, idea=str(self.attempt.world.idea) if self.attempt.world else "")
        about = replace(about, idea=about.idea or text)
        return Guide(about, ("restart", "map", "flip"), self._controls())

    def caption(self) -> str:
        return "" if self.attempt.world else super().caption()
