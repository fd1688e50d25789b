"""Playing one world: waiting, pausing, help that costs stars, and what a run has earned."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from game.formats import storage
from game.gfx.controls import Action, Actions, table_of
from game.sandbox.parts import Part, longest_wall
from game.sandbox.world import World
from game.sim.about import About
from game.sim.constant import Value
from game.sim.contest import WON
from game.sim.inputs import Inputs
from game.sim.setup import Setup
from game.student.renewing import renewed
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.mode import Mode
from game.ui.overlays.help import Guide
from game.ui.play import goals
from game.ui.play.attempt import Attempt
from game.ui.play.honours import Honours, goals_met, headline
from game.ui.play.popup import Button, Popup
from game.ui.play.stage import Briefing, PlayStage
from game.ui.play.tray import Tray
from game.ui.shell import Shell

_TOO_SOON_TO_PAUSE = 30  # frames
_RESULT_AFTER = 45  # frames, so that the last moment can be seen
_STILLNESS = 6  # frames for which a hard knock stops everything
_BETWEEN_KNOCKS = 30  # frames; a hail of hits must not stutter
_FOR_CHECKING = 0.004  # seconds in each frame in which the level stands still
_COSTS_STARS = ("prediction", "back", "forward", "speed_1", "speed_2")
_NOT_IN_PLAY = (
    *("next_preset", "previous_preset", "presets", "previous_object", "next_object", "remove"),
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
        self.tray: Tray | None = None
        if attempt.world and attempt.goal and any(attempt.goal.parts.values()):
            self.tray = Tray(attempt.world, longest_wall(attempt.scene.view()), self._place)
        return attempt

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
        """Nothing is steered, so the paths of one try show how to aim the next."""
        return not (self.stage.led or self.attempt.scene.about.steer)

    def new_stage(self) -> PlayStage:
        self.ticks_since_end = self._still_for = 0
        self._knocked_at = -_BETWEEN_KNOCKS
        self._result: Popup | None = None
        return PlayStage(self.attempt, self, self.controls)

    def try_with(
        self, powers: Mapping[str, Value] | None = None, parts: Sequence[Part] | None = None
    ) -> None:
        """Wait at the start again. What is not given stays as it was."""
        old = self.attempt if self.attempt.takes_inputs else self._before_watching
        parts = old.parts if parts is None else parts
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
        if defaults:
            self.try_with(powers={}, parts=())
        else:
            self.try_with()

    def _place(self, parts: Sequence[Part]) -> None:
        self.try_with(parts=parts)
        self._sound("miss")

    def take_part(self, kind: str) -> None:
        if not self.attempt.is_waiting:
            self.try_with()
        if self.tray:
            self.tray.take(kind)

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
        own = [
            *(instead(name, self._warn_first) for name in _COSTS_STARS),
            instead("pause", self._pause),
            instead("type", self._type),
            instead("close", self._escape),
            instead("undo", self._undo),
            Action("flip", "F5", self.flip, _("Open it in the editor"), group=places, way_out=True),
            Action(
                "author", "Ctrl+T", self.watch_author, _("Watch the author's run"), group=places
            ),
        ]
        return kept | table_of(own)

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
        elif self.tray and self.tray.in_hand:
            self.tray.take("")
        elif not self.attempt.is_waiting:
            self.attempt.paused ^= True

    def _undo(self, usual: Action) -> None:
        attempt = self.attempt
        if attempt.is_waiting and attempt.parts and not attempt.history.can_undo:
            self.try_with(parts=attempt.parts[:-1])
        else:
            usual.run()

    def _warn_first(self, usual: Action) -> None:
        def agree() -> None:
            self.attempt.is_practice = True
            usual.run()

        if self.attempt.is_practice or not self.attempt.is_scored:
            usual.run()
            return
        note = tr("With rewind, slow motion or prediction, a run earns one star.")
        buttons = [Button("type", tr("Practise"), agree), Button("close", tr("Keep my stars"))]
        self.shell.overlay = Popup(self.controls, tr("This costs stars"), "orange", note, buttons)

    # Playing.

    def _begin(self) -> None:
        self.attempt.has_begun = True
        if self.tray:
            self.tray.take("")

    def act(self) -> None:
        if self.attempt.is_waiting and self.tray:  # what was built is set going, and no more
            self._begin()
        else:
            super().act()

    def press_world(self) -> None:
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
        self._still_for = max(0, self._still_for - frames_due)
        if attempt.is_waiting or is_reading or self._still_for:
            self.stage.world.predict(Inputs(), shell.budget(_FOR_CHECKING))
        else:
            super().update(frames_due)
            self._feel_knocks()
        verdict = None if self.honours.is_ours else self.honours.verdict
        if verdict and verdict.holds is None and (attempt.is_waiting or attempt.paused):
            verdict.work(time.perf_counter() + shell.budget(_FOR_CHECKING))
            shell.is_stale |= self.honours.is_unproven

    def _feel_knocks(self) -> None:
        scene = self.attempt.scene
        since = self._knocked_at + _BETWEEN_KNOCKS
        fresh = [b.shake for b in scene.bursts if b.frame >= max(since, scene.frame - 3)]
        if any(fresh) and self.shell.screen.is_lively:
            self._knocked_at = scene.frame
            self._still_for = 2 + round(_STILLNESS * min(1, max(fresh)))

    def tick(self) -> None:
        attempt, shell = self.attempt, self.shell
        if not attempt.contest.outcome:
            self._result, self.ticks_since_end = None, 0
            return
        self.ticks_since_end += 1
        if self._result is None:
            self._result = self._judge()
            self._sound("win" if attempt.contest.outcome == WON else "lose")
        elif self.ticks_since_end == _RESULT_AFTER:
            shell.overlay = shell.overlay or self._result
            shell.redraw()
        elif shell.overlay is self._result and self._result.tick():
            self._sound("gem")

    def _sound(self, name: str) -> None:
        if self.shell.settings.sound and self.shell.is_live:
            self.shell.sounds.play(name)

    def _judge(self) -> Popup:
        attempt, honours = self.attempt, self.honours
        note, met = honours.judge(attempt), goals_met(attempt)
        buttons = self.ways_on(is_won=bool(met))
        if honours.best and honours.verdict and not honours.is_unproven:
            buttons.append(Button("author", tr("Watch the author's run")))
        stars = [(text, n in met) for n, text in enumerate(self.goals(), 1)]
        card = partial(Popup, self.controls, headline(attempt))
        if met:
            return card("gold", note, buttons, stars)
        if self._is_aimed:
            attempt.timeline.ghosts = [attempt.as_ghost()]
        return card("wrong", note, buttons, stars, self.stage.sights)

    # What is shown.

    def header(self) -> tuple[str, str]:
        (title, summary), world = super().header(), self.attempt.world
        return title, str(world.hint) if world else summary

    def briefing(self) -> Briefing | None:
        attempt, best = self.attempt, self.honours.best
        is_over = attempt.contest.outcome is not None
        is_stopped = attempt.is_waiting or (attempt.paused and not is_over)
        if self.shell.overlay or not (is_stopped or self.ticks_since_end > _RESULT_AFTER):
            return None
        is_at_work = attempt.parts or attempt.history.can_undo or (self.tray and self.tray.in_hand)
        if attempt.is_waiting and is_at_work:  # it has been read, and would hide the world
            return None
        title, text = self.header()
        if (verdict := self.honours.verdict) and verdict.is_outdated:
            text = f"{text} {verdict.reason}".strip()
        go = tr("Start") if attempt.is_waiting else tr("Result") if is_over else tr("Resume")
        sound = tr("Sound off") if self.shell.settings.sound else tr("Sound on")
        others = [
            b for b in self.ways_on(False) if not attempt.is_waiting or b.action in ("map", "flip")
        ]
        buttons = [Button("pause", go), *others, Button("sound", sound)]
        buttons += [] if attempt.is_waiting else [Button("options", tr("Options"))]
        stars = [(goal, bool(best and n in best.goals)) for n, goal in enumerate(self.goals(), 1)]
        return Briefing(
            " · ".join(filter(None, [title, self.mark()])), text, self._controls(), stars, buttons
        )

    def _controls(self) -> str:
        about, steer = self.attempt.scene.about, " ".join(map(self.controls.keyboard.label, "WASD"))
        mouse = _("lead") * bool(self.stage.led) if self.attempt.world else about.mouse
        own = " ".join(map(self.controls.keyboard.label, sorted(self.attempt.scene.keys_read())))
        ways = (tr("Mouse"), mouse), (steer, about.steer), (own, own and _("this world's keys"))
        return " · ".join(f"{keys}: {tr(text)}" for keys, text in ways if text)

    def guide(self) -> Guide:
        title, text = self.header()
        about = About(title, idea=str(self.attempt.world.idea) if self.attempt.world else "")
        about = replace(about, idea=about.idea or text)
        return Guide(about, ("restart", "map", "flip"), self._controls())

    def caption(self) -> str:
        return "" if self.attempt.world else super().caption()
