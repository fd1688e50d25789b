"""The ready lessons, against figures worked out here with none of the program's physics."""

import math
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from game.formats.deciding import deciding_constants
from game.formats.decks import lesson_paths, read_deck, solve
from game.formats.placeholders import filled, mended_question
from game.replay.steps import finish
from game.sandbox.energy import energies_of
from game.text.language import LANGUAGES, set_language


def sin(degrees):
    return math.sin(math.radians(degrees))


def velocity_first_apex(speed, gravity, dt):
    speeds = (speed - gravity * dt * step for step in range(1, 1000))
    return sum(speed * dt for speed in speeds if speed > 0)


def bezier(a, b, c, t):
    return (1 - t) ** 2 * a + 2 * (1 - t) * t * b + t**2 * c


def pendulum_period(length, gravity, angle):
    """Exact at any angle, by the arithmetic-geometric mean."""
    a, b = 1, math.cos(angle / 2)
    for _step in range(6):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return math.tau * math.sqrt(length / gravity) / a


def overshoot(gap, top_speed, accel):
    x = speed = 0
    while x < gap or speed > accel:
        speed = min(speed + accel, top_speed) if x < gap else speed - accel
        x += speed
    return x - gap


def arrival_speed(gap, top_speed, accel, within, read_at):
    speed = 0
    while gap >= read_at:
        speed = min(speed + accel, top_speed, top_speed * gap / within)
        gap -= speed
    return speed


def hex_steps(goal, blocked=()):
    """By flooding outward from the dragon's cell."""
    sides = (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)
    reached, steps = {(1, 4)}, 0
    while goal not in reached:
        reached |= {(q + dq, r + dr) for q, r in reached for dq, dr in sides} - set(blocked)
        steps += 1
    return steps


WALL = (4, 3), (4, 4), (3, 5), (3, 6), (2, 7)
TRAP = (2, 2), (3, 2), (4, 2), (4, 3), (4, 4), (3, 5), (2, 6), (1, 6), (0, 6)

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
        ((-155 - 170) % 360, 155, 170),
        (360, 0),
        (bezier(300, 50, 300, 1 / 2), 300, 50),
        (bezier(300, 0, 300, 1 / 4), 300, 0, 4),
    ],
    "4-collisions-and-springs": [
        (2 * 4 / (2 + 3), 2, 4, 3),
        ((3 * 4) ** 2 / (2 * 6), 3, 4, 6),
        (0, 1, 4),
        (2 * 1 * 4 / (1 + 3), 1, 4, 3),
        (math.sqrt(2 * 9.8 * 5), 9.8, 5),
        (9.8 * (sin(30) - 0.2 * sin(60)), 9.8, 30, 0.2),
        (math.sqrt(50 * 1**2 / 2), 50, 1, 2),
        (math.tau * math.sqrt(8 / 50), 8, 50),
        (pendulum_period(4, 9.8, math.asin(1.408 / 4)), 4, 9.8),
        (math.tau * 8134e3 / 7000 / 60, 8134, 7000),
    ],
    "5-chasing-and-finding-the-way": [
        (400 * 0.7**2, 400, 100, 70),
        (400 * 7 / 8, 400, 100, 50),
        (180 / (5 - 2), 180, 5, 2),
        (overshoot(302, 6, 0.1), 6, 0.1),
        (arrival_speed(499.9, 6, 0.5, 200, 50), 6, 200, 50),
        (240 / math.sqrt(5**2 - 3**2), 240, 5, 3),
        ((1 + 2 + 6) / 3, 1, 2, 6),
        (hex_steps((8, 1)),),
        (hex_steps((7, 4), WALL), hex_steps((7, 4))),
        (hex_steps((5, 4), TRAP), hex_steps((5, 4))),
    ],
    "6-forces": [
        (0.5 * 9.8, 0.5, 14.7),
        (80 * 9.8, 80),
        (60 * 9.8, 60, 2),
        (60 * (9.8 - 2), 60, 2),
        (5 * 9.8 - 30 * sin(30), 5, 30),
        (4 * 9.8 * sin(30), 4, 30, 0.8),
        (9.8 * (sin(30) - 0.2 * sin(60)), 30, 0.2),
        (4 * 20 / (1 + 4), 20, 1, 4),
        (2 * (9.8 + 9.8 / 5), 3, 2),
    ],
    "7-energy": [
        (math.sqrt(2 * 9.8 * 5), 50, 5),
        (math.sqrt(2 * 9.8 * 5), 100, 5),
        (math.sqrt(2 * 9.8 * 2.5), 5, 2.5),
        (math.sqrt(2 * 9.8 * 10), 10),
        (math.sqrt(15**2 + 2 * 9.8 * 20), 15, 20, 60),
        (20**2 / (2 * 0.5 * 9.8), 20, round(10**2 / (2 * 0.5 * 9.8), 1)),
        (400 * 0.5**2 / (2.5 * 4.9), 0.5, round(400 * 0.25**2 / (2.5 * 4.9), 2)),
        (2 / 0.4, 2, 0.4),
        (2 * 4**2 / 2 - 4 * 2**2 / 2, 2, 4),
    ],
    "8-turning-and-rolling": [
        (30 * 2 / 48, 30, 2, 48),
        (9.8 * (20 * 3 + 60 * 4) / 6, 20, 6, 60, 2),
        (9.8 * (20 * 1.5 + 50 * 2.5) / (3 * sin(30)), 30, 20, 50, round(70 * 9.8)),
        (15 * 0.2 * 4 / (20 * 0.5**2 / 2), 0.2, 15 * 0.5 * 4 / (20 * 0.5**2 / 2)),
        (15 * 0.5 * 4 / (20 * 0.5**2), 20, 12),
        (9.8 / (3 + 2 + 4 / 2), 3, 2, 4, 1.96),
        (math.sqrt(4 / 3 * 9.8 * 1.5), 1.5, round(math.sqrt(2 * 9.8 * 1.5), 2)),
        (math.sqrt(4 / 3 * 9.8 * 1.5), 20),
        (math.sqrt(2 * 4 / (5 / 7 * 9.8 * sin(10))), 4, 10),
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
        is_integrated = "bob" in answer.scene.objects  # a pendulum has no exact step
        error = 5e-5 if is_integrated else 1e-6
        assert answer.reading.value == pytest.approx(expected, rel=error)
    if slide.ask and not slide.setup.world:  # a world's answer also depends on where things stand
        assert finish(deciding_constants(slide)) <= slide.locked
    elif slide.ask:
        assert slide.locked


@every_slide
def test_the_question_has_the_givens_and_the_explanation_has_the_answer(slide, expected, given):
    for language in LANGUAGES:
        set_language(language)
        question = filled(slide, slide.question, slide.setup.build())
        assert set(given) <= set(map(float, numbers(question))), language
        assert not quotes(question, expected), language
        assert mended_question(slide) is None, language
        # Homework has one explanation for everyone's numbers.
        assert quotes(str(slide.explain), expected) != bool(slide.vary), language


@every_deck
def test_homework_agrees_with_the_formula_at_both_ends_of_its_range(deck):
    for slide in deck.slides:
        for name, ends in slide.vary.items():
            for value in ends:
                setup = replace(slide.setup, values={name: value})
                reading = solve(replace(slide, setup=setup)).reading
                assert reading.value == pytest.approx(reading.formula, rel=1e-5)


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


def test_the_way_through_the_hexes_is_drawn_only_once_the_class_has_predicted(user):
    teacher = user(DECKS["5-chasing-and-finding-the-way"].path)
    teacher.app.mode.show(7)
    dragon = teacher.scene.objects["dragon"]
    beside, far = dragon.getXY() + (-50, 0), dragon.getXY() + (350, 0)

    def is_shaded():
        teacher.look()
        near, plain = (
            teacher.app.shell.screen.surface.get_at(teacher.pixel(p)) for p in (beside, far)
        )
        return math.dist(near[:3], plain[:3]) > 25

    assert not is_shaded()
    teacher.press("PageDown")
    teacher.wait(5)
    assert is_shaded()


def test_halfway_up_the_skaters_two_bars_are_equal_to_four_figures():
    energies = energies_of(solve(read_deck(lesson_paths()[6]).slides[2]).scene.running)
    assert round(energies.kinetic) == round(energies.gravitational) == round(50 * 9.8 * 2.5)
