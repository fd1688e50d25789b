"""The ready lessons, against figures worked out here with none of the program's physics."""

import math
import re
from itertools import pairwise

import pytest

from game.formats.decks import lesson_paths, read_deck, solve
from game.formats.givens import deciding_constants, finish
from game.text.language import LANGUAGES


def sin(degrees):
    return math.sin(math.radians(degrees))


def velocity_first_apex(speed, gravity, dt):
    speeds = (speed - gravity * dt * step for step in range(1, 1000))
    return sum(speed * dt for speed in speeds if speed > 0)


def bezier(a, b, c, t):
    return (1 - t) ** 2 * a + 2 * (1 - t) * t * b + t**2 * c


# For each slide: the answer, then the numbers that its question must state.
BOARD = {
    "1-how-things-move": [
        (4 * 120, 4, 120),
        (640 / 2 / 60, 640, 2, 60),
        (640 / (5 * 60), 640, 5, 60),
        (1.77 * 360, 1.77, 360),
        (math.hypot(3, 4), 3, 4),
        (math.hypot(2, 2), 2),
        (math.hypot(1, 1), 1),
        (0.1 * 60 * 61 / 2, 0.1, 60),
        (10 + 20 + 30 + 40, 10, 4),
        (0.2 * 50 * 51 / 2, 0.2, 50),
    ],
    "2-jumps": [
        (10 / 5, 10, 5),
        (math.sqrt(2 * 45 / 10), 45, 10),
        (5 * 0.8**2, 5, 0.8),
        (500**2 / (2 * 800), 500, 800),
        (math.sqrt(2 * 800 * 169), 800, 169),
        (velocity_first_apex(452.6, 800, 1 / 60), 452.6, 800, 60),
        (0.8 + 0.6 + 0.4 + 0.2, 1, 0.2),
        (1 + 0.8 + 0.6 + 0.4 + 0.2, 1, 0.2),
        (50**2 * sin(2 * 30) / 10, 50, 30, 10),
        (50**2 * sin(2 * 60) / 10, 50, 60, 10),
        ((50 * sin(80)) ** 2 / (2 * 10), 50, 80, 10),
    ],
    "3-turning-and-following": [
        (math.tau / 0.05 / 60, 0.05, 60),
        (0.05 * 150, 0.05, 150),
        (400 * (3 / 4) ** 3, 400, 4, 3),
        (400 * (19 / 20) ** 20, 400, 20),
        (abs(400 - 500 + 125), 400, 0.8, 2),
        (400 * (3 / 4) ** 6, 400, 4, 30, 0.2),
        (400 * (3 / 4) ** 12, 400, 3, 4, 30, 0.2),
        ((-160 - 170) % 360, 160, 170),
        (360, 0),
        (bezier(300, 50, 300, 1 / 2), 300, 50),
        (bezier(300, 0, 300, 1 / 4), 300, 0, 4),
    ],
}
DECKS = {path.stem: read_deck(path) for path in lesson_paths()}
MINUTES = {"en": "min", "es": "min", "uk": "хв", "ru": "мин"}

every_deck = pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
every_slide = pytest.mark.parametrize(
    ("slide", "expected", "given"),
    [
        pytest.param(slide, expected, given, id=f"{name}-{number}")
        for name, rows in BOARD.items()
        for number, (slide, (expected, *given)) in enumerate(
            zip(DECKS[name].slides, rows, strict=True), 1
        )
    ],
)


def numbers(text):
    return [number.replace(",", ".") for number in re.findall(r"[0-9]+(?:[.,][0-9]+)?", text)]


def quotes(text, value):
    """Whether the value is in the text: exactly, or rightly rounded to three digits or more."""
    return any(
        math.isclose(float(number), value)
        or (len(number) > 3 and number == f"{value:.{len(number.partition('.')[2])}f}")
        for number in numbers(text)
    )


def texts_of(deck):
    return [deck.title, deck.notes] + [
        text for slide in deck.slides for text in (slide.question, slide.explain, slide.notes)
    ]


def test_every_lesson_is_checked():
    assert DECKS.keys() == BOARD.keys()


@every_slide
def test_the_simulation_agrees_with_the_board(slide, expected, given):
    answer = solve(slide)
    assert answer.scene.frame / 60 / slide.setup.scene.playback <= 10
    if slide.ask:
        assert answer.reading.value == pytest.approx(expected, rel=1e-6)
        assert finish(deciding_constants(slide, answer)) <= slide.locked


@every_slide
def test_the_question_has_the_givens_and_the_explanation_has_the_answer(slide, expected, given):
    for language in LANGUAGES:
        question = slide.question.by_language[language]
        assert set(given) <= set(map(float, numbers(question))), language
        assert not quotes(question, expected), language
        assert quotes(slide.explain.by_language[language], expected), language


@every_deck
def test_every_text_has_four_languages_with_the_same_numbers(deck):
    for text in texts_of(deck):
        assert text.by_language.keys() == LANGUAGES.keys()
        assert len(set(text.by_language.values())) >= 3
        english = set(numbers(text.by_language["en"]))
        for language, words in text.by_language.items():
            assert set(numbers(words)) == english, words
            assert not re.search(r"\d,\d" if language == "en" else r"\d\.\d", words), words
        assert not re.search("[ыэъё]", text.by_language["uk"].lower())
        assert not re.search("[іїєґ]", text.by_language["ru"].lower())


@every_deck
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_minutes_add_up_to_45_and_match_the_plan(deck, language):
    unit = MINUTES[language]
    minutes = [
        int(re.match(rf"(\d+) {unit}\. ", slide.notes.by_language[language])[1])
        for slide in deck.slides
    ]
    plan = re.findall(rf"(\d+)–(\d+), (\d+) {unit}", deck.notes.by_language[language])
    assert sum(minutes) == sum(int(total) for _first, _last, total in plan) == 45
    for first, last, total in plan:
        assert sum(minutes[int(first) - 1 : int(last)]) == int(total)


def test_the_whole_pixel_twin_covers_what_the_explanation_says():
    assert solve(DECKS["1-how-things-move"].slides[3]).scene.objects["twin"].getX() == 360


def test_the_twin_spins_only_while_it_flies_left():
    slide = DECKS["3-turning-and-following"].slides[8]
    scene, states = slide.setup.build(), []
    while not slide.is_done(scene):
        scene.advance()
        twin, dragon = scene.objects["twin"], scene.objects["dragon"]
        apart = abs((twin.getHeading() - dragon.getHeading() + 180) % 360 - 180)
        states.append((apart > 90, twin.getVelX()))
    spins = [vx for (before, _vx), (now, vx) in pairwise(states) if now and not before]
    assert spins
    assert max(spins) < 0
