"""Short conversations made of lists and prompts: open a file, add a slide, type a value."""

import contextlib
from functools import partial
from pathlib import Path
from typing import Any

from game.formats import storage
from game.formats.decks import MOST_FRAMES, add_slide, is_deck
from game.formats.toml_file import read_toml
from game.sim.measure import Measure
from game.text.language import LANGUAGES, _, current_language
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui.mode import Mode
from game.ui.overlays.choices import Choice
from game.ui.overlays.file_list import toml_files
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
    show = partial(constant.show, readout=playback.readout)
    low, high = map(show, constant.limits)
    note = tr(
        "Now {value}. Anything from {low} to {high}.",
        value=show(playback.scene.constant_value(name)),
        low=low,
        high=high,
    )

    def accept(text: str) -> None:
        if text:
            mode.playback.tweak({name: constant.parse_in(playback.readout, text)})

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


def add_to_deck(shell: Shell, mode: Mode) -> None:
    """Which measure, which question, which explanation, which deck."""
    _refuse_in_the_game(mode)
    if mode.playback.scene.student_file:
        raise UserError(tr("A deck never runs code, so it can hold only the built-in scenes."))
    setup, frame = mode.playback.arranged(), min(mode.playback.timeline.frame, MOST_FRAMES)
    keys: dict[str, Any] = {}

    def ask(measure: Measure | None) -> None:
        keys.update({"ask": measure.name} if measure else {})
        keys.update({"frames": frame} if measure and not measure.is_event else {})
        shell.ask(tr("What is the question?"), explain)

    def explain(question: str) -> None:
        keys["question"] = question
        shell.ask(tr("What explains the answer?"), choose_deck, tr("This may be left empty."))

    def choose_deck(explanation: str) -> None:
        keys["explain"] = explanation
        decks = [
            Choice(path.name, partial(finish, path))
            for path in toml_files(storage.home().absolute())
            if _is_deck(path)
        ]
        shell.offer(_("Add to which deck?"), lambda: [*decks, Choice(tr("A new deck…"), name_deck)])

    def name_deck() -> None:
        shell.ask(tr("What is the new deck called?"), lambda title: finish(title or tr("My deck")))

    def finish(deck: Path | str) -> None:
        try:
            shell.tell(tr("Saved {file}", file=add_slide(deck, setup, keys)))
        except UserError:
            choose_deck(keys["explain"])  # what was typed is kept, for another try
            raise

    def label(measure: Measure) -> str:
        return (
            tr(measure.label)
            if measure.is_event
            else tr("{measure}, at frame {frame}", measure=tr(measure.label), frame=frame)
        )

    measures = [
        Choice(label(measure), partial(ask, measure))
        for measure in mode.playback.measures().values()
    ]
    shell.offer(
        _("What should the class predict?"),
        lambda: [*measures, Choice(tr("Nothing: just show it"), partial(ask, None))],
    )


def _refuse_in_the_game(mode: Mode) -> None:
    if not mode.can_save:
        raise UserError(tr("There is no setup to save here."))


def _is_deck(path: Path) -> bool:
    with contextlib.suppress(UserError):
        return path.suffix.lower() == ".toml" and is_deck(read_toml(path))
    return False
