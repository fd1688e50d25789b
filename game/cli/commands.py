"""One function for each command. Those that draw import pygame only when they are called."""

import contextlib
import gc
import io
import random
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import game.gfx  # noqa: F401  It must come before pygame, whose greeting would spoil a result.
from game.cli.arguments import whole_number
from game.formats import reports, storage
from game.formats.csv_table import csv_lines
from game.formats.decks import Deck
from game.formats.settings import UserSettings, settings_file
from game.formats.shipped import all_setups, worlds_in
from game.formats.sweep_report import sweep_lines
from game.formats.targets import Target, read_target
from game.physics.clock import FPS
from game.sim.inputs import Inputs
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.sim.sweep import swept_setups
from game.student import loader, mistakes, program, starters
from game.student.slips import Slips
from game.student.watchdog import time_limit
from game.text.command_line import our_command
from game.text.packages import require
from game.text.parsing import UserError
from game.text.phrases import tr

if TYPE_CHECKING:
    from game.ui.window import Window

RUN_FRAMES = 600
UNTOUCHED_FRAMES = 120 * FPS


def play(options: Namespace) -> None:
    target = _target(options, "playground")
    if isinstance(target, Path) and program.has_own_loop(target):
        _run_alone(target)
        return
    window = _window(options)
    source = (
        Path(options.target).absolute()
        if options.target and Path(options.target).is_file()
        else None
    )
    window.app.open(target, options.set or (), options.show, source=source)
    if not window.app.shell.notice and not window.app.mode.is_lesson:
        window.app.offer_draft()
    _run_loop(window)


def quest(options: Namespace) -> None:
    from game.quest import LEVELS

    level = None if options.target is None else whole_number(options.target, 1, len(LEVELS))
    window = _window(options)
    window.app.open_quest(level)
    _run_loop(window)


def check(options: Namespace) -> None:
    from game.sandbox import proof

    setup = read_target(options.target)
    if not (isinstance(setup, Setup) and proof.is_a_challenge(setup)):
        print(tr("Unproven: {reason}", reason=tr("There is no challenge here.")))
        raise SystemExit(1)
    (verdict := proof.Verdict(setup)).work()
    print(
        tr("Proven: the proof wins in {seconds} s.", seconds=round(verdict.frames / FPS, 1))
        if verdict.holds
        else tr("Unproven: {reason}", reason=verdict.reason)
    )
    print(
        tr("It wins itself, untouched.")
        if proof.wins_untouched(setup, max(verdict.frames, UNTOUCHED_FRAMES))
        else tr("It does not win itself, untouched.")
    )
    if not verdict.holds:
        raise SystemExit(1)


def list_scenes(options: Namespace) -> None:
    scenes = {name: setup.build() for name, setup in (all_setups() | worlds_in("gallery")).items()}
    print((reports.list_json if options.json else reports.list_text)(scenes))


def run(options: Namespace) -> None:
    target, inputs = _target(options), Inputs(options.pointer)
    slide = target.slides[0] if isinstance(target, Deck) else None  # up to its answer
    if isinstance(target, Deck):
        target, inputs = target.slides[0].setup, Inputs()
    output = sys.stdout
    with _explaining(target) if isinstance(target, Path) else contextlib.nullcontext() as slips:
        setup = _loaded(target, options)

        def is_done(scene: Scene, count: int) -> bool:
            if slide and options.frames is None:
                return slide.is_done(scene)
            return count >= (RUN_FRAMES if options.frames is None else options.frames)

        def frames(setup: Setup = setup) -> Iterator[Scene]:
            yield (scene := setup.build())
            if slide and options.frames is None and options.format != "csv":  # rows are frames
                scene.stop_at(slide.stop_event)
            count = 0
            while not is_done(scene, count):
                count += 1
                scene.advance(inputs)
                if slips:
                    slips.look_at(scene)
                yield scene
            if slips:
                slips.look_at(scene, now=True)

        def two_passes() -> Iterator[Iterator[Scene]]:
            yield _unnoticed(frames())
            yield frames(_loaded(target, options))  # afresh, since a student may keep globals

        if options.sweep:
            name, setups = swept_setups(setup, *options.sweep)
            runs = (deque(frames(one), maxlen=1)[0] for one in setups)
            output.writelines(sweep_lines(options.format, setup.stem, name, runs))
        elif options.format == "csv":
            output.writelines(csv_lines(two_passes().__next__))
        else:
            last = deque(frames(), maxlen=1)[0]
            report = reports.state_json if options.format == "json" else reports.state_text
            print(report(setup.stem, last), file=output)


def _loaded(target: Setup | Path, options: Namespace) -> Setup:
    if isinstance(target, Setup):
        return target
    return Setup(loader.load_scene(target)).with_typed(options.set or ())


def _unnoticed(frames: Iterator[Scene]) -> Iterator[Scene]:
    """A first pass, which prints nothing and leaves the same luck for the second."""
    chance = random.getstate()
    with contextlib.redirect_stdout(io.StringIO()):
        yield from frames
    random.setstate(chance)


def shot(options: Namespace) -> None:
    if options.out.suffix.lower() not in (".png", ".gif"):
        raise UserError(tr("The name after --out must end in .png or .gif."))
    target = _target(options)
    require("pygame")
    from game.ui.shot import offscreen_app, save_shot

    if isinstance(target, Path):
        _pretend_window_for(target)
    app = offscreen_app(_with_options(UserSettings(), options))
    with contextlib.redirect_stdout(sys.stderr):
        app.open(target, options.set or (), options.show)
        is_still = isinstance(target, Deck) and options.out.suffix.lower() == ".png"
        usual = (
            0
            if is_still
            else app.playback.scene.picture_frame
            if options.out.suffix.lower() == ".png"
            else 180
        )
        save_shot(
            app, options.out, usual if options.frames is None else options.frames, options.pointer
        )
    print(options.out)


def worksheet(options: Namespace) -> None:
    from game.cli import worksheets  # late, for a quicker start

    worksheets.write(options)


def new(options: Namespace) -> None:
    path = starters.create(Path(options.target), getattr(options, "from"))
    print(
        tr(
            "Wrote {file}. Open it in an editor, and run: {command}",
            file=path,
            command=our_command(path),
        )
    )


def _target(options: Namespace, default: str = "") -> Target:
    """With --set and --show applied; to a deck's every slide, or later to a student's scene."""
    target = read_target(default if options.target is None else options.target)

    def adjusted(setup: Setup) -> Setup:
        show = getattr(options, "show", None)
        return replace(
            setup.with_typed(options.set or ()), show=setup.show if show is None else show
        )

    if isinstance(target, Deck):
        return replace(
            target, slides=tuple(replace(s, setup=adjusted(s.setup)) for s in target.slides)
        )
    return adjusted(target) if isinstance(target, Setup) else target


def _with_options(settings: UserSettings, options: Namespace) -> UserSettings:
    given = {
        key: value
        for key in ("theme", "projector", "size", "fullscreen")
        if (value := getattr(options, key))
    }
    # A theme or size that is asked for wins over a remembered mode that would hide it.
    undone: dict[str, Any] = {"projector": False} if options.theme else {}
    undone |= {"fullscreen": False} if options.size else {}
    return replace(settings, **undone | given)


def _run_loop(window: "Window") -> None:
    from game.loop import game_loop

    game_loop(window)


def _window(options: Namespace) -> "Window":
    gc.disable()  # what is loaded now stays to the end, so there is no garbage to look for
    require("pygame")
    from game.gfx import fonts

    fonts.unpack("regular")
    fonts.unpack("bold")
    from game.ui.window import Window

    stored = settings_file()
    try:
        window = Window(_with_options(stored.load(), options), stored, fits=not options.size)
    finally:
        gc.enable()
    window.app.shell.tell(stored.notice)
    return window


COMMANDS = {run_it.__name__: run_it for run_it in (play, run, shot, worksheet, new, check, quest)}
COMMANDS["list"] = list_scenes


def _run_alone(path: Path) -> None:
    require("pygame")
    try:
        loader.run_alone(path)
    except Exception as error:
        raise UserError(mistakes.explain(error, path)) from None


def _pretend_window_for(path: Path) -> None:
    if program.uses_pygame(path):
        require("pygame")
        from game.gfx.compat import pretend_window

        pretend_window()


@contextlib.contextmanager
def _explaining(path: Path) -> Iterator[Slips]:
    """Run a student's code: its print() stays out of the result, and its errors are explained."""
    try:
        _pretend_window_for(path)
        with contextlib.redirect_stdout(sys.stderr), time_limit(loader.SECONDS_A_FRAME):
            yield (slips := Slips(path))
        for hint in slips.hints():
            print(f"motionlab: {hint}", file=sys.stderr)
    except mistakes.MISTAKES as error:
        if storage.is_closed_pipe(error):
            raise
        raise UserError(mistakes.explain(error, path)) from None
