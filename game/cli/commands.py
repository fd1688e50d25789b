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
from game.cli.own_code import explaining, pretend_window_for
from game.formats import reports, storage
from game.formats.code_files import NeedsConsent
from game.formats.csv_table import csv_lines
from game.formats.decks import Deck
from game.formats.problems import TOPICS
from game.formats.settings import UserSettings, settings_file
from game.formats.shipped import all_setups, find_setup, worlds_in
from game.formats.sweep_report import sweep_lines
from game.formats.targets import Target, read_target
from game.physics.clock import FPS
from game.sim.inputs import Inputs
from game.sim.scene import Scene
from game.sim.setup import Setup
from game.sim.sweep import swept_setups
from game.student import loader, mistakes, program, starters
from game.student.renewing import as_a_level
from game.student.slips import Slips
from game.text.command_line import our_command
from game.text.packages import require
from game.text.parsing import UserError
from game.text.phrases import tr

if TYPE_CHECKING:
    from game.ui.window import Window

RUN_FRAMES = 600
UNTOUCHED_FRAMES = 120 * FPS


def play(options: Namespace) -> None:
    target: Target | None = None
    with contextlib.suppress(NeedsConsent):  # the window will ask
        target = _target(options, "playground")
    if isinstance(target, Path) and program.has_own_loop(target):
        _run_alone(target)
        return
    app = (window := _window(options)).app
    is_a_file = options.target and Path(options.target).is_file()
    source = Path(options.target).absolute() if is_a_file else None

    def open_it(target: Target) -> None:
        app.open(target, options.set or (), options.show, source=source)

    from game.ui.consent import with_consent

    if target is None:
        app.open(find_setup("playground"))
        with_consent(app.shell, lambda: open_it(_target(options)))
    elif isinstance(target, Path) and program.has_only_rules(target):
        app.open(find_setup("playground"))
        app.open_file(target)
    else:
        with explaining(options.code):
            open_it(target)
        if not app.shell.notice and not app.mode.is_lesson:
            app.offer_draft()
    _run_loop(window)


def quest(options: Namespace) -> None:
    from game.quest import LEVELS

    level = None if options.target is None else whole_number(options.target, 1, len(LEVELS))
    window = _window(options)
    window.app.open_quest(level)
    _run_loop(window)


def check(options: Namespace) -> None:
    setup: Target | None = _target(options)
    with explaining(options.code, setup if isinstance(setup, Path) else None):
        if isinstance(setup, Path):
            pretend_window_for(setup)
            setup = Setup(options.code.load(setup).need_scene())
        if isinstance(setup, Setup) and setup.scene.student_file:
            level = as_a_level(setup.scene)
            setup = level and replace(level, values=setup.values)
        holds, lines = _judged(setup)
    print(*lines, sep="\n")
    if not holds:
        raise SystemExit(1)


def _judged(setup: Target | None) -> tuple[bool, list[str]]:
    from game.sandbox import proof

    if not (isinstance(setup, Setup) and proof.is_a_challenge(setup)):
        return False, [tr("Unproven: {reason}", reason=tr("There is no challenge here."))]
    (verdict := proof.Verdict(setup)).work()
    return bool(verdict.holds), [
        tr("Proven: the proof wins in {seconds} s.", seconds=round(verdict.frames / FPS, 1))
        if verdict.holds
        else tr("Unproven: {reason}", reason=verdict.reason),
        tr("It wins itself, untouched.")
        if proof.wins_untouched(setup, max(verdict.frames, UNTOUCHED_FRAMES))
        else tr("It does not win itself, untouched."),
    ]


def list_scenes(options: Namespace) -> None:
    setups = all_setups()
    for folder in ("gallery", *(f"problems/{topic}" for topic in TOPICS)):
        setups |= worlds_in(folder)
    scenes = {name: setup.build() for name, setup in setups.items()}
    with explaining(options.code):
        files = options.code.files.values()
        scenes |= {file.path.name: file.scene() for file in files if file.scene}
    print((reports.list_json if options.json else reports.list_text)(scenes))


def run(options: Namespace) -> None:
    target, inputs = _target(options), Inputs(options.pointer)
    slide = target.slides[0] if isinstance(target, Deck) else None  # up to its answer
    if isinstance(target, Deck):
        target, inputs = target.slides[0].setup, Inputs()
    output = sys.stdout
    with explaining(options.code, target if isinstance(target, Path) else None):
        setup = _loaded(target, options)
        all_slips = [Slips(file) for file in setup.code_files()]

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
                for slips in all_slips:
                    slips.look_at(scene)
                yield scene
            for slips in all_slips:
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
    for hint in (hint for slips in all_slips for hint in slips.hints()):
        print(f"motionlab: {hint}", file=sys.stderr)


def _loaded(target: Setup | Path, options: Namespace) -> Setup:
    if isinstance(target, Setup):
        return target
    pretend_window_for(target)
    return Setup(options.code.load(target).need_scene()).with_typed(options.set or ())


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
        pretend_window_for(target)
    app = offscreen_app(_with_options(UserSettings(), options))
    app.shell.code = options.code
    with contextlib.redirect_stdout(sys.stderr), explaining(options.code):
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
    with explaining(options.code):
        path = starters.create(
            Path(options.target), getattr(options, "from"), options.code.for_readers
        )
    print(
        tr(
            "Wrote {file}. Open it in an editor, and run: {command}",
            file=path,
            command=our_command(path),
        )
    )


def _target(options: Namespace, default: str = "") -> Target:
    """With --set and --show applied; to a deck's every slide, or later to a student's scene."""
    with explaining(options.code):
        name = default if options.target is None else options.target
        return _adjusted(read_target(name, options.code.for_readers), options)


def _adjusted(target: Target, options: Namespace) -> Target:
    def adjusted(setup: Setup) -> Setup:
        show = getattr(options, "show", None)
        return replace(
            setup.with_typed(getattr(options, "set", None) or ()),
            show=setup.show if show is None else show,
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
    storage.clear_abandoned_parts(storage.home())
    window.app.shell.code = options.code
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
