"""Each ready lesson is given with one key, and printed.

Running its slides is what takes the time. So they are run once, and looked at in every window.
"""

import re
from dataclasses import replace

import pygame
import pytest

from game.formats import deciding
from game.formats.decks import lesson_paths
from game.sim.motion import position_of
from game.sim.units import format_quantity
from game.text.language import set_language
from game.text.numbers import board_figures, format_number
from tests.layout import TIGHTEST, WINDOWS, faults
from tests.sheets import Page, pages


@pytest.fixture
def each_trial_once(monkeypatch):
    """The wall and each worksheet find out in the same way what an answer depends on."""
    run_trial, results = deciding._trial, {}

    def trial(slide, changes, usual):
        key = repr((slide.setup, slide.ask.name, slide.frames, changes))
        if key not in results:
            results[key] = yield from run_trial(slide, changes, usual)
        return results[key]

    monkeypatch.setattr(deciding, "_trial", trial)


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
@pytest.mark.usefixtures("quickly", "each_trial_once")
def test_a_lesson_fits_the_wall_and_agrees_with_a_key_that_the_sheet_keeps_secret(user, path):
    teacher = user(path)
    mode, answers, found = teacher.app.mode, [], []
    for index, slide in enumerate(mode.deck.slides):
        assert mode.slide is slide
        for view in each_window(teacher):
            found += faults(teacher, f"slide {index + 1}, {view}")
        mode.guesses[index] = [1, 2] if slide.ask else []
        for _step in range(mode.last_step):
            teacher.press("PageDown")
            teacher.wait(10)
        answers.append(mode.showing.reading.value if slide.ask else None)
        for view in each_window(teacher):
            found += faults(teacher, f"slide {index + 1} revealed, {view}")
            check_the_reveal(teacher, answers[-1], is_on_the_wall=view == ("ru", "wall"))
        teacher.press("PageDown")
    assert found == []
    for language in ("en", "ru"):  # a decimal point, and a decimal comma
        set_language(language)
        check_the_pages(mode.deck, answers)


def each_window(teacher):
    shell = teacher.app.shell
    for language, window in TIGHTEST:
        size, projector = WINDOWS[window]
        set_language(language)
        shell.settings = replace(shell.settings, projector=projector)
        shell.resize(pygame.Surface(size))
        yield language, window


def check_the_reveal(teacher, answer, is_on_the_wall):
    stage, slide = teacher.app.stage, teacher.app.mode.slide
    text = " ".join(written.text for written in teacher.app.shell.screen.written)
    if slide.ask:
        with board_figures():
            assert f" = {format_quantity(answer, slide.ask.unit)}".replace("\u00a0", " ") in (
                text.replace("\u00a0", " ")
            )
    if is_on_the_wall:
        picture = stage.world.camera.rect
        assert stage.world_rect.w * stage.world_rect.h > 1024 * 768 / 2
        assert stage.scroller.bottom <= picture.top
        assert set(str(slide.explain).split()) <= set(text.split())
        if mover := teacher.scene.objects.get(teacher.app.playback.chosen):
            assert picture.collidepoint(teacher.pixel(position_of(mover)))


def check_the_pages(deck, answers):
    sheet, key = pages(deck)
    sheet, worked, key = Page(sheet), key.split('<section class="solution">')[1:], Page(key)
    printed = re.findall(r"\d+(?:[.,]\d+)?", sheet.words)
    for slide, answer, solution in zip(deck.slides, answers, worked, strict=True):
        for secret in (deck.notes, slide.explain, slide.notes):
            words = str(secret).replace("\u00a0", " ")
            assert words in key.words
            assert words not in sheet.words
        if slide.ask:
            with board_figures():
                number = format_number(answer)
            assert f" = {number}" in Page(solution).words
            assert number not in printed or len(number) == 1  # a lone digit numbers a task
